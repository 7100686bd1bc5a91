//! `accept`: answers from a solution that the user trusts.

use crate::build::Program;
use crate::files::{create_new, replace};
use crate::judge::{CaseOutcome, Cause, Judge, Table, in_parallel};
use crate::model::{CaseInfo, Expectation, Progress, Report, Workflow, counted};
use crate::problem::{Case, Method, Solution};
use crate::workflow::session::Session;
use anyhow::{Result, bail, ensure};
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct Accepted {
    pub written: Vec<PathBuf>,
    /// How many answers were there already.
    pub kept: usize,
    /// Of the cases for which no answer could be written.
    pub failures: Report,
}

enum Answered {
    Written(PathBuf),
    Failed(CaseInfo, CaseOutcome),
}

pub fn accept(session: &Session, force: bool) -> Result<Accepted> {
    let (problem, selection) = session.problem()?;
    let [solution] = &problem.solutions[..] else { bail!("accept takes one solution") };
    ensure!(!problem.method.is_interactive(), "an interactive problem has no output to accept");
    // Whatever its folder expects, a failure here is one.
    let solution = Solution { expected: Expectation::default(), ..solution.clone() };
    let judge = Judge::new(&problem, &[solution], &selection, &session.options)?;
    let mut open = Vec::new();
    for case in judge.cases.iter().filter(|case| force || case.answer.is_none()) {
        let Some(home) = &case.answer_home else {
            bail!("the cases are in {}, which is never written to", problem.tests.origin);
        };
        open.push((*case, home));
    }

    let stage = format!("answering {}", counted(open.len(), "case"));
    judge.options.tell(Progress::Stage(&stage, Some(open.len())));
    let built = &judge.programs.solutions[0];
    let (mut written, mut failed) = (Vec::new(), Vec::new());
    if let Some(program) = built.program() {
        let task = |index: usize| answer(&judge, program, open[index].0, open[index].1);
        for answered in in_parallel(judge.options.jobs, open.len(), task)? {
            match answered {
                Answered::Written(path) => written.push(path),
                Answered::Failed(info, outcome) => failed.push((info, outcome)),
            }
        }
    }
    let table = Table::of_one(built.blank_outcome(0), failed);
    let kept = judge.cases.len() - open.len();
    Ok(Accepted { written, kept, failures: session.report(&judge, Workflow::Run, table) })
}

fn answer(judge: &Judge, program: &Program, case: &Case, home: &Path) -> Result<Answered> {
    let runner = &judge.runner;
    let case = runner.prepare(case)?;
    let judged = runner.judge(program, &case)?;
    judge.options.tell(Progress::Step);
    if let Some(output) = judged.output.as_ref().map(|output| output.path()) {
        // The old answer has no say, but a checker must take the output for its own answer.
        let has_checker = matches!(judge.problem.method, Method::Check(_));
        if !has_checker || runner.accepts_against(&case, output, output)? {
            let write = if case.case.answer.is_some() { replace } else { create_new };
            write(home, File::open(output)?)?;
            return Ok(Answered::Written(home.into()));
        }
    }
    let mut outcome = runner.explain(program, &case, &judged)?;
    if let Some(run) = outcome.run_mut()
        && let Cause::Accepted(_) = run.cause
    {
        run.cause = Cause::RejectedAsAnswer;
    }
    Ok(Answered::Failed(case.info, outcome))
}
