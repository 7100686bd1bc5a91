//! Defines what a report says about one solution, and derives the solution's verdict, score and
//! status from its results on the cases.

use crate::model::{
    CaseResult, Expectation, GraderCall, GroupResult, ScoreGroup, Scoring, SolutionContents,
    SourceLine, Stop, Tally, UnmetScore, Verdict,
};
use serde::{Deserialize, Serialize};

/// What a report says about one solution: its result on each case, and what follows from those.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolutionReport {
    pub name: String,
    /// The `path` of the solution's problem.
    #[serde(default)]
    pub problem: String,
    pub verdict: Verdict,
    pub as_expected: bool,
    /// The compiler's text for CE, or why the solution was skipped, or which expectation it missed.
    pub message: Option<String>,
    /// The total score, if the problem is scored and enough cases were judged to know it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// The calls of the problem's score grader for this solution's groups, with their replies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gradings: Vec<GraderCall>,
    #[serde(default)]
    pub expected: Expectation,
    /// Whether the solution was named on the command line. Its expected failures are then shown
    /// too.
    #[serde(default)]
    pub named: bool,
    /// The path of the solution's source, relative to the repository's root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compiler_warnings: Option<String>,
    /// Where the compiler's first error is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_line: Option<SourceLine>,
    /// Why the toolchain or the flags may be to blame, if the solution passes no case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub toolchain_fault: Option<String>,
    /// The command that judges this solution alone, without any `--case` option.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<String>,
    /// A digest of the solution's sources and flags, if the report leaves out some cases. Reports
    /// of the other cases can be merged with this one only if theirs is the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<String>,
    /// The digests by which a later run sees whether the solution was edited or renamed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contents: Option<SolutionContents>,
    pub cases: Vec<CaseResult>,
}

/// Returns `problem/solution`, a name that is unique even in a run over many problems. If the
/// problem's path is empty or `.`, it returns just the solution's name.
pub fn full_name(problem: &str, solution: &str) -> String {
    if matches!(problem, "" | ".") { solution.into() } else { format!("{problem}/{solution}") }
}

/// Whether a solution as a whole met its expectation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolutionStatus {
    Passed,
    FailedAsExpected,
    Failed,
    /// The solution was not judged in full: it has no toolchain or no known language, its shard has
    /// no case, or `--fail-fast` ended the run first.
    Skipped,
}

impl SolutionReport {
    /// Estimates the number of compiler warnings, for display. Compilers give them only as prose.
    pub fn compiler_warning_count(&self) -> usize {
        // rustc ends with `warning: 2 warnings emitted`.
        let starts_one = |line: &&str| line.contains("warning: ") && !line.ends_with(" emitted");
        let count = |text: &String| text.lines().filter(starts_one).count().max(1);
        self.compiler_warnings.as_ref().map_or(0, count)
    }

    /// Returns the solution's verdict and score in one group.
    pub fn result_in(&self, group: &ScoreGroup) -> Option<&GroupResult> {
        self.groups.iter().find(|result| result.name == group.name)
    }

    pub fn full_name(&self) -> String {
        full_name(&self.problem, &self.name)
    }

    /// Sets the solution's verdict, score, message and `as_expected` from its results on the cases.
    /// Results on cases that an earlier expected failure made unnecessary become SKIP, so the
    /// outcome does not depend on how the cases were scheduled or split into shards.
    ///
    /// `partial` says that the run left some cases out. Required failures and scores are then not
    /// demanded, since they may depend on the missing cases.
    pub fn settle(&mut self, partial: bool, scoring: Option<&Scoring>) {
        if self.was_not_built() {
            return;
        }
        let cases = &self.skip_needless_cases(scoring);
        let permitted = cases.iter().all(|case| self.expected.permits(case));
        self.verdict = Verdict::overall(cases.iter().map(|case| case.verdict));
        self.message = if permitted && !partial { self.expected.unmet(cases) } else { None };
        if let Some(scoring) = scoring {
            let tally = self.tally(scoring);
            if self.verdict == Verdict::Ac && tally.verdict.is_rejection() {
                self.overrule(tally.verdict);
            }
            if tally.fault.is_some() {
                (self.verdict, self.message) = (Verdict::Je, tally.fault);
            } else if self.message.is_none() && !partial && self.was_judged_in_full(scoring) {
                self.message =
                    self.expected.missed_scores(scoring, &tally).first().map(UnmetScore::to_string);
            }
            (self.score, self.groups) = (tally.score, tally.groups);
        }
        if permitted && !partial && self.message.is_none() {
            self.message = self.met_only_by_load(scoring);
        }
        self.as_expected = permitted && self.message.is_none();
    }

    /// Returns a message if the solution meets its expectation only thanks to timeouts that a busy
    /// machine caused. The message names the first such case, and what the solution would lack if
    /// it had passed those cases, such as a required TLE.
    fn met_only_by_load(&self, scoring: Option<&Scoring>) -> Option<String> {
        let name = &self.starved_case()?.name;
        let mut unhindered = self.clone();
        for case in unhindered.cases.iter_mut().filter(|case| case.starved) {
            (case.verdict, case.score) = (Verdict::Ac, case.score.and(Some(1.0)));
        }
        let wanted = unhindered.unmet_expectations(scoring).into_iter().next()?;
        Some(format!("its TLE on {name} is due to other load; without that: {wanted}"))
    }

