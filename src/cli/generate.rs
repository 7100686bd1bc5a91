use super::global::Global;
use super::options::{judge_options, open_session};
use super::settings::{ForGenerate, SettingFlags};
use crate::model::{Outcome, counted};
use crate::problem::Request;
use crate::workflow::generate::generate;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge generate --out ../upload
  cpjudge generate --case 'big/*'      make and validate these, and write nothing")]
pub struct Arguments {
    /// Write the inputs and answers here, under the package's own names
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace files that differ
    #[arg(long, requires = "out")]
    force: bool,
    /// Only these cases; repeatable
    #[arg(long = "case", value_name = "GLOB", help_heading = "Selection")]
    patterns: Vec<String>,
    #[command(flatten)]
    settings: SettingFlags<ForGenerate>,
    /// Cases made at once [default: physical cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let mut options = judge_options(global, false)?;
    options.jobs = arguments.jobs.map_or(options.jobs, Into::into);
    let request = Request { settings: arguments.settings.0.clone(), ..Request::default() };
    let session = open_session(options, request, &arguments.patterns, global)?;
    let generated = generate(&session, arguments.out.as_deref(), arguments.force)?;
    drop(session);
    generated.warnings.iter().for_each(|warning| global.stderr().warn(warning));
    let mut summary = counted(generated.cases, "case");
    match &arguments.out {
        Some(out) => {
            summary +=
                &format!(": {} written to {}", counted(generated.written, "file"), out.display());
            if generated.unchanged > 0 {
                summary += &format!(", {} already there", generated.unchanged);
            }
        }
        None => summary += " ready; --out DIR writes the files",
    }
    global.stdout().say(summary);
    Ok(Outcome::Passed)
}
