//! Makes the inputs of a search, of each [`InputKind`], from a format or with the user's generator.
//! Only a generator or a bisection may repeat an input.

use super::formats::Formats;
use super::generator::Generator;
use super::largest::LargestInputs;
use super::reach::{Measure, SMALL_SIZE};
use super::schedule::Turn;
use super::trial::TrialRunner;
use crate::files::Scratch;
use crate::input::{Bisection, BisectionState, Extremes, Format, InputPlan, Scale, ValidInput};
use crate::judge::CaseRunner;
use crate::model::InputKind;
use crate::problem::Method;
use anyhow::{Result, anyhow};
use fastrand::Rng;
use parking_lot::Mutex;
use std::collections::HashSet;

/// The limit on a small input's size goes up by one after every this many seeds, so that the
/// smallest inputs come first.
const SEEDS_FOR_A_STEP: u64 = 12;
/// A small input that repeats an earlier one is made again, each time larger, at most this often.
const MOST_REPEATS: u32 = 12;
/// How many inputs of a kind keep every property of the samples, before every third may lose some.
const TURNS_WITH_ALL_PROPERTIES: u64 = 30;
/// The largest size of a medium input. Above it, the largest inputs show more for their time.
const MEDIUM_SIZE: i64 = 20_000;

/// Where the inputs of a search come from. It has a format, a generator or both.
pub struct Inputs<'a> {
    pub formats: Option<&'a Formats>,
    pub generator: Option<&'a Generator<'a>>,
    pub(super) largest: Option<LargestInputs>,
    /// The seed of the first input of each kind.
    first_seed: u64,
    /// The digests of the inputs that have been made from a format.
    seen: Mutex<HashSet<blake3::Hash>>,
    /// The bisections that have begun, and are not waiting for an output.
    bisections: Mutex<Vec<Bisection>>,
}

/// An input that is about to be tried.
pub struct Candidate {
    pub file: Scratch,
    pub facts: InputFacts,
    /// The bisection that proposed it, which is waiting for the solution's output.
    pub bisection: Option<Bisection>,
}

/// How an input was made, and how large it is.
pub struct InputFacts {
    pub turn: Turn,
    pub seed: u64,
    /// The extremes of its values. They are empty if a generator made it.
    pub extremes: Extremes,
    pub measure: Measure,
    /// Its plan, if it is one of the largest inputs.
    pub plan: Option<InputPlan>,
}

impl<'a> Inputs<'a> {
    pub fn new(
        formats: Option<&'a Formats>,
        generator: Option<&'a Generator<'a>>,
        first_seed: u64,
    ) -> Self {
        let largest = formats.map(|formats| LargestInputs::new(&formats.usual));
        let (seen, bisections) = Default::default();
        Self { formats, generator, largest, first_seed, seen, bisections }
    }

    /// Returns the seed of the input with this number among those of its kind.
    pub fn seed(&self, number: u64) -> u64 {
        self.first_seed.wrapping_add(number)
    }

    /// Makes the input for a turn, or returns `None` if there is no new one. `most_size` caps the
    /// sizes as far as the format allows, but not those of the largest or the generated inputs.
    /// `runner` runs the generator.
    pub(super) fn make(
        &self,
        turn: Turn,
        most_size: i64,
        runner: &CaseRunner,
    ) -> Result<Option<Candidate>> {
        let (kind, seed) = (turn.kind, self.seed(turn.number));
        let (mut plan, mut bisection, mut rng) =
            (None, None, Rng::with_seed(seed ^ (kind as u64) << 56));
        if let (InputKind::Generated, Some(generator)) = (kind, self.generator) {
            let (file, (extremes, measure)) =
                (generator.generate_with(runner, seed)?, Default::default());
            let facts = InputFacts { turn, seed, extremes, measure, plan };
            return Ok(Some(Candidate { file, facts, bisection }));
        }
        let (Some(formats), Some(largest)) = (self.formats, &self.largest) else { return Ok(None) };
        let may_be_loose = turn.number >= TURNS_WITH_ALL_PROPERTIES && turn.number % 3 == 2;
        let loose = formats.loose.as_ref().filter(|_| may_be_loose);
        let (usual, any) = (&*formats.usual, &**loose.unwrap_or(&formats.usual));
        // The kinds count their seeds alike, and must not get the same values from them.
        let own_seed = rng.u64(..);
        let planned = |format: &Format, plan| format.generate(own_seed, Scale::Planned(&plan)).ok();
        let small_size = rng.i64(2..=SMALL_SIZE).min(most_size);
        let made = match kind {
            InputKind::Samples | InputKind::Generated => None,
            InputKind::Small => {
                self.small(any, seed, most_size).or_else(|_| self.small(usual, seed, most_size))?
            }
            InputKind::Medium => self.if_new(planned(any, medium_plan(any, most_size, &mut rng))),
            InputKind::Boundary => {
                self.if_new(planned(any, any.boundary_plan(small_size, &mut rng)))
            }
            InputKind::Tests => {
                let plan = usual.packed_plan(rng.i64(2..=4), &mut rng);
                self.if_new(plan.and_then(|plan| planned(usual, plan)))
            }
            InputKind::Bisection => {
                let plan = usual.uniform_plan(small_size.min(3), &mut rng);
                let start = || Bisection::start(usual, planned(usual, plan)?, &mut rng);
                let begun = self.bisections.lock().pop();
                bisection = begun.or_else(start);
                bisection.as_mut().and_then(|bisection| bisection.valid_proposal(usual))
            }
            InputKind::Largest => {
                let plan = plan.insert(largest.plan(usual, turn.number, &mut rng));
                self.if_new(largest.make(usual, plan, own_seed))
            }
        };
        let Some(ValidInput { text, values }) = made else { return Ok(None) };
        // The two formats have the same parts, and differ only in their constraints.
        let (file, extremes) = (Scratch::holding(text.as_bytes())?, Extremes::of(usual, &values));
        let measure = Measure::of(usual, &extremes);
        let facts = InputFacts { turn, seed, extremes, measure, plan };
        Ok(Some(Candidate { file, facts, bisection }))
    }

