//! Works out what was edited in each problem since the baseline, by comparing the two definitions,
//! scoring schemes and lists of solutions. It needs only the report, so it also serves merged shards.

use crate::files::hash_of;
use crate::model::{
    Baseline, Bytes, CaseContents, ChangeKind, Definition, Edit, EditKind, EditSubject,
    ProblemReport, Report, Score, ScoreGroup, Scoring, SolutionReport,
};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;

/// Lists the edits in the report's baseline, whose `changes` must have been worked out.
pub fn note_edits(report: &mut Report) {
    let Some(baseline) = &report.baseline else { return };
    let mut earlier: HashMap<_, Vec<_>> = HashMap::new();
    for old in &baseline.solutions {
        earlier.entry(&*old.problem).or_default().push(old);
    }
    let removed = baseline.changes.iter().filter(|it| it.kind == ChangeKind::Removed);
    let removed: HashSet<_> =
        removed.filter(|it| it.case.is_none()).map(|it| (&*it.problem, &*it.solution)).collect();
    let is_removed = |old: &SolutionReport| removed.contains(&(&*old.problem, &*old.name));

    let mut edits = Vec::new();
    for results in report.by_problem() {
        let mut old_solutions = earlier.remove(&*results.problem.path).unwrap_or_default();
        let names: HashSet<_> = results.solutions.iter().map(|new| &new.name).collect();
        old_solutions.retain(|old| names.contains(&old.name) || is_removed(old));
        let mut list = EditList { problem: &results.problem.path, edits: Vec::new() };
        list.compare(
            baseline,
            results.problem,
            [&old_solutions, &results.solutions],
            report.partial,
        );
        let rejected =
            baseline.rejected_answers.iter().filter(|it| it.problem == results.problem.path);
        for case in BTreeSet::from_iter(rejected.map(|answer| &answer.case)) {
            list.add(EditSubject::Answer, EditKind::OldAnswerRejected, case);
        }
        list.edits.sort_by_key(|edit| (edit.subject, edit.kind));
        edits.append(&mut list.edits);
    }
    let lost =
        earlier.into_iter().filter(|(_, solutions)| solutions.iter().any(|it| is_removed(it)));
    for problem in BTreeMap::from_iter(lost).into_keys() {
        let mut list = EditList { problem, edits: Vec::new() };
        list.add(EditSubject::Problem, EditKind::Removed, problem);
        edits.append(&mut list.edits);
    }
    report.baseline.get_or_insert_default().edits = edits;
}

/// Pieces a definition together from what every report says of a problem.
pub fn outline(problem: &ProblemReport) -> Definition {
    let settings = [
        ("time limit", problem.time_limit_ms.map(|limit| limit.to_string())),
        ("memory limit", problem.memory_limit_kib.map(|kib| Bytes::kib(kib).to_string())),
        ("checking", Some(problem.judged_by.clone()).filter(|words| !words.is_empty())),
    ];
    let digest = |excerpt| hash_of(excerpt).to_string();
    let cases = problem.cases.iter().map(|case| {
        let contents = case.input.as_ref().map(|input| CaseContents {
            input: digest(input),
            answer: case.answer.as_ref().map(digest),
            rules: String::new(),
            bytes: input.bytes,
        });
        (case.name.clone(), contents)
    });
    Definition {
        settings: settings
            .into_iter()
            .filter_map(|(name, value)| Some((name.into(), value?)))
            .collect(),
        cases: cases.collect(),
        is_outline: true,
        ..Definition::default()
    }
}

/// The edits that have been found in one problem so far.
struct EditList<'a> {
    problem: &'a str,
    edits: Vec<Edit>,
}

