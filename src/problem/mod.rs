//! Turns a folder into a [`Problem`]. The inventory says what the folder holds, a format loads it
//! as a package, and `resolve` lays the user's settings over that package.

mod case_set;
mod formats;
mod identity;
mod inventory;
mod judging;
pub mod library;
mod owner;
mod package;
mod request;
mod resolve;
mod round;
mod scores;
mod settings;
mod sources;
mod stored_cases;
#[cfg(test)]
mod tests;
mod tree_copy;

pub use case_set::input_format::InputFormat;
pub use case_set::recipe::{AnswerSource, Generation, GeneratorOutput, Recipe};
pub use case_set::{
    ADDED_FOLDER, AllowedScore, Case, CaseId, CaseRules, CaseSet, STRESS_FOLDER, Selection, Store,
    Validation,
};
pub use identity::describe_source;
pub use inventory::home::Home;
pub use inventory::packed::PackedPackage;
pub use inventory::target::Target;
pub use inventory::{Inventories, is_part_of_problem};
pub use judging::method::Method;
pub use judging::protocol::{CallFiles, HelperOutput, Protocol, Reply};
pub use judging::rules::MinimumLimits;
pub use request::Request;
pub use round::{Extent, begins_with};
pub use scores::{ScoreScale, Scores};
pub use settings::{
    CONFIG_FILE, Declaration, Defaults, FileName, Form, Invocation, Layers, Section, Settings,
    Stated, config_of_problem, languages_in, parse_share, user_config,
};
pub use sources::grader::Grader;
pub use sources::solution::{Origin, Solution};
pub use stored_cases::is_case_file;
pub use tree_copy::TreeCopy;

use crate::files::{self, Decoding, Scratch, TextFile, name_of};
use crate::language::{BuildOptions, Languages, Source};
use crate::model::{Bytes, Doubt, Objective, Scoring};
use anyhow::{Context, Result};
use judging::rules::RunRules;
use regex::bytes::Regex;
use sources::overlay::Overlay;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A loaded problem: its cases, solutions, helpers and settings. It holds all that is known before
/// anything is built, and nothing changes it once it is loaded.
pub struct Problem {
    pub name: String,
    pub root: PathBuf,
    pub solutions_folder: Option<PathBuf>,
    pub extent: Extent,
    /// The names of all the problems that share the folder, if several do.
    round_names: BTreeSet<String>,
    pub policy: Policy,
    pub case_set: CaseSet,
    /// How the problem is scored, or `None` if it is pass/fail.
    pub scores: Option<Scores>,
    /// The solutions to judge: those that the command line names, or else all.
    pub solutions: Vec<Solution>,
    pub languages: Languages,
    pub build_options: BuildOptions,
    pub grader: Option<Grader>,
    /// The files and constants that a package adds to every solution.
    overlay: Option<Overlay>,
    pub method: Method<Source>,
    pub protocol: Protocol,
    pub text_rules: TextRules,
    pub files: NamedFiles,
    pub limits: ProblemLimits,
    pub time_margins: TimeMargins,
    pub run_rules: RunRules,
    pub sandbox: bool,
    /// Whether `run` may take passes from earlier runs.
    pub reuse: bool,
    pub validators: Vec<Source>,
    /// Whether a validator whose toolchain is missing may be left out. That is so for a package's
    /// validators, which the user did not ask for.
    pub validators_are_optional: bool,
    pub input_format: Option<InputFormat>,
    /// The generator that the settings name for `stress`.
    pub generator: Option<Invocation>,
    /// The trusted solution that the settings name.
    pub reference: Option<Source>,
    /// The solution that a package's answers come from.
    pub main_solution: Option<Source>,
    pub doubts: Vec<Doubt>,
    /// The configs that apply besides the folder's own: those with `[defaults]`, and one such as
    /// `a.cpjudge.toml`.
    pub other_configs: Vec<PathBuf>,
    /// The copy of the user's tree that the problem was loaded from, if any.
    pub tree_copy: Option<TreeCopy>,
    /// The temporary files that were unpacked or assembled while loading, held to keep them alive.
    _scratch: Vec<Scratch>,
}

