//! Makes a format's largest inputs: first one in each hostile shape, and then variations, mostly of
//! the one on which the solution was slowest, in the hope of a slower one.

use crate::input::{Format, InputPlan, Scale, ValidInput};
use fastrand::Rng;
use parking_lot::Mutex;
use std::time::Duration;

/// The sizes of a plan that cannot be made are halved at most this many times.
const MOST_HALVINGS: u32 = 24;

/// The state of the search among the largest inputs.
pub struct LargestInputs {
    pub hostile: Vec<InputPlan>,
    /// The plan on which the solution has been slowest so far, with its CPU time.
    slowest: Mutex<Option<(InputPlan, Duration)>>,
    /// Why the random input could not be made at the largest size, if so.
    fault: Mutex<Option<String>>,
}

impl LargestInputs {
    pub fn new(format: &Format) -> Self {
        Self { hostile: format.hostile_plans(), slowest: Mutex::default(), fault: Mutex::default() }
    }

    /// Returns the plan for the input with this number, counted from 0.
    pub fn plan(&self, format: &Format, number: u64, rng: &mut Rng) -> InputPlan {
        if let Some(plan) = self.hostile.get(number as usize) {
            return plan.clone();
        }
        // The slowest may be so only by chance, so others are varied too.
        let slowest = self.slowest.lock().clone().filter(|_| rng.u8(..3) > 0);
        let other = || self.hostile[rng.usize(..self.hostile.len())].clone();
        let start = slowest.map(|(plan, _)| plan).unwrap_or_else(other);
        format.varied_plan(&start, rng)
    }

    /// Makes the input of a plan. If the format allows none of the largest size, as when there
    /// would be too many values, the size is halved until it does. Returns `None` if no size works.
    pub fn make(&self, format: &Format, plan: &InputPlan, seed: u64) -> Option<ValidInput> {
        let largest = format.size_range().map_or(1, |(_, most)| most);
        for size in (0..MOST_HALVINGS).map(|times| largest >> times).take_while(|size| *size > 0) {
            match format.generate(seed, Scale::Planned(&plan.at_size(size))) {
                Ok(input) => return Some(input),
                Err(why) if *plan == self.hostile[0] => {
                    self.fault.lock().get_or_insert(why.to_string());
                }
                Err(_) => {}
            }
        }
        None
    }

    /// Records the solution's CPU time on the input of a plan.
    pub fn note_time(&self, plan: &InputPlan, cpu: Duration) {
        let mut slowest = self.slowest.lock();
        if slowest.as_ref().is_none_or(|(_, most)| cpu > *most) {
            *slowest = Some((plan.clone(), cpu));
        }
    }

    /// Returns the solution's longest CPU time so far.
    pub fn longest_time(&self) -> Duration {
        self.slowest.lock().as_ref().map(|(_, cpu)| *cpu).unwrap_or_default()
    }

    /// Returns why no random input of the largest size could be made, if none could.
    pub fn fault(&self) -> Option<String> {
        self.fault.lock().clone()
    }
}
