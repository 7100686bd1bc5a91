use super::global::Global;
use super::output::Outputs;
use crate::model::{Outcome, Workflow};
use crate::workflow::merge::merge;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge report run.json --html run.html
  cpjudge report shard-*.json --junit junit.xml")]
pub struct Arguments {
    /// Reports that --json wrote: one run, or all of its shards
    #[arg(value_name = "JSON", required = true)]
    files: Vec<PathBuf>,
    /// Fail only for what got worse since this saved run
    #[arg(long, value_name = "JSON")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    arguments.outputs.check()?;
    let result = merge(&arguments.files, arguments.baseline.as_deref());
    let inputs: Vec<_> = arguments.files.iter().chain(&arguments.baseline).collect();
    arguments.outputs.deliver(Workflow::Run, result, &inputs, global)
}
