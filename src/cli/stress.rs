use super::global::Global;
use super::options::{Judging, Selection};
use super::output::print_failures;
use super::settings::{ForHunting, SettingFlags};
use crate::model::{Outcome, parse_duration};
use crate::workflow::stress::{Hunt, Plan, stress};
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

const USUAL_DURATION: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge stress a.cpp --reference brute.py                      inputs like the cases
  cpjudge stress a.cpp --generator 'gen.py 10' --reference brute.py
  cpjudge stress a.cpp --generator gen.py --debug --for 2m       crashes only")]
pub struct Arguments {
    /// The source to judge [default: the only solution]
    solution: Option<PathBuf>,
    /// Judge a ready-made command instead
    #[arg(
        short,
        long,
        value_name = "CMD",
        conflicts_with = "solution",
        help_heading = "Selection"
    )]
    command: Option<String>,
    #[command(flatten)]
    programs: SettingFlags<ForHunting>,
    /// Stop after so many inputs
    #[arg(long, value_name = "N", help_heading = "Finding a failure")]
    runs: Option<NonZeroUsize>,
    /// Stop after so long [default: 10s, unless --runs is given]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, help_heading = "Finding a failure")]
    duration: Option<Duration>,
    /// The first seed; each further input gets the next
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Finding a failure")]
    seed: u64,
    /// The time allowed for shrinking
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration, help_heading = "Finding a failure")]
    shrink_for: Duration,
    /// Keep the failing input as it is
    #[arg(long, help_heading = "Finding a failure")]
    no_shrink: bool,
    #[command(flatten)]
    judging: Judging,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let selection = Selection {
        solutions: arguments.solution.iter().cloned().collect(),
        commands: arguments.command.iter().cloned().collect(),
        patterns: Vec::new(),
    };
    let mut session = arguments.judging.session(&selection, global)?;
    session.request.settings = arguments.programs.0.clone().over(session.request.settings.clone());
    let plan = Plan {
        seed: arguments.seed,
        runs: arguments.runs.map(Into::into),
        duration: arguments.duration.or(arguments.runs.is_none().then_some(USUAL_DURATION)),
        shrink_for: (!arguments.no_shrink).then_some(arguments.shrink_for),
    };
    let hunt = stress(&session, &plan)?;
    drop(session);
    print_hunt(hunt, global)
}

pub fn print_hunt(hunt: Hunt, global: &Global) -> Result<Outcome> {
    hunt.warnings.iter().for_each(|warning| global.stderr().warn(warning));
    hunt.story.iter().for_each(|line| global.stdout().say(line));
    let Some(report) = hunt.report else { return Ok(Outcome::Passed) };
    global.stdout().say("");
    print_failures(&report, global);
    Ok(report.outcome())
}
