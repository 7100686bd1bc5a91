//! Where a report goes.

use super::global::Global;
use crate::exec;
use crate::files;
use crate::model::{Outcome, Report, Workflow};
use crate::render::terminal::{self, View};
use crate::render::{Console, Format, github};
use crate::workflow::Session;
use crate::workflow::overwrite::{WouldOverwrite, is_among_solutions, looks_precious};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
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
    fn wanted(&self) -> Vec<(Format, &Path)> {
        let all = [
            (Format::Json, &self.json),
            (Format::Junit, &self.junit),
            (Format::Markdown, &self.markdown),
            (Format::Html, &self.html),
        ];
        let mut wanted = Vec::new();
        for (format, path) in all {
            match path.as_deref() {
                Some(path) if path == "/dev/stdout" => wanted.push((format, Path::new("-"))),
                Some(path) => wanted.push((format, path)),
                None => {}
            }
        }
        wanted
    }

    /// Finds mistakes before a long run instead of after it.
    pub fn check(&self) -> Result<()> {
        let mut taken = HashSet::new();
        for (_, path) in self.wanted() {
            let shown = path.display();
            ensure!(
                taken.insert(std::path::absolute(path)?),
                "two reports cannot both go to {shown}"
            );
            ensure!(!path.is_dir(), "a report cannot go to {shown}, which is a folder");
            // `cpjudge --json a.cpp` is an easy slip.
            if path.is_file()
                && !Format::wrote(path)
                && (is_among_solutions(path) || looks_precious(path)?)
            {
                bail!(WouldOverwrite(path.into()));
            }
        }
        Ok(())
    }

    /// Tells a session which files must not be the problem's, and whether its results are kept.
    pub fn inform(&self, mut session: Session) -> Session {
        let files = self.wanted().into_iter().map(|(_, path)| path).filter(|path| *path != "-");
        session.report_files = files.map(PathBuf::from).collect();
        session.may_be_compared |= self.json.is_some();
        session.options.compares_outputs = self.json.is_some() || self.html.is_some();
        session
    }

    /// For people: standard output, unless a report takes it.
    pub fn console(&self, global: &Global) -> Console {
        let is_taken = self.wanted().iter().any(|(_, path)| *path == "-");
        if is_taken { global.stderr() } else { global.stdout() }
    }

    /// Publishes a command's report. If it has none, the files say why, so that they are never
    /// those of an earlier run. `inputs` are the reports that the command read.
    pub fn deliver(
        &self,
        command: Workflow,
        result: Result<Report>,
        inputs: &[&PathBuf],
        global: &Global,
    ) -> Result<Outcome> {
        let error = match result {
            Ok(report) => return self.publish(&report, global),
            Err(error) if error.is::<WouldOverwrite>() => return Err(error),
            Err(error) => error,
        };
        let report = Report::of_error(command, format!("{error:#}"));
        let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        for (format, path) in self.wanted() {
            // The problem's own files may not be known, so only a report is replaced.
            let is_free = match path.canonicalize() {
                Ok(real) => {
                    real.is_file()
                        && Format::wrote(path)
                        && !looks_precious(path)?
                        && !inputs.contains(&real)
                }
                // Whoever interrupts a run does not want its report.
                Err(_) => !exec::interrupted(),
            };
            if is_free {
                _ = write(format, path, &report, global);
            }
        }
        Err(error)
    }

    fn publish(&self, report: &Report, global: &Global) -> Result<Outcome> {
        let console = self.console(global);
        console.print(&terminal::render(report, view(console, global)));
        // One that cannot be written must not leave the others stale.
        let written =
            self.wanted().into_iter().map(|(format, path)| write(format, path, report, global));
        written.collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;
        if github::is_running() {
            console.write_commands(&github::annotations(report))?;
            github::append_summary(report)?;
        }
        Ok(report.outcome())
    }
}

fn write(format: Format, path: &Path, report: &Report, global: &Global) -> Result<()> {
    let text = format.render(report)?;
    if path == "-" {
        return global.stdout().write(&text).context("cannot write the report");
    }
    files::replace(path, text.as_bytes())
}

pub fn view(console: Console, global: &Global) -> View {
    View { width: console.width, colour: console.colour, verbose: global.verbose }
}

/// Only what went wrong, for commands whose result is not a matrix.
pub fn print_failures(report: &Report, global: &Global) {
    let console = global.stdout();
    for results in report.by_problem() {
        for solution in &results.solutions {
            console.print(&terminal::failures(&results, solution, view(console, global)));
        }
    }
    global.stderr().print(&terminal::notices(report));
}
