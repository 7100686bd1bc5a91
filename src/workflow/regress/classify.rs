//! Sorts each result by what became of it.

use crate::model::{Baseline, CaseResult, Change, ChangeKind, Report, SolutionReport, Verdict};
use anyhow::Result;
use std::collections::HashMap;
use std::path::Path;

pub fn saved_baseline(file: &Path) -> Result<Baseline> {
    Ok(baseline(file.display().to_string(), crate::report::load(file)?.solutions))
}

/// Keeps only the verdicts of an earlier run.
pub fn baseline(label: String, mut solutions: Vec<SolutionReport>) -> Baseline {
    for case in solutions.iter_mut().flat_map(|solution| &mut solution.cases) {
        *case = CaseResult::without_run(&case.name, case.verdict, case.message.take());
    }
    Baseline { label, solutions, ..Baseline::default() }
}

/// A verdict, and whether it counts as a failure.
type State = Option<(Verdict, bool)>;

fn kind(before: State, after: State) -> Option<ChangeKind> {
    Some(match (before.map(|state| state.1), after.map(|state| state.1)) {
        (Some(false), Some(true)) => ChangeKind::NewlyFailing,
        (Some(true), Some(true)) => ChangeKind::StillFailing,
        (Some(true), Some(false)) => ChangeKind::Fixed,
        (None, Some(true)) => ChangeKind::NewAndFailing,
        (None, Some(false)) => ChangeKind::New,
        (Some(_), None) => ChangeKind::Removed,
        (Some(false), Some(false)) | (None, None) => return None,
    })
}

/// A case's name, or none for the whole solution; then its state before and after.
type Step<'a> = (Option<&'a str>, State, State);

/// Fills in the changes, if the report has a baseline.
pub fn classify(report: &mut Report) {
    let Some(baseline) = &mut report.baseline else { return };
    let key = |solution: &SolutionReport| (solution.problem.clone(), solution.name.clone());
    let mut earlier: HashMap<_, _> = baseline.solutions.iter().map(|old| (key(old), old)).collect();
    let mut steps = Vec::new();
    for new in &report.solutions {
        let old = earlier.remove(&key(new));
        let own = whole_step(old, new, report.partial).into_iter().chain(case_steps(
            old,
            new,
            report.partial,
        ));
        steps.extend(own.map(|step| (new, step)));
    }
    // A run of a few named solutions says nothing of the others.
    if !report.solutions.iter().any(|solution| solution.named) {
        let removed = baseline.solutions.iter().filter(|old| earlier.contains_key(&key(old)));
        steps.extend(removed.map(|old| (old, (None, Some((old.verdict, false)), None))));
    }
    let change = |(solution, (case, before, after)): (&SolutionReport, Step)| {
        Some(Change {
            kind: kind(before, after)?,
            problem: solution.problem.clone(),
            solution: solution.name.clone(),
            case: case.map(String::from),
            before: before.map(|state| state.0),
            after: after.map(|state| state.0),
        })
    };
    baseline.changes = steps.into_iter().filter_map(change).collect();
    baseline.changes.sort_by_key(|change| change.kind);
}

/// For the failures that belong to no case: a compile error, or a failure that is owed.
fn whole_step<'a>(
    old: Option<&SolutionReport>,
    new: &SolutionReport,
    partial: bool,
) -> Option<Step<'a>> {
    let is_uncompiled = |solution: &SolutionReport| solution.verdict == Verdict::Ce;
    let fails = new.own_failure().is_some();
    let failed = |old: &SolutionReport| {
        old.own_failure().is_some() && (!fails || is_uncompiled(old) == is_uncompiled(new))
    };
    let is_mended = new.as_expected && old.is_some_and(|old| !partial || is_uncompiled(old));
    (fails || is_mended)
        .then(|| (None, old.map(|old| (old.verdict, failed(old))), Some((new.verdict, fails))))
}

/// A case that was not run before, as by a solution that did not compile, excuses nothing.
fn case_steps<'a>(
    old: Option<&'a SolutionReport>,
    new: &'a SolutionReport,
    partial: bool,
) -> Vec<Step<'a>> {
    let state = |solution: &SolutionReport, case: &CaseResult| {
        (case.verdict != Verdict::Skip).then(|| (case.verdict, solution.is_unexpected(case)))
    };
    let earlier =
        old.iter().flat_map(|old| old.cases.iter().map(|case| (&*case.name, state(old, case))));
    let mut before: HashMap<_, _> = earlier.clone().collect();
    let mut steps = Vec::new();
    for case in &new.cases {
        let (before, after) = (before.remove(&*case.name).flatten(), state(new, case));
        let is_told_already = before.is_none()
            && new.as_expected
            && old.is_some_and(|old| old.verdict == Verdict::Ce);
        steps.extend((after.is_some() && !is_told_already).then_some((
            Some(&*case.name),
            before,
            after,
        )));
    }
    let removed = earlier.filter(|(name, _)| !partial && before.contains_key(name));
    steps.extend(removed.map(|(name, state)| (Some(name), state, None)));
    steps
}
