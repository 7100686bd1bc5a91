//! Finds both the problems and the libraries below a folder, and decides which of the two each
//! folder belongs to. That can be unclear: a contest solution may name its problem as a test does,
//! and a library may keep cases beside its tests.

use super::group::local_folder;
use super::load::Library;
use super::scan::{TestFile, sources_below};
use crate::files::{RealPath, place_of, relative_to};
use crate::problem::inventory::search::{ProblemSearch, search};
use crate::problem::inventory::{EntryRole, is_package};
use crate::problem::request::Request;
use crate::problem::settings::{Layers, Settings, Stated};
use crate::problem::sources::solution::is_solutions_folder;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

/// The folders that verification-helper and competitive-verifier keep in a library's root.
const TOOL_FOLDERS: [&str; 2] = [".verify-helper", ".competitive-verifier"];

/// The ordinary problems and the libraries that lie below a folder.
pub struct FoundProblems {
    pub search: ProblemSearch,
    pub libraries: Vec<Library>,
}

/// Collects test files, tells them from the solutions of ordinary problems, and makes libraries of
/// them. Its paths are absolute, except those of test files, which are relative to `start`.
struct LibraryFinder<'a> {
    start: PathBuf,
    request: &'a Request,
    files: Vec<TestFile>,
}

impl FoundProblems {
    /// Finds all problems and libraries in and below `start`.
    pub fn below(start: &Path, request: &Request) -> Result<Self> {
        let mut finder = LibraryFinder::new(start, request)?;
        // A workflow can check out Library Checker only inside the repository.
        let clone = finder.settings(&finder.root_of(&finder.start)).library_checker;
        let clone = clone.and_then(|clone| clone.real_path().ok());
        let mut search = search(start, clone.as_slice(), &request.inventories)?;
        let skips = |folder: &Path| Some(folder) == clone.as_deref() || is_package(folder);
        if !is_package(start) {
            finder.read(&sources_below(&finder.start, skips));
        }
        finder.divide(&mut search)?;
        Ok(Self { search, libraries: finder.libraries()? })
    }

    /// Treats the solutions named on the command line as a library's test files, and returns their
    /// libraries with only those tests. Returns none unless everything named is a test file and
    /// `--cases` is absent. With `prefers_usual_cases`, it also returns none if the files have
    /// ordinary cases nearby, unless `--library-checker` or `--download` is given.
    pub fn of_named(request: &Request, prefers_usual_cases: bool) -> Result<Vec<Library>> {
        let Request { solutions, commands, outputs, settings, .. } = request;
        let named: BTreeSet<_> =
            solutions.iter().map(|path| place_of(path).unwrap_or_default()).collect();
        let mut finder = LibraryFinder::new(Path::new("."), request)?;
        finder.read(&Vec::from_iter(named.iter().cloned()));
        let are_tests = finder.files.iter().filter(|file| file.is_marked()).count() == named.len();
        let names_others = !commands.is_empty() || !outputs.is_empty() || settings.cases.is_some();
        let is_asked_for = settings.library_checker.is_some() || settings.download.is_some();
        if names_others
            || !are_tests
            || (prefers_usual_cases && !is_asked_for && finder.have_usual_cases()?)
        {
            return Ok(Vec::new());
        }
        finder.libraries()
    }
}

impl<'a> LibraryFinder<'a> {
    fn new(start: &Path, request: &'a Request) -> Result<Self> {
        Ok(Self { start: start.real_path()?, request, files: Vec::new() })
    }

    /// Whether the collected files could be judged as ordinary solutions, because there are cases
    /// near them or in the starting folder. Cases that a test names with `LOCALCASE` belong to the
    /// library, and do not count.
    fn have_usual_cases(&self) -> Result<bool> {
        let mut homes = BTreeSet::new();
        for file in self.files.iter().filter(|file| !file.needs_no_site()) {
            let folder = self.folder_of(file);
            let solutions_folder = folder.ancestors().find(|above| is_solutions_folder(above));
            homes.extend(solutions_folder.and_then(Path::parent).map(PathBuf::from));
            homes.extend((!self.is_certainly_a_test(file)).then(|| self.start.clone()));
            homes.insert(folder);
        }
        homes.retain(|home| {
            self.request.inventories.of(home).map_or(true, |own| own.cases().exist())
        });
        // A contest solution must not pay for a search of its whole repository.
        if homes.is_empty() || !self.files.iter().all(TestFile::is_plainly_meant) {
            return Ok(!homes.is_empty());
        }
        let (mut whole, mut strays) = (Self::new(&self.start, self.request)?, Vec::new());
        whole.read(&sources_below(&self.root_of(&self.start), is_package));
        Ok(!homes.iter().all(|home| whole.is_part_of_library(home, &mut strays))
            || !strays.is_empty())
    }

