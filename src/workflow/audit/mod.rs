//! The `audit` command answers "would these cases catch a mistake?". It judges the problem as `run`
//! does, and then examines the cases in three ways.
//!
//! `mistakes` runs changed copies of an accepted solution on the cases, and `gaps` searches for an
//! input that proves a surviving one wrong. `timing` finds which time limits are fair, and `advice`
//! gathers the remarks that fail nothing.

mod advice;
mod gaps;
mod inputs;
mod mistakes;
mod subject;
mod timing;

use super::gate::{self, Concluded, EVERYTHING};
use super::session::Session;
use crate::files::RealPath;
use crate::judge::{BuiltSolution, CaseOutcome, Judge, Programs};
use crate::model::{Audit, Doubt, MistakeResults, ReportKind, RunStatus, SolutionStatus};
use crate::problem::{Problem, Request, Solution};
use anyhow::{Result, ensure};
use gaps::GapSearch;
use inputs::InputSources;
use std::time::{Duration, Instant};
use subject::Subject;

/// An audit that runs out of time before it has tried this many mistakes shows too little.
const FEW_MISTAKES: usize = 10;

/// How `audit` is to work.
pub struct AuditOptions {
    pub seed: u64,
    /// How long the whole command should take. The mistakes get at least half of that, however
    /// long it takes to judge the problem.
    pub duration: Duration,
    /// Whether the inputs that prove gaps are saved.
    pub saves: bool,
}

/// One of the problem's solutions, with its outcome on each case.
#[derive(Clone, Copy)]
struct Judged<'a> {
    built: &'a BuiltSolution,
    outcomes: &'a [CaseOutcome],
    status: SolutionStatus,
}

/// Judges the problem, and then examines its cases.
pub fn audit(session: &Session, options: &AuditOptions) -> Result<Concluded> {
    let (problem, cases) = session.problem()?;
    let named = problem.solutions.iter().filter(|solution| solution.named).count();
    ensure!(named <= 1, "audit changes one solution: name one of the {named}");
    let whole = (named == 1).then(|| with_every_solution(session, &problem)).flatten();
    let solutions = solutions_of(&problem, whole.as_ref());
    let mut judge = std::thread::scope(|scope| {
        // One solution leaves a core free while it is built, and its mistakes will need its headers.
        if let ([only], 2..) = (&solutions[..], session.options.jobs) {
            let (problem, options) = (&problem, &session.options);
            scope.spawn(move || Programs::precompile(problem, only, options.debug, options));
        }
        Judge::new(&problem, &solutions, &cases, &session.options)
    })?;
    let table = judge.run_all(|scheduler| scheduler)?;
    let outcomes = table.solutions.clone();
    let mut report = gate::review(session, &judge, ReportKind::Audit, table)?;
    gate::weigh(session, &mut report, EVERYTHING, None);

    if report.status_so_far() != RunStatus::Untrusted {
        let each = judge.programs.solutions.iter().zip(&outcomes).zip(&report.solutions);
        let solutions: Vec<_> = each
            .map(|((built, outcome), entry)| Judged {
                built,
                outcomes: outcome.cases(),
                status: entry.status(),
            })
            .collect();
        let mut doubts = Vec::new();
        let audit = examine(session, &judge, &solutions, options, &mut doubts)?;
        report.doubts.extend(doubts);
        if audit.fails() {
            // What was left unchecked cannot undo a proof, so it is only a warning.
            gate::weigh(session, &mut report, &[], None);
        }
        report.problems[0].audit = Some(audit);
    }
    Ok(gate::conclude(session, report, EVERYTHING))
}

/// Loads the problem again with all its solutions, although the command line names one. Returns
/// `None` if that fails, or for a folder of loose sources, which may solve different problems.
fn with_every_solution(session: &Session, problem: &Problem) -> Option<Problem> {
    problem.solutions_folder.as_ref().or(problem.main_solution.as_ref().map(|it| &it.path))?;
    let part = problem.extent.part().map(String::from);
    Problem::load(
        &problem.root,
        &Request { solutions: Vec::new(), part, ..session.request().clone() },
    )
    .ok()
}

