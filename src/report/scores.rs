//! Completes the scores in a report by running the problem's score grader.

use crate::judge::Judge;
use crate::model::{Doubt, Objective, Report, Score, SolutionReport, Verdict};
use anyhow::Result;

/// Runs the problem's score grader until every solution's scores are known. It also adds a doubt
/// for a solution that is accepted but falls short of the full score, and for one whose partly
/// right case counts as passed.
pub fn complete_scores(judge: &Judge, report: &mut Report) -> Result<()> {
    let Some(scoring) = judge.problem.scoring() else { return Ok(()) };
    for solution in report.solutions.iter_mut().filter(|solution| !solution.was_not_built()) {
        // The reply for a group may be an input of the call for the group above it.
        while let Some(question) = solution.tally(scoring).questions.pop() {
            solution.gradings.push(judge.runner.grade(question)?);
        }
        if !solution.gradings.is_empty() {
            solution.settle(report.partial, Some(scoring));
        }
        report.doubts.extend(short_of(solution, scoring.most_of(&scoring.total)));
        let expected = &solution.expected;
        let mut permitted = solution.cases.iter().filter(|case| expected.permits(case));
        let partial = permitted.find(|case| !expected.permits_verdict(&case.name, case.verdict));
        report.doubts.extend(
            partial.map(|case| Doubt::PartlyRightPasses(solution.name.clone(), case.name.clone())),
        );
    }
    Ok(())
}

/// Returns a doubt if a solution is accepted but scores less than `most`, the full score. This can
/// happen when a checker accepts every case without giving full marks. There is no doubt if the
/// solution's expectation states a score.
fn short_of(solution: &SolutionReport, most: Option<f64>) -> Option<Doubt> {
    let (score, most) = (solution.score?, most?);
    let is_meant_to_pass =
        solution.verdict == Verdict::Ac && solution.expected.wanted_score().is_none();
    (is_meant_to_pass && Objective::Max.compare(score, most).is_lt()).then(|| {
        Doubt::ShortOfFullScore(
            solution.name.clone(),
            Score(score).to_string(),
            Score(most).to_string(),
        )
    })
}
