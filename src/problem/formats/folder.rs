//! Loads a plain folder, which holds solutions and cases in any of the usual layouts and is in no
//! other tool's format.

use super::LoadContext;
use crate::files::{
    extension, files_below, is_dangling, name_of, relative_to, stem_of, without_dots,
};
use crate::language::{Languages, Source};
use crate::model::{Doubt, Expectation, nearest};
use crate::problem::inventory::{EntryRole, Inventory};
use crate::problem::package::Package;
use crate::problem::round::Round;
use crate::problem::sources::solution::{
    SOLUTIONS_FOLDERS, Solution, folder_rule, programs_in, verdict_folder_near,
};
use crate::problem::stored_cases;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Loads a plain folder as a package, going by the roles that `inventory` gives its entries.
pub fn load(context: &LoadContext, inventory: &Inventory) -> Result<Package> {
    let mut package =
        if context.has_cases { Package::default() } else { find_cases(context, inventory)? };
    package.is_plain_folder = true;
    add_solutions(context, inventory, &mut package)?;
    let parts =
        inventory.solutions_folder().into_iter().chain(inventory.with_role(EntryRole::Cases));
    for inner in parts.flat_map(|folder| context.inventories.of(folder)) {
        // Among the cases there may be whole problems, which have their own solutions too.
        if Some(&inner.folder) == inventory.solutions_folder() || !inner.has_solutions() {
            let configs =
                inner.with_role(EntryRole::Config).chain(inner.with_role(EntryRole::ProblemConfig));
            let configs = configs.map(|file| without_dots(file));
            package.doubts.extend(configs.map(Doubt::MisplacedConfig));
        }
    }
    package.loose_helpers =
        inventory.with_role(EntryRole::Helper).map(|path| without_dots(path)).collect();
    package.doubts.extend(
        inventory
            .with_role(EntryRole::Folder)
            .filter_map(|folder| doubt_about_subfolder(context, folder)),
    );
    Ok(package)
}

/// Adds to `package` the solutions in the folder's `solutions/` or `submissions/`, or else its loose
/// sources.
pub fn add_solutions(
    context: &LoadContext,
    inventory: &Inventory,
    package: &mut Package,
) -> Result<()> {
    let loose = inventory.with_role(EntryRole::Solution);
    if let Some(home) = inventory.solutions_folder() {
        ensure!(!is_dangling(home), "{} is a link to nothing", home.display());
        add_solutions_below(home, context.languages, package)?;
        let others = inventory.with_role(EntryRole::Solutions).filter(|other| *other != home);
        package
            .doubts
            .extend(others.map(|other| Doubt::SecondSolutionsFolder(other.clone(), home.clone())));
        for path in loose {
            match home.join(name_of(path)).exists() {
                true => package.doubts.push(Doubt::Namesake(path.clone(), home.clone())),
                false => package.outsiders.push(path.clone()),
            }
        }
    } else {
        let solution =
            |path: &PathBuf| Solution::new(name_of(path), Source::at(path), Expectation::default());
        package.solutions = loose.map(solution).collect();
    }
    Ok(())
}

/// Returns a package with the cases that are stored in the folder.
///
/// The editor extension CPH keeps a file of cases for each source. If several sources have such a
/// file, each is taken as a separate problem. Only the cases of the problem that `context.part`
/// names are then loaded, or none if it is `None`.
fn find_cases(context: &LoadContext, inventory: &Inventory) -> Result<Package> {
    let name = |source: &Path| stem_of(source).to_lowercase();
    let discover =
        |sources: &[PathBuf]| stored_cases::discover(context.root, &inventory.children(), sources);
    let mut sources: Vec<PathBuf> = context.named.to_vec();
    if sources.is_empty() && !inventory.has(EntryRole::Solutions) {
        sources.extend(inventory.with_role(EntryRole::Solution).cloned());
    }
    let mut sources = stored_cases::sources_with_own_cases(context.root, sources)?;
    let names: BTreeSet<_> = sources.iter().map(|source| name(source)).collect();
    let package = match context.part {
        Some(part) if names.contains(part) => {
            sources.retain(|source| name(source) == part);
            discover(&sources)?
        }
        None if names.len() > 1 => Package::default(),
        _ => return discover(context.named),
    };
    Ok(Package { round: Some(Round::stated(names)), ..package })
}

