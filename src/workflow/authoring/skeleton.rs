//! Implements `init --with`, which adds the skeleton of a checker or an interactor to a problem and
//! names it in the problem's config.

use super::add::case_in;
use crate::files::{create_new, name_of, read_text, replace, without_dots};
use crate::problem::{CONFIG_FILE, Extent, Problem, Protocol, Request, Store, config_of_problem};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// The case that goes with the interactor's example game: n, and the hidden number.
const GAME_CASE: &str = "1000 617\n";

/// A helper that `init` has a skeleton for.
#[derive(Clone, Copy, PartialEq)]
pub enum Skeleton {
    Checker,
    Interactor,
}

impl Skeleton {
    /// Returns the helper's role, which is also its key in the config.
    pub fn role(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// Returns the extension and the text of the skeleton: in C++ if `language` is that or C, and
    /// otherwise in Python, which starts at once.
    fn source(self, language: Option<&str>) -> (&'static str, &'static str) {
        match (self, matches!(language, Some("c" | "cpp"))) {
            (Self::Checker, true) => ("cpp", include_str!("templates/checker.cpp")),
            (Self::Checker, false) => ("py", include_str!("templates/checker.py")),
            (Self::Interactor, true) => ("cpp", include_str!("templates/interactor.cpp")),
            (Self::Interactor, false) => ("py", include_str!("templates/interactor.py")),
        }
    }

    /// Adds the skeleton to the problem that `request` asks for in the folder `root`. With an
    /// interactor, a problem that has no cases also gets a case of the example game. Returns the
    /// files that were written.
    pub(super) fn add_to(
        self,
        root: &Path,
        request: &Request,
        language: Option<&str>,
    ) -> Result<Vec<PathBuf>> {
        let role = self.role();
        let problem = Problem::load(root, &Request { skips_scores: true, ..request.clone() })?;
        if let Extent::Parts(names) = &problem.extent {
            bail!(
                "this folder holds several problems; name one: cpjudge init {} --with {role}",
                names[0]
            );
        }
        if let Store::Package = problem.case_set.store {
            bail!("{} is a package, which is never written to", root.display());
        }
        if let Some(helper) = problem.method.programs().next() {
            bail!("the problem is judged by {} already", name_of(&helper.path));
        }
        ensure!(problem.protocol == Protocol::Testlib, "the skeletons follow testlib's protocol");

        let (extension, text) = self.source(language);
        let (name, config) = match problem.owner() {
            Some(owner) => (format!("{owner}_{role}.{extension}"), config_of_problem(&owner)),
            None => (format!("{role}.{extension}"), CONFIG_FILE.into()),
        };
        let [source, config] = [&name, &config].map(|file| without_dots(&root.join(file)));
        let old = if config.exists() { read_text(&config)? } else { String::new() };
        create_new(&source, text.as_bytes())?;
        // Only at the top is a key sure to be outside every table.
        replace(&config, format!("{role} = {}\n{old}", toml::Value::from(name)).as_bytes())?;

        let mut written = vec![source, config];
        if self == Self::Interactor && problem.case_set.cases().is_empty() {
            let request = Request { inventories: Default::default(), ..request.clone() };
            let case = case_in(root, &request, "example")?;
            case.write(GAME_CASE.as_bytes(), None::<&[u8]>)?;
            written.push(case.input);
        }
        Ok(written)
    }
}
