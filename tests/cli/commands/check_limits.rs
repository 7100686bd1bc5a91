//! How `check` gets a problem's limits: from a file, from the user, or by a guess that it owns up to.

use super::check::{AT_ONCE, right, sums};
use crate::support::*;

fn without_format(solution: String) -> Folder {
    Folder::new().case("1", "3\n70 20 70\n", "160\n").with("a.c", solution)
}

/// A solution that overflows just above the limit that is guessed for `n`.
fn overflowing() -> String {
    right("volatile int cells = n * 200000000;")
}

#[test]
fn without_limits_it_says_what_it_did_not_check() {
    let folder = without_format(overflowing());
    let ran = folder.run("check a.c --for 1s");
    ran.exits(0).says("these limits are guesses").says("n: 1..10, a: 1..100");
    ran.says("speed and overflow are not checked; put the statement's limits in a.format");
    assert!(!folder.has("a.format"));
    folder.shell(&format!("CI=1 cpjudge {AT_ONCE}")).exits(2);
    folder
        .shell(&format!("cpjudge infer > input.format; cpjudge {AT_ONCE}"))
        .exits(0)
        .says("input.format says that its limits are guesses");
}

#[test]
fn an_input_that_rests_on_a_guess_is_marked_and_does_not_become_a_case() {
    let greedy = |values: &str| {
        format!(
            "read n k; read a; for x in {values}; do ((count += (k -= x) >= 0)); done; echo $count"
        )
    };
    let folder = Folder::new().case("1", "3 11\n1 5 7\n", "2\n").with("a.sh", greedy("$a"));
    let folder = folder.with("brute.sh", greedy("$(printf '%s\\n' $a | sort -n)"));
    let before = folder.snapshot();
    let ran = folder.judge("check a.sh --for 5m");
    ran.exits(1).says("the format is a guess").says("unlike in the samples");
    assert_eq!(ran.json()["problems"][0]["coverage"]["rests_on_guess"], true);
    assert_eq!(folder.snapshot(), before);
    let again = ran.text.split("again: ").nth(1).unwrap().lines().next().unwrap();
    folder.shell(again).exits(1).says("wrong answer");

    folder.run("stress a.sh --for 5m").exits(1).says("so it is not added to the cases");
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_format_that_does_not_fit_the_cases_is_refused_and_does_not_change_a_run() {
    let folder = sums(right("")).with("a.format", "n: 1..2\na[n]: 1..9\n");
    folder
        .run("check a.c")
        .exits(2)
        .says("a.format cannot be used, as the case 1 does not fit it: line 1");
    folder
        .run("stress a.c --runs 3")
        .exits(0)
        .says("a.format is not used")
        .says("inferred from 1 case");
    folder.shell("mkdir solutions; mv a.* solutions; CI=1 cpjudge").exits(0).omits("format");
    folder.write("solutions/a.format", "n: 1..2\ntre n\n");
    folder.run("check").exits(2).says("a.format:2: `tre` is not known");
}

#[test]
fn a_format_is_found_however_it_was_saved() {
    let folder =
        without_format(overflowing()).with("A.Format", "\u{feff}n: 1..100\r\n\r\na[n]: 1..1e9\r\n");
    folder
        .with("input.format", "n: 1..3\na[n]: 1..99\n")
        .run("check a.c --for 5m")
        .exits(1)
        .says("overflow");
}

#[test]
fn with_no_case_and_no_format_it_says_where_the_format_goes() {
    let folder = Folder::new().with("a.py", SUM_PY);
    folder.run("check a.py").exits(2).says("describe the input in a.format");
    let folder = folder.with("gen.sh", "echo $1 x");
    folder.run("check a.py --for 5m").exits(1).says("a.py crashes on a generated input");
}

/// Runs `check` in an 80×24 terminal, sends each of `keys` once its prompt has appeared, and returns
/// the screen at the end.
fn at_a_terminal(folder: &Folder, keys: &[(&str, &[&str])]) -> String {
    let terminal = Terminal::start(folder, "cpjudge check a.c --for 5m");
    for (prompt, typed) in keys {
        terminal.shows(&[prompt]);
        terminal.press(typed);
    }
    terminal.shows(&["status "]);
    terminal.tmux(&["capture-pane", "-p", "-S", "-50"])
}

#[test]
fn at_a_terminal_it_asks_for_the_limits_and_saves_the_format() {
    if !has("tmux") {
        return;
    }
    let folder = without_format(overflowing());
    let screen = at_a_terminal(&folder, &[("n (guessed 1..10):", &["C-c"])]);
    assert!(screen.contains("status 130") && !folder.has("a.format"), "{screen}");
    let keys: [(_, &[_]); 3] = [
        ("n (guessed 1..10):", &["2", "Enter"]),
        ("the samples break it", &["2·10^4", "Enter"]),
        ("a (guessed 1..100):", &["1e9", "Enter"]),
    ];
    let screen = at_a_terminal(&folder, &keys);
    assert!(
        screen.contains("saved as stress/a-undefined") && screen.contains("status 1"),
        "{screen}"
    );
    assert!(folder.read("a.format").ends_with("statement.\nn: 1..2e4\na[n]: 1..1e9\n"));
}
