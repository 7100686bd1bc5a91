//! What was released keeps working. `tests/fixtures/released/README.md` describes the files.

use super::snapshot::{assert_snapshot, transcript, without_measurements};
use crate::support::*;
use serde_json::Value;

const WHOLE_REPORTS: [&str; 6] = ["run", "compare", "bench", "recursive", "baseline", "base"];
const SHARDS: &str = "shard-1.json shard-2.json shard-3.json";
const COMPARE: &str =
    "compare solutions/right.sh solutions/loose.c solutions/product.sh solutions/crash.c";

fn copy_of(fixture: &str) -> Folder {
    let folder = Folder::new();
    folder.shell(&format!(r#"cp -r "$REPOSITORY/tests/fixtures/released/{fixture}/." ."#)).exits(0);
    folder
}

fn problem(name: &str) -> Folder {
    copy_of(&format!(".problems/{name}"))
}

fn stored_report(name: &str) -> Value {
    let file = format!("{REPOSITORY}/tests/fixtures/released/reports/{name}.json");
    serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap()
}

/// Every field of the old value is in the new one, unchanged. The new one may have more fields.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{place}.{key} is lost"));
                assert_keeps(old, new, &format!("{place}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place} has changed"),
    }
}

/// The report with all that differs between two runs masked.
fn unmeasured(mut report: Value) -> Value {
    fn mask(key: &str, value: &mut Value) {
        match (key, &mut *value) {
            ("cpu_ms" | "wall_ms" | "elapsed_ms" | "memory_kib", Value::Number(_))
            | ("fingerprint", Value::String(_)) => *value = "masked".into(),
            // A stored compiler's message names its source without the folder.
            ("message", Value::String(text)) => {
                *text = without_measurements(text.strip_prefix("solutions/").unwrap_or(text));
            }
            // That commit suggested a key for `colour`, however unlike it was.
            ("", Value::String(text)) => *text = text.replace("; did you mean `source`?", ""),
            (_, Value::Array(items)) => items.iter_mut().for_each(|item| mask("", item)),
            (_, Value::Object(fields)) => {
                fields.remove("rerun_alone");
                fields.iter_mut().for_each(|(key, field)| mask(key, field));
            }
            _ => {}
        }
    }
    mask("", &mut report);
    report
}

#[track_caller]
fn assert_like_stored(name: &str, report: Value) {
    assert_keeps(&unmeasured(stored_report(name)), &unmeasured(report), name);
}

/// Runs the commands in turn. The width keeps a matrix in one piece, whatever its figures are.
fn masked_output(folder: &Folder, commands: &[&str]) -> String {
    #[allow(clippy::disallowed_methods, reason = "these tests do not run on Windows")]
    let root = folder.path("").canonicalize().unwrap();
    let name = root.file_name().unwrap().to_str().unwrap();
    let run = |arguments: &&str| {
        let ran = Ran::of(folder.command(arguments).env("COLUMNS", "300"));
        let text = without_measurements(&transcript(arguments, &ran));
        text.replace(root.to_str().unwrap(), "FOLDER").replace(name, "FOLDER")
    };
    commands.iter().map(run).collect()
}

/// Each stored run: its name, and the files to give to `cpjudge report`.
fn stored_runs() -> impl Iterator<Item = (&'static str, String)> {
    let whole = WHOLE_REPORTS.into_iter().map(|name| (name, format!("{name}.json")));
    whole.chain([("shards", SHARDS.into())])
}

#[test]
fn stored_reports_lose_nothing_when_written_again() {
    let folder = copy_of("reports");
    for name in WHOLE_REPORTS {
        let written = folder.judge(&format!("report {name}.json")).exits(1).json();
        assert_keeps(&stored_report(name), &written, name);
    }
}

#[test]
fn stored_shards_merge_into_the_whole_run() {
    let folder = copy_of("reports");
    assert_like_stored("run", folder.judge(&format!("report {SHARDS}")).exits(1).json());
    folder.run("report shard-1.json shard-3.json").exits(2).says("shard 2/3 is missing");
}

#[test]
fn what_7a08a95_stored_opens_merges_and_serves_as_a_baseline() {
    let folder = copy_of("7a08a95");
    let verdicts = "AC WA WA WA | AC AC AC AC | WA WA WA WA";
    for files in ["run.json", "shard-2.json shard-1.json", "only-made.json only-stored.json"] {
        folder.judge(&format!("-C reports report {files}")).exits(1).gets(verdicts);
    }
    // Its digests of the cases still tell an old failure from one on an edited case.
    let against = "-C .problem --baseline ../reports/run.json";
    folder.judge(against).exits(0).gets(verdicts);
    folder
        .with(".problem/cases/secret/2.in", "7 5\n")
        .run(against)
        .exits(1)
        .says("new and failing");
}

#[test]
fn stored_reports_render_to_the_terminal() {
    let folder = copy_of("reports");
    for (name, files) in stored_runs() {
        for (style, flags) in [("plain", ""), ("verbose", " -v"), ("colour", " --color always")] {
            let arguments = format!("report {files}{flags}");
            let printed = transcript(&arguments, &folder.run(&arguments));
            assert_snapshot(&format!("{name}/{style}.txt"), &printed);
        }
    }
}

#[test]
fn stored_reports_render_to_markdown_junit_and_annotations() {
    let folder = copy_of("reports");
    for (name, files) in stored_runs() {
        let mut command = folder.command(&format!("report {files} --markdown md --junit xml"));
        let ran = Ran::of(command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", name));
        let lines = ran.exits(1).stdout.split_inclusive('\n');
        let annotations: String = lines.filter(|line| line.starts_with("::")).collect();
        assert_snapshot(&format!("{name}/annotations.txt"), &annotations);
        assert_snapshot(&format!("{name}/report.md"), &folder.read("md"));
        assert_snapshot(&format!("{name}/junit.xml"), &folder.read("xml"));
        assert_eq!(folder.read(name), folder.read("md"), "the step summary of {name}");
    }
}

/// Scripts draw the page from its data, and the browser tests cover those.
#[test]
fn stored_reports_give_the_page_the_same_data() {
    let folder = copy_of("reports");
    for name in WHOLE_REPORTS {
        let page = folder.run(&format!("report {name}.json --html -")).exits(1).stdout.clone();
        let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
        let (data, _) = rest.split_once("</script>").unwrap();
        let [report, rulings]: [Value; 2] = serde_json::from_str(data).unwrap();
        assert_keeps(&stored_report(name), &report, name);
        assert_snapshot(&format!("{name}/page-rulings.json"), &format!("{rulings:#}\n"));
    }
}

/// A unit test in `src/cli/mod.rs` parses the other released command lines.
#[test]
fn the_options_for_a_folder_the_help_and_the_version_still_work() {
    let folder = Folder::new();
    folder.run("-C absent run").exits(2).says("-C absent needs a folder");
    for line in ["-h", "--help", "help", "help run", "run -h"] {
        folder.run(line).exits(0).says("Usage: cpjudge");
    }
    for line in ["-V", "--version"] {
        folder.run(line).exits(0).says(env!("CARGO_PKG_VERSION"));
    }
}

#[test]
fn a_run_gives_the_same_output_and_report() {
    let folder = problem("sum");
    let commands = ["--json run.json", "solutions/wrong_answer/absolute.sh --case secret -t 1"];
    assert_snapshot("live/run.txt", &masked_output(&folder, &commands));
    assert_like_stored("run", serde_json::from_str(&folder.read("run.json")).unwrap());
}

#[test]
fn a_shard_takes_the_same_cases() {
    assert_like_stored("shard-2", problem("sum").judge("--shard 2/3").exits(1).json());
}

#[test]
fn a_stored_report_serves_as_a_baseline() {
    let folder = problem("sum").with("run.json", stored_report("run").to_string());
    folder.write("solutions/right.sh", folder.read("solutions/product.sh"));
    let commands = [
        "solutions/product.sh --baseline run.json",
        "solutions/right.sh solutions/product.sh --baseline run.json",
    ];
    assert_snapshot("live/baseline.txt", &masked_output(&folder, &commands));
}

#[test]
fn compare_gives_the_same_output_and_report() {
    let folder = problem("sum");
    let printed = masked_output(&folder, &[&format!("{COMPARE} --json compare.json")]);
    assert_snapshot("live/compare.txt", &printed);
    assert_like_stored("compare", serde_json::from_str(&folder.read("compare.json")).unwrap());
}

#[test]
fn a_recursive_run_gives_the_same_output_and_report() {
    let folder = copy_of(".problems");
    std::fs::remove_dir_all(folder.path("sum")).unwrap();
    assert_snapshot(
        "live/recursive.txt",
        &masked_output(&folder, &["--recursive --json all.json"]),
    );
    assert_like_stored("recursive", serde_json::from_str(&folder.read("all.json")).unwrap());
}

#[test]
fn accept_gives_the_same_output_and_answers() {
    let folder = problem("sum").with("pairs/new.in", "5 -6\n");
    let commands = [
        "solutions/right.sh --case new",
        "accept solutions/crash.c",
        "accept solutions/right.sh",
        "accept solutions/right.sh",
        "accept solutions/product.sh --case sample --force",
    ];
    assert_snapshot("live/accept.txt", &masked_output(&folder, &commands));
    assert_eq!(folder.read("pairs/new.out"), "sum\n-1\n");
    assert_eq!(folder.read("pairs/sample/2.out"), "sum\n2\n");
}

#[test]
fn stress_gives_the_same_output_and_case() {
    let folder = problem("sum");
    let commands =
        ["stress solutions/loose.c --runs 3 -j 1", "stress solutions/product.sh --runs 3 -j 1"];
    assert_snapshot("live/stress.txt", &masked_output(&folder, &commands));
    assert_eq!(folder.read("pairs/stress/seed-1.in"), "0 1\n");
    assert_eq!(folder.read("pairs/stress/seed-1.out"), "sum\n1\n");
}

#[test]
fn a_checker_and_a_configured_language_give_the_same_output() {
    let commands = ["-v", "solutions/first.dash --debug --compare tokens"];
    assert_snapshot("live/checker.txt", &masked_output(&problem("split"), &commands));
}

#[test]
fn an_interactive_problem_gives_the_same_output() {
    assert_snapshot("live/interactive.txt", &masked_output(&problem("guess"), &["-v", "compare"]));
}

#[test]
fn a_kattis_package_gives_the_same_output() {
    let commands = ["-v", "submissions/accepted/rough.sh -t 3 -m 100 --tolerance 0.5"];
    assert_snapshot("live/kattis.txt", &masked_output(&problem("package"), &commands));
}

#[test]
fn mistakes_get_the_same_messages() {
    let folder = copy_of(".problems")
        .with("no-cases/a.sh", "echo 3\n")
        .with("no-solutions/cases/1.in", "1 2\n")
        .with("no-solutions/cases/1.out", "3\n")
        .with("bad-key/cpjudge.toml", "name = 'a'\ntimelimit = 1\n")
        .with("bad-value/cpjudge.toml", "memory-limit = 'plenty'\n")
        .with("bad-language-key/cpjudge.toml", "[languages.c]\nflag = '-O2'\n")
        .with("sum/pairs/invalid.in", "one two\n")
        .with("sum/pairs/invalid.out", "sum\n3\n");
    let commands = [
        "-C no-cases",
        "-C no-solutions",
        "-C bad-key",
        "-C bad-value",
        "-C bad-language-key",
        "-C sum --case sampel",
        "-C sum absent.c",
        "-C sum solutions/skipped.absent --case sample",
        "-C sum solutions/right.sh --case invalid",
        "-C sum solutions/right.sh --cases absent",
        "-C sum solutions/right.sh --checker absent.c",
        "-C sum compare solutions/right.sh",
        "-C split accept",
        "report sum/cpjudge.toml",
    ];
    assert_snapshot("live/mistakes.txt", &masked_output(&folder, &commands));
}
