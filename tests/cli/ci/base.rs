//! `--base` and `--baseline` excuse a failure only on evidence.

use super::regressions::changes;
use crate::support::*;

const ADD_H: &str = "#define ADD(a, b) (a + b)\n";
const SUBTRACT_H: &str = "#define ADD(a, b) (a - b)\n";

fn with_header(include: &str) -> String {
    format!("#include <stdio.h>\n#include {include}\nint main() {{ printf(\"%d\", ADD(1, 2)); }}")
}

/// Commits the folder, and then what a shell line makes of it.
fn changed(folder: Folder, change: &str) -> Folder {
    folder.commit();
    folder.shell(&format!("cpjudge --json .git/old.json || :; {change}; echo >> notes")).exits(0);
    folder.commit();
    folder
}

/// The commit and the saved run must lead to the same result.
#[track_caller]
fn gives(folder: &Folder, code: i32, said: &str) {
    for against in ["--base HEAD~1", "--baseline .git/old.json"] {
        folder.run(against).exits(code).says(said);
    }
}

#[test]
fn the_base_is_built_from_its_own_headers_however_they_are_reached() {
    let routes = [
        ("echo \"languages.c.flags = '-I lib'\" > cpjudge.toml", "<add.h>", ""),
        ("echo \"languages.c.flags = '-isystem $PWD/lib'\" > cpjudge.toml", "<add.h>", ""),
        ("echo \"languages.c.flags = '-include lib/add.h'\" > cpjudge.toml", "<stddef.h>", ""),
        (
            "mkdir -p .config/cpjudge; echo \"languages.c.flags = '-I $PWD/lib'\" > .config/cpjudge/cpjudge.toml",
            "<add.h>",
            "",
        ),
        ("ln -s $PWD/lib linked", "\"linked/add.h\"", ""),
        (":", "<add.h>", "CPATH=lib"),
        (
            "echo \"languages.c.compile-environment.CPATH = '$PWD/lib'\" > cpjudge.toml",
            "<add.h>",
            "",
        ),
    ];
    for (set_up, include, variables) in routes {
        let folder = Folder::sum().with("a.c", with_header(include)).with("lib/add.h", ADD_H);
        folder.shell(set_up).exits(0);
        folder.commit();
        let judge = |options: &str| {
            folder.shell(&format!("{variables} cpjudge --base main {options} --json -"))
        };
        assert_eq!(changes(judge("").exits(0).omits("timing")), [""; 0], "{set_up}");
        folder.write("lib/add.h", SUBTRACT_H);
        for options in ["", "--sandbox"] {
            assert_eq!(changes(judge(options).exits(1)), ["newly_failing a.c 1"], "{set_up}");
        }
    }
}

#[test]
fn a_base_that_reaches_into_today_s_tree_excuses_nothing() {
    let folder = Folder::sum().with("lib/add.h", ADD_H);
    folder.write("a.c", with_header(&format!("\"{}\"", folder.path("lib/add.h").display())));
    folder.commit();
    folder.write("lib/add.h", SUBTRACT_H);
    folder.run("--base main").exits(1).says("is built or checked with today's lib/add.h");
}

#[test]
fn a_base_that_breaks_on_today_s_files_excuses_nothing() {
    let wrapper = "printf '#!/bin/sh\\nexec gcc -I%s/lib \"$@\"' $PWD > cc.sh; chmod +x cc.sh
        echo \"languages.c.compiler = './cc.sh'\" > cpjudge.toml";
    for (set_up, include) in [
        ("sed -i s@HERE@$PWD@ a.c", "\"HERE/lib/add.h\""),
        ("sed -i s@HERE@../${PWD##*/}@ a.c", "\"HERE/lib/add.h\""),
        ("echo \"#include \\\"$PWD/lib/add.h\\\"\" > near.h", "\"near.h\""),
        ("ln -s lib linked; echo linked > .gitignore", "\"linked/add.h\""),
        (wrapper, "<add.h>"),
    ] {
        let folder = Folder::sum().with("a.c", with_header(include)).with("lib/add.h", ADD_H);
        folder.shell(set_up).exits(0);
        folder.commit();
        folder.run("--base main").exits(0);
        for damage in ["echo oops >>", ": >", "rm"] {
            let ran = folder.shell(&format!("{damage} lib/add.h; cpjudge --base main"));
            assert_eq!(ran.code, Some(1), "{set_up}; {damage}\n{}", ran.text);
        }
    }
}

