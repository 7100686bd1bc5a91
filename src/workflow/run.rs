//! `run`: every solution on every case, of one problem or of many.

use super::leaderboard;
use super::library;
use super::regress::{self, Base};
use super::reuse;
use super::session::{Session, is_fatal};
use super::shard;
use crate::files::relative_to;
use crate::judge::{Judge, build_ahead};
use crate::model::{Outcome, Progress, Report, Workflow};
use crate::problem::library::{Library, Survey};
use crate::problem::{Extent, Problem, Selection};
use crate::report;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// With more problems than this, progress is told problem by problem.
const MOST_TOLD_IN_FULL: usize = 4;

pub struct Plan {
    pub recursive: bool,
    /// The K-th of N parts of the cases, from 1.
    pub shard: Option<(usize, usize)>,
    pub against: Against,
}

/// What the results are held against.
pub enum Against {
    Expectations,
    SavedRun(PathBuf),
    Commit { reference: String, max_slowdown: f64 },
}

impl Plan {
    /// Such a run speaks for more than its user can watch over.
    pub fn is_gate(&self) -> bool {
        self.recursive || self.shard.is_some() || self.is_regression_run()
    }

    pub fn is_regression_run(&self) -> bool {
        !matches!(self.against, Against::Expectations)
    }
}

pub fn run(session: &Session, plan: &Plan) -> Result<Report> {
    run_observed(session, plan, &mut |_| {})
}

/// `on_built` sees each problem once its programs are built.
pub fn run_observed(
    session: &Session,
    plan: &Plan,
    on_built: &mut dyn FnMut(&Judge),
) -> Result<Report> {
    let mut run = Run { session, plan, base: None, report: Report::new(Workflow::Run) };
    let mut saved = None;
    match &plan.against {
        Against::Expectations => {}
        Against::SavedRun(file) => saved = Some((file, report::load(file)?)),
        Against::Commit { reference, max_slowdown } => {
            run.base = Some(Base::check_out(reference, *max_slowdown)?);
        }
    }
    let (mut problems, libraries) = run.problems()?;
    if let Some((index, count)) = plan.shard {
        let base = run.base.as_ref().map(Base::identity);
        let saved = saved.as_ref().map(|(_, report)| serde_json::json!(report.solutions));
        let libraries: Vec<_> = libraries.iter().map(Library::fingerprint).collect();
        let options = format!("{} {base:?} {saved:?} {libraries:?}", session.options.debug);
        run.report.shard = Some(shard::split(&mut problems, index, count, &options));
    }
    let is_built_ahead =
        |problem: &Problem| problem.extent.is_of_library() && !session.options.fail_fast;
    let ahead = problems.iter().map(|(problem, _)| problem).filter(|own| is_built_ahead(own));
    let mut builds = build_ahead(&Vec::from_iter(ahead), &session.options)?.into_iter();
    let count = problems.len();
    for (index, (problem, cases)) in problems.into_iter().enumerate() {
        if count > MOST_TOLD_IN_FULL {
            let path = run.path_of(&problem).unwrap_or_default();
            let label = format!("{}/{count} {}", index + 1, path.display());
            session.options.tell(Progress::Problem(&label));
        }
        let judge = match is_built_ahead(&problem).then(|| builds.next()).flatten() {
            Some(built) => {
                built.and_then(|own| Judge::of_built(&problem, own, &cases, &session.options))
            }
            None => session.judge(&problem, &cases),
        };
        let part = judge.and_then(|judge| run.judge(judge, on_built));
        run.add(&problem, part)?;
        // Shards must agree on their fingerprint, which takes in every problem.
        if session.options.fail_fast
            && plan.shard.is_none()
            && run.report.outcome() != Outcome::Passed
        {
            break;
        }
    }
    let mut report = run.report;
    if let Some((file, saved)) = saved {
        regress::set_saved_baseline(&mut report, file, saved);
    }
    leaderboard::add(&mut report);
    regress::classify(&mut report);
    Ok(session.finish(report))
}

/// Problems, each with the cases to judge.
type Selected = Vec<(Problem, Selection)>;

struct Run<'a> {
    session: &'a Session,
    plan: &'a Plan,
    base: Option<Base>,
    report: Report,
}

