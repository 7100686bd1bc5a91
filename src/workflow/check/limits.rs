//! Gets the format of a problem's inputs for `check` and `audit`, with the statement's limits. It
//! reads a format file if there is one. Otherwise it infers a format from the cases and, if it can,
//! asks the user for the limits and saves the result. A limit that nobody has given is reported as
//! a guess.

use crate::files::{create_new, stem_of, without_dots};
use crate::input::{Answers, Inference, MARK_OF_CHANCE, Question, QuestionKind};
use crate::judge::Judge;
use crate::model::{Doubt, Progress};
use crate::problem::InputFormat;
use crate::workflow::search::formats::{
    Formats, MARK_OF_GUESSES, MOST_SAMPLE_BYTES, SHARED_FORMAT, Samples, Trust, find_format,
    read_found_format,
};
use crate::workflow::session::Session;
use anyhow::{Result, anyhow};
use std::path::PathBuf;

/// A way to talk to the user, who has the problem's statement.
pub trait Dialogue {
    fn say(&self, line: &str);
    /// Shows a prompt, and returns the line that the user types, or `None` if they end the input.
    fn ask(&self, prompt: &str) -> Result<Option<String>>;
}

/// The format of a problem's inputs, and how much of it is known.
pub struct KnownFormat {
    pub formats: Formats,
    /// Whether an input of this format may be invalid, as some of the format is a guess.
    pub is_guess: bool,
    /// What a search by this format may miss, if the format is partly a guess or may be too strict.
    pub doubt: Option<Doubt>,
}

/// Returns the format by which inputs are made. The inner `Err` says why there is none.
pub fn formats_of(
    session: &Session,
    judge: &Judge,
    dialogue: Option<&dyn Dialogue>,
) -> Result<Result<KnownFormat, String>> {
    let (problem, has_validator) = (judge.problem, judge.runner.has_validator());
    if let Some(declared) = &problem.input_format {
        return Ok(Ok(KnownFormat::of_file(declared, has_validator)));
    }
    if let Some(path) = find_format(problem, judge.programs.solutions[0].solution.path()) {
        let found = read_found_format(problem, &path)?;
        let found = found.map_err(|why| {
            let advice = "each line of a format stands for a line of the input; `cpjudge infer` prints one that fits";
            anyhow!("{} cannot be used, as {why}\n{advice}", path.display())
        })?;
        return Ok(Ok(KnownFormat::of_file(&found, has_validator)));
    }
    let (path, samples) =
        (place_for_format(judge), Samples::of_cases(problem, &judge.cases, MOST_SAMPLE_BYTES)?);
    let infer = |answers: &Answers| {
        Formats::inferred(&samples, has_validator, answers)
            .filter(|(formats, _)| formats.trust != Trust::Rough)
    };
    let Some((mut formats, mut inference)) = infer(&Answers::default()) else {
        return Ok(Err(match samples.texts.is_empty() {
            true => "there is no case to learn the input's format from".into(),
            false => format!("no format fits the {}", samples.in_words()),
        }));
    };
    let mut is_confirmed = false;
    if let Some(dialogue) =
        dialogue.filter(|_| session.packed.is_none() && !inference.questions.is_empty())
    {
        judge.options.report_progress(Progress::Done);
        dialogue.say(&format!(
            "The input seems to have this format, judging by {}:",
            samples.in_words()
        ));
        inference
            .description
            .lines()
            .for_each(|line| dialogue.say(&format!("  {}", without_comment(line))));
        dialogue.say("Type the statement's limits, such as 2..10^9. Enter skips one.\nA lone number, such as 2e5, confirms the lower end that is shown.");
        if let Some(answered) = interview(dialogue, &inference, infer)? {
            (formats, inference) = answered;
            create_new(&path, file_text(&inference, &samples).as_bytes())?;
            dialogue
                .say(&format!("saved {}; edit it if the format is not right\n", path.display()));
            is_confirmed = true;
        }
    }
    let guesses = guessed_limits(&inference);
    let doubt = match (guesses.is_empty(), is_confirmed) {
        (true, true) => None,
        (true, false) => Some(Doubt::FormatIsInferred(path)),
        (false, _) => Some(Doubt::LimitsAreGuessed(guesses.join(", "), path)),
    };
    Ok(Ok(KnownFormat { formats, is_guess: doubt.is_some() && !has_validator, doubt }))
}

