use super::global::Global;
use super::options::{Judging, ReadyOutputs, Selection};
use super::output::Outputs;
use crate::model::{Outcome, Workflow};
use crate::workflow::compare::compare;
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge compare                         all solutions that are meant to pass
  cpjudge compare mine.cpp brute.py       needs no answers
  cpjudge compare --compare tokens        also show outputs that a checker lets differ
  cpjudge compare --protocol atcoder --checker vis.rs --cases in    by their scores")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    ready: ReadyOutputs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    arguments.outputs.check()?;
    let mut session =
        arguments.outputs.inform(arguments.judging.session(&arguments.selection, global)?);
    session.request.outputs.clone_from(&arguments.ready.folders);
    let result = compare(&session);
    drop(session);
    arguments.outputs.deliver(Workflow::Compare, result, &[], global)
}
