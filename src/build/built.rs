//! What came of a build.

use super::Program;
use crate::language::Unusable;
use crate::model::SourceLine;
use std::path::PathBuf;

pub enum Built {
    Ready(Box<Program>),
    Failed(Failure),
    /// The language is known, but its compiler or runtime is not installed.
    NoToolchain(String),
    UnknownLanguage(String),
}

#[derive(Default)]
pub struct Failure {
    pub message: String,
    pub line: Option<SourceLine>,
    /// The files outside the system that it is known to have read.
    pub inputs: Vec<PathBuf>,
    /// What the source needs could not be built, so the failure says nothing about the source.
    pub lacks_dependencies: bool,
}

impl Built {
    pub fn failed(message: String) -> Self {
        Self::Failed(Failure { message, ..Failure::default() })
    }

    pub fn inputs(&self) -> &[PathBuf] {
        match self {
            Self::Ready(program) => &program.inputs,
            Self::Failed(failure) => &failure.inputs,
            Self::NoToolchain(_) | Self::UnknownLanguage(_) => &[],
        }
    }
}

impl From<Unusable> for Built {
    fn from(unusable: Unusable) -> Self {
        match unusable {
            Unusable::UnknownLanguage(message) => Self::UnknownLanguage(message),
            Unusable::NoEntry(message) => Self::failed(message),
        }
    }
}
