//! Keys that the format does not know. Most are harmless, but a mistyped one changes verdicts.

use crate::problem::notices::{Notices, Weight};
use crate::problem::settings::unknown_key;
use serde_json::Value;

/// Those of any file or section that bear on verdicts.
const DECISIVE: &str = "problem_format_version type limits validation validator_flags constants \
    time_limit time_resolution time_multiplier time_multipliers ac_to_time_limit memory output \
    code validation_time args output_validator_args input_validator_args output_validator_flags \
    input_validator_flags static_validation_score grader_flags \
    accept_score reject_score on_reject max_score score_aggregation require_pass validation_passes";

/// Names each key of `section` that is not among the words of `known`.
pub fn check(section: &Value, known: &str, file: &str, notices: &mut Notices) {
    for key in section.as_object().into_iter().flat_map(|keys| keys.keys()) {
        if known.split(' ').all(|valid| valid != key) {
            let weight = if looks_decisive(key) { Weight::Gap } else { Weight::Advice };
            notices.add(weight, format!("{file}: {}", unknown_key(key, known.split(' '))));
        }
    }
}

/// It is such a key in the wrong place, or a slip or two away from one.
fn looks_decisive(key: &str) -> bool {
    let key = key.to_lowercase().replace(['-', ' '], "_");
    DECISIVE.split(' ').any(|decisive| {
        let slips = if decisive.len() < 8 { 1 } else { 2 };
        strsim::damerau_levenshtein(&key, decisive) <= slips
    })
}
