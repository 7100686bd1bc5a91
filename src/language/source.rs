//! Defines [`Source`], the code that a program is built from, and works out a source's files, its
//! language and the file to start from.

use super::imports::imported_names;
use super::{Language, Languages};
use crate::files::{extension, files_below, name_of, read_text, stem_of};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 10_000;

/// The code of one program: a file, or a folder of files that are built together.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    /// The name of the language to use, whatever the extensions say.
    pub language: Option<String>,
    /// The file or class to start from.
    pub entry: Option<String>,
    /// The flags that the source's package builds it with. They come between the language's flags
    /// and the user's.
    pub flags: Vec<String>,
    /// The path of the user's own source, if `path` may be a copy of it.
    pub original: Option<PathBuf>,
    /// The path of the user's own copy of each file, by the file's name in this source. It is empty
    /// unless the files were gathered from several places.
    pub gathered_from: BTreeMap<PathBuf, PathBuf>,
}

/// The files of a source, with the language that they are in.
pub struct SourceFiles<'a> {
    pub language: &'a Language,
    /// The folder that `all` and `sources` are relative to.
    pub folder: PathBuf,
    pub all: Vec<PathBuf>,
    /// The files that have an extension of the language, or else the sole file.
    pub sources: Vec<PathBuf>,
}

/// Why a source cannot be built. Each variant holds the message for the user.
pub enum Unusable {
    UnknownLanguage(String),
    /// It is unclear which file starts the program.
    NoEntry(String),
}

impl Source {
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// Returns the source of a helper at `path`. A folder that has a `build` or a `run` script is
    /// built and run by its scripts.
    pub fn helper_at(path: &Path) -> Self {
        let has_scripts = ["build", "run"].iter().any(|script| path.join(script).is_file());
        Self { language: has_scripts.then(|| "scripts".into()), ..Self::at(path) }
    }

    /// Returns a folder and the source's files relative to it. The folder is the source itself or,
    /// for a single file, its parent.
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

    /// Lists the source's files and works out their language. The inner `Err` means that the
    /// language is unknown, and the outer one that the files cannot be listed.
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

    /// Returns the name of the source's language, or `None` if it is in no known language.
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

/// Returns the language that most of the files are in. Bash is chosen only if there is no other.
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
    /// Returns the file that the program starts from. If there is only one source file, it is that
    /// one. Otherwise it is the file called `wanted`, if that is given. If not, it is the file
    /// called `__main__` or `main`, or else the only one that no other file imports.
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

    /// Returns the source file whose path, or whose file name without its extension, is `name`. If
    /// several match, it returns the one in the fewest subfolders.
    fn source_called(&self, name: &str) -> Option<&PathBuf> {
        let is_called =
            |file: &&PathBuf| *file == Path::new(name) || stem_of(file).eq_ignore_ascii_case(name);
        self.sources.iter().filter(is_called).min_by_key(|file| file.components().count())
    }

    /// Returns the source file that no other imports, if there is exactly one.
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
