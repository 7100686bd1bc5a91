//! Source to runnable program, through the cache.

mod builder;
mod built;
mod cache;
mod command;
mod compile;
mod confine;
mod environment;
mod inputs;
mod java;
mod make_rules;
mod plan;
mod program;
mod recipe;
mod source_line;
mod stage;
mod toolchain;

pub use builder::Builder;
pub use built::Built;
pub use cache::Cache;
pub use confine::Confinement;
pub use program::Program;
pub use toolchain::Toolchains;
