//! A program that is ready to run.

use super::environment;
use super::source_line;
use super::stage::Staged;
use crate::exec::{Job, Run, Sandbox};
use crate::files::copy_file;
use crate::language::Words;
use crate::model::{Bytes, Limits, SourceLine};
use anyhow::Result;
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The JVM refuses a larger stack.
const LARGEST_MANAGED_STACK: Bytes = Bytes::mib(1024);

#[derive(Default)]
pub struct Program {
    /// Equal for two programs exactly if they were built from the same text in the same way.
    pub identity: String,
    pub warnings: Option<String>,
    /// A `--debug` build would say more about a crash.
    pub has_debug_build: bool,
    /// The files outside the system that it was built from.
    pub inputs: Vec<PathBuf>,
    /// Complete but for the placeholders that depend on the memory limit.
    pub(super) command: Words,
    pub(super) environment: BTreeMap<String, String>,
    pub(super) sandbox: Option<Sandbox>,
    /// Its place in the cache; none for a ready-made command.
    pub(super) folder: Option<PathBuf>,
    pub(super) sources: Vec<Staged>,
    /// Files that came with it and that it may open by name.
    pub(super) data: Vec<PathBuf>,
    pub(super) runtime_mib: u64,
    pub(super) out_of_memory: Option<String>,
    pub(super) crash_marker: Option<String>,
}

impl Program {
    /// Fills the working folder with the program's data files, and describes a run in it.
    pub fn job(
        &self,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
        limits: Limits,
    ) -> Result<Job> {
        if let Some(home) = &self.folder {
            for file in &self.data {
                copy_file(&home.join(file), &folder.join(file))?;
            }
        }
        let heap =
            [(limits.memory.as_kib() >> 10).saturating_sub(self.runtime_mib).max(16).to_string()];
        let stack =
            [limits.memory.clamp(Bytes::mib(1), LARGEST_MANAGED_STACK).as_kib().to_string()];
        let words = self.command.fill(&[("heap_mib", &heap), ("stack_kib", &stack)]);
        let arguments = arguments.iter().map(|argument| argument.as_ref().to_owned());
        let mut environment = environment::minimal(folder, self.sandbox.is_some());
        environment
            .extend(self.environment.iter().map(|(name, value)| (name.into(), value.into())));
        let mut job = Job {
            command: words.into_iter().map(Into::into).chain(arguments).collect(),
            environment,
            folder: folder.into(),
            limits,
            sandbox: self.sandbox.clone(),
        };
        job.allow_writing(folder);
        Ok(job)
    }

    /// It died of an allocation that was refused, so its memory never showed as resident.
    pub fn ran_out_of_memory(&self, run: &Run) -> bool {
        self.out_of_memory.as_ref().is_some_and(|words| run.stderr.contains_str(words))
    }

    pub fn threw(&self, run: &Run) -> bool {
        let marks = |marker: &String| run.stderr.lines().any(|line| line.starts_with_str(marker));
        self.crash_marker.as_ref().is_some_and(marks)
    }

    /// Its standard error, with the cache's long path taken out of traces.
    pub fn tidy(&self, stderr: &[u8]) -> Vec<u8> {
        match &self.folder {
            Some(folder) => stderr.replace(format!("{}/", folder.display()), ""),
            None => stderr.to_vec(),
        }
    }

    pub fn blamed_line(&self, text: &[u8]) -> Option<SourceLine> {
        source_line::find(&text.to_str_lossy(), self.folder.as_ref()?, &self.sources)
    }
}
