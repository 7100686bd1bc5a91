//! Defines what a build results in (`Built`): a `Program` that is ready to run, or why there is
//! none. A `Program` makes the jobs that run it, and interprets their standard error.

use super::messages::{SourcePaths, missing_module, python_2_hint, source_line};
use super::plan::stage::{tidy, without_colour};
use super::plan::{environment, executable_in};
use crate::exec::{Job, Run, Sandbox, Status};
use crate::files::{copy_file, files_below, is_dangling, link};
use crate::language::{Language, Unusable, Words};
use crate::model::{Bytes, Limits, SourceLine, visible};
use anyhow::Result;
use bstr::ByteSlice;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// The largest stack size that is passed to a runtime, however high the memory limit is. The JVM
/// refuses a larger one.
const LARGEST_MANAGED_STACK: Bytes = Bytes::mib(1024);
const LEAST_HEAP_MIB: u64 = 16;

/// The choice of which of a program's own files are copied into its working folder before it runs.
#[derive(Clone, Copy, Default)]
pub enum WorkingFiles {
    /// The program finds its data files: those that are neither sources nor headers.
    #[default]
    Data,
    AllFiles,
    Nothing,
}

/// A source that is built and can run, with all that is needed to start it and to read its errors.
#[derive(Default)]
pub struct Program {
    /// A text that identifies the program within this run of cpjudge. Two programs of one cpjudge
    /// run that have the same identity behave alike. It promises nothing about another run, so it
    /// must never be stored or be a part of a key in the cache.
    pub identity: String,
    /// An identity that also holds in any checkout and on any day. It covers all the code that the
    /// program runs and how it is started: its files, its toolchain, its commands and its shared
    /// libraries. It does not cover a file that the program opens by an absolute path. It is `None`
    /// if any of that code is not known, as for a `#!` script, and then no result of the program
    /// may outlive the run.
    pub lasting_identity: Option<String>,
    /// The warnings of the build, if there were any.
    pub warnings: Option<String>,
    /// Whether a `--debug` build would say more about a crash than this build does.
    pub debug_build_would_help: bool,
    /// The files outside the system that the program was built from.
    pub inputs: Vec<PathBuf>,
    pub working_files: WorkingFiles,
    /// A folder of ready-made outputs, if this stands for what a program would print and nothing is
    /// run.
    pub ready_outputs: Option<PathBuf>,
    /// The command that runs the program, complete but for the placeholders that depend on the
    /// memory limit.
    pub(super) command: Words,
    pub(super) language: Language,
    pub(super) sandbox: Option<Sandbox>,
    /// The folder of the program's source. A ready-made command has none.
    pub(super) source_folder: Option<PathBuf>,
    /// The folder of the program's build in the cache. A ready-made command has none.
    pub(super) folder: Option<PathBuf>,
    pub(super) places: SourcePaths,
    /// The program's sources and data, relative to the source's folder.
    pub(super) own_files: Vec<PathBuf>,
    /// The files that came with the program and that it may open by name.
    pub(super) data: Vec<PathBuf>,
    /// Files of the user's that get a link in the working folder.
    pub(super) links: Vec<PathBuf>,
}

impl Program {
    pub fn language_name(&self) -> &str {
        &self.language.name
    }

    /// Whether the program is built with the sanitizer for undefined behaviour, but without the one
    /// for addresses.
    pub fn lacks_address_sanitizer(&self) -> bool {
        let flags = self.language.all_flags();
        let has =
            |name| flags.iter().any(|flag| flag.starts_with("-fsanitize=") && flag.contains(name));
        has("undefined") && !has("address")
    }

    /// Returns the path of the compiled executable, if the program's command starts it directly and
    /// not through a runtime.
    pub fn executable(&self) -> Option<PathBuf> {
        let executable = executable_in(self.folder.as_ref()?);
        (executable == Path::new(self.command.0.first()?)).then_some(executable)
    }

    /// Whether both programs are compiled to executables, and those have the same bytes.
    pub fn has_same_executable(&self, other: &Self) -> bool {
        let bytes = |program: &Self| std::fs::read(executable_in(program.folder.as_ref()?)).ok();
        bytes(self).is_some_and(|own| Some(own) == bytes(other))
    }

    /// Returns a `Program` that is never run. The files in `folder` are judged as if it had printed
    /// them.
    pub fn of_outputs(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        Ok(Self {
            identity: format!("outputs in {folder:?}"),
            inputs: files_below(&folder)?.iter().map(|file| folder.join(file)).collect(),
            ready_outputs: Some(folder),
            ..Self::default()
        })
    }

