//! Defines the [`Session`], which holds a command's arguments, resolved once, and loads the
//! problems and cases that they ask for.

use super::overwrite::{self, WouldOverwrite};
use crate::build::{Cache, Toolchains};
use crate::exec::{self, Cancelled};
use crate::files::{RealPath, join_words, relative_to, without_dots};
use crate::judge::{Judge, JudgeOptions};
use crate::model::{Doubt, NameGlob, Progress};
use crate::problem::{
    CaseSet, Extent, Home, Origin, PackedPackage, Problem, Request, Selection, Solution, Target,
};
use anyhow::{Result, anyhow, bail};
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// All that a command line can ask of a command that builds or judges.
#[derive(Default)]
pub struct SessionArguments {
    /// The solutions and settings that the command line gives for loading a problem.
    pub request: Request,
    /// The values of `--case`.
    pub patterns: Vec<String>,
    /// The folder that `-C` names, relative to where the user typed the command.
    pub start_folder: PathBuf,
    /// The archive of a packed package, which takes the place of the current folder.
    pub archive: Option<PathBuf>,
    /// How many programs may run at once. `None` means one for each physical core.
    pub jobs: Option<usize>,
    pub debug: bool,
    pub fail_fast: bool,
    /// The names of cases to run before the others.
    pub urgent: HashSet<String>,
    pub recursive: bool,
    /// The shard to judge, as `(K, N)`: the K-th of N parts of the cases, counted from 1.
    pub shard: Option<(usize, usize)>,
    /// The baseline to compare the run with, if any.
    pub against: Option<Against>,
    pub is_in_ci: bool,
    /// The files to which reports will be written.
    pub report_files: Vec<PathBuf>,
    /// Whether a JSON report is written, so that the results may later be merged or be a baseline.
    pub stores_results: bool,
    /// Whether a report will show the solutions' outputs side by side.
    pub compares_outputs: bool,
    /// Whether an interactive case that is judged alone gets its conversation recorded even if it passes.
    pub records_passes: bool,
    /// Whether the command has idle time in which to precompile headers, so that no build needs to.
    pub precompiles_when_idle: bool,
}

/// Where the baseline of a run comes from. With a baseline, only what got worse fails the run.
pub enum Against {
    /// The JSON report of an earlier run, saved in this file.
    SavedRun(PathBuf),
    Commit(BaseOptions),
}

/// The commit that `--base` names, and which changes since then are no regressions.
#[derive(Clone)]
pub struct BaseOptions {
    pub reference: String,
    /// How much slower a solution may become, such as 0.25 for 25%.
    pub max_slowdown: f64,
    /// Whether a generated answer may change although its input does not.
    pub allows_changed_answers: bool,
}

/// The context of one command: its arguments, the options for judging, and where its problem is.
/// The arguments do not change once the session is open.
pub struct Session {
    pub(super) arguments: SessionArguments,
    pub(super) options: JudgeOptions,
    /// The package that was unpacked from the archive in the arguments, if there is one.
    pub(super) packed: Option<PackedPackage>,
    /// Where the problem is: in the current folder, or in the one around the named solutions.
    pub(super) home: Home,
    pub(super) started: Instant,
    /// The folders that were guessed to be rounds and whose guess the gate has already tested.
    pub(super) tested_rounds: RefCell<HashSet<PathBuf>>,
}

