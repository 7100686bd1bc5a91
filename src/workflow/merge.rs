//! `report`: saved reports as one.

use super::{leaderboard, regress};
use crate::model::Report;
use crate::report;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub fn merge(files: &[PathBuf], baseline: Option<&Path>) -> Result<Report> {
    let mut reports = Vec::new();
    for file in files {
        reports.push((file.display().to_string(), report::load(file)?));
    }
    let mut merged = report::merge(reports)?;
    if let Some(file) = baseline {
        regress::set_saved_baseline(&mut merged, file, report::load(file)?);
    }
    leaderboard::add(&mut merged);
    regress::classify(&mut merged);
    merged.explain_missing_evidence();
    Ok(merged)
}
