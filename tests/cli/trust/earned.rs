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

#[test]
fn a_wrong_solution_that_passed_before_does_not_hide_a_checker_that_accepts_all() {
    let folder = Folder::sum()
        .with("cpjudge.toml", "checker = 'k.sh'")
        .with("k.sh", "exit 0")
        .with("solutions/a.sh", "echo 3")
        .with("solutions/wrong_answer/b.sh", "echo 4");
    folder.commit();
    folder.run("").exits(1);
    folder.run("--base HEAD").exits(2).says("so a pass means nothing");
    folder.run("compare").says("so a pass means nothing");
}

#[test]
fn compare_sets_aside_the_checker_of_the_user_s_config() {
    let folder = Folder::sum()
        .with(".config/cpjudge/cpjudge.toml", "checker = 'k.sh'")
        .with(".config/cpjudge/k.sh", "grep -q 4 $2");
    folder.judge("-c 'echo 4'").gets("AC");
    folder.judge("-c 'echo 4' --compare exact").exits(1).gets("WA");
}

#[test]
fn a_solution_is_left_out_only_if_a_helper_imports_it_and_is_then_named() {
    let folder = Folder::sum()
        .with("cpjudge.toml", "validator = 'validator.py'")
        .with("validator.py", "a, mod = 1, 2\nassert a < mod")
        .with("a.py", PRODUCT_PY)
        .with("good.py", SUM_PY);
    folder.judge("-r").exits(1).gets("WA | AC");
    let folder = folder.with("validator.py", "import a").with("a.py", "MOST = 9");
    folder.judge("-r").exits(0).gets("AC").says("a.py is not judged, as validator.py imports it");
}

#[test]
fn a_checker_finds_the_module_beside_it() {
    let folder = Folder::sum()
        .with(
            "h/checker.py",
            "import sys, common\nsys.exit(common.WANTED != int(open(sys.argv[2]).read()))",
        )
        .with("h/common.py", "WANTED = 3");
    let line = "-c 'echo 3' -c 'echo 4' --checker h/checker.py";
    folder.judge(line).gets("AC | WA");
    folder.with("h/common.py", "WANTED = 4").judge("-c 'echo 4' --checker h/checker.py").gets("AC");
}

#[test]
fn a_folder_s_source_in_another_language_is_named() {
    let folder = Folder::sum().with("solutions/two/a.c", "oops").with("solutions/two/b.py", SUM_PY);
    folder.run("").says("solutions/two/a.c is not judged, as its folder is one python program");
}

#[test]
fn a_java_backup_does_not_take_the_place_of_its_original() {
    let printing = |number| {
        format!(
            "public class Main {{ public static void main(String[] a) {{ System.out.println({number}); }} }}"
        )
    };
    let folder = Folder::sum()
        .with("solutions/j/Main.java", printing(4))
        .with("solutions/j/Main_old.java", printing(3));
    folder
        .judge("")
        .exits(1)
        .gets("CE")
        .says("Main.java and Main_old.java both have the class Main");
}

#[test]
fn a_header_on_a_disk_in_memory_is_followed() {
    let library = tempfile::tempdir_in(DISK_IN_MEMORY).unwrap();
    let folder = Folder::sum().with("a.c", format!("#include <x.h>\n{}", c(r#"puts(X);"#)));
    for (value, verdict) in [(3, "AC"), (4, "WA")] {
        std::fs::write(library.path().join("x.h"), format!("#define X \"{value}\"")).unwrap();
        folder.judge(&format!("--flags=-I{}", library.path().display())).gets(verdict);
    }
}

#[test]
fn a_configured_variable_wins_over_an_inherited_one() {
    let folder = Folder::sum()
        .with("cpjudge.toml", "[languages.c]\ncompile-environment.CPATH = 'own'")
        .with("own/x.h", "#define X \"4\"")
        .with("inherited/x.h", "#define X \"3\"")
        .with("a.c", format!("#include <x.h>\n{}", c("puts(X);")));
    folder.shell("CPATH=inherited cpjudge a.c --json -").gets("WA");
}

#[test]
fn accept_does_not_write_through_a_link_to_another_answer() {
    let folder = Folder::sum().with("cases/2.in", "2 2\n").with("a.py", SUM_PY);
    folder.shell("ln -s 1.out cases/2.out; cpjudge accept a.py --case 2 --force").exits(0);
    assert_eq!(["1", "2"].map(|name| folder.read(&format!("cases/{name}.out"))), ["3\n", "4\n"]);
}

#[test]
fn a_report_does_not_replace_a_source_in_a_language_of_the_defaults() {
    let language = "[defaults.languages.odd]\nextensions = ['odd']\nrun = 'sh {main}'";
    let folder = Folder::sum()
        .with("cpjudge.toml", language)
        .with("a.odd", "echo 3")
        .with("b.odd", "echo 3");
    folder.run("b.odd --json a.odd").exits(2).says("would overwrite a.odd");
    assert_eq!(folder.read("a.odd"), "echo 3");
}
