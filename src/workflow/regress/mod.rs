//! What changed since a saved run, or since another commit.

mod base;
mod baseline;
mod checkout;
mod classify;
mod doubts;
mod git;
mod old_library;
mod past;
mod scores;
mod slowdown;

pub use base::Base;
pub use baseline::set_saved_baseline;
pub use classify::classify;
