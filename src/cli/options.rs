//! The options that several commands share.

use super::global::Global;
use super::settings::{ForJudging, SettingFlags};
use crate::build::{Cache, Toolchains};
use crate::judge::JudgeOptions;
use crate::problem::{PackedPackage, Request};
use crate::render::ProgressDisplay;
use crate::workflow::Session;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Which solutions, on which cases.
#[derive(clap::Args)]
pub struct Selection {
    /// Source files or folders [default: all in solutions/, or else in this folder]
    #[arg(value_name = "SOLUTION")]
    pub solutions: Vec<PathBuf>,
    /// Judge a ready-made command; repeatable
    #[arg(short, long = "command", value_name = "CMD", help_heading = "Selection")]
    pub commands: Vec<String>,
    /// Only these cases; repeatable
    #[arg(long = "case", value_name = "GLOB", help_heading = "Selection")]
    pub patterns: Vec<String>,
}

/// For the commands that need no program.
#[derive(clap::Args)]
pub struct ReadyOutputs {
    /// Judge a folder of ready-made outputs; repeatable
    #[arg(id = "output_folders", long = "outputs", value_name = "DIR", help_heading = "Selection")]
    pub folders: Vec<PathBuf>,
}

/// How to judge.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("method").args(["compare", "checker"]))]
pub struct Judging {
    #[command(flatten)]
    settings: SettingFlags<ForJudging>,
    /// Cases run at once [default: physical cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
    /// Build with sanitizers and checks, and relax the limits
    #[arg(long, help_heading = "Running")]
    debug: bool,
}

impl Judging {
    /// Its progress shows on standard error until it is dropped.
    pub fn session(&self, selection: &Selection, global: &Global) -> Result<Session> {
        let mut options = judge_options(global, self.debug)?;
        options.jobs = self.jobs.map_or(options.jobs, Into::into);
        let request = Request {
            settings: self.settings.0.clone(),
            solutions: selection.solutions.clone(),
            commands: selection.commands.clone(),
            ..Request::default()
        };
        open_session(options, request, &selection.patterns, global)
    }
}

/// In the folder, or the archive, that `-C` names.
pub fn open_session(
    options: JudgeOptions,
    request: Request,
    patterns: &[String],
    global: &Global,
) -> Result<Session> {
    let start_folder = global.directory.clone().unwrap_or_default();
    let mut session = Session::new(options, request, patterns.to_vec(), start_folder)?;
    session.packed = global.archive().map(PackedPackage::open).transpose()?;
    Ok(session)
}

pub fn judge_options(global: &Global, debug: bool) -> Result<JudgeOptions> {
    let display = ProgressDisplay::new(global.stderr());
    let under_ci = std::env::var_os("CI").is_some_and(|value| !value.is_empty());
    Ok(JudgeOptions {
        toolchains: Toolchains { cache: Cache::open()? },
        jobs: num_cpus::get_physical().min(num_cpus::get()),
        debug,
        fail_fast: false,
        compares_outputs: false,
        strict: under_ci,
        under_ci,
        urgent: Default::default(),
        progress: Box::new(move |event| display.show(event)),
    })
}