    /// Reads the marks of `sources`, and adds those that may be tests to `files`.
    fn read(&mut self, sources: &[PathBuf]) {
        for file in sources.iter().filter_map(|source| TestFile::read(source)) {
            let path = pathdiff::diff_paths(&file.path, &self.start).unwrap_or(file.path);
            self.files.push(TestFile { path, ..file });
        }
    }

    /// Returns the absolute path of the folder that holds a test file.
    fn folder_of(&self, file: &TestFile) -> PathBuf {
        let place = place_of(&self.start.join(&file.path)).unwrap_or_default();
        place.parent().map(PathBuf::from).unwrap_or_default()
    }

    /// Returns the root of the library that `folder` is in: the nearest folder at or above it that
    /// has `.git` or one of the [`TOOL_FOLDERS`]. If there is none, it returns the folder in which
    /// the search started.
    fn root_of(&self, folder: &Path) -> PathBuf {
        let is_root = |folder: &&Path| {
            // Another commit's copy has no .git.
            let original = self.request.tree_copy.as_ref().and_then(|trees| {
                Some(trees.original.join(folder.strip_prefix(&trees.copy).ok()?))
            });
            has_tool_folder(folder) || original.as_deref().unwrap_or(folder).join(".git").exists()
        };
        folder.ancestors().find(is_root).unwrap_or(&self.start).into()
    }

    /// Returns the settings from the command line and the configs for the library at `root`. If a
    /// config cannot be read, it returns only the command line's. The error is reported later, when
    /// that config is loaded for judging.
    fn settings(&self, root: &Path) -> Settings {
        let Request { settings, tree_copy, .. } = self.request;
        let layers = Layers::read(root, settings, tree_copy.as_ref());
        layers.map_or(settings.clone(), |layers| layers.settings(Stated::default()))
    }

    /// Whether a file is certainly a library's test and not a contest solution, even if cases lie
    /// beside it. It must be clearly marked as a test, and either need no online judge or lie in a
    /// repository that is set up as a library.
    fn is_certainly_a_test(&self, file: &TestFile) -> bool {
        let is_set_up = || {
            let root = self.root_of(&self.folder_of(file));
            let Settings { library_checker, download, .. } = self.settings(&root);
            has_tool_folder(&root) || library_checker.is_some() || download.is_some()
        };
        file.needs_no_site() || (file.is_plainly_meant() && is_set_up())
    }

    fn solutions_folder(&self, folder: &Path) -> Option<PathBuf> {
        self.request.inventories.of(folder).ok()?.solutions_folder().cloned()
    }

    /// Returns the canonical paths of the folders that the tests name with `LOCALCASE`.
    fn local_folders(&self) -> HashSet<PathBuf> {
        let folder = |file: &TestFile| {
            let written = file.marks.as_ref().ok()?.local_cases.as_ref()?;
            let root = self.root_of(&self.folder_of(file));
            local_folder(written, &self.start.join(&file.path), &root)?.real_path().ok()
        };
        self.files.iter().filter_map(folder).collect()
    }

