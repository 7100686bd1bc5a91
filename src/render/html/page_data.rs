//! Works out the statuses, wording and order that the HTML page shows. They are embedded beside the
//! report, so that the page's scripts decide nothing themselves.

use crate::model::{
    Advantage, CaseInfo, CaseResult, Clock, Criterion, Excerpt, Figures, ProblemResults,
    ProblemStatus, Report, ResultStatus, RunStatus, SolutionReport, Verdict,
};
use crate::render::terminal::{self, View, edits, findings, overview};
use crate::render::text::{LabelledRow, Line};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};

/// The view for text that the page lays out itself, and has room to show in full.
const WHOLE: View = View { width: usize::MAX, verbose: true, ..View::EMBEDDED };

/// What the HTML page needs besides the report: values that are derived from it in Rust.
#[derive(Serialize)]
pub struct PageData<'a> {
    /// How the status of the whole run is shown.
    outcome: Tone,
    /// The solutions, counted by status.
    tally: String,
    /// Whether solutions are compared with each other rather than with their expectations.
    by_agreement: bool,
    /// A phrase such as `12 of 14 results reused`, if any result was reused.
    reuse: Option<String>,
    /// The most bytes of a file that an excerpt holds.
    excerpt_bytes: usize,
    /// The full name of each verdict, by its short form.
    meanings: BTreeMap<String, &'static str>,
    /// The data for each problem, with the failing problems first.
    problems: Vec<ProblemData<'a>>,
    /// The name of each problem that was edited since the baseline, with what was edited.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<(&'a str, Vec<Line>)>,
    /// The data for each change since the baseline, in the report's order.
    changes: Vec<ChangeData>,
    /// The data for each change of score since the baseline, in the report's order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    score_changes: Vec<ChangeData>,
    /// The wording for each result of a comparison that occurs in a leaderboard.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    differences: BTreeMap<Advantage, &'static str>,
}

/// What the HTML page shows of one problem, besides the report's own data.
#[derive(Serialize)]
struct ProblemData<'a> {
    path: &'a str,
    title: &'a str,
    conditions: String,
    tone: Tone,
    /// The problem's status, in words.
    standing: &'static str,
    /// The problem's failures and regressions in a few words, if it has any.
    remark: Option<String>,
    conclusions: Vec<Line>,
    /// What `check` has tried, or what `audit` has found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<LabelledRow>,
    /// The names of the solution and the case whose details the page opens first.
    opening: Option<(&'a str, &'a str)>,
    /// For each case, the command-line option that selects it.
    case_options: Vec<Option<String>>,
    /// For each case, the size by which the smallest is chosen.
    case_bytes: Vec<u64>,
    /// The cases that an error keeps from being judged.
    unjudged: Vec<&'a str>,
    is_ranked: bool,
    clock: Clock,
    /// The data for each solution, in the report's order.
    solutions: Vec<SolutionData<'a>>,
}

/// What the HTML page shows of one solution, besides the report's own data.
#[derive(Serialize)]
struct SolutionData<'a> {
    tone: Tone,
    /// The solution's status, in words.
    standing: String,
    /// The failure that the solution is expected to have, in words.
    wanted_failure: Option<String>,
    not_built: bool,
    /// Whether the solution has a failure that no baseline excuses.
    is_at_fault: bool,
    /// On how many cases another solution of a heuristic problem scores better.
    cases_behind: usize,
    /// The data for each case, in the report's order.
    results: Vec<ResultData>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    group_tones: Vec<Tone>,
    /// For each group, the group and the case that its cell leads to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    group_targets: Vec<Option<(&'a str, &'a str)>>,
}

/// What the HTML page shows of one solution on one case, besides the report's own data.
#[derive(Serialize)]
struct ResultData {
    tone: Tone,
    /// The verdict to show, if it is not the one in the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figures: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_place_of_time: Option<String>,
    /// The score, if it says more than the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    telling_score: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_best: bool,
    /// Why the conversation of an interactive problem was not recorded, if it was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    silence: Option<&'static str>,
}

/// The wording of one change since the baseline, and whether it is a regression.
#[derive(Serialize)]
struct ChangeData {
    meaning: &'static str,
    regression: bool,
    /// Whether an edit or an error in the report already tells of this change.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_told: bool,
}

/// The look that a result gets on the page. Each variant is a class in the style sheets.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tone {
    Passed,
    Close,
    Expected,
    /// A failure that is allowed, but costs points.
    Lost,
    /// A failure that the baseline has too.
    Old,
    Failed,
    Skipped,
    Unchecked,
    Untrusted,
}

