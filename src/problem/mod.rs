//! Every layout and package format loads into the one [`Problem`].

mod cases;
mod folders;
mod kattis;
mod load;

mod select;
mod settings;
mod solutions;

pub use cases::{Case, CaseRules, STRESS_FOLDER, is_case_file};
pub use folders::{is_part_of_problem, own_folders, problem_folders};
pub use load::Request;
pub use settings::{CONFIG_FILE, Protocol, Settings, parse_share, user_config};
pub use solutions::{Origin, Solution};

use crate::files::{Decoding, Scratch};
use crate::language::{Languages, Source};
use crate::model::Bytes;
use regex::bytes::Regex;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub struct Problem {
    pub name: String,
    pub root: PathBuf,
    pub is_package: bool,

    /// The cases to judge, of `case_count` in all.
    pub cases: Vec<Case>,
    pub case_count: usize,
    /// Where cases were found or looked for, in words.
    pub case_origin: String,
    /// Where new cases go. None for a package, which is never written to.
    pub case_home: Option<PathBuf>,
    /// The cases come from a zip or a CPH file.
    pub is_packed: bool,
    /// Where answers lie, selected or not. Only filled for the sandbox, which hides them.
    pub answer_folders: Vec<PathBuf>,
    /// For a case that has no rules of its own.
    pub rules: Arc<CaseRules>,
    pub ignore: Vec<Regex>,
    pub raw: bool,

    pub solutions: Vec<Solution>,
    pub languages: Languages,

    pub time_limit: TimeLimit,
    pub memory_limit: Bytes,
    /// If absent, it follows the answer's size.
    pub output_limit: Option<Bytes>,
    /// For every program that is not a solution.
    pub helper_time_limit: Duration,
    pub sandbox: bool,

    /// All of them must accept. With none, the comparison decides.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub validators: Vec<Source>,
    pub generator: Option<Source>,
    pub reference: Option<Source>,
    pub protocol: Protocol,

    pub warnings: Vec<String>,
    /// Holds what was unpacked or assembled while loading.
    scratch: Vec<Scratch>,
}

pub enum TimeLimit {
    Fixed(Duration),
    Derived(Derivation),
}

/// The least multiple of `step` that is `factor` times the slowest run of the pace-setters.
pub struct Derivation {
    /// Each with the positions of the cases on which it must be in time.
    pub setters: Vec<(Solution, Vec<usize>)>,
    /// All the cases, selected or not.
    pub cases: Vec<Case>,
    pub factor: f64,
    pub step: Duration,
}

impl Problem {
    pub fn case_decoding(&self) -> Decoding {
        if self.raw { Decoding::Raw } else { Decoding::Full }
    }

    pub fn output_decoding(&self) -> Decoding {
        if self.raw { Decoding::Raw } else { Decoding::LineEnds }
    }
}
