//! Runs solutions on cases and decides verdicts. Every workflow judges a case through
//! [`Judge::judge`], and nowhere else.

mod case;
mod checker;
mod entrants;
mod explain;
mod helper;
mod interaction;
mod matrix;
mod parallel;
mod prepared;
mod rank;
mod report;
mod time_limit;
mod transcript;

pub use case::Judged;
pub use entrants::Entrant;
pub use helper::{Helper, Ruling};
pub use matrix::Table;
pub use parallel::in_parallel;
pub use prepared::Prepared;

use crate::build::{Builder, Confinement, Toolchains};
use crate::files::{repository_of, scratch_root};
use crate::model::{Bytes, CaseResult, Progress, Report, Workflow};
use crate::problem::{Problem, TimeLimit};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::RwLock;
use std::time::Duration;

/// Sanitizers make a program several times slower and larger.
const DEBUG_TIME_FACTOR: u32 = 5;
const DEBUG_MEMORY_FACTOR: u64 = 4;
const DEBUG_MEMORY_EXTRA: Bytes = Bytes::mib(512);

/// How to judge, whatever the problem.
pub struct Harness {
    pub toolchains: Toolchains,
    pub jobs: usize,
    pub debug: bool,
    pub fail_fast: bool,
    /// The names of cases to run before the others.
    pub urgent: HashSet<String>,
    pub progress: Box<dyn Fn(Progress) + Sync>,
}

/// A problem with its programs built and its limits settled.
pub struct Judge<'a> {
    pub problem: &'a Problem,
    pub harness: &'a Harness,
    pub entrants: Vec<Entrant>,
    /// Cases run at once.
    pub jobs: usize,
    pub time_limit: Duration,
    pub memory_limit: Bytes,
    builder: Builder<'a>,
    checkers: Vec<Helper>,
    interactor: Option<Helper>,
    validators: Vec<Helper>,
    pub warnings: Vec<String>,
    /// Why nothing that this judge says can be trusted.
    pub faults: Vec<String>,
    /// Results from deriving the time limit, by program and case position.
    measured: HashMap<(String, usize), CaseResult>,
    /// Shared by ordinary runs; a doubtful timeout takes it whole, to run again alone.
    machine: RwLock<()>,
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a Problem, harness: &'a Harness) -> Result<Self> {
        let confinement = problem.sandbox.then(|| confinement(problem, harness)).transpose()?;
        let (languages, toolchains) = (&problem.languages, &harness.toolchains);
        let mut judge = Self {
            problem,
            harness,
            entrants: Vec::new(),
            jobs: harness.jobs,
            time_limit: Duration::ZERO,
            memory_limit: problem.memory_limit,
            builder: Builder::new(languages, toolchains, confinement),
            checkers: Vec::new(),
            interactor: None,
            validators: Vec::new(),
            warnings: problem.warnings.clone(),
            faults: Vec::new(),
            measured: HashMap::new(),
            machine: RwLock::default(),
        };
        judge.build_all()?;
        if let Some(unanswered) = problem.cases.iter().find(|case| case.answer.is_none())
            && judge.is_blind_on(unanswered)?
        {
            judge.warnings.push(format!(
                "{} has no answer, and there the checker accepts even an empty output, \
                 so a pass may mean nothing",
                unanswered.name
            ));
        }
        if harness.debug {
            judge.memory_limit =
                Bytes(problem.memory_limit.0 * DEBUG_MEMORY_FACTOR + DEBUG_MEMORY_EXTRA.0);
        }
        judge.time_limit = match &problem.time_limit {
            TimeLimit::Fixed(limit) if harness.debug => *limit * DEBUG_TIME_FACTOR,
            TimeLimit::Fixed(limit) => *limit,
            TimeLimit::Derived(derivation) => judge.derive_time_limit(derivation)?,
        };
        Ok(judge)
    }

    /// Every solution on every case.
    pub fn run(&self) -> Result<Report> {
        let table = self.matrix(&self.entrants.iter().collect::<Vec<_>>(), &self.problem.cases)?;
        Ok(self.report(Workflow::Run, table))
    }

    /// The files outside the system that its programs were built from.
    pub fn build_inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let helpers = self
            .checkers
            .iter()
            .chain(&self.interactor)
            .chain(&self.validators)
            .map(|helper| &helper.program);
        let programs = self.entrants.iter().flat_map(|entrant| &entrant.program).chain(helpers);
        programs.flat_map(|program| &program.inputs)
    }

    pub fn is_interactive(&self) -> bool {
        self.problem.interactor.is_some()
    }

    pub fn has_checker(&self) -> bool {
        !self.problem.checkers.is_empty()
    }

    pub fn has_validator(&self) -> bool {
        !self.problem.validators.is_empty()
    }

    pub fn tell(&self, progress: Progress) {
        (self.harness.progress)(progress);
    }
}

fn confinement(problem: &Problem, harness: &Harness) -> Result<Confinement> {
    let root = problem.root.canonicalize()?;
    // A repository's history holds the answers too.
    let project = repository_of(&root).unwrap_or(&root);
    let around =
        [project, &root, scratch_root()?, &harness.toolchains.cache.folder].map(Into::into);
    Confinement::new(project, around.into_iter().chain(problem.answer_folders.iter().cloned()))
}
