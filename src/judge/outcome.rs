//! Defines the typed outcomes of solutions on cases. They are put into words only when a report is
//! made.

use crate::comparison::MissedWholeNumber;
use crate::exec::{Crash, Transcript, Usage};
use crate::model::{Award, Bytes, CaseInfo, Diff, Excerpt, FailingTest, SourceLine, Verdict};
use crate::problem::AllowedScore;
use std::collections::BTreeSet;
use std::time::Duration;

/// The outcome of every solution on every case of one problem.
pub struct OutcomeTable {
    pub cases: Vec<CaseInfo>,
    pub solutions: Vec<SolutionOutcome>,
}

/// The outcomes of one solution, or the reason why it could not be run.
#[derive(Clone, Debug)]
pub enum SolutionOutcome {
    /// The solution does not compile. The fields are the compiler's text and its first error's
    /// line.
    NotBuilt {
        message: String,
        line: Option<SourceLine>,
    },
    Skipped(SkipCause),
    /// The solution was built. The field has one outcome for each case.
    Ran(Vec<CaseOutcome>),
}

/// Why a solution was skipped. Each variant holds a message with advice on what to do.
#[derive(Clone, Debug)]
pub enum SkipCause {
    NoToolchain(String),
    UnknownLanguage(String),
}

/// The outcome of one solution on one case.
#[derive(Clone, Debug)]
pub enum CaseOutcome {
    NotRun,
    /// The case or a helper is at fault, so the solution was not started.
    Unusable(String),
    Ran(Box<CaseRun>),
}

/// The details of a solution's run on a case: the cause of its verdict, its usage and its output.
#[derive(Clone, Debug)]
pub struct CaseRun {
    pub cause: Cause,
    pub usage: Usage,
    /// Whether this is a second run, made alone because other load may have caused the first to
    /// time out.
    pub rerun_alone: bool,
    /// Whether `--reuse` took this from an earlier run, so that `usage` is not today's.
    pub reused: bool,
    /// The number of the pass in which the run ended, from 1, in a multi-pass problem.
    pub pass: Option<u32>,
    /// The start of the output. It is `None` if no output was kept, as when the solution talked to
    /// an interactor or did not write its output file.
    pub output: Option<Excerpt>,
    /// A digest of the whole output, if that is compared with other solutions' outputs.
    pub output_digest: Option<String>,
    /// The start and the end of the solution's standard error.
    pub stderr: Option<String>,
    /// The messages that expectations require and that the checker did write. It is `None` if no
    /// message is required.
    pub messages_heard: Option<BTreeSet<String>>,
    pub evidence: Option<RawEvidence>,
}

/// Why a run gets its verdict.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The output is accepted. The field is the checker's remark.
    Accepted(Option<String>),
    /// The output is accepted, but a whole number in it matches only within the tolerance.
    AcceptedByTolerance(MissedWholeNumber),
    /// The output is accepted with a score. The second field is the checker's remark.
    Scored(Award, Option<String>),
    /// The output is not accepted, but earns a share of the case. The second field is the checker's
    /// remark.
    PartlyRight(f64, Option<String>),
    /// The checker accepts the output with this score, or with none, but the case does not allow
    /// that.
    Misscored(Option<Award>, AllowedScore),
    Rejected(String),
    /// The output passes, but the checker rejects it once it is also used as the answer.
    RejectedAsAnswer,
    /// The solution did not write the output file of this name.
    NoOutputFile(String),
    HelperFailed(String),
    CpuLimit {
        used: Duration,
        limit: Duration,
        was_stopped: bool,
    },
    /// The run reached the wall-clock limit. `was_starved` says that other load kept it waiting.
    WallCap {
        cap: Duration,
        cpu: Duration,
        was_starved: bool,
    },
    /// The solution and the interactor each waited for the other.
    Deadlock,
    MemoryLimit {
        used: Bytes,
        limit: Bytes,
        was_stopped: bool,
    },
    /// The solution crashed because an allocation failed.
    AllocationRefused {
        limit: Bytes,
    },
    OutputLimit(Bytes),
    ExitCode(i32),
    Crashed(Crash),
    /// The output was not checked, as there is no answer and no checker.
    NothingToCheckBy,
    /// The checker accepts the output, but the case has no answer, and without one the checker
    /// accepts nonsense too.
    CheckerNeedsAnswer,
    /// The checker's rejection is ignored in `compare`, as the case has no answer and the checker
    /// accepted no solution. The field is the checker's message.
    DecisionIgnored(String),
}

