//! YAML as packages use it, where a key may hold a string, a number or a list.

use crate::files::read_text;
use crate::problem::overlay::{Constants, substitute};
use anyhow::{Context, Result, bail, ensure};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::path::Path;

/// A file that is missing or empty has no keys.
pub fn read(file: &Path, constants: &Constants) -> Result<Map<String, Value>> {
    if file.symlink_metadata().is_err() {
        return Ok(Map::new());
    }
    ensure!(file.is_file(), "it is not a file, or is a link to nothing");
    let text = substitute(read_text(file)?, constants);
    let options = || serde_saphyr::options! { with_snippet: false };
    let shape: Value =
        serde_saphyr::from_str_with_options(&text, options()).context("it is not valid YAML")?;
    if shape.is_null() {
        return Ok(Map::new());
    }
    match serde_saphyr::with_deserializer_from_str_with_options(&text, options(), |yaml| {
        AsWritten(&shape).deserialize(yaml)
    })? {
        Value::Object(keys) => Ok(keys),
        _ => bail!("it should be a map of keys"),
    }
}

/// Reads a value of a known shape again with every scalar as text, so that `1e9` and `007` reach
/// programs as they were written.
struct AsWritten<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for AsWritten<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, yaml: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Array(_) => yaml.deserialize_seq(self),
            Value::Object(_) => yaml.deserialize_map(self),
            Value::Null => Value::deserialize(yaml),
            _ => String::deserialize(yaml).map(Value::String),
        }
    }
}

impl<'de> Visitor<'de> for AsWritten<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(AsWritten(&self.0[items.len()]))? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut keys = Map::new();
        while let Some(key) = map.next_key::<String>()? {
            let value = map.next_value_seed(AsWritten(&self.0[&key]))?;
            keys.insert(key, value);
        }
        Ok(keys.into())
    }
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
