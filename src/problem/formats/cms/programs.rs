//! Finds the programs of a CMS task by their conventional names, and prepares their sources for
//! building.

use crate::files::{Decoding, Scratch, Stream, TextFile, entries, extension, name_of, stem_of};
use crate::language::{Languages, Overrides, Source};
use crate::problem::formats::support::first_installed;
use crate::problem::sources::gathered::{named_data, with_companions};
use anyhow::{Result, bail, ensure};
use bstr::ByteSlice;
use regex::bytes::regex;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::toml;

/// The files that hold a task's limits on its inputs. Generators and validators get them in their
/// working folders, as they do under task-maker.
const CONSTRAINTS: [&str; 2] = ["gen/limiti.yaml", "gen/constraints.yaml"];
/// How many bytes of a source are read to find out which Python it needs.
const LARGEST_SCRIPT: usize = 1 << 16;

/// Finds a CMS task's programs and prepares their sources.
pub struct TaskPrograms<'a> {
    root: &'a Path,
    languages: &'a Languages,
    /// The generators and validators that have been prepared so far, by path.
    helpers: HashMap<PathBuf, Arc<Source>>,
    /// The arguments that any generator gets, as they may name files of the task.
    pub arguments: Vec<String>,
    /// The temporary folders that hold the prepared sources. They must outlive the builds.
    pub scratch: Vec<Scratch>,
}

/// Returns the language table with CMS's compiler flags as defaults. They define `EVAL`, by which a
/// solution knows that it runs on the judge.
pub fn languages(configured: &Languages) -> Result<Languages> {
    configured.over(Overrides::from([
        ("c".into(), toml! { flags = "-std=gnu11 -O2 -Wall -DEVAL" }),
        ("cpp".into(), toml! { flags = "-std=gnu++20 -O2 -Wall -Wno-sign-compare -DEVAL" }),
        ("pascal".into(), toml! { flags = "-O2 -dEVAL" }),
    ]))
}

/// Returns the one program in `programs`, or `None` if there is none. Several are an error, as they
/// all have the same role.
pub fn only_one(programs: &[PathBuf]) -> Result<Option<PathBuf>> {
    if let [first, second, ..] = programs {
        bail!("{} and {} have the same role; keep one", first.display(), second.display());
    }
    Ok(programs.first().cloned())
}

impl<'a> TaskPrograms<'a> {
    pub fn new(root: &'a Path, languages: &'a Languages) -> Self {
        Self {
            root,
            languages,
            helpers: HashMap::new(),
            arguments: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Finds the source whose path, without its extension, is one of `names`. Several such sources
    /// are an error.
    pub fn find(&self, names: &[&str]) -> Result<Option<PathBuf>> {
        only_one(&self.find_all(names)?)
    }

    /// Finds the sources whose paths, without their extensions, are among `names`. A file with no
    /// extension is usually a built binary, so it is returned only if no source is found.
    pub fn find_all(&self, names: &[&str]) -> Result<Vec<PathBuf>> {
        let (mut sources, mut bare) = (Vec::new(), None);
        for name in names {
            let wanted = self.root.join(name);
            for file in entries(&wanted.with_file_name(""))? {
                if stem_of(&file) != name_of(&wanted) || file.is_dir() {
                    continue;
                }
                match &*extension(&file) {
                    "" => bare = Some(file),
                    "o" | "pyc" | "exe" | "txt" | "md" | "class" => {}
                    _ if self.languages.is_header(&file) => {}
                    _ => sources.push(file),
                }
            }
        }
        Ok(if sources.is_empty() { Vec::from_iter(bare) } else { sources })
    }

    /// Returns the source of the solution or checker at `path`, together with the modules that it
    /// imports from its folder.
    pub fn solution(&mut self, path: &Path) -> Result<Source> {
        with_companions(self.source(path)?, Default::default(), self.languages, &mut self.scratch)
    }

    /// Returns the source of the generator or validator at `path`, with the modules and the data that
    /// it needs and the task's files of limits. Each path is prepared only once.
    pub fn helper(&mut self, path: &Path) -> Result<Arc<Source>> {
        if let Some(known) = self.helpers.get(path) {
            return Ok(known.clone());
        }
        // cmsMake starts them in the task's folder, and task-maker beside copies of the limits.
        let home = (self.root, &["input", "output"][..]);
        let mut data = named_data(path, &self.arguments, home, self.languages)?;
        let limits = CONSTRAINTS.map(|name| self.root.join(name)).into_iter();
        data.extend(limits.filter(|file| file.is_file()).map(|file| (name_of(&file).into(), file)));
        let source = with_companions(self.source(path)?, data, self.languages, &mut self.scratch)?;
        Ok(self.helpers.entry(path.into()).or_insert(Arc::new(source)).clone())
    }

    /// Returns the source at `path`. For a Python script, it chooses the interpreter from the `#!`
    /// line and the syntax.
    fn source(&self, path: &Path) -> Result<Source> {
        ensure!(path.is_file(), "{} does not exist", path.display());
        let start = TextFile::new(path, Decoding::Full).head(LARGEST_SCRIPT)?;
        let shebang =
            start.lines().next().filter(|line| line.starts_with(b"#!")).unwrap_or_default();
        let is_for = |name: &str| shebang.trim_end().ends_with(name.as_bytes());
        let is_python = extension(path) == "py" || shebang.contains_str("python");
        let only_in_python_2 = regex!(r#"(?m)\b(xrange|raw_input)\(|^\s*print +[\w"'>]"#);
        let is_old = is_for("pypy")
            || is_for("pypy2")
            || shebang.contains_str("python2")
            || (is_python && !is_for("3") && only_in_python_2.is_match(&start));
        // Python 3 is the fallback, as task-maker now runs even Python 2 scripts on it.
        let pythons: &[&str] = match (is_old, is_for("pypy3")) {
            (true, _) => &["python2", "python"],
            (false, true) => &["pypy", "python"],
            (false, false) if is_python => &["python"],
            (false, false) => &[],
        };
        Ok(Source { language: first_installed(pythons, self.languages), ..Source::at(path) })
    }
}
