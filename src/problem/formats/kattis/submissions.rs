//! Reads a Kattis package's `submissions/` as solutions, with a doubt for each submission that is
//! left out.

use super::metadata::Metadata;
use super::rules::Submission;
use super::{languages, names};
use crate::files::{name_of, relative_to};
use crate::language::{Languages, Source};
use crate::model::{Doubt, Expectation, NameGlob, Rule, Verdict, nearest};
use crate::problem::case_set::CaseSet;
use crate::problem::formats::yaml;
use crate::problem::sources::solution::Solution;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::Path;

/// The submissions of a Kattis package, as solutions.
#[derive(Default)]
pub struct Submissions {
    pub solutions: Vec<Solution>,
    /// The names of the submissions whose times are lower bounds for the time limit, each with the
    /// cases that count. `None` stands for all cases.
    pub timed: Vec<(String, Option<NameGlob>)>,
    /// The names of the submissions for which `use_for_time_limit` is false, on some cases or on
    /// all.
    pub untimed: Vec<String>,
    /// The names of the submissions that are marked `model_solution`.
    pub models: Vec<String>,
}

/// Reads every submission of the package at `root`, with the verdicts that it is expected to get.
/// `breaking_groups` names the groups that have `on_reject: break`, in which judging stops at the
/// first failure. It affects only the submissions in `wrong_answer`.
pub fn read(
    root: &Path,
    languages: &Languages,
    metadata: &Metadata,
    case_set: &CaseSet,
    breaking_groups: &BTreeSet<String>,
    doubts: &mut Vec<Doubt>,
) -> Result<Submissions> {
    let home = root.join("submissions");
    let file = home.join("submissions.yaml");
    let globs = yaml::read_listing(&file).with_context(|| file.display().to_string())?;

    let mut found = Submissions::default();
    for folder in names::programs(&home, languages)? {
        let folder_name = name_of(&folder);
        if !folder.is_dir() {
            doubts.push(Doubt::UnlistedSolution(
                relative_to(&folder, root),
                "it is in no verdict's folder",
            ));
        }
        for path in names::programs(&folder, languages)? {
            let name = format!("{folder_name}/{}", name_of(&path));
            let mut submission = Submission::read(&name, &path, &globs, metadata)
                .with_context(|| format!("the rules for {}", path.display()))?;
            if submission.rules.is_empty() {
                doubts.push(Doubt::UnlistedSolution(
                    relative_to(&path, root),
                    "nothing says what its folder expects",
                ));
                continue;
            }
            // The other folders' rules already allow all that may follow their first failure, or
            // ask for a verdict that may only come later.
            if folder_name == "wrong_answer" {
                for rule in &mut submission.rules {
                    rule.breaking_groups.clone_from(breaking_groups);
                }
            }
            note_oddities(&name, &submission, languages, metadata, doubts)?;
            found.models.extend(submission.is_model.then(|| name.clone()));
            found.untimed.extend(submission.is_untimed.then(|| name.clone()));
            found.timed.extend(submission.timed.into_iter().map(|scope| (name.clone(), scope)));
            let source = languages::with_numpy_if_needed(submission.source, languages)?;
            found.solutions.push(Solution::new(name, source, Expectation(submission.rules)));
        }
    }
    if !found.solutions.iter().any(|solution| solution.name.starts_with("accepted/")) {
        doubts.push(Doubt::NoAcceptedSubmission);
    }
    let names: Vec<_> = found.solutions.iter().map(|solution| &*solution.name).collect();
    for glob in globs.keys() {
        doubts.extend(unmatched_glob_doubt(
            NameGlob::try_from(glob.clone())?,
            "submission",
            &names,
        ));
    }
    let names: Vec<_> = case_set.cases().iter().map(|case| &*case.name).collect();
    let rules = found.solutions.iter().flat_map(|solution| &solution.expected.0);
    doubts
        .extend(rules.filter_map(|rule| unmatched_glob_doubt(rule.cases.clone()?, "case", &names)));
    Ok(found)
}

/// Adds a doubt if a submission's rules allow every result, and one if the package forbids its
/// language.
fn note_oddities(
    name: &str,
    submission: &Submission,
    languages: &Languages,
    metadata: &Metadata,
    doubts: &mut Vec<Doubt>,
) -> Result<()> {
    if submission.rules.iter().all(asks_nothing) {
        doubts.push(Doubt::AnyVerdictAllowed(name.into()));
    }
    if let Some(code) = forbidden_language(&submission.source, languages, metadata)? {
        doubts.push(Doubt::ForbiddenLanguage(name.into(), code));
    }
    Ok(())
}

/// Whether every possible result meets `rule`.
fn asks_nothing(rule: &Rule) -> bool {
    let permits_all = Verdict::JUDGED.iter().all(|verdict| rule.permitted.contains(verdict));
    permits_all && rule.required.is_empty() && rule.message.is_none() && rule.score.is_none()
}

/// Returns the name of the language of `source` if `problem.yaml` does not allow that language.
fn forbidden_language(
    source: &Source,
    languages: &Languages,
    metadata: &Metadata,
) -> Result<Option<String>> {
    if metadata.languages.is_empty() {
        return Ok(None);
    }
    let Ok(files) = source.files(languages)? else { return Ok(None) };
    let is_allowed = |code: &String| code == "all" || files.language.is_called(code);
    Ok((!metadata.languages.iter().any(is_allowed)).then(|| files.language.name.clone()))
}

/// Returns a doubt if the glob `scope` matches none of `names`. `kind` says, for the message, what
/// they are the names of. If the glob resembles one of the names or one of their folders, it is
/// reported as misspelt. Otherwise it is reported only as unused, as it may be left over from a
/// template.
fn unmatched_glob_doubt(scope: NameGlob, kind: &'static str, names: &[&str]) -> Option<Doubt> {
    if names.iter().any(|name| scope.covers(name)) {
        return None;
    }
    let glob = String::from(scope);
    let folders =
        names.iter().flat_map(|name| name.match_indices('/').map(|(end, _)| &name[..end]));
    Some(match nearest(glob.trim_end_matches(['/', '*']), folders.chain(names.iter().copied())) {
        Some(meant) => Doubt::MisspeltGlob(glob.clone(), kind, meant.into()),
        None => Doubt::IdleGlob(glob, kind),
    })
}
