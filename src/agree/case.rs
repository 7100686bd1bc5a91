//! Runs every solution on one case, and sorts them into sets that agree on it.

use crate::comparison::{Comparison, Mode, Side};
use crate::files::Stream;
use crate::judge::{Judge, Judged, Prepared};
use crate::model::{CaseInfo, CaseResult, Diff, Disagreement, Verdict};
use crate::problem::Case;
use anyhow::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Compared {
    pub info: CaseInfo,
    /// By entrant.
    pub results: Vec<(usize, CaseResult)>,
    /// With the input's size. Left out if a smaller case is known to disagree.
    pub disagreement: Option<(u64, Disagreement)>,
    pub differs_yet_agrees: bool,
    pub all_failed: bool,
    /// What the checker said against an output, if that was set aside for want of an answer.
    pub overruled: Option<String>,
}

pub fn compare(judge: &Judge, case: &Case, smallest_size: &AtomicU64) -> Result<Compared> {
    let case = judge.prepare(case)?;
    let programs = judge
        .entrants
        .iter()
        .enumerate()
        .filter_map(|(column, e)| Some((column, e.program.as_ref()?)));
    let (columns, programs): (Vec<_>, Vec<_>) = programs.unzip();
    let mut runs =
        programs.iter().map(|program| judge.judge(program, &case)).collect::<Result<Vec<_>>>()?;
    // A checker that accepts nobody without an answer may just need one.
    let unanswered =
        case.case.answer.is_none() && runs.iter().all(|run| run.result.verdict != Verdict::Ac);
    let mut overruled = None;
    for run in
        runs.iter_mut().filter(|run| unanswered && run.output.is_some() && judge.has_checker())
    {
        run.result.verdict = Verdict::Na;
        overruled = run.result.message.clone();
    }
    let (mut sets, mut differs_yet_agrees): (Vec<Vec<usize>>, _) = (Vec::new(), false);
    for index in 0..runs.len() {
        let mut group = 0;
        while group < sets.len() && !agree(judge, &case, &runs[sets[group][0]], &runs[index])? {
            group += 1;
        }
        match sets.get_mut(group) {
            Some(set) => {
                differs_yet_agrees |= !runs[index].result.verdict.is_rejection()
                    && !same_tokens(judge, &runs[set[0]], &runs[index])?;
                set.push(index);
            }
            None => sets.push(vec![index]),
        }
        runs[index].result.group = Some(group);
    }
    let size = case.info.input.as_ref().map_or(0, |input| input.bytes);
    let mut disagreement = None;
    if sets.len() > 1 && size <= smallest_size.fetch_min(size, Relaxed) {
        sets.sort_by_key(|set| {
            (runs[set[0]].result.verdict != Verdict::Ac, runs[set[0]].output.is_none())
        });
        let names = |set: &Vec<usize>| {
            set.iter()
                .map(|i| &*judge.entrants[columns[*i]].report.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let sides: Vec<_> = sets.iter().map(|set| (names(set), &runs[set[0]])).collect();
        disagreement = diff(judge, &case, &sides)?
            .map(|diff| (size, Disagreement { case: case.case.name.clone(), diff }));
    }
    let results =
        programs.iter().zip(&runs).map(|(program, run)| judge.explain(program, &case, run));
    Ok(Compared {
        results: columns.into_iter().zip(results.collect::<Result<Vec<_>>>()?).collect(),
        all_failed: runs
            .iter()
            .all(|run| run.output.is_none() && run.result.verdict != Verdict::Ac),
        info: case.info,
        overruled,
        disagreement,
        differs_yet_agrees,
    })
}

fn agree(judge: &Judge, case: &Prepared, first: &Judged, second: &Judged) -> Result<bool> {
    let verdicts = (first.result.verdict, second.result.verdict);
    match (&first.output, &second.output) {
        (Some(a), Some(b)) if verdicts.0 == verdicts.1 && verdicts.0 != Verdict::Ac => {
            let accepts = |answer, output| judge.accepts_against(case, answer, output);
            // A checker that needs no answer rejects two equal wrong outputs, which still agree.
            Ok((judge.has_checker() && same_tokens(judge, first, second)?)
                || (accepts(a.path(), b.path())? && accepts(b.path(), a.path())?))
        }
        _ => Ok(verdicts.0 == verdicts.1),
    }
}

fn same_tokens(judge: &Judge, first: &Judged, second: &Judged) -> Result<bool> {
    let (Some(a), Some(b)) = (&first.output, &second.output) else { return Ok(true) };
    Ok(Comparison::default().accepts(&judge.output_text(a.path()), &judge.output_text(b.path()))?)
}

/// A run with no output to show is represented by its verdict.
fn diff(judge: &Judge, case: &Prepared, runs: &[(String, &Judged)]) -> Result<Option<Diff>> {
    let titled = runs.iter().map(|(names, run)| -> (String, Box<dyn Stream>) {
        let CaseResult { verdict, message, .. } = &run.result;
        let title =
            if *verdict == Verdict::Na { names.clone() } else { format!("{verdict}: {names}") };
        match &run.output {
            Some(output) => (title, Box::new(judge.output_text(output.path()))),
            None => (
                title,
                Box::new(
                    format!("({})", message.as_deref().unwrap_or(verdict.meaning())).into_bytes(),
                ),
            ),
        }
    });
    let titled: Vec<_> = titled.collect();
    let sides: Vec<Side> = titled.iter().map(|(title, text)| (&**title, &**text)).collect();
    let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
    Ok(case
        .case
        .rules
        .comparison
        .diff(&sides)?
        .map_or_else(|| exact.diff(&sides), |diff| Ok(Some(diff)))?)
}
