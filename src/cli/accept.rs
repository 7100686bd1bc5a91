use super::global::Global;
use super::options::{Judging, Selection};
use super::output::print_failures;
use crate::model::{Outcome, counted};
use crate::workflow::authoring::accept;
use anyhow::Result;

#[derive(clap::Args)]
#[command(mut_arg("solutions", |arg| arg.help("The source that you trust").num_args(1).required_unless_present("commands")))]
#[command(after_help = "Examples:
  cpjudge accept brute.py -t 1m
  cpjudge accept main.cpp --case big --force")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Replace existing answers too
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    judging: Judging,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let accepted =
        accept(&arguments.judging.session(&arguments.selection, global)?, arguments.force)?;
    print_failures(&accepted.failures, global);
    let console = global.stdout();
    for path in &accepted.written {
        console.say(format!("wrote {}", path.display()));
    }
    let mut summary = format!("{} written", counted(accepted.written.len(), "answer"));
    if let failed @ 1.. = accepted.failures.problems[0].cases.len() {
        summary += &format!(", {failed} not written, as the run failed");
    }
    if accepted.kept > 0 {
        summary += &format!(", {} kept (--force replaces)", accepted.kept);
    }
    console.say(summary);
    Ok(accepted.failures.outcome())
}
