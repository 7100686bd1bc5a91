//! `exec`: one solution on the user's own input.

use super::session::Session;
use crate::judge::run_attached;
use crate::model::Execution;
use crate::problem::{Problem, unused_flags};
use crate::report;
use anyhow::{Result, bail};

pub fn execute(session: &Session) -> Result<Execution> {
    let problem = Problem::load_despite_cases(session.root(), &session.request)?;
    let [solution] = &problem.solutions[..] else { bail!("exec takes one solution") };
    let (outcome, compiler_warnings) = run_attached(&problem, solution, &session.options)?;
    // The problem's other notices are about cases and solutions that take no part.
    let notices = unused_flags(&session.request.settings, &problem.solutions, &problem.languages);
    let (warnings, _) = notices.warnings_and_errors(false);
    Ok(Execution { compiler_warnings, warnings, ..report::execution(&solution.name, &outcome)? })
}
