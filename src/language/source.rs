//! What a program is made from.

use super::{Language, Languages};
use crate::files::{extension, files_below, name_of, read_text, stem_of};
use anyhow::{Result, ensure};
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
        let found: Vec<_> =
            all.iter().filter_map(|file| languages.of_file(&folder.join(file))).collect();
        let count =
            |language: &&Language| found.iter().filter(|other| other.name == language.name).count();
        // A shell script beside other sources is a tool, not the program.
        let commonest = found.iter().copied().max_by_key(|l| (l.name != "bash", count(l)));
        let Some(language) = self.language.as_ref().map_or(commonest, |name| languages.named(name))
        else {
            let what = match &self.language {
                Some(name) => format!("no language is called {name}"),
                None if self.path.is_dir() => "no file in it is in a known language".into(),
                None if extension(&self.path).is_empty() => {
                    "it has no extension (judge a built program with -c)".into()
                }
                None => format!("no language is known for .{} files", extension(&self.path)),
            };
            return Ok(Err(Unusable::UnknownLanguage(format!(
                "{what}; add one under [languages] in cpjudge.toml"
            ))));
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
}

impl SourceFiles<'_> {
    /// The file to start from: the one asked for, one called main, or the one no other imports.
    pub fn entry(&self, wanted: Option<&str>) -> Result<&Path, Unusable> {
        let called = |name: &str| {
            let is_called = |file: &&PathBuf| {
                *file == Path::new(name) || stem_of(file).eq_ignore_ascii_case(name)
            };
            self.sources.iter().filter(is_called).min_by_key(|file| file.components().count())
        };
        let unimported = || {
            let read = |file: &PathBuf| read_text(&self.folder.join(file)).unwrap_or_default();
            let texts: Vec<_> = self.sources.iter().map(|file| (file, read(file))).collect();
            let mut roots = self.sources.iter().filter(|file| {
                !texts.iter().any(|(other, text)| other != file && imports(text, &stem_of(file)))
            });
            roots.next().filter(|_| roots.next().is_none())
        };
        let found = match wanted {
            _ if self.sources.len() == 1 => self.sources.first(),
            Some(name) => called(name),
            None => called("__main__").or_else(|| called("main")).or_else(unimported),
        };
        found.map(PathBuf::as_path).ok_or_else(|| {
            let name = wanted.unwrap_or("main");
            Unusable::NoEntry(format!(
                "cannot tell which file of {} to start: none is called {name}",
                name_of(&self.folder)
            ))
        })
    }
}

/// Whether a source pulls in the module of this name.
pub fn imports(text: &str, name: &str) -> bool {
    text.lines().any(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.clone().any(|word| ["import", "require", "mod", "source"].contains(&word))
            && words.any(|word| word == name)
    })
}
