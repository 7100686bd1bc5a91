//! Finds which of an input's T tests fails, by running the solution on some of them. What looks
//! like T tests may be something else, so nothing is reported unless the runs confirm it.

use super::CaseRunner;
use super::prepared::PreparedCase;
use crate::build::Program;
use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::input::split_tests;
use crate::judge::outcome::{CaseRun, Cause, Hint};
use crate::model::{Bytes, Diff, Excerpt, FailingTest, Verdict};
use crate::problem::{Case, Method};
use anyhow::Result;
use regex::regex;
use std::ops::Range;
use std::time::Duration;

/// The time allowed for finding which test of a multi-test input fails. If the extra runs are
/// estimated to take longer than this in total, the search is not started.
const BUDGET: Duration = Duration::from_secs(3);
const LARGEST_FILE: Bytes = Bytes::mib(8);
/// Words that mark the first line of a test's output when a line starts with one.
const OPENINGS: [&str; 5] = ["yes", "no", "possible", "impossible", "case"];

type Lines = Vec<String>;

/// A failed case whose input is split into its tests, so that the solution can be run on some of
/// them.
struct SplitCase<'a> {
    runner: &'a CaseRunner<'a>,
    program: &'a Program,
    case: &'a PreparedCase,
    /// The text of each test, which ends with the space or the line feed that follows it.
    tests: Vec<String>,
    answer: Option<Lines>,
}

/// The result of running the solution on some of the tests.
#[derive(Clone, Default)]
struct Replay {
    cause: Option<Cause>,
    /// The lines of the output. It is empty unless the solution exited cleanly.
    lines: Lines,
}

/// The result of the binary search for the first failing test in a multi-test input: the test that
/// it suspects, and the solution's runs with and without that test.
struct Split {
    /// The index of the suspect test.
    index: usize,
    /// The run on all the tests before the suspect.
    before: Replay,
    /// The run on the tests up to and including the suspect.
    through: Replay,
    /// The run on all the tests.
    whole: Replay,
}

/// The sign by which a failure is recognised when the solution is run again on only the first few
/// tests of an input. If the sign appears, the failing test is among them.
enum FailureSymptom {
    /// The run prints the line with this index, which is the first wrong one.
    Line(usize),
    /// The run fails with this same cause.
    Cause(Cause),
}

impl CaseRunner<'_> {
    /// Finds which of the input's tests makes `run` fail, and adds that to its evidence. It adds
    /// nothing if the test cannot be identified for sure.
    pub(super) fn locate(
        &self,
        program: &Program,
        case: &PreparedCase,
        run: &mut CaseRun,
    ) -> Result<()> {
        let Some(sign) = self.sign_of(run) else { return Ok(()) };
        let Some(series) = SplitCase::of(self, program, case, run.usage.cpu)? else {
            return Ok(());
        };
        let Some((index, passes_alone)) = series.failing_test(&sign)? else { return Ok(()) };
        let text = series.tests[index].trim().as_bytes();
        let input = Excerpt::new(text, text.len() as u64);
        let evidence = run.evidence.get_or_insert_default();
        evidence.test = Some(FailingTest { number: index + 1, count: series.tests.len(), input });
        evidence.hints.extend(passes_alone.then_some(Hint::PassesAlone));
        Ok(())
    }

    /// Returns the sign by which this run's failure can be recognised when the solution is run on
    /// only some of the input's tests. Returns `None` unless the verdict is WA or RE and such a
    /// sign is found.
    fn sign_of(&self, run: &CaseRun) -> Option<FailureSymptom> {
        match (run.cause.verdict(), &self.problem.method) {
            (Verdict::Wa, Method::Compare) => {
                first_wrong_line(run.evidence.as_ref()?.diff.as_ref()?).map(FailureSymptom::Line)
            }
            (Verdict::Wa | Verdict::Re, _) => Some(FailureSymptom::Cause(run.cause.clone())),
            _ => None,
        }
    }
}

/// Returns the index, from 0, of the first line that differs in a diff of an answer and an output.
/// Returns `None` if there is no such line, or if it has different line numbers in the two.
fn first_wrong_line(diff: &Diff) -> Option<usize> {
    let [answer, output] = &diff.panes[..] else { return None };
    let mut rows = answer.lines.iter().zip(&output.lines);
    let (expected, got) = rows.find(|(expected, got)| expected.differs() || got.differs())?;
    (expected.number == got.number).then_some((got.number as usize).checked_sub(1)?)
}

