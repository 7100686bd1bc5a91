//! `--reuse`: passes of earlier runs take the place of new ones. The cache has one note for each
//! program under a problem's conditions, which lists the cases that it passed.

mod keys;
mod pass;

use crate::judge::{CaseOutcome, CaseRun, Judge, KnownOutcomes, Table, in_parallel};
use crate::model::Verdict;
use crate::problem::{Notices, Weight};
use anyhow::Result;
use pass::Pass;
use std::collections::{BTreeMap, HashSet};

/// Past this many in one note, the passes on cases that this run does not have are dropped.
const MOST_PASSES: usize = 20_000;

/// By the key of the case.
type Passes = BTreeMap<String, Pass>;

/// Gives the judge the passes that still hold before it runs, and keeps the new ones afterwards.
pub fn around(judge: &mut Judge, run: impl FnOnce(&Judge) -> Result<Table>) -> Result<Table> {
    if !judge.problem.reuse {
        judge.make_unknown_cases()?;
        let table = run(judge)?;
        forget_refuted(judge, &table)?;
        return Ok(table);
    }
    let keys = Keys::of(judge)?;
    judge.remember(keys.earlier_passes(judge));
    judge.make_unknown_cases()?;
    let table = run(judge)?;
    let mut notices = keys.notices.clone();
    if let Err(error) = keys.record(judge, &table) {
        notices.add(Weight::Advice, format!("passes cannot be kept: {error:#}"));
    }
    judge.notices.append(notices);
    Ok(table)
}

/// A program that passes only sometimes must not get its old pass back once it is seen to fail.
pub fn forget_refuted(judge: &Judge, table: &Table) -> Result<()> {
    let mut outcomes = table.solutions.iter().flat_map(|solution| solution.cases());
    if outcomes.any(is_failure) && judge.options.toolchains.cache.has_notes() {
        _ = Keys::of(judge)?.record(judge, table);
    }
    Ok(())
}

fn is_failure(outcome: &CaseOutcome) -> bool {
    outcome.run().is_some() && outcome.verdict() != Verdict::Ac
}

/// In the order of a table's columns and rows. What has none is always run.
#[derive(Default)]
struct Keys {
    programs: Vec<Option<blake3::Hash>>,
    cases: Vec<Option<String>>,
    notices: Notices,
}

impl Keys {
    fn of(judge: &Judge) -> Result<Self> {
        let mut own = Self::default();
        let mut note_unknown = |what: &str| {
            let text = format!("no pass is reused for {what}, as not all that it reads is known");
            own.notices.add(Weight::Advice, text);
        };
        let conditions = match keys::conditions(judge) {
            Ok(conditions) => conditions,
            Err(what) => {
                if judge.runner.faults().is_empty() {
                    note_unknown(&what);
                }
                return Ok(own);
            }
        };
        for built in &judge.programs.solutions {
            let key = built.program().map(|program| keys::of_program(program, &conditions));
            if key == Some(None) {
                note_unknown(&built.solution.name);
            }
            own.programs.push(key.flatten());
        }
        let key_of_case = |row: usize| Ok(keys::of_case(judge, judge.cases[row]));
        own.cases = in_parallel(judge.options.jobs, judge.cases.len(), key_of_case)?;
        Ok(own)
    }

    fn earlier_passes(&self, judge: &Judge) -> KnownOutcomes {
        let cache = &judge.options.toolchains.cache;
        let mut known = KnownOutcomes::new();
        for (built, key) in judge.programs.solutions.iter().zip(&self.programs) {
            let (Some(program), Some(key)) = (built.program(), key) else { continue };
            let passes: Passes = cache.note(*key).unwrap_or_default();
            for (case, key) in judge.cases.iter().zip(&self.cases) {
                let pass = key.as_ref().and_then(|key| passes.get(key));
                if let Some(pass) = pass.filter(|pass| pass.run != cache.visit) {
                    known.insert((program.identity.clone(), case.id), pass.outcome());
                }
            }
        }
        known
    }

    /// Each new run replaces what was kept for its case: with a pass, or with nothing.
    fn record(&self, judge: &Judge, table: &Table) -> Result<()> {
        let cache = &judge.options.toolchains.cache;
        let mut still_holds = vec![None; self.cases.len()];
        for (outcomes, key) in table.solutions.iter().zip(&self.programs) {
            let new_runs: Vec<(usize, &CaseRun)> = (outcomes.cases().iter().enumerate())
                .filter_map(|(row, outcome)| Some((row, outcome.run().filter(|run| !run.reused)?)))
                .collect();
            let (Some(key), false) = (key, new_runs.is_empty()) else { continue };
            // It is read anew, as another shard may have added to it meanwhile.
            let (mut passes, mut has_changed) =
                (cache.note::<Passes>(*key).unwrap_or_default(), false);
            for (row, run) in new_runs {
                let Some(case) = &self.cases[row] else { continue };
                // The case may have been edited between the making of its key and the run.
                let is_unchanged = || keys::of_case(judge, judge.cases[row]).as_ref() == Some(case);
                match Pass::of(run, &judge.runner, cache.visit) {
                    None => has_changed |= passes.remove(case).is_some(),
                    Some(pass)
                        if judge.problem.reuse
                            && *still_holds[row].get_or_insert_with(is_unchanged) =>
                    {
                        passes.insert(case.clone(), pass);
                        has_changed = true;
                    }
                    Some(_) => {}
                }
            }
            if passes.len() > MOST_PASSES {
                let current: HashSet<_> = self.cases.iter().flatten().collect();
                passes.retain(|case, _| current.contains(case));
            }
            if has_changed {
                cache.write_note(*key, &passes)?;
            }
        }
        Ok(())
    }
}
