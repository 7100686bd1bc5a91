//! Lists what a problem's results depend on. The caches, `--reuse`, `--base`, shards, `--watch` and
//! the guard against overwriting all read it from here. No struct is taken apart with `..`, so a
//! new field does not compile until it has its place.

use super::case_set::{Case, CaseRules, Store};
use super::sources::solution::Solution;
use super::{Problem, ProblemLimits, TextRules, TimeLimit};
use crate::files::digest;
use crate::language::{BuildOptions, Language, Source};
use crate::model::Millis;
use std::fs::File;
use std::path::{Path, PathBuf};

/// The settings, programs and files that a problem's results depend on. The settings are described
/// as text that holds no path and no date.
pub struct IdentityParts<'a> {
    /// The settings that a generated case's validation and answer depend on.
    pub making: String,
    /// The settings that one run's verdict depends on, but for the time limit.
    pub judging: String,
    /// The settings that say how programs are built. A built program's identity covers these.
    pub building: String,
    /// The stated time limit and the scoring.
    pub scoring: String,
    /// The programs that judge: checkers, interactors, validators and the score grader.
    pub helpers: Vec<&'a Source>,
    /// The reference, the main solution and the generator, which `stress` uses.
    other_programs: Vec<Source>,
    /// The other files that the problem is read from: inherited configs, an archive of cases, the
    /// input format and a package's settings.
    other_files: Vec<&'a Path>,
}

/// A case's rules of judging as three texts: the rules that affect the solution, the validators and
/// the checkers. The texts are compared to tell whether an earlier result still holds. They leave
/// out the extra files that the case puts in working folders.
#[derive(PartialEq)]
pub struct RuleParts {
    pub solution: String,
    pub validators: String,
    pub checkers: String,
}

impl Problem {
    /// Collects the settings, programs and files that the problem's results depend on.
    pub fn identity_parts(&self) -> IdentityParts<'_> {
        let Self {
            method,
            validators,
            scores,
            generator,
            reference,
            main_solution,
            grader,
            input_format,
            other_configs,
            protocol,
            files,
            run_rules,
            sandbox,
            languages,
            build_options,
            text_rules: TextRules { raw, ignore },
            limits: ProblemLimits { time, memory, output, helper_time },
            // Each case and each solution has an identity of its own.
            case_set,
            solutions: _,
            overlay: _,
            // These say where the problem is, and what it is called.
            name: _,
            root: _,
            solutions_folder: _,
            extent: _,
            round_names: _,
            tree_copy: _,
            _scratch: _,
            // These say how a run goes about its work, and change no result.
            policy: _,
            time_margins: _,
            reuse: _,
            validators_are_optional: _,
            doubts: _,
        } = self;
        let format = input_format.as_ref().map(|declared| &declared.description);
        let making = format!("{:?}", (sandbox, raw, protocol, files, format));
        let scale = scores.as_ref().map(|scores| (scores.scale, scores.scoring.heuristic));
        let roles = (method.is_interactive(), method.checkers().len(), validators.len());
        let BuildOptions { flags, local, languages: own_languages } = build_options;
        let anywhere = |language: &Language| Language {
            config_folders: Default::default(),
            ..language.clone()
        };
        let languages: Vec<_> = languages.all().iter().chain(own_languages).map(anywhere).collect();
        let stated_time = if let TimeLimit::Fixed(limit) = time { Some(limit) } else { None };

