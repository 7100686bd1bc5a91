//! `check`: what it finds, what it must not accuse, and what it says that it has covered. A test that
//! expects a finding allows far more time than that takes, and one that expects none very little.

use crate::support::*;
use serde_json::Value;

const ARRAY: &str = "n: 1..2e4\na[n]: 1..1e9\n";
const FIND: &str = "check a.c --for 5m";
const BRIEFLY: &str = "check a.c --for 1s";
/// The shortest check, for tests of messages that do not depend on how many inputs are tried.
pub const AT_ONCE: &str = "check a.c --for 0.2";
const SUM_BRUTE: &str = "read n; read values; for x in $values; do ((sum += x)); done; echo $sum\n";

/// A C program that reads an array into `a` and its sum into `sum`, runs `more`, and prints `sum`.
fn summing(declarations: &str, more: &str) -> String {
    c(&format!(
        "int n; {declarations}\nif (scanf(\"%d\", &n) != 1) return 1;\n\
         for (int i = 0, x; i < n && scanf(\"%d\", &x) == 1; i++) {{\na[i] = x;\nsum += x;\n}}\n\
         {more}\nprintf(\"%lld\\n\", (long long)sum);"
    ))
}

pub fn right(more: &str) -> String {
    summing("static int a[200000]; long long sum = 0;", more)
}

pub fn sums(solution: String) -> Folder {
    Folder::new().case("1", "3\n2 1 3\n", "6\n").with("a.format", ARRAY).with("a.c", solution)
}

/// The entry of the JSON report's coverage for one kind of input.
fn covered(ran: &Ran, kind: &str) -> Value {
    let all = ran.json()["problems"][0]["coverage"]["inputs"].clone();
    all.as_array().unwrap().iter().find(|inputs| inputs["kind"] == kind).expect(kind).clone()
}

#[test]
fn an_overflow_is_found_with_its_line_and_no_brute_force() {
    let folder = sums(summing("static int a[200000]; int sum = 0;", ""));
    folder.write("a.format", "n: 1..2e4\na[n]: 1..2e9\n");
    let ran = folder.run(FIND);
    ran.exits(1).says("a.c fails a run-time check").says(": sum += x;").says("integer overflow");
    assert!(folder.read("cases/stress/a-undefined.in").split_whitespace().count() < 10);
    ran.says("again: cpjudge a.c --debug --case stress/a-undefined");
    folder.judge("a.c --debug --case stress/a-undefined").gets("RE");

    // The saved case has no answer, which must not keep the corrected solution from passing.
    folder.write("a.c", right(""));
    folder.run(AT_ONCE).exits(0).says("1 of 1, and 1 with no answer");
}

#[test]
fn a_short_array_is_found_with_its_line() {
    let folder = sums(summing("static int a[10000]; long long sum = 0;", ""));
    folder.run(FIND).exits(1).says(": a[i] = x;").says("index 10000 out of bounds");
}

#[test]
fn a_solution_that_is_slow_on_one_shape_is_saved_unshrunk_and_fails_again() {
    let if_sorted = "int rises = 0; for (int i = 1; i < n; i++) rises += a[i - 1] < a[i];\n\
                     if (rises == 19999) BURN(60000);";
    let folder = sums(right(if_sorted));
    let ran = folder.judge(&format!("{FIND} -t 0.3"));
    ran.exits(1).gets("TLE").says("a.c is too slow on the largest input (");
    let name = ran.json()["problems"][0]["coverage"]["saved_as"].as_str().unwrap().to_owned();
    assert!(folder.read(&format!("cases/{name}.in")).starts_with("20000\n"));
    folder.judge(&format!("a.c -t 0.3 --case {name}")).gets("TLE");
}

#[test]
fn deep_recursion_is_found_on_a_path_and_shrunk() {
    let depth = "n = int(input())\nnear = [[] for _ in range(n + 1)]\nfor _ in range(n - 1):\n    \
                 u, v = map(int, input().split())\n    near[u].append(v)\n    near[v].append(u)\n\
                 def depth(u, up):\n    return max([1 + depth(v, u) for v in near[u] if v != up], default=0)\n\
                 print(depth(1, 0))\n";
    let folder = Folder::new().case("1", "3\n1 2\n2 3\n", "2\n").with("a.py", depth);
    let folder = folder.with("a.format", "n: 2..1e4\ntree n\n");
    folder
        .run("check --for 5m")
        .exits(1)
        .says("a.py crashes")
        .says("a.py:8")
        .says("RecursionError");
    assert!(folder.shell("cat cases/stress/*.in").stdout.lines().count() < 10_000);
}

