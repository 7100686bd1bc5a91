//! JUnit XML: a suite for each solution, and a test for each case.

use super::terminal::{View, case_details, slowdown_text};
use super::text::join;
use crate::model::{
    CaseInfo, CaseResult, Report, SolutionReport, Verdict, Workflow, printable, visible,
};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

pub fn render(report: &Report) -> anyhow::Result<String> {
    let mut junit = quick_junit::Report::new("cpjudge");
    junit.set_time(report.elapsed_ms.duration());
    for problem in &report.problems {
        for solution in report.solutions_of(problem) {
            let mut tests: Vec<_> = problem
                .cases
                .iter()
                .enumerate()
                .map(|(index, info)| {
                    test(
                        report,
                        info,
                        solution,
                        &solution.cases[index],
                        report.rival(problem, solution, index),
                    )
                })
                .collect();
            if let Some(text) = solution.own_failure() {
                // The compiler's text stands once: with the first case, or alone if there is none.
                match (solution.verdict, tests.first_mut()) {
                    (Verdict::Ce, Some(first)) => _ = first.status.set_description(printable(text)),
                    (Verdict::Ce, None) => tests.push(TestCase::new(
                        "(build)",
                        failed(Verdict::Ce, Verdict::Ce.meaning(), text),
                    )),
                    (verdict, _) => {
                        tests.push(TestCase::new("(expected verdict)", failed(verdict, text, text)))
                    }
                }
            }
            let slowdowns = report.baseline.iter().flat_map(|baseline| &baseline.slowdowns);
            for text in slowdowns
                .filter(|s| (&s.problem, &s.solution) == (&solution.problem, &solution.name))
                .map(slowdown_text)
            {
                tests.push(TestCase::new("(speed)", failed(solution.verdict, &text, &text)));
            }
            junit.add_test_suite(suite(&solution.full_name(), tests));
        }
    }
    if !report.errors.is_empty() {
        let error = |(number, text): (usize, &String)| {
            TestCase::new(format!("error {number}"), failed(Verdict::Je, text, text))
        };
        junit.add_test_suite(suite("cpjudge", (1..).zip(&report.errors).map(error).collect()));
    }
    Ok(junit.to_string()?)
}

fn suite(name: &str, mut tests: Vec<TestCase>) -> TestSuite {
    tests.iter_mut().for_each(|test| _ = test.set_classname(visible(name)));
    let mut suite = TestSuite::new(visible(name));
    suite.add_test_cases(tests);
    suite
}

fn test(
    report: &Report,
    info: &CaseInfo,
    solution: &SolutionReport,
    case: &CaseResult,
    rival: Option<&str>,
) -> TestCase {
    let status = match case.verdict {
        _ if solution.verdict == Verdict::Ce => failed(Verdict::Ce, Verdict::Ce.meaning(), ""),
        Verdict::Skip => TestCaseStatus::skipped(),
        Verdict::Na if report.command == Workflow::Compare => match rival {
            Some(rival) => failed(
                Verdict::Na,
                &format!("differs from {rival}"),
                &join(&case_details(info, solution, case, View::EMBEDDED), false),
            ),
            None => TestCaseStatus::skipped(),
        },
        verdict if solution.is_unexpected(case) => {
            let headline = format!(
                "{}: {}",
                verdict.meaning(),
                case.message.as_deref().unwrap_or("not expected")
            );
            failed(
                verdict,
                &headline,
                &join(&case_details(info, solution, case, View::EMBEDDED), false),
            )
        }
        _ => TestCaseStatus::success(),
    };
    let mut test = TestCase::new(visible(&case.name), status);
    test.time = case.wall_ms.map(|time| time.duration());
    test
}

fn failed(verdict: Verdict, headline: &str, text: &str) -> TestCaseStatus {
    let is_error = matches!(verdict, Verdict::Ce | Verdict::Je);
    let mut status = TestCaseStatus::non_success(if is_error {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    });
    status.set_type(verdict.to_string()).set_description(printable(text));
    status.set_message(visible(headline.lines().next().unwrap_or_default()));
    status
}
