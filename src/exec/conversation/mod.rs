//! Runs a solution and an interactor so that each reads what the other writes. `transcript` records
//! what they write.
//!
//! The harness holds the solution's pipe open. So the interactor sees the end of its input only
//! once the solution's result is known, and can never be the first to end just because the solution
//! crashed. The interactor may close its own pipe, to mark the end of its output.

pub mod transcript;

use super::job::{Job, Run};
use super::system::{self, DeadlockDetector, Running, has_unread_bytes, roomy_pipe};
use anyhow::Result;
use std::io::{self, PipeReader, PipeWriter};
use std::time::Duration;
use transcript::{Recorder, Speaker, Transcript};

/// How often a conversation is checked for a deadlock.
const DEADLOCK_INTERVAL: Duration = Duration::from_millis(40);
/// How long to wait for the interactor to end by itself after the solution has crashed or exited
/// with an error. This gives it time to reject what the solution wrote before it failed.
const GRACE_AFTER_FAILURE: Duration = Duration::from_millis(250);

/// A request to run a solution and an interactor, each reading what the other writes.
pub struct Conversation<'a> {
    pub solution: &'a Job,
    pub interactor: &'a Job,
    /// Says whether the interactor's run accepts the solution. It is called if the interactor ends
    /// first, and the solution is stopped if it returns false.
    pub is_satisfied: &'a dyn Fn(&Run) -> bool,
    /// Whether to record a transcript. Recording slows every exchange.
    pub record: bool,
}

/// The result of a [`Conversation`]: the run of each side, how it ended, and any transcript.
pub struct ConversationResult {
    pub solution: Run,
    pub interactor: Run,
    pub ending: ConversationEnd,
    pub transcript: Option<Transcript>,
}

/// How a conversation between a solution and an interactor ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConversationEnd {
    /// The interactor ended on what it had been sent, without seeing the solution end.
    InteractorFirst,
    /// The solution ended, and the interactor then saw the end of its input.
    SolutionFirst,
    /// The solution broke a limit or the two sides were deadlocked, and the interactor was stopped.
    LimitBroken,
    /// The solution met the wall-clock cap while it waited for a reply to output that the
    /// interactor had not read. Both were stopped.
    Ignored,
}

/// Starts both programs of a conversation, and waits until both have ended or been stopped.
pub fn hold(conversation: &Conversation) -> Result<ConversationResult> {
    let mut recorder = conversation.record.then(Recorder::default);
    let (queries, query_writer) = pipe(Speaker::Solution, recorder.as_mut())?;
    let (replies, reply_writer) = pipe(Speaker::Interactor, recorder.as_mut())?;
    let interactor = system::start(conversation.interactor, &[&queries, &reply_writer], None)?;
    drop(reply_writer);
    let solution =
        system::start(conversation.solution, &[&replies, &query_writer], Some(&interactor))?;
    let sides = Sides { solution, interactor, queries, query_writer, replies };
    let mut dialogue = match sides.first_to_end()? {
        Some(Speaker::Interactor) => sides.after_interactor(conversation.is_satisfied)?,
        Some(Speaker::Solution) => sides.after_solution()?,
        None => sides.after_deadlock()?,
    };
    dialogue.transcript = recorder.map(Recorder::finish);
    Ok(dialogue)
}

/// Makes the pipe that carries one side's output to the other, through the recorder if there is
/// one.
fn pipe(speaker: Speaker, recorder: Option<&mut Recorder>) -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = roomy_pipe()?;
    let Some(recorder) = recorder else { return Ok((reader, writer)) };
    let (relayed, onward) = roomy_pipe()?;
    recorder.relay(speaker, reader, onward);
    Ok((relayed, writer))
}

/// The running solution and interactor, and the ends of the pipes between them that cpjudge keeps
/// open.
struct Sides {
    solution: Running,
    interactor: Running,
    /// The reading end of the pipe from the solution to the interactor.
    queries: PipeReader,
    /// The writing end of `queries`. While it is open, the interactor sees no end of input.
    query_writer: PipeWriter,
    /// The reading end of the pipe from the interactor to the solution.
    replies: PipeReader,
}

impl Sides {
    /// Waits for either side to end, and returns which did. Returns `None` if they are deadlocked.
    fn first_to_end(&self) -> Result<Option<Speaker>> {
        let sides = [&self.interactor, &self.solution];
        let mut stall = DeadlockDetector::default();
        loop {
            if let Some(first) = Running::first_to_end(&sides, Some(DEADLOCK_INTERVAL))? {
                return Ok(Some([Speaker::Interactor, Speaker::Solution][first]));
            }
            if stall.is_certain(sides, [&self.queries, &self.replies])? {
                return Ok(None);
            }
        }
    }

    /// Stops both sides, and marks the solution's run as deadlocked.
    fn after_deadlock(self) -> Result<ConversationResult> {
        let mut solution = self.solution.stop()?;
        solution.broken_limits.deadlock = true;
        let interactor = self.interactor.stop()?;
        Ok(ConversationResult {
            solution,
            interactor,
            ending: ConversationEnd::LimitBroken,
            transcript: None,
        })
    }

    /// Finishes a conversation in which the interactor ended first. The solution may run to its end
    /// if `is_satisfied` accepts the interactor's run, and is stopped otherwise.
    fn after_interactor(self, is_satisfied: &dyn Fn(&Run) -> bool) -> Result<ConversationResult> {
        let interactor = self.interactor.wait()?;
        let solution = if is_satisfied(&interactor) {
            discard(self.queries);
            self.solution.wait()?
        } else {
            self.solution.stop()?
        };
        Ok(ConversationResult {
            solution,
            interactor,
            ending: ConversationEnd::InteractorFirst,
            transcript: None,
        })
    }

    /// Finishes a conversation in which the solution ended first. The interactor is stopped if the
    /// solution broke a limit, and may run to its end otherwise.
    fn after_solution(self) -> Result<ConversationResult> {
        let solution = self.solution.wait()?;
        if solution.broken_limits.any() {
            let was_idle =
                solution.broken_limits.wall && !solution.broken_limits.cpu && !solution.starved;
            let is_ignored =
                was_idle && has_unread_bytes(&self.queries)? && !has_unread_bytes(&self.replies)?;
            let ending =
                if is_ignored { ConversationEnd::Ignored } else { ConversationEnd::LimitBroken };
            let interactor = self.interactor.stop()?;
            return Ok(ConversationResult { solution, interactor, ending, transcript: None });
        }
        discard(self.replies);
        let ending = if !solution.is_clean() && ends_unprompted(&self.interactor, &self.queries)? {
            ConversationEnd::InteractorFirst
        } else {
            ConversationEnd::SolutionFirst
        };
        drop(self.query_writer);
        let interactor = self.interactor.wait()?;
        Ok(ConversationResult { solution, interactor, ending, transcript: None })
    }
}

/// Waits briefly for the interactor to end while its input is still open, and returns whether it
/// did. The wait is repeated for as long as `queries`, the pipe from the solution, has unread
/// bytes.
fn ends_unprompted(interactor: &Running, queries: &PipeReader) -> Result<bool> {
    loop {
        let has_read_all = !has_unread_bytes(queries)?;
        let ended = Running::first_to_end(&[interactor], Some(GRACE_AFTER_FAILURE))?.is_some();
        if ended || has_read_all {
            return Ok(ended);
        }
    }
}

/// Starts a thread that reads and throws away all that comes through a pipe. After one program of a
/// conversation has ended, this lets the other go on writing without blocking.
fn discard(mut pipe: PipeReader) {
    std::thread::spawn(move || io::copy(&mut pipe, &mut io::sink()));
}
