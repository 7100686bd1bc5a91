//! The `add` command adds one case to a problem, and makes sure that a run will find it.

use crate::files::{create_all, create_new, entries, stem_of, without_dots};
use crate::problem::{ADDED_FOLDER, Extent, Problem, Request, Store, is_case_file};
use crate::workflow::session::Session;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The unused paths at which a new case can be written.
pub struct NewCase {
    pub input: PathBuf,
    pub answer: PathBuf,
    pub is_interactive: bool,
    /// Whether the folder holds several problems, and the case will belong to them all.
    pub is_shared: bool,
    /// The problem's name, if this is its first case in a folder with other problems' cases.
    new_problem: Option<String>,
    /// The folder and the request with which the problem is loaded again, to check that the case is
    /// found.
    root: PathBuf,
    request: Request,
    /// The input files of the cases that are there already.
    inputs: HashSet<PathBuf>,
}

/// Chooses the paths for a case of this name in the session's problem. Fails if the name is invalid
/// or taken, or if the problem's cases cannot be added to.
pub fn new_case(session: &Session, name: &str) -> Result<NewCase> {
    if let Some(folder) = session.request().settings.cases.as_ref().filter(|it| !it.exists()) {
        fs::create_dir_all(folder)?;
    }
    case_in(session.root(), session.request(), name)
}

/// Returns a name such as `own-3` that no case of the session's problem ends in.
pub fn unused_case_name(session: &Session) -> Result<String> {
    let problem = Problem::load(session.root(), session.request())?;
    let is_taken =
        |name: &String| problem.case_set.cases().iter().any(|it| it.name.ends_with(name));
    Ok((1..).map(|number| format!("own-{number}")).find(|name| !is_taken(name)).unwrap_or_default())
}

/// Like [`new_case`], for the problem that `request` asks for in the folder `root`.
pub(super) fn case_in(root: &Path, request: &Request, name: &str) -> Result<NewCase> {
    let names_no_source = request.solutions.is_empty() && request.part.is_none();
    let request = Request { skips_scores: true, ..request.clone() };
    let problem = Problem::load(root, &request)?;
    let is_round = matches!(problem.extent, Extent::Parts(_));
    let home = match &problem.case_set.store {
        Store::Folder(home) => home.clone(),
        Store::Packed { beside, .. } => beside.join(ADDED_FOLDER),
        Store::Package if is_round => {
            bail!("this folder holds several problems; name a source: cpjudge add {name} SOURCE")
        }
        Store::Package => {
            bail!("a package is never written to; add the case to its data/ yourself")
        }
    };
    let name = name.strip_suffix(".in").unwrap_or(name);
    ensure!(
        name.split('/').all(|part| !part.is_empty() && !part.starts_with(['.', '#', '_'])),
        "`{name}` cannot name a case: use a name such as edge-1 or sample/2"
    );
    let is_packed = matches!(problem.case_set.store, Store::Packed { .. });
    let name =
        &if names_no_source && !is_packed { name.into() } else { problem.own_case_name(name) };
    let [input, answer] = ["in", "out"].map(|kind| home.join(format!("{name}.{kind}")));
    let same_name = problem.case_set.cases().iter().find(|case| case.name == *name);
    if let Some(file) = same_name.map(|case| case.input.clone()).or(case_file_like(&input)?) {
        bail!("{} already exists; choose another name", tidy(&file).display());
    }
    let is_interactive = problem.method.is_interactive();
    let is_shared = problem.extent.would_share(name);
    Ok(NewCase {
        input: tidy(&input),
        answer: tidy(&answer),
        is_interactive,
        is_shared,
        new_problem: problem.owner().filter(|_| problem.is_new_to_round()),
        root: root.into(),
        request: match &problem.extent {
            // Any one problem shows whether they all get the case.
            Extent::Parts(names) if is_shared => {
                Request { part: Some(names[0].clone()), ..request }
            }
            _ => request,
        },
        inputs: inputs_of(&problem),
    })
}

/// Returns the input files of a problem's cases, without those that are generated or unpacked.
fn inputs_of(problem: &Problem) -> HashSet<PathBuf> {
    problem
        .case_set
        .cases()
        .iter()
        .filter(|case| case.recipe.is_none() && case.answer_destination.is_some())
        .map(|case| tidy(&case.input))
        .collect()
}

/// Finds an input or an answer beside `path` that has the same stem, in any letter case.
fn case_file_like(path: &Path) -> Result<Option<PathBuf>> {
    let neighbours = entries(path.parent().unwrap_or(path))?;
    Ok(neighbours.into_iter().find(|file| {
        file.is_file() && stem_of(file).eq_ignore_ascii_case(&stem_of(path)) && is_case_file(file)
    }))
}

/// Returns a path without its `.` components, so that it can be shown and compared.
fn tidy(path: &Path) -> PathBuf {
    without_dots(path)
}

impl NewCase {
    /// Writes the new case's files, and then loads the problem again to check that a run would find
    /// the case. If a run would miss it, or would now miss all the older cases, the files are
    /// removed and an error is returned.
    pub fn write(&self, input: impl Read, answer: Option<impl Read>) -> Result<()> {
        let is_new = |path: &&Path| path.symlink_metadata().is_err();
        let paths = [&*self.answer].into_iter().chain(self.input.ancestors());
        let new_paths: Vec<_> = paths.filter(is_new).collect();
        write_case((&self.input, input), &self.answer, answer)?;
        let outcome = self.require_found();
        for path in new_paths.iter().filter(|_| outcome.is_err()) {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
        outcome.with_context(|| format!("{} was not added", self.input.display()))
    }

    /// Loads the problem again. Fails if the new case is not found, or if the problem had stored
    /// cases before and none of them is found any more.
    fn require_found(&self) -> Result<()> {
        // The folder has changed since it was listed.
        let request = Request { inventories: Default::default(), ..self.request.clone() };
        let problem = Problem::load(&self.root, &request)?;
        if let Some(name) = &self.new_problem {
            ensure!(
                problem.extent.part().is_some(),
                "the other problems would get it too; call the first case {name}1"
            );
            return Ok(());
        }
        let inputs = inputs_of(&problem);
        ensure!(inputs.contains(&self.input), "a run would not find it; choose another name");
        let hides_all =
            !self.is_shared && !self.inputs.is_empty() && inputs.is_disjoint(&self.inputs);
        ensure!(!hides_all, "a run would then pass over the other cases; name them NAME.in");
        Ok(())
    }
}

/// Writes a case's input file and, if `answer` is given, its answer file. If either cannot be
/// written, neither is left. The input is written last, so that no run finds the case without its
/// answer.
pub fn write_case(
    (input_path, mut input): (&Path, impl Read),
    answer_path: &Path,
    answer: Option<impl Read>,
) -> Result<()> {
    match answer {
        Some(mut answer) => create_all(&mut [(answer_path, &mut answer), (input_path, &mut input)]),
        None => create_new(input_path, input),
    }
}
