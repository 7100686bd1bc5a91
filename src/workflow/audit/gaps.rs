//! Searches, for each mistake that passes every case, for a valid input on which it is wrong. Only
//! such an input makes the mistake a gap in the cases.

use super::inputs::InputSources;
use super::subject::{Mutant, Subject};
use super::{AuditOptions, Judged};
use crate::build::Program;
use crate::files::{RealPath, Scratch, read_text, stem_of};
use crate::judge::{CaseRunner, Helper, HelperRole, Judge};
use crate::model::{
    CLOSE_SHARE, Counterexample, Doubt, InputKind, Progress, SolutionStatus, Survivor, Verdict,
    counted,
};
use crate::workflow::search::log::SearchRun;
use crate::workflow::search::reference_check::ReferenceCheck;
use crate::workflow::search::save::Destination;
use crate::workflow::search::shrinking::Shrinking;
use crate::workflow::search::trial::{Trial, TrialRun, TrialRunner};
use crate::workflow::search::{Finding, Inputs, Search, SearchLimits};
use crate::workflow::session::is_fatal;
use anyhow::{Result, bail};
use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;
use std::time::{Duration, Instant};

/// The stages of the search. Each has a time for one mutant, as a share of `--for`, and a number of
/// inputs after which a mutant is left out. Most gaps show at once, so every mutant has a short search
/// before any has a longer one.
const STAGES: [(f64, usize); 3] =
    [(1.0 / 200.0, usize::MAX), (1.0 / 30.0, usize::MAX), (1.0 / 10.0, 500)];
/// The time for shrinking one input, as a share of `--for`.
const SHRINKING_SHARE: f64 = 1.0 / 40.0;
/// The shortest time of a search, and of shrinking an input.
const LEAST_TIME: Duration = Duration::from_millis(200);
/// How many other accepted solutions are asked whether they agree with an answer.
const MOST_CROSS_CHECKS: usize = 3;

/// What is needed to search for inputs on which mistakes fail.
pub struct GapSearch<'a> {
    judge: &'a Judge<'a>,
    subject: &'a Subject<'a>,
    sources: &'a InputSources<'a>,
    options: &'a AuditOptions,
    runner: CaseRunner<'a>,
    reference_check: ReferenceCheck<'a>,
    /// The other accepted solutions, the quickest first.
    others: Vec<Judged<'a>>,
    /// The reference that the settings name, if it is not one of the solutions.
    named_reference: Option<Helper>,
}

/// A mistake that passes every case, with what the search has found so far.
struct Candidate {
    survivor: Survivor,
    mutant: Mutant,
    proof: Option<Proof>,
    /// Whether every input that can be made has been tried.
    is_exhausted: bool,
    /// A message about the valid inputs that could not be judged, if there were any. The mutant may
    /// fail on just those.
    unjudged: Option<String>,
}

/// A counterexample with its files, which `--save` copies.
struct Proof {
    counterexample: Counterexample,
    /// The solution's own run on the input, whose case has the answer.
    run: Box<TrialRun>,
}

