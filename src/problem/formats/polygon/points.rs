//! Builds the `Scoring` of a Polygon package from its groups, points and dependencies.

use super::testset::{MAIN_TESTSET, PolygonCase};
use super::xml::{all, attribute, points};
use crate::model::{Aggregation, Member, ScoreGroup, Scoring};
use crate::problem::formats::support::refuse;
use anyhow::Result;
use regex::regex;
use roxmltree::Node;
use std::collections::{BTreeSet, HashMap};

/// The name of the score group for the cases that are in no group.
const OTHERS: &str = "ungrouped";

/// Builds the scoring from the groups and points of the main `testset`. Every other testset becomes
/// a group that is worth nothing. Returns `None` if nothing is worth any points. `is_percent` says
/// whether the checker's points are percents.
pub fn scoring(testset: Node, tests: &[PolygonCase], is_percent: bool) -> Result<Option<Scoring>> {
    let (own, foreign): (Vec<_>, Vec<_>) =
        tests.iter().partition(|test| test.testset() == MAIN_TESTSET);
    let declared = all(testset, "groups/group");
    let mut names =
        declared.iter().map(|group| attribute(*group, "name")).collect::<Result<Vec<_>>>()?;
    for name in own.iter().flat_map(|test| &test.case.rules.groups) {
        if !names.contains(&&**name) {
            names.push(name);
        }
    }
    let mut groups = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let members: Vec<_> = own.iter().copied().filter(|test| test.is_in(name)).collect();
        groups.push(match declared.get(index) {
            Some(group) => declared_group(name, *group, &members, is_percent)?,
            None => test_by_test(name, &members),
        });
    }
    let mut loose = own.clone();
    loose.retain(|test| test.case.rules.groups.is_empty());
    if !loose.is_empty() {
        groups.push(test_by_test(if groups.is_empty() { MAIN_TESTSET } else { OTHERS }, &loose));
    }
    if groups.iter().all(|group| group.best == Some(0.0)) {
        return Ok(None);
    }
    for name in foreign.iter().map(|test| test.testset()).collect::<BTreeSet<_>>() {
        let members = foreign.iter().filter(|test| test.testset() == name);
        let cases: Vec<_> = members.map(|test| &*test.case.name).collect();
        groups.push(ScoreGroup::subtask(name, 0.0, Aggregation::All, &cases));
    }
    Ok(Some(Scoring::sum_of(groups, |_| true)))
}

/// Returns, for each of `tests`, the checker's points that mean full marks. These are the test's
/// own points. A test without any, as is usual in a complete group, takes the highest points of a
/// test in its group, or else of any test.
pub fn full_points(tests: &[PolygonCase]) -> Vec<f64> {
    let mut most_in_group = HashMap::<_, f64>::new();
    for test in tests {
        let most = most_in_group.entry(&test.case.rules.groups).or_default();
        *most = most.max(test.points);
    }
    let most = most_in_group.values().copied().fold(0.0, f64::max);
    let full = |test: &PolygonCase| {
        [test.points, most_in_group[&test.case.rules.groups]].into_iter().find(|it| *it > 0.0)
    };
    tests.iter().map(|test| full(test).unwrap_or(most)).collect()
}

/// Whether a checker's source gives points, by testlib's `quitp` or by its exit code for them.
/// Comments do not count.
pub fn gives_points(source: &str) -> bool {
    let code = regex!(r"(?s:/\*.*?\*/)|(//|# ).*").replace_all(source, "");
    regex!(r"\b(quitpi? *\(|exit *\(7\))").is_match(&code)
}

/// Builds the score group for a `<group>` element, from its points policy and dependencies.
fn declared_group(
    name: &str,
    group: Node,
    members: &[&PolygonCase],
    is_percent: bool,
) -> Result<ScoreGroup> {
    let mut scored = match group.attribute("points-policy").unwrap_or("each-test") {
        "each-test" => test_by_test(name, members),
        "complete-group" => {
            let worth = points(group)?.unwrap_or(members.iter().map(|test| test.points).sum());
            let cases: Vec<_> = members.iter().map(|test| &*test.case.name).collect();
            let aggregation = if is_percent { Aggregation::Min } else { Aggregation::All };
            ScoreGroup::subtask(name, worth, aggregation, &cases)
        }
        policy => return refuse(format!("the points policy `{policy}`")),
    };
    for dependency in all(group, "dependencies/dependency") {
        scored.requires.push(attribute(dependency, "group")?.into());
    }
    Ok(scored)
}

/// Builds a score group in which each case earns its own points, whatever the others get.
fn test_by_test(name: &str, tests: &[&PolygonCase]) -> ScoreGroup {
    let member =
        |test: &&PolygonCase| Member::Case { case: test.case.name.clone(), worth: test.points };
    // The total is rounded because the scores that are compared with it are rounded too.
    let total = (tests.iter().map(|test| test.points).sum::<f64>() * 1e9).round() / 1e9;
    let group = ScoreGroup::subtask(name, total, Aggregation::Sum, &[]);
    ScoreGroup { members: tests.iter().map(member).collect(), ..group }
}
