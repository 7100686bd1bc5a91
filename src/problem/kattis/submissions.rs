//! `submissions/`, and what its folders and `submissions.yaml` expect.

use super::Package;
use super::yaml::{self, Constants, text, words};
use crate::files::{entries, name_of, read_text};
use crate::language::Source;
use crate::model::Verdict::{Ac, Mle, Ole, Re, Tle, Wa};
use crate::model::{Expectation, Rule, Scope, Verdict};
use crate::problem::solutions::{folder_rule, programs_in};
use crate::problem::{Origin, Solution};
use anyhow::{Context, Result, bail};
use serde_json::{Map, Value};
use std::path::Path;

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

pub struct Submission {
    pub solution: Solution,
    /// The cases on which its time bounds the limit from below; `None` stands for all.
    timed: Vec<Option<Scope>>,
}

impl Submission {
    pub fn must_be_in_time_on(&self, case: &str) -> bool {
        self.timed.iter().any(|scope| scope.as_ref().is_none_or(|scope| scope.covers(case)))
    }

    /// Adds `rule` as changed by `keys`, and a further rule for each glob among them.
    fn expect(&mut self, mut rule: Rule, keys: &Value) -> Result<()> {
        for (key, verdicts) in
            [("permitted", &mut rule.permitted), ("required", &mut rule.required)]
        {
            if let Some(listed) = keys.get(key) {
                *verdicts = words(listed)
                    .iter()
                    .map(|word| verdicts_called(word))
                    .collect::<Result<Vec<_>>>()?
                    .concat();
            }
        }
        rule.message = keys.get("message").map(text);
        let bounds_time = match keys.get("use_for_time_limit").map(text).as_deref() {
            Some("false" | "upper") => false,
            Some("lower") => true,
            _ => !rule.permitted.contains(&Tle),
        };
        self.timed.extend(bounds_time.then(|| rule.cases.clone()));
        let is_whole = rule.cases.is_none();
        self.solution.expected.0.push(rule);
        let globs = keys
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !RULE_KEYS.contains(&key.as_str()));
        for (glob, keys) in globs {
            if !is_whole || !keys.is_object() {
                bail!("{glob} is not a key that a rule can have");
            }
            self.expect(
                Rule { cases: Some(glob.clone().try_into()?), ..Rule::new(Verdict::JUDGED, &[]) },
                keys,
            )?;
        }
        Ok(())
    }
}

/// The format knows no MLE or OLE: both count as its RTE.
fn verdicts_called(name: &str) -> Result<&'static [Verdict]> {
    Ok(match &*name.trim().to_uppercase().replace('_', "-") {
        "AC" | "ACCEPTED" | "CORRECT" => &[Ac],
        "WA" | "WRONG-ANSWER" | "NO-OUTPUT" => &[Wa],
        "TLE" | "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Tle],
        "RTE" | "RUN-ERROR" | "RUN-TIME-ERROR" | "OUTPUT-LIMIT" => &[Re, Mle, Ole],
        _ => bail!("{name} is not AC, WA, TLE or RTE"),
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
    let verdicts =
        names.filter(|name| !name.to_uppercase().starts_with("COMPILE")).map(verdicts_called);
    let listed = verdicts.collect::<Result<Vec<_>>>()?.concat();
    Ok((!listed.is_empty()).then(|| Rule::new(&[&[Ac], &listed[..]].concat(), &listed)))
}

impl Package<'_> {
    pub fn submissions(&mut self) -> Result<Vec<Submission>> {
        let home = self.root.join("submissions");
        let file = home.join("submissions.yaml");
        let rules =
            yaml::read(&file, &Constants::new()).with_context(|| file.display().to_string())?;
        let mut submissions = Vec::new();
        for folder in entries(&home)? {
            for path in programs_in(&folder, self.languages)? {
                let submission = self.submission(&name_of(&folder), &path, &rules);
                submissions.extend(
                    submission.with_context(|| format!("the rules for {}", path.display()))?,
                );
            }
        }
        for glob in rules.keys() {
            let scope = Scope::try_from(glob.clone())?;
            if !submissions
                .iter()
                .any(|submission: &Submission| scope.covers(&submission.solution.name))
            {
                self.warnings.push(format!("submissions.yaml: {glob} matches no submission"));
            }
        }
        Ok(submissions)
    }

    fn folder_rule(&self, folder: &str) -> Option<Rule> {
        let mut rule = folder_rule(folder)?;
        for verdicts in
            [&mut rule.permitted, &mut rule.required].into_iter().filter(|set| set.contains(&Re))
        {
            verdicts.retain(|verdict| ![Mle, Ole].contains(verdict));
            verdicts.extend([Mle, Ole]);
        }
        match folder {
            "time_limit_exceeded" if self.metadata.legacy => rule.permitted.push(Wa),
            "run_time_error" if self.metadata.legacy => rule.permitted = Verdict::JUDGED.into(),
            _ => {}
        }
        Some(rule)
    }

    fn submission(
        &mut self,
        folder: &str,
        path: &Path,
        rules: &Map<String, Value>,
    ) -> Result<Option<Submission>> {
        let name = format!("{folder}/{}", name_of(path));
        let solution = Solution::at(name.clone(), path, Expectation(Vec::new()));
        let mut submission = Submission { solution, timed: Vec::new() };
        let mut source = Source::at(path);
        let classic =
            ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"].contains(&folder);
        let default =
            if classic { None } else { rule_in_comment(path)? }.or(self.folder_rule(folder));
        let mut sets_no_limit = self.metadata.legacy && folder != "accepted";
        // A key that is exactly the folder's name changes its defaults. Any other adds a rule.
        if let Some(rule) = default.as_ref().filter(|_| !rules.contains_key(folder)) {
            submission.expect(rule.clone(), &Value::Null)?;
        }
        for (glob, keys) in rules {
            if Scope::try_from(glob.clone())?.covers(&name) {
                let rule = default.clone().filter(|_| glob == folder);
                submission.expect(rule.unwrap_or(Rule::new(Verdict::JUDGED, &[])), keys)?;
                source.language = keys.get("language").map(text).or(source.language);
                source.entry = keys.get("entrypoint").map(text).or(source.entry);
                sets_no_limit |= keys["use_for_time_limit"] == "false";
            }
        }
        if submission.solution.expected.0.is_empty() {
            self.warnings.push(format!(
                "submissions/{name} is skipped: nothing says what its folder expects"
            ));
            return Ok(None);
        }
        if sets_no_limit {
            submission.timed.clear();
        }
        if let Origin::Source { source: built_from, .. } = &mut submission.solution.origin {
            *built_from = self.with_includes(source)?;
        }
        Ok(Some(submission))
    }
}
