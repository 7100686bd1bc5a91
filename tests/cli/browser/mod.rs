//! Drives the HTML report in headless Chromium and Firefox. `pages.rs` makes each page with the
//! real binary, and a function in `scenarios.js` uses it.

mod browsers;
mod pages;

use browsers::Scene;
use std::sync::LazyLock;

const DESK: (u32, u32) = (1280, 900);
const PHONE: (u32, u32) = (360, 700);

/// A scenario, what makes its page, the fragment of its address, and the window's size.
type Plan = (&'static str, fn() -> String, &'static str, (u32, u32));

const PLANS: &[Plan] = &[
    ("aClickOpensTheEvidence", pages::mixed, "", DESK),
    ("filtersHideRows", pages::mixed, "", DESK),
    ("theKeyboardWalksTheMatrix", pages::mixed, "", DESK),
    ("backUndoesSteps", pages::mixed, "", DESK),
    ("aLinkOpensItsCell", pages::mixed, "#solution=doubles.sh&case=n2&find=2", DESK),
    ("aStaleLinkOpensNothing", pages::mixed, "#problem=x&solution=y&case=%&left=z&group=1", DESK),
    ("anyTwoSolutionsGoSideBySide", pages::mixed, "", DESK),
    ("chartsAreLogarithmicAndDrawTheLimit", pages::mixed, "", DESK),
    ("theJudgeSaysWhereOutputsDiffer", pages::long_outputs, "", DESK),
    ("expectedFailuresAreFound", pages::expected_failures, "", DESK),
    ("skippedCasesShareARow", pages::skipped_cases, "", DESK),
    ("aLinkUnfoldsItsCase", pages::skipped_cases, "#solution=slow.sh&case=n3", DESK),
    ("anExpectedFailureIsFineAndACompileErrorIsNot", pages::compile_error, "", DESK),
    ("theSmallestFailureOpensWhole", pages::failures_of_two_sizes, "", DESK),
    ("markupStaysText", pages::markup, "", DESK),
    ("compareGroupsSolutionsWithoutAnswers", pages::compare, "", DESK),
    ("benchRanksRightAnswers", pages::bench, "", DESK),
    ("aRegressionComesBeforeOldFailures", pages::regression, "", DESK),
    ("whatGotWorseIsNotHeadedPassed", pages::worse, "", DESK),
    ("aToleratedDifferenceIsNotTheOneShown", pages::tolerance, "", DESK),
    ("anIdleRunShowsNoTime", pages::idle, "", DESK),
    ("wallTimesAreNamed", pages::bench_by_wall_time, "", DESK),
    ("aDifferenceInLongLinesIsInView", pages::long_lines, "", PHONE),
    ("aBlockedGroupLeadsToWhatBlocksIt", pages::blocked_group, "", DESK),
    ("aLinkToAMissingProblemOpensNoOther", pages::forty_problems, "#problem=gone&case=small", DESK),
    ("aGroupsScoreLeadsToItsFailure", pages::groups, "", DESK),
    ("heuristicsAreRankedByScore", pages::heuristics, "", DESK),
    ("growthIsPlottedWithItsFailure", pages::growth, "", DESK),
    ("theFailingTestIsShown", pages::several_tests, "", DESK),
    ("aMissingConversationIsExplained", pages::interactive, "", DESK),
    ("aReusedResultIsNoTiming", pages::reused, "", DESK),
    ("fiftyThousandCellsWork", pages::large, "", DESK),
    ("aScrollBarHidesNoColumn", pages::tall, "", DESK),
    ("theFailingProblemComesFirst", pages::forty_problems, "", DESK),
    ("aLinkOpensItsProblem", pages::forty_problems, "#problem=p07&case=small", DESK),
    ("aPhoneShowsLongNamesWhole", pages::forty_problems, "", PHONE),
    ("scoresFitAPhone", pages::groups, "", PHONE),
    ("aRankingFitsAPhone", pages::bench, "", PHONE),
    ("growthFitsAPhone", pages::growth, "", PHONE),
];

/// `SCENARIO=word` keeps those whose name has the word.
static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
    let wanted = std::env::var("SCENARIO").unwrap_or_default();
    let plans = PLANS.iter().filter(|plan| plan.0.contains(&wanted));
    let scene =
        |&(scenario, page, fragment, size): &Plan| Scene { scenario, page: page(), fragment, size };
    let scenes: Vec<_> = plans.map(scene).collect();
    assert!(!scenes.is_empty(), "no scenario is called {wanted}");
    scenes
});

#[test]
fn in_chromium() {
    browsers::play(browsers::chromium, &SCENES);
}

#[test]
fn in_firefox() {
    browsers::play(browsers::firefox, &SCENES);
}
