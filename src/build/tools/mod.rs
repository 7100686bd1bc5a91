//! Finds compilers and runtimes. The child modules know what Cargo, Go and Java need in particular,
//! and how to install a tool.
//!
//! A version manager's shim is slow, needs the user's environment, and looks the same whichever
//! version it picks. So the manager is asked for the real program, and the answer is cached under
//! everything that steers its choice.

pub mod cargo_target;
pub mod go;
pub mod install;
pub mod java;

use super::Cache;
use super::cache::file_state::stamp;
use crate::files::{RealPath, hash_of, name_of, note_compiler, stem_of};
use crate::language::Language;
use anyhow::Result;
use std::cmp::Reverse;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The files that tell a version manager, such as pyenv or rustup, which version of a tool to use.
/// They may be in the current folder or any above it.
const LOCAL_CHOICES: &[&str] = &[
    ".python-version",
    ".node-version",
    ".java-version",
    ".go-version",
    ".ruby-version",
    ".php-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
];
/// The files that tell a version manager, such as rustup, which version of a tool to use by
/// default. They are relative to the user's home folder.
const HOME_CHOICES: &[&str] =
    &[".rustup/settings.toml", ".tool-versions", ".config/mise/config.toml"];

/// A finder of installed compilers and runtimes, with the cache that it and the builds use.
pub struct Toolchains {
    pub cache: Cache,
}

/// The name under which the language table asks for Python 3.
const PYTHON: &str = "python3";
/// The other commands that may start Python 3. On Windows they are the usual ones.
const OTHER_PYTHONS: [&str; 2] = ["python", "py"];
/// A script that prints the path of its interpreter, and that fails on Python 2.
const PRINT_INTERPRETER: &str =
    "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";

impl Toolchains {
    /// Returns the real program behind a command's name, past any version manager's shim, or `None`
    /// if it is not installed.
    pub fn find(&self, name: &str) -> Result<Option<PathBuf>> {
        let found = which::which(name).ok().map(std::path::absolute).transpose()?;
        if name == PYTHON && found.as_deref().is_none_or(is_from_store) {
            return self.other_python();
        }
        let Some(found) = found else { return Ok(None) };
        match manager_of(&found) {
            Some(manager) => self.ask(&manager, &["which", &name_of(Path::new(name))], &found),
            None => Ok(Some(found)),
        }
    }

    /// Finds the `tool` of a language as [`Self::find`] does, with one exception. If the built-in
    /// `gcc` or `g++` is really Clang, as on macOS, the newest real GCC is returned if there is one.
    /// A `debug` build stays with Clang, since Homebrew's GCC has no sanitizers on Arm.
    pub fn find_for(
        &self,
        language: &Language,
        tool: &str,
        debug: bool,
    ) -> Result<Option<PathBuf>> {
        let found = self.find(tool)?;
        if !language.is_c_family() {
            return Ok(found);
        }
        let wants_gcc =
            matches!(tool, "gcc" | "g++") && !language.config_folders.contains_key("compiler");
        let found = match found {
            Some(clang) if wants_gcc && !debug && is_clang(&clang) => {
                newest_version_of(tool).or(Some(clang))
            }
            found => found,
        };
        Ok(found.inspect(|compiler| note_compiler(compiler)))
    }

    /// Returns the Python 3 that `python`, `py` or `python3` starts. That of the Microsoft Store comes
    /// last, since the processes that it starts cannot be measured.
    fn other_python(&self) -> Result<Option<PathBuf>> {
        let mut last_resort = None;
        for command in OTHER_PYTHONS.iter().chain([&PYTHON]).flat_map(which::which) {
            match self.ask(&command, &["-c", PRINT_INTERPRETER], &command)? {
                Some(real) if !is_from_store(&real) => return Ok(Some(real)),
                answer => last_resort = last_resort.or(answer),
            }
        }
        Ok(last_resort)
    }