/// How a run treats a problem, where that differs for the tests of a library. Every field is false
/// for an ordinary problem.
#[derive(Clone, Copy, Default)]
pub struct Policy {
    /// Whether a generated case is identified by the checksums that its package promises, and so is
    /// made only if it has to be run. Such cases do not count as the user's own work.
    pub trusts_package: bool,
    /// Whether the solutions are built ahead, together with those of other problems.
    pub builds_ahead: bool,
    /// Whether a shard gets some solutions with all the cases, and not some cases with all the
    /// solutions.
    pub shards_by_solution: bool,
    /// Whether all the solutions may be skipped, as long as another problem's are not.
    pub may_be_skipped: bool,
    /// Whether a solution that a change has broken is left out of the timing against its base.
    pub times_only_passes: bool,
}

/// How the bytes of cases and outputs become the text that is judged.
pub struct TextRules {
    /// Whether files are used byte for byte, with no handling of BOM, UTF-16 or CRLF.
    pub raw: bool,
    /// The patterns of text to remove from both outputs and answers.
    pub ignore: Vec<Regex>,
}

/// The names of the files in its working folder that a solution uses in place of standard input and
/// standard output.
#[derive(Debug)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// The limits on a solution's time, memory and output, and on the time of helpers.
pub struct ProblemLimits {
    pub time: TimeLimit,
    pub memory: Bytes,
    /// The limit on a solution's output. With `None`, the limit follows from the answer's size.
    pub output: Option<Bytes>,
    /// The time limit of helpers. A package's [`RunRules`] may raise it.
    pub helper_time: Duration,
}

/// How far a fair time limit is from the times of the solutions.
#[derive(Clone)]
pub struct TimeMargins {
    /// The least ratio of the limit to the slowest accepted run.
    pub above_accepted: f64,
    /// The least factor by which a solution that must time out has to exceed the limit.
    pub below_too_slow: f64,
    /// The names of the solutions whose times the package does not count.
    pub untimed: Vec<String>,
}

impl Default for TimeMargins {
    fn default() -> Self {
        Self { above_accepted: 2.0, below_too_slow: 1.5, untimed: Vec::new() }
    }
}

/// A problem's time limit: a fixed one, or one that is derived by timing some of its solutions.
pub enum TimeLimit {
    Fixed(Duration),
    Derived(Derivation),
}

/// How to derive a time limit: it is the least multiple of `step` that is at least `factor` times
/// the slowest run of `timed_solutions`.
pub struct Derivation {
    /// The solutions to time, each with the cases that it must finish within the limit.
    pub timed_solutions: Vec<(Solution, Selection)>,
    pub factor: f64,
    pub step: Duration,
}

impl Problem {
    pub fn scoring(&self) -> Option<&Scoring> {
        self.scores.as_ref().map(|scores| &scores.scoring)
    }

    pub fn lower_is_better(&self) -> bool {
        self.scoring().is_some_and(|scoring| scoring.objective == Objective::Min)
    }

    pub fn is_heuristic(&self) -> bool {
        self.scoring().is_some_and(|scoring| scoring.heuristic)
    }

    /// Whether a case's answer is something that a solution could print to pass it.
    pub fn answers_are_outputs(&self) -> bool {
        !self.is_heuristic() && self.run_rules.most_passes.is_none()
    }

