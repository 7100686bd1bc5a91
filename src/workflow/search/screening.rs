//! Screens one input for a search: tries it as quickly as possible, with the means that suit its
//! kind and size, and records what that covers.

use super::formats::Trust;
use super::inputs::{Candidate, InputFacts, Inputs};
use super::reach::{Measure, Reach};
use super::save::set_aside;
use super::schedule::Turn;
use super::tally::Tally;
use super::trial::{Basis, Trial, TrialRun, TrialRunner};
use crate::files::Scratch;
use crate::judge::CaseRunner;
use crate::model::InputKind;
use anyhow::{Result, bail};
use parking_lot::Mutex;
use std::time::{Duration, Instant};

/// The first this many inputs of each kind may be run with sanitizers, however much of the kind's
/// time that takes.
const ALWAYS_SANITIZED: u64 = 3;

/// What the threads of a search share while they screen inputs.
pub struct Screening<'a> {
    /// The runner of ordinary trials.
    pub trials: TrialRunner<'a>,
    pub inputs: &'a Inputs<'a>,
    /// Whether the search goes on after the reference has failed on a valid input that is tiny or
    /// generated.
    pub skips_unusable: bool,
    pub reach: Mutex<Reach>,
    pub tally: Mutex<Tally>,
}

/// A failure that screening has shown, and that has still to be confirmed.
pub struct Suspect {
    pub facts: InputFacts,
    pub run: Box<TrialRun>,
}

