//! Answers from a solution that the user trusts.

use crate::files::{create_new, replace};
use crate::judge::{Judge, Table, in_parallel};
use crate::model::{Progress, Report, Verdict, Workflow, counted};
use crate::problem::Case;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::path::PathBuf;

/// Gives the answers written, and a report of the cases for which none could be.
pub fn accept(judge: &Judge, force: bool) -> Result<(Vec<PathBuf>, Report)> {
    ensure!(!judge.is_interactive(), "an interactive problem has no output to accept");
    let entrant = &judge.entrants[0];
    let cases: Vec<&Case> =
        judge.problem.cases.iter().filter(|case| force || case.answer.is_none()).collect();
    let homes = cases.iter().map(|case| case.answer_home.as_ref()).collect::<Option<Vec<_>>>();
    let homes = homes.with_context(|| {
        format!("the cases are in {}, which is never written to", judge.problem.case_origin)
    })?;
    judge.tell(Progress::Stage(
        &format!("answering {}", counted(cases.len(), "case")),
        Some(cases.len()),
    ));
    let answer = |index: usize| {
        let Some(program) = &entrant.program else { return Ok(None) };
        let case = judge.prepare(cases[index])?;
        let judged = judge.judge(program, &case)?;
        judge.tell(Progress::Step);
        // The old answer has no say, but a checker must take the output for its own answer.
        if let Some(output) = judged.output.as_ref().map(|output| output.path())
            && (!judge.has_checker() || judge.accepts_against(&case, output, output)?)
        {
            let write = if case.case.answer.is_some() { replace } else { create_new };
            return write(homes[index], File::open(output)?)
                .map(|()| Some(Ok(homes[index].clone())));
        }
        let mut result = judge.explain(program, &case, &judged)?;
        if result.verdict == Verdict::Ac {
            (result.verdict, result.message) =
                (Verdict::Wa, Some("the checker rejects it as its own answer".into()));
        }
        Ok(Some(Err((case.info, result))))
    };
    let (mut written, mut table) = (Vec::new(), Table::blank(&[entrant], &[]));
    table.solutions[0].expected = Default::default();
    for outcome in in_parallel(judge.jobs, cases.len(), answer, |_| false)? {
        match outcome {
            Ok(path) => written.push(path),
            Err((info, result)) => {
                table.cases.push(info);
                table.solutions[0].cases.push(result);
            }
        }
    }
    Ok((written, judge.report(Workflow::Run, table)))
}
