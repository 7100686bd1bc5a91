//! Turns the programs that a Polygon package lists into sources, with the language and flags that
//! their `type` calls for.

use super::xml::{all, attribute, first, required};
use crate::files::{Scratch, name_of, stem_of};
use crate::language::{Languages, Source};
use crate::problem::formats::support::first_installed;
use crate::problem::sources::gathered::{gather, named_data, with_companions};
use crate::problem::sources::grader::Grader;
use anyhow::{Context, Result, ensure};
use roxmltree::Node;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Finds the programs that `problem.xml` lists, and prepares their sources.
pub struct PackagePrograms<'a> {
    root: &'a Path,
    problem: Node<'a, 'a>,
    languages: &'a Languages,
    generators: HashMap<String, Arc<Source>>,
    /// The words with a dot in the tests' commands, as they may name resource files.
    arguments: Vec<String>,
    /// The temporary folders that hold the prepared sources. They must outlive the builds.
    pub scratch: Vec<Scratch>,
}

impl<'a> PackagePrograms<'a> {
    pub fn new(root: &'a Path, problem: Node<'a, 'a>, languages: &'a Languages) -> Self {
        let tests = all(problem, "judging/testset/tests/test").into_iter();
        let words = tests.filter_map(|test| test.attribute("cmd")).flat_map(str::split_whitespace);
        let arguments = words.filter(|word| word.contains('.')).map(String::from).collect();
        Self {
            root,
            problem,
            languages,
            generators: HashMap::new(),
            arguments,
            scratch: Vec::new(),
        }
    }

    /// Returns the path of the file that a program's `<source>` names, or that of its `<copy>` if
    /// the file is missing.
    pub fn path(&self, program: Node) -> Result<PathBuf> {
        let path = self.root.join(attribute(required(program, "source")?, "path")?);
        let copy = first(program, "copy").and_then(|copy| copy.attribute("path"));
        let copy = copy.map(|copy| self.root.join(copy)).filter(|copy| copy.is_file());
        if path.is_file() {
            return Ok(path);
        }
        copy.with_context(|| format!("{} does not exist", path.display()))
    }

    /// Returns the source of a program's element, with the flags and language that its `type` calls
    /// for.
    pub fn source(&self, program: Node) -> Result<Source> {
        let mut source = Source::at(&self.path(program)?);
        let kind = required(program, "source")?.attribute("type").unwrap_or_default();
        if kind.starts_with("cpp.") {
            source.flags.push(format!("-std=gnu++{}", standard(kind)));
        }
        if kind.starts_with("cpp.") || kind.starts_with("c.") {
            let resources = std::path::absolute(self.root.join("files"))?;
            source.flags.extend(["-I".into(), resources.to_string_lossy().into()]);
        }
        let pythons: &[&str] = match kind.strip_prefix("python.") {
            Some("2" | "pypy2") => &["python2"],
            Some(version) if version.starts_with("pypy") => &["pypy", "python"],
            Some(_) => &["python"],
            None => &[],
        };
        source.language = first_installed(pythons, self.languages);
        Ok(source)
    }

    /// Returns the source of a helper, such as a checker or a generator, together with the modules
    /// that it imports from its folder and the data that it names.
    pub fn helper(&mut self, program: Node) -> Result<Source> {
        let (source, home) = (self.source(program)?, self.root.join("files"));
        // Polygon puts the resource files into a program's working folder.
        let data = match home.is_dir() {
            true => named_data(&source.path, &self.arguments, (&home, &[]), self.languages)?,
            false => Default::default(),
        };
        with_companions(source, data, self.languages, &mut self.scratch)
    }

    /// Returns the source of the executable that a case's command calls `name`. Each is prepared
    /// only once.
    pub fn generator(&mut self, name: &str) -> Result<Arc<Source>> {
        if let Some(known) = self.generators.get(name) {
            return Ok(known.clone());
        }
        let is_meant = |executable: &Node| {
            let path = first(*executable, "source").and_then(|source| source.attribute("path"));
            let (own, wanted) = (stem_of(Path::new(path.unwrap_or_default())), Path::new(name));
            own.eq_ignore_ascii_case(name) || own.eq_ignore_ascii_case(&stem_of(wanted))
        };
        let executable =
            all(self.problem, "files/executables/executable").into_iter().find(is_meant);
        let executable = executable.with_context(|| format!("no executable is called {name}"))?;
        let source = Arc::new(self.helper(executable)?);
        self.generators.insert(name.into(), source.clone());
        Ok(source)
    }

    /// Returns the package's grader: the resource files that `problem.xml` says every solution is
    /// built with. Returns `None` if there are none. `task` is the problem's name.
    pub fn grader(&mut self, task: &str) -> Result<Option<Grader>> {
        let mut layout = BTreeMap::new();
        for file in all(self.problem, "files/resources/file") {
            let uses = all(file, "assets/asset");
            if uses.iter().any(|asset| asset.attribute("name") == Some("solution")) {
                let path = self.root.join(attribute(file, "path")?);
                ensure!(path.is_file(), "{} does not exist", path.display());
                layout.insert(name_of(&path).into(), path);
            }
        }
        if layout.is_empty() {
            return Ok(None);
        }
        let folder = gather("grader", layout, &mut self.scratch)?.path;
        Ok(Some(Grader::at(&folder, task)?.only_where_it_has_files()))
    }
}

/// Returns the C++ standard, as `-std=gnu++` takes it, for a source type such as `cpp.g++17` or
/// `cpp.gcc14-64-msys2-g++23`.
fn standard(kind: &str) -> &'static str {
    match kind.rsplit_once("++").map(|(_, year)| year.get(..2).unwrap_or(year)) {
        Some("" | "11") => "11",
        Some("14") => "14",
        Some("20") => "20",
        // Older compilers know C++23 only as 2b.
        Some("23") => "2b",
        _ => "17",
    }
}
