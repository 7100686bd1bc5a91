//! The inputs that a format is inferred from.

use super::generator::Generator;
use crate::files::Stream;
use crate::input::{Inference, Origin, infer};
use crate::model::{Bytes, counted};
use crate::problem::{Case, Problem, STRESS_FOLDER};
use anyhow::Result;
use std::time::{Duration, Instant};

/// As much as is read on the way to something else.
pub const ROOM: Bytes = Bytes::mib(8);
/// A slow generator is not waited for.
const GENERATING_TIME: Duration = Duration::from_secs(3);

pub struct Samples {
    pub texts: Vec<String>,
    origin: Origin,
    /// How many were too large, or were no text.
    pub unread: usize,
}

impl Samples {
    /// The smallest, as far as the room goes. What `stress` saved is no evidence, as it may be invalid.
    pub fn of_cases(problem: &Problem, cases: &[&Case], mut room: Bytes) -> Result<Self> {
        let mut cases = cases.to_vec();
        cases.retain(|case| {
            case.name.split_once('/').is_none_or(|(folder, _)| folder != STRESS_FOLDER)
        });
        cases.sort_by_cached_key(|case| case.input_size());
        let mut texts = Vec::new();
        for case in &cases {
            if let Some(text) = problem.reading.input(&case.input).whole_text(room)? {
                room.0 -= text.len() as u64;
                texts.push(text);
            }
        }
        Ok(Self { unread: cases.len() - texts.len(), texts, origin: Origin::Cases })
    }

    pub fn of_generator(generator: &Generator, count: u64, mut room: Bytes) -> Result<Self> {
        let (started, mut texts) = (Instant::now(), Vec::new());
        for seed in (1..=count).take_while(|_| started.elapsed() < GENERATING_TIME) {
            let input = generator.generate(seed)?;
            let input = generator.runner.problem.reading.input(input.path());
            let Some(text) = input.whole_text(room)? else { break };
            room.0 -= text.len() as u64;
            texts.push(text);
        }
        Ok(Self { texts, origin: Origin::Generator, unread: 0 })
    }

    pub fn with(mut self, text: &str) -> Self {
        if !self.texts.iter().any(|known| known == text) {
            self.texts.push(text.into());
        }
        self
    }

    pub fn infer(&self, is_bold: bool) -> Option<Inference> {
        let texts: Vec<_> = self.texts.iter().map(String::as_str).collect();
        infer(&texts, self.origin, is_bold)
    }

    /// Such as `3 cases`.
    pub fn in_words(&self) -> String {
        let noun = if self.origin == Origin::Cases { "case" } else { "generated input" };
        counted(self.texts.len(), noun)
    }
}
