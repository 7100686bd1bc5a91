use super::{NEW, package, under_ci};
use crate::support::*;

const RUNTIME: &str = "import sys\nprint(sys.implementation.name)\n";

/// What each solution prints on the sample.
fn outputs(ran: &Ran) -> Vec<String> {
    let output = |solution: &serde_json::Value| {
        solution["cases"][0]["output"]["text"].as_str().unwrap_or("-").trim().to_owned()
    };
    ran.json()["solutions"].as_array().unwrap().iter().map(output).collect()
}

#[test]
fn python_is_pypy_unless_something_says_otherwise() {
    if !has("pypy3") {
        return;
    }
    let folder = package(NEW)
        .with("submissions/odd/a.py", RUNTIME)
        .with("submissions/odd/b.py", RUNTIME)
        .with("submissions/odd/c.py", format!("{RUNTIME}def unused(): import numpy"))
        .with("submissions/odd/d.cpy", RUNTIME)
        .with("submissions/submissions.yaml", "odd: {}\nodd/b.py: {language: python3numpy}");
    let runtimes = || outputs(&folder.judge("odd --case sample -t 9"));
    folder.write("mine/main.py", RUNTIME);
    assert_eq!(outputs(&folder.judge("mine --case sample -t 9")), ["pypy"]);
    assert_eq!(runtimes(), ["pypy", "cpython", "cpython", "cpython"]);
    folder.write(".config/cpjudge/cpjudge.toml", "[languages.python]\ncompiler = 'python3'");
    assert_eq!(runtimes(), ["cpython"; 4]);
    folder.write(".config/cpjudge/cpjudge.toml", "[languages.pypy]\ncompiler = 'no-such-pypy'");
    assert_eq!(runtimes(), ["cpython"; 4]);
    under_ci(&folder, "-t 9").exits(0).says("Python runs on CPython");
}

#[test]
fn python3numpy_has_included_files_of_its_own() {
    let folder = package(NEW)
        .with("submissions/accepted/b.py", "import os\nprint(*sorted(os.listdir()))")
        .with("include/python3/plain.txt", "")
        .with("include/python3numpy/numeric.txt", "")
        .with("submissions/submissions.yaml", "accepted/b.py: {language: python3numpy}");
    assert_eq!(outputs(&folder.judge("accepted/b.py --case sample -t 9")), ["b.py numeric.txt"]);
}

#[test]
fn cpp_is_cpp23_unless_a_config_says_otherwise() {
    let source =
        "#include <cstdio>\nint main() { puts(__cplusplus > 202002 ? \"new\" : \"old\"); }";
    let folder = package("").with("b.cpp", source);
    assert_eq!(outputs(&folder.judge("b.cpp -t 5")), ["new"]);
    folder.write("cpjudge.toml", "[languages.cpp]\nflags = '-std=c++17'");
    assert_eq!(outputs(&folder.judge("b.cpp -t 5")), ["old"]);
}

#[test]
fn a_contest_s_languages_lie_below_the_configs() {
    let folder = package("")
        .with("submissions/accepted/b.c", c(r#"printf("%d", WHO);"#))
        .with("submissions/accepted/c.shell", "echo new");
    folder.shell("mkdir sum; mv data submissions problem.yaml sum").exits(0);
    let contest = |more: &str| {
        let c = "c: {compile: 'gcc -DWHO=7 -o {binary} {files}', run: '{binary}'}";
        folder.write("languages.yaml", format!("{c}\nshell: {{files: '*.shell *.c', {more}}}"));
        under_ci(&folder, "-C sum accepted/b.c accepted/c.shell -t 5 --json -")
    };
    let shell = "run: 'sh \"{mainfile}\"'";
    assert_eq!(outputs(&contest(shell)), ["7", "new"]);
    contest("run: 'sh {Mainclass}'").exits(2).says("{Mainclass} is not supported");
    folder.write(".config/cpjudge/cpjudge.toml", "[languages.c]\nflags = '-DWHO=8'");
    assert_eq!(outputs(&contest(shell)), ["8", "new"]);
}
