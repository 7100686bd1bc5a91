//! Builds the solutions of many problems at once. With one each, they would otherwise be built one
//! after another.

use super::options::JudgeOptions;
use super::parallel::in_parallel;
use super::workshop::{BuiltSolution, Workshop};
use crate::model::{Progress, counted};
use crate::problem::Problem;
use anyhow::Result;

/// Gives each problem's solutions, or else why they could not be tried.
pub fn build_ahead(
    problems: &[&Problem],
    options: &JudgeOptions,
) -> Result<Vec<Result<Vec<BuiltSolution>>>> {
    let workshops = problems.iter().map(|problem| Workshop::new(problem, options));
    let workshops = workshops.collect::<Result<Vec<_>>>()?;
    let mut tasks = Vec::new();
    for workshop in &workshops {
        tasks.extend(workshop.problem.solutions.iter().map(|solution| (workshop, solution)));
    }
    if !tasks.is_empty() {
        let stage = format!("building {}", counted(tasks.len(), "test"));
        options.tell(Progress::Stage(&stage, Some(tasks.len())));
    }
    let build = |index: usize| {
        let (workshop, solution) = tasks[index];
        let built = workshop.build_solution(solution);
        options.tell(Progress::Step);
        Ok(built.map(|built| BuiltSolution { solution: solution.clone(), built }))
    };
    let mut builds = in_parallel(options.jobs, tasks.len(), build)?.into_iter();
    let own = |problem: &&Problem| {
        // All are taken, even after an error, so that the next problem starts at its own.
        let own: Vec<_> = builds.by_ref().take(problem.solutions.len()).collect();
        own.into_iter().collect()
    };
    Ok(problems.iter().map(own).collect())
}
