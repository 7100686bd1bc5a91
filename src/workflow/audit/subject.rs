//! Chooses the accepted solution in which mistakes are made, and builds changed copies of it.

use super::Judged;
use crate::build::{Built, Program};
use crate::files::{Scratch, as_user_sees, read_text};
use crate::judge::{Helper, HelperRole, Judge, Programs};
use crate::language::Source;
use crate::language::mistakes::{LANGUAGES_WITH_MISTAKES, LineStarts, Mistake, Syntax};
use crate::model::{Bytes, Progress, SolutionStatus, SourceLine, Survivor, Verdict};
use crate::problem::MinimumLimits;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// The size of the largest source in which mistakes are made.
const LARGEST_SOURCE: Bytes = Bytes::kib(256);
/// On how many of the quickest cases the unchanged copy is tried.
const CASES_FOR_COPY: usize = 3;

/// The accepted solution in which mistakes are made.
pub struct Subject<'a> {
    pub judged: Judged<'a>,
    /// An unchanged copy of the solution, which answers new inputs.
    pub reference: Helper,
    /// The mistakes in the order in which to try them, each with the index of its file.
    pub mistakes: Vec<(usize, Mistake)>,
    files: Vec<SourceFile>,
    _copy: Vec<Scratch>,
}

/// One file of the solution's own code.
struct SourceFile {
    path: PathBuf,
    /// The file's path from the solution's folder.
    name: String,
    text: String,
}

/// A built copy of the solution that has a mistake in it.
pub struct Mutant {
    pub program: Program,
    /// The copied files, which a script reads as it runs.
    _copy: Vec<Scratch>,
}

