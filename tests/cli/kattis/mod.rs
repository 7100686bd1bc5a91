mod archives;
mod default_validator;
mod expectations;
mod gaps;
mod languages;
mod validators;

use crate::support::*;

const NEW: &str = "problem_format_version: 2025-09\nname: {en: Sum}\n";

fn package(yaml: &str) -> Folder {
    let cases =
        [("sample/1", "2 2\n", "4\n"), ("secret/10", "1 2\n", "3\n"), ("secret/2", "1 3\n", "4\n")];
    let folder = Folder::new().with("problem.yaml", yaml).with("submissions/accepted/a.c", sum_c());
    cases.iter().fold(folder, |folder, (name, input, answer)| {
        folder.with(&format!("data/{name}.in"), input).with(&format!("data/{name}.ans"), answer)
    })
}

fn under_ci(folder: &Folder, arguments: &str) -> Ran {
    Ran::of(folder.command(arguments).env("CI", "true"))
}

#[test]
fn a_legacy_package_keeps_its_promises_and_is_not_written_to() {
    let folder = package("name: Sum\nlimits:\n  memory: 64\n  output: 1\n")
        .with("data/sample/1.desc", "")
        .with("input_format_validators/v.sh", "read a b; [ $a -gt 0 ] && exit 42")
        .with("input_format_validators/v.ctd", "")
        .with("submissions/accepted/a.zig", "")
        .with("submissions/run_time_error/hog.c", c("fill(200);"))
        .with(
            "submissions/run_time_error/loud.c",
            c(r#"for (int i = 0; i < 2000000; i++) putchar('x');"#),
        )
        .with("submissions/time_limit_exceeded/t.c", c("if (getchar() == '1') BURN(20000);"))
        .with("submissions/wrong_answer/w.sh", PRODUCT_SH);
    let before = folder.snapshot();
    Ran::of(folder.command("--case sample").env("CI", "true"))
        .exits(2)
        .says("error: accepted/a.zig");
    let ran = folder.judge("");
    ran.exits(0)
        .gets("AC AC AC | SKIP SKIP SKIP | MLE MLE MLE | OLE OLE OLE | WA TLE SKIP | AC WA WA");
    assert_eq!(
        ran.says("1 s, 64 MiB").says("a.zig is skipped").says("v.ctd is left out").case_names(),
        ["sample/1", "secret/10", "secret/2"]
    );
    folder.shell("echo 1 | cpjudge add x").exits(2);
    folder.run("accept accepted/a.c --force").exits(2);
    assert_eq!(folder.snapshot(), before);
    folder.with("data/secret/2.in", "0 4\n").judge("accepted/a.c").exits(2).gets("AC AC JE");
}

#[test]
fn the_time_limit_is_stated_or_derived() {
    let limit = |folder: Folder| {
        folder.judge("--case sample").exits(0).json()["problems"][0]["time_limit_ms"].clone()
    };
    let slow =
        c(r#"int a, b; scanf("%d %d", &a, &b); if (b == 3) BURN(230); printf("%d", a + b);"#);
    assert_eq!(limit(package("").with("submissions/accepted/slow.c", &slow)), 2000.0);
    let fine = format!("{NEW}limits: {{time_resolution: 0.2}}");
    assert_eq!(limit(package(&fine).with("submissions/accepted/slow.c", &slow)), 600.0);
    let exempt = package(&fine).with(
        "submissions/submissions.yaml",
        "accepted: {use_for_time_limit: False}\naccepted/a.c: {use_for_time_limit: lower}",
    );
    assert_eq!(limit(exempt.with("submissions/accepted/slow.c", &slow)), 200.0);
    // It takes out only its own rule, and the folder's still counts.
    let still_timed = package(&fine)
        .with("submissions/submissions.yaml", "accepted/slow.c: {use_for_time_limit: false}");
    assert_eq!(limit(still_timed.with("submissions/accepted/slow.c", &slow)), 600.0);
    assert_eq!(limit(package(&format!("{NEW}limits: {{time_limit: 1.5}}"))), 1500.0);
    assert_eq!(limit(package("").with(".timelimit", "3\r\n")), 3000.0);
    assert_eq!(limit(package("").with("domjudge-problem.ini", "timelimit='4'")), 4000.0);
}

#[test]
fn settings_come_from_the_nearest_group_or_the_case() {
    let inexact = "print(sum(map(int, input().split())) + 0.01)";
    let legacy = package("validator_flags: float_absolute_tolerance 0.1")
        .with("submissions/accepted/b.py", inexact);
    legacy.write(
        "data/secret/testdata.yaml",
        "output_validator_flags: float_absolute_tolerance 1e-3",
    );
    legacy.judge("accepted/b.py").gets("AC WA WA");
    let new = package(NEW).with("submissions/accepted/b.py", inexact);
    new.write("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]");
    new.write("data/secret/2.yaml", "output_validator_args: []\nargs: [extra]");
    new.judge("accepted/b.py").gets("WA AC WA");
    new.write("data/secret/2.files/extra", "4");
    new.write("data/secret/2.files/no-case.in", "");
    new.judge("-c 'cat --'").gets("WA WA AC");
    new.with(
        "data/secret/2.yaml",
        "output_validator_args: [float_tolerance, 1, float_relative_tolerance, 1]",
    )
    .run("")
    .exits(2)
    .says("a second time");
}

#[test]
fn custom_validators_may_bring_scripts() {
    let source = r#"int n; FILE *f = fopen(strcat(strcpy(malloc(9999), argv[3]), "judgemessage.txt"), "w");
        fprintf(f, "told %s", argv[4]); return scanf("%d", &n) == 1 && n >= {{least}} ? 42 : 43;"#;
    let yaml = "problem_format_version: 2023-07-draft\nconstants: {least: 4}";
    for home in ["output_validator", "output_validator/inner", "output_validators/inner"] {
        let folder = package(yaml)
            .with(&format!("{home}/v.c"), c(source))
            .with("data/testdata.yaml", "output_validator_flags: this");
        folder.judge("").gets("AC WA AC").says("told this");
        folder.write(&format!("{home}/build"), "#!/bin/sh\ncc v.c -o v && printf '#!/bin/sh\\n%s/v \"$@\"; exit $((85 - $?))' $PWD > run");
        folder.judge("--sandbox").gets("WA AC WA");
    }
    let two = package("validation: custom")
        .with("output_validators/a.sh", "exit 42")
        .with("output_validators/b.sh", "exit 43");
    two.judge("").gets("WA WA WA");
    two.with("problem.yaml", "").judge("").gets("AC AC AC");
    package("validation: custom").run("").exits(2).says("has none");
}

#[test]
fn interactive_packages_work_in_both_dialects() {
    let interactor = "cat $1; read reply; [ \"$reply\" = $(cat $2) ] && exit 42; exit 43";
    for (yaml, path) in [
        ("validation: custom interactive".into(), "output_validators/i.sh"),
        (format!("{NEW}type: [pass-fail, interactive]"), "output_validator/i.sh"),
    ] {
        package(&yaml)
            .with(path, interactor)
            .with("submissions/wrong_answer/w.py", PRODUCT_PY)
            .judge("")
            .exits(0)
            .gets("AC AC AC | AC WA WA");
    }
}

#[test]
fn included_files_are_laid_over_submissions() {
    let folder = package(NEW)
        .with(
            "include/python3/main.py",
            "from solution import solve\nprint(solve(*map(int, input().split())))",
        )
        .with("include/default/notes.txt", "")
        .with(
            "submissions/accepted/solution.py",
            "open('notes.txt')\ndef solve(a, b): return a + b",
        );
    folder.judge("").exits(0).gets("AC AC AC | AC AC AC");
}

#[test]
fn submissions_yaml_adds_and_replaces_rules() {
    for (folder, rules, code) in [
        (
            "wrong_answer",
            "wrong_answer/w.sh: {sample: {permitted: [AC]}, secret/1*: {required: [WA]}}",
            0,
        ),
        ("wrong_answer", "'*/{w,x}.sh': {sample: {required: [WA]}}", 1),
        ("wrong_answer", "wrong_answer: {secret: {permitted: [AC]}}", 1),
        ("accepted", "accepted: {permitted: [AC, WA]}", 0),
        ("accepted", "accepted/*: {permitted: [AC, WA]}", 1),
        ("odd", "odd: {required: [RTE]}", 1),
        ("odd", "odd: {message: 'expected 3'}", 1),
        ("odd", "odd: {permitted: []}", 2),
        ("odd", "odd: {score: 10}", 2),
        ("odd", "odd: {use_for_time_limit: upper}", 1),
        ("odd", "odd: {use_for_time_limit: lower}", 0),
        ("odd", "odd: {use_for_time_limit: sometimes}", 2),
        ("odd", "odd/{ x , w }.sh: {'secret/{ 10, 7 }': {required: [WA]}}", 0),
        ("odd", "odd/{ x , w }.sh: {'{ sample, other }': {required: [WA]}}", 1),
        ("odd", "odd: {permited: [AC]}", 2),
    ] {
        package(NEW)
            .with(&format!("submissions/{folder}/w.sh"), PRODUCT_SH)
            .with("submissions/submissions.yaml", rules)
            .run("")
            .exits(code);
    }
}

#[test]
fn other_kinds_of_problem_are_refused() {
    for (yaml, words) in [
        ("validation: custom score".into(), "needs `type: scoring`"),
        ("type: multi-pass".into(), "calls for an output validator"),
        (format!("{NEW}type: [pass-fail, scoring]"), "cannot be both pass-fail and scoring"),
        (format!("{NEW}type: submit-answer"), "submit-answer problems are not supported"),
        ("problem_format_version: 2031-01".into(), "2031-01 is not supported"),
        ("validator_flags: sloppy".into(), "no argument sloppy"),
    ] {
        package(&yaml).run("").exits(2).says(words);
    }
}

#[test]
fn an_included_library_is_not_the_entry_and_reaches_outside_solutions_too() {
    let solution = "import lib\nprint(lib.total(input()))";
    let folder = package(NEW)
        .with(
            "include/python3/lib.py",
            "# For mine and plain.\ndef total(line): return sum(map(int, line.split()))",
        )
        .with("submissions/accepted/plain.py", SUM_PY)
        .with("mine.py", solution);
    folder.judge("accepted/plain.py mine.py").gets("AC AC AC | AC AC AC");
}

#[test]
fn scalars_reach_programs_as_written() {
    let folder = package(&format!("{NEW}constants: {{big: 1e9}}"))
        .with("data/sample/1.ans", "1e9 007 1.50 no");
    folder.write("data/sample/1.yaml", "args: [007, 1.50, no]");
    folder
        .with("submissions/accepted/b.sh", "echo {{big}} $@")
        .judge("accepted/b.sh --case sample -t 1")
        .gets("AC");
}

#[test]
fn chosen_cases_keep_the_package_s_rules() {
    let folder = package("validator_flags: space_change_sensitive");
    folder.judge("-c 'printf 4' --cases data/sample").gets("WA");
    folder
        .with("more/1.in", "")
        .with("more/1.ans", "4\n")
        .judge("-c 'printf 4' -c 'echo 4' --cases more")
        .gets("WA | AC");
}

#[test]
fn slips_in_a_package_are_pointed_out() {
    let folder = package("validator_flag: case_sensitive")
        .with("data/testdata.yaml", "output_validator_arg: []");
    folder.write(
        "submissions/submissions.yaml",
        "acepted: {}\naccepted: {secrets: {permitted: [AC]}}",
    );
    let ran = folder.run("");
    ran.says("did you mean `validator_flags`").says("did you mean `output_validator_args`");
    ran.says("acepted matches no submission").says("secrets matches no case");
    let marked = |list| {
        package("")
            .with("submissions/mixed/a.c", format!("/* @EXPECTED_RESULTS@: {list}*/\n{}", sum_c()))
            .run("")
    };
    marked("WRONG-ANSWER").exits(1);
    marked("CORRECT, TIMELIMIT").exits(0);
    marked("WRONG-ANSWR").exits(2);
}

#[test]
fn a_case_s_own_files_do_not_overwrite_those_that_a_command_names() {
    let folder = package(NEW)
        .with("data/sample/1.files/words", "4")
        .with("data/sample/1.files/more/words", "")
        .with("words", "mine")
        .with("more/words", "mine too");
    let before = folder.snapshot();
    folder.judge("-t 1 --case sample -c 'grep -rh 4 words more'").gets("AC");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn an_included_main_file_starts_the_program_from_any_depth() {
    let driver = "import sys\nsys.path.append('.')\nfrom main import add\nprint(add(*map(int, input().split())))";
    let folder = package("name: Sum").with(".timelimit", "2");
    let folder = folder.with("include/python3/driver/__main__.py", driver);
    folder.write("submissions/accepted/main.py", "def add(a, b): return a + b");
    folder.judge("accepted/main.py").exits(0).gets("AC AC AC");
    folder.write("submissions/accepted/main.py", "def add(a, b): return a * b");
    folder.judge("accepted/main.py").exits(1).gets("AC WA WA");
}

#[test]
fn domjudges_own_file_marks_a_package() {
    let folder =
        package("").with("domjudge-problem.ini", "name = 'Add up'\ntimelimit = 1.5 ; seconds\n");
    folder
        .shell("rm problem.yaml; CI=1 cpjudge")
        .exits(0)
        .says("Add up · 1 solution × 3 cases · 1.5 s");
    folder.shell("python3 -m zipfile -c .p.zip *; cpjudge -C .p.zip").exits(0).says("1.5 s");
    // Without submissions/, loose sources are the solutions.
    folder.write("product.py", PRODUCT_PY);
    folder.shell("rm -r submissions; CI=1 cpjudge").exits(1).says("product.py");
    folder.write("domjudge-problem.ini", "special_compare = float");
    for arguments in ["", "--cases data/sample"] {
        folder.run(arguments).exits(2).says("`float` on a DOMjudge server");
    }
    folder.run("--compare tokens").exits(1).says("10 s");
}

#[test]
fn a_legacy_package_may_be_multi_pass() {
    let validator = "import sys\nsaid = sys.stdin.read().strip()\n\
        if said != str(sum(map(int, open(sys.argv[1]).read().split()))): exit(43)\n\
        if said != '7': open(sys.argv[3] + 'nextpass.in', 'w').write('3 4\\n')\nexit(42)";
    let folder =
        package("validation: custom multi-pass").with("output_validators/v/v.py", validator);
    folder.write(
        "submissions/wrong_answer/small.py",
        "print(min(4, sum(map(int, input().split()))))",
    );
    folder.judge("-t 2").exits(0).gets("AC AC AC | WA WA WA");
}

#[test]
fn expected_results_may_be_in_the_words_of_bapctools() {
    let folder = package("name: Sum").with(".timelimit", "2");
    for words in ["ACCEPTED, RUNTIME_ERROR", "run-error", "CHECK-MANUALLY"] {
        folder.write(
            "submissions/brute_force/b.py",
            format!("# @expected_results@: {words}\nexit(1)"),
        );
        folder.judge("brute_force/b.py").exits(0).gets("RE RE RE");
    }
    folder.write("submissions/brute_force/b.py", "# @expected_results@: WRONG_ANSWER\nexit(1)");
    folder.run("").exits(1);
}
