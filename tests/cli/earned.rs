//! Helpers and settings that would let a wrong output pass, and files that must not be lost.

use crate::support::*;

fn checked(checker: &str, options: &str) -> Ran {
    Folder::sum().with("k.sh", checker).judge(&format!("-c 'echo 4' --checker k.sh {options}"))
}

#[test]
fn a_checker_that_reports_by_printing_cannot_accept() {
    for checker in [
        "echo 0.0",
        "echo 0.0; echo no",
        "echo 0",
        "echo 0.5",
        "echo 1.0",
        "echo 1; echo translate:success >&2",
    ] {
        checked(checker, "").exits(2).gets("JE").says("--protocol cms");
    }
    for checker in
        ["echo WA", "echo 'Wrong answer on line 1' >&2", "echo Incorrect!", "echo 'Score = 0'"]
    {
        checked(checker, "").exits(2).gets("JE").says("it must exit with 1");
    }
    for checker in ["grep 4 $2", "grep -c 4 $2", "grep -q 4 $2 && echo 'water level is right'"] {
        checked(checker, "").exits(0).gets("AC");
    }
}

#[test]
fn a_cms_checker_gets_the_answer_second_and_only_full_marks_pass() {
    let by_order = "[ $(cat $2) = 3 ] && [ $(cat $3) = 4 ] && echo 1.0 || echo 0.0";
    for (checker, verdict) in [
        (by_order, "AC"),
        ("echo 0", "WA"),
        ("echo 0.99", "WA"),
        ("echo 2", "JE"),
        ("echo nan", "JE"),
        (":", "JE"),
        ("echo 1; exit 1", "JE"),
    ] {
        checked(checker, "--protocol cms").gets(verdict);
    }
}

#[test]
fn a_helper_that_accepts_anything_is_found_out() {
    checked("\n", "").exits(2).says("the checker k.sh is empty");
    for (role, helper) in
        [("checker", "exit 0"), ("checker", "[ ! -s $2 ] || cmp $2 $3"), ("interactor", "exit 0")]
    {
        let folder = Folder::new()
            .case("1", "1 2\n", if role == "checker" { "3\n" } else { "" })
            .with("k.sh", helper);
        let line = format!("cpjudge -c 'echo 3' --{role} k.sh");
        folder.shell(&line).exits(0).says(&format!("warning: the {role} k.sh accepts even"));
        folder.shell(&format!("CI=1 {line}")).exits(2);
    }
}

#[test]
fn a_checker_that_needs_an_answer_passes_nothing_without_one() {
    let folder = Folder::new().with("1.in", "1").with("2.in", "0");
    for checker in ["cmp $2 $3", "[ -s $2 ] && { [ ! -s $3 ] || cmp $2 $3; }"] {
        let solution = if checker.starts_with("cmp") { "true" } else { "echo 1" };
        folder.write("k.sh", checker);
        folder.judge(&format!("-c '{solution}' --checker k.sh")).exits(1).gets("NA NA");
    }
    // This one needs none, although on one case the right output is empty.
    folder.write("k.sh", "seq $(cat $1) | cmp - $2");
    folder.with("a.sh", "seq $(cat)").judge("a.sh --checker k.sh").exits(0).gets("AC AC");
}

#[test]
fn what_an_interactor_writes_down_is_compared_with_the_answer() {
    let folder = Folder::sum().with("relay.sh", "cat $1; read reply; printf %s \"$reply\" > $2");
    let judge = |solution: &str, interactor: &str| {
        folder.judge(&format!("-c '{solution}' --interactor {interactor}"))
    };
    judge("echo 3", "relay.sh").exits(0).gets("AC");
    judge("echo 4", "relay.sh").gets("WA").says("expected 3, got 4");
    judge("true", "relay.sh").gets("WA").says("the output is empty");
    folder.write("judge.sh", ": > $2; read reply; [ \"$reply\" = $(cat $3) ]");
    judge("echo 3", "judge.sh").exits(0).gets("AC");
}

#[test]
fn an_interactor_may_close_its_output_and_wait_for_the_answer() {
    let folder = Folder::sum()
        .with("i.sh", "cat $1; exec >&-; read reply; [ \"$reply\" = 3 ]")
        .with("a.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))")
        .with("b.py", "import sys\nprint(len(sys.stdin.read().split()))");
    folder.judge("--interactor i.sh").gets("AC | WA");
}