/// Returns a doubt about a subfolder that is not loaded, if it seems to hold this problem's cases
/// or solutions. A subfolder that has both is another problem, and gets no doubt.
fn doubt_about_subfolder(context: &LoadContext, folder: &Path) -> Option<Doubt> {
    let meant = nearest(&name_of(folder), SOLUTIONS_FOLDERS);
    if context.has_cases && meant.is_none() {
        return None;
    }
    // A folder that cannot be listed may be anything, so it says nothing about this problem.
    let inner = context.inventories.of(folder).ok()?;
    if !inner.has_solutions() && !inner.has(EntryRole::Helper) && !context.has_cases {
        return inner.answered_input().ok()?.map(Doubt::CasesElsewhere);
    }
    let meant = meant?;
    (inner.has(EntryRole::Solution) && !inner.cases().exist())
        .then(|| Doubt::NearFolderName(folder.into(), meant))
}

/// Adds the solutions in the folder `home` to `package`. Those in a subfolder that is named after a
/// verdict are expected to get that verdict.
fn add_solutions_below(home: &Path, languages: &Languages, package: &mut Package) -> Result<()> {
    for entry in programs_in(home, languages)? {
        let (paths, expected) = match folder_rule(&name_of(&entry)) {
            Some(rule) if entry.is_dir() => {
                (programs_in(&entry, languages)?, Expectation(vec![rule]))
            }
            _ => {
                let meant = verdict_folder_near(&name_of(&entry)).filter(|_| entry.is_dir());
                package
                    .doubts
                    .extend(meant.map(|meant| Doubt::NearFolderName(entry.clone(), meant)));
                (vec![entry], Expectation::default())
            }
        };
        for path in paths {
            let source = Source::at(&path);
            if !path.is_dir() || is_one_program(&source, languages, &mut package.doubts)? {
                let name = relative_to(&path, home).to_string_lossy().into();
                package.solutions.push(Solution::new(name, source, expected.clone()));
            }
        }
    }
    package.solutions.sort_by_key(Solution::is_meant_to_fail);
    Ok(())
}

/// Returns whether a folder holds the source of one program. If it does, each source in another
/// language gets a doubt, except a Bash script. If it does not, the folder gets a doubt, unless it
/// holds only shared headers and notes, or is a `.dSYM` folder of macOS.
fn is_one_program(folder: &Source, languages: &Languages, doubts: &mut Vec<Doubt>) -> Result<bool> {
    let Ok(files) = folder.files(languages)? else {
        if !is_for_other_solutions(&folder.path, languages)? {
            doubts.push(Doubt::NoKnownSource(folder.path.clone()));
        }
        return Ok(false);
    };
    for file in files.all.iter().filter(|file| !files.sources.contains(file)) {
        let file = folder.path.join(file);
        if languages.of_file(&file).is_some_and(|language| language.name != "bash") {
            doubts.push(Doubt::OtherLanguageInFolder(file, files.language.name.clone()));
        }
    }
    Ok(true)
}

/// Whether a folder only supports other solutions: it holds shared headers, or the debugging
/// information that macOS keeps beside a program.
fn is_for_other_solutions(folder: &Path, languages: &Languages) -> Result<bool> {
    let files = files_below(folder)?;
    let is_header = |file: &PathBuf| languages.is_header(file);
    let is_note = |file: &PathBuf| ["", "md", "txt"].contains(&&*extension(file));
    Ok(extension(folder) == "dSYM"
        || (files.iter().any(is_header)
            && files.iter().all(|file| is_header(file) || is_note(file))))
}
