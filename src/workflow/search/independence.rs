//! Works out what a solution should print on an input of several tests, from what it prints on each
//! test alone. If it prints something else, a test has left something behind for the next.

use crate::build::Program;
use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::input::Format;
use crate::judge::{CaseRunner, Judge};
use crate::model::{Bytes, Verdict};
use anyhow::Result;
use regex::regex;
use std::sync::Arc;

/// The most tests of one input that are run alone.
const MOST_TESTS: usize = 50;
const LARGEST_FILE: Bytes = Bytes::mib(1);

/// The knowledge that a problem's tests are independent, and of how their outputs join.
pub struct Independence {
    format: Arc<Format>,
    /// The text before a test's number, if each test's output starts with one, as in `Case #1`.
    before_number: Option<String>,
}

/// An input of several tests, with the outputs of those tests when each is run alone.
pub struct JoinedTests {
    pub input: Scratch,
    pub outputs: Scratch,
}

impl Independence {
    /// Finds out whether the tests of `format` are independent, and returns `None` unless they are.
    /// The smallest case with several tests and an answer decides, and the solution must have
    /// passed it. Without such a case, they count as independent if the format `is_declared`, its
    /// count has a name such as `t`, and a case of one test has an answer.
    pub fn establish(
        judge: &Judge,
        runner: &CaseRunner,
        format: &Arc<Format>,
        is_declared: bool,
    ) -> Result<Option<Self>> {
        let Some(solution) = judge.programs.solutions[0].program() else { return Ok(None) };
        let (text_rules, mut cases) = (&judge.problem.text_rules, judge.cases.clone());
        cases.sort_by_cached_key(|case| case.input_size());
        let mut known = Self { format: format.clone(), before_number: None };
        let mut has_seen_answer = false;
        for case in cases.iter().filter(|_| format.has_tests()) {
            let Some(answer) = &case.answer else { continue };
            let start = text_rules.answer(answer).excerpt()?.text;
            let numbered = regex!(r"^([^0-9\n]*[A-Za-z#][^0-9\n]*)1\b").captures(&start);
            let numbered = numbered.map(|found| found[1].to_owned());
            let text = text_rules.input(&case.input).whole_text(LARGEST_FILE)?.unwrap_or_default();
            if known.tests_of(&text).is_none() {
                has_seen_answer |= format.split_tests(&text).is_some_and(|tests| tests.len() == 1);
                known.before_number = known.before_number.or(numbered);
                continue;
            }
            let case = runner.prepare_unvalidated(case)?;
            for before_number in [None, numbered] {
                known.before_number = before_number;
                if let Some([together, _]) = known.joined(runner, solution, &text)?
                    && runner.accepts_against(&case, answer, together.outputs.path())?
                {
                    return Ok(Some(known));
                }
            }
            return Ok(None);
        }
        // Only `Case #1` and its like are sure to be numbering, and not a part of the answer.
        let is_plain = known
            .before_number
            .as_ref()
            .is_none_or(|text| regex!(r"(?i)^(case|test|scenario|data set) *#?$").is_match(text));
        Ok((is_declared && format.names_its_tests() && has_seen_answer && is_plain)
            .then_some(known))
    }

    /// Splits an input into its tests. Returns `None` unless it has from two to [`MOST_TESTS`].
    fn tests_of(&self, text: &str) -> Option<Vec<String>> {
        self.format.split_tests(text).filter(|tests| (2..=MOST_TESTS).contains(&tests.len()))
    }

    /// Runs the solution on each test of the input `text` alone. Returns the input with those
    /// outputs, and the same in reverse order. Returns `None` if the input does not have several
    /// tests, or if one of them cannot be run alone.
    pub fn joined(
        &self,
        runner: &CaseRunner,
        solution: &Program,
        text: &str,
    ) -> Result<Option<[JoinedTests; 2]>> {
        let (Some(mut tests), runner) = (self.tests_of(text), runner.without_checkers()) else {
            return Ok(None);
        };
        let mut outputs = Vec::new();
        for test in tests.chunks(1) {
            let Some(alone) = self.format.join_tests(test) else { return Ok(None) };
            let input = Scratch::holding(alone.as_bytes())?;
            let case = runner.problem.case_set.outside_case("alone", input.path(), None);
            let judged = runner.judge(solution, &runner.prepare_unvalidated(&case)?)?;
            let (Some(output), Verdict::Ac | Verdict::Na) =
                (&judged.output, judged.outcome.verdict())
            else {
                return Ok(None);
            };
            let output =
                TextFile::new(output.path(), Decoding::LineEnds).whole_text(LARGEST_FILE)?;
            let Some(output) = output else { return Ok(None) };
            outputs.push(output);
        }
        let forwards = self.join(&tests, &outputs)?;
        tests.reverse();
        outputs.reverse();
        Ok(forwards.zip(self.join(&tests, &outputs)?).map(<[_; 2]>::from))
    }

    /// Writes the input that consists of `tests`, and their outputs one after another. Returns
    /// `None` if that input is not valid.
    fn join(&self, tests: &[String], outputs: &[String]) -> Result<Option<JoinedTests>> {
        let Some(input) = self.format.join_tests(tests) else { return Ok(None) };
        let mut joined = String::new();
        for (number, output) in (1..).zip(outputs) {
            joined += &match &self.before_number {
                Some(words) => {
                    output.replacen(&format!("{words}1"), &format!("{words}{number}"), 1)
                }
                None => output.clone(),
            };
            joined.extend((!output.ends_with('\n')).then_some('\n'));
        }
        let (input, outputs) =
            (Scratch::holding(input.as_bytes())?, Scratch::holding(joined.as_bytes())?);
        Ok(Some(JoinedTests { input, outputs }))
    }
}
