//! Which of a package's files count. The format takes one with an illegal name as absent.

use crate::files::{entries, extension, files_below, is_dangling, name_of};
use crate::language::Languages;
use crate::problem::notices::{Notices, Weight};
use crate::problem::solution::programs_in;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
pub const OUTPUT_VALIDATORS: [&str; 2] = ["output_validator", "output_validators"];
/// Authors put a file or a folder aside with one of these.
const SET_ASIDE: [&str; 2] = ["disabled", "template"];

/// `path` is relative to the package, or to a folder in it.
pub fn counts(path: &Path) -> bool {
    !is_set_aside(path) && path.iter().all(|name| is_legal(&name.to_string_lossy()))
}

fn is_set_aside(path: &Path) -> bool {
    path.ancestors().any(|part| SET_ASIDE.contains(&&*extension(part)))
}

fn is_legal(name: &str) -> bool {
    // The format lists this extension, although its rule for names forbids it.
    let name = name.strip_suffix(".c++").unwrap_or(name);
    !name.starts_with(['.', '-'])
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_.-".contains(&b))
}

/// The programs directly in a folder that count.
pub fn programs(folder: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let mut programs = programs_in(folder, languages)?;
    programs.retain(|path| path.file_name().is_some_and(|name| counts(Path::new(name))));
    Ok(programs)
}

/// Every file that counts, relative to `root`. It names those left out that look meant for judging.
pub fn survey(root: &Path, notices: &mut Notices) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for file in files_below(root)? {
        let path = root.join(&file);
        if counts(&file) {
            let is_sound = path.exists() || is_made_by_build(root, &file);
            ensure!(is_sound, "{} is a link to nothing", path.display());
            files.push(file);
        } else if let (false, Some(weight)) = (is_set_aside(&file), weight_of_losing(&file)) {
            let text =
                format!("{} is left out: the format does not allow its name", file.display());
            notices.add(weight, text);
        }
    }
    for name in entries(root)?.iter().filter(|path| path.is_dir()).map(|path| name_of(path)) {
        if let Some(meant) = mistyped_folder(&name) {
            notices.add(Weight::Gap, format!("{name} is not used; did you mean {meant}?"));
        }
    }
    Ok(files)
}

fn mistyped_folder(name: &str) -> Option<&'static str> {
    let is_near = |known: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), known) <= 2;
    let mut known = INPUT_VALIDATORS.into_iter().chain(OUTPUT_VALIDATORS).chain(["include"]);
    if known.clone().any(|known| known == name) { None } else { known.find(is_near) }
}

/// A validator's `build` script may make what a link in its folder points to.
fn is_made_by_build(root: &Path, link: &Path) -> bool {
    let mut folders = link.ancestors().skip(1).take_while(|folder| folder.parent().is_some());
    link.iter().next().is_some_and(|top| top.to_string_lossy().contains("validator"))
        && is_dangling(&root.join(link))
        && folders.any(|folder| root.join(folder).join("build").is_file())
}

fn weight_of_losing(file: &Path) -> Option<Weight> {
    let top = file.iter().next()?.to_str()?;
    // Below that depth, it is only one file of a program that is still there.
    let is_whole_program = |depth| !counts(&file.iter().take(depth).collect::<PathBuf>());
    match top {
        "data" if matches!(&*extension(file), "in" | "ans" | "yaml") => Some(Weight::Gap),
        "submissions" if is_whole_program(3) => Some(Weight::MissedSolution),
        _ if INPUT_VALIDATORS.contains(&top) || OUTPUT_VALIDATORS.contains(&top) => {
            Some(if is_whole_program(2) { Weight::Gap } else { Weight::Advice })
        }
        "data" | "submissions" | "include" => Some(Weight::Advice),
        _ => None,
    }
}
