//! Gathers the remarks of `audit` that do not change its exit code: on limits that no case reaches,
//! duplicate cases, generators that ignore their seeds, and wrong solutions that are barely caught.

use super::Judged;
use crate::files::{Decoding, Stream, TextFile, digest};
use crate::input::{Format, ReachedLimits};
use crate::judge::{HelperRole, Judge};
use crate::model::{Advice, AdviceSubject, Bytes, Progress, SolutionStatus, Verdict};
use crate::problem::{Case, Generation, GeneratorOutput};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Instant;

/// The size of the largest case that is read for the limits that it reaches.
const LARGEST_READ: Bytes = Bytes::mib(64);
/// The size from which two random inputs are not equal by chance.
const LEAST_RANDOM_BYTES: u64 = 32;

/// Words each limit of a format that no case reaches. Returns `None` if some case is too large to
/// read or does not fit the format, as that case might reach any of them.
pub fn unreached_limits(judge: &Judge, format: &Format) -> Result<Option<Vec<String>>> {
    let mut reached = ReachedLimits::default();
    for case in &judge.cases {
        let text = judge.problem.text_rules.input(&case.input).whole_text(LARGEST_READ)?;
        if text.is_none_or(|text| format.read_noting(&text, Some(&mut reached)).is_err()) {
            return Ok(None);
        }
    }
    Ok(Some(reached.unreached(format)))
}

/// Names each set of cases that have the same input. In a scored problem, groups may share an input
/// on purpose, so only the cases of one group count.
pub fn duplicates(judge: &Judge) -> Vec<Advice> {
    let mut sets = BTreeMap::<_, Vec<&Case>>::new();
    for case in &judge.cases {
        let folder =
            case.name.rsplit_once('/').filter(|_| judge.problem.scores.is_some()).map(|it| it.0);
        if let Some(contents) = judge.case_contents(case) {
            sets.entry((contents.input, &case.rules.groups, folder)).or_default().push(case);
        }
    }
    let mut sets: Vec<_> = sets.into_values().filter(|set| set.len() > 1).collect();
    sets.sort_by_key(|set| set[0].id);
    let word = |set: Vec<&Case>| match &set[..] {
        [first, second] => format!("{} and {} have the same input", first.name, second.name),
        _ => format!(
            "{}, {} and {} more have the same input",
            set[0].name,
            set[1].name,
            set.len() - 2
        ),
    };
    sets.into_iter()
        .map(|set| Advice { about: AdviceSubject::Duplicates, text: word(set) })
        .collect()
}

/// Names each generator of the cases that ignores its seed: different seeds give it the same input,
/// or one command gives it different inputs.
pub fn recipes_that_ignore_seeds(judge: &Judge) -> Result<Vec<Advice>> {
    let mut by_generator = BTreeMap::<_, Vec<(&Case, &Generation)>>::new();
    for case in &judge.cases {
        if let Some(run) = case.recipe.as_ref().and_then(|recipe| recipe.generation.as_ref()) {
            by_generator.entry(&run.name).or_default().push((case, run));
        }
    }
    let mut texts = Vec::new();
    for (name, runs) in by_generator {
        if repeats_for_other_seeds(judge, &runs) {
            texts.push(same_input_for_any_seed(name));
        } else if varies_by_itself(judge, &runs)? {
            texts.push(other_input_each_time(name));
        }
    }
    Ok(texts.into_iter().map(|text| Advice { about: AdviceSubject::Generator, text }).collect())
}

pub fn same_input_for_any_seed(generator: &str) -> String {
    format!("{generator} ignores its seed: different seeds give the same input")
}

pub fn other_input_each_time(generator: &str) -> String {
    format!("{generator} ignores its seed: the same seed gives another input each time")
}

