//! `[defaults]` in a config further up.

use crate::support::{Folder, SUM_PY};

const DEFAULTS: &str = r#"[defaults]
time-limit = "3s"
memory-limit = "100MiB"
tolerance = 5
[defaults.languages.snake]
extensions = ["snake"]
run = "python3 {dir}/{main}"
"#;

fn contest() -> Folder {
    let folder = Folder::new().with("cpjudge.toml", DEFAULTS).with("upload.py", "exit(1)");
    for problem in ["day1/a", "day2/b"] {
        folder.write(&format!("{problem}/1.in"), "1 2\n");
        folder.write(&format!("{problem}/1.out"), "4\n");
        folder.write(&format!("{problem}/sum.snake"), SUM_PY);
    }
    folder
}

#[test]
fn they_reach_every_problem_below_and_the_nearest_word_wins() {
    let folder = contest().with("day2/cpjudge.toml", "[defaults]\ntime-limit = '4s'");
    folder.judge("--recursive").exits(0).gets("AC | AC");
    folder.run("day1/a/sum.snake").exits(0).says("3 s, 100 MiB");
    folder.run("-C day2/b").exits(0).says("4 s, 100 MiB");
    folder.write("day2/b/cpjudge.toml", "time-limit = '5s'\ntolerance = 0");
    folder.run("-C day2/b -m 90MiB").exits(1).says("5 s, 90 MiB");
    folder.run("-C day1/a doctor").says("snake");
}

#[test]
fn a_package_takes_only_the_limits_that_it_does_not_state() {
    let folder = contest()
        .with("c/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}")
        .with("c/data/secret/1.in", "1 2\n")
        .with("c/data/secret/1.ans", "4\n")
        .with("c/submissions/accepted/sum.snake", SUM_PY);
    folder.run("-C c").exits(1).says("1 s, 100 MiB");
}

#[test]
fn a_base_commit_has_its_own() {
    let folder = contest();
    folder.commit();
    folder.write("cpjudge.toml", DEFAULTS.replace("tolerance = 5", ""));
    folder.run("-C day1/a --base HEAD").exits(1);
}

#[test]
fn a_mistake_in_them_is_named_but_no_other_of_that_config() {
    for (config, message) in [
        (
            "[defaults]\ntime-limt = '1s'",
            "line 2: unknown key `time-limt`; did you mean `time-limit`?",
        ),
        ("[default]\ntime-limit = '1s'", "did you mean `defaults`?"),
        ("[defaults]\ncases = 'x'", "`cases` cannot be in [defaults]"),
        ("[defaults\n", "cpjudge.toml, line 1"),
    ] {
        contest().with("day1/cpjudge.toml", config).run("-C day1/a").exits(2).says(message);
    }
    contest().with("day1/cpjudge.toml", "nonsense = 1").run("-C day1/a").exits(0);
}

#[test]
fn their_comparison_replaces_the_checker_of_the_user_or_of_farther_defaults() {
    let folder = Folder::new()
        .with(".config/cpjudge/cpjudge.toml", "checker = 'one-word.sh'")
        .with(".config/cpjudge/one-word.sh", "grep -qx '[0-9]' $2")
        .with("day/a/1.in", "1 2\n")
        .with("day/a/1.out", "4\n")
        .with("day/a/sum.py", SUM_PY);
    folder.judge("-C day/a").gets("AC");
    folder.write("day/cpjudge.toml", "[defaults]\ncompare = 'exact'");
    folder.judge("-C day/a").gets("WA");
    folder.write("cpjudge.toml", "[defaults]\nchecker = '.config/cpjudge/one-word.sh'");
    folder.judge("-C day/a").gets("WA");
}
