use super::Global;
use super::options::{Judging, Selection};
use super::output::print_failures;
use super::session::Session;
use crate::authoring::accept;
use crate::model::{Outcome, counted};
use anyhow::{Result, ensure};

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
    let session = Session::new(&arguments.judging, global)?;
    let problem = session.problem(&arguments.selection)?;
    ensure!(problem.solutions.len() == 1, "accept takes one solution");
    let (written, mut report) =
        session.with_judge(&problem, |judge| accept(judge, arguments.force))?;
    session.add_rerun_commands(&problem, &mut report);
    print_failures(&report, global);
    let console = global.stdout();
    written.iter().for_each(|path| console.say(format!("wrote {}", path.display())));
    let kept =
        problem.cases.iter().filter(|case| case.answer.is_some() && !arguments.force).count();
    let remarks = [
        (report.problems[0].cases.len(), "not written, as the run failed"),
        (kept, "kept (--force replaces)"),
    ];
    let remarks: String = remarks
        .iter()
        .filter(|remark| remark.0 > 0)
        .map(|(count, why)| format!(", {count} {why}"))
        .collect();
    console.say(format!("{} written{remarks}", counted(written.len(), "answer")));
    Ok(report.outcome())
}
