//! `run`: every solution on every case, of one problem or of many.

use super::regress::{self, Checkout};
use super::session::Session;
use super::shard;
use crate::judge::Judge;
use crate::model::{Outcome, Report, Workflow};
use crate::problem::{Problem, Selection, search};
use crate::report;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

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
        self.recursive || self.shard.is_some() || !matches!(self.against, Against::Expectations)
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
    let (mut saved, mut base) = (None, None);
    match &plan.against {
        Against::Expectations => {}
        Against::SavedRun(file) => saved = Some(regress::saved_baseline(file)?),
        Against::Commit { reference, max_slowdown } => {
            base = Some((Checkout::of(reference)?, *max_slowdown));
        }
    }
    let mut report = Report::new(Workflow::Run);
    let mut problems =
        if plan.recursive { all_problems(session, &mut report)? } else { vec![session.problem()?] };
    if let Some((index, count)) = plan.shard {
        let commit = base.as_ref().map(|(checkout, _)| &checkout.commit);
        let options = format!("{:?} {commit:?}", session.options.debug);
        report.shard = Some(shard::split(&mut problems, index, count, &options)?);
    }
    if let (Some((checkout, _)), true) = (&base, plan.recursive && session.patterns.is_empty()) {
        report.baseline = Some(regress::removed_problems(checkout, &problems)?);
    }
    for (problem, cases) in problems {
        let judge = session.judge(&problem, &cases)?;
        on_built(&judge);
        if let Some(shard) = &mut report.shard {
            shard::add_to_fingerprint(shard, judge.programs.inputs());
        }
        let mut part = match &base {
            Some((checkout, slowdown)) => {
                regress::run_against(session, &judge, checkout, *slowdown)?
            }
            None => {
                let table = judge.scheduler().run(&judge.solutions(), &judge.cases)?;
                session.report(&judge, Workflow::Run, table)
            }
        };
        if plan.recursive {
            part.move_below(&problem.root.to_string_lossy());
        }
        report::absorb(&mut report, part);
        if session.options.fail_fast
            && report.shard.is_none()
            && report.outcome() != Outcome::Passed
        {
            break;
        }
    }
    report.baseline = saved.or(report.baseline);
    regress::classify(&mut report);
    Ok(session.finish(report))
}

/// A problem that cannot be loaded is an error of the run, but the others are still judged.
fn all_problems(session: &Session, report: &mut Report) -> Result<Vec<(Problem, Selection)>> {
    let found = search(Path::new("."))?;
    report.errors = found.errors;
    ensure!(
        !found.problems.is_empty() || !report.errors.is_empty(),
        "no problem below {}: a problem is a folder with solutions and cases",
        std::env::current_dir()?.display()
    );
    let mut problems = Vec::new();
    for folder in found.problems {
        match session.load(&folder).with_context(|| folder.display().to_string()) {
            Ok(problem) => problems.push(problem),
            Err(error) => report.errors.push(format!("{error:#}")),
        }
    }
    report.errors.extend(unused_cases(&found.stray_inputs, &problems));
    let selections = session.select_cases(&problems)?;
    Ok(problems.into_iter().zip(selections).filter(|(_, cases)| !cases.is_empty()).collect())
}

/// An error for each of these inputs that is not a case of any problem.
fn unused_cases(inputs: &[PathBuf], problems: &[Problem]) -> Vec<String> {
    if inputs.is_empty() {
        return Vec::new();
    }
    let cases = problems.iter().flat_map(|problem| problem.tests.cases());
    let used: HashSet<_> = cases.map(|case| case.input.canonicalize().ok()).collect();
    let unused = inputs.iter().filter(|input| !used.contains(&input.canonicalize().ok()));
    unused
        .map(|input| format!("{} is a case, but has no solutions to judge on it", input.display()))
        .collect()
}