/// Whether a generator ignores its seed: some runs that differ in only one numeric argument have
/// all made the same input. A short input must come from at least three runs, as two may be equal
/// by chance.
fn repeats_for_other_seeds(judge: &Judge, runs: &[(&Case, &Generation)]) -> bool {
    let mut inputs = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (case, run) in runs.iter().filter(|(_, run)| run.piped_from.is_none()) {
        let (arguments, Some(contents)) = (&run.tries[0], judge.case_contents(case)) else {
            continue;
        };
        for (place, seed) in
            arguments.iter().enumerate().filter(|(_, word)| word.ends_with(char::is_numeric))
        {
            let others = (&arguments[..place], &arguments[place + 1..]);
            inputs
                .entry(others)
                .or_default()
                .insert(seed, (contents.input.clone(), contents.bytes));
        }
    }
    inputs.values().any(|by_seed| {
        let first = by_seed.values().next();
        let is_no_chance =
            by_seed.len() > 2 || first.is_some_and(|(_, bytes)| *bytes >= LEAST_RANDOM_BYTES);
        by_seed.len() > 1 && is_no_chance && by_seed.values().all(|input| Some(input) == first)
    })
}

/// Whether a generator makes another input when one of its runs is repeated.
fn varies_by_itself(judge: &Judge, runs: &[(&Case, &Generation)]) -> Result<bool> {
    let is_plain = |run: &Generation| {
        run.piped_from.is_none()
            && run.tries.len() == 1
            && matches!(run.input[..], [.., GeneratorOutput::Printed])
    };
    let effort = |case: &Case| {
        (case.input_size() < LEAST_RANDOM_BYTES, case.input_size().abs_diff(LEAST_RANDOM_BYTES))
    };
    let Some((case, run)) =
        runs.iter().filter(|(_, run)| is_plain(run)).min_by_key(|(case, _)| effort(case))
    else {
        return Ok(false);
    };
    let helper =
        judge.programs.build_helpers(&[(HelperRole::Generator, &run.generator)])?.remove(0);
    let Ok(again) = judge.runner.produce(&helper, &run.tries[0], None)? else { return Ok(false) };
    let text = |path| TextFile::new(path, Decoding::Raw).open().and_then(digest);
    // A generator that prints nothing has written its input to a file.
    Ok(again.path().metadata()?.len() > 0 && text(again.path())? != text(&case.input)?)
}

/// Names each wrong solution that only one case catches. Such a solution is first run on the cases
/// that it had skipped, and is not named if `deadline` comes before that is done.
pub fn barely_caught(
    judge: &Judge,
    solutions: &[Judged],
    deadline: Instant,
) -> Result<Vec<Advice>> {
    let mut advice = Vec::new();
    let wrong = solutions
        .iter()
        .filter(|it| it.status == SolutionStatus::FailedAsExpected && judge.cases.len() > 1);
    'solutions: for Judged { built, outcomes, .. } in wrong {
        let cases = || judge.cases.iter().zip(*outcomes);
        let catchers: Vec<_> =
            cases().filter(|(_, outcome)| outcome.verdict().is_rejection()).collect();
        let ([(only, _)], Some(program)) = (&catchers[..], built.program()) else { continue };
        let mut skipped: Vec<_> =
            cases().filter(|(_, it)| it.verdict() == Verdict::Skip).map(|it| it.0).collect();
        skipped.sort_by_cached_key(|case| Reverse(case.input_size()));
        for case in skipped {
            let verdict = || {
                Ok::<_, anyhow::Error>(
                    judge
                        .runner
                        .judge(program, &judge.runner.prepare_unvalidated(case)?)?
                        .outcome
                        .verdict(),
                )
            };
            if Instant::now() >= deadline || verdict()? != Verdict::Ac {
                continue 'solutions;
            }
            judge.options.report_progress(Progress::Step);
        }
        let text = format!("only {} catches {}", only.name, built.solution.name);
        advice.push(Advice { about: AdviceSubject::WrongSolution, text });
    }
    Ok(advice)
}
