//! Supports BAPCtools' `generators/generators.yaml`, which describes what `data/` should hold. That
//! folder is laid out anew in a temporary place and read like any package's. Then the cases that
//! must be generated get their recipes.

mod command;
mod listing;
mod recipes;

pub use recipes::Recipes;

use super::data;
use super::metadata::Metadata;
use crate::files::{Scratch, entries, extension, link, relative_to, scratch_root};
use crate::model::{Doubt, counted};
use crate::problem::formats::support::refuse;
use crate::problem::formats::yaml::{self, text, words};
use anyhow::{Context, Result, bail, ensure};
use listing::{ListedCase, Listing, Solver};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

pub const FILE: &str = "generators/generators.yaml";
/// Where the first versions of BAPCtools kept `generators.yaml`.
pub const OLD_FILE: &str = "generators.yaml";
/// The extensions of those files of a case that affect verdicts.
const KINDS: [&str; 3] = ["in", "ans", "yaml"];

/// A temporary replacement for `data/`, laid out as `generators.yaml` describes it.
pub struct GeneratedData {
    /// The temporary folder that is read in place of `data/`.
    pub folder: Scratch,
    /// The files that the folder has or will have once generated, relative to it.
    files: BTreeSet<PathBuf>,
    /// The cases whose input or answer is yet to be generated, by name.
    unmade: BTreeMap<String, ListedCase>,
    /// The generators that are made of several files: the list of files for each name.
    multi_file_generators: Map<String, Value>,
}

/// The content of a file in the temporary `data/`: literal text, or an existing file to link to.
enum Content {
    Text(String),
    Copy(PathBuf),
}

/// Reads `generators.yaml`, and lays out the `data/` that it describes in a temporary folder.
/// Returns `None` if the package has no such file. `files` lists all of the package's files, and is
/// updated to list the new `data/` in place of the stored one.
pub fn read(
    root: &Path,
    metadata: &Metadata,
    files: &mut Vec<PathBuf>,
    doubts: &mut Vec<Doubt>,
) -> Result<Option<GeneratedData>> {
    let file = root.join(FILE);
    if file.symlink_metadata().is_err() {
        return Ok(None);
    }
    let mut laid_out = || {
        let keys = yaml::read_listing(&file)?;
        let listing = Listing::of(&keys, &metadata.constants)?;
        let multi_file_generators =
            keys.get("generators").and_then(Value::as_object).cloned().unwrap_or_default();
        let mut data = GeneratedData {
            folder: Scratch::folder()?,
            files: BTreeSet::new(),
            unmade: BTreeMap::new(),
            multi_file_generators,
        };
        // They are written as JSON, which is YAML too.
        for (path, settings) in &listing.group_files {
            data.add(path.clone(), Content::Text(text(settings)))?;
        }
        let mut lacking = Vec::new();
        for (path, case) in &listing.cases {
            let missing = data.missing_file(root, case).zip(stored_files(root, path));
            let added = match &missing {
                Some((_, stored)) => data.add_as_stored(root, path, case, stored),
                None => data.add_case(root, path, case, metadata),
            };
            added.with_context(|| format!("data/{}", path.display()))?;
            lacking.extend(missing.map(|(file, _)| file));
        }
        doubts.extend(doubt_about_missing(root, &lacking)?);
        data.add_stored(root, files, &listing, doubts)?;
        doubts.extend(listing.doubts);
        anyhow::Ok(data)
    };
    let data = laid_out().with_context(|| file.display().to_string())?;
    files.retain(|file| !file.starts_with("data"));
    files.extend(data.files.iter().map(|file| Path::new("data").join(file)));
    Ok(Some(data))
}

/// Returns the input and the answer that the real `data/` has for the case at `path`, if it has both.
fn stored_files(root: &Path, path: &Path) -> Option<[PathBuf; 2]> {
    let files = ["in", "ans"].map(|kind| root.join("data").join(path).with_added_extension(kind));
    files.iter().all(|file| file.is_file()).then_some(files)
}

