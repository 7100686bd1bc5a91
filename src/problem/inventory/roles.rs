//! Lists a folder, and gives each entry its role.

use super::near_names;
use super::signs::{PackageFormat, Signs};
use crate::files::{extension, is_dangling, is_hidden_or_junk, name_of, stem_of, without_dots};
use crate::language::Languages;
use crate::model::{Doubt, nearest};
use crate::problem::settings::{CONFIG_FILE, has_only_defaults, problem_of_config};
use crate::problem::sources::solution::is_solutions_folder;
use crate::problem::stored_cases::{is_case_file, may_hold_cases};
use anyhow::{Context, Result};
use regex::regex;
use std::path::{Path, PathBuf};

/// File names, without the extension, that mark a source as a helper such as a checker. A source of
/// such a name directly in a problem's folder is not taken for a solution.
const HELPER_STEMS: &[&str] =
    &["checker", "check", "interactor", "validator", "verifier", "generator", "generate", "gen"];
/// Extensions of contest languages that may not be set up. A file with one of them directly in a
/// problem's folder still counts as a source, so that it is not silently ignored.
const CONTEST_EXTENSIONS: &[&str] = &[
    "clj", "cr", "dart", "dpr", "erl", "ex", "exs", "f90", "fs", "jl", "lisp", "lua", "nim", "pl",
    "rkt", "scala", "scm", "swift", "ts", "zig",
];

/// What a file or a subfolder of a listed folder is taken for, such as a solution or a folder of
/// cases. A file is called loose if it lies directly in the listed folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EntryRole {
    /// The folder's own `cpjudge.toml`. One with nothing but `[defaults]` is [`Self::Other`].
    Config,
    /// A config for one of several problems in the folder, such as `a.cpjudge.toml`.
    ProblemConfig,
    /// A loose source that is taken for a solution.
    Solution,
    /// A loose source that has the usual name of a helper, such as `checker.cpp` or `gen.py`.
    Helper,
    /// A folder called `solutions` or `submissions`. It may be a link to nothing.
    Solutions,
    /// A folder whose name suggests that it holds cases, such as `tests`.
    Cases,
    /// A loose input or answer.
    CaseFile,
    /// Any other folder. It may hold a problem of its own.
    Folder,
    /// A hidden file, a named pipe, or what an editor left behind.
    Junk,
    /// Any other file. If its name is near one that matters, there is a doubt about it.
    Other,
}

/// A file or a subfolder of a listed folder, with its role.
pub struct Entry {
    pub path: PathBuf,
    pub role: EntryRole,
}

/// Returns a folder's entries with their roles, in natural order. A folder that does not exist has
/// no entries.
pub fn list(folder: &Path, languages: &Languages) -> Result<Vec<Entry>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listing = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let listing = listing.with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths: Vec<_> = listing.iter().map(std::fs::DirEntry::path).collect();
    alphanumeric_sort::sort_path_slice(&mut paths);
    Ok(paths.into_iter().map(|path| Entry { role: role_of(&path, languages), path }).collect())
}

fn role_of(path: &Path, languages: &Languages) -> EntryRole {
    let kind = path.metadata().ok();
    let is_folder = kind.as_ref().is_some_and(|kind| kind.is_dir());
    let is_source = || match languages.of_file(path) {
        // A loose shell script is the user's own tooling.
        Some(language) => language.name != "bash",
        None => CONTEST_EXTENSIONS.contains(&&*extension(path).to_lowercase()),
    };
    // Opening a named pipe, as people keep for interactive problems, would wait for ever.
    if path.file_name().is_some_and(is_hidden_or_junk)
        || kind.is_some_and(|kind| !is_folder && !kind.is_file())
    {
        EntryRole::Junk
    } else if name_of(path) == CONFIG_FILE && !has_only_defaults(path) {
        EntryRole::Config
    } else if problem_of_config(path).is_some() {
        EntryRole::ProblemConfig
    } else if is_solutions_folder(path) && (is_folder || is_dangling(path)) {
        EntryRole::Solutions
    } else if is_folder {
        if may_hold_cases(path) { EntryRole::Cases } else { EntryRole::Folder }
    } else if is_source() {
        let stem = stem_of(path).to_lowercase();
        let is_helper = HELPER_STEMS.contains(&&*stem)
            || regex!("^[a-z][1-9]?_(checker|interactor)$").is_match(&stem);
        if is_helper { EntryRole::Helper } else { EntryRole::Solution }
    } else if is_case_file(Path::new(&name_of(path))) {
        EntryRole::CaseFile
    } else {
        EntryRole::Other
    }
}

