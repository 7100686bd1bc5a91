//! Lines of styled text. Whatever is put in one is made safe to print, so no caller has to.

use crate::model::visible;
use colored::Colorize;
use serde::Serialize;
use std::ops::Range;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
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

#[derive(Clone, Debug, Default, Serialize)]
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

    /// The style and the width of each piece.
    pub fn pieces(&self) -> impl Iterator<Item = (Style, usize)> {
        self.0.iter().map(|(style, text)| (*style, text.width()))
    }

    /// The characters that lie wholly within a range of columns.
    fn columns(&self, range: Range<usize>) -> Self {
        let mut pieces = Vec::new();
        let mut column = 0;
        for (style, text) in &self.0 {
            let mut kept = String::new();
            for c in text.chars() {
                let start = column;
                column += c.width().unwrap_or(0);
                if range.start <= start && column <= range.end {
                    kept.push(c);
                }
            }
            pieces.push((*style, kept));
        }
        Self(pieces)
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

    /// Clips or fills it to exactly this width.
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

/// With an empty line between those that are not empty.
pub fn paragraphs(mut sections: Vec<Vec<Line>>) -> Vec<Line> {
    sections.retain(|section| !section.is_empty());
    sections.join(&Line::default())
}

/// Rows of cells in columns as wide as their contents.
pub fn table(rows: Vec<Vec<Line>>) -> Vec<Line> {
    const GAP: usize = 2;
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    let mut lines = Vec::new();
    for mut row in rows {
        let last = row.pop().unwrap_or_default();
        let mut line = Line::default();
        for (cell, width) in row.into_iter().zip(&widths) {
            line = line.then(cell.padded(width + GAP));
        }
        lines.push(line.then(last));
    }
    lines
}

/// `label: text`, with any further lines indented.
pub fn notice(style: Style, label: &str, text: &str) -> Vec<Line> {
    let mut rest = text.lines();
    let first = rest.next().unwrap_or_default();
    let mut lines = vec![Line::new(style, format!("{label}: ")).add(Style::Plain, first)];
    lines.extend(rest.map(|line| Line::plain(line).indented(2)));
    lines
}

/// `a, b, c and 7 more`.
pub fn listed<T: AsRef<str>>(names: &[T], most: usize) -> String {
    let shown = names.iter().take(most).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if names.len() > most { format!("{shown} and {} more", names.len() - most) } else { shown }
}