    /// Prepares a run of the program: puts the files that it needs into the working folder
    /// `folder`, and returns the job that starts it there with these arguments and limits.
    pub fn job(
        &self,
        arguments: &[impl AsRef<OsStr>],
        folder: &Path,
        limits: Limits,
    ) -> Result<Job> {
        self.fill_working_folder(folder)?;
        let words = self.command_within(limits.memory).into_iter().map(Into::into);
        let arguments = arguments.iter().map(|argument| argument.as_ref().to_owned());
        let own = &self.language.environment;
        let mut environment = environment::minimal(folder, self.sandbox.is_some());
        environment::unmark_if_local(&mut environment, &self.language);
        environment.extend(own.iter().map(|(name, value)| (name.into(), value.into())));
        let mut job = Job {
            command: words.chain(arguments).collect(),
            environment,
            folder: folder.into(),
            output_folders: Vec::new(),
            limits,
            sandbox: self.sandbox.clone(),
        };
        job.allow_writing(folder);
        Ok(job)
    }

    /// Returns the word of the program's command that names its script, if Python 3 runs it.
    pub fn python_script(&self) -> Option<OsString> {
        let script = self.command.0.last().filter(|word| word.ends_with(".py"));
        script.filter(|_| self.language.is_called("python3")).map(Into::into)
    }

