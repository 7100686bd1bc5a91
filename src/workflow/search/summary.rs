//! Sums up a search that has ended: what it has covered, and what it has had to leave out.

use super::log::SearchRun;
use super::schedule::Schedule;
use super::screening::Screening;
use crate::model::{Doubt, InputKind};
use anyhow::{Result, bail};

/// A search that finds no failure ends in an error if it skipped more than this many inputs for
/// each one that it judged. Too few were then judged to call it a pass.
const MOST_SKIPPED_FOR_A_RUN: usize = 20;

/// Puts what has been covered into `record`, which must hold the search's tally.
pub fn describe(
    Screening { trials, inputs, .. }: &Screening,
    schedule: &Schedule,
    record: &mut SearchRun,
) {
    if let Some(largest) = &inputs.largest {
        let untried = largest.hostile.iter().skip(schedule.turns_of(InputKind::Largest) as usize);
        record.tally.of(InputKind::Largest).untried_shapes =
            untried.map(|plan| plan.name.clone()).collect();
    }
    let turns = [InputKind::Small, InputKind::Generated].map(|kind| schedule.turns_of(kind));
    record.next_seed = inputs.seed(turns[0].max(turns[1]));
    record.describe(trials, inputs.formats.map(|formats| &*formats.usual));
}

/// Returns how many new inputs a search has judged.
fn judged_inputs(record: &SearchRun) -> usize {
    record.coverage.searched().map(|inputs| inputs.count).sum()
}

/// Returns a doubt about the inputs that a search could not judge, if there were any.
pub fn doubt_about_skipped(record: &SearchRun) -> Option<Doubt> {
    let (seed, why) = record.tally.first_skipped.as_ref()?;
    let skipped = record.tally.skipped;
    let tried = judged_inputs(record) + skipped;
    let text =
        format!("{skipped} of {tried} inputs could not be judged, such as seed {seed}: {why}");
    Some(match record.tally.has_skipped_valid {
        true => Doubt::ValidInputsNotJudged(text),
        false => Doubt::InputsNotJudged(text),
    })
}

/// Records what a search that found no failure did not check. Untried shapes get a note, and so do
/// the sizes at which the reference is too slow or fails. Inputs that could not be judged, an untried
/// largest size and the sanitizers' reports get doubts. Fails if nearly all inputs were skipped, or if
/// the reference has answered none.
pub fn doubt_what_was_left_out(screening: &Screening, record: &mut SearchRun) -> Result<()> {
    let (judged, skipped) = (judged_inputs(record), record.tally.skipped);
    if let Some(doubt) = doubt_about_skipped(record) {
        if skipped > MOST_SKIPPED_FOR_A_RUN * judged {
            bail!("{doubt}\ndescribe the input with --input-format, or pass --generator");
        }
        record.doubts.push(doubt);
    }
    let (Screening { trials, inputs, reach, .. }, SearchRun { doubts, coverage, .. }) =
        (screening, record);
    let has_untried_shapes = coverage.searched().any(|inputs| !inputs.untried_shapes.is_empty());
    coverage.notes.extend(
        has_untried_shapes
            .then(|| "some shapes were not tried; a longer --for gets to them".into()),
    );
    if let Some(largest) = &inputs.largest {
        // A variation does not count, as it may be small.
        let has_tried =
            coverage.searched().flat_map(|inputs| &inputs.shapes).any(|shape| !shape.is_variation);
        let untried = (!has_tried && skipped > 0).then(|| "none could be judged".into());
        doubts.extend(largest.fault().or(untried).map(Doubt::LargestNotTried));
    }
    doubts.extend(trials.sanitizers.iter().flat_map(|sanitizers| sanitizers.doubts()));
    if let Some(reference) =
        trials.reference.filter(|_| !trials.runner.problem.method.is_interactive())
    {
        if coverage.searched().all(|inputs| inputs.answered == 0) {
            bail!("{reference} is too slow or fails on every input, so no answer was checked");
        }
        let note = |limits| format!("{} is too slow or fails for {limits}", reference.name);
        coverage.notes.extend(reach.lock().limits_in_words().map(note));
    }
    Ok(())
}
