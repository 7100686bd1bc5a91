//! What is wrong with a solution.

use super::{CaseResult, Report, ScoreChange, Slowdown, SolutionReport, Verdict};
use std::collections::HashSet;

#[derive(Clone, Copy, Debug)]
pub enum Fault<'a> {
    /// With the compiler's text.
    NotCompiled(&'a str),
    /// Every case is permitted, but something required did not happen. With what that was.
    Unmet(&'a str),
    /// With the case's index.
    Case(usize, &'a CaseResult),
}

impl Fault<'_> {
    fn case_name(&self) -> Option<&str> {
        match self {
            Self::NotCompiled(_) | Self::Unmet(_) => None,
            Self::Case(_, case) => Some(&case.name),
        }
    }
}

impl SolutionReport {
    /// The fault that belongs to no case.
    pub fn own_fault(&self) -> Option<Fault<'_>> {
        let text = self.own_failure()?;
        Some(if self.verdict == Verdict::Ce {
            Fault::NotCompiled(text)
        } else {
            Fault::Unmet(text)
        })
    }

    /// An estimate for display: compilers give their warnings only as prose.
    pub fn compiler_warning_count(&self) -> usize {
        self.compiler_warnings.as_ref().map_or(0, |text| text.matches("warning").count().max(1))
    }

    fn is_called(&self, problem: &str, name: &str) -> bool {
        self.problem == problem && self.name == name
    }
}

impl Report {
    /// A solution's own fault, then those of its cases, less what a baseline excuses.
    pub fn faults_of<'a>(&self, solution: &'a SolutionReport) -> Vec<Fault<'a>> {
        let mut faults = Vec::from_iter(solution.own_fault());
        for (index, case) in solution.cases.iter().enumerate() {
            if self.case_mark(solution, case).is_failed_run() {
                faults.push(Fault::Case(index, case));
            }
        }
        let Some(baseline) = &self.baseline else { return faults };
        let mut regressed = HashSet::new();
        for change in &baseline.changes {
            if change.kind.is_regression() && solution.is_called(&change.problem, &change.solution)
            {
                regressed.insert(change.case.as_deref());
            }
        }
        faults.retain(|fault| regressed.contains(&fault.case_name()));
        faults
    }

    pub fn score_losses_of(&self, solution: &SolutionReport) -> Vec<&ScoreChange> {
        let all = self.baseline.iter().flat_map(|baseline| &baseline.score_changes);
        let own = all.filter(|change| solution.is_called(&change.problem, &change.solution));
        own.filter(|change| change.is_regression()).collect()
    }

    pub fn slowdowns_of(&self, solution: &SolutionReport) -> Vec<&Slowdown> {
        let all = self.baseline.iter().flat_map(|baseline| &baseline.slowdowns);
        all.filter(|slowdown| solution.is_called(&slowdown.problem, &slowdown.solution)).collect()
    }
}
