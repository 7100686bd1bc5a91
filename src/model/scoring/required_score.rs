//! Defines the score that an expectation can require, and checks totals and groups against it.

use super::scheme::Scoring;
use super::tally::{GroupResult, Tally};
use crate::model::{Objective, Score, ScoreRange, Verdict};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The score that a solution is expected to get, in total or in a group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RequiredScore {
    Within(ScoreRange),
    /// Any score that is better than nothing and worse than the best. A total must also be AC.
    Partial,
}

/// A required score that a solution did not get, in words.
pub struct UnmetScore {
    /// The requirement in words. The text does not depend on the score that was got.
    pub wanted: String,
    /// What the solution got instead, in words.
    found: String,
}

impl RequiredScore {
    pub const ANY: Self = Self::Within(ScoreRange { low: None, high: None });

    /// Describes how the total misses this requirement. Returns `None` if the total meets it, or is
    /// not known yet.
    pub fn missed_by_total(self, scoring: &Scoring, tally: &Tally) -> Option<UnmetScore> {
        let miss = |found| UnmetScore { wanted: self.to_string(), found };
        let Some(score) = tally.score else {
            let verdict = tally.verdict;
            return verdict.is_rejection().then(|| miss(format!("{verdict} has none")));
        };
        let is_met = match self {
            Self::Within(range) => range.contains(score),
            Self::Partial => {
                let objective = scoring.objective;
                tally.verdict == Verdict::Ac
                    && (score > 0.0 || objective == Objective::Min)
                    && scoring.total.best.is_none_or(|best| objective.compare(score, best).is_lt())
            }
        };
        (!is_met).then(|| miss(format!("it scores {}", Score(score))))
    }

    /// Describes how a group's score misses this requirement, or returns `None` if it meets it.
    pub fn missed_by_group(self, group: &GroupResult) -> Option<UnmetScore> {
        let found = match (self, group.score) {
            (Self::Within(range), Some(score)) if range.contains(score) => return None,
            (Self::Partial, Some(score)) if score > 0.0 && Some(score) < group.max_score => {
                return None;
            }
            (_, Some(score)) => format!("it scores {}", Score(score)),
            (_, None) => "that has none".into(),
        };
        Some(UnmetScore { wanted: format!("{self} in the group {}", group.name), found })
    }

    /// Describes the required score briefly enough for a narrow column, such as `partial` or
    /// `30 to 50`.
    pub fn in_short(self) -> String {
        match self {
            any if any == Self::ANY => "any".into(),
            Self::Within(range) => range.to_string(),
            Self::Partial => "partial".into(),
        }
    }
}

impl fmt::Display for RequiredScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            any if *any == Self::ANY => f.write_str("any score"),
            Self::Within(range) => write!(f, "a score of {range}"),
            Self::Partial => f.write_str("a partial score"),
        }
    }
}

impl fmt::Display for UnmetScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, but {}", self.wanted, self.found)
    }
}
