//! Lines of styled text. Whatever is put in one is made safe to print, so no caller has to.

use crate::model::visible;
use colored::Colorize;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Dim,
    Bold,
    Good,
    Bad,
    Warning,
    /// What differs, on the first side of a diff and on the others.
    Wanted,
    Found,
}

#[derive(Clone, Debug, Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn new(style: Style, text: impl ToString) -> Self {
        Self::default().add(style, text)
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(Style::Plain, text)
    }

    pub fn add(mut self, style: Style, text: impl ToString) -> Self {
        self.0.push((style, visible(text.to_string().replace('\t', "    "))));
        self
    }

    pub fn then(mut self, rest: Self) -> Self {
        self.0.extend(rest.0);
        self
    }

    pub fn indented(self, columns: usize) -> Self {
        Self::plain(" ".repeat(columns)).then(self)
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Style, usize)> {
        self.0.iter().map(|(style, text)| (*style, text.width()))
    }

    /// The characters that lie wholly within a range of columns.
    fn columns(&self, range: std::ops::Range<usize>) -> Self {
        let mut column = 0;
        let mut within = |c: &char| {
            let start = column;
            column += c.width().unwrap_or(0);
            range.start <= start && column <= range.end
        };
        Self(
            self.0
                .iter()
                .map(|(style, text)| (*style, text.chars().filter(&mut within).collect()))
                .collect(),
        )
    }

    /// Cuts the end off a line that is too long.
    pub fn clipped(self, width: usize) -> Self {
        if self.width() <= width {
            self
        } else {
            self.columns(0..width.saturating_sub(1)).add(Style::Dim, "…")
        }
    }

    /// Cuts the start off a line that is too long.
    pub fn tail(self, width: usize) -> Self {
        match self.width() {
            whole if whole <= width => self,
            whole => Self::new(Style::Dim, "…").then(self.columns(whole + 1 - width.max(1)..whole)),
        }
    }

    /// Exactly so wide.
    pub fn padded(self, width: usize) -> Self {
        let line = self.clipped(width);
        let spaces = " ".repeat(width.saturating_sub(line.width()));
        line.add(Style::Plain, spaces)
    }

    pub fn text(&self, colour: bool) -> String {
        let painted = |(style, text): &(Style, String)| match style {
            _ if !colour || text.is_empty() => text.clone(),
            Style::Plain => text.clone(),
            Style::Dim => text.dimmed().to_string(),
            Style::Bold => text.bold().to_string(),
            Style::Good => text.green().to_string(),
            Style::Bad => text.red().bold().to_string(),
            Style::Warning => text.yellow().to_string(),
            Style::Wanted => text.green().bold().underline().to_string(),
            Style::Found => text.red().bold().underline().to_string(),
        };
        self.0.iter().map(painted).collect::<String>().trim_end().into()
    }
}

pub fn join(lines: &[Line], colour: bool) -> String {
    lines.iter().map(|line| line.text(colour) + "\n").collect()
}

/// Rows of cells in columns as wide as their contents.
pub fn table(rows: Vec<Vec<Line>>) -> Vec<Line> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns).map(width).collect();
    let line = |row: Vec<Line>| {
        let last = row.len().saturating_sub(1);
        let cells = row
            .into_iter()
            .enumerate()
            .map(|(i, cell)| if i < last { cell.padded(widths[i] + 2) } else { cell });
        cells.fold(Line::default(), Line::then)
    };
    rows.into_iter().map(line).collect()
}

/// `a, b, c and 7 more`.
pub fn listed<T: AsRef<str>>(names: &[T], most: usize) -> String {
    let shown = names.iter().take(most).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if names.len() > most { format!("{shown} and {} more", names.len() - most) } else { shown }
}
