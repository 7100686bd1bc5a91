//! Counts what a search has tried and what it has had to skip, and turns that into a `Coverage`.

use super::trial::TrialRun;
use crate::input::{Extremes, Format};
use crate::model::{Coverage, CoveredInputs, InputKind, ShapeResult};
use std::collections::BTreeMap;

/// The passing runs on the first this many inputs are kept. After the search, their inputs are used
/// to test that the checker rejects nonsense.
const KEPT_PASSES: usize = 20;

/// What a search has tried so far.
#[derive(Default)]
pub struct Tally {
    kinds: BTreeMap<InputKind, (CoveredInputs, Extremes)>,
    /// The first few runs that did not fail.
    pub passes: Vec<TrialRun>,
    /// How many inputs could not be judged.
    pub skipped: usize,
    /// The first of those, as its seed and the reason.
    pub first_skipped: Option<(u64, String)>,
    /// Whether an input that could not be judged is known to be valid.
    pub has_skipped_valid: bool,
}

impl Tally {
    /// Returns the entry for a kind of input.
    pub fn of(&mut self, kind: InputKind) -> &mut CoveredInputs {
        &mut self.entry(kind).0
    }

    fn entry(&mut self, kind: InputKind) -> &mut (CoveredInputs, Extremes) {
        let inputs = CoveredInputs { kind, ..CoveredInputs::default() };
        self.kinds.entry(kind).or_insert((inputs, Extremes::default()))
    }

    /// Counts a run on an input of this kind, whose values have these extremes.
    pub fn add(&mut self, kind: InputKind, run: &TrialRun, extremes: &Extremes) {
        let (inputs, all) = self.entry(kind);
        inputs.count += 1;
        inputs.answered += usize::from(run.trusted_answer().is_some());
        let bytes = run.case.info.input.as_ref().map_or(0, |input| input.bytes);
        inputs.most_bytes = inputs.most_bytes.max(bytes);
        all.add(extremes);
    }

    /// Records a run on one of the largest inputs. A run on a variation, for which `is_hostile` is
    /// false, is recorded only if it fails or is the slowest so far.
    pub fn add_shape(&mut self, shape: &str, is_hostile: bool, run: &TrialRun) {
        let inputs = self.of(InputKind::Largest);
        let failure = Some(run.verdict()).filter(|verdict| verdict.is_rejection());
        let result = ShapeResult {
            shape: shape.into(),
            is_variation: !is_hostile,
            cpu_ms: run.cpu_time().into(),
            failure,
        };
        let is_worst = inputs.worst_shape().is_none_or(|worst| worst.cpu_ms.0 < result.cpu_ms.0);
        if is_hostile || is_worst || failure.is_some() {
            inputs.shapes.retain(|known| known.shape != shape);
            inputs.shapes.push(result);
        }
    }

    /// Forgets the inputs of every kind but this one.
    pub fn keep_only(&mut self, kind: InputKind) {
        self.kinds.retain(|other, _| *other == kind);
    }

    pub fn keep_pass(&mut self, run: TrialRun) {
        if self.passes.len() < KEPT_PASSES {
            self.passes.push(run);
        }
    }

    /// Counts an input that could not be judged.
    pub fn skip(&mut self, seed: u64, why: &str, is_valid: bool) {
        self.skipped += 1;
        self.has_skipped_valid |= is_valid;
        let first_lines = why.lines().take(3).collect::<Vec<_>>().join("\n");
        self.first_skipped.get_or_insert((seed, format!("{first_lines:.300}")));
    }

    /// Returns the inputs and the ranges that have been covered. `format` is that of the inputs.
    pub fn coverage(&self, format: Option<&Format>) -> Coverage {
        let ranges = |extremes: &Extremes| format.map(|it| extremes.ranges(it)).unwrap_or_default();
        let (mut all, mut coverage) = (Extremes::default(), Coverage::default());
        for (inputs, extremes) in self.kinds.values() {
            all.add(extremes);
            let sizes = ranges(extremes).into_iter().filter(|range| range.is_size).collect();
            coverage.inputs.push(CoveredInputs { sizes, ..inputs.clone() });
        }
        Coverage { ranges: ranges(&all), ..coverage }
    }
}
