//! Judges another commit's solutions beside today's, on today's cases.

use super::checkout::Checkout;
use super::classify::baseline;
use super::slowdown;
use crate::comparison::{Comparison, Mode};
use crate::files::{Decoding, Scratch, TextFile, relative_to};
use crate::judge::{BuiltSolution, Judge};
use crate::language::Source;
use crate::model::{Baseline, Report, SolutionReport, Verdict, Workflow};
use crate::problem::{Problem, Request, Selection, Solution, Store, search, solutions_in};
use crate::report;
use crate::workflow::session::Session;
use anyhow::Result;
use std::path::Path;

/// The problem's solutions as the commit has them; only the named ones, if any were named.
fn old_solutions(problem: &Problem, checkout: &Checkout) -> Result<(Vec<Solution>, Vec<Scratch>)> {
    let (mut old, scratch) = match checkout.counterpart(&problem.root) {
        Some(root) => solutions_in(&root, &problem.languages)?,
        None => Default::default(),
    };
    if problem.solutions.iter().any(|solution| solution.named) {
        let twin = |new: &Solution| {
            let source = Source::at(&checkout.counterpart(new.path()?)?);
            let found = old.iter().find(|old| old.name == new.name).cloned();
            found.or(Some(Solution::new(new.name.clone(), source, new.expected.clone())))
        };
        old = problem.solutions.iter().filter_map(twin).collect();
    }
    Ok((old, scratch))
}

pub fn run_against(
    session: &Session,
    judge: &Judge,
    checkout: &Checkout,
    max_slowdown: f64,
) -> Result<Report> {
    let (old, _files) = old_solutions(judge.problem, checkout)?;
    let today = judge.solutions();
    let column_of = |name: &str| today.iter().position(|new| new.solution.name == name);
    let (kept, removed): (Vec<_>, Vec<_>) =
        old.into_iter().partition(|old| column_of(&old.name).is_some());
    let columns: Vec<_> = kept.iter().filter_map(|old| column_of(&old.name)).collect();
    let mut kept = judge.programs.build_solutions(&kept)?;
    for old in &mut kept {
        old.solution.name = format!("{} at {}", old.solution.name, checkout.reference);
    }
    // The same build is the same solution: it is run once, and cannot have become slower.
    let identity = |built: &BuiltSolution| built.program().map(|program| program.identity.clone());
    let is_changed = |old: &BuiltSolution, column: usize| {
        identity(old).is_none() || identity(old) != identity(today[column])
    };
    let mut all = today.clone();
    all.extend(
        kept.iter().zip(&columns).filter(|(old, c)| is_changed(old, **c)).map(|(old, _)| old),
    );
    let mut table = judge.scheduler().run(&all, &judge.cases)?;
    let mut old_outcomes = table.solutions.split_off(today.len()).into_iter();
    let new_outcomes = table.solutions.clone();
    let mut report = session.report(judge, Workflow::Run, table);

    let (mut before, mut slowdowns) = (Vec::new(), Vec::new());
    for (old, column) in kept.iter().zip(columns) {
        let new = &report.solutions[column];
        let ran = is_changed(old, column).then(|| old_outcomes.next()).flatten();
        let outcome = ran.as_ref().unwrap_or(&new_outcomes[column]);
        let mut result =
            report::solution_entry(old, outcome, &report.problems[0].cases, report.partial);
        result.name.clone_from(&new.name);
        if let (true, Some(old), Some(program)) =
            (ran.is_some(), old.program(), today[column].program())
        {
            slowdowns.extend(slowdown::find(
                judge,
                [(old, &result), (program, new)],
                max_slowdown,
            )?);
        }
        if result.verdict == Verdict::Ce {
            let name = &old.solution.name;
            report
                .warnings
                .push(format!("{name} does not compile, so there is nothing to compare with"));
        }
        before.push(result);
    }
    before.extend(removed.into_iter().map(|old| gone("", old.name)));
    report.warnings.extend(untested_cases(judge, checkout, &report));
    let label = format!("{} ({:.9})", checkout.reference, checkout.commit);
    report.baseline = Some(Baseline { slowdowns, ..baseline(label, before) });
    Ok(report)
}

fn gone(problem: &str, name: String) -> SolutionReport {
    SolutionReport {
        name,
        problem: problem.into(),
        message: Some("removed".into()),
        ..SolutionReport::default()
    }
}

/// The solutions of the problems that the commit has and today's tree has not.
pub fn removed_problems(checkout: &Checkout, today: &[(Problem, Selection)]) -> Result<Baseline> {
    let mut solutions = Vec::new();
    let kept: Vec<_> =
        today.iter().filter_map(|(problem, _)| checkout.counterpart(&problem.root)).collect();
    if let Some(start) = checkout.counterpart(Path::new(".")) {
        for folder in search(&start)?.problems.iter().filter(|folder| !kept.contains(folder)) {
            let path = relative_to(folder, &start).display().to_string();
            let old = Problem::load(folder, &Request::default()).map(|problem| problem.solutions);
            solutions.extend(old.into_iter().flatten().map(|old| gone(&path, old.name)));
        }
    }
    Ok(baseline(checkout.reference.clone(), solutions))
}

/// Old and new may both fail a case only because the case is new, which is no regression.
fn untested_cases(judge: &Judge, checkout: &Checkout, report: &Report) -> Option<String> {
    let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
    let is_as_before = |file: &Path| {
        checkout.counterpart(file).is_some_and(|old| {
            let [old, new] = [&*old, file].map(|path| TextFile::new(path, Decoding::Raw));
            exact.accepts(&old, &new).unwrap_or(false)
        })
    };
    let fails = |index: usize| {
        report.solutions.iter().any(|solution| solution.is_unexpected(&solution.cases[index]))
    };
    let mut failed = judge.cases.iter().enumerate().filter(|(index, _)| {
        fails(*index) && !matches!(judge.problem.tests.store, Store::Packed { .. })
    });
    let (_, case) = failed.find(|(_, case)| {
        !case.answer.iter().chain([&case.input]).all(|file| is_as_before(file))
    })?;
    Some(format!(
        "the failing case {} is new or changed since {}; if the old solution fails it too, it counts as still failing",
        case.name, checkout.reference
    ))
}
