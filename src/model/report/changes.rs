//! Defines what `--baseline` and `--base` add to a report: the earlier results, and how verdicts,
//! times and scores have changed since.

use crate::model::{
    Definition, Edit, Millis, Ratio, ScoreComparison, Scoring, SolutionReport, Verdict,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// The earlier results that a run is compared with, and the changes that were found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Baseline {
    /// The name of the file or the commit that the earlier results come from.
    pub label: String,
    /// The earlier results. They are kept so that changes can be worked out after shards are
    /// merged.
    pub solutions: Vec<SolutionReport>,
    /// Whether every shard carries the whole baseline, as with a saved report, rather than only the
    /// part for its own cases.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_whole: bool,
    /// The changes of verdicts. Results that pass both then and now are left out.
    pub changes: Vec<Change>,
    pub slowdowns: Vec<Slowdown>,
    /// How each problem was scored in the baseline, by the problem's path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scorings: BTreeMap<String, Scoring>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub score_changes: Vec<ScoreChange>,
    /// How each problem was defined in the baseline, by the problem's path. A problem is missing if
    /// that is not known.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub definitions: BTreeMap<String, Definition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rejected_answers: Vec<RejectedAnswer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deleted_runs: Vec<DeletedRun>,
    /// What was edited in the problems, one problem after another.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
}

/// A case whose input the base also has, with a generated answer that is no longer accepted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RejectedAnswer {
    pub problem: String,
    pub case: String,
}

/// The result of running a deleted solution, which was meant to fail, on today's cases. Each shard
/// has its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeletedRun {
    pub problem: String,
    pub solution: String,
    pub passes: bool,
}

/// How a solution's verdict, overall or on one case, compares with the baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub kind: ChangeKind,
    pub problem: String,
    pub solution: String,
    /// The case's name, or `None` if the change is about the whole solution.
    pub case: Option<String>,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
}

/// The ways in which a result can compare with the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    NewlyFailing,
    /// The result fails, and the baseline has neither a pass for it nor a failure that excuses it.
    NewAndFailing,
    Fixed,
    StillFailing,
    New,
    Removed,
}

impl ChangeKind {
    pub fn is_regression(self) -> bool {
        matches!(self, Self::NewlyFailing | Self::NewAndFailing)
    }
}

impl Change {
    /// Returns the kind of change in words. A solution that is meant to fail regresses by passing.
    pub fn meaning(&self) -> &'static str {
        let (was_rejected, passes) =
            (self.before.is_some_and(Verdict::is_rejection), self.after == Some(Verdict::Ac));
        match self.kind {
            ChangeKind::NewlyFailing if passes && was_rejected => "no longer caught",
            ChangeKind::NewlyFailing | ChangeKind::NewAndFailing if passes => "not as expected",
            ChangeKind::StillFailing if passes => "still not as expected",
            ChangeKind::NewlyFailing => "newly failing",
            ChangeKind::NewAndFailing => "new and failing",
            ChangeKind::Fixed => "fixed",
            ChangeKind::StillFailing => "still failing",
            ChangeKind::New => "new",
            ChangeKind::Removed => "removed",
        }
    }
}

/// A solution that has become slower than in the baseline, on one case or on all together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slowdown {
    pub problem: String,
    pub solution: String,
    /// The case's name, or `None` if the times are those of all cases together.
    pub case: Option<String>,
    pub before_ms: Millis,
    pub after_ms: Millis,
    pub ratio: Ratio,
}

/// How a solution's total, or its score in one group, differs from the baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreChange {
    pub problem: String,
    pub solution: String,
    /// The group's name, or `None` if the change is about the total.
    pub group: Option<String>,
    pub before: f64,
    /// The new score, or `None` if the solution no longer has one.
    pub after: Option<f64>,
    /// The case-by-case comparison of a heuristic problem. If it is set, `before` and `after` are
    /// totals over the cases that both versions pass.
    pub comparison: Option<ScoreComparison>,
    pub kind: ScoreChangeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreChangeKind {
    Worse,
    Better,
    /// The difference may be due to chance.
    Unclear,
}

impl ScoreChange {
    pub fn is_regression(&self) -> bool {
        self.kind == ScoreChangeKind::Worse
    }

    /// Returns the kind of change in words.
    pub fn meaning(&self) -> &'static str {
        match self.kind {
            ScoreChangeKind::Worse => "worse score",
            ScoreChangeKind::Better => "better score",
            ScoreChangeKind::Unclear => "no clear change",
        }
    }
}

impl Baseline {
    /// Returns the earlier results, keyed by the problem's path and the solution's name.
    pub fn solutions_by_name(&self) -> HashMap<(&String, &String), &SolutionReport> {
        self.solutions.iter().map(|old| ((&old.problem, &old.name), old)).collect()
    }

    /// Labels the baseline of one problem with `path`, the problem's folder. It does not relabel
    /// `changes`, `score_changes` or `edits`.
    pub fn set_problem_path(&mut self, path: &str) {
        self.scorings = self.scorings.values().map(|it| (path.into(), it.clone())).collect();
        self.definitions = self.definitions.values().map(|it| (path.into(), it.clone())).collect();
        let fields = (self.solutions.iter_mut().map(|it| &mut it.problem))
            .chain(self.slowdowns.iter_mut().map(|it| &mut it.problem))
            .chain(self.rejected_answers.iter_mut().map(|it| &mut it.problem))
            .chain(self.deleted_runs.iter_mut().map(|it| &mut it.problem));
        fields.for_each(|field| *field = path.into());
    }

    /// Whether a change only repeats, for one solution, an edit such as an added case.
    pub fn is_told_by_edits(&self, change: &Change) -> bool {
        matches!(change.kind, ChangeKind::New | ChangeKind::Removed)
            && self.definitions.contains_key(&change.problem)
    }

    pub fn has_regression(&self) -> bool {
        !self.slowdowns.is_empty()
            || self.edits.iter().any(Edit::is_regression)
            || self.score_changes.iter().any(ScoreChange::is_regression)
            || self.changes.iter().any(|change| change.kind.is_regression())
    }
}
