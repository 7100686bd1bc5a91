//! Measures the window in which a fair time limit lies: above the slowest accepted solution, and
//! below the fastest of those that must time out. These are run on past the problem's limit.

use super::Judged;
use crate::exec::{Processes, is_machine_busy};
use crate::judge::{CaseOutcome, CaseRunner, Judge};
use crate::model::{Doubt, Limits, Progress, SolutionStatus, TimeWindow, TimedRun, Verdict};
use anyhow::Result;
use std::cmp::Reverse;
use std::time::{Duration, Instant};

/// How many of the accepted solutions' slowest runs are timed again.
const RETIMED_RUNS: usize = 3;
/// The factor by which the raised time limit exceeds the time that is needed to show a fair limit.
const OVERSHOOT: f64 = 4.0 / 3.0;
/// By what factor a busy machine is assumed to distort a CPU time at most.
const MOST_DISTORTION: f64 = 2.0;

/// Measures the window. Returns `None` if no accepted solution can be timed, if one that should be
/// accepted is not, or, with a doubt, if the machine is too busy. After `deadline`, it runs only
/// what it needs to decide whether any limit is fair.
pub fn window(
    judge: &Judge,
    solutions: &[Judged],
    deadline: Instant,
    doubts: &mut Vec<Doubt>,
) -> Result<Option<TimeWindow>> {
    let margins = &judge.problem.time_margins;
    let timed = || {
        solutions.iter().filter(|it| {
            !it.outcomes.is_empty() && !margins.untimed.contains(&it.built.solution.name)
        })
    };
    let accepted: Vec<_> = timed().filter(|it| !it.built.solution.is_meant_to_fail()).collect();
    if solutions.iter().flat_map(|it| it.outcomes).any(CaseOutcome::is_starved) {
        doubts.push(Doubt::TooBusy("which solutions time out"));
        return Ok(None);
    }
    if accepted.iter().any(|it| it.status != SolutionStatus::Passed) {
        return Ok(None);
    }
    judge.options.report_progress(Progress::Stage("timing the solutions", None));
    let must_time_out =
        |it: &&Judged| it.built.solution.expected.required_timeouts().next().is_some();
    let has_slow = timed().any(|it| must_time_out(&it));
    let was_busy = has_slow && is_machine_busy();
    let Some(accepted) = slowest_accepted(judge, &accepted, has_slow)? else { return Ok(None) };

    let enough =
        accepted.time_ms.duration().mul_f64(margins.above_accepted * margins.below_too_slow);
    let mut runner = judge.runner.with_executor(&Processes).without_checkers();
    runner.time_limit =
        enough.max(judge.runner.time_limit.mul_f64(margins.below_too_slow)).mul_f64(OVERSHOOT);
    let mut timer = Timer { judge, runner, enough, deadline, fastest: None };
    for judged in timed().filter(must_time_out) {
        for rule in judged.built.solution.expected.required_timeouts() {
            timer.time(
                judged,
                (0..judge.cases.len()).filter(|row| rule.covers(&judge.cases[*row].name)).collect(),
            )?;
        }
    }
    let window = TimeWindow {
        accepted,
        too_slow: timer.fastest,
        factor_above: margins.above_accepted,
        factor_below: margins.below_too_slow,
    };
    if let Some(too_slow) = &window.too_slow {
        let ratio = too_slow.time_ms.duration().div_duration_f64(enough);
        let is_close = (1.0 / MOST_DISTORTION..MOST_DISTORTION).contains(&ratio);
        let was_cut_short = ratio < 1.0 && too_slow.is_lower_bound;
        if was_cut_short || (is_close && (was_busy || is_machine_busy())) {
            doubts.push(Doubt::TooBusy("whether any time limit is fair"));
            return Ok(None);
        }
    }
    Ok(Some(window))
}

