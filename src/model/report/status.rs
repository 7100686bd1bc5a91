//! Decides from a report alone whether a run passed.

use crate::model::{
    Agreement, Audit, Baseline, ProblemReport, Report, ReportKind, SolutionReport, SolutionStatus,
    Verdict,
};

/// How a whole run ended. The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunStatus {
    Passed,
    Failed,
    /// The results cannot be relied on: there is an error or a judge error, or too little was run.
    Untrusted,
}

/// What a run has to show in order to pass.
#[derive(Clone, Copy, Debug)]
pub enum Criterion {
    /// Every solution does what is expected of it, and no audit has proved a fault.
    Expectations,
    /// All solutions compile and agree, and on every case some solution gives an output.
    Agreement,
    /// Nothing is worse than in the baseline.
    NoRegression,
}

impl Criterion {
    /// Whether the given solutions and problems fail this criterion. They may be a whole report's,
    /// or just one problem's. `has_regression` says whether any of their results is worse than in
    /// the baseline.
    pub(super) fn is_broken<'a>(
        self,
        mut solutions: impl Iterator<Item = &'a SolutionReport>,
        problems: &[ProblemReport],
        has_regression: bool,
    ) -> bool {
        match self {
            Self::Expectations => {
                solutions.any(|solution| solution.status() == SolutionStatus::Failed)
                    || problems.iter().flat_map(|problem| &problem.audit).any(Audit::fails)
            }
            Self::Agreement => {
                solutions.any(|solution| solution.verdict == Verdict::Ce)
                    || problems.iter().flat_map(|problem| &problem.agreement).any(Agreement::fails)
            }
            Self::NoRegression => has_regression,
        }
    }
}

impl Report {
    /// Decides whether the run passed, failed or cannot be trusted. No other place decides that.
    pub fn status(&self) -> RunStatus {
        match self.status_so_far() {
            // A failure is evidence enough, and `--fail-fast` leaves the rest undone.
            RunStatus::Passed if self.missing_evidence().is_some() => RunStatus::Untrusted,
            outcome => outcome,
        }
    }

    /// Returns the status by the failures and errors found so far, without checking that enough was
    /// run.
    pub fn status_so_far(&self) -> RunStatus {
        if self.doubts.forbid_a_pass() || self.solutions.iter().any(SolutionReport::has_judge_error)
        {
            return RunStatus::Untrusted;
        }
        let has_regression = self.baseline.as_ref().is_some_and(Baseline::has_regression);
        let has_failed =
            self.criterion().is_broken(self.solutions.iter(), &self.problems, has_regression);
        if has_failed { RunStatus::Failed } else { RunStatus::Passed }
    }

    /// Returns what this run must show to pass, which depends on the command and on any baseline.
    pub fn criterion(&self) -> Criterion {
        match (self.command, &self.baseline) {
            // Variants of a heuristic are meant to differ.
            (ReportKind::Compare, _) if self.problems.iter().any(ProblemReport::is_heuristic) => {
                Criterion::Expectations
            }
            (ReportKind::Compare, _) => Criterion::Agreement,
            (ReportKind::Run | ReportKind::Bench, Some(_)) => Criterion::NoRegression,
            (ReportKind::Run | ReportKind::Bench, None)
            | (ReportKind::Check | ReportKind::Audit, _) => Criterion::Expectations,
        }
    }

    /// Says why the run shows too little to pass even if nothing failed, for example because a case
    /// was never run. Returns `None` if it shows enough.
    pub fn missing_evidence(&self) -> Option<String> {
        if let Some(passes) = self.unlisted_passes {
            return (passes == 0).then(|| "nothing was run".into());
        }
        let mut tried = self.solutions.iter().filter(|solution| !solution.is_skipped()).peekable();
        // A library's files are assigned to shards whole, and a shard may get none.
        if tried.peek().is_none() && !(self.shard.is_some() && self.solutions.is_empty()) {
            return Some("no solution could be run".into());
        }
        let scorings = self.scorings();
        for solution in tried.filter(|solution| !solution.was_not_built()) {
            // A shard may get no cases of a problem, or none at all.
            if solution.cases.is_empty() && self.shard.is_none() {
                return Some(format!("{} was run on no case", solution.full_name()));
            }
            let scoring = scorings.get(&*solution.problem).copied();
            if let Some(case) = solution.case_left_undone(scoring) {
                return Some(format!("{} was not run on {}", solution.full_name(), case.name));
            }
            let lacks_score = |scoring| {
                solution.score.is_none() && !solution.tally(scoring).verdict.is_rejection()
            };
            if !self.partial && self.shard.is_none() && scoring.is_some_and(lacks_score) {
                return Some(format!("{} has no score", solution.full_name()));
            }
        }
        None
    }
}
