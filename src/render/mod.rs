//! A report to the terminal, JSON, JUnit, Markdown and HTML. Runs nothing and decides nothing.

mod console;
pub mod github;
mod html;
mod json;
mod junit;
mod markdown;
mod progress;
pub mod terminal;
mod text;

pub use console::{Console, When};
pub use progress::ProgressDisplay;
pub use text::{Line, Style};

use crate::model::Report;
use anyhow::Result;

#[derive(Clone, Copy)]
pub enum Format {
    Json,
    Junit,
    Markdown,
    Html,
}

impl Format {
    pub fn render(self, report: &Report) -> Result<String> {
        match self {
            Self::Json => json::render(report),
            Self::Junit => junit::render(report),
            Self::Markdown => Ok(markdown::render(report, github::SUMMARY_LIMIT)),
            Self::Html => html::render(report),
        }
    }
}
