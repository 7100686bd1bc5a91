//! Works out what the solutions on the command line mean, as they may be written short: `a` stands
//! for the problem in the folder `a`, or for the one source that it names, such as `A_Two_Sums.cpp`.

use super::home::{Home, home_of};
use super::roles::is_named_after_helper;
use super::{EntryRole, Inventories, Inventory};
use crate::files::{RealPath, is_native_program, name_of, stem_of, without_dots};
use crate::problem::round::begins_with_word;
use crate::problem::sources::solution::is_solutions_folder;
use anyhow::{Result, bail, ensure};
use regex::regex;
use std::path::{Path, PathBuf};

/// The most paths that the message about an ambiguous name lists.
const MOST_LISTED: usize = 5;

/// The problem and the solutions that a command line is about.
#[derive(Debug, PartialEq)]
pub struct Target {
    pub home: Home,
    /// The solutions with their names written out. If there are none, all the problem's are meant.
    pub solutions: Vec<PathBuf>,
}

/// Something that a short name may stand for.
enum Candidate {
    Problem(PathBuf),
    Source(PathBuf),
}

impl Target {
    /// Resolves the solutions that are `typed` in the folder `current`. A word that already names a
    /// solution keeps that meaning. Fails if a short name fits several things equally well.
    pub fn of(typed: &[PathBuf], current: &Path, inventories: &Inventories) -> Result<Self> {
        let place = Place { current, inventories };
        if typed.is_empty() {
            return Ok(place.without_names());
        }
        let is_problem =
            |word| matches!(place.meaning(word, true), Ok(Some(Candidate::Problem(_))));
        ensure!(
            typed.len() == 1 || !typed.iter().all(|word| is_problem(word)),
            "name one problem at a time, or judge them all with --recursive"
        );
        let mut solutions = Vec::new();
        for word in typed {
            match place.meaning(word, typed.len() == 1)? {
                Some(Candidate::Problem(folder)) => {
                    return Ok(Self { home: Home::There(folder), solutions });
                }
                Some(Candidate::Source(path)) => solutions.push(path),
                None => solutions.push(word.clone()),
            }
        }
        let home = match (home_of(&solutions, current, inventories), &solutions[..]) {
            (Home::Here, [folder]) if place.is_other_problem(folder) => {
                Home::HereDespite(folder.clone())
            }
            (home, _) => home,
        };
        Ok(Self { home, solutions })
    }

    /// Like [`Self::of`], for a command line that says where the cases are. The problem is then the
    /// current folder.
    pub fn here(typed: &[PathBuf], current: &Path, inventories: &Inventories) -> Result<Self> {
        let place = Place { current, inventories };
        let written_out = |word: &PathBuf| {
            Ok(place.meaning(word, false)?.map_or(word.clone(), |found| found.path().into()))
        };
        Ok(Self {
            home: Home::Here,
            solutions: typed.iter().map(written_out).collect::<Result<_>>()?,
        })
    }
}

impl Candidate {
    fn path(&self) -> &Path {
        let (Self::Problem(path) | Self::Source(path)) = self;
        path
    }

    /// Returns the name in lower case, without a source's extension.
    fn name(&self) -> String {
        match self {
            Self::Problem(folder) => name_of(folder).to_lowercase(),
            Self::Source(path) => stem_of(path).to_lowercase(),
        }
    }
}

/// The folder in which the command is typed.
struct Place<'a> {
    current: &'a Path,
    inventories: &'a Inventories,
}