impl Session {
    /// Starts a session: opens the cache, finds the problem's folder and unpacks an archive.
    /// `progress` is called with progress events until the session is dropped.
    pub fn open(
        mut arguments: SessionArguments,
        progress: Box<dyn Fn(Progress) + Sync>,
    ) -> Result<Self> {
        exec::warm_up()?;
        let options = JudgeOptions {
            toolchains: Toolchains { cache: Cache::open()? },
            jobs: arguments.jobs.unwrap_or_else(|| num_cpus::get_physical().min(num_cpus::get())),
            debug: arguments.debug,
            fail_fast: arguments.fail_fast,
            compares_outputs: arguments.compares_outputs,
            records_passes: arguments.records_passes,
            precompiles_when_idle: arguments.precompiles_when_idle,
            urgent: arguments.urgent.clone(),
            progress,
        };
        let (request, here) = (&arguments.request, Path::new("."));
        let Request { solutions, settings, inventories, .. } = request;
        let names_no_source = solutions.is_empty() && request.names_solutions();
        let Target { home, solutions } = if arguments.archive.is_some() {
            Target { home: Home::Here, solutions: solutions.clone() }
        } else if settings.cases.is_some() || arguments.recursive || names_no_source {
            Target::here(solutions, here, inventories)?
        } else {
            Target::of(solutions, here, inventories)?
        };
        arguments.request.solutions = solutions;
        let (started, packed) =
            (Instant::now(), arguments.archive.as_deref().map(PackedPackage::open).transpose()?);
        Ok(Self { arguments, options, packed, home, started, tested_rounds: RefCell::default() })
    }

    pub(super) fn request(&self) -> &Request {
        &self.arguments.request
    }

    /// Returns the folder of the problem that was asked for.
    pub(super) fn root(&self) -> &Path {
        match (&self.packed, &self.home) {
            (Some(packed), _) => &packed.root,
            (None, Home::There(root)) => root,
            (None, Home::Here | Home::HereDespite(_)) => Path::new("."),
        }
    }

    /// Loads the problem in a folder or, for a round, all its problems. Fails if one lacks cases or
    /// solutions, or if a report would overwrite one of its files.
    pub(super) fn load(&self, root: &Path) -> Result<Vec<Problem>> {
        let whole = Problem::load(root, self.request())?;
        let mut problems = Vec::new();
        if let Extent::Parts(names) = &whole.extent {
            for name in names {
                problems.push(Problem::load(
                    root,
                    &Request { part: Some(name.clone()), ..self.request().clone() },
                )?);
            }
        } else {
            problems.push(whole);
        }
        for problem in &problems {
            overwrite::require_no_overwrite(&self.arguments.report_files, || {
                problem.named_files()
            })?;
            problem.require_cases()?;
            problem.require_solutions()?;
        }
        Ok(problems)
    }

    /// Loads the problems that were asked for, each with its selected cases.
    pub(super) fn problems(&self) -> Result<Vec<(Problem, Selection)>> {
        let reword = |error: anyhow::Error| match &self.packed {
            Some(packed) => anyhow!(packed.reword(&format!("{error:#}"))),
            None => error,
        };
        self.load(self.root()).and_then(|problems| self.with_cases(problems)).map_err(reword)
    }

    /// Loads the one problem that was asked for, with its selected cases. Fails if there are
    /// several, as in a round.
    pub(super) fn problem(&self) -> Result<(Problem, Selection)> {
        let mut problems = self.problems()?;
        if let [(first, _), (second, _), ..] = &problems[..] {
            let [first, second] = [first, second].map(|problem| &problem.solutions[0].name);
            bail!("{first} and {second} solve different problems; name the solutions of one");
        }
        Ok(problems.remove(0))
    }

    /// Pairs each problem with the cases that `--case` selects, and leaves out the problems that
    /// have none selected.
    pub(super) fn with_cases(&self, problems: Vec<Problem>) -> Result<Vec<(Problem, Selection)>> {
        let selections = self.select_cases(&problems)?;
        let unmatched = unmatched_in_patterns(&self.arguments.patterns, &problems);
        let mut chosen: Vec<_> = problems.into_iter().zip(selections).collect();
        chosen.retain(|(_, cases)| !cases.is_empty());
        if let Some((first, _)) = chosen.first_mut() {
            first.doubts.extend(unmatched);
        }
        Ok(chosen)
    }

