//! `compare`: which solutions agree with each other.

mod case;

use crate::judge::{Judge, Table, in_parallel};
use crate::model::{
    Agreement, Group, Progress, Report, SolutionReport, Verdict, Workflow, counted,
};
use anyhow::Result;
use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;

pub fn compare(judge: &Judge) -> Result<Report> {
    let cases = &judge.problem.cases;
    let mut table = Table::blank(&judge.entrants.iter().collect::<Vec<_>>(), cases);
    let stage = format!(
        "comparing {} on {}",
        counted(judge.entrants.len(), "solution"),
        counted(cases.len(), "case")
    );
    judge.tell(Progress::Stage(&stage, Some(cases.len())));
    let smallest_size = AtomicU64::new(u64::MAX);
    let task = |index: usize| {
        let compared = case::compare(judge, &cases[index], &smallest_size)?;
        judge.tell(Progress::Step);
        Ok(Some(compared))
    };
    let compared = in_parallel(judge.jobs, cases.len(), task, |_| false)?;
    let names = |test: fn(&case::Compared) -> bool| {
        compared.iter().filter(|c| test(c)).map(|c| c.info.name.clone()).collect()
    };
    let disagreements = compared.iter().filter_map(|case| case.disagreement.as_ref());
    let mut agreement = Agreement {
        groups: Vec::new(),
        smallest: disagreements.min_by_key(|(size, _)| *size).map(|(_, smallest)| smallest.clone()),
        differ_yet_accepted: names(|case| case.differs_yet_agrees),
        all_failed: names(|case| case.all_failed),
    };
    let warning = compared.iter().find_map(|case| {
let (name, said) = (&case.info.name, case.overruled.as_ref()?);
Some(format!("the checker accepts no output on {name}, which has no answer, so they are only compared with each other; it said: {said}"))
});
    for (index, case) in compared.into_iter().enumerate() {
        table.cases[index] = case.info;
        for (column, result) in case.results {
            table.solutions[column].cases[index] = result;
        }
    }
    agreement.groups = groups(&table.solutions);
    let mut report = judge.report(Workflow::Compare, table);
    if report.solutions.iter().filter(|solution| solution.verdict != Verdict::Skip).count() < 2 {
        report.errors.push("compare needs two solutions that can be run".into());
    }
    report.warnings.extend(warning);
    report.problems[0].agreement = Some(agreement);
    Ok(report)
}

fn groups(solutions: &[SolutionReport]) -> Vec<Group> {
    let differences = |a: &SolutionReport, b: &SolutionReport| {
        a.cases.iter().zip(&b.cases).filter(|(a, b)| a.group != b.group).count()
    };
    let count = |solution: &SolutionReport, test: fn(Verdict) -> bool| {
        solution.cases.iter().filter(|case| test(case.verdict)).count()
    };
    let mut sets: Vec<Vec<&SolutionReport>> = Vec::new();
    for solution in solutions.iter().filter(|solution| !solution.was_not_built()) {
        match sets.iter_mut().find(|set| differences(set[0], solution) == 0) {
            Some(set) => set.push(solution),
            None => sets.push(vec![solution]),
        }
    }
    sets.sort_by_key(|set| (count(set[0], Verdict::is_rejection), Reverse(set.len())));
    let group = |set: &Vec<&SolutionReport>| Group {
        solutions: set.iter().map(|solution| solution.name.clone()).collect(),
        differs_on: differences(sets[0][0], set[0]),
        right_on: count(set[0], |verdict| verdict == Verdict::Ac),
        wrong_on: count(set[0], Verdict::is_rejection),
    };
    sets.iter().map(group).collect()
}