#[test]
fn a_base_that_runs_on_today_s_files_excuses_nothing() {
    let folder = Folder::sum().with("lib/n", "3");
    folder.write("solutions/a.sh", format!("cat {}", folder.path("lib/n").display()));
    folder.commit();
    folder.with("lib/n", "4").run("--base main").exits(1).says("the path to today's lib/n");

    let folder = Folder::sum().with("solutions/a.sh", SUM_SH).with(".gitignore", "cases");
    folder.shell("mv cases .store; mkdir cases; ln -s ../.store cases/all").exits(0);
    folder.commit();
    folder.with(".store/1.out", "4").run("--base main").exits(1);
}

#[test]
fn the_base_finds_what_lies_beside_the_repository() {
    let folder = Folder::new()
        .with("library/add.h", ADD_H)
        .with("own/1.in", "1 2")
        .with("own/1.out", "3")
        .with("own/a.c", with_header("\"../library/add.h\""))
        .with("own/b.c", with_header("\"../library/add.h\"").replace('2', "5"));
    let commit = "git -c user.name=t -c user.email=t@example.com commit -qm first";
    folder.shell(&format!("cd own; git init -qb main; git add -A; {commit}")).exits(0);
    assert_eq!(changes(folder.judge("-C own --base main").exits(0)), ["still_failing b.c 1"]);
    folder.shell("echo oops >> own/a.c; cpjudge -C own --base main").exits(1).says("a.c: AC → CE");
    assert_eq!(folder.read("library/add.h"), ADD_H);
}

#[test]
fn a_submodule_is_taken_at_the_commit_that_the_base_records() {
    let library = Folder::new().with("add.h", ADD_H);
    library.commit();
    let git = "git -c protocol.file.allow=always -c user.name=t -c user.email=t@example.com";
    let folder = Folder::sum().with("a.c", with_header("\"lib/add.h\""));
    folder
        .shell(&format!(
            "git init -qb main; {git} submodule -q add {} lib",
            library.path("").display()
        ))
        .exits(0);
    let folder =
        changed(folder, &format!("sed -i s/+/-/ lib/add.h; {git} -C lib commit -qam broken"));
    assert_eq!(changes(folder.judge("--base HEAD~1").exits(1)), ["newly_failing a.c 1"]);
    // A clone without it compiles nothing on either side.
    folder
        .shell("git clone -q . .clone; cpjudge -C .clone --base HEAD~1")
        .exits(1)
        .says("lacks the submodule lib");
}

#[test]
fn what_git_does_not_track_comes_from_today_but_new_work_is_new() {
    let folder = Folder::sum()
        .with(".gitignore", "vendor\ncases/made*\n")
        .with("vendor/add.h", ADD_H)
        .with("a.c", with_header("\"vendor/add.h\""))
        .case("made", "2 2", "4");
    folder.commit();
    assert_eq!(changes(folder.judge("--base main").exits(0)), ["still_failing a.c made"]);
    let folder = folder.case("stress/2", "2 3", "5");
    assert_eq!(changes(folder.judge("--base main").exits(1))[0], "new_and_failing a.c stress/2");
    folder.shell("rm -r cases/stress; echo 'echo 0' > b.sh; mkdir solutions; mv b.sh solutions; cpjudge --base main").exits(1);
}

