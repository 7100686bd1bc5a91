//! `--watch`: runs again whenever something that matters is saved.

use super::Global;
use super::run::{self, Arguments};
use super::session::Session;
use crate::exec::{self, Cancelled};
use crate::files::{name_of, scratch_root};
use crate::judge::Judge;
use crate::language::Languages;
use crate::model::Outcome;
use crate::problem::{is_part_of_problem, own_folders, user_config};
use crate::render::{Line, Style};
use anyhow::Result;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// An editor's save is several events; this much quiet ends it.
const QUIET: Duration = Duration::from_millis(60);

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let console = arguments.outputs.console(global);
    let mut watch = Watch::start()?;
    let mut failed = HashSet::new();
    while !exec::interrupted() {
        exec::resume();
        watch.follow_problem()?;
        if console.is_terminal {
            console.write_commands("\x1b[H\x1b[2J")?;
        }
        let mut session = Session::new(&arguments.judging, global)?;
        session.harness.urgent.clone_from(&failed);
        let outcome = run::judge(arguments, session, &mut |judge| watch.follow_inputs(judge))
            .and_then(|report| {
                failed = report
                    .solutions
                    .iter()
                    .flat_map(|s| s.unexpected_cases())
                    .map(|case| case.name.clone())
                    .collect();
                arguments.outputs.publish(&report, global)
            });
        match outcome {
            Err(error) if error.is::<Cancelled>() => {}
            other => {
                other.err().inspect(|error| global.stderr().error(&format!("{error:#}")));
                console.print(&[Line::new(Style::Dim, "watching for changes; Ctrl-C ends it")]);
                while watch.saves.recv_timeout(QUIET).is_err() && !exec::interrupted() {}
            }
        }
        while watch.saves.recv_timeout(QUIET).is_ok() && !exec::interrupted() {}
    }
    Ok(Outcome::Passed)
}

/// Folders are watched, not files, so that a save by rename is seen too.
struct Watch {
    watcher: RecommendedWatcher,
    saves: Receiver<()>,
    /// Files that matter although their names do not show it.
    inputs: Arc<Mutex<HashSet<PathBuf>>>,
    trees: Vec<PathBuf>,
}

impl Watch {
    fn start() -> Result<Self> {
        let (sender, saves) = channel();
        let inputs = Arc::<Mutex<HashSet<PathBuf>>>::default();
        let (known, languages) = (inputs.clone(), Languages::with(&[])?);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let known = known.lock().unwrap_or_else(PoisonError::into_inner);
            let is_new_folder =
                |path: &Path| path.is_dir() && !name_of(path).starts_with(['.', '_']);
            let held_inputs =
                |path: &Path| !path.exists() && known.iter().any(|input| input.starts_with(path));
            let matters = |path: &PathBuf| {
                known.contains(path)
                    || held_inputs(path)
                    || is_new_folder(path)
                    || is_part_of_problem(path, &languages)
            };
            if event.paths.iter().any(matters) {
                exec::cancel();
                _ = sender.send(());
            }
        })?;
        Ok(Self { watcher, saves, inputs, trees: Vec::new() })
    }

    fn follow_problem(&mut self) -> Result<()> {
        let root = Path::new(".").canonicalize()?;
        self.watcher.watch(&root, RecursiveMode::NonRecursive)?;
        self.trees = own_folders(&root)?;
        for folder in &self.trees {
            self.watcher.watch(folder, RecursiveMode::Recursive)?;
        }
        Ok(())
    }

    /// Headers, helpers and cases may lie anywhere.
    fn follow_inputs(&mut self, judge: &Judge) {
        let sources = judge.problem.solutions.iter().filter_map(|solution| solution.path());
        let cases =
            judge.problem.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
        let inputs = judge
            .build_inputs()
            .chain(cases)
            .map(PathBuf::as_path)
            .chain(sources)
            .map(PathBuf::from)
            .chain(user_config())
            .filter_map(|file| file.canonicalize().ok());
        let scratch = scratch_root().ok();
        let inputs: Vec<_> = inputs
            .filter(|file| scratch.is_none_or(|scratch| !file.starts_with(scratch)))
            .collect();
        let folders: HashSet<_> = inputs
            .iter()
            .filter_map(|file| if file.is_dir() { Some(&**file) } else { file.parent() })
            .collect();
        for folder in folders
            .into_iter()
            .filter(|folder| !self.trees.iter().any(|tree| folder.starts_with(tree)))
        {
            _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).extend(inputs);
    }
}
