//! One input through the reference and the solution.

use crate::build::Program;
use crate::files::Scratch;
use crate::judge::{Helper, Judge, Judged, Prepared, Ruling};
use crate::model::Verdict;
use crate::problem::Case;
use anyhow::{Context, Result, anyhow, bail};
use std::path::Path;

pub struct Trials<'a> {
    judge: &'a Judge<'a>,
    solution: &'a Program,
    generator: Helper,
    reference: Option<Helper>,
}

pub enum Trial {
    Passed,
    Failed(Box<Failure>),
    /// The reference or the checker is at fault.
    Unusable(String),
}

pub struct Failure {
    pub case: Prepared,
    pub judged: Judged,
    _files: (Scratch, Option<Scratch>),
}

impl<'a> Trials<'a> {
    pub fn new(judge: &'a Judge<'a>, solution: &'a Program) -> Result<Self> {
        let generator = judge.problem.generator.as_ref();
        let generator = generator.context("stress needs --generator, or `generator` in cpjudge.toml: a program that takes a seed as its argument and prints an input")?;
        let reference = judge.problem.reference.iter().map(|source| ("reference", source));
        let mut helpers = judge
            .hire(&[("generator", generator)].into_iter().chain(reference).collect::<Vec<_>>())?;
        Ok(Self { judge, solution, generator: helpers.remove(0), reference: helpers.pop() })
    }

    fn case(&self, input: &Path, answer: Option<&Path>) -> Case {
        Case::new("stress", input, answer, &self.judge.problem.rules)
    }

    pub fn generate(&self, seed: u64) -> Result<Scratch> {
        self.judge
            .produce(&self.generator, &[seed.to_string()], None)?
            .map_err(|why| anyhow!("seed {seed}: {why}"))
    }

    /// Whether any output would pass if there were no answer.
    pub fn checks_nothing_unaided(&self, seed: u64) -> Result<bool> {
        let input = self.generate(seed)?;
        let is_blind = self.judge.is_blind_on(&self.case(input.path(), None))?;
        Ok(is_blind || !(self.judge.has_checker() || self.judge.is_interactive()))
    }

    /// Why the validator does not accept an input.
    pub fn refusal(&self, input: &Path) -> Result<Option<String>> {
        Ok(match self.judge.validate(&self.case(input, None), input)? {
            Ruling::Accepts(_) => None,
            Ruling::Rejects(why) | Ruling::Fails(why) => Some(why),
        })
    }

    pub fn require_valid(&self, input: &Path, seed: u64) -> Result<()> {
        match self.refusal(input)? {
            Some(why) => bail!("seed {seed}: {} made a bad input: {why}", self.generator),
            None => Ok(()),
        }
    }

    pub fn run(&self, input: Scratch) -> Result<Trial> {
        let judge = self.judge;
        let mut answer = None;
        if let Some(reference) = self.reference.as_ref().filter(|_| !judge.is_interactive()) {
            match judge.produce(
                reference,
                &judge.problem.rules.solution_arguments,
                Some(input.path()),
            )? {
                Ok(output) => answer = Some(output),
                Err(why) => return Ok(Trial::Unusable(why)),
            }
        }
        let case = judge
            .prepare_unvalidated(&self.case(input.path(), answer.as_ref().map(Scratch::path)))?;
        let judged = judge.judge(self.solution, &case)?;
        Ok(match judged.result.verdict {
            Verdict::Je => Trial::Unusable(judged.result.message.unwrap_or_default()),
            verdict if !verdict.is_rejection() => Trial::Passed,
            _ => match self.fault_of_reference(&case)? {
                Some(why) => Trial::Unusable(why),
                None => Trial::Failed(Box::new(Failure { case, judged, _files: (input, answer) })),
            },
        })
    }

    /// What must stay the same while an input shrinks. Another crash would be another bug.
    pub fn symptom(&self, failure: &Failure) -> Result<(Verdict, Option<String>, Option<usize>)> {
        if failure.judged.result.verdict != Verdict::Re {
            return Ok((failure.judged.result.verdict, None, None));
        }
        let result = self.judge.explain(self.solution, &failure.case, &failure.judged)?;
        Ok((
            Verdict::Re,
            result.message,
            result.evidence.and_then(|evidence| Some(evidence.source_line?.line)),
        ))
    }

    /// The solution is blamed only for an input on which the reference is accepted.
    fn fault_of_reference(&self, case: &Prepared) -> Result<Option<String>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        if !self.judge.is_interactive() {
            return Ok(self
                .judge
                .rejects_answer(case)?
                .then(|| format!("the checker rejects the output of {reference}")));
        }
        let result = self.judge.judge(&reference.program, case)?.result;
        let message = result.message.unwrap_or_default();
        Ok((result.verdict != Verdict::Ac)
            .then(|| format!("{reference} gets {}: {message}", result.verdict)))
    }
}
