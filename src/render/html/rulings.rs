//! What the model makes of a report, embedded beside it so that the page decides nothing.

use crate::model::{
    CaseResult, Excerpt, Outcome, ProblemReport, Report, SolutionReport, Standing, Verdict,
    Workflow,
};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Rulings {
    outcome: Tone,
    excerpt_bytes: usize,
    meanings: BTreeMap<String, &'static str>,
    /// In the order of the report's solutions.
    solutions: Vec<SolutionRuling>,
    /// In the order of the baseline's changes.
    changes: Vec<ChangeRuling>,
}

#[derive(Serialize)]
struct SolutionRuling {
    tone: Tone,
    wanted_failure: Option<String>,
    not_built: bool,
    case_tones: Vec<Tone>,
}

#[derive(Serialize)]
struct ChangeRuling {
    meaning: &'static str,
    regression: bool,
}

/// How a result is shown. Each is a class in the style sheets.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    Passed,
    Close,
    Expected,
    Failed,
    Skipped,
    /// `compare` needs no answers, so there NA is no failure.
    Unchecked,
    Untrusted,
}

impl Rulings {
    pub fn new(report: &Report) -> Self {
        use Verdict::*;
        let verdicts = [Ac, Wa, Tle, Mle, Ole, Re, Ce, Je, Na, Skip];
        let solutions = report.solutions.iter();
        let changes = report.baseline.iter().flat_map(|base| &base.changes);
        let changes = changes.map(|change| ChangeRuling {
            meaning: change.kind.meaning(),
            regression: change.kind.is_regression(),
        });
        Self {
            outcome: match report.outcome() {
                Outcome::Passed => Tone::Passed,
                Outcome::Failed => Tone::Failed,
                Outcome::Untrusted => Tone::Untrusted,
            },
            excerpt_bytes: Excerpt::LIMIT,
            meanings: verdicts.map(|v| (v.to_string(), v.meaning())).into(),
            solutions: solutions.map(|s| SolutionRuling::new(report, s)).collect(),
            changes: changes.collect(),
        }
    }
}

impl SolutionRuling {
    fn new(report: &Report, solution: &SolutionReport) -> Self {
        let problem = report.problems.iter().find(|p| p.path == solution.problem);
        let tone_of = |case| case_tone(report.command, problem, solution, case);
        let case_tones: Vec<_> = solution.cases.iter().map(tone_of).collect();
        let only_unchecked =
            case_tones.contains(&Tone::Unchecked) && !case_tones.contains(&Tone::Failed);
        Self {
            tone: match solution.standing() {
                Standing::Passed => Tone::Passed,
                Standing::FailedAsExpected => Tone::Expected,
                Standing::Failed if only_unchecked => Tone::Unchecked,
                Standing::Failed => Tone::Failed,
                Standing::Skipped => Tone::Skipped,
            },
            wanted_failure: solution.expected.wanted_failure(),
            not_built: solution.was_not_built(),
            case_tones,
        }
    }
}

fn case_tone(
    command: Workflow,
    problem: Option<&ProblemReport>,
    solution: &SolutionReport,
    case: &CaseResult,
) -> Tone {
    match case.verdict {
        Verdict::Skip => Tone::Skipped,
        Verdict::Na if command == Workflow::Compare => Tone::Unchecked,
        _ if solution.is_unexpected(case) => Tone::Failed,
        _ if problem.is_some_and(|problem| problem.is_close(case)) => Tone::Close,
        Verdict::Ac => Tone::Passed,
        _ => Tone::Expected,
    }
}