    /// Returns the promised checksums of a case's input and answer, if the policy lets them
    /// identify the case in place of its files.
    pub fn trusted_checksums<'a>(&self, case: &'a Case) -> Option<[&'a str; 2]> {
        let sums = &case.recipe.as_ref().filter(|_| self.policy.trusts_package)?.checksums;
        Some([sums.input.as_deref()?, sums.answer.as_deref()?])
    }

    /// Returns a copy of `solution` with empty sources, to test that the task's own code does not
    /// pass in its place. Returns `None` if no grader or included driver could run in the
    /// solution's place. A grader that is linked needs no such test, as [`Grader::join`] checks it.
    pub fn emptied(
        &self,
        solution: &Solution,
        scratch: &mut Vec<Scratch>,
    ) -> Result<Option<Solution>> {
        let Some(path) =
            solution.path().filter(|_| self.grader.is_some() || self.overlay.is_some())
        else {
            return Ok(None);
        };
        let Ok(files) = Source::at(path).files(&self.languages)? else { return Ok(None) };
        let is_imported = self.grader.is_some() && files.language.uses("{main}");
        let is_included = |overlay: &Overlay| overlay.has_driver_for(&files, &self.languages);
        if !is_imported && !self.overlay.as_ref().map_or(Ok(false), is_included)? {
            return Ok(None);
        }
        let home = Scratch::folder()?;
        let copy = home.path().join(name_of(path));
        let folder = if path.is_dir() { &*copy } else { home.path() };
        for file in &files.sources {
            files::replace(&folder.join(file), &b"\n"[..])?;
        }
        scratch.push(home);
        let mut source =
            Source { language: Some(files.language.name.clone()), ..Source::at(&copy) };
        if let Some(overlay) = &self.overlay {
            source = overlay.on_solution(source, &self.languages, scratch)?;
        }
        Ok(Some(Solution::new(solution.name.clone(), source, Default::default())))
    }

    /// Returns a copy of `solution` in which the file `path` has this `text`. `inputs` are the
    /// files that the solution was built from. They are copied too, and keep their relative places.
    pub fn edited(
        &self,
        solution: &Solution,
        inputs: &[PathBuf],
        (path, text): (&Path, &str),
        scratch: &mut Vec<Scratch>,
    ) -> Result<Solution> {
        let (own, built) = solution.path().zip(solution.source()).context("it has no source")?;
        let home = Scratch::folder()?;
        let place =
            |file: &Path| anyhow::Ok(files::mirrored(&std::path::absolute(file)?, home.path()));
        let (folder, names) = Source::at(own).listing()?;
        let all = names.iter().map(|name| folder.join(name)).chain(inputs.iter().cloned());
        for file in all.collect::<BTreeSet<_>>().iter().filter(|file| file.is_file()) {
            if !place(file)?.exists() {
                files::copy_file(file, &place(file)?)?;
            }
        }
        files::replace(&place(path)?, text.as_bytes())?;
        let Source { language, entry, flags, .. } = built.clone();
        let mut source = Source { language, entry, flags, ..Source::at(&place(own)?) };
        scratch.push(home);
        if let Some(overlay) = &self.overlay {
            source = overlay.on_solution(source, &self.languages, scratch)?;
        }
        Ok(Solution::new(solution.name.clone(), source, Default::default()))
    }

    /// Returns the package's program that adds up the scores of groups, if it has one.
    pub fn score_grader(&self) -> Option<&Source> {
        self.scores.as_ref()?.grader.as_ref()
    }

    /// Returns the texts that the solutions' expectations require in the checker's messages.
    pub fn wanted_messages(&self) -> Vec<&str> {
        let rules = self.solutions.iter().flat_map(|solution| &solution.expected.0);
        rules.filter_map(|rule| rule.message.as_deref()).collect()
    }
}

impl TextRules {
    /// Returns an input file as text, decoded by these rules.
    pub fn input<'a>(&self, path: &'a Path) -> TextFile<'a> {
        TextFile::new(path, self.input_decoding())
    }

    pub fn input_decoding(&self) -> Decoding {
        self.unless_raw(Decoding::Full)
    }

    /// Returns an answer file as text, decoded by these rules and without the ignored patterns.
    pub fn answer<'a>(&'a self, path: &'a Path) -> TextFile<'a> {
        TextFile { path, decoding: self.unless_raw(Decoding::Full), ignore: &self.ignore }
    }

    /// Returns an output file as text without the ignored patterns. The only decoding is that its
    /// line ends are normalised, unless `raw` is set.
    pub fn output<'a>(&'a self, path: &'a Path) -> TextFile<'a> {
        TextFile { path, decoding: self.unless_raw(Decoding::LineEnds), ignore: &self.ignore }
    }

    fn unless_raw(&self, decoding: Decoding) -> Decoding {
        if self.raw { Decoding::Raw } else { decoding }
    }
}
