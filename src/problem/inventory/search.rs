//! Searches a tree of folders for those that are problems.

use super::{EntryRole, Inventories, Inventory};
use crate::files::{RealPath, extension, is_dangling, name_of, without_dots};
use crate::model::Doubt;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The names of folders that build tools and package managers fill. The search for problems
/// examines such a folder itself, but none of its subfolders.
pub const NEVER_SEARCHED: &[&str] = &["target", "node_modules", "venv"];

/// What a search for problems has found.
#[derive(Default)]
pub struct ProblemSearch {
    pub problems: Vec<PathBuf>,
    /// An input from each folder of cases that lies outside the problems. A config may name it.
    pub stray_inputs: Vec<PathBuf>,
    /// Folders that have a solutions folder, but are not problems and have none in that folder.
    pub caseless: Vec<PathBuf>,
    /// Doubts about whatever may be a problem but cannot be judged.
    pub doubts: Vec<Doubt>,
}

/// Finds the problems in and below `start`: each folder that is a package, or has solutions with
/// cases or a config. The folders in `skipped`, given as canonical paths, are left out.
pub fn search(
    start: &Path,
    skipped: &[PathBuf],
    inventories: &Inventories,
) -> Result<ProblemSearch> {
    let mut walk = Walk {
        inventories,
        real_start: start.real_path()?,
        seen: skipped.iter().cloned().collect(),
        links: Vec::new(),
        found: ProblemSearch::default(),
    };
    walk.visit(start, false);
    // Links come last, so that a folder that is reached both ways keeps its real name.
    while !walk.links.is_empty() {
        for (link, is_in_problem) in std::mem::take(&mut walk.links) {
            walk.visit(&link, is_in_problem);
        }
    }
    Ok(walk.found)
}

/// The state of a search for problems while it walks the folders.
struct Walk<'a> {
    inventories: &'a Inventories,
    /// The canonical path of the folder in which the search started.
    real_start: PathBuf,
    /// The canonical paths of the folders that were visited or are to be skipped.
    seen: HashSet<PathBuf>,
    /// The links to folders that have yet to be visited, each with whether its parent is a problem.
    links: Vec<(PathBuf, bool)>,
    found: ProblemSearch,
}

impl Walk<'_> {
    /// Searches a folder for problems, and records any error as a doubt. `is_in_problem` says that
    /// the parent folder is a problem. Unused cases in this folder are then not recorded, as
    /// loading the parent reports them.
    fn visit(&mut self, folder: &Path, is_in_problem: bool) {
        if let Err(error) = self.examine(folder, is_in_problem) {
            self.found
                .doubts
                .push(Doubt::Error(format!("cannot search {}: {error:#}", folder.display())));
        }
    }

    /// Records whether a folder is a problem or has unused cases, and searches its subfolders. A
    /// folder is examined only once. For `is_in_problem`, see [`Self::visit`].
    fn examine(&mut self, folder: &Path, is_in_problem: bool) -> Result<()> {
        let real = folder.real_path()?;
        let leads_above_start = real != self.real_start && self.real_start.starts_with(&real);
        if leads_above_start || !self.seen.insert(real) {
            return Ok(());
        }
        let inventory = self.inventories.of(folder)?;
        let (is_problem, found_before) = (self.is_problem(&inventory), self.found.problems.len());
        if is_problem {
            self.found.problems.push(folder.into());
        } else {
            self.found.doubts.extend(inventory.doubts.iter().cloned());
            if !is_in_problem && !inventory.is_of_unopened_tool() {
                self.found.stray_inputs.extend(inventory.answered_input()?);
            }
        }
        // The subfolders of another tool's problem hold its helpers, and are no problems.
        let is_whole = inventory.format.is_some() || inventory.is_of_unopened_tool();
        if is_whole || NEVER_SEARCHED.contains(&&*name_of(folder)) {
            return Ok(());
        }
        let strays_before = self.found.stray_inputs.len();
        let own = if is_problem { inventory.own_folders() } else { Vec::new() };
        for child in inventory.children().iter().filter(|child| !own.contains(child)) {
            self.descend(without_dots(child), is_problem);
        }
        // Some people keep whole problems in a folder called `solutions`.
        if let Some(home) = inventory.solutions_folder().filter(|_| !is_problem) {
            let is_inside = |problem: &PathBuf| problem.starts_with(without_dots(home));
            if !self.found.problems[found_before..].iter().any(is_inside) {
                self.found.caseless.push(folder.into());
            }
        }
        let is_unexplained = self.found.problems.len() == found_before
            && self.found.stray_inputs.len() == strays_before;
        if is_unexplained && !is_in_problem && inventory.has_cases_without_inputs() {
            self.found.doubts.push(Doubt::FolderWithoutSolutions(folder.into()));
        }
        Ok(())
    }

    /// Handles one entry of a folder. A subfolder is searched now, and a link to a folder is queued
    /// for later. A broken link that may have led to a folder gets a doubt. So does a `.kpp`
    /// archive, unless it is unpacked beside itself or lies directly in a problem
    /// (`is_in_problem`).
    fn descend(&mut self, child: PathBuf, is_in_problem: bool) {
        match (child.is_symlink(), child.is_dir()) {
            (false, true) => self.visit(&child, is_in_problem),
            (true, true) => self.links.push((child, is_in_problem)),
            (true, false) if is_dangling(&child) && may_name_a_folder(&child) => {
                self.found.doubts.push(Doubt::LinkToNothing(child));
            }
            // A package's tools leave its archive in it or beside it.
            (_, false)
                if extension(&child) == "kpp"
                    && !is_in_problem
                    && !child.with_extension("").is_dir() =>
            {
                self.found.doubts.push(Doubt::PackedPackage(child));
            }
            (_, false) => {}
        }
    }

    /// Whether a folder is a problem: it is a package, or has solutions together with cases or a
    /// config. An unreadable config is enough by itself, and unreadable or lost cases count as
    /// cases, so that loading the folder reports what is wrong. Loose sources are not solutions if
    /// a folder that is named like one of cases holds problems.
    fn is_problem(&self, inventory: &Inventory) -> bool {
        if inventory.format.is_some() || inventory.has_broken_config() {
            return true;
        }
        // Scripts beside folders of problems are the repository's tools.
        let are_tools = || {
            !inventory.has(EntryRole::Solutions)
                && inventory.with_role(EntryRole::Cases).any(|folder| self.holds_problems(folder))
        };
        inventory.has_solutions()
            && !are_tools()
            && (inventory.has(EntryRole::Config)
                || inventory.cases().exist()
                || inventory.cases().seem_lost)
    }

    /// Whether `folder` or any folder below it looks like a problem. This tells a folder of
    /// problems, such as `data-structures`, from a folder of cases with a similar name, such as
    /// `data`.
    fn holds_problems(&self, folder: &Path) -> bool {
        let Ok(inventory) = self.inventories.of(folder) else { return false };
        let mut inner =
            inventory.with_role(EntryRole::Folder).chain(inventory.with_role(EntryRole::Cases));
        inventory.format.is_some()
            || inventory.has(EntryRole::Solutions)
            || (inventory.has(EntryRole::Solution)
                && (inventory.has(EntryRole::Config) || inventory.has(EntryRole::Cases)))
            || inner.any(|folder| !folder.is_symlink() && self.holds_problems(folder))
    }
}

/// Whether a name could be a folder's, because it has no real extension. What follows the dot in
/// `1.two-sum` is no extension.
fn may_name_a_folder(path: &Path) -> bool {
    let kind = extension(path);
    kind.is_empty() || !kind.chars().all(|c| c.is_ascii_alphabetic())
}