impl<'a> GapSearch<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        subject: &'a Subject<'a>,
        solutions: &[Judged<'a>],
        sources: &'a InputSources<'a>,
        options: &'a AuditOptions,
    ) -> Result<Self> {
        let solution = &subject.judged.built.solution;
        let mut others = solutions.to_vec();
        others.retain(|other| {
            other.status == SolutionStatus::Passed && other.built.solution.name != solution.name
        });
        others.sort_by_key(Judged::total_time);
        let place = |path: &Path| path.real_path().ok();
        let is_solution = |path: &Path| {
            solutions.iter().any(|it| it.built.solution.path().and_then(place) == place(path))
        };
        let named = judge.problem.reference.iter().filter(|source| !is_solution(&source.path));
        let named: Vec<_> = named.map(|source| (HelperRole::Reference, source)).collect();
        Ok(Self {
            judge,
            subject,
            sources,
            options,
            runner: judge.runner.for_unanswered_inputs(&judge.cases)?,
            reference_check: ReferenceCheck::lazy(judge, solution.source().cloned()),
            others,
            named_reference: judge.programs.build_helpers(&named)?.pop(),
        })
    }

    /// Returns how much time to set aside for each mistake that passes every case.
    pub fn time_for_each(&self) -> Duration {
        if self.has_inputs() { 2 * self.share(STAGES[0].0) } else { Duration::ZERO }
    }

    fn has_inputs(&self) -> bool {
        self.sources.known.is_some() || self.sources.generator.is_some()
    }

    fn share(&self, share: f64) -> Duration {
        self.options.duration.mul_f64(share).max(LEAST_TIME)
    }

    /// Searches for each of `mutants` until `deadline`, saves the inputs if that is asked for, and
    /// returns what was found in the order of the source.
    pub fn run(&self, mutants: Vec<(usize, Mutant)>, deadline: Instant) -> Result<Vec<Survivor>> {
        let candidate = |(index, mutant)| Candidate {
            survivor: self.subject.survivor(index),
            mutant,
            proof: None,
            is_exhausted: false,
            unjudged: None,
        };
        let mut all: Vec<_> = mutants.into_iter().map(candidate).collect();
        if self.has_inputs() && !all.is_empty() {
            let stage =
                format!("searching for inputs that catch {}", counted(all.len(), "mistake"));
            self.judge.options.report_progress(Progress::Stage(&stage, None));
            for (number, limits) in STAGES.into_iter().enumerate() {
                // Shrinking may use up the time that was set aside, and must not leave a mistake unsearched.
                let grace = if number == 0 { self.options.duration / 4 } else { Duration::ZERO };
                self.search_stage(&mut all, limits, deadline + grace)?;
            }
        }
        all.sort_by_key(|Candidate { survivor: it, .. }| {
            (it.place.file.clone(), it.place.line, it.place.column)
        });
        if self.options.saves {
            self.save(&mut all)?;
        }
        let finish = |it: Candidate| Survivor {
            search_fault: it.survivor.search_fault.or(it.unjudged.filter(|_| it.proof.is_none())),
            failure: it.proof.map(|proof| proof.counterexample),
            ..it.survivor
        };
        Ok(all.into_iter().map(finish).collect())
    }

    /// Runs one of the [`STAGES`] for the candidates that are still open, and ends it by `end`.
    fn search_stage(
        &self,
        all: &mut [Candidate],
        (share, enough): (f64, usize),
        end: Instant,
    ) -> Result<()> {
        let is_open = |it: &&mut Candidate| {
            it.proof.is_none()
                && !it.is_exhausted
                && it.survivor.search_fault.is_none()
                && it.survivor.inputs_tried < enough
        };
        let mut open: Vec<_> = all.iter_mut().filter(is_open).collect();
        while let Some(candidate) = open.pop().filter(|_| Instant::now() < end) {
            let fair = end.saturating_duration_since(Instant::now()) / (open.len() as u32 + 1);
            match self.search(candidate, self.share(share).min(fair).max(LEAST_TIME)) {
                Ok(()) => {}
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => {
                    candidate.survivor.search_fault =
                        format!("{error:#}").lines().next().map(String::from)
                }
            }
        }
        Ok(())
    }

    /// Searches for an input on which a candidate fails, with seeds that it has not had yet.
    fn search(&self, candidate: &mut Candidate, duration: Duration) -> Result<()> {
        let (mutant, formats) =
            (&candidate.mutant.program, self.sources.known.as_ref().map(|known| &known.formats));
        let seed = self.options.seed.wrapping_add(candidate.survivor.inputs_tried as u64);
        let inputs = Inputs::new(formats, self.sources.generator.as_ref(), seed);
        let limits = SearchLimits {
            duration: Some(duration),
            skips_unusable: true,
            ..SearchLimits::default()
        };
        let mut record = SearchRun::default();
        let finding =
            Search::new(self.judge, self.trials(mutant), &inputs, limits).run(&mut record)?;
        candidate.survivor.inputs_tried += record.coverage.count();
        candidate.is_exhausted = record.coverage.is_exhausted;
        for doubt in record.doubts {
            if let Doubt::ValidInputsNotJudged(summary) = doubt {
                candidate.unjudged = summary.lines().next().map(String::from);
            }
        }
        let Some(finding) = finding else { return Ok(()) };
        if finding.is_confirmed {
            candidate.proof = self.prove(mutant, finding)?;
        }
        candidate.survivor.has_unproved_failure = candidate.proof.is_none();
        Ok(())
    }

    /// Returns the runner that tries `program` against the unchanged solution.
    fn trials<'b>(&'b self, program: &'b Program) -> TrialRunner<'b>
    where
        'a: 'b,
    {
        TrialRunner {
            runner: &self.runner,
            solution: program,
            reference: Some(&self.subject.reference),
            reference_check: None,
            sanitizers: None,
            independence: None,
        }
    }

    /// Shrinks the input of a finding, and makes sure that the mistake is to blame for the failure.
    /// Returns `None` if the unchanged solution times out on that input, or is close to the limit
    /// that the mutant broke. Any other failure of the unchanged solution is an error.
    fn prove(&self, mutant: &Program, finding: Finding) -> Result<Option<Proof>> {
        let known = self.sources.known.as_ref();
        let shrinking = Shrinking {
            judge: self.judge,
            trials: self.trials(mutant),
            budget: self.share(SHRINKING_SHARE),
        };
        let shrunk = known
            .map(|known| shrinking.of_finding(&finding, &known.formats))
            .transpose()?
            .flatten();
        let failure = shrunk.as_ref().unwrap_or(&finding.run);
        let (input, name) = (failure.case.input(), &self.subject.reference.name);
        let run =
            match self.trials(&self.subject.reference.program).run(Scratch::copy_of(input)?)? {
                Trial::Passed(run) => run,
                Trial::Failed(run) if run.verdict() == Verdict::Tle => return Ok(None),
                Trial::Failed(run) => bail!(
                    "{name} itself gets {} on a new input; try `cpjudge check`",
                    run.verdict()
                ),
                Trial::Unusable { why, .. } => bail!(why),
            };
        let memory = run.judged.outcome.run().map_or(0, |run| run.usage.memory.0);
        let is_close = match failure.verdict() {
            Verdict::Tle => run.cpu_time() > self.runner.time_limit / 2,
            Verdict::Mle => memory as f64 > CLOSE_SHARE * self.runner.memory_limit.0 as f64,
            _ => false,
        };
        if is_close {
            return Ok(None);
        }
        let text = read_text(input)?;
        if !known.is_some_and(|known| known.formats.is_tiny(&text))
            && let Some(fault) = self.reference_check.fault_on(&run.case)?
        {
            bail!(fault);
        }
        let counterexample = Counterexample {
            input: run.case.info.input.clone().unwrap_or_default(),
            verdict: failure.verdict(),
            shape: finding.shape().filter(|_| shrunk.is_none()).map(String::from),
            is_valid: finding.kind == InputKind::Generated
                || known.is_some_and(|known| !known.is_guess),
            disputed_by: self.disagreeing_solution(&run)?,
            saved_as: None,
        };
        Ok(Some(Proof { counterexample, run }))
    }

    /// Returns the name of another trusted program that gets WA on the case of `run`, if one does.
    /// Only the named reference and the quickest few accepted solutions are tried.
    fn disagreeing_solution(&self, run: &TrialRun) -> Result<Option<String>> {
        let others = self.others.iter().take(MOST_CROSS_CHECKS).map(|it| it.built);
        let others = others.filter_map(|built| Some((&built.solution.name, built.program()?)));
        for (name, program) in
            self.named_reference.iter().map(|it| (&it.name, &it.program)).chain(others)
        {
            if self.runner.judge(program, &run.case)?.outcome.verdict() == Verdict::Wa {
                return Ok(Some(name.clone()));
            }
        }
        Ok(None)
    }

    /// Saves each valid input whose answer is not disputed, once however many gaps it proves.
    fn save(&self, all: &mut [Candidate]) -> Result<()> {
        let (mut destination, mut saved) = (None, HashMap::new());
        for Candidate { survivor, proof, .. } in all {
            let Some(Proof { counterexample, run }) = proof else { continue };
            if !counterexample.is_valid || counterexample.disputed_by.is_some() {
                continue;
            }
            let digest = blake3::hash(&std::fs::read(run.case.input())?);
            if let Entry::Vacant(entry) = saved.entry(digest) {
                let destination = match &mut destination {
                    Some(known) => known,
                    none => none.insert(Destination::of(self.judge.problem, true)?),
                };
                let stem = format!(
                    "{}-line-{}",
                    stem_of(Path::new(&survivor.place.file)),
                    survivor.place.line
                );
                entry.insert(destination.save(&stem, run.files())?.place());
            }
            counterexample.saved_as = saved.get(&digest).cloned();
        }
        Ok(())
    }
}
