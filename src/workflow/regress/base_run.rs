//! Loads and judges one problem as the base commit has it, with that commit's own cases, settings
//! and helpers. "Today" means the files in the work tree.

use super::checkout::Checkout;
use super::current_files::CurrentFileCheck;
use crate::files::RealPath;
use crate::judge::{BuiltSolution, IdentityScope, Judge, KnownOutcomes, OutcomeTable};
use crate::model::{Doubt, Doubts, Report, ReportKind, SolutionReport, Verdict};
use crate::problem::{Case, Extent, Problem, Request, Selection, Solution};
use crate::report;
use crate::workflow::session::Session;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};

/// Loads the base commit's version of `today`, a problem in the work tree. `None` if the commit
/// lacks the problem's folder, or has none of the solutions that are named on the command line.
pub fn load(checkout: &Checkout, session: &Session, today: &Problem) -> Result<Option<Problem>> {
    let root = checkout.trees.place(&today.root.real_path()?);
    let (mut solutions, mut outputs) = (Vec::new(), Vec::new());
    for solution in today.solutions.iter().filter(|solution| solution.named) {
        let path = solution.path().map(|path| checkout.trees.place(path));
        let list = if solution.source().is_some() { &mut solutions } else { &mut outputs };
        list.extend(path.filter(|path| path.exists()));
    }
    let has_none_named = solutions.is_empty() && outputs.is_empty();
    if !checkout.is_committed(&root) || (session.request().names_solutions() && has_none_named) {
        return Ok(None);
    }
    load_with(checkout, session, today, Request { solutions, outputs, ..Request::default() })
        .map(Some)
}

/// Loads the base commit's version of `today` with the solutions that `named` asks for, or else with all.
pub fn load_with(
    checkout: &Checkout,
    session: &Session,
    today: &Problem,
    named: Request,
) -> Result<Problem> {
    let root = checkout.trees.place(&today.root.real_path()?);
    let (settings, tree_copy) = (session.request().settings.clone(), Some(checkout.trees.clone()));
    let part = today.extent.part().map(String::from);
    let problem = Problem::load(&root, &Request { settings, tree_copy, part, ..named })?;
    // Judged as one, its solutions would fail each other's cases, and be excused for that today.
    ensure!(!matches!(problem.extent, Extent::Parts(_)), "the folder held several problems");
    Ok(problem)
}

/// The base commit's version of one problem, built and ready to judge. It records which solutions
/// and cases in the work tree correspond to the commit's.
pub struct BaseRun<'a> {
    checkout: &'a Checkout,
    pub judge: Judge<'a>,
    /// For each of the commit's solutions in `judge`, the index of today's version of it.
    pub columns: Vec<usize>,
    /// The commit's solutions that no longer exist today.
    pub removed: Vec<Solution>,
    /// For each of today's cases, its index among the commit's cases if it is unchanged.
    pub same_rows: Vec<Option<usize>>,
    /// Whether the folder has become a round since the commit. The solutions and cases that this
    /// problem lacks then count as another problem's, and not as removed.
    was_split: bool,
}

