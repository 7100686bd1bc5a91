//! Defines expectations: the verdicts and scores that a solution is meant to get. They also decide
//! which cases can be skipped after an expected failure. `glob` selects the cases of a rule.

pub mod glob;

use super::{CaseResult, NameGlob, RequiredScore, Scoring, Tally, UnmetScore, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

/// The verdicts and scores that a solution is meant to get, as rules that must all hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expectation(pub Vec<Rule>);

/// One part of an expectation: what a solution may and must get on some or all of the cases.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rule {
    /// The verdicts that are allowed. Every case must get one of them.
    pub permitted: Vec<Verdict>,
    /// Whether a case that earns a part of its points counts as AC, although its verdict is WA.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub permits_partial: bool,
    /// At least one case must get one of these verdicts. An empty list requires nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<Verdict>,
    /// Text that the checker's message must contain on at least one case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The score that the total must have. If `cases` is set, each group whose name that glob
    /// matches must have this score instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<RequiredScore>,
    /// The cases that the rule is about; all of them if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cases: Option<NameGlob>,
    /// The groups whose later cases are skipped after a permitted failure. The empty name stands
    /// for the group of all cases.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub breaking_groups: BTreeSet<String>,
}

impl Rule {
    pub fn new(permitted: &[Verdict], required: &[Verdict]) -> Self {
        Self { permitted: permitted.to_vec(), required: required.to_vec(), ..Self::default() }
    }

    /// Whether the rule is about the case of this name.
    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|scope| scope.covers(case))
    }

    /// Returns a message if this rule requires a verdict or a checker message that none of its
    /// cases got, such as "expected WA, but no case gets it".
    fn unmet(&self, cases: &[CaseResult]) -> Option<String> {
        let covered: Vec<_> = cases.iter().filter(|case| self.covers(&case.name)).collect();
        let place = match &self.cases {
            Some(scope) => format!("case in {}", String::from(scope.clone())),
            None => "case".into(),
        };
        let has_required = covered.iter().any(|case| self.required.contains(&case.verdict));
        if !self.required.is_empty() && !has_required {
            return Some(format!("expected {}, but no {place} gets it", either(&self.required)));
        }
        if let Some(text) = &self.message
            && !covered.iter().any(|case| case.has_checker_message(text))
        {
            return Some(format!(
                "expected the checker to say \"{text}\", but no {place} makes it"
            ));
        }
        None
    }

    /// Returns the scores, of the total or of groups, that are not as this rule requires.
    fn missed_scores(&self, scoring: &Scoring, tally: &Tally) -> Vec<UnmetScore> {
        let Some(required_score) = self.score else { return Vec::new() };
        let Some(scope) = &self.cases else {
            return Vec::from_iter(required_score.missed_by_total(scoring, tally));
        };
        let groups = tally.groups.iter().filter(|group| scope.names(&group.name));
        groups.filter_map(|group| required_score.missed_by_group(group)).collect()
    }

    /// Whether this rule lets other cases be skipped once `case` has got `verdict`. It does not if
    /// it asks for a checker message, requires a verdict that this result does not supply, or
    /// forbids a verdict on a chosen subset of the cases.
    fn needs_no_more_cases(&self, case: &str, verdict: Verdict) -> bool {
        let permits_all = Verdict::JUDGED.iter().all(|verdict| self.permitted.contains(verdict));
        let has_required = self.covers(case) && self.required.contains(&verdict);
        (self.cases.is_none() || permits_all)
            && self.message.is_none()
            && (self.required.is_empty() || has_required)
    }

    /// Whether a TLE on any one case is enough to satisfy this rule.
    fn is_met_by_timeout(&self) -> bool {
        self.cases.is_none()
            && self.message.is_none()
            && self.permitted.contains(&Verdict::Tle)
            && (self.required.is_empty() || self.required.contains(&Verdict::Tle))
    }
}

impl Default for Expectation {
    fn default() -> Self {
        Self(vec![Rule::new(&[Verdict::Ac], &[])])
    }
}

impl Expectation {
    /// Whether the rules allow this result's verdict on its case.
    pub fn permits(&self, case: &CaseResult) -> bool {
        let is_partial = case.verdict == Verdict::Wa && case.score.is_some_and(|it| it > 0.0);
        self.permits_verdict(&case.name, case.verdict)
            || (is_partial && self.permits_partial(&case.name))
    }

    /// Whether every rule that applies to `case` allows it to earn only a part of its points.
    pub fn permits_partial(&self, case: &str) -> bool {
        let mut rules = self.0.iter().filter(|rule| rule.covers(case));
        rules.all(|rule| rule.permits_partial || rule.permitted.contains(&Verdict::Wa))
    }

    /// Whether every rule that applies to `case` allows `verdict`. CE, JE, NA and SKIP are never
    /// allowed.
    pub fn permits_verdict(&self, case: &str, verdict: Verdict) -> bool {
        let mut rules = self.0.iter().filter(|rule| rule.covers(case));
        Verdict::JUDGED.contains(&verdict) && rules.all(|rule| rule.permitted.contains(&verdict))
    }

