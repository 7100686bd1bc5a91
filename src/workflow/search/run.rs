//! Runs the loop of a search. Several threads screen inputs as quickly as they can, until one shows
//! a failure that an ordinary run confirms, or until a limit is reached.

use super::formats::Trust;
use super::inputs::{InputFacts, Inputs};
use super::log::SearchRun;
use super::schedule::{Schedule, Turn};
use super::screening::{Screening, Suspect};
use super::summary::{describe, doubt_about_skipped, doubt_what_was_left_out};
use super::trial::{Trial, TrialRun, TrialRunner};
use crate::exec::{Processes, WarmStarts};
use crate::files::{Scratch, read_text};
use crate::input::InputPlan;
use crate::judge::{CaseRunner, Judge, until_break};
use crate::model::{InputKind, Progress, Verdict};
use anyhow::{Context, Result};
use parking_lot::{Mutex, RwLock};
use std::iter::repeat_with;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// A failure other than a timeout is tried again up to this many times, before it counts as not
/// confirmed.
const CONFIRMATIONS: usize = 3;

/// How long a search may go on, and which inputs it tries.
#[derive(Clone, Copy, Default)]
pub struct SearchLimits {
    /// How many inputs to try at most.
    pub runs: Option<usize>,
    /// How long to search at most. Each kind of input is still tried once.
    pub duration: Option<Duration>,
    /// Whether to try only the hostile shapes, one at a time, so that their times can be compared.
    pub only_hostile_shapes: bool,
    /// Whether the search passes over a valid input on which the reference fails or goes wrong. `check`
    /// does. For `stress`, a reference that fails on a tiny or a generated input is an error.
    pub skips_unusable: bool,
}

/// A failure that a search has found.
pub struct Finding {
    pub run: Box<TrialRun>,
    pub kind: InputKind,
    pub seed: u64,
    /// The input's plan, if it is one of the largest.
    pub plan: Option<InputPlan>,
    /// Whether the solution failed again on the same input. If not, its result varies.
    pub is_confirmed: bool,
}

impl Finding {
    /// Returns the name of the input's shape, if it is one of the largest.
    pub fn shape(&self) -> Option<&str> {
        self.plan.as_ref().map(|plan| &*plan.name)
    }
}

/// The reason why a search stopped before it had tried as many inputs as it may.
enum SearchEnd {
    OutOfTime,
    OutOfInputs,
    Failed(Finding),
}

/// One search for an input on which a solution fails.
pub struct Search<'a> {
    judge: &'a Judge<'a>,
    screening: Screening<'a>,
    limits: SearchLimits,
    warm_starts: WarmStarts,
    schedule: Mutex<Schedule>,
    /// A lock that screening shares. A confirmation takes it alone, so that nothing slows its run.
    machine: RwLock<()>,
    /// Whether a failure has been confirmed, so that no time need be spent on a timeout.
    has_finding: AtomicBool,
    /// Whether screening waits for the whole time limit, as the solution has been seen to need it.
    needs_whole_time: AtomicBool,
    /// The first failure of an ordinary run that did not come again.
    unconfirmed: Mutex<Option<Finding>>,
    started: Instant,
}

