//! Where a report goes.

use super::global::Global;
use crate::files;
use crate::language::Languages;
use crate::model::{Outcome, Report};
use crate::problem::is_part_of_problem;
use crate::render::terminal::{self, View};
use crate::render::{Console, Format, github};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports (- is standard output)")]
pub struct Outputs {
    /// Write the JSON report
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write a page to explore the results in
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Outputs {
    fn wanted(&self) -> impl Iterator<Item = (Format, &Path)> {
        let all = [
            (Format::Json, &self.json),
            (Format::Junit, &self.junit),
            (Format::Markdown, &self.markdown),
            (Format::Html, &self.html),
        ];
        all.into_iter().filter_map(|(format, path)| {
            Some((
                format,
                path.as_deref()
                    .map(|path| if path == "/dev/stdout" { Path::new("-") } else { path })?,
            ))
        })
    }

    /// Finds mistakes before a long run instead of after it.
    pub fn check(&self) -> Result<()> {
        for (index, (_, path)) in self.wanted().enumerate() {
            let shown = path.display();
            ensure!(
                self.wanted().take(index).all(
                    |other| std::path::absolute(other.1).ok() != std::path::absolute(path).ok()
                ),
                "two reports cannot both go to {shown}"
            );
            ensure!(!path.is_dir(), "a report cannot go to {shown}, which is a folder");
            // `cpjudge --json a.cpp` is an easy slip.
            let is_precious = path.is_file()
                && !Format::wrote(path)
                && is_part_of_problem(path, &Languages::with(&[])?);
            ensure!(
                !is_precious,
                "a report would overwrite {shown}; name another file, or - for standard output"
            );
        }
        Ok(())
    }

    /// For people: standard output, unless a report takes it.
    pub fn console(&self, global: &Global) -> Console {
        if self.wanted().any(|(_, path)| path == "-") { global.stderr() } else { global.stdout() }
    }

    pub fn publish(&self, report: &Report, global: &Global) -> Result<Outcome> {
        let console = self.console(global);
        console.print(&terminal::render(report, view(console, global)));
        for (format, path) in self.wanted() {
            match format.render(report)? {
                text if path == "-" => {
                    global.stdout().write(&text).context("cannot write the report")?
                }
                text => files::replace(path, text.as_bytes())?,
            }
        }
        if github::is_running() {
            console.write_commands(&github::annotations(report))?;
            github::append_summary(report)?;
        }
        Ok(report.outcome())
    }
}

pub fn view(console: Console, global: &Global) -> View {
    View { width: console.width, colour: console.colour, verbose: global.verbose }
}

/// Only what went wrong, for commands whose result is not a matrix.
pub fn print_failures(report: &Report, global: &Global) {
    let console = global.stdout();
    for (problem, solution) in report.problems.iter().zip(&report.solutions) {
        console.print(&terminal::failures(problem, solution, view(console, global)));
    }
    global.stderr().print(&terminal::notices(report));
}
