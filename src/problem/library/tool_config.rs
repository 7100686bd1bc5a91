//! Reads the `config.toml` of verification-helper and competitive-verifier, and translates it into
//! sections of `[languages]`.

use super::defines::CompilerFamily;
use crate::files::{entries, extension, name_of, read_text, relative_to};
use crate::language::{Languages, Overrides, anchor};
use crate::model::Doubt;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const USUAL_PLACES: [&str; 3] =
    [".verify-helper/config.toml", ".competitive-verifier/config.toml", "config.toml"];
/// The C++ flags for tests if the library's `config.toml` gives none. They are the defaults of
/// verification-helper and competitive-verifier, without `-g`, which only costs time and space.
const USUAL_FLAGS: [&str; 3] = ["-std=c++17", "-O2", "-Wall"];

/// The part that cpjudge reads of the `config.toml` of verification-helper or competitive-verifier.
#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    languages: BTreeMap<String, Section>,
}

/// One `[languages.EXTENSION]` section in the config of verification-helper or
/// competitive-verifier.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Section {
    environments: Vec<EnvironmentEntry>,
    compile: Option<Value>,
    execute: Option<Value>,
}

/// A C++ compiler with its flags, as written in the config of verification-helper or
/// competitive-verifier.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
struct EnvironmentEntry {
    cxx: Option<String>,
    cxxflags: Option<Vec<String>>,
}

/// A C++ compiler with its flags. Each C++ test file is judged in every environment that its
/// `IGNORE` marks do not rule out.
pub struct Environment {
    /// The environment's name in reports. The first environment has none.
    pub name: Option<String>,
    pub compiler: CompilerFamily,
    /// The `cpp` section that selects this compiler and these flags.
    pub overrides: Overrides,
}

/// What the config of verification-helper or competitive-verifier says about building tests.
pub struct ToolConfig {
    /// The C++ environments, of which there is always at least one.
    pub environments: Vec<Environment>,
    /// The languages that the config defines, and that cpjudge does not know by itself.
    pub languages: Overrides,
    pub doubts: Vec<Doubt>,
}

impl ToolConfig {
    /// Reads the config of verification-helper or competitive-verifier in the library at `root`, if
    /// there is one. Its build and run commands are used only for languages that are not in
    /// `known`. Unused commands get a doubt.
    pub fn read(root: &Path, known: &Languages) -> Result<Self> {
        let path = place(root).unwrap_or_default();
        let mut file = File::default();
        if path.symlink_metadata().is_ok() {
            file =
                toml::from_str(&read_text(&path)?).with_context(|| path.display().to_string())?;
        }
        let (mut languages, mut doubts) = (Overrides::new(), Vec::new());
        for (extension, section) in &file.languages {
            if section.compile.is_none() && section.execute.is_none() {
                continue;
            }
            let is_known = known.of_file(&Path::new("a").with_extension(extension)).is_some();
            match own_language(extension, section).filter(|_| !is_known) {
                Some(table) => _ = languages.insert(extension.clone(), table),
                None => doubts
                    .push(Doubt::ToolCommandsNotUsed(extension.clone(), relative_to(&path, root))),
            }
        }
        let entries = file.languages.remove("cpp").unwrap_or_default().environments;
        Ok(Self { environments: environments(entries, root), languages, doubts })
    }
}

/// Finds the config of verification-helper or competitive-verifier in the library at `root`. A path
/// that a GitHub workflow names is tried before the usual places, as competitive-verifier has no
/// fixed one.
fn place(root: &Path) -> Option<PathBuf> {
    let workflows = entries(&root.join(".github/workflows")).unwrap_or_default();
    let texts = workflows.iter().filter_map(|workflow| read_text(workflow).ok());
    let texts = texts.filter(|text| text.contains("competitive-verifier"));
    let told = texts.flat_map(|text| Vec::from_iter(text.lines().filter_map(config_named_in)));
    let places = told.chain(USUAL_PLACES.map(PathBuf::from)).map(|place| root.join(place));
    places.into_iter().find(|place| place.symlink_metadata().is_ok())
}

/// Returns the TOML file that a line of a GitHub workflow names with `config:` or `--config`.
fn config_named_in(line: &str) -> Option<PathBuf> {
    let words = shlex::split(&line.replace("--config=", "--config "))?;
    let flag = words.iter().position(|word| word == "config:" || word == "--config")?;
    words.get(flag + 1).map(PathBuf::from).filter(|path| extension(path) == "toml")
}

/// Turns the C++ compilers and flags that the library's `config.toml` lists into [`Environment`]s.
/// With no entries, it returns one with the default compiler and flags.
fn environments(mut entries: Vec<EnvironmentEntry>, root: &Path) -> Vec<Environment> {
    if entries.is_empty() {
        entries.push(EnvironmentEntry::default());
    }
    let mut environments: Vec<Environment> = Vec::new();
    for (index, EnvironmentEntry { cxx, cxxflags }) in entries.into_iter().enumerate() {
        let program = name_of(Path::new(cxx.as_deref().unwrap_or("g++")));
        let flags = cxxflags.unwrap_or(USUAL_FLAGS.map(String::from).into());
        let mut section = Table::from_iter([("flags".into(), flags.into())]);
        section.extend(cxx.map(|cxx| ("compiler".into(), vec![cxx].into())));
        let mut overrides = Overrides::from([("cpp".into(), section)]);
        anchor(&mut overrides, root);
        environments.push(Environment {
            name: (index > 0).then(|| format!("{program} #{}", index + 1)),
            compiler: if program.contains("clang") {
                CompilerFamily::Clang
            } else {
                CompilerFamily::Gcc
            },
            overrides,
        });
    }
    environments
}

/// Translates the `compile` and `execute` commands of a section into one of cpjudge's language
/// definitions. The placeholders `{basedir}` and `{tempdir}` both become the build folder. Returns
/// `None` if `execute` is missing or a command is not a string.
fn own_language(extension: &str, section: &Section) -> Option<Table> {
    let translated = |command: &Value| {
        let line = command.as_str()?.replace("{basedir}/{path}", "{path}");
        let line = line.replace("{basedir}", "{dir}").replace("{tempdir}", "{dir}");
        Some(Value::from(line.replace("{path}", "{dir}/{main}")))
    };
    let mut table = Table::from_iter([("extensions".into(), vec![extension].into())]);
    table.insert("run".into(), translated(section.execute.as_ref()?)?);
    if let Some(command) = &section.compile {
        table.insert("compile".into(), translated(command)?);
    }
    Some(table)
}
