//! Finds the problems of a run: in one folder, in all the folders below it, or among a library's
//! test files.

use super::overwrite;
use super::regress::Earlier;
use super::session::{Session, is_fatal};
use crate::files::{RealPath, without_dots};
use crate::model::{Doubt, Progress, Report, counted};
use crate::problem::library::{FoundProblems, Library, LoadedTests};
use crate::problem::{Extent, Problem, Selection};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// A problem to judge, with the cases that are selected for this run.
pub struct Task {
    pub problem: Problem,
    pub cases: Selection,
    /// The problem's path in the report. Only a problem of a recursive run, a round or a library
    /// has one.
    pub path: Option<String>,
    /// The selected cases before they were divided among shards. `None` if they were not divided.
    pub unsharded_cases: Option<Selection>,
    /// Whether the `--base` commit is also judged on its cases that no longer exist in the work
    /// tree. Of several shards, only one does this.
    pub takes_removed_cases: bool,
}

/// Finds and loads the problems that the command line asks for. Returns each problem with its
/// selected cases, and the code libraries whose test files were found. In a search for several
/// problems, one that cannot be loaded becomes a doubt in `report`. If `earlier` is a commit, a
/// recursive search also notes in `report` the problems that have gone since.
pub fn find(
    session: &Session,
    earlier: Option<&Earlier>,
    report: &mut Report,
) -> Result<(Vec<Task>, Vec<Library>)> {
    let (request, recursive) = (session.request(), session.arguments.recursive);
    let (mut problems, libraries) = match (recursive, request.names_solutions()) {
        (true, false) => all_problems(session, earlier, report)?,
        (_, true) => (Vec::new(), FoundProblems::of_named(request, !recursive)?),
        (false, false) => Default::default(),
    };
    let selected = if libraries.is_empty() && (request.names_solutions() || !recursive) {
        ensure!(!recursive, "with --recursive, only a library's test files can be named");
        session.problems()?
    } else {
        add_library_tests(session, &libraries, &mut problems, report)?;
        session.with_cases(problems)?
    };
    let task = |(problem, cases)| Task {
        path: path_of(&problem, recursive),
        problem,
        cases,
        unsharded_cases: None,
        takes_removed_cases: session.arguments.patterns.is_empty(),
    };
    Ok((selected.into_iter().map(task).collect(), libraries))
}

/// Returns the path that names a problem in the report. `None` if the problem needs no path,
/// because the run is not `recursive` and the problem is neither part of a round nor a library's.
fn path_of(problem: &Problem, recursive: bool) -> Option<String> {
    let folder = recursive.then_some(&*problem.root);
    let path = match &problem.extent {
        Extent::OfLibrary(path) => path.into(),
        Extent::Part(name) => without_dots(&folder.unwrap_or(Path::new("")).join(name)),
        Extent::Whole | Extent::Parts(_) => folder?.into(),
    };
    Some(path.to_string_lossy().into())
}

/// Loads every problem below the current folder, for `--recursive`, and returns them with the
/// libraries there. Whatever cannot be loaded, or belongs to no problem, becomes a doubt in
/// `report`.
fn all_problems(
    session: &Session,
    earlier: Option<&Earlier>,
    report: &mut Report,
) -> Result<(Vec<Problem>, Vec<Library>)> {
    let survey = FoundProblems::below(Path::new("."), session.request())?;
    let found = &survey.search;
    ensure!(
        found.problems.len() + found.doubts.len() + found.caseless.len() + survey.libraries.len()
            > 0,
        "no problem below {}: a problem is a folder with solutions and cases",
        std::env::current_dir()?.display()
    );
    report.doubts.extend(found.doubts.iter().cloned());
    report.doubts.extend(found.caseless.iter().cloned().map(Doubt::FolderWithoutCases));
    let mut problems = Vec::new();
    for folder in &found.problems {
        match session.load(folder).with_context(|| folder.display().to_string()) {
            Ok(loaded) => problems.extend(loaded),
            Err(error) if is_fatal(&error) => return Err(error),
            Err(error) => report.doubts.push(Doubt::Error(format!("{error:#}"))),
        }
    }
    if !found.stray_inputs.is_empty() {
        let cases = problems.iter().flat_map(|problem| problem.case_set.cases());
        let used: HashSet<_> = cases.map(|case| case.input.real_path().ok()).collect();
        let unused =
            found.stray_inputs.iter().filter(|input| !used.contains(&input.real_path().ok()));
        let is_only_library = found.problems.is_empty() && !survey.libraries.is_empty();
        report.doubts.extend(unused.cloned().map(if is_only_library {
            Doubt::CaseOfNoTest
        } else {
            Doubt::CaseWithoutSolutions
        }));
    }
    if let Some(Earlier::Commit(base)) = earlier {
        base.note_lost_problems(session, &survey, report);
    }
    Ok((problems, survey.libraries))
}

/// Loads the libraries' test files as problems, and adds them to `problems`. The files that share
/// their cases form one problem. Files whose cases are not available get a doubt in `report`
/// instead. With `--shard`, only this shard's share of the files is loaded.
fn add_library_tests(
    session: &Session,
    libraries: &[Library],
    problems: &mut Vec<Problem>,
    report: &mut Report,
) -> Result<()> {
    let (options, shard) = (&session.options, session.arguments.shard);
    // One shard may be empty, but not all.
    if shard.is_some()
        && problems.is_empty()
        && libraries.iter().all(|library| library.groups.is_empty())
    {
        report.doubts.push(Doubt::Error("no solution could be run".into()));
    }
    // Files without cases get one doubt for each reason, as a report shows only its first few
    // warnings.
    let mut caseless = BTreeMap::<String, BTreeSet<PathBuf>>::new();
    let report_progress = |event: Progress| options.report_progress(event);
    for library in libraries {
        report.doubts.extend(library.doubts.iter().cloned());
        for mut group in library.groups.iter().cloned() {
            if let Some((index, count)) = shard {
                group.narrow_to_shard(index, count);
            }
            if group.files.is_empty() {
                continue;
            }
            match library.load(&group, &options.toolchains.cache, &report_progress) {
                Ok(LoadedTests::Problem(problem)) => {
                    overwrite::require_no_overwrite(&session.arguments.report_files, || {
                        problem.named_files()
                    })?;
                    problems.push(*problem);
                }
                Ok(LoadedTests::NoCases(why)) => {
                    caseless.entry(why).or_default().extend(group.files)
                }
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => {
                    report.doubts.push(Doubt::Error(format!("{}: {error:#}", group.path)))
                }
            }
        }
    }
    for (why, files) in caseless {
        let doubt =
            Doubt::CasesNotAvailable(counted(files.len(), "file"), why, Vec::from_iter(files));
        report.doubts.push(if problems.is_empty() {
            Doubt::Error(doubt.to_string())
        } else {
            doubt
        });
    }
    Ok(())
}
