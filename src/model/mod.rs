//! Plain data that every floor shares.

mod changes;
mod comparisons;
mod diff;
mod excerpt;
mod expectation;
mod limits;
mod progress;
mod report;
mod standing;
mod units;
mod verdict;

pub use changes::{Baseline, Change, ChangeKind, Slowdown};
pub use comparisons::{Agreement, Clock, Disagreement, Group, Ranking, Ratio, Timing, TimingRow};
pub use diff::{Diff, DiffLine, Pane, Span};
pub use excerpt::{Excerpt, printable, visible};
pub use expectation::{Expectation, Rule, Scope};
pub use limits::Limits;
pub use progress::Progress;
pub use report::{
    CaseInfo, CaseResult, Evidence, ProblemReport, REPORT_VERSION, Report, Sample, Shard,
    SolutionReport, SourceLine, Workflow, full_name,
};
pub use standing::{Outcome, Standing};
pub use units::{Bytes, Millis, counted, parse_duration};
pub use verdict::Verdict;
