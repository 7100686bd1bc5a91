//! A package's validators, and the assembling of any of its programs.

use super::{Package, yaml};
use crate::files::{Scratch, copy_file, entries, name_of, read_text, replace, stem_of};
use crate::language::{Source, imports};
use crate::problem::solutions::programs_in;
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

impl Package<'_> {
    /// Legacy packages opt in to theirs. In later ones it is enough that it is there.
    pub(super) fn output_validator_folder(&self) -> Option<PathBuf> {
        let mut folders =
            ["output_validator", "output_validators"].map(|name| self.root.join(name)).into_iter();
        folders.find(|folder| {
            entries(folder).is_ok_and(|inside| !inside.is_empty())
                && (self.metadata.demands_validator || !self.metadata.legacy)
        })
    }

    pub(super) fn output_validators(&mut self) -> Result<Vec<Source>> {
        let mut programs = Vec::new();
        if let Some(folder) = self.output_validator_folder() {
            programs = programs_in(&folder, self.languages)?;
            let is_one_level_down = programs.len() == 1 && programs[0].is_dir();
            let has_scripts = Source::helper_at(&folder).language.is_some();
            if name_of(&folder) == "output_validator" && (has_scripts || !is_one_level_down) {
                programs = vec![folder];
            }
        }
        ensure!(
            !programs.is_empty()
                || !(self.metadata.demands_validator || self.output_validator_folder().is_some()),
            "the package calls for an output validator, but has none"
        );
        programs.iter().map(|path| self.assemble(Source::helper_at(path), &[])).collect()
    }

    pub(super) fn input_validators(&mut self) -> Result<Vec<Source>> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for path in programs_in(&self.root.join(folder), self.languages)? {
                let source = Source::helper_at(&path);
                if source.files(self.languages)?.is_ok() {
                    validators.push(self.assemble(source, &[])?);
                } else {
                    let name = name_of(&path);
                    self.warnings.push(format!(
                        "{folder}/{name} is skipped: it is not a program that cpjudge can build"
                    ));
                }
            }
        }
        Ok(validators)
    }

    /// A submission as it is built. Its own file stays the entry, unless `include/` has a driver.
    pub fn with_includes(&mut self, mut source: Source) -> Result<Source> {
        let Ok(files) = source.files(self.languages)? else { return Ok(source) };
        let mut included = entries(&self.root.join("include"))?;
        included.retain(|folder| {
            name_of(folder) == "default" || files.language.is_called(&name_of(folder))
        });
        included.sort_by_key(|folder| name_of(folder) != "default");
        if let (None, Ok(own)) = (&source.entry, files.entry(None)) {
            let is_driver = |file: &PathBuf| {
                let is_main = stem_of(file).trim_matches('_').eq_ignore_ascii_case("main");
                self.languages.of_file(file).is_some()
                    && (is_main || imports(&read_text(file).unwrap_or_default(), &stem_of(own)))
            };
            let is_driven = included
                .iter()
                .flat_map(|folder| entries(folder))
                .flatten()
                .any(|file| is_driver(&file));
            source.entry = (!is_driven && !included.is_empty()).then(|| own.display().to_string());
        }
        self.assemble(Source { language: Some(files.language.name.clone()), ..source }, &included)
    }

    /// A copy with the included folders laid over it and the constants filled in, if there are any.
    fn assemble(&mut self, source: Source, included: &[PathBuf]) -> Result<Source> {
        if included.is_empty() && self.metadata.constants.is_empty() {
            return Ok(source);
        }
        let scratch = Scratch::folder()?;
        let path = scratch.path().join(name_of(&source.path));
        let is_one_file = included.is_empty() && !source.path.is_dir();
        for layer in [&source.path].into_iter().chain(included) {
            let (folder, files) = Source::at(layer).listing()?;
            let real_folder = folder.canonicalize()?;
            for file in files {
                let copy = if is_one_file { path.clone() } else { path.join(&file) };
                self.place(&real_folder.join(&file), &copy)?;
            }
        }
        self.scratch.push(scratch);
        Ok(Source { path, ..source })
    }

    fn place(&self, file: &Path, copy: &Path) -> Result<()> {
        _ = fs::remove_file(copy);
        copy_file(file, copy)?;
        let text = fs::read_to_string(file).unwrap_or_default();
        let filled = yaml::substitute(text.clone(), &self.metadata.constants);
        if filled != text {
            let permissions = copy.metadata()?.permissions();
            replace(copy, filled.as_bytes())?;
            fs::set_permissions(copy, permissions)?;
        } else if file.canonicalize()? != file {
            // A link stays one, so that the sandbox still sees where it leads.
            fs::remove_file(copy)?;
            std::os::unix::fs::symlink(file, copy)?;
        }
        Ok(())
    }
}