impl<'a> Search<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        trials: TrialRunner<'a>,
        inputs: &'a Inputs<'a>,
        limits: SearchLimits,
    ) -> Self {
        let helpers = trials.reference.into_iter().chain(inputs.generator.map(|it| &it.helper));
        let programs = helpers.map(|helper| &helper.program).chain([trials.solution]);
        let warm_starts = WarmStarts::new(programs.filter_map(|program| program.python_script()));
        let (schedule, reach, tally, machine, has_finding, unconfirmed) = Default::default();
        let (skips_unusable, started) = (limits.skips_unusable, Instant::now());
        let screening = Screening { trials, inputs, skips_unusable, reach, tally };
        Self {
            judge,
            screening,
            limits,
            warm_starts,
            schedule,
            machine,
            has_finding,
            needs_whole_time: limits.only_hostile_shapes.into(),
            unconfirmed,
            started,
        }
    }

    /// Searches until the solution fails or a limit is reached. Of several failures, it returns the
    /// one whose input was made first. What was covered, and the doubts, go into `record`.
    pub fn run(mut self, record: &mut SearchRun) -> Result<Option<Finding>> {
        let (options, limits) = (self.judge.options, self.limits);
        *self.screening.tally.get_mut() = std::mem::take(&mut record.tally);
        let jobs = if limits.only_hostile_shapes { 1 } else { options.jobs };
        // A turn decides the seed. `until_break` takes the turns one at a time, so that an earlier task
        // always has an earlier seed.
        let turns = repeat_with(|| self.begin_turn()).take(limits.runs.unwrap_or(usize::MAX));
        let end = until_break(jobs, turns, |turn| self.try_input(turn))?;
        record.elapsed = self.started.elapsed();
        record.tally = std::mem::take(&mut self.screening.tally.lock());
        let is_exhausted = matches!(end, Some(SearchEnd::OutOfInputs));
        let finding = match end {
            Some(SearchEnd::Failed(finding)) => Some(finding),
            _ => self.unconfirmed.lock().take(),
        };
        describe(&self.screening, &self.schedule.lock(), record);
        record.coverage.is_exhausted = is_exhausted;
        record.coverage.found_among = finding.as_ref().map(|finding| finding.kind);
        match finding {
            Some(_) => {}
            None if limits.only_hostile_shapes => record.doubts.extend(doubt_about_skipped(record)),
            None => doubt_what_was_left_out(&self.screening, record)?,
        }
        Ok(finding)
    }

    /// Returns the kinds of input that may have a turn now, each with its share of the time.
    fn weights(&self, schedule: &Schedule) -> Vec<(InputKind, f64)> {
        let mut weights =
            Vec::from_iter(self.screening.inputs.generator.map(|_| (InputKind::Generated, 2.0)));
        let Some(largest) = &self.screening.inputs.largest else { return weights };
        let (turns, shapes) = (schedule.turns_of(InputKind::Largest), largest.hostile.len() as u64);
        if self.limits.only_hostile_shapes {
            return Vec::from_iter((turns < shapes).then_some((InputKind::Largest, 1.0)));
        }
        // With no answers, small inputs can show little.
        let small = if self.screening.trials.reference.is_some() { 1.0 } else { 0.4 };
        let is_far_from_limit =
            largest.longest_time() < self.screening.trials.runner.time_limit / 10;
        let large = match turns {
            _ if turns < shapes => 5.0,
            _ if is_far_from_limit => 1.0,
            _ => 3.0,
        };
        weights.extend([
            (InputKind::Small, 2.0 * small),
            (InputKind::Boundary, small),
            (InputKind::Medium, 2.0 * small),
            (InputKind::Largest, large),
            (InputKind::Bisection, small * small),
        ]);
        weights.extend(self.screening.trials.independence.map(|_| (InputKind::Tests, 0.5)));
        weights
    }

    /// Begins the next turn, or says why there is none.
    fn begin_turn(&self) -> ControlFlow<SearchEnd, Turn> {
        let is_late = self.limits.duration.is_some_and(|most| self.started.elapsed() > most);
        let mut schedule = self.schedule.lock();
        let weights = self.weights(&schedule);
        match schedule.begin(&weights, is_late, Instant::now()) {
            Some(turn) => Continue(turn),
            None if is_late => Break(SearchEnd::OutOfTime),
            None => Break(SearchEnd::OutOfInputs),
        }
    }

    /// Makes one new input in the turn `next`, and tries it. If that turn has no new input to give,
    /// further turns are begun until one has.
    fn try_input(&self, mut next: ControlFlow<SearchEnd, Turn>) -> Result<ControlFlow<SearchEnd>> {
        loop {
            let turn = match next {
                Continue(turn) => turn,
                Break(end) => return Ok(Break(end)),
            };
            let shared = self.machine.read();
            let (could_be_warm, runner) =
                (self.warm_starts.is_on(), self.screening_runner(turn.kind));
            let Some(candidate) =
                self.screening.inputs.make(turn, self.screening.most_size(), &runner)?
            else {
                self.schedule.lock().end(turn, None, Instant::now());
                next = self.begin_turn();
                continue;
            };
            let mut on_sanitizers = Duration::ZERO;
            let seed = candidate.facts.seed;
            let suspect = self.screening.screen(&runner, candidate, &mut on_sanitizers);
            drop(shared);
            self.schedule.lock().end(turn, Some(on_sanitizers), Instant::now());
            self.judge.options.report_progress(Progress::Step);
            let finding = match suspect.with_context(|| format!("seed {seed}"))? {
                Some(suspect) => {
                    self.confirm(suspect, could_be_warm && self.warm_starts.was_used())?
                }
                None => None,
            };
            return Ok(finding.map_or(Continue(()), |finding| Break(SearchEnd::Failed(finding))));
        }
    }

    /// Returns the runner that screens inputs of a kind. It takes two shortcuts: it starts Python
    /// warm, and it stops a run early, since a confirmation will wait for the whole time limit anyway.
    fn screening_runner(&self, kind: InputKind) -> CaseRunner<'_> {
        let ordinary = self.screening.trials.runner;
        // The times on the largest inputs are reported, so they must be those of ordinary runs.
        let mut runner = match kind {
            InputKind::Largest => ordinary.with_executor(&Processes),
            _ => ordinary.with_executor(&self.warm_starts),
        };
        if !self.needs_whole_time.load(Relaxed) {
            runner.time_limit /= 3;
        }
        runner
    }

    /// Tries a suspected failure again with ordinary runs, while nothing else runs. Returns it if
    /// it comes again and the reference can be believed. `may_be_warm` says that the screening may
    /// have started Python warm.
    fn confirm(
        &self,
        Suspect { facts, run }: Suspect,
        may_be_warm: bool,
    ) -> Result<Option<Finding>> {
        let (_alone, seed) = (self.machine.write(), facts.seed);
        let is_timeout = run.verdict() == Verdict::Tle;
        // Of a generator's seeds, the earliest that fails is the result.
        if is_timeout && self.has_finding.load(Relaxed) && facts.turn.kind != InputKind::Generated {
            return Ok(None);
        }
        if let (InputKind::Generated, Some(generator)) =
            (facts.turn.kind, self.screening.inputs.generator)
        {
            generator.require_valid(&self.screening.trials, run.case.input(), seed)?;
            if let Some(why) = self.breach_of_format(run.case.input())? {
                self.screening.tally.lock().skip(
                    seed,
                    &format!("{}: {why}", generator.helper),
                    false,
                );
                return Ok(None);
            }
        }
        let (kind, plan) = (facts.turn.kind, facts.plan.clone());
        let finding = |run, is_confirmed| Finding { run, kind, seed, plan, is_confirmed };
        let again = self.screening.trials.repeating(&run);
        let (mut last_pass, is_valid) = (None, self.screening.is_known_to_be_valid(kind));
        for _ in 0..if is_timeout { 1 } else { CONFIRMATIONS } {
            match again.run(Scratch::copy_of(run.case.input())?)? {
                Trial::Failed(run) if self.rests_on_faulty_reference(&facts, &run)? => {
                    return Ok(None);
                }
                Trial::Failed(run) => {
                    self.screening.count(&facts, &run);
                    self.has_finding.store(true, Relaxed);
                    return Ok(Some(finding(run, true)));
                }
                Trial::Passed(run) => last_pass = Some(run),
                Trial::Unusable { why, .. } => {
                    self.screening.tally.lock().skip(seed, &why, is_valid)
                }
            }
        }
        self.needs_whole_time.fetch_or(is_timeout, Relaxed);
        // A shortcut may explain a timeout or a wrong output. Anything else did happen.
        let answer_of = |run: &TrialRun| run.trusted_answer().and_then(|it| std::fs::read(it).ok());
        let has_same_answer = last_pass.as_ref().is_some_and(|it| answer_of(it) == answer_of(&run));
        let is_python = self.screening.trials.solution.python_script().is_some();
        if may_be_warm && run.verdict() == Verdict::Wa && (is_python || !has_same_answer) {
            self.warm_starts.turn_off();
            let why = "a wrong answer in a forked run did not come again, so the result may vary";
            self.screening.tally.lock().skip(seed, why, is_valid);
        } else if !is_timeout {
            self.unconfirmed.lock().get_or_insert(finding(run, false));
        }
        last_pass.into_iter().for_each(|run| self.screening.note(&facts, *run));
        Ok(None)
    }

    /// Says how a generated input breaks the user's format, if it does and no validator decides.
    fn breach_of_format(&self, input: &Path) -> Result<Option<String>> {
        let Screening { inputs, trials, .. } = &self.screening;
        let formats = inputs
            .formats
            .filter(|it| it.trust == Trust::Certain && !trials.runner.has_validator());
        let Some(formats) = formats else { return Ok(None) };
        let breach = formats.usual.read(&read_text(input)?).err();
        Ok(breach.map(|why| format!("its input does not fit the format: {why}")))
    }

    /// Whether a wrong answer is only a difference from a reference that itself goes wrong on the
    /// input, as a brute force with short arrays does. If so, it gets smaller inputs from now on.
    fn rests_on_faulty_reference(&self, facts: &InputFacts, failure: &TrialRun) -> Result<bool> {
        let is_in_question = failure.verdict() == Verdict::Wa && failure.trusted_answer().is_some();
        // `stress` takes the user's generator and reference as they are.
        let is_generated = facts.turn.kind == InputKind::Generated;
        let is_large =
            if is_generated { self.limits.skips_unusable } else { !facts.measure.is_tiny() };
        let check = self.screening.trials.reference_check;
        let check = check.filter(|check| is_in_question && is_large && !check.is_put_off());
        let Some(fault) = check.map(|check| check.fault_on(&failure.case)).transpose()?.flatten()
        else {
            return Ok(false);
        };
        if !is_generated {
            self.screening.reach.lock().note_too_much(facts.measure);
        }
        // The reference is at fault, and the coverage says for which inputs.
        self.screening.tally.lock().skip(facts.seed, &fault, false);
        Ok(true)
    }
}
