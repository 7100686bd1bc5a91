//! Says when two runs are alike, by giving identities to a judge's conditions, to programs and to
//! cases. It adds what is known after building to what `problem/identity.rs` lists.

use super::options::JudgeOptions;
use super::programs::builder::BuiltSolution;
use super::runner::CaseRunner;
use super::{Judge, generation};
use crate::build::Program;
use crate::files::{digest, files_below, hash_of};
use crate::model::Doubt;
use crate::problem::{Case, Recipe, Selection, describe_source};
use anyhow::Result;
use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

/// How long a program's identity, the text by which it is recognised as unchanged, must stay valid:
/// only during this command, or also in later commands and other checkouts.
#[derive(Clone, Copy, PartialEq)]
pub enum IdentityScope {
    /// The identity holds while this command runs.
    OneRun,
    /// The identity holds on any day and in any checkout. A program has such an identity only if
    /// all the code that it runs is known.
    Lasting,
}

impl IdentityScope {
    /// Returns a program's identity for this scope, or `None` if it has none.
    pub fn identity_of(self, program: &Program) -> Option<&String> {
        match self {
            Self::OneRun => Some(&program.identity),
            Self::Lasting => program.lasting_identity.as_ref(),
        }
    }
}

impl Judge<'_> {
    /// Returns a text that identifies how this judge judges: its helpers, limits and settings. Two
    /// judges with the same text treat a solution on a case alike. `scope` says whether the text
    /// must stay valid after this command. The error names a program that cannot be identified.
    pub fn conditions(&self, scope: IdentityScope) -> Result<String, String> {
        let CaseRunner {
            problem,
            time_limit,
            memory_limit,
            needs_answers,
            helpers,
            // Only the runners that a search derives from the judge's own have these set.
            takes_output_as_answer: _,
            skips_checkers: _,
            // A case that could not be made has no identity, and no result to keep.
            spoiled: _,
            executor: _,
            machine: _,
            failures: _,
        } = &self.runner;
        let JudgeOptions {
            debug,
            toolchains,
            jobs: _,
            fail_fast: _,
            compares_outputs: _,
            records_passes: _,
            precompiles_when_idle: _,
            urgent: _,
            progress: _,
        } = self.options;
        let helpers = helpers.as_ref().map_err(|_| "a helper")?;
        let mut programs = Vec::new();
        for helper in helpers.method.programs().chain(&helpers.validators) {
            let identity = scope.identity_of(&helper.program).ok_or(helper.to_string())?;
            programs.push((helper.role, &helper.name, identity, helper.asks_for_group));
        }
        // Two builds of cpjudge may share a version number and still judge differently.
        let binary = || toolchains.cache.digest_of(&std::env::current_exe().ok()?).ok();
        let version = if scope == IdentityScope::Lasting {
            binary().ok_or("cpjudge itself")?
        } else {
            String::new()
        };
        let settings = (problem.identity_parts().judging, problem.wanted_messages());
        Ok(format!(
            "{:?}",
            (version, programs, time_limit, memory_limit, needs_answers, debug, settings)
        ))
    }

    /// Returns a digest of a case's input, answer, attached files and rules for running a solution,
    /// or `None` if a file cannot be read. If the package's checksums for the case are trusted,
    /// only they are hashed. Reports store the digest, so the way it is computed must not change.
    pub fn case_digest(&self, case: &Case) -> Option<String> {
        if let Some(sums) = self.problem.trusted_checksums(case) {
            return digest(sums.join(" ").as_bytes()).ok();
        }
        self.digest_of_files(case, case.files())
    }

    /// Returns a digest of `files`, the case's attached files, and the case's rules for a solution.
    pub(super) fn digest_of_files<'a>(
        &self,
        case: &Case,
        files: impl Iterator<Item = &'a PathBuf>,
    ) -> Option<String> {
        let mut parts = vec![case.rules.identity_parts().solution];
        for file in files {
            // As clean text, so that other line ends do not make another case.
            parts.push(
                self.options
                    .toolchains
                    .cache
                    .text_digest_of(self.problem.text_rules.input(file))
                    .ok()?,
            );
        }
        if let Some(folder) = &case.rules.files {
            for file in files_below(folder).ok()? {
                parts.push(File::open(folder.join(&file)).and_then(digest).ok()?);
                parts.push(file.display().to_string());
            }
        }
        digest(parts.join("\0").as_bytes()).ok()
    }

    /// Returns a case's identity: its [`Self::case_digest`], how it is validated and checked, and
    /// its name, which a checker can see.
    pub fn case_identity(&self, case: &Case) -> Option<String> {
        Some(with_rules(case, self.case_digest(case)?))
    }

    /// Returns the files, other than the system's, that the judge's programs were built from.
    pub fn built_from(&self) -> impl Iterator<Item = &PathBuf> {
        self.programs.inputs().chain(&self.generator_inputs)
    }

    /// Returns a digest of a solution's sources and flags. Unlike a built program's identity, it is
    /// the same on machines with different compilers.
    pub fn portable_identity(&self, built: &BuiltSolution) -> String {
        let source = built.solution.source().map(describe_source);
        hash_of(&(
            self.problem.identity_parts().building,
            source,
            self.contents(built.built.inputs()),
        ))
        .to_string()
    }

    /// Returns a digest of a whole run on `cases`: its settings, programs and cases. The digest is
    /// the same on every machine, so it shows whether shards belong to one run. `cases` includes
    /// the cases of the other shards. A doubt is also returned for each helper, and each
    /// solution given as a command, that could differ between shards without changing the digest.
    pub fn portable_identity_of_run(&self, cases: &Selection) -> Result<(String, Vec<Doubt>)> {
        let (identity_parts, cases) =
            (self.problem.identity_parts(), self.problem.case_set.selected(cases));
        let mut facts =
            vec![identity_parts.judging, identity_parts.scoring, self.options.debug.to_string()];
        facts.extend(identity_parts.helpers.into_iter().map(describe_source));
        facts.push(self.contents(self.programs.helper_inputs()));
        let helpers = self.programs.judging_helpers();
        let mut programs: Vec<_> =
            helpers.map(|helper| (helper.to_string(), &helper.program)).collect();
        for built in &self.programs.solutions {
            let (name, expected) =
                (&built.solution.name, serde_json::json!(built.solution.expected));
            facts.push(format!("{name} {expected} {}", self.portable_identity(built)));
            programs.extend(
                built
                    .program()
                    .filter(|_| built.solution.source().is_none())
                    .map(|program| (name.clone(), program)),
            );
        }
        facts.extend(self.portable_cases(&cases)?);
        programs.retain(|(_, program)| {
            program.lasting_identity.is_none() && program.ready_outputs.is_none()
        });
        Ok((
            hash_of(&facts).to_string(),
            programs.into_iter().map(|(name, _)| Doubt::ShardsNotCompared(name)).collect(),
        ))
    }

    /// Returns texts that identify these cases and their generators on any machine. A generated
    /// case is normally identified by its recipe, so it need not be generated for this. But if a
    /// program in the recipe may run code that cpjudge does not know of, the case is generated now
    /// and identified by its files.
    fn portable_cases(&self, cases: &[&Case]) -> Result<Vec<String>> {
        let sources =
            generation::programs_of(cases.iter().filter_map(|case| case.recipe.as_deref()));
        let (mut facts, mut unknown) = (Vec::new(), HashSet::new());
        for ((_, source), helper) in sources.iter().zip(self.programs.build_helpers(&sources)?) {
            facts.extend([describe_source(source), self.contents(&helper.program.inputs)]);
            unknown.extend(helper.program.lasting_identity.is_none().then_some(&source.path));
        }
        let is_known =
            |recipe: &&Recipe| recipe.programs().all(|source| !unknown.contains(&source.path));
        let is_unknown =
            |case: &&Case| case.recipe.as_deref().is_some_and(|recipe| !is_known(&recipe));
        self.make(&Vec::from_iter(cases.iter().copied().filter(is_unknown)))?;
        for case in cases {
            let recipe = case.recipe.as_deref().filter(is_known);
            let generation = recipe.and_then(|recipe| recipe.generation.as_ref());
            let runs = recipe.into_iter().flat_map(Recipe::runs);
            let answer =
                case.answer.iter().filter(|_| recipe.is_none_or(Recipe::keeps_stored_answer));
            // A file that cannot be read is reported when it is judged.
            let stored = self.digest_of_files(
                case,
                generation.is_none().then_some(&case.input).into_iter().chain(answer),
            );
            facts.push(with_rules(
                case,
                (stored, Vec::from_iter(runs.map(|run| (&run.name, &run.tries, &run.input)))),
            ));
        }
        Ok(facts)
    }

    /// Joins the digests of these files, leaving out any that cannot be read.
    fn contents<'a>(&self, files: impl IntoIterator<Item = &'a PathBuf>) -> String {
        files
            .into_iter()
            .filter_map(|file| self.options.toolchains.cache.digest_of(file).ok())
            .collect()
    }
}

/// Hashes `contents` together with a case's name and its rules for validators and checkers.
fn with_rules(case: &Case, contents: impl std::fmt::Debug) -> String {
    let rules = case.rules.identity_parts();
    hash_of(&(&case.name, rules.validators, rules.checkers, contents)).to_string()
}
