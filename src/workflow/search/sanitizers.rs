//! Runs the build of a solution that has sanitizers, and decides whether what they report is a
//! failure. Accepted programs often have undefined behaviour that does no harm.

use crate::build::Program;
use crate::files::Scratch;
use crate::judge::{CaseRunner, Hint, JudgedRun, PreparedCase};
use crate::model::{Doubt, Verdict, counted};
use crate::problem::Case;
use anyhow::Result;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Words of the reports about arithmetic. Such a fault is harmless if the answer is right in spite
/// of it, as in a hash that overflows.
const ARITHMETIC: [&str; 6] = [
    "overflow: ",
    "shift",
    "negation of",
    "outside the range",
    "with overflow",
    "not a valid value",
];
/// Words of the reports about what the language forbids, but compilers handle as one would expect.
const PEDANTIC: [&str; 5] =
    ["variable length array bound", "passed as argument", "misaligned", "-mismatch", "offset"];
/// Words of the reports about the limits, which are for the plain build to show.
const OF_LIMITS: [&str; 3] = ["stack-overflow", "out of memory", "allocation size"];
/// The report for a build that has traps in place of the sanitizers' libraries, as on Windows, and so
/// prints none of its own. It counts as a report about arithmetic.
const TRAP: &str = "a bad index, a bad shift or an overflow: the trap does not say which";
/// A run with sanitizers gets this much time, plus ten times that of the plain run.
const LEAST_TIME: Duration = Duration::from_millis(500);

/// A program's build with sanitizers.
pub struct Sanitizers {
    pub program: Program,
    /// What they reported without harm, by the place in the source.
    harmless: Mutex<BTreeMap<String, String>>,
    /// How many runs have crashed without a report.
    silent_crashes: AtomicUsize,
}

/// What a run with sanitizers shows.
pub enum SanitizedRun {
    /// It ended cleanly. The field is its output, unless it talked to an interactor.
    Clean(Option<Scratch>),
    /// It shows a failure of the program.
    Fault(JudgedRun),
    /// It shows nothing, as when it broke a limit, stopped at something harmless or crashed without
    /// a report.
    Inconclusive,
}

impl Sanitizers {
    pub fn new(program: Program) -> Self {
        Self { program, harmless: Mutex::default(), silent_crashes: 0.into() }
    }

    /// Runs the program on a case, on which its plain build took `plain_time`. `is_right` says whether
    /// the plain build's output is known to be right, and is asked only after an overflow.
    pub fn run(
        &self,
        runner: &CaseRunner,
        case: &PreparedCase,
        plain_time: Duration,
        is_right: &dyn Fn() -> Result<bool>,
    ) -> Result<SanitizedRun> {
        let runner = runner.for_sanitizers(LEAST_TIME + 10 * plain_time);
        let unanswered = Case { answer: None, input: case.input().into(), ..case.case.clone() };
        let keeps_answer =
            runner.problem.method.is_interactive() || !runner.problem.answers_are_outputs();
        let own =
            runner.prepare_unvalidated(if keeps_answer { &case.case } else { &unanswered })?;
        let judged = runner.judge(&self.program, &own)?;
        match judged.outcome.verdict() {
            Verdict::Ac | Verdict::Na => return Ok(SanitizedRun::Clean(judged.output)),
            Verdict::Re => {}
            _ => return Ok(SanitizedRun::Inconclusive),
        }
        let Some((place, report)) = self.report_of(&runner, &own, &judged)? else {
            self.silent_crashes.fetch_add(1, Relaxed);
            return Ok(SanitizedRun::Inconclusive);
        };
        let says = |words: &[&str]| words.iter().any(|word| report.contains(word));
        let is_known = self.harmless.lock().contains_key(&place);
        Ok(if says(&OF_LIMITS) {
            SanitizedRun::Inconclusive
        } else if says(&PEDANTIC) || (says(&ARITHMETIC) && (is_known || is_right()?)) {
            self.harmless.lock().entry(place).or_insert(report);
            SanitizedRun::Inconclusive
        } else {
            SanitizedRun::Fault(judged)
        })
    }

    /// Returns where a crashed run went wrong, as `file:line`, and what the sanitizers say of it.
    /// Returns `None` if they say nothing, as when they cannot start on this machine.
    pub fn report_of(
        &self,
        runner: &CaseRunner,
        case: &PreparedCase,
        judged: &JudgedRun,
    ) -> Result<Option<(String, String)>> {
        let outcome = runner.explain(&self.program, case, judged)?;
        let Some(evidence) = outcome.run().and_then(|run| run.evidence.as_ref()) else {
            return Ok(None);
        };
        let failed_check = evidence.hints.iter().find_map(|hint| match hint {
            Hint::FailedCheck(report) => Some(report.clone()),
            _ => None,
        });
        let place = evidence.source_line.as_ref().map(|it| format!("{}:{}", it.file, it.line));
        let report = failed_check.or_else(|| judged.uncaught_error(&self.program));
        let report = report.or_else(|| judged.has_trapped().then(|| TRAP.into()));
        Ok(report.map(|report| (place.unwrap_or("the solution".into()), report)))
    }

    /// Returns a doubt for each place at which the sanitizers stopped without showing a failure, and
    /// for what they could not check.
    pub fn doubts(&self) -> Vec<Doubt> {
        let doubt = |(place, report): (&String, &String)| {
            Doubt::HarmlessFault(place.clone(), report.clone())
        };
        let mut doubts: Vec<_> = self.harmless.lock().iter().map(doubt).collect();
        let crashes = self.silent_crashes.load(Relaxed);
        doubts.extend((crashes > 0).then(|| Doubt::SilentSanitizers(counted(crashes, "input"))));
        doubts.extend(self.program.lacks_address_sanitizer().then_some(Doubt::NoAddressSanitizer));
        doubts
    }
}
