//! Carries out builds. `Builder` is the entry point: it plans a source's build, and has `make` find
//! it in the cache or compile it. The other modules run a compiler, Cargo or a preprocessor,
//! precompile headers, make sandboxes, and wrap ready-made commands.

mod access;
mod adapt;
mod cargo;
mod command;
mod compile;
mod make;
mod precompiled;
pub mod preprocessor;

use super::paths::flags::PathRole;
use super::paths::relocation::Relocation;
use super::paths::{NamedPath, Resolved, resolve};
use super::plan::stage::kept_link;
use super::plan::{BuildPlan, environment};
use super::tools::cargo_target::Target;
use super::tools::{go, install};
use super::{Built, Confinement, Toolchains};
use crate::files::{RealPath, Scratch, create_new, has_folder, is_script};
use crate::language::{BuildOptions, Language, Languages, Source, SourceFiles};
use crate::model::Bytes;
use anyhow::{Context, Result};
use make::Reuse;
use preprocessor::Preprocessor;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The entry point for builds, which turns sources and ready-made commands into programs.
pub struct Builder<'a> {
    pub languages: &'a Languages,
    pub toolchains: &'a Toolchains,
    /// The policy for sandboxes, if compilers and programs are to be sandboxed.
    pub confinement: Option<Confinement>,
    /// Whether a build may take the time to precompile headers for later builds.
    pub may_precompile: bool,
    relocation: Relocation,
    /// The least time and memory that a compiler gets.
    minimum_limits: (Duration, Bytes),
}

impl<'a> Builder<'a> {
    pub fn new(
        languages: &'a Languages,
        toolchains: &'a Toolchains,
        confinement: Option<Confinement>,
    ) -> Self {
        let (relocation, minimum_limits) = Default::default();
        Self {
            languages,
            toolchains,
            confinement,
            may_precompile: true,
            relocation,
            minimum_limits,
        }
    }

    /// Returns a builder whose compilers get at least this much time and memory.
    pub fn with_minimum_limits(self, time: Duration, memory: Bytes) -> Self {
        Self { minimum_limits: (time, memory), ..self }
    }

    /// Returns a builder that replaces paths below `from` with the same paths below `to`, in
    /// commands, flags and search paths. It does so even where `to` has no such file.
    pub fn relocated(self, from: &Path, to: &Path) -> Self {
        Self { relocation: Relocation::new(from, to), ..self }
    }

    /// Builds a source with the default options, or takes its build from the cache.
    pub fn build(&self, source: &Source, debug: bool) -> Result<Built> {
        self.build_with_options(source, &BuildOptions::default(), debug)
    }

    /// Builds a source with `build_options` applied to its language, or takes its build from the
    /// cache.
    pub fn build_with_options(
        &self,
        source: &Source,
        build_options: &BuildOptions,
        debug: bool,
    ) -> Result<Built> {
        self.make(source, build_options, debug, Reuse::Allowed)
    }

    /// Compiles a program that does nothing, to show whether the toolchain and its flags work.
    /// Returns `None` if the language is unknown or has no such program.
    pub fn build_trivial(
        &self,
        language: &str,
        build_options: &BuildOptions,
        debug: bool,
    ) -> Result<Option<Built>> {
        let Some(Language { trivial: Some(text), extensions, .. }) = self.languages.named(language)
        else {
            return Ok(None);
        };
        let name = match extensions.first() {
            Some(extension) => format!("trivial.{}", extension.trim_start_matches('.')),
            None => "run".into(),
        };
        let folder = Scratch::folder()?;
        let path = folder.path().join(name);
        create_new(&path, format!("{text}\n").as_bytes())?;
        let source = Source { language: Some(language.into()), ..Source::at(&path) };
        self.make(&source, build_options, debug, Reuse::Never).map(Some)
    }

    /// Precompiles the headers at the top of a source, if it has any that allow it.
    pub fn precompile(
        &self,
        source: &Source,
        build_options: &BuildOptions,
        debug: bool,
    ) -> Result<()> {
        self.with_plan(source, build_options, debug, precompiled::prepare).map(drop)
    }

    /// Builds a source, or takes its build from the cache if `reuse` allows it.
    fn make(
        &self,
        source: &Source,
        build_options: &BuildOptions,
        debug: bool,
        reuse: Reuse,
    ) -> Result<Built> {
        let built = self.with_plan(source, build_options, debug, |plan| {
            let mut built = make::make(plan, reuse)?;
            let lacks_cargo = || self.confinement.is_some() && Target::of(&plan.files).is_some();
            if let Built::Failed(failure) = &mut built
                && lacks_cargo()
            {
                failure.message += &format!("\n{}", cargo::NOT_IN_SANDBOX);
                failure.lacks_dependencies = true;
            }
            Ok(built)
        })?;
        Ok(built.unwrap_or_else(|unbuilt| *unbuilt))
    }

