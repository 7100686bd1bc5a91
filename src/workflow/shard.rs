//! One machine's part of a run.

use super::fingerprint::{self, case_digest, digest};
use crate::files::hash_of;
use crate::judge::Judge;
use crate::language::{Language, Source};
use crate::model::Shard;
use crate::problem::{Case, Problem, Selection, Solution, TimeLimit};
use std::collections::HashSet;
use std::fs::File;

/// Deals the cases of all the problems out in turn, and keeps those of shard `index`, from 1.
/// `options` stands for whatever else could change a result.
pub fn split(
    problems: &mut [(Problem, Selection)],
    index: usize,
    count: usize,
    options: &str,
) -> Shard {
    let mut facts = vec![options.to_owned()];
    let mut filtered = false;
    let mut turns = (1..=count).cycle();
    for (problem, cases) in problems {
        filtered |= cases.len() < problem.tests.cases().len();
        // A library's files have been dealt out already, each with all its cases.
        if problem.extent.is_of_library() {
            continue;
        }
        describe(problem, cases, &mut facts);
        // A package's grader needs the results of whole groups, so that problem is not split.
        let whole = problem.score_grader().and_then(|_| turns.next());
        cases.retain(|_| whole.or_else(|| turns.next()) == Some(index));
    }
    Shard {
        index,
        count,
        fingerprint: hash_of(&facts).to_string(),
        filtered,
        unfiltered_problems: Vec::new(),
    }
}

/// Adds what is known only after building: the contents of included headers.
pub fn add_build_inputs(shard: &mut Shard, judge: &Judge) {
    let mut facts = vec![shard.fingerprint.clone()];
    facts.extend(judge.programs.inputs().flat_map(File::open).filter_map(digest));
    shard.fingerprint = hash_of(&facts).to_string();
}

/// Settings, cases and sources, but no path or date: shards run on different machines.
fn describe(problem: &Problem, cases: &Selection, facts: &mut Vec<String>) {
    facts.push(fingerprint::settings(problem));
    facts.push(format!("{:?}", problem.scoring()));
    if let TimeLimit::Fixed(limit) = problem.limits.time {
        facts.push(format!("{limit:?}"));
    }
    facts.push(format!("{:?} {}", problem.tuning.flags.groups, problem.tuning.local));
    for language in problem.languages.all() {
        facts.push(format!(
            "{:?}",
            Language { config_folders: Default::default(), ..language.clone() }
        ));
    }
    for case in problem.tests.selected(cases) {
        // A file that cannot be read is reported when it is judged.
        let content = case_digest(problem, case).unwrap_or_default();
        facts.extend([case.name.clone(), content, fingerprint::rules(case)]);
    }
    describe_recipes(&problem.tests.selected(cases), facts);
    for solution in &problem.solutions {
        facts.extend([solution.name.clone(), serde_json::json!(solution.expected).to_string()]);
    }
    let solutions = problem.solutions.iter().filter_map(Solution::source);
    for source in problem
        .method
        .programs()
        .chain(&problem.validators)
        .chain(problem.score_grader())
        .chain(solutions)
    {
        describe_source(source, facts);
    }
    facts.push(format!("{} {}", problem.method.checkers().len(), problem.validators.len()));
}

/// Each shard makes only its own cases, so these stand for the contents.
fn describe_recipes(cases: &[&Case], facts: &mut Vec<String>) {
    let mut described = HashSet::new();
    for recipe in cases.iter().flat_map(|case| &case.recipe) {
        facts.extend(recipe.generation.iter().map(|run| format!("{} {:?}", run.name, run.tries)));
        for source in recipe.programs().filter(|source| described.insert(&source.path)) {
            describe_source(source, facts);
        }
    }
}

fn describe_source(source: &Source, facts: &mut Vec<String>) {
    facts.push(format!("{:?} {:?}", source.language, source.entry));
    let Ok((folder, files)) = source.listing() else { return };
    for file in files {
        facts.extend(File::open(folder.join(&file)).ok().and_then(digest));
        facts.push(file.display().to_string());
    }
}
