//! Reports as files: reading them back, splitting a run into shards, and merging.

mod load;
mod merge;
mod shard;

pub use load::load;
pub use merge::{absorb, merge};
pub use shard::{add_to_fingerprint, split};
