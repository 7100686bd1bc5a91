//! `submissions/`: which there are, and which are left out.

use super::metadata::Metadata;
use super::rules::Submission;
use super::{languages, names};
use crate::files::name_of;
use crate::language::{Languages, Source};
use crate::model::{Expectation, Rule, Scope, Verdict};
use crate::problem::formats::yaml;
use crate::problem::notices::{Notices, Weight};
use crate::problem::overlay::Constants;
use crate::problem::solution::Solution;
use crate::problem::test_set::TestSet;
use anyhow::{Context, Result};
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Default)]
pub struct Submissions {
    pub solutions: Vec<Solution>,
    /// Each one's name, with cases on which its time bounds the limit; `None` stands for all.
    pub timed: Vec<(String, Option<Scope>)>,
    /// The names of those that are marked `model_solution`.
    pub models: Vec<String>,
}

pub fn read(
    root: &Path,
    languages: &Languages,
    metadata: &Metadata,
    tests: &TestSet,
    breaking_groups: &BTreeSet<String>,
    notices: &mut Notices,
) -> Result<Submissions> {
    let home = root.join("submissions");
    let file = home.join("submissions.yaml");
    let globs = yaml::read(&file, &Constants::new()).with_context(|| file.display().to_string())?;
    if home.join("submissions.yml").exists() {
        notices
            .add(Weight::Gap, "submissions.yml is not read: the format calls it submissions.yaml");
    }
    let mut found = Submissions::default();
    for folder in names::programs(&home, languages)? {
        let folder_name = name_of(&folder);
        if !folder.is_dir() {
            let text =
                format!("submissions/{folder_name} is left out: it is in no verdict's folder");
            notices.add(Weight::MissedSolution, text);
        }
        for path in names::programs(&folder, languages)? {
            let name = format!("{folder_name}/{}", name_of(&path));
            let mut submission = Submission::read(&name, &path, &globs, metadata)
                .with_context(|| format!("the rules for {}", path.display()))?;
            if submission.rules.is_empty() {
                let text =
                    format!("submissions/{name} is left out: nothing says what its folder expects");
                notices.add(Weight::MissedSolution, text);
                continue;
            }
            // The other folders' rules already allow all that may follow their first failure, or
            // ask for a verdict that may only come later.
            if folder_name == "wrong_answer" {
                for rule in &mut submission.rules {
                    rule.breaking_groups.clone_from(breaking_groups);
                }
            }
            note_oddities(&name, &submission, languages, metadata, notices)?;
            found.models.extend(submission.is_model.then(|| name.clone()));
            found.timed.extend(submission.timed.into_iter().map(|scope| (name.clone(), scope)));
            let source = languages::with_numpy_if_needed(submission.source, languages)?;
            found.solutions.push(Solution::new(name, source, Expectation(submission.rules)));
        }
    }
    if !found.solutions.iter().any(|solution| solution.name.starts_with("accepted/")) {
        let text =
            "submissions/accepted has no submission, so nothing shows that the cases can be passed";
        notices.add(Weight::MissedSolution, text);
    }
    for text in idle_globs(&globs, &found.solutions, tests)? {
        notices.add(Weight::Advice, text);
    }
    Ok(found)
}

fn note_oddities(
    name: &str,
    submission: &Submission,
    languages: &Languages,
    metadata: &Metadata,
    notices: &mut Notices,
) -> Result<()> {
    if submission.rules.iter().all(asks_nothing) {
        let text = format!("submissions.yaml lets {name} get any verdict, so it cannot fail");
        notices.add(Weight::Advice, text);
    }
    if let Some(code) = forbidden_language(&submission.source, languages, metadata)? {
        let text = format!("{name} is in {code}, which is not among the problem's languages");
        notices.add(Weight::Advice, text);
    }
    Ok(())
}

fn asks_nothing(rule: &Rule) -> bool {
    let permits_all = Verdict::JUDGED.iter().all(|verdict| rule.permitted.contains(verdict));
    permits_all && rule.required.is_empty() && rule.message.is_none() && rule.score.is_none()
}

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

/// A warning for each glob that matches no submission or no case.
fn idle_globs(
    globs: &Map<String, Value>,
    solutions: &[Solution],
    tests: &TestSet,
) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for glob in globs.keys() {
        let scope = Scope::try_from(glob.clone())?;
        if !solutions.iter().any(|solution| scope.covers(&solution.name)) {
            warnings.push(format!("submissions.yaml: {glob} matches no submission"));
        }
    }
    let rules = solutions.iter().flat_map(|solution| &solution.expected.0);
    for scope in rules.filter_map(|rule| rule.cases.clone()) {
        if !tests.cases().iter().any(|case| scope.covers(&case.name)) {
            warnings.push(format!("submissions.yaml: {} matches no case", String::from(scope)));
        }
    }
    Ok(warnings)
}
