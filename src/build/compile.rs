//! Builds one source, or finds it built.

use super::inputs::{dependencies, digest, is_system, stamp};
use super::stage::{Staging, stage};
use super::{Builder, Built, Program, environment, source_line};
use crate::exec::{self, Job, Run};
use crate::files::{Scratch, entries, extension, name_of, read_text};
use crate::language::{Language, Source, SourceFiles, Unusable, Words};
use crate::model::{Bytes, Limits, printable};
use anyhow::{Result, bail};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// A source that is saved while it compiles is compiled again, this often at most.
const ATTEMPTS: usize = 3;

/// What the cache knows of a finished build.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    dependencies: Vec<PathBuf>,
    /// Of the dependencies. Absent if the compiler did not list them: then it is never reused.
    digest: Option<String>,
    staging: Staging,
    warnings: Option<String>,
}

/// One source, with the tools that it needs.
struct Recipe<'a> {
    builder: &'a Builder<'a>,
    source: &'a Source,
    files: SourceFiles<'a>,
    /// Each tool's name in the language's commands, and where it really is.
    tools: BTreeMap<String, PathBuf>,
    debug: bool,
}

impl Builder<'_> {
    pub fn build(&self, source: &Source, debug: bool) -> Result<Built> {
        let files = match source.files(self.languages)? {
            Ok(files) => files,
            Err(unusable) => return Ok(unusable.into()),
        };
        let mut tools = BTreeMap::new();
        for name in files.language.tools() {
            let Some(path) = self.toolchains.find(&name)? else {
                let key = if files.language.compiler.0.first() == Some(&name) {
                    "compiler"
                } else {
                    "run"
                };
                return Ok(Built::NoToolchain(format!(
                    "{name} is not installed; install it, or set `{key}` under [languages.{}] in cpjudge.toml",
                    files.language.name
                )));
            };
            tools.insert(name, path);
        }
        let recipe = Recipe { builder: self, source, files, tools, debug };
        if let Some(link) = recipe.escaping_link() {
            let message =
                format!("{} links out of its folder, which the sandbox forbids", link.display());
            return Ok(Built::Failed { message, line: None });
        }
        for _ in 0..ATTEMPTS {
            if let Some(built) = recipe.attempt()? {
                return Ok(built);
            }
        }
        bail!("{} keeps changing while it is compiled", source.path.display())
    }
}

impl From<Unusable> for Built {
    fn from(unusable: Unusable) -> Self {
        match unusable {
            Unusable::UnknownLanguage(message) => Self::UnknownLanguage(message),
            Unusable::NoEntry(message) => Self::Failed { message, line: None },
        }
    }
}

