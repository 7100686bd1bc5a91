//! The gate is the last step of every command that judges. [`review`] makes a problem's report and
//! tests that its passes can be trusted, and [`conclude`] weighs all doubts into errors and
//! warnings. A command has no other way to an exit code.

mod round;

use super::overwrite;
use super::session::Session;
use crate::files::name_of;
use crate::judge::{CaseOutcome, Judge, OutcomeTable};
use crate::model::{
    About, CaseInfo, Doubt, Report, ReportKind, RunStatus, SolutionReport, SolutionStatus,
    Strictness, Verdict, Weight,
};
use crate::problem::{Case, Home};
use crate::report;
use anyhow::Result;
use std::collections::HashSet;

/// Every subject that a doubt can have: the cases, the solutions, the checking and the run itself.
/// A command passes this as `uses` when a doubt about any of them may fail it.
pub const EVERYTHING: &[About] = &[About::Cases, About::Solutions, About::Checking, About::Run];

/// A finished report, in which every doubt has been sorted into an error or a warning. Only this
/// module can make one, and a command's exit code is taken from nothing else.
pub struct Concluded(Report);

impl std::ops::Deref for Concluded {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

/// Makes the report of one problem from its table of outcomes. Unless the run fails anyway, it also
/// checks that the passes can be trusted. The checker must reject nonsense, and an empty solution
/// must fail. A folder that was guessed to hold several problems must not turn out to be a single
/// one. A check that fails adds a doubt to the report.
pub fn review(
    session: &Session,
    judge: &Judge,
    command: ReportKind,
    table: OutcomeTable,
) -> Result<Report> {
    let cells = table
        .solutions
        .iter()
        .flat_map(|solution| judge.cases.iter().copied().zip(solution.cases()));
    let passes: Vec<_> = cells.filter(|(_, outcome)| outcome.verdict() == Verdict::Ac).collect();
    let mut report = assemble(session, judge, command, &table)?;
    report::complete_scores(judge, &mut report)?;

    // A run that fails anyway is not probed, so that no doubt hides its plain failure.
    let every_failure_counts =
        command != ReportKind::Compare && session.arguments.against.is_none();
    let fails = |solution: &SolutionReport| {
        solution.has_judge_error()
            || (every_failure_counts && solution.status() == SolutionStatus::Failed)
    };
    if !report.solutions.iter().any(fails) {
        report.doubts.extend(probe_helpers(judge, &passes)?);
        report.doubts.extend(probe_graders(judge, &passes)?);
        if claim_round_test(session, judge) {
            report.doubts.extend(round::test(session, &judge.problem.root)?);
        }
    }
    report.doubts.extend(unexplained_gaps(session, judge, &report));

    if session.arguments.stores_results || session.arguments.against.is_some() {
        report::record_for_baseline(judge, &mut report)?;
    }
    if session.arguments.stores_results && report.partial {
        for (entry, built) in report.solutions.iter_mut().zip(&judge.programs.solutions) {
            entry.identity = Some(judge.portable_identity(built));
        }
    }
    Ok(report)
}

/// Makes the report of a command that tries one solution and lists only its `failures`, such as
/// `stress`. `pass_count` is how many runs did not fail. `passes` are some of those runs. On their
/// cases it checks that nonsense and an empty solution would fail, and adds a doubt if not.
pub fn review_failures(
    session: &Session,
    judge: &Judge,
    failures: Vec<(CaseInfo, CaseOutcome)>,
    passes: &[(&Case, &CaseOutcome)],
    pass_count: usize,
) -> Result<Report> {
    let table = OutcomeTable::of_one(judge.programs.solutions[0].blank_outcome(0), failures);
    let mut report = assemble(session, judge, ReportKind::Run, &table)?;
    report.unlisted_passes = Some(pass_count);
    report.doubts.extend(probe_helpers(judge, passes)?);
    report.doubts.extend(probe_graders(judge, passes)?);
    Ok(report)
}

/// Turns a table of outcomes into a report. It adds the command that runs each solution again, and
/// moves what was guessed about the problem from the doubts to the problem's heading. Fails if a
/// report file would overwrite a file that a build used.
fn assemble(
    session: &Session,
    judge: &Judge,
    command: ReportKind,
    table: &OutcomeTable,
) -> Result<Report> {
    overwrite::require_no_overwrite(&session.arguments.report_files, || {
        judge.built_from().cloned().collect()
    })?;
    let mut report = report::assemble(judge, command, table);
    for (entry, built) in report.solutions.iter_mut().zip(&judge.programs.solutions) {
        entry.again = Some(session.rerun_command(judge.problem, &built.solution));
    }
    let guesses = report.doubts.unweighed.extract_if(.., |doubt| doubt.weight() == Weight::Heading);
    report.problems[0].guesses = guesses.map(|guess| guess.to_string()).collect();
    Ok(report)
}

/// Returns a doubt if an empty or senseless output would also be accepted on the cases in `passes`.
/// That catches a checker, an interactor or a comparison that rejects nothing.
fn probe_helpers(judge: &Judge, passes: &[(&Case, &CaseOutcome)]) -> Result<Option<Doubt>> {
    let method = &judge.problem.method;
    if passes.is_empty() || !judge.runner.passes_mean_nothing(passes)? {
        return Ok(None);
    }
    if method.programs().next().is_none() {
        return Ok(Some(Doubt::IgnoresEverything));
    }
    let names =
        method.programs().map(|source| name_of(&source.path)).collect::<Vec<_>>().join(", ");
    Ok(Some(match method.is_interactive() {
        true => Doubt::AcceptsNonsense("interactor", names, "a solution that says nothing"),
        false => Doubt::AcceptsNonsense("checker", names, "an empty or a senseless output"),
    }))
}

/// Returns a doubt if a solution still passes after its source files are emptied. That happens when
/// the grader, the code that solutions are built with, has a model solution of its own, which runs
/// instead. One solution in each language is tried.
fn probe_graders(judge: &Judge, passes: &[(&Case, &CaseOutcome)]) -> Result<Option<Doubt>> {
    let (mut scratch, mut languages) = (Vec::new(), HashSet::new());
    for built in judge.programs.solutions.iter().filter(|_| !passes.is_empty()) {
        let Some(language) = built.program().map(|program| program.language_name()) else {
            continue;
        };
        if languages.insert(language)
            && let Some(empty) = judge.problem.emptied(&built.solution, &mut scratch)?
            && let Some(program) = judge.programs.build_solutions(&[empty])?[0].program()
            && judge.runner.passes_in_place_of(program, passes)?
        {
            return Ok(Some(Doubt::EmptySolutionPasses(language.into())));
        }
    }
    Ok(None)
}

/// Whether to test now the guess that the problem's folder holds several problems. It is true at
/// most once for each folder, as the call records the folder in the session. It is false unless the
/// run is unattended, as in CI: a person would see the guess in the report's heading.
fn claim_round_test(session: &Session, judge: &Judge) -> bool {
    let is_guessed = judge.doubts.iter().any(|doubt| matches!(doubt, Doubt::RoundByNames(..)));
    is_guessed
        && strictness(session, EVERYTHING).fails_up_to >= Weight::Unattended
        && session.tested_rounds.borrow_mut().insert(judge.problem.root.clone())
}

/// Returns a doubt if some cases or solutions are missing from the report although the command line
/// did not exclude them, or if no solution could be run. Whether each listed solution was run on
/// each listed case is checked later, by [`Report::status`].
fn unexplained_gaps(session: &Session, judge: &Judge, report: &Report) -> Option<Doubt> {
    let (arguments, problem) = (&session.arguments, judge.problem);
    // `compare` leaves out the solutions that are meant to fail.
    let needed = problem
        .solutions
        .iter()
        .filter(|one| report.command != ReportKind::Compare || !one.is_meant_to_fail());
    let has_error = report.doubts.unweighed.iter().any(|doubt| doubt.weight() == Weight::Always);
    let gap = if report.partial && arguments.patterns.is_empty() && arguments.shard.is_none() {
        "some cases were not judged"
    } else if report.solutions.len() < needed.count() {
        "some solutions were not judged"
    } else if report.solutions.iter().all(SolutionReport::is_skipped)
        && !problem.policy.may_be_skipped
        && !has_error
    {
        "no solution could be run"
    } else {
        return None;
    };
    Some(Doubt::Error(gap.into()))
}

/// Works out which doubts are errors for this command, and not just warnings. More of them are
/// errors with `--recursive`, `--shard` or a baseline, and more again in CI. `uses` lists what the
/// command depends on, such as the cases or the checking.
pub fn strictness(session: &Session, uses: &[About]) -> Strictness {
    let arguments = &session.arguments;
    let fails_up_to = if arguments.is_in_ci {
        Weight::InCi
    } else if arguments.recursive || arguments.shard.is_some() || arguments.against.is_some() {
        Weight::Unattended
    } else {
        Weight::Always
    };
    // If the user names the solutions, a doubt about which ones were found does not matter.
    let is_covered =
        |about: &About| *about != About::Solutions || !arguments.request.names_solutions();
    Strictness { fails_up_to, covers: uses.iter().copied().filter(is_covered).collect() }
}

/// Sorts the doubts that a report has so far into errors and warnings. `uses` lists what the
/// command depends on, such as the cases. In a run of several problems, `path` names the report's
/// problem: it is put before each message, and recorded with each result.
pub fn weigh(session: &Session, report: &mut Report, uses: &[About], path: Option<&str>) {
    report.doubts.weigh(&strictness(session, uses), |doubt| match (path, &session.packed) {
        (Some(path), _) => format!("{path}: {doubt}"),
        (None, Some(packed)) => packed.reword(&doubt.to_string()),
        (None, None) => doubt.to_string(),
    });
    if let Some(path) = path {
        report.set_problem_path(path);
    }
}

/// Finishes a command's report: sorts the remaining doubts into errors and warnings, and records
/// the elapsed time. `uses` lists what the command depends on, such as the cases or the checking,
/// which decides whether a doubt about one of them can be an error.
pub fn conclude(session: &Session, mut report: Report, uses: &[About]) -> Concluded {
    if let (Home::HereDespite(home), true) = (&session.home, uses.contains(&About::Cases)) {
        report.doubts.push(Doubt::OwnProblemPassedOver(home.clone()));
    }
    if let Some(packed) = &session.packed {
        let paths = report.solutions.iter_mut().flat_map(|solution| &mut solution.path);
        paths.for_each(|path| *path = packed.reword(path));
    }
    weigh(session, &mut report, uses, None);
    report.elapsed_ms = session.started.elapsed().into();
    conclude_saved(report)
}

/// Finishes a report without a session, such as one merged from saved reports. The remaining doubts
/// are sorted into errors and warnings as strictly as in CI. A report that would pass although
/// results are missing from it gets an error.
pub fn conclude_saved(mut report: Report) -> Concluded {
    let strictness = Strictness { fails_up_to: Weight::InCi, covers: EVERYTHING.into() };
    report.doubts.weigh(&strictness, Doubt::to_string);
    if report.status_so_far() == RunStatus::Passed {
        report.doubts.extend(report.missing_evidence().map(Doubt::Error));
        report.doubts.weigh(&strictness, Doubt::to_string);
    }
    Concluded(report)
}

/// Makes a report that holds only an error message, for a command that failed before it had a
/// report.
pub fn conclude_error(command: ReportKind, message: String) -> Concluded {
    conclude_saved(Report::of_doubts(command, [Doubt::Error(message)]))
}
