//! Puts a problem together from its package and its settings.

use super::grader::Grader;
use super::input_format::InputFormat;
use super::layers::{self, Layered};
use super::method::Method;
use super::notices::{Notices, Weight};
use super::overlay::Overlay;
use super::package::{Package, TimeRule};
use super::request::Request;
use super::round::{Extent, Round};
use super::scores;
use super::settings::{CONFIG_FILE, Settings, Table};
use super::solution::{Origin, Solution, solutions_folder};
use super::test_set::{Case, CaseRules, Selection, TestSet};
use super::tuning::{tuning, unused_flags};
use super::{Derivation, NamedFiles, Problem, ProblemLimits, Reading, TimeLimit};
use crate::comparison::{Comparison, Tolerance};
use crate::files::{Scratch, name_of, place_of};
use crate::language::{Languages, Source};
use crate::model::Bytes;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);
const USUAL_MEMORY_LIMIT: Bytes = Bytes::mib(256);
const USUAL_HELPER_TIME_LIMIT: Duration = Duration::from_secs(10);

impl Problem {
    pub fn load(root: &Path, request: &Request) -> Result<Self> {
        Self::load_over(Settings::of_user()?, root, request)
    }

    /// For a command that uses no case, and that a fault among them should not stop. A sandbox
    /// must still know where the answers are.
    pub fn load_despite_cases(root: &Path, request: &Request) -> Result<Self> {
        Self::load(root, request).or_else(|error| {
            let bare = Self::load(root, &Request { skips_cases: true, ..request.clone() });
            bare.ok().filter(|problem| !problem.sandbox).ok_or(error)
        })
    }

    /// `user` is the lowest layer of settings.
    pub fn load_over(user: Settings, root: &Path, request: &Request) -> Result<Self> {
        resolve(root, layers::load(user, root, request)?, request)
    }

    pub fn require_cases(&self) -> Result<()> {
        let warnings: String =
            self.notices.0.iter().map(|notice| format!("\n  {}", notice.text)).collect();
        ensure!(
            !self.tests.cases().is_empty(),
            "no cases in {}{warnings}\n  a case is NAME.in with NAME.out: make one with `cpjudge add`, or pass --cases",
            self.tests.origin
        );
        Ok(())
    }

    pub fn require_solutions(&self) -> Result<()> {
        if !self.solutions.is_empty() {
            return Ok(());
        }
        let folder =
            std::path::absolute(solutions_folder(&self.root).unwrap_or(self.root.clone()))?;
        bail!("no solutions in {}; name a source file, or pass -c COMMAND", folder.display())
    }
}

