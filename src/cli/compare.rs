use super::Global;
use super::options::{Judging, Selection};
use super::output::Outputs;
use super::session::Session;
use crate::agree;
use crate::model::Outcome;
use crate::problem::Solution;
use anyhow::{Result, ensure};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge compare                         all solutions that are meant to pass
  cpjudge compare mine.cpp brute.py       needs no answers
  cpjudge compare --compare tokens        also show outputs that a checker lets differ")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    arguments.outputs.check()?;
    let session = Session::new(&arguments.judging, global)?;
    let mut problem = session.problem(&arguments.selection)?;
    // Those that are meant to fail would always disagree.
    let is_wanted =
        |solution: &Solution| solution.named || solution.expected.wanted_failure().is_none();
    if problem.solutions.iter().filter(|solution| is_wanted(solution)).count() >= 2 {
        problem.solutions.retain(is_wanted);
    }
    ensure!(problem.solutions.len() >= 2, "compare needs two solutions or more");
    let report = session.report_on(&problem, |judge| agree::compare(judge))?;
    arguments.outputs.publish(&session.finish(report), global)
}
