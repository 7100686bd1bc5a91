//! Holds a problem's cases: their files, the rules that each is judged by, their groups, and the
//! recipes of those that are generated. It also selects cases by name.

pub mod input_format;
pub mod recipe;

use crate::comparison::Comparison;
use crate::files::is_blank;
use crate::model::NameGlob;
use anyhow::{Context, Result};
use recipe::Recipe;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The subfolder of the cases in which `stress` saves the cases that it finds.
pub const STRESS_FOLDER: &str = "stress";
/// The folder in which `add` saves a case if the others are in a zip or a CPH file.
pub const ADDED_FOLDER: &str = "added";
/// The folders in which cpjudge saves cases of its own.
pub const SAVED_FOLDERS: [&str; 2] = [STRESS_FOLDER, ADDED_FOLDER];

/// A case's index among all the problem's cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CaseId(pub usize);

/// A subset of a problem's cases, held as their ids. It iterates in the problem's order.
pub type Selection = BTreeSet<CaseId>;

/// One input and its answer, with the rules by which it is judged.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// The case's index, which is assigned when the case is added to a [`CaseSet`].
    pub id: CaseId,
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The path at which `accept` would write the answer. It is `None` for a case in an archive or
    /// a package.
    pub answer_destination: Option<PathBuf>,
    pub rules: Arc<CaseRules>,
    /// How the case's files are made, if they are not all stored.
    pub recipe: Option<Arc<Recipe>>,
    /// The paths that the package's format gives the input and the answer, if they are not NAME.in
    /// and NAME.out.
    pub published_as: Option<[PathBuf; 2]>,
}

/// The rules of judging that a package can set for each case separately.
#[derive(Clone, Debug, Default)]
pub struct CaseRules {
    pub comparison: Comparison,
    /// Whether every output is accepted. The solution then tests itself, and passes by exiting with
    /// 0.
    pub takes_any_output: bool,
    pub solution_arguments: Vec<String>,
    pub checker_arguments: Vec<String>,
    /// The name or stem of the only checker that judges the case. With `None`, all checkers do.
    pub sole_checker: Option<String>,
    /// The arguments for each validator, by its name. The empty name stands for all validators.
    pub validator_arguments: BTreeMap<String, Vec<String>>,
    /// The validator runs that check the case in place of the usual ones, unless this is empty.
    pub validations: Vec<Validation>,
    /// A folder whose contents are put in the working folders of solutions and validators.
    pub files: Option<PathBuf>,
    pub allowed_score: AllowedScore,
    /// The value of testlib's `--testset`, for a checker or a validator that asks for it.
    pub testset: Option<String>,
    /// The groups that the case is in, for testlib's `--group`.
    pub groups: Vec<String>,
}

/// Describes one run of a validator on a case: which validator, with what arguments and environment
/// variables. The case's input is also put in the validator's working folder, under the name
/// [`Self::INPUT`].
#[derive(Clone, Debug)]
pub struct Validation {
    /// The file name of the validator to run.
    pub validator: String,
    pub arguments: Vec<String>,
    pub environment: Vec<(String, String)>,
}

impl Validation {
    /// The name of the input's file in the validator's working folder.
    pub const INPUT: &str = "tm_validation_file";
}

/// The scores that a checker may give on a case that it accepts. Any other score is a fault of the
/// checker.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AllowedScore {
    /// The checker may give any score, or none.
    #[default]
    Any,
    /// The checker must not give a score.
    AllOrNothing,
    /// A score is optional. It may be a share of the case, or from 0 to this many points.
    AtMost(f64),
    /// The checker must give points: at least `least`, with no upper bound.
    Open { least: f64 },
    /// The checker may give points from 0 up. An output that it accepts without any earns 0.
    OpenOrNone,
}

/// How a problem's cases are stored: in a folder of the user's, in an archive or in a package. This
/// decides where a new case may be saved.
#[derive(Clone, Debug, Default)]
pub enum Store {
    /// The cases are the user's own files, in this folder.
    Folder(PathBuf),
    /// The cases are temporary copies from a zip or a CPH file. New cases are kept in the
    /// [`SAVED_FOLDERS`] of the folder `beside`. A CPH file has an `owner`: the stem, in lower case,
    /// of the source that it is for.
    Packed { archive: PathBuf, beside: PathBuf, owner: Option<String> },
    /// The cases are a package's files. A package is never written to.
    #[default]
    Package,
}

