//! Finds where a problem keeps its cases.

mod archive;
mod cph;
mod layouts;

pub use layouts::is_case_file;

use super::Settings;
use crate::comparison::Comparison;
use crate::files::{Scratch, entries, extension, files_below, name_of, relative_to};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A folder with one of these words in its name is looked into.
const FOLDER_WORDS: &[&str] = &[
    "case",
    "cases",
    "test",
    "tests",
    "testcase",
    "testcases",
    "testdata",
    "sample",
    "samples",
    "data",
];
/// Where `stress` saves, below the cases.
pub const STRESS_FOLDER: &str = "stress";

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// Its index among all the problem's cases.
    pub position: usize,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Where `accept` would write its answer; none inside an archive or a package.
    pub answer_home: Option<PathBuf>,
    pub rules: Arc<CaseRules>,
}

/// What a package can set case by case.
#[derive(Clone, Debug, Default)]
pub struct CaseRules {
    pub comparison: Comparison,
    pub solution_arguments: Vec<String>,
    pub checker_arguments: Vec<String>,
    /// By validator name; the empty name stands for all.
    pub validator_arguments: BTreeMap<String, Vec<String>>,
    /// A folder whose contents are put in the solution's working folder.
    pub files: Option<PathBuf>,
}

#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    pub origin: String,
    pub home: Option<PathBuf>,
    pub rules: Arc<CaseRules>,
    /// Limits that came with the cases.
    pub settings: Settings,
    pub warnings: Vec<String>,
    pub scratch: Vec<Scratch>,
}

impl Case {
    pub fn new(name: &str, input: &Path, answer: Option<&Path>, rules: &Arc<CaseRules>) -> Self {
        let (input, answer) = (input.into(), answer.map(PathBuf::from));
        Self {
            name: name.into(),
            position: 0,
            input,
            answer,
            answer_home: None,
            rules: rules.clone(),
        }
    }
}

fn is_usual_folder(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name.split(|c: char| !c.is_alphabetic()).any(|word| FOLDER_WORDS.contains(&word))
        && path.is_dir()
}

/// A usual folder of cases, or one that a layout or `stress` keeps beside loose files.
pub fn may_hold_cases(folder: &Path) -> bool {
    is_usual_folder(folder) || side_folders().contains(&&*name_of(folder).to_lowercase())
}

fn side_folders() -> Vec<&'static str> {
    [layouts::folders(), vec![STRESS_FOLDER]].concat()
}

pub fn find(root: &Path, given: Option<&Path>, solutions: &[PathBuf]) -> Result<Found> {
    let mut found = match given {
        Some(path) => read(root, path)?,
        None => discover(root, solutions)?,
    };
    found
        .cases
        .sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name).then(a.name.cmp(&b.name)));
    if let Some([a, b]) = found.cases.array_windows().find(|[a, b]| a.name == b.name) {
        bail!(
            "{} and {} would both be the case {}; rename one",
            a.input.display(),
            b.input.display(),
            a.name
        );
    }
    for (position, case) in found.cases.iter_mut().enumerate() {
        (case.position, case.rules) = (position, found.rules.clone());
    }
    Ok(found)
}

fn read(root: &Path, path: &Path) -> Result<Found> {
    ensure!(path.exists(), "no cases: {} does not exist", path.display());
    if path.is_dir() {
        return layouts::pair_up(path, &files_below(path)?);
    }
    let unpacked = Scratch::folder()?;
    let settings = match extension(path).to_lowercase().as_str() {
        "zip" => archive::unpack(path, unpacked.path()).map(|()| Settings::default())?,
        "prob" => cph::unpack(path, unpacked.path())?,
        _ => {
            bail!("--cases takes a folder, a .zip or a .prob file, and {} is none", path.display())
        }
    };
    let mut found = layouts::pair_up(unpacked.path(), &files_below(unpacked.path())?)?;
    found.cases.iter_mut().for_each(|case| case.answer_home = None);
    // Nothing can be added to a packed set, so what `stress` finds is kept beside it.
    found.cases.extend(layouts::pair_up(root, &files_in(root, &[STRESS_FOLDER])?)?.cases);
    let origin = path.display().to_string();
    Ok(Found { origin, home: Some(root.into()), settings, scratch: vec![unpacked], ..found })
}

/// The files below those folders of `root` that have one of these names, relative to `root`.
fn files_in(root: &Path, names: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in entries(root)? {
        if names.contains(&&*name_of(&folder).to_lowercase()) && folder.is_dir() {
            files.extend(
                files_below(&folder)?.iter().map(|file| relative_to(&folder.join(file), root)),
            );
        }
    }
    Ok(files)
}

/// Reads every usual place, and insists that only one of them holds cases.
fn discover(root: &Path, solutions: &[PathBuf]) -> Result<Found> {
    let children = entries(root)?;
    let mut loose: Vec<_> =
        children.iter().filter(|c| !c.is_dir()).map(|c| relative_to(c, root)).collect();
    loose.extend(files_in(root, &side_folders())?);
    let loose = layouts::pair_up(root, &loose)?;
    let only_stress =
        loose.cases.iter().all(|case| Path::new(&case.name).starts_with(STRESS_FOLDER));
    let folders = children.iter().filter(|child| is_usual_folder(child));
    let mut places = folders.map(|folder| read(root, folder)).collect::<Result<Vec<_>>>()?;
    let (files, borrowed) = cph::files_for(root, solutions)?;
    for file in files {
        let mut found = read(root, &file)?;
        found.warnings.extend(
            borrowed.then(|| format!("the cases in {} were made for another source", found.origin)),
        );
        places.push(found);
    }
    // A zip beside other cases is most likely where they came from.
    if only_stress && places.iter().all(|place| place.cases.is_empty()) {
        for zip in children.iter().filter(|child| extension(child).eq_ignore_ascii_case("zip")) {
            places.push(read(root, zip)?);
        }
    }
    if !only_stress || places.iter().all(|place| place.scratch.is_empty()) {
        places.push(loose);
    }
    // Inputs with no answers at all, such as a scratch input.txt, yield to a real set.
    let weight = |place: &Found| {
        (place.cases.iter().any(|case| case.answer.is_some()), !place.cases.is_empty())
    };
    let best = places.iter().map(weight).max().unwrap_or_default();
    if !best.1 {
        let origin = format!(
            "{}: looked at its files, in/, .cph/, zips, and folders such as cases/, tests/ and samples/",
            root.canonicalize()?.display()
        );
        let home = places
            .iter()
            .filter_map(|place| place.home.clone())
            .find(|home| name_of(home) == "cases");
        let warnings = places.into_iter().flat_map(|place| place.warnings).collect();
        return Ok(Found {
            origin,
            home: home.or(Some(root.join("cases"))),
            warnings,
            ..Found::default()
        });
    }
    let (mut chosen, others): (Vec<_>, Vec<_>) =
        places.into_iter().partition(|place| weight(place) == best);
    let names = chosen.iter().map(|place| &*place.origin).collect::<Vec<_>>().join(" and in ");
    ensure!(
        chosen.len() == 1,
        "there are cases in {names}; choose with --cases, or with `cases` in cpjudge.toml"
    );
    let mut found = chosen.remove(0);
    for other in
        others.iter().filter(|other| !other.cases.is_empty() && other.home.as_deref() != Some(root))
    {
        found.warnings.push(format!(
            "{} holds only inputs and is left out; --cases chooses it",
            other.origin
        ));
    }
    Ok(found)
}