/// Returns the solutions of `problem`, and then the others of `whole`.
fn solutions_of(problem: &Problem, whole: Option<&Problem>) -> Vec<Solution> {
    let place = |solution: &Solution| solution.path().and_then(|path| path.real_path().ok());
    let is_new = |other: &&Solution| {
        problem.solutions.iter().all(|own| place(own) != place(other) && own.name != other.name)
    };
    let others = whole.into_iter().flat_map(|whole| &whole.solutions).filter(is_new);
    problem.solutions.iter().chain(others).cloned().collect()
}

/// Examines the cases of a problem that has been judged.
fn examine(
    session: &Session,
    judge: &Judge,
    solutions: &[Judged],
    options: &AuditOptions,
    doubts: &mut Vec<Doubt>,
) -> Result<Audit> {
    let share = || Instant::now() + options.duration / 8;
    let mut audit =
        Audit { time: timing::window(judge, solutions, share(), doubts)?, ..Audit::default() };
    audit.advice.extend(advice::duplicates(judge));
    audit.advice.extend(advice::recipes_that_ignore_seeds(judge)?);
    audit.advice.extend(advice::barely_caught(judge, solutions, share())?);

    let sources = InputSources::find(session, judge, doubts)?;
    audit.advice.extend(sources.advice.clone());
    audit.unreached_limits = sources
        .declared()
        .map(|format| advice::unreached_limits(judge, format))
        .transpose()?
        .flatten();

    let subject = match Subject::choose(judge, solutions, options.seed)? {
        Ok(subject) => subject,
        Err(why) => {
            doubts.push(Doubt::NoMistakeTried(why));
            return Ok(audit);
        }
    };
    let deadline = (session.started + options.duration).max(Instant::now() + options.duration / 2);
    let search = GapSearch::new(judge, &subject, solutions, &sources, options)?;
    let tried = mistakes::run_on_cases(judge, &subject, deadline, search.time_for_each())?;
    audit.advice.extend(tried.advice);
    doubts.extend(tried.is_starved.then_some(Doubt::TooBusy("whether the cases catch a mistake")));
    let survivors = search.run(tried.survivors, deadline)?;
    let results = MistakeResults { survivors, vouched_by: sources.vouched_by(), ..tried.counts };
    doubts.extend(doubts_about(&results, &sources));
    Ok(Audit { mistakes: Some(results), ..audit })
}

/// Returns the doubts that keep the mistakes from showing that the cases are strong: the main
/// reason, if there is one, and another if too few mistakes were tried.
fn doubts_about(results: &MistakeResults, sources: &InputSources) -> Vec<Doubt> {
    let open = || results.survivors.iter().filter(|survivor| !survivor.is_gap());
    let mut doubts = Vec::new();
    if results.judged() == 0 {
        doubts.push(Doubt::NoMistakeTried(match results.untried + results.unfinished {
            0 => format!("none can be made in {}", results.solution),
            _ => "the time was up before one had met every case; pass a longer --for".into(),
        }));
    } else if results.vouched_by.is_none() && open().next().is_some() {
        doubts.push(Doubt::NothingVouches(sources.place_for_format.clone()));
    } else if let Some(fault) = open().find_map(|survivor| survivor.search_fault.clone()) {
        doubts.push(Doubt::SurvivorNotSearched(fault));
    } else if open().any(|survivor| survivor.is_unsearched()) {
        doubts.push(Doubt::SurvivorNotSearched("the time was up; pass a longer --for".into()));
    } else if open().next().is_some() && sources.generator.is_none() {
        doubts.extend(sources.known.as_ref().and_then(|known| known.doubt.clone()));
    }
    let left = results.untried + results.unfinished;
    if (1..FEW_MISTAKES).contains(&results.judged()) && left > 0 {
        doubts.push(Doubt::FewMistakesTried(results.judged(), results.judged() + left));
    }
    doubts
}
