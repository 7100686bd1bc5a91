//! Reports: made from the judge's outcomes, read back from JSON, and merged.

mod assemble;
mod execution;
mod load;
mod merge;
mod scores;
mod shards;
mod warnings;
mod words;

pub use assemble::{append_failures, assemble};
pub use execution::execution;
pub use load::load;
pub use merge::{absorb, merge};
pub use scores::complete_scores;
pub use words::{message, toolchain_fault};
