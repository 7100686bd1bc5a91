use super::global::Global;
use super::options::judge_options;
use super::output::view;
use super::settings::{ForExec, SettingFlags};
use crate::model::Outcome;
use crate::problem::Request;
use crate::render::terminal;
use crate::workflow::Session;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge exec a.cpp                      type the input; Ctrl-D ends it
  cpjudge exec a.cpp --debug --local < 1.in
  python3 gen.py | cpjudge exec a.cpp -t 5s > big.out")]
pub struct Arguments {
    /// A source file or folder
    solution: PathBuf,
    #[command(flatten)]
    settings: SettingFlags<ForExec>,
    /// Build with sanitizers and checks, and relax the limits
    #[arg(long, help_heading = "Running")]
    debug: bool,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let console = global.stderr();
    let mut options = judge_options(global, arguments.debug)?;
    if !console.is_terminal {
        options.progress = Box::new(|_| {});
    }
    let request = Request {
        settings: arguments.settings.0.clone(),
        solutions: vec![arguments.solution.clone()],
        ..Request::default()
    };
    let session = Session::new(options, request, Vec::new(), PathBuf::new())?;
    let execution = crate::workflow::execute::execute(&session)?;
    execution.warnings.iter().for_each(|warning| console.warn(warning));
    console.print(&terminal::execution(&execution, view(console, global)));
    Ok(execution.outcome())
}
