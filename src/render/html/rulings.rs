//! What the model makes of a report, embedded beside it so that the page decides nothing.

use crate::model::{
    Criterion, Difference, Excerpt, Mark, Outcome, Report, SolutionReport, Verdict, Workflow,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    score_changes: Vec<ChangeRuling>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    differences: BTreeMap<Difference, &'static str>,
    /// `compare` ranks the solutions, and does not ask them to agree.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    compares_scores: bool,
}

#[derive(Serialize)]
struct SolutionRuling {
    tone: Tone,
    wanted_failure: Option<String>,
    not_built: bool,
    case_tones: Vec<Tone>,
    /// Those that say more than the verdict.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    case_scores: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    group_tones: Vec<Tone>,
}

#[derive(Serialize)]
struct ChangeRuling {
    meaning: &'static str,
    regression: bool,
}

/// How a result is shown. Each is a class in the style sheets.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    Passed,
    Close,
    Expected,
    Failed,
    Skipped,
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
        let score_changes = report.baseline.iter().flat_map(|base| &base.score_changes);
        let score_changes = score_changes.map(|change| ChangeRuling {
            meaning: change.meaning(),
            regression: change.is_regression(),
        });
        let placings = report.problems.iter().flat_map(|problem| &problem.leaderboard);
        let differences = placings.filter_map(|placing| Some(placing.duel?.difference));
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
            score_changes: score_changes.collect(),
            differences: differences.map(|kind| (kind, kind.meaning())).collect(),
            compares_scores: report.command == Workflow::Compare
                && !matches!(report.criterion(), Criterion::Agreement),
        }
    }
}

impl SolutionRuling {
    fn new(report: &Report, solution: &SolutionReport) -> Self {
        let marks = solution.cases.iter().map(|case| report.case_mark(solution, case));
        let scoring = report.problem_of(solution).and_then(|problem| problem.scoring.as_ref());
        let scored = solution.cases.iter().filter(|_| scoring.is_some());
        let groups = scoring.iter().flat_map(|scoring| &scoring.groups);
        Self {
            tone: report.solution_mark(solution).into(),
            wanted_failure: solution.expected.wanted_failure(),
            not_built: solution.was_not_built(),
            case_tones: marks.map(Tone::from).collect(),
            case_scores: scored.map(|case| case.telling_score()).collect(),
            group_tones: groups.map(|group| report.group_mark(solution, group).into()).collect(),
        }
    }
}

impl From<Mark> for Tone {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Passed => Self::Passed,
            Mark::Close => Self::Close,
            Mark::FailedAsExpected => Self::Expected,
            Mark::Failed | Mark::Unchecked => Self::Failed,
            Mark::OnlyCompared => Self::Unchecked,
            Mark::NotCompiled | Mark::Skipped => Self::Skipped,
        }
    }
}
