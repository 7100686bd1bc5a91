//! Defines the report, which commands produce, renderers read and `--json` stores. The child
//! modules hold its parts, and work out the status of each result, solution and problem, and of the
//! whole run.

pub mod audit;
pub mod changes;
pub mod comparisons;
pub mod coverage;
pub mod definition;
pub mod figures;
pub mod result_status;
pub mod results;
pub mod solution;
pub mod status;

use super::{
    Agreement, Audit, Baseline, CaseInfo, Coverage, Definition, Doubt, Doubts, Growth,
    LeaderboardRow, Millis, Ranking, Scoring, SolutionReport,
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The version of the JSON format that this build writes, and the newest that it reads.
pub const REPORT_VERSION: u64 = 1;

/// The results of one run of a command: its problems, its solutions, and its warnings and errors.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub version: u64,
    #[serde(default)]
    pub command: ReportKind,
    #[serde(default)]
    pub elapsed_ms: Millis,
    /// Whether some cases were left out. A failure that a solution is expected to have may then lie
    /// among them.
    #[serde(default)]
    pub partial: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// The reasons not to trust the run. In JSON they are the keys `warnings` and `errors`.
    #[serde(flatten)]
    pub doubts: Doubts,
    /// The number of inputs that were tried, if the report lists only failures, as in `check`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unlisted_passes: Option<usize>,
    #[serde(default)]
    pub problems: Vec<ProblemReport>,
    pub solutions: Vec<SolutionReport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Baseline>,
}

/// The command that a report comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReportKind {
    #[default]
    Run,
    Compare,
    Bench,
    Check,
    Audit,
}

/// Says which part of a split run a report holds: number `index` of `count`, counted from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
    /// A digest of the run's solutions, cases and settings, which is equal in all its shards.
    pub fingerprint: String,
    /// Whether `--case` left some cases out of every shard.
    pub filtered: bool,
    /// The paths of the problems that kept all their cases although `filtered` is set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfiltered_problems: Vec<String>,
}

/// What a report says about a problem: its limits, its cases, and how its solutions compare.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemReport {
    /// The problem's folder, relative to the start of a recursive run. In other runs it is empty.
    pub path: String,
    pub name: String,
    pub time_limit_ms: Option<Millis>,
    pub memory_limit_kib: Option<u64>,
    /// The comparison, checker or interactor, in words.
    pub judged_by: String,
    /// What cpjudge guessed about the problem's folder, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<String>,
    /// How many cases the problem has, if the report leaves some of them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case_count: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    /// Whether some of the report's errors are about this problem. Only set in a recursive run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_errors: bool,
    /// The cases in the report. Each of the problem's solutions has one result for each, in this
    /// order.
    pub cases: Vec<CaseInfo>,
    /// What a later run needs to tell how the problem was edited. Only a run that stores its results
    /// or has a baseline sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definition: Option<Definition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreement: Option<Agreement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranking: Option<Ranking>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<Growth>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<Audit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    /// The solutions of a heuristic problem, best first. It is empty for other problems.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub leaderboard: Vec<LeaderboardRow>,
}

impl ProblemReport {
    pub fn is_heuristic(&self) -> bool {
        self.scoring.as_ref().is_some_and(|scoring| scoring.heuristic)
    }
}

impl Report {
    pub fn new(command: ReportKind) -> Self {
        Self { version: REPORT_VERSION, command, ..Self::default() }
    }

    /// Makes a report with no problems or solutions. It holds only `doubts`, which later become its
    /// warnings and errors.
    pub fn of_doubts(command: ReportKind, doubts: impl IntoIterator<Item = Doubt>) -> Self {
        let mut report = Self::new(command);
        report.doubts.extend(doubts);
        report
    }

    /// Prepares a report of one problem to be merged into the report of a `--recursive` run. It
    /// labels the problem and its results with `path`, the problem's folder. It also sets the
    /// problem's `has_errors` if this report has errors or unweighed doubts.
    pub fn set_problem_path(&mut self, path: &str) {
        self.baseline.iter_mut().for_each(|baseline| baseline.set_problem_path(path));
        self.problems
            .iter_mut()
            .for_each(|problem| problem.has_errors = self.doubts.forbid_a_pass());
        let solutions = self.solutions.iter_mut().map(|solution| &mut solution.problem);
        let problems = self.problems.iter_mut().map(|problem| &mut problem.path);
        problems.chain(solutions).for_each(|field| *field = path.into());
    }

    /// Returns the scoring scheme of each scored problem, keyed by the problem's path.
    pub fn scorings(&self) -> HashMap<&str, &Scoring> {
        let problems = self.problems.iter();
        problems.filter_map(|problem| Some((&*problem.path, problem.scoring.as_ref()?))).collect()
    }
}
