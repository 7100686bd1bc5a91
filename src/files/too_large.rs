use std::{error, fmt, io};

/// The cause of an `io::Error` when a text is past a documented limit. It concerns that text
/// alone: the harness is sound, and can go on.
#[derive(Debug)]
pub struct TooLarge(String);

impl TooLarge {
    pub fn error(explanation: String) -> io::Error {
        io::Error::other(Self(explanation))
    }

    pub fn caused(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for TooLarge {}
