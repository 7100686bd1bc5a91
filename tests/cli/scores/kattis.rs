use super::*;

const NEW: &str = "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}\n";
const LEGACY: &str = "type: scoring\nlimits: {time_limit: 5}\n";

/// As `echo_task`: a sample 1, secret/a with 2 and 3, and secret/b with 100 and 200.
fn package(yaml: &str, settings: &[(&str, &str)]) -> Folder {
    let folder = Folder::new().with("problem.yaml", yaml).with("submissions/accepted/a.sh", "cat");
    let names = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"];
    for (name, n) in names.iter().zip([1, 2, 3, 100, 200]) {
        for kind in ["in", "ans"] {
            folder.write(&format!("data/{name}.{kind}"), format!("{n}\n"));
        }
    }
    let file = if yaml.starts_with(NEW) { "test_group.yaml" } else { "testdata.yaml" };
    for (group, keys) in settings {
        folder.write(&format!("data/{group}/{file}"), keys);
    }
    folder
}

/// As olympiads set it up.
const SUBTASKS: [(&str, &str); 5] = [
    ("", "{on_reject: continue, range: 0 100, grader_flags: ignore_sample}"),
    ("sample", "{accept_score: 0, grader_flags: first_error}"),
    ("secret", "grader_flags: first_error accept_if_any_accepted"),
    ("secret/a", "{on_reject: break, accept_score: 30, grader_flags: min}"),
    ("secret/b", "{on_reject: break, accept_score: 70, grader_flags: min}"),
];

#[test]
fn a_legacy_group_ends_at_its_first_failure() {
    let folder = package(LEGACY, &SUBTASKS)
        .with("submissions/partially_accepted/b.sh", right_if("-gt 2"))
        .with("submissions/wrong_answer/c.sh", right_if("-eq 1"));
    let ran = folder.judge("");
    ran.exits(0).gets("AC AC AC AC AC | WA WA SKIP AC AC | AC WA SKIP WA SKIP").scores("100 70 0");
    ran.groups("sample=0 secret/a=30 secret/b=70 secret=100");
}

#[test]
fn the_default_grader_s_flags_decide() {
    // The solution fails only secret/a/2.
    for (keys, score) in [
        ("{}", "0"),
        ("grader_flags: always_accept", "4"),
        ("{on_reject: continue, grader_flags: always_accept, reject_score: -2}", "2"),
        ("grader_flags: avg always_accept", "0.875"),
        (
            "{on_reject: continue, grader_flags: min max accept_if_any_accepted, accept_score: 7}",
            "7",
        ),
        ("{on_reject: continue, grader_flags: ignore_sample always_accept}", "3"),
    ] {
        package(LEGACY, &[("", keys)]).with("x.sh", right_if("-ne 3")).judge("x.sh").scores(score);
    }
}

#[test]
fn a_legacy_validator_s_score_is_checked() {
    let judged = |validation: &str, validator: &str| {
        package(&format!("{LEGACY}validation: {validation}"), &SUBTASKS)
            .with("output_validators/v.sh", validator)
            .judge("")
    };
    let giving = |text: &str| format!("printf -- '{text}' > $3/score.txt; exit 42");
    judged("custom score", &giving(r"12.5\r\n"))
        .exits(0)
        .scores("25")
        .says("scores only 25 of 100");
    for (validation, validator, words) in [
        ("custom score", "exit 42".into(), "with no score, but the case needs a score"),
        ("custom score", giving("nan"), "`nan` in score.txt, which is not a number"),
        ("custom score", giving(""), "which is not a number"),
        ("custom score", giving("1 2"), "which is not a number"),
        ("custom score", giving("1").replace("42", "43"), "writes score.txt, but rejects"),
        ("custom score", giving("60"), "the group secret scores 120, but its range is 0 to 100"),
        ("custom", giving("1"), "the case is all or nothing"),
    ] {
        let ran = judged(validation, &validator);
        assert_eq!(ran.exits(2).scores("-").says(words).json()["solutions"][0]["verdict"], "JE");
    }
}

#[test]
fn a_custom_grader_gives_a_group_s_result() {
    let folder = |grader: &str| {
        package(LEGACY, &[("", "{grading: custom, grader_flags: 2}")]).with("graders/g.sh", grader)
    };
    let doubling = folder("awk -v k=$1 '$1 == \"AC\" { s += $2 } END { print \"AC\", k * s }'");
    doubling.judge("").exits(0).scores("36").groups("sample=2 secret/a=4 secret/b=4 secret=16");
    doubling.shell("cpjudge --json r.json >&2; cpjudge report r.json --json -").scores("36");
    doubling.commit();
    let shards = "for k in 1 2; do cpjudge --base main --shard $k/2 --json $k.json; done >&2";
    let merge = format!("{shards}; cpjudge report 1.json 2.json --json -");
    doubling.shell(&merge).exits(0).scores("36");
    doubling.shell(&format!("rm data/secret/b/2.*; {merge}")).exits(1).says("36 → 28");
    for grader in ["echo AC", "echo JE 0", "echo AC inf", "echo AC 1; exit 1", "echo AC 1 2"] {
        folder(grader).judge("").exits(2).scores("-").says("the grader g.sh");
    }
    package(LEGACY, &[("", "grading: custom")]).run("").exits(2).says("one program in graders/");
}

#[test]
fn a_grader_s_rejection_stands_even_if_every_case_is_accepted() {
    let folder = package(LEGACY, &[("", "grading: custom")])
        .with("graders/g.sh", "echo WA 5")
        .with("submissions/wrong_answer/b.sh", "cat");
    folder.judge("accepted/a.sh").exits(1).scores("0").says("but the grader gives WA");
    folder.run("wrong_answer/b.sh").exits(0).says("1 failed as expected");
}

