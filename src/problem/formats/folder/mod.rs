//! A plain folder: solutions and cases, in any of the usual layouts.

mod solutions;

pub use solutions::find_solutions;

use super::Place;
use crate::problem::cases;
use crate::problem::package::Package;
use anyhow::Result;

pub fn load(place: &Place) -> Result<Package> {
    let Place { root, languages, .. } = place;
    let mut package =
        if place.has_cases { Package::default() } else { cases::discover(root, place.named)? };
    package.solutions = find_solutions(root, languages, &mut package.warnings)?;
    package.unused_helpers = solutions::unused_helpers(root, languages)?;
    Ok(package)
}
