//! Speeds up the builds of a C++ source that is being edited, by precompiling its preamble: the
//! includes and other directives at its top.
//!
//! The source itself is compiled unchanged and in place, with the header loaded ahead of it. So the
//! compiler passes over the preamble a second time, where include guards leave it nothing to do but
//! to repeat the pragmas. [`header`] checks that this is so before a header is used.

mod header;
mod messages;
mod preamble;

use super::compile::{Compiled, Compiler};
use crate::build::paths::flags::PathRole;
use crate::build::plan::BuildPlan;
use crate::model::Bytes;
use anyhow::Result;
use header::PrecompiledHeader;
use preamble::{NOT_PRECOMPILABLE, Preamble};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The smallest size limit that the cache must have for precompiled headers to be made. A smaller
/// cache would drop each header as soon as it was made.
const LEAST_CACHE_LIMIT: Bytes = Bytes::mib(256);
/// The longest time between two builds of a source for the second to make a precompiled header. A
/// source that is built again so soon is probably being edited, so more builds will follow.
const LONGEST_PAUSE: Duration = Duration::from_hours(6);

/// Compiles a source with a precompiled header. Returns `None` if it has to be compiled in the
/// plain way.
pub fn compile(compiler: &Compiler) -> Result<Option<Compiled>> {
    let plan = compiler.plan;
    let Some((source, preamble)) = source_and_preamble(plan) else { return Ok(None) };
    let Some(header) = find_or_make(plan, &preamble)? else { return Ok(None) };
    let mut compiled = compiler.compile_with(&header.flags(), &[&header.folder])?;
    let name = &compiler.source_arguments()[0];
    let Some(message) = messages::as_if_plain(&compiled, &header, &preamble, name) else {
        return Ok(None);
    };
    compiled.message = message;
    compiled.rules.read.retain(|file| !file.starts_with(&header.folder));
    compiled.rules.put_first([source].into_iter().chain(header.read));
    Ok(Some(compiled))
}

/// Makes the precompiled header that later builds of a source can use. It does nothing if the
/// source cannot use one, if the header is cached already, or if the cache is too small.
pub fn prepare(plan: &BuildPlan) -> Result<()> {
    let Some((_, preamble)) = source_and_preamble(plan) else { return Ok(()) };
    let key = plan.key_of_settings(&preamble.text())?;
    if plan.cache.limit >= LEAST_CACHE_LIMIT && header::find(plan, key).is_none() {
        header::make(plan, key, &preamble, SystemTime::now())?;
    }
    Ok(())
}

/// Whether a precompiled header is likely to be used again. In CI, or in a small cache, it is not.
fn is_worth_making(plan: &BuildPlan) -> bool {
    plan.cache.limit >= LEAST_CACHE_LIMIT && std::env::var_os("CI").is_none()
}

/// Returns a build's only source and the directives at its top that can be precompiled. Returns
/// `None` if the build cannot use a precompiled header.
fn source_and_preamble(plan: &BuildPlan) -> Option<(PathBuf, Preamble)> {
    let [source] = &plan.files.sources[..] else { return None };
    if !header::fits_command(&plan.language) || has_other_inputs(plan) || has_unsteady_macro(plan) {
        return None;
    }
    let home = &plan.files.folder;
    let path = home.join(source);
    let text = std::fs::read(&path).ok()?;
    let preamble = Preamble::of(&text, |name| read_header(&path.with_file_name("").join(name)))?;
    Some((source.clone(), preamble))
}

/// Returns a header's bytes, or `None` if there is no such file. A file that exists but cannot be
/// read gives an empty list.
fn read_header(file: &Path) -> Option<Vec<u8>> {
    match file.metadata().ok()?.is_file() {
        true => Some(std::fs::read(file).unwrap_or_default()),
        // Opening a named pipe would wait for ever.
        false => Some(Vec::new()),
    }
}

/// Whether the build's commands use a wrapper script, an input file besides the source, or a flag
/// such as `-include`. Any of these could add code ahead of the source, so no precompiled header is
/// used then.
fn has_other_inputs(plan: &BuildPlan) -> bool {
    let forces_include = |flag: &str| {
        let name = flag.trim_start_matches('-');
        flag.starts_with('-') && (name.starts_with("include") || name.starts_with("imacros"))
    };
    let BuildPlan { language, named, .. } = plan;
    let words = [&language.compiler.0[..], &language.all_flags(), &language.compile.0].concat();
    let mut flags = words.iter().flat_map(|word| word.split(','));
    let mut inputs = named.iter().filter(|named| named.role == PathRole::Input);
    flags.any(forces_include) || inputs.any(|input| !plan.is_binary_tool(&input.path))
}

/// Whether the compile command or its flags mention a macro that cannot be precompiled, such as
/// `__DATE__`. With `-DNOW=__DATE__`, a header could depend on the date without showing it.
fn has_unsteady_macro(plan: &BuildPlan) -> bool {
    let words = [&plan.language.all_flags()[..], &plan.language.compile.0].concat();
    words.iter().any(|word| NOT_PRECOMPILABLE.iter().any(|name| word.contains(name)))
}

/// Returns the cached precompiled header for a source's leading directives, or makes one. Making a
/// header takes longer than an ordinary build, so it is done only if the plan allows it, the header
/// is likely to be used again, and the source was also built recently.
fn find_or_make(plan: &BuildPlan, preamble: &Preamble) -> Result<Option<PrecompiledHeader>> {
    let key = plan.key_of_settings(&preamble.text())?;
    if let Some(known) = header::find(plan, key) {
        return Ok(known);
    }
    if !plan.may_precompile || !is_worth_making(plan) {
        return Ok(None);
    }
    let note = plan.key_of_settings(&(key, &plan.files.folder, &plan.files.sources))?;
    let is_recent = |time: &SystemTime| time.elapsed().is_ok_and(|pause| pause < LONGEST_PAUSE);
    let last_build = plan.cache.find(note, |_, time| is_recent(time));
    plan.cache.publish(plan.cache.begin(note)?, &SystemTime::now())?;
    match last_build {
        Some((_, time)) => header::make(plan, key, preamble, time),
        None => Ok(None),
    }
}