/// Returns the slowest run of the accepted solutions. With `retimes`, the slowest few are run again
/// alone, and each counts with its better time.
fn slowest_accepted(
    judge: &Judge,
    accepted: &[&Judged],
    retimes: bool,
) -> Result<Option<TimedRun>> {
    let mut runs = Vec::new();
    for judged in accepted {
        runs.extend(
            judged
                .outcomes
                .iter()
                .enumerate()
                .map(|(row, outcome)| (time_of(outcome), *judged, row)),
        );
    }
    runs.sort_by_key(|(time, ..)| Reverse(*time));
    let runner = judge.runner.without_checkers();
    for (time, judged, row) in runs.iter_mut().take(if retimes { RETIMED_RUNS } else { 0 }) {
        *time = time_of(&run(judge, &runner, judged, *row)?).min(*time);
    }
    let slowest = runs.into_iter().max_by_key(|(time, ..)| *time);
    Ok(slowest.map(|(time, judged, row)| timed_run(judge, judged, row, time, false)))
}

/// Times the solutions that must time out, one run at a time.
struct Timer<'a> {
    judge: &'a Judge<'a>,
    /// The runner with the raised time limit.
    runner: CaseRunner<'a>,
    /// The time that such a solution must take for some limit to be fair.
    enough: Duration,
    deadline: Instant,
    /// The slowest run of the fastest solution so far.
    fastest: Option<TimedRun>,
}

impl Timer<'_> {
    /// Finds a solution's slowest run on the cases with the indices `rows`, and keeps it if the
    /// solution is the fastest so far.
    fn time(&mut self, judged: &Judged, mut rows: Vec<usize>) -> Result<()> {
        let has_ended =
            |row: usize| !matches!(judged.outcomes[row].verdict(), Verdict::Tle | Verdict::Skip);
        rows.sort_by_key(|row| {
            Reverse((time_of(&judged.outcomes[*row]), self.judge.cases[*row].input_size()))
        });
        let fastest = self.fastest.as_ref().map_or(Duration::MAX, |run| run.time_ms.duration());
        let mut slowest: Option<TimedRun> = None;
        for row in rows {
            let known = slowest.as_ref().map_or(Duration::ZERO, |run| run.time_ms.duration());
            let is_late = known >= self.enough && Instant::now() >= self.deadline;
            if known >= self.runner.time_limit.min(fastest) || (is_late && !has_ended(row)) {
                slowest.iter_mut().for_each(|run| run.is_lower_bound = true);
                break;
            }
            let outcome = match has_ended(row) {
                true => judged.outcomes[row].clone(),
                false => run(self.judge, &self.runner, judged, row)?,
            };
            let was_stopped = outcome.verdict() == Verdict::Tle;
            let time = if was_stopped && !outcome.is_starved() {
                self.runner.time_limit
            } else {
                time_of(&outcome)
            };
            if slowest.is_none() || time > known {
                let is_lower_bound = slowest.is_some_and(|run| run.is_lower_bound);
                slowest = Some(timed_run(self.judge, judged, row, time, is_lower_bound));
            }
            slowest.iter_mut().for_each(|run| run.is_lower_bound |= was_stopped);
        }
        self.fastest =
            slowest.filter(|run| run.time_ms.duration() < fastest).or(self.fastest.take());
        Ok(())
    }
}

fn run(judge: &Judge, runner: &CaseRunner, judged: &Judged, row: usize) -> Result<CaseOutcome> {
    let Some(program) = judged.built.program() else { return Ok(CaseOutcome::NotRun) };
    let outcome = runner.judge(program, &runner.prepare_unvalidated(judge.cases[row])?)?.outcome;
    judge.options.report_progress(Progress::Step);
    Ok(outcome)
}

/// Returns the least time limit that a run would have kept to. That is its CPU time, unless it waited
/// so long that the wall-clock cap decides.
fn time_of(outcome: &CaseOutcome) -> Duration {
    let Some(run) = outcome.run() else { return Duration::ZERO };
    if outcome.is_starved() {
        run.usage.cpu
    } else {
        run.usage.cpu.max(Limits::cpu_with_wall_cap(run.usage.wall))
    }
}

fn timed_run(
    judge: &Judge,
    judged: &Judged,
    row: usize,
    time: Duration,
    is_lower_bound: bool,
) -> TimedRun {
    let (solution, case) = (judged.built.solution.name.clone(), judge.cases[row].name.clone());
    TimedRun { solution, case, time_ms: time.into(), is_lower_bound }
}
