//! What one result means, given what was expected and what the command asks.

use super::{
    CaseResult, Criterion, ProblemReport, Results, ScoreGroup, SolutionReport, Standing, Timing,
    Verdict, Workflow,
};
use std::collections::HashSet;

/// A pass that uses more than this share of a limit is close.
pub const CLOSE_SHARE: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Passed,
    /// It passed, but used most of a limit.
    Close,
    FailedAsExpected,
    Failed,
    /// Nothing could check the output. That is a failure.
    Unchecked,
    /// Nothing could check the output, but `compare` needs only the other solutions.
    OnlyCompared,
    NotCompiled,
    Skipped,
}

impl Mark {
    /// Whether the solution ran and the result counts against it.
    pub fn is_failed_run(self) -> bool {
        match self {
            Self::Failed | Self::Unchecked => true,
            Self::Passed | Self::Close | Self::FailedAsExpected => false,
            Self::OnlyCompared | Self::NotCompiled | Self::Skipped => false,
        }
    }
}

impl<'a> Results<'a> {
    pub fn case_mark(&self, solution: &SolutionReport, case: &CaseResult) -> Mark {
        if solution.verdict == Verdict::Ce {
            return Mark::NotCompiled;
        }
        match case.verdict {
            Verdict::Skip => Mark::Skipped,
            Verdict::Na if self.report.command == Workflow::Compare => Mark::OnlyCompared,
            Verdict::Na => Mark::Unchecked,
            _ if solution.is_unexpected(case) => Mark::Failed,
            Verdict::Ac if self.problem.is_close(case) => Mark::Close,
            Verdict::Ac => Mark::Passed,
            _ => Mark::FailedAsExpected,
        }
    }

    pub fn group_mark(&self, solution: &SolutionReport, group: &ScoreGroup) -> Mark {
        let names: HashSet<_> = group.cases().collect();
        let cases = solution.cases.iter().filter(|case| names.contains(&*case.name));
        let marks: Vec<_> = cases.map(|case| self.case_mark(solution, case)).collect();
        match solution.result_in(group).map_or(Verdict::Skip, |result| result.verdict) {
            _ if solution.verdict == Verdict::Ce => Mark::NotCompiled,
            _ if marks.iter().any(|mark| mark.is_failed_run()) => Mark::Failed,
            Verdict::Je => Mark::Failed,
            Verdict::Skip => Mark::Skipped,
            Verdict::Ac if marks.contains(&Mark::Close) => Mark::Close,
            Verdict::Ac => Mark::Passed,
            _ if solution.as_expected => Mark::FailedAsExpected,
            _ => Mark::Failed,
        }
    }

    pub fn solution_mark(&self, solution: &SolutionReport) -> Mark {
        match solution.standing() {
            Standing::Passed => Mark::Passed,
            Standing::FailedAsExpected => Mark::FailedAsExpected,
            Standing::Skipped => Mark::Skipped,
            Standing::Failed => {
                let has = |mark| solution.cases.iter().any(|c| self.case_mark(solution, c) == mark);
                if has(Mark::OnlyCompared) && !has(Mark::Failed) {
                    Mark::OnlyCompared
                } else {
                    Mark::Failed
                }
            }
        }
    }

    /// `compare` tells how solutions differ in place of why each one failed.
    pub fn merits_details(&self, solution: &SolutionReport) -> bool {
        !matches!(self.report.criterion(), Criterion::Agreement) || solution.was_not_built()
    }

    /// In `compare`: the leading solution, if this one differs from it on the case at this index.
    pub fn rival(&self, solution: &SolutionReport, index: usize) -> Option<&'a str> {
        let name = self.problem.agreement.as_ref()?.groups.first()?.solutions.first()?;
        let leader = self.solutions.iter().find(|solution| solution.name == *name)?;
        let group = solution.cases[index].group?;
        (leader.cases[index].group != Some(group)).then_some(&leader.name)
    }
}

impl ProblemReport {
    pub fn is_close(&self, case: &CaseResult) -> bool {
        let time = case.cpu_ms.zip(self.time_limit_ms);
        let memory = case.memory_kib.zip(self.memory_limit_kib);
        let is_slow = time.is_some_and(|(used, limit)| used.0 / limit.0 > CLOSE_SHARE);
        let is_large = memory.is_some_and(|(used, limit)| used as f64 / limit as f64 > CLOSE_SHARE);
        case.verdict == Verdict::Ac && (is_slow || is_large)
    }
}

impl Timing {
    pub fn is_close(&self) -> bool {
        1.0 - self.margin > CLOSE_SHARE
    }
}
