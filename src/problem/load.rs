//! Puts a problem together from its folder and the layers of settings.

use super::kattis::Package;
use super::settings::{CONFIG_FILE, user_config};
use super::{CaseRules, Problem, Settings, TimeLimit, cases, solutions};
use crate::comparison::{Comparison, Tolerance};
use crate::files::name_of;
use crate::language::{Languages, Source};
use crate::model::Bytes;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// What the command line says about a problem.
#[derive(Clone, Default)]
pub struct Request {
    pub settings: Settings,
    pub solutions: Vec<PathBuf>,
    pub commands: Vec<String>,
}

impl Problem {
    pub fn load(root: &Path, request: &Request) -> Result<Self> {
        let user = user_config().map(|file| Settings::read(&file)).transpose()?.unwrap_or_default();
        let mut file = Settings::read(&root.join(CONFIG_FILE))?;
        let languages = Languages::with(&[user.languages.clone(), file.languages.clone()])?;
        let sets_checker_aside = request.settings.compare.is_some();
        file.checker.take_if(|_| sets_checker_aside);
        let own = request.settings.clone().over(file);

        let mut package = Package::open(root, &languages)?;
        let found = match &mut package {
            Some(package) => package.cases_from(own.cases.as_deref())?,
            None => cases::find(root, own.cases.as_deref(), &request.solutions)?,
        };
        let implied = package.as_ref().map(|package| package.settings.clone()).unwrap_or_default();
        let settings = own.over(found.settings).over(implied).over(user);
        let helper = |path: &Option<PathBuf>| path.as_deref().map(Source::helper_at);
        let sandbox = settings.sandbox.unwrap_or(false);
        let answers = found
            .cases
            .iter()
            .filter(|_| sandbox)
            .filter_map(|case| case.answer.as_ref()?.canonicalize().ok());
        let answer_folders: BTreeSet<_> =
            answers.filter_map(|answer| Some(answer.parent()?.into())).collect();
        let mut problem = Self {
            name: settings.name.clone().unwrap_or(name_of(&root.canonicalize()?)),
            root: root.into(),
            is_package: package.is_some(),
            case_count: found.cases.len(),
            cases: found.cases,
            case_origin: found.origin,
            case_home: found.home,
            is_packed: !found.scratch.is_empty(),
            answer_folders: answer_folders.into_iter().collect(),
            rules: found.rules,
            ignore: settings.ignore.clone().unwrap_or_default(),
            raw: settings.raw.unwrap_or(false),
            solutions: Vec::new(),
            time_limit: TimeLimit::Fixed(settings.time_limit.unwrap_or(Duration::from_secs(2))),
            memory_limit: settings.memory_limit.unwrap_or(Bytes::mib(256)),
            output_limit: settings.output_limit,
            helper_time_limit: settings.checker_time_limit.unwrap_or(Duration::from_secs(10)),
            sandbox,
            checkers: helper(&settings.checker).into_iter().collect(),
            interactor: helper(&settings.interactor),
            validators: helper(&settings.validator).into_iter().collect(),
            generator: helper(&settings.generator),
            reference: helper(&settings.reference),
            protocol: settings.protocol.unwrap_or_default(),
            warnings: found.warnings,
            scratch: found.scratch,
            languages: languages.clone(),
        };
        problem.apply_comparison(&settings);
        match &mut package {
            Some(package) => {
                package.complete(&mut problem, settings.time_limit.is_none(), sets_checker_aside)?
            }
            None => {
                problem.solutions = solutions::discover(root, &languages, &mut problem.warnings)?
            }
        }
        problem.choose_solutions(request)?;
        package.map(|package| package.close(&mut problem)).transpose()?;
        problem.check_helpers(&settings, &request.settings)?;
        Ok(problem)
    }

    /// Lays the user's comparison over the one that each case came with.
    fn apply_comparison(&mut self, settings: &Settings) {
        let adjusted = |rules: &CaseRules| {
            let base = settings
                .compare
                .map_or(rules.comparison, |mode| Comparison { mode, ..Default::default() });
            let comparison = Comparison {
                tolerance: settings.tolerance.map(Tolerance::either_way).or(base.tolerance),
                ignore_case: settings.ignore_case.unwrap_or(base.ignore_case),
                ..base
            };
            Arc::new(CaseRules { comparison, ..rules.clone() })
        };
        let (before, after) = (self.rules.clone(), adjusted(&self.rules));
        for case in &mut self.cases {
            case.rules = if Arc::ptr_eq(&case.rules, &before) {
                after.clone()
            } else {
                adjusted(&case.rules)
            };
        }
        self.rules = after;
    }

    fn check_helpers(&mut self, settings: &Settings, command_line: &Settings) -> Result<()> {
        let roles = [
            ("checker", &settings.checker),
            ("interactor", &settings.interactor),
            ("validator", &settings.validator),
        ];
        for (role, path) in
            roles.into_iter().filter_map(|(role, path)| Some((role, path.as_ref()?)))
        {
            ensure!(path.exists(), "the {role} {} does not exist", path.display());
        }
        let compares = self.checkers.is_empty() && self.interactor.is_none();
        if !compares && (command_line.tolerance.is_some() || command_line.ignore_case.is_some()) {
            let advice =
                "a checker decides, so --tolerance and --ignore-case do nothing without --compare";
            self.warnings.push(advice.into());
        }
        if compares && settings.compare.is_none() && !self.is_package {
            for (role, path) in solutions::unused_helpers(&self.root, &self.languages)? {
                self.warnings
                    .push(format!("{path} is not used; to judge with it, pass --{role} {path}"));
            }
        }
        Ok(())
    }

    /// The solutions that another checkout of this problem holds.
    pub fn solutions_in(&mut self, root: &Path) -> Result<Vec<super::Solution>> {
        match Package::open(root, &self.languages)? {
            Some(mut package) => {
                let submissions = package.submissions()?;
                self.scratch.extend(package.scratch);
                Ok(submissions.into_iter().map(|submission| submission.solution).collect())
            }
            None => solutions::discover(root, &self.languages, &mut Vec::new()),
        }
    }
}
