//! A test with the library's modules that it may import, in a folder of their own. Names decide,
//! in any language: one too many costs a needless run, and one too few is a failure that shows.

use crate::files::{Scratch, extension, name_of, read_text, relative_to, stem_of};
use crate::language::{Language, Source, words, words_of_statements};
use crate::problem::gathered::gather;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A statement with one of these words may name a module or its folder.
const IMPORTING: [&str; 10] = [
    "import",
    "from",
    "require",
    "require_relative",
    "require_once",
    "include",
    "source",
    "uses",
    "open",
    "path",
];
/// Such a file stands for its folder.
const FOLDER_STEMS: [&str; 2] = ["__init__", "index"];
const GO_MODULE_FILES: [&str; 2] = ["go.mod", "go.sum"];

/// A library's sources, by the first word of the name under which each is imported.
pub struct Modules(HashMap<String, Vec<PathBuf>>);

impl Modules {
    /// The paths are absolute.
    pub fn new(sources: impl Iterator<Item = PathBuf>) -> Self {
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for source in sources.filter(|source| !name_of(source).ends_with("_test.go")) {
            if let Some(word) = words(&name_of(&imported_as(&source))).next() {
                by_word.entry(word.to_owned()).or_default().push(source);
            }
        }
        Self(by_word)
    }

    /// `None` if it imports nothing of the library's.
    pub fn gather(
        &self,
        test: &Path,
        root: &Path,
        language: &Language,
        scratch: &mut Vec<Scratch>,
    ) -> Result<Option<Source>> {
        let mut files = self.reached_from(test, language)?;
        if files.len() == 1 {
            return Ok(None);
        }
        let mut top = root;
        if language.has_extension("go") {
            let mut above = test.ancestors().take_while(|folder| folder.starts_with(root));
            top = above.find(|folder| folder.join(GO_MODULE_FILES[0]).exists()).unwrap_or(root);
            files.extend(GO_MODULE_FILES.iter().map(|name| top.join(name)).filter(|f| f.exists()));
        }
        let below_top = files.into_iter().filter(|file| file.starts_with(top));
        let layout = below_top.map(|file| (relative_to(&file, top), file)).collect();
        Ok(Some(Source {
            language: Some(language.name.clone()),
            entry: Some(relative_to(test, top).to_string_lossy().into()),
            ..gather(&name_of(test), layout, scratch)?
        }))
    }

    fn reached_from(&self, test: &Path, language: &Language) -> Result<BTreeSet<PathBuf>> {
        let (mut reached, mut unread) = (BTreeSet::from([test.into()]), vec![test]);
        while let Some(importer) = unread.pop() {
            let text = read_text(importer)?;
            // Java needs no import within a package.
            let named = if language.uses("{class}") {
                words(&text).collect()
            } else {
                words_of_statements(&text, |line| words(line).any(|word| IMPORTING.contains(&word)))
            };
            for module in named.iter().filter_map(|word| self.0.get(*word)).flatten() {
                // A link could hand an answer to a sandboxed program.
                let is_source = |file: PathBuf| language.has_extension(&extension(&file));
                if is_named(module, importer, &named)
                    && module.canonicalize().is_ok_and(is_source)
                    && reached.insert(module.clone())
                {
                    unread.push(module);
                }
            }
        }
        Ok(reached)
    }
}

/// Without its extension.
fn imported_as(source: &Path) -> PathBuf {
    let stands_for_folder = FOLDER_STEMS.contains(&&*stem_of(source)) || extension(source) == "go";
    if stands_for_folder {
        source.parent().unwrap_or(source).into()
    } else {
        source.with_extension("")
    }
}

/// Whether the words spell out all of the way from the importer down to the module.
fn is_named(module: &Path, importer: &Path, named: &HashSet<&str>) -> bool {
    let path = imported_as(module);
    let shared = importer.ancestors().skip(1).find(|folder| path.starts_with(folder));
    let way = relative_to(&path, shared.unwrap_or(Path::new("")));
    words(&way.to_string_lossy()).all(|word| named.contains(word))
}
