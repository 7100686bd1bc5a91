//! Fills the cache for many problems at once. With one solution each, they would otherwise be built
//! one after another.

use super::options::JudgeOptions;
use super::parallel::in_parallel;
use super::workshop::Workshop;
use crate::model::{Progress, counted};
use crate::problem::Problem;
use anyhow::Result;

/// What goes wrong here does so again when its problem is judged, and is reported then.
pub fn build_ahead<'a>(
    problems: impl Iterator<Item = &'a Problem>,
    options: &'a JudgeOptions,
) -> Result<()> {
    let workshops: Vec<_> = problems.flat_map(|problem| Workshop::new(problem, options)).collect();
    if workshops.len() < 2 || options.jobs < 2 {
        return Ok(());
    }
    let mut tasks = Vec::new();
    for workshop in &workshops {
        tasks.extend(workshop.problem.solutions.iter().map(|solution| (workshop, solution)));
    }
    let stage = format!("building {}", counted(tasks.len(), "program"));
    options.tell(Progress::Stage(&stage, Some(tasks.len())));
    let build = |index: usize| {
        let (workshop, solution) = tasks[index];
        _ = workshop.build_solution(solution);
        options.tell(Progress::Step);
        Ok(())
    };
    in_parallel(options.jobs, tasks.len(), build).map(drop)
}
