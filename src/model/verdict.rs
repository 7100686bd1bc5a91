//! Defines the verdicts, such as AC and WA, and how those of cases combine into a solution's.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The short form of an outcome, such as AC or WA. [`Verdict::meaning`] spells each one out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// Judge error: a helper or the case is at fault, and not the solution.
    Je,
    /// Not checked: the solution ran, but nothing could check its output.
    Na,
    #[default]
    Skip,
}

impl Verdict {
    /// The verdicts that a solution can get once it has been run and checked. An expectation (what
    /// a solution is meant to get) can allow only these.
    pub const JUDGED: &[Self] = &[Self::Ac, Self::Wa, Self::Tle, Self::Re, Self::Mle, Self::Ole];

    /// Returns the verdict in words, such as `wrong answer`.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ac => "accepted",
            Self::Wa => "wrong answer",
            Self::Tle => "time limit exceeded",
            Self::Mle => "memory limit exceeded",
            Self::Ole => "output limit exceeded",
            Self::Re => "run-time error",
            Self::Ce => "compile error",
            Self::Je => "judge error",
            Self::Na => "not checked",
            Self::Skip => "not run",
        }
    }

    /// Combines the verdicts of a solution's cases into one: the first that is neither AC nor SKIP.
    /// Without such a verdict, the result is AC if there are cases and all were run, and otherwise
    /// SKIP.
    pub fn overall(cases: impl Iterator<Item = Self>) -> Self {
        let mut overall = None;
        for verdict in cases {
            match verdict {
                Self::Ac => overall = overall.or(Some(Self::Ac)),
                Self::Skip => overall = Some(Self::Skip),
                failure => return failure,
            }
        }
        overall.unwrap_or(Self::Skip)
    }

    /// Whether the solution ran and failed by its own fault: WA, TLE, MLE, OLE or RE.
    pub fn is_rejection(self) -> bool {
        matches!(self, Self::Wa | Self::Tle | Self::Mle | Self::Ole | Self::Re)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}
