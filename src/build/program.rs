//! A program that is ready to run.

use super::stage::{Staged, tidy};
use super::{environment, missing_module, source_line};
use crate::exec::{Job, Run, Sandbox, Status};
use crate::files::copy_file;
use crate::language::{Language, Words};
use crate::model::{Bytes, Limits, SourceLine, visible};
use anyhow::{Context, Result};
use bstr::ByteSlice;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The JVM refuses a larger stack.
const LARGEST_MANAGED_STACK: Bytes = Bytes::mib(1024);
const LEAST_HEAP_MIB: u64 = 16;

#[derive(Default)]
pub struct Program {
    /// Equal for two programs exactly if they were built from the same contents in the same way,
    /// in whichever folders.
    pub identity: String,
    pub warnings: Option<String>,
    /// A `--debug` build would say more about a crash.
    pub has_debug_build: bool,
    /// The files outside the system that it was built from.
    pub inputs: Vec<PathBuf>,
    /// Complete but for the placeholders that depend on the memory limit.
    pub(super) command: Words,
    pub(super) language: Language,
    pub(super) sandbox: Option<Sandbox>,
    /// Where its source is, and its place in the cache. A ready-made command has neither.
    pub(super) source_folder: Option<PathBuf>,
    pub(super) folder: Option<PathBuf>,
    pub(super) sources: Vec<Staged>,
    /// Files that came with it and that it may open by name.
    pub(super) data: Vec<PathBuf>,
    /// Files of the user's that get a link in the working folder.
    pub(super) links: Vec<PathBuf>,
}

impl Program {
    /// Fills the working folder with the program's data files, and describes a run in it.
    pub fn job(
        &self,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
        limits: Limits,
    ) -> Result<Job> {
        self.furnish(folder)?;
        let words = self.command_within(limits.memory).into_iter().map(Into::into);
        let arguments = arguments.iter().map(|argument| argument.as_ref().to_owned());
        let own = &self.language.environment;
        let mut environment = environment::minimal(folder, self.sandbox.is_some());
        environment.retain(|(name, _)| !own.contains_key(&*name.to_string_lossy()));
        environment.extend(own.iter().map(|(name, value)| (name.into(), value.into())));
        let mut job = Job {
            command: words.chain(arguments).collect(),
            environment,
            folder: folder.into(),
            limits,
            sandbox: self.sandbox.clone(),
        };
        job.allow_writing(folder);
        Ok(job)
    }

    fn furnish(&self, working_folder: &Path) -> Result<()> {
        if let Some(home) = &self.folder {
            for file in &self.data {
                copy_file(&home.join(file), &working_folder.join(file))?;
            }
        }
        for target in &self.links {
            let link = working_folder.join(target.file_name().unwrap_or_default());
            std::os::unix::fs::symlink(target, &link)
                .with_context(|| format!("cannot write {}", link.display()))?;
        }
        Ok(())
    }

    fn command_within(&self, memory: Bytes) -> Vec<String> {
        let heap_mib =
            (memory.as_kib() >> 10).saturating_sub(self.language.runtime_mib).max(LEAST_HEAP_MIB);
        let stack = memory.clamp(Bytes::mib(1), LARGEST_MANAGED_STACK);
        self.command.fill(&[
            ("heap_mib", &[heap_mib.to_string()]),
            ("half_heap_mib", &[(heap_mib / 2).to_string()]),
            ("stack_kib", &[stack.as_kib().to_string()]),
        ])
    }

    /// It died of an allocation that was refused, so its memory never showed as resident.
    pub fn ran_out_of_memory(&self, run: &Run) -> bool {
        let Language { out_of_memory: words, out_of_memory_pattern: pattern, .. } = &self.language;
        words.as_ref().is_some_and(|words| run.stderr.contains_str(words))
            || pattern.is_found_in(&run.stderr)
    }

    /// Its runtime reports an uncaught error, or that it could not start the program.
    pub fn threw(&self, run: &Run) -> bool {
        let marks = |marker: &String| run.stderr.lines().any(|line| line.starts_with_str(marker));
        self.language.crash_marker.as_ref().is_some_and(marks)
            || (run.status != Status::Exited(0)
                && self.language.start_failure_pattern.is_found_in(&run.stderr))
    }

    /// The line that names the exception which ended it, or ended one of its threads.
    #[allow(dead_code)]
    pub fn uncaught_error(&self, run: &Run) -> Option<String> {
        let stderr = self.tidy(&run.stderr);
        let mut found = self.language.exception_pattern.captures(&stderr);
        if run.status == Status::Exited(0) {
            // Any other trace is of an error that it caught and printed itself.
            found.retain(|found| found.name("thread").is_some());
        }
        let error = found.last()?.name("error")?.as_bytes().to_str_lossy();
        Some(visible(error.trim().chars().take(200).collect::<String>()))
    }

    /// Says why a module was not found, if running the source by hand would have found it.
    #[allow(dead_code)]
    pub fn missing_import_hint(&self, run: &Run) -> Option<String> {
        missing_module::hint(&self.tidy(&run.stderr), &self.language, self.source_folder.as_ref()?)
    }

    /// Its standard error, with the cache's long path taken out of traces.
    pub fn tidy(&self, stderr: &[u8]) -> Vec<u8> {
        match &self.folder {
            Some(folder) => tidy(stderr, folder, &self.sources),
            None => stderr.to_vec(),
        }
    }

    /// `text` has been through [`Self::tidy`].
    pub fn blamed_line(&self, text: &[u8]) -> Option<SourceLine> {
        source_line::find(&text.to_str_lossy(), self.folder.as_ref()?, &self.sources)
    }
}
