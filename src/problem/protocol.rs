//! How each protocol calls a checker, an interactor or a validator, and reads its reply.

use std::path::{Path, PathBuf};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
}

/// What a checker or an interactor may be given.
pub struct CallFiles<'a> {
    pub input: &'a Path,
    pub answer: &'a Path,
    /// The solution's output or, for an interactor, a file to write to.
    pub output: &'a Path,
    /// The program's own working folder.
    pub folder: &'a Path,
}

pub struct Call {
    /// Its first arguments.
    pub files: Vec<PathBuf>,
    pub stdin: Option<PathBuf>,
    /// Where it may leave its message. The first that says anything counts.
    pub message_files: Vec<PathBuf>,
}

/// What an exit code and a message mean.
#[derive(Debug, PartialEq)]
pub enum Reply<'a> {
    /// With the message, less the protocol's own prefix.
    Accepts(&'a str),
    Rejects(&'a str),
    /// With what is wrong with it.
    Invalid(&'static str),
}

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

impl Protocol {
    pub const NAMES: [&str; 3] = ["testlib", "kattis", "cms"];
    /// Where a checker or an interactor leaves its message for the judges.
    pub const MESSAGE_FILE: &str = "judgemessage.txt";
    const ALL: [Self; 3] = [Self::Testlib, Self::Kattis, Self::Cms];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn checker_call(self, files: &CallFiles) -> Call {
        let stdin = match self {
            Self::Testlib | Self::Cms => None,
            Self::Kattis => Some(files.output.into()),
        };
        Call { stdin, ..self.interactor_call(files) }
    }

    pub fn interactor_call(self, files: &CallFiles) -> Call {
        // Kattis validators append a file name to the folder, so it must end in a slash.
        let feedback = files.folder.join("");
        let arguments = match self {
            Self::Testlib => [files.input, files.output, files.answer],
            Self::Kattis => [files.input, files.answer, &feedback],
            Self::Cms => [files.input, files.answer, files.output],
        };
        let messages = [Self::MESSAGE_FILE, "teammessage.txt"].map(|name| feedback.join(name));
        Call {
            files: arguments.map(PathBuf::from).into(),
            stdin: None,
            message_files: messages.into(),
        }
    }

    /// Files by which a checker shows that it is made for another kind of problem, with that kind.
    pub fn unexpected_feedback(
        self,
        is_pass_fail: bool,
    ) -> &'static [(&'static str, &'static str)] {
        const KATTIS: &[(&str, &str)] = &[
            ("nextpass.in", "multi-pass"),
            ("score.txt", "scoring"),
            ("score_multiplier.txt", "scoring"),
        ];
        match self {
            Self::Kattis if is_pass_fail => KATTIS,
            Self::Kattis => &KATTIS[..1],
            Self::Testlib | Self::Cms => &[],
        }
    }

    /// Whether an interactor gets a file for what the answer should be compared with.
    pub fn interactor_writes_notes(self) -> bool {
        match self {
            Self::Testlib => true,
            Self::Kattis | Self::Cms => false,
        }
    }

    /// The reply of a checker or an interactor. `printed` is a checker's standard output.
    pub fn read<'a>(self, code: i32, message: &'a str, printed: &str) -> Reply<'a> {
        match (self, code) {
            (Self::Testlib, _) => read_testlib(code, message, printed.trim()),
            (Self::Cms, _) => read_cms(code, message, printed.trim()),
            (Self::Kattis, KATTIS_ACCEPTS) => Reply::Accepts(message),
            (Self::Kattis, KATTIS_REJECTS) => Reply::Rejects(message),
            (Self::Kattis, _) => Reply::Invalid("the Kattis protocol wants 42 or 43"),
        }
    }

    /// Whether a validator that exits with this code accepts the input.
    pub fn means_valid(self, code: i32) -> bool {
        match self {
            Self::Testlib | Self::Cms => code == 0,
            Self::Kattis => code == KATTIS_ACCEPTS,
        }
    }

    /// No runtime picks such a code by itself, so a program that exits with it did not just crash.
    pub fn is_deliberate(code: i32) -> bool {
        matches!(code, KATTIS_ACCEPTS | KATTIS_REJECTS)
    }
}

fn read_testlib<'a>(code: i32, message: &'a str, printed: &str) -> Reply<'a> {
    let without = |prefix| message.strip_prefix(prefix).unwrap_or(message).trim();
    match code {
        // A partial result exits with its score, which may be 0. Only this prefix tells it apart.
        _ if message.starts_with("partially correct") => Reply::Rejects(message),
        // A checker that reports by printing always exits with 0.
        0 if is_cms_outcome(printed, message) => {
            Reply::Invalid("it prints a score, as CMS checkers do; pass --protocol cms")
        }
        0 if is_printed_rejection(printed) || is_printed_rejection(message) => {
            Reply::Invalid("that accepts, but its words reject; to reject, it must exit with 1")
        }
        0 => Reply::Accepts(without("ok ")),
        1 | 2 | 4 | 8 => Reply::Rejects(without("wrong answer")),
        3 => Reply::Invalid("it finds fault with itself or the case"),
        7 => Reply::Invalid("it awards points, and scoring is not supported"),
        KATTIS_ACCEPTS | KATTIS_REJECTS => Reply::Invalid("it may need --protocol kattis"),
        _ => Reply::Invalid("testlib gives that no meaning"),
    }
}

/// A bare `1` with no other word may be anything that the checker happened to print.
fn is_cms_outcome(printed: &str, message: &str) -> bool {
    let has_zero_first = printed.lines().next().is_some_and(|line| line.trim() == "0.0");
    has_zero_first || (cms_outcome(printed).is_some() && !(printed == "1" && message == printed))
}

fn cms_outcome(printed: &str) -> Option<f64> {
    printed.parse().ok().filter(|outcome| (0.0..=1.0).contains(outcome))
}

fn is_printed_rejection(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or_default().trim().to_lowercase();
    let heading = first_line.split([':', '!', '.', ',']).next().unwrap_or_default().trim();
    ["wa", "wrong", "incorrect", "score = 0"].contains(&heading)
        || heading.starts_with("wrong answer")
}

fn read_cms<'a>(code: i32, message: &'a str, printed: &str) -> Reply<'a> {
    match cms_outcome(printed) {
        _ if code != 0 => Reply::Invalid("a CMS checker exits with 0"),
        Some(1.0) => Reply::Accepts(message),
        // Part of the score is no pass.
        Some(_) => Reply::Rejects(message),
        None => Reply::Invalid("a CMS checker prints one number from 0 to 1"),
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("`{name}` is not one of {}", Self::NAMES.join(", ")))
    }
}
