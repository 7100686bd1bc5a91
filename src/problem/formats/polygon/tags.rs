//! Solutions, and what their tags promise.

use super::programs::Programs;
use super::testset::{MAIN_TESTSET, Test};
use super::xml::{all, attribute, first};
use crate::files::name_of;
use crate::model::Rule;
use crate::model::Verdict::{self, Ac, Mle, Ole, Re, Tle, Wa};
use crate::problem::formats::support::{self, failing_with, refuse, scope_of};
use crate::problem::notices::{Notices, Weight};
use crate::problem::solution::Solution;
use anyhow::{Context, Result, ensure};
use roxmltree::Node;
use std::path::Path;

pub const SOLUTIONS: &str = "assets/solutions/solution";

pub fn solutions(
    problem: Node,
    programs: &Programs,
    tests: &[Test],
    notices: &mut Notices,
) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    for listed in all(problem, SOLUTIONS) {
        let tag = attribute(listed, "tag")?;
        if tag == "do-not-run" {
            continue;
        }
        let path = programs.path(listed)?;
        let name = name_of(&path);
        if tag == "failed" {
            let text = format!(
                "{name} is left out: the tag `failed`, for a checker's failure, is not supported"
            );
            notices.add(Weight::MissedSolution, text);
            continue;
        }
        let rules = rules(listed, tag, tests).context(name.clone())?;
        solutions.push(support::solution(&name, &path, programs.source(listed)?, rules));
    }
    let listed = all(problem, SOLUTIONS)
        .into_iter()
        .filter_map(|own| first(own, "source")?.attribute("path"));
    let listed: Vec<_> = listed.map(|path| name_of(Path::new(path))).collect();
    for file in programs.sources_in("solutions")? {
        if !listed.contains(&name_of(&file)) {
            let text = format!("{} is left out: problem.xml does not list it", file.display());
            notices.add(Weight::MissedSolution, text);
        }
    }
    Ok(solutions)
}

fn rules(solution: Node, tag: &str, tests: &[Test]) -> Result<Vec<Rule>> {
    let mut rules = vec![rule(tag)?];
    for extra in all(solution, "extra-tags/extra-tag") {
        let (testset, group) = (extra.attribute("testset"), extra.attribute("group"));
        let testset = testset.unwrap_or(MAIN_TESTSET);
        let is_meant =
            |test: &&Test| test.testset() == testset && group.is_none_or(|group| test.is_in(group));
        let names: Vec<_> = tests.iter().filter(is_meant).map(|test| &*test.case.name).collect();
        ensure!(
            !names.is_empty(),
            "it has a tag for {}, which has no test",
            group.unwrap_or(testset)
        );
        rules.push(Rule { cases: Some(scope_of(names)?), ..rule(attribute(extra, "tag")?)? });
    }
    Ok(rules)
}

fn rule(tag: &str) -> Result<Rule> {
    let failures: &[Verdict] = match tag {
        "main" | "accepted" => &[],
        "time-limit-exceeded-or-accepted" => return Ok(Rule::new(&[Ac, Tle], &[])),
        "wrong-answer" | "presentation-error" => &[Wa],
        "time-limit-exceeded" => &[Tle],
        "memory-limit-exceeded" => &[Mle],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[Tle, Mle],
        "runtime-error" => &[Re],
        "rejected" => &[Wa, Tle, Mle, Ole, Re],
        _ => return refuse(format!("the tag `{tag}`")),
    };
    Ok(failing_with(failures))
}
