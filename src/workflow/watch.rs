//! Follows the files that a run depends on for `--watch`, and waits until one of them is saved.

use super::gate::Concluded;
use super::idle;
use super::run::run;
use super::session::Session;
use crate::exec;
use crate::files::{RealPath, name_of, scratch_root};
use crate::judge::Judge;
use crate::language::Languages;
use crate::model::Progress;
use crate::problem::{is_part_of_problem, languages_in, user_config};
use anyhow::Result;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// A save counts as finished once no watched file has changed for this long. The wait is needed
/// because one save in an editor causes several file events.
const QUIET: Duration = Duration::from_millis(60);
/// The most changes that are passed over at once, so that a stream of them cannot hold cpjudge up.
const MOST_EVENTS: usize = 1000;

/// What has ended the wait between two runs.
pub enum Wake {
    /// A file that matters has changed, and this was the first.
    Save(PathBuf),
    Key(char),
    Interrupt,
}

/// Watches the files that a run depends on, and cancels the run when one changes. It watches the
/// folders that hold the files, so that it also notices when an editor saves by renaming a new file
/// over the old one.
pub struct Watch {
    /// The names of the cases that failed in the last run.
    pub failed_cases: HashSet<String>,
    watcher: RecommendedWatcher,
    /// Receives the path of each file that matters when it changes.
    saves: Receiver<PathBuf>,
    /// Whether cpjudge itself may be writing files, so that a change cancels nothing.
    is_writing: Arc<AtomicBool>,
    /// The files that runs have used. A change to one matters, whatever its name.
    inputs: Arc<Mutex<HashSet<PathBuf>>>,
    /// The folders that are watched with all that is below them.
    trees: Vec<PathBuf>,
}

impl Watch {
    pub fn new() -> Result<Self> {
        let (sender, saves) = channel();
        let (inputs, is_writing) =
            (Arc::<Mutex<HashSet<_>>>::default(), Arc::<AtomicBool>::default());
        // A config that cannot be read is reported by the run, and may be mended meanwhile.
        let languages = languages_in(Path::new(".")).or_else(|_| Languages::with(&[]))?;
        let (known, is_paused) = (inputs.clone(), is_writing.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            // Windows says that a folder is modified whenever a file in it is, such as a report.
            let is_edit = matches!(event.kind, EventKind::Modify(kind) if !matches!(kind, ModifyKind::Name(_)));
            let mut paths = event.paths.into_iter().filter(|path| !(is_edit && path.is_dir()));
            let known = known.lock();
            if let Some(path) = paths.find(|it| matters(it, &known, &languages)) {
                if !is_paused.load(SeqCst) {
                    exec::cancel();
                }
                _ = sender.send(path);
            }
        })?;
        Ok(Self {
            failed_cases: HashSet::new(),
            watcher,
            saves,
            is_writing,
            inputs,
            trees: Vec::new(),
        })
    }

    /// Judges once. A save meanwhile ends the run with [`exec::Cancelled`].
    pub fn run(&mut self, session: &Session) -> Result<Concluded> {
        self.follow_problem(session)?;
        let result = run(session, &mut |judge| self.follow_inputs(judge));
        session.options.report_progress(Progress::Done);
        if let Ok(report) = &result {
            let cases = report.solutions.iter().flat_map(|solution| solution.unexpected_cases());
            self.failed_cases = cases.map(|case| case.name.clone()).collect();
        }
        result
    }

    /// Waits for a save, an interrupt, or a key from `next_key`, which must not wait itself.
    /// Meanwhile it precompiles the headers of the session's solutions.
    pub fn wait(
        &self,
        session: &Session,
        mut next_key: impl FnMut() -> Result<Option<char>>,
    ) -> Result<Wake> {
        let problems = session.load(session.root()).unwrap_or_default();
        idle::precompile_during(session, &problems, || {
            while !exec::interrupted() {
                if let Some(path) = self.next_save() {
                    while self.next_save().is_some() && !exec::interrupted() {}
                    return Ok(Wake::Save(path));
                }
                if let Some(key) = next_key()? {
                    return Ok(Wake::Key(key));
                }
            }
            Ok(Wake::Interrupt)
        })
    }

    /// Calls `work`, and ignores the cases that it writes, so that they do not start a new run.
    /// Returns the result of `work` and, if one has changed meanwhile, a file that earlier runs
    /// have used.
    pub fn ignoring_new_files<T>(&self, work: impl FnOnce() -> T) -> (T, Option<PathBuf>) {
        self.is_writing.store(true, SeqCst);
        let result = work();
        let changed: Vec<_> = std::iter::from_fn(|| self.next_save()).take(MOST_EVENTS).collect();
        self.is_writing.store(false, SeqCst);
        let inputs = self.inputs.lock();
        (result, changed.into_iter().find(|path| inputs.contains(path) && path.is_file()))
    }

    /// Waits up to [`QUIET`] for a file that matters to change, and returns it.
    fn next_save(&self) -> Option<PathBuf> {
        self.saves.recv_timeout(QUIET).ok()
    }

    /// Starts to watch the problem's folder, and the subfolders that belong to the problem.
    fn follow_problem(&mut self, session: &Session) -> Result<()> {
        let root = session.root().real_path()?;
        self.watcher.watch(&root, RecursiveMode::NonRecursive)?;
        self.trees = session.request().inventories.of(&root)?.own_folders();
        for folder in &self.trees {
            self.watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(())
    }

    /// Starts to watch the files that a judge's problem and programs use, and the user's config.
    /// Headers, helpers and cases may lie outside the problem's folder.
    fn follow_inputs(&mut self, judge: &Judge) {
        let mut files = judge.problem.named_files();
        files.extend(judge.built_from().cloned().chain(user_config()));
        // A generated case is a link from the temporary folder into the cache.
        let is_temporary = |file: &PathBuf| scratch_root().is_ok_and(|root| file.starts_with(root));
        let files: Vec<_> = files
            .iter()
            .filter(|file| !is_temporary(file))
            .filter_map(|file| file.real_path().ok())
            .collect();

        let mut folders = HashSet::new();
        for file in &files {
            folders.extend(if file.is_dir() { Some(&**file) } else { file.parent() });
        }
        for folder in folders {
            if !self.trees.iter().any(|tree| folder.starts_with(tree)) {
                _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            }
        }
        self.inputs.lock().extend(files);
    }
}

/// Whether a change at `path` calls for another run. `inputs` are the files that runs have used.
fn matters(path: &Path, inputs: &HashSet<PathBuf>, languages: &Languages) -> bool {
    let is_new_folder = path.is_dir() && !name_of(path).starts_with(['.', '_']);
    let held_inputs = || !path.exists() && inputs.iter().any(|input| input.starts_with(path));
    inputs.contains(path) || is_new_folder || held_inputs() || is_part_of_problem(path, languages)
}
