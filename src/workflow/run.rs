//! `run`: every solution on every case, of one problem or of many.

use super::finding::Finder;
use super::leaderboard;
use super::regress::{self, Base};
use super::reuse;
use super::session::{Session, is_fatal};
use super::shard;
use crate::files::without_dots;
use crate::judge::{Judge, build_ahead};
use crate::model::{Outcome, Progress, Report, Workflow};
use crate::problem::library::Library;
use crate::problem::{Extent, Problem};
use crate::report;
use anyhow::Result;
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
    let Plan { recursive, shard, .. } = *plan;
    let (base, report) = (run.base.as_ref(), &mut run.report);
    let (mut problems, libraries) =
        Finder { session, recursive, shard, base, report }.problems()?;
    if let Some((index, count)) = plan.shard {
        let base = run.base.as_ref().map(Base::identity);
        let saved = saved.as_ref().map(|(_, report)| serde_json::json!(report.solutions));
        let libraries: Vec<_> = libraries.iter().map(Library::fingerprint).collect();
        let options = format!("{} {base:?} {saved:?} {libraries:?}", session.options.debug);
        let whole = problems.iter().filter(|(own, cases)| cases.len() == own.tests.cases().len());
        let paths = whole.filter_map(|(problem, _)| run.path_of(problem));
        let whole = paths.map(|path| path.to_string_lossy().into()).collect();
        let mut shard = shard::split(&mut problems, index, count, &options);
        if shard.filtered {
            shard.unfiltered_problems = whole;
        }
        run.report.shard = Some(shard);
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
            && run.report.outcome_so_far() != Outcome::Passed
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

struct Run<'a> {
    session: &'a Session,
    plan: &'a Plan,
    base: Option<Base>,
    report: Report,
}

impl Run<'_> {
    /// In the report. A run of one problem has none.
    fn path_of(&self, problem: &Problem) -> Option<PathBuf> {
        let folder = self.plan.recursive.then_some(&*problem.root);
        match &problem.extent {
            Extent::OfLibrary(path) => Some(path.into()),
            Extent::Part(name) => Some(without_dots(&folder.unwrap_or(Path::new("")).join(name))),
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
