//! `--grader`: the sources and headers that a solution is built with when it is only a function.

use super::gathered::{Layout, gather};
use crate::files::{
    Scratch, entries, extension, files_below, name_of, place_of, read_text, stem_of,
};
use crate::language::{Language, Languages, Source, SourceFiles};
use anyhow::{Result, ensure};
use parking_lot::Mutex;
use regex::{Regex, regex};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What tasks call the file that has `main`.
const DRIVER_STEMS: [&str; 4] = ["grader", "stub", "main", "__main__"];
/// Standard modules that graders import, and that no solution stands for.
const STANDARD_MODULES: &str = "__future__ abc array atexit bisect collections contextlib copy \
    dataclasses decimal enum fractions functools gc hashlib heapq importlib io itertools json math \
    numpy operator os pathlib random re resource signal string struct sys threading time traceback \
    types typing";

pub struct Grader {
    folder: PathBuf,
    /// A grader may import the solution by this name.
    task: String,
    /// A solution in a language that it has nothing for is built alone.
    is_optional: bool,
    copies: Mutex<Vec<Scratch>>,
}

impl Grader {
    pub fn at(folder: &Path, task: &str) -> Result<Self> {
        ensure!(folder.is_dir(), "--grader takes a folder, and {} is not one", folder.display());
        Ok(Self {
            folder: folder.canonicalize()?,
            task: task.into(),
            is_optional: false,
            copies: Mutex::default(),
        })
    }