pub(super) fn resolve(root: &Path, layered: Layered, request: &Request) -> Result<Problem> {
    let Layered { package, ref settings, languages, inherited_configs } = layered;
    let Package { mut notices, mut scratch, overlay, .. } = package;
    let mut tests = with_comparison(package.tests, settings);

    let checkers = match helper("checker", &settings.checker)? {
        Some(checker) => vec![checker],
        None if request.settings.compare.is_some() => Vec::new(),
        None => package.checkers,
    };
    let interactor = helper("interactor", &settings.interactor)?.or(package.interactor);
    let method = Method::new(interactor, checkers);
    let validator = helper("validator", &settings.validator)?;
    let validators_are_optional = validator.is_none();
    if validator.is_some() {
        tests = tests.map_cases(|case| Arc::make_mut(&mut case.rules).validations.clear());
    }
    let validators = validator.map_or(package.validators, |validator| vec![validator]);
    let generator = settings.generator.as_ref().map(|call| Source::helper_at(call.program()));
    let input_format = settings.input_format.as_deref().filter(|_| !request.skips_input_format);
    let reference = settings.reference.as_deref().map(Source::helper_at);
    if let (Method::Compare, None, Some(checker)) =
        (&method, settings.compare, package.foreign_checker)
    {
        bail!(
            "the cases are meant for {checker}, which cpjudge cannot call as it expects; pass --checker or --compare"
        );
    }
    for text in advice(&method, settings, &request.settings, &package.unused_helpers) {
        notices.add(Weight::Advice, text);
    }

    let is_judged = !(request.skips_scores || request.skips_cases || tests.cases().is_empty());
    let lacks_reference = |case: &Case| case.recipe.is_some() && case.answer.is_none();
    ensure!(
        !(is_judged
            && matches!(method, Method::Compare)
            && tests.cases().iter().any(lacks_reference)),
        "nothing writes the answers of the generated cases; name a solution as `reference` in {CONFIG_FILE}"
    );
    let mut scores = None;
    if is_judged {
        (scores, tests) = scores::resolve(package.scores, settings, &method, tests)?;
    }

    let mut adopt = |solution| with_overlay(solution, overlay.as_ref(), &languages, &mut scratch);
    let mut known = package.solutions.into_iter().map(&mut adopt).collect::<Result<Vec<_>>>()?;
    let name = settings.name.clone().unwrap_or(name_of(&root.canonicalize()?));
    let grader = settings.grader.as_ref().map(|folder| Grader::at(folder, &name)).transpose()?;
    let grader = grader.or(package.grader);
    let mut outsiders = package.outsiders;
    if let Some(grader) = &grader {
        known.retain(|solution| !solution.path().is_some_and(|path| grader.owns(path)));
        outsiders.retain(|path| !grader.owns(path));
    }
    ensure!(
        request.outputs.is_empty()
            || !(method.is_interactive() || package.terms.most_passes.is_some()),
        "an interactive or multi-pass problem needs a program, so --outputs cannot judge it"
    );
    let time = match (settings.time_limit, package.time_rule) {
        (None, Some(rule)) => TimeLimit::Derived(derivation(&rule, &known, &tests)),
        (limit, _) => TimeLimit::Fixed(limit.unwrap_or(USUAL_TIME_LIMIT)),
    };
    let round = match package.round {
        None if package.may_be_a_round && settings.groups.is_none() => {
            let named = request.solutions.iter().map(PathBuf::as_path);
            let sources = known.iter().filter_map(Solution::path).chain(named);
            let round = Round::of(&tests, sources.clone());
            if request.names_solutions()
                && let Some(doubt) = round.as_ref().and_then(|round| round.doubt(sources))
            {
                notices.add(Weight::Advice, doubt);
            }
            round
        }
        round => round,
    };
    let mut solutions = if request.names_solutions() {
        notices.forgive_missed_solutions();
        request.named_solutions(root, &known, adopt)?
    } else {
        let template = settings.template.as_deref().map(Source::at);
        let others = generator.iter().chain(&template).chain(&package.helpers_among_solutions);
        let helpers = || method.programs().chain(&validators).chain(others.clone());
        notices.append(unjudged_outsiders(&outsiders, helpers().chain(&reference)));
        without_helpers(known.clone(), helpers())
    };
    if package.groups_are_set_aside {
        notices
            .add(Weight::Advice, "the groups are made of other cases, so they give no scores here");
        scores::expect_no_scores(&mut solutions);
    } else if is_judged {
        let scoring = scores.as_ref().map(|scores| &scores.scoring);
        if let Some(Table(table)) = &settings.expect {
            scores::expect(table, root, scoring, &known, &mut solutions)?;
        }
        notices.append(scores::doubt_expectations(&solutions, scoring));
    }
    let extent = match round {
        Some(round) => {
            round.narrow(request.part.as_deref(), &mut tests, &mut solutions, &mut notices)
        }
        None => Extent::Whole,
    };
    notices.append(unused_flags(&request.settings, &solutions, &languages));

    Ok(Problem {
        name,
        root: root.into(),
        extent,
        files: named_files(settings, &method)?,
        tests,
        scores,
        solutions,
        tuning: tuning(settings, &languages)?,
        grader,
        languages,
        method,
        protocol: settings.protocol.unwrap_or_default(),
        reading: Reading {
            raw: settings.raw.unwrap_or(false),
            ignore: settings.ignore.clone().unwrap_or_default(),
        },
        limits: ProblemLimits {
            time,
            memory: settings.memory_limit.unwrap_or(USUAL_MEMORY_LIMIT),
            output: settings.output_limit,
            helper_time: settings.checker_time_limit.unwrap_or(USUAL_HELPER_TIME_LIMIT),
        },
        terms: package.terms,
        sandbox: settings.sandbox.unwrap_or(false),
        reuse: settings.reuse.unwrap_or(false),
        validators,
        validators_are_optional,
        input_format: input_format.map(InputFormat::read).transpose()?,
        generator: settings.generator.clone(),
        reference,
        notices,
        inherited_configs,
        tree_copy: request.tree_copy.clone(),
        _scratch: scratch,
    })
}

