//! What a pass depends on, by content and never by path or date.

use crate::build::Program;
use crate::files::files_below;
use crate::judge::Judge;
use crate::problem::Case;
use crate::workflow::fingerprint;

/// All that a problem's solutions and cases have in common. The error names what is not known.
pub fn conditions(judge: &Judge) -> Result<String, String> {
    let (problem, runner) = (judge.problem, &judge.runner);
    let helpers = judge.programs.helpers.as_ref().map_err(|_| "a helper")?;
    let mut programs = Vec::new();
    for helper in helpers.method.programs().chain(&helpers.validators) {
        let identity = helper.program.lasting_identity.as_ref().ok_or(helper.to_string())?;
        programs.push((helper.role, &helper.name, identity, helper.asks_for_group));
    }
    // Two builds of cpjudge may share a version number and still judge differently.
    let version = std::env::current_exe()
        .ok()
        .and_then(|binary| judge.options.toolchains.cache.digest_of(&binary).ok())
        .ok_or("cpjudge itself")?;
    let limits = (runner.time_limit, runner.memory_limit, runner.needs_answers);
    let scoring = (problem.scoring().is_some(), problem.is_heuristic(), problem.wanted_messages());
    Ok(format!("{version} {programs:?} {limits:?} {scoring:?} {}", fingerprint::settings(problem)))
}

pub fn of_program(program: &Program, conditions: &str) -> Option<blake3::Hash> {
    let identity = program.lasting_identity.as_ref()?;
    Some(blake3::hash(format!("passes of {identity} under {conditions}").as_bytes()))
}

/// `None` if one of its files cannot be read. Its name counts, as a checker can see that.
pub fn of_case(judge: &Judge, case: &Case) -> Option<String> {
    let cache = &judge.options.toolchains.cache;
    let mut parts = vec![case.name.clone(), fingerprint::rules(case)];
    if let Some(sums) = judge.problem.sums_standing_for(case) {
        parts.push(format!("{sums:?}"));
    } else {
        for file in case.files() {
            parts.push(cache.digest_of(file).ok()?);
        }
    }
    if let Some(folder) = &case.rules.files {
        for file in files_below(folder).ok()? {
            parts.push(format!("{file:?} {}", cache.digest_of(&folder.join(&file)).ok()?));
        }
    }
    fingerprint::digest(format!("{parts:?}").as_bytes())
}