    /// Runs `program` to learn the path of the real program behind `shim`, unless the answer is cached.
    fn ask(&self, program: &Path, question: &[&str], shim: &Path) -> Result<Option<PathBuf>> {
        let key = choice_key(shim, program)?;
        if let Some((_, real)) = self.cache.find(key, |_, real: &PathBuf| real.is_file()) {
            return Ok(Some(real));
        }
        let answer = Command::new(program).args(question).stdin(Stdio::null()).output()?;
        let real = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim());
        if !answer.status.success() || !real.is_file() {
            return Ok(None);
        }
        self.cache.publish(self.cache.begin(key)?, &real)?;
        Ok(Some(real))
    }
}

/// Whether a tool belongs to the Microsoft Store, whose `python3` may only offer to install Python.
fn is_from_store(tool: &Path) -> bool {
    tool.iter().any(|folder| folder == "WindowsApps")
}

/// Whether a compiler is Clang under another name. On macOS, all those in `/usr/bin` are.
fn is_clang(compiler: &Path) -> bool {
    (env::consts::OS == "macos" && compiler.starts_with("/usr/bin"))
        || compiler.real_path().is_ok_and(|real| name_of(&real).starts_with("clang"))
}

/// Returns the program on `PATH` that is called `TOOL-N` with the highest N, such as `g++-15`.
fn newest_version_of(tool: &str) -> Option<PathBuf> {
    let version = |file: PathBuf| {
        let number: u32 = name_of(&file).strip_prefix(tool)?.strip_prefix('-')?.parse().ok()?;
        file.is_file().then_some((number, file))
    };
    let path = env::var_os("PATH")?;
    let entries = env::split_paths(&path).flat_map(std::fs::read_dir).flatten().flatten();
    entries.filter_map(|entry| version(entry.path())).min_by_key(|it| Reverse(it.0)).map(|it| it.1)
}

/// Returns the version manager that a tool is a shim of, if it is one. rustup keeps its shims
/// beside itself; pyenv, asdf, mise and their kin keep theirs in `shims/`.
fn manager_of(tool: &Path) -> Option<PathBuf> {
    let folder = tool.parent()?;
    if name_of(folder) != "shims" {
        let rustup = folder.join("rustup").with_extension(env::consts::EXE_EXTENSION);
        let size = |file: &Path| file.metadata().map(|file| file.len()).ok();
        // Its shims are links to it, or copies of it.
        let is_shim = rustup.exists() && size(&rustup) == size(tool);
        return is_shim.then_some(rustup);
    }
    let home = folder.parent()?;
    let name = name_of(home).trim_start_matches('.').to_owned();
    // Scoop's shims always start the same program, so they can be used as they are.
    if name == "scoop" {
        return None;
    }
    which::which(home.join("bin").join(&name)).or_else(|_| which::which(name)).ok()
}

/// Returns the key under which the real program behind a version manager's shim is cached. It
/// covers what decides the version: the current folder, `PATH`, the manager's variables and files
/// such as `.python-version`.
fn choice_key(shim: &Path, manager: &Path) -> Result<blake3::Hash> {
    let here = env::current_dir()?;
    let prefix = stem_of(manager).to_uppercase();
    let steers = |name: &str| name == "PATH" || name.starts_with(&prefix);
    let mut variables: Vec<_> =
        env::vars_os().filter(|(name, _)| steers(&name.to_string_lossy().to_uppercase())).collect();
    variables.sort();
    let stamps: Vec<_> = choice_files(shim, &here).iter().map(|file| stamp(file)).collect();
    Ok(hash_of(&(shim, here, variables, stamps)))
}

/// Lists the files, such as `.python-version`, that are known to decide which version of a tool
/// `shim` starts when it is run in the folder `here`. The files need not exist.
fn choice_files(shim: &Path, here: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in here.ancestors() {
        files.extend(LOCAL_CHOICES.iter().map(|name| folder.join(name)));
    }
    let home = dirs::home_dir().unwrap_or_default();
    files.extend(HOME_CHOICES.iter().map(|name| home.join(name)));
    files.push(shim.with_file_name("../version"));
    files.push(Path::new(&env::var_os("RUSTUP_HOME").unwrap_or_default()).join("settings.toml"));
    files
}
