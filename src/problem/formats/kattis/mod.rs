//! Kattis/ICPC problem packages: legacy, the 2023-07 drafts, and 2025-09.

mod data;
mod default_validator;
mod metadata;
mod submissions;
mod validators;
mod yaml;

use super::Place;
use crate::language::Source;
use crate::problem::notices::{Notices, Weight};
use crate::problem::overlay::Overlay;
use crate::problem::package::{Package, TimeRule};
use anyhow::{Context, Result, ensure};

pub const PACKAGE_FILE: &str = "problem.yaml";

pub fn load(place: &Place) -> Result<Package> {
    let Place { root, languages, .. } = *place;
    let (mut warnings, mut scratch) = (Vec::new(), Vec::new());
    let (metadata, settings) = metadata::read(root, &mut warnings)
        .with_context(|| root.join(PACKAGE_FILE).display().to_string())?;
    let overlay = Overlay { include: root.join("include"), constants: metadata.constants.clone() };
    let mut assembled = |sources: Vec<Source>| -> Result<Vec<Source>> {
        sources.into_iter().map(|source| overlay.on_helper(source, &mut scratch)).collect()
    };

    let mut checkers = assembled(validators::for_output(root, &metadata, languages)?)?;
    let validators = assembled(validators::for_input(root, languages, &mut warnings)?)?;
    let tests = data::read(root, &metadata, checkers.is_empty(), &mut warnings)?;
    let mut interactor = None;
    if metadata.interactive {
        ensure!(checkers.len() == 1, "an interactive package needs exactly one output validator");
        interactor = checkers.pop();
    }
    let submissions = submissions::read(place, &metadata, &tests, &mut warnings)?;
    let (factor, step) = (metadata.time_factor, metadata.time_step);
    warnings.sort();
    warnings.dedup();
    let mut notices = Notices::default();
    for warning in warnings {
        notices.add(Weight::Advice, warning);
    }
    Ok(Package {
        settings,
        tests,
        solutions: submissions.solutions,
        overlay: Some(overlay),
        checkers,
        interactor,
        validators,
        time_rule: Some(TimeRule { timed: submissions.timed, factor, step }),
        defines_judging: true,
        notices,
        scratch,
        ..Package::default()
    })
}