/// Returns the doubt about cases that are judged as they are stored. `missing` has, for each of
/// them, a file that its entry needs.
fn doubt_about_missing(root: &Path, missing: &[PathBuf]) -> Result<Option<Doubt>> {
    let home = root.join("generators");
    // `bt zip` leaves out the subfolders of `generators/`, which explains a missing file in an
    // archive. In a folder, the file's name may just be misspelt.
    let is_unpacked = std::path::absolute(root)?.starts_with(scratch_root()?);
    let is_flat = entries(&home)?.iter().all(|entry| !entry.is_dir());
    let was_in_subfolder = |file: &&PathBuf| {
        is_unpacked
            && is_flat
            && file.starts_with(&home)
            && (file.parent() != Some(&home) || extension(file).is_empty())
    };
    let unexplained = missing.iter().find(|file| !was_in_subfolder(file));
    let doubt =
        if unexplained.is_some() { Doubt::StoredCasesJudged } else { Doubt::StoredCasesOfZip };
    Ok(unexplained.or(missing.first()).map(|file| {
        let why = format!("{} does not exist", relative_to(file, root).display());
        doubt(counted(missing.len(), "stored case"), why)
    }))
}

/// Returns the path that `name` stands for in `generators.yaml`. It is relative to `generators/`,
/// or to the package if it starts with `/`.
fn generator_path(root: &Path, name: &str) -> PathBuf {
    name.strip_prefix('/')
        .map_or(root.join("generators").join(name), |from_top| root.join(from_top))
}

impl GeneratedData {
    /// Returns a file that a case's entry needs and the package lacks: a generator's, the one to
    /// copy, or the solution.
    fn missing_file(&self, root: &Path, case: &ListedCase) -> Option<PathBuf> {
        let mut needed = Vec::new();
        if let Some(name) = case.command.as_ref().map(|command| &command.generator) {
            let files = self.multi_file_generators.get(name).map_or(vec![name.clone()], words);
            needed.extend(files.iter().map(|file| generator_path(root, file)));
        } else if case.keys.contains_key("copy") && matches!(content(root, case, "in"), Ok(None)) {
            needed.extend(copied_from(root, case).map(|base| base.with_added_extension("in")));
        }
        if let (Solver::At(path), Ok(None)) = (&case.solution, content(root, case, "ans")) {
            needed.push(root.join(path));
        }
        needed.into_iter().find(|file| !file.exists())
    }

    /// Adds a case to the temporary `data/` with the input and the answer that are `stored`.
    fn add_as_stored(
        &mut self,
        root: &Path,
        path: &Path,
        case: &ListedCase,
        stored: &[PathBuf; 2],
    ) -> Result<()> {
        let stored_settings = Some(stored[0].with_extension("yaml")).filter(|file| file.is_file());
        let settings = content(root, case, "yaml")?.or(stored_settings.map(Content::Copy));
        let contents = stored.clone().map(Content::Copy).into_iter().chain(settings);
        for (kind, content) in KINDS.into_iter().zip(contents) {
            self.add(path.with_added_extension(kind), content)?;
        }
        Ok(())
    }

    /// Adds one case of `generators.yaml` to the temporary `data/`. Files whose content is given
    /// are created now, and those to be generated are recorded. A sample that is only shown in the
    /// statement is skipped.
    fn add_case(
        &mut self,
        root: &Path,
        path: &Path,
        case: &ListedCase,
        metadata: &Metadata,
    ) -> Result<()> {
        let [input, answer, settings] = KINDS.map(|kind| content(root, case, kind));
        let (input, answer) = (input?, answer?);
        match (&input, &case.command) {
            (Some(_), Some(_)) => return refuse("a case that has an input and also generates one"),
            // Such a sample is only shown in the statement, and is not judged.
            (None, None) if case.origin.starts_with("sample") && is_shown_only(root, case) => {
                return Ok(());
            }
            (None, None) => bail!("it has no input"),
            _ => {}
        }
        let is_answerable = !matches!(case.solution, Solver::Nobody)
            || case.command.is_some()
            || metadata.has_empty_answers();
        if input.is_none() || (answer.is_none() && is_answerable) {
            self.unmade.insert(path.to_string_lossy().into(), case.clone());
        }
        let is_to_come = [true, is_answerable, false];
        for ((kind, content), is_to_come) in
            KINDS.into_iter().zip([input, answer, settings?]).zip(is_to_come)
        {
            match content {
                Some(content) => self.add(path.with_added_extension(kind), content)?,
                None if is_to_come => _ = self.files.insert(path.with_added_extension(kind)),
                None => {}
            }
        }
        Ok(())
    }

