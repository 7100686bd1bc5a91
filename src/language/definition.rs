//! Defines [`Language`], which says how to recognise, build and run the sources of one language.

use super::{Pattern, Words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The definition of one language: a section of `languages.toml`, with any config's changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub is_built_in: bool,
    /// Whether `--local` has been applied to this definition.
    #[serde(skip)]
    pub is_local: bool,
    /// Other names for the language, as Kattis packages use them.
    pub aliases: Vec<String>,
    pub extensions: Vec<String>,
    /// The extensions of the language's header files.
    pub headers: Vec<String>,
    /// The text that a file's `#!` line must hold for this language to be chosen over another that
    /// has the same extension.
    pub shebang: Option<String>,
    /// The value of `{compiler}` in the commands.
    pub compiler: Words,
    pub flags: Words,
    /// The flags that `--debug` adds.
    pub debug_flags: Words,
    /// The flags from `--flags`. They come last, so that they win.
    #[serde(skip_deserializing, skip_serializing_if = "Words::is_empty")]
    pub extra_flags: Words,
    /// The flags that make the compiler list the files it read, as make rules. Those go to the
    /// file `{rules}` if the flags have that placeholder, and else to standard output.
    pub dependency_flags: Words,
    /// The command that builds a program, with placeholders. It is empty if there is no such step.
    pub compile: Words,
    /// The command that starts a program, with placeholders.
    pub run: Words,
    pub environment: BTreeMap<String, String>,
    pub debug_environment: BTreeMap<String, String>,
    pub compile_environment: BTreeMap<String, String>,
    /// Whether a program's only source file is copied under a name that means nothing special to
    /// the language.
    pub neutral_name: bool,
    /// Whether sources are copied as clean text, as the tools cannot read a BOM or UTF-16.
    pub clean_sources: bool,
    /// Matches what the compiler prints even when all is well.
    pub chatter_pattern: Pattern,
    /// Files, as names with contents, that are written beside the sources unless the program has
    /// its own. They stop a runtime's search through the folders above the cache.
    pub default_files: BTreeMap<String, String>,
    /// The source of a program that does nothing.
    pub trivial: Option<String>,
    /// The memory, in MiB, that the runtime needs beside its heap. With a heap that leaves this
    /// much room, garbage is collected before the memory limit is reached.
    pub runtime_mib: u64,
    /// The text that the runtime prints when it dies of a refused allocation.
    pub out_of_memory: Option<String>,
    /// The start of the line that the runtime prints for an uncaught error. The exit code alone
    /// could be taken for a checker's rejection.
    pub crash_marker: Option<String>,
    /// Matches the line for an uncaught error, where that line has no fixed start.
    pub crash_pattern: Pattern,
    /// Matches the out-of-memory messages of a runtime that has several.
    pub out_of_memory_pattern: Pattern,
    /// Matches what the runtime prints when it cannot start the program.
    pub start_failure_pattern: Pattern,
    /// Matches the message for an uncaught exception. The capture group `error` names the
    /// exception, and the group `thread` matches if it may have ended only one thread.
    pub exception_pattern: Pattern,
    /// Matches the message for a failed import. The capture group `module` names the module.
    pub missing_module_pattern: Pattern,
    /// The name of the environment variable that lists folders of modules, such as `PYTHONPATH`.
    /// Programs do not inherit the user's value.
    pub module_path: Option<String>,
    /// The folder of the config that set each key, from which the key's relative paths start.
    /// [`anchor`](super::anchor) fills this in.
    pub config_folders: BTreeMap<String, PathBuf>,
}

impl Language {
    /// Whether `name` is the language's name or one of its aliases.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|own| own.trim_start_matches('.') == extension)
    }

    pub fn is_c_family(&self) -> bool {
        matches!(&*self.name, "c" | "cpp")
    }

    /// Returns the value of `{flags}`: the usual flags, the debug flags and then the extra flags.
    pub fn all_flags(&self) -> Vec<String> {
        [&self.flags.0[..], &self.debug_flags.0, &self.extra_flags.0].concat()
    }

    /// Whether this is the pseudo-language of a folder that has its own `build` and `run` scripts.
    pub fn is_scripts(&self) -> bool {
        self.extensions.is_empty()
    }

    /// Whether the language's compiler can list the files that it read, as `gcc -MD` does. The
    /// sources of such a language are compiled where they are, so they may include the files beside
    /// them.
    pub fn lists_dependencies(&self) -> bool {
        !self.dependency_flags.0.is_empty()
    }

    /// Whether `--debug` builds a native program with run-time checks, which find faults that the
    /// plain build passes over.
    pub fn has_sanitizers(&self) -> bool {
        self.lists_dependencies() && !self.debug_flags.0.is_empty()
    }

    /// Returns the programs that the compile and run commands start, other than the built program.
    pub fn tools(&self) -> Vec<String> {
        let commands =
            [&self.compile, &self.run].map(|c| c.fill(&[("compiler", &self.compiler.0)]));
        let firsts = commands.into_iter().filter_map(|command| command.into_iter().next());
        let mut tools: Vec<_> = firsts.filter(|word| !word.contains('{')).collect();
        tools.dedup();
        tools
    }

    /// Whether the compile or the run command holds this text, such as a placeholder.
    pub fn uses(&self, text: &str) -> bool {
        self.compile.0.iter().chain(&self.run.0).any(|word| word.contains(text))
    }
}
