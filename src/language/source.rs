//! What a program is made from.

use super::imports::imported_names;
use super::{Language, Languages};
use crate::files::{extension, files_below, name_of, read_text, stem_of};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 10_000;

/// A file, or a folder of files that are built together.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    /// Overrides what the extensions say.
    pub language: Option<String>,
    /// The file or class to start from.
    pub entry: Option<String>,
    /// What its package builds it with, between the language's flags and the user's.
    pub flags: Vec<String>,
    /// Where the user has it, if `path` may be a copy.
    pub original: Option<PathBuf>,
    /// If its files were gathered from several places: where the user has each, by its name here.
    pub gathered_from: BTreeMap<PathBuf, PathBuf>,
}

pub struct SourceFiles<'a> {
    pub language: &'a Language,
    /// What the other paths are relative to.
    pub folder: PathBuf,
    pub all: Vec<PathBuf>,
    /// Those in the language.
    pub sources: Vec<PathBuf>,
}

pub enum Unusable {
    UnknownLanguage(String),
    NoEntry(String),
}

impl Source {
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// A checker's, interactor's or validator's folder may bring its own scripts.
    pub fn helper_at(path: &Path) -> Self {
        let has_scripts = ["build", "run"].iter().any(|script| path.join(script).is_file());
        Self { language: has_scripts.then(|| "scripts".into()), ..Self::at(path) }
    }

    /// The folder that holds it or that it is, and its files relative to that.
    pub fn listing(&self) -> Result<(PathBuf, Vec<PathBuf>)> {
        let path = std::path::absolute(&self.path)?;
        ensure!(path.exists(), "{} does not exist", self.path.display());
        if !path.is_dir() {
            return Ok((
                path.parent().unwrap_or(&path).into(),
                path.file_name().map(PathBuf::from).into_iter().collect(),
            ));
        }
        let files = files_below(&path)?;
        ensure!(files.len() <= MOST_FILES, "{} holds over {MOST_FILES} files", self.path.display());
        Ok((path, files))
    }

    pub fn files<'a>(&self, languages: &'a Languages) -> Result<Result<SourceFiles<'a>, Unusable>> {
        let (folder, all) = self.listing()?;
        let language = match &self.language {
            Some(name) => languages.named(name),
            None => commonest_language(&folder, &all, languages),
        };
        let Some(language) = language else {
            return Ok(Err(Unusable::UnknownLanguage(self.why_it_has_no_language())));
        };
        let is_source = |file: &&PathBuf| {
            all.len() == 1
                || language
                    .extensions
                    .iter()
                    .any(|e| e.trim_start_matches('.').eq_ignore_ascii_case(&extension(file)))
        };
        let sources = all.iter().filter(is_source).cloned().collect();
        Ok(Ok(SourceFiles { language, folder, all, sources }))
    }

    /// `None` if it is in no known language.
    pub fn language_name(&self, languages: &Languages) -> Result<Option<String>> {
        Ok(self.files(languages)?.ok().map(|files| files.language.name.clone()))
    }

    fn why_it_has_no_language(&self) -> String {
        let reason = match &self.language {
            Some(name) => format!("no language is called {name}"),
            None if self.path.is_dir() => "no file in it is in a known language".into(),
            None if extension(&self.path).is_empty() => {
                "it has no extension (judge a built program with -c)".into()
            }
            None => format!("no language is known for .{} files", extension(&self.path)),
        };
        format!("{reason}; add one under [languages] in cpjudge.toml")
    }
}

fn commonest_language<'a>(
    folder: &Path,
    files: &[PathBuf],
    languages: &'a Languages,
) -> Option<&'a Language> {
    let found: Vec<_> =
        files.iter().filter_map(|file| languages.of_file(&folder.join(file))).collect();
    let count = |name: &str| found.iter().filter(|other| other.name == name).count();
    // A shell script beside other sources is a tool, not the program.
    found.iter().copied().max_by_key(|language| (language.name != "bash", count(&language.name)))
}

impl SourceFiles<'_> {
    /// The file to start from: the one asked for, one called main, or the one no other imports.
    pub fn entry(&self, wanted: Option<&str>) -> Result<&Path, Unusable> {
        let found = match wanted {
            _ if self.sources.len() == 1 => self.sources.first(),
            Some(name) => self.source_called(name),
            None => self
                .source_called("__main__")
                .or_else(|| self.source_called("main"))
                .or_else(|| self.only_unimported_source()),
        };
        found.map(PathBuf::as_path).ok_or_else(|| {
            let name = wanted.unwrap_or("main");
            Unusable::NoEntry(format!(
                "cannot tell which file of {} to start: none is called {name}",
                name_of(&self.folder)
            ))
        })
    }

    /// The least nested one, if there are several.
    fn source_called(&self, name: &str) -> Option<&PathBuf> {
        let is_called =
            |file: &&PathBuf| *file == Path::new(name) || stem_of(file).eq_ignore_ascii_case(name);
        self.sources.iter().filter(is_called).min_by_key(|file| file.components().count())
    }

    fn only_unimported_source(&self) -> Option<&PathBuf> {
        let mut unimported: Vec<_> = self.sources.iter().collect();
        for importer in &self.sources {
            let text = read_text(&self.folder.join(importer)).unwrap_or_default();
            let imported = imported_names(&text);
            unimported.retain(|file| *file == importer || !imported.contains(&*stem_of(file)));
        }
        if unimported.len() == 1 { unimported.pop() } else { None }
    }
}
