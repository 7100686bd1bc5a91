//! Chooses and builds the programs that a search needs: the solution, the generator and the
//! reference. A generator or a reference that nobody has named is looked for by its file name.

use super::generator::Generator;
use super::log::SearchRun;
use crate::files::{RealPath, Scratch, entries, stem_of, without_dots};
use crate::input::{Format, Scale};
use crate::judge::{Helper, HelperRole, Judge};
use crate::language::Source;
use crate::model::{Doubt, Expectation, Verdict};
use crate::problem::{Invocation, Problem, Solution};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The size in bytes of the largest case on which the reference is tested before it is used.
const LARGEST_SAMPLE: u64 = 4096;
/// The usual cap on the reference's time on an input that is made from a format. Many of those are
/// too large for a brute force, and each would otherwise hold up the search.
const LONGEST_REFERENCE_RUN: Duration = Duration::from_secs(1);

/// Returns the solution to test: the problem's only one, or else the only one that is not the
/// reference. Fails if there are several. `command` is the command's name, for that message.
pub fn sole_solution(problem: &Problem, command: &str) -> Result<Solution> {
    problem.require_solutions()?;
    let reference = problem.reference.as_ref().map(|source| source.path.clone());
    let reference = reference.or_else(|| find(problem, None, REFERENCE));
    let reference = reference.and_then(|path| path.real_path().ok());
    let mut solutions = problem.solutions.clone();
    if solutions.len() > 1 && reference.is_some() {
        solutions
            .retain(|solution| solution.path().and_then(|path| path.real_path().ok()) != reference);
    }
    let [solution] = &solutions[..] else {
        bail!("{command} takes one solution: name one of the {}", problem.solutions.len());
    };
    // Every failure counts here, even if the solution's folder says that it is meant to fail.
    Ok(Solution { expected: Expectation::default(), ..solution.clone() })
}

/// Returns the generator to use: the configured one, or else one that is found by its file name.
/// None is looked for if the problem declares an input format.
pub fn generator_of(problem: &Problem, solution: Option<&Path>) -> Option<Invocation> {
    let found = || find(problem, solution, GENERATOR).filter(|_| problem.input_format.is_none());
    problem.generator.clone().or_else(|| Some(Invocation::of_path(&found()?)))
}

/// Like [`generator_of`], but leaves out a `gen.*` in a folder that problems share. Nothing shows
/// which of them it is for, and its inputs would be taken as valid.
pub fn own_generator_of(problem: &Problem, solution: Option<&Path>) -> Option<Invocation> {
    let is_shared = |call: &Invocation| GENERATOR.contains(&&*plain_stem(call.program()));
    let is_doubtful = |call: &Invocation| {
        problem.generator.is_none() && problem.owner().is_some() && is_shared(call)
    };
    generator_of(problem, solution).filter(|call| !is_doubtful(call))
}

/// Returns the source of the reference: the configured one, or else one that is found by its file
/// name, or else the solution that a package's answers come from.
pub fn reference_of(judge: &Judge) -> Option<Source> {
    let problem = judge.problem;
    let found = || find(problem, judge.programs.solutions[0].solution.path(), REFERENCE);
    let reference = problem.reference.clone().or_else(|| Some(Source::helper_at(&found()?)));
    reference.or_else(|| problem.main_solution.clone())
}

/// Builds the generator, if one is given, and the reference, if the problem has one. The reference
/// is tested on at most `samples` of the smallest cases. If it fails one, `record` gets a doubt,
/// and the reference is returned only if the user chose it.
pub fn build<'a>(
    judge: &'a Judge<'a>,
    generator: Option<Invocation>,
    samples: usize,
    record: &mut SearchRun,
) -> Result<(Option<Generator<'a>>, Option<Helper>)> {
    let problem = judge.problem;
    let reference = reference_of(judge);
    let generator_source = generator.as_ref().map(|call| Source::helper_at(call.program()));
    let mut sources: Vec<_> =
        generator_source.iter().map(|source| (HelperRole::Generator, source)).collect();
    sources.extend(reference.iter().map(|source| (HelperRole::Reference, source)));
    let mut helpers = judge.programs.build_helpers(&sources)?.into_iter();
    let generator = generator
        .and_then(|call| Some(Generator { runner: &judge.runner, helper: helpers.next()?, call }));
    let mut reference = helpers.next();

    if let Some(found) = generator.as_ref().filter(|_| problem.generator.is_none()) {
        record.log.push(format!("using {}", found.helper));
    }
    if let Some(helper) = &reference {
        match (case_failed_by(judge, helper, samples)?, problem.reference.is_some()) {
            (None, _) if is_the_solution(judge, helper) => {
                record.doubts.push(Doubt::ReferenceIsTheSolution(helper.name.clone()))
            }
            (None, true) => {}
            (None, false) => record.log.push(format!("using {helper}")),
            (Some(case), true) => {
                record.doubts.push(Doubt::ReferenceIsWrong(helper.name.clone(), case))
            }
            (Some(case), false) => {
                record.doubts.push(Doubt::ReferenceNotUsed(helper.name.clone(), case));
                reference = None;
            }
        }
    }
    Ok((generator, reference))
}

