//! Turns the judge's table of outcomes into a report.

use super::{doubts, words};
use crate::files::{RealPath, name_of, relative_to, repository_of};
use crate::judge::{
    BuiltSolution, CaseOutcome, HelperRole, Hint, Judge, OutcomeTable, SkipCause, SolutionOutcome,
};
use crate::model::{
    Award, CaseInfo, CaseResult, Evidence, ProblemReport, Report, ReportKind, Scoring,
    SolutionReport, TimingSample, Verdict,
};
use crate::problem::{Method, Origin, TimeLimit};
use std::path::Path;

/// Builds the report of one problem from its outcomes. `table` must have the judge's own solutions,
/// in the same order.
pub fn assemble(judge: &Judge, command: ReportKind, table: &OutcomeTable) -> Report {
    let mut report = Report::new(command);
    report.partial = table.cases.len() < judge.problem.case_set.cases().len();
    let scoring = judge.problem.scoring();
    for (built, outcome) in judge.programs.solutions.iter().zip(&table.solutions) {
        report.solutions.push(solution_entry(
            built,
            outcome,
            &table.cases,
            report.partial,
            scoring,
        ));
    }
    report.doubts.extend(doubts::of_run(judge, table, &report.solutions));
    report.problems.push(ProblemReport {
        name: judge.problem.name.clone(),
        time_limit_ms: Some(judge.runner.time_limit.into()),
        memory_limit_kib: Some(judge.runner.memory_limit.as_kib()),
        judged_by: judged_by(judge),
        interactive: judge.problem.method.is_interactive(),
        case_count: report.partial.then_some(judge.problem.case_set.cases().len()),
        cases: table.cases.clone(),
        scoring: scoring.cloned(),
        ..ProblemReport::default()
    });
    report
}

/// Adds an input that was made only for timing to a one-problem report, as an extra case that
/// `info` describes. `failures` has the index and the outcome of each solution that unexpectedly
/// failed on it. The other solutions get SKIP for that case, with their time and memory if `timed`
/// has them.
pub fn append_failures(
    report: &mut Report,
    info: CaseInfo,
    failures: &[(usize, CaseOutcome)],
    timed: &[(usize, TimingSample)],
) {
    for (column, solution) in report.solutions.iter_mut().enumerate() {
        let Some((_, outcome)) = failures.iter().find(|(failing, _)| *failing == column) else {
            let why = "this input is only for timing, so only a failure on it is recorded";
            let mut entry = CaseResult::without_run(&info.name, Verdict::Skip, Some(why.into()));
            if let Some((_, sample)) = timed.iter().find(|(ran, _)| *ran == column) {
                (entry.cpu_ms, entry.wall_ms) = (Some(sample.cpu_ms), Some(sample.wall_ms));
                entry.memory_kib = Some(sample.memory_kib);
                entry.message =
                    Some("it ran within the limits; this input is only for timing".into());
            }
            solution.cases.push(entry);
            continue;
        };
        solution.cases.push(case_entry((&info, outcome)));
        solution.verdict = Verdict::overall([solution.verdict, outcome.verdict()].into_iter());
        solution.as_expected = false;
        // `--case` would not find it.
        solution.again = None;
    }
    report.problems[0].cases.push(info);
}

/// Turns one solution's outcomes into its entry in the report, and works out its overall verdict
/// and score. `partial` says that only some of the problem's cases were selected.
fn solution_entry(
    built: &BuiltSolution,
    outcome: &SolutionOutcome,
    cases: &[CaseInfo],
    partial: bool,
    scoring: Option<&Scoring>,
) -> SolutionReport {
    let solution = &built.solution;
    let mut entry = SolutionReport {
        name: solution.name.clone(),
        verdict: outcome.verdict(),
        expected: solution.expected.clone(),
        named: solution.named,
        path: solution.path().map(path_in_repository),
        compiler_warnings: built.program().and_then(|program| program.warnings.clone()),
        cases: cases.iter().map(|case| CaseResult::skipped(&case.name)).collect(),
        ..SolutionReport::default()
    };
    match outcome {
        SolutionOutcome::NotBuilt { message, line } => {
            entry.message = Some(message.clone());
            entry.source_line.clone_from(line);
        }
        SolutionOutcome::Skipped(SkipCause::NoToolchain(why) | SkipCause::UnknownLanguage(why)) => {
            entry.message = Some(why.clone());
        }
        SolutionOutcome::Ran(outcomes) => {
            entry.cases = cases.iter().zip(outcomes).map(case_entry).collect();
            if scoring.is_some() {
                entry.cases.iter_mut().zip(outcomes).for_each(add_score);
            }
            if let Origin::Outputs(_) = solution.origin {
                for case in &mut entry.cases {
                    (case.cpu_ms, case.wall_ms, case.memory_kib) = (None, None, None);
                }
            }
            entry.settle(partial, scoring);
        }
    }
    entry
}