impl<'a> BaseRun<'a> {
    /// Builds the base commit's versions of the solutions that `today`, the work tree's judge, also
    /// has. It selects the commit's versions of the cases that `today` judges. With
    /// `takes_removed_cases`, it also selects the cases that only the commit has.
    pub fn build(
        checkout: &'a Checkout,
        problem: &'a Problem,
        today: &Judge<'a>,
        takes_removed_cases: bool,
    ) -> Result<Self> {
        let (mut kept, mut columns, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        let was_split = today.problem.extent.part().is_some() && problem.extent.part().is_none();
        let is_committed =
            |old: &&Solution| old.path().is_some_and(|path| checkout.is_committed(path));
        for old in problem.solutions.iter().filter(is_committed) {
            match column_today(checkout, old, today) {
                Some(column) => {
                    columns.push(column);
                    kept.push(Solution {
                        name: format!("{} at {}", old.name, checkout.reference),
                        ..old.clone()
                    });
                }
                None if was_split => {}
                None => removed.push(old.clone()),
            }
        }
        let cases = cases_to_judge(checkout, problem, today, takes_removed_cases && !was_split);
        let judge = Judge::new(problem, &kept, &cases, today.options)?;
        let rows: HashMap<_, _> =
            judge.cases.iter().enumerate().map(|(row, case)| (&case.name, row)).collect();
        let same_row = |new: &&Case| {
            let row = *rows.get(&new.name)?;
            (judge.case_digest(judge.cases[row])? == today.case_digest(new)?).then_some(row)
        };
        let same_rows = today.cases.iter().map(same_row).collect();
        Ok(Self { checkout, judge, columns, removed, same_rows, was_split })
    }

    /// Runs the base commit's solutions on its cases. Where the program, the case and the settings
    /// are all the same as in the work tree, the outcome is copied from `results` instead.
    pub fn run(&mut self, today: &Judge, results: &OutcomeTable) -> Result<OutcomeTable> {
        if self
            .judge
            .conditions(IdentityScope::OneRun)
            .is_ok_and(|own| Ok(own) == today.conditions(IdentityScope::OneRun))
        {
            self.judge.remember(self.shared_outcomes(today, results));
        }
        self.judge.run_all(|scheduler| scheduler.without_reruns())
    }

    /// Returns the work tree's outcomes that can be reused for the base commit: those on cases
    /// whose files and rules are unchanged. They are keyed by the program's identity and the id of
    /// the commit's case, so only an unchanged program finds them.
    fn shared_outcomes(&self, today: &Judge, results: &OutcomeTable) -> KnownOutcomes {
        let mut known = KnownOutcomes::new();
        for (built, outcomes) in today.programs.solutions.iter().zip(&results.solutions) {
            let Some(program) = built.program() else { continue };
            for (new_row, outcome) in outcomes.cases().iter().enumerate() {
                let (Some(row), Some(_)) = (self.same_rows[new_row], outcome.run()) else {
                    continue;
                };
                let (old, new) = (self.judge.cases[row], today.cases[new_row]);
                if old.rules.identity_parts() == new.rules.identity_parts() {
                    known.insert((program.identity.clone(), old.id), outcome.clone());
                }
            }
        }
        known
    }

    /// Makes the report of the base commit's results, with each solution under the name that it has
    /// in the work tree. The doubts that came up in judging the commit are dropped. New doubts are
    /// added for results that cannot be relied on, such as those of a solution that did not
    /// compile.
    pub fn report(&self, today: &Judge, table: OutcomeTable) -> Result<Report> {
        let mut report = report::assemble(&self.judge, ReportKind::Run, &table);
        report::complete_scores(&self.judge, &mut report)?;
        report::record_for_baseline(&self.judge, &mut report)?;
        let reference = &self.checkout.reference;
        let faults = self.judge.faults().filter_map(|fault| fault.lines().next());
        // The commit's own doubts have no bearing on today's run.
        report.doubts = Doubts::default();
        report.doubts.extend(
            faults.map(|fault| Doubt::BaseFault(reference.clone(), self.checkout.tidy(fault))),
        );
        let current_files = CurrentFileCheck { checkout: self.checkout, judge: &self.judge };
        let new_cases = new_cases(self.checkout, self.judge.problem);
        let solutions = self.judge.programs.solutions.iter().zip(&self.columns);
        for (entry, (built, column)) in report.solutions.iter_mut().zip(solutions) {
            if let Some(why) = current_files.why_unreliable(built, entry) {
                report.doubts.push(Doubt::BaseExcusesNothing(entry.name.clone(), why.clone()));
                let (expected, contents) = (entry.expected.clone(), entry.contents.take());
                *entry = SolutionReport { expected, contents, ..unjudged("", String::new(), &why) };
            } else if entry.verdict == Verdict::Ce {
                report.doubts.push(Doubt::BaseNotCompiled(entry.name.clone()));
            }
            if let Some(file) = current_files.new_work_in(built).filter(|_| !entry.as_expected) {
                report.doubts.push(Doubt::BaseHasUntrackedFile(built.solution.name.clone(), file));
            }
            entry.name.clone_from(&today.programs.solutions[*column].solution.name);
            entry.path = None;
            for case in &mut entry.cases {
                case.case_edited = new_cases.contains(&*case.name);
            }
            let own =
                [&mut entry.message, &mut entry.compiler_warnings, &mut entry.toolchain_fault];
            let of_cases = entry.cases.iter_mut().map(|case| &mut case.message);
            for text in own.into_iter().chain(of_cases).flatten() {
                *text = self.checkout.tidy(text);
            }
            entry.source_line = None;
        }
        for old in &self.removed {
            let contents = Some(self.judge.solution_contents(old, &[]));
            report
                .solutions
                .push(SolutionReport { contents, ..unjudged("", old.name.clone(), "removed") });
        }
        if let Some(definition) = &mut report.problems[0].definition {
            let own: HashSet<_> =
                today.problem.case_set.cases().iter().map(|it| &it.name).collect();
            let is_of_problem = |name: &String| !self.was_split || own.contains(name);
            definition.uncommitted = current_files.uncommitted(&new_cases);
            definition.cases.retain(|name, _| is_of_problem(name) && !new_cases.contains(&**name));
        }
        Ok(report)
    }
}

/// Makes the report entry of a solution that has no results at the commit, with `why` as its
/// message.
pub fn unjudged(problem: &str, name: String, why: &str) -> SolutionReport {
    SolutionReport {
        name,
        problem: problem.into(),
        message: Some(why.into()),
        ..SolutionReport::default()
    }
}

/// Finds the work tree's version of the base commit's solution `old`, and returns its index in
/// `today`. A solution matches if it has the same path. One that was not given on the command line
/// also matches if it has the same name.
fn column_today(checkout: &Checkout, old: &Solution, today: &Judge) -> Option<usize> {
    today.programs.solutions.iter().position(|BuiltSolution { solution: new, .. }| {
        let is_at_same_place =
            new.path().map(|path| checkout.trees.place(path)).as_deref() == old.path();
        is_at_same_place || (new.name == old.name && !new.named)
    })
}

/// Returns the names of the cases that are new since the base commit: those with a file that is not
/// yet added to git. The set is empty if no case's input is in git, since new cases then cannot be
/// told from old ones. It is also empty for a trusted package that generates its cases.
fn new_cases<'a>(checkout: &Checkout, old: &'a Problem) -> HashSet<&'a str> {
    let cases = old.case_set.cases();
    // A clone of Library Checker may lie in the work tree, and is nobody's new work.
    let is_published = old.policy.trusts_package && cases.iter().any(|case| case.recipe.is_some());
    if is_published || cases.iter().all(|case| checkout.is_new_work(&case.input)) {
        return HashSet::new();
    }
    let new = cases.iter().filter(|case| case.files().any(|file| checkout.is_new_work(file)));
    new.map(|case| &*case.name).collect()
}

/// Selects the base commit's cases to judge: those that `today` also judges and, with
/// `takes_removed`, those that the work tree no longer has. A case is left out if it links to a
/// file that has changed since the commit. So is a case that is not yet added to git, unless a
/// group's score needs it.
fn cases_to_judge(
    checkout: &Checkout,
    old: &Problem,
    today: &Judge,
    takes_removed: bool,
) -> Selection {
    let mut cases: Vec<_> = old.case_set.cases().iter().collect();
    // A group has no score without all its cases.
    if old.scoring().is_none() || old.is_heuristic() {
        let new = new_cases(checkout, old);
        cases.retain(|case| !new.contains(&*case.name));
    }
    // A link that git does not track may lead to today's version of a case.
    cases.retain(|case| !case.files().any(|file| checkout.is_changed_since_commit(file)));
    let selected: HashSet<_> = today.cases.iter().map(|case| &case.name).collect();
    let present: HashSet<_> =
        today.problem.case_set.cases().iter().map(|case| &case.name).collect();
    cases.retain(|case| {
        selected.contains(&case.name) || (takes_removed && !present.contains(&case.name))
    });
    cases.iter().map(|case| case.id).collect()
}
