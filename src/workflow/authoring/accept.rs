//! `accept`: answers from a solution that the user trusts.

use crate::build::Program;
use crate::files::{Decoding, TextFile, create_new, replace_entry};
use crate::judge::{CaseOutcome, Cause, Judge, Table, in_parallel};
use crate::model::{CaseInfo, Excerpt, Expectation, Outcome, Progress, Report, Workflow, counted};
use crate::problem::{Case, Method, Solution};
use crate::workflow::session::Session;
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

pub struct Accepted {
    /// Each file, with its start.
    pub written: Vec<(PathBuf, Excerpt)>,
    /// A checker that needs no answer has accepted what was written.
    pub is_checked: bool,
    /// How many answers were there already.
    pub kept: usize,
    /// Of the cases for which no answer could be written.
    pub failures: Report,
}

impl Accepted {
    /// Its report holds only failures, so an empty one is no lack of evidence.
    pub fn outcome(&self) -> Outcome {
        let is_clear = self.failures.errors.is_empty()
            && self
                .failures
                .solutions
                .iter()
                .all(|entry| entry.cases.is_empty() && !entry.was_not_built());
        if is_clear { Outcome::Passed } else { self.failures.outcome() }
    }
}

enum Answered {
    Written(PathBuf, Excerpt),
    Failed(CaseInfo, CaseOutcome),
}

pub fn accept(session: &Session, force: bool) -> Result<Accepted> {
    let (problem, selection) = session.problem()?;
    let [solution] = &problem.solutions[..] else { bail!("accept takes one solution") };
    ensure!(!problem.method.is_interactive(), "an interactive problem has no output to accept");
    ensure!(
        problem.answers_are_outputs(),
        "a heuristic or multi-pass problem has no output to accept"
    );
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
                Answered::Written(path, start) => written.push((path, start)),
                Answered::Failed(info, outcome) => failed.push((info, outcome)),
            }
        }
    }
    let table = Table::of_one(built.blank_outcome(0), failed);
    let kept = judge.cases.len() - open.len();
    let mut failures = session.report(&judge, Workflow::Run, table);
    failures.warnings.extend(rejected_answers(&judge, &written)?);
    let is_checked = matches!(problem.method, Method::Check(_)) && !judge.runner.needs_answers;
    Ok(Accepted { written, kept, is_checked, failures })
}

/// A warning for each answer that stays although the checker rejects it.
fn rejected_answers(judge: &Judge, written: &[(PathBuf, Excerpt)]) -> Result<Vec<String>> {
    if !matches!(judge.problem.method, Method::Check(_)) {
        return Ok(Vec::new());
    }
    let written: HashSet<_> = written.iter().map(|(path, _)| path).collect();
    let warnings = in_parallel(judge.options.jobs, judge.cases.len(), |row| {
        let case = judge.cases[row];
        let Some(answer) = case.answer.as_ref().filter(|answer| !written.contains(answer)) else {
            return Ok(None);
        };
        let prepared = judge.runner.prepare_unvalidated(case)?;
        let is_rejected = prepared.fault.is_none() && judge.runner.rejects_answer(&prepared)?;
        let (name, answer) = (&case.name, answer.display());
        Ok(is_rejected.then(|| {
            format!("{name}: the checker rejects the stored answer {answer}; --force replaces it")
        }))
    })?;
    Ok(warnings.into_iter().flatten().collect())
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
            let write = if case.case.answer.is_some() { replace_entry } else { create_new };
            write(home, File::open(output)?)?;
            return Ok(Answered::Written(
                home.into(),
                TextFile::new(home, Decoding::Full).excerpt()?,
            ));
        }
    }
    let mut outcome = runner.explain(program, &case, &judged)?;
    if let Some(run) = outcome.run_mut()
        && matches!(run.cause, Cause::Accepted(_) | Cause::Scored(..) | Cause::CheckerNeedsAnswer)
    {
        run.cause = Cause::RejectedAsAnswer;
    }
    Ok(Answered::Failed(case.info, outcome))
}
