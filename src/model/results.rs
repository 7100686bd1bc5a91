//! One problem's part of a report.

use super::{Change, ProblemReport, Report, ScoreChange, Slowdown, SolutionReport};
use std::collections::HashMap;

pub struct Results<'a> {
    pub report: &'a Report,
    pub problem: &'a ProblemReport,
    pub solutions: Vec<&'a SolutionReport>,
    /// What got worse since the baseline.
    pub regressions: Vec<&'a Change>,
    pub slowdowns: Vec<&'a Slowdown>,
    pub score_losses: Vec<&'a ScoreChange>,
}

impl Report {
    /// In the report's order. One pass sorts it all, as a library has thousands of problems.
    pub fn by_problem(&self) -> Vec<Results<'_>> {
        let mut solutions = by_path(&self.solutions, |solution| &solution.problem);
        let baseline = self.baseline.iter();
        let changes = baseline.clone().flat_map(|baseline| &baseline.changes);
        let regressions = changes.filter(|change| change.kind.is_regression());
        let mut regressions = by_path(regressions, |change| &change.problem);
        let slowdowns = baseline.clone().flat_map(|baseline| &baseline.slowdowns);
        let mut slowdowns = by_path(slowdowns, |slowdown| &slowdown.problem);
        let scores = baseline.flat_map(|baseline| &baseline.score_changes);
        let mut losses = by_path(scores.filter(|c| c.is_regression()), |change| &change.problem);
        let mut all = Vec::new();
        for problem in &self.problems {
            let path = problem.path.as_str();
            all.push(Results {
                report: self,
                problem,
                solutions: solutions.remove(path).unwrap_or_default(),
                regressions: regressions.remove(path).unwrap_or_default(),
                slowdowns: slowdowns.remove(path).unwrap_or_default(),
                score_losses: losses.remove(path).unwrap_or_default(),
            });
        }
        all
    }
}

fn by_path<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    path: impl Fn(&'a T) -> &'a str,
) -> HashMap<&'a str, Vec<&'a T>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for item in items {
        groups.entry(path(item)).or_default().push(item);
    }
    groups
}
