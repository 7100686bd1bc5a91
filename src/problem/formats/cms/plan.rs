//! Defines `CasePlan`, the common form of a CMS task's subtasks and inputs whichever file lists
//! them, and the helpers that the parsers of those files share.

use crate::problem::case_set::Validation;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::path::PathBuf;

const USUAL_POINTS: f64 = 100.0;

/// The subtasks of a CMS task and the origin of each input, before they are turned into cases.
#[derive(Default)]
pub struct CasePlan {
    pub subtasks: Vec<Subtask>,
    pub inputs: Vec<PlannedInput>,
    /// Whether the task declares no subtask, so that one implicit subtask holds every input.
    pub is_undivided: bool,
    /// The subtasks that give the scores, if `task.yaml` states others than `gen/` does.
    pub scored_subtasks: Option<Vec<Subtask>>,
}

/// One subtask of a CMS task: its points, its inputs and its validator.
#[derive(Default)]
pub struct Subtask {
    pub name: Option<String>,
    pub points: f64,
    /// The subtask's own inputs, as indices into `CasePlan::inputs`.
    pub inputs: Vec<usize>,
    /// The names of the subtasks whose inputs also belong to this one. `*` means all
    /// subtasks, later ones too.
    pub includes: Vec<String>,
    /// The path and the arguments of the subtask's validator, or `None` for the task's usual
    /// validator.
    pub validator: Option<(PathBuf, Vec<String>)>,
}

/// Where the input of one case comes from. Paths are relative to the task's folder.
pub enum PlannedInput {
    /// The input is a copy of this file.
    Copy(PathBuf),
    /// A generator prints the input when given these arguments. Without a path, it is the task's
    /// usual generator.
    Run(Option<PathBuf>, Vec<String>),
    /// The input is already stored as `input/inputN.txt`.
    Stored,
}

impl CasePlan {
    pub fn add_subtask(&mut self, points: f64) {
        self.is_undivided = false;
        self.subtasks.push(Subtask { points, ..Subtask::default() });
    }

    /// Adds an input to the latest subtask. If there is none yet, it starts an implicit subtask
    /// that is worth 100 points.
    pub fn add_input(&mut self, input: PlannedInput) {
        if self.subtasks.is_empty() {
            self.add_subtask(USUAL_POINTS);
            self.is_undivided = true;
        }
        let place = self.inputs.len();
        self.subtasks.last_mut().into_iter().for_each(|subtask| subtask.inputs.push(place));
        self.inputs.push(input);
    }

    /// Returns the arguments of all the runs of generators.
    pub fn arguments(&self) -> impl Iterator<Item = &String> {
        self.inputs.iter().flat_map(|input| match input {
            PlannedInput::Run(_, arguments) => &arguments[..],
            PlannedInput::Copy(_) | PlannedInput::Stored => &[],
        })
    }

    /// Returns the latest subtask, or an error if there is none yet.
    pub fn current(&mut self) -> Result<&mut Subtask> {
        self.subtasks.last_mut().context("it comes before the first subtask")
    }

    /// Returns the name of the subtask with index `place`. The name that the task gives it is used
    /// if no other subtask has that name and it consists of letters, digits, `_` and `-`. Otherwise
    /// the name is `subtaskN`, counting from 1.
    pub fn name_of(&self, place: usize) -> String {
        let is_plain = |name: &&String| {
            name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
                && self.subtasks.iter().filter(|other| other.name.as_ref() == Some(name)).count()
                    == 1
        };
        let own = self.subtasks[place].name.as_ref().filter(is_plain);
        own.cloned().unwrap_or(format!("subtask{}", place + 1))
    }

    /// Returns the indices of the subtask at `place` and of every subtask that it includes,
    /// directly or through others.
    pub fn closure(&self, place: usize) -> Result<BTreeSet<usize>> {
        let (mut found, mut open) = (BTreeSet::new(), vec![place]);
        while let Some(next) = open.pop() {
            if !found.insert(next) {
                continue;
            }
            for name in &self.subtasks[next].includes {
                match self.subtasks.iter().position(|other| other.name.as_ref() == Some(name)) {
                    _ if name == "*" => open.extend(0..self.subtasks.len()),
                    Some(included) => open.push(included),
                    None => {
                        bail!("{} depends on {name}, which is not a subtask", self.name_of(next))
                    }
                }
            }
        }
        Ok(found)
    }

    /// Returns the arguments that task-maker gives the usual validator for the subtask at `place`:
    /// the input, and the subtask's number from 1.
    pub fn usual_arguments(place: usize) -> Vec<String> {
        vec![Validation::INPUT.into(), (place + 1).to_string()]
    }
}

/// Calls `read` on each trimmed line of `text`, and adds `file` and the line number to an error.
pub fn by_lines(text: &str, file: &str, mut read: impl FnMut(&str) -> Result<()>) -> Result<()> {
    for (number, line) in (1..).zip(text.lines()) {
        read(line.trim()).with_context(|| format!("{file}, line {number}"))?;
    }
    Ok(())
}

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Parses a number of points, which must be from 0 to 1e9.
pub fn points(text: &str) -> Result<f64> {
    let points = text.parse().ok().filter(|points| (0.0..=1e9).contains(points));
    points.with_context(|| format!("`{text}` is not a number of points"))
}
