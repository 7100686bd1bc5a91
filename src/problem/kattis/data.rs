//! `data/`: the cases, with the settings of their groups.

use super::yaml::{self, words};
use super::{Package, default_validator};
use crate::files::{extension, files_below};
use crate::problem::cases::{self, Case, CaseRules, Found};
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

impl Package<'_> {
    /// Cases from elsewhere are still judged by the package's rules.
    pub fn cases_from(&mut self, place: Option<&Path>) -> Result<Found> {
        let own = self.cases()?;
        let Some(place) = place else { return Ok(own) };
        let known: HashMap<_, _> =
            own.cases.iter().map(|case| (case.input.canonicalize().ok(), &case.rules)).collect();
        let mut found = cases::find(&self.root, Some(place), &[])?;
        for case in &mut found.cases {
            let rules = known.get(&case.input.canonicalize().ok());
            case.answer_home.take_if(|_| rules.is_some());
            case.rules = rules.map_or(&own.rules, |rules| rules).clone();
        }
        Ok(Found { rules: own.rules, ..found })
    }

    fn cases(&mut self) -> Result<Found> {
        let data = self.root.join("data");
        let mut found =
            Found { origin: format!("{}/sample or secret", data.display()), ..Found::default() };
        let mut groups = HashMap::new();
        for file in self.case_files(&data)? {
            let (input, name) = (data.join(&file), file.with_extension(""));
            let mut keys = self.group_keys(&data, file.parent().unwrap_or(&file), &mut groups)?;
            keys.extend(self.keys_in(&input.with_extension("yaml"))?);
            let rules =
                self.rules(&keys).with_context(|| format!("the settings of {}", name.display()))?;
            let files = Some(input.with_extension("files")).filter(|folder| folder.is_dir());
            let answer = Some(input.with_extension("ans")).filter(|answer| answer.exists());
            if answer.is_none() && !self.metadata.interactive {
                self.warnings.push(format!("data/{} has no .ans file", name.display()));
            }
            let rules = Arc::new(CaseRules { files, ..rules });
            let case = Case::new(&name.to_string_lossy(), &input, answer.as_deref(), &rules);
            found.cases.push(Case { position: found.cases.len(), ..case });
        }
        let secret = self.group_keys(&data, Path::new("secret"), &mut groups)?;
        found.rules = Arc::new(self.rules(&secret)?);
        Ok(found)
    }

    /// The inputs, relative to `data/`, in the format's order: by name, as text.
    fn case_files(&mut self, data: &Path) -> Result<Vec<PathBuf>> {
        let mut inputs = Vec::new();
        for group in ["sample", "secret"]
            .map(Path::new)
            .into_iter()
            .filter(|group| data.join(group).is_dir())
        {
            for file in files_below(&data.join(group))?.iter().map(|file| group.join(file)) {
                let is_attachment =
                    file.ancestors().skip(1).any(|folder| extension(folder) == "files");
                let is_valid = file.iter().all(|part| is_valid_name(&part.to_string_lossy()));
                let has_input = || data.join(&file).with_extension("in").exists();
                let complaint = match &*extension(&file) {
                    _ if is_attachment => continue,
                    "in" if is_valid => {
                        inputs.push(file);
                        continue;
                    }
                    "in" => "is left out: the format does not allow its name",
                    "ans" if !has_input() => "is an answer, but has no input",
                    _ => continue,
                };
                self.warnings.push(format!("data/{} {complaint}", file.display()));
            }
        }
        inputs.sort_by_cached_key(|file| file.with_extension(""));
        Ok(inputs)
    }

    /// Each key from the nearest folder that sets it.
    fn group_keys(
        &mut self,
        data: &Path,
        group: &Path,
        known: &mut HashMap<PathBuf, Keys>,
    ) -> Result<Keys> {
        if !known.contains_key(group) {
            let inherited = group.parent().map(|parent| self.group_keys(data, parent, known));
            let mut keys = inherited.transpose()?.unwrap_or_default();
            for file in ["testdata.yaml", "test_group.yaml"] {
                keys.extend(self.keys_in(&data.join(group).join(file))?);
            }
            known.insert(group.into(), keys);
        }
        Ok(known[group].clone())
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
        let for_default =
            if self.output_validator_folder().is_some() { &[][..] } else { &checker_arguments };
        Ok(CaseRules {
            comparison: default_validator::comparison(for_default, self.metadata.legacy)?,
            solution_arguments: words(value("args")),
            checker_arguments,
            validator_arguments,
            files: None,
        })
    }
}
