//! Defines [`CaseRunner`], which runs a problem's solutions and helpers under its limits. The child
//! modules add its methods to validate an input, run a solution, check an output and explain a
//! failure.

pub mod attached;
mod attempt;
mod checking;
mod differences;
mod evidence;
mod failing_test;
mod grading;
mod interaction;
mod named_files;
pub mod prepared;
pub mod probes;
mod ready_outputs;
mod validation;

use super::helper::{Helper, Helpers};
use super::outcome::CaseOutcome;
use crate::build::Program;
use crate::exec::{Executor, Job, Run, Status};
use crate::files::{Scratch, copy_file, files_below};
use crate::model::{Bytes, Limits, Verdict};
use crate::problem::{Case, CaseId, Method, Problem, TimeLimit};
use anyhow::{Result, anyhow};
use parking_lot::{Mutex, RwLock};
use prepared::PreparedCase;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const USUAL_OUTPUT_LIMIT: Bytes = Bytes::mib(64);
/// The time limit that applies while solutions are timed in order to derive the real one.
const UNSETTLED_TIME_LIMIT: Duration = Duration::from_secs(60);
/// The factor by which `--debug` raises the time limit. Sanitizers make a program several times
/// slower and larger, so the memory limit is raised too.
const DEBUG_TIME_FACTOR: u32 = 5;
const DEBUG_MEMORY_FACTOR: u64 = 4;
const DEBUG_MEMORY_EXTRA: Bytes = Bytes::mib(512);

/// Judges one solution on one case at a time, with a problem's helpers and limits. Any number of
/// threads can share one.
pub struct CaseRunner<'a> {
    pub problem: &'a Problem,
    pub time_limit: Duration,
    pub memory_limit: Bytes,
    /// Whether no case without an answer can be passed, because the checker relies on the answer
    /// and accepts nonsense without one.
    pub needs_answers: bool,
    /// Whether a checker gets the output itself as the answer of a case that has none. The checker
    /// can then reject an invalid output, but not one that is merely worse than the best.
    pub takes_output_as_answer: bool,
    /// Whether the problem's checkers are left out, so that outputs are compared with the answer.
    pub(super) skips_checkers: bool,
    /// The problem's helpers, or the reasons why no case can be judged.
    pub(super) helpers: Result<Arc<Helpers>, Vec<String>>,
    /// The problem's own cases that could not be generated, each with the reason.
    pub(super) spoiled: Arc<BTreeMap<CaseId, String>>,
    pub(super) executor: &'a dyn Executor,
    /// A lock that ordinary runs share. A run that may have timed out because the machine was busy
    /// takes it exclusively, to run again alone.
    pub(super) machine: RwLock<()>,
    /// The problem's own cases that each program was seen to fail, by the program's lasting identity.
    pub(super) failures: Mutex<HashMap<String, BTreeSet<CaseId>>>,
}

/// The outcome of judging a solution on a case, with the output's file and the raw run.
pub struct JudgedRun {
    pub outcome: CaseOutcome,
    /// The file with the solution's output, if it ran to a clean end and not against an interactor.
    pub output: Option<Scratch>,
    /// The raw result of the run, or `None` if the solution was not started.
    pub(super) run: Option<Run>,
}

impl JudgedRun {
    /// Returns the line that names the error which ended `program` in this run, if it printed one.
    pub fn uncaught_error(&self, program: &Program) -> Option<String> {
        program.uncaught_error(self.run.as_ref()?)
    }

    /// Whether the program ended at a trap for undefined behaviour.
    pub fn has_trapped(&self) -> bool {
        self.run
            .as_ref()
            .is_some_and(|run| matches!(run.status, Status::Crashed(it) if it.is_trap()))
    }
}

impl<'a> CaseRunner<'a> {
    pub fn new(
        problem: &'a Problem,
        helpers: Result<Arc<Helpers>, Vec<String>>,
        executor: &'a dyn Executor,
        debug: bool,
    ) -> Self {
        let time_limit = match problem.limits.time {
            TimeLimit::Fixed(limit) if debug => limit * DEBUG_TIME_FACTOR,
            TimeLimit::Fixed(limit) => limit,
            TimeLimit::Derived(_) => UNSETTLED_TIME_LIMIT,
        };
        let memory_limit =
            if debug { debug_memory(problem.limits.memory) } else { problem.limits.memory };
        let (machine, failures, spoiled) = Default::default();
        Self {
            problem,
            spoiled,
            time_limit,
            memory_limit,
            needs_answers: false,
            takes_output_as_answer: false,
            skips_checkers: false,
            helpers,
            executor,
            machine,
            failures,
        }
    }

