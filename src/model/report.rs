//! The report: what every command produces, every renderer reads, and `--json` stores.

use super::{Agreement, Baseline, Diff, Excerpt, Expectation, Millis, Ranking, Verdict};
use serde::{Deserialize, Serialize};

pub const REPORT_VERSION: u64 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub version: u64,
    #[serde(default)]
    pub command: Workflow,
    #[serde(default)]
    pub elapsed_ms: Millis,
    /// Some cases were left out, so a failure that a solution owes may lie among them.
    #[serde(default)]
    pub partial: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(default)]
    pub warnings: Vec<String>,
    /// Reasons not to trust the run.
    #[serde(default)]
    pub errors: Vec<String>,
    #[serde(default)]
    pub problems: Vec<ProblemReport>,
    pub solutions: Vec<SolutionReport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Workflow {
    #[default]
    Run,
    Compare,
    Bench,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
    /// Equal for the shards of one run.
    pub fingerprint: String,
    /// `--case` left cases out of every shard.
    pub filtered: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemReport {
    /// Its folder below the start of a recursive run; otherwise empty.
    pub path: String,
    pub name: String,
    pub time_limit_ms: Option<Millis>,
    pub memory_limit_kib: Option<u64>,
    /// The comparison, checker or interactor, in words.
    pub judged_by: String,
    /// Each of its solutions has one result for each, in this order.
    pub cases: Vec<CaseInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreement: Option<Agreement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranking: Option<Ranking>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseInfo {
    pub name: String,
    /// Its place among all the problem's cases, which puts shards back in order.
    pub position: usize,
    pub input: Option<Excerpt>,
    pub answer: Option<Excerpt>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolutionReport {
    pub name: String,
    /// The `path` of its problem.
    #[serde(default)]
    pub problem: String,
    pub verdict: Verdict,
    pub as_expected: bool,
    /// The compiler's text for CE, or why it was skipped, or which expectation it missed.
    pub message: Option<String>,
    #[serde(default)]
    pub expected: Expectation,
    /// It was asked for by name, so its expected failures are shown too.
    #[serde(default)]
    pub named: bool,
    /// Its source, relative to the repository's root.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compiler_warnings: Option<String>,
    /// Where the compiler's first error is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_line: Option<SourceLine>,
    /// The command that judges it alone, less `--case`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<String>,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: Option<Millis>,
    pub wall_ms: Option<Millis>,
    pub memory_kib: Option<u64>,
    pub message: Option<String>,
    /// The first run may have suffered from load; these figures are from a second one, alone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rerun_alone: bool,
    /// It printed what the case's `answer` excerpt shows, so `output` is left out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub output_as_answer: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<Excerpt>,
    /// Its start and its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
    /// `compare`: solutions with the same number agree on this case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    /// `bench`: one for each round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples: Vec<Sample>,
}

/// What helps to find the cause of a failure.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_line: Option<SourceLine>,
    /// The end of an interaction: `→` starts the solution's lines and `←` the interactor's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceLine {
    /// Relative to the solution's folder.
    pub file: String,
    pub line: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub cpu_ms: Millis,
    pub wall_ms: Millis,
    pub memory_kib: u64,
}

impl Report {
    pub fn new(command: Workflow) -> Self {
        Self { version: REPORT_VERSION, command, ..Self::default() }
    }

    /// Makes the report of one problem a part of a recursive run's.
    pub fn move_below(&mut self, path: &str) {
        let baseline = self.baseline.iter_mut().flat_map(|baseline| {
            let slowdowns = baseline.slowdowns.iter_mut().map(|slowdown| &mut slowdown.problem);
            baseline.solutions.iter_mut().map(|solution| &mut solution.problem).chain(slowdowns)
        });
        let solutions = self.solutions.iter_mut().map(|solution| &mut solution.problem);
        let problems = self.problems.iter_mut().map(|problem| &mut problem.path);
        problems.chain(solutions).chain(baseline).for_each(|field| *field = path.into());
        for notice in self.warnings.iter_mut().chain(&mut self.errors) {
            *notice = format!("{path}: {notice}");
        }
    }

    pub fn solutions_of(&self, problem: &ProblemReport) -> Vec<&SolutionReport> {
        self.solutions.iter().filter(|solution| solution.problem == problem.path).collect()
    }
}

impl SolutionReport {
    pub fn full_name(&self) -> String {
        full_name(&self.problem, &self.name)
    }
}

/// A solution's name, unique across the problems of a recursive run.
pub fn full_name(problem: &str, solution: &str) -> String {
    if matches!(problem, "" | ".") { solution.into() } else { format!("{problem}/{solution}") }
}

impl CaseResult {
    pub fn without_run(name: &str, verdict: Verdict, message: Option<String>) -> Self {
        Self { name: name.to_owned(), verdict, message, ..Self::default() }
    }

    pub fn skipped(name: &str) -> Self {
        Self::without_run(name, Verdict::Skip, None)
    }

    pub fn evidence_mut(&mut self) -> &mut Evidence {
        self.evidence.get_or_insert_default()
    }
}
