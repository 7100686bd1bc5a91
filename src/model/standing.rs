//! From the verdicts of cases to the standing of a solution and the outcome of a run.

use super::{CaseResult, ProblemReport, Report, SolutionReport, Verdict, Workflow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Passed,
    Failed,
    Untrusted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Passed,
    FailedAsExpected,
    Failed,
    /// It has no toolchain, or `--fail-fast` ended the run first.
    Skipped,
}

impl SolutionReport {
    /// Derives the verdict from the cases. It gives the same result for a merge of shards as for
    /// one run, however the cases were scheduled.
    pub fn settle(&mut self, partial: bool) {
        if self.was_not_built() {
            return;
        }
        let timeout = self.cases.iter().position(|case| case.verdict == Verdict::Tle);
        let needed = match timeout {
            Some(first) if self.expected.is_met_by_timeout() => first + 1,
            _ => self.cases.len(),
        };
        for case in &mut self.cases[needed..] {
            *case = CaseResult::skipped(&case.name);
        }
        let cases = &self.cases[..needed];
        let mut verdicts = cases.iter().map(|case| case.verdict);
        let failure = verdicts.clone().find(|v| !matches!(v, Verdict::Ac | Verdict::Skip));
        self.verdict = failure.or(verdicts.find(|v| *v == Verdict::Skip)).unwrap_or(Verdict::Ac);
        let permitted = cases.iter().all(|case| self.expected.permits(case));
        self.message = self.expected.unmet(cases).filter(|_| permitted && !partial);
        self.as_expected = permitted && self.message.is_none();
    }

    pub fn was_not_built(&self) -> bool {
        matches!(self.verdict, Verdict::Ce | Verdict::Skip) && self.message.is_some()
    }

    pub fn is_unexpected(&self, case: &CaseResult) -> bool {
        case.verdict != Verdict::Skip && !self.expected.permits(case)
    }

    pub fn unexpected_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| self.is_unexpected(case))
    }

    /// Why it fails although no single case does: it did not compile, or owes a failure.
    pub fn own_failure(&self) -> Option<&str> {
        self.message.as_deref().filter(|_| self.verdict != Verdict::Skip && !self.as_expected)
    }

    pub fn standing(&self) -> Standing {
        match (self.as_expected, self.verdict) {
            (true, Verdict::Ac) => Standing::Passed,
            (true, _) => Standing::FailedAsExpected,
            _ if self.own_failure().is_some() => Standing::Failed,
            _ if self.unexpected_cases().next().is_some() => Standing::Failed,
            _ => Standing::Skipped,
        }
    }
}

impl Report {
    /// In `compare`: the leading solution, if this one differs from it on the case at this index.
    pub fn rival(
        &self,
        problem: &ProblemReport,
        solution: &SolutionReport,
        index: usize,
    ) -> Option<&str> {
        let name = problem.agreement.as_ref()?.groups.first()?.solutions.first()?;
        let leader = self.solutions_of(problem).into_iter().find(|other| other.name == *name)?;
        (leader.cases[index].group != solution.cases[index].group).then_some(&leader.name)
    }

    pub fn outcome(&self) -> Outcome {
        let mut cases = self.solutions.iter().flat_map(|solution| &solution.cases);
        if !self.errors.is_empty() || cases.any(|case| case.verdict == Verdict::Je) {
            return Outcome::Untrusted;
        }
        let mut solutions = self.solutions.iter();
        let failed = if self.command == Workflow::Compare {
            let mut agreements = self.problems.iter().filter_map(|p| p.agreement.as_ref());
            solutions.any(|solution| solution.verdict == Verdict::Ce)
                || agreements.any(|a| a.groups.len() > 1 || !a.all_failed.is_empty())
        } else if let Some(baseline) = &self.baseline {
            baseline.has_regression()
        } else {
            solutions.any(|solution| solution.standing() == Standing::Failed)
        };
        if failed { Outcome::Failed } else { Outcome::Passed }
    }
}
