//! The settings and the languages of a library's tests.

use super::marks::Conditions;
use super::tool_config::ToolConfig;
use crate::language::{JUDGE_MARK, Language, Languages, Overrides, Words};
use crate::model::Bytes;
use crate::problem::request::Request;
use crate::problem::settings::{CONFIG_FILE, Defaults, Settings};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What passes under those tools must pass here: one allows a minute, and neither limits memory.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);
const USUAL_MEMORY_LIMIT: Bytes = Bytes::mib(4096);

pub struct Setup {
    pub tools: ToolConfig,
    /// For all programs, checkers and generators too.
    pub languages: Languages,
    /// For each environment, what the tests are built with in place of those.
    pub test_languages: Vec<Vec<Language>>,
    pub inherited_configs: Vec<PathBuf>,
    command_line: Settings,
    /// The library's config over the user's.
    configured: Settings,
    /// The library's config is not trusted with a command that no sandbox confines.
    pub download_is_banned: bool,
}

impl Setup {
    /// `root` is absolute.
    pub fn read(root: &Path, request: &Request) -> Result<Self> {
        let (mut user, config) = (Settings::of_user()?, Settings::read(&root.join(CONFIG_FILE))?);
        let defaults = Defaults::around(root, request.tree_copy.as_ref())?;
        let own_languages = [defaults.languages, vec![config.languages.clone()]].concat();
        let (mut config, mut command_line) =
            (config.over(defaults.settings), request.settings.clone());
        if let Some(trees) = &request.tree_copy {
            for layer in [&mut user, &mut config, &mut command_line] {
                layer.map_paths(&|path| trees.place(path));
            }
        }
        let configured =
            Languages::with(&[vec![user.languages.clone()], own_languages.clone()].concat())?;
        let tools = ToolConfig::read(root, &configured)?;
        let languages = configured.over(tools.languages.clone())?;
        let mut test_languages = Vec::new();
        for environment in &tools.environments {
            let lower =
                [&tools.languages, &user.languages, &environment.overrides].map(Overrides::clone);
            let own = Languages::with(&[&lower[..], &own_languages].concat())?;
            test_languages.push(own.all().iter().filter_map(|own| for_tests(own, root)).collect());
        }
        let download_is_banned = command_line.sandbox.or(user.sandbox) == Some(true)
            && command_line.download.is_none()
            && config.download.is_some();
        let configured = for_any_problem(config).over(for_any_problem(user));
        Ok(Self {
            tools,
            languages,
            test_languages,
            command_line,
            configured,
            download_is_banned,
            inherited_configs: defaults.files,
        })
    }

    /// `package` has what the problem itself says.
    pub fn settings(&self, conditions: &Conditions, package: Settings) -> Settings {
        let Conditions { tolerance, time_limit, memory_limit } = conditions.clone();
        let marked = Settings { tolerance, time_limit, memory_limit, ..Settings::default() };
        let usual = Settings {
            time_limit: Some(USUAL_TIME_LIMIT),
            memory_limit: Some(USUAL_MEMORY_LIMIT),
            ..package
        };
        self.command_line.clone().over(marked).over(self.configured.clone()).over(usual)
    }

    pub fn library_checker(&self) -> Option<PathBuf> {
        self.command_line.library_checker.clone().or(self.configured.library_checker.clone())
    }

    pub fn download(&self) -> Option<Words> {
        let download = self.command_line.download.as_ref().or(self.configured.download.as_ref());
        download.map(|download| download.0.clone())
    }
}

/// The root may be a problem too, and its checker or its cases are not the tests'.
fn for_any_problem(settings: Settings) -> Settings {
    Settings {
        time_limit: settings.time_limit,
        memory_limit: settings.memory_limit,
        output_limit: settings.output_limit,
        checker_time_limit: settings.checker_time_limit,
        extra_flags: settings.extra_flags,
        local: settings.local,
        sandbox: settings.sandbox,
        reuse: settings.reuse,
        library_checker: settings.library_checker,
        download: settings.download,
        ..Settings::default()
    }
}

/// With the library's root on its search path. `None` if it needs no change.
fn for_tests(language: &Language, root: &Path) -> Option<Language> {
    let mut language = language.clone();
    if language.is_c_family() {
        // Those tools do not define it.
        language.compile.0.retain(|word| word.strip_prefix("-D") != Some(JUDGE_MARK));
        language.flags.0.extend(["-I".into(), root.to_string_lossy().into()]);
    } else {
        // The modules that a test imports are built with it, in their places below the root.
        let list = language.environment.entry(language.module_path.clone()?).or_default();
        *list = if list.is_empty() { "{dir}".into() } else { format!("{{dir}}:{list}") };
    }
    Some(language)
}
