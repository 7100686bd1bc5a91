//! Recognises the folders of tools whose problems cpjudge does not open. Such a folder is read as
//! a plain one, with a doubt that says how to judge a solution on its cases.

use super::roles::{Entry, EntryRole, is_named_after_helper};
use crate::files::{extension, name_of, read_text, stem_of};
use crate::model::Doubt;
use regex::regex;
use std::path::Path;

/// A tool whose problems cpjudge does not open.
pub struct UnopenedTool {
    name: &'static str,
    /// The entries that a problem of this tool has. The first is the file that describes it.
    markers: &'static [&'static str],
    /// The first marker must contain one of these texts. The list is empty if no other program uses
    /// the markers' names.
    proofs: &'static [&'static str],
    /// How to judge a solution on the problem's cases, as the end of a sentence.
    how: &'static str,
}

const TOOLS: [UnopenedTool; 8] = [
    UnopenedTool {
        name: "TPS",
        markers: &["problem.json", "solutions.json"],
        proofs: &[],
        how: "run `tps gen`, then `cpjudge SOURCE --cases tests`, with --protocol cms for its checker and --grader for grader/cpp",
    },
    UnopenedTool {
        name: "tcframe",
        markers: &["spec.cpp", "solution.cpp"],
        proofs: &[],
        how: "run `tcframe build` and `./runner`, then `cpjudge SOURCE --cases tc`",
    },
    UnopenedTool {
        name: "Rime",
        markers: &["PROBLEM", "tests"],
        proofs: &[],
        how: "run `rime build`, then `cpjudge compare SOURCE CORRECT_SOLUTION --cases rime-out/tests`",
    },
    UnopenedTool {
        name: "sinol-make",
        markers: &["config.yml", "prog"],
        proofs: &[],
        how: "run `sinol-make gen`, then `cpjudge prog/SOURCE`",
    },
    UnopenedTool {
        name: "rbx",
        markers: &["problem.rbx.yml"],
        proofs: &[],
        how: "run `rbx build`, then `cpjudge SOURCE --cases build/tests`",
    },
    UnopenedTool {
        name: "DMOJ",
        markers: &["init.yml"],
        // DMOJ finds the cases in an archive by itself, so its file may list none.
        proofs: &["test_cases", "archive:", "archive :"],
        how: "run `cpjudge SOURCE --cases ARCHIVE.zip`",
    },
    UnopenedTool {
        name: "pisek",
        markers: &["config"],
        proofs: &["[task]"],
        how: "run `pisek test`, then `cpjudge SOURCE --cases tests/PRIMARY_SOLUTION`",
    },
    UnopenedTool {
        name: "cargo-compete",
        markers: &["Cargo.toml", "testcases"],
        proofs: &["cargo-compete"],
        how: "run `cargo compete download --full`, then `cpjudge src/bin/NAME.rs --cases testcases/NAME`",
    },
];

/// The words that these tools start a helper's name with, besides those that cpjudge knows anyway.
const HELPER_WORDS: [&str; 8] =
    ["spec", "judge", "validate", "grader", "scorer", "communicator", "manager", "runner"];

/// A folder that is a problem of an [`UnopenedTool`].
pub struct Unopened {
    pub doubt: Doubt,
    /// The text of the file that describes the problem, without the parts about solutions.
    about_helpers: String,
}

impl Unopened {
    /// Recognises a folder with these entries as a problem of an [`UnopenedTool`], or returns
    /// `None`.
    pub fn find(folder: &Path, entries: &[Entry]) -> Option<Self> {
        let is_listed = |name: &&str| entries.iter().any(|entry| entry.path.ends_with(name));
        TOOLS.iter().filter(|tool| tool.markers.iter().all(is_listed)).find_map(|tool| {
            let marker = folder.join(tool.markers[0]);
            let text = read_text(&marker).unwrap_or_default();
            let is_proved =
                tool.proofs.is_empty() || tool.proofs.iter().any(|it| text.contains(it));
            let is_config = extension(&marker) != "cpp";
            is_proved.then(|| Self {
                about_helpers: if is_config { without_solutions(&text) } else { String::new() },
                doubt: Doubt::UnopenedFormat(marker.clone(), tool.name, tool.how),
            })
        })
    }

    /// Gives the role of a helper to each source that is named like one, or that the tool's file
    /// names as one.
    pub fn mark_helpers(&self, entries: &mut [Entry]) {
        let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        for entry in entries.iter_mut().filter(|entry| entry.role == EntryRole::Solution) {
            let (name, stem) = (name_of(&entry.path), stem_of(&entry.path));
            let mut values = self.about_helpers.lines().filter_map(|line| line.split_once('='));
            if is_named_after_helper(&entry.path)
                || HELPER_WORDS.iter().any(|word| stem.to_lowercase().starts_with(word))
                || self.about_helpers.split(|c| !is_in_name(c)).any(|word| word == name)
                || values.any(|(_, value)| value.trim() == stem)
            {
                entry.role = EntryRole::Helper;
            }
        }
    }
}

/// Removes from an INI or YAML text each section whose heading is about solutions.
fn without_solutions(text: &str) -> String {
    let mut is_kept = true;
    let kept = text.lines().filter(|line| {
        if let Some(heading) = regex!(r"^(\[.*\]|\w+:)").find(line) {
            is_kept = !heading.as_str().contains("solution");
        }
        is_kept
    });
    kept.collect::<Vec<_>>().join("\n")
}
