use super::Global;
use super::options::Judging;
use super::output::print_failures;
use super::session::Session;
use crate::model::{Outcome, parse_duration};
use crate::problem::{Problem, Request, Settings};
use crate::stress::{self, Plan};
use anyhow::{Result, ensure};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

const USUAL_DURATION: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge stress a.cpp --generator gen.py --reference brute.py
  cpjudge stress a.cpp --generator gen.py --debug --for 2m       crashes only")]
pub struct Arguments {
    /// The source to test [default: the only solution]
    solution: Option<PathBuf>,
    /// Test a ready-made command instead
    #[arg(
        short,
        long,
        value_name = "CMD",
        conflicts_with = "solution",
        help_heading = "Selection"
    )]
    command: Option<String>,
    /// A program that prints an input, given a seed as its argument
    #[arg(long, value_name = "SOURCE", help_heading = "Hunting")]
    generator: Option<PathBuf>,
    /// A solution that you trust, however slow
    #[arg(long, value_name = "SOURCE", help_heading = "Hunting")]
    reference: Option<PathBuf>,
    /// Stop after so many inputs
    #[arg(long, value_name = "N", help_heading = "Hunting")]
    runs: Option<NonZeroUsize>,
    /// Stop after so long [default: 10s, unless --runs is given]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration, help_heading = "Hunting")]
    duration: Option<Duration>,
    /// The first seed; each further input gets the next
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Hunting")]
    seed: u64,
    /// The time allowed for shrinking
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration, help_heading = "Hunting")]
    shrink_for: Duration,
    #[command(flatten)]
    judging: Judging,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let session = Session::new(&arguments.judging, global)?;
    let (generator, reference) = (arguments.generator.clone(), arguments.reference.clone());
    let request = Request {
        settings: Settings { generator, reference, ..arguments.judging.settings() },
        solutions: arguments.solution.iter().cloned().collect(),
        commands: arguments.command.iter().cloned().collect(),
    };
    let problem = Problem::load(Path::new("."), &request)?;
    problem.require_solutions()?;
    ensure!(
        problem.solutions.len() == 1,
        "stress takes one solution: name one of the {}",
        problem.solutions.len()
    );
    let plan = Plan {
        seed: arguments.seed,
        runs: arguments.runs.map(Into::into),
        duration: arguments.duration.or(arguments.runs.is_none().then_some(USUAL_DURATION)),
        shrink_for: arguments.shrink_for,
    };
    let hunt = session.with_judge(&problem, |judge| stress::stress(judge, &plan))?;
    hunt.warnings.iter().for_each(|warning| global.stderr().warn(warning));
    hunt.story.iter().for_each(|line| global.stdout().say(line));
    let Some(mut report) = hunt.report else { return Ok(Outcome::Passed) };
    if problem.case_home.is_some() {
        session.add_rerun_commands(&problem, &mut report);
    }
    global.stdout().say("");
    print_failures(&report, global);
    Ok(report.outcome())
}
