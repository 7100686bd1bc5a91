//! Sets up the folders for one run of a checker or an interactor, reads the files that it leaves
//! there, and interprets its score for the problem.
//!
//! Each `Err(String)` here is the end of a sentence that starts with the helper's name.

use super::{Decision, Helper};
use crate::build::Program;
use crate::exec::Job;
use crate::files::{Decoding, Scratch, Stream, TextFile};
use crate::model::{Award, Score, parse_score, visible};
use crate::problem::{AllowedScore, Problem, Protocol, ScoreScale};
use anyhow::Result;
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MOST_MESSAGE_BYTES: u64 = 64 << 20;

/// The state that checkers and interactors share while one solution is judged on one case.
#[derive(Default)]
pub struct CheckerState<'a> {
    /// The solution being judged, whose files some formats show to the checker.
    solution: Option<&'a Program>,
    /// The texts that a checker has written so far, out of those that some solution's expectation
    /// requires in the checker's message.
    pub messages: BTreeSet<String>,
    /// The number of the current pass, from 1, in a multi-pass problem.
    pub pass: Option<u32>,
    /// The feedback folder that all numbered passes of a multi-pass problem share.
    pub lasting_folder: Option<Rc<Scratch>>,
}

impl<'a> CheckerState<'a> {
    pub fn of(solution: &'a Program) -> Self {
        Self { solution: Some(solution), ..Self::default() }
    }
}

/// The feedback folder of one run of a checker or an interactor, in which it leaves its message,
/// its score or the next pass's input.
pub struct Feedback<'a> {
    problem: &'a Problem,
    pub helper: &'a Helper,
    folder: Rc<Scratch>,
    /// A separate working folder, if the helper is shown the solution's files. That way none of
    /// them can be mistaken for feedback.
    working_folder: Option<Scratch>,
}

