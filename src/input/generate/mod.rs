//! Makes valid inputs: of a seed and a scale, always the same one.

mod arrange;
mod draw;
mod edges;
mod sizes;
mod style;

pub use sizes::Scale;

use super::format::Format;
use super::value::Input;
use draw::{Draw, Stuck};
use fastrand::Rng;

impl Format {
    /// Or else why the last attempt failed.
    pub fn generate(&self, seed: u64, mut scale: Scale) -> Result<Input, String> {
        // Bounds may contradict each other for some values, so that a draw can fail.
        let attempts = if scale.is_random() { 200 } else { 3 };
        let (mut rng, mut why) = (Rng::with_seed(seed), String::new());
        for attempt in 1..=attempts {
            why = match Draw::input(self, &mut rng, scale) {
                Ok(input) => match self.read(&self.print(&input)) {
                    Ok(valid) => return Ok(valid),
                    Err(misfit) => misfit.why,
                },
                Err(Stuck::NoValue(part)) => format!("no value is left for {}", self.name(part)),
                Err(Stuck::TooLarge) => "it would have too many values".into(),
            };
            scale = scale.after_failure(attempt);
        }
        Err(why)
    }
}