impl Screening<'_> {
    /// Returns the largest size for the next input that the reference is meant to answer.
    pub fn most_size(&self) -> i64 {
        self.trials.reference.map_or(i64::MAX, |_| self.reach.lock().next_size())
    }

    /// Tries the solution on a candidate, and records what that covers. Returns the failure that it
    /// seems to show, if any. `runner` may take shortcuts. `on_sanitizers` is set to
    /// the time that the sanitizers took.
    pub fn screen(
        &self,
        runner: &CaseRunner,
        Candidate { facts, file, bisection }: Candidate,
        on_sanitizers: &mut Duration,
    ) -> Result<Option<Suspect>> {
        let InputFacts { turn: turn @ Turn { kind, .. }, seed, measure, .. } = facts;
        let trials = TrialRunner { runner, ..self.trials };
        let needs_validating = kind != InputKind::Generated && trials.runner.has_validator();
        let refusal =
            needs_validating.then(|| trials.why_invalid(file.path())).transpose()?.flatten();
        let is_refused = refusal.is_some();
        let trial = match (refusal, trials.independence.filter(|_| kind == InputKind::Tests)) {
            (Some(why), _) => Trial::Unusable { why, input: file },
            (None, Some(independence)) => trials.against_tests_alone(independence, file)?,
            (None, None) => self.plain_trial(trials, kind, measure, file)?,
        };
        let is_valid = !is_refused && self.is_known_to_be_valid(kind);
        let is_basic = is_valid && (kind == InputKind::Generated || measure.is_tiny());
        let (trial, is_fatal) = match trial {
            Trial::Unusable { why, input } if is_valid && self.skips_unusable => {
                // A fault of the reference must not hide one of the solution, or of the checker.
                let copy = Scratch::copy_of(input.path())?;
                match (TrialRunner { reference: None, ..trials }).judge(copy, None)? {
                    Trial::Passed(_) => (Trial::Unusable { why, input }, false),
                    // A checker may be too slow for the largest inputs, but it has no excuse on others.
                    alone => (alone, kind != InputKind::Largest || is_basic),
                }
            }
            trial => (trial, is_basic),
        };
        let is_sanitized = self.wants_sanitizers(turn, &trial);
        let began = Instant::now();
        let trial = if is_sanitized { trials.with_sanitizers(trial)? } else { trial };
        *on_sanitizers = began.elapsed();

        let mut tally = self.tally.lock();
        tally.of(kind).sanitized += usize::from(is_sanitized);
        if let Some(bisection) = bisection {
            let output = match &trial {
                Trial::Passed(run) => run.judged.output.as_ref().map(Scratch::hash).transpose()?,
                Trial::Failed(_) | Trial::Unusable { .. } => None,
            };
            let has_found = self.inputs.continue_bisection(bisection, output);
            *tally.of(kind).changes.get_or_insert(0) += usize::from(has_found);
        }
        drop(tally);
        match trial {
            Trial::Passed(run) => self.note(&facts, *run),
            Trial::Failed(run) => return Ok(Some(Suspect { facts, run })),
            Trial::Unusable { why, input } if is_fatal => {
                bail!("{why}\n{}", set_aside(input.path(), seed)?)
            }
            Trial::Unusable { why, .. } => self.tally.lock().skip(seed, &why, is_valid),
        }
        Ok(None)
    }

    /// Whether the inputs of a kind are sure to be valid, unless a validator refuses one.
    pub fn is_known_to_be_valid(&self, kind: InputKind) -> bool {
        let is_certain = self.inputs.formats.is_some_and(|formats| formats.trust == Trust::Certain);
        kind == InputKind::Generated || is_certain
    }

    /// Judges the solution's plain build on an input, against the reference's answer. If the input
    /// is too large for the reference, the solution is run without an answer. The trial is unusable
    /// if the reference fails on a generated input, or in a way that the input's size does not
    /// explain.
    fn plain_trial(
        &self,
        trials: TrialRunner,
        kind: InputKind,
        measure: Measure,
        input: Scratch,
    ) -> Result<Trial> {
        if trials.reference.is_none() || !self.reach.lock().admits(measure) {
            return TrialRunner { reference: None, ..trials }.judge(input, None);
        }
        let timed = || {
            let began = Instant::now();
            trials.answer(input.path()).map(|answer| (answer, began.elapsed()))
        };
        let (mut answer, mut took) = timed()?;
        // A largest input is worth a slow answer, and a generator's sizes cannot be lowered.
        let may_be_slow = matches!(kind, InputKind::Largest | InputKind::Generated);
        // One pause of the machine must not keep all later inputs small.
        if answer.is_ok() && !may_be_slow && self.reach.lock().is_slow(took) {
            (answer, took) = timed()?;
        }
        let is_slow = self.reach.lock().is_slow(took);
        let is_unexplained = measure.is_tiny() || !self.reach.lock().has_answered();
        match answer {
            Ok(answer) => {
                match is_slow {
                    false => self.reach.lock().note_quick(measure, took),
                    true if may_be_slow => {}
                    true => self.reach.lock().note_too_much(measure),
                }
                trials.judge(input, answer)
            }
            Err(why) if kind == InputKind::Generated || (!is_slow && is_unexplained) => {
                Ok(Trial::Unusable { why, input })
            }
            Err(_) => {
                self.reach.lock().note_too_much(measure);
                trials.judge(input, None)
            }
        }
    }

    /// Whether to run an input with sanitizers too, after the plain `trial`. They get a share of
    /// each kind's time, which is larger where there is no answer to go by.
    fn wants_sanitizers(&self, turn: Turn, trial: &Trial) -> bool {
        let (Trial::Passed(run), Some(_)) = (trial, self.trials.sanitizers) else { return false };
        let has_other_means = turn.kind == InputKind::Largest || run.trusted_answer().is_some();
        run.basis == Basis::PlainRun
            && run.cpu_time() < self.trials.runner.time_limit / 4
            && (turn.number < ALWAYS_SANITIZED
                || turn.share_of_sanitizers < if has_other_means { 0.3 } else { 0.8 })
    }

    /// Records a run that did not fail.
    pub fn note(&self, facts: &InputFacts, run: TrialRun) {
        self.count(facts, &run);
        if let (Some(plan), Some(largest)) = (&facts.plan, &self.inputs.largest) {
            largest.note_time(plan, run.cpu_time());
        }
        if facts.turn.kind != InputKind::Largest && run.basis == Basis::PlainRun {
            self.tally.lock().keep_pass(run);
        }
    }

    /// Adds a run to what has been covered.
    pub fn count(&self, facts: &InputFacts, run: &TrialRun) {
        let mut tally = self.tally.lock();
        tally.add(facts.turn.kind, run, &facts.extremes);
        if let (Some(plan), Some(largest)) = (&facts.plan, &self.inputs.largest) {
            tally.add_shape(&plan.name, facts.turn.number < largest.hostile.len() as u64, run);
        }
    }
}
