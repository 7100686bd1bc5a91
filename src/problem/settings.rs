//! `cpjudge.toml`. The command line, the problem's file, a package and the user's file each give
//! one layer of these settings.

use crate::comparison::Mode;
use crate::files::read_text;
use crate::language::{Language, Overrides, anchor};
use crate::model::{Bytes, parse_duration};
use anyhow::{Result, anyhow};
use regex::bytes::{Regex, RegexBuilder};
use serde::Deserialize;
use serde::de::{Deserializer, Error};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

pub const CONFIG_FILE: &str = "cpjudge.toml";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub name: Option<String>,
    pub cases: Option<PathBuf>,
    #[serde(deserialize_with = "duration")]
    pub time_limit: Option<Duration>,
    #[serde(deserialize_with = "parsed")]
    pub memory_limit: Option<Bytes>,
    #[serde(deserialize_with = "parsed")]
    pub output_limit: Option<Bytes>,
    #[serde(deserialize_with = "duration")]
    pub checker_time_limit: Option<Duration>,
    #[serde(deserialize_with = "parsed")]
    pub compare: Option<Mode>,
    #[serde(deserialize_with = "share")]
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    #[serde(deserialize_with = "patterns")]
    pub ignore: Option<Vec<Regex>>,
    pub raw: Option<bool>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    #[serde(deserialize_with = "parsed")]
    pub protocol: Option<Protocol>,
    pub sandbox: Option<bool>,
    pub languages: Overrides,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "testlib" => Ok(Self::Testlib),
            "kattis" => Ok(Self::Kattis),
            _ => Err(format!("`{name}` is not testlib or kattis")),
        }
    }
}

pub fn user_config() -> Option<PathBuf> {
    dirs::config_dir().map(|folder| folder.join("cpjudge").join(CONFIG_FILE))
}

impl Settings {
    /// A file that does not exist sets nothing.
    pub fn read(file: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct LanguageKeys {
            #[serde(default, rename = "languages")]
            _languages: BTreeMap<String, Language>,
        }
        if file.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let text = read_text(file)?;
        let parsed = toml::from_str::<LanguageKeys>(&text).and_then(|_| toml::from_str(&text));
        let mut settings: Self = parsed.map_err(|error| anyhow!(explain(&error, file, &text)))?;
        let Self { cases, checker, interactor, validator, generator, reference, .. } =
            &mut settings;
        for path in
            [cases, checker, interactor, validator, generator, reference].into_iter().flatten()
        {
            *path = file.with_file_name("").join(&path);
        }
        anchor(&mut settings.languages, &file.with_file_name(""));
        Ok(settings)
    }

    /// Fills what this layer leaves open from a lower one. Languages are layered elsewhere.
    pub fn over(self, lower: Self) -> Self {
        macro_rules! layered {
            ($($key:ident)*) => { Self { $($key: self.$key.or(lower.$key),)* languages: Overrides::new() } };
        }
        layered!(name cases time_limit memory_limit output_limit checker_time_limit compare tolerance
            ignore_case ignore raw checker interactor validator generator reference protocol sandbox)
    }

    pub fn pattern(text: &str) -> Result<Regex, String> {
        RegexBuilder::new(text).multi_line(true).build().map_err(|error| error.to_string())
    }
}

/// A number of at least zero, such as `1e-6` or `25%`.
pub fn parse_share(text: &str) -> Result<f64, String> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let number = number.trim().parse::<f64>().ok().filter(|n| n.is_finite() && *n >= 0.0);
    number.map(|n| n / scale).ok_or_else(|| format!("`{text}` is not a number of at least 0"))
}

pub(super) fn unknown_key<'a>(key: &str, valid: impl Iterator<Item = &'a str>) -> String {
    let likeness = |valid: &&str| (strsim::jaro_winkler(&key.to_lowercase(), valid) * 1e6) as u32;
    format!(
        "unknown key `{key}`; did you mean `{}`?",
        valid.max_by_key(likeness).unwrap_or_default()
    )
}

fn explain(error: &toml::de::Error, file: &Path, text: &str) -> String {
    let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
    let line = 1 + memchr::memchr_iter(b'\n', before).count();
    // serde quotes the unknown key first, and then every valid one.
    let mut quoted = error.message().split('`').skip(1).step_by(2);
    let unknown = quoted.next().filter(|_| error.message().starts_with("unknown field"));
    let nearest = unknown.map(|key| unknown_key(key, quoted));
    format!("{}, line {line}: {}", file.display(), nearest.unwrap_or(error.message().into()))
}

/// A string or a bare number, read as on the command line.
fn scalar<'de, D: Deserializer<'de>, T>(
    from: D,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    let text = match toml::Value::deserialize(from)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    parse(&text).map(Some).map_err(D::Error::custom)
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err = String>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    scalar(from, T::from_str)
}

fn duration<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    scalar(from, parse_duration)
}

fn share<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    scalar(from, parse_share)
}

fn patterns<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<Regex>>, D::Error> {
    let values = match toml::Value::deserialize(from)? {
        toml::Value::Array(values) => values,
        value => vec![value],
    };
    let pattern =
        |value: &toml::Value| Settings::pattern(value.as_str().ok_or("a pattern is a string")?);
    values.iter().map(pattern).collect::<Result<_, _>>().map(Some).map_err(D::Error::custom)
}
