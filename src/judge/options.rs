//! How to judge, whatever the problem.

use crate::build::Toolchains;
use crate::model::Progress;
use std::collections::HashSet;

pub struct JudgeOptions {
    pub toolchains: Toolchains,
    /// How many programs are built or run at once.
    pub jobs: usize,
    pub debug: bool,
    pub fail_fast: bool,
    /// The run guards a repository, so whatever is left out is an error and not a warning.
    pub strict: bool,
    /// The names of cases to run before the others.
    pub urgent: HashSet<String>,
    pub progress: Box<dyn Fn(Progress) + Sync>,
}

impl JudgeOptions {
    pub fn tell(&self, progress: Progress) {
        (self.progress)(progress);
    }
}
