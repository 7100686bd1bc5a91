//! Holds what a search for a failing input has covered, so that "nothing found" can say how much
//! that is worth.

use crate::model::{Millis, Verdict};
use serde::{Deserialize, Serialize};

/// What `check` or `stress` has tried on a solution, and what it found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Coverage {
    /// The name of the program that the answers came from, if there was one.
    pub reference: Option<String>,
    /// Whether a checker or an interactor decides on a run even where there is no answer.
    pub is_checked_without_answers: bool,
    /// Whether the checker gets an output as its own answer where there is no other. It can then
    /// reject an invalid output, but not one that differs from the right or the best answer.
    pub checks_only_validity: bool,
    /// One entry for each kind of input that was tried.
    pub inputs: Vec<CoveredInputs>,
    /// The values that all those inputs had together.
    pub ranges: Vec<CoveredRange>,
    /// Whether the search ended because it could make no new input.
    pub is_exhausted: bool,
    /// The failure that was found, in words that follow the solution's name.
    pub finding: Option<String>,
    /// The name of the case that the failing input was saved as, or else the path of that input.
    pub saved_as: Option<String>,
    /// The kind of input that showed that failure.
    pub found_among: Option<InputKind>,
    /// Further sentences about that failure, or about what the search has left out.
    pub notes: Vec<String>,
    /// Whether that failure's input may be invalid, as its format is a guess.
    pub rests_on_guess: bool,
}

/// A way in which a search gets its inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    /// The problem's own cases.
    #[default]
    Samples,
    /// Inputs from the user's generator.
    Generated,
    Small,
    /// Inputs of growing size, or with many small tests.
    Medium,
    /// Small inputs whose values are at limits, powers of two and the like.
    Boundary,
    /// Inputs that close in on a place where the output changes.
    Bisection,
    /// Inputs of several tests, which are run together, alone and in reverse order.
    Tests,
    /// The largest inputs in hostile shapes, and then variations of the slowest.
    Largest,
}

/// The inputs of one kind that a search has tried.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CoveredInputs {
    pub kind: InputKind,
    pub count: usize,
    /// How many of them had an answer to compare with.
    pub answered: usize,
    /// How many of them were also run with sanitizers.
    pub sanitized: usize,
    /// The ranges of their sizes. It is empty if their format is not known.
    pub sizes: Vec<CoveredRange>,
    /// The size in bytes of the longest.
    pub most_bytes: u64,
    /// How many places were found where the output changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<usize>,
    /// The run on each hostile shape that was tried, and on the slowest variation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<ShapeResult>,
    /// The names of the hostile shapes that were not tried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub untried_shapes: Vec<String>,
}

/// The least and the greatest value that one size or number of a format had, as inputs write them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CoveredRange {
    pub name: String,
    pub is_size: bool,
    pub least: String,
    pub most: String,
}

/// A solution's CPU time on the largest input of one shape, and its verdict if it failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShapeResult {
    pub shape: String,
    /// Whether this is a random variation of a hostile shape.
    pub is_variation: bool,
    pub cpu_ms: Millis,
    pub failure: Option<Verdict>,
}

impl Coverage {
    /// Returns how many inputs were tried in all.
    pub fn count(&self) -> usize {
        self.inputs.iter().map(|inputs| inputs.count).sum()
    }

    /// Returns the entries of the new inputs, which are all but the samples.
    pub fn searched(&self) -> impl Iterator<Item = &CoveredInputs> {
        self.inputs.iter().filter(|inputs| inputs.kind != InputKind::Samples)
    }
}

impl CoveredInputs {
    /// Returns the shape on which the solution failed, or else the one on which it was slowest.
    pub fn worst_shape(&self) -> Option<&ShapeResult> {
        let rank = |shape: &ShapeResult| (shape.failure.is_some(), (shape.cpu_ms.0 * 1e3) as u64);
        self.shapes.iter().max_by_key(|shape| rank(shape))
    }
}
