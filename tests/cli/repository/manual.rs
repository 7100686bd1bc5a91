//! The documentation, and the commands that describe cpjudge itself.

use super::queens::bundled;
use crate::support::*;
use regex::Regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The commands that the help lists.
fn commands() -> Vec<String> {
    let help = Folder::new().run("--help").exits(0).stdout.clone();
    let (list, _) = help.split_once("Arguments:\n").unwrap();
    let entry = Regex::new(r"(?m)^  ([a-z]+)  ").unwrap();
    let commands: Vec<_> = entry.captures_iter(list).map(|found| found[1].to_owned()).collect();
    assert!(commands.len() >= 11, "{help}");
    commands
}

/// Whole words, so that `--cases` does not stand in for `--case`.
fn options_in(text: &str) -> BTreeSet<&str> {
    let option = Regex::new(r"--[a-z][a-z-]*").unwrap();
    option.find_iter(text).map(|found| found.as_str()).collect()
}

/// The README and the manual, each with its path.
fn pages() -> Vec<(PathBuf, String)> {
    let manual = std::fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap();
    let mut paths: Vec<_> = manual.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|kind| kind == "md"));
    paths.extend(
        ["README.md", ".github/CONTRIBUTING.md"].map(|name| Path::new(REPOSITORY).join(name)),
    );
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Returns the bundled problem and the examples that `script` names, without the large boards and
/// the solution that is too slow for them. `queens.rs` judges all of those.
fn material_for(script: &str) -> Folder {
    const LIMITS: &str = "cases/tools/limits.format";
    let folder = bundled().with("cases/tools/one-board.format", "1\nn: 1..8\n");
    folder
        .shell("rm -r solutions/time_limit_exceeded examples/queens-count/cases/n1[23].*")
        .exits(0);
    // `audit` tests how strong the cases are, so it keeps N = 12, and the limits end there.
    if script.contains(" audit ") {
        folder.write(LIMITS, folder.read(LIMITS).replace("1..13", "1..12"));
    } else {
        folder.shell("rm -r cases/large").exits(0);
    }
    for example in std::fs::read_dir(folder.path("examples")).unwrap().map(Result::unwrap) {
        if !script.contains(&format!("examples/{}", example.file_name().display())) {
            std::fs::remove_dir_all(example.path()).unwrap();
        }
    }
    folder
}

/// Lines that build or test cpjudge are left to `.ci/run`, and a block that clones cannot run here.
/// `audit` gets five seconds in place of its minute.
#[test]
fn the_commands_of_the_readme_and_the_manual_work() {
    let checked = |line: &str| match line.split_once('#') {
        Some((command, remark)) if remark.contains("exit 1") => {
            format!("{command} && exit 9 || [ $? = 1 ]\n")
        }
        _ => format!("{}\n", line.replace(" audit ", " audit --for 5s ")),
    };
    let mut commands = 0;
    for (_, text) in pages() {
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let lines = blocks.filter(|block| !block.contains("git clone")).flat_map(str::lines);
        let script: String =
            lines.filter(|line| !line.starts_with("cargo ")).map(checked).collect();
        if !script.is_empty() {
            commands += script.matches("cpjudge").count();
            let folder = material_for(&script);
            folder.commit();
            folder.shell(&format!("set -xo pipefail\n{script}")).exits(0);
        }
    }
    assert!(commands >= 25, "{commands}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for (page, text) in pages() {
        for found in link.captures_iter(&text) {
            let target =
                if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |wanted: regex::Match| {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted.as_str())
            };
            assert!(
                target.exists() && found.get(2).is_none_or(has_heading),
                "{page:?}: {}",
                &found[0]
            );
        }
    }
}

#[test]
fn each_short_help_fits_two_screens_and_ends_with_examples() {
    for command in commands().into_iter().chain([String::new()]) {
        let help = Folder::new().run(&format!("{command} -h")).exits(0).stdout.clone();
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:"), "{help}");
        assert!(help.lines().count() <= 56, "{help}");
    }
}

#[test]
fn the_help_goes_by_job_with_the_everyday_things_first() {
    let folder = Folder::new();
    let headings = |arguments| {
        let ran = folder.run(arguments);
        ran.exits(0)
            .stdout
            .lines()
            .filter_map(|line| line.strip_suffix(':'))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let jobs = "Solve a problem, Compare solutions, Make problems and cases, Reports and set-up";
    assert_eq!(headings("-h"), format!("{jobs}, Arguments, Everyday options, Examples"));
    assert!(
        headings("--help").starts_with(&format!("{jobs}, Arguments, Everyday options, Selection"))
    );
    assert_eq!(
        headings("-C x stress -h"),
        "Arguments, Finding a failure, Everyday options, Examples"
    );
    assert_eq!(headings("help bench"), headings("bench --help"));
    let everyday = folder
        .run("run -h")
        .says("more options")
        .stdout
        .lines()
        .filter(|line| line.trim().starts_with('-'))
        .count();
    assert_eq!(everyday, 12 + 1, "an everyday option has lost its name in src/cli/help.rs");
}

#[test]
fn a_mistyped_command_is_recognised() {
    let folder = Folder::sum().with("a.py", SUM_PY);
    folder.run("stres a.py").exits(2).says("did you mean `cpjudge stress`?");
    folder.run("test a.py").exits(2).says("did you mean `cpjudge run`?");
    folder.run("run stres").exits(2).omits("did you mean");
    folder.run("add.py").exits(2).omits("did you mean");
}

#[test]
fn the_manual_has_every_command_and_option() {
    let reference = include_str!("../../../docs/reference.md");
    let manual: String = pages().into_iter().map(|(_, text)| text).collect();
    let documented = options_in(&manual);
    for command in commands() {
        let rows = [format!("| `cpjudge {command}"), format!("| `cpjudge [{command}]")];
        assert!(
            rows.iter().any(|row| reference.contains(row)),
            "{command} is not in the reference"
        );
        let help = Folder::new().run(&format!("{command} --help")).exits(0).stdout.clone();
        let mut options = options_in(&help);
        assert!(options.remove("--help"), "{help}");
        options.retain(|option| !documented.contains(option));
        assert!(options.is_empty(), "the manual lacks {options:?} of {command}");
    }
}

#[test]
fn completions_are_valid_in_their_shells() {
    for shell in ["bash", "zsh", "fish"].into_iter().filter(|shell| has(shell)) {
        Folder::new()
            .shell(&format!("cpjudge completions {shell} > script; {shell} -n script; cat script"))
            .exits(0)
            .says("max-slowdown");
    }
}

#[test]
fn doctor_lists_toolchains_flags_cache_and_sandbox() {
    let folder = Folder::new().with(
        "cpjudge.toml",
        "[languages.cpp]\nflags = '-O1 -DMINE'\n[languages.c]\ncompiler = 'no-such-cc'",
    );
    folder
        .run("doctor")
        .exits(0)
        .says("g++ -DONLINE_JUDGE -O1 -DMINE")
        .says("missing  no-such-cc")
        .says("of at most 1 GiB")
        .says("sandbox     supported");
}