impl<'a> Subject<'a> {
    /// Takes the solution that is named, or else the quickest accepted one that can be changed. The
    /// inner `Err` says why there is none.
    pub fn choose(
        judge: &Judge,
        solutions: &[Judged<'a>],
        seed: u64,
    ) -> Result<Result<Self, String>> {
        if judge.problem.is_heuristic() {
            return Ok(Err(
                "a heuristic problem has no wrong answers to catch, only lower scores".into()
            ));
        }
        let named = solutions.iter().find(|judged| judged.built.solution.named);
        let mut accepted: Vec<_> = named.map_or(solutions, std::slice::from_ref).iter().collect();
        accepted.retain(|judged| judged.status == SolutionStatus::Passed);
        accepted.sort_by_key(|judged| judged.total_time());
        let mut why = match named {
            Some(judged) => format!("{} does not pass every case", judged.built.solution.name),
            None => "no solution passes every case".into(),
        };
        for judged in accepted {
            match Self::of(judge, *judged, seed)? {
                Ok(subject) => return Ok(Ok(subject)),
                Err(own) => why = format!("{} {own}", judged.built.solution.name),
            }
        }
        Ok(Err(why))
    }

    /// Reads a solution, lists its mistakes and tests an unchanged copy. If a copy could not pass,
    /// every mistake would seem to be caught. The inner `Err` says why the solution cannot be used,
    /// in words that follow its name.
    fn of(judge: &Judge, judged: Judged<'a>, seed: u64) -> Result<Result<Self, String>> {
        let solution = &judged.built.solution;
        let not_supported = format!("is not in {LANGUAGES_WITH_MISTAKES}");
        let Some((source, path)) = solution.source().zip(solution.path()) else {
            return Ok(Err(not_supported));
        };
        let own = Source { language: source.language.clone(), ..Source::at(path) };
        let Ok(listed) = own.files(&judge.problem.languages)? else {
            return Ok(Err(not_supported));
        };
        let Some(syntax) = Syntax::of(listed.language) else { return Ok(Err(not_supported)) };
        let (mut files, mut mistakes) = (Vec::new(), Vec::new());
        for name in &listed.sources {
            let path = listed.folder.join(name);
            if path.metadata()?.len() > LARGEST_SOURCE.0 {
                return Ok(Err(format!("has a source of more than {LARGEST_SOURCE}")));
            }
            let text = read_text(&path)?;
            let own = syntax.mistakes_in(&text, seed).into_iter().enumerate();
            mistakes.extend(own.map(|(turn, mistake)| (turn, files.len(), mistake)));
            files.push(SourceFile { path, name: name.display().to_string(), text });
        }
        mistakes.sort_by_key(|(turn, ..)| *turn);

        judge
            .options
            .report_progress(Progress::Stage(&format!("preparing {}", solution.name), None));
        let mut copy = Vec::new();
        let unchanged = (&*files[0].path, &*files[0].text);
        let copied =
            judge.problem.edited(solution, judged.built.built.inputs(), unchanged, &mut copy)?;
        Programs::precompile(judge.problem, &copied, judge.options.debug, judge.options);
        let Built::Ready(program) = judge.programs.build_quietly(&copied)? else {
            return Ok(Err("does not build in another folder".into()));
        };
        let mut rows: Vec<_> = (0..judge.cases.len()).collect();
        rows.sort_by_key(|row| judged.time_on(*row));
        for case in rows.into_iter().take(CASES_FOR_COPY).map(|row| judge.cases[row]) {
            let outcome =
                judge.runner.judge(&program, &judge.runner.prepare_unvalidated(case)?)?.outcome;
            if outcome.verdict() != Verdict::Ac {
                return Ok(Err(format!(
                    "gets {} on {} when it is built in another folder",
                    outcome.verdict(),
                    case.name
                )));
            }
        }
        let reference = Helper {
            role: HelperRole::Reference,
            name: solution.name.clone(),
            program: *program,
            time_limit: judge.runner.time_limit,
            minimum_limits: MinimumLimits::default(),
            asks_for_group: false,
        };
        let mistakes = mistakes.into_iter().map(|(_, file, mistake)| (file, mistake)).collect();
        Ok(Ok(Self { judged, reference, mistakes, files, _copy: copy }))
    }

    /// Builds the solution with the mistake number `index`. Returns `None` if that does not compile,
    /// or compiles to the same program.
    pub fn build(&self, judge: &Judge, index: usize) -> Result<Option<Mutant>> {
        let ((file, mistake), built) = (&self.mistakes[index], self.judged.built);
        let (file, mut copy) = (&self.files[*file], Vec::new());
        let changed = (&*file.path, &*mistake.made_in(&file.text));
        let copied =
            judge.problem.edited(&built.solution, built.built.inputs(), changed, &mut copy)?;
        Ok(match judge.programs.build_quietly(&copied)? {
            Built::Ready(program) if !program.has_same_executable(&self.reference.program) => {
                Some(Mutant { program: *program, _copy: copy })
            }
            _ => None,
        })
    }

    /// Describes the mistake number `index` as one that has passed every case.
    pub fn survivor(&self, index: usize) -> Survivor {
        let (file, mistake) = &self.mistakes[index];
        let (SourceFile { path, name, text }, span) =
            (&self.files[*file], mistake.spans[0].clone());
        let lines = LineStarts::of(text);
        let line = lines.line_around(span.start, text);
        let place = SourceLine {
            file: name.clone(),
            path: Some(as_user_sees(path).display().to_string()).filter(|shown| shown != name),
            line: lines.number_at(span.start),
            column: Some(text[line.start..span.start].chars().count() + 1),
            text: text[line].trim_end().into(),
        };
        let (before, after) = (text[span].into(), mistake.replacement.clone());
        Survivor {
            kind: mistake.kind,
            place,
            before,
            after,
            inputs_tried: 0,
            failure: None,
            search_fault: None,
            has_unproved_failure: false,
        }
    }
}

impl Judged<'_> {
    /// Returns the wall-clock time of the solution's run on the case with index `row`.
    pub fn time_on(&self, row: usize) -> Duration {
        self.outcomes.get(row).and_then(|it| it.run()).map(|run| run.usage.wall).unwrap_or_default()
    }

    pub fn total_time(&self) -> Duration {
        (0..self.outcomes.len()).map(|row| self.time_on(row)).sum()
    }
}
