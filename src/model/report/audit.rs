//! Holds what `audit` has found out about a problem's cases: which mistakes they miss, advice on
//! them, and which time limits would be fair.

use crate::model::{Excerpt, Millis, SourceLine, Verdict};
use serde::{Deserialize, Serialize};

/// The findings of `audit` on one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Audit {
    /// What became of the mistakes, or `None` if none could be made.
    pub mistakes: Option<MistakeResults>,
    /// The limits of the input's format that no case reaches, such as `n = 1`. It is `None` if no
    /// format is declared.
    pub unreached_limits: Option<Vec<String>>,
    pub advice: Vec<Advice>,
    /// The times of the solutions, or `None` if an accepted one fails.
    pub time: Option<TimeWindow>,
}

/// What became of the small mistakes that were made in one accepted solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MistakeResults {
    pub solution: String,
    /// How many mistakes some case catches.
    pub caught: usize,
    /// How many mistakes do not compile, or compile to the same program as the solution.
    pub discarded: usize,
    /// How many mistakes had passed every case so far when the time was up.
    pub unfinished: usize,
    /// How many mistakes there was no time for.
    pub untried: usize,
    /// The mistakes that pass every case, in the order of the source.
    pub survivors: Vec<Survivor>,
    /// What shows that a new input is valid, in words. Without it, no gap can be proved.
    pub vouched_by: Option<String>,
}

/// The ways in which a source is changed to make a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MistakeKind {
    Comparison,
    Bound,
    Constant,
    Operator,
    Narrower,
    DroppedStatement,
}

/// A mistake that passes every case. It is a gap only if it is also shown to be wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survivor {
    pub kind: MistakeKind,
    /// The place of the mistake, with the line as the solution has it.
    pub place: SourceLine,
    /// The code that was replaced, and the code that took its place.
    pub before: String,
    pub after: String,
    /// How many new inputs it was tried on.
    pub inputs_tried: usize,
    /// The smallest input that was found on which it fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Counterexample>,
    /// Why the search for such an input came to no result, if it was stopped by a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search_fault: Option<String>,
    /// Whether it had a failure that proves nothing: the failure did not come again, or the
    /// unchanged solution was itself close to the limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_unproved_failure: bool,
}

/// An input on which a mistake fails, and which the unchanged solution passes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: Excerpt,
    pub verdict: Verdict,
    /// The name of the input's shape, if it is one of the largest.
    pub shape: Option<String>,
    /// Whether a declared format, a validator or a generator shows that the input is valid.
    pub is_valid: bool,
    /// Another accepted solution or the reference, if it answers this input differently. The input
    /// is not saved then, as its answer is in doubt.
    pub disputed_by: Option<String>,
    /// Where `--save` has put the input.
    pub saved_as: Option<String>,
}

/// A remark on the cases that does not change the exit code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Advice {
    pub about: AdviceSubject,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdviceSubject {
    Duplicates,
    Generator,
    /// A wrong solution that only one case catches.
    WrongSolution,
    Checker,
}

/// The times between which a fair time limit lies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimeWindow {
    /// The slowest run of any accepted solution.
    pub accepted: TimedRun,
    /// The slowest run of the fastest solution that must time out, if there is such a solution.
    pub too_slow: Option<TimedRun>,
    /// A fair limit is at least this many times the time of `accepted`.
    pub factor_above: f64,
    /// The time of `too_slow` is at least this many times a fair limit.
    pub factor_below: f64,
}

/// The time of one solution on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimedRun {
    pub solution: String,
    pub case: String,
    pub time_ms: Millis,
    /// Whether the solution may be slower still, as it was stopped or was not run on every case.
    pub is_lower_bound: bool,
}

impl Audit {
    /// Returns the mistakes that pass every case and are shown to be wrong on a valid input.
    pub fn gaps(&self) -> impl Iterator<Item = &Survivor> {
        self.mistakes.iter().flat_map(|results| &results.survivors).filter(|it| it.is_gap())
    }

    pub fn has_no_fair_limit(&self) -> bool {
        self.time.as_ref().is_some_and(|time| !time.has_fair_limit())
    }

    /// Whether there is proof that the cases miss a mistake, or that no time limit is fair.
    pub fn fails(&self) -> bool {
        self.gaps().next().is_some() || self.has_no_fair_limit()
    }
}

impl MistakeResults {
    /// Returns how many mistakes were judged to the end, not counting the discarded ones.
    pub fn judged(&self) -> usize {
        self.caught + self.survivors.len()
    }
}

impl Survivor {
    pub fn is_gap(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.is_valid)
    }

    /// Whether no search has come to a result, for lack of time or of inputs, or by a fault.
    pub fn is_unsearched(&self) -> bool {
        self.failure.is_none() && (self.inputs_tried == 0 || self.search_fault.is_some())
    }
}

impl TimeWindow {
    pub fn least_fair_limit(&self) -> Millis {
        Millis(self.accepted.time_ms.0 * self.factor_above)
    }

    /// Returns the greatest limit that is known to be fair, if some solution must time out.
    pub fn greatest_fair_limit(&self) -> Option<Millis> {
        Some(Millis(self.too_slow.as_ref()?.time_ms.0 / self.factor_below))
    }

    pub fn has_fair_limit(&self) -> bool {
        self.greatest_fair_limit().is_none_or(|greatest| self.least_fair_limit().0 <= greatest.0)
    }
}
