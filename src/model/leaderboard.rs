//! How the solutions of a heuristic problem stand against each other.

use super::Ratio;
use serde::{Deserialize, Serialize};

/// One solution's row. The best comes first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placing {
    pub solution: String,
    /// The mean of its cases' `relative` scores.
    pub relative: f64,
    pub failed_cases: usize,
    /// Of the scores of the cases that it passes: the least, the quartiles and the greatest.
    pub quartiles: Option<[f64; 5]>,
    /// Its worst first: by their relative scores or, if it is alone, by their own.
    pub worst_cases: Vec<String>,
    /// Against the first; absent for that one.
    pub duel: Option<Duel>,
}

/// One series of scores against another, case by case.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Duel {
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// Above 1 is better, whatever the objective. Absent if too few cases differ to tell.
    pub ratio: Option<Ratio>,
    pub difference: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difference {
    Better,
    Worse,
    /// It may be chance.
    Unclear,
    /// Every case is a tie.
    Same,
}

impl Difference {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Better => "clearly better",
            Self::Worse => "clearly worse",
            Self::Unclear => "no clear difference",
            Self::Same => "the same scores",
        }
    }
}
