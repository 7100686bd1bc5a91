//! How to judge, whatever the problem.

use crate::build::Toolchains;
use crate::model::Progress;
use crate::problem::Weight;
use std::collections::HashSet;

pub struct JudgeOptions {
    pub toolchains: Toolchains,
    /// How many programs are built or run at once.
    pub jobs: usize,
    pub debug: bool,
    pub fail_fast: bool,
    /// A report will set solutions side by side, so their outputs are held against each other.
    pub compares_outputs: bool,
    /// The run guards a repository, so whatever is left out is an error and not a warning.
    pub strict: bool,
    pub under_ci: bool,
    /// The names of cases to run before the others.
    pub urgent: HashSet<String>,
    pub progress: Box<dyn Fn(Progress) + Sync>,
}

impl JudgeOptions {
    /// A person may well lack one of many languages. A build server should not.
    pub fn weight_of_missing_toolchain(&self) -> Weight {
        if self.under_ci { Weight::Error } else { Weight::Advice }
    }

    pub fn tell(&self, progress: Progress) {
        (self.progress)(progress);
    }
}
