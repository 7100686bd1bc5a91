//! Doubts a finished run, and adds to its report what a later comparison will need.

use super::fingerprint::case_digest;
use crate::build::Built;
use crate::files::name_of;
use crate::judge::{BuiltSolution, Judge, Toolchain};
use crate::model::{Fault, Report, SolutionReport, Standing, Verdict};
use crate::problem::{Case, Method};
use crate::report;
use anyhow::Result;
use std::collections::HashMap;

/// A checker or an interactor that has rejected nothing may be unable to.
/// Where `unmet_fails`, a wrong solution that it lets through fails the run already.
pub fn doubt_helpers(judge: &Judge, report: &mut Report, unmet_fails: bool) -> Result<()> {
    let shows_a_failure = |solution: &SolutionReport| {
        solution.cases.iter().any(|case| matches!(case.verdict, Verdict::Wa | Verdict::Je))
            || (unmet_fails && matches!(solution.own_fault(), Some(Fault::Unmet(_))))
    };
    let passes = |solution: &SolutionReport| has_verdict(solution, Verdict::Ac);
    if report.solutions.iter().any(shows_a_failure) || !report.solutions.iter().any(passes) {
        return Ok(());
    }
    let (problem, method) = (judge.problem, &judge.problem.method);
    let wants_an_output = |case: &&Case| method.is_interactive() || case.wants_an_output();
    if !judge.runner.accepts_nonsense(problem.tests.cases().iter().filter(wants_an_output))? {
        return Ok(());
    }
    let (role, what) = match method {
        Method::Interact { .. } => ("interactor", "a solution that says nothing"),
        Method::Check(_) | Method::Compare => ("checker", "an empty or a senseless output"),
    };
    let names: Vec<_> = method.programs().map(|source| name_of(&source.path)).collect();
    let text =
        format!("the {role} {} accepts even {what}, so a pass means nothing", names.join(", "));
    if judge.options.strict { &mut report.errors } else { &mut report.warnings }.push(text);
    Ok(())
}

/// Records case digests and toolchain faults. A later run needs both to tell an old failure from a
/// new one.
pub fn record_for_baseline(judge: &Judge, report: &mut Report) -> Result<()> {
    for (row, case) in judge.cases.iter().enumerate() {
        let fails =
            report.solutions.iter().any(|solution| solution.is_unexpected(&solution.cases[row]));
        if fails || judge.problem.is_heuristic() {
            report.problems[0].cases[row].digest = case_digest(judge.problem, case);
        }
    }
    let mut toolchains = HashMap::new();
    let solutions = judge.programs.solutions.iter();
    for (built, _) in solutions
        .clone()
        .zip(&report.solutions)
        .filter(|(_, entry)| has_verdict(entry, Verdict::Ac))
    {
        toolchains.extend(language_of(judge, built)?.map(|language| (language, Toolchain::Works)));
    }
    for (built, entry) in solutions.zip(&mut report.solutions) {
        if entry.standing() != Standing::Failed || has_verdict(entry, Verdict::Ac) {
            continue;
        }
        let Some(language) = language_of(judge, built)? else { continue };
        if !toolchains.contains_key(&language) {
            toolchains
                .insert(language.clone(), judge.runner.try_toolchain(&judge.programs, &language)?);
        }
        let toolchain = match &built.built {
            Built::Failed(failure) if failure.lacks_dependencies => &Toolchain::LacksDependencies,
            _ => &toolchains[&language],
        };
        entry.toolchain_fault = match toolchain {
            // A wrong answer shows at least that it started.
            Toolchain::HasNoTrivialProgram if has_verdict(entry, Verdict::Wa) => None,
            toolchain => report::toolchain_fault(toolchain, &language),
        };
    }
    Ok(())
}

fn has_verdict(solution: &SolutionReport, verdict: Verdict) -> bool {
    solution.cases.iter().any(|case| case.verdict == verdict)
}

fn language_of(judge: &Judge, built: &BuiltSolution) -> Result<Option<String>> {
    match built.solution.source() {
        Some(source) => source.language_name(&judge.problem.languages),
        None => Ok(None),
    }
}
