//! `generators/generators.yaml`.

use super::{ECHO_PY, ECHO_SH, edit, listing, runs};
use crate::support::{Folder, PRODUCT_SH, SUM_SH};

const YAML: &str = "generators/generators.yaml";

fn package(generators: &str) -> Folder {
    Folder::new()
        .with(
            "problem.yaml",
            "problem_format_version: 2025-09\nlimits: {time_limit: 2}\nconstants: {most: 9}",
        )
        .with(YAML, generators)
        .with("generators/echo.sh", ECHO_SH)
        .with("input_validators/short.sh", "read line; exit $((${#line} < 30 ? 42 : 43))")
        .with("submissions/accepted/sum.sh", SUM_SH)
        .with("submissions/wrong_answer/product.sh", PRODUCT_SH)
}

fn inputs(folder: &Folder) -> Vec<String> {
    folder.run("generate --out .out").exits(0);
    listing(folder, ".out/data").into_iter().filter(|file| file.contains(".in=")).collect()
}

#[test]
fn cases_are_named_and_numbered_as_bapctools_does_it() {
    let folder = package(
        "data:
  invalid_input:
    data:
      - long: {in: x, count: 4}
  sample:
    data:
      - '': {in: 1 2, ans: '3'}
      - kept: {copy: manual/kept}
      - shown: {interaction: '<1'}
  secret:
    data:
      - few:
          data:
            - ~: echo.sh 1 {{most}}
            - run: {generate: 'echo.sh 2 {count}', count: 9..=10}
      - more:
          include: [sample, few]
          data:
            odd: {generate: 'echo.sh 3 {count}', count: [7, 11]}
",
    )
    .with("generators/manual/kept.in", "4 4\n");
    let expected = "sample/01.in=1 2, sample/02-kept.in=4 4, \
        secret/1-few/04.in=1 9, secret/1-few/05-run-09.in=2 9, secret/1-few/06-run-10.in=2 10, \
        secret/2-more/01.in=1 2, secret/2-more/02-kept.in=4 4, secret/2-more/04.in=1 9, \
        secret/2-more/05-run-09.in=2 9, secret/2-more/06-run-10.in=2 10, \
        secret/2-more/odd-11.in=3 11, secret/2-more/odd-7.in=3 7";
    assert_eq!(inputs(&folder).join(", "), expected);
    assert_eq!(folder.read(".out/data/sample/02-kept.ans"), "8\n");
    folder.run("").exits(0).says("1 solution passed, 1 failed as expected");
    assert!(!folder.has("data"));
}

#[test]
fn seeds_follow_from_the_salt_the_count_and_the_command() {
    let folder = package(
        "random_salt: abc
data:
  secret:
    data:
      a: echo.sh  1 {seed}
      b: {generate: 'echo.sh {count} {seed:7}', count: 2, random_salt: '1.0'}
      c: {generate: 'picky.py 0 {seed}', retries: 3}
",
    );
    let seed = |text: &str| -> u32 {
        let hash = format!("int(hashlib.sha512(b'{text}').hexdigest(), 16) % 2**31");
        folder
            .shell(&format!("python3 -c \"import hashlib; print({hash})\""))
            .text
            .trim()
            .parse()
            .unwrap()
    };
    let third_try = seed("abcpicky.py 0 {seed}") + 2;
    folder.write("generators/picky.py", format!("{ECHO_PY}assert sys.argv[2] == '{third_try}'"));
    let expected = [
        format!("secret/a.in=1 {}", seed("abcecho.sh  1 {seed}")),
        format!("secret/b-1.in=1 {}", seed("1.0echo.sh 1 {seed:7}")),
        format!("secret/b-2.in=2 {}", seed("1.0:1echo.sh 2 {seed:7}")),
        format!("secret/c.in=0 {third_try}"),
    ];
    assert_eq!(inputs(&folder), expected);
}

