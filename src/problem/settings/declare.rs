//! Turns one declaration of an option into its field, its config key, its flag and its layering.

use super::value::Form;

/// The heading that an option has in the help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Selection,
    Limits,
    Checking,
    Building,
    Running,
    /// The options for reusing results. Only `run` has them as flags.
    Reusing,
    /// The options for a library's test files. Only `run` has them as flags.
    Library,
    /// The options that only `stress` has as flags.
    Stress,
    /// The options that have no flag.
    ConfigOnly,
}

/// How widely a setting applies when it comes from a shared config, such as `[defaults]` or the
/// user's own config. The variants go from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum SharedWith {
    /// No other problem takes the setting, so it cannot be in `[defaults]`.
    OneProblem,
    /// Only plain folders take the setting. It says how outputs are judged, which a package or a
    /// library's test decides for itself.
    PlainFolders,
    /// Packages also take the setting from `[defaults]`, and a library's tests from any config.
    Repository,
    /// Packages also take the setting from the user's own config.
    Everywhere,
}

/// The description of one option, from which its flag and its help are made.
pub struct Declaration {
    /// The name of the option's field in `Settings`, with underscores.
    pub field: &'static str,
    /// The option's long flag, if that differs from its key.
    pub renamed: Option<&'static str>,
    pub help: &'static str,
    pub section: Section,
    /// The placeholder for the option's value in the help, such as `PATH`.
    pub value_name: &'static str,
    pub short: Option<char>,
    pub form: Form,
    /// Checks a value, and returns what is wrong with it as the error.
    pub check: fn(&str) -> Result<(), String>,
}

impl Declaration {
    pub fn long_flag(&self) -> String {
        self.renamed.unwrap_or(self.field).replace('_', "-")
    }

    /// Returns the words that give the option these values on a command line.
    pub fn words(&self, values: Vec<String>) -> Vec<String> {
        let flag =
            self.short.map_or(format!("--{}", self.long_flag()), |short| format!("-{short}"));
        match self.form {
            Form::Switch => Vec::from_iter((values == ["true"]).then_some(flag)),
            _ => values.into_iter().flat_map(|value| [flag.clone(), value]).collect(),
        }
    }
}

/// Defines `Settings` and its methods from a list of options.
macro_rules! settings {
    ($(
        #[doc = $help:literal]
        $field:ident $(as $renamed:literal)?: $type:ty => $reach:ident, $section:ident, $value_name:literal $(, $short:literal)?;
    )*) => {
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Settings {
            $(
                #[serde(deserialize_with = "value::from_config")]
                pub $field: Option<$type>,
            )*
            pub languages: crate::language::Overrides,
        }

        impl Settings {
            pub const DECLARATIONS: &[Declaration] = &[$(Declaration {
                field: stringify!($field),
                renamed: [$(Some($renamed),)? None][0],
                help: $help.trim_ascii(),
                section: Section::$section,
                value_name: $value_name,
                short: [$(Some($short),)? None][0],
                form: <$type as value::Value>::FORM,
                check: |text| <$type as value::Value>::parse(text).map(drop),
            }),*];

            /// Parses the settings of a command line. `given` takes a field's name, and returns its
            /// values if the command line has that option.
            pub fn from_words<'a>(
                given: impl Fn(&str) -> Option<Vec<&'a std::ffi::OsStr>>,
            ) -> Result<Self, String> {
                let mut settings = Self::default();
                $(if let Some(words) = given(stringify!($field)) {
                    settings.$field = Some(value::Value::from_words(&words)?);
                })*
                Ok(settings)
            }

            /// Returns the settings as arguments of `cpjudge run`, so that a result can be
            /// reproduced. The options for `stress` and for reusing results are left out.
            pub fn words_for_run(&self) -> Vec<String> {
                let values = [$(self.$field.as_ref().map(value::Value::spelled)),*];
                let mut words = Vec::new();
                for (option, values) in Self::DECLARATIONS.iter().zip(values) {
                    if let Some(values) = values && !matches!(option.section, Section::Stress | Section::Reusing) {
                        words.extend(option.words(values));
                    }
                }
                words
            }

            /// Returns these settings, with each unset one taken from `lower`. The result has no
            /// `languages`, as those are merged separately.
            pub fn over(self, lower: Self) -> Self {
                Self { $($field: self.$field.or(lower.$field),)* languages: Default::default() }
            }

            /// Unsets each setting whose declared [`SharedWith`] is narrower than `least`, and
            /// keeps the rest.
            pub fn shared_at_least_with(self, least: SharedWith) -> Self {
                Self { $($field: self.$field.filter(|_| SharedWith::$reach >= least),)* ..self }
            }

            /// Returns the first key that is set and that only a problem's own config may have.
            fn key_of_one_problem(&self) -> Option<&'static str> {
                let keys = [$((stringify!($field), SharedWith::$reach, self.$field.is_some())),*];
                keys.into_iter().find(|key| key.1 == SharedWith::OneProblem && key.2).map(|key| key.0)
            }

            /// Replaces every path in the settings by what `change` returns for it.
            pub fn map_paths(&mut self, change: &dyn Fn(&std::path::Path) -> std::path::PathBuf) {
                $(if let Some(set) = &mut self.$field {
                    value::Value::map_path(set, change);
                })*
            }
        }
    };
}

pub(super) use settings;
