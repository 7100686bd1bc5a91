//! Renders a report as JUnit XML, with a test suite for each solution and a JUnit test for each
//! case. The file has a failure or an error exactly if the run does not pass. An expected failure
//! is a passing test. A failure that is excused, such as one that the baseline has too, is a
//! skipped test with its verdict.

use super::terminal::{View, audit, case_text, edits, score_change_text, slowdown_text};
use crate::model::{
    Audit, Fault, ProblemResults, Report, ResultStatus, RunStatus, SolutionReport, Verdict,
    full_name, printable, visible,
};
use quick_junit::{NonSuccessKind, Property, TestCase, TestCaseStatus, TestSuite};

pub fn render(report: &Report) -> anyhow::Result<String> {
    let mut junit = quick_junit::Report::new("cpjudge");
    junit.set_time(report.elapsed_ms.duration());
    for results in report.by_problem() {
        for solution in &results.solutions {
            let mut suite = suite(&solution.full_name(), tests(&results, solution));
            suite.add_properties(scores(solution));
            junit.add_test_suite(suite);
        }
        if let Some(found) = &results.problem.audit {
            junit.add_test_suite(suite("(audit)", audit_tests(found)));
        }
        let answers = results.rejected_answers().into_iter().map(|edit| {
            let text = edits::phrase(std::slice::from_ref(&edit), View::EMBEDDED);
            TestCase::new(visible(&edit.name), failed(Verdict::Wa, &text, &text))
        });
        if let tests @ [_, ..] = &answers.collect::<Vec<_>>()[..] {
            junit.add_test_suite(suite(
                &full_name(&results.problem.path, "(answers)"),
                tests.into(),
            ));
        }
    }
    let mut errors = Vec::new();
    for (number, text) in (1..).zip(report.doubts.errors()) {
        errors.push(TestCase::new(format!("error {number}"), failed(Verdict::Je, text, text)));
    }
    if errors.is_empty()
        && junit.failures + junit.errors == 0
        && report.status() != RunStatus::Passed
    {
        let text = report.missing_evidence().unwrap_or_else(|| "the run did not pass".into());
        errors.push(TestCase::new("(run)", failed(Verdict::Je, &text, &text)));
    }
    if !errors.is_empty() {
        junit.add_test_suite(suite("cpjudge", errors));
    }
    Ok(junit.to_string()?)
}

/// Returns the JUnit tests of an audit. Each gap is a failing test. If mistakes were tried and none
/// is a gap, they are one passing test. The time limit is a test if it was audited.
fn audit_tests(found: &Audit) -> Vec<TestCase> {
    let mut tests = Vec::new();
    for gap in found.gaps() {
        let (text, place) = (audit::gap_text(gap), &gap.place);
        let name =
            format!("{}:{}:{} {:?}", place.file, place.line, place.column.unwrap_or(1), gap.after);
        tests.push(TestCase::new(visible(name), failed(Verdict::Wa, &text, &text)));
    }
    if tests.is_empty() && found.mistakes.is_some() {
        tests.push(TestCase::new("(mistakes)", TestCaseStatus::success()));
    }
    if let Some(window) = &found.time {
        let text = audit::time_text(window);
        let status = if window.has_fair_limit() {
            TestCaseStatus::success()
        } else {
            failed(Verdict::Tle, &text, &text)
        };
        tests.push(TestCase::new("(time limit)", status));
    }
    tests
}

/// Builds a test suite called `name`, which also becomes the class name of its `tests`.
fn suite(name: &str, tests: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(visible(name));
    for mut test in tests {
        test.set_classname(visible(name));
        suite.add_test_case(test);
    }
    suite
}

/// Returns a solution's total score and the scores of its groups as JUnit properties.
fn scores(solution: &SolutionReport) -> Vec<Property> {
    let groups = solution.groups.iter().map(|group| (format!("score.{}", group.name), group.score));
    let all = [("score".into(), solution.score)].into_iter().chain(groups);
    all.filter_map(|(name, score)| Some(Property::new(visible(name), score?.to_string()))).collect()
}

