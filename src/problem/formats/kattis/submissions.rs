//! `submissions/`, and what its folders and `submissions.yaml` expect.

use super::metadata::Metadata;
use super::yaml::{self, text, words};
use crate::files::{entries, name_of, read_text};
use crate::language::Source;
use crate::model::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
use crate::model::{Expectation, Rule, Scope, Verdict};
use crate::problem::formats::Place;
use crate::problem::overlay::Constants;
use crate::problem::solution::{self, Solution, programs_in};
use crate::problem::test_set::TestSet;
use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};
use std::path::Path;

/// In these, an `@EXPECTED_RESULTS@` comment is ignored.
const CLASSIC_FOLDERS: [&str; 4] =
    ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];
/// In a rule, any other key is a glob over cases.
const RULE_KEYS: &[&str] = &[
    "permitted",
    "required",
    "message",
    "score",
    "use_for_time_limit",
    "language",
    "entrypoint",
    "authors",
    "model_solution",
];

#[derive(Default)]
pub struct Submissions {
    pub solutions: Vec<Solution>,
    /// Each one's name, with cases on which its time bounds the limit; `None` stands for all.
    pub timed: Vec<(String, Option<Scope>)>,
}

pub fn read(
    place: &Place,
    metadata: &Metadata,
    tests: &TestSet,
    warnings: &mut Vec<String>,
) -> Result<Submissions> {
    let home = place.root.join("submissions");
    let file = home.join("submissions.yaml");
    let globs = yaml::read(&file, &Constants::new()).with_context(|| file.display().to_string())?;
    let mut found = Submissions::default();
    for folder in entries(&home)? {
        for path in programs_in(&folder, place.languages)? {
            let name = format!("{}/{}", name_of(&folder), name_of(&path));
            let submission = Submission::read(&name, &path, &globs, metadata.legacy)
                .with_context(|| format!("the rules for {}", path.display()))?;
            if submission.rules.is_empty() {
                warnings.push(format!(
                    "submissions/{name} is skipped: nothing says what its folder expects"
                ));
                continue;
            }
            found.timed.extend(submission.timed.into_iter().map(|scope| (name.clone(), scope)));
            let expected = Expectation(submission.rules);
            found.solutions.push(Solution::new(name, submission.source, expected));
        }
    }
    warnings.extend(idle_globs(&globs, &found.solutions, tests)?);
    Ok(found)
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

struct Submission {
    source: Source,
    rules: Vec<Rule>,
    timed: Vec<Option<Scope>>,
}

impl Submission {
    fn read(name: &str, path: &Path, globs: &Map<String, Value>, legacy: bool) -> Result<Self> {
        let folder = name.split('/').next().unwrap_or_default();
        let mut submission =
            Self { source: Source::at(path), rules: Vec::new(), timed: Vec::new() };
        let comment = if CLASSIC_FOLDERS.contains(&folder) { None } else { rule_in_comment(path)? };
        let default = comment.or(folder_rule(folder, legacy));
        let mut sets_no_limit = legacy && folder != "accepted";
        // A key that is exactly the folder's name changes its defaults. Any other adds a rule.
        if let Some(rule) = &default
            && !globs.contains_key(folder)
        {
            submission.add(rule.clone(), &Value::Null)?;
        }
        for (glob, keys) in globs {
            if !Scope::try_from(glob.clone())?.covers(name) {
                continue;
            }
            let changed = default.clone().filter(|_| glob == folder);
            submission.add(changed.unwrap_or(Rule::new(Verdict::JUDGED, &[])), keys)?;
            let source = &mut submission.source;
            source.language = keys.get("language").map(text).or(source.language.take());
            source.entry = keys.get("entrypoint").map(text).or(source.entry.take());
            sets_no_limit |= keys["use_for_time_limit"] == "false";
        }
        if sets_no_limit {
            submission.timed.clear();
        }
        Ok(submission)
    }

    /// Adds `rule` as changed by `keys`, and a further rule for each glob among them.
    fn add(&mut self, mut rule: Rule, keys: &Value) -> Result<()> {
        if let Some(list) = keys.get("permitted") {
            rule.permitted = verdicts_in(words(list))?;
        }
        if let Some(list) = keys.get("required") {
            rule.required = verdicts_in(words(list))?;
        }
        rule.message = keys.get("message").map(text);
        let bounds_time = match keys.get("use_for_time_limit").map(text).as_deref() {
            Some("false" | "upper") => false,
            Some("lower") => true,
            _ => !rule.permitted.contains(&Tle),
        };
        if bounds_time {
            self.timed.push(rule.cases.clone());
        }
        let is_about_all_cases = rule.cases.is_none();
        self.rules.push(rule);
        for (glob, keys) in keys.as_object().into_iter().flatten() {
            if RULE_KEYS.contains(&glob.as_str()) {
                continue;
            }
            ensure!(
                is_about_all_cases && keys.is_object(),
                "{glob} is not a key that a rule can have"
            );
            let cases = Some(glob.clone().try_into()?);
            self.add(Rule { cases, ..Rule::new(Verdict::JUDGED, &[]) }, keys)?;
        }
        Ok(())
    }
}

fn verdicts_in(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for name in names {
        verdicts.extend(verdicts_called(name.as_ref())?);
    }
    Ok(verdicts)
}

/// The format knows no MLE or OLE: both count as its RTE.
fn verdicts_called(name: &str) -> Result<&'static [Verdict]> {
    Ok(match &*name.trim().to_uppercase().replace('_', "-") {
        "AC" | "ACCEPTED" | "CORRECT" => &[Ac],
        "WA" | "WRONG-ANSWER" | "NO-OUTPUT" => &[Wa],
        "TLE" | "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Tle],
        "RTE" | "RUN-ERROR" | "RUN-TIME-ERROR" | "OUTPUT-LIMIT" => &[Re, Mle, Ole],
        _ => anyhow::bail!("{name} is not AC, WA, TLE or RTE"),
    })
}

/// DOMjudge's `@EXPECTED_RESULTS@:` comment.
fn rule_in_comment(path: &Path) -> Result<Option<Rule>> {
    let source = read_text(path).unwrap_or_default();
    let Some((_, rest)) = source.split_once("@EXPECTED_RESULTS@:") else { return Ok(None) };
    let list = rest.lines().next().unwrap_or_default();
    let names = list
        .split(|c: char| !c.is_alphabetic() && !"-_".contains(c))
        .filter(|name| !name.is_empty());
    // A compile error always fails a run here, so a submission that expects only that has no rule.
    let listed = verdicts_in(names.filter(|name| !name.to_uppercase().starts_with("COMPILE")))?;
    Ok((!listed.is_empty()).then(|| Rule::new(&[&[Ac], &listed[..]].concat(), &listed)))
}

/// Our own rule for the folder, widened where the format is more lenient.
fn folder_rule(folder: &str, legacy: bool) -> Option<Rule> {
    let mut rule = solution::folder_rule(folder)?;
    for verdicts in [&mut rule.permitted, &mut rule.required] {
        if verdicts.contains(&Re) {
            verdicts.retain(|verdict| ![Mle, Ole].contains(verdict));
            verdicts.extend([Mle, Ole]);
        }
    }
    match folder {
        "time_limit_exceeded" if legacy => rule.permitted.push(Wa),
        "run_time_error" if legacy => rule.permitted = Verdict::JUDGED.into(),
        _ => {}
    }
    Some(rule)
}
