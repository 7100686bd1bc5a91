//! Defines the parts of a report that compare solutions with each other: their agreement in
//! `compare`, their speed in `bench`, their growth in `bench --sizes`, and the leaderboard of a
//! heuristic problem.

use crate::model::ShapeResult;
use crate::model::{Diff, Millis, SolutionReport, TimingSample, Verdict};
use serde::{Deserialize, Serialize};

/// What `compare` found: which solutions give the same outputs, and where they do not.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agreement {
    /// The sets of solutions that agree on every case. The set that is right most often is first.
    pub groups: Vec<AgreeingSet>,
    /// The smallest case on which solutions disagree.
    pub smallest: Option<Disagreement>,
    /// The cases on which solutions count as agreeing although they print different tokens.
    pub differ_yet_accepted: Vec<String>,
    /// The solutions that agree although they print different tokens on some case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differ_yet_agree: Vec<String>,
    /// Cases on which no solution ran to its end, so that nothing was compared.
    pub all_failed: Vec<String>,
}

impl Agreement {
    /// Whether `compare` fails: solutions disagree, or on some case none of them gave an output.
    pub fn fails(&self) -> bool {
        self.is_disputed() || !self.all_failed.is_empty()
    }

    /// Whether some solutions disagree.
    pub fn is_disputed(&self) -> bool {
        self.groups.len() > 1
    }
}

/// A set of solutions that agree with each other on every case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgreeingSet {
    pub solutions: Vec<String>,
    /// The number of cases on which this set differs from the first set.
    pub differs_on: usize,
    /// The number of cases that these solutions pass.
    pub right_on: usize,
    /// The number of cases on which they are rejected. A case without an answer may count as
    /// neither right nor wrong.
    pub wrong_on: usize,
}

/// A case on which solutions disagree, with a diff of their outputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub case: String,
    /// The outputs, with one pane for each set of solutions that agree on this case.
    pub diff: Diff,
}

/// What `bench` found: the solutions ordered by speed, overall and on each case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranking {
    pub clock: Clock,
    /// The number of timing rounds.
    pub rounds: usize,
    /// Each solution's timing over all cases together, fastest first.
    pub total: Vec<Timing>,
    pub cases: Vec<TimingRow>,
}

/// The kind of time that `bench` compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    #[default]
    Cpu,
    Wall,
}

impl Clock {
    /// Returns the clock's name as messages show it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Cpu => "CPU",
            Self::Wall => "wall",
        }
    }

    /// Returns a sample's time on this clock, in milliseconds.
    pub fn read(self, sample: &TimingSample) -> f64 {
        match self {
            Self::Cpu => sample.cpu_ms.0,
            Self::Wall => sample.wall_ms.0,
        }
    }
}

/// The timings of the solutions on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimingRow {
    pub case: String,
    /// Each solution's timing, fastest first.
    pub timings: Vec<Timing>,
}

/// A summary of one solution's timed runs, on one case or on all cases together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    pub solution: String,
    pub median_ms: Millis,
    /// How much the times vary: half the distance between their quartiles.
    pub spread_ms: Millis,
    pub peak_memory_kib: u64,
    /// This solution's time divided by the fastest solution's. It is `None` for the fastest.
    pub ratio: Option<Ratio>,
    pub clearly_slower: bool,
    /// The share of the time limit that the solution's slowest run leaves unused.
    pub margin: f64,
}

/// An estimated ratio of two times or scores, with its 99% confidence interval.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ratio {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// What `bench --sizes` found: how each solution's time grows with the size of the input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Growth {
    pub clock: Clock,
    /// The names of the input's variables that grow, such as `n, q`.
    pub measure: String,
    /// One step for each input that was made, smallest first.
    pub steps: Vec<Step>,
    pub curves: Vec<Curve>,
}

/// The size of one generated input in `bench --sizes`: either a number, or as many tests as the
/// input's format allows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Size(i64),
    /// An input with as many tests as its format allows.
    MostTests,
}

/// One solution's measurements on inputs of growing size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Curve {
    pub solution: String,
    /// One measurement for each step, up to the solution's first failure.
    pub points: Vec<Point>,
    /// The size at which the solution would reach the time limit, if its times show that.
    pub crossing: Option<f64>,
    /// What the measurements show, in words.
    pub conclusion: String,
    /// The solution's worst run on the hostile shapes of the largest input, if it got that far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worst_shape: Option<ShapeResult>,
}

/// A solution's time and memory on one input of `bench --sizes`, and its verdict if it failed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Point {
    pub time_ms: Millis,
    pub memory_kib: u64,
    pub failure: Option<Verdict>,
}

impl Curve {
    /// Returns the solution's verdict on the last input that it was run on, if it failed there. It
    /// is not run on larger inputs after a failure.
    pub fn failure(&self) -> Option<Verdict> {
        self.points.last()?.failure.or(self.worst_shape.as_ref().and_then(|shape| shape.failure))
    }
}

/// One solution's row in the leaderboard of a heuristic problem. The best solution's row is first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LeaderboardRow {
    pub solution: String,
    /// The mean of the solution's `relative` scores on the cases.
    pub relative: f64,
    pub failed_cases: usize,
    /// The minimum, the three quartiles and the maximum of the scores on the cases that it passes.
    pub quartiles: Option<[f64; 5]>,
    /// The cases on which the solution does worst, worst first. They are ordered by relative score
    /// or, if there is no other solution, by their own score.
    pub worst_cases: Vec<String>,
    /// How the solution compares with the best one. It is `None` in the best one's own row.
    #[serde(rename = "duel")]
    pub comparison: Option<ScoreComparison>,
}

impl SolutionReport {
    /// Returns the number of cases of a heuristic problem on which this solution is below the best
    /// score.
    pub fn cases_behind(&self) -> usize {
        self.cases.iter().filter(|case| case.relative.is_some_and(|share| share < 1.0)).count()
    }
}

/// How one series of scores compares with another, case by case.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ScoreComparison {
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// The ratio of the scores, turned so that above 1 is better whatever the objective. It is
    /// `None` if too few cases differ to estimate it.
    pub ratio: Option<Ratio>,
    pub difference: Advantage,
}

/// Whether one series of scores is clearly better or worse than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Advantage {
    Better,
    Worse,
    /// The difference may be due to chance.
    Unclear,
    /// Every case is a tie.
    Same,
}

impl Advantage {
    /// Returns the conclusion in words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Better => "clearly better",
            Self::Worse => "clearly worse",
            Self::Unclear => "no clear difference",
            Self::Same => "the same scores",
        }
    }
}
