//! Makes the cases that have a recipe: in parallel, through the cache, and outside the package.
//! `maker` makes one case, and `runs` starts the generators and references.

mod maker;
mod runs;

use super::helper::HelperRole;
use super::options::JudgeOptions;
use super::parallel::in_parallel;
use super::programs::Programs;
use super::runner::CaseRunner;
use crate::exec::Cancelled;
use crate::files::{is_blank, name_of};
use crate::language::Source;
use crate::model::{Doubt, Progress, counted};
use crate::problem::{Case, CaseId, Method, Recipe};
use anyhow::{Result, ensure};
use maker::{BuiltHelpers, CaseMaker};
use runs::HelperFault;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The result of making the cases that have a recipe.
#[derive(Default)]
pub struct GenerationResult {
    /// Why cases could not be made, with one message for each generator or reference at fault.
    pub faults: Vec<String>,
    /// The cases that could not be made, each with the first line of its message in `faults`.
    pub spoiled: BTreeMap<CaseId, String>,
    /// The files that the generators and the references were built from.
    pub inputs: Vec<PathBuf>,
    pub doubts: Vec<Doubt>,
}

/// A case that its recipe did not make.
struct Unmade<'a> {
    case: &'a Case,
    /// The generator or reference that is to blame.
    culprit: String,
    message: String,
    /// Whether the case's stored files are judged instead.
    is_stored: bool,
}

impl GenerationResult {
    /// Returns the doubts, or fails if some case could not be made.
    pub fn into_doubts(self) -> Result<Vec<Doubt>> {
        ensure!(self.faults.is_empty(), "{}", self.faults.join("\n"));
        Ok(self.doubts)
    }

    /// Records the cases that were not made. Of those that share a culprit, only the first one's
    /// message is told.
    fn record(&mut self, mut unmade: Vec<Unmade>) {
        unmade.sort_by_key(|it| (it.is_stored, it.culprit.clone()));
        for alike in unmade.chunk_by(|a, b| (a.is_stored, &a.culprit) == (b.is_stored, &b.culprit))
        {
            let (mut message, others) = (alike[0].message.clone(), alike.len() - 1);
            if alike[0].is_stored {
                self.doubts
                    .push(Doubt::StoredCasesJudged(counted(alike.len(), "stored case"), message));
                continue;
            }
            let first_line = message.lines().next().unwrap_or_default().to_owned();
            self.spoiled.extend(alike.iter().map(|it| (it.case.id, first_line.clone())));
            if others > 0 {
                message += &format!("\n{} cannot be made either", counted(others, "more case"));
            }
            self.faults.push(message);
        }
    }
}

/// Builds the generators and references, and makes those of `cases` that have a recipe. A generator
/// or reference that fails spoils only its own cases, and gives a fault in the result rather than
/// an `Err`. Nothing is made if a helper that judges cases could not be built.
pub fn make(
    cases: &[&Case],
    runner: &CaseRunner,
    programs: &Programs,
    options: &JudgeOptions,
) -> Result<GenerationResult> {
    let mut wanted: Vec<(&Case, &Recipe)> =
        cases.iter().filter_map(|case| Some((*case, case.recipe.as_deref()?))).collect();
    if wanted.is_empty() || !runner.faults().is_empty() {
        return Ok(GenerationResult::default());
    }
    let helpers = build(&programs_of(wanted.iter().map(|(_, recipe)| *recipe)), programs)?;
    let inputs = helpers.values().flatten().flat_map(|it| it.program.inputs.clone()).collect();
    let cache = options.toolchains.cache.for_cases();
    let maker = CaseMaker::new(runner, &cache, helpers);

    let stage = format!("generating {}", counted(wanted.len(), "case"));
    options.report_progress(Progress::Stage(&stage, Some(wanted.len())));
    let unmade = in_parallel(options.jobs, wanted.len(), |index| {
        let unmade = make_one(&maker, wanted[index]);
        options.report_progress(Progress::Step);
        unmade
    })?;
    let mut making = GenerationResult { inputs, ..GenerationResult::default() };
    making.record(unmade.into_iter().flatten().collect());
    if making.faults.is_empty() && is_reference_silent(runner, &wanted)? {
        if cases.len() == runner.problem.case_set.cases().len() {
            let fault = Doubt::SilentReference.to_string();
            wanted.retain(|(_, recipe)| recipe.reference().is_some());
            making.spoiled.extend(wanted.iter().map(|(case, _)| (case.id, fault.clone())));
            making.faults.push(fault);
        } else {
            making.doubts.push(Doubt::SilentReference);
        }
    }
    Ok(making)
}

