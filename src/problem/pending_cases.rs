//! Cases whose files have yet to be made.

use super::recipe::{Answering, Checksums, Generation, Recipe};
use super::test_set::Case;
use crate::files::Scratch;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::sync::Arc;

/// Stored cases have no such limit: there, each one took the trouble of a file.
pub const MOST_GENERATED_CASES: usize = 100_000;

/// Where a case's input comes from.
pub enum InputFrom {
    File(PathBuf),
    Run(Generation),
}

/// Hands out the places where generated files will appear.
pub struct PendingCases {
    pub folder: Scratch,
    count: usize,
}

impl PendingCases {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: Scratch::folder()?, count: 0 })
    }

    /// With `Answering::AsItIs` it has no answer.
    pub fn case(
        &mut self,
        name: &str,
        input: InputFrom,
        answering: Answering,
        checksums: Checksums,
    ) -> Result<Case> {
        self.count += 1;
        ensure!(
            self.count <= MOST_GENERATED_CASES,
            "there are more than {MOST_GENERATED_CASES} cases to generate"
        );
        let place = |kind: &str| self.folder.path().join(format!("{}.{kind}", self.count));
        let (input, generation) = match input {
            InputFrom::File(file) => (file, None),
            InputFrom::Run(generation) => (place("in"), Some(generation)),
        };
        let answer = (!matches!(answering, Answering::AsItIs)).then(|| place("ans"));
        let recipe = Some(Arc::new(Recipe { generation, answering, checksums }));
        Ok(Case { recipe, ..Case::new(name, &input, answer.as_deref()) })
    }
}