impl<'a> PageData<'a> {
    pub fn new(report: &'a Report) -> Self {
        use Verdict::*;
        let verdicts = [Ac, Wa, Tle, Mle, Ole, Re, Ce, Je, Na, Skip];
        let changes = report.baseline.iter().flat_map(|base| &base.changes);
        let untold: HashSet<_> = report.untold_changes().map(std::ptr::from_ref).collect();
        let changes = changes.map(|change| ChangeData {
            meaning: change.meaning(),
            regression: change.kind.is_regression(),
            is_told: !untold.contains(&std::ptr::from_ref(change)),
        });
        let score_changes = report.baseline.iter().flat_map(|base| &base.score_changes);
        let score_changes = score_changes.map(|change| ChangeData {
            meaning: change.meaning(),
            regression: change.is_regression(),
            is_told: false,
        });
        let placings = report.problems.iter().flat_map(|problem| &problem.leaderboard);
        let differences = placings.filter_map(|placing| Some(placing.comparison?.difference));
        Self {
            outcome: match report.status() {
                RunStatus::Passed => Tone::Passed,
                RunStatus::Failed => Tone::Failed,
                RunStatus::Untrusted => Tone::Untrusted,
            },
            tally: terminal::tally(report),
            by_agreement: matches!(report.criterion(), Criterion::Agreement),
            reuse: terminal::reuse(report),
            excerpt_bytes: Excerpt::LIMIT,
            meanings: verdicts.map(|v| (v.to_string(), v.meaning())).into(),
            problems: report.failures_first().iter().map(ProblemData::new).collect(),
            edits: edits::by_problem(report, View { verbose: false, ..WHOLE }),
            changes: changes.collect(),
            score_changes: score_changes.collect(),
            differences: differences.map(|kind| (kind, kind.meaning())).collect(),
        }
    }
}

impl<'a> ProblemData<'a> {
    fn new(results: &ProblemResults<'a>) -> Self {
        let status = results.status();
        Self {
            path: &results.problem.path,
            title: terminal::title(results.problem),
            conditions: terminal::conditions(results),
            tone: status.into(),
            standing: status.meaning(),
            remark: overview::remark(results),
            conclusions: findings::conclusions(results),
            findings: findings::labelled_rows(results.problem, WHOLE),
            opening: results.failure_to_show_first(),
            case_options: results.problem.cases.iter().map(CaseInfo::as_option).collect(),
            case_bytes: results.problem.cases.iter().map(CaseInfo::bytes).collect(),
            unjudged: results.unjudged_cases(),
            is_ranked: results.problem.is_ranked(),
            clock: results.problem.clock(),
            solutions: results.solutions.iter().map(|s| SolutionData::new(results, s)).collect(),
        }
    }
}

impl<'a> SolutionData<'a> {
    fn new(results: &ProblemResults<'a>, solution: &'a SolutionReport) -> Self {
        let groups = || results.problem.scoring.iter().flat_map(|scoring| &scoring.groups);
        let group_tone = |group| Tone::in_scored_problem(results.group_status(solution, group));
        Self {
            tone: match results.solution_status(solution) {
                status if solution.expected.promises_nothing() => Tone::in_scored_problem(status),
                status => status.into(),
            },
            standing: results.status_text(solution),
            wanted_failure: solution.expected.wanted_failure(),
            not_built: solution.was_not_built(),
            is_at_fault: !results.faults_of(solution).is_empty(),
            cases_behind: solution.cases_behind(),
            results: solution
                .cases
                .iter()
                .map(|case| ResultData::new(results, solution, case))
                .collect(),
            group_tones: groups().map(group_tone).collect(),
            group_targets: groups().map(|group| results.explaining_case(solution, group)).collect(),
        }
    }
}

impl ResultData {
    fn new(results: &ProblemResults, solution: &SolutionReport, case: &CaseResult) -> Self {
        let (problem, status) = (results.problem, results.case_status(solution, case));
        let is_scored = problem.scoring.is_some();
        Self {
            tone: if is_scored { Tone::in_scored_problem(status) } else { status.into() },
            verdict: match status {
                ResultStatus::NotCompiled => Some(Verdict::Ce),
                ResultStatus::OnlyCompared => Some(Verdict::Na),
                _ => None,
            },
            figures: problem.figures(case),
            in_place_of_time: problem.in_place_of_time(case),
            telling_score: case.informative_score().filter(|_| is_scored),
            is_best: problem.has_best_score(case),
            silence: terminal::why_no_conversation(problem, case),
        }
    }
}

impl Tone {
    /// Returns the tone of a status in a scored problem, where even an expected failure costs
    /// points.
    fn in_scored_problem(status: ResultStatus) -> Self {
        if status == ResultStatus::FailedAsExpected { Self::Lost } else { status.into() }
    }
}

impl From<ProblemStatus> for Tone {
    fn from(status: ProblemStatus) -> Self {
        match status {
            ProblemStatus::Failed => Self::Failed,
            ProblemStatus::Untrusted => Self::Untrusted,
            ProblemStatus::StillFailing => Self::Old,
            ProblemStatus::Skipped => Self::Skipped,
            ProblemStatus::Passed => Self::Passed,
        }
    }
}

impl From<ResultStatus> for Tone {
    fn from(mark: ResultStatus) -> Self {
        match mark {
            ResultStatus::Passed => Self::Passed,
            ResultStatus::Close => Self::Close,
            ResultStatus::FailedAsExpected => Self::Expected,
            ResultStatus::StillFailing => Self::Old,
            ResultStatus::Failed | ResultStatus::Unchecked | ResultStatus::Worsened => Self::Failed,
            ResultStatus::OnlyCompared => Self::Unchecked,
            ResultStatus::NotCompiled | ResultStatus::Skipped => Self::Skipped,
        }
    }
}