#[test]
fn a_toolchain_that_works_on_neither_side_is_no_excuse() {
    let c_problem = || Folder::sum().with("a.c", sum_c());
    let oops = "echo \"languages.c.flags = '-Oops'\" > cpjudge.toml";
    gives(&changed(c_problem(), oops), 1, "newly failing");
    let folder = c_problem();
    folder.shell(oops).exits(0);
    let folder = changed(folder, ":");
    gives(&folder, 2, "even a trivial c program does not build");
    folder
        .shell("cpjudge --json new.json || :; cpjudge report new.json --baseline .git/old.json")
        .exits(2);
    // Nor does a base that failed for that reason excuse a real mistake.
    gives(&changed(folder, "rm cpjudge.toml; echo oops > a.c"), 1, "newly failing");

    let cannot_start = Folder::sum()
        .with("a.py", SUM_PY)
        .with("cpjudge.toml", "languages.python.flags = '--oops'");
    gives(&changed(cannot_start, ":"), 2, "even a trivial python program fails");
    let unknown = "[languages.mine]\nextensions = ['mine']\nrun = 'sh {dir}/{main}'\n";
    let folder = changed(Folder::sum().with("a.mine", "exit 1").with("cpjudge.toml", unknown), ":");
    gives(&folder, 2, "set `trivial` under [languages.mine]");
    gives(
        &changed(folder.with("cpjudge.toml", format!("{unknown}trivial = ':'")), ":"),
        0,
        "still failing",
    );
}

#[test]
fn a_failure_that_was_really_there_before_is_excused() {
    let folder = Folder::sum()
        .with("a.c", sum_c())
        .with("b.c", "oops")
        .with("c.py", PRODUCT_PY)
        .with("d.py", "(");
    gives(&changed(folder, "sed -i 's/$/\\r/' cases/*"), 0, "still failing  c.py: 1 WA");
}

#[test]
fn changes_to_the_cases_excuse_nothing() {
    let right = || Folder::sum().with("solutions/a.sh", SUM_SH);
    let wrong = || Folder::sum().with("solutions/a.sh", PRODUCT_SH);
    let long = format!("1 2\n{}", "padding\n".repeat(500));
    for (folder, change, said) in [
        (right(), "rm cases/1.out; echo 'echo 0' > solutions/a.sh", "1 AC → NA"),
        (wrong(), "rm cases/1.out", "1 WA → NA"),
        (Folder::new().with("1.in", "").with("solutions/a.sh", ""), ":", "new and failing"),
        (right(), "echo 4 > cases/1.out", "1 AC → WA"),
        (wrong(), "echo 4 > cases/1.out", "new and failing"),
        (
            wrong().case("1", &long, "3"),
            "sed -i '$s/padding/changed/' cases/1.in",
            "new and failing",
        ),
        (wrong(), "echo 1 3 > cases/2.in; echo 4 > cases/2.out", "new and failing  a.sh: 2 WA"),
        (
            right().case("2", "2 2", "4").with("solutions/wrong_answer/w.sh", PRODUCT_SH),
            "rm cases/1.*",
            "no longer caught  wrong_answer/w.sh",
        ),
    ] {
        let folder = changed(folder, change);
        gives(&folder, 1, said);
        for against in ["--base HEAD~1", "--baseline .git/old.json"] {
            let shard = |index| {
                format!("cpjudge {against} --shard {index}/2 --json .git/{index}.json || :")
            };
            let merged = format!("{}; {}; cpjudge report .git/[12].json", shard(1), shard(2));
            folder.shell(&merged).exits(1).says(said);
        }
    }
}

#[test]
fn changes_to_the_settings_and_the_checker_excuse_nothing() {
    let checked = |solution, checker| {
        Folder::sum()
            .with("solutions/a.sh", solution)
            .with("k.sh", checker)
            .with("cpjudge.toml", "checker = 'k.sh'")
    };
    let compares = "cmp -s $2 $3";
    gives(&changed(checked(SUM_SH, compares), "echo 'exit 1' > k.sh"), 1, "newly failing");
    gives(&changed(checked(SUM_SH, "exit 1"), ":"), 1, "the checker rejects the answer file too");
    gives(&changed(checked(SUM_SH, "exit 3"), "echo 'exit 1' > k.sh"), 1, "1 JE → WA");
    gives(&changed(checked(PRODUCT_SH, compares), "echo 'exit 0' > k.sh"), 2, "accepts even");
    let loose =
        Folder::sum().with("solutions/a.sh", "echo 3.01").with("cpjudge.toml", "tolerance = 0.1");
    gives(&changed(loose, "rm cpjudge.toml"), 1, "newly failing");
    let two = Folder::sum().with("a.c", sum_c()).with("b.py", SUM_PY);
    gives(
        &changed(two, "echo \"languages.c.compiler = 'no-such-cc'\" > cpjudge.toml"),
        1,
        "a.c: AC → SKIP",
    );
}

