//! Runs a compiler.

use super::access;
use super::plan::Plan;
use super::stage::{Staging, tidy};
use crate::exec::{Executor, Job, Processes, Run};
use crate::files::{Scratch, read_text};
use crate::model::{Bytes, Limits, Millis, printable};
use anyhow::Result;
use bstr::ByteSlice;
use std::path::Path;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(60);
const MEMORY_LIMIT: Bytes = Bytes::mib(2048);
const OUTPUT_LIMIT: Bytes = Bytes::mib(1024);
const STDOUT_SHOWN: usize = 32 << 10;

pub struct Compiled {
    pub succeeded: bool,
    /// Its errors or warnings.
    pub message: String,
    /// The make rules that list what it read, if its language asks for those.
    pub rules: String,
}

pub fn compile(plan: &Plan, folder: &Path, staging: &Staging) -> Result<Compiled> {
    if plan.language.compile.0.is_empty() {
        return Ok(Compiled { succeeded: true, message: String::new(), rules: String::new() });
    }
    let (run, stdout) = run_compiler(plan, folder, staging)?;
    let (mut said, mut rules) = (run.stderr.clone(), String::new());
    if plan.language.lists_dependencies() {
        rules = stdout;
    } else {
        said.extend(stdout.bytes().take(STDOUT_SHOWN));
    }
    let said = printable(tidy(&said, folder, &staging.sources).trim_end());
    let message = if run.breaches.any() {
        let Limits { cpu, memory, .. } = limits(plan);
        format!("the compiler went past its limits of {} and {memory}\n{said}", Millis::from(cpu))
    } else if said.is_empty() && !run.is_clean() {
        "the compiler failed without a message".into()
    } else {
        said
    };
    Ok(Compiled { succeeded: run.is_clean(), message, rules })
}

fn limits(plan: &Plan) -> Limits {
    let (time, memory) = plan.guaranteed;
    Limits::new(TIME_LIMIT.max(time), MEMORY_LIMIT.max(memory), OUTPUT_LIMIT)
}

/// Also gives its standard output.
fn run_compiler(plan: &Plan, folder: &Path, staging: &Staging) -> Result<(Run, String)> {
    let language = &plan.language;
    let mut command = plan.fill(&language.compile, folder, staging);
    command.extend(language.dependency_flags.0.iter().cloned());
    let temporary = Scratch::folder()?;
    let mut job = Job {
        command: command.into_iter().map(Into::into).collect(),
        environment: plan.compiler_environment(temporary.path()),
        folder: if language.lists_dependencies() { &plan.files.folder } else { folder }.into(),
        limits: limits(plan),
        sandbox: access::for_compiler(plan),
    };
    job.allow_writing(folder);
    job.allow_writing(temporary.path());
    let (run, output) = Processes.run(&job, None)?;
    Ok((run, read_text(output.path()).unwrap_or_default()))
}
