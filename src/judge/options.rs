//! Defines the options for judging that are the same for every problem of a run.

use crate::build::Toolchains;
use crate::model::Progress;

use std::collections::HashSet;

/// The options for judging that do not depend on the problem.
pub struct JudgeOptions {
    pub toolchains: Toolchains,
    /// How many programs are built or run at once.
    pub jobs: usize,
    pub debug: bool,
    pub fail_fast: bool,
    /// Whether to find where the solutions' outputs differ, for a report that shows them side by
    /// side.
    pub compares_outputs: bool,
    /// Whether an interactive case that is judged alone gets its conversation recorded even if it
    /// passes.
    pub records_passes: bool,
    /// Whether headers are precompiled between runs, so that no build spends time on that.
    pub precompiles_when_idle: bool,
    /// The names of cases to run before the others.
    pub urgent: HashSet<String>,
    pub progress: Box<dyn Fn(Progress) + Sync>,
}

impl JudgeOptions {
    /// Sends an event to the progress display.
    pub fn report_progress(&self, progress: Progress) {
        (self.progress)(progress);
    }
}