impl EditList<'_> {
    fn add(&mut self, subject: EditSubject, kind: EditKind, name: &str) -> &mut Edit {
        let (problem, name) = (self.problem.into(), name.into());
        self.edits.push_mut(Edit {
            problem,
            subject,
            kind,
            name,
            role: None,
            values: None,
            bytes: None,
        })
    }

    /// Adds all the edits of a problem. `solutions` are those of the baseline and of today.
    /// `is_partial` says that today's run left some cases out.
    fn compare(
        &mut self,
        baseline: &Baseline,
        problem: &ProblemReport,
        solutions: [&[&SolutionReport]; 2],
        is_partial: bool,
    ) {
        let Some(old) = baseline.definitions.get(self.problem) else {
            self.add(EditSubject::Problem, EditKind::NotCompared, self.problem);
            return;
        };
        if *old == Definition::default() {
            self.add(EditSubject::Problem, EditKind::Added, self.problem);
            return;
        }
        let (old, new) = match (&problem.definition, old.is_outline) {
            (Some(new), false) => (old.clone(), new.clone()),
            // Digests of whole files cannot be compared with those of their starts.
            (None, false) => {
                let cases = old.cases.keys().map(|name| (name.clone(), None)).collect();
                let settings = old.settings.clone();
                (
                    Definition { settings, cases, is_outline: true, ..Definition::default() },
                    outline(problem),
                )
            }
            (_, true) => (old.clone(), outline(problem)),
        };
        self.settings_and_helpers(&old, &new);
        self.groups(baseline.scorings.get(self.problem), problem.scoring.as_ref(), [&old, &new]);
        if self.edits.is_empty() && old.all_settings != new.all_settings {
            self.add(EditSubject::Setting, EditKind::Changed, "way of judging");
        }
        // An outline lists only the cases that were judged.
        self.cases(baseline, &old, &new, new.is_outline && problem.case_count.is_some());
        self.solutions(solutions);
        for file in &old.uncommitted {
            self.add(EditSubject::UncommittedFile, EditKind::Added, file);
        }
        if !is_partial {
            self.deleted_solutions(baseline, solutions[0]);
        }
    }

    fn settings_and_helpers(&mut self, old: &Definition, new: &Definition) {
        for (name, before, after) in differing(&old.settings, &new.settings) {
            self.add(EditSubject::Setting, EditKind::Changed, name).values =
                Some([before.clone(), after.clone()]);
        }
        for (name, ..) in differing(&old.digests, &new.digests) {
            self.add(EditSubject::Setting, EditKind::Changed, name);
        }
        let roles = old
            .helpers
            .keys()
            .chain(new.helpers.keys().filter(|it| !old.helpers.contains_key(*it)));
        for role in roles {
            let [before, after] = [old, new].map(|side| {
                let programs = side.helpers.get(role).into_iter().flatten();
                programs.map(|(name, digest)| (&**name, Some(digest))).collect()
            });
            let first = self.edits.len();
            for (name, before, after) in self.match_up(EditSubject::Helper, before, after) {
                if before != after {
                    self.add(EditSubject::Helper, EditKind::Changed, name);
                }
            }
            self.edits[first..].iter_mut().for_each(|edit| edit.role = Some(role.clone()));
        }
        if old.is_outline {
            self.add(EditSubject::Helper, EditKind::NotCompared, "");
        }
    }

    /// Adds the edits to the scoring. A case that was added or removed is no edit of its group.
    fn groups(&mut self, old: Option<&Scoring>, new: Option<&Scoring>, sides: [&Definition; 2]) {
        let is_shared = |case: &&str| sides.iter().all(|side| side.cases.contains_key(*case));
        let rules = |group: &ScoreGroup| {
            let cases: Vec<_> = group.cases().filter(is_shared).collect();
            let subgroups: Vec<_> = group.subgroups().collect();
            json!((
                cases,
                subgroups,
                ScoreGroup { name: String::new(), members: Vec::new(), ..group.clone() }
            ))
            .to_string()
        };
        let [before, after] = [old, new].map(|scoring| {
            let groups = scoring.into_iter().flat_map(|scoring| &scoring.groups);
            groups.map(|group| (&*group.name, Some(rules(group)))).collect()
        });
        let count = self.edits.len();
        for (name, before, after) in self.match_up(EditSubject::Group, before, after) {
            if before != after {
                let points = [old, new]
                    .map(|scoring| scoring?.groups.iter().find(|it| it.name == name)?.best);
                self.add(EditSubject::Group, EditKind::Changed, name).values = match points {
                    [Some(before), Some(after)] if before != after => {
                        Some([before, after].map(|points| Score(points).to_string()))
                    }
                    _ => None,
                };
            }
        }
        let whole = |it: &Scoring| (it.objective, it.heuristic, it.decimals, rules(&it.total));
        if self.edits.len() == count && old.map(whole) != new.map(whole) {
            self.add(EditSubject::Setting, EditKind::Changed, "scoring");
        }
    }

    /// Adds the edits to the cases. With `may_lack_cases`, a case that `new` does not list may still
    /// be there.
    fn cases(
        &mut self,
        baseline: &Baseline,
        old: &Definition,
        new: &Definition,
        may_lack_cases: bool,
    ) {
        let [before, mut after]: [BTreeMap<_, _>; 2] = [old, new].map(|side| {
            side.cases.iter().map(|(name, contents)| (&**name, contents.as_ref())).collect()
        });
        for name in before.keys().filter(|_| may_lack_cases) {
            after.entry(name).or_default();
        }
        let answers = baseline.rejected_answers.iter().filter(|it| it.problem == self.problem);
        let rejected: HashSet<_> = answers.map(|answer| &*answer.case).collect();
        for (name, before, after) in self.match_up(EditSubject::Case, before, after) {
            let Some((before, after)) = before.zip(after) else {
                self.add(EditSubject::Case, EditKind::NotCompared, name);
                continue;
            };
            if before.input != after.input {
                self.add(EditSubject::Case, EditKind::Changed, name).bytes =
                    Some([before.bytes, after.bytes]);
            } else if before.answer != after.answer && !rejected.contains(name) {
                self.add(EditSubject::Answer, EditKind::Changed, name);
            }
            if before.rules != after.rules {
                self.add(EditSubject::CaseRules, EditKind::Changed, name);
            }
        }
    }

    fn solutions(&mut self, sides: [&[&SolutionReport]; 2]) {
        let [before, after] = sides.map(|side| {
            side.iter().map(|it| (&*it.name, it.contents.as_ref().map(|it| &it.source))).collect()
        });
        let [old, new] =
            sides.map(|side| side.iter().map(|it| (&*it.name, *it)).collect::<HashMap<_, _>>());
        for (name, ..) in self.match_up(EditSubject::Solution, before, after) {
            let (old, new) = (old[name], new[name]);
            match old.contents.as_ref().zip(new.contents.as_ref()) {
                Some((old, new)) if old.source != new.source => {
                    self.add(EditSubject::Solution, EditKind::Changed, name);
                }
                Some((old, new)) if old.includes != new.includes => {
                    self.add(EditSubject::Includes, EditKind::Changed, name);
                }
                _ => {}
            }
            if json!(old.expected) != json!(new.expected) {
                self.add(EditSubject::Expectation, EditKind::Changed, name);
            }
        }
    }

    /// Adds an edit for each deleted solution that was meant to fail and passes today's cases. One
    /// that was not run today is noted as possibly passing, unless a case that it failed is
    /// unchanged and is still judged in the same way.
    fn deleted_solutions(&mut self, baseline: &Baseline, earlier: &[&SolutionReport]) {
        let names = |wanted: &dyn Fn(&Edit) -> bool| -> HashSet<String> {
            self.edits.iter().filter(|edit| wanted(edit)).map(|edit| edit.name.clone()).collect()
        };
        let deleted =
            names(&|it| (it.subject, it.kind) == (EditSubject::Solution, EditKind::Removed));
        let is_of_case =
            |it: &Edit| (EditSubject::Case..=EditSubject::CaseRules).contains(&it.subject);
        let edited_cases = names(&|it| is_of_case(it) && it.kind != EditKind::Renamed);
        let is_judged_alike = self
            .edits
            .iter()
            .all(|it| it.subject > EditSubject::Helper || it.kind == EditKind::NotCompared);
        for old in earlier.iter().filter(|old| deleted.contains(&old.name)) {
            let runs = baseline.deleted_runs.iter();
            let runs: Vec<_> =
                runs.filter(|it| it.problem == self.problem && it.solution == old.name).collect();
            let failed: Vec<_> =
                old.cases.iter().filter(|case| case.verdict.is_rejection()).collect();
            let is_still_caught =
                is_judged_alike && failed.iter().any(|it| !edited_cases.contains(&it.name));
            if !runs.is_empty() && runs.iter().all(|run| run.passes) {
                self.add(EditSubject::Solution, EditKind::WouldPass, &old.name);
            } else if runs.is_empty() && old.as_expected && !failed.is_empty() && !is_still_caught {
                self.add(EditSubject::Solution, EditKind::MayPass, &old.name);
            }
        }
    }

    /// Pairs the old and the new things of one subject by name, and returns the pairs with their
    /// contents. A thing on one side only is added as an edit: as renamed if one on the other side
    /// has the same known contents, and else as added or removed.
    fn match_up<'n, T: Eq + Hash>(
        &mut self,
        subject: EditSubject,
        mut before: BTreeMap<&'n str, Option<T>>,
        after: BTreeMap<&'n str, Option<T>>,
    ) -> Vec<(&'n str, Option<T>, Option<T>)> {
        let (mut pairs, mut added) = (Vec::new(), Vec::new());
        for (name, new) in after {
            match before.remove(name) {
                Some(old) => pairs.push((name, old, new)),
                None => added.push((name, new)),
            }
        }
        let mut old_names: HashMap<_, Vec<_>> = HashMap::new();
        for (name, contents) in before.iter().rev() {
            contents.iter().for_each(|known| old_names.entry(known).or_default().push(*name));
        }
        let mut renamed = HashSet::new();
        for (name, contents) in &added {
            match contents.as_ref().and_then(|known| old_names.get_mut(known)?.pop()) {
                Some(old_name) => {
                    renamed.insert(old_name);
                    self.add(subject, EditKind::Renamed, name).values =
                        Some([old_name, name].map(String::from));
                }
                None => _ = self.add(subject, EditKind::Added, name),
            }
        }
        for name in before.keys().filter(|name| !renamed.contains(*name)) {
            self.add(subject, EditKind::Removed, name);
        }
        pairs
    }
}

/// Lists the keys that both maps have with different values, each with its old and its new value.
fn differing<'a>(
    old: &'a BTreeMap<String, String>,
    new: &'a BTreeMap<String, String>,
) -> impl Iterator<Item = (&'a String, &'a String, &'a String)> {
    let pairs = old.iter().filter_map(|(name, before)| Some((name, before, new.get(name)?)));
    pairs.filter(|(_, before, after)| before != after)
}
