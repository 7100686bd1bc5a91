//! This folder shrinks an input on which a solution fails: it keeps making the input shorter and
//! its values smaller for as long as the failure remains. Every candidate that is tried is valid.

mod axis;
mod repair;
mod search;
mod sizes;
mod values;

use super::format::Format;
use super::generate::Scale;
use super::value::Input;
use anyhow::Result;
pub(super) use repair::repair;
use search::ShrinkSearch;
pub use search::StillFails;
use std::time::Instant;

/// The most newly generated small inputs that one search tries. They help when small edits of the
/// failing input get stuck.
const FRESH_INPUTS: usize = 100;

impl Format {
    /// Shrinks a failing input until no step helps, a long input stops getting shorter, or the
    /// deadline comes. The shrunk input is the last text for which `still_fails` returned true.
    /// Returns whether shrinking ended before the deadline.
    pub fn shrink(&self, input: Input, deadline: Instant, still_fails: StillFails) -> Result<bool> {
        let mut search = ShrinkSearch::new(self, input, deadline, still_fails);
        let mut fresh_left = FRESH_INPUTS;
        while search.goes_on() {
            let before = search.successes;
            search.remove_items()?;
            search.lower_values()?;
            if search.successes == before && !start_afresh(&mut search, &mut fresh_left)? {
                break;
            }
        }
        Ok(Instant::now() < deadline)
    }
}

/// Generates small inputs from scratch until one is shorter than the best so far and also fails.
/// Returns whether one was found. Each input that is tried counts against `tries_left`.
fn start_afresh(search: &mut ShrinkSearch, tries_left: &mut usize) -> Result<bool> {
    let format = search.format;
    let sizes = search.best.iter().filter(|cell| format.is_size(cell.part));
    let largest = sizes.map(|cell| cell.value).max().unwrap_or(1).clamp(1, 8);
    for seed in 0..10 * FRESH_INPUTS as i64 {
        if *tries_left == 0 || !search.goes_on() {
            break;
        }
        let scale = Scale::Random { size: largest - seed / 3 % largest, is_wide: seed % 3 == 2 };
        let Ok(Input(cells)) = format.generate(seed as u64, scale).map(|it| it.values) else {
            break;
        };
        let runs_before = search.runs();
        if cells.len() < search.best.len() && search.offer(&cells)? {
            return Ok(true);
        }
        *tries_left -= search.runs() - runs_before;
    }
    Ok(false)
}