    /// Returns the paths of the program's sources and data.
    pub fn own_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.source_folder.iter().flat_map(|home| self.own_files.iter().map(|file| home.join(file)))
    }

    /// Copies the program's sources and data into a folder, under the names that their author gave
    /// them.
    pub fn copy_own_files(&self, folder: &Path) -> Result<()> {
        let Some(home) = &self.source_folder else { return Ok(()) };
        for file in self.own_files.iter().filter(|file| !is_dangling(&home.join(file))) {
            copy_file(&home.join(file), &folder.join(file))?;
        }
        Ok(())
    }

    fn fill_working_folder(&self, working_folder: &Path) -> Result<()> {
        match (self.working_files, &self.folder) {
            (WorkingFiles::Data, Some(home)) => {
                for file in &self.data {
                    copy_file(&home.join(file), &working_folder.join(file))?;
                }
            }
            (WorkingFiles::AllFiles, _) => self.copy_own_files(working_folder)?,
            (WorkingFiles::Data | WorkingFiles::Nothing, _) => {}
        }
        for target in &self.links {
            link(target, &working_folder.join(target.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }

    /// Returns the program's command, with heap and stack sizes that suit a memory limit.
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

    /// Whether the run's standard error says that an allocation was refused. Refused memory is
    /// never used, so the measured peak does not show it.
    pub fn ran_out_of_memory(&self, run: &Run) -> bool {
        let Language { out_of_memory: words, out_of_memory_pattern: pattern, .. } = &self.language;
        words.as_ref().is_some_and(|words| run.stderr.contains_str(words))
            || pattern.is_found_in(&run.stderr)
    }

    /// Whether the program's runtime reported an uncaught error in this run, or that it could not
    /// start the program.
    pub fn threw(&self, run: &Run) -> bool {
        let marks = |marker: &String| run.stderr.lines().any(|line| line.starts_with_str(marker));
        let patterns = [&self.language.crash_pattern, &self.language.start_failure_pattern];
        self.language.crash_marker.as_ref().is_some_and(marks)
            || (run.status != Status::Exited(0)
                && patterns.iter().any(|pattern| pattern.is_found_in(&run.stderr)))
    }

    /// Returns the line that names the exception which ended the program, or one of its threads.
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

    /// Returns a hint if a run lacked a module that it would find when run by hand, or a function
    /// that only Python 2 has.
    pub fn missing_import_hint(&self, run: &Run) -> Option<String> {
        let (stderr, folder) = (self.tidy(&run.stderr), self.source_folder.as_ref()?);
        missing_module::hint(&stderr, &self.language, folder).or_else(|| python_2_hint(&stderr))
    }

    /// Returns the program's standard error with the cache's long path taken out of traces.
    pub fn tidy(&self, stderr: &[u8]) -> Vec<u8> {
        match &self.folder {
            Some(folder) => tidy(stderr, folder, &self.places.sources),
            None => stderr.to_vec(),
        }
    }

    /// Returns the program's standard error for the user to read: with the user's own paths, and
    /// without colour.
    pub fn readable(&self, stderr: &[u8]) -> Vec<u8> {
        self.places.respell(&self.tidy(&without_colour(stderr)))
    }

    /// Returns a pair for each source file: the path of its copy in the cache, and the path of the
    /// user's own file.
    pub fn users_paths(&self) -> Vec<(PathBuf, PathBuf)> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let sources = self.places.sources.iter();
        sources.map(|it| (folder.join(&it.copy), self.places.path_of(&it.original))).collect()
    }

    /// Returns the line of the user's source that an error or a trace blames. `text` must have been
    /// through [`Self::tidy`].
    pub fn blamed_line(&self, text: &[u8]) -> Option<SourceLine> {
        source_line::find(&text.to_str_lossy(), self.folder.as_ref()?, &self.places)
    }
}

/// The result of building a source: a program, or why there is none.
pub enum Built {
    Ready(Box<Program>),
    Failed(Failure),
    /// The language is known, but its compiler or runtime is not installed.
    NoToolchain(String),
    /// No language is known for the source.
    UnknownLanguage(String),
}

/// A build that failed, with the compiler's message.
#[derive(Default)]
pub struct Failure {
    pub message: String,
    /// The line of the source that the message blames.
    pub line: Option<SourceLine>,
    /// The files outside the system that the build is known to have read.
    pub inputs: Vec<PathBuf>,
    /// Whether what the source needs could not be built, so that the failure says nothing about the
    /// source.
    pub lacks_dependencies: bool,
}

impl Built {
    pub fn failed(message: String) -> Self {
        Self::Failed(Failure { message, ..Failure::default() })
    }

    /// Returns the files outside the system that the build is known to have read.
    pub fn inputs(&self) -> &[PathBuf] {
        match self {
            Self::Ready(program) => &program.inputs,
            Self::Failed(failure) => &failure.inputs,
            Self::NoToolchain(_) | Self::UnknownLanguage(_) => &[],
        }
    }
}

impl From<Unusable> for Built {
    fn from(unusable: Unusable) -> Self {
        match unusable {
            Unusable::UnknownLanguage(message) => Self::UnknownLanguage(message),
            Unusable::NoEntry(message) => Self::failed(message),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    fn program(language: &str) -> Program {
        let language = Languages::with(&[]).unwrap().named(language).unwrap().clone();
        Program { language, ..Program::default() }
    }

    fn run(code: i32, stderr: &str) -> Run {
        Run {
            status: Status::Exited(code),
            usage: Default::default(),
            broken_limits: Default::default(),
            starved: false,
            stderr: stderr.into(),
            stderr_length: stderr.len() as u64,
        }
    }

    #[test]
    fn an_exception_is_named_unless_the_program_caught_it() {
        let trace =
            "Traceback (most recent call last):\n  File \"a.py\", line 2\n    f()\nKeyError: 1\n";
        let in_thread = format!("Exception in thread Thread-1 (solve):\n{trace}");
        let java = "Exception in thread \"Thread-0\" java.lang.Error: no\n\tat A.run(A.java:3)\n";
        for (language, code, stderr, expected) in [
            ("python", 1, trace, Some("KeyError: 1")),
            ("python", 0, &in_thread, Some("KeyError: 1")),
            ("python", 0, trace, None),
            ("java", 0, java, Some("java.lang.Error: no")),
            ("java", 0, "java.lang.Error: no\n\tat A.run(A.java:3)\n", None),
            ("rust", 0, "\nthread '<unnamed>' (7) panicked at a.rs:1:2:\nno\n", Some("no")),
            ("javascript", 1, "a.js:1\n\nTypeError: no\n    at f\n", Some("TypeError: no")),
            ("c", 1, trace, None),
        ] {
            assert_eq!(program(language).uncaught_error(&run(code, stderr)).as_deref(), expected);
        }
    }

    #[test]
    fn a_missing_module_gets_a_hint_only_if_it_is_within_reach() {
        let folder = tempfile::tempdir().unwrap();
        for file in ["mylib.py", "lib.js"] {
            std::fs::write(folder.path().join(file), "").unwrap();
        }
        let hint = |language, stderr| {
            let program =
                Program { source_folder: Some(folder.path().into()), ..program(language) };
            program.missing_import_hint(&run(1, stderr))
        };
        let python = hint("python", "ModuleNotFoundError: No module named 'mylib'");
        assert!(python.unwrap().starts_with("mylib is beside the source"));
        assert!(hint("javascript", "Error: Cannot find module './lib'").is_some());
        assert_eq!(hint("python", "ModuleNotFoundError: No module named 'nowhere'"), None);
    }
}
