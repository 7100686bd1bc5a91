//! Compares what a loader found with what is in the package's folders, so that no loader can drop a
//! solution or a case silently.

use super::LoadContext;
use crate::files::{files_below, name_of, relative_to};
use crate::model::{Doubt, nearest};
use crate::problem::inventory::{EntryRole, PackageFormat};
use crate::problem::package::Package;
use crate::problem::sources::solution::Solution;
use crate::problem::stored_cases::{inputs_in_zip, is_case_file, is_input};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Looks through the folders in which `format` keeps solutions and cases, and adds a doubt to
/// `package` for each one that the loader overlooked. A file is not overlooked if it is judged, is
/// left out on purpose, or already has a doubt.
pub fn add_doubts(
    format: PackageFormat,
    context: &LoadContext,
    package: &mut Package,
) -> Result<()> {
    let (signs, accounted) = (format.signs(), accounted_for(package, context.root));
    let unaccounted = |folder: &str| -> Result<Vec<PathBuf>> {
        let whole = context.root.join(folder);
        let files = if whole.is_dir() { files_below(&whole)? } else { Vec::new() };
        let files = files.iter().map(|file| Path::new(folder).join(file));
        Ok(files.filter(|file| !file.ancestors().any(|part| accounted.contains(part))).collect())
    };
    let languages = package.languages.as_ref().unwrap_or(context.languages);
    for file in unaccounted(signs.solutions)? {
        if languages.of_file(&context.root.join(&file)).is_some() {
            package.doubts.push(Doubt::UnlistedSolution(file, signs.unlisted));
        }
    }
    let inventory = context.inventories.of(context.root)?;
    for folder in inventory.with_role(EntryRole::Solutions).map(|folder| name_of(folder)) {
        let is_source = |file: &PathBuf| languages.of_file(&context.root.join(file)).is_some();
        if folder != signs.solutions && unaccounted(&folder)?.iter().any(is_source) {
            package
                .doubts
                .push(Doubt::SecondSolutionsFolder(folder.into(), signs.solutions.into()));
        }
    }
    let known: HashSet<_> = accounted.iter().map(|file| without_extensions(file)).collect();
    for folder in signs.cases.iter().filter(|_| !context.has_cases) {
        for file in unaccounted(folder)? {
            // A case may have further files of its own name, such as a picture or a hint.
            let is_another =
                !known.contains(&without_extensions(&file)) && may_hold_a_case(context.root, &file);
            if is_another || is_input(&file.to_string_lossy()) {
                package.doubts.push(Doubt::UnlistedCase(file, signs.unlisted));
            }
        }
    }
    Ok(())
}

fn without_extensions(file: &Path) -> PathBuf {
    file.with_file_name(name_of(file).split('.').next().unwrap_or_default())
}

/// Whether a file's name resembles that of an input or an answer, or the file is a zip of cases.
/// Names that end in `.out`, `.statement` or `.download` do not count.
fn may_hold_a_case(root: &Path, file: &Path) -> bool {
    let name = name_of(file).to_lowercase();
    let is_telling =
        |part| ["in", "inp", "input"].contains(&part) || nearest(part, ["ans"]).is_some();
    match name.rsplit('.').next().unwrap_or_default() {
        "zip" => !inputs_in_zip(&root.join(file)).is_empty(),
        // Kattis packages may show a sample that is not judged, and a compiler leaves a.out.
        "statement" | "download" | "out" => false,
        _ => name.split('.').skip(1).any(is_telling) || is_case_file(file),
    }
}

/// Returns the files and folders that the loader has dealt with, relative to `root`. Each is
/// judged, is left out on purpose, or has a doubt.
fn accounted_for(package: &mut Package, root: &Path) -> HashSet<PathBuf> {
    let cases = package.case_set.cases().iter();
    let of_cases = cases.flat_map(|case| case.files().chain(case.published_as.iter().flatten()));
    let doubted = package.doubts.iter_mut().flat_map(Doubt::paths).map(|path| &*path);
    let paths = of_cases.chain(&package.set_aside).chain(doubted).map(PathBuf::as_path);
    paths
        .chain(package.solutions.iter().filter_map(Solution::path))
        .map(|path| relative_to(path, root))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn a_loader_that_finds_nothing_has_every_solution_and_case_held_against_it() {
        for format in PackageFormat::ALL {
            let (folder, signs) = (tempfile::tempdir().unwrap(), format.signs());
            let [solution, case] =
                [(signs.solutions, "a.cpp"), (signs.cases[0], "1.in")].map(|(home, name)| {
                    std::fs::create_dir(folder.path().join(home)).unwrap();
                    std::fs::write(folder.path().join(home).join(name), "").unwrap();
                    Path::new(home).join(name)
                });
            let (inventories, languages) = (&Default::default(), &Languages::with(&[]).unwrap());
            let context = LoadContext {
                root: folder.path(),
                inventories,
                languages,
                named: &[],
                part: None,
                has_cases: false,
                has_conditions: false,
            };
            let mut package = Package::default();
            add_doubts(format, &context, &mut package).unwrap();
            assert_eq!(
                package.doubts,
                [
                    Doubt::UnlistedSolution(solution, signs.unlisted),
                    Doubt::UnlistedCase(case, signs.unlisted)
                ]
            );
        }
    }
}