#[test]
fn a_formula_that_rounds_is_found_where_the_answer_changes() {
    let folder = Folder::new().case("1", "10\n", "4\n").with("input.format", "n: 1..1e18\n");
    let solution = |correction: &str| {
        c(&format!(
            r#"long n; scanf("%ld", &n); long k = ((long)__builtin_sqrt(8 * n + 1) - 1) / 2;
            {correction} printf("%ld", k);"#
        ))
    };
    let folder = folder.with("a.c", solution(""));
    let folder = folder.with("brute.c", solution("while (k * (k + 1) / 2 > n) k--;"));
    folder.run(FIND).exits(1).says("a.c gives a wrong answer").says("stress/a-wrong");
    folder.judge("a.c brute.c").gets("AC WA | AC AC");
}

#[test]
fn a_wrong_answer_gets_the_line_that_the_sanitizers_blame() {
    let folder =
        sums(summing("static int a[200000]; int sum = 0;", "")).with("brute.sh", SUM_BRUTE);
    folder.run(FIND).exits(1).says("a.c gives a wrong answer").says(": sum += x;");
    folder.judge("a.c brute.sh").gets("AC WA | AC AC");
}

#[test]
fn builds_that_disagree_are_a_finding_whose_outputs_are_not_saved_as_an_answer() {
    let folder = sums(right("#ifdef __SANITIZE_ADDRESS__\nsum += n == 2;\n#endif"));
    folder.run(FIND).exits(1).says("answers differently with sanitizers").says("input:\n    2\n");
    assert!(!folder.has("cases/stress/a-undefined.out"));
    folder.run(FIND).exits(1).says("on the case stress/a-undefined");
}

