//! The way in: finds a source's language and tools, and has it built.

use super::plan::Plan;
use super::{Built, Confinement, Toolchains, recipe};
use crate::language::{Language, Languages, Source};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Builder<'a> {
    pub languages: &'a Languages,
    pub toolchains: &'a Toolchains,
    pub confinement: Option<Confinement>,
}

impl<'a> Builder<'a> {
    pub fn new(
        languages: &'a Languages,
        toolchains: &'a Toolchains,
        confinement: Option<Confinement>,
    ) -> Self {
        Self { languages, toolchains, confinement }
    }

    pub fn build(&self, source: &Source, debug: bool) -> Result<Built> {
        let files = match source.files(self.languages)? {
            Ok(files) => files,
            Err(unusable) => return Ok(unusable.into()),
        };
        let mut tools = BTreeMap::new();
        for name in files.language.tools() {
            match self.toolchains.find(&name)? {
                Some(path) => tools.insert(name, path),
                None => return Ok(Built::NoToolchain(not_installed(&name, files.language))),
            };
        }
        let (languages, confinement) = (self.languages, self.confinement.as_ref());
        let plan = Plan { languages, confinement, source, files, tools, debug };
        if let Some(link) = self.escaping_link(&plan) {
            let message =
                format!("{} links out of its folder, which the sandbox forbids", link.display());
            return Ok(Built::Failed { message, line: None });
        }
        recipe::build(&plan, &self.toolchains.cache)
    }

    /// The harness copies sources with its own rights, so a link could hand over an answer.
    fn escaping_link<'p>(&self, plan: &'p Plan) -> Option<&'p PathBuf> {
        let (Some(_), Ok(home)) = (&self.confinement, plan.files.folder.canonicalize()) else {
            return None;
        };
        plan.files.all.iter().find(|file| {
            let real = home.join(file).canonicalize().unwrap_or_default();
            let is_link = real != home.join(file);
            let is_code =
                self.languages.of_file(&real).is_some() || self.languages.is_header(&real);
            let stays_inside = plan.source.path.is_dir() && real.starts_with(&home);
            is_link && !is_code && !stays_inside
        })
    }
}

fn not_installed(tool: &str, language: &Language) -> String {
    let is_compiler = language.compiler.0.first().is_some_and(|compiler| compiler == tool);
    let key = if is_compiler { "compiler" } else { "run" };
    format!(
        "{tool} is not installed; install it, or set `{key}` under [languages.{}] in cpjudge.toml",
        language.name
    )
}
