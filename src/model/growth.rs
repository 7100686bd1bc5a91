//! What `bench --sizes` adds to a report.

use super::{Clock, Millis, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Growth {
    pub clock: Clock,
    /// What grows, such as `n, q`.
    pub measure: String,
    /// One for each input that was made, from the smallest.
    pub steps: Vec<Step>,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Size(i64),
    /// As many tests as the format allows.
    MostTests,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curve {
    pub solution: String,
    /// One for each step, up to its first failure.
    pub points: Vec<Point>,
    /// The size at which it would reach the time limit, if its times show that.
    pub crossing: Option<f64>,
    pub conclusion: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Point {
    pub time_ms: Millis,
    pub memory_kib: u64,
    pub failure: Option<Verdict>,
}

impl Curve {
    pub fn failure(&self) -> Option<Verdict> {
        self.points.last()?.failure
    }
}
