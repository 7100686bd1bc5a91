//! Parses the command line, runs the chosen command and turns its result into an exit code. Each
//! command has a file of its own. Only this folder knows clap and exit codes.

mod accept;
mod add;
mod audit;
mod bench;
mod bundle;
mod check;
mod clipboard;
mod compare;
mod completions;
mod doctor;
mod execute;
mod generate;
mod global;
mod help;
mod infer;
mod init;
mod keys;
mod listen;
mod options;
mod output;
mod report;
mod run;
mod settings;
mod shrink;
mod stress;
mod watch;
mod words;

use crate::model::RunStatus;
use crate::workflow::Concluded;
use crate::{exec, files};
use anyhow::{Context, Result, ensure};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use global::Global;
use std::ffi::OsString;
use std::process::ExitCode;

/// Builds solutions, runs them on cases under limits, and shows where they fail.
#[derive(Parser)]
#[command(
    name = "cpjudge",
    version,
    args_conflicts_with_subcommands = true,
    args_override_self = true,
    max_term_width = 100
)]
#[command(after_help = "Examples:
  cpjudge a.cpp -t 1s         judge one file on the cases beside it; name none to judge all
  cpjudge -r --base main      judge every problem below, and fail only for what got worse
  cpjudge a --watch           judge the folder or source a at each save
  cpjudge check a.cpp         look for a bug that the cases miss
  cpjudge stress -h           each command has help of its own")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Arguments,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// Judge solutions on the cases (the default command)
    Run(Box<run::Arguments>),
    /// Look for a bug before you submit
    Check(Box<check::Arguments>),
    /// Find mistakes that the cases would miss
    Audit(Box<audit::Arguments>),
    /// Build one solution and run it on your own input
    Exec(execute::Arguments),
    /// Show where solutions disagree with each other
    Compare(compare::Arguments),
    /// Time solutions repeatedly and rank them
    Bench(bench::Arguments),
    /// Hunt for a failing input, shrink it and save it
    Stress(Box<stress::Arguments>),
    /// Make a failing case smaller
    Shrink(Box<shrink::Arguments>),
    /// Print the input's format, as read from the cases
    Infer(infer::Arguments),
    /// Print or copy one file to submit, with your own headers in it
    Bundle(bundle::Arguments),
    /// Merge saved JSON reports and render them in any format
    Report(report::Arguments),
    /// Make a problem folder
    Init(init::Arguments),
    /// Add a case, from files or from pasted text
    Add(add::Arguments),
    /// Write missing answers from a trusted solution
    Accept(accept::Arguments),
    /// Make the generated cases, and write them out
    Generate(generate::Arguments),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::Arguments),
    /// List the toolchains, the cache and sandbox support
    Doctor(doctor::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
}

impl Command {
    /// Whether the command can work on a package's archive that `-C` names.
    fn takes_an_archive(&self) -> bool {
        match self {
            Self::Run(arguments) => arguments.takes_an_archive(),
            Self::Compare(_)
            | Self::Check(_)
            | Self::Audit(_)
            | Self::Bench(_)
            | Self::Stress(_)
            | Self::Shrink(_)
            | Self::Generate(_)
            | Self::Infer(_) => true,
            _ => false,
        }
    }
}

/// Runs cpjudge and returns its exit code: 0 for a pass, 1 for a failure, 2 for an error or a run
/// that cannot be trusted, and 130 after an interrupt.
pub fn main() -> ExitCode {
    files::remember_start_folder();
    // The executor starts up while the command line is parsed. An error is ignored here, as a
    // command that needs the executor reports it.
    _ = exec::warm_up();
    let clean_up = || {
        files::remove_scratch_root();
        exec::shut_down();
    };
    let (parsed, words) = parse(std::env::args_os().collect());
    let cli = match parsed {
        Ok(cli) => cli,
        Err(usage) => {
            clean_up();
            if usage.kind() != ErrorKind::DisplayHelp {
                usage.exit();
            }
            help::print(Cli::command(), &words);
            return ExitCode::SUCCESS;
        }
    };
    let result = dispatch(cli.command.unwrap_or(Command::Run(cli.run.into())), &cli.global);
    clean_up();
    ExitCode::from(match result.map(|report| report.map(|report| report.status())) {
        _ if exec::interrupted() => 130,
        Ok(None | Some(RunStatus::Passed)) => 0,
        Ok(Some(RunStatus::Failed)) => 1,
        Ok(Some(RunStatus::Untrusted)) => 2,
        Err(error) => {
            let commands = Cli::command();
            let meant = words::meant_command(&commands, &words);
            let hint = meant.map(|name| format!("; did you mean `cpjudge {name}`?"));
            cli.global.stderr().error(&format!("{error:#}{}", hint.unwrap_or_default()));
            2
        }
    })
}

