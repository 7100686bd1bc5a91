//! Interprets a report one problem at a time: the problem's status, each solution's faults,
//! and which failure a reader should see first. All renderers use it, so every format says the
//! same.

use crate::model::{
    CaseResult, Change, ChangeKind, Criterion, Edit, ProblemReport, Report, ScoreChange, Slowdown,
    SolutionReport, SolutionStatus, Verdict,
};
use std::collections::{HashMap, HashSet};

/// A view of the parts of a report that belong to one problem.
pub struct ProblemResults<'a> {
    pub report: &'a Report,
    pub problem: &'a ProblemReport,
    pub solutions: Vec<&'a SolutionReport>,
    /// The verdicts that have got worse since the baseline.
    pub regressions: Vec<&'a Change>,
    /// The failures that the baseline has too, each as a solution's name with a case's name, or with
    /// `None` for a failure of the whole solution.
    pub(super) old_failures: HashSet<(&'a str, Option<&'a str>)>,
    pub slowdowns: Vec<&'a Slowdown>,
    /// The scores that have got worse since the baseline.
    pub score_losses: Vec<&'a ScoreChange>,
    /// What was edited in the problem since the baseline.
    pub edits: Vec<&'a Edit>,
}

/// Groups items by the problem path that `path` returns for each.
fn by_path<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    path: impl Fn(&'a T) -> &'a str,
) -> HashMap<&'a str, Vec<&'a T>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for item in items {
        groups.entry(path(item)).or_default().push(item);
    }
    groups
}

/// One way in which a solution misses its expectation.
#[derive(Clone, Copy, Debug)]
pub enum Fault<'a> {
    /// The solution does not compile. The field is the compiler's text.
    NotCompiled(&'a str),
    /// Every case's verdict is permitted, but something required did not happen. The field says
    /// what.
    Unmet(&'a str),
    /// The solution fails a case. The fields are the case's index and the result.
    Case(usize, &'a CaseResult),
}

impl Fault<'_> {
    /// Returns the index of the fault's case, or `None` if the fault is about the whole solution.
    pub fn row(&self) -> Option<usize> {
        match self {
            Self::NotCompiled(_) | Self::Unmet(_) => None,
            Self::Case(row, _) => Some(*row),
        }
    }

    fn case_name(&self) -> Option<&str> {
        match self {
            Self::NotCompiled(_) | Self::Unmet(_) => None,
            Self::Case(_, case) => Some(&case.name),
        }
    }
}

impl SolutionReport {
    /// Returns the fault that is about the whole solution rather than a case: a compile error, or
    /// an unmet expectation.
    pub fn own_fault(&self) -> Option<Fault<'_>> {
        let text = self.own_failure()?;
        Some(if self.verdict == Verdict::Ce {
            Fault::NotCompiled(text)
        } else {
            Fault::Unmet(text)
        })
    }
}

/// The overall status of one problem, such as failed or passed. The variants are ordered from the
/// most urgent to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProblemStatus {
    /// The problem has a failure that counts against the run.
    Failed,
    /// Nothing fails, but an error puts the problem's results in doubt.
    Untrusted,
    /// A solution fails, but did so in the baseline too.
    StillFailing,
    /// None of the problem's solutions could be run.
    Skipped,
    Passed,
}

impl ProblemStatus {
    /// Returns the status in words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Untrusted => "has errors",
            Self::StillFailing => "still failing",
            Self::Skipped => "skipped",
            Self::Passed => "passed",
        }
    }
}