fn named_files(settings: &Settings, method: &Method<Source>) -> Result<NamedFiles> {
    let [input, output] =
        [&settings.input_file, &settings.output_file].map(|file| file.clone().map(|name| name.0));
    ensure!(
        !method.is_interactive() || (input.is_none() && output.is_none()),
        "an interactive solution talks through its standard streams, so it has no --input-file or --output-file"
    );
    ensure!(
        input.is_none() || input != output,
        "--input-file and --output-file cannot be the same file"
    );
    Ok(NamedFiles { input, output })
}

fn helper(role: &str, path: &Option<PathBuf>) -> Result<Option<Source>> {
    let Some(path) = path else { return Ok(None) };
    ensure!(path.exists(), "the {role} {} does not exist", path.display());
    Ok(Some(Source::helper_at(path)))
}

/// Lays the configured comparison over the one that each case came with.
fn with_comparison(tests: TestSet, settings: &Settings) -> TestSet {
    let adjusted = |rules: &CaseRules| {
        let mut comparison = match settings.compare {
            Some(mode) => Comparison { mode, ..Comparison::default() },
            None => rules.comparison,
        };
        comparison.tolerance =
            settings.tolerance.map(Tolerance::either_way).or(comparison.tolerance);
        comparison.ignore_case = settings.ignore_case.unwrap_or(comparison.ignore_case);
        Arc::new(CaseRules { comparison, ..rules.clone() })
    };
    let usual_rules = adjusted(&tests.usual_rules);
    tests.map_cases(|case| case.rules = adjusted(&case.rules)).with_usual_rules(usual_rules)
}

/// Warnings of options that do nothing, and of helpers that lie unused.
fn advice(
    method: &Method<Source>,
    settings: &Settings,
    command_line: &Settings,
    unused_helpers: &[(&str, PathBuf)],
) -> Vec<String> {
    let unused = |(role, path): &(&str, PathBuf)| {
        format!("{0} is not used; to judge with it, pass --{role} {0}", path.display())
    };
    match method {
        Method::Compare if settings.compare.is_none() => {
            unused_helpers.iter().map(unused).collect()
        }
        Method::Compare => Vec::new(),
        _ if command_line.tolerance.is_some() || command_line.ignore_case.is_some() => vec![
            "a checker decides, so --tolerance and --ignore-case do nothing without --compare"
                .into(),
        ],
        _ => Vec::new(),
    }
}

fn with_overlay(
    mut solution: Solution,
    overlay: Option<&Overlay>,
    languages: &Languages,
    scratch: &mut Vec<Scratch>,
) -> Result<Solution> {
    if let (Some(overlay), Origin::Source { source, .. }) = (overlay, &mut solution.origin) {
        *source = overlay.on_solution(source.clone(), languages, scratch)?;
    }
    Ok(solution)
}

/// A helper that lies among the solutions is not one of them.
fn without_helpers<'a>(
    mut solutions: Vec<Solution>,
    helpers: impl Iterator<Item = &'a Source>,
) -> Vec<Solution> {
    let places: Vec<_> = helpers.map(|helper| place_of(&helper.path)).collect();
    solutions.retain(|solution| !places.contains(&solution.path().and_then(place_of)));
    solutions
}

fn unjudged_outsiders<'a>(
    outsiders: &[PathBuf],
    helpers: impl Iterator<Item = &'a Source>,
) -> Notices {
    let places: Vec<_> = helpers.map(|helper| place_of(&helper.path)).collect();
    let mut notices = Notices::default();
    for path in outsiders.iter().filter(|path| !places.contains(&place_of(path))) {
        let text = format!(
            "{} lies outside the solutions, and is judged only if you name it",
            path.display()
        );
        notices.add(Weight::Advice, text);
    }
    notices
}

fn derivation(rule: &TimeRule, solutions: &[Solution], tests: &TestSet) -> Derivation {
    let mut pace_setters = Vec::new();
    for solution in solutions {
        let mut timed = Selection::new();
        for (_, scope) in rule.timed.iter().filter(|(name, _)| *name == solution.name) {
            let covers = |name: &str| scope.as_ref().is_none_or(|scope| scope.covers(name));
            timed
                .extend(tests.cases().iter().filter(|case| covers(&case.name)).map(|case| case.id));
        }
        if !timed.is_empty() {
            pace_setters.push((solution.clone(), timed));
        }
    }
    Derivation { pace_setters, factor: rule.factor, step: rule.step }
}
