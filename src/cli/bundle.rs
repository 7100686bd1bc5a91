use super::global::Global;
use super::options::judge_options;
use super::settings::{ForBundle, SettingFlags};
use crate::model::Outcome;
use crate::problem::Request;
use crate::workflow::Session;
use crate::workflow::bundle::bundle;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge bundle a.cpp > submit.cpp
  cpjudge bundle a.cpp --flags='-I ~/ac-library'")]
pub struct Arguments {
    /// The source that has `main`
    file: PathBuf,
    #[command(flatten)]
    settings: SettingFlags<ForBundle>,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let request = Request {
        settings: arguments.settings.0.clone(),
        solutions: vec![arguments.file.clone()],
        ..Request::default()
    };
    let session = Session::new(judge_options(global, false)?, request, Vec::new(), PathBuf::new())?;
    global.stdout().write_bytes(&bundle(&session)?).context("cannot write to standard output")?;
    Ok(Outcome::Passed)
}
