//! Says how a result on a case, on a group or of a whole solution compares with what was expected and
//! with the baseline. Every report format takes its colours and words from this.

use crate::model::{
    CaseResult, Criterion, ProblemReport, ProblemResults, ReportKind, ScoreGroup, SolutionReport,
    SolutionStatus, Timing, Verdict,
};
use std::collections::HashSet;

/// The share of the time or memory limit above which an accepted result is marked as close to the
/// limit.
pub const CLOSE_SHARE: f64 = 0.7;

/// How a result on a case, on a group or of a whole solution compares with what was expected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResultStatus {
    Passed,
    /// The solution passed, but used most of a limit.
    Close,
    FailedAsExpected,
    Failed,
    /// The solution fails, but did so in the baseline too, so the run does not fail for it.
    StillFailing,
    /// The solution gets the verdicts that it should, but is slower or scores less than in the baseline.
    Worsened,
    /// Nothing could check the output, which counts as a failure.
    Unchecked,
    /// Nothing could check the output, which is no failure because the run was only to be compared
    /// with others, by `compare`, or timed, by `bench --sizes`.
    OnlyCompared,
    NotCompiled,
    Skipped,
}

impl ResultStatus {
    /// Whether the result is a failure that counts against the solution, other than a compile
    /// error.
    pub fn is_failed_run(self) -> bool {
        match self {
            Self::Failed | Self::Unchecked => true,
            Self::Passed | Self::Close | Self::FailedAsExpected => false,
            Self::StillFailing | Self::Worsened => false,
            Self::OnlyCompared | Self::NotCompiled | Self::Skipped => false,
        }
    }
}

impl ProblemReport {
    /// Whether a result is a pass that used more than [`CLOSE_SHARE`] of the time or memory limit.
    pub fn is_close(&self, case: &CaseResult) -> bool {
        let time = case.cpu_ms.zip(self.time_limit_ms);
        let memory = case.memory_kib.zip(self.memory_limit_kib);
        let is_slow = time.is_some_and(|(used, limit)| used.0 / limit.0 > CLOSE_SHARE);
        let is_large = memory.is_some_and(|(used, limit)| used as f64 / limit as f64 > CLOSE_SHARE);
        case.verdict == Verdict::Ac && (is_slow || is_large)
    }
}

impl Timing {
    /// Whether the slowest run used more than [`CLOSE_SHARE`] of the time limit.
    pub fn is_close(&self) -> bool {
        1.0 - self.margin > CLOSE_SHARE
    }
}

impl<'a> ProblemResults<'a> {
    /// Whether the baseline has the same failure of a solution, on a case or, with `None`, as a whole.
    pub fn is_old_failure(&self, solution: &SolutionReport, case: Option<&str>) -> bool {
        self.old_failures.contains(&(&*solution.name, case))
    }

    /// Whether the result of a solution on the case at `index` is among the reasons why the run fails.
    pub fn counts_against_run(&self, solution: &SolutionReport, index: usize) -> bool {
        let case = &solution.cases[index];
        let has_failed = self.case_status(solution, case).is_failed_run();
        let (Criterion::Agreement, Some(agreement)) =
            (self.report.criterion(), &self.problem.agreement)
        else {
            return has_failed;
        };
        let differs = |solution: &&SolutionReport| self.differing_leader(solution, index).is_some();
        case.verdict == Verdict::Je
            || agreement.all_failed.contains(&case.name)
            || (case.verdict != Verdict::Ac && differs(&solution))
            || (has_failed && self.solutions.iter().any(differs))
    }

    /// Returns the status of a solution's result on one case.
    pub fn case_status(&self, solution: &SolutionReport, case: &CaseResult) -> ResultStatus {
        if solution.verdict == Verdict::Ce {
            return ResultStatus::NotCompiled;
        }
        match case.verdict {
            // `bench --sizes` measures a run without judging its output.
            Verdict::Skip if case.memory_kib.is_some() => ResultStatus::OnlyCompared,
            Verdict::Skip => ResultStatus::Skipped,
            _ if self.is_old_failure(solution, Some(&case.name)) => ResultStatus::StillFailing,
            Verdict::Na if self.report.command == ReportKind::Compare => ResultStatus::OnlyCompared,
            Verdict::Na => ResultStatus::Unchecked,
            _ if solution.is_unexpected(case) => ResultStatus::Failed,
            Verdict::Ac if self.problem.is_close(case) => ResultStatus::Close,
            Verdict::Ac => ResultStatus::Passed,
            _ => ResultStatus::FailedAsExpected,
        }
    }

