//! Folders of tools whose problems cpjudge does not open.

use crate::support::{Folder, SUM_PY, strings};

const PISEK: &str = "[task]\n[tests]\nin_gen=make\nout_judge=rate\n[solution_quick]\nrun=add\n";

#[test]
fn each_is_named_with_the_way_to_its_cases_and_is_never_passed_over() {
    for (tool, files, how) in [
        ("TPS", "problem.json solutions.json gen/gen1.cpp gen/1.in gen/1.out", "tps gen"),
        ("tcframe", "spec.cpp solution.cpp", "--cases tc"),
        ("Rime", "PROBLEM tests/TESTSET cpp/main.cc", "--cases rime-out/tests"),
        ("sinol-make", "config.yml prog/abc.cpp", "sinol-make gen"),
        ("rbx", "problem.rbx.yml wcmp.cpp", "--cases build/tests"),
        ("DMOJ", "init.yml", "--cases ARCHIVE.zip"),
        ("pisek", "config gen.py", "pisek test"),
        ("cargo-compete", "Cargo.toml testcases/a.yml src/bin/a.rs", "--cases testcases/NAME"),
    ] {
        let folder =
            Folder::new().with("p/a.py", SUM_PY).with("p/1.in", "1 2").with("p/1.out", "3");
        for file in files.split(' ') {
            folder.write(&format!("q/{file}"), "[task] test_cases cargo-compete");
        }
        folder
            .run("-C q")
            .exits(2)
            .says(&format!("belongs to {tool},"))
            .says(how)
            .omits("no cases");
        let ran = folder.judge("-r");
        ran.exits(2).gets("AC").says(&format!("belongs to {tool},"));
        assert_eq!(ran.json()["errors"].as_array().unwrap().len(), 1, "{}", ran.text);
    }
}

#[test]
fn a_common_name_alone_is_no_marker() {
    let folder =
        Folder::sum().with("a.py", SUM_PY).with("config", "archive: 1").with("init.yml", "a: b");
    folder
        .with("Cargo.toml", "")
        .with("testcases/notes", "")
        .shell("CI=1 cpjudge")
        .exits(0)
        .omits("belongs");
}

#[test]
fn its_helpers_are_not_judged_as_solutions() {
    let judged = |folder: Folder, sources: &str| {
        sources.split(' ').for_each(|name| folder.write(name, SUM_PY));
        strings(&folder.judge("").exits(0).says("belongs to").json()["solutions"], "name")
    };
    let pisek = Folder::sum().with("config", PISEK);
    assert_eq!(judged(pisek, "add.py make.py rate.py judge_old.py gen_big.py"), ["add.py"]);
    let dmoj = Folder::sum().with("init.yml", "checker: lenient.py\ntest_cases: []");
    assert_eq!(judged(dmoj, "a.py lenient.py"), ["a.py"]);
    for archive in ["archive: data.zip", "archive : data.zip"] {
        let dmoj = Folder::sum().with("init.yml", format!("checker: lenient.py\n{archive}"));
        assert_eq!(judged(dmoj, "a.py lenient.py"), ["a.py"]);
    }
}

#[test]
fn stating_the_conditions_settles_the_doubt() {
    let folder = Folder::sum().with("config", PISEK).with("add.py", SUM_PY);
    folder.shell("CI=1 cpjudge add.py -t 1").exits(2);
    folder.shell("CI=1 cpjudge add.py -t 1 -m 64 --compare tokens").exits(0).omits("pisek");
}