        let generator = generator.as_ref().map(|call| Source::helper_at(call.program()));
        let archive =
            if let Store::Packed { archive, .. } = &case_set.store { Some(archive) } else { None };
        let other_files = (other_configs.iter().chain(archive))
            .chain(input_format.iter().map(|declared| &declared.path))
            .chain(case_set.settings_files.iter().map(|(file, _)| file));
        IdentityParts {
            judging: format!(
                "{making} {:?}",
                (memory, output, helper_time, ignore, run_rules, scale, roles)
            ),
            making,
            building: format!("{:?}", (&flags.groups, local, languages, grader.is_some())),
            scoring: format!("{:?}", (stated_time, self.scoring())),
            helpers: method.programs().chain(validators).chain(self.score_grader()).collect(),
            other_programs: reference
                .iter()
                .chain(main_solution)
                .cloned()
                .chain(generator)
                .collect(),
            other_files: other_files.map(PathBuf::as_path).collect(),
        }
    }

    /// Returns the settings that are simple enough to show, each with its value in words. Changes
    /// to the others are found by comparing the [`IdentityParts`].
    pub fn settings_in_words(&self) -> Vec<(&'static str, String)> {
        let or_none = |words: String| if words.is_empty() { "none".into() } else { words };
        let on_or_off = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let stream = |file: &Option<String>| file.clone().unwrap_or("standard".into());
        let ignored: Vec<_> = self.text_rules.ignore.iter().map(|it| format!("`{it}`")).collect();
        vec![
            ("comparison", self.case_set.usual_rules.comparison.to_string()),
            ("output limit", self.limits.output.map_or("default".into(), |it| it.to_string())),
            ("time limit of helpers", Millis::from(self.limits.helper_time).to_string()),
            ("ignored text", or_none(ignored.join(", "))),
            ("protocol", format!("{:?}", self.protocol).to_lowercase()),
            ("input file", stream(&self.files.input)),
            ("output file", stream(&self.files.output)),
            ("raw", on_or_off(self.text_rules.raw)),
            ("sandbox", on_or_off(self.sandbox)),
        ]
    }

    /// Returns the paths of the problem's files, whether or not this run uses them: cases, sources,
    /// inherited configs and other files of settings. Files that the programs include or import are
    /// left out, as they are known only after the build.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let (identity_parts, cases) = (self.identity_parts(), self.case_set.cases());
        let mut files: Vec<_> = cases.iter().flat_map(Case::files).cloned().collect();
        let solutions = self.solutions.iter().filter_map(Solution::path);
        files.extend(solutions.chain(identity_parts.other_files).map(PathBuf::from));
        let recipes = cases.iter().flat_map(|case| &case.recipe);
        files.extend(recipes.clone().flat_map(|recipe| recipe.stored.iter().flatten()).cloned());
        let recipes = recipes.flat_map(|recipe| recipe.programs());
        let mut sources: Vec<_> =
            self.solutions.iter().filter_map(Solution::source).chain(recipes).collect();
        sources.extend(identity_parts.helpers.into_iter().chain(&identity_parts.other_programs));
        sources.sort_by_key(|source| &source.path);
        sources.dedup_by_key(|source| &source.path);
        for source in sources {
            files.extend(source.gathered_from.values().chain(&source.original).cloned());
            if let Ok((folder, names)) = source.listing() {
                files.extend(names.iter().map(|name| folder.join(name)));
            }
        }
        files
    }
}

impl CaseRules {
    /// Describes the rules as one text each for the solution, the validators and the checkers.
    pub fn identity_parts(&self) -> RuleParts {
        let Self {
            comparison,
            takes_any_output,
            solution_arguments,
            checker_arguments,
            sole_checker,
            validator_arguments,
            validations,
            allowed_score,
            testset,
            groups,
            // Their contents are part of the case's digest.
            files: _,
        } = self;
        RuleParts {
            solution: format!("{solution_arguments:?}"),
            validators: format!("{:?}", (validator_arguments, validations, testset, groups)),
            checkers: format!(
                "{:?}",
                (
                    comparison,
                    takes_any_output,
                    checker_arguments,
                    sole_checker,
                    allowed_score,
                    testset,
                    groups
                )
            ),
        }
    }
}

/// Describes a source's own files and how it is built, in a text that is the same in every
/// checkout.
pub fn describe_source(source: &Source) -> String {
    let Source { language, entry, flags, path: _, original: _, gathered_from: _ } = source;
    // What a folder of headers holds counts among the files that a program was built from.
    let flags: Vec<_> = flags.iter().filter(|flag| !Path::new(flag).is_absolute()).collect();
    let (folder, names) = source.listing().unwrap_or_default();
    let content = |name: &PathBuf| File::open(folder.join(name)).and_then(digest).ok();
    let files: Vec<_> = names.iter().map(|name| (name, content(name))).collect();
    format!("{:?}", (language, entry, flags, files))
}
