//! Source to runnable program, through the cache.

mod cache;
mod command;
mod compile;
mod confine;
mod environment;
mod inputs;
mod java;
mod program;
mod source_line;
mod stage;
mod toolchain;

pub use cache::Cache;
pub use confine::Confinement;
pub use program::Program;
pub use toolchain::Toolchains;

use crate::language::Languages;
use crate::model::SourceLine;

pub enum Built {
    Ready(Box<Program>),
    Failed {
        message: String,
        line: Option<SourceLine>,
    },
    /// The language is known, but its compiler or runtime is not installed.
    NoToolchain(String),
    UnknownLanguage(String),
}

pub struct Builder<'a> {
    pub languages: &'a Languages,
    pub toolchains: &'a Toolchains,
    pub confinement: Option<Confinement>,
}
