//! Schedules solutions × cases.

use super::{Entrant, Judge, Prepared, in_parallel};
use crate::model::{CaseInfo, CaseResult, Progress, SolutionReport, Verdict, counted};
use crate::problem::Case;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

pub struct Table {
    pub cases: Vec<CaseInfo>,
    pub solutions: Vec<SolutionReport>,
}

impl Table {
    /// Nothing has run yet.
    pub fn blank(entrants: &[&Entrant], cases: &[Case]) -> Self {
        let info = |case: &Case| CaseInfo {
            name: case.name.clone(),
            position: case.position,
            ..CaseInfo::default()
        };
        let skipped = || cases.iter().map(|case| CaseResult::skipped(&case.name)).collect();
        let blank =
            |entrant: &&Entrant| SolutionReport { cases: skipped(), ..entrant.report.clone() };
        Self {
            cases: cases.iter().map(info).collect(),
            solutions: entrants.iter().map(blank).collect(),
        }
    }
}

/// A case is prepared by the first task that needs it, and let go when the last has started.
#[derive(Default)]
struct Slot {
    prepared: Option<Arc<Prepared>>,
    visits: usize,
}

impl Judge<'_> {
    /// Case by case, so that all solutions meet the same conditions and few files exist at once.
    pub fn matrix(&self, entrants: &[&Entrant], cases: &[Case]) -> Result<Table> {
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_key(|index| !self.harness.urgent.contains(&cases[*index].name));
        let table = Mutex::new(Table::blank(entrants, cases));
        let lock_table = || table.lock().unwrap_or_else(PoisonError::into_inner);
        let slots: Vec<Mutex<Slot>> = cases.iter().map(|_| Mutex::default()).collect();
        let first_timeouts: Vec<_> =
            entrants.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
        let has_failed =
            AtomicBool::new(entrants.iter().any(|entrant| entrant.report.verdict == Verdict::Ce));

        let prepared = |index: usize| -> Result<Arc<Prepared>> {
            let mut slot = slots[index].lock().unwrap_or_else(PoisonError::into_inner);
            let prepared = match slot.prepared.take() {
                Some(prepared) => prepared,
                None => Arc::new(self.prepare(&cases[index])?),
            };
            slot.visits += 1;
            slot.prepared = Some(prepared.clone()).filter(|_| slot.visits < entrants.len());
            Ok(prepared)
        };
        let task = |task: usize| {
            let (index, column) = (order[task / entrants.len()], task % entrants.len());
            if self.harness.fail_fast && has_failed.load(Relaxed) {
                return Ok(Some(()));
            }
            let (entrant, case) = (entrants[column], prepared(index)?);
            let program =
                entrant.program.as_ref().filter(|_| index < first_timeouts[column].load(Relaxed));
            let result = match program
                .map(|p| (p, self.measured.get(&(p.identity.clone(), case.case.position))))
            {
                None => CaseResult::skipped(&case.case.name),
                Some((_, Some(measured))) => measured.clone(),
                Some((program, None)) => {
                    self.explain(program, &case, &self.judge(program, &case)?)?
                }
            };
            if result.verdict == Verdict::Tle && entrant.report.expected.is_met_by_timeout() {
                first_timeouts[column].fetch_min(index, Relaxed);
            } else if entrant.report.is_unexpected(&result) {
                has_failed.store(true, Relaxed);
                self.tell(Progress::Failure(&format!(
                    "{} on {}: {}",
                    entrant.report.name, result.name, result.verdict
                )));
            }
            let mut table = lock_table();
            (table.cases[index], table.solutions[column].cases[index]) =
                (case.info.clone(), result);
            self.tell(Progress::Step);
            Ok(None)
        };
        let count = entrants.len() * cases.len();
        let stage = format!(
            "judging {} on {}",
            counted(entrants.len(), "solution"),
            counted(cases.len(), "case")
        );
        self.tell(Progress::Stage(&stage, Some(count)));
        in_parallel(self.jobs, count, task, |()| true)?;
        let mut table = table.into_inner().unwrap_or_else(PoisonError::into_inner);
        if self.is_interactive() {
            self.add_transcripts(entrants, cases, &mut table)?;
        }
        Ok(table)
    }
}
