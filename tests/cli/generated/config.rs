//! `generate` and `count`, the cache of cases, and the `generate` command.

use super::{ECHO_PY, edit, listing, runs, scores, tally};
use crate::support::{Folder, PRODUCT_SH, Ran, SUM_PY, SUM_SH};

const CONFIG: &str = r#"reference = "solutions/sum.sh"
[[groups]]
name = "small"
points = 30
cases = ["1"]
generate = ["make.py 2 2"]
[[groups]]
name = "big"
points = 70
generate = ["make.py 5 {seed}"]
count = 2
"#;

fn problem() -> Folder {
    Folder::sum()
        .with("cpjudge.toml", CONFIG)
        .with("make.py", ECHO_PY)
        .with("solutions/sum.sh", SUM_SH)
}

/// Its generator, validator and reference tally their runs. The reference is not judged.
fn tallying() -> Folder {
    let folder = problem();
    folder.write("make.py", tally(&folder, "gen") + "import helper\n" + ECHO_PY);
    folder.write("helper.py", "");
    folder.write("tools/valid.py", format!("if input() != '1 2': {}", tally(&folder, "val")));
    folder.write("tools/trusted.py", tally(&folder, "ref") + SUM_PY);
    edit(
        &folder,
        "cpjudge.toml",
        "\"solutions/sum.sh\"",
        "\"tools/trusted.py\"\nvalidator = \"tools/valid.py\"",
    );
    folder
}

