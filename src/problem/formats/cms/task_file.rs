//! Reads a CMS task's `task.yaml`, which gives the limits and the names of the input and output
//! files, and may give the scoring.

use super::plan::{CasePlan, PlannedInput, Subtask, points};
use crate::comparison::Mode;
use crate::model::{Aggregation, Bytes, Doubt};
use crate::problem::formats::support::{self, refuse};
use crate::problem::formats::yaml::{self, text};
use crate::problem::judging::protocol::Protocol;
use crate::problem::settings::{FileName, Settings};
use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::Regex;
use serde_json::{Map, Value};
use std::path::Path;

/// The names that the task file may have, in order of preference. task-maker writes the second from
/// the first.
pub const FILES: [&str; 2] = ["task.yaml.orig", "task.yaml"];

/// The keys of the task file that affect verdicts or scores. A key that looks like a misspelling of
/// one of them gets a doubt.
const KEYS: [&str; 10] = [
    "time_limit",
    "timeout",
    "memory_limit",
    "memlimit",
    "infile",
    "outfile",
    "n_input",
    "score_type",
    "score_type_parameters",
    "total_value",
];

/// The parsed `task.yaml` or `task.yaml.orig` of a CMS task.
pub struct TaskFile {
    keys: Map<String, Value>,
    /// Whether the file is `task.yaml.orig`, which only task-maker reads. `infile` and `outfile`
    /// then default to the standard streams instead of `input.txt` and `output.txt`.
    pub is_for_task_maker: bool,
}

impl TaskFile {
    pub fn read(file: &Path) -> Result<Self> {
        Ok(Self {
            keys: yaml::read(file, &Default::default())?,
            is_for_task_maker: file.ends_with(FILES[0]),
        })
    }

    /// Returns a doubt for each key that looks like a misspelling of one that affects results.
    pub fn misspelt_keys(&self, file: &str) -> Vec<Doubt> {
        support::misspelt_keys(self.keys.keys().map(String::as_str), &KEYS, file)
    }

    /// Returns the value, as text, of the first of the keys `names` that is present. A key has
    /// several names because old tasks use others, some in Italian.
    fn get(&self, names: &[&str]) -> Option<String> {
        let value = names.iter().find_map(|name| self.keys.get(*name))?;
        Some(if value.is_null() { String::new() } else { text(value) })
    }

    /// Like `get`, but parses the value as a number. An empty value counts as absent.
    fn number(&self, names: &[&str]) -> Result<Option<f64>> {
        let number =
            |text: String| text.parse().with_context(|| format!("{} is not a number", names[0]));
        self.get(names).filter(|text| !text.is_empty()).map(number).transpose()
    }

    /// Returns the settings that the file states. Without a checker, outputs are compared line by
    /// line.
    pub fn settings(&self, has_checker: bool) -> Result<Settings> {
        let file = |key, usual: &str| {
            let usual = if self.is_for_task_maker { "" } else { usual };
            let name =
                Some(self.get(&[key]).unwrap_or(usual.into())).filter(|name| !name.is_empty());
            name.map(|name| name.parse::<FileName>().map_err(|why| anyhow!("{key}: {why}")))
                .transpose()
        };
        let mebibytes = self.number(&["memory_limit", "memlimit"])?;
        ensure!(
            mebibytes.is_none_or(|size| (1.0..=1e7).contains(&size)),
            "memory_limit makes no sense"
        );
        Ok(Settings {
            name: self.get(&["name", "nome_breve"]),
            time_limit: self
                .number(&["time_limit", "timeout"])?
                .map(support::time_limit)
                .transpose()?,
            memory_limit: mebibytes.map(|size| Bytes::mib(size as u64)),
            input_file: file("infile", "input.txt")?,
            output_file: file("outfile", "output.txt")?,
            compare: (!has_checker).then_some(Mode::Lines),
            protocol: Some(Protocol::Cms),
            ..Settings::default()
        })
    }

    /// Returns the number of cases that `n_input` states, if it is there.
    pub fn input_count(&self) -> Result<Option<usize>> {
        Ok(self.number(&["n_input"])?.map(|count| count as usize))
    }

    /// Returns how a subtask's score follows from those of its cases, according to `score_type`.
    pub fn aggregation(&self, plan: &CasePlan, has_checker: bool) -> Result<Aggregation> {
        match self.get(&["score_type"]).map(|name| name.to_lowercase()).as_deref() {
            None if plan.subtasks.len() == 1 => Ok(Aggregation::Sum),
            None | Some("min" | "groupmin") => Ok(Aggregation::Min),
            Some("sum") => Ok(Aggregation::Sum),
            // Of outcomes that are all 0 or 1, the product is the least.
            Some("groupmul") if !has_checker => Ok(Aggregation::Min),
            Some(_) => refuse(format!("the score_type {}", text(&self.keys["score_type"]))),
        }
    }

    /// Sets the scoring of `plan` from this file, which may state subtasks, the points for each
    /// case, or the total points. If the plan has subtasks of its own, their scoring is replaced
    /// only by a `task.yaml` that has all of `score_type`, `score_type_parameters` and `n_input`.
    pub fn apply_scoring(&self, plan: &mut CasePlan) -> Result<()> {
        let count = plan.inputs.len();
        if !plan.is_undivided && count > 0 {
            let keys = ["score_type", "score_type_parameters", "n_input"];
            if !self.is_for_task_maker && keys.iter().all(|key| self.keys.contains_key(*key)) {
                let mut stated = CasePlan::default();
                (0..count).for_each(|_| stated.add_input(PlannedInput::Stored));
                self.apply_scoring(&mut stated)?;
                plan.scored_subtasks = Some(stated.subtasks);
            }
            return Ok(());
        }
        match self.keys.get("score_type_parameters") {
            _ if count == 0 => {}
            Some(Value::Array(subtasks)) => {
                let mut start = 0;
                let read = |stated| subtask(stated, &mut start, count);
                plan.subtasks = subtasks
                    .iter()
                    .map(read)
                    .collect::<Result<_>>()
                    .context("score_type_parameters")?;
                plan.is_undivided = false;
            }
            Some(each @ Value::String(_)) => {
                plan.current()?.points = points(&text(each))? * count as f64
            }
            _ => {
                if let Some(total) = self.get(&["total_value"]) {
                    plan.current()?.points = points(&total)?;
                }
            }
        }
        Ok(())
    }
}

/// Parses one subtask of `score_type_parameters`, for a task with `count` cases. `[points, n]`
/// takes the next n cases from `start`, and advances `start`. `[points, regex]` takes the cases
/// whose numbers, written as `000`, `001` and so on, match.
fn subtask(stated: &Value, start: &mut usize, count: usize) -> Result<Subtask> {
    let Some([worth, members, ..]) = stated.as_array().map(Vec::as_slice) else {
        bail!("a subtask should be [points, cases]");
    };
    let members = text(members);
    let inputs = match members.parse::<usize>() {
        Ok(length) if !members.starts_with('0') => {
            ensure!(length <= count - *start, "the subtasks have more than the {count} cases");
            *start += length;
            (*start - length..*start).collect()
        }
        _ => {
            let pattern = Regex::new(&format!("^(?:{members})"))?;
            (0..count).filter(|place| pattern.is_match(&format!("{place:03}"))).collect()
        }
    };
    Ok(Subtask { points: points(&text(worth))?, inputs, ..Subtask::default() })
}
