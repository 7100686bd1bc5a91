//! The one place where the facts of a run become a verdict: JE, TLE, MLE, OLE, RE, WA, in that order.

use super::Ruling;
use crate::build::Program;
use crate::exec::{Run, Status};
use crate::model::{Limits, Millis, Verdict};

pub struct Facts {
    pub run: Run,
    pub limits: Limits,
    /// Absent if the output was not checked.
    pub ruling: Option<Ruling>,
    /// The interactor gave up on it while it still ran, so how it ended says nothing.
    pub cut_off: bool,
}

pub fn verdict(program: &Program, facts: &Facts) -> (Verdict, Option<String>) {
    let Facts { run, limits, .. } = facts;
    let (cpu, limit) = (Millis::from(run.usage.cpu), Millis::from(limits.cpu));
    let used = if run.status == Status::Stopped { "stopped at" } else { "used" };
    let crashed = !facts.cut_off && run.status != Status::Exited(0);
    let (verdict, message) = match (&facts.ruling, run.status) {
        (Some(Ruling::Fails(fault)), _) => (Verdict::Je, fault.clone()),
        _ if run.breaches.cpu => {
            (Verdict::Tle, format!("{used} {cpu} of CPU time; the limit is {limit}"))
        }
        _ if run.breaches.wall => {
            let state = if run.starved { "kept waiting by other load" } else { "idle" };
            let cap = Millis::from(limits.wall);
            (
                Verdict::Tle,
                format!(
                    "{state}: stopped at the wall-clock cap of {cap}, with {cpu} of CPU time used"
                ),
            )
        }
        _ if run.breaches.memory => {
            (Verdict::Mle, format!("{used} {}; the limit is {}", run.usage.memory, limits.memory))
        }
        _ if crashed && program.ran_out_of_memory(run) => {
            (Verdict::Mle, format!("an allocation failed; the limit is {}", limits.memory))
        }
        _ if run.breaches.output => (Verdict::Ole, format!("printed more than {}", limits.output)),
        (_, Status::Exited(code)) if crashed => (Verdict::Re, format!("exit code {code}")),
        (_, Status::Crashed(crash)) if crashed => (Verdict::Re, crash.to_string()),
        (Some(Ruling::Rejects(reason)), _) => (Verdict::Wa, reason.clone()),
        (Some(Ruling::Accepts(remark)), _) if run.is_clean() => {
            return (Verdict::Ac, remark.clone());
        }
        _ => (Verdict::Na, "there is no answer or checker to check it by".into()),
    };
    (verdict, Some(message))
}