/// Turns the outcome on one case into the result that a report stores.
fn case_entry((case, outcome): (&CaseInfo, &CaseOutcome)) -> CaseResult {
    let entry = CaseResult::without_run(&case.name, outcome.verdict(), words::message(outcome));
    let Some(run) = outcome.run() else { return entry };
    let output_as_answer =
        entry.verdict == Verdict::Ac && run.output.is_some() && run.output == case.answer;
    let evidence = run.evidence.as_ref().map(|evidence| Evidence {
        diff: evidence.diff.clone(),
        source_line: evidence.source_line.clone(),
        transcript: evidence.transcript.as_ref().map(ToString::to_string),
        lines_sent: evidence.transcript.as_ref().map(|transcript| transcript.lines_sent),
        test: evidence.test.clone(),
        hints: evidence.hints.iter().map(words::hint).collect(),
    });
    CaseResult {
        cpu_ms: Some(run.usage.cpu.into()),
        wall_ms: Some(run.usage.wall.into()),
        memory_kib: Some(run.usage.memory.as_kib()),
        rerun_alone: run.rerun_alone,
        starved: outcome.is_starved(),
        reused: run.reused,
        answer_rejected: run.has_hint(&Hint::CheckerRejectsAnswer),
        output_as_answer,
        output: if output_as_answer { None } else { run.output.clone() },
        output_digest: run.output_digest.clone(),
        stderr: run.stderr.clone(),
        messages_heard: run.messages_heard.clone(),
        evidence: evidence.map(Box::new),
        ..entry
    }
}

/// Copies the score that an outcome earns into the case's result.
fn add_score((case, outcome): (&mut CaseResult, &CaseOutcome)) {
    (case.score, case.score_in_points) = match outcome.award() {
        Some(Award::Share(share)) => (Some(share), false),
        Some(Award::Points(points)) => (Some(points), true),
        None => (None, false),
    };
}

/// Describes how the problem is judged: the interactor, checkers or comparison, and modes such as
/// `debug` and `sandbox`.
fn judged_by(judge: &Judge) -> String {
    let problem = judge.problem;
    let mut parts = Vec::new();
    if let Some(interactor) = problem.method.interactor() {
        parts.push(format!("{} {}", HelperRole::Interactor, name_of(&interactor.path)));
    }
    for checker in problem.method.checkers() {
        parts.push(format!("{} {}", HelperRole::Checker, name_of(&checker.path)));
    }
    if let Method::Compare = problem.method {
        let rules = judge.cases.first().map_or(&problem.case_set.usual_rules, |case| &case.rules);
        parts.push(rules.comparison.to_string());
    }
    parts.extend(problem.run_rules.most_passes.map(|most| format!("up to {most} passes")));
    if let TimeLimit::Derived(_) = problem.limits.time {
        parts.push("derived time limit".into());
    }
    parts.extend(judge.options.debug.then(|| "debug".into()));
    parts.extend(problem.sandbox.then(|| "sandbox".into()));
    parts.join(", ")
}

/// Returns `path` relative to the root of its repository, or unchanged if it is in none.
fn path_in_repository(path: &Path) -> String {
    let real = path.real_path().unwrap_or_default();
    repository_of(&real).map_or(path.into(), |top| relative_to(&real, top)).display().to_string()
}