#[test]
fn answers_come_from_the_entry_the_generator_or_the_named_solution() {
    let folder = package(
        "solution: /submissions/wrong_answer/product.sh
generators:
  both: [lib/main.py, lib/words.txt]
data:
  secret:
    data:
      given: {generate: echo.sh 1 1, ans: '{{most}}'}
      named: echo.sh 3 4
      own: {generate: echo.sh 3 5, solution: /submissions/accepted/sum.sh}
      written: both {name}
",
    )
    .with("generators/lib/main.py", "import sys\nfor kind in '.in', '.ans': open(sys.argv[1] + kind, 'w').write(open('words.txt').read())")
    .with("generators/lib/words.txt", "7 7\n");
    folder.run("generate --out .out").exits(0);
    let answers = ["given", "named", "own", "written"]
        .map(|name| folder.read(&format!(".out/data/secret/{name}.ans")));
    assert_eq!(answers, ["{{most}}\n", "12\n", "8\n", "7 7\n"]);
}

#[test]
fn settings_in_the_file_hold_and_stale_data_does_not() {
    let folder = package(
        "data:
  secret:
    test_group.yaml: {output_validator_args: [float_absolute_tolerance, 1e1]}
    data:
      near: echo.sh 3 4
      strict: {generate: echo.sh 3 4, yaml: {output_validator_args: []}}
",
    )
    .with("data/secret/near.in", "100 100\n")
    .with("data/secret/near.ans", "0\n")
    .with("data/secret/unlisted.in", "2 2\n")
    .with("data/secret/unlisted.ans", "4\n");
    folder
        .write("generators/echo.sh", format!("echo gen >> {:?}; {ECHO_SH}", folder.path(".runs")));
    let ran = folder.judge("");
    ran.exits(0).gets("AC AC AC | AC WA AC").says("does not list data/secret/unlisted.in");
    assert_eq!(runs(&folder), "gen");
}

#[test]
fn a_derived_time_limit_takes_in_cases_that_are_not_selected() {
    let folder = package("data: {secret: {data: {a: echo.sh 1 2, b: echo.sh 3 4}}}")
        .with("problem.yaml", "");
    folder.judge("--case secret/a").exits(0).gets("AC | WA");
    folder.write("generators/echo.sh", "exit 1");
    folder.run("").exits(2).says("cannot make secret/a").omits("could be timed");
}

#[test]
fn what_is_unsupported_or_broken_is_named() {
    for (entry, message) in [
        ("echo.sh 1000000000000000 1000000000000000", "short.sh refuses the input"),
        ("{generate: echo.sh 1 2, in: 1 2}", "also generates one is not supported"),
        (
            "{generate: echo.sh 1 2, solution: /a.py fast}",
            "`solution` with arguments is not supported",
        ),
        ("{generate: echo.sh 1 2, solution: }", "no solution is set to write its answer"),
        ("{generate: echo.sh 1 2, count: 101}", "1 to 100 cases"),
        ("{generate: echo.sh 1 2, cuont: 5}", "did you mean `count`?"),
        ("{copy: nowhere}", "data/secret/a: it has no input"),
        ("nowhere.py", "nowhere.py does not exist"),
        ("arguments.py", "testcase.yaml is not supported"),
        ("{include: [later]}", "later, which is not an earlier case"),
        ("{data: {'../b': echo.sh 1 2}}", "does not allow the name `../b`"),
    ] {
        let folder = package("data: {secret: {data: {a: ENTRY}}}").with(
            "generators/arguments.py",
            "print(1, 2)\nopen('testcase.yaml', 'w').write('{\"args\": []}')",
        );
        edit(&folder, YAML, "ENTRY", entry);
        folder.run("--recursive").exits(2).says(message);
    }
}

