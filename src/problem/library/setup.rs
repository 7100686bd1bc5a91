//! Works out the settings and the languages with which a library's tests are judged.

use super::marks::Conditions;
use super::tool_config::ToolConfig;
use crate::files::LIST_SEPARATOR;
use crate::language::{JUDGE_MARK, Language, Languages, Overrides};
use crate::model::Bytes;
use crate::problem::request::Request;
use crate::problem::settings::{Layers, Settings, Stated};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

/// The default time limit of a library's test. It is generous, so that tests that were written for
/// verification-helper or competitive-verifier do not time out here.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);
const USUAL_MEMORY_LIMIT: Bytes = Bytes::mib(4096);

/// The configuration of one library, from cpjudge's configs and from the `config.toml` of
/// verification-helper or competitive-verifier.
pub struct Setup {
    pub tools: ToolConfig,
    /// The languages for all programs, including checkers and generators.
    pub languages: Languages,
    /// For each environment, the definitions that replace `languages` when a test is built.
    pub test_languages: Vec<Vec<Language>>,
    pub layers: Layers,
    /// Whether the `download` command must not run. That is so if the user asks for a sandbox and
    /// the command comes from the library's own config, as no sandbox confines it.
    pub download_is_banned: bool,
}

impl Setup {
    /// Reads the configs of the library at `root`, which is absolute.
    pub fn read(root: &Path, request: &Request) -> Result<Self> {
        let layers =
            Layers::read(root, &request.settings, request.tree_copy.as_ref())?.for_library();
        let Layers { command_line, config, defaults, user, project_languages, .. } = &layers;
        let configured = layers.languages()?;
        let tools = ToolConfig::read(root, &configured)?;
        let languages = configured.over(tools.languages.clone())?;
        let mut test_languages = Vec::new();
        for environment in &tools.environments {
            let lower =
                [&tools.languages, &user.languages, &environment.overrides].map(Overrides::clone);
            let own = Languages::with(&[&lower[..], project_languages].concat())?;
            test_languages.push(own.all().iter().filter_map(|own| for_tests(own, root)).collect());
        }
        let download_is_banned = command_line.sandbox.or(user.sandbox) == Some(true)
            && command_line.download.is_none()
            && config.download.as_ref().or(defaults.download.as_ref()).is_some();
        Ok(Self { tools, languages, test_languages, layers, download_is_banned })
    }

    /// Returns the merged settings for a test file. `conditions` are the tolerance and the limits
    /// that the file's marks set. `package` holds the settings that came with the cases: they have
    /// the lowest precedence, and their time and memory limits are not used.
    pub fn settings(&self, conditions: &Conditions, package: Settings) -> Settings {
        let Conditions { tolerance, time_limit, memory_limit } = conditions.clone();
        let by_marks = Settings { tolerance, time_limit, memory_limit, ..Settings::default() };
        let last_resort = Settings {
            time_limit: Some(USUAL_TIME_LIMIT),
            memory_limit: Some(USUAL_MEMORY_LIMIT),
            ..package
        };
        self.layers.settings(Stated { by_marks, last_resort, ..Stated::default() })
    }

    /// Returns the settings for a test file that sets no tolerance and no limits of its own.
    pub fn usual_settings(&self) -> Settings {
        self.settings(&Conditions::default(), Settings::default())
    }
}

/// Returns `language` adjusted for building a library's tests, so that includes and imports are
/// found from the library's root. C and C++ also lose the `ONLINE_JUDGE` macro. Returns `None` for
/// a language that has no search path to set.
fn for_tests(language: &Language, root: &Path) -> Option<Language> {
    let mut language = language.clone();
    if language.is_c_family() {
        // verification-helper and competitive-verifier do not define `ONLINE_JUDGE`.
        language.compile.0.retain(|word| word.strip_prefix("-D") != Some(JUDGE_MARK));
        language.flags.0.extend(["-I".into(), root.to_string_lossy().into()]);
    } else {
        // The modules that a test imports are built with it, in their places below the root.
        let list = language.environment.entry(language.module_path.clone()?).or_default();
        *list =
            if list.is_empty() { "{dir}".into() } else { format!("{{dir}}{LIST_SEPARATOR}{list}") };
    }
    Some(language)
}
