//! Declares the options that are both flags and keys of `cpjudge.toml`. The command line, each
//! config and a package give one layer of [`Settings`] each. The child modules parse the values,
//! read the configs and merge the layers.

mod declare;
mod defaults;
mod file;
mod flags;
mod invocation;
mod layers;
mod scores;
mod value;

pub use declare::{Declaration, Section, SharedWith};
pub use defaults::{Defaults, has_only_defaults};
pub use file::{CONFIG_FILE, config_of_problem, problem_of_config, user_config};
pub use invocation::{Invocation, SEED};
pub use layers::{Layers, Stated, languages_in};
pub use scores::{
    ExpectSettings, Expected, GroupScoring, GroupSettings, TableSetting, WantedScore,
};
pub use value::{Download, FileName, Form, parse_share};

use super::judging::protocol::Protocol;
use crate::comparison::Mode;
use crate::language::ExtraFlags;
use crate::model::{Bytes, Objective};
use regex::bytes::Regex;
use std::path::PathBuf;
use std::time::Duration;

// Each option is its line of help, then `key: Type => SharedWith, Section, value name, short
// flag;`. The short flag is optional.
// `key as "flag"` gives the flag another name.
declare::settings! {
    /// The problem's name in reports
    name: String => OneProblem, ConfigOnly, "NAME";
    /// The source that `init` and `listen` start from
    template: PathBuf => Everywhere, ConfigOnly, "SOURCE";
    /// Where `listen` puts a problem
    listen_folder: String => Everywhere, ConfigOnly, "PATTERN";
    /// Whether `listen` puts all problems in one folder
    listen_flat: bool => Everywhere, ConfigOnly, "";
    /// A folder or a zip of cases [default: discovered]
    cases: PathBuf => OneProblem, Selection, "PATH";
    /// A clone of library-checker-problems, for a library's test files
    library_checker: PathBuf => Everywhere, Library, "DIR";
    /// A command that puts the cases of {url} in {dir}
    download: Download => Everywhere, Library, "CMD";

    /// CPU time [default: 2s]
    time_limit: Duration => Repository, Limits, "TIME", 't';
    /// Peak resident memory [default: 256MiB]
    memory_limit: Bytes => Repository, Limits, "SIZE", 'm';
    /// Standard output [default: 64MiB, or twice the answer]
    output_limit: Bytes => Repository, Limits, "SIZE";
    /// CPU time of checkers and other helpers [default: 10s]
    checker_time_limit: Duration => Repository, Limits, "TIME";

    /// How to compare
    compare: Mode => PlainFolders, Checking, "MODE";
    /// Numbers match within E, absolute or relative
    tolerance: f64 => PlainFolders, Checking, "E";
    /// YES equals yes
    ignore_case: bool => PlainFolders, Checking, "";
    /// Remove this text from both sides; repeatable
    ignore: Vec<Regex> => PlainFolders, Checking, "REGEX";
    /// Use files byte for byte: no BOM, UTF-16 or CRLF handling
    raw: bool => PlainFolders, Checking, "";
    /// A program that decides whether an output is right
    checker: PathBuf => PlainFolders, Checking, "SOURCE";
    /// A program that the solution talks to
    interactor: PathBuf => PlainFolders, Checking, "SOURCE";
    /// A program that checks each input
    validator: PathBuf => PlainFolders, Checking, "SOURCE";
    /// How checkers, interactors and validators are called
    protocol: Protocol => PlainFolders, Checking, "NAME";
    /// Which way a heuristic's score is better
    objective: Objective => PlainFolders, Checking, "WAY";
    /// The checker's points for a case that is fully solved
    checker_scale: f64 => PlainFolders, ConfigOnly, "POINTS";
    /// Subtasks
    groups: TableSetting<Vec<GroupSettings>> => OneProblem, ConfigOnly, "";
    /// Settings for every problem below this folder
    defaults: TableSetting<Box<Settings>> => OneProblem, ConfigOnly, "";
    /// The scores that solutions should get
    expect: TableSetting<ExpectSettings> => OneProblem, ConfigOnly, "";
    /// The input's format; it stands in for a generator and a validator
    input_format: PathBuf => PlainFolders, Checking, "FILE";

    /// A program that prints an input, given a seed; it may have arguments [default: gen.*]
    generator: Invocation => Everywhere, Stress, "SOURCE";
    /// A solution that you trust, however slow [default: brute.*]
    reference: PathBuf => Everywhere, Stress, "SOURCE";

    /// The solution reads this file, and not standard input
    input_file: FileName => PlainFolders, Running, "NAME";
    /// The solution writes this file, and not standard output
    output_file: FileName => PlainFolders, Running, "NAME";
    /// More flags for solutions; LANGUAGE:FLAGS is for one language
    extra_flags as "flags": ExtraFlags => Everywhere, Building, "FLAGS";
    /// A folder of sources that each solution is built with
    grader: PathBuf => PlainFolders, Building, "DIR";
    /// Define LOCAL instead of ONLINE_JUDGE
    local: bool => Everywhere, Building, "";
    /// Keep programs from the answers, other files and the network
    sandbox: bool => Everywhere, Running, "";
    /// Keep a pass whose program, case, checker and settings are unchanged
    reuse: bool => Everywhere, Reusing, "";
}

impl Settings {
    /// Lays one config over a farther one, as [`Self::over`] does. If this one sets `compare`, the
    /// farther one's checker is dropped, as it would be used in place of the comparison.
    fn over_farther_config(self, mut farther: Self) -> Self {
        farther.checker.take_if(|_| self.compare.is_some());
        self.over(farther)
    }
}
