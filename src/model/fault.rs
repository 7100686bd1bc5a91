//! What is wrong with a solution.

use super::{CaseResult, Results, ScoreChange, Slowdown, SolutionReport, Verdict};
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
    pub fn row(&self) -> Option<usize> {
        match self {
            Self::NotCompiled(_) | Self::Unmet(_) => None,
            Self::Case(row, _) => Some(*row),
        }
    }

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
        // rustc ends with `warning: 2 warnings emitted`.
        let starts_one = |line: &&str| line.contains("warning: ") && !line.ends_with(" emitted");
        let count = |text: &String| text.lines().filter(starts_one).count().max(1);
        self.compiler_warnings.as_ref().map_or(0, count)
    }
}

impl<'a> Results<'a> {
    /// A solution's own fault, then those of its cases, less what a baseline excuses.
    pub fn faults_of(&self, solution: &'a SolutionReport) -> Vec<Fault<'a>> {
        let mut faults = Vec::from_iter(solution.own_fault());
        for (index, case) in solution.cases.iter().enumerate() {
            if self.case_mark(solution, case).is_failed_run() {
                faults.push(Fault::Case(index, case));
            }
        }
        if self.report.baseline.is_some() {
            let own = self.regressions.iter().filter(|change| change.solution == solution.name);
            let regressed: HashSet<_> = own.map(|change| change.case.as_deref()).collect();
            faults.retain(|fault| regressed.contains(&fault.case_name()));
        }
        faults
    }

    pub fn score_losses_of(&self, solution: &SolutionReport) -> Vec<&'a ScoreChange> {
        self.score_losses.iter().copied().filter(|loss| loss.solution == solution.name).collect()
    }

    pub fn slowdowns_of(&self, solution: &SolutionReport) -> Vec<&'a Slowdown> {
        self.slowdowns.iter().copied().filter(|slower| slower.solution == solution.name).collect()
    }
}
