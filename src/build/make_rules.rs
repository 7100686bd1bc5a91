//! Reads the make rules in which a compiler lists what it read.

use std::collections::HashSet;
use std::path::PathBuf;

/// In the order in which they were read.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    // A NUL stands in for each escaped space while the lines are split.
    let unescaped =
        rules.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let mut files = Vec::new();
    for rule in unescaped.lines().filter(|line| !line.starts_with("# ")) {
        let Some((_target, list)) = rule.split_once(": ") else { continue };
        let words = list.split(' ').filter(|word| !word.is_empty());
        files.extend(words.map(|word| PathBuf::from(word.replace('\0', " "))));
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    files
}

/// The environment variables that Rust's `env!` read.
pub fn variables(rules: &str) -> Vec<String> {
    let notes = rules.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    notes.map(|note| note.split_once('=').map_or(note, |(name, _)| name).into()).collect()
}
