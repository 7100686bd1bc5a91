use super::{NEW, package};
use crate::support::*;

/// Right on the sample, wrong on `secret/10`, and crashes on `secret/2`.
const WRONG_THEN_CRASHES: &str = "read a b; [ $b = 3 ] && exit 1; echo 4";

fn merged_shards(folder: &Folder, count: usize) -> Ran {
    for shard in 1..=count {
        folder.run(&format!("-t 5 --shard {shard}/{count} --json {shard}.json"));
    }
    folder.shell("cpjudge report ?.json --json -")
}

#[test]
fn a_stated_break_ends_the_group_at_an_expected_failure() {
    let folder = package("").with("submissions/wrong_answer/w.sh", WRONG_THEN_CRASHES);
    folder.judge("").exits(1).gets("AC AC AC | AC WA RE");
    folder.write("data/testdata.yaml", "on_reject: break");
    folder.judge("").exits(0).gets("AC AC AC | AC WA SKIP");
    folder.judge("--fail-fast -j 1").exits(0).gets("AC AC AC | AC WA SKIP");
    merged_shards(&folder, 3).exits(0).gets("AC AC AC | AC WA SKIP");

    folder.write("data/secret/testdata.yaml", "on_reject: continue");
    folder.judge("").exits(1).gets("AC AC AC | AC WA RE");
    folder.write("submissions/wrong_answer/w.sh", "echo 0");
    folder.judge("").exits(0).gets("AC AC AC | WA SKIP SKIP");
    folder.write("data/testdata.yaml", "on_reject: continue");
    folder.write("data/secret/testdata.yaml", "on_reject: break");
    folder.judge("").exits(0).gets("AC AC AC | WA WA SKIP");
}

#[test]
fn a_break_hides_nothing_of_a_submission_that_fails() {
    package("")
        .with("data/testdata.yaml", "on_reject: break")
        .with("submissions/accepted/b.sh", "echo 0")
        .with("submissions/wrong_answer/w.sh", "exit 1")
        .judge("")
        .exits(1)
        .gets("AC AC AC | WA WA WA | RE RE RE");
}

#[test]
fn a_message_is_looked_for_in_all_of_the_judge_s_message_and_nowhere_else() {
    for (validator, code) in [
        ("(seq 2000; printf 'too\\tbig') > $3/judgemessage.txt", 0),
        ("printf 'Too\\tbig' > $3/judgemessage.txt", 1),
        ("printf 'too\\tbig' > $3/teammessage.txt", 1),
        ("printf 'too\\tbig' >&2", 1),
    ] {
        let folder = package(NEW)
            .with(
                "output_validator/v.sh",
                format!("cmp -s - $2 || exit 43; grep -q 3 $1 && {validator}; exit 42"),
            )
            .with("submissions/submissions.yaml", r#"accepted/a.c: {message: "too\tbig"}"#);
        folder.run("").exits(code);
        merged_shards(&folder, 2).exits(code);
    }
    let without_validator =
        package(NEW).with("submissions/submissions.yaml", "accepted: {message: a}");
    without_validator.run("").exits(1).says("the default validator leaves none");
}

#[test]
fn a_lower_bound_may_not_time_out() {
    let folder = package(NEW).with("submissions/odd/t.c", c("BURN(2000);"));
    for (usage, code) in [("upper", 0), ("lower", 1)] {
        folder
            .write("submissions/submissions.yaml", format!("odd: {{use_for_time_limit: {usage}}}"));
        folder.run("odd/t.c -t 0.1 --case sample").exits(code);
    }
}

#[test]
fn a_comment_counts_in_any_file_and_keeps_the_folder_s_rule() {
    let comment = "# @EXPECTED_RESULTS@: WRONG-ANSWER\n";
    let folder = package(NEW).with("submissions/odd/two/main.py", PRODUCT_PY);
    folder.write("submissions/odd/two/notes.py", comment);
    folder.judge("").exits(0).gets("AC AC AC | AC WA WA");
    folder.with("submissions/brute_force/w.py", format!("{comment}{PRODUCT_PY}")).run("").exits(1);
}

#[test]
fn the_size_of_the_code_and_of_all_output_is_limited() {
    let padded = format!("{}/*{}*/", sum_c(), " ".repeat(2048));
    package("limits: {code: 2}")
        .with("submissions/accepted/big.c", padded)
        .judge("")
        .exits(1)
        .gets("AC AC AC | CE");
    let chatty = "head -c 1100000 /dev/zero >&2; echo 4";
    for (version, verdict) in [(NEW, "OLE"), ("", "AC")] {
        let folder = package(&format!("{version}limits: {{output: 1}}")).with("b.sh", chatty);
        folder.judge("b.sh --case sample -t 5").gets(verdict);
    }
}