/// All the cases of a problem in order, with their groups and where they are stored.
#[derive(Default)]
pub struct CaseSet {
    cases: Vec<Case>,
    /// The cases of each group, by its name. Each folder in the cases' names is also a group, of
    /// all the cases below it.
    groups: BTreeMap<String, Selection>,
    /// The number of cases that have each [`Case::short_name`].
    short_names: BTreeMap<String, usize>,
    /// The rules for a case that is not in the set, such as one that `stress` makes.
    pub usual_rules: Arc<CaseRules>,
    /// Files that say how the cases are judged, each with the path that the format gives it.
    pub settings_files: Vec<(PathBuf, PathBuf)>,
    pub store: Store,
    /// Where the cases were found or looked for, in words.
    pub origin: String,
}

impl Case {
    pub fn new(name: &str, input: &Path, answer: Option<&Path>) -> Self {
        let (input, answer) = (input.into(), answer.map(PathBuf::from));
        Self { name: name.into(), input, answer, ..Self::default() }
    }

    /// Returns the case's name without its folders.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Returns the input's size in bytes, or `u64::MAX` if the file cannot be read.
    pub fn input_size(&self) -> u64 {
        self.input.metadata().map_or(u64::MAX, |file| file.len())
    }

    /// Whether the case has an answer that is more than white space.
    pub fn wants_an_output(&self) -> bool {
        self.answer.iter().any(|answer| answer.exists() && !is_blank(answer))
    }

    /// Whether the case's files are ready to be read: it is stored, or has been generated.
    pub fn is_made(&self) -> bool {
        self.recipe.is_none() || self.files().all(|file| file.exists())
    }

    /// Returns the paths of the input and, if there is one, the answer.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.answer)
    }
}

impl Store {
    /// Returns the folder in which new cases may be saved, or `None` for a package.
    pub fn writable_folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) | Self::Packed { beside: folder, .. } => Some(folder),
            Self::Package => None,
        }
    }
}

impl CaseSet {
    pub fn new(cases: Vec<Case>, store: Store, origin: String) -> Self {
        let mut case_set = Self { store, origin, ..Self::default() };
        case_set.extend(cases);
        case_set
    }

    /// Returns the set with `change` applied to each case. `change` must not rename a case.
    pub(super) fn map_cases(mut self, change: impl FnMut(&mut Case)) -> Self {
        self.cases.iter_mut().for_each(change);
        self
    }

    /// Appends cases and gives each its id. Each folder in a case's name is a group, which the case
    /// joins: `secret/big/1` joins `secret` and `secret/big`.
    pub(super) fn extend(&mut self, more: Vec<Case>) {
        for mut case in more {
            case.id = CaseId(self.cases.len());
            for (end, _) in case.name.match_indices('/') {
                self.groups.entry(case.name[..end].into()).or_default().insert(case.id);
            }
            *self.short_names.entry(case.short_name().into()).or_default() += 1;
            self.cases.push(case);
        }
    }

    /// Keeps only the cases for which `keep` holds, and numbers them anew. The groups from
    /// [`Self::with_group`] and the `settings_files` are dropped.
    pub(super) fn retain(&mut self, keep: impl Fn(&Case) -> bool) {
        let Self { mut cases, usual_rules, store, origin, .. } = std::mem::take(self);
        cases.retain(keep);
        *self = Self::new(cases, store, origin).with_usual_rules(usual_rules);
    }

    /// Returns the set with one more group, which `--case` can then name.
    pub(super) fn with_group(mut self, name: &str, members: Selection) -> Self {
        self.groups.insert(name.into(), members);
        self
    }

    pub(super) fn with_usual_rules(self, usual_rules: Arc<CaseRules>) -> Self {
        Self { usual_rules, ..self }
    }

    /// Makes an extra case, such as one that `stress` tries, without adding it to the set. The case
    /// gets the set's `usual_rules` of judging.
    pub fn outside_case(&self, name: &str, input: &Path, answer: Option<&Path>) -> Case {
        Case { rules: self.usual_rules.clone(), ..Case::new(name, input, answer) }
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn is_short_name_unique(&self, case: &Case) -> bool {
        self.short_names.get(case.short_name()) == Some(&1)
    }

    pub fn all(&self) -> Selection {
        self.cases.iter().map(|case| case.id).collect()
    }

    pub fn selected(&self, selection: &Selection) -> Vec<&Case> {
        selection.iter().map(|id| &self.cases[id.0]).collect()
    }

    /// Selects the case that is called exactly `pattern` or, failing that, the cases and groups
    /// that `pattern` matches as a glob.
    pub fn matching(&self, pattern: &str) -> Result<Selection> {
        if let Some(case) = self.cases.iter().find(|case| case.name == pattern) {
            return Ok([case.id].into());
        }
        let glob = NameGlob::across_folders(pattern).context("--case")?;
        let cases = self.cases.iter().filter(|case| glob.names(&case.name));
        let mut selection: Selection = cases.map(|case| case.id).collect();
        for (name, members) in &self.groups {
            if glob.names(name) {
                selection.extend(members);
            }
        }
        Ok(selection)
    }
}
