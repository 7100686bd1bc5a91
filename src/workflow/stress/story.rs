//! What `stress` and `shrink` have to tell.

use super::trial::Failure;
use crate::judge::{CaseOutcome, Judge, Table};
use crate::model::{CaseInfo, Report, Workflow};
use crate::workflow::session::Session;
use anyhow::{Context, Result};

#[derive(Default)]
pub struct Hunt {
    /// What happened, a line each.
    pub story: Vec<String>,
    /// The solution on the failing case, or why it could not be run.
    pub report: Option<Report>,
    pub warnings: Vec<String>,
}

impl Hunt {
    /// If its solution cannot be run, it is over already, with a report that says why.
    pub(super) fn begin(session: &Session, judge: &Judge) -> Self {
        if judge.programs.solutions[0].program().is_none() || !judge.runner.faults().is_empty() {
            return Self { report: Some(report_on(session, judge, Vec::new())), ..Self::default() };
        }
        // The stored cases are not judged here, so what is amiss with them is only worth a word.
        let warnings = judge.notices.0.iter().map(|notice| notice.text.clone()).collect();
        Self { warnings, ..Self::default() }
    }

    /// `name` is what the failing case is saved as.
    pub(super) fn end_with(
        self,
        session: &Session,
        judge: &Judge,
        name: String,
        failure: &Failure,
    ) -> Result<Self> {
        let program =
            judge.programs.solutions[0].program().context("a failure without a program")?;
        let mut outcome = judge.runner.explain(program, &failure.case, &failure.judged)?;
        judge.runner.look_again(program, &failure.case, &mut outcome)?;
        let info = CaseInfo { name, ..failure.case.info.clone() };
        let report = report_on(session, judge, vec![(info, outcome)]);
        Ok(Self {
            report: Some(Report { warnings: Vec::new(), errors: Vec::new(), ..report }),
            ..self
        })
    }
}

fn report_on(session: &Session, judge: &Judge, rows: Vec<(CaseInfo, CaseOutcome)>) -> Report {
    let table = Table::of_one(judge.programs.solutions[0].blank_outcome(0), rows);
    let mut report = session.report(judge, Workflow::Run, table);
    if judge.problem.tests.store.writable_folder().is_none() {
        // The case is saved outside the package, where `--case` would not find it.
        report.solutions[0].again = None;
    }
    report
}
