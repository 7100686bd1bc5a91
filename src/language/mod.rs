//! Languages as data, and which of them a source is written in.

mod source;
mod words;

pub use source::{Source, SourceFiles, Unusable, imports};
pub use words::Words;

use crate::files::{Decoding, Stream, TextFile, extension};
use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    /// Its names in Kattis packages.
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    /// It takes an extension that it shares only if the `#!` line holds this.
    pub shebang: Option<String>,
    pub compiler: Words,
    pub flags: Words,
    pub debug_flags: Words,
    /// They make the compiler list what it read, as make rules on standard output.
    pub dependency_flags: Words,
    pub compile: Words,
    pub run: Words,
    pub environment: BTreeMap<String, String>,
    pub debug_environment: BTreeMap<String, String>,
    /// What the runtime needs beside its heap. With a heap that leaves room for it, garbage is
    /// collected before the memory limit is reached.
    pub runtime_mib: u64,
    /// What the runtime says as it dies of a refused allocation.
    pub out_of_memory: Option<String>,
    /// Starts a line that the runtime prints for an uncaught error. Its exit code alone could be
    /// taken for a checker's rejection.
    pub crash_marker: Option<String>,
}

/// The `[languages.NAME]` sections of one file.
pub type Overrides = BTreeMap<String, toml::Table>;

/// Makes the paths in these sections absolute: the compiler, and those after flags such as `-I`.
pub fn anchor(overrides: &mut Overrides, folder: &Path) {
    for (key, value) in overrides.values_mut().flatten() {
        if let ("flags" | "compiler", Ok(words)) = (key.as_str(), value.clone().try_into::<Words>())
        {
            *value = words.anchored(folder, key == "compiler").0.into();
        }
    }
}

/// Those whose extensions were configured last come first.
#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

impl Languages {
    /// The built-in table, with each layer applied over it key by key.
    pub fn with(layers: &[Overrides]) -> Result<Self> {
        let mut tables: Overrides = toml::from_str(include_str!("languages.toml"))?;
        let mut claims = Vec::new();
        for (name, keys) in layers.iter().flatten() {
            let table = tables.entry(name.clone()).or_default();
            if keys.contains_key("extensions") {
                claims.push(name);
                table.remove("shebang");
            }
            table.extend(keys.clone());
        }
        let read = |(name, table): (String, toml::Table)| {
            let language: Language =
                table.try_into().with_context(|| format!("[languages.{name}]"))?;
            ensure!(
                !language.run.0.is_empty(),
                "[languages.{name}] is not built in (see `cpjudge doctor`), so it needs a `run` key"
            );
            Ok(Language { name, ..language })
        };
        let mut languages = tables.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        languages
            .sort_by_key(|l| std::cmp::Reverse(claims.iter().rposition(|name| **name == l.name)));
        Ok(Self(languages))
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0
            .iter()
            .filter(|language| language.is_called(name))
            .min_by_key(|language| language.shebang.is_some())
    }

    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        let claiming = |extension: String| {
            let claims =
                |l: &&Language| l.extensions.iter().any(|e| e.trim_start_matches('.') == extension);
            Some(self.0.iter().filter(claims).collect::<Vec<_>>()).filter(|found| !found.is_empty())
        };
        let candidates =
            claiming(extension(path)).or_else(|| claiming(extension(path).to_lowercase()))?;
        let by_shebang = |language: &&&Language| {
            language.shebang.as_ref().is_some_and(|word| {
                let head = TextFile::new(path, Decoding::Full).head(200).unwrap_or_default();
                head.lines()
                    .next()
                    .is_some_and(|line| line.starts_with(b"#!") && line.contains_str(word))
            })
        };
        let plain = || candidates.iter().find(|language| language.shebang.is_none());
        candidates.iter().find(by_shebang).or_else(plain).or(candidates.first()).copied()
    }

    pub fn is_header(&self, path: &Path) -> bool {
        self.0.iter().any(|language| language.headers.contains(&extension(path)))
    }
}

impl Language {
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }

    /// Such a compiler reads the sources where they are, and may include their neighbours.
    pub fn lists_dependencies(&self) -> bool {
        !self.dependency_flags.0.is_empty()
    }

    /// The programs that its commands start, other than what they build.
    pub fn tools(&self) -> Vec<String> {
        let commands =
            [&self.compile, &self.run].map(|c| c.fill(&[("compiler", &self.compiler.0)]));
        let firsts = commands.into_iter().filter_map(|command| command.into_iter().next());
        let mut tools: Vec<_> = firsts.filter(|word| !word.contains('{')).collect();
        tools.dedup();
        tools
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.compile.0.iter().chain(&self.run.0).any(|word| word.contains(placeholder))
    }
}
