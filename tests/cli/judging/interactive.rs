use crate::support::*;

/// Ten cases, to give a race its chances.
fn talk(interactor: &str, solution: &str, options: &str) -> Ran {
    let folder = (1..=10)
        .fold(Folder::new(), |folder, case| folder.with(&format!("cases/{case}.in"), "7\n"));
    folder
        .with("i.c", c(interactor))
        .with("a.c", c(solution))
        .judge(&format!("a.c --interactor i.c {options}"))
}

fn always(verdict: &str) -> String {
    [verdict; 10].join(" ")
}

const ASK: &str =
    r#"int n; puts("7"); fflush(stdout); if (scanf("%d", &n) != 1) return 1; return n != 7;"#;

#[test]
fn the_example_is_judged_under_both_runs_and_bench() {
    let folder = Folder::new();
    folder
        .run(&format!("-C '{REPOSITORY}/examples/guess-the-number' -v"))
        .exits(0)
        .says("← higher")
        .says("failed as expected");
    folder
        .run(&format!("-C '{REPOSITORY}/examples/guess-the-number' bench --rounds 2 halving.cpp"))
        .exits(0)
        .says("fastest");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    for next in [
        "int n; if (scanf(\"%d%d\", &n, &n) < 2) abort();",
        "abort();",
        "BURN(20000);",
        "return 0;",
    ] {
        talk(ASK, &format!(r#"puts("8"); fflush(stdout); {next}"#), "")
            .exits(1)
            .gets(&always("WA"));
    }
}

#[test]
fn a_crash_stands_if_the_interactor_had_no_complaint() {
    talk(ASK, "abort();", "-j 10").gets(&always("RE"));
    talk(ASK, r#"puts("7"); fflush(stdout); return 3;"#, "").gets(&always("RE"));
}

#[test]
fn an_early_exit_is_wrong_even_if_the_interactor_goes_on_writing() {
    talk(&format!(r#"for (int i = 0; i < 2000000; i++) puts("1"); {ASK}"#), "", "")
        .exits(1)
        .gets(&always("WA"));
}

#[test]
fn a_missing_flush_is_a_timeout_with_a_hint() {
    let ran = talk(
        ASK,
        r#"int n; scanf("%d", &n); printf("%d\n", n); scanf("%d", &n);"#,
        "-t 0.2 --case 1",
    );
    ran.exits(1).gets("TLE").says("flush").says("← 7");
}

#[test]
fn a_deadlock_is_seen_long_before_a_limit() {
    let solutions = [
        ("a.c", c(r#"int n; scanf("%d", &n); printf("%d\n", n); scanf("%d", &n);"#)),
        ("a.py", "import sys\nsys.stdout.write(sys.stdin.readline())\nsys.stdin.readline()".into()),
        ("A.java", "class A { public static void main(String[] a) throws Exception { while (System.in.read() > 0); } }".into()),
    ];
    for (name, source) in solutions {
        let folder = Folder::new().with("1.in", "7").with("i.c", c(ASK)).with(name, source);
        let ran = folder.judge(&format!("{name} --interactor i.c -t 30"));
        ran.exits(1).gets("TLE").says("each wait for the other").says("flush");
    }
}

#[test]
fn a_side_that_will_wake_by_itself_is_no_deadlock() {
    let answer = r#"int n; scanf("%d", &n); puts("7");"#;
    talk(ASK, &format!("usleep(400000); {answer}"), "--case 1").gets("AC");
    talk(&format!("usleep(400000); {ASK}"), answer, "--case 1").gets("AC");
    let late = "import os, threading\ninput()\nthreading.Timer(0.5, os.write, [1, b'7\\n']).start()\nos.read(0, 1)";
    let folder = Folder::new().with("1.in", "7").with("i.c", c(ASK)).with("a.py", late);
    folder.judge("a.py --interactor i.c").gets("AC");
}

#[test]
fn a_solution_that_never_reads_does_not_hang_the_judge() {
    let echo =
        r#"int n; while (scanf("%d", &n) == 1) { printf("%d\n", n); fflush(stdout); } return 1;"#;
    talk(echo, r#"for (int i = 0; i < 1000000; i++) puts("123456");"#, "-t 0.5 --case 1")
        .exits(1)
        .gets("TLE");
}

#[test]
fn limits_apply() {
    talk(ASK, "fill(600);", "-m 64 --case 1").gets("MLE");
    talk(ASK, "BURN(20000);", "-t 0.3 --case 1").gets("TLE");
}

#[test]
fn a_slow_interactor_costs_the_solution_nothing() {
    talk(&format!("BURN(1600); {ASK}"), r#"int n; scanf("%d", &n); puts("7");"#, "-t 0.1 --case 1")
        .gets("AC");
}

#[test]
fn a_broken_interactor_is_a_judge_error() {
    let solution = r#"int n; puts("7"); fflush(stdout); return scanf("%d", &n) != 1;"#;
    for interactor in ["abort();", "return 3;", "BURN(20000);", "sleep(60);"] {
        talk(interactor, solution, "-t 0.2 --checker-time-limit 0.5 --case 1").exits(2).gets("JE");
    }
    talk("return 0;", solution, "--protocol kattis --case 1").gets("JE");
}

#[test]
fn long_and_noisy_conversations_pass() {
    let noise = r#"static char b[1 << 22]; write(2, b, sizeof b);"#;
    let interactor = format!(
        r#"{noise} for (int i = 0; i < 1250000; i++) puts("1234567");
        for (int i = 0, n; i < 100000; i++) {{ printf("%d\n", i); fflush(stdout); if (scanf("%d", &n) != 1 || n != i) return 43; }} return 42;"#
    );
    let solution = format!(
        r#"{noise} int n; for (int i = 0; i < 1250000; i++) scanf("%d", &n);
        while (scanf("%d", &n) == 1) {{ printf("%d\n", n); fflush(stdout); }}"#
    );
    talk(&interactor, &solution, "--protocol kattis -t 30 --case 1").gets("AC");
}

#[test]
fn the_end_of_the_conversation_is_shown_with_directions() {
    let interactor = r#"for (int i = 0, n; i < 30; i++) { printf("%d\n", i); fflush(stdout); scanf("%d", &n); } fputs("too many", stderr); return 1;"#;
    let ran = talk(
        interactor,
        r#"int n; while (scanf("%d", &n) == 1) { printf("%d\n", -n); fflush(stdout); }"#,
        "--case 1",
    );
    ran.says("too many").says("… 44 earlier lines").says("    ← 29\n    → -29\n");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    let folder =
        Folder::sum().with("i.sh", "read guess; echo $guess > $2").with("c.sh", "cmp $2 $3");
    folder.judge("-c 'echo 3' -c 'echo 4' --interactor i.sh --checker c.sh").gets("AC | WA");
}

#[test]
fn output_after_the_acceptance_does_not_block() {
    talk(ASK, r#"puts("7"); for (int i = 0; i < 500000; i++) puts("more");"#, "--case 1")
        .gets("AC");
}
