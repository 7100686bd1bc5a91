//! Parses a CMS task's `gen/cases.gen`. Like `gen/GEN` it lists the subtasks and their inputs, but
//! it can also declare several generators and validators, and constraints on their arguments.

use super::plan::{CasePlan, PlannedInput, by_lines, points, without_comment};
use crate::problem::case_set::Validation;
use crate::problem::formats::support::refuse;
use anyhow::{Context, Result, bail, ensure};
use regex::regex;
use std::collections::HashMap;
use std::path::PathBuf;

pub const FILE: &str = "gen/cases.gen";
/// The name of the generator and of the validator that a subtask uses unless it chooses another.
/// If no program has this name, the first one that is declared is used.
const USUAL: &str = "default";

/// A program that a `GEN` or `VAL` line declares: its path, and either the names of the generator's
/// parameters or the validator's arguments.
type DeclaredProgram = (PathBuf, Vec<String>);

/// The state of the parser as it goes through `gen/cases.gen` line by line.
#[derive(Default)]
struct Reader {
    plan: CasePlan,
    generators: HashMap<String, DeclaredProgram>,
    validators: HashMap<String, DeclaredProgram>,
    /// The name of the generator that was chosen for the rest of the current subtask, if any.
    generator: Option<String>,
    /// The constraints in force. Each is a list of alternating operands and operators, such as `1
    /// <= $N <= 100`.
    constraints: Vec<Vec<String>>,
    /// How many of `constraints` came before the first subtask, and so apply to every subtask.
    global_constraint_count: usize,
}

/// Parses the text of `gen/cases.gen` into a plan of subtasks and inputs.
pub fn read(text: &str) -> Result<CasePlan> {
    let mut reader = Reader::default();
    by_lines(text, FILE, |line| reader.line(without_comment(line)))?;
    Ok(reader.plan)
}

impl Reader {
    /// Handles one line: a command that starts with `:`, or arguments for the current generator.
    fn line(&mut self, line: &str) -> Result<()> {
        let Some(command) = line.strip_prefix(':').map(str::trim) else {
            let generator = self.generator.clone().unwrap_or(USUAL.into());
            return if line.is_empty() { Ok(()) } else { self.run(&generator, line) };
        };
        let (command, rest) = first_word(command);
        let (name, after_name) = first_word(rest);
        let program = || {
            let mut words = after_name.split_whitespace().map(String::from);
            (words.next().unwrap_or_default().into(), words.collect())
        };
        match command {
            "GEN" if after_name.is_empty() => self.generator = Some(name.into()),
            "GEN" => declare(&mut self.generators, name, program()),
            "VAL" if after_name.is_empty() => self.choose_validator(name)?,
            "VAL" => declare(&mut self.validators, name, program()),
            "CONSTRAINT" => {
                let tokens = regex!(r"[<>]=?|=|[^<>=\s]+");
                self.constraints
                    .push(tokens.find_iter(rest).map(|word| word.as_str().into()).collect());
            }
            "SUBTASK" => self.start_subtask(points(name)?, after_name)?,
            "STDEP" => {
                self.plan.current()?.includes.extend(rest.split_whitespace().map(String::from))
            }
            "COPY" => {
                self.plan.current()?;
                self.plan.add_input(PlannedInput::Copy(rest.into()));
            }
            "RUN" => self.run(name, after_name)?,
            _ => return refuse(format!("the command {command}")),
        }
        Ok(())
    }

    /// Adds a subtask, and drops the previous one's constraints and choice of generator.
    fn start_subtask(&mut self, points: f64, name: &str) -> Result<()> {
        if self.plan.subtasks.is_empty() {
            self.global_constraint_count = self.constraints.len();
        }
        self.constraints.truncate(self.global_constraint_count);
        self.generator = None;
        self.plan.add_subtask(points);
        self.plan.current()?.name =
            Some(name.split_whitespace().collect()).filter(|_| !name.is_empty());
        if self.validators.contains_key(USUAL) { self.choose_validator(USUAL) } else { Ok(()) }
    }

    /// Sets the current subtask's validator to the one called `name`, and fills in the variables,
    /// such as `$INPUT`, in the validator's arguments.
    fn choose_validator(&mut self, name: &str) -> Result<()> {
        let known = self.validators.get(name).cloned();
        let (path, mut arguments) =
            known.with_context(|| format!("no validator is called {name}"))?;
        if arguments.is_empty() {
            arguments = vec!["$INPUT".into(), "$ST_NUM".into()];
        }
        let mut variables = self.variables()?;
        variables.insert("INPUT".into(), Validation::INPUT.into());
        for argument in &mut arguments {
            if let Some(variable) = argument.strip_prefix('$') {
                let Some(value) = variables.get(variable) else {
                    return refuse(format!("{argument} as a validator's argument"));
                };
                argument.clone_from(value);
            }
        }
        self.plan.current()?.validator = Some((path, arguments));
        Ok(())
    }

    /// Returns the variables that describe the current subtask: `ST_NUM` and `ST_NAME`.
    fn variables(&mut self) -> Result<HashMap<String, String>> {
        let name = self.plan.current()?.name.clone().unwrap_or_default();
        let number = self.plan.subtasks.len() - 1;
        Ok([("ST_NUM".into(), number.to_string()), ("ST_NAME".into(), name)].into())
    }

    /// Adds an input that the generator `name` makes from the arguments in `line`. Fails if the
    /// arguments break a constraint.
    fn run(&mut self, name: &str, line: &str) -> Result<()> {
        let mut variables = self.variables()?;
        let (path, parameters) =
            self.generators.get(name).with_context(|| format!("no generator is called {name}"))?;
        let arguments = shlex::split(line).context("a quote is not closed")?;
        variables.extend(parameters.iter().cloned().zip(arguments.iter().cloned()));
        for constraint in &self.constraints {
            let holds = holds(constraint, &variables)?;
            ensure!(holds, "the arguments break the constraint {}", constraint.join(" "));
        }
        self.plan.add_input(PlannedInput::Run(Some(path.clone()), arguments));
        Ok(())
    }
}

/// Adds a generator or a validator to `known`. The first one is also the usual one, until another
/// is declared with the name `default`.
fn declare(known: &mut HashMap<String, DeclaredProgram>, name: &str, program: DeclaredProgram) {
    known.entry(USUAL.into()).or_insert(program.clone());
    known.insert(name.into(), program);
}

/// Whether a constraint is true for these values of the variables. As in task-maker, it is checked
/// only up to the first variable whose value is missing or is not a whole number.
fn holds(constraint: &[String], variables: &HashMap<String, String>) -> Result<bool> {
    let value = |operand: &String| -> Result<Option<i128>> {
        match operand.strip_prefix('$') {
            Some(name) => Ok(variables.get(name).and_then(|text| text.parse().ok())),
            None => operand
                .parse()
                .map(Some)
                .with_context(|| format!("{operand} is not a whole number")),
        }
    };
    for step in constraint.windows(3).step_by(2) {
        let (Some(left), Some(right)) = (value(&step[0])?, value(&step[2])?) else { break };
        let is_true = match &*step[1] {
            "<" => left < right,
            "<=" => left <= right,
            ">" => left > right,
            ">=" => left >= right,
            "=" => left == right,
            other => bail!("{other} in a constraint is not a comparison"),
        };
        if !is_true {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Splits `text` into its first word and the trimmed rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}