/// Parses the command line. Returns the result, and the words that were parsed. In those, a command
/// such as `run` has been moved to just after the program's name.
fn parse(words: Vec<OsString>) -> (Result<Cli, clap::Error>, Vec<OsString>) {
    let mut command = Cli::command();
    let words = words::command_first(&command, words);
    let parsed = command.try_get_matches_from_mut(&words).and_then(|mut matches| {
        Cli::from_arg_matches_mut(&mut matches).map_err(|error| error.format(&mut command))
    });
    (parsed, words)
}

/// Applies `-C` and runs `command`. Returns the report that decides the exit code, or `None` for a
/// command that has no report.
fn dispatch(command: Command, global: &Global) -> Result<Option<Concluded>> {
    if let Some(archive) = global.archive() {
        ensure!(
            command.takes_an_archive(),
            "this needs a folder, not an archive; unpack {} first",
            archive.display()
        );
    } else if let Some(folder) = &global.directory {
        std::env::set_current_dir(folder)
            .with_context(|| format!("-C {} needs a folder", folder.display()))?;
    }
    exec::cancel_on_interrupt()?;
    match command {
        Command::Run(arguments) if arguments.watch => watch::execute(&arguments, global),
        Command::Run(arguments) => run::execute(&arguments, global).map(Some),
        Command::Check(arguments) => check::execute(&arguments, global).map(Some),
        Command::Audit(arguments) => audit::execute(&arguments, global).map(Some),
        Command::Exec(arguments) => execute::execute(&arguments, global).map(Some),
        Command::Compare(arguments) => compare::execute(&arguments, global).map(Some),
        Command::Bench(arguments) => bench::execute(&arguments, global).map(Some),
        Command::Stress(arguments) => stress::execute(&arguments, global).map(Some),
        Command::Shrink(arguments) => shrink::execute(&arguments, global).map(Some),
        Command::Infer(arguments) => infer::execute(&arguments, global).map(|()| None),
        Command::Bundle(arguments) => bundle::execute(&arguments, global).map(|()| None),
        Command::Report(arguments) => report::execute(&arguments, global).map(Some),
        Command::Init(arguments) => init::execute(&arguments, global).map(|()| None),
        Command::Add(arguments) => add::execute(&arguments, global).map(|()| None),
        Command::Accept(arguments) => accept::execute(&arguments, global).map(Some),
        Command::Generate(arguments) => generate::execute(&arguments, global).map(Some),
        Command::Listen(arguments) => listen::execute(&arguments, global).map(|()| None),
        Command::Doctor(_) => doctor::execute(global).map(|()| None),
        Command::Completions(arguments) => completions::execute(&arguments, global).map(|()| None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_released_command_line_still_parses() {
        let file =
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released/command-lines.txt");
        let text = files::read_text(file.as_ref()).unwrap();
        let lines: Vec<_> =
            text.lines().filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
        assert!(lines.len() > 200);
        for line in lines {
            let words = shlex::split(&format!("cpjudge -C there {line}")).unwrap();
            let (parsed, _) = parse(words.into_iter().map(OsString::from).collect());
            let cli = parsed.unwrap_or_else(|error| panic!("cpjudge {line}\n{error}"));
            assert_eq!(cli.global.directory, Some("there".into()), "cpjudge {line}");
        }
    }
}
