//! All that is settled about a build before it starts.

use super::Confinement;
use super::stage::Staging;
use crate::language::{Language, Languages, Source, SourceFiles, Words};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Plan<'a> {
    pub languages: &'a Languages,
    pub confinement: Option<&'a Confinement>,
    pub source: &'a Source,
    pub files: SourceFiles<'a>,
    /// Each tool's name in the language's commands, and where it really is.
    pub tools: BTreeMap<String, PathBuf>,
    pub debug: bool,
}

impl Plan<'_> {
    pub fn language(&self) -> &Language {
        self.files.language
    }

    pub fn tool_paths(&self) -> Vec<PathBuf> {
        self.tools.values().cloned().collect()
    }

    /// One of the language's commands, for a build that is in `folder`.
    pub fn fill(&self, template: &Words, folder: &Path, staging: &Staging) -> Vec<String> {
        let language = self.language();
        let debug_flags = if self.debug { &language.debug_flags.0[..] } else { &[] };
        let sources: Vec<_> = staging.sources.iter().map(|source| argument(&source.copy)).collect();
        let mut words = template.fill(&[
            ("compiler", &language.compiler.0),
            ("flags", &[&language.flags.0, debug_flags].concat()),
            ("sources", &sources),
            ("main", &[argument(&staging.main)]),
            ("class", std::slice::from_ref(&staging.class)),
            ("dir", &[argument(folder)]),
            ("exe", &[argument(&folder.join("cpjudge-program"))]),
        ]);
        if let Some(first) = words.first_mut()
            && let Some(tool) = self.tools.get(first)
        {
            *first = argument(tool);
        }
        words
    }
}

/// A path that no compiler takes for an option or a response file.
fn argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with(['-', '@', '+']) { format!("./{text}") } else { text.into() }
}
