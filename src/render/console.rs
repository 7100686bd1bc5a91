//! Defines `Console`, through which cpjudge prints its reports and messages to standard output and
//! standard error.

use super::actions_log;
use super::text::{Line, Style, join, notice};
use crate::exec::AsStream;
use std::io::{self, IsTerminal, Write};

/// When to use colour, as `--color` says.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

/// Standard output or standard error, with what is known about where it leads: whether that is a
/// terminal, whether to use colour, and its width in columns.
#[derive(Clone, Copy)]
pub struct Console {
    is_stderr: bool,
    pub is_terminal: bool,
    pub colour: bool,
    pub width: usize,
    /// The rows of the screen, if the stream is a terminal.
    pub height: Option<usize>,
}

impl Console {
    pub fn stdout(colour: When) -> Self {
        Self::on(io::stdout(), false, colour)
    }

    pub fn stderr(colour: When) -> Self {
        Self::on(io::stderr(), true, colour)
    }

    /// Creates the console for `stream`, and works out its colour and its width.
    fn on(stream: impl IsTerminal + AsStream, is_stderr: bool, when: When) -> Self {
        let is_terminal = stream.is_terminal() && variable("TERM").as_deref() != Some("dumb");
        let colour = match when {
            When::Always => true,
            When::Never => false,
            When::Auto => is_terminal && variable("NO_COLOR").is_none(),
        };
        // Each stream makes its own choice. Left alone, `colored` would go by standard output.
        colored::control::set_override(true);
        let size = terminal_size::terminal_size_of(stream);
        let height = size.filter(|_| is_terminal).map(|(_, height)| height.0.into());
        let width = width_or_default(size.map(|(width, _)| width.0.into()));
        Self { is_stderr, is_terminal, colour, width, height }
    }

    /// Prints styled lines, and ignores a failure to write.
    pub fn print(&self, lines: &[Line]) {
        _ = self.write(&join(lines, self.colour));
    }

    /// Prints one line of plain text.
    pub fn say(&self, text: impl ToString) {
        self.print(&[Line::plain(text)]);
    }

    pub fn warn(&self, text: &str) {
        self.print(&notice(Style::Warning, "warning", text));
    }

    pub fn error(&self, text: &str) {
        self.print(&notice(Style::Bad, "error", text));
    }

    /// Writes `text`. In GitHub Actions, it first escapes whatever the runner would take as a
    /// command.
    pub fn write(&self, text: &str) -> io::Result<()> {
        if actions_log::is_running() {
            self.write_unescaped(&actions_log::escape_commands(text))
        } else {
            self.write_unescaped(text)
        }
    }

    /// Writes `text` without escaping, for text that is meant to act on the Actions runner, the
    /// terminal or a shell.
    pub fn write_unescaped(&self, text: &str) -> io::Result<()> {
        self.write_bytes(text.as_bytes())
    }

    /// Writes `bytes` unchanged, as a file's content must be. A closed pipe, as after `| head`, is
    /// not an error.
    pub fn write_bytes(&self, bytes: &[u8]) -> io::Result<()> {
        let mut stream: Box<dyn Write> =
            if self.is_stderr { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        match stream.write_all(bytes).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }
}

/// Returns the value of an environment variable. An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Returns the width to lay text out for: `COLUMNS`, or else the terminal's width, or else 80. It
/// is kept between 30 and 500.
fn width_or_default(measured: Option<usize>) -> usize {
    let stated = variable("COLUMNS").and_then(|columns| columns.parse().ok());
    stated.or(measured).unwrap_or(80).clamp(30, 500)
}
