//! Where a hunt's inputs come from, and what comes of one seed.

use super::drawing::Drawing;
use super::formats::Trust;
use super::generator::Generator;
use super::trial::{Trial, Trials};
use crate::files::Scratch;
use anyhow::{Context, Result};
use std::time::Instant;

pub enum Inputs<'a> {
    Generated(Box<Generator<'a>>),
    Drawn(Drawing),
}

pub enum Attempt {
    Tried(Trial),
    /// An input of our own that is invalid, or too much for the reference.
    Skipped(String),
}

impl Inputs<'_> {
    /// What the inputs did not reach because the programs were slow.
    pub fn restraints(&self) -> Vec<String> {
        match self {
            Self::Generated(_) => Vec::new(),
            Self::Drawn(drawing) => drawing.restraints(),
        }
    }

    pub fn make(&self, seed: u64) -> Result<Scratch> {
        match self {
            Self::Generated(generator) => generator.generate(seed),
            Self::Drawn(drawing) => drawing.draw(seed, drawing.scale(seed)),
        }
    }

    pub fn attempt(&self, trials: &Trials, seed: u64) -> Result<Attempt> {
        let run = |input| trials.run(input).with_context(|| format!("seed {seed}"));
        match self {
            Self::Generated(generator) => {
                let trial = run(generator.generate(seed)?)?;
                if let Trial::Failed(failure) = &trial {
                    generator.require_valid(trials, failure.case.input(), seed)?;
                }
                Ok(Attempt::Tried(trial))
            }
            Self::Drawn(drawing) => {
                let scale = drawing.scale(seed);
                let input = drawing.draw(seed, scale)?;
                if let Some(why) = trials.refusal(input.path())? {
                    return Ok(Attempt::Skipped(why));
                }
                let timed = |input| {
                    let started = Instant::now();
                    run(input).map(|trial| (trial, started.elapsed()))
                };
                let (mut trial, mut took) = timed(input)?;
                // One pause of the machine must not keep all later inputs small.
                if drawing.is_slow(took) && !matches!(trial, Trial::Failed(_)) {
                    (trial, took) = timed(drawing.draw(seed, scale)?)?;
                }
                let is_slow = drawing.learn(scale, took);
                let may_be_invalid = drawing.formats.trust != Trust::Certain;
                Ok(match trial {
                    Trial::Unusable { why, .. } if is_slow || may_be_invalid => {
                        Attempt::Skipped(why)
                    }
                    trial => Attempt::Tried(trial),
                })
            }
        }
    }
}
