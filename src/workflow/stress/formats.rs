//! The formats that inputs are made and shrunk by, and how far they can be trusted.

use super::samples::Samples;
use crate::input::Format;
use crate::problem::InputFormat;
use std::sync::Arc;

pub struct Formats {
    pub usual: Arc<Format>,
    /// With fewer promises, for a validator to choose among what it gives.
    pub bold: Option<Arc<Format>>,
    pub trust: Trust,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// The user has declared the format, or a validator has the last word.
    Certain,
    Inferred,
    /// Not even the structure is known.
    Rough,
}

impl Formats {
    pub fn declared(declared: &InputFormat) -> Self {
        Self { usual: declared.format.clone(), bold: None, trust: Trust::Certain }
    }

    /// With its description.
    pub fn inferred(samples: &Samples, has_validator: bool) -> Option<(Self, String)> {
        let usual = samples.infer(false)?;
        let bold = has_validator.then(|| samples.infer(true)).flatten();
        let bold = bold.filter(|bold| bold.description != usual.description);
        let trust = match (has_validator, usual.is_rough) {
            (true, _) => Trust::Certain,
            (false, false) => Trust::Inferred,
            (false, true) => Trust::Rough,
        };
        let formats =
            Self { usual: usual.format.into(), bold: bold.map(|bold| bold.format.into()), trust };
        Some((formats, usual.description))
    }

    pub fn all(&self) -> impl Iterator<Item = &Format> {
        [&self.usual].into_iter().chain(&self.bold).map(Arc::as_ref)
    }
}
