//! Defines how each protocol calls a checker, an interactor or a validator, and reads its reply.

use crate::model::{Award, parse_score};
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// A convention for the arguments that helpers get, and for how they report their decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
    Atcoder,
}

/// The paths that a checker or an interactor may be given.
pub struct CallFiles<'a> {
    pub input: &'a Path,
    pub answer: &'a Path,
    /// The solution's output or, for an interactor, a file to write to.
    pub output: &'a Path,
    /// The program's own working folder.
    pub folder: &'a Path,
}

/// How to start a checker or an interactor, and where to find its message.
pub struct Call {
    /// The paths to pass as the first arguments.
    pub files: Vec<PathBuf>,
    pub stdin: Option<PathBuf>,
    /// The files in which the helper may leave its message. The first with any text counts.
    pub message_files: Vec<PathBuf>,
}

/// The exit code of a checker or an interactor, and the text that it wrote.
#[derive(Clone, Copy)]
pub struct HelperOutput<'a> {
    pub code: i32,
    /// The start of the helper's message for people.
    pub message: &'a str,
    /// The start and the end of a checker's standard output.
    pub printed: &'a str,
    /// The start and the end of the helper's standard error.
    pub stderr: &'a str,
    /// Whether the problem's best score is the lowest, so that 0 points are not a rejection.
    pub lower_is_better: bool,
}