/// Returns the JUnit tests of a solution: one for each case, and a failing one for an unmet
/// expectation, for lost score and for each slowdown.
fn tests(results: &ProblemResults, solution: &SolutionReport) -> Vec<TestCase> {
    let mut tests = Vec::new();
    for (index, case) in solution.cases.iter().enumerate() {
        let mut test = TestCase::new(visible(&case.name), status(results, solution, index));
        if case.reused {
            test.add_property(("reused", "true"));
            test.set_system_out("reused: it passed in an earlier run, and was not run again");
        } else {
            test.time = case.wall_ms.map(|time| time.duration());
        }
        test.add_properties(case.score.map(|score| Property::new("score", score.to_string())));
        tests.push(test);
    }
    // A search lists only the input that fails.
    if results.problem.coverage.is_some() && tests.is_empty() {
        tests.push(TestCase::new("(search)", TestCaseStatus::success()));
    }
    match solution.own_fault() {
        Some(Fault::NotCompiled(text) | Fault::Unmet(text))
            if results.is_old_failure(solution, None) =>
        {
            tests.push(TestCase::new("(as a whole)", excused(&format!("still failing: {text}"))));
        }
        // `compare` asks only whether solutions agree.
        Some(Fault::Unmet(_)) if !results.shows_details(solution) => {}
        // The compiler's text is given once, not with every case.
        Some(Fault::NotCompiled(text)) => match tests.first_mut() {
            Some(first) => first.status = not_compiled(text),
            None => tests.push(TestCase::new("(build)", not_compiled(text))),
        },
        Some(Fault::Unmet(text)) => {
            tests.push(TestCase::new("(expected verdict)", failed(solution.verdict, text, text)));
        }
        Some(Fault::Case(..)) | None => {}
    }
    let losses: Vec<_> =
        results.score_losses_of(solution).into_iter().map(score_change_text).collect();
    if !losses.is_empty() {
        let text = format!("worse score: {}", losses.join("; "));
        tests.push(TestCase::new("(score)", failed(solution.verdict, &text, &text)));
    }
    for slowdown in results.slowdowns_of(solution) {
        let text = slowdown_text(slowdown);
        tests.push(TestCase::new("(speed)", failed(solution.verdict, &text, &text)));
    }
    tests
}

/// Returns the JUnit status of a solution on the case at `index`. A failure that was expected
/// counts as a success.
fn status(results: &ProblemResults, solution: &SolutionReport, index: usize) -> TestCaseStatus {
    let case = &solution.cases[index];
    let status = results.case_status(solution, case);
    let headline = match results.differing_leader(solution, index) {
        Some(leader) if !status.is_failed_run() => format!("differs from {leader}"),
        _ => format!(
            "{}: {}",
            case.verdict.meaning(),
            case.message.as_deref().unwrap_or("not expected")
        ),
    };
    match status {
        ResultStatus::NotCompiled if results.is_old_failure(solution, None) => {
            TestCaseStatus::skipped()
        }
        ResultStatus::NotCompiled => not_compiled(""),
        ResultStatus::Skipped => TestCaseStatus::skipped(),
        _ if results.counts_against_run(solution, index) => {
            failed(case.verdict, &headline, &case_text(results.problem, solution, index))
        }
        ResultStatus::StillFailing => excused(&format!("still failing: {headline}")),
        ResultStatus::Failed | ResultStatus::Unchecked => {
            excused(&format!("the solutions agree; {headline}"))
        }
        ResultStatus::OnlyCompared => TestCaseStatus::skipped(),
        ResultStatus::Passed
        | ResultStatus::Close
        | ResultStatus::FailedAsExpected
        | ResultStatus::Worsened => TestCaseStatus::success(),
    }
}

/// Returns the JUnit status for a failure that does not count against the run.
fn excused(why: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(visible(why.lines().next().unwrap_or_default()));
    status
}

/// Returns the JUnit status for a compile error, with the compiler's output `text`.
fn not_compiled(text: &str) -> TestCaseStatus {
    failed(Verdict::Ce, Verdict::Ce.meaning(), text)
}

/// Returns a failing JUnit status with the message `headline` and the details `text`. CE and JE
/// become JUnit errors, and other verdicts JUnit failures.
fn failed(verdict: Verdict, headline: &str, text: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match verdict {
        Verdict::Ce | Verdict::Je => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    });
    status.set_type(verdict.to_string()).set_description(printable(text));
    status.set_message(visible(headline.lines().next().unwrap_or_default()));
    status
}