/// Lowers the reference's time limit, for a search whose inputs are made from a format. If `format`
/// is given, the limit stays well above the time that the reference takes on its smallest input.
pub fn cap_time_limit(
    judge: &Judge,
    reference: &mut Helper,
    format: Option<&Format>,
) -> Result<()> {
    let mut cap = judge.runner.time_limit.min(LONGEST_REFERENCE_RUN);
    let smallest = format.filter(|_| !judge.problem.method.is_interactive());
    if let Some(Ok(input)) =
        smallest.map(|it| it.generate(1, Scale::Random { size: 1, is_wide: false }))
    {
        let (input, began) = (Scratch::holding(input.text.as_bytes())?, Instant::now());
        let arguments = &judge.problem.case_set.usual_rules.solution_arguments;
        if judge.runner.produce(reference, arguments, Some(input.path()))?.is_ok() {
            cap = cap.max(3 * began.elapsed());
        }
    }
    reference.time_limit = reference.time_limit.min(cap);
    reference.minimum_limits.time = Duration::ZERO;
    Ok(())
}

/// Whether the reference is the same program as the solution that is tested.
fn is_the_solution(judge: &Judge, reference: &Helper) -> bool {
    let solution = judge.programs.solutions[0].program();
    solution.is_some_and(|program| program.identity == reference.program.identity)
}

/// Runs the reference on at most `count` small cases that have answers, smallest first, and returns
/// the name of one on which it is wrong. That catches a `brute.cpp` left over from another problem.
fn case_failed_by(judge: &Judge, reference: &Helper, count: usize) -> Result<Option<String>> {
    let answered = judge.problem.case_set.cases().iter().filter(|case| case.answer.is_some());
    let mut cases: Vec<_> = answered.filter(|case| case.input_size() <= LARGEST_SAMPLE).collect();
    cases.sort_by_cached_key(|case| case.input_size());
    for (place, case) in cases.into_iter().take(count).enumerate() {
        let prepared = judge.runner.prepare_unvalidated(case)?;
        match judge.runner.judge(&reference.program, &prepared)?.outcome.verdict() {
            Verdict::Ac => {}
            Verdict::Wa => return Ok(Some(case.name.clone())),
            Verdict::Re if place == 0 => return Ok(Some(case.name.clone())),
            // The cases have become too large for it.
            _ => break,
        }
    }
    Ok(None)
}

/// The file stems by which a generator is found.
pub const GENERATOR: &[&str] = &["gen", "generator"];
/// The file stems by which a reference is found.
pub const REFERENCE: &[&str] = &["brute"];

/// Finds a helper's source whose name is one of `words`, alone or joined to the name of the solution
/// or of its problem. For `a.cpp`, `a_gen.*` and `gen_a.*` come before `gen.*`. Each name is looked
/// for beside the solution, then in the problem's folder, then in its solutions folder.
pub fn find(problem: &Problem, solution: Option<&Path>, words: &[&str]) -> Option<PathBuf> {
    let own_folder = solution.and_then(Path::parent).map(|folder| Path::new(".").join(folder));
    let folders = [own_folder, Some(problem.root.clone()), problem.solutions_folder.clone()];
    let mut sources: Vec<_> =
        folders.iter().flatten().flat_map(|folder| entries(folder)).flatten().collect();
    let itself = solution.and_then(|path| path.real_path().ok());
    sources.retain(|path| {
        path.is_file()
            && problem.languages.of_file(path).is_some()
            && path.real_path().ok() != itself
    });
    let owner = problem.own_names().into_iter().map(|name| name.replace('-', "_"));
    let joined = |own: String| {
        words.iter().flat_map(move |word| [format!("{own}_{word}"), format!("{word}_{own}")])
    };
    let own_names = solution.map(plain_stem).into_iter().chain(owner).flat_map(joined);
    let mut names = own_names.chain(words.iter().map(|word| word.to_string()));
    let found = names.find_map(|name| sources.iter().find(|path| plain_stem(path) == name))?;
    Some(without_dots(found))
}

/// Returns a file's stem in lowercase, with underscores for hyphens.
fn plain_stem(path: &Path) -> String {
    stem_of(path).to_lowercase().replace('-', "_")
}
