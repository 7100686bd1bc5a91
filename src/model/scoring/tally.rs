//! Works out the scores of a solution's groups, and its total, from its results on the cases.

use super::scheme::{Aggregation, GroupStop, Member, ScoreGroup, Scoring, VerdictRule};
use crate::model::{CaseResult, Objective, Score, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The failing verdicts from worst to least bad, as Kattis's default grader ranks them.
const WORST_FIRST: [Verdict; 5] =
    [Verdict::Re, Verdict::Mle, Verdict::Tle, Verdict::Ole, Verdict::Wa];

/// A solution's score and verdict in one group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    /// The group's score. It is `None` if too few of the cases were run and checked to know it, or
    /// after a judge error.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub verdict: Verdict,
    /// A group that this one requires and that is not accepted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
}

/// One call of the problem's score grader (its own program that adds up a group's scores), with the
/// reply. The report stores it, so that scores can be worked out again without running that
/// program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraderCall {
    pub arguments: Vec<String>,
    /// The verdict and score of each member of the group, which are the score grader's input.
    pub results: Vec<(Verdict, f64)>,
    /// The group's verdict and score, or why the score grader failed. It is `None` until the score
    /// grader has run.
    pub reply: Option<Result<(Verdict, f64), String>>,
}

/// The scores of one solution: those of its groups, and its total.
#[derive(Debug, Default)]
pub struct Tally {
    pub groups: Vec<GroupResult>,
    pub score: Option<f64>,
    /// The verdict of the group at the top.
    pub verdict: Verdict,
    /// Why the problem cannot score this solution.
    pub fault: Option<String>,
    /// The calls of the score grader that must be made before the scores are complete.
    pub questions: Vec<GraderCall>,
}

/// The verdict and score of a case or a group. If there is no score, the `Err` is the reason: SKIP,
/// JE or NA.
type Earned = Result<(Verdict, f64), Verdict>;

impl Scoring {
    /// Works out a solution's group scores and total from `cases`, its results on some or all of
    /// the cases. If the problem has its own program to add up scores (a score grader), `gradings`
    /// holds that program's replies so far.
    pub fn tally(&self, cases: &[CaseResult], gradings: &[GraderCall]) -> Tally {
        let mut count = TallyBuilder {
            scoring: self,
            cases: cases.iter().map(|case| (&*case.name, case)).collect(),
            gradings,
            groups: HashMap::new(),
            tally: Tally::default(),
        };
        for group in self.in_order() {
            let earned = if self.heuristic { sum_of_own_scores(cases) } else { count.group(group) };
            let earned = count.within_range(group, earned);
            count.groups.insert(&group.name, earned);
        }
        let groups = self.groups.iter().map(|group| count.result(group)).collect();
        let total = count.result(&self.total);
        let score = match (total.verdict, self.objective) {
            (Verdict::Ac, _) => total.score,
            // A sum that leaves out the failed cases would look all the better for it.
            (_, Objective::Min) => None,
            (_, Objective::Max) if self.heuristic => total.score,
            (_, Objective::Max) => total.score.map(|_| 0.0),
        };
        Tally { groups, score, verdict: total.verdict, ..count.tally }
    }
}

/// The working state of [`Scoring::tally`], which scores one group after another.
struct TallyBuilder<'a> {
    scoring: &'a Scoring,
    cases: HashMap<&'a str, &'a CaseResult>,
    gradings: &'a [GraderCall],
    groups: HashMap<&'a str, Earned>,
    tally: Tally,
}

