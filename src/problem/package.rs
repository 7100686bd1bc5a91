//! Defines [`Package`], which the loader of every format returns.

use super::TimeMargins;
use super::case_set::CaseSet;
use super::judging::rules::RunRules;
use super::round::Round;
use super::scores::Scores;
use super::settings::Settings;
use super::sources::grader::Grader;
use super::sources::overlay::Overlay;
use super::sources::solution::Solution;
use crate::files::Scratch;
use crate::language::{Languages, Source};
use crate::model::{Doubt, NameGlob};
use std::path::PathBuf;
use std::time::Duration;

/// A problem as it is read from its folder, in any format: its cases, solutions, helpers and
/// settings. The user's own settings have not been applied yet.
#[derive(Default)]
pub struct Package {
    /// The name, limits and conventions that the package states.
    pub settings: Settings,
    /// The settings that the format assumes where the package states none. `[defaults]` have
    /// precedence over these.
    pub assumptions: Settings,
    pub run_rules: RunRules,
    /// The language table, if the format has language settings of its own. The configs have
    /// precedence over those.
    pub languages: Option<Languages>,
    pub case_set: CaseSet,
    pub scores: Option<Scores>,
    /// Whether the package's groups were dropped, because `--cases` has replaced their cases.
    pub groups_are_set_aside: bool,
    pub solutions: Vec<Solution>,
    /// The files and constants that are added to every solution, even one from outside the package.
    pub overlay: Option<Overlay>,
    /// The code that every solution is built with, where solutions are only functions.
    pub grader: Option<Grader>,
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub validators: Vec<Source>,
    /// The solution that the package's answers come from.
    pub reference: Option<Source>,
    /// Loose sources that have the usual names of helpers, and so were not taken for solutions.
    pub loose_helpers: Vec<PathBuf>,
    /// Files and folders that the package itself says are not to be judged.
    pub set_aside: Vec<PathBuf>,
    /// Sources that have another role, and may have been taken for solutions.
    pub helpers_among_solutions: Vec<Source>,
    /// Whether this is a folder in no tool's format, which several problems may share.
    pub is_plain_folder: bool,
    /// The round that the folder holds, if the loader has found one. Otherwise a round may still be
    /// guessed from the names of the cases.
    pub round: Option<Round>,
    /// Sources that would be solutions if they lay elsewhere. The settings may give them a role.
    pub outsiders: Vec<PathBuf>,
    /// A description of the checker that the cases are meant for, if cpjudge cannot call it in the
    /// way that it expects.
    pub foreign_checker: Option<String>,
    /// Whether the package says how outputs are judged, so that neither `[defaults]` nor the user's
    /// own config may change that.
    pub defines_judging: bool,
    /// The rule that derives a time limit, if no setting states one.
    pub time_rule: Option<TimeRule>,
    pub time_margins: TimeMargins,
    pub doubts: Vec<Doubt>,
    /// The temporary files that were unpacked or assembled, held to keep them alive.
    pub scratch: Vec<Scratch>,
}

/// A package's rule for computing the time limit: time certain solutions, multiply the slowest run
/// by a factor, and round up.
pub struct TimeRule {
    /// The names of the solutions to time, each with the cases that it must finish within the
    /// limit. `None` stands for all cases.
    pub timed: Vec<(String, Option<NameGlob>)>,
    /// The least ratio of the limit to the slowest timed run.
    pub factor: f64,
    /// The limit is rounded up to a multiple of this.
    pub step: Duration,
}
