//! Turns the inputs of a CMS task's `CasePlan` into cases and score groups. Each case is validated
//! once for every subtask that it is in.

use super::plan::{CasePlan, PlannedInput, Subtask};
use super::programs::TaskPrograms;
use crate::files::{name_of, relative_to};
use crate::language::Source;
use crate::model::{Aggregation, ScoreGroup, Scoring};
use crate::problem::case_set::recipe::{
    AnswerSource, Checksums, Generation, InputFrom, PendingCases,
};
use crate::problem::case_set::{Case, CaseId, CaseRules, CaseSet, Store, Validation};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const GENERATORS: [&str; 2] = ["gen/generator", "gen/generatore"];
const VALIDATORS: [&str; 2] = ["gen/validator", "gen/valida"];

/// Builds the cases of a CMS task from its plan.
pub struct Reader<'a, 'b> {
    pub root: &'a Path,
    pub plan: &'a CasePlan,
    pub programs: &'a mut TaskPrograms<'b>,
    /// Gives paths and recipes to the cases that have to be generated.
    pub pending: &'a mut PendingCases,
    /// The solution that writes the answers, if the task has one.
    pub reference: Option<Arc<Source>>,
    /// The missing files that `gen/` names, one for each case that falls back on its stored input
    /// and answer for that reason.
    pub missing: Vec<PathBuf>,
}

/// The cases of a CMS task, with the validators that check them and the scoring of its subtasks.
pub struct TaskCases {
    pub case_set: CaseSet,
    pub validators: Vec<Source>,
    pub scoring: Scoring,
}

/// Returns where CMS keeps the input and the answer of the case with index `place`, relative to the
/// task.
pub fn stored_paths(place: usize) -> [PathBuf; 2] {
    ["input", "output"].map(|kind| format!("{kind}/{kind}{place}.txt").into())
}

impl Reader<'_, '_> {
    /// Builds a case for each planned input and a group for each subtask. `aggregation` says how a
    /// subtask's score follows from those of its cases.
    pub fn read(&mut self, aggregation: &Aggregation) -> Result<TaskCases> {
        let plan = self.plan;
        let generator = self.programs.find(&GENERATORS)?;
        let mut cases = Vec::new();
        for (place, input) in plan.inputs.iter().enumerate() {
            let home = plan.subtasks.iter().position(|subtask| subtask.inputs.contains(&place));
            let name = match home.filter(|_| !plan.is_undivided) {
                Some(home) => format!("{}/{place}", plan.name_of(home)),
                None => place.to_string(),
            };
            let case = self.case(&name, place, input, generator.as_deref());
            cases.push(Case {
                published_as: Some(stored_paths(place)),
                ..case.with_context(|| format!("case {name}"))?
            });
        }

        let usual_validator = self.programs.find(&VALIDATORS)?;
        let (mut validators, mut scored) = (Vec::<Source>::new(), Vec::new());
        for (place, subtask) in plan.subtasks.iter().enumerate() {
            let included = plan.closure(place)?.into_iter();
            let inputs: BTreeSet<_> =
                included.flat_map(|own| plan.subtasks[own].inputs.clone()).collect();
            let own = subtask.validator.clone().map(|(path, words)| (self.root.join(path), words));
            let usual = || Some((usual_validator.clone()?, CasePlan::usual_arguments(place)));
            if let Some((path, arguments)) = own.or_else(usual) {
                let source = self.programs.helper(&path)?;
                let namesake =
                    validators.iter().find(|known| name_of(&known.path) == name_of(&path));
                ensure!(
                    namesake.is_none_or(|known| known.path == source.path),
                    "two validators are called {}",
                    name_of(&path)
                );
                validators.extend(namesake.is_none().then(|| Source::clone(&source)));
                for input in &inputs {
                    let mut environment = vec![
                        ("TM_SUBTASK".into(), place.to_string()),
                        ("TM_TESTCASE".into(), input.to_string()),
                    ];
                    environment
                        .extend(subtask.name.clone().map(|name| ("TM_SUBTASK_NAME".into(), name)));
                    let rules: &mut CaseRules = Arc::make_mut(&mut cases[*input].rules);
                    rules.validations.push(Validation {
                        validator: name_of(&path),
                        arguments: arguments.clone(),
                        environment,
                    });
                }
            }
            scored.push((plan.name_of(place), subtask.points, inputs));
        }
        if let Some(stated) = &plan.scored_subtasks {
            let name = |place| match stated.len() == plan.subtasks.len() {
                true => plan.name_of(place),
                false => format!("group{}", place + 1),
            };
            let own = |(place, it): (usize, &Subtask)| {
                (name(place), it.points, it.inputs.iter().copied().collect())
            };
            scored = stated.iter().enumerate().map(own).collect();
        }
        // A task may keep an empty subtask for samples that it does not have.
        scored.retain(|(_, points, inputs)| *points > 0.0 || !inputs.is_empty());

        let mut groups = Vec::new();
        for (name, points, inputs) in &scored {
            let names: Vec<_> = inputs.iter().map(|input| &*cases[*input].name).collect();
            groups.push(ScoreGroup::subtask(name, *points, aggregation.clone(), &names));
        }
        let mut case_set =
            CaseSet::new(cases, Store::Package, format!("{}/gen or input", self.root.display()));
        for (name, _, inputs) in scored {
            case_set = case_set.with_group(&name, inputs.into_iter().map(CaseId).collect());
        }
        // A case from outside the task is validated with the subtask number 0, as task-maker does
        // it.
        let call = |path: PathBuf| Validation {
            validator: name_of(&path),
            arguments: vec![Validation::INPUT.into(), "0".into()],
            environment: Vec::new(),
        };
        let usual = CaseRules {
            validations: usual_validator.map(call).into_iter().collect(),
            ..CaseRules::default()
        };
        Ok(TaskCases {
            case_set: case_set.with_usual_rules(usual.into()),
            validators,
            scoring: Scoring::sum_of(groups, |_| true),
        })
    }