impl<'a> SplitCase<'a> {
    /// Splits a case's input into its tests. Returns `None` unless it looks like several tests and
    /// there is time to run them again. `one_run` is the CPU time that the solution took on the
    /// whole case.
    fn of(
        runner: &'a CaseRunner<'a>,
        program: &'a Program,
        case: &'a PreparedCase,
        one_run: Duration,
    ) -> Result<Option<Self>> {
        let first_line =
            case.info.input.as_ref().and_then(|input| input.text.trim_start().lines().next());
        let Some(count @ 2..) = first_line.and_then(|line| line.trim().parse::<usize>().ok())
        else {
            return Ok(None);
        };
        if one_run * (count.ilog2() + 6) > BUDGET {
            return Ok(None);
        }
        let text_rules = &runner.problem.text_rules;
        let answer = case
            .case
            .answer
            .as_deref()
            .map(|answer| lines_of(text_rules.answer(answer)))
            .transpose()?;
        if answer.as_ref().is_some_and(|lines| lines.len() < count) {
            return Ok(None);
        }
        let Some(text) = TextFile::new(case.input(), Decoding::Raw).whole_text(LARGEST_FILE)?
        else {
            return Ok(None);
        };
        let tests = match &runner.problem.input_format {
            Some(declared) => declared.format.split_tests(&text),
            None => None,
        };
        let tests = tests.or_else(|| split_tests(&text)).filter(|tests| tests.len() == count);
        let ended =
            |test: String| if test.ends_with(char::is_whitespace) { test } else { test + "\n" };
        let tests = tests.map(|tests| tests.into_iter().map(ended).collect());
        Ok(tests.map(|tests| Self { runner, program, case, tests, answer }))
    }

    /// Runs the solution on the tests in this range.
    fn run(&self, tests: Range<usize>) -> Result<Replay> {
        self.run_on(&self.tests[tests])
    }

    /// Runs the solution on an input made of these tests, with their count on the first line.
    fn run_on(&self, tests: &[String]) -> Result<Replay> {
        let text = format!("{}\n{}\n", tests.len(), tests.concat().trim_end());
        let input = Scratch::holding(text.as_bytes())?;
        let case = Case { input: input.path().into(), recipe: None, ..self.case.case.clone() };
        let judged = self.runner.judge(self.program, &self.runner.prepare_unvalidated(&case)?)?;
        let output = judged
            .output
            .as_ref()
            .map(|output| self.runner.problem.text_rules.output(output.path()));
        let lines = output.map(lines_of).transpose()?.unwrap_or_default();
        Ok(Replay { cause: judged.outcome.run().map(|run| run.cause.clone()), lines })
    }

    /// Finds the first failing test by binary search, and confirms it with further runs. Returns
    /// its index, and whether it passes when it is the only test.
    fn failing_test(&self, sign: &FailureSymptom) -> Result<Option<(usize, bool)>> {
        let shows = |replay: &Replay| match sign {
            FailureSymptom::Line(index) => replay.lines.len() > *index,
            FailureSymptom::Cause(cause) => replay.cause.as_ref() == Some(cause),
        };
        let whole = self.run(0..self.tests.len())?;
        if !shows(&whole) {
            return Ok(None);
        }
        let (mut index, mut before, mut end, mut through) =
            (0, Replay::default(), self.tests.len(), whole.clone());
        while index + 1 < end {
            let middle = index.midpoint(end);
            let replay = self.run(0..middle)?;
            if shows(&replay) {
                (end, through) = (middle, replay)
            } else {
                (index, before) = (middle, replay)
            }
        }
        let split = Split { index, before, through, whole };
        if !self.earlier_tests_are_cleared(sign, &split) {
            return Ok(None);
        }
        let alone = self.run(index..end)?;
        let fails_alone = match sign {
            FailureSymptom::Line(_) => {
                alone.lines == split.through.lines[split.before.lines.len()..]
            }
            FailureSymptom::Cause(cause) => {
                alone.cause.as_ref().map(Cause::verdict) == Some(cause.verdict())
            }
        };
        let rest = self.answer().get(split.before.lines.len()..).unwrap_or_default();
        let are_tests = if fails_alone {
            self.can_change_places(&split)?
        } else {
            !alone.lines.is_empty()
                && rest.starts_with(&alone.lines)
                && self.pass_by_themselves(&split)?
        };
        Ok(are_tests.then_some((index, !fails_alone)))
    }

