//! The options that are both flags and keys of `cpjudge.toml`. The command line, the problem's
//! file, a package and the user's file each give one layer of them.

mod declare;
mod defaults;
mod download;
mod file;
mod file_name;
mod flags;
mod invocation;
mod scores;
mod value;

pub use declare::{Declaration, Section};
pub use defaults::{Defaults, has_own_config, languages_in};
pub use download::Download;
pub use file::{CONFIG_FILE, unknown_key, user_config};
pub use file_name::FileName;
pub use invocation::{Invocation, SEED};
pub use scores::{ExpectSettings, Expected, GroupScoring, GroupSettings, Table, WantedScore};
pub use value::{Form, parse_share};

use super::protocol::Protocol;
use crate::comparison::Mode;
use crate::language::ExtraFlags;
use crate::model::{Bytes, Objective};
use regex::bytes::Regex;
use std::path::PathBuf;
use std::time::Duration;

// Each is `key: Type => section, name of the value, short flag if any;` below its line of help.
// `key as "flag"` gives the flag another name.
declare::settings! {
    /// The problem's name in reports
    name: String => ConfigOnly, "NAME";
    /// The source that `init` and `listen` start from
    template: PathBuf => ConfigOnly, "SOURCE";
    /// Where `listen` puts a problem
    listen_folder: String => ConfigOnly, "PATTERN";
    /// A folder or a zip of cases [default: discovered]
    cases: PathBuf => Selection, "PATH";
    /// A clone of library-checker-problems, for a library's test files
    library_checker: PathBuf => Library, "DIR";
    /// A command that puts the cases of {url} in {dir}
    download: Download => Library, "CMD";

    /// CPU time [default: 2s]
    time_limit: Duration => Limits, "TIME", 't';
    /// Peak resident memory [default: 256MiB]
    memory_limit: Bytes => Limits, "SIZE", 'm';
    /// Standard output [default: 64MiB, or twice the answer]
    output_limit: Bytes => Limits, "SIZE";
    /// CPU time of checkers and other helpers [default: 10s]
    checker_time_limit: Duration => Limits, "TIME";

    /// How to compare
    compare: Mode => Checking, "MODE";
    /// Numbers match within E, absolute or relative
    tolerance: f64 => Checking, "E";
    /// YES equals yes
    ignore_case: bool => Checking, "";
    /// Remove this text from both sides; repeatable
    ignore: Vec<Regex> => Checking, "REGEX";
    /// Use files byte for byte: no BOM, UTF-16 or CRLF handling
    raw: bool => Checking, "";
    /// A program that decides whether an output is right
    checker: PathBuf => Checking, "SOURCE";
    /// A program that the solution talks to
    interactor: PathBuf => Checking, "SOURCE";
    /// A program that checks each input
    validator: PathBuf => Checking, "SOURCE";
    /// How checkers, interactors and validators are called
    protocol: Protocol => Checking, "NAME";
    /// Which way a heuristic's score is better
    objective: Objective => Checking, "WAY";
    /// The checker's points for a case that is fully solved
    checker_scale: f64 => ConfigOnly, "POINTS";
    /// Subtasks
    groups: Table<Vec<GroupSettings>> => ConfigOnly, "";
    /// Settings for every problem below this folder
    defaults: Table<Box<Settings>> => ConfigOnly, "";
    /// The scores that solutions should get
    expect: Table<ExpectSettings> => ConfigOnly, "";
    /// The input's format; it stands in for a generator and a validator
    input_format: PathBuf => Checking, "FILE";

    /// A program that prints an input, given a seed; it may have arguments [default: gen.*]
    generator: Invocation => Hunting, "SOURCE";
    /// A solution that you trust, however slow [default: brute.*]
    reference: PathBuf => Hunting, "SOURCE";

    /// The solution reads this file, and not standard input
    input_file: FileName => Running, "NAME";
    /// The solution writes this file, and not standard output
    output_file: FileName => Running, "NAME";
    /// More flags for solutions; LANGUAGE:FLAGS is for one language
    extra_flags as "flags": ExtraFlags => Building, "FLAGS";
    /// A folder of sources that each solution is built with
    grader: PathBuf => Building, "DIR";
    /// Define LOCAL instead of ONLINE_JUDGE
    local: bool => Building, "";
    /// Keep programs from the answers, other files and the network
    sandbox: bool => Running, "";
    /// Keep a pass whose program, case, checker and settings are unchanged
    reuse: bool => Reusing, "";
}
