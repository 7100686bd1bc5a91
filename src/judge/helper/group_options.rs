//! Passes testlib's `--testset` and `--group` options to helpers. Only a helper whose source asks
//! for them gets them: an older testlib would take them for the name of a report, and a script
//! would take them for a mistake.

use super::Helper;
use crate::files::{name_of, read_text};
use crate::language::Source;
use crate::problem::{CaseRules, Problem};
use regex::regex;
use std::path::PathBuf;

/// Whether a helper should be given testlib's `--testset` and `--group` options. It should if the
/// problem has testsets, its protocol has these options, and the helper's code uses them, as in
/// `validator.group()`. Both `source` and `inputs`, the files that it was built from, are searched.
pub fn asks_for_group(problem: &Problem, source: &Source, inputs: &[PathBuf]) -> bool {
    let has_groups = problem.case_set.cases().iter().any(|case| case.rules.testset.is_some());
    if !has_groups || !problem.protocol.has_group_options() {
        return false;
    }
    let asking =
        regex!(r"\b(checker|validator)\s*\.\s*(group|testset)\s*\(\s*\)|--group|--testset");
    let mut files = inputs.iter().chain([&source.path]).filter(|file| name_of(file) != "testlib.h");
    files.any(|file| read_text(file).is_ok_and(|text| asking.is_match(&text)))
}

/// Returns one list of extra arguments for each run that a helper needs on a case. A helper that
/// uses testlib's groups gets `--testset T --group G` for each group of the case, or just
/// `--testset T` if the case is in no group. For any other helper, or a case with no testset, there
/// is one empty list.
pub fn group_options(helper: &Helper, rules: &CaseRules) -> Vec<Vec<String>> {
    let Some(testset) = rules.testset.as_deref().filter(|_| helper.asks_for_group) else {
        return vec![Vec::new()];
    };
    let options = |more: &[&str]| {
        ["--testset", testset].iter().chain(more).map(|word| word.to_string()).collect()
    };
    match &rules.groups[..] {
        [] => vec![options(&[])],
        groups => groups.iter().map(|group| options(&["--group", group])).collect(),
    }
}
