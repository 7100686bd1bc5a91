//! Narrows a problem to the solutions and cases that were asked for.

use super::{Origin, Problem, Request, Solution, solutions};
use crate::files::relative_to;
use crate::model::Expectation;
use anyhow::{Context, Result, bail};
use globset::Glob;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The real place of a directory entry, which may itself be a link.
fn place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => Some(folder.canonicalize().ok()?.join(name)),
        None => path.canonicalize().ok(),
    }
}

impl Problem {
    pub(super) fn choose_solutions(&mut self, request: &Request) -> Result<()> {
        if request.solutions.is_empty() && request.commands.is_empty() {
            let helpers = self
                .checkers
                .iter()
                .chain(&self.interactor)
                .chain(&self.validators)
                .chain(&self.generator);
            let helpers: Vec<_> = helpers.map(|helper| place(&helper.path)).collect();
            self.solutions.retain(|solution| !helpers.contains(&solution.path().and_then(place)));
            return Ok(());
        }
        let mut chosen = Vec::new();
        for typed in &request.solutions {
            chosen.extend(self.resolve(typed)?);
        }
        chosen.extend(request.commands.iter().map(|line| Solution {
            name: line.clone(),
            origin: Origin::Command(line.clone()),
            expected: Expectation::default(),
            named: true,
        }));
        let mut seen = HashSet::new();
        chosen.retain(|solution| {
            seen.insert(solution.path().map_or(Err(solution.name.clone()), |path| Ok(place(path))))
        });
        // `a.cpp` and `solutions/a.cpp` would share a name, and reports tell solutions apart by it.
        for index in 1..chosen.len() {
            if chosen[..index].iter().any(|earlier| earlier.name == chosen[index].name) {
                let path =
                    Path::new(".").join(chosen[index].path().unwrap_or(Path::new("command")));
                chosen[index].name = path.display().to_string();
            }
        }
        self.solutions =
            chosen.into_iter().map(|solution| Solution { named: true, ..solution }).collect();
        Ok(())
    }

    /// A path, a name as reports print it, or a folder of the problem's own solutions.
    fn resolve(&self, typed: &Path) -> Result<Vec<Solution>> {
        let home = solutions::home(&self.root);
        let mut guesses =
            [Some(typed.into()), home.as_ref().map(|home| home.join(typed))].into_iter().flatten();
        let path = guesses.find(|path| path.exists());
        let path =
            path.with_context(|| format!("the solution {} does not exist", typed.display()))?;
        let wanted = place(&path).unwrap_or_default();
        let within = |solution: &&Solution| {
            solution.path().and_then(place).is_some_and(|path| path.starts_with(&wanted))
        };
        let known: Vec<_> = self.solutions.iter().filter(within).cloned().collect();
        let below_home = home.as_deref().and_then(place).filter(|home| wanted.starts_with(home));
        if below_home.is_some() && !known.is_empty() {
            return Ok(known);
        }
        let name = below_home.map_or(typed.into(), |home| relative_to(&wanted, &home));
        Ok(vec![Solution::at(name.to_string_lossy().into(), &path, Expectation::default())])
    }

    /// Keeps the cases that any pattern names, and says which patterns named some. A pattern is a
    /// case's exact name or, failing that, a glob over names and their folders.
    pub fn select_cases(&mut self, patterns: &[String]) -> Result<Vec<bool>> {
        let mut wanted = vec![patterns.is_empty(); self.cases.len()];
        let mut matched = Vec::new();
        for pattern in patterns {
            let mut hits: Vec<_> =
                self.cases.iter().position(|case| case.name == *pattern).into_iter().collect();
            if hits.is_empty() {
                let glob =
                    Glob::new(pattern.trim_end_matches('/')).context("--case")?.compile_matcher();
                let names = |index: &usize| {
                    Path::new(&self.cases[*index].name).ancestors().any(|part| glob.is_match(part))
                };
                hits.extend((0..self.cases.len()).filter(names));
            }
            hits.iter().for_each(|index| wanted[*index] = true);
            matched.push(!hits.is_empty());
        }
        self.cases.retain(|case| wanted[case.position]);
        Ok(matched)
    }

    pub fn require_cases(&self) -> Result<()> {
        if self.case_count == 0 {
            let warnings: String =
                self.warnings.iter().map(|warning| format!("\n  {warning}")).collect();
            bail!(
                "no cases in {}{warnings}\n  a case is NAME.in with NAME.out: make one with `cpjudge add`, or pass --cases",
                self.case_origin
            );
        }
        Ok(())
    }

    pub fn require_solutions(&self) -> Result<()> {
        if self.solutions.is_empty() {
            let folder = solutions::home(&self.root).unwrap_or(self.root.clone());
            let folder = std::path::absolute(folder)?;
            bail!("no solutions in {}; name a source file, or pass -c COMMAND", folder.display());
        }
        Ok(())
    }
}
