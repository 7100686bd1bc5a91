//! Where a test file's cases come from.

use super::*;

const AIZU: &str = "https://onlinejudge.u-aizu.ac.jp/problems/A_1";
const ELSEWHERE: &str = "https://example.com/other?a=1&b=$(c)";

#[test]
fn competitive_verifier_s_cache_is_found_under_any_spelling_of_the_url() {
    let folder = library().with("a.test.c", solving(AIZU));
    let hash = md5_of(&folder, "http://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=A_1");
    let cache = format!(".competitive-verifier/cache/problems/{hash}");
    folder.shell(&format!("mkdir -p {cache}; mv data {cache}/test")).exits(0);
    assert_eq!(results(judge(&folder, "-r").exits(0)), ["aoj/A_1: a.test.c AC"]);
    folder.shell(&format!("rm {cache}/test/2.out")).exits(0);
    assert_ne!(judge(&folder, "-r").code, Some(0));
}

#[test]
fn a_file_without_cases_is_named_and_is_exit_2_under_ci() {
    let folder = library().with("a.test.c", solving(URL)).with("b.test.c", solving(AIZU));
    let text = "no cases for 1 file (set `download`): b.test.c";
    judge(&folder, "-r").exits(0).gets("AC").says(text);
    judge_with(&folder, "-r", &[("CI", "1")]).exits(2).gets("AC").says(text);
    judge(&folder, "-r b.test.c").exits(2).says(text);
    judge(&folder, "-r --library-checker math").exits(2).says("math has no */*/info.toml");
}

fn with_download(script: &str) -> Folder {
    library()
        .with("test/a.test.c", solving(ELSEWHERE))
        .with("test/b.test.c", solving(ELSEWHERE))
        .with("cpjudge.toml", "download = 'sh fetch.sh {url} {dir}'")
        .with("fetch.sh", format!("echo \"$1\" >> .fetched\n{script}"))
}

#[test]
fn a_download_is_made_once_and_again_if_it_is_damaged() {
    let folder = with_download("mv data/* \"$2\"; cp -r \"$2\"/. data");
    for _ in 0..2 {
        judge(&folder, "-r").exits(0).gets("AC | AC");
        assert_eq!(folder.read(".fetched"), format!("{ELSEWHERE}\n"));
    }
    folder.shell("rm .cache/own/builds/*/*/cases/2.out").exits(0);
    judge(&folder, "-r").exits(0).gets("AC | AC");
    assert_eq!(folder.read(".fetched").lines().count(), 2);
}

#[test]
fn a_download_that_fails_keeps_nothing() {
    for (script, error) in [
        ("cp data/* \"$2\"; echo no token >&2; exit 1", "sh failed: no token"),
        ("true", "sh brought none"),
    ] {
        let folder = with_download(script);
        for _ in 0..2 {
            judge(&folder, "-r").exits(2).says("test/a.test.c, test/b.test.c").says(error);
        }
    }
    with_download("").run("-r --download 'oj d'").exits(2).says("it needs {url} and {dir}");
}

#[test]
fn the_sandbox_runs_only_a_download_that_the_command_line_gives() {
    let folder = with_download("cp data/* \"$2\"");
    judge(&folder, "-r --sandbox").exits(2).says("give it as --download");
    assert!(!folder.has(".fetched"));
    judge(&folder, "-r --sandbox --download 'sh fetch.sh {url} {dir}'").exits(0).gets("AC | AC");
}

#[test]
fn the_root_on_the_include_path_opens_no_answer_to_a_sandboxed_compiler() {
    let cached = format!(".verify-helper/cache/{}/test/1.out", md5_of(&Folder::new(), URL));
    let copies = |answer: &str| c(&format!("printf(\"%d\\n\",\n#include \"{answer}\"\n);"));
    let folder = library()
        .with("test/a.c", marked("//", "LOCALCASE //data", &copies("data/2.out")))
        .with("test/b.c", marked("//", &format!("PROBLEM {URL}"), &copies(&cached)))
        .with("stdio.h/like_a_folder_called_string.h", "")
        .with("math/all", "#include <math/add.h>\n")
        .with("test/honest.test.c", solving(URL).replace("add.h", "all"));
    judge(&folder, "-r").exits(0);
    judge(&folder, "-r --sandbox").exits(1).gets("CE | AC | CE");
}

#[test]
fn a_test_in_a_folder_that_is_named_like_one_of_cases_is_judged() {
    let standalone = |code: u8| marked("#", "STANDALONE", &format!("exit({code})"));
    let folder = Folder::new()
        .with("verify/a.test.py", standalone(0))
        .with("verify/output/b.test.py", standalone(1));
    judge(&folder, "-r").exits(1).says("verify/output/b.test.py");
}

#[test]
fn fail_fast_goes_on_after_a_test_that_is_skipped() {
    let config = "[defaults.languages.odd]\nextensions = ['odd']\nrun = 'no-such-runtime {main}'";
    let folder = Folder::new()
        .with("cpjudge.toml", config)
        .with("a.test.odd", marked("#", "STANDALONE", ""))
        .with("b.test.py", marked("#", "STANDALONE", "exit(1)"));
    judge(&folder, "-r --fail-fast").gets("SKIP | RE");
}
