//! One machine's part of a run.

use crate::language::Source;
use crate::model::Shard;
use crate::problem::{Problem, Selection, TimeLimit};
use anyhow::Result;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Deals the cases of all the problems out in turn, and keeps those of shard `index`, from 1.
/// `options` stands for whatever else could change a result.
pub fn split(
    problems: &mut [(Problem, Selection)],
    index: usize,
    count: usize,
    options: &str,
) -> Result<Shard> {
    let mut hasher = blake3::Hasher::new();
    hasher.update(options.as_bytes());
    problems.iter().try_for_each(|(problem, cases)| describe(problem, cases, &mut hasher))?;
    let filtered =
        problems.iter().any(|(problem, cases)| cases.len() < problem.tests.cases().len());
    let mut turns = (1..=count).cycle();
    for (_, cases) in problems {
        cases.retain(|_| turns.next() == Some(index));
    }
    Ok(Shard { index, count, fingerprint: hasher.finalize().to_string(), filtered })
}

/// Settings, cases and sources, but no path or date: shards run on different machines.
fn describe(problem: &Problem, cases: &Selection, hasher: &mut blake3::Hasher) -> Result<()> {
    let time_limit =
        if let TimeLimit::Fixed(limit) = problem.limits.time { Some(limit) } else { None };
    let limits = (time_limit, problem.limits.memory, problem.limits.output);
    let settings = (
        limits,
        problem.tests.usual_rules.comparison,
        &problem.reading.ignore,
        problem.reading.raw,
        problem.protocol,
        &problem.languages,
    );
    let root = problem.root.canonicalize()?.display().to_string();
    hasher.update(format!("{settings:?}").replace(&root, "").as_bytes());
    let mut add = |label: &str, file: Option<&Path>| {
        hasher.update(label.as_bytes()).update(&[0]);
        // A file that cannot be read is reported when it is judged.
        _ = file.map(|file| File::open(file).and_then(|file| hasher.update_reader(file).map(drop)));
    };
    for case in problem.tests.selected(cases) {
        add(&case.name, Some(&case.input));
        add(&case.rules.checker_arguments.join(" "), case.answer.as_deref());
    }
    let mut sources: Vec<&Source> = problem.method.programs().chain(&problem.validators).collect();
    for solution in &problem.solutions {
        add(&solution.name, None);
        sources.extend(solution.source());
    }
    for (folder, files) in
        sources.iter().map(|source| source.listing()).collect::<Result<Vec<_>>>()?
    {
        files.iter().for_each(|file| add(&file.to_string_lossy(), Some(&folder.join(file))));
    }
    Ok(())
}

/// Adds what is known only after building: the contents of included headers.
pub fn add_to_fingerprint<'a>(shard: &mut Shard, files: impl Iterator<Item = &'a PathBuf>) {
    let mut hasher = blake3::Hasher::new();
    hasher.update(shard.fingerprint.as_bytes());
    files.flat_map(File::open).for_each(|file| _ = hasher.update_reader(file));
    shard.fingerprint = hasher.finalize().to_string();
}
