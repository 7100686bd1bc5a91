//! A plain folder: solutions and cases, in any of the usual layouts.

mod solutions;
mod strays;

pub use solutions::has_loose_solutions;

use super::Place;
use crate::problem::cases;
use crate::problem::package::Package;
use anyhow::Result;

pub fn load(place: &Place) -> Result<Package> {
    let Place { root, languages, .. } = place;
    let mut package = Package::default();
    if !place.has_cases {
        package = cases::discover(root, place.named)?;
        package.notices.append(strays::unused_cases(root, languages)?);
    }
    let found = solutions::find(root, languages)?;
    package.solutions = found.solutions;
    package.outsiders = found.outsiders;
    package.notices.append(found.notices);
    package.notices.append(strays::misnamed_settings(root)?);
    package.unused_helpers = solutions::unused_helpers(root, languages)?;
    Ok(package)
}
