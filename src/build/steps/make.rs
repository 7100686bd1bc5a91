//! Finds a planned program in the cache, or builds it there.

use super::compile::{Compiled, Compiler};
use super::{access, cargo, precompiled};
use crate::build::cache::file_state::{changed_since, is_system};
use crate::build::cache::product::OutputFiles;
use crate::build::inputs::{BuildInputs, FoundInputs, collect_inputs, shared_libraries};
use crate::build::messages::{SourcePaths, source_line, with_advice};
use crate::build::plan::stage::{Staging, stage};
use crate::build::plan::{BuildPlan, Digests, executable_in};
use crate::build::{Built, Failure, Program};
use crate::exec::reserve_stack;
use crate::files::{extension, read_text};
use crate::language::Words;
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// The most times that a build is attempted. A source that is saved while it compiles is compiled
/// again.
const ATTEMPTS: usize = 3;

/// Whether a build may be taken from the cache.
#[derive(PartialEq)]
pub enum Reuse {
    Allowed,
    Never,
}

/// What the cache knows of a finished build.
#[derive(Serialize, Deserialize)]
struct BuildRecord {
    inputs: BuildInputs,
    outputs: OutputFiles,
    staging: Staging,
    warnings: Vec<String>,
    /// Whether a source spells out a path outside the program, so that it may load code that no
    /// identity covers.
    names_outside_file: bool,
}

/// Returns the planned program from the cache if a valid build is there and `reuse` allows it, and
/// otherwise builds it.
pub fn make(plan: &BuildPlan, reuse: Reuse) -> Result<Built> {
    let mut digests = plan.digests()?;
    let is_current = |folder: &Path, record: &BuildRecord| {
        record.inputs.are_unchanged_for(plan) && record.outputs.are_intact_in(folder)
    };
    if reuse == Reuse::Allowed
        && let Some((folder, record)) =
            plan.cache.find(digests.key, is_current).or_else(|| find_in_original(plan, &digests))
    {
        return Ok(program(plan, &digests, folder, record));
    }
    for _ in 0..ATTEMPTS {
        if let Some(built) = attempt(plan, &digests)? {
            return Ok(built);
        }
        digests = plan.digests()?;
    }
    bail!("{} keeps changing while it is compiled", plan.source.path.display())
}

/// For a source in a copy of the project, such as another commit's checkout, finds a cached build
/// that was made in the original from the same inputs. The copy's path is new in each run, so its
/// sources would otherwise be compiled every time.
fn find_in_original(plan: &BuildPlan, digests: &Digests) -> Option<(PathBuf, BuildRecord)> {
    let relocated = |inputs: &BuildInputs| inputs.relocated(plan.relocation);
    let (folder, record) =
        plan.cache.find(digests.key_in_original?, |folder, record: &BuildRecord| {
            relocated(&record.inputs).are_unchanged_for(plan)
                && record.outputs.are_intact_in(folder)
        })?;
    Some((folder, BuildRecord { inputs: relocated(&record.inputs), ..record }))
}

/// Builds the plan once, and caches the build if it succeeds. Returns `None`, and caches no build,
/// if it compiled but a source or a header changed meanwhile.
fn attempt(plan: &BuildPlan, digests: &Digests) -> Result<Option<Built>> {
    let started = SystemTime::now();
    let variant = plan.cache.begin(digests.key)?;
    let folder = variant.path();
    let staging =
        match stage(&plan.files, plan.source.entry.as_deref(), &plan.tool_paths(), folder)? {
            Ok(staging) => staging,
            Err(unusable) => return Ok(Some(unusable.into())),
        };
    let compiler = Compiler { plan, folder, staging: &staging };
    let Compiled { succeeded, message, rules, lacks_dependencies } = compile(&compiler)?;
    let FoundInputs { inputs, mut warnings } = collect_inputs(plan, &rules, &[], started);
    if !succeeded {
        let places = SourcePaths::new(plan, staging.sources);
        let line = source_line::find(&message, folder, &places);
        let message = with_advice(places.respell_text(&message));
        let inputs = files_read(plan, &inputs);
        return Ok(Some(Built::Failed(Failure { message, line, inputs, lacks_dependencies })));
    }
    let was_saved = |file: &PathBuf| changed_since(&plan.files.folder.join(file), started);
    if plan.digests()? != *digests || rules.read.iter().any(was_saved) {
        return Ok(None);
    }
    reserve_stack(&executable_in(folder)).context("cannot give the program its stack")?;
    warnings.extend(Some(message).filter(|message| !message.is_empty()));
    let names_outside_file = names_outside_file(plan);
    let record = BuildRecord {
        inputs,
        outputs: OutputFiles::of(folder)?,
        staging,
        warnings,
        names_outside_file,
    };
    let folder = plan.cache.publish(variant, &record)?;
    Ok(Some(program(plan, digests, folder, record)))
}

