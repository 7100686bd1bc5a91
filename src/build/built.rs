//! What came of a build.

use super::Program;
use crate::language::Unusable;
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

impl From<Unusable> for Built {
    fn from(unusable: Unusable) -> Self {
        match unusable {
            Unusable::UnknownLanguage(message) => Self::UnknownLanguage(message),
            Unusable::NoEntry(message) => Self::Failed { message, line: None },
        }
    }
}