#[test]
fn settings_that_were_taken_back_do_not_linger_in_data() {
    let folder = package("data: {secret: {data: {a: echo.sh 3 4}}}")
        .with("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 100]");
    folder.judge("").gets("AC | WA").says("data/secret/test_group.yaml is not read");
    edit(&folder, YAML, "{data: {a", "{test_group.yaml: {args: [x]}, data: {a");
    folder.run("generate --out .out").exits(0).omits("not read");
    assert_eq!(folder.read(".out/data/secret/test_group.yaml"), r#"{"args":["x"]}"#);
}

#[test]
fn the_model_solution_writes_the_answers() {
    let folder = package("data: {secret: {data: {a: echo.sh 3 4}}}")
        .with("submissions/accepted/first.sh", "echo 0")
        .with("submissions/submissions.yaml", "accepted/sum.sh: {model_solution: true}");
    folder.judge("").exits(1).gets("WA | AC | WA");
}

#[test]
fn a_generator_that_fails_spoils_only_its_own_cases_and_is_told_once() {
    let yaml = "data: {secret: {data: {a: bad.sh 1, b: bad.sh 2, c: echo.sh 1 2, d: ugly.c, e: ugly.c 1}}}";
    let folder = package(yaml)
        .with("generators/bad.sh", "echo no luck >&2; exit 1")
        .with("generators/ugly.c", "?");
    folder.judge("").exits(2).gets("JE JE AC JE JE | JE JE WA JE JE");
    let ran = folder.run("");
    ran.says("1 more case cannot be made either");
    for text in ["no luck", "fails with exit code 1", "ugly.c does not compile"] {
        assert_eq!(ran.text.matches(text).count(), 1, "{text} in:\n{}", ran.text);
    }
    folder.run("--case secret/c").exits(0);
    let mended = package(
        &yaml
            .replace("bad.sh", "echo.sh 3")
            .replace("ugly.c 1", "echo.sh 4 1")
            .replace("ugly.c", "echo.sh 4 4"),
    );
    mended.with("generators/bad.sh", "echo no luck >&2; exit 1").shell(&format!(
        "git init -qb main; git add -A; {} commit -qm a; sed -i 's/echo.sh 3/bad.sh/g' {YAML}; cpjudge --base main",
        crate::support::GIT
    )).exits(2).says("not judged  ").says(": secret/a, secret/b\n").omits("→ JE").omits("judge error");
    folder.run("generate --out .out").exits(2).says("no luck").says("ugly.c does not compile");
}

#[test]
fn a_whole_stored_case_is_judged_where_its_recipe_cannot_run() {
    let stored = |entry: &str| {
        let folder = package(&format!("data: {{secret: {{data: {{a: {entry}}}}}}}"));
        folder.with("data/secret/a.in", "1 3\n").with("data/secret/a.ans", "4\n")
    };
    // These are what a zip from BAPCtools lacks.
    for entry in ["{copy: manual/a}", "trees/gen.py", "folder 5"] {
        let folder = stored(entry);
        folder.shell("CI=1 cpjudge").exits(2).says("may be out of date");
        let zipped = folder.shell("python3 -m zipfile -c .p.zip *; CI=1 cpjudge -C .p.zip");
        zipped.exits(0).says("1 stored case, as in a zip");
    }
    let crashes = stored("{generate: echo.sh 2 2, solution: /generators/bad.sh}");
    crashes.with("generators/bad.sh", "exit 1").run("").exits(2).omits("stored case");
    for entry in ["misspelt.py", "bad.sh", "{generate: echo.sh 1 3, solution: /gone.py}"] {
        let folder = stored(entry).with("generators/bad.sh", "exit 1");
        folder.judge("").exits(0).gets("AC | WA").says("1 stored case, which may be out of date");
        folder.shell("CI=1 cpjudge").exits(2);
        folder.write("data/secret/a.in", "1 3".repeat(20));
        folder.run("").exits(2).says("short.sh refuses");
        folder.shell("rm data/secret/a.ans; cpjudge").exits(2);
    }
    // A generator that runs and makes an invalid input is at fault, whatever is stored.
    stored(&format!("echo.sh {}", "9".repeat(30))).run("").exits(2).says("short.sh refuses");
}

#[test]
fn a_compiled_generator_is_started_from_a_folder_called_generators() {
    let source =
        crate::support::c(r#"if (!strstr(argv[0], "/generators/")) return 1; puts("1 5");"#);
    let folder = package("data: {secret: {data: {a: own.c}}}").with("generators/own.c", source);
    folder.judge("").exits(0).gets("AC | WA");
    folder.judge("--sandbox").exits(0).gets("AC | WA");
}

#[test]
fn yaml_is_read_as_its_tools_read_it() {
    let cases: String = (0..120).map(|n| format!("      c{n:03}: *same\n")).collect();
    let folder = package(&format!(
        "data:\n  secret:\n    data:\n      a: &same echo.sh {{{{most}}}} 1\n{cases}"
    ));
    edit(&folder, "problem.yaml", "{most: 9}", "{most: 1}\nconstants: {most: 1_000}");
    folder.run("generate --out .out --case secret/c119").exits(0);
    assert_eq!(folder.read(".out/data/secret/c119.in"), "1000 1\n");
    edit(&folder, YAML, "c001", "c000");
    folder.run("").exits(2).says("c000");
}