impl TallyBuilder<'_> {
    /// Returns the verdict and score already worked out for a group, or SKIP if there is none.
    fn earned_by(&self, group: &str) -> Earned {
        self.groups.get(group).copied().unwrap_or(Err(Verdict::Skip))
    }

    fn result(&self, group: &ScoreGroup) -> GroupResult {
        let earned = self.earned_by(&group.name);
        GroupResult {
            name: group.name.clone(),
            score: earned.ok().map(|(_, score)| score),
            max_score: self.scoring.most_of(group),
            verdict: earned.map_or_else(|verdict| verdict, |(verdict, _)| verdict),
            blocked_by: self.blocker(group).map(|(name, _)| name.clone()),
        }
    }

    /// Returns the first group that `group` requires and that is not accepted, with its verdict.
    fn blocker<'g>(&self, group: &'g ScoreGroup) -> Option<(&'g String, Verdict)> {
        group.requires.iter().find_map(|name| {
            let (verdict, _) = self.earned_by(name).ok()?;
            (verdict != Verdict::Ac).then_some((name, verdict))
        })
    }

    /// Works out a group's verdict and score from its members and the groups that it requires.
    fn group(&mut self, group: &ScoreGroup) -> Earned {
        if let Some((_, verdict)) = self.blocker(group) {
            return Ok((verdict, 0.0));
        }
        for name in &group.requires {
            self.earned_by(name)?;
        }
        let results = self.counted_results(group)?;
        let (verdicts, scores): (Vec<_>, Vec<_>) = results.iter().copied().unzip();
        let verdict = verdict_of(group, &verdicts);
        match &group.aggregation {
            Aggregation::Grader(arguments) => self.graded(group, arguments, results),
            Aggregation::All if verdict == Verdict::Ac => Ok((verdict, group.best.unwrap_or(0.0))),
            Aggregation::All => Ok((verdict, 0.0)),
            other => Ok((verdict, other.of(&scores).ok_or(Verdict::Skip)?)),
        }
    }

    /// Returns the verdicts and scores of the cases and subgroups that count towards a group's
    /// score. If one that is needed has no score, the `Err` says why: it was not run (SKIP), had a
    /// judge error (JE) or was not checked (NA).
    fn counted_results(&self, group: &ScoreGroup) -> Result<Vec<(Verdict, f64)>, Verdict> {
        let (mut results, mut is_whole) = (Vec::new(), true);
        for member in &group.members {
            match self.member(group, member) {
                Ok(result) => results.push(result),
                Err(Verdict::Skip) => is_whole = false,
                Err(verdict) => return Err(verdict),
            }
            let has_failed = results.last().is_some_and(|(verdict, _)| *verdict != Verdict::Ac);
            if has_failed && group.ending == GroupStop::AtFailure {
                break;
            }
        }
        let is_zero = |(verdict, score): &(Verdict, f64)| {
            *verdict != Verdict::Ac && (*score == 0.0 || group.aggregation == Aggregation::All)
        };
        let is_lost = group.ending == GroupStop::AtZero && results.iter().any(is_zero);
        if !is_whole && !is_lost {
            return Err(Verdict::Skip);
        }
        if group.counts_only_last {
            results = Vec::from_iter(results.pop());
        }
        Ok(results)
    }

    /// Returns the verdict and the points that one member contributes to `group`.
    fn member(&self, group: &ScoreGroup, member: &Member) -> Earned {
        let (case, worth) = match member {
            Member::Group { group } => return self.earned_by(group),
            Member::Case { case, worth } => (self.cases.get(&**case).ok_or(Verdict::Skip)?, worth),
        };
        let (verdict, score) = own_score(case)?;
        Ok(match verdict {
            _ if case.score_in_points => (verdict, score),
            _ if verdict != Verdict::Ac && score == 0.0 => (verdict, group.reject_score),
            _ => (verdict, score * worth),
        })
    }

    /// Returns the verdict and score that the problem's score grader gave for these `arguments` and
    /// these `results` of a group's members. If that program has not been asked yet, this adds the
    /// call to the tally's `questions` and returns SKIP.
    fn graded(
        &mut self,
        group: &ScoreGroup,
        arguments: &[String],
        results: Vec<(Verdict, f64)>,
    ) -> Earned {
        let is_same =
            |asked: &&GraderCall| asked.arguments == arguments && asked.results == results;
        match self.gradings.iter().find(is_same).and_then(|asked| asked.reply.as_ref()) {
            Some(Ok(reply)) => Ok(*reply),
            Some(Err(fault)) => self.fail(format!("on {}, {fault}", group.title())),
            None => {
                let question = GraderCall { arguments: arguments.into(), results, reply: None };
                self.tally.questions.push(question);
                Err(Verdict::Skip)
            }
        }
    }

    /// Rounds a group's score, or records a judge error if the score is outside the group's range.
    fn within_range(&mut self, group: &ScoreGroup, earned: Earned) -> Earned {
        let (verdict, score) = earned?;
        let (title, range) = (group.title(), group.range);
        if !score.is_finite() {
            return self.fail(format!("the score of {title} is too large for a number"));
        }
        if !range.contains(score) {
            let score = Score(score);
            return self.fail(format!("{title} scores {score}, but its range is {range}"));
        }
        let rounded = format!("{score:.*}", self.scoring.decimals.into()).parse().unwrap_or(score);
        // Adding 0 turns -0 into 0.
        Ok((verdict, rounded + 0.0))
    }

    /// Records why the solution cannot be scored, unless a reason is already known, and returns JE.
    fn fail(&mut self, fault: String) -> Earned {
        self.tally.fault.get_or_insert(fault);
        Err(Verdict::Je)
    }
}

/// Returns a case's verdict and score as stored, before the score is multiplied by what the case is
/// worth in a group.
fn own_score(case: &CaseResult) -> Earned {
    if !Verdict::JUDGED.contains(&case.verdict) {
        return Err(case.verdict);
    }
    Ok((case.verdict, case.score.ok_or(Verdict::Skip)?))
}

/// Returns the overall verdict and the total of a heuristic problem: the sum of the cases' scores.
fn sum_of_own_scores(cases: &[CaseResult]) -> Earned {
    let scores: Result<Vec<_>, _> = cases.iter().map(|case| Ok(own_score(case)?.1)).collect();
    let sum = scores.and_then(|scores| Aggregation::Sum.of(&scores).ok_or(Verdict::Skip))?;
    Ok((Verdict::overall(cases.iter().map(|case| case.verdict)), sum))
}

/// Combines the verdicts of a group's members by the group's rules.
fn verdict_of(group: &ScoreGroup, verdicts: &[Verdict]) -> Verdict {
    let failure = match group.verdict_rule {
        _ if group.accepts_any && verdicts.contains(&Verdict::Ac) => None,
        VerdictRule::AlwaysAccept => None,
        VerdictRule::FirstError => verdicts.iter().find(|verdict| **verdict != Verdict::Ac),
        VerdictRule::WorstError => WORST_FIRST.iter().find(|verdict| verdicts.contains(verdict)),
    };
    failure.copied().unwrap_or(Verdict::Ac)
}
