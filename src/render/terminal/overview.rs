//! Renders the overview of a run of many problems, with a line for each, and chooses the problems
//! that are then shown in full.

use super::summary::{size, title};
use super::view::View;
use crate::model::{
    Fault, Millis, ProblemResults, ProblemStatus, SolutionReport, Verdict, counted,
};
use crate::render::text::{Line, Style, listed};

/// The most problems that a run can have and still show them all in full, with no overview. Against
/// a baseline, two problems already get an overview, unless the view is verbose.
const FEW_PROBLEMS: usize = 4;
/// The most passed problems that the overview lists without `-v`.
const MOST_PASSED: usize = 10;

/// The problems of a report, with the choice of which are listed, shown in full or only counted.
pub struct Overview<'a> {
    /// The problems that are listed or shown in full, with the failures first.
    problems: Vec<ProblemResults<'a>>,
    /// How many other problems are as they were in the baseline, and pass.
    untouched: usize,
    /// Whether each problem has a line, and only those that fail are shown in full.
    has_rows: bool,
    view: View,
}

impl<'a> Overview<'a> {
    /// `problems` must have the failures first.
    pub fn of(mut problems: Vec<ProblemResults<'a>>, view: View) -> Self {
        let count = problems.len();
        let is_review = count > 1 && !view.verbose && problems[0].report.baseline.is_some();
        problems.retain(|results| !(is_review && results.is_untouched_pass()));
        let has_rows = is_review || count > FEW_PROBLEMS;
        Self { untouched: count - problems.len(), problems, has_rows, view }
    }

    /// Returns the problems to show in full: all if there is no overview or the view is verbose,
    /// and otherwise those that failed.
    pub fn in_full(&self) -> &[ProblemResults<'a>] {
        if self.view.verbose || !self.has_rows {
            return &self.problems;
        }
        &self.problems[..self.problems.partition_point(|it| it.status() == ProblemStatus::Failed)]
    }

    /// Returns the rows of the overview, each with a problem's status, its name and a remark.
    pub fn rows(&self) -> Vec<Vec<Line>> {
        let problems = if self.has_rows { &self.problems[..] } else { &[] };
        let urgent = problems.partition_point(|results| results.status() != ProblemStatus::Passed);
        let shown = problems.len().min(urgent.saturating_add(self.view.at_most(MOST_PASSED)));
        let mut rows: Vec<_> = problems[..shown].iter().map(row).collect();
        if shown < problems.len() {
            let rest = Line::new(Style::Dim, format!("… {} more", problems.len() - shown));
            let hint = Line::new(Style::Dim, "(-v shows all)");
            rows.push(vec![status_line(ProblemStatus::Passed), rest, hint]);
        }
        rows
    }

    /// Returns the line that counts the problems which are unchanged and pass, if there are any.
    pub fn untouched(&self) -> Option<Line> {
        let noun = if self.problems.is_empty() { "problem" } else { "other problem" };
        let verbs = if self.untouched == 1 {
            "is unchanged, and passes"
        } else {
            "are unchanged, and pass"
        };
        (self.untouched > 0)
            .then(|| Line::plain(format!("{} {verbs}", counted(self.untouched, noun))))
    }
}

fn row(results: &ProblemResults) -> Vec<Line> {
    let remark = match remark(results) {
        Some(faults) => Line::plain(faults),
        None => Line::new(Style::Dim, size_and_speed(results)),
    };
    vec![status_line(results.status()), Line::plain(title(results.problem)), remark]
}

fn status_line(status: ProblemStatus) -> Line {
    let style = match status {
        ProblemStatus::Failed | ProblemStatus::Untrusted => Style::Bad,
        ProblemStatus::StillFailing | ProblemStatus::Skipped => Style::Warning,
        ProblemStatus::Passed => Style::Good,
    };
    Line::new(style, status.meaning())
}

/// Sums up a problem's failures, lost scores and slowdowns in a few words. Returns `None` if it has
/// none.
pub fn remark(results: &ProblemResults) -> Option<String> {
    let failing = results.failing().into_iter();
    let mut faults =
        Vec::from_iter(results.rejected_answers().first().map(|_| "answers changed".into()));
    let unjudged = results.unjudged_cases().len();
    faults
        .extend((unjudged > 0).then(|| format!("{} cannot be judged", counted(unjudged, "case"))));
    faults.extend(failing.map(|(one, fault)| fault_in_short(one, fault)));
    faults.extend(results.score_losses.iter().map(|c| format!("{}: {}", c.solution, c.meaning())));
    faults.extend(results.slowdowns.iter().map(|slower| format!("{}: slower", slower.solution)));
    faults.dedup();
    (!faults.is_empty()).then(|| listed(&faults, 2))
}

/// Words a solution's failure briefly, such as `a.cpp: WA on big`.
pub fn fault_in_short(SolutionReport { name, .. }: &SolutionReport, fault: Fault) -> String {
    match fault {
        Fault::NotCompiled(_) => format!("{name}: {}", Verdict::Ce),
        Fault::Unmet(_) => format!("{name}: not as expected"),
        Fault::Case(_, case) => format!("{name}: {} on {}", case.verdict, case.name),
    }
}

/// Returns the overview's remark for a problem without failures: its numbers of solutions and
/// cases, and the time of its slowest AC. It also notes a run that was close to a limit, what
/// cpjudge guessed about the folder, and how many results were reused.
fn size_and_speed(results: &ProblemResults) -> String {
    let cases = || results.solutions.iter().flat_map(|solution| &solution.cases);
    let mut text = size(results);
    let accepted = cases().filter(|case| case.verdict == Verdict::Ac);
    if let Some(slowest) = accepted.filter_map(|case| case.fresh_cpu()).map(Millis::duration).max()
    {
        text += &format!(" · slowest AC {}", Millis::from(slowest));
    }
    if cases().any(|case| results.problem.is_close(case)) {
        text += " · close to a limit";
    }
    text.extend(results.problem.guesses.iter().map(|guess| format!(" · {guess}")));
    match cases().filter(|case| case.reused).count() {
        0 => text,
        reused => format!("{text} · {reused} reused"),
    }
}