impl KnownFormat {
    fn of_file(file: &InputFormat, has_validator: bool) -> Self {
        let formats = Formats::declared(file);
        let doubt = (formats.trust != Trust::Certain)
            .then(|| Doubt::FormatSaysItGuesses(file.path.clone()));
        // A property that is too strict hides failures, but makes no input invalid.
        let marked = file.description.lines().filter_map(|line| line.split_once(MARK_OF_CHANCE));
        let unsure = Vec::from_iter(marked.map(|(_, properties)| properties)).join("; ");
        let too_strict =
            (!unsure.is_empty()).then(|| Doubt::FormatMayBeTooStrict(file.path.clone(), unsure));
        Self { formats, is_guess: doubt.is_some() && !has_validator, doubt: doubt.or(too_strict) }
    }
}

/// Returns where the format of the solution's problem should be saved. That is beside the solution,
/// unless the problem has a solutions folder and is no part of a round: its solutions then share
/// one file in the problem's folder.
pub fn place_for_format(judge: &Judge) -> PathBuf {
    let problem = judge.problem;
    let is_shared = problem.solutions_folder.is_some() && problem.extent.part().is_none();
    without_dots(&match judge.programs.solutions[0].solution.path().filter(|_| !is_shared) {
        Some(source) => source.with_file_name(format!("{}.format", stem_of(source))),
        None => problem.root.join(SHARED_FORMAT),
    })
}

/// Asks the open questions one by one, starting with those of `first`. `infer` gives the format for
/// some answers, or `None` if the samples do not fit them. Returns the last format, or `None` if
/// the user ends the input.
fn interview(
    dialogue: &dyn Dialogue,
    first: &Inference,
    infer: impl Fn(&Answers) -> Option<(Formats, Inference)>,
) -> Result<Option<(Formats, Inference)>> {
    let (mut answers, mut questions) = (Answers::default(), first.questions.clone());
    while let Some(question) = questions.iter().find(|question| !answers.has(question)).cloned() {
        let Some(typed) = dialogue.ask(&prompt(&question))? else { return Ok(None) };
        let Some(more) = answers.with(&question, &typed) else { continue };
        match infer(&more).filter(|(_, inference)| inference.is_rough == first.is_rough) {
            Some((_, inference)) => (answers, questions) = (more, inference.questions),
            None => dialogue.say("  that is not a limit, or the samples break it"),
        }
    }
    Ok(infer(&answers))
}

fn prompt(Question { subject, kind }: &Question) -> String {
    match kind {
        QuestionKind::Range(guess) => format!("  {subject} (guessed {guess}): "),
        QuestionKind::Promise => format!("  {subject}: does the statement promise that? [y/N] "),
        QuestionKind::Sum => format!("  {subject} over all tests (Enter if it has no limit): "),
    }
}

/// Returns each limit of an inferred format that is a guess, such as `n: 1..10`.
fn guessed_limits(inference: &Inference) -> Vec<String> {
    let guess = |question: &Question| match &question.kind {
        QuestionKind::Range(guess) => Some(format!("{}: {guess}", question.subject)),
        QuestionKind::Promise | QuestionKind::Sum => None,
    };
    inference.questions.iter().filter_map(guess).collect()
}

/// Returns the text of the format file to save, whose comments say what is still a guess.
fn file_text(inference: &Inference, samples: &Samples) -> String {
    let mut text = format!(
        "# The shape is inferred from {}. Check it against the statement.\n",
        samples.in_words()
    );
    let guesses = guessed_limits(inference);
    if !guesses.is_empty() {
        text += &format!(
            "# These limits {MARK_OF_GUESSES}; correct them and delete this line: {}\n",
            guesses.join(", ")
        );
    }
    text + &inference.description
}

/// Returns a line of an inferred format without the comment on its weak properties.
fn without_comment(line: &str) -> &str {
    line.split("  # ").next().unwrap_or(line)
}