/// What a helper's exit code and message mean under its protocol.
#[derive(Debug, PartialEq)]
pub enum Reply<'a> {
    /// The output is accepted. This holds the message, without the protocol's own prefix.
    Accepts(&'a str),
    /// The output is rejected. This holds the message.
    Rejects(&'a str),
    /// The output gets a score. This holds the score and the message.
    Awards(Award, &'a str),
    /// The helper broke the protocol or reported its own failure. This holds what is wrong.
    Invalid(&'static str),
}

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

impl Protocol {
    pub const NAMES: [&str; 4] = ["testlib", "kattis", "cms", "atcoder"];
    /// The file in which a checker or an interactor leaves its message for the judges.
    pub const MESSAGE_FILE: &str = "judgemessage.txt";
    /// The file in which the Kattis checker of a multi-pass problem leaves the input for the
    /// solution's next run on the same case.
    pub const NEXT_PASS_FILE: &str = "nextpass.in";
    /// The file in which a Kattis checker leaves a case's points.
    pub const POINTS_FILE: &str = "score.txt";
    /// The file in which a Kattis checker leaves the share of a case's points that is earned.
    pub const SHARE_FILE: &str = "score_multiplier.txt";
    const ALL: [Self; 4] = [Self::Testlib, Self::Kattis, Self::Cms, Self::Atcoder];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Returns the arguments, standard input and message files of a checker in this protocol.
    pub fn checker_call(self, files: &CallFiles) -> Call {
        let stdin = match self {
            Self::Testlib | Self::Cms | Self::Atcoder => None,
            Self::Kattis => Some(files.output.into()),
        };
        Call { stdin, ..self.interactor_call(files) }
    }

    /// Returns the arguments and message files of an interactor in this protocol.
    pub fn interactor_call(self, files: &CallFiles) -> Call {
        // Kattis validators append a file name to the folder, so it must end in a slash.
        let feedback = files.folder.join("");
        let arguments = match self {
            Self::Testlib => vec![files.input, files.output, files.answer],
            Self::Kattis => vec![files.input, files.answer, &feedback],
            Self::Cms => vec![files.input, files.answer, files.output],
            Self::Atcoder => vec![files.input, files.output],
        };
        let messages = [Self::MESSAGE_FILE, "teammessage.txt"].map(|name| feedback.join(name));
        Call {
            files: arguments.into_iter().map(PathBuf::from).collect(),
            stdin: None,
            message_files: messages.into(),
        }
    }

    /// Whether this protocol lets a checker write files with a score, or with the input for the
    /// solution's next run in a multi-pass problem.
    pub fn has_feedback_files(self) -> bool {
        self == Self::Kattis
    }

    /// Whether the protocol's interactor starts the solution itself, as AtCoder's tester does.
    pub fn has_tester(self) -> bool {
        self == Self::Atcoder
    }

    /// Whether the protocol's checkers and validators know `--testset` and `--group`.
    pub fn has_group_options(self) -> bool {
        self == Self::Testlib
    }

    /// Whether the protocol gives an interactor an output file, whose text can then be compared
    /// with the answer.
    pub fn interactor_has_output_file(self) -> bool {
        match self {
            Self::Testlib => true,
            Self::Kattis | Self::Cms | Self::Atcoder => false,
        }
    }

    /// Interprets the exit code and the text of a checker or an interactor.
    pub fn read(self, said: HelperOutput) -> Reply {
        let HelperOutput { code, message, printed, .. } = said;
        match (self, code) {
            (Self::Testlib, _) => read_testlib(said),
            (Self::Cms, _) => read_cms(code, message, printed.trim()),
            (Self::Atcoder, _) => read_atcoder(said),
            (Self::Kattis, KATTIS_ACCEPTS) => Reply::Accepts(message),
            (Self::Kattis, KATTIS_REJECTS) => Reply::Rejects(message),
            (Self::Kattis, _) => Reply::Invalid("the Kattis protocol wants 42 or 43"),
        }
    }

    /// Whether a validator that exits with this code accepts the input.
    pub fn means_valid(self, code: i32) -> bool {
        match self {
            Self::Testlib | Self::Cms | Self::Atcoder => code == 0,
            Self::Kattis => code == KATTIS_ACCEPTS,
        }
    }

    /// Whether an exit code is 42 or 43, with which Kattis helpers accept and reject. A crash does
    /// not give these codes, so the program must have exited on purpose.
    pub fn is_deliberate(code: i32) -> bool {
        matches!(code, KATTIS_ACCEPTS | KATTIS_REJECTS)
    }
}

/// Interprets a helper's output by testlib's exit codes. Output that seems to follow another
/// protocol is invalid.
fn read_testlib(said: HelperOutput) -> Reply {
    let (code, message, printed) = (said.code, said.message, said.printed.trim());
    let without = |prefix| message.strip_prefix(prefix).unwrap_or(message).trim();
    match code {
        // A partial result exits with its score, which may be 0. Only this prefix tells it apart.
        _ if message.starts_with("partially correct") => read_testlib_percent(message),
        // A checker that reports by printing always exits with 0.
        0 if is_cms_outcome(printed, message) => {
            Reply::Invalid("it prints a score, as CMS checkers do; pass --protocol cms")
        }
        0 if atcoder_score(printed).is_some_and(|score| score != "0") => {
            Reply::Invalid("it prints a score, as AtCoder's tools do; pass --protocol atcoder")
        }
        // AtCoder's tools answer a wrong number of arguments in this way.
        0 if message.starts_with("Usage: ") => {
            Reply::Invalid("it prints its usage, so it may need another --protocol")
        }
        0 if is_printed_rejection(printed) || is_printed_rejection(message) => {
            Reply::Invalid("that accepts, but its words reject; to reject, it must exit with 1")
        }
        0 => Reply::Accepts(without("ok ")),
        1 | 2 | 4 | 8 => Reply::Rejects(without("wrong answer")),
        3 => Reply::Invalid("it finds fault with itself or the case"),
        7 => read_testlib_points(without("points"), said.lower_is_better),
        KATTIS_ACCEPTS | KATTIS_REJECTS => Reply::Invalid("it may need --protocol kattis"),
        _ => Reply::Invalid("testlib gives that no meaning"),
    }
}

/// Reads a checker's message such as `partially correct (50) too long`, which awards 50% of the
/// case's points. A message without a number in parentheses is a rejection.
fn read_testlib_percent(message: &str) -> Reply<'_> {
    let inside = message.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    match inside.and_then(|(percent, _)| parse_score(percent)) {
        Some(percent) => Reply::Awards(Award::Share(percent / 100.0), message),
        None => Reply::Rejects(message),
    }
}

/// Reads a checker's text such as `0.5 too long` as points followed by a remark. Zero points are a
/// rejection, unless `lower_is_better` is set.
fn read_testlib_points(text: &str, lower_is_better: bool) -> Reply<'_> {
    let (number, remark) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match parse_score(number) {
        Some(0.0) if !lower_is_better => Reply::Rejects(remark),
        Some(points) => Reply::Awards(Award::Points(points), remark),
        None => Reply::Invalid("that awards points, but no number follows the word `points`"),
    }
}

/// Whether a checker's standard output, `printed`, looks like a CMS score: a number from 0 to 1, or
/// a first line of `0.0`. A lone `1` counts only if the checker also gave a different `message`, as
/// any checker might print a `1`.
fn is_cms_outcome(printed: &str, message: &str) -> bool {
    let has_zero_first = printed.lines().next().is_some_and(|line| line.trim() == "0.0");
    has_zero_first || (cms_outcome(printed).is_some() && !(printed == "1" && message == printed))
}

/// Parses a CMS checker's score, which is a number from 0 to 1.
fn cms_outcome(printed: &str) -> Option<f64> {
    printed.parse().ok().filter(|outcome| (0.0..=1.0).contains(outcome))
}

/// Whether a text starts with words that reject an output, such as `WA` or `wrong answer`.
fn is_printed_rejection(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default().trim().to_lowercase();
    let heading = first_line.split([':', '!', '.', ',']).next().unwrap_or_default().trim();
    ["wa", "wrong", "incorrect", "score = 0"].contains(&heading)
        || heading.starts_with("wrong answer")
}

/// Interprets the reply of a CMS checker, which prints a score from 0 to 1 and exits with 0.
fn read_cms<'a>(code: i32, message: &'a str, printed: &str) -> Reply<'a> {
    let message = match message.lines().next() {
        Some("translate:success") => "the output is correct",
        Some("translate:partial") => "the output is partly correct",
        Some("translate:wrong") => "the output is not correct",
        _ => message,
    };
    match cms_outcome(printed.lines().next().unwrap_or_default().trim()) {
        _ if code != 0 => Reply::Invalid("a CMS checker exits with 0"),
        Some(1.0) => Reply::Accepts(message),
        Some(0.0) => Reply::Rejects(message),
        Some(outcome) => Reply::Awards(Award::Share(outcome), message),
        None => Reply::Invalid("a CMS checker prints one number from 0 to 1"),
    }
}

