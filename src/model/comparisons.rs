//! What `compare` and `bench` add to a report.

use super::{Diff, Millis, Sample};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agreement {
    /// Solutions that agree on every case. The first group is the one that is right most often.
    pub groups: Vec<Group>,
    /// The smallest case on which solutions disagree.
    pub smallest: Option<Disagreement>,
    /// Cases on which agreeing solutions print different tokens.
    pub differ_yet_accepted: Vec<String>,
    /// The solutions that do so.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differ_yet_agree: Vec<String>,
    /// Cases on which no solution ran to its end, so that nothing was compared.
    pub all_failed: Vec<String>,
}

impl Agreement {
    /// Solutions differ or, on some case, none gave an output.
    pub fn fails(&self) -> bool {
        self.is_disputed() || !self.all_failed.is_empty()
    }

    pub fn is_disputed(&self) -> bool {
        self.groups.len() > 1
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub solutions: Vec<String>,
    /// On how many cases it differs from the first group.
    pub differs_on: usize,
    /// How many cases it passes, and how many it is rejected on. The rest have no answer.
    pub right_on: usize,
    pub wrong_on: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub case: String,
    /// One pane for each set of solutions that agree on this case.
    pub diff: Diff,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranking {
    pub clock: Clock,
    pub rounds: usize,
    /// All cases together, fastest first.
    pub total: Vec<Timing>,
    pub cases: Vec<TimingRow>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    #[default]
    Cpu,
    Wall,
}

impl Clock {
    pub fn word(self) -> &'static str {
        match self {
            Self::Cpu => "CPU",
            Self::Wall => "wall",
        }
    }

    pub fn read(self, sample: &Sample) -> f64 {
        match self {
            Self::Cpu => sample.cpu_ms.0,
            Self::Wall => sample.wall_ms.0,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimingRow {
    pub case: String,
    /// Fastest first.
    pub timings: Vec<Timing>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    pub solution: String,
    pub median_ms: Millis,
    /// Half the distance between the quartiles.
    pub spread_ms: Millis,
    pub peak_memory_kib: u64,
    /// Its time over the fastest solution's; absent for the fastest.
    pub ratio: Option<Ratio>,
    pub clearly_slower: bool,
    /// The share of the time limit that its slowest run leaves unused.
    pub margin: f64,
}

/// An estimate with its 99% confidence interval.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ratio {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}
