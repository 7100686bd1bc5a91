//! Adds to a report what a later run needs in order to use it as a baseline.

use super::words;
use crate::build::Built;

use crate::judge::{BuiltSolution, Judge, ToolchainStatus};
use crate::model::{Report, SolutionReport, SolutionStatus, Verdict};

use anyhow::Result;
use std::collections::HashMap;

/// Adds to a report what a later run needs in order to use it as a baseline: the problem's
/// definition, and the digests of each solution. Each case with an unexpected result, and every
/// case of a heuristic problem, gets a digest that will show if the case is edited. For each failed
/// solution that passed no case, it records whether the language's toolchain is broken.
pub fn record_for_baseline(judge: &Judge, report: &mut Report) -> Result<()> {
    report.problems[0].definition = Some(judge.definition());
    for (entry, built) in report.solutions.iter_mut().zip(&judge.programs.solutions) {
        entry.contents = Some(judge.solution_contents(&built.solution, built.built.inputs()));
    }
    for (row, case) in judge.cases.iter().enumerate() {
        let fails =
            report.solutions.iter().any(|solution| solution.is_unexpected(&solution.cases[row]));
        if fails || judge.problem.is_heuristic() {
            report.problems[0].cases[row].digest = judge.case_digest(case);
        }
    }
    let mut toolchains = HashMap::new();
    let solutions = judge.programs.solutions.iter();
    for (built, _) in solutions
        .clone()
        .zip(&report.solutions)
        .filter(|(_, entry)| has_verdict(entry, Verdict::Ac))
    {
        toolchains
            .extend(language_of(judge, built)?.map(|language| (language, ToolchainStatus::Works)));
    }
    for (built, entry) in solutions.zip(&mut report.solutions) {
        if entry.status() != SolutionStatus::Failed || has_verdict(entry, Verdict::Ac) {
            continue;
        }
        let Some(language) = language_of(judge, built)? else { continue };
        if !toolchains.contains_key(&language) {
            toolchains
                .insert(language.clone(), judge.runner.try_toolchain(&judge.programs, &language)?);
        }
        let toolchain = match &built.built {
            Built::Failed(failure) if failure.lacks_dependencies => {
                &ToolchainStatus::LacksDependencies
            }
            _ => &toolchains[&language],
        };
        entry.toolchain_fault = match toolchain {
            // A wrong answer shows at least that it started.
            ToolchainStatus::HasNoTrivialProgram if has_verdict(entry, Verdict::Wa) => None,
            toolchain => words::toolchain_fault(toolchain, &language),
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
