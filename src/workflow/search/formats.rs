//! Provides the formats by which a search makes and shrinks inputs, and says how far they can be
//! trusted. A format is named by the settings, found by its file name, or inferred from sample
//! inputs, which are also gathered here.

use super::generator::Generator;
use super::reach::Measure;
use crate::files::{Stream, entries, name_of, stem_of, without_dots};
use crate::input::{
    Answers, Caution, Extremes, Format, Inference, InferenceRequest, InputOrigin, infer,
};
use crate::model::{Bytes, counted};
use crate::problem::{Case, InputFormat, Problem, STRESS_FOLDER};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The name of the format file that holds for every solution of a problem.
pub const SHARED_FORMAT: &str = "input.format";
/// The words by which a comment in a format file says that its limits are not the statement's.
pub const MARK_OF_GUESSES: &str = "are guesses";

/// The input format by which inputs are made and shrunk. An inferred format may come with a second,
/// looser version that has fewer constraints.
pub struct Formats {
    /// The declared format, or the one that fits the samples most closely.
    pub usual: Arc<Format>,
    /// An inferred format without some of the properties that may be accidents of the samples.
    pub loose: Option<Arc<Format>>,
    pub trust: Trust,
}

/// How sure it is that an input made by a format is valid.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// The user has declared the format, or a validator checks each input.
    Certain,
    /// The format is inferred from samples, or its file says that its limits are guesses. An input
    /// may therefore break the problem's constraints.
    Inferred,
    /// The inferred format is so rough that not even the input's structure is known.
    Rough,
}

/// Finds the format file of a solution. For `a.cpp` that is `a.format` beside it, or else the one
/// that is named after its problem, or else [`SHARED_FORMAT`] beside it or in the problem's folder.
pub fn find_format(problem: &Problem, solution: Option<&Path>) -> Option<PathBuf> {
    let own_folder = solution.and_then(Path::parent).map(|folder| Path::new(".").join(folder));
    let own_name = solution.map(|path| format!("{}.format", stem_of(path)));
    let by_problem = problem.own_names().into_iter().map(|name| format!("{name}.format"));
    let places = (own_folder.clone().zip(own_name).into_iter())
        .chain(by_problem.map(|name| (problem.root.clone(), name)))
        .chain(own_folder.map(|folder| (folder, SHARED_FORMAT.into())))
        .chain([(problem.root.clone(), SHARED_FORMAT.into())]);
    let found = places.into_iter().find_map(|(folder, name)| {
        let files = entries(&folder).unwrap_or_default();
        files.into_iter().find(|file| name_of(file).eq_ignore_ascii_case(&name))
    });
    Some(without_dots(&found?))
}

/// Reads the format file that [`find_format`] has found, and checks it against the smaller cases.
/// The inner `Err` says which case it does not fit.
pub fn read_found_format(problem: &Problem, path: &Path) -> Result<Result<InputFormat, String>> {
    let found = InputFormat::read(path)?;
    for case in sample_cases(&problem.case_set.selected(&problem.case_set.all())) {
        let Some(text) = problem.text_rules.input(&case.input).whole_text(LARGEST_FITTED)? else {
            continue;
        };
        if let Err(why) = found.format.read(&text) {
            return Ok(Err(format!("the case {} does not fit it: {why}", case.name)));
        }
    }
    Ok(Ok(found))
}

/// Returns those of `cases` whose inputs exist and should be valid, smallest first. The cases that a
/// search has saved are left out, as they may be invalid.
fn sample_cases<'a>(cases: &[&'a Case]) -> Vec<&'a Case> {
    let is_saved =
        |case: &Case| case.name.split_once('/').is_some_and(|(folder, _)| folder == STRESS_FOLDER);
    let mut cases = cases.to_vec();
    cases.retain(|case| case.is_made() && !is_saved(case));
    cases.sort_by_cached_key(|case| case.input_size());
    cases
}

impl Formats {
    /// Takes the format of a file. Its trust is certain unless a comment in the file contains
    /// [`MARK_OF_GUESSES`], as the output of `infer` may.
    pub fn declared(declared: &InputFormat) -> Self {
        let is_marked = |line: &str| line.starts_with('#') && line.contains(MARK_OF_GUESSES);
        let trust = match declared.description.lines().any(is_marked) {
            true => Trust::Inferred,
            false => Trust::Certain,
        };
        Self { usual: declared.format.clone(), loose: None, trust }
    }

    /// Infers an input format from sample inputs and the user's `answers`, and returns it with its
    /// description and its open questions. Its looser version drops more if `has_validator`, as the
    /// validator will reject any invalid input. `None` if no format fits.
    pub fn inferred(
        samples: &Samples,
        has_validator: bool,
        answers: &Answers,
    ) -> Option<(Self, Inference)> {
        let usual = samples.infer(Caution::KeepAll, answers)?;
        let caution = if has_validator { Caution::DropAll } else { Caution::DropHabits };
        let loose = samples.infer(caution, answers);
        let loose = loose.filter(|loose| loose.description != usual.description);
        let trust = match (has_validator, usual.is_rough) {
            (true, _) => Trust::Certain,
            (false, false) => Trust::Inferred,
            (false, true) => Trust::Rough,
        };
        let formats =
            Self { usual: usual.format.clone(), loose: loose.map(|loose| loose.format), trust };
        Some((formats, usual))
    }

