//! The bundled problem and the examples.

use crate::support::*;

/// The first 16 digits of the SHA-256 of the output for N = 1 to 10, from an independent program.
const GRID_HASHES: [&str; 10] = [
    "49f98e82ec524045",
    "ee3aa64bb94a5084",
    "ee3aa64bb94a5084",
    "db8932dfb7b1e8db",
    "58c5dc97f246ba36",
    "0bd8a126e2b3b863",
    "37cd5ed26074a2e0",
    "51afd1ceca4e614a",
    "e2ba8e747647a70f",
    "a1542fdc84436741",
];
const COUNTS: &str = "1 0 0 2 10 4 40 92 352 724 2680 14200 73712 365596 2279184";
const BOARDS: [&str; 2] =
    ["0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n", "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n\n"];

/// A copy of the bundled problem and the examples, without the case N = 13, which takes seconds.
pub fn bundled() -> Folder {
    let folder = whole_bundle();
    folder.shell("rm cases/large/n13.in").exits(0);
    folder
}

fn whole_bundle() -> Folder {
    let folder = Folder::new();
    folder.shell(r#"cp -r "$REPOSITORY"/{cases,solutions,examples,cpjudge.toml} ."#).exits(0);
    folder
}

#[test]
fn the_bundled_problem_gets_its_verdicts() {
    let solutions = &whole_bundle().judge("").exits(0).omits("warning:").json()["solutions"];
    assert_eq!(strings(solutions, "verdict"), ["AC", "AC", "AC", "AC", "TLE", "WA"]);
}

#[test]
fn the_examples_get_their_verdicts() {
    let folder = bundled();
    for mode in ["", "--sandbox"] {
        folder
            .run(&format!("-C examples --recursive {mode}"))
            .exits(0)
            .says("10 problems: 14 solutions passed, 5 failed as expected");
    }
}

#[test]
fn check_finds_the_overflow_that_the_readme_shows() {
    let ran = bundled().shell("cd examples/handshakes; cpjudge check a.cpp --for 60s");
    ran.exits(1).says("a.cpp:8:20: error: fails at").says("signed integer overflow");
}

#[test]
fn solvers_match_the_reference_hashes_and_refuse_bad_input() {
    let folder = bundled();
    for solver in ["array", "pruning", "bitmask", "permutation"] {
        folder.shell(&format!("rustc --edition 2021 -O solutions/{solver}.rs")).exits(0);
        let hashes = folder
            .shell(&format!(
                "for n in {{1..10}}; do echo 1 $n | ./{solver} | sha256sum | cut -c-16; done"
            ))
            .stdout;
        // Its boards come in another order, which cannot show until there are two of them.
        let comparable = if solver == "permutation" { 3 } else { GRID_HASHES.len() };
        let hashes: Vec<_> = hashes.lines().collect();
        assert_eq!(hashes[..comparable], GRID_HASHES[..comparable], "{solver}");
        assert_eq!(hashes == GRID_HASHES, solver != "permutation", "{solver}");
        for (input, words) in [
            ("", "T is missing"),
            ("2 4", "test 2 is missing"),
            ("1 four", "four"),
            ("1 0", "1 to 13"),
            ("1 14", "1 to 13"),
        ] {
            let ran = folder.shell(&format!("echo {input} | ./{solver} 2>&1 >/dev/null"));
            assert_eq!(ran.exits(1).says(words).stdout.lines().count(), 1);
        }
    }
    let boards = "cd examples/queens-boards; g++ solutions/array.cpp; for n in 4 5 6 8; do echo $n | ./a.out | sha256sum | cut -c-16; done";
    assert_eq!(
        folder.shell(boards).stdout,
        "78a3eae5dc6f2d31\n49dd265e251aaed8\nbcecb80938fc00c8\n1f54246dd4f13c59\n"
    );
}

#[test]
fn the_checker_takes_any_order_and_names_each_fault() {
    let (folder, [first, second]) = (bundled(), BOARDS);
    let judge = |output: &str| {
        folder.write("printed.bin", output);
        folder.judge("-c 'cat printed.bin' --case sample/n4")
    };
    judge(&format!("{second}{first}")).gets("AC");
    for (output, fault) in [
        (first.to_owned(), "1 of 2 boards missing"),
        (first.repeat(2), "duplicate of board 1"),
        ("-1\n".into(), "got -1, but there are 2 boards"),
        (
            format!("{first}1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n"),
            "board 2 (line 6): the queens at row 1, column 1 and row 2, column 2 attack",
        ),
        (format!("{first}{second}\n-1\n"), "-1"),
    ] {
        judge(&output).gets("WA").says(fault);
    }
}

#[test]
fn the_checker_pays_no_heed_to_empty_lines() {
    let (folder, boards) = (bundled(), BOARDS.concat());
    folder.write("cases/own.in", "4 4 4 2 1");
    let judge = |output: &str| {
        folder.write("printed.bin", output);
        folder.judge("-c 'cat printed.bin' --case own")
    };
    let right = format!("{boards}{boards}-1\n1\n");
    for output in [right.clone(), right.replace("\n\n", "\n"), right.replace('\n', "\n \n\n")] {
        judge(&format!("\n{output}")).gets("AC");
    }
    judge(&format!("{boards}{}-1\n1\n", BOARDS[0])).gets("WA").says("1 of 2 boards missing");
    judge(&format!("{boards}{right}")).gets("WA").says("duplicate of board 1");
    judge(&format!("{boards}{boards}1\n")).gets("WA").says("expected -1");
    judge(&format!("{boards}{boards}-1\n")).gets("WA").says("the end of the output");
}

#[test]
fn without_its_ignore_line_the_prompts_example_gets_the_flag_as_a_hint() {
    let folder = bundled().with("examples/queens-prompts/cpjudge.toml", "");
    let flag = "--ignore 'Enter number of test cases: |Enter N: '";
    folder.run("-C examples/queens-prompts").exits(1).says(flag);
    folder.run(&format!("-C examples/queens-prompts {flag}")).exits(0);
}

#[test]
fn both_paths_of_the_simd_counter_are_right() {
    let folder = bundled();
    folder.shell("rustc --edition 2021 -O examples/queens-count/solutions/simd.rs").exits(0);
    for path in ["", "--portable"] {
        assert_eq!(
            folder.shell(&format!("echo 15 {{1..15}} | ./simd {path} | xargs")).stdout.trim(),
            COUNTS
        );
    }
}

#[test]
fn stress_finds_the_smallest_failing_n() {
    let folder = bundled();
    folder.run("stress solutions/wrong_answer/one_diagonal.rs").exits(1);
    assert_eq!(folder.shell("cat cases/stress/*.in cases/stress/*.out | xargs").stdout, "1 2 -1\n");
}

#[test]
fn compare_tells_another_order_from_a_disagreement() {
    let folder = bundled();
    folder.run("compare --case sample").exits(0).says("agree on 3 cases").says(
        "array.rs, permutation.rs agree, although their outputs differ on sample/mixed, sample/n4",
    );
    folder
        .run("compare --case sample --compare tokens")
        .exits(1)
        .says("array.rs, bitmask.rs, pruning.rs agree; permutation.rs differs on 2 of 3 cases");
}
