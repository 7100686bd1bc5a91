//! Finds what a source imports, from its text and in any language. The words of its import
//! statements are matched against the names of files, and nothing is parsed.

use super::Language;
use crate::files::{RealPath, entries, extension, files_below, name_of, read_text, stem_of};
use anyhow::Result;
use regex::regex;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The words, separated by spaces, that suggest that a statement may import something. The words of
/// such a statement are matched against the names of files and folders.
const MAY_IMPORT: &str =
    "import from require require_relative require_once include source uses open path";
/// The stems of the files that are loaded when their folder is imported.
const FOLDER_STEMS: [&str; 2] = ["__init__", "index"];

/// The files of a program. It maps each file's path inside the program to the path of the user's
/// own file on disk.
pub type FileMap = BTreeMap<PathBuf, PathBuf>;

/// How strictly a source's imports are detected: from only the statements that surely import, or
/// from all those that may.
#[derive(Clone, Copy, PartialEq)]
pub enum ImportCertainty {
    /// Only statements that surely import count, and importing a folder imports all its files. This
    /// is for helpers, where one module too many could be a solution that is then not judged.
    Sure,
    /// Any statement that may import counts, but importing a folder does not import all its files.
    /// This is for a library's tests, where one module too many only costs a needless run.
    Possible,
}

/// Finds the files that a source imports, directly or through other imports, by searching a given
/// list of folders.
pub struct Modules {
    /// The folders to search. They act as one folder, in which the first has precedence.
    roots: Vec<PathBuf>,
    certainty: ImportCertainty,
    /// Decides whether a file or a folder may be imported at all.
    is_importable: fn(&Path) -> bool,
    /// A cache of what [`Self::list`] returned for each folder.
    listings: RefCell<HashMap<PathBuf, HashMap<String, FileMap>>>,
}

impl Modules {
    pub fn new(
        roots: Vec<PathBuf>,
        certainty: ImportCertainty,
        is_importable: fn(&Path) -> bool,
    ) -> Self {
        Self { roots, certainty, is_importable, listings: RefCell::default() }
    }

    /// Returns the file `main` and every module in `language` that it imports, directly or not.
    /// `name` is the path of `main` relative to the folders that are searched.
    pub fn reached_from(&self, name: &Path, main: &Path, language: &Language) -> Result<FileMap> {
        let mut reached = FileMap::from([(name.into(), main.into())]);
        let mut unread = vec![name.to_owned()];
        while let Some(importer) = unread.pop() {
            let text = read_text(&reached[&importer])?;
            let named = match self.certainty {
                ImportCertainty::Sure => imported_names(&text),
                // Java needs no import within a package.
                ImportCertainty::Possible if language.uses("{class}") => words(&text).collect(),
                ImportCertainty::Possible => {
                    let importing: Vec<_> = MAY_IMPORT.split(' ').collect();
                    words_of_statements(&text, |line| words(line).any(|w| importing.contains(&w)))
                }
            };
            for (name, file) in self.files_named(&named, &importer)? {
                // A link could hand an answer to a sandboxed program.
                let is_source = |real: PathBuf| language.has_extension(&extension(&real));
                if !reached.contains_key(&name)
                    && file.real_path().is_ok_and(is_source)
                    && (self.is_importable)(&file)
                {
                    unread.push(name.clone());
                    reached.insert(name, file);
                }
            }
        }
        Ok(reached)
    }

    /// Returns the files that the source `importer` may import, given `named`, the words of its
    /// import statements. The words `lib` and `graph` match `lib/graph.py`, for example. Such a
    /// path may start in the importer's folder, or in any searched folder above it.
    fn files_named(&self, named: &HashSet<&str>, importer: &Path) -> Result<FileMap> {
        let (mut files, listings) = (FileMap::new(), &mut *self.listings.borrow_mut());
        let mut folders: Vec<PathBuf> = importer.ancestors().skip(1).map(PathBuf::from).collect();
        while let Some(folder) = folders.pop() {
            let own_name = name_of(&self.roots[0].join(&folder));
            let is_imported = words(&own_name).next().is_some_and(|word| named.contains(word));
            let listing = listings.entry(folder).or_insert_with_key(|folder| self.list(folder));
            files.extend(listing.get("").filter(|_| is_imported).cloned().unwrap_or_default());
            for (name, path) in named.iter().filter_map(|word| listing.get(*word)).flatten() {
                if !words(&stem_of(name)).all(|word| named.contains(word)) {
                    continue;
                }
                if !path.is_dir() {
                    files.insert(name.clone(), path.clone());
                } else if self.certainty == ImportCertainty::Sure {
                    files.extend(files_below(path)?.iter().map(|f| (name.join(f), path.join(f))));
                } else if !path.is_symlink() && (self.is_importable)(path) {
                    folders.push(name.clone());
                }
            }
        }
        Ok(files)
    }