/// Returns the `N` of the last line of the form `Score = N`. Earlier lines of that form are
/// ignored, as they may be quoted from the solution's output.
fn atcoder_score(text: &str) -> Option<&str> {
    let mut lines = text.lines().rev().map(str::trim);
    lines.find_map(|line| Some(line.strip_prefix("Score")?.trim().strip_prefix('=')?.trim()))
}

/// Interprets the reply of an AtCoder tool, which prints `Score = N` on either stream.
fn read_atcoder(said: HelperOutput) -> Reply {
    let scores = [said.printed, said.stderr].map(|text| atcoder_score(text).map(parse_score));
    match scores {
        [None, None] => Reply::Invalid("it prints no line `Score = N`"),
        [Some(one), Some(other)] if one != other => Reply::Invalid("it prints two scores"),
        [Some(score), _] | [_, Some(score)] => match score {
            None => Reply::Invalid("its score is not a number"),
            // These tools have no other way to reject, even where a lower score is better.
            Some(0.0) => Reply::Rejects(said.message),
            Some(_) if said.code != 0 => Reply::Invalid("with a score, it must exit with 0"),
            Some(points) => Reply::Awards(Award::Points(points), ""),
        },
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("`{name}` is not one of {}", Self::NAMES.join(", ")))
    }
}