    /// Returns a message for the first rule that requires a verdict or a checker message that none
    /// of its cases got, such as "expected WA, but no case gets it".
    pub fn unmet(&self, cases: &[CaseResult]) -> Option<String> {
        self.all_unmet(cases).next()
    }

    /// Returns one message for each rule that requires a verdict or a checker message that none of
    /// its cases got, such as "expected WA, but no case gets it".
    pub fn all_unmet(&self, cases: &[CaseResult]) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|rule| rule.unmet(cases))
    }

    /// Describes each required score, of the total or of a group, that `tally` does not meet. The
    /// rules are taken from last to first, since later rules are more specific.
    pub fn missed_scores(&self, scoring: &Scoring, tally: &Tally) -> Vec<UnmetScore> {
        self.0.iter().rev().flat_map(|rule| rule.missed_scores(scoring, tally)).collect()
    }

    /// Returns the score that the total must have. Of several rules about the total, the last
    /// counts, as it is the most specific.
    pub fn wanted_score(&self) -> Option<RequiredScore> {
        self.0.iter().rev().filter(|rule| rule.cases.is_none()).find_map(|rule| rule.score)
    }

    /// Whether the solution may get any verdict and any score.
    pub fn promises_nothing(&self) -> bool {
        matches!(&self.0[..], [only] if only.score == Some(RequiredScore::ANY))
    }

    /// Whether some rule requires a score, and no rule about all the cases permits only AC.
    pub fn allows_lost_points(&self) -> bool {
        let mut overall = self.0.iter().filter(|rule| rule.cases.is_none());
        self.0.iter().any(|rule| rule.score.is_some())
            && overall.all(|rule| rule.permitted != [Verdict::Ac])
    }

    /// Returns the ways in which the solution is required to fail, such as WA and TLE. At least one
    /// case must get one of these verdicts. If several rules require a failure, the first is used.
    /// Returns `None` if no rule does.
    pub fn wanted_verdicts(&self) -> Option<&[Verdict]> {
        let mut required = self.0.iter().map(|rule| rule.required.as_slice());
        required.find(|set| !set.is_empty() && !set.contains(&Verdict::Ac))
    }

    /// Returns the rules that nothing but a TLE on one of their cases can meet.
    pub fn required_timeouts(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter().filter(|rule| rule.required == [Verdict::Tle])
    }

    /// Returns [`Self::wanted_verdicts`] in words, such as `WA or TLE`.
    pub fn wanted_failure(&self) -> Option<String> {
        self.wanted_verdicts().map(either)
    }

    /// Whether the solution is required to fail, and a TLE on any one case satisfies every rule.
    /// The cases after a TLE then need not run.
    fn is_met_by_timeout(&self) -> bool {
        self.wanted_verdicts().is_some() && self.0.iter().all(Rule::is_met_by_timeout)
    }

    /// Says which later cases need not be judged once `case` has got `verdict`. `None` means that
    /// this result lets no case be skipped.
    pub fn stop_after<'a>(
        &'a self,
        case: &str,
        verdict: Verdict,
        scoring: Option<&'a Scoring>,
    ) -> Option<Stop<'a>> {
        let may_break = verdict.is_rejection() && self.permits_verdict(case, verdict);
        if let Some(scoring) = scoring {
            let is_content = self.0.iter().all(|rule| rule.needs_no_more_cases(case, verdict));
            return (may_break && is_content)
                .then(|| Stop::Cases(scoring.needless_after(case, verdict)));
        }
        if verdict == Verdict::Tle && self.is_met_by_timeout() {
            return Some(Stop::Everything);
        }
        let breaks = self.0.iter().all(|rule| !rule.breaking_groups.is_empty());
        (may_break && breaks).then(|| Stop::Groups { failed: case.into(), rules: &self.0 })
    }
}

/// The later cases that a solution may skip after it has failed one case as expected. No other
/// result affects the choice, so a run that is split with `--shard` skips the same cases as a whole
/// run.
pub enum Stop<'a> {
    /// All later cases are skipped.
    Everything,
    /// A later case is skipped if the innermost group that it shares with the `failed` case is
    /// among the `breaking_groups` of every rule.
    Groups { failed: String, rules: &'a [Rule] },
    /// The named cases are skipped, as they can no longer change a score.
    Cases(HashSet<&'a str>),
}

impl Stop<'_> {
    /// Whether `later_case` can be skipped.
    pub fn makes_needless(&self, later_case: &str) -> bool {
        match self {
            Self::Everything => true,
            Self::Cases(cases) => cases.contains(later_case),
            Self::Groups { failed, rules } => {
                let group = innermost_common_group(failed, later_case);
                rules.iter().all(|rule| rule.breaking_groups.contains(group))
            }
        }
    }
}

/// Returns the deepest folder that holds both cases, or an empty name if they share none.
fn innermost_common_group<'a>(case: &'a str, other: &str) -> &'a str {
    let mut ends = case.rmatch_indices('/').map(|(end, _)| end);
    ends.find(|end| other.starts_with(&case[..=*end])).map_or("", |end| &case[..end])
}

/// Joins verdicts with "or", as in `WA or TLE`.
fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(Verdict::to_string).collect::<Vec<_>>().join(" or ")
}
