//! A plain folder: solutions and cases, in any of the usual layouts.

mod solutions;
mod strays;

pub use solutions::has_loose_solutions;

use super::Place;
use crate::files::stem_of;
use crate::problem::cases;
use crate::problem::package::Package;
use crate::problem::round::Round;
use crate::problem::solution::{Solution, solutions_folder};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub fn load(place: &Place) -> Result<Package> {
    let Place { root, languages, .. } = place;
    let found = solutions::find(root, languages)?;
    let may_be_a_round = solutions_folder(root).is_none();
    let mut package = Package::default();
    if !place.has_cases {
        package = find_cases(place, if may_be_a_round { &found.solutions } else { &[] })?;
        package.notices.append(strays::unused_cases(root, languages)?);
    }
    package.may_be_a_round = may_be_a_round;
    package.solutions = found.solutions;
    package.outsiders = found.outsiders;
    package.notices.append(found.notices);
    package.notices.append(strays::misnamed_settings(root)?);
    package.unused_helpers = solutions::unused_helpers(root, languages)?;
    Ok(package)
}

/// CPH keeps a file of cases for each source, so several of those make a round.
fn find_cases(place: &Place, loose: &[Solution]) -> Result<Package> {
    let name = |source: &Path| stem_of(source).to_lowercase();
    let mut sources: Vec<PathBuf> = place.named.to_vec();
    if sources.is_empty() {
        sources.extend(loose.iter().filter_map(Solution::path).map(PathBuf::from));
    }
    let mut sources = cases::sources_with_own_cases(place.root, sources)?;
    let names: BTreeSet<_> = sources.iter().map(|source| name(source)).collect();
    let package = match place.part {
        Some(part) if names.contains(part) => {
            sources.retain(|source| name(source) == part);
            cases::discover(place.root, &sources)?
        }
        None if names.len() > 1 => Package::default(),
        _ => return cases::discover(place.root, place.named),
    };
    Ok(Package { round: Some(Round(names)), ..package })
}
