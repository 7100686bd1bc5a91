//! Describes how generated cases are made, and reserves the paths at which their files will appear.
//! A format only writes a [`Recipe`]; the judge runs it.

use super::Case;
use crate::files::Scratch;
use crate::language::Source;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How the input and the answer of a generated case are made. Once a file is made, a link to it
/// appears at the path that the case has for it.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The run of a generator that makes the input, or `None` if the input is stored.
    pub generation: Option<Generation>,
    pub answering: AnswerSource,
    pub checksums: Checksums,
    /// The input and the answer as the package stores them, if it has both. They are judged if a
    /// generator or the reference cannot be run.
    pub stored: Option<[PathBuf; 2]>,
}

/// One run of a generator, and where to find the files that it makes.
#[derive(Clone, Debug)]
pub struct Generation {
    pub generator: Arc<Source>,
    /// The generator's name in messages.
    pub name: String,
    /// The folder in which the format's own tool keeps the compiled generator. It is set if the
    /// generator may look for that folder in its own path.
    pub started_from: Option<PathBuf>,
    /// The arguments of each try. The first run that does not fail counts.
    pub tries: Vec<Vec<String>>,
    /// The arguments with `{seed}` in place of the seed, if another seed gives another valid input.
    pub with_any_seed: Option<Vec<String>>,
    /// The run whose output is this one's standard input, as `first` is in `first | second`.
    pub piped_from: Option<Box<Generation>>,
    /// The places where the run may leave the input. The first place that has one is used.
    pub input: Vec<GeneratorOutput>,
    /// The name of a file that becomes the answer, if the run leaves it.
    pub answer: Option<String>,
    /// Inspects the folder of files that the run left, and returns an error message if cpjudge
    /// cannot honour one of them.
    pub objection: fn(&Path) -> Option<String>,
}

/// A place where a generator may put the input that it makes.
#[derive(Clone, Debug)]
pub enum GeneratorOutput {
    /// The generator's standard output.
    Printed,
    /// The file of this name in the generator's working folder.
    File(String),
}

/// Where a generated case's answer comes from if the generator does not write an answer file.
#[derive(Clone, Debug, Default)]
pub enum AnswerSource {
    /// No answer is made: it is stored, or the case has none.
    #[default]
    StoredOrNone,
    /// The answer is what this reference solution prints.
    Reference(Arc<Source>),
    /// The answer is an empty file.
    Empty,
    /// The generator must write the answer, as nothing else can.
    Generator,
}

/// The SHA-256 sums, in hex, that a package promises for a generated case's files.
#[derive(Clone, Debug, Default)]
pub struct Checksums {
    pub input: Option<String>,
    pub answer: Option<String>,
}

impl Generation {
    /// Describes a generator that runs once with `arguments`, and prints the case's input on its
    /// standard output. `name` is what messages call the generator.
    pub fn printing(generator: Arc<Source>, name: &str, arguments: Vec<String>) -> Self {
        Self {
            generator,
            name: name.into(),
            started_from: None,
            tries: vec![arguments],
            with_any_seed: None,
            piped_from: None,
            input: vec![GeneratorOutput::Printed],
            answer: None,
            objection: |_| None,
        }
    }

    /// Returns the shell command line that runs this generator with `arguments`. If another
    /// generator is piped into this one, the line has both, as in `first 1 | second 2`.
    pub fn line(&self, arguments: &[String]) -> String {
        let words = || [&self.name].into_iter().chain(arguments).map(String::as_str);
        let own = shlex::try_join(words()).unwrap_or_else(|_| Vec::from_iter(words()).join(" "));
        match &self.piped_from {
            Some(first) => format!("{} | {own}", first.line(&first.tries[0])),
            None => own,
        }
    }
}

impl Recipe {
    /// Returns the reference solution that makes the answer, if one does.
    pub fn reference(&self) -> Option<&Arc<Source>> {
        match &self.answering {
            AnswerSource::Reference(reference) => Some(reference),
            AnswerSource::StoredOrNone | AnswerSource::Empty | AnswerSource::Generator => None,
        }
    }

    pub fn keeps_stored_answer(&self) -> bool {
        matches!(self.answering, AnswerSource::StoredOrNone)
    }

    /// Lists the runs of generators that make the input, the last of a pipeline first.
    pub fn runs(&self) -> impl Iterator<Item = &Generation> {
        std::iter::successors(self.generation.as_ref(), |run| run.piped_from.as_deref())
    }

    /// Returns the sources of all the programs that make the case: generators and the reference.
    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        self.runs().map(|run| &run.generator).chain(self.reference()).map(Arc::as_ref)
    }
}

impl Case {
    /// Returns the case with `stored`, an input and an answer, to fall back on if its recipe cannot
    /// run. Nothing changes unless the case has a recipe and both files exist.
    pub fn falling_back_on(mut self, stored: [PathBuf; 2]) -> Self {
        if let Some(recipe) = self.recipe.as_mut().filter(|_| stored.iter().all(|it| it.is_file()))
        {
            Arc::make_mut(recipe).stored = Some(stored);
        }
        self
    }
}

/// Splits a command line by shell rules into the generator's name and its arguments.
pub fn split_command(line: &str) -> Result<(String, Vec<String>)> {
    // No `#` starts a comment here, so each is hidden as NUL, which no argument can hold.
    let words = shlex::split(&line.replace('#', "\0")).unwrap_or_default();
    let mut words = words.into_iter().map(|word| word.replace('\0', "#"));
    let name = words.next().with_context(|| {
        format!("`{line}` is not a command: it is empty, or has a quote that is not closed")
    })?;
    Ok((name, words.collect()))
}

/// The most cases that a problem may generate. A problem that asks for more fails to load. Stored
/// cases do not count.
pub const MOST_GENERATED_CASES: usize = 100_000;

/// Where a case's input comes from.
pub enum InputFrom {
    File(PathBuf),
    Run(Generation),
}

/// Creates cases that have yet to be generated, and reserves paths for their files in a temporary
/// folder.
pub struct PendingCases {
    pub folder: Scratch,
    count: usize,
}

impl PendingCases {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: Scratch::folder()?, count: 0 })
    }

    /// Creates a case with a recipe, and reserves paths for the files that the recipe makes. With
    /// [`AnswerSource::StoredOrNone`], the case has no answer. Fails if there would be more than
    /// [`MOST_GENERATED_CASES`].
    pub fn case(
        &mut self,
        name: &str,
        input: InputFrom,
        answering: AnswerSource,
        checksums: Checksums,
    ) -> Result<Case> {
        self.count += 1;
        ensure!(
            self.count <= MOST_GENERATED_CASES,
            "there are more than {MOST_GENERATED_CASES} cases to generate"
        );
        let place = |kind: &str| self.folder.path().join(format!("{}.{kind}", self.count));
        let (input, generation) = match input {
            InputFrom::File(file) => (file, None),
            InputFrom::Run(generation) => (place("in"), Some(generation)),
        };
        let answer = (!matches!(answering, AnswerSource::StoredOrNone)).then(|| place("ans"));
        let recipe = Some(Arc::new(Recipe { generation, answering, checksums, stored: None }));
        Ok(Case { recipe, ..Case::new(name, &input, answer.as_deref()) })
    }
}