    /// Whether an input is so small, in its sizes and its values, that any reference should manage it.
    pub fn is_tiny(&self, text: &str) -> bool {
        let measure = |format: &Format| {
            Some(Measure::of(format, &Extremes::of(format, &format.read(text).ok()?)))
        };
        self.all().find_map(measure).is_some_and(Measure::is_tiny)
    }

    /// Says which property of the samples an input lacks, if it was made without one and no validator
    /// has vouched for it.
    pub fn property_lacked_by(&self, text: &str) -> Option<String> {
        let may_lack = self.loose.is_some() && self.trust != Trust::Certain;
        may_lack.then(|| self.usual.read(text).err()).flatten().map(|mismatch| mismatch.why)
    }

    /// Returns the main format, and then its looser version with fewer constraints, if there is
    /// one.
    pub fn all(&self) -> impl Iterator<Item = &Format> {
        [&self.usual].into_iter().chain(&self.loose).map(Arc::as_ref)
    }
}

/// The size of the largest case against which a format that was found by its name is checked.
const LARGEST_FITTED: Bytes = Bytes::kib(256);
/// How many bytes of samples a search reads at most to infer a format.
pub const MOST_SAMPLE_BYTES: Bytes = Bytes::mib(8);
/// How long a generator is asked for further samples, so that a slow one does not hold things up.
const GENERATING_TIME: Duration = Duration::from_secs(3);

/// The inputs from which a format is inferred, taken from the cases or from a generator.
pub struct Samples {
    pub texts: Vec<String>,
    origin: InputOrigin,
    /// Whether each answer has a line for each of the lines that its input's first number counts.
    answers_each_line: bool,
    /// How many cases were left out because they are too large or are not text.
    pub unread: usize,
}

impl Samples {
    /// Reads the cases' inputs, smallest first, up to `room` bytes in all. The cases that a search
    /// has saved are left out.
    pub fn of_cases(problem: &Problem, cases: &[&Case], mut room: Bytes) -> Result<Self> {
        let (cases, mut texts, mut counts) = (sample_cases(cases), Vec::new(), Vec::new());
        for case in &cases {
            let Some(text) = problem.text_rules.input(&case.input).whole_text(room)? else {
                continue;
            };
            room.0 -= text.len() as u64;
            if let Some(answer) = &case.answer
                && let Some(answer) =
                    problem.text_rules.answer(answer).whole_text(LARGEST_FITTED)?
                && let Some(Ok(count)) = text.split_whitespace().next().map(str::parse::<usize>)
            {
                counts.push((count, answer.trim().lines().count()));
            }
            texts.push(text);
        }
        let answers_each_line = counts.iter().all(|(count, lines)| lines >= count)
            && counts.iter().any(|(count, _)| *count > 1);
        Ok(Self {
            unread: cases.len() - texts.len(),
            texts,
            origin: InputOrigin::Cases,
            answers_each_line,
        })
    }

    /// Generates the inputs of the seeds from 1 to `count`. It stops early if they exceed `room`
    /// bytes in all, or take too long.
    pub fn of_generator(generator: &Generator, count: u64, mut room: Bytes) -> Result<Self> {
        let (started, mut texts) = (Instant::now(), Vec::new());
        for seed in (1..=count).take_while(|_| started.elapsed() < GENERATING_TIME) {
            let input = generator.generate(seed)?;
            let input = generator.runner.problem.text_rules.input(input.path());
            let Some(text) = input.whole_text(room)? else { break };
            room.0 -= text.len() as u64;
            texts.push(text);
        }
        Ok(Self { texts, origin: InputOrigin::Generator, answers_each_line: false, unread: 0 })
    }

    /// Adds one more input to the samples, unless it is among them.
    pub fn with(mut self, text: &str) -> Self {
        if !self.texts.iter().any(|known| known == text) {
            self.texts.push(text.into());
        }
        self
    }

    /// Infers a format that fits the samples and the user's `answers`. `None` if none fits.
    pub fn infer(&self, caution: Caution, answers: &Answers) -> Option<Inference> {
        let texts: Vec<_> = self.texts.iter().map(String::as_str).collect();
        let Self { origin, answers_each_line, .. } = *self;
        infer(&texts, InferenceRequest { origin, caution, answers_each_line, answers })
    }

    /// Says how many samples there are and of what kind, such as `3 cases`.
    pub fn in_words(&self) -> String {
        let noun = if self.origin == InputOrigin::Cases { "case" } else { "generated input" };
        counted(self.texts.len(), noun)
    }
}