impl Report {
    /// Splits the report by problem, and returns each problem with its solutions and its
    /// regressions, in the report's order. It takes linear time, as a report may have thousands of
    /// problems.
    pub fn by_problem(&self) -> Vec<ProblemResults<'_>> {
        let mut solutions = by_path(&self.solutions, |solution| &solution.problem);
        let baseline = self.baseline.iter();
        let changes = baseline.clone().flat_map(|baseline| &baseline.changes);
        let old = changes.clone().filter(|change| change.kind == ChangeKind::StillFailing);
        let mut old = by_path(old, |change| &change.problem);
        let regressions = changes.filter(|change| change.kind.is_regression());
        let mut regressions = by_path(regressions, |change| &change.problem);
        let slowdowns = baseline.clone().flat_map(|baseline| &baseline.slowdowns);
        let mut slowdowns = by_path(slowdowns, |slowdown| &slowdown.problem);
        let edits = baseline.clone().flat_map(|baseline| &baseline.edits);
        let mut edits = by_path(edits, |edit| &edit.problem);
        let scores = baseline.flat_map(|baseline| &baseline.score_changes);
        let mut losses = by_path(scores.filter(|c| c.is_regression()), |change| &change.problem);
        let mut all = Vec::new();
        for problem in &self.problems {
            let path = problem.path.as_str();
            all.push(ProblemResults {
                report: self,
                problem,
                solutions: solutions.remove(path).unwrap_or_default(),
                regressions: regressions.remove(path).unwrap_or_default(),
                old_failures: (old.remove(path).into_iter().flatten())
                    .map(|change| (&*change.solution, change.case.as_deref()))
                    .collect(),
                slowdowns: slowdowns.remove(path).unwrap_or_default(),
                score_losses: losses.remove(path).unwrap_or_default(),
                edits: edits.remove(path).unwrap_or_default(),
            });
        }
        all
    }

    /// Returns the changes since the baseline that a reader needs. It leaves out those that only
    /// repeat an edit, such as an added case, or an error, such as a broken generator.
    pub fn untold_changes(&self) -> impl Iterator<Item = &Change> {
        let mut unjudged = HashSet::new();
        let problems = if self.baseline.is_some() { self.by_problem() } else { Vec::new() };
        for results in &problems {
            let path = &*results.problem.path;
            unjudged.extend(results.unjudged_cases().into_iter().map(|case| (path, case)));
        }
        let changes =
            self.baseline.iter().flat_map(|it| it.changes.iter().map(move |change| (it, change)));
        changes.filter_map(move |(baseline, change)| {
            let is_unjudged = change.after == Some(Verdict::Je)
                && change
                    .case
                    .as_deref()
                    .is_some_and(|case| unjudged.contains(&(&*change.problem, case)));
            (!is_unjudged && !baseline.is_told_by_edits(change)).then_some(change)
        })
    }

    /// Returns the results of each problem, sorted by status with the failed problems first.
    pub fn failures_first(&self) -> Vec<ProblemResults<'_>> {
        let mut all = self.by_problem();
        all.sort_by_cached_key(ProblemResults::status);
        all
    }
}

impl<'a> ProblemResults<'a> {
    /// Returns the ways in which a solution misses its expectation. A fault of the whole solution,
    /// such as a compile error, comes first, and the failed cases follow. If the run is compared
    /// with a baseline, only the faults that are regressions are returned. A case that an error
    /// keeps from being judged is no fault of the solution.
    pub fn faults_of(&self, solution: &'a SolutionReport) -> Vec<Fault<'a>> {
        let mut faults = Vec::from_iter(solution.own_fault());
        for (index, case) in solution.cases.iter().enumerate() {
            if self.case_status(solution, case).is_failed_run() && !self.is_told_as_error(case) {
                faults.push(Fault::Case(index, case));
            }
        }
        if self.report.baseline.is_some() {
            let own = self.regressions.iter().filter(|change| change.solution == solution.name);
            let regressed: HashSet<_> = own.map(|change| change.case.as_deref()).collect();
            faults.retain(|fault| regressed.contains(&fault.case_name()));
        }
        faults
    }

    /// Whether a result is a judge error that one of the report's errors explains, such as that of a
    /// broken generator. It is the same for every solution, and is told only as that error.
    pub fn is_told_as_error(&self, case: &CaseResult) -> bool {
        let is_error =
            |text: &String| self.report.doubts.errors().iter().any(|it| it.contains(text));
        case.verdict == Verdict::Je && case.message.as_ref().is_some_and(is_error)
    }

    /// Returns the names of the cases that an error keeps from being judged, in the problem's order.
    pub fn unjudged_cases(&self) -> Vec<&'a str> {
        let is_told = |row: &usize| {
            self.solutions
                .iter()
                .any(|it| it.cases.get(*row).is_some_and(|case| self.is_told_as_error(case)))
        };
        (0..self.problem.cases.len())
            .filter(is_told)
            .map(|row| &*self.problem.cases[row].name)
            .collect()
    }