/// Details that help to find the cause of a failure, before they are put into words for a report.
#[derive(Clone, Debug, Default)]
pub struct RawEvidence {
    pub diff: Option<Diff>,
    pub source_line: Option<SourceLine>,
    pub transcript: Option<Transcript>,
    pub test: Option<FailingTest>,
    pub hints: Vec<Hint>,
}

/// A likely cause of a failure, or advice about it. `report/words.rs` has the text of each.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    CheckerRejectsAnswer,
    /// A likely cause that the comparison found.
    Mismatch(String),
    /// What a sanitizer or an assertion found.
    FailedCheck(String),
    /// A thread died of this error, which did not end the program.
    ThreadDied(String),
    /// Why a module was not found.
    MissingModule(String),
    /// The solution's source opens files that the settings do not name.
    OpensFiles {
        input: Option<String>,
        output: Option<String>,
    },
    /// The input is in the file of this name, which the solution's source never mentions.
    InputIsInFile(String),
    TryDebugBuild,
    /// The output has the answer's shape, as another right one would.
    ManyOutputsMayBeRight,
    /// The input's failing test passes when it is the only test.
    PassesAlone,
    /// The builds with and without sanitizers print different answers.
    BuildsDiffer,
    /// The input's tests get other answers together than alone.
    TestsInterfere,
    BothSidesWaited,
    /// The interactor failed, perhaps on bad output that it should have rejected.
    InteractorShouldReject,
    /// The case has no answer, and `cpjudge accept` could write one.
    AcceptAnswers,
    /// The second run, which recorded the transcript, got this other verdict.
    ReplayDiffers(Verdict),
}

impl OutcomeTable {
    /// Stores the outcome of a solution on a case. It does nothing if the solution was not built.
    pub fn set(&mut self, solution: usize, case: usize, outcome: CaseOutcome) {
        if let SolutionOutcome::Ran(cases) = &mut self.solutions[solution] {
            cases[case] = outcome;
        }
    }

    /// Makes a table of one solution with the outcomes in `rows`. If the solution was not built,
    /// only the cases are used.
    pub fn of_one(mut solution: SolutionOutcome, rows: Vec<(CaseInfo, CaseOutcome)>) -> Self {
        let (cases, outcomes) = rows.into_iter().unzip();
        if let SolutionOutcome::Ran(own) = &mut solution {
            *own = outcomes;
        }
        Self { cases, solutions: vec![solution] }
    }
}

impl SolutionOutcome {
    /// Returns the outcome on each case, or an empty slice if the solution was not built.
    pub fn cases(&self) -> &[CaseOutcome] {
        match self {
            Self::Ran(cases) => cases,
            Self::NotBuilt { .. } | Self::Skipped(_) => &[],
        }
    }
}

impl CaseOutcome {
    /// Returns the details of the run, or `None` if the solution was not started.
    pub fn run(&self) -> Option<&CaseRun> {
        match self {
            Self::Ran(run) => Some(run),
            Self::NotRun | Self::Unusable(_) => None,
        }
    }

    pub fn run_mut(&mut self) -> Option<&mut CaseRun> {
        match self {
            Self::Ran(run) => Some(run),
            Self::NotRun | Self::Unusable(_) => None,
        }
    }
}

impl CaseRun {
    pub fn has_hint(&self, hint: &Hint) -> bool {
        self.evidence.as_ref().is_some_and(|evidence| evidence.hints.contains(hint))
    }
}
