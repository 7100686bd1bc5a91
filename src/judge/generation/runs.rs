//! Runs generators and references, and copies what they produce into a folder of the cache.

use crate::files::{Scratch, copy_file, entries, link, name_of};
use crate::judge::helper::Helper;
use crate::judge::runner::CaseRunner;
use crate::problem::{Case, Generation};
use anyhow::{Result, bail};
use std::fs;
use std::path::Path;

/// The name of the cached file that holds a generator's standard output.
pub const PRINTED: &str = "printed";
/// The name of the cached file that holds a reference's answer.
pub const ANSWER: &str = "answer";
/// The name of the cached file that counts a generator's failed tries, with one byte for each.
pub const FAILED_TRIES: &str = "failed";

/// The error that a generator or a reference could not be built, or did not run to a clean end.
#[derive(Clone, Debug)]
pub struct HelperFault {
    /// The helper's role and name.
    pub helper: String,
    pub message: String,
    /// Whether the helper was built and started.
    pub has_run: bool,
}

impl HelperFault {
    fn of(helper: &Helper, message: String) -> Self {
        Self { helper: helper.to_string(), message, has_run: true }
    }

    pub fn is_timeout(&self) -> bool {
        self.message.starts_with(&format!("{} {}", self.helper, Helper::OUT_OF_TIME))
    }
}

impl std::fmt::Display for HelperFault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for HelperFault {}

/// Returns the name under which the cache keeps a file that the generator wrote.
pub fn written(name: &str) -> String {
    format!("written/{name}")
}

/// Runs a generator with the arguments of each try in `generation` until one run succeeds. That
/// run's output, and the plain files that it created directly in its working folder, are copied
/// into the folder `kept`.
pub fn generate(
    runner: &CaseRunner,
    generator: &Helper,
    generation: &Generation,
    stdin: Option<&Path>,
    kept: &Path,
) -> Result<()> {
    let (mut failure, mut alias) = (String::new(), None);
    if let Some((path, executable)) =
        generation.started_from.as_ref().zip(generator.program.executable())
    {
        let home = Scratch::folder()?;
        let path = home.path().join(path).join(name_of(&executable));
        link(&executable, &path)?;
        alias = Some((path, home));
    }
    for (failed, arguments) in generation.tries.iter().enumerate() {
        let folder = Scratch::folder()?;
        let mut job = generator.job(&[], arguments, folder.path())?;
        if let Some((path, _)) = &alias {
            job.command[0] = path.into();
        }
        let brought = entries(folder.path())?;
        let (run, printed) = runner.executor.run(&job, stdin)?;
        if generator.exit_code(&run) != Some(0) {
            failure = generator.failure(&run);
            continue;
        }
        copy_file(printed.path(), &kept.join(PRINTED))?;
        for file in entries(folder.path())? {
            // The harness would follow a link with its own rights.
            if !brought.contains(&file) && file.is_file() && !file.is_symlink() {
                copy_file(&file, &kept.join(written(&name_of(&file))))?;
            }
        }
        if failed > 0 {
            fs::write(kept.join(FAILED_TRIES), ".".repeat(failed))?;
        }
        return Ok(());
    }
    if failure.contains("No such file") {
        failure +=
            "\nit runs in an empty folder; to give it data files, make it a folder with them";
    }
    bail!(HelperFault::of(generator, failure))
}

/// Runs a reference on a case, and saves the answer in the folder `kept`. In an interactive
/// problem, the answer is the interactor's output file.
pub fn solve(runner: &CaseRunner, reference: &Helper, case: &Case, kept: &Path) -> Result<()> {
    let case = runner.prepare_unvalidated(case)?;
    if let Some(fault) = case.fault {
        bail!(fault);
    }
    let answer = match runner.helpers()?.method.interactor() {
        Some(interactor) => runner.notes_on(reference, interactor, &case)?,
        None => runner.answer_by(reference, &case)?,
    };
    copy_file(answer.map_err(|why| HelperFault::of(reference, why))?.path(), &kept.join(ANSWER))
}
