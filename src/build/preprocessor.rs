//! Where a C or C++ compiler looks for the user's headers, and which of them a text needs.

use super::compile::Compiler;
use super::file_state::is_system;
use super::make_rules::Rules;
use super::path_flags::Role;
use super::plan::Plan;
use super::stage::{Staged, Staging};
use crate::files::{Scratch, create_new};
use crate::model::printable;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Preprocessor<'a>(pub(super) Plan<'a>);

/// In the compiler's order, and without the system's own.
pub struct HeaderFolders {
    /// Only for names in quotes, and before the others.
    pub quoted: Vec<PathBuf>,
    pub general: Vec<PathBuf>,
}

/// What the preprocessor made of a text that stands alone.
pub enum Preprocessed {
    /// The user's headers that it read.
    Read(Vec<PathBuf>),
    Failed(String),
}

impl Preprocessor<'_> {
    pub fn header_folders(&self) -> HeaderFolders {
        let is_c = self.0.language.name == "c";
        let general = [
            self.values_of("-I"),
            self.listed_in("CPATH"),
            self.values_of("-isystem"),
            self.listed_in(if is_c { "C_INCLUDE_PATH" } else { "CPLUS_INCLUDE_PATH" }),
            self.values_of("-idirafter"),
        ];
        let own = |folders: Vec<PathBuf>| {
            let absolute = folders.into_iter().map(|folder| self.0.files.folder.join(folder));
            absolute.filter(|folder| !is_system(folder)).collect()
        };
        HeaderFolders { quoted: own(self.values_of("-iquote")), general: own(general.concat()) }
    }

    fn values_of(&self, flag: &str) -> Vec<PathBuf> {
        let command = self.0.fill(&self.0.language.compile, Path::new(""), &Staging::default());
        let (mut words, mut values) = (command.iter(), Vec::new());
        while let Some(word) = words.next() {
            match word.strip_prefix(flag) {
                Some("") => values.extend(words.next().map(PathBuf::from)),
                joined => values.extend(joined.map(PathBuf::from)),
            }
        }
        values
    }

    fn listed_in(&self, variable: &str) -> Vec<PathBuf> {
        let list = self.0.compiler_variable(variable);
        list.iter().flat_map(std::env::split_paths).collect()
    }

    /// Messages call the text `name`.
    pub fn read_alone(&self, text: &[u8], name: &str) -> Result<Preprocessed> {
        let (plan, scratch) = (&self.0, Scratch::folder()?);
        let file = scratch.path().join(name);
        create_new(&file, text)?;
        let sources = vec![Staged { original: file.clone(), copy: file.clone() }];
        let staging = Staging { sources, main: file, ..Staging::default() };
        let mut command = plan.fill(&plan.language.compile, scratch.path(), &staging);
        command.extend(["-w", "-M", "-MF", "-"].map(String::from));
        let compiler = Compiler { plan, folder: scratch.path(), staging: &staging };
        let (run, rules) = compiler.run(command, &[])?;
        if !run.is_clean() {
            let folder = format!("{}/", scratch.path().display());
            return Ok(Preprocessed::Failed(printable(&run.stderr).replace(&folder, "")));
        }
        let mut read = Rules::parse(&rules).read;
        read.retain(|header| !header.starts_with(scratch.path()) && self.is_own(header));
        Ok(Preprocessed::Read(read))
    }

    fn is_own(&self, header: &Path) -> bool {
        let mut named = self.0.named.iter().filter(|named| named.role == Role::Headers);
        !is_system(header)
            && (header.is_relative() || named.any(|named| header.starts_with(&named.path)))
    }
}