impl Recipe<'_> {
    fn language(&self) -> &Language {
        self.files.language
    }

    /// The harness copies sources with its own rights, so a link could hand over an answer.
    fn escaping_link(&self) -> Option<&PathBuf> {
        let home = self.builder.confinement.as_ref().and(self.files.folder.canonicalize().ok())?;
        self.files.all.iter().find(|file| {
            let real = home.join(file).canonicalize().unwrap_or_default();
            let is_code = self.builder.languages.of_file(&real).is_some()
                || self.builder.languages.is_header(&real);
            real != home.join(file)
                && !is_code
                && !(self.source.path.is_dir() && real.starts_with(&home))
        })
    }

    fn key(&self) -> Result<blake3::Hash> {
        let tools: Vec<_> =
            self.tools.values().map(|tool| (tool.canonicalize().ok(), stamp(tool))).collect();
        // A new header nearby can hide another, or turn `__has_include` true.
        let nearby = entries(&self.files.folder)?
            .into_iter()
            .filter(|file| self.language().headers.contains(&extension(file)));
        let facts = (
            (env!("CARGO_PKG_VERSION"), self.language(), tools, environment::search_paths()),
            (self.debug, self.builder.confinement.is_some(), &self.source.entry),
            nearby.map(|header| name_of(&header)).collect::<Vec<_>>(),
            digest(&self.files.folder, &self.files.all)?,
        );
        Ok(blake3::hash(format!("{facts:?}").as_bytes()))
    }

    /// `None` if an input changed meanwhile.
    fn attempt(&self) -> Result<Option<Built>> {
        let (cache, key, started) =
            (&self.builder.toolchains.cache, self.key()?, SystemTime::now());
        let current = |files: &[PathBuf]| digest(&self.files.folder, files).ok();
        let fits = |record: &Record| {
            record.digest.is_some() && record.digest == current(&record.dependencies)
        };
        if let Some((folder, record)) = cache.find(key, fits) {
            return Ok(Some(self.program(key, folder, record)));
        }
        let variant = cache.begin(key)?;
        let mut record = match stage(&self.files, self.source.entry.as_deref(), variant.path())? {
            Ok(staging) => Record { staging, ..Record::default() },
            Err(unusable) => return Ok(Some(unusable.into())),
        };
        if !self.language().compile.0.is_empty() {
            let (run, stdout) = self.compile(variant.path(), &record)?;
            let mut said = run.stderr.replace(format!("{}/", variant.path().display()), "");
            if self.language().lists_dependencies() {
                record.dependencies = dependencies(&stdout);
            } else {
                said.extend(stdout.bytes().take(32 << 10));
            }
            let said = printable(said.trim_end());
            if !run.is_clean() {
                let line = source_line::find(&said, variant.path(), &record.staging.sources);
                return Ok(Some(Built::Failed { message: failure(&run, said), line }));
            }
            record.warnings = Some(said).filter(|said| !said.is_empty());
        }
        let listed = !self.language().lists_dependencies() || !record.dependencies.is_empty();
        record.digest = current(&record.dependencies).filter(|_| listed);
        let during = started..=SystemTime::now();
        let was_saved = |file: &PathBuf| {
            stamp(&self.files.folder.join(file)).is_some_and(|s| during.contains(&s.1))
        };
        if self.key()? != key || record.dependencies.iter().any(was_saved) {
            return Ok(None);
        }
        let folder = cache.publish(variant, &record)?;
        Ok(Some(self.program(key, folder, record)))
    }

    fn fill(&self, template: &Words, folder: &Path, record: &Record) -> Vec<String> {
        let language = self.language();
        let debug_flags = if self.debug { &language.debug_flags.0[..] } else { &[] };
        let sources: Vec<_> =
            record.staging.sources.iter().map(|source| argument(&source.copy)).collect();
        let mut words = template.fill(&[
            ("compiler", &language.compiler.0),
            ("flags", &[&language.flags.0, debug_flags].concat()),
            ("sources", &sources),
            ("main", &[argument(&record.staging.main)]),
            ("class", std::slice::from_ref(&record.staging.class)),
            ("dir", &[argument(folder)]),
            ("exe", &[argument(&folder.join("cpjudge-program"))]),
        ]);
        if let Some((first, tool)) =
            words.first_mut().and_then(|w| self.tools.get(w).map(|tool| (w, tool)))
        {
            *first = argument(tool);
        }
        words
    }

    fn compile(&self, folder: &Path, record: &Record) -> Result<(Run, String)> {
        let language = self.language();
        let mut command = self.fill(&language.compile, folder, record);
        command.extend(language.dependency_flags.0.iter().cloned());
        let temporary = Scratch::folder()?;
        let sandbox = self.builder.confinement.as_ref().map(|rules| {
            let mut readable: Vec<_> =
                self.files.all.iter().map(|file| self.files.folder.join(file)).collect();
            if language.lists_dependencies() {
                readable.extend(rules.includable(&self.files.folder, language));
                readable.extend(language.flags.searched_paths());
            }
            exec::Sandbox {
                may_change_attributes: true,
                ..rules.sandbox(&self.tool_paths(), &readable)
            }
        });
        let mut job = Job {
            command: command.into_iter().map(Into::into).collect(),
            environment: [
                environment::minimal(temporary.path(), sandbox.is_some()),
                environment::search_paths(),
            ]
            .concat(),
            folder: if language.lists_dependencies() { &self.files.folder } else { folder }.into(),
            limits: Limits::new(Duration::from_secs(60), Bytes::mib(2048), Bytes::mib(1024)),
            sandbox,
            partner: None,
        };
        job.allow_writing(folder);
        job.allow_writing(temporary.path());
        let (output, stdout) = Scratch::file()?;
        let run = exec::run(&job, File::open("/dev/null")?, stdout)?;
        Ok((run, read_text(output.path()).unwrap_or_default()))
    }

    fn tool_paths(&self) -> Vec<PathBuf> {
        self.tools.values().cloned().collect()
    }

    fn program(&self, key: blake3::Hash, folder: PathBuf, record: Record) -> Built {
        let (language, debug) = (self.language(), self.debug);
        let mut environment = language.environment.clone();
        environment.extend(language.debug_environment.clone().into_iter().filter(|_| debug));
        let is_data = |file: &&PathBuf| {
            !self.files.sources.contains(file)
                && !self.builder.languages.is_header(file)
                && !language.extensions.is_empty()
        };
        let confinement = self.builder.confinement.as_ref();
        Built::Ready(Box::new(Program {
            identity: format!("{key} {}", record.digest.as_deref().unwrap_or(&argument(&folder))),
            has_debug_build: !debug
                && language.lists_dependencies()
                && !language.debug_flags.0.is_empty(),
            command: Words(self.fill(&language.run, &folder, &record)),
            inputs: self
                .files
                .all
                .iter()
                .chain(&record.dependencies)
                .filter(|file| !is_system(file))
                .map(|file| self.files.folder.join(file))
                .collect(),
            warnings: record.warnings,
            environment,
            sandbox: confinement
                .map(|rules| rules.sandbox(&self.tool_paths(), std::slice::from_ref(&folder))),
            folder: Some(folder),
            sources: record.staging.sources,
            data: self.files.all.iter().filter(is_data).cloned().collect(),
            runtime_mib: language.runtime_mib,
            out_of_memory: language.out_of_memory.clone(),
            crash_marker: language.crash_marker.clone(),
        }))
    }
}

/// A path that no compiler takes for an option or a response file.
fn argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with(['-', '@', '+']) { format!("./{text}") } else { text.into() }
}

fn failure(run: &Run, said: String) -> String {
    if run.breaches.any() {
        format!("the compiler went past its limits of 60 s and 2 GiB\n{said}")
    } else if said.is_empty() {
        "the compiler failed without a message".into()
    } else {
        said
    }
}
