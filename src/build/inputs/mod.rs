//! Records everything besides its own files that a build depended on, and checks whether that is
//! still the same, so that the cached build is still valid.
//!
//! The child modules find those inputs: in the compiler's make rules, behind the paths in its
//! commands, in its search for headers, and among a program's shared libraries.

mod lookups;
pub mod make_rules;
pub mod named_files;
pub mod search;
pub mod shared_libraries;

use super::cache::file_state::{FileState, changed_since, is_device, is_system};
use super::paths::relocation::Relocation;
use super::plan::BuildPlan;
use crate::files::{hash_of, name_of, stamps};
use lookups::Lookups;
use make_rules::MakeRules;
use named_files::NamedFile;
use search::HeaderSearch;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The system's folder of headers. Its date is recorded among a build's inputs, because installing
/// a library changes that date and may change what `__has_include` finds.
const SYSTEM_HEADERS: &str = "/usr/include";

/// A record of the files, header searches and environment variables that a build depended on.
/// Relative paths start from the source's folder.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BuildInputs {
    /// The files outside the system, known by their contents.
    files: Vec<FileState>,
    /// The files of the system and of other installations. One standard header pulls in hundreds,
    /// so these are known only by size and date.
    system_files: Vec<PathBuf>,
    /// The digest of the paths, sizes and dates of `system_files`.
    system_digest: String,
    named: Vec<NamedFile>,
    lookups: Lookups,
    /// The files that would have changed the build if they had existed.
    absent: Vec<PathBuf>,
    /// The environment variables that the build read, each with its value if it was set.
    variables: BTreeMap<String, Option<String>>,
    /// Whether all the build's inputs are known, and did not change while it ran.
    pub is_complete: bool,
    /// A digest of the inputs' contents, which is the same wherever the project is.
    pub digest: String,
}

/// The result of [`collect_inputs`]: what a build depended on, and warnings about that for the
/// user.
pub struct FoundInputs {
    pub inputs: BuildInputs,
    pub warnings: Vec<String>,
}

/// Records what a build depended on. The build began at `started` and has just ended. `rules` lists
/// the files that the compiler says it read. `directives` is any further source text that it read,
/// whose `#include` lines count too.
pub fn collect_inputs(
    plan: &BuildPlan,
    rules: &MakeRules,
    directives: &[u8],
    started: SystemTime,
) -> FoundInputs {
    let home = &plan.files.folder;
    let named = named_files::list(plan);
    let is_complete = named.is_some() && !rules.is_partial;
    let mut inputs =
        BuildInputs { is_complete, absent: rules.absent.clone(), ..BuildInputs::default() };
    inputs.named = named.unwrap_or_default();
    let mentions = named_files::mentions(&inputs.named, plan);
    inputs.is_complete &= mentions.files.len() < named_files::MOST_FILES;
    let mut files = Vec::new();
    for file in &inputs.named {
        if file.is_installed {
            inputs.system_files.push(home.join(&file.path));
        } else {
            files.push(file.path.clone());
        }
    }
    files.extend(mentions.files);

    let (mut probes, mut warnings) = (Vec::new(), Vec::new());
    if plan.language.lists_dependencies() {
        let read = rules.read.clone();
        // That flag leaves the headers of `-isystem` out of the list.
        let lists_all = !plan.language.all_flags().iter().any(|flag| flag.contains("-MMD"));
        inputs.is_complete &= lists_all && !read.is_empty();
        let search = HeaderSearch::new(plan, &read, directives, &mentions.folders);
        inputs.lookups = search.lookups();
        (probes, warnings) = (search.answers_to_probes(), search.warnings());
        // A folder's date shows a header that appears in it.
        let system_folders = read.iter().filter(|file| is_system(file)).flat_map(|f| f.parent());
        files.extend(system_folders.chain([Path::new(SYSTEM_HEADERS)]).map(PathBuf::from));
        files.extend(read.into_iter().chain(search.unlisted_files()));
    }
    let appeared =
        |(file, is_file): &(PathBuf, bool)| *is_file && changed_since(&home.join(file), started);
    inputs.is_complete &= !inputs.lookups.found.iter().any(appeared);
    inputs.add_files(home, files, started);

    let mut variables = rules.variables.clone();
    // Each build has a temporary folder of its own.
    inputs.is_complete &= !variables.iter().any(|name| name == "TMPDIR");
    variables.extend(mentions.uses_path.then(|| "PATH".into()));
    for name in variables {
        inputs.variables.insert(name.clone(), plan.compiler_variable(&name));
    }
    inputs.digest = inputs.portable_digest(&probes);
    FoundInputs { inputs, warnings }
}

impl BuildInputs {
    /// Whether all the recorded inputs are unchanged for this plan, so that the build can be
    /// reused.
    pub fn are_unchanged_for(&self, plan: &BuildPlan) -> bool {
        let home = &plan.files.folder;
        self.is_complete
            && self.files.iter().all(|file| file.is_unchanged_in(home))
            && self.variables.iter().all(|(name, value)| plan.compiler_variable(name) == *value)
            && named_files::list(plan).is_some_and(|named| named == self.named)
            && self.lookups.are_unchanged_in(home)
            && !self.absent.iter().any(|file| file.exists())
            && digest_of_stamps(&self.system_files) == self.system_digest
    }

    /// Returns the inputs that the same build would have in a copy of the project, such as another
    /// commit's checkout. `relocation` maps the paths.
    pub fn relocated(&self, relocation: &Relocation) -> Self {
        let mut moved = Self { lookups: self.lookups.relocated(relocation), ..self.clone() };
        let files = moved.files.iter_mut().map(|file| &mut file.path);
        let named = moved.named.iter_mut().map(|file| &mut file.path);
        for path in files.chain(named).chain(&mut moved.absent) {
            *path = relocation.respelled(path);
        }
        moved
    }

    /// Returns the paths of the input files that are outside the system.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|file| &file.path)
    }

    /// Adds `files` to the inputs, in their present state. Relative paths start from `home`. If a
    /// file outside the system's folders cannot be read, or has changed since `started`, the inputs
    /// are marked as incomplete, so that the build is not reused.
    fn add_files(&mut self, home: &Path, files: Vec<PathBuf>, started: SystemTime) {
        for file in files {
            if is_system(&file) {
                self.system_files.push(file);
                continue;
            }
            let state = FileState::of(home, &file);
            self.is_complete &= state.is_ok() && !changed_since(&home.join(&file), started);
            self.files.extend(state);
        }
        self.system_files.retain(|file| !is_device(file));
        self.system_files.sort();
        self.system_files.dedup();
        self.system_digest = digest_of_stamps(&self.system_files);
    }

    /// Returns a digest of the inputs that is the same wherever the project is. `probes` describes
    /// what `__has_include` would find.
    fn portable_digest(&self, probes: &[String]) -> String {
        let contents: Vec<_> =
            self.files.iter().map(|file| (name_of(&file.path), &file.digest)).collect();
        let labels: Vec<_> = self.named.iter().map(|file| &file.label).collect();
        let facts = (contents, labels, probes, &self.system_digest, &self.variables);
        hash_of(&facts).to_string()
    }
}

/// Returns a digest of the paths, sizes and dates of files.
fn digest_of_stamps(files: &[PathBuf]) -> String {
    let mut facts = Vec::new();
    for (file, stamp) in files.iter().zip(stamps(files)) {
        facts.extend(file.as_os_str().as_encoded_bytes());
        facts.extend(stamp.into_iter().flat_map(i128::to_le_bytes));
    }
    blake3::hash(&facts).to_string()
}
