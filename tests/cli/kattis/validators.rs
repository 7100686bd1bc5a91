use super::{NEW, package};
use crate::support::*;

#[test]
fn validators_get_the_bytes_that_are_stored() {
    let same = "cmp -s - <(printf '2 2\\n') && exit 42; exit 43";
    let all_clean = "grep -q '[^ 0-9]' $1 $2 - && exit 43; exit 42";
    for (file, bytes) in [("in", "2 2\r\n"), ("in", "\u{feff}2 2\n"), ("ans", "4\r\n")] {
        for (validator, text, verdict) in
            [("input_validators/v.sh", same, "JE"), ("output_validator/v.sh", all_clean, "WA")]
        {
            let folder = package(NEW).with(validator, text).with("b.sh", "echo 4");
            folder.write(&format!("data/sample/1.{file}"), bytes);
            let verdict = if (file, verdict) == ("ans", "JE") { "AC" } else { verdict };
            let judge = || folder.judge("b.sh --case sample -t 5");
            judge().gets(verdict);
            folder.write(".config/cpjudge/cpjudge.toml", "raw = false");
            judge().gets(verdict);
            folder.write("cpjudge.toml", "raw = false");
            judge().gets("AC");
        }
    }
    let folder = package(NEW).with("output_validator/v.sh", all_clean);
    folder.with("b.sh", "printf '4\\r\\n'").judge("b.sh --case sample -t 5").gets("WA");
}

#[test]
fn an_input_validator_finds_its_own_files_and_the_case_s() {
    let folder = package(NEW)
        .with("input_validators/v/run", "#!/bin/sh\n[ -f own ] && [ -f given ] && exit 42")
        .with("input_validators/v/own", "")
        .with("data/secret/2.files/given", "");
    folder.judge("-t 5").gets("JE JE AC");
    folder.judge("-t 5 --sandbox").gets("JE JE AC");
    folder.with("data/secret/2.files/own", "").judge("-t 5").gets("JE JE JE").says("both have own");
}

#[test]
fn an_output_validator_finds_only_the_submission_s_files() {
    let lister = "ls | xargs > $3/judgemessage.txt; exit 43";
    let folder = package(NEW)
        .with("output_validator/v.sh", lister)
        .with("output_validator/own.txt", "")
        .with("include/default/extra.txt", "")
        .with("data/sample/1.files/given", "");
    for options in ["", "--sandbox"] {
        let ran = folder.judge(&format!("--case sample -t 5 {options}"));
        assert_eq!(ran.result()["message"], "a.c extra.txt");
    }
}

#[test]
fn a_submission_cannot_bring_its_own_feedback() {
    package(NEW)
        .with("output_validator/v.sh", "exit 42")
        .with("submissions/accepted/two/a.c", sum_c())
        .with("submissions/accepted/two/judgemessage.txt", "fine")
        .with("submissions/submissions.yaml", "accepted/two: {message: fine}")
        .run("")
        .exits(1);
}

#[test]
fn a_score_or_a_next_pass_is_a_judge_error() {
    for (kind, file) in [("pass-fail", "score.txt"), ("interactive", "nextpass.in")] {
        package(&format!("{NEW}type: {kind}"))
            .with("output_validator/v.sh", format!("echo 0 > $3/{file}; exit 42"))
            .judge("-c true --case sample -t 5")
            .exits(2)
            .gets("JE")
            .says(file);
    }
}

#[test]
fn a_map_of_flags_chooses_one_validator() {
    let folder = package("validation: custom\nvalidator_flags: all")
        .with("output_validators/no.sh", "exit 43")
        .with("output_validators/picky.sh", "[ \"$4 $5 $6\" = 'all a b' ] && exit 42; exit 43");
    let with_flags = |flags: &str| {
        folder.write("data/secret/testdata.yaml", format!("output_validator_flags: {flags}"));
        folder.judge("-t 5")
    };
    with_flags("{name: picky, flags: a b}").gets("WA AC AC");
    with_flags("{name: picky.sh, flags: a}").gets("WA WA WA");
    with_flags("{name: other, flags: a}").exits(2).says("other");
    with_flags("{name: picky, flag: a}").exits(2).says("`flag`");
}

#[test]
fn a_run_link_survives_constants() {
    let folder = package(&format!("{NEW}constants: {{code: 42}}"))
        .with("output_validator/v.c", "int main() { return {{code}}; }")
        .with("output_validator/build", "#!/bin/sh\ncc v.c -o v");
    folder.shell("ln -s v output_validator/run").exits(0);
    folder.judge("").exits(0).gets("AC AC AC");
}

#[test]
fn a_python_package_is_one_validator() {
    package(NEW)
        .with("output_validator/__init__.py", "")
        .with("output_validator/__main__.py", "raise SystemExit(43)")
        .judge("")
        .gets("WA WA WA");
}

#[test]
fn the_validation_limits_bind_only_output_validators() {
    let slow = c("BURN(400); return 42;");
    let hungry = c("fill(100); return 42;");
    let limits = format!("{NEW}limits: {{validation_time: 0.2, validation_memory: 16}}");
    for (validator, source, options, verdict) in [
        ("output_validator", &slow, "", "JE"),
        ("output_validator", &hungry, "--checker-time-limit 9", "AC"),
        ("input_validators", &slow, "", "AC"),
        ("input_validators", &slow, "--checker-time-limit 0.2", "JE"),
    ] {
        let folder = package(&limits).with(&format!("{validator}/v.c"), source);
        folder.judge(&format!("--case sample -t 5 {options}")).gets(verdict);
    }
}

#[test]
fn a_package_raises_the_limits_of_validators_and_compilers() {
    // A sparse file one byte above 1 GiB breaks the output limit, and the message names the others.
    let folder =
        package(&format!("{NEW}limits: {{compilation_time: 90, compilation_memory: 4096}}")).with(
            "cpjudge.toml",
            "[languages.c]\ndependency-flags = ''\ncompile = 'truncate -s 1073741825 /dev/stdout'",
        );
    folder.judge("-t 5").gets("CE").says("90 s").says("4 GiB");
    let validator = "truncate -s 1073741825 /dev/stdout; exit 42";
    for (limit, verdict) in [(8, "JE"), (1200, "AC")] {
        package(&format!("{NEW}limits: {{validation_output: {limit}}}"))
            .with("output_validator/v.sh", validator)
            .judge("--case sample -t 5")
            .gets(verdict);
    }
}