    pub(super) fn only_where_it_has_files(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Whether a file that was found among the solutions is in fact one of its own.
    pub fn owns(&self, path: &Path) -> bool {
        let Some(place) = place_of(path) else { return false };
        place == self.folder || (place.parent() == Some(&self.folder) && is_named_as_grader(path))
    }

    /// The solution with the grader's files, or why the two cannot be built together.
    pub fn join(&self, source: &Source, languages: &Languages) -> Result<Result<Source, String>> {
        let Ok(own) = source.files(languages)? else {
            return Ok(Ok(source.clone()));
        };
        let files = self.files_for(&own, languages)?;
        if self.is_optional && files.is_empty() {
            return Ok(Ok(source.clone()));
        }
        let (layout, driver) = match self.lay_out(&own, files) {
            Ok(laid_out) => laid_out,
            Err(why) => return Ok(Err(why)),
        };
        let copies = &mut *self.copies.lock();
        let Source { path, gathered_from, .. } = gather(&name_of(&source.path), layout, copies)?;
        let entry = driver.map(|driver| driver.display().to_string());
        let language = Some(own.language.name.clone());
        Ok(Ok(Source { path, language, entry, gathered_from, ..source.clone() }))
    }

    /// Those for the solution's language: in a folder named after it, or else at the top.
    fn files_for(&self, own: &SourceFiles, languages: &Languages) -> Result<Layout> {
        let language = own.language;
        let is_for_language = |folder: &PathBuf| {
            let name = name_of(folder);
            folder.is_dir() && (language.is_called(&name) || language.has_extension(&name))
        };
        let folder = entries(&self.folder)?.into_iter().find(is_for_language);
        let folder = folder.unwrap_or(self.folder.clone());
        // Beside the solution lie other solutions, which are no part of the grader.
        let is_shared = own.folder.canonicalize()?.starts_with(&folder);
        let is_wanted = |file: &PathBuf| match is_source(language, file) {
            _ if file.components().count() > 1 && is_shared => false,
            true => !is_shared || is_named_as_grader(file),
            false => language.is_c_family() && languages.is_header(file),
        };
        let files = files_below(&folder)?.into_iter().filter(is_wanted);
        Ok(files.map(|file| (file.clone(), folder.join(file))).collect())
    }

    /// Also gives the file to start from, for a language that needs to be told.
    fn lay_out(
        &self,
        own: &SourceFiles,
        mut layout: Layout,
    ) -> Result<(Layout, Option<PathBuf>), String> {
        let language = own.language;
        if layout.is_empty() {
            return Err(format!(
                "the grader {} has nothing for {}",
                name_of(&self.folder),
                language.name
            ));
        }
        let sources: Vec<_> =
            layout.keys().filter(|file| is_source(language, file)).cloned().collect();
        let named = DRIVER_STEMS
            .iter()
            .find_map(|stem| sources.iter().find(|file| stem_of(file).eq_ignore_ascii_case(stem)));
        let own_text: String =
            own.sources.iter().map(|file| text_of(&own.folder.join(file))).collect();
        // A sole source that the solution imports is a library, and the solution has `main`.
        let sole = sources
            .first()
            .filter(|file| sources.len() == 1 && !imported_by(&own_text).contains(&stem_of(file)));
        let driver = named.or(sole).cloned();
        // A task's own template of the solution must not be judged in its place.
        for file in &sources {
            if own.all.contains(file) || (language.uses("{class}") && declares(&own_text, file)) {
                if driver.as_ref() == Some(file) {
                    return Err(format!(
                        "{} is the grader's own name; rename the solution",
                        file.display()
                    ));
                }
                layout.remove(file);
            }
        }
        let mut names: Vec<_> = own.all.clone();
        if let ([name], Some(driver), true) = (&mut names[..], &driver, language.uses("{main}")) {
            *name = name.with_file_name(self.module_for(name, &layout, driver)?);
            layout.remove(name);
        }
        for (name, file) in names.into_iter().zip(&own.all) {
            layout.entry(name).or_insert(own.folder.join(file));
        }
        let own_entry = || own.entry(None).ok().map(PathBuf::from);
        Ok((layout, driver.or_else(own_entry)))
    }

    /// The file name under which a driver that imports the solution will find it.
    fn module_for(&self, file: &Path, layout: &Layout, driver: &Path) -> Result<PathBuf, String> {
        let mut imported = imported_by(&text_of(&layout[driver]));
        imported.retain(|name| STANDARD_MODULES.split(' ').all(|standard| standard != name));
        let as_file =
            |name: &str| Path::new(name).with_extension(driver.extension().unwrap_or_default());
        let missing: Vec<_> =
            imported.iter().filter(|name| !layout.contains_key(&as_file(name))).collect();
        let likely = [stem_of(file), self.task.to_lowercase(), "solution".into()];
        // One of its own modules may be a model solution, and the missing one a library.
        let imports_no_own = missing.len() == imported.len();
        match (likely.iter().find(|name| imported.contains(*name)), &missing[..]) {
            (Some(name), _) => Ok(as_file(name)),
            (None, &[name]) if imports_no_own => Ok(as_file(name)),
            (None, _) => Err(format!(
                "cannot tell by which name {} imports the solution; give the solution that name, or set `name` in cpjudge.toml to it",
                driver.display()
            )),
        }
    }
}

fn is_named_as_grader(file: &Path) -> bool {
    DRIVER_STEMS[..2].contains(&&*stem_of(file).to_lowercase())
}

fn is_source(language: &Language, file: &Path) -> bool {
    language.has_extension(&extension(file))
}

/// A file that cannot be read is reported when it is copied.
fn text_of(file: &Path) -> String {
    read_text(file).unwrap_or_default() + "\n"
}

fn imported_by(text: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let import =
        regex!(r"(?m)^\s*(?:from\s+(\w+)\s+import|import\s+([\w, ]+)|(?:pub\s+)?mod\s+(\w+)\s*;)");
    for found in import.captures_iter(text) {
        let lists = found.iter().skip(1).flatten().flat_map(|list| list.as_str().split(','));
        names.extend(lists.filter_map(|item| item.split_whitespace().next()).map(String::from));
    }
    names
}

/// Whether a source has the class that this file is named after.
fn declares(text: &str, file: &Path) -> bool {
    let class = Regex::new(&format!(r"(?m)^[\w \t]*\bclass\s+{}\b", regex::escape(&stem_of(file))));
    class.is_ok_and(|class| class.is_match(text))
}
