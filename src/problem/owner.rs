//! Says which of the problems in a shared folder a loaded problem is, and so what its own files are
//! called. One rule holds for cases, formats, helpers and configs: a file belongs to the problem
//! whose name it starts with, and a file that starts with no problem's name belongs to them all.

use super::Problem;
use super::case_set::{Case, Store};
use super::inventory::{EntryRole, Inventory};
use super::round::{begins_with, label, letter_of, shared_problem_name};
use super::settings::problem_of_config;
use crate::files::{name_of, stem_of, without_dots};
use crate::model::Doubt;
use std::path::{Path, PathBuf};

impl Problem {
    /// Returns the name with which the problem's own files start, such as `a`, if other problems
    /// share its folder or may come to share it.
    pub fn owner(&self) -> Option<String> {
        if let Some(part) = self.extent.part() {
            return Some(part.into());
        }
        if let Store::Packed { owner, .. } = &self.case_set.store {
            return owner.clone();
        }
        let stem = self.loose_stem()?;
        // `a.cpp` with `a1.in` is likely to be the start of a round.
        let started = shared_problem_name(&self.case_set).filter(|name| begins_with(&stem, name));
        started.or_else(|| self.is_new_to_round().then(|| letter_of(&stem).unwrap_or(&stem).into()))
    }

    /// Returns the names by which the problem's helpers, format and config are found: first the one
    /// from [`Self::owner`], such as `a_two_sums`, and then its letter, such as `a`, unless another
    /// problem is called that.
    pub fn own_names(&self) -> Vec<String> {
        let mut names = self.owner().as_deref().map(names_of).unwrap_or_default();
        // The letter may be the whole name of another problem.
        if names.get(1).is_some_and(|letter| self.round_names.contains(letter)) {
            names.pop();
        }
        names
    }

    /// Whether the one solution lies among the cases of other problems, and has none of its own.
    pub fn is_new_to_round(&self) -> bool {
        let is_stored = matches!(self.case_set.store, Store::Folder(_));
        let Some(stem) = self.loose_stem().filter(|_| is_stored && self.extent.part().is_none())
        else {
            return false;
        };
        let is_other_letter = |name: String| {
            letter_of(&name) == Some(&name) && letter_of(&stem).is_some_and(|own| own != name)
        };
        !self.round_names.is_empty()
            || shared_problem_name(&self.case_set).is_some_and(is_other_letter)
    }

    /// Returns the stem of the only solution in lower case, unless there is a folder of solutions.
    fn loose_stem(&self) -> Option<String> {
        let [solution] = &self.solutions[..] else { return None };
        Some(stem_of(solution.path().filter(|_| self.solutions_folder.is_none())?).to_lowercase())
    }

    /// Returns the name that a new case must have to be this problem's alone: `a-edge` for `edge`,
    /// or `a/edge` if the problem's cases are in such a folder.
    pub fn own_case_name(&self, name: &str) -> String {
        let Some(owner) = self.owner().filter(|owner| !begins_with(&label(name), owner)) else {
            return name.into();
        };
        let folders = self.case_set.cases().iter().filter_map(|case| case.name.split_once('/'));
        match folders.map(|(folder, _)| folder).find(|folder| folder.to_lowercase() == owner) {
            Some(folder) => format!("{folder}/{name}"),
            None => format!("{owner}-{name}"),
        }
    }

    /// Returns the config in `inventory` that is for this problem alone, such as `a.cpjudge.toml`.
    pub(super) fn own_config(&self, inventory: &Inventory) -> Option<PathBuf> {
        self.own_names().into_iter().find_map(|name| {
            let mut configs = inventory.with_role(EntryRole::ProblemConfig);
            configs.find(|file| problem_of_config(file).as_ref() == Some(&name)).cloned()
        })
    }

    /// Returns a doubt for each config such as `b.cpjudge.toml` that is not applied, unless it is
    /// another problem's and that problem's cases are not judged.
    pub(super) fn doubt_unused_configs(&self, inventory: &Inventory) -> Vec<Doubt> {
        let (applied, own_names) = (self.own_config(inventory), self.own_names());
        let is_flat =
            self.solutions_folder.is_none() && matches!(self.case_set.store, Store::Folder(_));
        let is_anothers = |file: &Path| {
            let name = problem_of_config(file).unwrap_or_default();
            let is_its_case = |case: &Case| begins_with(&label(&case.name), &name);
            let is_its_file =
                |path: &PathBuf| path != file && begins_with(&name_of(path).to_lowercase(), &name);
            let is_judged =
                self.extent.part().is_none() && self.case_set.cases().iter().any(is_its_case);
            // In a flat round every config counts as a problem, even a misspelt one. So some source
            // or case must have its name too.
            self.round_names.iter().any(|problem| names_of(problem).contains(&name))
                && (!is_flat || inventory.children().iter().any(is_its_file))
                && (is_flat || !own_names.contains(&name))
                && !is_judged
        };
        let configs = inventory.with_role(EntryRole::ProblemConfig);
        let unused = configs.filter(|file| Some(*file) != applied.as_ref() && !is_anothers(file));
        unused.map(|file| Doubt::ConfigOfNoSolution(without_dots(file))).collect()
    }
}

/// Returns a problem's name, and then the letter that it starts with.
fn names_of(problem: &str) -> Vec<String> {
    let letter = letter_of(problem).filter(|letter| *letter != problem);
    [problem].into_iter().chain(letter).map(String::from).collect()
}
