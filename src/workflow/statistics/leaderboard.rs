//! Ranks the solutions of a heuristic problem by their scores relative to the best on each case.

use super::scores::comparison;
use crate::model::{CaseResult, LeaderboardRow, Objective, Report, SolutionReport, Verdict};
use std::cmp::Ordering;

/// A solution's row names at most this many of its worst cases.
const WORST_CASES: usize = 5;

/// Fills in the leaderboard of each heuristic problem in a report, and each result's score relative
/// to the best on its case.
pub fn add(report: &mut Report) {
    for problem in &mut report.problems {
        let Some(scoring) = problem.scoring.as_ref().filter(|scoring| scoring.heuristic) else {
            continue;
        };
        let mut solutions: Vec<_> = report.solutions.iter_mut().collect();
        solutions.retain(|solution| solution.problem == problem.path && is_ranked(solution));
        for row in 0..problem.cases.len() {
            let scores = solutions.iter().filter_map(|solution| score(&solution.cases[row]));
            let best = scoring.objective.best(scores);
            for case in solutions.iter_mut().map(|solution| &mut solution.cases[row]) {
                let relative = |(score, best)| scoring.objective.relative(score, best);
                case.relative = Some(score(case).zip(best).map_or(0.0, relative));
            }
        }
        solutions.sort_by(|a, b| {
            let by_relative = mean_relative(b).total_cmp(&mean_relative(a));
            by_relative.then_with(|| best_first(scoring.objective, a.score, b.score))
        });
        let solutions: Vec<_> = solutions.iter().map(|solution| &**solution).collect();
        let place =
            |solution: &&SolutionReport| leaderboard_row(scoring.objective, solution, &solutions);
        problem.leaderboard = solutions.iter().map(place).collect();
    }
}

/// Orders two raw scores so that the better comes first. `None` is a failure, and comes last. The
/// leaderboard uses this to break ties between equal relative scores.
fn best_first(objective: Objective, a: Option<f64>, b: Option<f64>) -> Ordering {
    match (a, b) {
        (Some(a), Some(b)) if objective == Objective::Min => a.total_cmp(&b),
        (Some(a), Some(b)) => b.total_cmp(&a),
        _ => a.is_none().cmp(&b.is_none()),
    }
}

/// Whether a solution is listed on the leaderboard. It must have a score on every case, since a
/// case that was not judged would otherwise count against it like a failure.
fn is_ranked(solution: &SolutionReport) -> bool {
    !solution.cases.is_empty() && solution.cases.iter().all(|case| case.score.is_some())
}

/// Returns the score of a result that is accepted, or `None` for a failure.
pub fn score(case: &CaseResult) -> Option<f64> {
    case.score.filter(|_| case.verdict == Verdict::Ac)
}

/// Returns the mean of a solution's relative scores over all its cases.
fn mean_relative(solution: &SolutionReport) -> f64 {
    solution.cases.iter().filter_map(|case| case.relative).sum::<f64>()
        / solution.cases.len() as f64
}

/// Returns the lowest score, the three quartiles and the highest, or `None` if there are no scores.
/// Nothing is interpolated, so each is the score of some case.
fn quartiles(mut scores: Vec<f64>) -> Option<[f64; 5]> {
    scores.sort_by(f64::total_cmp);
    let last = scores.len().checked_sub(1)?;
    Some([0, 1, 2, 3, 4].map(|quarter| scores[last * quarter / 4]))
}

/// Makes a solution's row of the leaderboard. `all` are the ranked solutions, best first.
fn leaderboard_row(
    objective: Objective,
    solution: &SolutionReport,
    all: &[&SolutionReport],
) -> LeaderboardRow {
    let scores: Vec<_> = solution.cases.iter().filter_map(score).collect();
    let mut worst: Vec<_> = solution.cases.iter().collect();
    worst.retain(|case| all.len() == 1 || case.relative < Some(1.0));
    worst.sort_by(|a, b| {
        let by_relative = a.relative.unwrap_or(0.0).total_cmp(&b.relative.unwrap_or(0.0));
        by_relative.then(best_first(objective, score(b), score(a)))
    });
    let pairs = solution.cases.iter().zip(&all[0].cases);
    let pairs: Vec<_> = pairs.map(|(own, best)| (&*own.name, [own, best].map(score))).collect();
    LeaderboardRow {
        solution: solution.name.clone(),
        relative: mean_relative(solution),
        failed_cases: solution.cases.len() - scores.len(),
        quartiles: quartiles(scores),
        worst_cases: worst.iter().take(WORST_CASES).map(|case| case.name.clone()).collect(),
        comparison: (solution.name != all[0].name).then(|| comparison(objective, &pairs)),
    }
}
