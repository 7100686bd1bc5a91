//! `generate`: makes the cases, and writes them out under the names that their format uses.

use super::fingerprint::digest;
use super::session::Session;
use crate::files::{create_new, is_litter, replace_entry};
use crate::judge::{Judge, in_parallel};
use crate::problem::{Case, Problem};
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::path::{Component, Path, PathBuf};

#[derive(Default)]
pub struct Generated {
    pub cases: usize,
    pub written: usize,
    /// Files that were there already, just as they would have been written.
    pub unchanged: usize,
    pub warnings: Vec<String>,
}

/// Without `out`, the cases are only made and checked.
pub fn generate(session: &Session, out: Option<&Path>, force: bool) -> Result<Generated> {
    let problem = Problem::load(session.root(), &session.request)?;
    problem.require_cases()?;
    let (problem, selection) = session.with_cases(vec![problem])?.remove(0);
    let (warnings, errors) = Judge::make_cases(&problem, &selection, &session.options)?
        .warnings_and_errors(session.options.strict);
    ensure!(errors.is_empty(), errors.join("\n"));
    let cases = problem.tests.selected(&selection);
    let mut generated = Generated { cases: cases.len(), warnings, ..Generated::default() };
    let Some(out) = out else { return Ok(generated) };

    // Nothing is written unless all of it can be.
    let mut missing = Vec::new();
    let settings = problem.tests.settings_files.iter().map(|(file, name)| (file, name.clone()));
    let files = cases.iter().flat_map(|case| case.files().zip(published_names(case)));
    for (file, name) in files.chain(settings) {
        let is_below =
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(is_below, "{} would lie outside {}", name.display(), out.display());
        let copy = out.join(name);
        match copy.symlink_metadata() {
            Ok(_) if is_same(file, &copy) => generated.unchanged += 1,
            Ok(_) if !force => {
                bail!("{} exists and differs; pass --force to replace it", copy.display())
            }
            found => missing.push((file, copy, found.is_ok())),
        }
    }
    in_parallel(session.options.jobs, missing.len(), |index| {
        let (file, copy, exists) = &missing[index];
        let content =
            File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
        // A link may lead to a file of another case, which must stay as it is.
        if *exists { replace_entry(copy, content) } else { create_new(copy, content) }
    })?;
    if is_in_sight(out, &problem.root) {
        let risk = "later runs may judge these files in place of what the generators then make";
        generated.warnings.push(format!("{} lies in the problem: {risk}", out.display()));
    }
    Ok(Generated { written: missing.len(), ..generated })
}

/// Whether a search for a problem's cases could come upon this folder.
fn is_in_sight(folder: &Path, root: &Path) -> bool {
    let (Ok(folder), Ok(root)) = (folder.canonicalize(), root.canonicalize()) else { return false };
    folder.strip_prefix(root).is_ok_and(|below| !below.iter().any(is_litter))
}

fn published_names(case: &Case) -> [PathBuf; 2] {
    let usual = || ["in", "out"].map(|kind| format!("{}.{kind}", case.name).into());
    case.published_as.clone().unwrap_or_else(usual)
}

fn is_same(file: &Path, other: &Path) -> bool {
    let content = |file: &Path| File::open(file).ok().and_then(digest);
    other.is_file() && content(file).is_some_and(|own| Some(own) == content(other))
}
