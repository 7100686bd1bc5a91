//! Records the end of a conversation. Listening in slows every exchange, so verdicts come from
//! bare pipes, and only a case that has failed is played again through these.

use super::interaction::pipe;
use super::rank;
use super::{Entrant, Judge, Prepared, Table, in_parallel};
use crate::build::Program;
use crate::model::{CaseResult, Verdict, counted, visible};
use crate::problem::Case;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

/// Each transcript costs a second run, so only a solution's first failures get one.
const TRANSCRIPTS: usize = 3;
const LINES: usize = 16;
const LINE_BYTES: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Log {
    lines: VecDeque<(Speaker, Vec<u8>)>,
    dropped: u64,
    line_is_open: bool,
}

impl Log {
    fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            if !self.line_is_open || self.lines.back().is_none_or(|line| line.0 != speaker) {
                self.lines.push_back((speaker, Vec::new()));
            }
            if self.lines.len() > LINES {
                self.lines.pop_front();
                self.dropped += 1;
            }
            self.line_is_open = !part.ends_with(b"\n");
            if let Some((_, line)) = self.lines.back_mut() {
                line.extend(part.iter().take(LINE_BYTES + 1 - line.len()));
            }
        }
    }
}

#[derive(Default)]
pub struct Transcript {
    log: Arc<Mutex<Log>>,
    relays: Vec<JoinHandle<io::Result<()>>>,
}

impl Transcript {
    /// A pipe with a listener in its middle.
    pub fn pipe(&mut self, speaker: Speaker) -> io::Result<(PipeReader, PipeWriter)> {
        let ((mut heard, writer), (reader, mut onward)) = (pipe()?, pipe()?);
        let log = self.log.clone();
        self.relays.push(std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let length @ 1.. = heard.read(&mut buffer)? {
                log.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .record(speaker, &buffer[..length]);
                onward.write_all(&buffer[..length])?;
            }
            Ok(())
        }));
        Ok((reader, writer))
    }

    fn into_text(self) -> String {
        self.relays.into_iter().for_each(|relay| _ = relay.join());
        let log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = log.lines.iter().map(|(speaker, line)| {
            let mark = if *speaker == Speaker::Solution { '→' } else { '←' };
            let dots = if line.len() > LINE_BYTES { "…" } else { "" };
            format!("{mark} {}{dots}", visible(line.trim_ascii_end()))
        });
        let earlier = match (log.dropped, log.lines.len()) {
            (_, 0) => Some("(neither side said anything)".into()),
            (0, _) => None,
            (dropped, _) => Some(format!("… {}", counted(dropped, "earlier line"))),
        };
        earlier.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

impl Judge<'_> {
    pub(super) fn add_transcripts(
        &self,
        entrants: &[&Entrant],
        cases: &[Case],
        table: &mut Table,
    ) -> Result<()> {
        let mut wanted = Vec::new();
        for (column, solution) in table.solutions.iter().enumerate() {
            let mut failed: Vec<_> =
                (0..cases.len()).filter(|i| solution.cases[*i].verdict != Verdict::Ac).collect();
            failed.retain(|index| solution.cases[*index].cpu_ms.is_some());
            failed.sort_by_key(|index| !solution.is_unexpected(&solution.cases[*index]));
            let limit = if solution.unexpected_cases().next().is_some() { TRANSCRIPTS } else { 1 };
            wanted.extend(failed.into_iter().take(limit).map(|index| (column, index)));
        }
        let replay = |task: usize| {
            let (column, index) = wanted[task];
            let mut result = table.solutions[column].cases[index].clone();
            if let Some(program) = &entrants[column].program {
                self.add_transcript(
                    program,
                    &self.prepare_unvalidated(&cases[index])?,
                    &mut result,
                )?;
            }
            Ok(Some(result))
        };
        for (result, (column, index)) in
            in_parallel(self.jobs, wanted.len(), replay, |_| false)?.into_iter().zip(&wanted)
        {
            table.solutions[*column].cases[*index] = result;
        }
        Ok(())
    }

    /// Does nothing unless the problem is interactive.
    pub fn add_transcript(
        &self,
        program: &Program,
        case: &Prepared,
        result: &mut CaseResult,
    ) -> Result<()> {
        let Some(interactor) = self.interactor.as_ref().filter(|_| case.fault.is_none()) else {
            return Ok(());
        };
        let mut transcript = Transcript::default();
        let (verdict, _) = rank::verdict(
            program,
            &self.interact(program, interactor, case, Some(&mut transcript))?,
        );
        if verdict != result.verdict {
            let note = format!(
                "the conversation is from a second run, which got {verdict}: the result varies"
            );
            result.evidence_mut().hints.push(note);
        }
        result.evidence_mut().transcript = Some(transcript.into_text());
        Ok(())
    }
}
