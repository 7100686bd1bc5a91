//! Whether a run passed.

use super::{Baseline, ProblemReport, Report, SolutionReport, Standing, Verdict, Workflow};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Passed,
    Failed,
    Untrusted,
}

/// What a run has to show in order to pass.
#[derive(Clone, Copy, Debug)]
pub enum Criterion<'a> {
    /// Every solution does what is expected of it.
    Expectations,
    /// All solutions give the same answers.
    Agreement,
    NoRegression(&'a Baseline),
}

/// Something that counts against a run.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Finding {
    HarnessError,
    JudgeError,
    SolutionFailed,
    Disagreement,
    /// On some case, no solution gave an output.
    NothingCompared,
    Regression,
    /// Nothing failed, but something that should have run did not.
    NoEvidence,
}

impl Report {
    /// The only place that decides how a run ended.
    pub fn outcome(&self) -> Outcome {
        let mut worst = Outcome::Passed;
        for finding in self.findings() {
            worst = worst.max(match finding {
                Finding::HarnessError | Finding::JudgeError | Finding::NoEvidence => {
                    Outcome::Untrusted
                }
                Finding::SolutionFailed
                | Finding::Disagreement
                | Finding::NothingCompared
                | Finding::Regression => Outcome::Failed,
            });
        }
        worst
    }

    pub fn criterion(&self) -> Criterion<'_> {
        match (self.command, &self.baseline) {
            // Variants of a heuristic are meant to differ.
            (Workflow::Compare, _) if self.problems.iter().any(ProblemReport::is_heuristic) => {
                Criterion::Expectations
            }
            (Workflow::Compare, _) => Criterion::Agreement,
            (Workflow::Run | Workflow::Bench, Some(baseline)) => Criterion::NoRegression(baseline),
            (Workflow::Run | Workflow::Bench, None) => Criterion::Expectations,
        }
    }

    fn findings(&self) -> Vec<Finding> {
        let mut findings = match self.criterion() {
            Criterion::Expectations => self.unmet_expectations(),
            Criterion::Agreement => self.disagreements(),
            Criterion::NoRegression(baseline) if baseline.has_regression() => {
                vec![Finding::Regression]
            }
            Criterion::NoRegression(_) => Vec::new(),
        };
        if !self.errors.is_empty() {
            findings.push(Finding::HarnessError);
        }
        let mut cases = self.solutions.iter().flat_map(|solution| &solution.cases);
        let is_misscored = self.solutions.iter().any(|solution| solution.verdict == Verdict::Je);
        if is_misscored || cases.any(|case| case.verdict == Verdict::Je) {
            findings.push(Finding::JudgeError);
        }
        // A failure is evidence enough, and `--fail-fast` leaves the rest undone.
        if findings.is_empty() && self.missing_evidence().is_some() {
            findings.push(Finding::NoEvidence);
        }
        findings
    }

    /// If a lack of evidence is all that keeps the run from passing, adds an error that says so.
    pub fn explain_missing_evidence(&mut self) {
        if self.findings() == [Finding::NoEvidence] {
            self.errors.extend(self.missing_evidence());
        }
    }

    fn missing_evidence(&self) -> Option<String> {
        let is_skipped = |s: &&SolutionReport| s.was_not_built() && s.verdict == Verdict::Skip;
        let mut tried = self.solutions.iter().filter(|solution| !is_skipped(solution)).peekable();
        // A library's files are dealt out whole, and a shard may get none.
        if tried.peek().is_none() && !(self.shard.is_some() && self.solutions.is_empty()) {
            return Some("no solution could be run".into());
        }
        let scorings = self.scorings();
        for solution in tried.filter(|solution| !solution.was_not_built()) {
            // A shard may get no cases of a problem, or none at all.
            if solution.cases.is_empty() && self.shard.is_none() {
                return Some(format!("{} was run on no case", solution.full_name()));
            }
            let scoring = scorings.get(&*solution.problem).copied();
            if let Some(case) = solution.case_left_undone(scoring) {
                return Some(format!("{} was not run on {}", solution.full_name(), case.name));
            }
            let lacks_score = |scoring| {
                solution.score.is_none() && !solution.tally(scoring).verdict.is_rejection()
            };
            if !self.partial && self.shard.is_none() && scoring.is_some_and(lacks_score) {
                return Some(format!("{} has no score", solution.full_name()));
            }
        }
        None
    }

    fn unmet_expectations(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for solution in &self.solutions {
            match solution.standing() {
                Standing::Failed => findings.push(Finding::SolutionFailed),
                Standing::Passed | Standing::FailedAsExpected | Standing::Skipped => {}
            }
        }
        findings
    }

    fn disagreements(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.solutions.iter().any(|solution| solution.verdict == Verdict::Ce) {
            findings.push(Finding::SolutionFailed);
        }
        for agreement in self.problems.iter().filter_map(|problem| problem.agreement.as_ref()) {
            if agreement.is_disputed() {
                findings.push(Finding::Disagreement);
            }
            if !agreement.all_failed.is_empty() {
                findings.push(Finding::NothingCompared);
            }
        }
        findings
    }
}