    /// Adds the files of the real `data/` that `generators.yaml` does not list, with a doubt if any
    /// is an input. BAPCtools would delete such a case, but it is safer to judge it too. The stored
    /// settings of a listed group are not added.
    fn add_stored(
        &mut self,
        root: &Path,
        files: &[PathBuf],
        listing: &Listing,
        doubts: &mut Vec<Doubt>,
    ) -> Result<()> {
        let mut unlisted = Vec::new();
        for file in files.iter().filter_map(|file| file.strip_prefix("data").ok()) {
            let group = file.parent().filter(|_| data::is_group_file(file));
            if group.is_some_and(|group| listing.groups.contains(group)) {
                // It may be left from settings that have been taken back.
                if listing.group_files.iter().all(|(own, _)| own.parent() != group) {
                    doubts.push(Doubt::UnreadSettings(
                        Path::new("data").join(file),
                        "generators.yaml has no such settings",
                    ));
                }
            } else if !listing.cases.contains_key(&file.with_extension("")) {
                self.add(file.into(), Content::Copy(root.join("data").join(file)))?;
                unlisted.extend(Some(file).filter(|file| data::is_input(file)));
            }
        }
        if let [first, others @ ..] = &unlisted[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" and {} more", others.len())
            };
            doubts.push(Doubt::JudgedThoughUnlisted(Path::new("data").join(first), more));
        }
        Ok(())
    }

    /// Creates `file` in the temporary folder, as text or as a link to its original.
    fn add(&mut self, file: PathBuf, content: Content) -> Result<()> {
        let place = self.folder.path().join(&file);
        fs::create_dir_all(place.with_file_name(""))?;
        match content {
            Content::Text(text) => fs::File::create_new(&place)?.write_all(text.as_bytes())?,
            Content::Copy(original) => link(&std::path::absolute(original)?, &place)?,
        }
        self.files.insert(file);
        Ok(())
    }
}

/// Returns the content that a case's entry gives for its file with the extension `kind`, as text or
/// as a file to copy. Returns `None` if the entry gives none.
fn content(root: &Path, case: &ListedCase, kind: &str) -> Result<Option<Content>> {
    let linked = case
        .keys
        .get(kind)
        .and_then(|value| value.get("link"))
        .filter(|_| kind != "yaml")
        .map(text);
    let kind = linked.as_deref().unwrap_or(kind);
    match case.keys.get(kind) {
        Some(settings) if kind == "yaml" => return Ok(Some(Content::Text(text(settings)))),
        Some(Value::String(text)) if text.is_empty() || text.ends_with('\n') => {
            return Ok(Some(Content::Text(text.clone())));
        }
        Some(Value::String(text)) => return Ok(Some(Content::Text(format!("{text}\n")))),
        other => ensure!(other.is_none_or(Value::is_null), "`{kind}` should be text"),
    }
    let file = copied_from(root, case)
        .map(|base| base.with_added_extension(kind))
        .filter(|file| file.exists());
    ensure!(file.is_some() || linked.is_none(), "it has a link to `{kind}`, but no `{kind}`");
    Ok(file.map(Content::Copy))
}

/// Returns the path, without an extension, that a case's files are copied from. That is its `copy`
/// key, or the case's own place in `data/` if its entry is empty.
fn copied_from(root: &Path, case: &ListedCase) -> Option<PathBuf> {
    let Some(copy) = case.keys.get("copy").map(text) else {
        return case.keys.is_empty().then(|| root.join("data").join(&case.origin));
    };
    let base = match copy.strip_prefix('/') {
        Some(from_top) => root.join(from_top),
        None => root.join("generators").join(copy),
    };
    Some(if extension(&base) == "in" { base.with_extension("") } else { base })
}

/// Whether a case has a file that is only for the statement: an `interaction` or an `in.statement`.
fn is_shown_only(root: &Path, case: &ListedCase) -> bool {
    let has = |kind: &&str| matches!(content(root, case, kind), Ok(Some(_)));
    ["interaction", "in.statement"].iter().any(has)
}
