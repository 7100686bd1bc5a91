//! Every report says only what is true, and leads with what its reader came for.

use crate::support::*;
use serde_json::{Value, json};

/// Each of these is in the text, in this order.
#[track_caller]
fn assert_order(text: &str, parts: &[&str]) {
    let places = parts
        .iter()
        .map(|part| text.find(part).unwrap_or_else(|| panic!("no `{part}` in:\n{text}")));
    assert!(places.is_sorted(), "not in the order {parts:?}:\n{text}");
}

fn saved(solutions: Vec<Value>) -> Folder {
    Folder::new().with("run.json", json!({"version": 1, "solutions": solutions}).to_string())
}

fn under_actions(folder: &Folder, arguments: &str) -> Ran {
    let mut command = folder.command(arguments);
    Ran::of(command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md"))
}

#[test]
fn the_smallest_failure_comes_before_the_matrix_in_every_format() {
    let folder = Folder::new()
        .case("big", "1000000 2000000\n", "3000000\n")
        .case("tiny", "1 2\n", "3\n")
        .with("solutions/a.sh", "read a b; [ $a = 1 ] && echo 3")
        .with("solutions/b.sh", "read a b; [ $a = 1 ] && echo 0");
    let ran = under_actions(&folder, "");
    let failures =
        ["b.sh · tiny · wrong answer", "b.sh · big · run-time", "a.sh · big", "peak memory"];
    assert_order(&ran.exits(1).stdout, &failures);
    assert_order(&folder.read("summary.md"), &failures);
    assert_order(&folder.read("summary.md"), &["<details open>\n<summary>b.sh: WA on tiny"]);
    let annotation = ran.stdout.lines().find(|line| line.starts_with("::error")).unwrap();
    assert!(annotation.contains("b.sh · tiny"), "{annotation}");
}

#[test]
fn a_small_input_is_shown_whole_and_a_large_one_is_cut() {
    let lines = |count| (1..=count).map(|n| format!("line{n}\n")).collect::<String>();
    let shown = |input: String| Folder::new().case("1", input, "1").run("-c 'echo 2'");
    shown(lines(24)).says("    line24\n").omits("in all");
    shown(lines(25)).says("    line6\n    … 166 B in all").omits("line7");
    shown(format!("2\n{}end\n", "10 ".repeat(60))).says("10 end\n");
}

#[test]
fn a_run_of_skipped_cases_takes_one_row() {
    let folder =
        (1..=9).fold(Folder::new(), |folder, n| folder.case(&format!("n{n}"), format!("{n}"), "1"));
    folder.write("a.sh", "read n; [ $n -lt 3 ] && echo 1");
    folder.run("a.sh --fail-fast -j 1").exits(1).says("\n6 cases      SKIP\n").omits("n4");
    folder.run("a.sh --fail-fast -j 1 -v").says("\nn4           SKIP\n");
}

#[test]
fn compare_calls_only_those_that_agree_agreed() {
    let folder = Folder::new()
        .case("1", "", "1\n2\n")
        .with("up.sh", "echo 1; echo 2")
        .with("down.sh", "echo 2; echo 1")
        .with("wrong.sh", "echo 3");
    let ran = folder.run("compare up.sh down.sh wrong.sh --compare unordered-lines");
    ran.exits(1)
        .says("  up.sh, down.sh agree, although their outputs differ on 1\n")
        .omits("accepted");
    assert_order(&ran.stdout, &["wrong.sh differs", "smallest disagreement", "peak memory"]);
    let folder = folder.with("broken.c", "not C");
    folder.run("compare up.sh up.sh broken.c").exits(1).omits("do not agree").says("not compile");
}

#[test]
fn the_judge_compares_whole_outputs_with_each_other() {
    let folder = Folder::new()
        .case("1", "", (1..=2000).map(|n| format!("{n}\n")).collect::<String>())
        .with("solutions/a.sh", "seq 2000")
        .with("solutions/b.sh", "seq 1 2000")
        .with("solutions/late.sh", "seq 2000 | sed s/1500/7777/")
        .with("solutions/spaced.sh", "seq 2000; echo");
    // The second run reuses the passes, whose outputs are gone.
    for command in ["run --reuse", "run --reuse", "compare"] {
        let report = folder.judge(command).json();
        let digest = |column: usize| &report["solutions"][column]["cases"][0]["output_digest"];
        assert!(digest(0).is_string() && digest(0) == digest(1), "{report}");
        assert!(digest(0) != digest(2) && digest(0) != digest(3), "{report}");
        let differences = report["problems"][0]["cases"][0]["differences"].as_array().unwrap();
        let between = |a, b| {
            let has = |found: &Value, column| {
                found["digests"].as_array().unwrap().contains(digest(column))
            };
            differences.iter().find(|found| has(found, a) && has(found, b))
        };
        let late = between(0, 2).unwrap();
        assert_eq!(late["spacing_only"], false);
        assert_eq!(late["diff"]["panes"][0]["lines"][2]["number"], 1500);
        if report["solutions"][3]["cases"][0]["reused"] != true {
            assert_eq!(between(0, 3).unwrap()["spacing_only"], true);
        }
    }
}

#[test]
fn a_failure_without_a_conversation_says_why() {
    let folder = Folder::new()
        .with("interactor.sh", "cat $1; read reply; [ $reply = pong ]")
        .with("a.sh", "read word; echo pang");
    for (name, input) in [("1", "the longest\n"), ("2", "a\n"), ("3", "b\n"), ("4", "c\n")] {
        folder.write(&format!("cases/{name}.in"), input);
    }
    let ran = folder.run("a.sh --interactor interactor.sh -v");
    assert_order(&ran.stdout, &["a.sh · 2", "← a", "a.sh · 1", "conversation: not recorded"]);
    folder.run("a.sh --interactor interactor.sh --case 1").says("← the longest");
}

#[test]
fn a_bench_opens_on_who_is_fastest_and_hides_its_warm_up() {
    // Load can stretch any one run by the wall clock. Of ten rounds, four are trimmed.
    let folder =
        Folder::sum().with("quick.sh", SUM_SH).with("slow.sh", format!("sleep 0.2; {SUM_SH}"));
    let ran = folder.run("bench quick.sh slow.sh --rounds 10 --clock wall --markdown md");
    for text in [&ran.exits(0).stdout, &folder.read("md")] {
        assert_order(text, &["quick.sh is the fastest, and the gap is real", "median"]);
        assert!(!text.contains("peak memory"), "{text}");
    }
}

#[test]
fn a_regression_run_opens_on_what_got_worse() {
    let folder = Folder::sum()
        .case("2", "20 30\n", "50\n")
        .case("3", "4 5\n", "9\n")
        .with("check.sh", "cmp -s $2 $3 || { echo not as in $3 >&2; exit 1; }")
        .with("cpjudge.toml", "checker = 'check.sh'")
        .with("solutions/a_old.sh", "echo 0")
        .with("solutions/gone.sh", SUM_SH)
        .with("solutions/mine.sh", "read a b; [ $a = 1 ] && echo 0 || echo $((a + b))");
    folder.commit();
    folder.write("solutions/mine.sh", "echo 0");
    folder.shell("rm cases/3.* solutions/gone.sh; mkdir .tmp").exits(0);
    let mut command = folder.command("--base main --json run.json");
    let ran = Ran::of(command.env("TMPDIR", folder.path(".tmp")));
    assert!(ran.exits(1).stdout.starts_with("changes since main"), "{}", ran.stdout);
    assert_order(
        &ran.stdout,
        &["newly failing  mine.sh: 2 ", "still failing", "mine.sh · 2 · wrong"],
    );
    ran.omits("SKIP").omits("a_old.sh · ");
    let report: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    assert!(!report["baseline"]["changes"].to_string().contains("SKIP"), "{report}");
    assert!(!report.to_string().contains(".tmp/cpjudge"), "{report}");
}

#[test]
fn many_problems_are_listed_failures_first() {
    let problem = |number: usize| {
        let verdict = if number == 37 { "WA" } else { "AC" };
        json!({"name": "a.cpp", "problem": format!("p{number}"), "verdict": verdict,
            "as_expected": number != 37, "cases": [{"name": "1", "verdict": verdict}]})
    };
    let folder = saved((1..=40).map(problem).collect());
    let ran = folder.run("report run.json --markdown md");
    assert!(ran.exits(1).stdout.starts_with("failed  p37 "), "{}", ran.stdout);
    ran.says("a.cpp: WA on 1\n").says("… 29 more").says("a.cpp · 1 · wrong answer");
    assert!(ran.stdout.lines().count() < 25, "{}", ran.stdout);
    assert_order(&folder.read("md"), &["| **failed** | p37 |", "| passed | p1 |", "### p37"]);
    assert_order(&folder.run("report run.json -v").stdout, &["p37 · ", "p1 · ", "p40 · "]);
}

#[test]
fn of_many_failing_problems_all_are_listed_and_five_are_shown_in_full() {
    let problem = |number: usize| {
        json!({"name": "a.cpp", "problem": format!("p{number}"), "verdict": "WA",
            "as_expected": false, "cases": [{"name": "1", "verdict": "WA"}]})
    };
    let folder = saved((1..=40).map(problem).collect());
    let counts =
        |text: &str| ["a.cpp: WA on 1\n", "· wrong answer"].map(|it| text.matches(it).count());
    let ran = folder.run("report run.json");
    assert_eq!(counts(&ran.exits(1).says("… 35 more failing problems").stdout), [40, 5]);
    assert_eq!(counts(&folder.run("report run.json -v").omits("more failing").stdout), [40, 40]);
}

#[test]
fn a_problem_with_an_error_is_not_listed_as_passed() {
    let folder = Folder::new();
    for name in ["a", "b", "c", "d", "e"] {
        folder.write(&format!("{name}/cases/1.in"), "1 2\n");
        folder.write(&format!("{name}/cases/1.out"), "3\n");
        folder.write(&format!("{name}/solutions/sum.sh"), SUM_SH);
    }
    folder.write("d/solutions/other.zig", "");
    let ran = folder.run("--recursive");
    assert_order(
        &ran.exits(2).stdout,
        &["has errors  d ", "passed      a ", "error: d: other.zig"],
    );
}

#[test]
fn a_long_name_is_cut_only_for_lack_of_room_and_can_be_read() {
    let case = "secret/a_group_with_a_long_name/the_case";
    let solution = |name: &str| json!({"name": name, "verdict": "AC", "as_expected": true, "cases": [{"name": case, "verdict": "AC"}]});
    let names = ["segment_tree_with_lazy_pushes.cpp", "segment_tree_with_eager_pushes.cpp"];
    saved(vec![solution(names[0])]).run("report run.json").says(case).says(names[0]).omits("…");
    let both = saved(names.map(solution).into());
    both.run("report run.json").omits(case).says("(-v shows it whole)");
    both.run("report run.json -v").says(case).says(names[0]).says(names[1]);
}

#[test]
fn the_command_for_a_case_that_looks_like_an_option_runs() {
    let folder = Folder::sum().case("-neg", "-1 -2\n", "-3\n").with("a.sh", "echo 3");
    let ran = folder.run("a.sh");
    let again = ran.stdout.lines().find_map(|line| line.strip_prefix("  again: ")).unwrap();
    assert_eq!(folder.shell(&format!("{again} --json -")).gets("WA").case_names(), ["-neg"]);
}

#[test]
fn a_reused_result_is_marked_and_is_never_a_timing() {
    let result = |name, ms, reused| json!({"name": name, "verdict": "AC", "cpu_ms": ms, "wall_ms": ms, "memory_kib": 1, "reused": reused});
    let solution = |problem: usize| {
        json!({"name": "a.cpp", "problem": format!("p{problem}"), "verdict": "AC", "as_expected": true,
            "cases": [result("old", 777, true), result("new", 55, false)]})
    };
    let folder = saved(vec![solution(1)]);
    let ran = under_actions(&folder, "report run.json --junit xml");
    ran.exits(0).says("old          AC  reused\n").says("1 of 2 results reused").omits("777");
    let summary = folder.read("summary.md");
    assert_order(&summary, &["1 of 2 results reused", "| old | AC reused |", "| new | AC 55 ms |"]);
    let xml = folder.read("xml");
    assert_order(
        &xml,
        &["\"old\"", r#"<property name="reused" value="true"/>"#, "\"new\"", "0.055"],
    );
    assert!(!xml.contains("777") && !summary.contains("777"), "{xml}{summary}");
    let many = saved((1..=5).map(solution).collect());
    many.run("report run.json").says("slowest AC 55 ms · 1 reused").omits("777");
}

#[test]
fn each_compiler_warning_counts_once() {
    let folder = Folder::sum().with("a.c", format!("#warning one warning\n{}", sum_c()));
    folder.run("a.c").exits(0).says("1 warning (-v)");
}