#[test]
fn builds_may_differ_within_a_tolerance_or_where_a_checker_accepts_both() {
    let differing = |line: &str| format!("#ifdef __SANITIZE_ADDRESS__\n{line} return 0;\n#endif");
    let folder = sums(right(&differing(r#"printf("%lld.0000001\n", sum);"#)));
    folder.run(BRIEFLY).exits(1);
    folder.run(&format!("{BRIEFLY} --tolerance 1e-6")).exits(0);
    let same_number = r#"long double got, wanted; FILE *out = fopen(argv[2], "r"), *ans = fopen(argv[3], "r");
        if (fscanf(ans, "%Lf", &wanted) != 1) return 3;
        return fscanf(out, "%Lf", &got) != 1 || got < 0 || got - wanted > 0.1 || wanted - got > 0.1;"#;
    let folder = folder.with("checker.c", c(same_number));
    folder
        .run(&format!("{BRIEFLY} --checker checker.c"))
        .exits(0)
        .says("checked for validity only");
}

#[test]
fn a_checker_finds_an_output_that_is_not_valid_with_no_brute_force() {
    let positive = r#"long long got, wanted; FILE *out = fopen(argv[2], "r"), *ans = fopen(argv[3], "r");
        if (fscanf(out, "%lld", &got) != 1 || got <= 0) return fputs("not positive", stderr), 1;
        return fscanf(ans, "%lld", &wanted) != 1 || got != wanted;"#;
    let folder = sums(right("if (n == 4) sum = 0;")).with("checker.c", c(positive));
    folder.run(&format!("{FIND} --checker checker.c")).exits(1).says("not positive");
    assert!(!folder.has("cases/stress/a-wrong.out"));
}

/// A problem of several tests, each the sum of an array. `before` runs before each test is read.
fn tests(before: &str, label: &str, answer: &str) -> Folder {
    let body = format!(
        r#"int t, n; static long long a[1001]; scanf("%d", &t); for (int test = 1; test <= t; test++) {{
        {before} scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%lld", a + i);
        long long sum = 0; for (int i = 0; i <= n; i++) sum += a[i]; {label} printf("%lld\n", sum); }}"#
    );
    let folder = Folder::new().case("1", "2\n1\n5\n2\n3 4\n", answer).with("a.c", c(&body));
    folder.with("a.format", "t: 1..100\nrepeat t\n  n: 1..1000\n  a[n]: 1..1e9\nsum n <= 1000\n")
}

#[test]
fn what_one_test_leaves_behind_is_found_with_no_brute_force() {
    let numbered = (r#"printf("Case #%d: ", test);"#, "Case #1: 5\nCase #2: 7\n");
    for (label, answer) in [("", "5\n7\n"), numbered] {
        let folder = tests("", label, answer);
        folder.run(FIND).exits(1).says("together and alone").says("not reset between tests");
        assert_eq!(folder.read("cases/stress/a-tests.in"), "2\n2\n1 1\n1\n1\n");
        folder.run(FIND).exits(1).says("on the case stress/a-tests");

        let ran = tests("memset(a, 0, sizeof a);", label, answer).judge(BRIEFLY);
        assert!(covered(ran.exits(0), "tests")["count"].as_u64() > Some(0));
    }
}

#[test]
fn lines_that_depend_on_each_other_are_not_taken_for_tests() {
    let running_total = c(
        r#"int t, x, sum = 0; scanf("%d", &t); while (t--) scanf("%d", &x), printf("%d\n", sum += x);"#,
    );
    let folder = Folder::new().case("1", "2\n3\n4\n", "3\n7\n").with("a.c", running_total);
    folder
        .with("a.format", "t: 1..100\nrepeat t\n  x: 1..9\n")
        .run(BRIEFLY)
        .exits(0)
        .omits("in reverse");
}

#[test]
fn a_pass_says_what_it_covered_and_saves_nothing() {
    let folder = sums(right(""));
    let before = folder.snapshot();
    let ran = folder.judge(BRIEFLY);
    ran.exits(0)
        .says("1 of 1, also with sanitizers")
        .says("n = 20000: random")
        .omits("\nwarning: ");
    ran.says("answers not checked").says("to check answers, add brute.*").says("values       a ");
    assert_eq!(covered(&ran, "largest")["sizes"][0]["most"], "20000");
    assert_eq!(
        (&ran.json()["command"], covered(&ran, "small")["answered"].as_u64()),
        (&"check".into(), Some(0))
    );
    assert_eq!(folder.snapshot(), before);

    let folder = folder.with("brute.sh", SUM_BRUTE);
    folder.run(&format!("{AT_ONCE} --json r.json")).exits(0).says("checked by brute.sh");
    folder
        .run("report r.json --markdown -")
        .exits(0)
        .says("no failure found in")
        .says("checked by brute.sh");
}

#[test]
fn a_failing_case_or_a_compile_error_ends_the_check() {
    sums(right("sum++;"))
        .run(FIND)
        .exits(1)
        .says("a.c gives a wrong answer on the case 1")
        .says("expected 6, got 7");
    sums(right("sum++")).run(FIND).exits(1).says("compile error").omits("no failure");
    let folder = sums(right("volatile int two[2]; two[n - 1] = 0;"));
    folder.run(FIND).exits(1).says("fails a run-time check on the case 1").says("--debug --case 1");
}

#[test]
fn an_overflow_that_leaves_the_answer_right_is_only_a_warning() {
    let hash = "volatile int hash = 1 << 30; for (int i = 0; i < n; i++) hash = hash * 31 + a[i];";
    sums(right(hash)).run(BRIEFLY).exits(0).says("warning: a.c:").says("integer overflow");
}

#[test]
fn a_brute_force_that_overflows_accuses_nobody() {
    let folder = sums(right("")).with("brute.c", summing("static int a[100]; int sum = 0;", ""));
    folder.run("check a.c --for 3s").exits(0).says("checked by brute.c");
    assert!(!folder.has("cases/stress"));
}

#[test]
fn a_failure_that_does_not_come_again_is_still_reported() {
    let folder = sums(String::new());
    let once = format!("if (n == 2 && !mkdir({:?}, 0700)) return 3;", folder.path("failed"));
    let folder = folder.with("a.c", right(&once)).with("a.format", "n: 2..3\na[n]: 1..3\n");
    folder.run(FIND).exits(1).says("exit code 3").says("its result varies");
}

#[test]
fn a_check_that_compared_no_output_does_not_pass_in_ci() {
    let folder = Folder::new().with("a.format", ARRAY).with("a.c", c(""));
    folder.run(AT_ONCE).exits(0).says("warning: no case has an answer");
    folder.shell(&format!("CI=1 cpjudge {AT_ONCE}")).exits(2).says("a.c is not fully checked");
    sums(right(""))
        .with("yes.sh", "true")
        .shell(&format!("CI=1 cpjudge {AT_ONCE} --checker yes.sh"))
        .exits(2)
        .says("accepts even");
    sums(right(""))
        .with("v.sh", "read n; [ $n -le 100 ]")
        .shell(&format!("CI=1 cpjudge {BRIEFLY} --validator v.sh"))
        .exits(2)
        .says("largest");
}

#[test]
fn a_finding_in_a_round_is_a_case_of_that_problem_alone() {
    let folder =
        Folder::new().with("a1.in", "3\n2 1 3\n").with("a1.out", "6\n").with("a.format", ARRAY);
    let folder = folder.with("b1.in", "1 2\n").with("b1.out", "3\n").with("b.py", SUM_PY);
    let folder = folder.with("a.c", right("sum += n == 2;")).with("a_brute.sh", SUM_BRUTE);
    folder.run(FIND).exits(1).says("saved as stress/a-wrong");
    folder.judge("a.c").gets("AC WA");
    folder.judge("b.py").exits(0).gets("AC");
}

#[test]
fn a_solution_that_is_called_check_keeps_its_name() {
    let folder =
        Folder::sum().with("solutions/check/main.py", SUM_PY).with("solutions/b.py", PRODUCT_PY);
    folder.judge("check").exits(0).gets("AC");
    folder
        .shell("mkdir p; mv cases solutions p; cpjudge -C p check")
        .exits(0)
        .says("1 solution passed");
}

/// A folder with the format `a[n]: 1..1e9` and one case, whose answer is the sum.
fn array_sum() -> Folder {
    Folder::new().case("1", "2\n1 2\n", "3\n").with("a.format", "n: 1..100\na[n]: 1..1e9\n")
}

fn summing_in(kind: &str) -> String {
    c(&format!(
        r#"int n, x; {kind} s = 0; scanf("%d", &n); while (n--) scanf("%d", &x), s += x; printf("%ld", (long)s);"#
    ))
}

#[test]
fn a_brute_force_with_the_same_overflow_excuses_nothing() {
    let folder = array_sum().with("a.c", summing_in("int")).with("brute.c", summing_in("signed"));
    // Few values take few runs to shrink.
    folder.write("a.format", "n: 1..2\na[n]: 1..2e9\n");
    folder.run("check a.c --for 5m").exits(1).says("signed integer overflow");
    assert!(!folder.has("cases/stress/a-undefined.out"));
}

#[test]
fn a_brute_force_that_overflows_on_generated_inputs_accuses_nobody() {
    let folder = array_sum().with("a.c", summing_in("long")).with("brute.c", summing_in("int"));
    folder.write("gen.sh", "x=$((10**9 - $1)); echo 4; echo $x $x $x $x");
    folder.run("check a.c --for 2s").exits(0).says("brute.c goes wrong");
}

#[test]
fn a_failure_of_the_brute_force_does_not_hide_the_solution_s() {
    let dividing = "a, b = map(int, input().split())\nprint(a // b)\n";
    let folder = Folder::new().case("1", "4 2\n", "2\n").with("a.format", "a: 0..3  b: 0..3\n");
    folder.write("cases/1.in", "2 1\n");
    let folder = folder.with("a.py", dividing).with("brute.py", format!("# slow\n{dividing}"));
    folder.run("check a.py --for 5m").exits(1).says("a.py crashes");
}

#[test]
fn a_checker_that_fails_on_the_output_as_an_answer_is_no_pass() {
    let checker = r#"read out < $2; read ans < $3; [ "$ans" = bad ] && exit 3
        [[ $out = "$ans" && $out =~ ^[0-9]+$ ]]"#;
    let folder = array_sum().with("judge.sh", checker).with("b.sh", "echo 3");
    folder.write("a.sh", "read n; [ $n = 2 ] && echo 3 || echo bad");
    folder.run("check a.sh --checker judge.sh --for 5m").exits(2).says("as the answer too");
    folder.shell("mv a.format input.format");
    let ran = folder.run("check b.sh --checker judge.sh --for 1s --markdown r.md --junit r.xml");
    ran.exits(0).says("validity only").says("to compare answers, add brute.*");
    assert!(
        folder.read("r.md").contains("✅ no failure found")
            && folder.read("r.xml").contains("(search)")
    );
}

#[test]
fn helpers_of_another_problem_accuse_nobody() {
    let right = "input(); print(sum(map(int, input().split())))";
    let folder =
        array_sum().case("2", "2\n2 2\n", "4\n").with("a.py", right).with("brute.py", "print(3)");
    folder.write("gen.py", "print('oops')");
    let ran = folder.run("check a.py --for 1s");
    ran.exits(0).says("brute.py").says("does not fit the format").omits("saved as");
    folder.run("check a.py --json a.format").exits(2).says("would overwrite a.format");
}
