//! Holds the plain data that all other folders share, and the rules for what a report means: its
//! doubts, expectations, scores and statuses. Nothing here runs a program.

mod case;
mod doubt;
mod execution;
mod expectation;
mod progress;
mod quantiles;
mod report;
mod scoring;
mod spelling;
#[cfg(test)]
mod tests;
mod units;
mod verdict;

pub use case::diff::{Diff, DiffLine, Pane, Span};
pub use case::excerpt::{Excerpt, printable, visible};
pub use case::{
    CaseInfo, CaseResult, Evidence, FailingTest, OutputDifference, SourceLine, TimingSample,
};
pub use doubt::{About, Doubt, Doubts, Strictness, Weight};
pub use execution::Execution;
pub use expectation::glob::NameGlob;
pub use expectation::{Expectation, Rule, Stop};
pub use progress::Progress;
pub use quantiles::{median, sorted, spread};
pub use report::audit::{
    Advice, AdviceSubject, Audit, Counterexample, MistakeKind, MistakeResults, Survivor,
    TimeWindow, TimedRun,
};
pub use report::changes::{
    Baseline, Change, ChangeKind, DeletedRun, RejectedAnswer, ScoreChange, ScoreChangeKind,
    Slowdown,
};
pub use report::comparisons::{
    Advantage, AgreeingSet, Agreement, Clock, Curve, Disagreement, Growth, LeaderboardRow, Point,
    Ranking, Ratio, ScoreComparison, Step, Timing, TimingRow,
};
pub use report::coverage::{Coverage, CoveredInputs, CoveredRange, InputKind, ShapeResult};
pub use report::definition::{
    CaseContents, Definition, Edit, EditKind, EditSubject, SolutionContents,
};
pub use report::figures::Figures;
pub use report::result_status::{CLOSE_SHARE, ResultStatus};
pub use report::results::{Fault, ProblemResults, ProblemStatus};
pub use report::solution::{SolutionReport, SolutionStatus, full_name};
pub use report::status::{Criterion, RunStatus};
pub use report::{ProblemReport, REPORT_VERSION, Report, ReportKind, Shard};
pub use scoring::score::{Award, Objective, Score, ScoreRange, parse_score};
pub use scoring::{
    Aggregation, GraderCall, GroupResult, GroupStop, Member, RequiredScore, ScoreGroup, Scoring,
    Tally, UnmetScore, VerdictRule,
};
pub use spelling::{nearest, unknown_key, without_added_ending};
pub use units::{Bytes, Limits, Millis, counted, parse_duration};
pub use verdict::Verdict;
