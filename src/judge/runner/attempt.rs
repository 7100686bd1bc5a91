//! Judges one solution on one case, in as many numbered passes as that takes.

use super::prepared::PreparedCase;
use super::{CaseRunner, JudgedRun, named_files};
use crate::build::Program;
use crate::exec::{Transcript, Usage};
use crate::files::Scratch;
use crate::judge::helper::feedback::CheckerState;
use crate::judge::helper::{Decision, kept_stderr};
use crate::judge::outcome::{CaseOutcome, CaseRun, Hint};
use crate::judge::rank::{self, RunFacts};
use crate::model::{Bytes, Verdict};
use crate::problem::{Method, Protocol};
use anyhow::Result;
use std::rc::Rc;

/// The result of running a solution on a case. In a multi-pass problem, where the solution runs
/// several times on one case, it is the result of the last run.
pub(super) struct Attempt {
    pub facts: RunFacts,
    pub output: Option<Scratch>,
    pub transcript: Option<Transcript>,
}

impl CaseRunner<'_> {
    /// Runs a program on a case, checks its output, and returns the outcome. If it times out and a
    /// busy machine may be the reason, it is run once more while nothing else runs.
    pub fn judge(&self, program: &Program, case: &PreparedCase) -> Result<JudgedRun> {
        if let Some(fault) = &case.fault {
            let outcome = CaseOutcome::Unusable(fault.clone());
            return Ok(JudgedRun { outcome, output: None, run: None });
        }
        let shared = self.machine.read();
        let mut checker_state = CheckerState::of(program);
        let mut attempt = self.attempt(program, case, &mut checker_state, false)?;
        drop(shared);
        let rerun_alone = attempt.facts.run.is_borderline_timeout();
        if rerun_alone {
            let _alone = self.machine.write();
            checker_state = CheckerState::of(program);
            attempt = self.attempt(program, case, &mut checker_state, false)?;
        }
        let Attempt { facts, output, .. } = attempt;
        let excerpt = |output: &Scratch| self.problem.text_rules.output(output.path()).excerpt();
        let run = CaseRun {
            cause: rank::within_allowed_score(rank::cause(&facts), case.case.rules.allowed_score),
            usage: facts.run.usage,
            rerun_alone,
            reused: false,
            pass: checker_state.pass,
            output: output.as_ref().map(excerpt).transpose()?,
            output_digest: None,
            stderr: kept_stderr(program, &facts.run),
            messages_heard: (!self.problem.wanted_messages().is_empty())
                .then_some(checker_state.messages),
            evidence: None,
        };
        let outcome = CaseOutcome::Ran(Box::new(run));
        self.note_outcome(program, &case.case, &outcome);
        Ok(JudgedRun {
            outcome,
            output: output.filter(|_| facts.run.is_clean()),
            run: Some(facts.run),
        })
    }

    /// Runs an interactive case again to record its transcript, and adds that to `outcome`.
    /// Recording slows every exchange, so the verdict stays that of the first run.
    pub(super) fn add_transcript(
        &self,
        program: &Program,
        case: &PreparedCase,
        outcome: &mut CaseOutcome,
    ) -> Result<()> {
        let (Some(run), None) = (outcome.run_mut(), &case.fault) else { return Ok(()) };

        let replay = self.attempt(program, case, &mut CheckerState::of(program), true)?;
        let second =
            rank::within_allowed_score(rank::cause(&replay.facts), case.case.rules.allowed_score)
                .verdict();
        let evidence = run.evidence.get_or_insert_default();
        if second != run.cause.verdict() {
            evidence.hints.push(Hint::ReplayDiffers(second));
        }
        evidence.transcript = replay.transcript;
        Ok(())
    }

    /// Runs a program on a case and checks the output. In a multi-pass problem, it runs the program
    /// again for each new input that the checker writes, up to the problem's greatest number of
    /// passes. The limits apply to each run separately, and the highest time and memory of any run
    /// are reported. If `record` is set, the exchange with an interactor is recorded.
    pub(super) fn attempt(
        &self,
        program: &Program,
        case: &PreparedCase,
        checker_state: &mut CheckerState,
        record: bool,
    ) -> Result<Attempt> {
        let Some(most_passes) = self.problem.run_rules.most_passes else {
            return self.one_pass(program, case, checker_state, record);
        };
        let feedback = checker_state.lasting_folder.insert(Rc::new(Scratch::folder()?)).clone();
        let (mut next, mut most, mut pass) = (None, Usage::default(), 1);
        loop {
            checker_state.pass = Some(pass);
            let mut attempt =
                self.one_pass(program, next.as_ref().unwrap_or(case), checker_state, record)?;
            let Usage { cpu, wall, memory } = attempt.facts.run.usage;
            most = Usage {
                cpu: cpu.max(most.cpu),
                wall: wall.max(most.wall),
                memory: memory.max(most.memory),
            };
            if rank::cause(&attempt.facts).verdict() == Verdict::Ac {
                match named_files::collect(Protocol::NEXT_PASS_FILE, feedback.path())? {
                    Some(input) if pass < most_passes => {
                        (next, pass) = (Some(case.for_next_pass(input)), pass + 1);
                        continue;
                    }
                    Some(_) => {
                        let fault = format!("the checker wants more than {most_passes} passes");
                        attempt.facts.decision = Some(Decision::Fails(fault));
                    }
                    None => {}
                }
            }
            attempt.facts.run.usage = most;
            return Ok(attempt);
        }
    }

    /// Runs a program once, in a new process and a new working folder, and checks its output.
    fn one_pass(
        &self,
        program: &Program,
        case: &PreparedCase,
        checker_state: &mut CheckerState,
        record: bool,
    ) -> Result<Attempt> {
        if let Method::Interact { interactor, .. } = &self.helpers()?.method {
            let (facts, transcript) =
                self.judge_interaction(program, interactor, case, checker_state, record)?;
            return Ok(Attempt { facts, output: None, transcript });
        }
        if let Some(folder) = &program.ready_outputs {
            let (facts, output) = self.check_ready_output(folder, case, checker_state)?;
            return Ok(Attempt { facts, output, transcript: None });
        }
        let folder = Scratch::folder()?;
        let job = self.solution_job(program, case, folder.path())?;
        let files = &self.problem.files;
        let stdin = named_files::supply(files, case.input(), folder.path())?;
        let (mut run, mut output) = self.executor.run(&job, stdin)?;
        let mut decision = None;
        if let Some(name) = &files.output {
            match named_files::collect(name, folder.path())? {
                Some(written) => output = written,
                None => decision = Some(Decision::Missing(name.clone())),
            }
            run.broken_limits.output |= Bytes(output.path().metadata()?.len()) > job.limits.output;
        }
        if self.problem.run_rules.stderr_counts_as_output {
            let printed = Bytes(output.path().metadata()?.len() + run.stderr_length);
            run.broken_limits.output |= printed > job.limits.output;
        }
        if run.is_clean() && decision.is_none() {
            decision = self.check_with_state(
                checker_state,
                case,
                self.problem.text_rules.output(output.path()),
            )?;
        }
        let out_of_memory = program.ran_out_of_memory(&run);
        let output = (!matches!(decision, Some(Decision::Missing(_)))).then_some(output);
        let facts = RunFacts { run, limits: job.limits, decision, cut_off: false, out_of_memory };
        Ok(Attempt { facts, output, transcript: None })
    }
}
