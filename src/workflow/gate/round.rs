//! Tests the guess that a folder is a round. If the guess is wrong, each solution was judged on
//! only some of its cases.

use crate::build::Program;
use crate::files::name_of;
use crate::judge::{BuiltSolution, Judge, in_parallel};
use crate::model::Doubt;
use crate::problem::{Case, Problem, Request};
use crate::workflow::session::Session;
use anyhow::Result;
use std::path::Path;

/// Tests the guess that the folder `root` holds several problems, by judging it as a single one. If
/// the guess is right, no solution passes all the cases. Returns a doubt if one does, while a
/// solution that the user asked to judge fails a case. The easy and the hard version of a problem,
/// such as `c1` and `c2`, get no doubt.
pub fn test(session: &Session, root: &Path) -> Result<Option<Doubt>> {
    let asked = Request { ignores_round: true, ..session.request().clone() };
    let unnamed = Request {
        solutions: Vec::new(),
        commands: Vec::new(),
        outputs: Vec::new(),
        ..asked.clone()
    };
    let problem = Problem::load(root, &asked)?;
    let mut solutions = problem.solutions.clone();
    if asked.names_solutions() {
        let is_asked = |path| problem.solutions.iter().any(|asked| asked.path() == Some(path));
        let all = Problem::load(root, &unnamed)?.solutions;
        solutions.extend(all.iter().filter(|other| !other.path().is_some_and(is_asked)).cloned());
    }
    let judge = Judge::new(&problem, &solutions, &problem.case_set.all(), &session.options)?;
    let mut cases = judge.cases.clone();
    cases.sort_by_cached_key(|case| case.input_size());

    let built: Vec<(usize, &BuiltSolution, &Program)> =
        (judge.programs.solutions.iter().enumerate())
            .filter_map(|(place, built)| Some((place, built, built.program()?)))
            .collect();
    let first_misses = in_parallel(judge.options.jobs, built.len(), |index| {
        first_miss(&judge, built[index].2, &cases)
    })?;
    let results = || built.iter().zip(&first_misses);
    let passing = || results().filter(|(_, miss)| miss.is_none()).map(|((_, built, _), _)| built);
    Ok(results().find_map(|((place, failing, _), miss)| {
        let case = miss.filter(|_| *place < problem.solutions.len())?;
        let failing = &failing.solution.name;
        let passing = passing().find(|built| !are_versions(&built.solution.name, failing))?;
        Some(Doubt::RoundMayBeOneProblem(
            passing.solution.name.clone(),
            failing.clone(),
            case.name.clone(),
        ))
    }))
}

/// Runs a program on the cases in order, and returns the first on which it is rejected.
fn first_miss<'a>(
    judge: &Judge,
    program: &Program,
    cases: &[&'a Case],
) -> Result<Option<&'a Case>> {
    for case in cases {
        let verdict = judge
            .runner
            .judge(program, &judge.runner.prepare_unvalidated(case)?)?
            .outcome
            .verdict();
        if verdict.is_rejection() {
            return Ok(Some(case));
        }
    }
    Ok(None)
}

/// Whether two file names look like the easy and the hard version of one problem, such as `c1.cpp`
/// and `c2.cpp`. It is normal for a solution of the hard version to pass the cases of both.
fn are_versions(one: &str, other: &str) -> bool {
    let letter = |name: &str| match name_of(name.as_ref()).to_lowercase().as_bytes() {
        [letter @ b'a'..=b'm', b'1'..=b'9', b'.' | b'_' | b'-', ..] => Some(*letter),
        _ => None,
    };
    letter(one).is_some() && letter(one) == letter(other)
}