impl Run<'_> {
    fn problems(&mut self) -> Result<(Selected, Vec<Library>)> {
        let (request, recursive) = (&self.session.request, self.plan.recursive);
        let (mut problems, libraries) = match (recursive, request.names_solutions()) {
            (true, false) => self.all_problems()?,
            (_, true) => (Vec::new(), Survey::of_named(request, !recursive)?),
            (false, false) => Default::default(),
        };
        if libraries.is_empty() && (request.names_solutions() || !recursive) {
            ensure!(!recursive, "with --recursive, only a library's test files can be named");
            return Ok((self.session.problems()?, libraries));
        }
        let (tests, notices) =
            library::load(self.session, &libraries, self.plan.shard, !problems.is_empty())?;
        let (warnings, errors) = notices.sorted(self.session.options.strict);
        self.report.warnings.extend(warnings);
        self.report.errors.extend(errors);
        problems.extend(tests);
        Ok((self.session.with_cases(problems)?, libraries))
    }

    /// A problem that cannot be loaded is an error of the run, but the others are still judged.
    fn all_problems(&mut self) -> Result<(Vec<Problem>, Vec<Library>)> {
        let survey = Survey::below(Path::new("."), &self.session.request)?;
        let found = &survey.search;
        ensure!(
            !(found.problems.is_empty()
                && found.errors.is_empty()
                && found.caseless.is_empty()
                && survey.libraries.is_empty()),
            "no problem below {}: a problem is a folder with solutions and cases",
            std::env::current_dir()?.display()
        );
        self.report.errors.clone_from(&found.errors);
        let is_caseless =
            |folder: &PathBuf| format!("{} has solutions but no cases", folder.display());
        self.report.errors.extend(found.caseless.iter().map(is_caseless));
        let mut problems = Vec::new();
        for folder in &found.problems {
            match self.session.load(folder).with_context(|| folder.display().to_string()) {
                Ok(loaded) => problems.extend(loaded),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => self.report.errors.push(format!("{error:#}")),
            }
        }
        // A library's tests name their own cases, so none of them can have lost these.
        let is_only_library = found.problems.is_empty() && !survey.libraries.is_empty();
        let list =
            if is_only_library { &mut self.report.warnings } else { &mut self.report.errors };
        list.extend(unused_cases(&found.stray_inputs, &problems));
        if let Some(base) = &self.base {
            let lists_removed = self.session.patterns.is_empty();
            base.note_lost_problems(self.session, &survey, lists_removed, &mut self.report);
        }
        Ok((problems, survey.libraries))
    }

    /// In the report. A run of one problem has none.
    fn path_of(&self, problem: &Problem) -> Option<PathBuf> {
        let folder = self.plan.recursive.then_some(&*problem.root);
        match &problem.extent {
            Extent::OfLibrary(path) => Some(path.into()),
            Extent::Part(name) => {
                Some(relative_to(&folder.unwrap_or(Path::new("")).join(name), Path::new("")))
            }
            Extent::Whole | Extent::Parts(_) => folder.map(PathBuf::from),
        }
    }

    fn add(&mut self, problem: &Problem, part: Result<Report>) -> Result<()> {
        let path = self.path_of(problem);
        let mut part = match part {
            Ok(part) => part,
            Err(error) if is_fatal(&error) || path.is_none() => return Err(error),
            Err(error) if problem.extent.is_of_library() => {
                let files: Vec<_> = problem.solutions.iter().map(|own| &*own.name).collect();
                let text = format!("cannot judge {}: {error:#}", files.join(", "));
                Report::of_error(Workflow::Run, text)
            }
            Err(error) => Report::of_error(Workflow::Run, format!("{error:#}")),
        };
        if let Some(path) = path {
            part.move_below(&path.to_string_lossy());
        }
        report::absorb(&mut self.report, part);
        Ok(())
    }

    fn judge(&mut self, mut judge: Judge, on_built: &mut dyn FnMut(&Judge)) -> Result<Report> {
        let problem = judge.problem;
        on_built(&judge);
        let is_of_library = problem.extent.is_of_library();
        if let Some(shard) = self.report.shard.as_mut().filter(|_| !is_of_library) {
            shard::add_build_inputs(shard, &judge);
        }
        let table = reuse::around(&mut judge, |judge| {
            judge.scheduler().run(&judge.solutions(), &judge.cases)
        })?;
        let Some(base) = &self.base else {
            return self.session.audited_report(&judge, Workflow::Run, table);
        };
        // Somebody has to judge the cases that only the base has.
        let is_in_charge = |(index, _)| match problem.score_grader() {
            Some(_) => !judge.cases.is_empty(),
            None => index == 1 || is_of_library,
        };
        let takes_removed_cases =
            self.session.patterns.is_empty() && self.plan.shard.is_none_or(is_in_charge);
        base.report(self.session, &judge, table, takes_removed_cases)
    }
}

/// An error for each of these inputs that is not a case of any problem.
fn unused_cases(inputs: &[PathBuf], problems: &[Problem]) -> Vec<String> {
    if inputs.is_empty() {
        return Vec::new();
    }
    let cases = problems.iter().flat_map(|problem| problem.tests.cases());
    let used: HashSet<_> = cases.map(|case| case.input.canonicalize().ok()).collect();
    let unused = inputs.iter().filter(|input| !used.contains(&input.canonicalize().ok()));
    let error = |input: &PathBuf| {
        format!("{} is a case, but there are no solutions for it", input.display())
    };
    unused.map(error).collect()
}
