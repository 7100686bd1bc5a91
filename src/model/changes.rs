//! What `--baseline` and `--base` add to a report.

use super::{Millis, Ratio, SolutionReport, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Baseline {
    /// The file or the commit.
    pub label: String,
    /// Its verdicts, kept so that merged shards can be classified as a whole.
    pub solutions: Vec<SolutionReport>,
    /// Every shard carries all of it, as of a saved run, and not just its own part.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_whole: bool,
    /// Results that pass now and passed then are left out.
    pub changes: Vec<Change>,
    pub slowdowns: Vec<Slowdown>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub kind: ChangeKind,
    pub problem: String,
    pub solution: String,
    /// Absent when it is about the whole solution.
    pub case: Option<String>,
    pub before: Option<Verdict>,
    pub after: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    NewlyFailing,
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

    pub fn meaning(self) -> &'static str {
        match self {
            Self::NewlyFailing => "newly failing",
            Self::NewAndFailing => "new and failing",
            Self::Fixed => "fixed",
            Self::StillFailing => "still failing",
            Self::New => "new",
            Self::Removed => "removed",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slowdown {
    pub problem: String,
    pub solution: String,
    /// Absent when it is about all cases together.
    pub case: Option<String>,
    pub before_ms: Millis,
    pub after_ms: Millis,
    pub ratio: Ratio,
}

impl Baseline {
    pub fn has_regression(&self) -> bool {
        !self.slowdowns.is_empty() || self.changes.iter().any(|change| change.kind.is_regression())
    }
}
