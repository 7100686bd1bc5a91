//! The `run` command judges every solution on every case, of one problem or of many.

use super::finding::{self, Task};
use super::gate::{self, Concluded, EVERYTHING};
use super::regress::{self, Earlier};
use super::session::{Session, is_fatal};
use super::shard;
use super::statistics::leaderboard;
use crate::judge::{BuiltAhead, Judge};
use crate::model::{Doubt, Progress, Report, ReportKind, RunStatus};
use crate::report;
use anyhow::Result;

/// With more problems than this, the progress display also gives each problem's number and path.
const MOST_UNNUMBERED_PROBLEMS: usize = 4;

/// Finds the problems, judges each, and returns the finished report. `on_built` is called for each
/// problem after its programs are built and before it is judged.
pub fn run(session: &Session, on_built: &mut dyn FnMut(&Judge)) -> Result<Concluded> {
    let (arguments, options) = (&session.arguments, &session.options);
    let earlier = arguments.against.as_ref().map(Earlier::open).transpose()?;
    let mut report = Report::new(ReportKind::Run);

    let (mut tasks, libraries) = finding::find(session, earlier.as_ref(), &mut report)?;
    report.shard = arguments.shard.map(|part| {
        shard::split_cases(&mut tasks, part, &libraries, earlier.as_ref(), options.debug)
    });
    gate::weigh(session, &mut report, EVERYTHING, None);

    let (count, mut built) =
        (tasks.len(), BuiltAhead::new(tasks.iter().map(|task| &task.problem), options)?);
    for (number, task) in (1..).zip(tasks) {
        if count > MOST_UNNUMBERED_PROBLEMS {
            options.report_progress(Progress::Problem(&format!(
                "{number}/{count} {}",
                task.path.as_deref().unwrap_or_default()
            )));
        }
        let part = built.judge(&task.problem, &task.cases, options).and_then(|mut judge| {
            on_built(&judge);
            report
                .shard
                .as_mut()
                .map_or(Ok(()), |shard| shard::add_problem(shard, &task, &mut judge))?;
            judge_problem(session, judge, &task, earlier.as_ref())
        });
        let mut part = part.or_else(|error| as_report(error, &task))?;
        gate::weigh(session, &mut part, EVERYTHING, task.path.as_deref());
        report::absorb(&mut report, part);
        // A shard never stops early: all shards must have the same fingerprint, which covers every
        // problem.
        if options.fail_fast
            && report.shard.is_none()
            && report.status_so_far() != RunStatus::Passed
        {
            break;
        }
    }

    leaderboard::add(&mut report);
    regress::compare(&mut report, earlier);
    Ok(gate::conclude(session, report, EVERYTHING))
}

/// Runs one problem's solutions on its cases, and returns its report. With `--base`, it also judges
/// the base and attaches those results as the baseline.
fn judge_problem(
    session: &Session,
    mut judge: Judge,
    task: &Task,
    earlier: Option<&Earlier>,
) -> Result<Report> {
    let mut table = judge.run_all(|scheduler| scheduler)?;
    let Some(Earlier::Commit(base)) = earlier else {
        return gate::review(session, &judge, ReportKind::Run, table);
    };
    // Timing against the base runs today's solutions again, and may add a failure to the table.
    let past = base.judge(session, &judge, &mut table, task.takes_removed_cases)?;
    Ok(base.attach(past, gate::review(session, &judge, ReportKind::Run, table)?))
}

/// Turns an error in one problem into a report with a doubt, so that the other problems are still
/// judged. The error is returned as it is if it is fatal or the task has no path.
fn as_report(error: anyhow::Error, task: &Task) -> Result<Report> {
    if is_fatal(&error) || task.path.is_none() {
        return Err(error);
    }
    let names: Vec<_> = task.problem.solutions.iter().map(|solution| &*solution.name).collect();
    let message = format!("cannot judge {}: {error:#}", names.join(", "));
    Ok(Report::of_doubts(ReportKind::Run, [Doubt::Error(message)]))
}
