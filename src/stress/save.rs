//! Keeps a failing input as a case.

use super::trial::Failure;
use crate::files::{create_new, entries, relative_to};
use crate::problem::{Problem, STRESS_FOLDER};
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;

/// Gives the case's name: `stem`, or `stem-2` and so on if another case has that.
pub fn save(
    problem: &Problem,
    stem: &str,
    failure: &Failure,
    story: &mut Vec<String>,
) -> Result<String> {
    let folder = match &problem.case_home {
        Some(home) => relative_to(&home.join(STRESS_FOLDER), Path::new("")),
        None => tempfile::Builder::new().prefix("stress-").tempdir()?.keep(),
    };
    let (input, answer) = (failure.case.input(), failure.case.case.answer.as_deref());
    let taken = entries(&folder)?;
    let mut name = stem.to_owned();
    for number in 2.. {
        let path = |extension| folder.join(&name).with_extension(extension);
        let holds = |extension, file: Option<&Path>| {
            fs::read(path(extension)).ok() == file.and_then(|file| fs::read(file).ok())
        };
        if !taken
            .iter()
            .any(|file| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&name)))
        {
            // The input comes last: until it is there, there is no case.
            answer.map(|answer| create_new(&path("out"), File::open(answer)?)).transpose()?;
            create_new(&path("in"), File::open(input)?)?;
            let with = if answer.is_some() { "and its answer" } else { "with no answer" };
            story.push(format!("saved {} {with}", path("in").display()));
            break;
        } else if holds("in", Some(input)) && holds("out", answer) {
            story.push(format!("already saved as {}", path("in").display()));
            break;
        }
        name = format!("{stem}-{number}");
    }
    Ok(format!("{STRESS_FOLDER}/{name}"))
}
