//! Whether a run passed.

use super::{Baseline, Report, Standing, Verdict, Workflow};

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
}

impl Report {
    /// The only place that decides how a run ended.
    pub fn outcome(&self) -> Outcome {
        let mut worst = Outcome::Passed;
        for finding in self.findings() {
            worst = worst.max(match finding {
                Finding::HarnessError | Finding::JudgeError => Outcome::Untrusted,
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
        if cases.any(|case| case.verdict == Verdict::Je) {
            findings.push(Finding::JudgeError);
        }
        findings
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
            if agreement.groups.len() > 1 {
                findings.push(Finding::Disagreement);
            }
            if !agreement.all_failed.is_empty() {
                findings.push(Finding::NothingCompared);
            }
        }
        findings
    }
}
