//! `data/`: the cases, with the settings of their groups.

use super::default_validator;
use super::metadata::Metadata;
use super::yaml::{self, words};
use crate::files::{extension, files_below};
use crate::problem::test_set::{Case, CaseRules, Store, TestSet};
use anyhow::{Context, Result};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const KEYS: &str = "args output_validator_args input_validator_args output_validator_flags \
    input_validator_flags static_validator_args input_visualizer_args output_visualizer_args \
    on_reject grading grader_flags accept_score reject_score range max_score score_aggregation \
    require_pass static_validation_score full_feedback hint description";

type Keys = Map<String, Value>;

/// Any other name counts as absent.
fn is_valid_name(name: &str) -> bool {
    !name.starts_with(['.', '-'])
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_.-".contains(&b))
}

pub fn read(
    root: &Path,
    metadata: &Metadata,
    uses_default_validator: bool,
    warnings: &mut Vec<String>,
) -> Result<TestSet> {
    let data = root.join("data");
    let origin = format!("{}/sample or secret", data.display());
    let groups = HashMap::new();
    let mut reader = Reader { data, metadata, uses_default_validator, groups, warnings };
    let mut cases = Vec::new();
    for input in reader.inputs()? {
        cases.push(reader.case(&input)?);
    }
    let secret = reader.group_keys(Path::new("secret"))?;
    let usual_rules = Arc::new(reader.rules(&secret)?);
    Ok(TestSet::new(cases, Store::Package, origin).with_usual_rules(usual_rules))
}

/// Its paths are relative to `data`.
struct Reader<'a> {
    data: PathBuf,
    metadata: &'a Metadata,
    uses_default_validator: bool,
    /// The keys of the groups that have been read.
    groups: HashMap<PathBuf, Keys>,
    warnings: &'a mut Vec<String>,
}

impl Reader<'_> {
    /// In the format's order: by name, as text.
    fn inputs(&mut self) -> Result<Vec<PathBuf>> {
        let mut inputs = Vec::new();
        for group in ["sample", "secret"].map(Path::new) {
            if !self.data.join(group).is_dir() {
                continue;
            }
            for file in files_below(&self.data.join(group))? {
                let file = group.join(file);
                if self.is_input(&file) {
                    inputs.push(file);
                }
            }
        }
        inputs.sort_by_cached_key(|file| file.with_extension(""));
        Ok(inputs)
    }

    /// Warns of a file that looks like part of a case and is not.
    fn is_input(&mut self, file: &Path) -> bool {
        if file.ancestors().skip(1).any(|folder| extension(folder) == "files") {
            return false;
        }
        let complaint = match &*extension(file) {
            "in" if file.iter().all(|part| is_valid_name(&part.to_string_lossy())) => return true,
            "in" => "is left out: the format does not allow its name",
            "ans" if !self.data.join(file).with_extension("in").exists() => {
                "is an answer, but has no input"
            }
            _ => return false,
        };
        self.warnings.push(format!("data/{} {complaint}", file.display()));
        false
    }

    fn case(&mut self, file: &Path) -> Result<Case> {
        let (input, name) = (self.data.join(file), file.with_extension(""));
        let mut keys = self.group_keys(file.parent().unwrap_or(file))?;
        keys.extend(self.keys_in(&input.with_extension("yaml"))?);
        let mut rules =
            self.rules(&keys).with_context(|| format!("the settings of {}", name.display()))?;
        rules.files = Some(input.with_extension("files")).filter(|folder| folder.is_dir());
        let answer = Some(input.with_extension("ans")).filter(|answer| answer.exists());
        if answer.is_none() && !self.metadata.interactive {
            self.warnings.push(format!("data/{} has no .ans file", name.display()));
        }
        let case = Case::new(&name.to_string_lossy(), &input, answer.as_deref());
        Ok(Case { rules: Arc::new(rules), ..case })
    }

    /// Each key from the nearest folder that sets it.
    fn group_keys(&mut self, group: &Path) -> Result<Keys> {
        if let Some(keys) = self.groups.get(group) {
            return Ok(keys.clone());
        }
        let mut keys = match group.parent() {
            Some(parent) => self.group_keys(parent)?,
            None => Keys::new(),
        };
        for file in ["testdata.yaml", "test_group.yaml"] {
            keys.extend(self.keys_in(&self.data.join(group).join(file))?);
        }
        self.groups.insert(group.into(), keys.clone());
        Ok(keys)
    }

    /// Drafts mix the old and the new names, so all are read as the new ones.
    fn keys_in(&mut self, file: &Path) -> Result<Keys> {
        let keys = yaml::read(file, &self.metadata.constants)
            .with_context(|| file.display().to_string())?;
        self.warnings.extend(yaml::unknown_keys(&keys, KEYS, &file.display().to_string()));
        Ok(keys
            .into_iter()
            .map(|(key, value)| (key.replace("validator_flags", "validator_args"), value))
            .collect())
    }

    fn rules(&self, keys: &Keys) -> Result<CaseRules> {
        let value = |key| keys.get(key).unwrap_or(&Value::Null);
        let checker_arguments =
            [self.metadata.validator_flags.clone(), words(value("output_validator_args"))].concat();
        let validator_arguments = match value("input_validator_args") {
            Value::Object(one) if one.contains_key("name") && one.contains_key("flags") => {
                BTreeMap::from([(yaml::text(&one["name"]), words(&one["flags"]))])
            }
            Value::Object(each) => {
                each.iter().map(|(name, list)| (name.clone(), words(list))).collect()
            }
            all => BTreeMap::from([(String::new(), words(all))]),
        };
        let for_default = if self.uses_default_validator { &checker_arguments[..] } else { &[] };
        Ok(CaseRules {
            comparison: default_validator::comparison(for_default, self.metadata.legacy)?,
            solution_arguments: words(value("args")),
            checker_arguments,
            validator_arguments,
            files: None,
        })
    }
}