    /// Returns the first case on which the solution timed out only because the machine was busy.
    pub fn starved_case(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.starved)
    }

    /// Replaces the solution's overall AC with `verdict`, and sets its message if that misses the
    /// expectation. This is for a score grader (the problem's program that adds up scores) that
    /// rejects a solution although every case is accepted.
    fn overrule(&mut self, verdict: Verdict) {
        let decision = CaseResult::without_run("", verdict, None);
        self.verdict = verdict;
        self.message = match self.expected.permits(&decision) {
            true => self.expected.unmet(&[&self.cases[..], &[decision]].concat()),
            false => Some(format!("every case is accepted, but the grader gives {verdict}")),
        };
    }

    /// Describes each verdict, checker message and score that is required but was not got.
    pub fn unmet_expectations(&self, scoring: Option<&Scoring>) -> Vec<String> {
        let misses =
            scoring.map(|scoring| self.expected.missed_scores(scoring, &self.tally(scoring)));
        let scores = misses.into_iter().flatten().map(|miss| miss.wanted);
        self.expected.all_unmet(&self.cases).chain(scores).collect()
    }

    /// Works out the solution's group scores and total from its cases.
    pub fn tally(&self, scoring: &Scoring) -> Tally {
        scoring.tally(&self.cases, &self.gradings)
    }

    /// Whether the solution was run on every case that it may not skip, and no result is a judge
    /// error (JE) or unchecked (NA).
    fn was_judged_in_full(&self, scoring: &Scoring) -> bool {
        let is_unchecked = |case: &CaseResult| matches!(case.verdict, Verdict::Je | Verdict::Na);
        !self.cases.iter().any(is_unchecked) && self.case_left_undone(Some(scoring)).is_none()
    }

    /// Replaces a result with SKIP if an expected failure on an earlier case made its case
    /// unnecessary. Returns copies of the other results.
    fn skip_needless_cases(&mut self, scoring: Option<&Scoring>) -> Vec<CaseResult> {
        let (needs, mut needed) = (self.needs_cases(scoring), Vec::new());
        for (case, is_needed) in self.cases.iter_mut().zip(needs) {
            if is_needed {
                needed.push(case.clone());
            } else {
                *case = CaseResult::skipped(&case.name);
            }
        }
        needed
    }

    /// Says for each case whether the solution has to be run on it. A case is not needed if an
    /// expected failure on an earlier case lets it be skipped.
    fn needs_cases(&self, scoring: Option<&Scoring>) -> Vec<bool> {
        let (mut stops, mut needs) = (Vec::<Stop>::new(), Vec::new());
        for case in &self.cases {
            let is_needed = !stops.iter().any(|stop| stop.makes_needless(&case.name));
            if is_needed && !case.starved {
                stops.extend(self.expected.stop_after(&case.name, case.verdict, scoring));
            }
            needs.push(is_needed);
        }
        needs
    }

    /// Returns the first case that was not run, although no expected failure on an earlier case
    /// lets it be skipped.
    pub fn case_left_undone(&self, scoring: Option<&Scoring>) -> Option<&CaseResult> {
        let mut cases = self.cases.iter().zip(self.needs_cases(scoring));
        cases
            .find(|(case, is_needed)| *is_needed && case.verdict == Verdict::Skip)
            .map(|(case, _)| case)
    }

    /// Whether the solution failed to compile, or was skipped without being built.
    pub fn was_not_built(&self) -> bool {
        matches!(self.verdict, Verdict::Ce | Verdict::Skip) && self.message.is_some()
    }

    /// Whether the solution was skipped because it has no toolchain or no known language.
    pub fn is_skipped(&self) -> bool {
        self.was_not_built() && self.verdict == Verdict::Skip
    }

    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::Je || self.cases.iter().any(|case| case.verdict == Verdict::Je)
    }

    /// Whether a result has a verdict that the expectation does not permit. SKIP does not count.
    pub fn is_unexpected(&self, case: &CaseResult) -> bool {
        case.verdict != Verdict::Skip && !self.expected.permits(case)
    }

    pub fn unexpected_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| self.is_unexpected(case))
    }

    /// Says why the solution fails as a whole rather than on a case: it did not compile, it lacks a
    /// required verdict, message or score, or it could not be scored.
    pub fn own_failure(&self) -> Option<&str> {
        if self.as_expected || self.verdict == Verdict::Skip {
            return None;
        }
        self.message.as_deref()
    }

    pub fn status(&self) -> SolutionStatus {
        match (self.as_expected, self.verdict) {
            (true, Verdict::Ac) => SolutionStatus::Passed,
            (true, _) if self.cases.is_empty() => SolutionStatus::Skipped,
            (true, _) => SolutionStatus::FailedAsExpected,
            _ if self.own_failure().is_some() => SolutionStatus::Failed,
            _ if self.unexpected_cases().next().is_some() => SolutionStatus::Failed,
            _ => SolutionStatus::Skipped,
        }
    }
}
