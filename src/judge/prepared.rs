//! What is done once for a case, however many solutions run on it.

use super::helper::message;
use super::{Judge, Ruling};
use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::model::CaseInfo;
use crate::problem::{Case, Protocol};
use anyhow::Result;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A path to a file's clean text: the file itself where possible, and else a temporary copy.
pub struct CleanFile {
    pub path: PathBuf,
    _copy: Option<Scratch>,
}

impl CleanFile {
    pub fn of(text: TextFile) -> Result<Self> {
        if text.is_clean()? {
            return Ok(Self { path: text.path.into(), _copy: None });
        }
        Ok(Scratch::holding(text.open()?)?.into())
    }
}

impl From<Scratch> for CleanFile {
    fn from(copy: Scratch) -> Self {
        Self { path: copy.path().into(), _copy: Some(copy) }
    }
}

pub struct Prepared {
    pub case: Case,
    pub info: CaseInfo,
    pub(super) input: CleanFile,
    /// For a checker or an interactor; empty if the case has no answer.
    pub(super) answer: Option<CleanFile>,
    /// Why no solution can be judged on it.
    pub fault: Option<String>,
    pub(super) answer_is_rejected: OnceLock<bool>,
}

impl Prepared {
    pub fn input(&self) -> &Path {
        &self.input.path
    }
}

impl Judge<'_> {
    pub fn answer_text<'a>(&'a self, path: &'a Path) -> TextFile<'a> {
        TextFile { path, decoding: self.problem.case_decoding(), ignore: &self.problem.ignore }
    }

    pub fn output_text<'a>(&'a self, path: &'a Path) -> TextFile<'a> {
        TextFile { path, decoding: self.problem.output_decoding(), ignore: &self.problem.ignore }
    }

    pub fn prepare(&self, case: &Case) -> Result<Prepared> {
        let mut prepared = self.prepare_unvalidated(case)?;
        if prepared.fault.is_none()
            && let Ruling::Rejects(fault) | Ruling::Fails(fault) =
                self.validate(case, prepared.input())?
        {
            prepared.fault = Some(fault);
        }
        Ok(prepared)
    }

    pub fn prepare_unvalidated(&self, case: &Case) -> Result<Prepared> {
        let mut prepared = Prepared {
            case: case.clone(),
            info: CaseInfo {
                name: case.name.clone(),
                position: case.position,
                ..CaseInfo::default()
            },
            input: CleanFile { path: case.input.clone(), _copy: None },
            answer: None,
            fault: self.faults.first().and_then(|fault| fault.lines().next()).map(String::from),
            answer_is_rejected: OnceLock::new(),
        };
        let input = TextFile::new(&case.input, self.problem.case_decoding());
        let answer = case.answer.as_deref().map(|answer| self.answer_text(answer));
        match input
            .excerpt()
            .and_then(|input| Ok((input, answer.map(|a| a.excerpt()).transpose()?)))
        {
            Ok((input, answer)) => {
                (prepared.info.input, prepared.info.answer) = (Some(input), answer)
            }
            Err(error) => {
                return Ok(Prepared { fault: Some(format!("cannot read {error}")), ..prepared });
            }
        }
        prepared.input = CleanFile::of(input)?;
        if self.has_checker() || self.is_interactive() {
            let empty = || Scratch::holding(io::empty()).map(CleanFile::from);
            prepared.answer = Some(answer.map_or_else(empty, CleanFile::of)?);
        }
        Ok(prepared)
    }

    /// Asks every input validator about a clean input.
    pub fn validate(&self, case: &Case, input: &Path) -> Result<Ruling> {
        let valid = if self.problem.protocol == Protocol::Kattis { 42 } else { 0 };
        let _shared = self.machine.read();
        for validator in &self.validators {
            let stem = validator.name.split('.').next().unwrap_or_default();
            let own = [&validator.name, stem, ""]
                .into_iter()
                .find_map(|name| case.rules.validator_arguments.get(name));
            let words =
                [own.map_or(&[][..], Vec::as_slice), &case.rules.solution_arguments].concat();
            let folder = Scratch::folder()?;
            let (run, stdout) = self.run_helper(
                &self.helper_job(validator, &[], &words, folder.path())?,
                Some(input),
            )?;
            match validator.exit_code(&run) {
                Some(code) if code == valid => {}
                Some(code) => {
                    let printed = TextFile::new(stdout.path(), Decoding::LineEnds).excerpt()?.text;
                    let said = message(&run, &[]).unwrap_or(format!("exit code {code} {printed}"));
                    return Ok(Ruling::Rejects(format!(
                        "{validator} refuses the input: {}",
                        said.trim()
                    )));
                }
                // Many validators refuse by a failed assertion.
                None if !run.breaches.any() => {
                    return Ok(Ruling::Rejects(format!(
                        "the input is refused: {}",
                        validator.failure(&run, self)
                    )));
                }
                None => return Ok(Ruling::Fails(validator.failure(&run, self))),
            }
        }
        Ok(Ruling::Accepts(None))
    }
}
