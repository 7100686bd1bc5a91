//! This module decides how far the example inputs can be trusted to show the problem's rules, since
//! a property may hold in all of them by chance. It also has helpers that round and write bounds.

use super::questions::{Answer, Answers, Question, QuestionKind};

/// The probability from which a property of the example inputs may be an accident. A property that
/// is at least this likely to hold by chance is marked with a comment in the format, or left out.
const WEAK_CHANCE: f64 = 0.01;
/// The fewest example inputs whose extreme values may be taken as a problem's limits. With fewer,
/// the inputs are assumed to be only the samples, and the limits are guessed by rounding up.
const MANY_INPUTS: usize = 8;

/// Where the example inputs came from, which says whether they are likely to reach the limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputOrigin {
    /// The inputs are those of the problem's cases, which a setter writes to reach the limits.
    Cases,
    /// The inputs were made by a generator, and show only what it happens to make.
    Generator,
}

/// How many of the properties that may have held by chance an inferred format keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caution {
    /// It keeps them all, so that the inputs that it allows are the likeliest to be valid.
    KeepAll,
    /// It drops those that people give to samples by habit, such as being sorted or distinct.
    DropHabits,
    /// It drops them all and lets values go down to 0, as a validator will refuse what is invalid.
    DropAll,
}

/// What an inference has to go on: how many inputs there are, where they came from, and how
/// permissive the format should be.
#[derive(Clone, Copy)]
pub struct InferenceBasis {
    pub origin: InputOrigin,
    /// The number of example inputs.
    pub inputs: usize,
    pub caution: Caution,
    /// Whether each answer has a line for each of the lines that its input's first number counts.
    pub answers_each_line: bool,
}

impl InferenceBasis {
    /// Whether every constraint that is not sure is left out.
    pub fn is_loose(self) -> bool {
        self.caution == Caution::DropAll
    }

    /// Whether there are enough inputs for them to be more than a problem's samples.
    pub fn is_ample(self) -> bool {
        self.inputs >= MANY_INPUTS
    }

    /// Whether the extreme values in the example inputs can be taken as the problem's limits. That
    /// needs many inputs, taken from the problem's cases and not from a generator. It is never so
    /// if a permissive format was asked for with [`Caution::DropAll`].
    pub fn shows_limits(self) -> bool {
        self.origin == InputOrigin::Cases && self.is_ample() && !self.is_loose()
    }
}

/// A filter for the properties that held in the example inputs. It collects the weak ones, which
/// may have held by chance, for a comment on the line of the format that is being written. It also
/// collects the questions that the examples leave open, and applies the user's answers to them.
pub struct WeakProperties {
    pub evidence: InferenceBasis,
    /// The descriptions of the weak properties that were kept on the current line.
    pub weak: Vec<String>,
    pub answers: Answers,
    /// The questions so far that the user has not answered, or did not know the answer to.
    pub questions: Vec<Question>,
}

impl WeakProperties {
    /// Returns whether to put a property of the example inputs into the format. `chance` is the
    /// probability that it held by accident. If that is low, the property is kept. Otherwise it is
    /// dropped if a permissive format was asked for, or else kept with a comment whose text comes
    /// from calling `property`.
    pub fn keeps(&mut self, chance: f64, property: impl FnOnce() -> String) -> bool {
        if !is_sure(chance) && !self.evidence.is_loose() {
            self.weak.push(property());
        }
        is_sure(chance) || !self.evidence.is_loose()
    }

    /// Returns whether to keep a property that people often give to samples by habit, such as being
    /// sorted. A sure property is kept. For any other, the user's answer decides. With no answer,
    /// it is kept only under [`Caution::KeepAll`], which also notes a question about it.
    pub fn keeps_habit(&mut self, chance: f64, property: String) -> bool {
        match self.answers.about(&property) {
            _ if is_sure(chance) => true,
            Some(answer) => *answer == Answer::Yes,
            None if self.evidence.caution == Caution::KeepAll => {
                self.ask(&property, QuestionKind::Promise);
                self.keeps(chance, || property)
            }
            None => false,
        }
    }

    /// Returns the range of `subject` as a format writes it. That is the one that the user has
    /// given, or else the guess from `low` to `high`, about which the user may then be asked. If
    /// the user gave only the upper end and `low` is negative but not -1, the range is symmetric.
    pub fn range(&mut self, subject: &str, low: &str, high: &str) -> String {
        match self.answers.about(subject) {
            Some(Answer::Range { low: Some(low), high }) => format!("{low}..{high}"),
            Some(Answer::Range { high, .. }) if low.starts_with('-') && low != "-1" => {
                format!("-{high}..{high}")
            }
            Some(Answer::Range { high, .. }) => format!("{low}..{high}"),
            _ => {
                self.ask(subject, QuestionKind::Range(format!("{low}..{high}")));
                format!("{low}..{high}")
            }
        }
    }

    /// Whether the user has given the range of `subject`.
    pub fn is_stated(&self, subject: &str) -> bool {
        matches!(self.answers.about(subject), Some(Answer::Range { .. }))
    }

    /// Returns the limit that the user has given for the sum `subject`. If they have not been asked
    /// yet, it notes the question.
    pub fn limit_of_sum(&mut self, subject: &str) -> Option<String> {
        match self.answers.about(subject) {
            Some(Answer::Range { high, .. }) => return Some(high.clone()),
            Some(_) => {}
            None => self.ask(subject, QuestionKind::Sum),
        }
        None
    }

    fn ask(&mut self, subject: &str, kind: QuestionKind) {
        if self.questions.iter().all(|known| known.subject != subject) {
            self.questions.push(Question { subject: subject.into(), kind });
        }
    }
}

/// Whether `chance`, the probability that a property held by accident, is low enough to trust the
/// property.
pub fn is_sure(chance: f64) -> bool {
    chance < WEAK_CHANCE
}

/// Returns the probability that an event happens in all of `times` independent trials, if it has
/// the probability `chance` in each.
pub fn chance_of_all(chance: f64, times: usize) -> f64 {
    chance.clamp(0.0, 1.0).powf(times as f64)
}

/// Rounds `number` up to one of 1, 2, 5, 10, 20, 50 and so on.
pub fn round_up(number: i64) -> i64 {
    let mut round = (0..=18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    round.find(|round| *round >= number).unwrap_or(number)
}

/// Writes a number for a format. It gets an exponent if it ends in four or more zeros, so that
/// 200000 becomes `2e5`.
pub fn short(number: i64) -> String {
    let text = number.to_string();
    let digits = text.trim_end_matches('0');
    let zeros = text.len() - digits.len();
    if zeros >= 4 { format!("{digits}e{zeros}") } else { text }
}

/// Writes `name` plus `offset` as an expression, such as `n`, `n-1` or `n+2`.
pub fn with_offset(name: &str, offset: i64) -> String {
    if offset == 0 { name.into() } else { format!("{name}{offset:+}") }
}
