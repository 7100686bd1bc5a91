//! Reads the make rules in which a compiler lists what it read.

use std::path::PathBuf;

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
    // The user's own headers come first: they are the ones that go missing.
    files.sort_by(|a, b| (a.is_absolute(), a).cmp(&(b.is_absolute(), b)));
    files.dedup();
    files
}
