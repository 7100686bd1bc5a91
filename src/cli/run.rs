use super::options::{Judging, Selection};
use super::output::Outputs;
use super::session::{Session, select_cases};
use super::{Global, watch};
use crate::judge::Judge;
use crate::model::{Outcome, Report, Workflow};
use crate::problem::{Problem, parse_share, problem_folders};
use crate::regress::{self, Checkout};
use crate::saved;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge run a.cpp --case 'sample*'
  cpjudge run -c 'python3 a.py' --tolerance 1e-6
  cpjudge run --recursive --sandbox --base origin/main --junit junit.xml")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    pub judging: Judging,
    /// Stop at the first unexpected failure
    #[arg(long, conflicts_with_all = ["base", "baseline"], help_heading = "Running")]
    fail_fast: bool,
    /// Run again whenever a file is saved
    #[arg(long, conflicts_with = "recursive", help_heading = "Running")]
    watch: bool,
    /// Judge every problem folder below this one
    #[arg(short, long, conflicts_with_all = ["solutions", "commands", "cases", "checker", "interactor", "validator"], help_heading = "Selection")]
    recursive: bool,
    /// Judge the K-th of N parts of the cases
    #[arg(long, value_name = "K/N", value_parser = parse_shard, help_heading = "Selection")]
    shard: Option<(usize, usize)>,
    /// Fail only for what got worse since this saved run
    #[arg(long, value_name = "JSON", help_heading = "Regressions")]
    baseline: Option<PathBuf>,
    /// Fail only for what got worse, or slower, since this commit
    #[arg(long, value_name = "GIT-REF", conflicts_with = "baseline", help_heading = "Regressions")]
    base: Option<String>,
    /// The slowdown that --base lets pass
    #[arg(long, value_name = "PERCENT", default_value = "25%", value_parser = parse_percent, help_heading = "Regressions")]
    max_slowdown: f64,
    #[command(flatten)]
    pub outputs: Outputs,
}

fn parse_shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    parts
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("write it as 2/4, with K from 1 to N")
}

fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = parse_share(text.trim_end_matches('%'))?;
    if !text.ends_with('%') && 0.0 < percent && percent < 1.0 {
        return Err(format!("write {}% or {text}%, whichever you mean", 100.0 * percent));
    }
    Ok(percent / 100.0)
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    arguments.outputs.check()?;
    if arguments.watch {
        return watch::execute(arguments, global);
    }
    let report = judge(arguments, Session::new(&arguments.judging, global)?, &mut |_| {})?;
    arguments.outputs.publish(&report, global)
}

/// `on_built` sees each problem once its programs are built.
pub fn judge(
    arguments: &Arguments,
    mut session: Session,
    on_built: &mut dyn FnMut(&Judge),
) -> Result<Report> {
    session.harness.fail_fast = arguments.fail_fast;
    let earlier = arguments
        .baseline
        .as_deref()
        .map(|file| anyhow::Ok((file, saved::load(file)?)))
        .transpose()?;
    let checkout = arguments.base.as_deref().map(Checkout::of).transpose()?;
    let mut report = Report::new(Workflow::Run);
    let mut problems = match arguments.recursive {
        true => all_problems(&session, &arguments.selection, &mut report)?,
        false => vec![session.problem(&arguments.selection)?],
    };
    if let Some((index, count)) = arguments.shard {
        let options = format!(
            "{:?} {:?}",
            arguments.judging.debug,
            checkout.as_ref().map(|checkout| &checkout.commit)
        );
        report.shard = Some(saved::split(&mut problems, index, count, &options)?);
    }
    if let Some(checkout) =
        checkout.as_ref().filter(|_| arguments.recursive && arguments.selection.patterns.is_empty())
    {
        report.baseline = Some(regress::removed_problems(checkout, &problems)?);
    }
    for mut problem in problems {
        let old = checkout
            .as_ref()
            .map(|checkout| regress::old_solutions(&mut problem, checkout))
            .transpose()?;
        let mut part = session.report_on(&problem, |judge| {
            on_built(judge);
            report
                .shard
                .iter_mut()
                .for_each(|shard| saved::add_to_fingerprint(shard, judge.build_inputs()));
            match checkout.as_ref().zip(old) {
                Some((checkout, old)) => {
                    regress::run_against(judge, checkout, &old, arguments.max_slowdown)
                }
                None => judge.run(),
            }
        })?;
        if arguments.recursive {
            part.move_below(&problem.root.to_string_lossy());
        }
        saved::absorb(&mut report, part);
        if arguments.fail_fast && report.shard.is_none() && report.outcome() != Outcome::Passed {
            break;
        }
    }
    if let Some((file, earlier)) = earlier {
        report.baseline = Some(regress::baseline(file.display().to_string(), earlier.solutions));
    }
    regress::classify(&mut report);
    Ok(session.finish(report))
}

/// A problem that cannot be loaded is an error of the run, but the others are still judged.
fn all_problems(
    session: &Session,
    selection: &Selection,
    report: &mut Report,
) -> Result<Vec<Problem>> {
    let folders = problem_folders(Path::new("."), &mut report.warnings)?;
    ensure!(
        !folders.is_empty(),
        "no problem below {}: a problem is a folder with solutions and cases",
        std::env::current_dir()?.display()
    );
    let mut problems = Vec::new();
    for folder in folders {
        let loaded = Problem::load(&folder, &session.request(selection)).and_then(|problem| {
            problem.require_cases().and(problem.require_solutions()).map(|()| problem)
        });
        match loaded.with_context(|| folder.display().to_string()) {
            Ok(problem) => problems.push(problem),
            Err(error) => report.errors.push(format!("{error:#}")),
        }
    }
    select_cases(&mut problems, &selection.patterns)?;
    problems.retain(|problem| !problem.cases.is_empty());
    Ok(problems)
}