    pub(super) fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Returns a new runner with the same helpers, limits and executor.
    fn duplicate(&self) -> Self {
        let (machine, failures) = Default::default();
        Self {
            helpers: self.helpers.clone(),
            spoiled: self.spoiled.clone(),
            machine,
            failures,
            ..*self
        }
    }

    /// Returns a runner like this one, whose programs are run by `executor`.
    pub fn with_executor<'b>(&'b self, executor: &'b dyn Executor) -> CaseRunner<'b> {
        CaseRunner { executor, ..self.duplicate() }
    }

    /// Returns a runner that runs no checkers, for timing solutions. In an interactive or multi-pass
    /// problem a solution cannot run without its helpers, so there all of them are kept.
    pub fn without_checkers(&self) -> Self {
        let is_needed =
            self.problem.method.is_interactive() || self.problem.run_rules.most_passes.is_some();
        Self { skips_checkers: !is_needed, ..self.duplicate() }
    }

    /// Returns a runner for a build with sanitizers, which has this time limit and more memory. It
    /// leaves out the checkers as [`Self::without_checkers`] does.
    pub fn for_sanitizers(&self, time_limit: Duration) -> Self {
        Self {
            time_limit,
            memory_limit: debug_memory(self.memory_limit),
            ..self.without_checkers()
        }
    }

    /// Returns a runner for new inputs, some of which will have no answer. A checker gets the
    /// output itself in place of a missing answer, if the problem's answers are outputs and the
    /// checker accepts the answer of the smallest of `cases` that has one.
    pub fn for_unanswered_inputs(&self, cases: &[&Case]) -> Result<Self> {
        let sample =
            cases.iter().filter(|case| case.answer.is_some()).min_by_key(|case| case.input_size());
        let takes_output_as_answer = match (&self.problem.method, sample) {
            (Method::Check(_), _) if !self.problem.answers_are_outputs() => false,
            (Method::Check(_), Some(case)) => {
                !self.rejects_answer(&self.prepare_unvalidated(case)?)?
            }
            (Method::Check(_), None) => true,
            (Method::Compare | Method::Interact { .. }, _) => false,
        };
        Ok(Self {
            takes_output_as_answer,
            needs_answers: self.needs_answers && !takes_output_as_answer,
            ..self.duplicate()
        })
    }

    /// Returns this runner with `needs_answers` set, so that no case without an answer can pass.
    pub(super) fn needing_answers(self) -> Self {
        Self { needs_answers: true, ..self }
    }

    /// Returns this runner with one more reason why no case can be judged.
    pub(super) fn with_fault(self, fault: String) -> Self {
        Self { helpers: Err([self.faults(), &[fault]].concat()), ..self }
    }

    /// If `outcome` is a failed run, records that the program failed this case, so that a pass
    /// cached for `--reuse` is later removed. It ignores inputs that are not among the problem's
    /// cases.
    pub(super) fn note_outcome(&self, program: &Program, case: &Case, outcome: &CaseOutcome) {
        let has_failed = outcome.run().is_some() && outcome.verdict() != Verdict::Ac;
        if let Some(identity) =
            program.lasting_identity.as_ref().filter(|_| self.owns(case) && has_failed)
        {
            self.failures.lock().entry(identity.clone()).or_default().insert(case.id);
        }
    }

    /// Whether a case is one of the problem's own, and not an extra one such as `stress` makes.
    fn owns(&self, case: &Case) -> bool {
        self.problem.case_set.cases().get(case.id.0).is_some_and(|own| own.input == case.input)
    }

    /// Returns the reasons why no case can be judged. The list is empty if cases can be.
    pub fn faults(&self) -> &[String] {
        self.helpers.as_ref().err().map_or(&[], Vec::as_slice)
    }

    pub(super) fn helpers(&self) -> Result<&Helpers> {
        self.helpers.as_deref().map_err(|faults| anyhow!(faults.join("\n")))
    }

