//! Folders that state a verdict, and the run's exit code.

use crate::support::*;

const SPIN: &str = "while ((SECONDS < 20)); do :; done";

fn three_cases() -> Folder {
    Folder::new().case("1", "2 2", "4").case("2", "1 2", "3").case("3", "1 3", "4")
}

#[test]
fn each_folder_wants_its_own_verdict() {
    let hog = "head -c 40M /dev/zero | tail -c 40M >/dev/null";
    for (name, fitting, unfitting) in [
        ("accepted", SUM_SH, PRODUCT_SH),
        ("wrong_answer", PRODUCT_SH, "exit 1"),
        ("time_limit_exceeded", SPIN, PRODUCT_SH),
        ("run_time_error", "exit 1", hog),
        ("memory_limit_exceeded", hog, "exit 1"),
        ("rejected", "exit 1", SUM_SH),
        ("brute_force", SPIN, PRODUCT_SH),
    ] {
        for (solution, code) in [(fitting, 0), (unfitting, 1), ("(", 1)] {
            let seconds = if solution == SPIN { 0.2 } else { 2.0 };
            let ran = three_cases()
                .with(&format!("solutions/{name}/a.sh"), solution)
                .judge(&format!("-t {seconds} -m 20"));
            assert_eq!(ran.exits(code).json()["solutions"][0]["as_expected"], code == 0, "{name}");
        }
    }
}

#[test]
fn a_solution_that_should_fail_must_fail_unless_cases_are_left_out() {
    let folder = three_cases().with("solutions/wrong_answer/a.sh", SUM_SH);
    folder.run("").exits(1).says("expected WA, but no case gets it");
    folder.run("--case 1").exits(0);
}

#[test]
fn an_expected_timeout_skips_the_rest() {
    let folder = three_cases().with(
        "solutions/time_limit_exceeded/a.sh",
        format!("read a b; ((a == 2)) && echo 4 && exit\n{SPIN}"),
    );
    for jobs in [1, 3] {
        folder.judge(&format!("-t 0.2 -j {jobs}")).exits(0).gets("AC TLE SKIP");
    }
}

#[test]
fn expected_failures_are_explained_only_on_request() {
    let folder = three_cases().with("solutions/wrong_answer/a.sh", PRODUCT_SH);
    folder.run("").exits(0).says("1 failed as expected").omits("expected 3, got 2");
    for request in
        ["-v", "solutions/wrong_answer/a.sh", "wrong_answer/a.sh", "solutions/wrong_answer"]
    {
        folder.run(request).exits(0).says("expected 3, got 2");
    }
}

#[test]
fn fail_fast_stops_at_the_first_surprise() {
    let ran = three_cases().with("a.py", PRODUCT_PY).with("b.py", SUM_PY).judge("--fail-fast -j 1");
    assert_eq!(
        strings(&ran.exits(1).gets("AC WA SKIP | AC SKIP SKIP").json()["solutions"], "verdict"),
        ["WA", "SKIP"]
    );
}

#[test]
fn the_gravest_verdict_wins_within_a_case_and_the_first_across_cases() {
    let folder = three_cases().with("a.py", "x = input()\nprint(5)\nexit(x == '1 2')");
    assert_eq!(folder.judge("").gets("WA RE WA").json()["solutions"][0]["verdict"], "WA");
    Folder::sum().with("a.py", "print('x' * 2000)\nexit(1)").judge("--output-limit 1K").gets("OLE");
}

#[test]
fn a_loose_twin_of_a_solution_is_pointed_out() {
    Folder::sum()
        .with("solutions/a.py", SUM_PY)
        .with("a.py", PRODUCT_PY)
        .judge("")
        .gets("AC")
        .says("warning: a.py is not the file of that name");
}
