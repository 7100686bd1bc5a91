//! Works out which problem the solutions named on the command line belong to, which may be in
//! another folder than the current one.

use super::Inventories;
use crate::files::{RealPath, place_of, relative_to};
use crate::problem::sources::solution::is_solutions_folder;
use std::path::{Path, PathBuf};

/// How many folders are examined to find the problem that a solution belongs to, starting with the
/// solution's own folder and going up. Four are enough for `solutions/wrong_answer/a.cpp` and
/// `src/bin/a.rs`.
const DEEPEST: usize = 4;

/// Says which problem the solutions named on the command line are judged on: the one in the current
/// folder, or the one that they lie in.
#[derive(Debug, PartialEq)]
pub enum Home {
    /// The problem is the current folder.
    Here,
    /// The problem is the solutions' own, at this path from the current folder.
    There(PathBuf),
    /// The problem is the current folder, which has cases, although the solutions lie in another
    /// problem at this path.
    HereDespite(PathBuf),
}

/// Decides whether `solutions` are judged on the problem in the folder `current`, or on the problem
/// that they lie in. Theirs is chosen only if they all lie in the same problem and `current` has no
/// cases of its own.
pub fn home_of(solutions: &[PathBuf], current: &Path, inventories: &Inventories) -> Home {
    let Ok(here) = current.real_path() else { return Home::Here };
    let mut homes = solutions.iter().map(|solution| problem_around(solution, &here, inventories));
    let Some(Some(home)) = homes.next() else { return Home::Here };
    if home == here || homes.any(|other| other.as_ref() != Some(&home)) {
        return Home::Here;
    }
    let shown = match here.strip_prefix(&home) {
        Ok(below) => below.components().map(|_| "..").collect(),
        Err(_) => relative_to(&home, &here),
    };
    let Ok(own) = inventories.of(current) else { return Home::There(shown) };
    let (cases, is_below) = (own.cases(), home.starts_with(&here));
    // A fault in this folder's problem must be reported, not lead to another's cases.

    if own.has_broken_config() || (cases.are_unreadable && own.is_marked() && !is_below) {
        return Home::Here;
    }
    // A folder such as data-structures/ makes the problems in it look like cases from above.
    let mut places = cases.places.iter().filter_map(|place| place.real_path().ok());
    let are_borrowed = is_below && places.any(|place| place.starts_with(&home));
    if cases.places.is_empty() || are_borrowed {
        Home::There(shown)
    } else {
        Home::HereDespite(shown)
    }
}

/// Returns the folder of the problem that a solution lies in. That is the solution's own folder if
/// it has cases, or the nearest one that is a package, has a config or has the solution in its
/// solutions folder. A solution that is loose in `here` belongs to `here`.
fn problem_around(solution: &Path, here: &Path, inventories: &Inventories) -> Option<PathBuf> {
    let place = place_of(solution).filter(|place| place.exists())?;
    let own = place.parent()?;
    // The usual `cpjudge a.cpp` must not pay for another search of its folder.
    if own == here && !own.ancestors().take(2).any(is_solutions_folder) {
        return Some(own.into());
    }
    for folder in own.ancestors().take(DEEPEST) {
        let inventory = inventories.of(folder).ok();
        if inventory.as_ref().is_some_and(|inventory| inventory.is_marked()) {
            return Some(folder.into());
        }
        if is_solutions_folder(folder) {
            return folder.parent().map(PathBuf::from);
        }
        if folder == own && inventory.is_none_or(|inventory| inventory.cases().exist()) {
            return Some(own.into());
        }
    }
    None
}
