use super::global::Global;
use super::options::{Judging, ReadyOutputs, Selection};
use super::output::Outputs;
use super::settings::{ForRun, SettingFlags};
use crate::model::{Outcome, Report, Workflow};
use crate::problem::parse_share;
use crate::render::{Line, Style};
use crate::workflow::Session;
use crate::workflow::run::{Against, Plan, run};
use crate::workflow::watch::watch;
use anyhow::Result;
use std::path::PathBuf;

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge run a.cpp -c 'python3 b.py' --case 'sample*' --tolerance 1e-6
  cpjudge run --recursive --sandbox --base origin/main --junit junit.xml")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    ready: ReadyOutputs,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    own_settings: SettingFlags<ForRun>,
    /// Run everything, whatever the config says
    #[arg(long, conflicts_with = "reuse", help_heading = "CI")]
    no_reuse: bool,
    /// Stop at the first unexpected failure
    #[arg(long, conflicts_with_all = ["base", "baseline"], help_heading = "Running")]
    fail_fast: bool,
    /// Run again whenever a file is saved
    #[arg(long, conflicts_with = "recursive", help_heading = "Running")]
    watch: bool,
    /// Judge every problem and library test file below this folder
    #[arg(short, long, conflicts_with_all = ["commands", "output_folders", "cases", "checker", "interactor", "validator"], help_heading = "CI")]
    recursive: bool,
    /// Judge the K-th of N parts of the cases
    #[arg(long, value_name = "K/N", value_parser = parse_shard, help_heading = "CI")]
    shard: Option<(usize, usize)>,
    /// Fail only for what got worse since this saved run
    #[arg(long, value_name = "JSON", help_heading = "CI")]
    baseline: Option<PathBuf>,
    /// Fail only for what got worse, or slower, since this commit
    #[arg(long, value_name = "GIT-REF", conflicts_with = "baseline", help_heading = "CI")]
    base: Option<String>,
    /// The slowdown that --base lets pass
    #[arg(long, value_name = "PERCENT", default_value = "25%", value_parser = parse_percent, help_heading = "CI")]
    max_slowdown: f64,
    #[command(flatten)]
    outputs: Outputs,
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
        return keep_running(arguments, global);
    }
    let result = arguments.session(global).and_then(|session| run(&session, &arguments.plan()));
    arguments.deliver(result, global)
}

fn keep_running(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let console = arguments.outputs.console(global);
    let start = || {
        if console.is_terminal {
            console.write_commands(CLEAR_SCREEN)?;
        }
        arguments.session(global)
    };
    let show = |result: Result<Report>| {
        if let Err(error) = arguments.deliver(result, global) {
            global.stderr().error(&format!("{error:#}"));
        }
        console.print(&[Line::new(Style::Dim, "watching for changes; Ctrl-C ends it")]);
    };
    watch(&arguments.plan(), start, show)?;
    Ok(Outcome::Passed)
}

impl Arguments {
    pub fn takes_an_archive(&self) -> bool {
        !self.watch && !self.recursive && self.base.is_none()
    }

    fn session(&self, global: &Global) -> Result<Session> {
        let mut session = self.judging.session(&self.selection, global)?;
        session.request.outputs.clone_from(&self.ready.folders);
        let settings = &mut session.request.settings;
        *settings = self.own_settings.0.clone().over(settings.clone());
        settings.reuse = self.no_reuse.then_some(false).or(settings.reuse);
        session.options.fail_fast = self.fail_fast;
        session.options.strict |= self.plan().is_gate();
        session.has_baseline = self.plan().is_regression_run();
        session.may_be_compared = session.has_baseline;
        Ok(self.outputs.inform(session))
    }

    fn deliver(&self, result: Result<Report>, global: &Global) -> Result<Outcome> {
        self.outputs.deliver(Workflow::Run, result, &Vec::from_iter(&self.baseline), global)
    }

    fn plan(&self) -> Plan {
        let against = match (self.baseline.clone(), self.base.clone()) {
            (Some(file), _) => Against::SavedRun(file),
            (_, Some(reference)) => Against::Commit { reference, max_slowdown: self.max_slowdown },
            (None, None) => Against::Expectations,
        };
        Plan { recursive: self.recursive, shard: self.shard, against }
    }
}
