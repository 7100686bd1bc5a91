//! From the verdicts of a solution's cases to its standing.

use super::{CaseResult, SolutionReport, Stop, Verdict};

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
    ///
    /// In a `partial` run, a required failure may lie among the cases that were left out.
    pub fn settle(&mut self, partial: bool) {
        if self.was_not_built() {
            return;
        }
        let cases = &self.skip_needless_cases();
        let permitted = cases.iter().all(|case| self.expected.permits(case));
        self.verdict = Verdict::overall(cases.iter().map(|case| case.verdict));
        self.message = if permitted && !partial { self.expected.unmet(cases) } else { None };
        self.as_expected = permitted && self.message.is_none();
    }

    /// Skips the cases that are not needed, and gives the others.
    fn skip_needless_cases(&mut self) -> Vec<CaseResult> {
        let (needs, mut needed) = (self.needs_cases(), Vec::new());
        for (case, is_needed) in self.cases.iter_mut().zip(needs) {
            if is_needed {
                needed.push(case.clone());
            } else {
                *case = CaseResult::skipped(&case.name);
            }
        }
        needed
    }

    /// For each case: it is not needed after an expected timeout, or after its group's break.
    fn needs_cases(&self) -> Vec<bool> {
        let (mut stops, mut needs) = (Vec::<Stop>::new(), Vec::new());
        for case in &self.cases {
            let is_needed = !stops.iter().any(|stop| stop.spares(&case.name));
            if is_needed {
                stops.extend(self.expected.stop_after(&case.name, case.verdict));
            }
            needs.push(is_needed);
        }
        needs
    }

    /// A case that it needed, and was not run on.
    pub fn case_left_undone(&self) -> Option<&CaseResult> {
        let mut cases = self.cases.iter().zip(self.needs_cases());
        cases
            .find(|(case, is_needed)| *is_needed && case.verdict == Verdict::Skip)
            .map(|(case, _)| case)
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

    /// Why it fails although no single case does: it did not compile, or lacks a required failure.
    pub fn own_failure(&self) -> Option<&str> {
        if self.as_expected || self.verdict == Verdict::Skip {
            return None;
        }
        self.message.as_deref()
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
