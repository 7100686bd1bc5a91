//! Describes a problem's settings, helpers, cases and solutions by digests, so that a run against a
//! baseline can tell a reviewer what was edited. No verdict depends on these digests.

use super::helper::HelperRole;
use super::{Judge, generation};
use crate::comparison::Comparison;
use crate::files::{hash_of, name_of};
use crate::language::Source;
use crate::model::{CaseContents, Definition, Millis, SolutionContents};
use crate::problem::{Case, CaseRules, Origin, Solution};
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::PathBuf;

/// How many hex digits of a digest are kept. A report holds several for each case.
const DIGEST_LENGTH: usize = 16;

impl Judge<'_> {
    /// Describes the problem. Only the cases that this judge has selected get their contents.
    pub fn definition(&self) -> Definition {
        let (problem, parts) = (self.problem, self.problem.identity_parts());
        let limits = [
            ("time limit", Millis::from(self.runner.time_limit).to_string()),
            ("memory limit", self.runner.memory_limit.to_string()),
        ];
        let settings = limits.into_iter().chain(problem.settings_in_words());
        let format = problem.input_format.as_ref().map(|format| &format.description);
        let digests =
            [("input format", short(&format)), ("way of building", short(&parts.building))];
        let mut cases: BTreeMap<_, _> =
            problem.case_set.cases().iter().map(|case| (case.name.clone(), None)).collect();
        cases.extend(self.cases.iter().map(|case| (case.name.clone(), self.case_contents(case))));
        Definition {
            settings: settings.map(|(name, value)| (name.into(), value)).collect(),
            digests: digests.map(|(name, digest)| (name.into(), digest)).into(),
            all_settings: short(&parts.judging),
            helpers: self.helper_digests(),
            cases,
            ..Definition::default()
        }
    }

    /// Returns the digests of a case's parts, or `None` if a file is not there.
    pub fn case_contents(&self, case: &Case) -> Option<CaseContents> {
        let [input, answer] = match self.problem.trusted_checksums(case) {
            Some(sums) => sums.map(|sum| Some(sum.to_owned())),
            None => {
                let cache = &self.options.toolchains.cache;
                let text =
                    |file: &PathBuf| cache.text_digest_of(self.problem.text_rules.input(file));
                let answer = case.answer.as_ref().map(text).transpose().ok()?;
                [Some(self.digest_of_files(case, [&case.input].into_iter())?), answer]
            }
        };
        Some(CaseContents {
            input: short(&input?),
            answer: answer.as_ref().map(short),
            rules: self.digest_of_own_rules(&case.rules),
            bytes: case.input.metadata().map_or(0, |file| file.len()),
        })
    }

    /// Returns a digest of a case's rules for validators and checkers. The comparison is left out
    /// if it is the problem's own, and the groups are left out if the problem has scores. An edit
    /// to either is then reported once, and not for each case.
    fn digest_of_own_rules(&self, rules: &CaseRules) -> String {
        let is_usual = rules.comparison == self.problem.case_set.usual_rules.comparison;
        let comparison = if is_usual { Comparison::default() } else { rules.comparison };
        let mut own = CaseRules { comparison, ..rules.clone() };
        if self.problem.scores.is_some() {
            (own.groups, own.testset) = Default::default();
        }
        let own = own.identity_parts();
        short(&(is_usual, own.validators, own.checkers))
    }

    /// Returns the digests of a solution's own code, and of the other files among `inputs`, which
    /// are those that it was built from.
    pub fn solution_contents(&self, solution: &Solution, inputs: &[PathBuf]) -> SolutionContents {
        let own = match &solution.origin {
            Origin::Source { path, .. } | Origin::Outputs(path) => {
                self.digests_in(&Source::at(path))
            }
            Origin::Command(line) => vec![line.clone()],
        };
        let mut others = self.digests_of(inputs);
        others.retain(|digest| !own.contains(digest));
        SolutionContents { source: short(&own), includes: short(&others) }
    }

    /// Returns the digest of each helper by its role and its name. The digest of a generator or a
    /// reference covers only its own files, since the effect of any other edit shows in the cases.
    fn helper_digests(&self) -> BTreeMap<String, BTreeMap<String, String>> {
        let problem = self.problem;
        let recipes = problem.case_set.cases().iter().filter_map(|case| case.recipe.as_deref());
        let generator = problem.generator.as_ref().map(|call| Source::helper_at(call.program()));
        let mut sources = generation::programs_of(recipes);
        sources.extend(generator.iter().map(|source| (HelperRole::Generator, source)));
        sources.extend(problem.reference.iter().map(|source| (HelperRole::Reference, source)));
        sources.extend(problem.method.checkers().iter().map(|it| (HelperRole::Checker, it)));
        sources.extend(problem.method.interactor().map(|it| (HelperRole::Interactor, it)));
        sources.extend(problem.validators.iter().map(|it| (HelperRole::Validator, it)));
        sources.extend(problem.score_grader().map(|it| (HelperRole::ScoreGrader, it)));

        let built: Vec<_> = self.programs.judging_helpers().collect();
        let mut helpers = BTreeMap::<String, BTreeMap<_, _>>::new();
        for (role, source) in sources {
            let name = name_of(&source.path);
            let helper = built.iter().find(|helper| helper.role == role && helper.name == name);
            let mut digests = self.digests_of(helper.map_or(&[], |helper| &helper.program.inputs));
            digests.extend(self.digests_in(source));
            digests.sort();
            digests.dedup();
            helpers.entry(role.to_string()).or_default().insert(name, short(&digests));
        }
        helpers
    }

    /// Returns the sorted digests of a source's own files.
    fn digests_in(&self, source: &Source) -> Vec<String> {
        let (folder, names) = source.listing().unwrap_or_default();
        self.digests_of(&Vec::from_iter(names.iter().map(|name| folder.join(name))))
    }

    /// Returns the sorted digests of those of `files` that can be read.
    fn digests_of(&self, files: &[PathBuf]) -> Vec<String> {
        let cache = &self.options.toolchains.cache;
        let mut digests: Vec<_> = files.iter().flat_map(|file| cache.digest_of(file)).collect();
        digests.sort();
        digests
    }
}

fn short(facts: &impl Debug) -> String {
    hash_of(facts).to_hex()[..DIGEST_LENGTH].into()
}