    fn answer(&self) -> &[String] {
        self.answer.as_deref().unwrap_or_default()
    }

    /// Whether the runs of the binary search show that the failure comes from the test at `index`,
    /// and not from an earlier test. `sign` is how the failure is recognised.
    fn earlier_tests_are_cleared(
        &self,
        sign: &FailureSymptom,
        Split { index, before, through, whole }: &Split,
    ) -> bool {
        let (answer, start) = (self.answer(), before.lines.len());
        let is_clear = match sign {
            FailureSymptom::Line(wrong) => {
                // If a test's first line is wrong, the one before it may have printed too little.
                let each = answer.len() / self.tests.len();
                let are_even = [answer.len(), start, through.lines.len()]
                    == [self.tests.len(), *index, index + 1].map(|tests| tests * each);
                let is_its_own = *wrong > start
                    || *index == 0
                    || are_even
                    || answer.get(*wrong).is_some_and(|line| is_opening(line));
                is_its_own
                    && whole.lines.starts_with(&through.lines)
                    && through.lines.starts_with(&before.lines)
            }
            // A checker may reject the output for any first few tests, as it gets the answer to all
            // of them.
            FailureSymptom::Cause(cause) if cause.verdict() == Verdict::Wa && *index == 0 => false,
            FailureSymptom::Cause(_) => {
                let is_accepted =
                    before.cause.as_ref().is_some_and(|cause| cause.verdict() == Verdict::Ac);
                is_accepted || answer.starts_with(&before.lines) || self.answer.is_none()
            }
        };
        is_clear && start >= *index
    }

    /// Whether the input really consists of independent tests: each half of them must give the same
    /// output by itself as with the other half, in either order. After a crash, only the tests on
    /// one side of the suspect are used.
    fn can_change_places(&self, Split { index, before, whole, .. }: &Split) -> Result<bool> {
        let count = self.tests.len();
        let (tests, together) = match (whole.lines.is_empty(), index) {
            (false, _) => (0..count, whole.lines.clone()),
            // After a crash, only the tests on one side of it can be used.
            (true, 2..) => (0..*index, before.lines.clone()),
            (true, _) => (index + 1..count, self.run(index + 1..count)?.lines),
        };
        let (first, second) = self.tests[tests.clone()].split_at(tests.len() / 2);
        if first.is_empty() {
            return Ok(false);
        }
        let (early, late) = (self.run_on(first)?.lines, self.run_on(second)?.lines);
        Ok(early.len() >= first.len()
            && late.len() >= second.len()
            && together == [&early[..], &late].concat()
            && self.run_on(&[second, first].concat())?.lines == [late, early].concat())
    }

    /// Checks that the input was split into tests correctly. It runs the solution on the last test
    /// alone, and on some of the tests before the suspected one. Returns whether each of these runs
    /// prints the lines that are expected for its tests.
    fn pass_by_themselves(&self, Split { index, before, .. }: &Split) -> Result<bool> {
        let last = self.tests.len() - 1;
        let mut witnesses = vec![(last..last + 1, self.answer())];
        witnesses.extend((*index >= 2).then(|| (index / 2..*index, &before.lines[..])));
        for (tests, answer) in witnesses {
            let lines = self.run(tests)?.lines;
            if lines.is_empty() || !answer.ends_with(&lines) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether a line starts with a word such as `YES` or `Case`, and so begins a test's output.
fn is_opening(line: &str) -> bool {
    let first_word = line.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    OPENINGS.contains(&&*first_word.to_lowercase())
}

/// Reads a file's lines, trimmed and without test numbers such as that in `Case #3`. Returns no
/// lines if the file is too large.
fn lines_of(file: TextFile) -> Result<Lines> {
    // A test has another number when it runs without those before it.
    let unnumbered = |line: &str| {
        regex!(r"(?i)^(case|test|scenario|data set) *#?[0-9]+").replace(line.trim(), "case").into()
    };
    let text = file.whole_text(LARGEST_FILE)?.unwrap_or_default();
    Ok(text.trim_end().lines().map(unnumbered).collect())
}
