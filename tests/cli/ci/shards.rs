//! Splitting a run, and reading saved reports.

use super::regressions::changes;
use crate::support::*;

fn problem() -> Folder {
    let folder = (1..=7).fold(Folder::new(), |folder, n| {
        folder.case(&n.to_string(), format!("{n}\n"), n.to_string())
    });
    folder
        .with("solutions/good.sh", "cat")
        .with("solutions/wrong_answer/once.sh", "sed s/5/0/")
        .with("solutions/time_limit_exceeded/slow.c", c(r#"int n = getchar(); if (n == '3' || n == '5') BURN(20000); putchar(n == '7' ? 0 : n);"#))
        .with("cpjudge.toml", "time-limit = 0.1")
}

fn merged(folder: &Folder, count: usize, options: &str) -> Ran {
    for index in 1..=count {
        folder.run(&format!("--shard {index}/{count} --json {index}.json {options}"));
    }
    folder.judge(
        &(1..=count)
            .rev()
            .fold("report".into(), |command: String, index| format!("{command} {index}.json")),
    )
}

#[test]
fn merged_shards_equal_one_run() {
    let standing = |ran: &Ran| {
        let solutions = ran.json()["solutions"].as_array().unwrap().clone();
        let fields: Vec<_> = solutions
            .iter()
            .map(|s| ["name", "verdict", "as_expected", "message"].map(|field| s[field].clone()))
            .collect();
        (ran.code, ran.verdicts(), ran.case_names(), fields)
    };
    let owing =
        problem().with("solutions/wrong_answer/never.sh", "cat").with("solutions/broken.py", "(");
    for (folder, code) in [(problem(), 0), (owing, 1)] {
        let whole = folder.judge("");
        for count in [1, 3, 8] {
            assert_eq!(
                standing(&merged(&folder, count, "")),
                standing(whole.exits(code)),
                "{count} shards"
            );
        }
    }
    let first = problem().judge("--shard 1/3 good.sh wrong_answer/once.sh");
    assert_eq!(first.exits(0).case_names(), ["1", "4", "7"]);
}

#[test]
fn shards_merge_their_changes_too() {
    let folder = problem();
    folder.run("--json old.json");
    folder.commit();
    let folder = folder
        .with("solutions/good.sh", "sed s/6/0/")
        .with("solutions/wrong_answer/once.sh", "cat");
    for options in ["--baseline old.json", "--base main"] {
        assert_eq!(
            changes(merged(&folder, 2, options).exits(1)),
            ["newly_failing good.sh 6", "newly_failing wrong_answer/once.sh -"]
        );
    }
}

#[test]
fn a_wrong_set_of_files_is_refused_with_the_cause() {
    let folder = Folder::sum().case("2", "2 2", "4").with("a.py", SUM_PY);
    merged(&folder, 2, "").exits(0);
    folder.run("--json whole.json");
    folder.run("--shard 2/2 -t 5 --json limits.json");
    folder.write("a.py", PRODUCT_PY);
    folder.run("--shard 2/2 --json edited.json");
    let including = Folder::sum().with("solutions/a.c", "#include \"../n.h\"\nint main() {}");
    including.shell("for n in 1 2; do echo //$n > n.h; cpjudge --shard $n/2 --json $n.json || [ $? = 1 ]; done; cpjudge report ?.json").exits(2).says("foreign");
    folder.write("cut.json", &folder.read("2.json")[..200]);
    folder.write("newer.json", r#"{"version": 2, "solutions": 7}"#);
    for (files, cause) in [
        ("1.json", "shard 2/2 is missing"),
        ("1.json 2.json 1.json", "shard 1/2 is repeated"),
        ("1.json limits.json", "limits.json is a foreign shard"),
        ("1.json edited.json", "edited.json is a foreign shard"),
        ("1.json 2.json whole.json", "whole.json is foreign"),
        ("whole.json whole.json", "overlap"),
        ("1.json cut.json", "cut.json is cut off"),
        ("newer.json", "newer format version 2"),
        ("a.py", "not a cpjudge report"),
    ] {
        folder.run(&format!("report {files}")).exits(2).says(cause);
    }
}

#[test]
fn shards_that_were_judged_differently_are_not_merged() {
    let package = || {
        Folder::new()
            .with(
                "problem.yaml",
                "problem_format_version: 2025-09\nname: Sum\nlimits: {time_resolution: 0.1}",
            )
            .with("data/secret/1.in", "1\n")
            .with("data/secret/1.ans", "1\n")
            .with("submissions/accepted/a.c", c(r#"puts("1");"#))
    };
    let second = "cpjudge --shard 2/2 --json .2.json";
    for (change, options) in [
        ("echo 'args: [x]' > data/secret/test_group.yaml;", ""),
        ("echo 'output_validator_args: [case_sensitive]' > data/secret/1.yaml;", ""),
        ("mkdir data/secret/1.files; touch data/secret/1.files/x;", ""),
        ("echo 'accepted/*: {permitted: [AC, WA]}' > submissions/submissions.yaml;", ""),
        ("", "--sandbox"),
        ("", "--checker-time-limit 3"),
        ("", "--baseline .1.json"),
        ("", "--debug"),
        ("", "--flags=-DX"),
    ] {
        let shards = format!("cpjudge --shard 1/2 --json .1.json; {change} {second} {options}");
        package()
            .shell(&format!("{shards}; cpjudge report .[12].json"))
            .exits(2)
            .says("foreign shard");
    }
    let folder = package();
    folder.shell(&format!("cpjudge --shard 1/2 --json .1.json; {second}")).exits(0);
    let mut slower: serde_json::Value = serde_json::from_str(&folder.read(".2.json")).unwrap();
    folder.run("report .1.json .2.json").exits(0);
    slower["problems"][0]["time_limit_ms"] = 700.into();
    folder
        .with(".2.json", slower.to_string())
        .run("report .1.json .2.json")
        .exits(2)
        .says("time limit of 700 ms");
}

#[test]
fn a_helper_that_may_differ_unseen_between_shards_is_named() {
    for (role, body) in [("checker", "cmp $2 $3"), ("validator", "true")] {
        let folder =
            Folder::sum().with("a.sh", SUM_SH).with("helper", format!("#!/bin/sh\n{body}"));
        folder
            .shell(&format!("chmod +x helper; cpjudge a.sh --{role} helper --shard 1/2"))
            .exits(0)
            .says(&format!("not all that the {role} helper reads is known"));
    }
}

#[test]
fn a_saved_report_renders_as_the_run_did() {
    let folder = Folder::sum().with("a.py", SUM_PY).with("b.py", PRODUCT_PY).with("c.c", sum_c());
    let formats = |name: &str| {
        format!("--junit {name}.xml --markdown {name}.md --html {name}.html --json {name}.json")
    };
    for command in ["run", "compare", "bench --rounds 2"] {
        let first = folder.run(&format!("{command} {}", formats("first")));
        let again = folder.run(&format!("report first.json {}", formats("again")));
        assert_eq!((first.code, &first.stdout), (again.code, &again.stdout));
        for kind in ["xml", "md", "html", "json"] {
            assert!(
                folder.read(&format!("first.{kind}")) == folder.read(&format!("again.{kind}")),
                "{command}: {kind}"
            );
        }
    }
}

/// `p` has only a sample, on which its wrong solution passes. `q` has a secret case too.
fn owing_a_failure() -> Folder {
    let folder =
        Folder::new().with("p/solutions/wrong_answer/a.sh", "cat").with("q/solutions/a.sh", "cat");
    let cases = ["p/cases/sample", "q/cases/sample", "q/cases/secret"];
    cases.iter().fold(folder, |folder, case| {
        folder.with(&format!("{case}.in"), "1").with(&format!("{case}.out"), "1")
    })
}

#[test]
fn cases_left_out_of_one_problem_do_not_excuse_another() {
    let folder = owing_a_failure();
    folder.run("-r --case sample").exits(1);
    merged(&folder, 2, "-r --case sample").exits(1).says("no case gets");
    folder.shell("mkdir one two; mv p one; mv q two").exits(0);
    folder.run("-C one -r --json ../1.json").exits(1);
    folder.run("-C two -r --case sample --json ../2.json").exits(0);
    folder.run("report 1.json 2.json").exits(1).says("no case gets");
}

#[test]
fn reports_that_score_a_problem_differently_are_not_merged() {
    let folder = Folder::sum();
    folder.run("-c 'echo 3' --json 1.json").exits(0);
    let folder = folder.with("cpjudge.toml", "[[groups]]\nname = 'all'\npoints = 5\ncases = ['*']");
    folder.run("-c 'echo  3' --json 2.json").exits(0);
    folder.run("report 1.json 2.json").exits(2).says("differently");
}

#[test]
fn a_report_can_come_through_a_pipe() {
    let line = "cpjudge -c 'echo 3' --json 1.json; cpjudge report <(cat 1.json)";
    Folder::sum().shell(line).exits(0);
}
