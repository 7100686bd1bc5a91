//! Reads a Kattis package's `problem.yaml`: the version of the format, the type of problem, the
//! limits and the constants.

use super::PACKAGE_FILE;
use super::domjudge::SideFiles;
use crate::model::{Bytes, Doubt, Objective, nearest, parse_duration, unknown_key};
use crate::problem::TimeMargins;
use crate::problem::formats::yaml::{self, text, words};
use crate::problem::judging::protocol::Protocol;
use crate::problem::judging::rules::{MinimumLimits, RunRules};
use crate::problem::settings::{Settings, parse_share};
use crate::problem::sources::overlay::Constants;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};
use std::path::Path;
use std::time::Duration;

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until limits validation validator_flags grading scoring keywords \
    languages libraries allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit time_resolution time_multiplier time_multipliers \
    time_safety_margin memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes generator_time visualizer_time";
const MULTIPLIER_KEYS: &str = "ac_to_time_limit time_limit_to_tle";
/// The keys that affect verdicts, in any of a package's settings files. An unknown key that
/// resembles one of them is reported as a misspelling, and any other as harmless.
const DECISIVE_KEYS: &str = "problem_format_version type limits validation validator_flags constants \
    time_limit time_resolution time_multiplier time_multipliers ac_to_time_limit memory output \
    code validation_time args output_validator_args input_validator_args output_validator_flags \
    input_validator_flags static_validation_score grader_flags \
    accept_score reject_score on_reject max_score score_aggregation require_pass validation_passes";
const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);
const USUAL_PASSES: u32 = 2;
const MOST_PASSES: u32 = 1000;

/// What `problem.yaml` says about a package, other than what goes into `Settings`.
pub struct Metadata {
    /// Whether the package is in the legacy version of the format.
    pub legacy: bool,
    pub interactive: bool,
    /// Whether the package must have an output validator: it says `validation: custom`, or is
    /// interactive or multi-pass.
    pub demands_validator: bool,
    pub is_scored: bool,
    /// Whether the output validator gives each case a score, by the legacy `validation: custom
    /// score`.
    pub validator_scores: bool,
    pub objective: Objective,
    /// The keys below `grading`, or below `scoring`.
    pub grading: Map<String, Value>,
    /// The arguments that the output validator gets on every case.
    pub validator_flags: Vec<String>,
    pub constants: Constants,
    /// The codes of the languages that submissions may be in. An empty list allows any.
    pub languages: Vec<String>,
    pub run_rules: RunRules,
    /// What the slowest time is multiplied by when the time limit is derived from submissions.
    pub time_factor: f64,
    pub time_margins: TimeMargins,
    /// The unit that a derived time limit is a multiple of.
    pub time_step: Duration,
}

/// Reads the `problem.yaml` in `root`, and returns its metadata and the settings that it or the
/// `side_files` state.
pub fn read(
    root: &Path,
    side_files: &SideFiles,
    doubts: &mut Vec<Doubt>,
) -> Result<(Metadata, Settings)> {
    let keys = Value::Object(yaml::read(&root.join(PACKAGE_FILE), &Constants::new())?);
    let legacy = match &*words(&keys["problem_format_version"]).concat() {
        "" | "legacy" | "legacy-icpc" => true,
        "2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" => false,
        other => {
            bail!("format version {other} is not supported; legacy, 2023-07-draft and 2025-09 are")
        }
    };
    let traits = [words(&keys["type"]), words(&keys["validation"])].concat();
    for word in &traits {
        match word.as_str() {
            "pass-fail" | "scoring" | "interactive" | "multi-pass" => {}
            "default" | "custom" | "score" => {}
            other => bail!("{other} problems are not supported"),
        }
    }
    let has = |word: &str| traits.iter().any(|present| present == word);
    let is_scored = has("scoring");
    ensure!(!is_scored || !has("pass-fail"), "it cannot be both pass-fail and scoring");
    ensure!(is_scored || !has("score"), "`validation: custom score` needs `type: scoring`");
    let grading = keys["grading"].as_object().or(keys["scoring"].as_object());
    let grading = grading.cloned().unwrap_or_default();
    let objective = grading.get("objective").map_or("max".into(), text);
    let limits = &keys["limits"];
    ensure!(limits.is_object() || limits.is_null(), "limits should be a map of keys");
    for (section, known) in
        [(&keys, KEYS), (limits, LIMIT_KEYS), (&limits["time_multipliers"], MULTIPLIER_KEYS)]
    {
        check_keys(section, known, PACKAGE_FILE, doubts);
    }
    let (factors, above, below) = match legacy {
        true => (limits, "time_multiplier", "time_safety_margin"),
        false => (&limits["time_multipliers"], "ac_to_time_limit", "time_limit_to_tle"),
    };
    let (above, below) = (limit(factors, above, parse_share)?, limit(factors, below, parse_share));
    let usual = TimeMargins::default();
    let metadata = Metadata {
        legacy,
        interactive: has("interactive"),
        demands_validator: has("custom") || has("interactive") || has("multi-pass"),
        is_scored,
        validator_scores: has("score"),
        objective: Objective::named(&objective)
            .with_context(|| format!("objective is max or min, not {objective}"))?,
        grading,
        validator_flags: words(&keys["validator_flags"]),
        constants: constants(&keys["constants"]),
        languages: words(&keys["languages"]),
        run_rules: RunRules {
            is_pass_fail: !is_scored,
            most_passes: has("multi-pass").then(|| most_passes(limits)).transpose()?,
            ..run_rules(limits, legacy)?
        },
        time_factor: above.unwrap_or(if legacy { 5.0 } else { 2.0 }),
        time_margins: TimeMargins {
            above_accepted: above.filter(|it| *it > 0.0).unwrap_or(usual.above_accepted),
            // No verdict depends on this factor, so a bad one does not keep the package from loading.
            below_too_slow: below
                .ok()
                .flatten()
                .filter(|it| *it > 0.0)
                .unwrap_or(usual.below_too_slow),
            ..usual
        },
        time_step: limit(limits, "time_resolution", parse_duration)?
            .unwrap_or(Duration::from_secs(1)),
    };
    let name = match &keys["name"] {
        Value::Object(names) => names.get("en").or(names.values().next()),
        name => Some(name).filter(|name| !name.is_null()),
    };
    let settings = Settings {
        name: name.map(text).or(side_files.value("name").filter(|_| !super::is_in(root))),
        time_limit: limit(limits, "time_limit", parse_duration)?
            .map_or_else(|| side_files.time_limit(doubts), |t| Ok(Some(t)))?,
        memory_limit: limit(limits, "memory", str::parse)?,
        output_limit: limit(limits, "output", str::parse)?,
        checker_time_limit: limit(limits, "validation_time", parse_duration)?,
        protocol: Some(Protocol::Kattis),
        // The format defines its validators on bytes.
        raw: Some(true),
        ..Settings::default()
    };
    Ok((metadata, settings))
}

