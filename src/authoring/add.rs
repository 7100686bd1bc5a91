//! One more case.

use crate::files::{create_new, entries, relative_to};
use crate::problem::{Problem, is_case_file};
use anyhow::{Context, Result, bail, ensure};
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct NewCase {
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// Finds the place for a case of this name, and makes sure that it is free.
pub fn new_case(problem: &Problem, name: &str) -> Result<NewCase> {
    let home = problem
        .case_home
        .as_ref()
        .context("a package is never written to; add the case to its data/ yourself")?;
    ensure!(
        !problem.is_packed,
        "the cases are in {}; add to that, or pass --cases FOLDER",
        problem.case_origin
    );
    let name = name.strip_suffix(".in").unwrap_or(name);
    ensure!(
        name.split('/').all(|part| !part.is_empty() && !part.starts_with(['.', '#', '_'])),
        "`{name}` cannot name a case: use a name such as edge-1 or sample/2"
    );
    let [input, answer] =
        ["in", "out"].map(|kind| relative_to(&home.join(format!("{name}.{kind}")), Path::new("")));
    let is_twin = |file: &PathBuf| {
        file.is_file()
            && file
                .file_stem()
                .zip(input.file_stem())
                .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            && is_case_file(file)
    };
    let neighbours = entries(&home.join(Path::new(name).parent().unwrap_or(Path::new(""))))?;
    let taken = problem.cases.iter().find(|case| case.name == name).map(|case| &case.input);
    if let Some(file) = taken.or(neighbours.iter().find(|file| is_twin(file))) {
        bail!("{} already exists; choose another name", relative_to(file, Path::new("")).display());
    }
    Ok(NewCase { input, answer })
}

impl NewCase {
    /// The input comes last: until it is there, there is no case.
    pub fn write(&self, input: impl Read, answer: Option<impl Read>) -> Result<()> {
        answer.map(|answer| create_new(&self.answer, answer)).transpose()?;
        create_new(&self.input, input)
    }
}