/// Builds these generators and references.
fn build(sources: &[(HelperRole, &Source)], programs: &Programs) -> Result<BuiltHelpers> {
    let entry = |(built, (role, source)): (Result<_, String>, &(HelperRole, &Source))| {
        let helper = format!("the {role} {}", name_of(&source.path));
        (
            (*role, source.path.clone()),
            built.map_err(|message| HelperFault { helper, message, has_run: false }),
        )
    };
    Ok(programs.try_helpers(sources)?.into_iter().zip(sources).map(entry).collect())
}

/// Makes one case, and returns `None` if its recipe made it. If a generator or a reference cannot
/// be built or fails, the case gets its stored files instead, where those can be used.
fn make_one<'a>(
    maker: &CaseMaker,
    (case, recipe): (&'a Case, &Recipe),
) -> Result<Option<Unmade<'a>>> {
    let error = match maker.make(case, recipe) {
        Ok(()) => return Ok(None),
        Err(error) if error.is::<Cancelled>() => return Err(error),
        Err(error) => error,
    };
    let fault = error.downcast_ref::<HelperFault>();
    let generator = recipe.generation.as_ref().map(|run| run.name.clone());
    let culprit = fault.map(|fault| fault.helper.clone()).or(generator).unwrap_or_default();
    let mut unmade = Unmade { case, culprit, message: format!("{error:#}"), is_stored: false };
    // An input that is made and then refused shows a fault that stored files must not hide.
    if let Some(stored) = recipe.stored.as_ref().filter(|_| fault.is_some()) {
        match maker.take_stored(case, recipe, stored) {
            Ok(()) => unmade.is_stored = true,
            Err(error) if error.is::<Cancelled>() => return Err(error),
            Err(error) => unmade.message += &format!("\nits stored files are not used: {error:#}"),
        }
    }
    Ok(Some(unmade))
}

/// Lists the generators and references that these recipes use, each once.
pub fn programs_of<'a>(recipes: impl Iterator<Item = &'a Recipe>) -> Vec<(HelperRole, &'a Source)> {
    let mut sources = BTreeMap::<(HelperRole, &Path), &Source>::new();
    for recipe in recipes {
        let generator = recipe.runs().map(|run| (HelperRole::Generator, &run.generator));
        let reference = recipe.reference().map(|source| (HelperRole::Reference, source));
        for (role, source) in generator.chain(reference) {
            sources.insert((role, &source.path), source);
        }
    }
    sources.into_iter().map(|((role, _), source)| (role, source)).collect()
}

/// Whether every answer that a reference wrote for the cases in `made` is blank, so that those
/// answers check nothing. If the problem has a checker, the checker must also accept an empty or
/// nonsense output on those cases. The result is false for an interactive problem, or if no
/// reference was used.
fn is_reference_silent(runner: &CaseRunner, made: &[(&Case, &Recipe)]) -> Result<bool> {
    let is_empty = |case: &Case| case.answer.as_deref().is_some_and(is_blank);
    let answered = made.iter().filter(|(_, recipe)| recipe.reference().is_some());
    let answered = answered.map(|(case, _)| *case);
    if answered.clone().next().is_none() || !answered.clone().all(is_empty) {
        return Ok(false);
    }
    match runner.problem.method {
        Method::Compare => Ok(true),
        // A checker may have no use for answers.
        Method::Check(_) => runner.accepts_nonsense(answered),
        Method::Interact { .. } => Ok(false),
    }
}
