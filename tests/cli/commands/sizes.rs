//! `bench --sizes`.

use crate::support::*;

const FORMAT: &str = "n: 1..1000\na[n]: 1..9\n";

fn counting(more: &str) -> String {
    c(&format!(r#"int n; scanf("%d", &n); {more} printf("%d\n", n);"#))
}

fn problem() -> Folder {
    let folder = Folder::new().case("1", "2\n5 6\n", "2\n").with("f", FORMAT);
    folder.with("solutions/fast.c", counting("")).with("cpjudge.toml", "input-format = 'f'")
}

#[test]
fn sizes_double_up_to_the_largest() {
    let ran = problem().judge("bench --sizes");
    let growth = ran.exits(0).says("fast.c takes at most").json()["problems"][0]["growth"].clone();
    let sizes: Vec<_> = growth["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step["size"].as_i64().unwrap())
        .collect();
    assert_eq!(sizes, [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1000]);
    assert_eq!(growth["curves"][0]["points"].as_array().unwrap().len(), 11);
}

#[test]
fn a_failure_on_a_large_input_fails_the_run_and_keeps_the_input() {
    let folder = problem().with("solutions/slow.c", counting("if (n > 100) BURN(60000);"));
    let folder = folder.with("solutions/short.c", counting("if (n == 1000) abort();"));
    let ran = folder.run("bench --sizes -t 0.2 --json r.json --junit r.xml");
    ran.exits(1)
        .says("slow.c is too slow at n = 128")
        .says("short.c gets RE at n = 1000")
        .says("1 solution passed, 2 failed");
    let kept = ran
        .text
        .split("size-1000 is not among the cases; it is kept as ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    assert_eq!(folder.shell(&format!("wc -w < {kept}")).stdout, "1001\n");
    assert_eq!(folder.read("r.xml").matches("<failure").count(), 2);
    folder.run("report r.json").exits(1).says("slow.c is too slow at n = 128");
}

#[test]
fn an_expected_timeout_passes_and_a_wrong_solution_is_not_timed() {
    let folder = problem()
        .with("solutions/time_limit_exceeded/slow.c", counting("if (n > 100) BURN(60000);"));
    let folder = folder.with("solutions/wrong_answer/off.c", counting("n++;"));
    let folder = folder.case("big", format!("101\n{}", "1 ".repeat(101)), "101");
    folder
        .run("bench --sizes -t 0.2")
        .exits(0)
        .says("too slow at n = 128")
        .says("not timed: wrong_answer/off.c");
}

#[test]
fn a_sum_over_tests_is_also_tried_with_the_most_tests() {
    let slow_to_start = c(r#"int t; scanf("%d", &t); if (t > 50) BURN(60000); puts("1");"#);
    let folder = Folder::new().case("1", "1\n1\n5\n", "1").with("a.c", slow_to_start);
    let folder = folder.with("f", "t: 1..100\nrepeat t\n  n: 1..200\n  a[n]: 1..9\nsum n <= 200");
    folder
        .run("bench --sizes --input-format f -t 0.2")
        .exits(1)
        .says("too slow with the most tests");
}

#[test]
fn it_does_not_pass_without_the_largest_input() {
    let folder = problem().with("v.sh", "read n; [ $n -le 600 ]");
    folder.run("bench --sizes --validator v.sh").exits(2).says("size-1000 could not be made");
    folder.with("cpjudge.toml", "").run("bench --sizes").exits(2).says("needs --input-format");
}

#[test]
fn the_hostile_shapes_are_tried_although_a_small_size_cannot_be_made() {
    let on_nines =
        r#"int x, sum = 0; while (scanf("%d", &x) == 1) sum += x; if (sum == 9000) abort();"#;
    let folder = problem().with("solutions/fast.c", counting(on_nines));
    let ran = folder.with("v.sh", "read n; [ $n != 1 ]").run("bench --sizes --validator v.sh");
    ran.exits(1).says("size-1 could not be made").says("all maximal");
}

#[test]
fn a_hostile_shape_that_could_not_be_judged_is_named() {
    let folder = problem().with("v.sh", "! grep -q '^\\(9 \\)\\{999\\}'");
    folder.run("bench --sizes --validator v.sh").exits(0).says("inputs could not be judged");
}