    /// Plans a source's build, finds its tools, and calls `work` with the plan. The inner `Err` says
    /// why there can be no build.
    fn with_plan<T>(
        &self,
        source: &Source,
        build_options: &BuildOptions,
        debug: bool,
        work: impl FnOnce(&BuildPlan) -> Result<T>,
    ) -> Result<Result<T, Box<Built>>> {
        let files = match source.files(self.languages)? {
            Ok(files) => files,
            Err(unusable) => return Ok(Err(Box::new(unusable.into()))),
        };
        let language = &mut build_options.applied_to(files.language);
        language.extra_flags.0.splice(0..0, source.flags.iter().cloned());
        let language = &*language;
        let mut plan = self.plan(source, SourceFiles { language, ..files }, debug);
        plan.cargo = Target::of(&plan.files).filter(|_| self.confinement.is_none());
        let mut tools = plan.language.tools();
        tools.extend(plan.cargo.as_ref().map(|_| cargo::TOOL.into()));
        for name in tools {
            let Some(tool) = self.toolchains.find_for(&plan.language, &name, debug)? else {
                return Ok(Err(Built::NoToolchain(not_installed(&name, &plan.language)).into()));
            };
            // A wrapper that is found on the PATH may read more than an installed compiler does.
            if !has_folder(&name) && is_script(&tool) {
                plan.named.push(NamedPath { path: tool.clone(), role: PathRole::Input });
            }
            plan.tools.insert(name, tool);
        }
        if let Some(link) = self.escaping_link(&plan) {
            let message =
                format!("{} links out of its folder, which the sandbox forbids", link.display());
            return Ok(Err(Built::failed(message).into()));
        }
        work(&plan).map(Ok)
    }

    /// Returns a preprocessor for a source in C or C++, with the compiler and flags that would
    /// build it.
    pub fn preprocessor<'p>(
        &'p self,
        source: &'p Source,
        files: SourceFiles<'p>,
    ) -> Result<Preprocessor<'p>> {
        let mut plan = self.plan(source, files, false);
        for name in plan.language.tools() {
            let tool = self.toolchains.find_for(&plan.language, &name, false)?;
            let tool = tool.with_context(|| not_installed(&name, &plan.language))?;
            plan.tools.insert(name, tool);
        }
        Ok(Preprocessor(plan))
    }

    /// Makes the plan of a build, with its paths resolved. The caller has yet to add its tools.
    fn plan<'p>(
        &'p self,
        source: &'p Source,
        files: SourceFiles<'p>,
        debug: bool,
    ) -> BuildPlan<'p> {
        let Resolved { mut language, mut named, response_files, portable } =
            resolve(&files, &self.relocation, debug);
        let search_paths = environment::search_paths(&self.relocation);
        if may_run_a_c_compiler(&language) {
            let own = language.compile_environment.iter();
            let own = own.map(|(name, list)| (name.into(), list.into())).collect();
            named.extend([&search_paths, &own].into_iter().flat_map(environment::searched_folders));
        }
        let modules = go::replaced_modules(&files);
        named.extend(modules.into_iter().map(|path| NamedPath { path, role: PathRole::Input }));
        if let Some(list) = std::env::var_os("LD_LIBRARY_PATH") {
            let list = environment::relocated(&list, &self.relocation).to_string_lossy().into();
            language.environment.entry("LD_LIBRARY_PATH".into()).or_insert(list);
        }
        BuildPlan {
            languages: self.languages,
            cache: &self.toolchains.cache,
            confinement: self.confinement.as_ref(),
            relocation: &self.relocation,
            source,
            files,
            language,
            portable_commands: portable,
            named,
            response_files,
            search_paths,
            tools: BTreeMap::new(),
            cargo: None,
            debug,
            may_precompile: self.may_precompile,
            minimum_limits: self.minimum_limits,
        }
    }

    /// Returns one of a sandboxed source's files that is a link to a file outside the source,
    /// unless that file is code. cpjudge copies sources outside the sandbox, so following such a
    /// link could give the program an answer.
    fn escaping_link<'p>(&self, plan: &'p BuildPlan) -> Option<&'p PathBuf> {
        let (Some(_), Ok(home)) = (&self.confinement, plan.files.folder.real_path()) else {
            return None;
        };
        plan.files.all.iter().find(|file| {
            let real = home.join(file).real_path().unwrap_or_default();
            let is_followed = real != home.join(file) && kept_link(&plan.files, file).is_none();
            let is_code =
                self.languages.of_file(&real).is_some() || self.languages.is_header(&real);
            let stays_inside = plan.source.path.is_dir() && real.starts_with(&home);
            is_followed && !is_code && !stays_inside
        })
    }
}

/// Whether a language's build may run a C compiler, so that the search paths for headers and
/// libraries matter to it.
fn may_run_a_c_compiler(language: &Language) -> bool {
    language.lists_dependencies()
        || language.is_scripts()
        || language.config_folders.contains_key("compile")
}

/// Returns the message for a tool that is not installed.
fn not_installed(tool: &str, language: &Language) -> String {
    let is_compiler = language.compiler.0.first().is_some_and(|compiler| compiler == tool);
    let key = if is_compiler { "compiler" } else { "run" };
    let advice =
        install::command_for(tool).map_or("install it".into(), |line| format!("run `{line}`"));
    format!(
        "{tool} is not installed; {advice}, or set `{key}` under [languages.{}] in cpjudge.toml",
        language.name
    )
}
