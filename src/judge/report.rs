//! Turns a table of results into a report.

use super::explain::BROKEN_CHECKER;
use super::{Judge, Table};
use crate::model::{CaseResult, ProblemReport, Report, SolutionReport, Verdict, Workflow};
use crate::problem::TimeLimit;

impl Judge<'_> {
    /// `table` has the judge's own entrants, in order.
    pub fn report(&self, command: Workflow, table: Table) -> Report {
        let mut report = Report { solutions: table.solutions, ..Report::new(command) };
        report.partial = table.cases.len() < self.problem.case_count;
        report.warnings.clone_from(&self.warnings);
        report.errors.clone_from(&self.faults);
        for (solution, entrant) in report.solutions.iter_mut().zip(&self.entrants) {
            solution.settle(report.partial);
            if let (Verdict::Skip, Some(why)) = (solution.verdict, &solution.message) {
                let list =
                    if entrant.is_missed { &mut report.errors } else { &mut report.warnings };
                list.push(format!("{} is skipped: {why}", solution.name));
            }
        }
        let blames_checker = |case: &&CaseResult| {
            case.evidence.iter().flat_map(|e| &e.hints).any(|hint| hint == BROKEN_CHECKER)
        };
        let suspect =
            report.solutions.iter().flat_map(SolutionReport::unexpected_cases).find(blames_checker);
        report.warnings.extend(suspect.map(|case| format!("{}: {BROKEN_CHECKER}", case.name)));
        report.problems.push(ProblemReport {
            name: self.problem.name.clone(),
            time_limit_ms: Some(self.time_limit.into()),
            memory_limit_kib: Some(self.memory_limit.as_kib()),
            judged_by: self.method(),
            cases: table.cases,
            ..ProblemReport::default()
        });
        report
    }

    fn method(&self) -> String {
        let helpers = self
            .interactor
            .iter()
            .chain(&self.checkers)
            .map(|helper| format!("{} {}", helper.role, helper.name));
        let rules = self.problem.cases.first().map_or(&self.problem.rules, |case| &case.rules);
        let comparison =
            (!self.has_checker() && !self.is_interactive()).then(|| rules.comparison.to_string());
        let derived = matches!(self.problem.time_limit, TimeLimit::Derived(_));
        let modes = [
            (derived, "derived time limit"),
            (self.harness.debug, "debug"),
            (self.problem.sandbox, "sandbox"),
        ];
        let modes = modes.into_iter().filter(|mode| mode.0).map(|mode| mode.1.to_owned());
        helpers.chain(comparison).chain(modes).collect::<Vec<_>>().join(", ")
    }
}
