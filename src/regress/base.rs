//! Judges another commit's solutions beside today's, on today's cases.

use super::{Checkout, baseline, slowdown};
use crate::comparison::{Comparison, Mode};
use crate::files::{Decoding, TextFile, relative_to};
use crate::judge::{Entrant, Judge};
use crate::model::{Baseline, Report, SolutionReport, Verdict, Workflow};
use crate::problem::{Problem, Request, Solution, problem_folders};
use anyhow::Result;
use std::path::Path;

/// The problem's solutions as the commit has them; only the named ones, if any were named.
pub fn old_solutions(problem: &mut Problem, checkout: &Checkout) -> Result<Vec<Solution>> {
    let root = checkout.counterpart(&problem.root);
    let mut old = root.map(|root| problem.solutions_in(&root)).transpose()?.unwrap_or_default();
    if problem.solutions.iter().any(|solution| solution.named) {
        let twin = |new: &Solution| {
            let path = checkout.counterpart(new.path()?)?;
            let found = old.iter().find(|old| old.name == new.name).cloned();
            found.or(Some(Solution::at(new.name.clone(), &path, new.expected.clone())))
        };
        old = problem.solutions.iter().filter_map(twin).collect();
    }
    Ok(old)
}

pub fn run_against(
    judge: &Judge,
    checkout: &Checkout,
    old: &[Solution],
    max_slowdown: f64,
) -> Result<Report> {
    let twin = |name: &str| judge.entrants.iter().position(|new| new.report.name == name);
    let (kept, removed): (Vec<_>, Vec<_>) =
        old.iter().cloned().partition(|old| twin(&old.name).is_some());
    let mut entered = judge.enter(&kept)?;
    let columns: Vec<_> = kept.iter().filter_map(|old| twin(&old.name)).collect();
    for old in &mut entered {
        old.report.name = format!("{} at {}", old.report.name, checkout.reference);
    }
    // The same build is the same solution: it is run once, and cannot have become slower.
    let identity =
        |entrant: &Entrant| entrant.program.as_ref().map(|program| program.identity.clone());
    let is_changed = |old: &Entrant, column: usize| {
        identity(old).is_none() || identity(old) != identity(&judge.entrants[column])
    };
    let changed = entered
        .iter()
        .zip(&columns)
        .filter(|(old, column)| is_changed(old, **column))
        .map(|(old, _)| old);
    let mut table = judge
        .matrix(&judge.entrants.iter().chain(changed).collect::<Vec<_>>(), &judge.problem.cases)?;
    let mut old_results = table.solutions.split_off(judge.entrants.len()).into_iter();
    let mut report = judge.report(Workflow::Run, table);

    let (mut before, mut slowdowns) = (Vec::new(), Vec::new());
    for (old, column) in entered.iter().zip(columns) {
        let new = &report.solutions[column];
        let ran = is_changed(old, column).then(|| old_results.next()).flatten();
        let mut result = SolutionReport {
            name: new.name.clone(),
            expected: old.report.expected.clone(),
            ..ran.unwrap_or(new.clone())
        };
        result.settle(report.partial);
        if let (true, Some(old), Some(new_program)) =
            (is_changed(old, column), &old.program, &judge.entrants[column].program)
        {
            slowdowns.extend(slowdown::find(
                judge,
                [(old, &result), (new_program, new)],
                max_slowdown,
            )?);
        }
        if result.verdict == Verdict::Ce {
            report.warnings.push(format!(
                "{} does not compile, so there is nothing to compare with",
                old.report.name
            ));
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
pub fn removed_problems(checkout: &Checkout, today: &[Problem]) -> Result<Baseline> {
    let mut solutions = Vec::new();
    let kept: Vec<_> =
        today.iter().filter_map(|problem| checkout.counterpart(&problem.root)).collect();
    if let Some(start) = checkout.counterpart(Path::new(".")) {
        for folder in
            problem_folders(&start, &mut Vec::new())?.iter().filter(|folder| !kept.contains(folder))
        {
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
    let mut failed = judge
        .problem
        .cases
        .iter()
        .enumerate()
        .filter(|(index, _)| fails(*index) && !judge.problem.is_packed);
    let (_, case) = failed.find(|(_, case)| {
        !case.answer.iter().chain([&case.input]).all(|file| is_as_before(file))
    })?;
    Some(format!(
        "the failing case {} is new or changed since {}; if the old solution fails it too, it counts as still failing",
        case.name, checkout.reference
    ))
}