    /// Whether any output would pass on these inputs if there were no answer to compare it with.
    pub fn passes_anything_without_answer(&self, trials: &TrialRunner) -> Result<bool> {
        let runner = trials.runner;
        if !matches!(runner.problem.method, Method::Check(_)) {
            return Ok(!runner.problem.method.is_interactive());
        }
        let scale = Scale::Random { size: SMALL_SIZE, is_wide: false };
        let made =
            self.formats.and_then(|formats| formats.usual.generate(self.first_seed, scale).ok());
        let input = match (self.generator, made) {
            (Some(generator), _) => generator.generate(self.first_seed)?,
            (None, Some(made)) => Scratch::holding(made.text.as_bytes())?,
            (None, None) => return Ok(true),
        };
        // Nonsense is judged here as a solution's output would be, which may be against itself.
        runner.accepts_nonsense([&trials.case(input.path(), None)].into_iter())
    }

    /// Returns `input` unless it has been made before.
    fn if_new(&self, input: Option<ValidInput>) -> Option<ValidInput> {
        input.filter(|input| self.seen.lock().insert(blake3::hash(input.text.as_bytes())))
    }

    /// Makes a seed's small input, or a somewhat larger one if that has been made before. Fails if
    /// the format allows no input at all.
    fn small(&self, format: &Format, seed: u64, most_size: i64) -> Result<Option<ValidInput>> {
        let mut rng = Rng::with_seed(seed);
        let limit = (1 + seed / SEEDS_FOR_A_STEP).min(SMALL_SIZE as u64) as i64;
        let (size, is_wide) = (rng.i64(1..=limit), seed > SEEDS_FOR_A_STEP && rng.u8(..3) == 0);
        for repeats in 0..MOST_REPEATS {
            // Without sizes, the scale only says how large the values are.
            let size = size + (1 << repeats) / 2;
            let size = if format.has_sizes() { size.min(most_size) } else { size };
            let made = format.generate(rng.u64(..), Scale::Random { size, is_wide });
            let made = made.map_err(|why| {
                anyhow!("seed {seed}: no input of the format could be made: {why}")
            })?;
            if let Some(input) = self.if_new(Some(made)) {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    /// Gives a bisection the digest of the output on its proposal, and keeps it if it goes on.
    /// Returns whether it has just found a place where the output changes.
    pub(super) fn continue_bisection(
        &self,
        mut bisection: Bisection,
        output: Option<blake3::Hash>,
    ) -> bool {
        let state = bisection.observe(output);
        if state == BisectionState::GoesOn {
            self.bisections.lock().push(bisection);
        }
        state == BisectionState::FoundChange
    }
}

/// Returns the plan of a medium input, with no size above `most_size`. If the format has tests, it
/// is often one of many small tests.
fn medium_plan(format: &Format, most_size: i64, rng: &mut Rng) -> InputPlan {
    let largest = format.size_range().map_or(1, |(_, most)| most);
    let most = most_size.min(MEDIUM_SIZE).min(largest).max(1);
    let least = SMALL_SIZE.min(most) as f64;
    // Squaring the exponent favours the small sizes, which are quick and find most wrong answers.
    let any = (least * (most as f64 / least).powf(rng.f64().powi(2))) as i64;
    let size = if most == most_size && rng.bool() { most } else { any };
    let packed = format.packed_plan(size.min(500), rng).filter(|_| rng.bool());
    packed.unwrap_or_else(|| format.random_plan(size, rng))
}
