//! Standard output and standard error. Everything that cpjudge prints goes through here.

use super::github;
use super::text::{Line, Style, join};
use std::io::{self, IsTerminal, Write};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy)]
pub struct Console {
    is_stderr: bool,
    pub is_terminal: bool,
    pub colour: bool,
    pub width: usize,
}

impl Console {
    pub fn stdout(colour: When) -> Self {
        Self::on(io::stdout(), false, colour)
    }

    pub fn stderr(colour: When) -> Self {
        Self::on(io::stderr(), true, colour)
    }

    fn on(stream: impl IsTerminal + std::os::fd::AsFd, is_stderr: bool, when: When) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let is_terminal =
            stream.is_terminal() && variable("TERM").is_none_or(|kind| kind != "dumb");
        let colour = when == When::Always
            || (when == When::Auto && is_terminal && variable("NO_COLOR").is_none());
        // The choice is made here, for each stream; the library would look at standard output only.
        colored::control::set_override(true);
        let measured = || terminal_size::terminal_size_of(&stream).map(|(width, _)| width.0.into());
        let width = variable("COLUMNS").and_then(|columns| columns.parse().ok()).or_else(measured);
        Self { is_stderr, is_terminal, colour, width: width.unwrap_or(80).clamp(30, 500) }
    }

    pub fn print(&self, lines: &[Line]) {
        _ = self.write(&join(lines, self.colour));
    }

    pub fn say(&self, text: impl ToString) {
        self.print(&[Line::plain(text)]);
    }

    pub fn warn(&self, text: &str) {
        self.print(&notice(Style::Warning, "warning", text));
    }

    pub fn error(&self, text: &str) {
        self.print(&notice(Style::Bad, "error", text));
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        if github::is_running() {
            self.write_commands(&github::defused(text))
        } else {
            self.write_commands(text)
        }
    }

    /// For text that is meant to act on the runner or the terminal. A reader that has gone, as
    /// `head` does, is no error.
    pub fn write_commands(&self, text: &str) -> io::Result<()> {
        let mut stream: Box<dyn Write> =
            if self.is_stderr { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }
}

pub(super) fn notice(style: Style, label: &str, text: &str) -> Vec<Line> {
    let mut lines = text.lines();
    let first =
        Line::new(style, format!("{label}: ")).add(Style::Plain, lines.next().unwrap_or_default());
    [first].into_iter().chain(lines.map(|line| Line::plain(line).indented(2))).collect()
}