impl<'a> Feedback<'a> {
    pub fn new(
        problem: &'a Problem,
        helper: &'a Helper,
        checker_state: &CheckerState,
    ) -> Result<Self> {
        let mut working_folder = None;
        if let (true, Some(solution)) =
            (problem.run_rules.checkers_see_solution, checker_state.solution)
        {
            solution.copy_own_files(working_folder.insert(Scratch::folder()?).path())?;
        }
        let folder = match &checker_state.lasting_folder {
            Some(folder) => folder.clone(),
            None => Rc::new(Scratch::folder()?),
        };
        Ok(Self { problem, helper, folder, working_folder })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Makes the job that runs the helper with the arguments `files` and then `words`, and lets it
    /// write in the feedback folder.
    pub fn job(&self, files: &[PathBuf], words: &[String]) -> Result<Job> {
        let working_folder = self.working_folder.as_ref().unwrap_or(&self.folder);
        let mut job = self.helper.job(files, words, working_folder.path())?;
        job.allow_writing(self.folder());
        Ok(job)
    }

    /// Reads the files that the helper left in the feedback folder, and returns `decision` with any
    /// score applied. If the files contradict the decision, such as a score for a rejected output,
    /// the result is [`Decision::Fails`]. `allowed_score` says what the case is worth.
    ///
    /// An expectation may require some text in the checker's message. Each such text that is found
    /// is added to `checker_state`.
    pub fn read(
        &self,
        decision: Decision,
        allowed_score: AllowedScore,
        checker_state: &mut CheckerState,
    ) -> Result<Decision> {
        let (wanted, file) =
            (self.problem.wanted_messages(), self.folder().join(Protocol::MESSAGE_FILE));
        if !wanted.is_empty() && file.is_file() {
            let mut said = Vec::new();
            File::open(file)?.take(MOST_MESSAGE_BYTES).read_to_end(&mut said)?;
            let found = wanted.into_iter().filter(|message| said.contains_str(message));
            checker_state.messages.extend(found.map(String::from));
        }
        let decision = match self.problem.protocol.has_feedback_files() {
            true => with_files(decision, self.problem, self.folder()),
            false => Ok(decision),
        };
        let decision =
            decision.and_then(|decision| on_scale(decision, self.problem, allowed_score));
        Ok(decision.unwrap_or_else(|fault| Decision::Fails(format!("{} {fault}", self.helper))))
    }
}

/// The most bytes that a score file may have. A longer one is refused rather than read in part.
const LONGEST_SCORE: usize = 1000;

/// Combines a decision with the score and next-pass files that a Kattis checker left in `folder`.
/// It fails if those files contradict the decision or the kind of problem.
pub fn with_files(
    decision: Decision,
    problem: &Problem,
    folder: &Path,
) -> Result<Decision, String> {
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    let next = Protocol::NEXT_PASS_FILE;
    if has(next) {
        let is_plain = folder.join(next).is_file() && !folder.join(next).is_symlink();
        return match (problem.run_rules.most_passes, decision) {
            (None, _) => Err(format!("writes {next}, which is only for multi-pass problems")),
            (_, Decision::Rejects(_)) => Err(format!("writes {next}, but rejects")),
            (_, _) if !is_plain => Err(format!("leaves a {next} that is not a plain file")),
            (_, decision) => Ok(decision),
        };
    }
    let written: Vec<_> = [Protocol::POINTS_FILE, Protocol::SHARE_FILE]
        .into_iter()
        .filter(|name| has(name))
        .collect();
    let Some(&name) = written.first() else { return Ok(decision) };
    match decision {
        _ if problem.scores.is_none() && problem.run_rules.is_pass_fail => {
            Err(format!("writes {name}, which is only for scoring problems"))
        }
        _ if problem.scores.is_none() => Ok(decision),
        Decision::Accepts(_) if written.len() > 1 => {
            Err(format!("writes {}", written.join(" and ")))
        }
        Decision::Accepts(remark) => {
            let kind = if name == Protocol::SHARE_FILE { Award::Share } else { Award::Points };
            Ok(Decision::Awards(kind(number_in(folder, name)?), remark))
        }
        Decision::Rejects(_) => Err(format!("writes {name}, but rejects")),
        other => Ok(other),
    }
}

/// Reads the score in the file `name` of a feedback folder.
fn number_in(folder: &Path, name: &str) -> Result<f64, String> {
    let file = folder.join(name);
    let bytes = file.is_file().then(|| TextFile::new(&file, Decoding::Full).head(LONGEST_SCORE));
    let text = visible(bytes.and_then(Result::ok).unwrap_or_default().trim_ascii());
    let score = parse_score(&text).filter(|_| file.metadata().is_ok_and(is_short));
    score.ok_or_else(|| format!("writes `{text:.40}` in {name}, which is not a number"))
}

fn is_short(file: std::fs::Metadata) -> bool {
    file.len() <= LONGEST_SCORE as u64
}

/// Converts the score in a checker's decision to the problem's scale. If the problem uses the
/// checker's scores as they are, the decision is unchanged. On any other scale the score becomes a
/// fraction of full marks: 1 accepts, 0 rejects, and anything between is partly right.
/// `allowed_score` says what the case is worth. A score out of range is an error.
///
/// If the problem has no scores, a share rejects the output, and points are an error.
pub fn on_scale(
    decision: Decision,
    problem: &Problem,
    allowed_score: AllowedScore,
) -> Result<Decision, String> {
    let Decision::Awards(award, remark) = decision else { return Ok(decision) };
    let (share, advice) = match (problem.scores.as_ref().map(|scores| scores.scale), award) {
        (None, Award::Share(_)) => {
            return Ok(Decision::Rejects(remark.unwrap_or("it is only partly right".into())));
        }
        (None, Award::Points(_)) => {
            return Err("awards points, but the problem has no scores; \
                give it [[groups]], or pass --objective"
                .into());
        }
        (Some(ScoreScale::Own), Award::Points(_)) => return Ok(Decision::Awards(award, remark)),
        (Some(ScoreScale::Own), Award::Share(0.0..=1.0)) => {
            return Ok(Decision::Awards(award, remark));
        }
        (Some(_), Award::Share(share)) => (share, format!("{}% of a case", Score(100.0 * share))),
        (Some(ScoreScale::OfCase), Award::Points(points)) => {
            let full = if let AllowedScore::AtMost(full) = allowed_score { full } else { 0.0 };
            (points / full, format!("{} points on a case worth {}", Score(points), Score(full)))
        }
        (Some(ScoreScale::OutOf(full)), Award::Points(points)) => {
            let (given, most) = (Score(points), Score(full));
            (points / full, format!("{given} points where checker-scale is {most}"))
        }
    };
    match share {
        1.0 => Ok(Decision::Accepts(remark)),
        0.0 => Ok(Decision::Rejects(remark.unwrap_or("it earns nothing".into()))),
        0.0..1.0 => Ok(Decision::PartlyRight(share, remark)),
        _ => Err(format!("awards {advice}, which is out of range")),
    }
}
