//! A ready-made command as a program.

use super::file_state::FileState;
use super::path_flags::looks_like_path;
use super::relocation::Relocation;
use super::{Builder, Program, environment};
use crate::files::is_native_program;
use crate::language::{Language, Tuning, Words};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Builder<'_> {
    /// It will run in a fresh folder, so paths of files here become absolute. A plain word such as
    /// `3` may only happen to name a file: it stays as it is, and the file is linked in.
    pub fn command(&self, line: &str, tuning: &Tuning) -> Result<Program> {
        let mut words =
            shlex::split(line).with_context(|| format!("-c {line}: a quote is not closed"))?;
        let (name, arguments) = words.split_first_mut().context("-c: the command is empty")?;
        let tool = self.toolchains.find(name)?;
        let tool =
            tool.with_context(|| format!("-c: {name} is not found, or is not executable"))?;
        *name = tool.to_string_lossy().into();
        let (mut named, mut links) = (Vec::<PathBuf>::new(), BTreeSet::new());
        for word in arguments.iter_mut().filter(|word| Path::new(word).exists()) {
            let path = std::path::absolute(&word)?;
            if looks_like_path(word) || word == "." || word == ".." {
                *word = path.to_string_lossy().into();
            } else {
                links.insert(path.clone());
            }
            named.push(path);
        }
        let sandbox = self.confinement.as_ref().map(|rules| {
            let mut readable = named.clone();
            for (_, list) in environment::search_paths(&Relocation::default()) {
                readable.extend(std::env::split_paths(&list));
            }
            rules.sandbox(std::slice::from_ref(&tool), &readable)
        });
        // What a script or an argument leads to cannot be known.
        let stands_alone = words.len() == 1 && is_native_program(&tool);
        let content = stands_alone.then(|| FileState::of(Path::new(""), &tool).ok()).flatten();
        Ok(Program {
            lasting_identity: content.map(|file| format!("{} {}", file.digest, tuning.local)),
            identity: format!("{words:?} {links:?} {}", tuning.local),
            command: Words(words),
            language: tuning.applied_to(&Language::default()),
            sandbox,
            inputs: [named, vec![tool]].concat(),
            links: links.into_iter().collect(),
            ..Program::default()
        })
    }
}
