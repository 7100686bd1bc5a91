//! How each protocol calls a checker, an interactor or a validator, and reads its reply.

use std::path::{Path, PathBuf};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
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
    pub const NAMES: [&str; 2] = ["testlib", "kattis"];
    const ALL: [Self; 2] = [Self::Testlib, Self::Kattis];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn checker_call(self, files: &CallFiles) -> Call {
        let stdin = match self {
            Self::Testlib => None,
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
        };
        let messages = ["judgemessage.txt", "teammessage.txt"].map(|name| feedback.join(name));
        Call {
            files: arguments.map(PathBuf::from).into(),
            stdin: None,
            message_files: messages.into(),
        }
    }

    /// The reply of a checker or an interactor.
    pub fn read(self, code: i32, message: &str) -> Reply<'_> {
        match (self, code) {
            (Self::Testlib, _) => read_testlib(code, message),
            (Self::Kattis, KATTIS_ACCEPTS) => Reply::Accepts(message),
            (Self::Kattis, KATTIS_REJECTS) => Reply::Rejects(message),
            (Self::Kattis, _) => Reply::Invalid("the Kattis protocol wants 42 or 43"),
        }
    }

    /// Whether a validator that exits with this code accepts the input.
    pub fn means_valid(self, code: i32) -> bool {
        match self {
            Self::Testlib => code == 0,
            Self::Kattis => code == KATTIS_ACCEPTS,
        }
    }

    /// No runtime picks such a code by itself, so a program that exits with it did not just crash.
    pub fn is_deliberate(code: i32) -> bool {
        matches!(code, KATTIS_ACCEPTS | KATTIS_REJECTS)
    }
}

fn read_testlib(code: i32, message: &str) -> Reply<'_> {
    let without = |prefix| message.strip_prefix(prefix).unwrap_or(message).trim();
    match code {
        // A partial result exits with its score, which may be 0. Only this prefix tells it apart.
        _ if message.starts_with("partially correct") => Reply::Rejects(message),
        0 => Reply::Accepts(without("ok ")),
        1 | 2 | 4 | 8 => Reply::Rejects(without("wrong answer")),
        3 => Reply::Invalid("it finds fault with itself or the case"),
        7 => Reply::Invalid("it awards points, and scoring is not supported"),
        KATTIS_ACCEPTS | KATTIS_REJECTS => Reply::Invalid("it may need --protocol kattis"),
        _ => Reply::Invalid("testlib gives that no meaning"),
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("`{name}` is not {}", Self::NAMES.join(" or ")))
    }
}