    /// Builds the case for the planned input with index `place`. The case uses stored files or gets
    /// a recipe, depending on which files and programs the task has.
    fn case(
        &mut self,
        name: &str,
        place: usize,
        input: &PlannedInput,
        usual_generator: Option<&Path>,
    ) -> Result<Case> {
        let [stored_input, stored_answer] = stored_paths(place).map(|path| self.root.join(path));
        let is_whole = stored_input.is_file() && stored_answer.is_file();
        let needed = match (input, usual_generator) {
            (PlannedInput::Copy(path), Some(_)) | (PlannedInput::Run(Some(path), _), _) => {
                Some(path)
            }
            _ => None,
        };
        let missing = needed.filter(|path| is_whole && !self.root.join(path).is_file());
        // CMS itself imports the stored files, so a task may have no reference at all.
        if is_whole && (missing.is_some() || self.reference.is_none()) {
            self.missing.extend(missing.filter(|_| self.reference.is_some()).cloned());
            return Ok(Case::new(name, &stored_input, Some(&stored_answer)));
        }
        let input = match (input, usual_generator) {
            (PlannedInput::Copy(path), _)
                if usual_generator.is_some() || !stored_input.is_file() =>
            {
                InputFrom::File(self.root.join(path))
            }
            (PlannedInput::Run(Some(path), arguments), _) => {
                self.run(&self.root.join(path), arguments)?
            }
            (PlannedInput::Run(None, arguments), Some(path)) => self.run(path, arguments)?,
            // A task that is only meant for CMS has its cases, and nothing that makes them.
            _ if is_whole => {
                return Ok(Case::new(name, &stored_input, Some(&stored_answer)));
            }
            _ => {
                ensure!(
                    stored_input.is_file(),
                    "there is no {}.*, and no {}",
                    GENERATORS[0],
                    stored_input.display()
                );
                InputFrom::File(stored_input.clone())
            }
        };
        if let InputFrom::File(file) = &input {
            ensure!(file.is_file(), "{} does not exist", file.display());
            if self.reference.is_none() && stored_answer.is_file() {
                return Ok(Case::new(name, file, Some(&stored_answer)));
            }
        }
        let reference =
            self.reference.clone().context("there is no sol/solution.* to write its answer")?;
        let case = self.pending.case(
            name,
            input,
            AnswerSource::Reference(reference),
            Checksums::default(),
        )?;
        Ok(case.falling_back_on([stored_input, stored_answer]))
    }

    /// Returns the part of a recipe that gets an input by running `generator` with `arguments`.
    fn run(&mut self, generator: &Path, arguments: &[String]) -> Result<InputFrom> {
        let name = relative_to(generator, self.root).display().to_string();
        Ok(InputFrom::Run(Generation::printing(
            self.programs.helper(generator)?,
            &name,
            arguments.into(),
        )))
    }
}
