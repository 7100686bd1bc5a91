//! Source to runnable program, through the cache.

mod access;
mod builder;
mod built;
mod cache;
mod command;
mod compile;
mod confine;
mod environment;
mod file_state;
mod go;
mod includes;
mod inputs;
mod java;
mod lookups;
mod make;
mod make_rules;
mod missing_module;
mod named_files;
mod outputs;
mod path_flags;
mod plan;
mod preprocessor;
mod program;
mod relocation;
mod resolve;
mod search;
mod source_line;
mod stage;
mod toolchain;

pub use builder::Builder;
pub use built::Built;
pub use cache::Cache;
pub use confine::Confinement;
pub use preprocessor::{HeaderFolders, Preprocessed};
pub use program::{Furnishing, Program};
pub use toolchain::Toolchains;
