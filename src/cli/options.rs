//! The options that several commands share.

use crate::comparison::Mode;
use crate::model::{Bytes, parse_duration};
use crate::problem::{Protocol, Settings, parse_share};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use regex::bytes::Regex;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// Which solutions, on which cases.
#[derive(clap::Args)]
pub struct Selection {
    /// Source files or folders [default: all in solutions/, or else in this folder]
    #[arg(value_name = "SOLUTION")]
    pub solutions: Vec<PathBuf>,
    /// Judge a ready-made command; repeatable
    #[arg(short, long = "command", value_name = "CMD", help_heading = "Selection")]
    pub commands: Vec<String>,
    /// Only these cases; repeatable
    #[arg(long = "case", value_name = "GLOB", help_heading = "Selection")]
    pub patterns: Vec<String>,
}

/// How to judge. All but `--jobs` and `--debug` are also keys of cpjudge.toml.
#[derive(clap::Args)]
pub struct Judging {
    /// A folder or a zip of cases [default: discovered]
    #[arg(long, value_name = "PATH", help_heading = "Selection")]
    cases: Option<PathBuf>,

    /// CPU time [default: 2s]
    #[arg(short, long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// Peak resident memory [default: 256MiB]
    #[arg(short, long, value_name = "SIZE", help_heading = "Limits")]
    memory_limit: Option<Bytes>,
    /// Standard output [default: 64MiB, or twice the answer]
    #[arg(long, value_name = "SIZE", help_heading = "Limits")]
    output_limit: Option<Bytes>,
    /// CPU time of checkers and other helpers [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Limits")]
    checker_time_limit: Option<Duration>,

    /// How to compare
    #[arg(long, value_name = "MODE", conflicts_with = "checker", help_heading = "Checking")]
    #[arg(value_parser = PossibleValuesParser::new(Mode::NAMES).try_map(|name| name.parse::<Mode>()))]
    compare: Option<Mode>,
    /// Numbers match within E, absolute or relative
    #[arg(long, value_name = "E", value_parser = parse_share, help_heading = "Checking")]
    tolerance: Option<f64>,
    /// YES equals yes
    #[arg(long, help_heading = "Checking")]
    ignore_case: bool,
    /// Remove this text from both sides; repeatable
    #[arg(long, value_name = "REGEX", value_parser = Settings::pattern, allow_hyphen_values = true, help_heading = "Checking")]
    ignore: Vec<Regex>,
    /// Use files byte for byte: no BOM, UTF-16 or CRLF handling
    #[arg(long, help_heading = "Checking")]
    raw: bool,
    /// A program that decides whether an output is right
    #[arg(long, value_name = "SOURCE", help_heading = "Checking")]
    checker: Option<PathBuf>,
    /// A program that the solution talks to
    #[arg(long, value_name = "SOURCE", help_heading = "Checking")]
    interactor: Option<PathBuf>,
    /// A program that checks each input
    #[arg(long, value_name = "SOURCE", help_heading = "Checking")]
    validator: Option<PathBuf>,
    /// How those three are called
    #[arg(long, value_name = "NAME", help_heading = "Checking")]
    #[arg(value_parser = PossibleValuesParser::new(["testlib", "kattis"]).try_map(|name| name.parse::<Protocol>()))]
    protocol: Option<Protocol>,

    /// Cases run at once [default: physical cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    pub jobs: Option<NonZeroUsize>,
    /// Build with sanitizers and checks, and relax the limits
    #[arg(long, help_heading = "Running")]
    pub debug: bool,
    /// Keep programs from the answers, other files and the network
    #[arg(long, help_heading = "Running")]
    sandbox: bool,
}

impl Judging {
    pub fn settings(&self) -> Settings {
        Settings {
            cases: self.cases.clone(),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            checker_time_limit: self.checker_time_limit,
            compare: self.compare,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case.then_some(true),
            ignore: Some(self.ignore.clone()).filter(|patterns| !patterns.is_empty()),
            raw: self.raw.then_some(true),
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            validator: self.validator.clone(),
            protocol: self.protocol,
            sandbox: self.sandbox.then_some(true),
            ..Settings::default()
        }
    }

    /// The same options as words, for a command that repeats a run.
    pub fn words(&self) -> Vec<String> {
        let time = |time: Option<Duration>| time.map(|time| format!("{}s", time.as_secs_f64()));
        let size = |size: Option<Bytes>| {
            size.map(|size| {
                if size.0 % (1 << 20) == 0 {
                    format!("{}MiB", size.0 >> 20)
                } else {
                    format!("{}B", size.0)
                }
            })
        };
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let valued = [
            ("--cases", path(&self.cases)),
            ("-t", time(self.time_limit)),
            ("-m", size(self.memory_limit)),
            ("--output-limit", size(self.output_limit)),
            ("--checker-time-limit", time(self.checker_time_limit)),
            ("--compare", self.compare.map(|mode| Mode::NAMES[mode as usize].into())),
            ("--tolerance", self.tolerance.map(|error| format!("{error:e}"))),
            ("--checker", path(&self.checker)),
            ("--interactor", path(&self.interactor)),
            ("--validator", path(&self.validator)),
            ("--protocol", self.protocol.map(|protocol| format!("{protocol:?}").to_lowercase())),
        ];
        let valued = valued
            .into_iter()
            .chain(self.ignore.iter().map(|pattern| ("--ignore", Some(pattern.to_string()))));
        let flags = [
            ("--ignore-case", self.ignore_case),
            ("--raw", self.raw),
            ("--debug", self.debug),
            ("--sandbox", self.sandbox),
        ];
        let flags = flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0.into());
        valued
            .filter_map(|(name, value)| Some([name.into(), value?]))
            .flatten()
            .chain(flags)
            .collect()
    }
}
