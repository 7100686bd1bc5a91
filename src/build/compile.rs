//! Runs a compiler.

use super::environment;
use super::plan::Plan;
use super::stage::Staging;
use crate::exec::{self, Executor, Job, Processes, Run};
use crate::files::{Scratch, read_text};
use crate::model::{Bytes, Limits};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

pub fn compile(plan: &Plan, folder: &Path, staging: &Staging) -> Result<(Run, String)> {
    let language = plan.language();
    let mut command = plan.fill(&language.compile, folder, staging);
    command.extend(language.dependency_flags.0.iter().cloned());
    let temporary = Scratch::folder()?;
    let sandbox = plan.confinement.map(|rules| {
        let mut readable: Vec<_> =
            plan.files.all.iter().map(|file| plan.files.folder.join(file)).collect();
        if language.lists_dependencies() {
            readable.extend(rules.includable(&plan.files.folder, language));
            readable.extend(language.flags.searched_paths());
        }
        exec::Sandbox {
            may_change_attributes: true,
            ..rules.sandbox(&plan.tool_paths(), &readable)
        }
    });
    let mut job = Job {
        command: command.into_iter().map(Into::into).collect(),
        environment: [
            environment::minimal(temporary.path(), sandbox.is_some()),
            environment::search_paths(),
        ]
        .concat(),
        folder: if language.lists_dependencies() { &plan.files.folder } else { folder }.into(),
        limits: Limits::new(Duration::from_secs(60), Bytes::mib(2048), Bytes::mib(1024)),
        sandbox,
    };
    job.allow_writing(folder);
    job.allow_writing(temporary.path());
    let (run, output) = Processes.run(&job, None)?;
    Ok((run, read_text(output.path()).unwrap_or_default()))
}

pub fn failure(run: &Run, said: String) -> String {
    if run.breaches.any() {
        format!("the compiler went past its limits of 60 s and 2 GiB\n{said}")
    } else if said.is_empty() {
        "the compiler failed without a message".into()
    } else {
        said
    }
}