#[test]
fn one_expectation_that_was_not_met_excuses_no_other() {
    let package = || {
        let rules = "odd/w.sh: {sample: {required: [WA]}, secret: {required: [WA]}}";
        let folder = Folder::new()
            .with("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2}")
            .with("submissions/submissions.yaml", rules)
            .with("submissions/accepted/a.sh", SUM_SH)
            .with("submissions/odd/w.sh", "echo 3");
        [("sample/1", 1), ("secret/1", 1), ("secret/2", 2)].iter().fold(
            folder,
            |folder, (name, a)| {
                folder
                    .with(&format!("data/{name}.in"), format!("{a} 2\n"))
                    .with(&format!("data/{name}.ans"), format!("{}\n", a + 2))
            },
        )
    };
    gives(&changed(package(), ":"), 0, "still failing");
    gives(&changed(package(), "rm data/secret/2.*"), 1, "no longer caught");
}

#[test]
fn a_base_that_cannot_be_loaded_excuses_nothing_and_stops_nothing() {
    let package = |solution| {
        Folder::new()
            .with("problem.yaml", "name: [")
            .with("data/secret/1.in", "1 2\n")
            .with("data/secret/1.ans", "3\n")
            .with("submissions/accepted/a.sh", solution)
    };
    for (solution, code) in [(SUM_SH, 0), (PRODUCT_SH, 1)] {
        let ran =
            changed(package(solution), "echo 'name: Sum' > problem.yaml").judge("--base HEAD~1");
        ran.exits(code)
            .says("HEAD~1 cannot be judged, so it excuses nothing: problem.yaml")
            .omits("/tree");
    }
}

#[test]
fn times_are_compared_only_on_unchanged_cases() {
    let burning = |ms| c(&format!(r#"if (getchar() == '2') BURN({ms}); puts("3");"#));
    let folder = Folder::sum().case("2", "2 1", "3").with("a.c", burning(1));
    folder.commit();
    let folder = folder.with("a.c", burning(60));
    folder.run("--base main").exits(1).says("slower");
    folder.case("2", "2  1", "3").run("--base main").exits(0);
}

#[test]
fn a_problem_that_loses_its_cases_is_not_just_removed() {
    let folder = ["a", "b"].iter().fold(Folder::new(), |folder, name| {
        let file = |file| format!("{name}/{file}");
        folder.with(&file("1.in"), "1 2").with(&file("1.out"), "3").with(&file("main.py"), SUM_PY)
    });
    folder.commit();
    folder.shell("rm b/1.*; cpjudge -r --base main").exits(2).says("b/main.py was judged at main");
    folder.shell("rm -r b; cpjudge -r --base main").exits(0).says("removed  b/main.py");
}

#[test]
fn a_source_s_own_path_in_its_heading_does_not_take_its_excuse() {
    let folder = Folder::new().with("1.in", "1 2").with("1.out", "3");
    let folder = folder.with("solutions/a.sh", PRODUCT_SH);
    folder.shell(r#"sed -i "1i # $PWD/solutions/a.sh" solutions/a.sh"#).exits(0);
    changed(folder, "echo '# edited' >> solutions/a.sh").run("--base HEAD~1").exits(0);
}

#[test]
fn a_new_header_that_fails_on_both_sides_is_named() {
    let source = with_header("<add.h>");
    let folder = Folder::new().with("1.in", "1 2").with("1.out", "3").with("a.c", source);
    let folder = folder.with("cpjudge.toml", "languages.c.flags = '-I new -I lib'");
    let folder = folder.with("lib/add.h", ADD_H);
    folder.commit();
    folder.with("new/add.h", SUBTRACT_H).run("--base HEAD").says("new/add.h").says("`git add`");
}
