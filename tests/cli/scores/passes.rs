use super::*;

/// Pass 1 gets `encode 5`. Pass 2 gets `decode` and what pass 1 said, and must say 5.
const VALIDATOR: &str = r#"
read step value < $1
if [ $step = encode ]; then
  echo $value > $3/secret; echo "decode $said" > $3/nextpass.in; exit 42
fi
[ "$said" = $(cat $3/secret) ] && exit 42; exit 43"#;
const HONEST: &str = "read step n; [ $step = encode ] && echo $((n + 1)) || echo $((n - 1))";

fn package(kinds: &str, validator: &str) -> Folder {
    let yaml =
        format!("problem_format_version: 2025-09\ntype: [{kinds}]\nlimits: {{time_limit: 1}}");
    let listening = if kinds.contains("interactive") { "cat $1; read said" } else { "read said" };
    Folder::new()
        .with("problem.yaml", yaml)
        .with("data/secret/1.in", "encode 5\n")
        .with("data/secret/1.ans", "")
        .with("output_validator/v.sh", format!("{listening}\n{validator}"))
        .with("submissions/accepted/a.sh", HONEST)
}

#[test]
fn only_the_validator_s_files_reach_the_next_pass() {
    let smuggler =
        "read step n; if [ $step = encode ]; then echo $n | tee kept $TMPDIR/kept2; fi >&2
        cat kept $TMPDIR/kept2 || echo 0";
    for kinds in ["multi-pass", "multi-pass, interactive"] {
        let folder = package(kinds, VALIDATOR)
            .with("submissions/wrong_answer/b.sh", smuggler)
            .with("submissions/run_time_error/c.sh", "read step n; echo 5; [ $step = encode ]");
        let ran = Ran::of(folder.command("--json -").env("CI", "true"));
        ran.exits(0).gets("AC | RE | WA").says("in pass 2: exit code 1").says("up to 2 passes");
    }
}

#[test]
fn the_sandbox_closes_the_other_ways_between_passes() {
    let folder = package("multi-pass", VALIDATOR);
    let hidden = folder.path("hidden");
    let smuggler = "read step n; [ $step = encode ] && echo $n > $0 && echo 0 || cat $0 || echo 0";
    folder.write("x.sh", smuggler.replace("$0", hidden.to_str().unwrap()));
    folder.judge("accepted/a.sh x.sh --sandbox").gets("AC | WA");
}

#[test]
fn limits_hold_for_each_pass() {
    let slow = c(r#"char s[9]; int n; scanf("%s %d", s, &n); BURN(300); printf("%d", n);"#);
    let ran = package("multi-pass", VALIDATOR).with("x.c", slow).judge("x.c -t 0.5");
    assert!(ran.exits(0).result()["cpu_ms"].as_f64().unwrap() > 250.0);
}

#[test]
fn the_last_pass_gives_the_score() {
    let validator = VALIDATOR.replace("] && exit 42", "] && echo 40 > $3/score.txt && exit 42");
    package("multi-pass, scoring", &validator).judge("").exits(0).scores("40");
}

#[test]
fn a_validator_that_breaks_the_rules_of_passes_is_at_fault() {
    for (validator, words) in [
        ("echo a 1 > $3/nextpass.in; exit 42", "wants more than 2 passes"),
        ("echo a 1 > $3/nextpass.in; exit 43", "writes nextpass.in, but rejects"),
        ("mkdir $3/nextpass.in; exit 42", "not a plain file"),
    ] {
        package("multi-pass", validator).judge("").exits(2).gets("JE").says(words);
    }
}
