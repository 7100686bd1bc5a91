//! What each command does, from its arguments to a result that is ready to print.

mod audit;
pub mod authoring;
pub mod bench;
pub mod bundle;
pub mod compare;
pub mod doctor;
mod duel;
pub mod execute;
mod finding;
mod fingerprint;
pub mod generate;
mod leaderboard;
mod library;
pub mod merge;
pub mod overwrite;
mod regress;
mod reuse;
pub mod run;
mod session;
mod shard;
mod statistics;
pub mod stress;
pub mod watch;

pub use session::Session;
