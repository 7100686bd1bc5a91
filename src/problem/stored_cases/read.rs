//! Reads the cases that are stored in one place: a folder, a zip, a CPH file, or loose files.

use super::layouts::{self, Paired};
use super::{archive, cph, leftovers};
use crate::files::{
    RealPath, Scratch, entries, extension, files_below, name_of, relative_to, without_dots,
};
use crate::model::Doubt;
use crate::problem::case_set::{Case, CaseSet, SAVED_FOLDERS, Store};
use crate::problem::package::Package;
use crate::problem::round::label;
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Replaces a package's cases by those at `path`. The package's rules of judging apply to the new
/// cases, but its scoring is dropped. `root` is the problem's folder. With `needs_no_answers`,
/// files in a folder may count as inputs even if they are not named like inputs.
pub fn replace(
    mut package: Package,
    root: &Path,
    path: &Path,
    needs_no_answers: bool,
) -> Result<Package> {
    let found = match needs_no_answers && path.is_dir() {
        true => read_as_inputs(path)?,
        false => read(root, path)?,
    };
    package.groups_are_set_aside = package.scores.take().is_some();
    require_distinct_names(found.case_set.cases())?;
    let own: HashMap<_, _> = (package.case_set.cases().iter())
        .map(|case| (case.input.real_path().ok(), case.rules.clone()))
        .collect();
    let usual_rules = package.case_set.usual_rules.clone();
    let inherit = |case: &mut Case| {
        case.rules = usual_rules.clone();
        if !own.is_empty()
            && let Some(rules) = own.get(&case.input.real_path().ok())
        {
            (case.rules, case.answer_destination) = (rules.clone(), None);
        }
    };
    package.case_set = found.case_set.map_cases(inherit).with_usual_rules(usual_rules);
    package.settings = found.settings.over(package.settings);
    package.foreign_checker = found.foreign_checker.or(package.foreign_checker);
    package.doubts.extend(found.doubts);
    package.scratch.extend(found.scratch);
    Ok(package)
}

/// Reads the cases in the folder, zip or `.prob` file at `path`. The cases of a zip or a `.prob`
/// file are joined by those that were saved for it in the problem's folder, `root`.
pub fn read(root: &Path, path: &Path) -> Result<Package> {
    ensure!(path.exists(), "no cases: {} does not exist", path.display());
    if path.is_dir() {
        return Ok(of_folder(path, layouts::pair_up(path, &files_below(path)?)?));
    }
    let unpacked = Scratch::folder()?;
    let mut prob = cph::CphHeader::default();
    match extension(path).to_lowercase().as_str() {
        "zip" => archive::unpack(path, unpacked.path())?,
        "prob" => prob = cph::unpack(path, unpacked.path())?,
        _ => {
            bail!(
                "--cases takes a folder, a .zip or a .prob file, and {} is none of these",
                path.display()
            )
        }
    }
    let mut paired = layouts::pair_up(unpacked.path(), &files_below(unpacked.path())?)?;
    let mut doubts = leftovers::in_case_folder(unpacked.path(), &paired);
    for named in doubts.iter_mut().flat_map(Doubt::paths) {
        *named = path.join(relative_to(named, unpacked.path()));
    }
    for case in &mut paired.cases {
        case.answer_destination = None;
    }
    // Nothing can be added to a packed set, so new cases are kept beside it.
    let mut saved =
        layouts::pair_up(root, &files_in(root, &entries(root)?, &SAVED_FOLDERS)?)?.cases;
    let owner = cph::problem_of(path);
    if let Some(own) = owner.as_ref().filter(|_| !saved.is_empty()) {
        let round = cph::round_in(root)?;
        saved.retain(|case| round.owner(&label(&case.name)).is_none_or(|owner| owner == own));
    }
    paired.cases.extend(saved);
    let store = Store::Packed { archive: path.into(), beside: root.into(), owner };
    let package = in_natural_order(paired.cases, store, path);
    Ok(Package {
        settings: prob.settings,
        foreign_checker: prob.checker,
        doubts,
        scratch: vec![unpacked],
        ..package
    })
}

/// Makes a package of the cases in a folder, with doubts about the files that are left over.
fn of_folder(folder: &Path, paired: Paired) -> Package {
    let doubts = leftovers::in_case_folder(folder, &paired);
    Package { doubts, ..in_natural_order(paired.cases, Store::Folder(folder.into()), folder) }
}

/// Reads a folder of cases that need no answers, as in a heuristic contest. Files that are not
/// named like inputs, such as `0000.txt`, count as inputs too. If the folder has cases with usual
/// names, only `.txt` files are added, and if it has a subfolder `in`, none are.
fn read_as_inputs(folder: &Path) -> Result<Package> {
    let mut paired = layouts::pair_up(folder, &files_below(folder)?)?;
    // With an `in` below it, it is the folder of the tools themselves.
    let (holds_tools, has_cases) = (folder.join("in").is_dir(), !paired.cases.is_empty());
    let is_input = |file: &mut PathBuf| {
        !holds_tools
            && file.is_file()
            && (!has_cases || extension(file).eq_ignore_ascii_case("txt"))
    };
    for file in paired.others.extract_if(.., is_input) {
        let name = relative_to(&file, &without_dots(folder)).with_extension("");
        paired.cases.push(Case::new(&name.to_string_lossy(), &file, None));
    }
    Ok(of_folder(folder, paired))
}

/// Reads the cases among the files directly in `root`, and in its subfolders that have a name in
/// `side_folders`.
pub fn read_loose(root: &Path, children: &[PathBuf], side_folders: &[&str]) -> Result<Package> {
    let loose = children.iter().filter(|child| !child.is_dir());
    let mut files: Vec<_> = loose.map(|file| relative_to(file, root)).collect();
    files.extend(files_in(root, children, side_folders)?);
    let paired = layouts::pair_up(root, &files)?;
    let mut doubts = leftovers::among_loose_files(&paired);
    doubts.extend(leftovers::conversations(&paired));
    // The side folders hold nothing but cases.
    let is_deep = |file: &&PathBuf| file.parent() != Some(&without_dots(root));
    doubts.extend(leftovers::dangling_links(paired.others.iter().filter(is_deep)));
    Ok(Package { doubts, ..in_natural_order(paired.cases, Store::Folder(root.into()), root) })
}

/// Makes a package of cases, sorted by name so that `2` comes before `10`.
fn in_natural_order(mut cases: Vec<Case>, store: Store, origin: &Path) -> Package {
    cases
        .sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name).then(a.name.cmp(&b.name)));
    let case_set = CaseSet::new(cases, store, origin.display().to_string());
    Package { case_set, ..Package::default() }
}

/// Fails if two cases have the same name. `cases` must be sorted by name.
pub fn require_distinct_names(cases: &[Case]) -> Result<()> {
    for [a, b] in cases.array_windows() {
        ensure!(
            a.name != b.name,
            "{} and {} would both be the case {}; rename one",
            a.input.display(),
            b.input.display(),
            a.name
        );
    }
    Ok(())
}

/// Returns all files below those subfolders of `root` whose names are in `names`. `children` are
/// the entries of `root`, and the returned paths are relative to `root`.
fn files_in(root: &Path, children: &[PathBuf], names: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in children {
        if names.contains(&&*name_of(folder).to_lowercase()) && folder.is_dir() {
            for file in files_below(folder)? {
                files.push(relative_to(&folder.join(file), root));
            }
        }
    }
    Ok(files)
}