#[test]
fn groups_generate_their_cases_and_leave_the_folder_as_it_was() {
    let folder = problem().with("solutions/product.sh", PRODUCT_SH);
    let before = folder.snapshot();
    let ran = folder.judge("");
    ran.exits(1).gets("WA AC WA WA | AC AC AC AC");
    assert_eq!(ran.case_names(), ["1", "small/1", "big/1", "big/2"]);
    assert_eq!(scores(&ran), [0.0, 100.0]);
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_run_is_repeated_only_when_something_that_it_depends_on_has_changed() {
    let folder = tallying();
    folder.run("--case big/2").exits(0);
    assert_eq!(runs(&folder), "gen ref val");
    folder.run("").exits(0);
    assert_eq!(runs(&folder), "gen gen ref ref val val");
    for (file, old, new, expected) in [
        ("solutions/sum.sh", "read", ":; read", ""),
        ("helper.py", "", "#", "gen gen gen"),
        ("tools/valid.py", "if", "\nif", "val val val"),
        ("tools/trusted.py", "print", "0; print", "ref ref ref"),
        ("cpjudge.toml", "2 2", "2 3", "gen ref val"),
        ("cpjudge.toml", "count = 2", "count = 3", "gen ref val"),
    ] {
        edit(&folder, file, old, new);
        folder.run("").exits(0);
        assert_eq!(runs(&folder), expected, "after a change to {file}");
    }
}

#[test]
fn a_damaged_case_in_the_cache_is_made_again() {
    let folder = problem().with("solutions/wrong_answer/seven.sh", "echo 7\n");
    let run =
        || Ran::of(folder.command("--json -").env("CPJUDGE_CACHE_DIR", folder.path(".cache")));
    let sound = run().exits(0).verdicts();
    folder.shell("for file in .cache/cases/*/*/answer; do echo 7 > $file; done").exits(0);
    run().exits(0).gets(&sound);
    folder.shell("rm .cache/cases/*/*/printed").exits(0);
    run().exits(0).gets(&sound);
}

#[test]
fn seeds_are_the_same_everywhere_and_whatever_else_is_listed() {
    let folder = problem();
    folder.run("generate --out .before").exits(0);
    edit(&folder, "cpjudge.toml", "[\"make.py 5", "[\"make.py 6 {seed}\", \"make.py 5");
    folder.run("generate --out .out --case big/[34]").exits(0);
    let inputs = [folder.read(".out/big/3.in"), folder.read(".out/big/4.in")];
    assert_eq!(inputs, [folder.read(".before/big/1.in"), folder.read(".before/big/2.in")]);
    assert_eq!(inputs, ["5 502150311\n", "5 139691652\n"]);
}

#[test]
fn what_cannot_be_made_is_exit_2_and_names_the_command() {
    for (file, text, cause) in [
        ("make.py", "raise ValueError('no')", "the generator make.py fails with exit code 1"),
        ("make.py", "print(1, 2)\nexit(3)", "exit code 3"),
        ("make.py", "while True: pass", "runs past its time limit"),
        (
            "tools/valid.py",
            "exit('too even' if input() == '2 2' else 0)",
            "refuses the input: too even",
        ),
        ("tools/trusted.py", "exit(4)", "the reference trusted.py fails with exit code 4"),
    ] {
        let folder = tallying().with(file, text);
        for command in ["", "generate --out .out"] {
            // On a busy machine, the others could meet so short a limit before they fail.
            let limit = if text.contains("while") { "0.2" } else { "10" };
            let ran = folder.run(&format!("{command} --checker-time-limit {limit} --case small"));
            ran.exits(2)
                .says("cannot make small/1 with `make.py 2 2`")
                .says(cause)
                .omits("cannot read");
        }
        assert!(!folder.has(".out"));
    }
}

#[test]
fn empty_cases_earn_no_pass() {
    problem().with("make.py", "pass").run("").exits(2).says("`make.py 2 2`: it prints nothing");
    let folder = tallying().with("tools/trusted.py", "pass").with("solutions/sum.sh", ":");
    folder.run("").exits(2).says("the reference prints nothing on any case");
    folder.run("--case big --shard 1/2").exits(2).says("the reference prints nothing");
}

#[test]
fn a_mistake_in_the_config_is_named() {
    for (old, new, message) in [
        ("reference = \"solutions/sum.sh\"", "", "name a solution as `reference`"),
        ("solutions/sum.sh", "nowhere.py", "nowhere.py does not exist"),
        ("make.py 2 2", "python3 make.py", "the generator python3 does not exist"),
        ("make.py 2 2", "make.py '2", "a quote that is not closed"),
        ("make.py 2 2", "make.py | shuf", "no shell runs it"),
        ("make.py 2 2", "make.py {count}", "only {seed} is filled in"),
        ("count = 2", "count = 0", "`count` must be at least 1"),
        ("count = 2", "count = 9000000000000", "more than 100000 cases"),
        ("generate = [\"make.py 5 {seed}\"]", "", "nothing to `generate`"),
        ("\"big\"", "\"../big\"", "must do for a folder"),
        ("points = 70", "", "the group big is missing `points`"),
    ] {
        let folder = problem();
        edit(&folder, "cpjudge.toml", old, new);
        folder.run("").exits(2).says(message);
    }
    problem().case("small/1", "1 1\n", "2\n").run("").exits(2).says("are called small/1");
}

#[test]
fn groups_without_points_are_pass_fail_and_their_generator_is_no_solution() {
    let config =
        "reference = 'a.py'\n[[groups]]\nname = 'g'\ngenerate = ['make.py 1 {seed}']\ncount = 2";
    let folder =
        Folder::new().with("cpjudge.toml", config).with("make.py", ECHO_PY).with("a.py", SUM_PY);
    let ran = folder.judge("");
    assert!(ran.exits(0).gets("AC AC").json()["solutions"][0]["score"].is_null());
    folder.run("infer").exits(0).says("Inferred from 2 cases");
    folder.write(".other/1.in", "1 1\n");
    folder.write(".other/1.out", "2\n");
    folder.judge("a.py --cases .other").exits(0).gets("AC");
}

#[test]
fn generate_writes_the_set_and_replaces_nothing_unasked() {
    let folder = problem();
    folder.run("generate --out .out --case small").exits(0).says("2 cases: 4 files written");
    assert_eq!(
        listing(&folder, ".out"),
        ["1.in=1 2", "1.out=3", "small/1.in=2 2", "small/1.out=4"]
    );
    folder.write(".out/small/1.out", "mine\n");
    folder.run("generate --out .out").exits(2).says("small/1.out exists and differs");
    assert!(!folder.has(".out/big"));
    folder
        .run("generate --out .out --force")
        .exits(0)
        .says("5 files written to .out, 3 already there");
    assert_eq!(folder.read(".out/small/1.out"), "4\n");
    folder.judge("--cases .out").exits(0).gets("AC AC AC AC");
    folder.run("generate --out .out --force --case small").exits(0).omits("of no case");
    for file in ["gone/1.in", "small/9.out", "notes.md"] {
        folder.write(&format!(".out/{file}"), "1");
    }
    let ran = folder.run("generate --out .out --force");
    ran.exits(0).says(".out still has 2 files of no case: gone/1.in, small/9.out");
    assert!(folder.has(".out/gone/1.in"));
    folder.write(".valid.py", "exit(input() == '1 2')");
    folder
        .run("generate --validator .valid.py")
        .exits(2)
        .says("1: the validator .valid.py refuses");
}

#[test]
fn shards_make_their_own_cases_and_must_agree_on_the_generator() {
    let folder = tallying();
    folder.run("--shard 1/2 --json .1.json").exits(0);
    assert_eq!(runs(&folder), "gen ref val");
    folder.run("--shard 2/2 --json .2.json").exits(0);
    folder.run("report .1.json .2.json").exits(0).says("100/100");
    folder.write("helper.py", "#");
    folder.run("--shard 2/2 --json .2.json").exits(0);
    folder.run("report .1.json .2.json").exits(2);
}

#[test]
fn a_base_commit_gets_its_own_generator_and_reference() {
    let folder = tallying()
        .with("solutions/small.sh", "read a b c; sum=$((a + b + c)); echo $((sum < 9 ? sum : 9))");
    folder.commit();
    folder.run("--base HEAD").exits(0);
    // The same failure on another input is not the one that was there before.
    edit(&folder, "make.py", "sys.argv[1:]", "sys.argv[1:], 1");
    folder.run("--base HEAD").exits(1);
    folder.write("make.py", "exit(1)");
    folder.run("--base HEAD").exits(2).says("cannot make");
}

#[test]
fn a_sandboxed_solution_cannot_reach_a_generated_answer() {
    let cheat = "import glob, os\n\
        cases = os.path.realpath('/proc/self/fd/0').split('/cases/')[0] + '/cases'\n\
        print(sum(len(open(name).read()) for name in glob.glob(cases + '/*/*/answer')) and input() and 4)";
    let folder = problem().with("cheat.py", cheat);
    let run = |flags| {
        let mut command = folder.command(&format!("cheat.py --case small/1 --json - {flags}"));
        Ran::of(command.env("CPJUDGE_CACHE_DIR", folder.path(".cache")))
    };
    run("").exits(0).gets("AC");
    run("--sandbox").exits(1);
    folder.judge("solutions/sum.sh --sandbox").exits(0).gets("AC AC AC AC");
}

#[test]
fn an_edit_to_a_script_that_is_run_as_it_is_makes_new_cases() {
    let folder = problem().with("make", "#!/bin/sh\necho 1 $1\n");
    folder.shell("chmod +x make; rm make.py; sed -i s/make.py/make/ cpjudge.toml").exits(0);
    folder.run("generate --out .before").exits(0);
    edit(&folder, "make", "echo 1", "echo 7");
    folder.run("generate --out .after").exits(0);
    assert_eq!(
        [folder.read(".before/small/1.out"), folder.read(".after/small/1.out")],
        ["3\n", "9\n"]
    );
}

#[test]
fn a_script_that_is_run_as_it_is_runs_once_in_each_run() {
    let config = "reference = 'a.py'\nvalidator = 'tools/valid'\n\
        [[groups]]\nname = 'g'\ngenerate = ['tools/gen', 'tools/gen']";
    let folder = Folder::new().with("cpjudge.toml", config).with("a.py", SUM_PY);
    let start = "#!/usr/bin/env python3\nimport sys\nsys.dont_write_bytecode = True\n\
        from limits import *\n";
    folder.write("tools/gen", format!("{start}{}print(1, N)", tally(&folder, "gen")));
    folder.write("tools/valid", format!("{start}exit(int(input().split()[1]) > MOST)"));
    folder.shell("chmod +x tools/*").exits(0);
    for n in [1, 2] {
        folder.write("tools/limits.py", format!("N = {n}; MOST = 5"));
        folder.run("generate --out .out --force").exits(0);
        assert_eq!(folder.read(".out/g/2.in"), format!("1 {n}\n"));
        assert_eq!(runs(&folder), "gen");
    }
    folder.with("tools/limits.py", "N = 2; MOST = 1").run("").exits(2).says("refuses the input");
}

#[test]
fn helpers_import_from_beside_them_and_make_the_same_case_every_time() {
    let shared = "from lib.words import WORDS\n";
    let folder = tallying()
        .with("lib/words.py", "WORDS = set('abcdefghij')")
        .with("make.py", format!("{shared}import sys\nprint(*WORDS, sys.argv[1])"))
        .with("tools/limits.py", "MOST = 99")
        .with("tools/valid.py", "import limits")
        .with("tools/trusted.py", "import limits\nprint(limits.MOST)");
    edit(&folder, "cpjudge.toml", "5 {seed}", "#. {seed}");
    folder.run("generate --out .out").exits(0);
    assert!(folder.read(".out/big/1.in").ends_with(" #.\n"));
    assert_eq!(folder.read(".out/big/1.in"), folder.read(".out/big/2.in"));
    assert_eq!(folder.read(".out/big/1.out"), "99\n");
}
