//! The folders of one run of a checker or an interactor, and what it leaves in them.

use super::award;
use super::helper::{Helper, Ruling};
use crate::build::Program;
use crate::exec::Job;
use crate::files::Scratch;
use crate::problem::{Problem, Protocol, Stake};
use anyhow::Result;
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MOST_MESSAGE_BYTES: u64 = 64 << 20;

/// What checkers are shown of a solution, and what they have said about it.
#[derive(Default)]
pub struct Hearing<'a> {
    solution: Option<&'a Program>,
    /// Those of the messages that expectations ask for.
    pub messages: BTreeSet<String>,
    /// In a multi-pass problem: the one that is being heard, and the folder that lasts through all.
    pub pass: Option<u32>,
    pub lasting_folder: Option<Rc<Scratch>>,
}

impl<'a> Hearing<'a> {
    pub fn of(solution: &'a Program) -> Self {
        Self { solution: Some(solution), ..Self::default() }
    }
}

pub struct Feedback<'a> {
    problem: &'a Problem,
    pub helper: &'a Helper,
    folder: Rc<Scratch>,
    /// Kept apart if it holds a solution's files, so that none of them can pass for feedback.
    working_folder: Option<Scratch>,
}

impl<'a> Feedback<'a> {
    pub fn new(problem: &'a Problem, helper: &'a Helper, hearing: &Hearing) -> Result<Self> {
        let mut working_folder = None;
        if let (true, Some(solution)) = (problem.terms.checkers_see_solution, hearing.solution) {
            solution.copy_own_files(working_folder.insert(Scratch::folder()?).path())?;
        }
        let folder = match &hearing.lasting_folder {
            Some(folder) => folder.clone(),
            None => Rc::new(Scratch::folder()?),
        };
        Ok(Self { problem, helper, folder, working_folder })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn job(&self, files: &[PathBuf], words: &[String]) -> Result<Job> {
        let working_folder = self.working_folder.as_ref().unwrap_or(&self.folder);
        let mut job = self.helper.job(files, words, working_folder.path())?;
        job.allow_writing(self.folder());
        Ok(job)
    }

    /// Notes the wanted messages. The ruling stands unless the feedback contradicts it.
    pub fn read(&self, ruling: Ruling, stake: Stake, hearing: &mut Hearing) -> Result<Ruling> {
        let (wanted, file) =
            (self.problem.wanted_messages(), self.folder().join(Protocol::MESSAGE_FILE));
        if !wanted.is_empty() && file.is_file() {
            let mut said = Vec::new();
            File::open(file)?.take(MOST_MESSAGE_BYTES).read_to_end(&mut said)?;
            let found = wanted.into_iter().filter(|message| said.contains_str(message));
            hearing.messages.extend(found.map(String::from));
        }
        let ruling = match self.problem.protocol.has_feedback_files() {
            true => award::with_files(ruling, self.problem, self.folder()),
            false => Ok(ruling),
        };
        let ruling = ruling.and_then(|ruling| award::on_scale(ruling, self.problem, stake));
        Ok(ruling.unwrap_or_else(|fault| Ruling::Fails(format!("{} {fault}", self.helper))))
    }
}