    /// Returns the status of a solution's result on one group.
    pub fn group_status(&self, solution: &SolutionReport, group: &ScoreGroup) -> ResultStatus {
        let names: HashSet<_> = group.cases().collect();
        let cases = solution.cases.iter().filter(|case| names.contains(&*case.name));
        let marks: Vec<_> = cases.map(|case| self.case_status(solution, case)).collect();
        let result = solution.result_in(group);
        let is_blocked = result.is_some_and(|result| result.blocked_by.is_some());
        match result.map_or(Verdict::Skip, |result| result.verdict) {
            _ if solution.verdict == Verdict::Ce => ResultStatus::NotCompiled,
            _ if marks.iter().any(|mark| mark.is_failed_run()) => ResultStatus::Failed,
            Verdict::Je => ResultStatus::Failed,
            Verdict::Skip if !is_blocked => ResultStatus::Skipped,
            Verdict::Ac if !is_blocked && marks.contains(&ResultStatus::Close) => {
                ResultStatus::Close
            }
            Verdict::Ac if !is_blocked => ResultStatus::Passed,
            _ if solution.as_expected => ResultStatus::FailedAsExpected,
            _ if self.solution_status(solution) == ResultStatus::StillFailing => {
                ResultStatus::StillFailing
            }
            _ => ResultStatus::Failed,
        }
    }

    /// Returns the names of a group and of its case that best explain a solution's points in
    /// `group`. The group is `group` itself, or the required group that blocks it. The case is the
    /// first one there that the solution fails, or else the first of all.
    pub fn explaining_case(
        &self,
        solution: &SolutionReport,
        group: &'a ScoreGroup,
    ) -> Option<(&'a str, &'a str)> {
        let groups = &self.problem.scoring.as_ref()?.groups;
        let blocker = |group: &&'a ScoreGroup| {
            let name = solution.result_in(group)?.blocked_by.as_ref()?;
            groups.iter().find(|other| other.name == *name)
        };
        let group = std::iter::successors(Some(group), blocker).take(groups.len()).last()?;
        let rejected = solution.cases.iter().filter(|case| case.verdict.is_rejection());
        let rejected: HashSet<_> = rejected.map(|case| &*case.name).collect();
        let case = group.cases().find(|case| rejected.contains(case)).or(group.cases().next())?;
        Some((&group.name, case))
    }

    /// Returns a solution's status in a few words, such as `failed: WA` or `slower`.
    pub fn status_text(&self, solution: &SolutionReport) -> String {
        let verdict = solution.verdict;
        match self.solution_status(solution) {
            ResultStatus::Passed | ResultStatus::Close => "passed".into(),
            ResultStatus::FailedAsExpected if solution.expected.promises_nothing() => {
                "loses points".into()
            }
            ResultStatus::FailedAsExpected => format!("{verdict} as expected"),
            ResultStatus::Failed if verdict == Verdict::Ac => "not as expected".into(),
            ResultStatus::Failed | ResultStatus::Unchecked | ResultStatus::NotCompiled => {
                format!("failed: {verdict}")
            }
            ResultStatus::StillFailing => "still failing".into(),
            ResultStatus::Worsened if self.score_losses_of(solution).is_empty() => "slower".into(),
            ResultStatus::Worsened => "worse score".into(),
            ResultStatus::OnlyCompared => "not checked".into(),
            ResultStatus::Skipped => "skipped".into(),
        }
    }

    /// Returns the status of a solution as a whole.
    pub fn solution_status(&self, solution: &SolutionReport) -> ResultStatus {
        let has_worsened =
            !self.slowdowns_of(solution).is_empty() || !self.score_losses_of(solution).is_empty();
        let fails_as_before = self.old_failures.iter().any(|(name, _)| *name == solution.name)
            && !self.regressions.iter().any(|change| change.solution == solution.name);
        match solution.status() {
            SolutionStatus::Passed | SolutionStatus::FailedAsExpected if has_worsened => {
                ResultStatus::Worsened
            }
            SolutionStatus::Failed if fails_as_before && !has_worsened => {
                ResultStatus::StillFailing
            }
            SolutionStatus::Passed => ResultStatus::Passed,
            SolutionStatus::FailedAsExpected => ResultStatus::FailedAsExpected,
            SolutionStatus::Skipped => ResultStatus::Skipped,
            SolutionStatus::Failed => {
                let has =
                    |mark| solution.cases.iter().any(|c| self.case_status(solution, c) == mark);
                if has(ResultStatus::OnlyCompared) && !has(ResultStatus::Failed) {
                    ResultStatus::OnlyCompared
                } else {
                    ResultStatus::Failed
                }
            }
        }
    }
}