    /// Lists the subfolder `folder` of each searched folder, and groups the entries by the first
    /// word of their names. Files that are loaded whenever their folder is imported, such as
    /// `__init__.py`, are also listed under the empty string.
    fn list(&self, folder: &Path) -> HashMap<String, FileMap> {
        let mut listing = HashMap::<_, FileMap>::new();
        for path in self.roots.iter().flat_map(|root| entries(&root.join(folder))).flatten() {
            let stem = stem_of(&path);
            let stands_for_folder = FOLDER_STEMS.contains(&&*stem) || extension(&path) == "go";
            let own_word = words(&stem).next().filter(|_| extension(&path) != "go");
            for word in own_word.into_iter().chain(stands_for_folder.then_some("")) {
                let named = listing.entry(word.into()).or_default();
                named.entry(folder.join(name_of(&path))).or_insert(path.clone());
            }
        }
        listing
    }
}

/// Returns the names of the modules that a Python, Rust or JavaScript source imports: `util` for
/// `from util import gcd`. Dotted names are left out. Unlike [`imported_names`], it does not return
/// the other words of the statement, such as `gcd`.
pub fn imported_modules(text: &str) -> BTreeSet<&str> {
    let import = regex!(
        r#"(?mx) (?:from|require\()\s*['"]\./(\w+)
        | ^\s*(?: from\s+(\w+)\s+import | (?:pub\s+)?mod\s+(\w+)\s*; | import\s+([\w.,\ ]+)\s*(?:$|[\#;(]) )"#
    );
    let lists = import.captures_iter(text).map(|found| found.extract::<1>().1[0]);
    let names = lists.flat_map(|list| list.split(',')).flat_map(|it| it.split_whitespace().next());
    names.filter(|name| !name.contains('.')).collect()
}

/// Returns every word of the import statements in `text`, such as those with `import` or `require`.
/// `mod` and `source` are also common names for variables, so they count only in the forms
/// `mod name;` of Rust and `source file` of shells.
pub fn imported_names(text: &str) -> HashSet<&str> {
    let importing = regex!(
        r#"\b(import|require|require_relative|require_once)\b|\bmod +\w+ *$|^\s*source +[\w"'$./]"#
    );
    words_of_statements(text, |statement| importing.is_match(statement))
}

/// Returns the words of each statement whose first line satisfies `is_wanted`. A statement
/// continues while a bracket is open, or after a backslash.
fn words_of_statements(text: &str, is_wanted: impl Fn(&str) -> bool) -> HashSet<&str> {
    let (mut named, mut open_brackets, mut goes_on) = (HashSet::new(), 0, false);
    for piece in text.lines().flat_map(|line| line.split_terminator(';')) {
        if goes_on || is_wanted(piece) {
            named.extend(words(piece));
            open_brackets += piece.matches(['(', '{']).count();
            open_brackets = open_brackets.saturating_sub(piece.matches([')', '}']).count());
            goes_on = open_brackets > 0 || piece.ends_with('\\');
        }
    }
    named
}

/// Splits a text into its runs of letters, digits and underscores.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_statement_that_imports_counts() {
        for text in [
            "import os, a",
            "from . import (\n  b,\n  a,\n)",
            "const x = require('./a');",
            "#[allow(unused)] pub mod a;",
            "  source \"$HERE/a.sh\"",
        ] {
            assert!(imported_names(text).contains("a"), "{text}");
        }
        for text in
            ["assert 0 <= a < mod", "print(a % mod)", "source = a", "import sys; a = 1", "mod = a"]
        {
            assert!(!imported_names(text).contains("a"), "{text}");
        }
    }
}
