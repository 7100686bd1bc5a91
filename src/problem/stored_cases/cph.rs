//! Finds and reads the `.prob` files in which the CPH editor extension keeps the cases of a source.

use crate::files::{extension, name_of, read_text, stem_of};
use crate::model::{Bytes, counted, parse_duration};
use crate::problem::round::Round;
use crate::problem::settings::Settings;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The JSON in a `.prob` file, in which the CPH editor extension keeps a source's cases. The time
/// limit is in milliseconds, and the memory limit in MiB.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Prob {
    name: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    #[serde(default)]
    interactive: bool,
    #[serde(default)]
    custom_checker_path: Option<String>,
    tests: Vec<CphCase>,
}

#[derive(Deserialize)]
struct CphCase {
    input: String,
    output: String,
}

/// The `.prob` files that were chosen to take cases from.
pub struct ProbFiles {
    pub files: Vec<PathBuf>,
    /// Whether solutions were named, but none of the files was made for them.
    pub are_for_other_sources: bool,
}

/// Returns the `.prob` files in `root/.cph` that were made for `solutions`. If there are none, it
/// returns the files of the sources that the solutions are named after, as `A_slow.py` is after
/// `A.cpp`, or else all files. A file is matched by the source's name in its own name. The hash in
/// that name is ignored, as it goes stale when the folder moves.
pub fn files_for(root: &Path, solutions: &[PathBuf]) -> Result<ProbFiles> {
    let all = all_files(root)?;
    let names: HashSet<_> = solutions.iter().map(|solution| name_of(solution)).collect();
    let is_own = |file: &&PathBuf| source_of(file).is_some_and(|source| names.contains(&source));
    let mut files: Vec<_> = all.iter().filter(is_own).cloned().collect();
    let are_for_other_sources = files.is_empty() && !solutions.is_empty();
    if are_for_other_sources {
        let round = round_of(&all);
        let owner = |solution: &PathBuf| round.owner(&stem_of(solution).to_lowercase());
        let owners: HashSet<_> = solutions.iter().filter_map(owner).collect();
        let is_owner = |file: &&PathBuf| problem_of(file).is_some_and(|it| owners.contains(&it));
        files.extend(all.iter().filter(is_owner).cloned());
    }
    Ok(ProbFiles { files: if files.is_empty() { all } else { files }, are_for_other_sources })
}

/// Returns the round of all the problems that CPH has cases for in the folder `root`.
pub fn round_in(root: &Path) -> Result<Round> {
    Ok(round_of(&all_files(root)?))
}

fn round_of(files: &[PathBuf]) -> Round {
    Round::stated(files.iter().filter_map(|file| problem_of(file)).collect())
}

/// Returns the name of the problem that a `.prob` file is for: `a` for `.A.cpp_HASH.prob`.
pub fn problem_of(file: &Path) -> Option<String> {
    let source = source_of(file).filter(|_| extension(file) == "prob")?;
    Some(stem_of(Path::new(&source)).to_lowercase())
}

/// Explains why no cases can be chosen for the `named` sources, if the `places` that have cases are
/// the `.prob` files of several problems.
pub fn why_undecided(places: &[&str], named: &[PathBuf]) -> Option<String> {
    let problems = places.iter().map(|place| problem_of(Path::new(place)));
    let problems = problems.collect::<Option<HashSet<_>>>().filter(|all| all.len() > 1)?;
    let example = source_of(Path::new(places[0]))?;
    let others = format!("{example} and {}", counted(problems.len() - 1, "other source"));
    Some(match named.first() {
        None => format!("CPH has cases for {others}; name the source that you mean"),
        Some(source) if !source.exists() => {
            format!("the solution {} does not exist", source.display())
        }
        Some(source) => format!(
            "CPH has cases for {others}, but none for {}; add them in CPH, or pass --cases",
            name_of(source)
        ),
    })
}

/// Returns the `sources` that have a `.prob` file of their own.
pub fn sources_with_own_cases(root: &Path, mut sources: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let names: HashSet<_> = all_files(root)?.iter().filter_map(|file| source_of(file)).collect();
    sources.retain(|source| names.contains(&name_of(source)));
    Ok(sources)
}

/// Returns the `.prob` files in the `.cph` folder of `root`, sorted.
fn all_files(root: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(root.join(".cph")).into_iter().flatten();
    let mut all = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    all.retain(|file| extension(file) == "prob");
    all.sort();
    Ok(all)
}

/// Returns the name of the source that a `.prob` file is for: `a.cpp` for `.a.cpp_HASH.prob`.
fn source_of(file: &Path) -> Option<String> {
    Some(name_of(file).trim_start_matches('.').rsplit_once('_')?.0.into())
}

/// What a `.prob` file says besides its cases.
#[derive(Default)]
pub struct CphHeader {
    pub settings: Settings,
    /// A description of the file's custom checker for messages, if it names one.
    pub checker: Option<String>,
}

/// Writes the cases of a `.prob` file into `folder`, and returns the rest of what the file says.
pub fn unpack(file: &Path, folder: &Path) -> Result<CphHeader> {
    let prob: Prob = serde_json::from_str(&read_text(file)?)
        .with_context(|| format!("{} is not a CPH problem", file.display()))?;
    for (number, test) in (1..).zip(prob.tests) {
        fs::write(folder.join(format!("{number}.in")), test.input)?;
        // CPH cannot tell an empty answer from one that was never filled in.
        if !test.output.trim().is_empty() && !prob.interactive {
            fs::write(folder.join(format!("{number}.out")), test.output)?;
        }
    }
    let checker = prob.custom_checker_path.filter(|path| !path.trim().is_empty());
    let checker =
        checker.map(|path| format!("{path}, the customCheckerPath of {}", file.display()));
    let settings = Settings {
        name: prob.name,
        time_limit: prob.time_limit.and_then(|ms| parse_duration(&(ms / 1e3).to_string()).ok()),
        memory_limit: prob.memory_limit.and_then(|mib| mib.to_string().parse::<Bytes>().ok()),
        ..Settings::default()
    };
    Ok(CphHeader { settings, checker })
}