impl Place<'_> {
    /// Returns the target of a command line that names no solution. Typed in a problem's solutions
    /// folder, the command means that whole problem. Typed in a subfolder of that folder, it means
    /// only the solutions there.
    fn without_names(&self) -> Target {
        match self.problem_above() {
            Some(root) => {
                let is_subfolder = root != without_dots(&self.current.join(".."));
                let solutions = Vec::from_iter(is_subfolder.then(|| self.current.into()));
                Target { home: Home::There(root), solutions }
            }
            None => Target { home: Home::Here, solutions: Vec::new() },
        }
    }

    /// Returns the problem above, if the current folder is its solutions folder or a direct
    /// subfolder of that, and has no cases of its own.
    fn problem_above(&self) -> Option<PathBuf> {
        let here = self.current.real_path().ok()?;
        let depth = here.ancestors().take(2).position(is_solutions_folder)?;
        let root = without_dots(&self.current.join(["..", "../.."][depth]));
        (!self.has_cases(self.current) && self.is_problem(&root)).then_some(root)
    }

    fn has_cases(&self, folder: &Path) -> bool {
        self.inventories.of(folder).is_ok_and(|inventory| inventory.cases().exist())
    }

    fn is_problem(&self, folder: &Path) -> bool {
        self.has_cases(folder) || self.inventories.of(folder).is_ok_and(|it| it.is_marked())
    }

    fn is_other_problem(&self, path: &Path) -> bool {
        path.is_dir()
            && path.real_path().ok() != self.current.real_path().ok()
            && self.is_problem(path)
    }

    /// Returns what `word` stands for, or `None` if it is to be taken as it is. Only with
    /// `may_be_problem` can it stand for a whole problem.
    fn meaning(&self, word: &Path, may_be_problem: bool) -> Result<Option<Candidate>> {
        let path = without_dots(&self.current.join(word));
        if path.is_dir() {
            // A folder is one program wherever there are cases to judge it on.
            let is_problem =
                may_be_problem && self.is_other_problem(&path) && !self.has_cases_for(&path);
            return Ok(is_problem.then_some(Candidate::Problem(path)));
        }
        let name = word.to_string_lossy().to_lowercase();
        // `g++ a.cpp -o a` leaves a file that is no solution.
        if name.contains(['.', '/', '\\']) || (path.exists() && !is_native_program(&path)) {
            return Ok(None);
        }
        let Ok(here) = self.inventories.of(self.current) else { return Ok(None) };
        if here.solutions_folder().is_some_and(|folder| folder.join(word).exists()) {
            return Ok(None);
        }
        let mut near: Vec<_> = self.sources(&here).into_iter().map(Candidate::Source).collect();
        if may_be_problem && !self.has_cases(self.current) {
            near.extend(self.problems_in(&here, &name));
        }
        if let Some(found) = choose(word, near)? {
            return Ok(Some(found));
        }
        // From inside one problem, the name may be that of a problem beside it.
        let own =
            self.problem_above().or(self.is_problem(self.current).then(|| self.current.into()));
        let own = own.filter(|_| may_be_problem && here.format.is_none());
        match own.and_then(|own| self.inventories.of(&without_dots(&own.join(".."))).ok()) {
            Some(outer) => choose(word, self.problems_in(&outer, &name)),
            None => Ok(None),
        }
    }

    /// Whether there are cases on which the folder `program` would be judged as a solution.
    fn has_cases_for(&self, program: &Path) -> bool {
        match home_of(&[program.into()], self.current, self.inventories) {
            Home::There(home) => self.has_cases(&home),
            Home::Here | Home::HereDespite(_) => self.has_cases(self.current),
        }
    }

    /// Returns the loose sources of a folder, and those in its solutions folder and one level below.
    fn sources(&self, here: &Inventory) -> Vec<PathBuf> {
        let listed = |folder: &PathBuf| self.inventories.of(folder).ok();
        let mut inner = Vec::from_iter(here.solutions_folder().and_then(listed));
        let subfolders = inner.iter().flat_map(|home| home.with_role(EntryRole::Folder));
        inner.extend(subfolders.filter_map(listed).collect::<Vec<_>>());
        let all = [here].into_iter().chain(inner.iter().map(|inventory| &**inventory));
        all.flat_map(|it| it.with_role(EntryRole::Solution)).map(|it| without_dots(it)).collect()
    }

    /// Returns the subfolders of `outer` that are problems and whose names start with the word
    /// `name`.
    fn problems_in(&self, outer: &Inventory, name: &str) -> Vec<Candidate> {
        let folders = outer.with_role(EntryRole::Folder).map(|folder| without_dots(folder));
        let is_meant = |folder: &PathBuf| {
            begins_with_word(&name_of(folder).to_lowercase(), name) && self.is_problem(folder)
        };
        folders.filter(is_meant).map(Candidate::Problem).collect()
    }
}

/// Returns the candidate that is called `word`, or else the one whose name starts with that word. A
/// source that is named like a helper, such as `a_brute.py`, must match exactly. Fails if several
/// fit.
fn choose(word: &Path, mut candidates: Vec<Candidate>) -> Result<Option<Candidate>> {
    let name = word.to_string_lossy().to_lowercase();
    let has_namesake = candidates.iter().any(|candidate| candidate.name() == name);
    candidates.retain(|candidate| match candidate {
        _ if has_namesake => candidate.name() == name,
        Candidate::Source(path) if is_named_after_helper(path) => false,
        _ => {
            // CPH writes the problem C1 as `C_1_`.
            let whole = candidate.name();
            let joined = regex!("^([a-z])_([1-9])_").replace(&whole, "${1}${2}_");
            begins_with_word(&whole, &name) || begins_with_word(&joined, &name)
        }
    });
    if candidates.len() > 1 {
        let shown = |candidate: &Candidate| candidate.path().display().to_string();
        let mut paths: Vec<_> = candidates.iter().take(MOST_LISTED).map(shown).collect();
        paths.extend((candidates.len() > MOST_LISTED).then(|| "…".into()));
        bail!("`{}` could be {}; type more of the name", word.display(), paths.join(" or "));
    }
    Ok(candidates.pop())
}
