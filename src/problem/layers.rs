//! Loads a package, and settles whose word counts. From the top: the command line, the problem's
//! config, the package, `[defaults]` further up, the format's assumptions, the user's own config.

use super::formats::{self, Place};
use super::generated_groups::GeneratedGroups;
use super::package::Package;
use super::request::Request;
use super::settings::{CONFIG_FILE, Defaults, Settings, Table};
use super::{cases, scores};
use crate::language::Languages;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub struct Layered {
    pub package: Package,
    pub settings: Settings,
    pub languages: Languages,
    pub inherited_configs: Vec<PathBuf>,
}

pub fn load(mut user: Settings, root: &Path, request: &Request) -> Result<Layered> {
    let mut config = Settings::read(&root.join(CONFIG_FILE))?;
    let Defaults { settings: mut defaults, languages, files } =
        Defaults::around(root, request.tree_copy.as_ref())?;
    let languages = [vec![user.languages.clone()], languages, vec![config.languages.clone()]];
    let languages = Languages::with(&languages.concat())?;
    if request.settings.compare.is_some() {
        config.checker = None;
    }
    let placed =
        |path: &Path| request.tree_copy.as_ref().map_or(path.into(), |trees| trees.place(path));
    // The command line's is for hunting, and may be far too slow for the cases.
    let reference = config.reference.as_deref().or(defaults.reference.as_deref()).map(placed);
    let mut own = request.settings.clone().over(config);
    if own.compare.is_some() {
        (defaults.checker, user.checker) = (None, None);
    }
    for layer in [&mut own, &mut defaults, &mut user] {
        layer.map_paths(&placed);
    }

    let place = Place {
        root,
        languages: &languages,
        named: &request.solutions,
        part: request.part.as_deref(),
        has_cases: own.cases.is_some() || request.skips_cases,
    };
    let mut package = formats::load(&place)?;
    let languages = package.languages.take().unwrap_or(languages);
    if !request.skips_cases {
        if let Some(path) = &own.cases {
            let is_heuristic =
                scores::is_heuristic(&own.clone().over(defaults.clone()).over(user.clone()));
            package = cases::replace(package, root, path, is_heuristic)?;
        }
        if request.settings.cases.is_some() {
            package.groups_are_set_aside |=
                scores::set_foreign_groups_aside(&mut own, &package.tests);
        }
        if let Some(Table(groups)) = &mut own.groups {
            let reference = reference.as_deref();
            GeneratedGroups { root, languages: &languages, reference, place: &placed }
                .add(groups, &mut package)?;
        }
    }
    if own.checker_time_limit.is_some() {
        package.terms.validator.time = Duration::ZERO;
        package.terms.generator.time = Duration::ZERO;
    }
    if package.defines_judging {
        defaults = only_limits(&defaults).over(without_judging(defaults));
        user = without_judging(user);
    }
    let lower = defaults.over(package.assumptions.clone()).over(user);
    let settings = own.over(package.settings.clone()).over(lower);
    Ok(Layered { package, settings, languages, inherited_configs: files })
}

fn only_limits(all: &Settings) -> Settings {
    let Settings { time_limit, memory_limit, output_limit, checker_time_limit, .. } = *all;
    Settings { time_limit, memory_limit, output_limit, checker_time_limit, ..Settings::default() }
}

/// What is left of a lower layer beside a package that says how it is judged.
fn without_judging(user: Settings) -> Settings {
    let Settings { sandbox, reuse, generator, reference, extra_flags, local, .. } = user;
    Settings { sandbox, reuse, generator, reference, extra_flags, local, ..Settings::default() }
}