    /// Whether a folder looks like a problem only because a library's tests and cases lie in it. If
    /// so, and the folder has inputs that no test names, one of them is added to `strays`.
    fn is_part_of_library(&self, folder: &Path, strays: &mut Vec<PathBuf>) -> bool {
        let mut tests = self.files.iter().filter(|file| file.is_a_test());
        let is_below = |file: &&TestFile| self.start.join(&file.path).starts_with(folder);
        if is_package(folder)
            || !tests.clone().any(|file| is_below(&file) || file.path.starts_with(".."))
        {
            return false;
        }
        let inventory = self.request.inventories.of(folder).ok();
        let Some(inventory) = inventory.filter(|own| !own.cases().are_unreadable) else {
            return tests.filter(is_below).any(|file| self.is_certainly_a_test(file));
        };
        let claimed = self.local_folders();
        let stray = inventory.cases().places.iter().find(|input| !is_within(input, &claimed));
        let solutions_folder = inventory
            .solutions_folder()
            .and_then(|solutions_folder| self.request.inventories.of(solutions_folder).ok());
        let home = solutions_folder.as_ref().unwrap_or(&inventory);
        let programs = home.with_role(EntryRole::Folder).filter(|_| solutions_folder.is_some());
        let own: HashSet<_> = home
            .with_role(EntryRole::Solution)
            .chain(programs)
            .filter_map(|own| place_of(own))
            .collect();
        let is_own = |file: &&TestFile| {
            place_of(&self.start.join(&file.path)).is_some_and(|place| own.contains(&place))
        };
        if tests.clone().filter(is_own).any(|file| self.is_certainly_a_test(file)) {
            strays.extend(stray.cloned());
            return true;
        }
        // Otherwise it may be a problem that has lost its cases.
        let has_only_tools = self.root_of(folder) == folder && solutions_folder.is_none();
        stray.is_none() && (has_only_tools || tests.by_ref().filter(is_own).count() == own.len())
    }

    /// Settles what belongs to a library and what to an ordinary problem. It removes from `search`
    /// the folders and cases that belong to a library. It removes from `self.files` the files that
    /// are solutions of the remaining problems.
    fn divide(&mut self, search: &mut ProblemSearch) -> Result<()> {
        if !self.files.iter().any(TestFile::is_a_test) {
            return Ok(());
        }
        let mut homes = HashSet::new();
        let mut shelves = HashSet::new();
        for folder in std::mem::take(&mut search.problems) {
            let real = folder.real_path()?;
            if !self.is_part_of_library(&real, &mut search.stray_inputs) {
                search.problems.push(folder);
                shelves.extend(self.solutions_folder(&real));
                homes.insert(real);
            }
        }
        let mut files = std::mem::take(&mut self.files);
        files.retain(|file| {
            let folder = self.folder_of(file);
            !homes.contains(&folder) && !is_within(&folder, &shelves)
        });
        self.files = files;
        let claimed = self.local_folders();
        search.stray_inputs.retain(|input| !is_within(input, &claimed));
        search.stray_inputs.iter_mut().for_each(|input| *input = relative_to(input, &self.start));
        search.caseless.retain(|folder| {
            let solutions_folder =
                folder.real_path().ok().and_then(|real| self.solutions_folder(&real));
            let holds = |file: &TestFile| {
                solutions_folder
                    .iter()
                    .any(|solutions_folder| self.folder_of(file).starts_with(solutions_folder))
            };
            !self.files.iter().any(holds)
        });
        Ok(())
    }

    /// Groups the test files by the root folder of the library that each lies in, and makes a
    /// [`Library`] of each group. A group is dropped if none of its files is a test or has a faulty
    /// mark, and its root has no `.verify-helper`.
    fn libraries(mut self) -> Result<Vec<Library>> {
        let mut by_root = BTreeMap::<PathBuf, Vec<TestFile>>::new();
        for file in std::mem::take(&mut self.files) {
            by_root.entry(self.root_of(&self.folder_of(&file))).or_default().push(file);
        }
        // Other kinds of project have files called `.test.` too.
        by_root.retain(|root, files| {
            files.iter().any(TestFile::is_marked) || root.join(TOOL_FOLDERS[0]).exists()
        });
        by_root
            .iter()
            .map(|(root, files)| Library::of(&self.start, root, files, self.request))
            .collect()
    }
}

fn has_tool_folder(folder: &Path) -> bool {
    TOOL_FOLDERS.iter().any(|name| folder.join(name).is_dir())
}

/// Whether `path` is one of `folders`, or lies below one.
fn is_within(path: &Path, folders: &HashSet<PathBuf>) -> bool {
    place_of(path).is_some_and(|place| place.ancestors().any(|above| folders.contains(above)))
}
