//! Finds where a problem keeps its cases.

use super::read::{STRESS_FOLDER, files_in, read, read_files, require_distinct_names};
use super::{cph, layouts};
use crate::files::{entries, extension, name_of, relative_to};
use crate::problem::package::Package;
use crate::problem::test_set::{Store, TestSet};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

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

/// Inputs with no answers at all, such as a scratch input.txt, yield to a real set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contents {
    Nothing,
    OnlyInputs,
    Answers,
}

fn contents(place: &Package) -> Contents {
    match place.tests.cases() {
        [] => Contents::Nothing,
        cases if cases.iter().all(|case| case.answer.is_none()) => Contents::OnlyInputs,
        _ => Contents::Answers,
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

/// Reads every usual place, and insists that only one of them holds cases.
pub fn discover(root: &Path, named: &[PathBuf]) -> Result<Package> {
    let places = usual_places(root, named)?;
    let best = places.iter().map(contents).max().unwrap_or(Contents::Nothing);
    if best == Contents::Nothing {
        return no_cases(root, places);
    }
    let (mut chosen, others): (Vec<_>, Vec<_>) =
        places.into_iter().partition(|place| contents(place) == best);
    let origins: Vec<_> = chosen.iter().map(|place| &*place.tests.origin).collect();
    ensure!(
        chosen.len() == 1,
        "there are cases in {}; choose with --cases, or with `cases` in cpjudge.toml",
        origins.join(" and in ")
    );
    let mut found = chosen.remove(0);
    require_distinct_names(found.tests.cases())?;
    for other in others.iter().filter(|other| contents(other) == Contents::OnlyInputs) {
        if other.tests.store.writable_folder() != Some(root) {
            let origin = &other.tests.origin;
            found
                .warnings
                .push(format!("{origin} holds only inputs and is left out; --cases chooses it"));
        }
    }
    Ok(found)
}

fn usual_places(root: &Path, named: &[PathBuf]) -> Result<Vec<Package>> {
    let children = entries(root)?;
    let mut places = Vec::new();
    for folder in children.iter().filter(|child| is_usual_folder(child)) {
        places.push(read(root, folder)?);
    }
    let probs = cph::files_for(root, named)?;
    for file in &probs.files {
        let mut place = read(root, file)?;
        if probs.are_for_other_sources {
            let origin = &place.tests.origin;
            place.warnings.push(format!("the cases in {origin} were made for another source"));
        }
        places.push(place);
    }
    let loose = loose_cases(root, &children)?;
    let has_loose_cases =
        loose.tests.cases().iter().any(|case| !Path::new(&case.name).starts_with(STRESS_FOLDER));
    // A zip beside other cases is most likely where they came from.
    if !has_loose_cases && places.iter().all(|place| contents(place) == Contents::Nothing) {
        for zip in children.iter().filter(|child| extension(child).eq_ignore_ascii_case("zip")) {
            places.push(read(root, zip)?);
        }
    }
    // A packed set already includes what `stress` saved beside it.
    let is_packed = |place: &Package| matches!(place.tests.store, Store::Packed { .. });
    if has_loose_cases || !places.iter().any(is_packed) {
        places.push(loose);
    }
    Ok(places)
}

/// The cases among the problem's own files, and in folders such as `in/` and `out/`.
fn loose_cases(root: &Path, children: &[PathBuf]) -> Result<Package> {
    let loose = children.iter().filter(|child| !child.is_dir());
    let mut files: Vec<_> = loose.map(|file| relative_to(file, root)).collect();
    files.extend(files_in(root, &side_folders())?);
    read_files(root, &files)
}

/// An empty set, which says where cases were looked for and where new ones should go.
fn no_cases(root: &Path, places: Vec<Package>) -> Result<Package> {
    let origin = format!(
        "{}: looked at its files, in/, .cph/, zips, and folders such as cases/, tests/ and samples/",
        root.canonicalize()?.display()
    );
    let mut folders = places.iter().filter_map(|place| place.tests.store.writable_folder());
    let home =
        folders.find(|folder| name_of(folder) == "cases").map_or(root.join("cases"), Into::into);
    Ok(Package {
        tests: TestSet::new(Vec::new(), Store::Folder(home), origin),
        warnings: places.into_iter().flat_map(|place| place.warnings).collect(),
        ..Package::default()
    })
}
