//! What changed since a saved run, or since another commit.

mod base;
mod checkout;
mod classify;
mod slowdown;

pub use base::{removed_problems, run_against};
pub use checkout::Checkout;
pub use classify::{classify, saved_baseline};
