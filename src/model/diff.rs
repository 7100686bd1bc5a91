//! A few lines of two or more texts, around the place where they part.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diff {
    /// Lines with the same index belong on one row. The others are marked against the first pane.
    pub panes: Vec<Pane>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pane {
    pub title: String,
    pub lines: Vec<DiffLine>,
    /// How many lines follow those shown.
    pub more_lines: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffLine {
    pub number: u64,
    pub spans: Vec<Span>,
}

/// A piece of a line, and whether it differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span(pub String, pub bool);

impl Diff {
    pub fn rows(&self) -> usize {
        self.panes.iter().map(|pane| pane.lines.len()).max().unwrap_or(0)
    }
}

impl DiffLine {
    pub fn differs(&self) -> bool {
        self.spans.iter().any(|span| span.1)
    }
}
