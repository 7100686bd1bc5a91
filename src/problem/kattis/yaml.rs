//! YAML as packages use it, where a key may hold a string, a number or a list.

use crate::files::read_text;
use anyhow::{Context, Result, bail};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::Path;

/// Each `{{name}}` with the text that replaces it.
pub type Constants = BTreeMap<String, String>;

/// A file that is missing or empty has no keys.
pub fn read(file: &Path, constants: &Constants) -> Result<Map<String, Value>> {
    if !file.is_file() {
        return Ok(Map::new());
    }
    let text = substitute(read_text(file)?, constants);
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    match serde_saphyr::from_str_with_options(&text, options).context("it is not valid YAML")? {
        Value::Null => Ok(Map::new()),
        Value::Object(keys) => Ok(keys),
        _ => bail!("it should be a map of keys"),
    }
}

pub fn substitute(text: String, constants: &Constants) -> String {
    constants.iter().fold(text, |text, (name, value)| text.replace(name, value))
}

pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text).collect(),
        other => text(other).split_whitespace().map(String::from).collect(),
    }
}
