//! The problems of libraries of test files, as far as their cases can be had.

use super::overwrite;
use super::session::{Session, is_fatal};
use crate::model::{Progress, counted};
use crate::problem::library::{Library, Loaded, listed};
use crate::problem::{Notices, Problem, Weight};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// A problem that cannot be loaded is a notice, and the others are still judged. `shard` is the
/// K-th of N parts, from 1. `has_others` tells whether the run has something else to judge.
pub fn load(
    session: &Session,
    libraries: &[Library],
    shard: Option<(usize, usize)>,
    has_others: bool,
) -> Result<(Vec<Problem>, Notices)> {
    let options = &session.options;
    let (mut problems, mut notices) = (Vec::new(), Notices::default());
    // By the reason, as a report shows only its first few warnings.
    let mut caseless = BTreeMap::<String, BTreeSet<PathBuf>>::new();
    let tell = |event: Progress| options.tell(event);
    for library in libraries {
        notices.append(library.notices.clone());
        for mut subject in library.subjects.iter().cloned() {
            if let Some((index, count)) = shard {
                subject.narrow_to_shard(index, count);
            }
            if subject.files.is_empty() {
                continue;
            }
            match library.load(&subject, &options.toolchains.cache, &tell) {
                Ok(Loaded::Problem(problem)) => {
                    overwrite::refuse(&session.report_files, || overwrite::files_of(&problem))?;
                    problems.push(*problem);
                }
                Ok(Loaded::NoCases(why)) => caseless.entry(why).or_default().extend(subject.files),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => notices.add(Weight::Error, format!("{}: {error:#}", subject.path)),
            }
        }
    }
    // One shard may be empty, but not all.
    if shard.is_some() && !has_others && libraries.iter().all(|library| library.subjects.is_empty())
    {
        notices.add(Weight::Error, "no solution could be run");
    }
    // A person may well lack the cases of some sites. A build server should not.
    let is_all = problems.is_empty() && !has_others;
    let weight = if options.under_ci || is_all { Weight::Error } else { Weight::Advice };
    for (why, files) in caseless {
        let (count, files) = (counted(files.len(), "file"), listed(&files));
        notices.add(weight, format!("no cases for {count} ({why}): {files}"));
    }
    Ok((problems, notices))
}