/// Whether a source's name starts or ends with a word for a helper, as `a_brute.py` and `gen_a.py` do.
pub fn is_named_after_helper(source: &Path) -> bool {
    let stem = stem_of(source).to_lowercase();
    let words = [stem.split(['_', '-']).next(), stem.rsplit(['_', '-']).next()];
    words.into_iter().flatten().any(|word| word == "brute" || HELPER_STEMS.contains(&word))
}

/// Whether `folder` has one of the subfolders that a package of this format must have besides its
/// marker file, such as `gen` or `sol` besides `info.toml`. True if the format needs none.
fn has_folder_beside(folder: &Path, format: PackageFormat) -> bool {
    let beside = format.signs().beside;
    beside.is_empty() || beside.iter().any(|name| folder.join(name).is_dir())
}

/// Returns the first package format whose marker file and required subfolder a folder has, or
/// `None` for a plain folder.
pub fn format_of(folder: &Path) -> Option<PackageFormat> {
    // A marker that cannot be read still marks the folder, and its loader says what is wrong.
    let is_there = |marker: &&str| folder.join(marker).symlink_metadata().is_ok();
    let is_marked = |format: &PackageFormat| {
        let Signs { markers, lesser_marker, .. } = format.signs();
        markers.iter().any(is_there)
            || lesser_marker
                .is_some_and(|(marker, cases)| is_there(&marker) && folder.join(cases).is_dir())
    };
    PackageFormat::ALL
        .into_iter()
        .find(|format| is_marked(format) && has_folder_beside(folder, *format))
}

/// Returns a doubt for each entry that is not read, but would change how the folder is judged if it
/// were: a misspelt name, or a package's file in a plain folder.
pub fn doubts_about_unread_entries(
    folder: &Path,
    format: Option<PackageFormat>,
    entries: &[Entry],
) -> Vec<Doubt> {
    let (mut known, mut doubts) = (vec![CONFIG_FILE], Vec::new());
    let may_be_misnamed = |entry: &&Entry| {
        use EntryRole::{CaseFile, Helper, ProblemConfig, Solution};
        !matches!(entry.role, Solution | Helper | CaseFile | ProblemConfig)
    };
    let candidates: Vec<_> =
        entries.iter().filter(may_be_misnamed).map(|entry| &*entry.path).collect();
    // A name such as `generator.yaml` means nothing without a folder of the format beside it.
    let has_folder_of = |format: PackageFormat| {
        let Signs { solutions, cases, .. } = format.signs();
        let names = [&[solutions], cases].concat();
        let is_near =
            |entry: &Entry| nearest(&name_of(&entry.path), names.iter().copied()).is_some();
        entries.iter().any(|entry| is_near(entry) && entry.path.is_dir())
    };
    let has_stem_of = |marker: &&str| {
        candidates.iter().any(|path| stem_of(path).eq_ignore_ascii_case(&stem_of(marker.as_ref())))
    };
    if let Some(format) = format {
        known.extend(format.signs().names());
    } else {
        for format in
            PackageFormat::ALL.into_iter().filter(|format| has_folder_beside(folder, *format))
        {
            let signs = format.signs();
            if has_folder_of(format) || signs.markers.iter().any(has_stem_of) {
                known.extend(signs.markers.iter().chain(signs.distinctive_entries));
            }
            let present = signs
                .distinctive_entries
                .iter()
                .map(|name| folder.join(name))
                .filter(|path| path.exists());
            doubts.extend(present.map(|path| match signs.lesser_marker {
                Some((marker, cases)) if path.ends_with(marker) => {
                    Doubt::MarkerWithoutCases(path, cases)
                }
                _ => Doubt::PackageFileInPlainFolder(path, signs.markers[0]),
            }));
        }
    }
    let is_config_in_other_syntax = |path: &&&Path| {
        stem_of(path).rsplit('.').next() == Some(&stem_of(CONFIG_FILE.as_ref()))
            && ["yaml", "yml", "ini", "cfg", "conf"].contains(&&*extension(path))
    };
    let misnamed = candidates.iter().filter(is_config_in_other_syntax);
    doubts.extend(misnamed.map(|path| Doubt::NearName(without_dots(path), CONFIG_FILE)));
    let is_near_problem_config = |path: &&&Path| {
        let name = name_of(path);
        let mut endings = name.match_indices('.');
        endings.any(|(dot, _)| nearest(&name[dot + 1..], [CONFIG_FILE]).is_some())
    };
    let misnamed = candidates
        .iter()
        .filter(is_near_problem_config)
        .filter(|path| !path.file_name().is_some_and(is_hidden_or_junk));
    doubts.extend(misnamed.map(|path| Doubt::NearName(without_dots(path), "NAME.cpjudge.toml")));
    let near = near_names::find(&candidates, &known).into_iter();
    near.map(|(path, meant)| Doubt::NearName(path, meant)).chain(doubts).collect()
}
