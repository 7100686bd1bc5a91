//! This module defines the questions that example inputs leave open, such as the limit of `n`, and
//! reads a user's answers to them as the statement writes them.

use regex::{Captures, regex};
use std::collections::HashMap;

/// Something that an inferred format has to guess, and that the problem's statement would tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// What is asked about, such as `n`, `len(s)` or `a sorted`.
    pub subject: String,
    pub kind: QuestionKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuestionKind {
    /// What is the range of a number or a length? The field is the guess, such as `1..10`.
    Range(String),
    /// Does the statement promise a property that all the examples have?
    Promise,
    /// What is the limit on a sum over all the tests, if there is one?
    Sum,
}

/// What a user has said in reply to a question.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Answer {
    /// The user has given a range, or only its upper end.
    Range {
        low: Option<String>,
        high: String,
    },
    Yes,
    No,
    /// The user does not know, so the guess stays.
    Unknown,
}

/// A user's answers, by the subjects of their questions.
#[derive(Clone, Default)]
pub struct Answers(HashMap<String, Answer>);

impl Answers {
    /// Returns these answers with one more, which is the line that the user `typed` in reply to
    /// `question`. If the question asks for yes or no, an empty line means no, and a line that
    /// means neither gives `None`.
    pub fn with(&self, question: &Question, typed: &str) -> Option<Self> {
        let answer = match (&question.kind, &*typed.trim().to_lowercase()) {
            (QuestionKind::Promise, "y" | "yes") => Answer::Yes,
            (QuestionKind::Promise | QuestionKind::Sum, "" | "no" | "none") => Answer::No,
            (QuestionKind::Promise, word) => (word == "n").then_some(Answer::No)?,
            (QuestionKind::Range(_), "") => Answer::Unknown,
            (QuestionKind::Range(_) | QuestionKind::Sum, _) => range(typed),
        };
        let mut answers = self.clone();
        answers.0.insert(question.subject.clone(), answer);
        Some(answers)
    }

    /// Whether the user has replied to a question, if only by saying that they do not know.
    pub fn has(&self, question: &Question) -> bool {
        self.0.contains_key(&question.subject)
    }

    pub(super) fn about(&self, subject: &str) -> Option<&Answer> {
        self.0.get(subject)
    }
}

/// Reads a range such as `2e5`, `0..100`, `n <= 200,000` or `1 ≤ n ≤ 2·10^5`.
fn range(typed: &str) -> Answer {
    let text = in_format_language(typed);
    let terms: Vec<_> = regex!(r"<=|≤|⩽").split(&text).map(str::trim).collect();
    let (low, high) = match (text.split_once(".."), &terms[..]) {
        (Some((low, high)), _) => (Some(low), high),
        (None, [low, _, .., high]) => (Some(*low), *high),
        (None, _) => (None, terms.last().copied().unwrap_or_default()),
    };
    Answer::Range { low: low.map(|low| low.trim().into()), high: high.trim().into() }
}

/// Rewrites the numbers of a statement as a format writes them: `2·10^5` becomes `2e5`.
fn in_format_language(typed: &str) -> String {
    let digit = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == c);
    let lowered = |raised: &Captures| {
        let digits = raised[0].chars().filter_map(digit).map(|digit| digit.to_string());
        format!("^{}", digits.collect::<String>())
    };
    let text = typed.replace(['·', '⋅', '×', '∗'], "*").replace(['−', '–'], "-");
    let text = regex!("[⁰¹²³⁴⁵⁶⁷⁸⁹]+").replace_all(&text, lowered);
    let ungrouped = |number: &Captures| number[0].replace(|c: char| !c.is_ascii_digit(), "");
    let text = regex!(r"\b[0-9]{1,3}([,'\s][0-9]{3})+\b").replace_all(&text, ungrouped);
    let text = regex!(r"\b([0-9]+(?:\.[0-9]+)?) *[*x] *10\^([0-9]+)").replace_all(&text, "${1}e$2");
    regex!(r"\b10\^([0-9]+)").replace_all(&text, "1e$1").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_taken_as_a_statement_writes_it() {
        for (typed, low, high) in [
            ("2e5", None, "2e5"),
            (" 2·10^5\r\n", None, "2e5"),
            ("2 ⋅ 10⁵", None, "2e5"),
            ("3x10^5", None, "3e5"),
            ("200,000", None, "200000"),
            ("1 000 000", None, "1000000"),
            ("10^9+7", None, "1e9+7"),
            ("2^31-1", None, "2^31-1"),
            ("n <= 100", None, "100"),
            ("0..n", Some("0"), "n"),
            ("1..2*10^5", Some("1"), "2e5"),
            ("−10^9 ≤ a_i ≤ 10^9", Some("-1e9"), "1e9"),
        ] {
            let wanted = Answer::Range { low: low.map(String::from), high: high.into() };
            assert_eq!(range(typed), wanted);
        }
    }
}
