//! The scores of a heuristic problem, in a few lines however many cases there are.

use super::view::View;
use crate::model::{
    Difference, Duel, Objective, Placing, ProblemReport, Score, SolutionReport, Verdict,
};
use crate::render::text::{Line, Style, table};

const MOST_WORST_CASES: usize = 3;
const LONGEST_NAME: usize = 30;

pub fn render(problem: &ProblemReport, solutions: &[&SolutionReport], view: View) -> Vec<Line> {
    let (Some(scoring), [first, rest @ ..]) = (&problem.scoring, &problem.leaderboard[..]) else {
        return Vec::new();
    };
    let placed: Vec<_> = (problem.leaderboard.iter())
        .filter_map(|placing| {
            Some((placing, *solutions.iter().find(|s| s.name == placing.solution)?))
        })
        .collect();
    let mut sections = Vec::new();
    if !rest.is_empty() {
        let way = if scoring.objective == Objective::Max { "higher" } else { "lower" };
        let legend =
            format!("{way} is better; relative: the mean of its scores against each case's best");
        let mut lines = standings(&placed, &first.solution);
        lines.push(Line::new(Style::Dim, legend));
        sections.push(lines);
    }
    sections.extend([distribution(&placed), worst_cases(&placed, view)]);
    if !rest.is_empty() {
        sections.push(vec![Line::new(Style::Bold, conclusion(&first.solution, rest))]);
    }
    sections.retain(|section| !section.is_empty());
    sections.join(&Line::default())
}

type Placed<'a> = (&'a Placing, &'a SolutionReport);

fn headings(titles: &[&str]) -> Vec<Line> {
    titles.iter().map(|title| Line::new(Style::Dim, title)).collect()
}

fn name(placing: &Placing) -> Line {
    Line::plain(&placing.solution).tail(LONGEST_NAME)
}

fn standings(placed: &[Placed], leader: &str) -> Vec<Line> {
    let against = format!("against {leader} (99%)");
    let mut rows = vec![headings(&["", "total", "relative", "won-tied-lost", &against])];
    for (placing, solution) in placed {
        let total = solution.score.map_or("–".into(), |score| Score(score).to_string());
        let relative = format!("{:.2}%", 100.0 * placing.relative);
        let mut row = vec![name(placing), Line::plain(total), Line::plain(relative)];
        if let Some(duel) = &placing.duel {
            let style =
                if duel.difference == Difference::Worse { Style::Warning } else { Style::Plain };
            row.push(Line::plain(record(duel)));
            row.push(Line::new(style, duel.difference.meaning()).add(Style::Dim, margin(duel)));
        }
        rows.push(row);
    }
    table(rows)
}

pub fn record(duel: &Duel) -> String {
    format!("{}-{}-{}", duel.wins, duel.ties, duel.losses)
}

/// `, -1.20% (-1.50% to -0.90%)`.
pub fn margin(duel: &Duel) -> String {
    let Some(ratio) = duel.ratio else { return String::new() };
    let [estimate, low, high] = [ratio.estimate, ratio.low, ratio.high].map(|r| 100.0 * (r - 1.0));
    format!(", {estimate:+.2}% ({low:+.2} to {high:+.2})")
}

fn distribution(placed: &[Placed]) -> Vec<Line> {
    let mut rows =
        vec![headings(&["by case", "least", "25%", "median", "75%", "greatest", "failed"])];
    for (placing, _) in placed {
        let figure = |place: usize| match placing.quartiles {
            Some(quartiles) => Line::plain(Score(quartiles[place])),
            None => Line::plain("–"),
        };
        let style = if placing.failed_cases > 0 { Style::Bad } else { Style::Plain };
        let mut row = vec![name(placing)];
        row.extend((0..5).map(figure));
        row.push(Line::new(style, placing.failed_cases));
        rows.push(row);
    }
    table(rows)
}

fn worst_cases(placed: &[Placed], view: View) -> Vec<Line> {
    let mut rows = vec![headings(&["worst cases"])];
    for (placing, solution) in placed.iter().filter(|(placing, _)| !placing.worst_cases.is_empty())
    {
        let mut row = vec![name(placing)];
        for worst in placing.worst_cases.iter().take(view.at_most(MOST_WORST_CASES)) {
            let Some(case) = solution.cases.iter().find(|case| case.name == *worst) else {
                continue;
            };
            let figure = match (case.verdict, case.relative, case.score) {
                (Verdict::Ac, Some(share), _) if placed.len() > 1 => {
                    format!("{:.1}%", 100.0 * share)
                }
                (Verdict::Ac, _, Some(score)) => Score(score).to_string(),
                (verdict, ..) => verdict.to_string(),
            };
            row.push(Line::plain(worst).add(Style::Dim, format!(" ({figure})")));
        }
        rows.push(row);
    }
    if rows.len() > 1 { table(rows) } else { Vec::new() }
}

fn conclusion(leader: &str, rest: &[Placing]) -> String {
    let is_behind =
        |placing: &&Placing| placing.duel.is_some_and(|duel| duel.difference == Difference::Worse);
    let level: Vec<_> =
        rest.iter().filter(|p| !is_behind(p)).map(|p| p.solution.as_str()).collect();
    if level.is_empty() {
        format!("{leader} is the best")
    } else {
        format!("{leader} is not clearly better than {}", level.join(", "))
    }
}