    /// Returns the cases that `--case` selects in each problem, or all if there is no pattern.
    /// Fails if a pattern matches no case of any problem.
    fn select_cases(&self, problems: &[Problem]) -> Result<Vec<Selection>> {
        if self.arguments.patterns.is_empty() {
            return Ok(problems.iter().map(|problem| problem.case_set.all()).collect());
        }
        let mut selections = vec![Selection::new(); problems.len()];
        for pattern in &self.arguments.patterns {
            let mut matches_any = false;
            for (problem, selection) in problems.iter().zip(&mut selections) {
                let matched = problem.case_set.matching(pattern)?;
                matches_any |= !matched.is_empty();
                selection.extend(matched);
            }
            if !matches_any {
                let place =
                    if let [one] = problems { &*one.case_set.origin } else { "any problem" };
                let example = problems.iter().flat_map(|problem| problem.case_set.cases()).next();
                let example = example
                    .map_or("it has none".into(), |case| format!("names look like {}", case.name));
                bail!("--case {pattern} matches no case in {place}; {example}");
            }
        }
        Ok(selections)
    }

    /// Builds all of a problem's solutions and helpers, and returns a judge that is ready to run
    /// them on these cases.
    pub(super) fn judge<'a>(
        &'a self,
        problem: &'a Problem,
        cases: &Selection,
    ) -> Result<Judge<'a>> {
        Judge::new(problem, &problem.solutions, cases, &self.options)
    }

    /// Returns the shell command that judges this solution alone, with the same settings.
    pub(super) fn rerun_command(&self, problem: &Problem, solution: &Solution) -> String {
        let mut words = vec!["cpjudge".to_owned()];
        // If the problem was found from the solution's path, it will be found that way again.
        let is_test = matches!(problem.extent, Extent::OfLibrary(_));
        let is_named = self.request().solutions.iter().any(|path| path != ".");
        let is_away = (matches!(self.home, Home::There(_)) && is_named) || is_test;
        let start = if is_away { Path::new(".") } else { &problem.root };
        let folder = match &self.packed {
            Some(packed) => packed.archive.clone(),
            None => without_dots(&self.arguments.start_folder.join(start)),
        };
        if let Some(folder) = folder.to_str().filter(|folder| !folder.is_empty()) {
            words.extend(["-C".into(), folder.into()]);
        }
        words.extend(is_test.then(|| "-r".into()));
        match &solution.origin {
            Origin::Source { path, .. } => {
                let is_same =
                    |typed: &&PathBuf| is_away && typed.real_path().ok() == path.real_path().ok();
                let typed = self.request().solutions.iter().find(is_same);
                let path = relative_to(typed.unwrap_or(path), start);
                let path = path.display().to_string();
                let looks_like_option_or_command =
                    path.starts_with('-') || !path.contains(['.', '/']);
                words.push(if looks_like_option_or_command { format!("./{path}") } else { path });
            }
            Origin::Command(line) => words.extend(["-c".into(), line.clone()]),
            Origin::Outputs(path) => words.push(format!("--outputs={}", path.display())),
        }
        words.extend(self.request().settings.words_for_run());
        words.extend(self.options.debug.then(|| "--debug".into()));
        join_words(&words)
    }
}

/// Whether an error ends the whole run, and not just the work on one problem.
pub(super) fn is_fatal(error: &anyhow::Error) -> bool {
    error.is::<Cancelled>() || error.is::<WouldOverwrite>()
}

impl Drop for Session {
    fn drop(&mut self) {
        self.options.toolchains.cache.prune();
    }
}

/// Returns a doubt for each alternative in the braces of a `--case` pattern that selects no case of
/// any problem. For example, `{1,2,9}` gives a doubt about `9` if only `1` and `2` match a case.
fn unmatched_in_patterns(patterns: &[String], problems: &[Problem]) -> Vec<Doubt> {
    let (mut doubts, sets) = (Vec::new(), problems.iter().map(|problem| &problem.case_set));
    let matches =
        |glob: &str| sets.clone().any(|set| set.matching(glob).is_ok_and(|ids| !ids.is_empty()));
    let is_name = |word: &String| sets.clone().flat_map(CaseSet::cases).any(|c| c.name == *word);
    for pattern in patterns.iter().filter(|pattern| !is_name(pattern)) {
        for part in NameGlob::unmatched_alternatives(pattern, &matches) {
            doubts.push(Doubt::IdleAlternative(part.into(), format!("--case {pattern}")));
        }
    }
    doubts
}
