//! Applies a config's `[expect]` table, which gives the scores that solutions should get, and
//! checks that expected scores can be tested.

use crate::files::{RealPath, place_of, relative_to};
use crate::model::{Doubt, Expectation, NameGlob, RequiredScore, Rule, Scoring, Verdict};
use crate::problem::settings::{ExpectSettings, Expected, WantedScore};
use crate::problem::sources::solution::{Solution, folder_rule};
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Adds the scores in the `[expect]` table to the expectations of the `chosen` solutions. `known`
/// are all the problem's solutions. A solution whose entry allows lost points need no longer pass
/// every case, unless its folder says so. Fails on an entry that names no solution, or if the
/// problem has no scores.
pub fn expect(
    table: &ExpectSettings,
    root: &Path,
    scoring: Option<&Scoring>,
    known: &[Solution],
    chosen: &mut [Solution],
) -> Result<()> {
    for (glob, expected) in table {
        let context = || format!("[expect] for {glob}");
        let scope = NameGlob::try_from(glob.clone()).with_context(context)?;
        let is_meant = |solution: &Solution| {
            names_of(solution, root).iter().any(|name| name == glob || scope.covers(name))
        };
        let example = known.first().map_or("a.cpp", |solution| &solution.name);
        ensure!(
            known.iter().chain(&*chosen).any(is_meant) || root.join(glob).exists(),
            "[expect] has {glob}, which names no solution; names look like {example}"
        );
        let scoring = scoring.context("the problem has no scores; give it [[groups]]");
        let scoring = scoring.with_context(context)?;
        let rules = rules(expected).with_context(context)?;
        for solution in chosen.iter_mut().filter(|solution| is_meant(solution)) {
            let folder = solution.name.split_once('/').and_then(|(folder, _)| folder_rule(folder));
            if folder.is_none() && loses_points(expected, scoring) {
                // No folder says that it passes, and the score says that it does not.
                solution.expected.0.retain(|rule| rule.permitted != [Verdict::Ac]);
            }
            solution.expected.0.extend(rules.clone());
        }
    }
    Ok(())
}

/// Returns the names by which `[expect]` may refer to a solution: its name in reports, and its path
/// from the problem's folder.
fn names_of(solution: &Solution, root: &Path) -> Vec<String> {
    let places = solution.path().and_then(place_of).zip(root.real_path().ok());
    let path = places.map(|(place, root)| relative_to(&place, &root).display().to_string());
    [solution.name.clone()].into_iter().chain(path).collect()
}

/// Turns one entry of `[expect]` into rules: one for each score that it gives, be that the total or
/// a group's.
fn rules(expected: &Expected) -> Result<Vec<Rule>> {
    let rule = |WantedScore(range), cases| Rule {
        score: Some(RequiredScore::Within(range)),
        cases,
        ..Rule::new(Verdict::JUDGED, &[])
    };
    let mut rules = Vec::from_iter(expected.score.map(|score| rule(score, None)));
    for (group, score) in &expected.groups {
        rules.push(rule(*score, Some(NameGlob::of(group)?)));
    }
    ensure!(!rules.is_empty(), "it needs `score` or `groups`");
    Ok(rules)
}

/// Whether an entry of `[expect]` allows less than full points, in total or in some group. Always
/// false for a heuristic problem, where a solution must pass every case whatever its score.
fn loses_points(expected: &Expected, scoring: &Scoring) -> bool {
    let is_short = |WantedScore(range), best: Option<f64>| {
        best.is_none_or(|best| range.low.is_none_or(|low| low < best))
    };
    let in_a_group = scoring.groups.iter().any(|group| {
        expected.groups.get(&group.name).is_some_and(|score| is_short(*score, group.best))
    });
    let in_total = expected.score.is_some_and(|score| is_short(score, scoring.total.best));
    !scoring.heuristic && (in_total || in_a_group)
}

/// Removes the expected scores from solutions, for a run in which `--cases` has replaced the cases
/// that the scores were for. A solution that was allowed to lose points, and has no expected
/// verdict, must then pass every case.
pub fn expect_no_scores(solutions: &mut [Solution]) {
    for Solution { expected, .. } in solutions {
        if expected.allows_lost_points() && expected.wanted_verdicts().is_none() {
            *expected = Expectation::default();
        }
        expected.0.iter_mut().for_each(|rule| rule.score = None);
    }
}

/// Returns a doubt for each expected score that could never be checked, because the problem is
/// pass/fail or has no such group.
pub fn doubt_expectations(solutions: &[Solution], scoring: Option<&Scoring>) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for Solution { name, expected, .. } in solutions {
        let mut rules = expected.0.iter().filter(|rule| rule.score.is_some());
        let Some(Scoring { groups, .. }) = scoring else {
            if rules.next().is_some() {
                doubts.push(Doubt::ScoreExpectedOfPassFail(name.clone()));
            }
            continue;
        };
        for scope in rules.filter_map(|rule| rule.cases.clone()) {
            if !groups.iter().any(|group| scope.names(&group.name)) {
                doubts.push(Doubt::ScoreExpectedInNoGroup(name.clone(), scope.into()));
            }
        }
    }
    doubts
}