#[test]
fn a_lower_score_can_be_the_better_one() {
    let yaml = format!("{LEGACY}validation: custom score\ngrading: {{objective: min}}");
    let validator = "read n; [ $n = 0 ] && exit 43; echo $n > $3/score.txt; exit 42";
    let folder = package(&yaml, &[]).with("output_validators/v.sh", validator);
    folder.judge("accepted/a.sh -c 'echo 0'").scores("306 -");
    folder.run("--json old.json").exits(0);
    let folder = folder.with("submissions/accepted/a.sh", "echo 1");
    folder.run("--baseline old.json").exits(0).says("better score  accepted/a.sh: 306 → 5");
}

#[test]
fn later_groups_aggregate_and_may_require_others() {
    let folder = |b: &str| {
        package(NEW, &[("secret/a", "max_score: 30"), ("secret/b", b)])
            .with("x.sh", right_if("-ne 200"))
            .with("y.sh", right_if("-ne 2"))
            .with("z.sh", right_if("-ne 1"))
    };
    for (b, scores) in [
        ("max_score: 70", "30 70 100"),
        ("{max_score: 70, score_aggregation: sum}", "65 70 100"),
        ("{max_score: 70, require_pass: secret/a}", "30 0 100"),
        ("{max_score: 70, require_pass: [sample]}", "30 70 30"),
        ("scoring: {score: 70, aggregation: min}", "30 70 100"),
    ] {
        folder(b).judge("x.sh y.sh z.sh").scores(scores);
    }
    package(NEW, &[]).with("x.sh", right_if("-ne 200")).judge("x.sh").scores("75");
    for (b, words) in [
        ("max_score: 80", "the group secret scores 110"),
        ("{}", "a pass-fail group needs a max_score"),
        ("max_score: many", "max_score is a number, not many"),
        ("{max_score: 70, require_pass: secret/b}", "circle: secret/b → secret/b"),
        ("{max_score: 70, require_pass: a}", "secret/b requires a, which is not a group"),
        ("{max_score: 70, accept_score: 1}", "two ways of scoring"),
    ] {
        folder(b).run("").exits(2).says(words);
    }
    package(NEW, &[("secret/a", "max_score: 30")]).run("").exits(2).says("both groups and cases");
    package(LEGACY, &[("secret/c", "{}")]).run("").exits(2).says("the group secret/c has no case");
}

#[test]
fn a_later_validator_s_score_must_fit_its_case() {
    let both = "echo 1 > $3/score.txt; echo 1 > $3/score_multiplier.txt";
    for (secret, validator, score) in [
        ("{}", "echo 0.5 > $3/score_multiplier.txt", "50"),
        ("{}", "echo 10 > $3/score.txt", "40"),
        ("score_aggregation: min", "echo 26 > $3/score.txt", "26"),
        ("max_score: unbounded", "cat > $3/score.txt", "305"),
        ("{}", "echo 26 > $3/score.txt", "-"),
        ("{}", "echo -1 > $3/score.txt", "-"),
        ("{}", "echo 1.5 > $3/score_multiplier.txt", "-"),
        ("{}", both, "-"),
        ("max_score: unbounded", ":", "-"),
        ("max_score: unbounded", "echo 1 > $3/score_multiplier.txt", "-"),
        ("score_aggregation: pass-fail", "echo 1 > $3/score.txt", "-"),
    ] {
        let folder = package(NEW, &[("secret", secret)]);
        let ran = folder.with("output_validator/v.sh", format!("{validator}; exit 42")).judge("");
        ran.scores(score).exits(if score == "-" { 2 } else { 0 });
    }
}

#[test]
fn submissions_yaml_asks_for_scores() {
    let groups = [("secret/a", "max_score: 30"), ("secret/b", "max_score: 70")];
    for (rule, code) in [
        ("score: 30", 0),
        ("score: [0, 29]", 1),
        ("secret/a: {score: 30}, secret/b: {score: 0}", 0),
        ("secret/b: {score: 70}", 1),
        ("secret/c: {score: 0}", 2),
        ("score: [1, 2, 3]", 2),
    ] {
        package(NEW, &groups)
            .with("submissions/other/x.sh", right_if("-lt 100"))
            .with("submissions/submissions.yaml", format!("other/x.sh: {{{rule}}}"))
            .run("")
            .exits(code);
    }
}

#[test]
fn a_case_that_is_linked_into_another_group_runs_once_and_is_validated_for_each() {
    let groups = [
        ("secret/a", "{max_score: 30, score_aggregation: min}"),
        ("secret/b", "{max_score: 70, score_aggregation: min, input_validator_args: [b]}"),
    ];
    let folder = package(NEW, &groups).with(
        "output_validator/v.sh",
        "[ $(cat) = 2 ] && echo 0.5 > $3/score_multiplier.txt; exit 42",
    );
    folder.shell("cd data/secret/b; ln -s ../a/1.in 3.in; ln -s ../a/1.ans 3.ans").exits(0);
    folder.write("x.sh", format!("tee -a {}", folder.path("log").display()));
    folder.judge("x.sh").exits(0).scores("50");
    assert_eq!(folder.read("log").lines().count(), 5);
    let folder = folder.with("input_validators/v.sh", "[ $1$(cat) = b2 ] || exit 42");
    folder.judge("x.sh").exits(2).gets("AC AC AC AC AC JE");
}
