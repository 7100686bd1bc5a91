//! Turns the facts of a run into a cause, and a cause into a verdict. No other file makes verdicts.
//! Where several apply, the order is JE, TLE, MLE, OLE, RE, WA.

use super::helper::Decision;
use super::outcome::{CaseOutcome, Cause, SolutionOutcome};
use crate::exec::{Run, Status};
use crate::model::{Award, Limits, ScoreRange, Verdict};
use crate::problem::AllowedScore;

/// All that is known about a solution's run and that bears on its verdict.
pub struct RunFacts {
    pub run: Run,
    pub limits: Limits,
    /// The decision on the output, or `None` if the output was not checked.
    pub decision: Option<Decision>,
    /// Whether the interactor ended first and gave no credit. The solution's exit status is then
    /// ignored.
    pub cut_off: bool,
    /// Whether the solution's runtime reported a failed allocation.
    pub out_of_memory: bool,
}

/// Picks the cause of a run's verdict. A helper's failure comes first, then a broken limit, then a
/// crash, and then the decision on the output.
pub fn cause(facts: &RunFacts) -> Cause {
    if let Some(Decision::Fails(fault)) = &facts.decision {
        return Cause::HelperFailed(fault.clone());
    }
    if let Some(cause) = broken_limit(facts) {
        return cause;
    }
    match (facts.run.status, &facts.decision) {
        (Status::Exited(code), _) if facts.crashed() => Cause::ExitCode(code),
        (Status::Crashed(crash), _) if facts.crashed() => Cause::Crashed(crash),
        (_, Some(Decision::Rejects(reason))) => Cause::Rejected(reason.clone()),
        (Status::Exited(0), Some(Decision::PartlyRight(share, remark))) => {
            Cause::PartlyRight(*share, remark.clone())
        }
        (Status::Exited(0), Some(Decision::Awards(award, remark))) => {
            Cause::Scored(*award, remark.clone())
        }
        (Status::Exited(0), Some(Decision::Accepts(remark))) => Cause::Accepted(remark.clone()),
        (Status::Exited(0), Some(Decision::AcceptsByTolerance(numbers))) => {
            Cause::AcceptedByTolerance(numbers.clone())
        }
        (_, Some(Decision::Missing(name))) => Cause::NoOutputFile(name.clone()),
        (_, Some(Decision::NeedsAnswer)) => Cause::CheckerNeedsAnswer,
        _ => Cause::NothingToCheckBy,
    }
}

/// Checks that an accepted output has a score that the case allows. Returns `Cause::Misscored` if
/// the score is out of range, is forbidden, or is required but missing. Under
/// `AllowedScore::OpenOrNone`, an acceptance without a score becomes one with 0 points. Any other
/// `cause` is returned unchanged.
pub fn within_allowed_score(cause: Cause, allowed_score: AllowedScore) -> Cause {
    let award = match cause {
        Cause::Accepted(remark) if allowed_score == AllowedScore::OpenOrNone => {
            return Cause::Scored(Award::Points(0.0), remark);
        }
        Cause::Scored(award, _) => Some(award),
        _ if cause.verdict() == Verdict::Ac => None,
        _ => return cause,
    };
    let fits = match (allowed_score, award) {
        (AllowedScore::Any, _) | (AllowedScore::AllOrNothing | AllowedScore::AtMost(_), None) => {
            true
        }
        (AllowedScore::AtMost(_), Some(Award::Share(_))) => true,
        (AllowedScore::AtMost(most), Some(Award::Points(points))) => {
            points >= 0.0 && ScoreRange { low: None, high: Some(most) }.contains(points)
        }
        (AllowedScore::Open { least }, Some(Award::Points(points))) => points >= least,
        (AllowedScore::OpenOrNone, Some(Award::Points(points))) => points >= 0.0,
        (AllowedScore::AllOrNothing, Some(_))
        | (AllowedScore::Open { .. } | AllowedScore::OpenOrNone, None | Some(Award::Share(_))) => {
            false
        }
    };
    if fits { cause } else { Cause::Misscored(award, allowed_score) }
}

/// Returns the cause for a limit that the run broke, if any: time first, then memory, then output.
fn broken_limit(facts: &RunFacts) -> Option<Cause> {
    let RunFacts { run, limits, .. } = facts;
    let (usage, was_stopped) = (run.usage, run.status == Status::Stopped);
    if run.broken_limits.cpu {
        Some(Cause::CpuLimit { used: usage.cpu, limit: limits.cpu, was_stopped })
    } else if run.broken_limits.wall {
        Some(Cause::WallCap { cap: limits.wall, cpu: usage.cpu, was_starved: run.starved })
    } else if run.broken_limits.deadlock {
        Some(Cause::Deadlock)
    } else if run.broken_limits.memory {
        Some(Cause::MemoryLimit { used: usage.memory, limit: limits.memory, was_stopped })
    } else if facts.crashed() && facts.out_of_memory {
        Some(Cause::AllocationRefused { limit: limits.memory })
    } else if run.broken_limits.output {
        Some(Cause::OutputLimit(limits.output))
    } else {
        None
    }
}

impl RunFacts {
    /// Whether the solution ended in any way other than exit code 0. It is always false if the
    /// interactor ended first and gave no credit, since that may be what made the solution fail.
    fn crashed(&self) -> bool {
        !self.cut_off && self.run.status != Status::Exited(0)
    }
}

impl Cause {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted(_) | Self::AcceptedByTolerance(_) | Self::Scored(..) => Verdict::Ac,
            Self::Rejected(_) | Self::RejectedAsAnswer | Self::NoOutputFile(_) => Verdict::Wa,
            Self::PartlyRight(..) => Verdict::Wa,
            Self::HelperFailed(_) | Self::Misscored(..) => Verdict::Je,
            Self::CpuLimit { .. } | Self::WallCap { .. } | Self::Deadlock => Verdict::Tle,
            Self::MemoryLimit { .. } | Self::AllocationRefused { .. } => Verdict::Mle,
            Self::OutputLimit(_) => Verdict::Ole,
            Self::ExitCode(_) | Self::Crashed(_) => Verdict::Re,
            Self::NothingToCheckBy | Self::CheckerNeedsAnswer | Self::DecisionIgnored(_) => {
                Verdict::Na
            }
        }
    }
}

impl CaseOutcome {
    /// Returns what this outcome earns in a scored problem, or `None` if it was not judged.
    pub fn award(&self) -> Option<Award> {
        match (&self.run()?.cause, self.verdict()) {
            (Cause::Scored(award, _), _) => Some(*award),
            (Cause::PartlyRight(share, _), _) => Some(Award::Share(*share)),
            (_, Verdict::Ac) => Some(Award::Share(1.0)),
            (_, verdict) => verdict.is_rejection().then_some(Award::Share(0.0)),
        }
    }

    /// Whether the solution reached the wall-clock limit while the machine was too busy to run it.
    pub fn is_starved(&self) -> bool {
        self.run().is_some_and(|run| matches!(run.cause, Cause::WallCap { was_starved: true, .. }))
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NotRun => Verdict::Skip,
            Self::Unusable(_) => Verdict::Je,
            Self::Ran(run) => run.cause.verdict(),
        }
    }
}

impl SolutionOutcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NotBuilt { .. } => Verdict::Ce,
            Self::Skipped(_) => Verdict::Skip,
            Self::Ran(cases) => Verdict::overall(cases.iter().map(CaseOutcome::verdict)),
        }
    }
}
