//! A ready-made command as a program.

use super::{Builder, Program};
use crate::language::Words;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

impl Builder<'_> {
    /// It will run in a fresh folder, so words that name files here become absolute paths.
    pub fn command(&self, line: &str) -> Result<Program> {
        let mut words =
            shlex::split(line).with_context(|| format!("-c {line}: a quote is not closed"))?;
        let (name, arguments) = words.split_first_mut().context("-c: the command is empty")?;
        let tool = self.toolchains.find(name)?;
        let tool =
            tool.with_context(|| format!("-c: {name} is not found, or is not executable"))?;
        *name = tool.to_string_lossy().into();
        let mut named: Vec<PathBuf> = Vec::new();
        for word in arguments.iter_mut().filter(|word| Path::new(word).exists()) {
            let path = std::path::absolute(&word)?;
            *word = path.to_string_lossy().into();
            named.push(path);
        }
        Ok(Program {
            identity: format!("{words:?}"),
            command: Words(words),
            sandbox: self
                .confinement
                .as_ref()
                .map(|rules| rules.sandbox(std::slice::from_ref(&tool), &named)),
            inputs: [named, vec![tool]].concat(),
            ..Program::default()
        })
    }
}