/// Compiles with Cargo, with a precompiled header or plainly, whichever applies.
fn compile(compiler: &Compiler) -> Result<Compiled> {
    match &compiler.plan.cargo {
        Some(target) => cargo::compile(compiler, target),
        None => precompiled::compile(compiler)?.map_or_else(|| compiler.compile(), Ok),
    }
}

/// Makes the runnable program from the finished build that is cached in `folder`. It also works out
/// the program's identities: the texts that show whether two programs are alike.
fn program(plan: &BuildPlan, digests: &Digests, folder: PathBuf, record: BuildRecord) -> Built {
    let BuildRecord { inputs, staging, warnings, names_outside_file, .. } = record;
    let places = SourcePaths::new(plan, staging.sources.clone());
    let as_written = plan.files.language;
    let mut language = plan.language.clone();
    for value in language.environment.values_mut() {
        *value = value.replace("{dir}", &folder.to_string_lossy());
    }
    let search_path = language.environment.get("LD_LIBRARY_PATH").map(OsStr::new);
    let executable =
        if language.is_scripts() { folder.join("run") } else { executable_in(&folder) };
    let libraries = match shared_libraries::is_elf(&executable) {
        true => shared_libraries::loaded_by(&executable, search_path, plan.cache),
        false => shared_libraries::all_on(search_path, plan.cache),
    };
    let complete = libraries.filter(|_| inputs.is_complete);
    let complete =
        complete.map(|loaded| format!("{} {} {loaded}", digests.portable, inputs.digest));
    // Otherwise nothing shows that it equals any other build, or itself with other libraries.
    let identity = complete.clone().unwrap_or_else(|| format!("{folder:?} {search_path:?}"));
    Built::Ready(Box::new(Program {
        lasting_identity: complete
            .filter(|_| !names_outside_file)
            .map(|known| format!("{known} {}", plan.digest_of_other_keys())),
        identity,
        warnings: Some(places.respell_text(&warnings.join("\n"))).filter(|text| !text.is_empty()),
        debug_build_would_help: !plan.debug && as_written.has_sanitizers(),
        inputs: files_read(plan, &inputs),
        command: Words(plan.fill(&plan.language.run, &folder, &staging)),
        language,
        sandbox: access::for_program(plan, &folder),
        source_folder: Some(plan.files.folder.clone()),
        folder: Some(folder),
        places,
        working_files: Default::default(),
        ready_outputs: None,
        own_files: plan.files.all.clone(),
        data: data_files(plan),
        links: Vec::new(),
    }))
}

/// Whether the text of an interpreted source has the absolute path of a folder, a source or a program
/// outside the system's folders, such as `/home/me/lib`. The program might load code from there.
fn names_outside_file(plan: &BuildPlan) -> bool {
    let may_hold_code = |path: &Path| {
        path.is_dir()
            || (path.is_file() && plan.language.has_extension(&extension(path)))
            || which::which(path).is_ok()
    };
    let is_outside = |word: &str| {
        let path = Path::new(word);
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        path.is_absolute() && names.count() > 1 && !is_system(path) && may_hold_code(path)
    };
    let sources = plan
        .files
        .sources
        .iter()
        .filter(|_| plan.language.uses("{main}") && !plan.language.lists_dependencies());
    let mut texts = sources.flat_map(|file| read_text(&plan.files.folder.join(file)));
    texts.any(|text| {
        let unquoted = text.split(|c: char| c.is_whitespace() || "'\"`=;".contains(c));
        text.split(['"', '\'']).chain(unquoted).any(is_outside)
    })
}

/// Returns the paths of the files outside the system that a build is known to have read.
fn files_read(plan: &BuildPlan, inputs: &BuildInputs) -> Vec<PathBuf> {
    let read = plan.files.all.iter().chain(&plan.response_files).chain(inputs.paths());
    let read = read.chain(plan.source.gathered_from.values().filter(|file| file.is_absolute()));
    let read: BTreeSet<_> = read.map(|file| plan.files.folder.join(file)).collect();
    read.into_iter().collect()
}

/// Returns the source's files that are neither code nor headers. A folder with its own `build` and
/// `run` scripts has none.
fn data_files(plan: &BuildPlan) -> Vec<PathBuf> {
    if plan.language.is_scripts() {
        return Vec::new();
    }
    let is_code =
        |file: &PathBuf| plan.files.sources.contains(file) || plan.languages.is_header(file);
    plan.files.all.iter().filter(|file| !is_code(file)).cloned().collect()
}
