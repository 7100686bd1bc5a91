use super::global::Global;
use super::options::{Judging, Selection};
use super::output::Outputs;
use crate::model::{Outcome, Workflow};
use crate::workflow::compare::compare;
use anyhow::Result;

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
    let session =
        arguments.outputs.inform(arguments.judging.session(&arguments.selection, global)?);
    let result = compare(&session);
    drop(session);
    arguments.outputs.deliver(Workflow::Compare, result, &[], global)
}