    /// Makes a case ready to be run, without running the validators on its input.
    pub fn prepare_unvalidated(&self, case: &Case) -> Result<PreparedCase> {
        let mut prepared = PreparedCase::new(self.problem, case)?;
        if let Some(fault) = self.faults().first() {
            // A case that was never made cannot be read, but that is not the cause.
            let own = prepared.fault.filter(|_| case.is_made());
            prepared.fault = own.or(fault.lines().next().map(String::from));
        }
        if let Some(fault) = self.spoiled.get(&case.id).filter(|_| self.owns(case)) {
            prepared.fault = Some(fault.clone());
        }
        Ok(prepared)
    }

    /// Makes the job that runs a solution on a case, and copies the case's attached files into
    /// `folder`, the job's working folder. The folder must be empty before the call.
    pub(super) fn solution_job(
        &self,
        program: &Program,
        prepared: &PreparedCase,
        folder: &Path,
    ) -> Result<Job> {
        let rules = &prepared.case.rules;
        let answer_size = prepared.info.answer.as_ref().map_or(0, |answer| answer.bytes);
        let job = program.job(&rules.solution_arguments, folder, self.limits(answer_size))?;
        attach_files(&prepared.case, folder)?;
        Ok(job)
    }

    /// Returns the time, memory and output limits for a solution's run. If the problem sets no
    /// output limit, the output limit is 64 MiB or twice `answer_size` bytes, whichever is larger.
    pub(super) fn limits(&self, answer_size: u64) -> Limits {
        let usual_output_limit = USUAL_OUTPUT_LIMIT.max(Bytes(2 * answer_size));
        let output_limit = self.problem.limits.output.unwrap_or(usual_output_limit);
        Limits::new(self.time_limit, self.memory_limit, output_limit)
    }

    /// Runs a generator, a reference or a score grader with the arguments `words` and the file
    /// `input` as standard input, and returns its output. The inner `Err` says how the helper
    /// failed.
    pub fn produce(
        &self,
        helper: &Helper,
        words: &[String],
        input: Option<&Path>,
    ) -> Result<Result<Scratch, String>> {
        self.produce_in(&Scratch::folder()?, helper, words, input)
    }

    /// Runs a reference on a case, with the arguments and files that a solution would get, and
    /// returns its output. The inner `Err` says how the reference failed.
    pub(super) fn answer_by(
        &self,
        reference: &Helper,
        case: &PreparedCase,
    ) -> Result<Result<Scratch, String>> {
        let folder = Scratch::folder()?;
        attach_files(&case.case, folder.path())?;
        self.produce_in(&folder, reference, &case.case.rules.solution_arguments, Some(case.input()))
    }

    /// Runs a helper like [`Self::produce`], in the given working folder.
    fn produce_in(
        &self,
        folder: &Scratch,
        helper: &Helper,
        words: &[String],
        input: Option<&Path>,
    ) -> Result<Result<Scratch, String>> {
        let files = &self.problem.files;
        // A reference may use the problem's files or the standard streams.
        if let Some(input) = input {
            named_files::supply(files, input, folder.path())?;
        }
        let (run, mut output) =
            self.executor.run(&helper.job(&[], words, folder.path())?, input)?;
        if let (Some(name), Some(_)) = (&files.output, input) {
            output = named_files::collect(name, folder.path())?.unwrap_or(output);
        }
        Ok(if helper.exit_code(&run) == Some(0) { Ok(output) } else { Err(helper.failure(&run)) })
    }
}

/// Returns the memory limit of a build with sanitizers, for a problem whose limit is `usual`.
fn debug_memory(usual: Bytes) -> Bytes {
    Bytes(usual.0 * DEBUG_MEMORY_FACTOR + DEBUG_MEMORY_EXTRA.0)
}

/// Copies a case's attached files into a working folder.
fn attach_files(case: &Case, folder: &Path) -> Result<()> {
    let Some(attached) = &case.rules.files else { return Ok(()) };
    for file in files_below(attached)? {
        // A command's folder has links to the user's own files, which a copy would write through.
        let top = folder.join(file.iter().next().unwrap_or_default());
        if top.is_symlink() {
            std::fs::remove_file(top)?;
        }
        copy_file(&attached.join(&file), &folder.join(&file))?;
    }
    Ok(())
}
