//! Reads a JSON report, and checks what the renderers rely on.

use crate::files::{Decoding, Stream, TextFile};
use crate::model::{CaseInfo, CaseResult, ProblemReport, REPORT_VERSION, Report};
use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

/// Reads a JSON report from a file, and checks its version and consistency. In the report that is
/// returned, each solution has one result for each case (see [`align`]).
pub fn load(path: &Path) -> Result<Report> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u64,
    }
    let mut text = Vec::new();
    let file = TextFile::new(path, Decoding::Full);
    file.open().and_then(|mut file| file.read_to_end(&mut text)).context("cannot read")?;
    let Versioned { version } = parse(path, &text)?;
    ensure!(version > 0, "{} is not a cpjudge report", path.display());
    ensure!(
        version <= REPORT_VERSION,
        "{} has the newer format version {version}, and this cpjudge reads {REPORT_VERSION}; upgrade it",
        path.display()
    );
    let mut report = parse(path, &text)?;
    align(&mut report).with_context(|| format!("{} is not a cpjudge report", path.display()))?;
    Ok(report)
}

/// Parses JSON. The error names the file, and says whether it is cut off or no report at all.
fn parse<T: DeserializeOwned>(path: &Path, text: &[u8]) -> Result<T> {
    serde_json::from_slice(text).map_err(|error| {
        let fault = if error.is_eof() { "is cut off" } else { "is not a cpjudge report" };
        anyhow!("{} {fault}: {error}", path.display())
    })
}

/// Completes a report so that each solution has exactly one result for each case of its problem, in
/// order. A missing result becomes SKIP. A problem or case that is referred to but not listed is
/// added. It fails if anything is listed twice, or a scoring scheme is invalid.
pub fn align(report: &mut Report) -> Result<()> {
    let mut names = HashSet::new();
    for solution in &report.solutions {
        ensure!(
            names.insert((&solution.problem, &solution.name)),
            "{} is listed twice",
            solution.name
        );
        if !report.problems.iter().any(|problem| problem.path == solution.problem) {
            report
                .problems
                .push(ProblemReport { path: solution.problem.clone(), ..ProblemReport::default() });
        }
    }
    let mut paths = HashSet::new();
    for problem in &mut report.problems {
        ensure!(paths.insert(problem.path.clone()), "the problem {} is listed twice", problem.name);
        if let Some(scoring) = &problem.scoring {
            scoring.check().map_err(anyhow::Error::msg)?;
        }
        let mut known: HashSet<_> = problem.cases.iter().map(|case| case.name.clone()).collect();
        ensure!(known.len() == problem.cases.len(), "a case of {} is listed twice", problem.name);
        let mut solutions: Vec<_> =
            report.solutions.iter_mut().filter(|s| s.problem == problem.path).collect();
        for result in solutions
            .iter()
            .flat_map(|solution| &solution.cases)
            .filter(|r| known.insert(r.name.clone()))
        {
            problem.cases.push(CaseInfo {
                name: result.name.clone(),
                position: problem.cases.len(),
                ..CaseInfo::default()
            });
        }
        problem.cases.sort_by_key(|case| case.position);
        for solution in &mut solutions {
            let count = solution.cases.len();
            let mut results: HashMap<_, _> =
                solution.cases.drain(..).map(|result| (result.name.clone(), result)).collect();
            ensure!(results.len() == count, "{} has two results for one case", solution.name);
            let result = |case: &CaseInfo| {
                results.remove(&case.name).unwrap_or(CaseResult::skipped(&case.name))
            };
            solution.cases = problem.cases.iter().map(result).collect();
        }
    }
    Ok(())
}
