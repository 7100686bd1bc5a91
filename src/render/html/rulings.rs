//! What the model makes of a report, embedded beside it so that the page decides nothing.

use crate::model::{
    CaseInfo, Criterion, Difference, Excerpt, Mark, Outcome, Report, Results, SolutionReport,
    Urgency, Verdict,
};
use crate::render::terminal::{self, findings, overview};
use crate::render::text::Line;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Rulings<'a> {
    outcome: Tone,
    /// Solutions are held against each other, and not against what is expected of them.
    by_agreement: bool,
    reuse: Option<String>,
    excerpt_bytes: usize,
    meanings: BTreeMap<String, &'static str>,
    /// Failures first.
    problems: Vec<ProblemRuling<'a>>,
    /// In the order of the baseline's changes.
    changes: Vec<ChangeRuling>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    score_changes: Vec<ChangeRuling>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    differences: BTreeMap<Difference, &'static str>,
}

#[derive(Serialize)]
struct ProblemRuling<'a> {
    path: &'a str,
    title: &'a str,
    conditions: String,
    tone: Tone,
    standing: &'static str,
    /// What counts against it, in a few words.
    remark: Option<String>,
    conclusions: Vec<Line>,
    /// The solution and the case to open first.
    opening: Option<(&'a str, &'a str)>,
    /// For each case, the option that selects it.
    case_options: Vec<Option<String>>,
    /// In the order of the report's solutions.
    solutions: Vec<SolutionRuling>,
}

#[derive(Serialize)]
struct SolutionRuling {
    tone: Tone,
    wanted_failure: Option<String>,
    not_built: bool,
    /// It has a fault that no baseline excuses.
    is_at_fault: bool,
    case_tones: Vec<Tone>,
    /// Those that say more than the verdict.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    case_scores: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    group_tones: Vec<Tone>,
    /// For each case of an interactive problem, why it has no conversation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    silences: Vec<Option<&'static str>>,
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

impl<'a> Rulings<'a> {
    pub fn new(report: &'a Report) -> Self {
        use Verdict::*;
        let verdicts = [Ac, Wa, Tle, Mle, Ole, Re, Ce, Je, Na, Skip];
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
            by_agreement: matches!(report.criterion(), Criterion::Agreement),
            reuse: terminal::reuse(report),
            excerpt_bytes: Excerpt::LIMIT,
            meanings: verdicts.map(|v| (v.to_string(), v.meaning())).into(),
            problems: report.failures_first().iter().map(ProblemRuling::new).collect(),
            changes: changes.collect(),
            score_changes: score_changes.collect(),
            differences: differences.map(|kind| (kind, kind.meaning())).collect(),
        }
    }
}

impl<'a> ProblemRuling<'a> {
    fn new(results: &Results<'a>) -> Self {
        let urgency = results.urgency();
        Self {
            path: &results.problem.path,
            title: terminal::title(results.problem),
            conditions: terminal::conditions(results),
            tone: urgency.into(),
            standing: urgency.meaning(),
            remark: overview::remark(results),
            conclusions: findings::conclusions(results),
            opening: results.opening(),
            case_options: results.problem.cases.iter().map(CaseInfo::as_option).collect(),
            solutions: results.solutions.iter().map(|s| SolutionRuling::new(results, s)).collect(),
        }
    }
}

impl SolutionRuling {
    fn new(results: &Results, solution: &SolutionReport) -> Self {
        let problem = results.problem;
        let marks = solution.cases.iter().map(|case| results.case_mark(solution, case));
        let scored = solution.cases.iter().filter(|_| problem.scoring.is_some());
        let groups = problem.scoring.iter().flat_map(|scoring| &scoring.groups);
        let interactive = solution.cases.iter().filter(|_| problem.interactive);
        Self {
            tone: results.solution_mark(solution).into(),
            wanted_failure: solution.expected.wanted_failure(),
            not_built: solution.was_not_built(),
            is_at_fault: !results.faults_of(solution).is_empty(),
            case_tones: marks.map(Tone::from).collect(),
            case_scores: scored.map(|case| case.telling_score()).collect(),
            group_tones: groups.map(|group| results.group_mark(solution, group).into()).collect(),
            silences: interactive
                .map(|case| terminal::why_no_conversation(problem, case))
                .collect(),
        }
    }
}

impl From<Urgency> for Tone {
    fn from(urgency: Urgency) -> Self {
        match urgency {
            Urgency::Failed => Self::Failed,
            Urgency::Untrusted => Self::Untrusted,
            Urgency::StillFailing => Self::Close,
            Urgency::Skipped => Self::Skipped,
            Urgency::Passed => Self::Passed,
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
