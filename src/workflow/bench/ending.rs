//! The last step of both kinds of bench.

use crate::model::{Outcome, Report};
use crate::workflow::session::Session;

/// Solutions that fail as expected do not make a bench that timed nothing pass.
pub fn finish(session: &Session, mut report: Report, timed: usize) -> Report {
    if timed == 0 && report.outcome() == Outcome::Passed {
        report.errors.push("no solution was timed; name one that passes the cases".into());
    }
    session.finish(report)
}
