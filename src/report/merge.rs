//! Several reports as one.

use super::load::align;
use crate::model::{Baseline, Report, SolutionReport, Verdict, Workflow};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{HashMap, HashSet};

/// Each report comes with its file's name. Shards must be all there, and from one run. Other
/// reports may be merged as long as they do not overlap.
pub fn merge(mut reports: Vec<(String, Report)>) -> Result<Report> {
    check_shards(&reports)?;
    check_limits(&reports)?;
    reports.sort_by_key(|(_, report)| report.shard.as_ref().map(|shard| shard.index));
    let mut reports = reports.into_iter();
    let (first, mut merged) = reports.next().context("there is no report")?;
    let shard = merged.shard.take();
    if reports.len() == 0 && shard.is_none() {
        return Ok(merged);
    }
    for (file, report) in reports {
        let mergeable = [merged.command, report.command] == [Workflow::Run; 2];
        ensure!(
            mergeable,
            "{first} and {file} cannot be merged: only reports of `cpjudge run` can"
        );
        merged.elapsed_ms.0 = merged.elapsed_ms.0.max(report.elapsed_ms.0);
        absorb(&mut merged, report);
    }
    merged.partial = shard.map_or(merged.partial, |shard| shard.filtered);
    align(&mut merged).context("the reports overlap")?;
    for solution in &mut merged.solutions {
        let problem = merged.problems.iter().find(|problem| problem.path == solution.problem);
        solution.settle(merged.partial, problem.and_then(|problem| problem.scoring.as_ref()));
    }
    // Every shard carries a whole saved baseline, or its own part of a commit's.
    let Some(Baseline { solutions, is_whole, scorings, .. }) = &mut merged.baseline else {
        return Ok(merged);
    };
    for old in solutions {
        let cases = merged
            .problems
            .iter()
            .filter(|problem| problem.path == old.problem)
            .flat_map(|problem| &problem.cases);
        let positions: HashMap<_, _> = cases.map(|case| (&case.name, case.position)).collect();
        // Only the shard that has a case knows whether it was edited.
        old.cases.sort_by_key(|case| !case.case_edited);
        let mut seen = HashSet::new();
        old.cases.retain(|case| seen.insert(case.name.clone()));
        old.cases.sort_by_key(|case| positions.get(&case.name).copied().unwrap_or(usize::MAX));
        if !*is_whole {
            old.settle(merged.partial, scorings.get(&old.problem));
        }
    }
    Ok(merged)
}

fn check_shards(reports: &[(String, Report)]) -> Result<()> {
    let Some((first, model)) =
        reports.iter().find_map(|(file, report)| Some((file, report.shard.as_ref()?)))
    else {
        return Ok(());
    };
    let mut seen = HashMap::new();
    for (file, report) in reports {
        if let (None, [], [error, ..]) = (&report.shard, &report.solutions[..], &report.errors[..])
        {
            bail!("{file} is from a run that judged nothing: {error}");
        }
        let shard = report.shard.as_ref().with_context(|| {
            format!("{file} is foreign: it is a whole run, but {first} is a shard")
        })?;
        ensure!(
            (&shard.fingerprint, shard.count) == (&model.fingerprint, model.count),
            "{file} is a foreign shard: its solutions, cases, settings or shard count differ from those of {first}"
        );
        if let Some(other) = seen.insert(shard.index, file) {
            bail!("shard {}/{} is repeated: in {other} and in {file}", shard.index, shard.count);
        }
    }
    match (1..=model.count).find(|index| !seen.contains_key(index)) {
        Some(missing) => bail!("shard {missing}/{} is missing", model.count),
        None => Ok(()),
    }
}

/// A limit that each shard derives for itself may come out differently on each machine.
fn check_limits(reports: &[(String, Report)]) -> Result<()> {
    let mut limits = HashMap::new();
    for (file, report) in reports.iter().filter(|(_, report)| report.shard.is_some()) {
        for problem in &report.problems {
            let Some(limit) = problem.time_limit_ms else { continue };
            let (first, first_limit) = *limits.entry(&problem.path).or_insert((file, limit));
            ensure!(
                limit == first_limit,
                "{file} is a foreign shard: it judged {} with a time limit of {limit}, and {first} with {first_limit}; give every shard the same --time-limit",
                problem.name
            );
        }
    }
    Ok(())
}

/// Adds one report's contents to another's.
pub fn absorb(into: &mut Report, from: Report) {
    into.partial |= from.partial;
    for (list, more) in [(&mut into.warnings, from.warnings), (&mut into.errors, from.errors)] {
        let known: HashSet<_> = list.iter().cloned().collect();
        list.extend(more.into_iter().filter(|text| !known.contains(text)));
    }
    for problem in from.problems {
        match into.problems.iter_mut().find(|known| known.path == problem.path) {
            Some(known) => {
                let names: HashSet<_> = known.cases.iter().map(|case| case.name.clone()).collect();
                known
                    .cases
                    .extend(problem.cases.into_iter().filter(|case| !names.contains(&case.name)));
            }
            None => into.problems.push(problem),
        }
    }
    join(&mut into.solutions, from.solutions);
    if let Some(baseline) = from.baseline {
        let known = into.baseline.get_or_insert_default();
        known.label = baseline.label;
        known.is_whole |= baseline.is_whole;
        known.slowdowns.extend(baseline.slowdowns);
        known.scorings.extend(baseline.scorings);
        join(&mut known.solutions, baseline.solutions);
    }
}

fn join(solutions: &mut Vec<SolutionReport>, more: Vec<SolutionReport>) {
    for mut solution in more {
        match solutions
            .iter_mut()
            .find(|known| (&known.problem, &known.name) == (&solution.problem, &solution.name))
        {
            Some(known) => {
                known.cases.append(&mut solution.cases);
                known.gradings.append(&mut solution.gradings);
                known.toolchain_fault =
                    known.toolchain_fault.take().or(solution.toolchain_fault.clone());
                if solution.verdict == Verdict::Ce {
                    *known = SolutionReport { cases: std::mem::take(&mut known.cases), ..solution };
                }
            }
            None => solutions.push(solution),
        }
    }
}
