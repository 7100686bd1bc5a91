//! The documentation, and the commands that describe cpjudge itself.

use crate::queens::bundled;
use crate::support::*;

const COMMANDS: [&str; 11] = [
    "run",
    "compare",
    "bench",
    "stress",
    "report",
    "init",
    "add",
    "accept",
    "listen",
    "doctor",
    "completions",
];

/// Lines that build or test cpjudge are left to `.ci/run`.
#[test]
fn the_readme_s_commands_work() {
    let blocks = include_str!("../../README.md")
        .split("```sh\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let lines = blocks
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("cargo ") && !line.starts_with(".ci/"));
    let checked = |line: &str| match line.split_once('#') {
        Some((command, remark)) if remark.contains("exit 1") => {
            format!("{command} && exit 9 || [ $? = 1 ]\n")
        }
        _ => format!("{line}\n"),
    };
    let script: String = lines.map(checked).collect();
    assert!(script.matches("cpjudge").count() >= 8);
    let folder = bundled();
    folder.commit();
    folder.shell(&format!("set -x\n{script}")).exits(0);
}

#[test]
fn each_help_ends_with_examples_and_the_reference_has_every_option() {
    let reference = include_str!("../../docs/reference.md");
    for command in COMMANDS {
        let help = Folder::new().run(&format!("{command} --help")).exits(0).stdout.clone();
        assert!(
            help.rsplit("\n\n").next().unwrap().starts_with("Examples:")
                && help.lines().count() < 70,
            "{help}"
        );
        let options =
            help.split([' ', '\n']).filter(|word| word.starts_with("--") && *word != "--help");
        for option in options.map(|option| option.trim_end_matches([']', ',', ';'])) {
            assert!(reference.contains(option), "{option} is not in the reference");
        }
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

#[test]
fn imports_point_down_the_architecture_s_table() {
    let rows = include_str!("../../docs/architecture.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let folders: Vec<_> = rows.collect();
    let grep = |pattern: &str, folder: &str| {
        Folder::new()
            .shell(&format!("cd \"$REPOSITORY/src\"; grep -rlE '{pattern}' {folder} || true"))
            .stdout
    };
    assert_eq!(folders.len(), std::fs::read_dir(format!("{REPOSITORY}/src")).unwrap().count() - 1);
    for (index, folder) in folders.iter().enumerate().skip(1) {
        assert_eq!(
            grep(&format!(r"crate::(\{{.*)?\b({})\b|clap::", folders[..index].join("|")), folder),
            ""
        );
    }
}