#[test]
fn a_whole_number_that_passes_only_by_the_tolerance_gets_a_warning() {
    let folder = Folder::new().case("1", "", "0.5 2000000000");
    let judge = |output: &str| folder.run(&format!("-c 'echo {output}' --tolerance 1e-6"));
    judge("0.5 2000000001")
        .exits(0)
        .says("warning: ")
        .says("the whole number 2000000000, got 2000000001");
    judge("0.5000001 2000000000.0").exits(0).omits("warning");
}

#[test]
fn the_user_s_own_defaults_do_not_loosen_a_package() {
    for default in ["tolerance = 0.1", "ignore = '5$'", "checker = 'yes.sh'"] {
        Folder::new()
            .with("problem.yaml", "validator_flags: float_tolerance 1e-6\n")
            .with("data/secret/1.in", "1 2\n")
            .with("data/secret/1.ans", "3.0\n")
            .with(".config/cpjudge/cpjudge.toml", default)
            .with(".config/cpjudge/yes.sh", "exit 42")
            .judge("-c 'echo 3.05' -t 2")
            .gets("WA");
    }
}

#[test]
fn hints_name_a_dead_thread_and_a_module_that_only_the_shell_finds() {
    let threaded = "import threading\nthreading.Thread(target=lambda: print(1 // 0)).start()";
    Folder::sum()
        .with("a.py", threaded)
        .judge("")
        .gets("WA")
        .says("one of its threads died of ZeroDivisionError");
    let folder = Folder::sum().with("a.py", "import mylib").with("lib/mylib.py", "print(3)");
    folder.shell("PYTHONPATH=$PWD/lib cpjudge a.py").exits(1).says("hint: ").says("PYTHONPATH");
}

#[test]
fn stress_shows_and_keeps_an_input_on_which_the_reference_fails() {
    let folder = Folder::new()
        .with("g.sh", "echo $1 input")
        .with("r.sh", "read n rest; [ $n != 7 ]")
        .with("tmp/.keep", "");
    let ran =
        folder.shell("TMPDIR=$PWD/tmp cpjudge stress -c true --generator g.sh --reference r.sh");
    ran.exits(2).says("seed 7: the reference r.sh fails").says("  7 input");
    assert_eq!(folder.shell("cat tmp/stress-*/seed-7.in").stdout, "7 input\n");
}

#[test]
fn accept_warns_of_a_stored_answer_that_the_checker_rejects() {
    let folder = Folder::sum()
        .case("bad", "1 2", "9")
        .with("cases/new.in", "1 2")
        .with("k.sh", "grep -q 3 $2");
    let ran = folder.run("accept -c 'echo 3' --checker k.sh");
    ran.exits(0)
        .says("warning: bad: the checker rejects the stored answer cases/bad.out")
        .omits("1: the");
    ran.says("wrote cases/new.out: 3");
}

#[test]
fn a_report_never_replaces_a_source_a_case_or_a_config() {
    let files = [
        ("b.py", "## A heading\nprint(3)"),
        ("c.mine", ""),
        ("cases/2.in", "<?xml version"),
        ("cases/2.out", "{\"version\":1,\"elapsed_ms\":3}"),
        ("tools/table.txt", "3"),
        ("cpjudge.toml", "## Mine\n[languages.mine]\nextensions = ['mine']\nrun = 'echo 3'"),
        (
            "a.c",
            "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"tools/table.txt\"\n); }",
        ),
    ];
    let folder = files.iter().fold(Folder::sum(), |folder, (name, text)| folder.with(name, text));
    folder.shell("ln -s b.py link.json").exits(0);
    let before = folder.snapshot();
    for name in files.map(|file| file.0).into_iter().chain(["link.json"]) {
        for run in ["a.c --case 1", "--recursive"] {
            folder.run(&format!("{run} --json {name}")).exits(2).says("a report would overwrite");
        }
        folder.run(&format!("absent.c --markdown {name}")).exits(2);
    }
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_report_spares_the_files_of_solutions_that_do_not_run() {
    let folder = Folder::sum()
        .with("solutions/a.c", "int a =\n#include \"../table.txt\"\n; oops")
        .with("table.txt", "3")
        .with("solutions/b.zig", "b");
    for name in ["table.txt", "solutions/b.zig"] {
        let before = folder.read(name);
        folder.run(&format!("solutions/a.c --json {name}")).exits(2).says("would overwrite");
        assert_eq!(folder.read(name), before);
    }
}
