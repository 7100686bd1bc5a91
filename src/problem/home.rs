//! Which problem a named solution belongs to, when the user stands somewhere else.

use super::formats::is_package;
use super::request::Request;
use super::settings::{CONFIG_FILE, Settings, has_own_config};
use super::solution::is_solutions_folder;
use super::{Problem, cases};
use crate::files::{place_of, relative_to};
use std::path::{Path, PathBuf};

/// As in `solutions/wrong_answer/a.cpp` or `src/bin/a.rs`.
const DEEPEST: usize = 4;

pub enum Home {
    Here,
    /// The solutions' own problem, as seen from here.
    There(PathBuf),
    /// They have a problem of their own, but so does the current folder, which comes first.
    HereDespite(PathBuf),
}

pub fn home_of(request: &Request) -> Home {
    let Ok(here) = Path::new(".").canonicalize() else { return Home::Here };
    let mut homes = request.solutions.iter().map(|solution| problem_around(solution, &here));
    let Some(Some(home)) = homes.next() else { return Home::Here };
    if home == here
        || request.settings.cases.is_some()
        || homes.any(|other| other.as_ref() != Some(&home))
    {
        return Home::Here;
    }
    let is_below = home.starts_with(&here);
    let loaded = Problem::load(Path::new("."), request);
    let is_plainly_a_problem = !is_below && (has_own_config(&here) || is_package(&here));
    // A fault in this folder's problem must be reported, not lead to another's cases.
    if loaded.is_err() && (is_plainly_a_problem || Settings::read(Path::new(CONFIG_FILE)).is_err())
    {
        return Home::Here;
    }
    // A folder such as data-structures/ makes the problems in it look like cases from above.
    let has_own_cases = loaded.is_ok_and(|problem| {
        let mut inputs =
            problem.tests.cases().iter().filter_map(|case| case.input.canonicalize().ok());
        let are_borrowed = is_below && inputs.any(|input| input.starts_with(&home));
        !problem.tests.cases().is_empty() && !are_borrowed
    });
    let shown = match here.strip_prefix(&home) {
        Ok(below) => below.components().map(|_| "..").collect(),
        Err(_) => relative_to(&home, &here),
    };
    if has_own_cases { Home::HereDespite(shown) } else { Home::There(shown) }
}

/// The nearest folder above a solution that is plainly a problem, or else its own if that has cases.
fn problem_around(solution: &Path, here: &Path) -> Option<PathBuf> {
    let place = place_of(solution).filter(|place| place.exists())?;
    let own = place.parent()?;
    for folder in own.ancestors().take(DEEPEST) {
        if has_own_config(folder) || is_package(folder) {
            return Some(folder.into());
        }
        if is_solutions_folder(folder) {
            return folder.parent().map(PathBuf::from);
        }
        let has_cases =
            || cases::discover(own, &[]).map_or(true, |found| !found.tests.cases().is_empty());
        // The usual `cpjudge a.cpp` must not pay for a second look at its cases.
        let is_plainly_here = own == here && !own.ancestors().take(2).any(is_solutions_folder);
        if folder == own && (is_plainly_here || has_cases()) {
            return Some(own.into());
        }
    }
    None
}
