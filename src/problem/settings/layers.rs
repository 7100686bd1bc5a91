//! Decides which value of a setting wins among the command line, the configs and a problem's own
//! files. This is the only place with a rule of precedence.

use super::{CONFIG_FILE, Defaults, Settings, SharedWith};
use crate::language::{Languages, Overrides};
use crate::problem::tree_copy::TreeCopy;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// What the user has set for one folder, on the command line and in configs.
#[derive(Clone)]
pub struct Layers {
    pub command_line: Settings,
    /// The folder's own `cpjudge.toml`.
    pub config: Settings,
    /// The `[defaults]` in and above the folder.
    pub defaults: Settings,
    /// The user's own config, which applies in every folder.
    pub user: Settings,
    /// The `[languages]` of the defaults and then of the config, the farthest first.
    pub project_languages: Vec<Overrides>,
    /// The configs that were read besides the folder's own and the user's.
    pub other_configs: Vec<PathBuf>,
}

/// The settings that come from a problem's own files and format, and not from the user. They are
/// kept apart by origin, as each origin has its own precedence.
#[derive(Default)]
pub struct Stated {
    /// The settings from the marks in a library's test file.
    pub by_marks: Settings,
    /// The settings that the package states.
    pub by_package: Settings,
    /// The settings that the package's format assumes for whatever the package leaves open.
    pub assumed: Settings,
    /// The settings that apply only where no other layer has a value.
    pub last_resort: Settings,
}

impl Layers {
    /// Reads all the configs that apply to `folder`. `trees` is given if the folder lies in a copy
    /// of the user's tree, such as another commit's checkout. Paths in the settings that point into
    /// the original tree are then changed to point into the copy.
    pub fn read(folder: &Path, command_line: &Settings, trees: Option<&TreeCopy>) -> Result<Self> {
        Self::over_user(Settings::of_user()?, folder, command_line, trees)
    }

    /// Like [`Self::read`], but takes the user's own config as `user` instead of reading it.
    pub fn over_user(
        mut user: Settings,
        folder: &Path,
        command_line: &Settings,
        trees: Option<&TreeCopy>,
    ) -> Result<Self> {
        let (mut command_line, mut config) =
            (command_line.clone(), Settings::read(&folder.join(CONFIG_FILE))?);
        let Defaults { settings: mut defaults, languages, files } =
            Defaults::around(folder, trees)?;
        if let Some(trees) = trees {
            for layer in [&mut command_line, &mut config, &mut defaults, &mut user] {
                layer.map_paths(&|path| trees.place(path));
            }
        }
        let project_languages = [languages, vec![config.languages.clone()]].concat();
        Ok(Self { command_line, config, defaults, user, project_languages, other_configs: files }
            .without_replaced_checkers())
    }

    /// Lays the config of one problem of the folder, such as `a.cpjudge.toml`, over the folder's.
    pub fn with_problem_config(mut self, file: &Path, trees: Option<&TreeCopy>) -> Result<Self> {
        let mut own = Settings::read(file)?;
        ensure!(own.defaults.is_none(), "{}: [defaults] belong in {CONFIG_FILE}", file.display());
        if let Some(trees) = trees {
            own.map_paths(&|path| trees.place(path));
        }
        self.project_languages.push(own.languages.clone());
        self.other_configs.push(file.into());
        Ok(Self { config: own.over_farther_config(self.config), ..self }
            .without_replaced_checkers())
    }

    /// Drops the checkers of all layers below the highest one that sets `compare`, as they would be
    /// used in place of the comparison.
    fn without_replaced_checkers(mut self) -> Self {
        let layers = [&mut self.command_line, &mut self.config, &mut self.defaults, &mut self.user];
        for layer in layers.into_iter().skip_while(|layer| layer.compare.is_none()).skip(1) {
            layer.checker = None;
        }
        self
    }

    /// Merges the user's settings with those that the problem's own files state. Each setting comes
    /// from the first of these that has it: the command line, a test file's marks, the folder's
    /// config, the package, `[defaults]`, the format's assumptions, the user's own config, and the
    /// last resort.
    pub fn settings(&self, stated: Stated) -> Settings {
        let Self { command_line, config, defaults, user, .. } = self.clone();
        let Stated { by_marks, by_package, assumed, last_resort } = stated;
        let order =
            [command_line, by_marks, config, by_package, defaults, assumed, user, last_resort];
        order.into_iter().fold(Settings::default(), Settings::over)
    }

    /// Returns these layers as they apply to a package that defines its own judging. Settings that
    /// could make that judging less strict are removed from `[defaults]` and from the user's own
    /// config.
    pub fn for_package(self) -> Self {
        let (defaults, user) = (
            self.defaults.shared_at_least_with(SharedWith::Repository),
            self.user.shared_at_least_with(SharedWith::Everywhere),
        );
        Self { defaults, user, ..self }
    }

    /// Returns these layers as they apply to a library's tests. Settings that are meant for
    /// ordinary problems, such as a checker or a folder of cases, are removed from every config.
    /// The command line is kept whole.
    pub fn for_library(self) -> Self {
        let [config, defaults, user] = [self.config, self.defaults, self.user]
            .map(|layer| layer.shared_at_least_with(SharedWith::Repository));
        Self { config, defaults, user, ..self }
    }

    /// Returns the table of languages, with the user's and then the project's sections applied.
    pub fn languages(&self) -> Result<Languages> {
        Languages::with(
            &[std::slice::from_ref(&self.user.languages), &self.project_languages].concat(),
        )
    }
}

/// Returns the table of languages as the configs set it up for a folder.
pub fn languages_in(folder: &Path) -> Result<Languages> {
    Layers::read(folder, &Settings::default(), None)?.languages()
}