    pub fn score_losses_of(&self, solution: &SolutionReport) -> Vec<&'a ScoreChange> {
        self.score_losses.iter().copied().filter(|loss| loss.solution == solution.name).collect()
    }

    /// Returns the edits that are regressions: generated answers whose old text is no longer
    /// accepted.
    pub fn rejected_answers(&self) -> Vec<Edit> {
        self.edits.iter().copied().filter(|edit| edit.is_regression()).cloned().collect()
    }

    /// Whether the problem is as it was in the baseline and passes, with nothing guessed about it.
    pub fn is_untouched_pass(&self) -> bool {
        self.report.baseline.is_some()
            && self.edits.is_empty()
            && self.problem.guesses.is_empty()
            && self.status() == ProblemStatus::Passed
    }

    /// Whether a reader of this problem wants only what got worse, and not every result. That is so
    /// if it fails against a baseline.
    pub fn is_brief(&self) -> bool {
        self.report.baseline.is_some() && self.status() == ProblemStatus::Failed
    }

    pub fn slowdowns_of(&self, solution: &SolutionReport) -> Vec<&'a Slowdown> {
        self.slowdowns.iter().copied().filter(|slower| slower.solution == solution.name).collect()
    }

    /// Whether the output should explain this solution's failures. It should, except when `compare`
    /// checks that solutions agree, since that shows their differences instead. A solution that
    /// could not be built is always explained.
    pub fn shows_details(&self, solution: &SolutionReport) -> bool {
        !matches!(self.report.criterion(), Criterion::Agreement) || solution.was_not_built()
    }

    /// Returns the name of the leading solution in `compare`, if `solution` disagrees with it on
    /// the case at `index`. `compare` puts solutions that agree into sets, and the leader is the
    /// first solution of the set that is right most often.
    pub fn differing_leader(&self, solution: &SolutionReport, index: usize) -> Option<&'a str> {
        let name = self.problem.agreement.as_ref()?.groups.first()?.solutions.first()?;
        let leader = self.solutions.iter().find(|solution| solution.name == *name)?;
        let group = solution.cases[index].group?;
        (leader.cases[index].group != Some(group)).then_some(&leader.name)
    }

    pub fn status(&self) -> ProblemStatus {
        let has = |status| self.solutions.iter().any(|solution| solution.status() == status);
        let criterion = self.report.criterion();
        let has_regression =
            self.regressions.len() + self.slowdowns.len() + self.score_losses.len() > 0
                || !self.rejected_answers().is_empty();
        let fails = criterion.is_broken(
            self.solutions.iter().copied(),
            std::slice::from_ref(self.problem),
            has_regression,
        );
        if fails || self.solutions.iter().any(|solution| solution.has_judge_error()) {
            ProblemStatus::Failed
        } else if self.problem.has_errors {
            ProblemStatus::Untrusted
        } else if has(SolutionStatus::Failed) && matches!(criterion, Criterion::NoRegression) {
            ProblemStatus::StillFailing
        } else if self.solutions.iter().all(|solution| solution.status() == SolutionStatus::Skipped)
        {
            ProblemStatus::Skipped
        } else {
            ProblemStatus::Passed
        }
    }

    /// Returns the fault to show first for a solution. A fault of the whole solution, such as a
    /// compile error, is preferred. Otherwise it is the failed case that is easiest to follow: one
    /// with a transcript if possible, and then the smallest.
    pub fn first_fault(&self, solution: &'a SolutionReport) -> Option<Fault<'a>> {
        let effort = |fault: &Fault| fault.row().map(|row| self.reading_effort(solution, row));
        self.faults_of(solution).into_iter().min_by_key(effort)
    }

    /// Returns the solutions that miss their expectation, each with the fault that
    /// [`Self::first_fault`] picks for it. Solutions with a fault such as a compile error come
    /// first. The rest are sorted by how easy their failed case is to follow.
    pub fn failing(&self) -> Vec<(&'a SolutionReport, Fault<'a>)> {
        let with_fault = |solution: &&'a _| Some((*solution, self.first_fault(solution)?));
        let mut failing: Vec<_> = self.solutions.iter().filter_map(with_fault).collect();
        failing.sort_by_key(|(solution, fault)| {
            fault.row().map(|row| self.reading_effort(solution, row))
        });
        failing
    }

    /// Returns the names of the solution and the case that show best why the problem fails.
    pub fn failure_to_show_first(&self) -> Option<(&'a str, &'a str)> {
        let cases = &self.problem.cases;
        if let Some(smallest) = self.problem.agreement.as_ref().and_then(|a| a.smallest.as_ref()) {
            let row = cases.iter().position(|case| case.name == smallest.case)?;
            let odd_one =
                self.solutions.iter().find(|one| self.differing_leader(one, row).is_some())?;
            return Some((&odd_one.name, &smallest.case));
        }
        let on_case = |(solution, fault): (&'a SolutionReport, Fault)| {
            Some((&*solution.name, &*cases[fault.row()?].name))
        };
        self.failing().into_iter().find_map(on_case)
    }

    /// Returns a sort key for a solution's failure on the case at index `row`. It puts the failures
    /// that are easiest to follow first: those with a transcript of an interaction, and then those
    /// on small cases.
    pub fn reading_effort(&self, solution: &SolutionReport, row: usize) -> (bool, u64) {
        (!solution.cases[row].has_transcript(), self.problem.cases[row].bytes())
    }
}