/// Returns the limits that apply where a package states none.
pub fn assumed_limits() -> Settings {
    Settings {
        memory_limit: Some(Bytes::mib(2048)),
        output_limit: Some(Bytes::mib(8)),
        checker_time_limit: Some(USUAL_VALIDATION_TIME),
        ..Settings::default()
    }
}

/// Parses the value of `key` in the section `limits`. Returns `None` if it is absent or null.
fn limit<T>(limits: &Value, key: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>> {
    let value = Some(&limits[key]).filter(|value| !value.is_null());
    value
        .map(|value| parse(&text(value)))
        .transpose()
        .map_err(anyhow::Error::msg)
        .context(key.to_owned())
}

/// Returns the most times that a solution may be run on one case of a multi-pass problem. This is
/// `validation_passes` in `limits`, or the default.
fn most_passes(limits: &Value) -> Result<u32> {
    let count = |text: &str| {
        let count = text.parse().ok().filter(|count| (2..=MOST_PASSES).contains(count));
        count.ok_or(format!("{text} is not a whole number from 2 to {MOST_PASSES}"))
    };
    Ok(limit(limits, "validation_passes", count)?.unwrap_or(USUAL_PASSES))
}

/// Returns the Kattis format's rules for running programs, such as the largest size of a source,
/// from the `limits` section of `problem.yaml`. Compilers and output validators get at least the
/// limits stated there, and may get more.
fn run_rules(limits: &Value, legacy: bool) -> Result<RunRules> {
    let size = |key| limit(limits, key, str::parse::<Bytes>).map(Option::unwrap_or_default);
    let kibibytes = |text: &str| text.parse().map_err(|_| format!("{text} is not a whole number"));
    Ok(RunRules {
        compiler: MinimumLimits {
            time: limit(limits, "compilation_time", parse_duration)?.unwrap_or_default(),
            memory: size("compilation_memory")?,
            ..MinimumLimits::default()
        },
        checker: MinimumLimits {
            memory: size("validation_memory")?,
            output: size("validation_output")?,
            ..MinimumLimits::default()
        },
        validator: MinimumLimits { time: USUAL_VALIDATION_TIME, ..MinimumLimits::default() },
        source_limit: limit(limits, "code", kibibytes)?.map(|kib: u32| Bytes::kib(kib.into())),
        stderr_counts_as_output: !legacy,
        sources_in_working_folder: true,
        checkers_see_solution: !legacy,
        ..RunRules::default()
    })
}

/// Turns the `constants` section into a map from placeholders, such as `{{name}}` and
/// `{{name.variant}}`, to their text.
fn constants(section: &Value) -> Constants {
    let mut constants = Constants::new();
    for (name, value) in section.as_object().into_iter().flatten() {
        let plain = value.get("value").unwrap_or(value);
        let variants = value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(variant, value)| (format!(".{variant}"), value));
        for (variant, value) in variants.chain([(String::new(), plain), (".value".into(), plain)]) {
            constants.insert(format!("{{{{{name}{variant}}}}}"), text(value));
        }
    }
    constants
}

impl Metadata {
    /// Whether generated cases get empty answers. They do in interactive and multi-pass problems,
    /// where a solution's output cannot serve as an answer.
    pub fn has_empty_answers(&self) -> bool {
        self.interactive || self.run_rules.most_passes.is_some()
    }
}

/// Adds a doubt for each unknown key of `section`. `known` lists the valid keys, separated by
/// spaces, and `file` names the file in the doubt. A key that resembles one that affects verdicts
/// is reported as a misspelling, and any other as harmless.
pub fn check_keys(section: &Value, known: &str, file: &str, doubts: &mut Vec<Doubt>) {
    let keys = section.as_object().into_iter().flat_map(|keys| keys.keys());
    for key in keys.filter(|key| known.split(' ').all(|valid| valid != *key)) {
        let is_decisive = nearest(key, DECISIVE_KEYS.split(' ')).is_some();
        let doubt = if is_decisive { Doubt::MisspeltKey } else { Doubt::HarmlessKey };
        doubts.push(doubt(file.into(), unknown_key(key, known.split(' '))));
    }
}
