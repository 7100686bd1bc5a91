//! One language: a section of `languages.toml`.

use super::{Pattern, Words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub is_built_in: bool,
    /// It has been tuned for `--local`.
    #[serde(skip)]
    pub is_local: bool,
    /// Its names in Kattis packages.
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    /// It takes an extension that it shares only if the `#!` line holds this.
    pub shebang: Option<String>,
    pub compiler: Words,
    pub flags: Words,
    pub debug_flags: Words,
    /// Those of `--flags`, which come last so that they win.
    #[serde(skip_deserializing, skip_serializing_if = "Words::is_empty")]
    pub extra_flags: Words,
    /// They make the compiler list what it read, as make rules on standard output.
    pub dependency_flags: Words,
    pub compile: Words,
    pub run: Words,
    pub environment: BTreeMap<String, String>,
    pub debug_environment: BTreeMap<String, String>,
    pub compile_environment: BTreeMap<String, String>,
    /// A sole source is copied under a name that means nothing to the language.
    pub neutral_name: bool,
    /// Its tools cannot read a BOM or UTF-16, so its sources are copied as clean text.
    pub clean_sources: bool,
    /// What the compiler prints even when all is well.
    pub chatter_pattern: Pattern,
    /// Written beside the sources unless the program has its own. They stop a runtime's search
    /// through the folders above the cache.
    pub default_files: BTreeMap<String, String>,
    /// The source of a program that does nothing.
    pub trivial: Option<String>,
    /// What the runtime needs beside its heap. With a heap that leaves room for it, garbage is
    /// collected before the memory limit is reached.
    pub runtime_mib: u64,
    /// What the runtime says as it dies of a refused allocation.
    pub out_of_memory: Option<String>,
    /// Starts a line that the runtime prints for an uncaught error. Its exit code alone could be
    /// taken for a checker's rejection.
    pub crash_marker: Option<String>,
    /// For a runtime whose line for an uncaught error has no fixed start.
    pub crash_pattern: Pattern,
    /// For a runtime that has several ways to say that it is out of memory.
    pub out_of_memory_pattern: Pattern,
    /// What the runtime says when it cannot start the program.
    pub start_failure_pattern: Pattern,
    /// An uncaught exception. The group `error` names it, and the group `thread` takes part if it
    /// may have ended only one thread.
    pub exception_pattern: Pattern,
    /// A failed import, with the group `module`.
    pub missing_module_pattern: Pattern,
    /// The variable through which users find their own modules. Programs do not get it.
    pub module_path: Option<String>,
    /// For each key that a config sets, that config's folder. [`anchor`](super::anchor) adds it.
    pub config_folders: BTreeMap<String, PathBuf>,
}

impl Language {
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own.trim_start_matches('.') == extension)
    }

    pub fn is_c_family(&self) -> bool {
        matches!(&*self.name, "c" | "cpp")
    }

    /// The value of `{flags}`.
    pub fn all_flags(&self) -> Vec<String> {
        [&self.flags.0[..], &self.debug_flags.0, &self.extra_flags.0].concat()
    }

    /// It is not a language, but a folder's own `build` and `run`.
    pub fn is_scripts(&self) -> bool {
        self.extensions.is_empty()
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

    /// Whether its commands hold this text, such as a placeholder.
    pub fn uses(&self, text: &str) -> bool {
        self.compile.0.iter().chain(&self.run.0).any(|word| word.contains(text))
    }
}
