//! Sorts each result by what became of it.

use crate::model::{Baseline, CaseResult, Change, ChangeKind, Report, SolutionReport, Verdict};
use std::collections::{HashMap, HashSet};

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

/// Fills in the changes, if the report has a baseline.
pub fn classify(report: &mut Report) {
    let Some(baseline) = &mut report.baseline else { return };
    let mut changes = Vec::new();
    let mut add = |solution: &SolutionReport, case: Option<&str>, before: State, after: State| {
        changes.extend(kind(before, after).map(|kind| Change {
            kind,
            problem: solution.problem.clone(),
            solution: solution.name.clone(),
            case: case.map(String::from),
            before: before.map(|state| state.0),
            after: after.map(|state| state.0),
        }));
    };
    let key = |solution: &SolutionReport| (solution.problem.clone(), solution.name.clone());
    let whole = |solution: &SolutionReport| (solution.verdict, solution.own_failure().is_some());
    let mut earlier: HashMap<_, _> = baseline.solutions.iter().map(|old| (key(old), old)).collect();
    for new in &report.solutions {
        let old = earlier.remove(&key(new));
        if old.is_some() || new.own_failure().is_some() {
            // Not compiling is a failure of its own, whatever else was wrong before.
            let before = old.map(whole).map(|(verdict, failed)| {
                (verdict, failed && (verdict == Verdict::Ce || new.verdict != Verdict::Ce))
            });
            let is_unknown = new.own_failure().is_none()
                && (new.verdict == Verdict::Skip
                    || (report.partial && before.is_some_and(|b| b.0 != Verdict::Ce)));
            if !is_unknown {
                add(new, None, before, Some(whole(new)));
            }
        }
        let before: HashMap<_, _> = old
            .iter()
            .flat_map(|old| old.cases.iter().map(|case| (&*case.name, (*old, case))))
            .collect();
        let state =
            |solution: &SolutionReport, case: &CaseResult| match (solution.verdict, case.verdict) {
                (Verdict::Ce, _) => Some((Verdict::Ce, true)),
                (_, Verdict::Skip) => None,
                (_, verdict) => Some((verdict, solution.is_unexpected(case))),
            };
        for case in new.cases.iter().filter(|case| case.verdict != Verdict::Skip) {
            add(
                new,
                Some(&case.name),
                before.get(&*case.name).and_then(|(old, case)| state(old, case)),
                state(new, case),
            );
        }
        let present: HashSet<_> = new.cases.iter().map(|case| &case.name).collect();
        for case in old
            .iter()
            .flat_map(|old| &old.cases)
            .filter(|case| !report.partial && !present.contains(&case.name))
        {
            add(new, Some(&case.name), Some((case.verdict, false)), None);
        }
    }
    // A run of a few named solutions says nothing of the others.
    if !report.solutions.iter().any(|solution| solution.named) {
        for old in baseline.solutions.iter().filter(|old| earlier.contains_key(&key(old))) {
            add(old, None, Some(whole(old)), None);
        }
    }
    changes.sort_by_key(|change| change.kind);
    baseline.changes = changes;
}
