//! Finds a program in the cache, or builds it there.

use super::compile::{compile, failure};
use super::inputs::{digest, is_system, stamp};
use super::plan::Plan;
use super::stage::{Staging, stage};
use super::{Built, Cache, Program, environment, make_rules, source_line};
use crate::files::{entries, extension, name_of};
use crate::language::Words;
use crate::model::printable;
use anyhow::{Result, bail};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::SystemTime;

/// A source that is saved while it compiles is compiled again, this often at most.
const ATTEMPTS: usize = 3;

/// What the cache knows of a finished build.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    dependencies: Vec<PathBuf>,
    /// Of the dependencies. Absent if the compiler did not list them: then it is never reused.
    digest: Option<String>,
    staging: Staging,
    warnings: Option<String>,
}

pub fn build(plan: &Plan, cache: &Cache) -> Result<Built> {
    for _ in 0..ATTEMPTS {
        if let Some(built) = attempt(plan, cache)? {
            return Ok(built);
        }
    }
    bail!("{} keeps changing while it is compiled", plan.source.path.display())
}

fn cache_key(plan: &Plan) -> Result<blake3::Hash> {
    let tools: Vec<_> =
        plan.tools.values().map(|tool| (tool.canonicalize().ok(), stamp(tool))).collect();
    // A new header nearby can hide another, or turn `__has_include` true.
    let nearby = entries(&plan.files.folder)?
        .into_iter()
        .filter(|file| plan.language().headers.contains(&extension(file)));
    let facts = (
        (env!("CARGO_PKG_VERSION"), plan.language(), tools, environment::search_paths()),
        (plan.debug, plan.confinement.is_some(), &plan.source.entry),
        nearby.map(|header| name_of(&header)).collect::<Vec<_>>(),
        digest(&plan.files.folder, &plan.files.all)?,
    );
    Ok(blake3::hash(format!("{facts:?}").as_bytes()))
}

/// `None` if an input changed meanwhile.
fn attempt(plan: &Plan, cache: &Cache) -> Result<Option<Built>> {
    let (key, started) = (cache_key(plan)?, SystemTime::now());
    let current = |files: &[PathBuf]| digest(&plan.files.folder, files).ok();
    let fits =
        |record: &Record| record.digest.is_some() && record.digest == current(&record.dependencies);
    if let Some((folder, record)) = cache.find(key, fits) {
        return Ok(Some(program(plan, key, folder, record)));
    }
    let variant = cache.begin(key)?;
    let mut record = match stage(&plan.files, plan.source.entry.as_deref(), variant.path())? {
        Ok(staging) => Record { staging, ..Record::default() },
        Err(unusable) => return Ok(Some(unusable.into())),
    };
    if !plan.language().compile.0.is_empty() {
        let (run, stdout) = compile(plan, variant.path(), &record.staging)?;
        let mut said = run.stderr.replace(format!("{}/", variant.path().display()), "");
        if plan.language().lists_dependencies() {
            record.dependencies = make_rules::prerequisites(&stdout);
        } else {
            said.extend(stdout.bytes().take(32 << 10));
        }
        let said = printable(said.trim_end());
        if !run.is_clean() {
            let line = source_line::find(&said, variant.path(), &record.staging.sources);
            return Ok(Some(Built::Failed { message: failure(&run, said), line }));
        }
        record.warnings = Some(said).filter(|said| !said.is_empty());
    }
    let listed = !plan.language().lists_dependencies() || !record.dependencies.is_empty();
    record.digest = current(&record.dependencies).filter(|_| listed);
    let during = started..=SystemTime::now();
    let was_saved = |file: &PathBuf| {
        stamp(&plan.files.folder.join(file)).is_some_and(|s| during.contains(&s.1))
    };
    if cache_key(plan)? != key || record.dependencies.iter().any(was_saved) {
        return Ok(None);
    }
    let folder = cache.publish(variant, &record)?;
    Ok(Some(program(plan, key, folder, record)))
}

fn program(plan: &Plan, key: blake3::Hash, folder: PathBuf, record: Record) -> Built {
    let (language, debug) = (plan.language(), plan.debug);
    let mut environment = language.environment.clone();
    environment.extend(language.debug_environment.clone().into_iter().filter(|_| debug));
    let is_data = |file: &&PathBuf| {
        !plan.files.sources.contains(file)
            && !plan.languages.is_header(file)
            && !language.extensions.is_empty()
    };
    let confinement = plan.confinement;
    Built::Ready(Box::new(Program {
        identity: format!(
            "{key} {}",
            record.digest.as_deref().unwrap_or(&folder.to_string_lossy())
        ),
        has_debug_build: !debug
            && language.lists_dependencies()
            && !language.debug_flags.0.is_empty(),
        command: Words(plan.fill(&language.run, &folder, &record.staging)),
        inputs: plan
            .files
            .all
            .iter()
            .chain(&record.dependencies)
            .filter(|file| !is_system(file))
            .map(|file| plan.files.folder.join(file))
            .collect(),
        warnings: record.warnings,
        environment,
        sandbox: confinement
            .map(|rules| rules.sandbox(&plan.tool_paths(), std::slice::from_ref(&folder))),
        folder: Some(folder),
        sources: record.staging.sources,
        data: plan.files.all.iter().filter(is_data).cloned().collect(),
        runtime_mib: language.runtime_mib,
        out_of_memory: language.out_of_memory.clone(),
        crash_marker: language.crash_marker.clone(),
    }))
}
