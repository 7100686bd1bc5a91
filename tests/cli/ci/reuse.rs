//! `--reuse`: a pass is kept while all that it depends on is the same, and no longer.

use crate::support::*;
use serde_json::Value;

const CHECKER: &str = "read got < \"$2\"\nread want < \"$3\"\n[ \"$got\" = \"$want\" ]\n";
const USES_HEADER: &str = "#include <stdio.h>\n#include <add.h>\n\
    int main() { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", ADD(a, b)); }\n";

fn two_cases() -> Folder {
    Folder::sum().case("2", "5 6\n", "11\n").with(".gitignore", ".*\n!.gitignore\n")
}

/// With a cache of the folder's own.
pub fn judge(folder: &Folder, arguments: &str) -> Ran {
    let mut command = folder.command(&format!("{arguments} --json -"));
    Ran::of(command.env("CPJUDGE_CACHE_DIR", folder.path(".cache")))
}

/// Each solution's cases: `R` for a reused one, and `-` for any other.
pub fn reused(ran: &Ran) -> String {
    let mark = |case: &Value| if case["reused"] == true { 'R' } else { '-' };
    let row = |solution: &Value| solution["cases"].as_array().unwrap().iter().map(mark).collect();
    let rows: Vec<String> = ran.json()["solutions"].as_array().unwrap().iter().map(row).collect();
    rows.join(" ")
}

/// A line of shell that counts each of its runs.
fn counted(folder: &Folder) -> String {
    format!("echo >> {}\n", folder.path(".runs").display())
}

fn runs(folder: &Folder) -> usize {
    folder.read(".runs").len()
}

#[test]
fn a_second_run_starts_no_solution_and_no_validator() {
    let folder = two_cases();
    folder.write("solutions/a.sh", counted(&folder) + SUM_SH);
    folder.write(".valid.sh", counted(&folder));
    let line = "--reuse --validator .valid.sh";
    let first = judge(&folder, line);
    assert_eq!((reused(first.exits(0)), runs(&folder)), ("--".into(), 4));
    let second = judge(&folder, line);
    assert_eq!((reused(second.exits(0).gets("AC AC")), runs(&folder)), ("RR".into(), 4));
    assert_eq!(second.json()["problems"], first.json()["problems"]);
    assert_eq!(second.result()["cpu_ms"], first.result()["cpu_ms"]);
    assert_eq!(reused(&judge(&folder, "--validator .valid.sh")), "--");
}

#[test]
fn the_config_turns_it_on_and_the_command_line_off() {
    let folder = two_cases().with("solutions/a.sh", SUM_SH).with("cpjudge.toml", "reuse = true");
    let marks = ["", "", "--no-reuse", ""].map(|line| reused(&judge(&folder, line)));
    assert_eq!(marks, ["--", "RR", "--", "RR"]);
}

#[test]
fn any_change_runs_just_what_it_concerns() {
    let folder = two_cases()
        .with("solutions/a.c", USES_HEADER)
        .with("solutions/b.sh", SUM_SH)
        .with("lib/add.h", "#define ADD(a, b) (a + b)\n")
        .with("tools/check.sh", CHECKER)
        .with("tools/valid.sh", ":\n")
        .with("cpjudge.toml", "checker = 'tools/check.sh'\nvalidator = 'tools/valid.sh'\n[languages.c]\nflags = '-I lib'\n");
    assert_eq!(reused(&judge(&folder, "--reuse")), "-- --");
    for (change, expected) in [
        ("touch lib/* solutions/* cases/* tools/*; echo > lib/unused.h", "RR RR"),
        ("echo '// new' >> lib/add.h", "-- RR"),
        ("echo >> solutions/b.sh", "RR --"),
        ("echo '6 5' > cases/2.in", "R- R-"),
        ("echo >> cases/1.out", "-R -R"),
        ("echo >> tools/check.sh", "-- --"),
        ("echo >> tools/valid.sh", "-- --"),
        ("sed -i 's/-I lib/-I lib -O1/' cpjudge.toml", "-- RR"),
        ("echo 'compile-environment = { A = \"1\" }' >> cpjudge.toml", "-- RR"),
        ("echo 'environment = { A = \"1\" }' >> cpjudge.toml", "-- RR"),
    ] {
        folder.shell(change).exits(0);
        assert_eq!(reused(judge(&folder, "--reuse").exits(0)), expected, "{change}");
    }
    for option in [
        "-t 3",
        "-m 300",
        "--output-limit 1MiB",
        "--raw",
        "--ignore x",
        "--local",
        "--sandbox",
        "--compare exact",
        "--compare tokens",
        "--compare tokens --tolerance 1e-3",
    ] {
        assert_eq!(reused(&judge(&folder, &format!("--reuse {option}"))), "-- --", "{option}");
    }
    folder.write("lib/add.h", "#define ADD(a, b) (a - b)\n");
    judge(&folder, "--reuse").exits(1).gets("WA WA | AC AC");
}

#[test]
fn a_large_case_that_is_edited_with_its_size_and_date_kept_runs_again() {
    let padding = " ".repeat(300 << 10);
    let folder =
        Folder::new().case("1", format!("1 2\n{padding}"), "3\n").with("solutions/a.sh", SUM_SH);
    assert_eq!([(); 2].map(|()| reused(&judge(&folder, "--reuse"))), ["-", "R"]);
    let edit = "touch -r cases/1.in .date; printf 2 | dd of=cases/1.in conv=notrunc; touch -r .date cases/1.in";
    folder.shell(edit).exits(0);
    judge(&folder, "--reuse").exits(1).gets("WA");
}

#[test]
fn a_case_that_is_edited_during_the_run_keeps_no_pass() {
    let folder = Folder::new().case("1", "1 2\n", "4\n");
    let (answer, once) = (folder.path("cases/1.out"), folder.path(".once"));
    let mends = format!("mkdir {} && echo 3 > {}\n", once.display(), answer.display());
    folder.write("solutions/a.sh", mends + SUM_SH);
    judge(&folder, "--reuse").exits(0);
    folder.write("cases/1.out", "4\n");
    judge(&folder, "--reuse").exits(1).gets("WA");
}

#[test]
fn failures_and_passes_near_a_limit_run_again() {
    let folder = two_cases()
        .with(
            "solutions/big.c",
            c(r#"int a; scanf("%d", &a); if (a == 1) fill(56); puts(a == 1 ? "3" : "11");"#),
        )
        .with(
            "solutions/slow.c",
            c(r#"int a; scanf("%d", &a); if (a == 5) BURN(600); puts(a == 1 ? "3" : "11");"#),
        )
        .with("solutions/wrong.sh", "echo 3");
    judge(&folder, "--reuse -t 1 -m 64").exits(1);
    let again = judge(&folder, "--reuse -t 1 -m 64");
    assert_eq!(reused(again.exits(1).gets("AC AC | AC AC | AC WA")), "-R R- R-");
}

#[test]
fn a_failure_in_any_run_takes_the_pass_away() {
    let folder = Folder::sum();
    folder
        .write("solutions/a.sh", format!("[ -e {} ] || echo 3", folder.path(".unlucky").display()));
    judge(&folder, "--reuse").exits(0);
    folder.write(".unlucky", "");
    judge(&folder, "").exits(1);
    judge(&folder, "--reuse").exits(1);
}

#[test]
fn a_command_is_reused_only_if_it_is_one_compiled_program() {
    let folder =
        Folder::sum().with(".a.c", sum_c()).with(".main.py", "import part").with("part.py", SUM_PY);
    folder.shell("gcc .a.c -o .a").exits(0);
    let line = "--reuse -c ./.a -c 'python3 -B .main.py'";
    judge(&folder, line).exits(0).says("no pass is reused for python3 -B .main.py");
    assert_eq!(reused(&judge(&folder, line)), "R -");
    folder.write("part.py", PRODUCT_PY);
    folder.shell("sed -i 's/a + b/a - b/' .a.c; gcc .a.c -o .a").exits(0);
    judge(&folder, line).gets("WA | WA");
}

#[test]
fn a_shared_library_is_a_part_of_the_program_that_loads_it() {
    let adds = c(r#"int add(int, int); printf("%d", add(1, 2));"#);
    let opens = c(r#"void *dlopen(char *, int), *dlsym(void *, char *);
        int (*add)(int, int) = dlsym(dlopen("libadd.so", 2), "add"); printf("%d", add(1, 2));"#);
    let folder = Folder::sum()
        .with("adds.c", adds)
        .with("opens.c", opens)
        .with("a.py", "import ctypes\nprint(ctypes.CDLL('libadd.so').add(1, 2))")
        .with(".lib/add.c", "int inner(int, int); int add(int a, int b) { return inner(a, b); }");
    let build = |sum: &str| {
        folder.write(".lib/inner.c", format!("int inner(int a, int b) {{ return {sum}; }}"));
        folder.shell("cd .lib; gcc -shared -fPIC inner.c -o libinner.so").exits(0);
    };
    build("a + b");
    let link = "cd .lib; gcc -shared -fPIC add.c -o libadd.so -L. -linner -Wl,-rpath,'$ORIGIN'
        gcc ../adds.c -o near -L. -ladd -Wl,-rpath,'$ORIGIN'; gcc ../adds.c -o far -L. -ladd
        mkdir linked; cp lib*.so linked";
    folder.shell(link).exits(0);
    let far = "LD_LIBRARY_PATH=$PWD/.lib cpjudge";
    for (line, mark) in [
        ("cpjudge -c .lib/near".into(), "R"),
        (format!("{far} -c .lib/far"), "R"),
        (format!("{far} adds.c --flags='-Wl,--no-as-needed -L.lib/linked -ladd'"), "R"),
        (format!("{far} a.py"), "R"),
        (format!("{far} opens.c --flags=-Wl,--no-as-needed,-ldl"), "-"),
    ] {
        let run = || folder.shell(&format!("CPJUDGE_CACHE_DIR=.cache {line} --reuse --json -"));
        build("a + b");
        run().exits(0);
        assert_eq!(reused(run().exits(0)), mark, "{line}");
        build("0");
        run().exits(1).gets("WA");
    }
}

#[test]
fn a_checker_that_accepts_everything_is_doubted_in_every_run() {
    let folder = two_cases()
        .with("solutions/a.sh", "echo 0")
        .with("tools/check.sh", "exit 0")
        .with("cpjudge.toml", "checker = 'tools/check.sh'");
    for _ in 0..2 {
        judge(&folder, "--reuse --recursive").exits(2).says("accepts even");
    }
}

#[test]
fn passes_survive_a_fresh_checkout_and_a_moved_cache() {
    let folder = two_cases()
        .with("solutions/a.c", USES_HEADER)
        .with("lib/add.h", "#define ADD(a, b) (a + b)\n")
        .with("cpjudge.toml", "[languages.c]\nflags = '-g -I lib'\n");
    folder.commit();
    judge(&folder, "--reuse").exits(0);
    let fresh = Folder::new();
    let restore = format!("git clone -q {0} .; cp -r {0}/.cache .", folder.path("").display());
    fresh.shell(&restore).exits(0);
    assert_eq!(reused(judge(&fresh, "--reuse").exits(0)), "RR");
}

#[test]
fn a_first_run_reuses_nothing_even_among_equal_problems() {
    let mut folder = Folder::new();
    for name in ["p", "q"] {
        folder = folder.with(&format!("{name}/solutions/a.sh"), SUM_SH);
        folder = folder.with(&format!("{name}/1.in"), "1 2").with(&format!("{name}/1.out"), "3");
    }
    assert_eq!([(); 2].map(|()| reused(&judge(&folder, "-r --reuse"))), ["- -", "R R"]);
}

#[test]
fn scores_and_conversations_are_kept() {
    let folder = two_cases()
        .with("solutions/a.sh", SUM_SH)
        .with("tools/score.sh", "echo Score = $(cat \"$2\")")
        .with("tools/talk.sh", "cat \"$1\"; read got; [ \"$got\" = \"$(cat \"$3\")\" ]");
    for line in [
        "--checker tools/score.sh --protocol atcoder --objective max",
        "--interactor tools/talk.sh",
    ] {
        let [first, second] = [(); 2].map(|()| judge(&folder, &format!("--reuse {line}")));
        assert_eq!(reused(second.gets("AC AC")), "RR");
        let score = |ran: &Ran| ran.json()["solutions"][0]["score"].clone();
        assert_eq!((score(&first), first.code), (score(&second), second.code));
    }
}

#[test]
fn shards_share_their_passes_and_merge() {
    let folder = two_cases().with("solutions/a.sh", SUM_SH);
    judge(&folder, "--reuse --shard 1/2").exits(0);
    for (shard, expected) in [(1, "R"), (2, "-")] {
        let ran = judge(&folder, &format!("--reuse --shard {shard}/2"));
        assert_eq!(reused(&ran), expected);
        folder.write(&format!(".{shard}.json"), &ran.stdout);
    }
    assert_eq!(reused(folder.judge("report .1.json .2.json").exits(0)), "R-");
    assert_eq!(reused(&judge(&folder, "--reuse")), "RR");
}

#[test]
fn a_sandboxed_program_cannot_write_to_the_passes() {
    let folder = Folder::sum().with("solutions/a.sh", SUM_SH);
    judge(&folder, "--reuse --sandbox").exits(0);
    let notes = folder.path(".cache/notes").display().to_string();
    let note = folder.shell("ls .cache/notes").stdout;
    let writes = format!("echo > {notes}/new; echo > {notes}/{note}{SUM_SH}");
    folder.write("solutions/0.sh", writes);
    let ran = judge(&folder, "--reuse --sandbox");
    assert_eq!(ran.result()["stderr"].as_str().unwrap().matches("Permission denied").count(), 2);
    assert_eq!(reused(&judge(&folder, "--reuse --sandbox")), "R R");
}

#[test]
fn the_base_is_neither_built_nor_run_again() {
    let folder = two_cases();
    let wrapper = format!("#!/bin/sh\n{}exec gcc \"$@\"\n", counted(&folder));
    let tools = Folder::new().with("counted-cc", wrapper);
    tools.shell("chmod +x *").exits(0);
    let config =
        "validator = 'valid.sh'\n[languages.c]\ncompiler = 'counted-cc'\nflags = '-g -I lib'\n";
    // Only a case that is run is validated.
    folder.write("valid.sh", format!("echo >> {}", folder.path(".validated").display()));
    let folder = folder
        .with("cpjudge.toml", config)
        .with("solutions/a.c", USES_HEADER)
        .with("lib/add.h", "#define ADD(a, b) (a + b)\n");
    folder.commit();
    let run = |options: &str| {
        let setting =
            format!("export PATH={}:$PATH CPJUDGE_CACHE_DIR=$PWD/.cache", tools.path("").display());
        folder.shell(&format!("{setting}; cpjudge --reuse --json - {options}"))
    };
    run("").exits(0);
    assert_eq!((reused(run("--base HEAD").exits(0)), runs(&folder)), ("RR".into(), 1));
    folder.write("lib/add.h", "#define ADD(a, b) (a == 1 ? 3 : 0)\n");
    let ran = run("--base HEAD");
    ran.exits(1).gets("AC WA").says("newly failing");
    assert_eq!((runs(&folder), folder.read(".validated").len()), (2, 4));
}

#[test]
fn a_slowdown_is_timed_afresh_in_every_run() {
    let folder = Folder::sum().with("a.c", c(r#"puts("3");"#)).with(".gitignore", ".cache");
    folder.commit();
    folder.write("a.c", c(r#"BURN(40); puts("3");"#));
    for expected in ["-", "R"] {
        let ran = judge(&folder, "--reuse --base HEAD");
        assert_eq!(reused(ran.exits(1).says("slower")), expected);
    }
}

#[test]
fn a_failure_while_it_is_timed_takes_its_pass_away() {
    let folder =
        Folder::sum().with("solutions/a.c", c(r#"puts("3");"#)).with(".gitignore", ".cache");
    folder.commit();
    let seen = folder.path(".seen");
    folder.write("solutions/a.c", c(&format!(r#"puts("3"); return mkdir({seen:?}, 0700) != 0;"#)));
    judge(&folder, "--reuse --base HEAD").exits(1).gets("RE");
    judge(&folder, "--reuse").exits(1).gets("RE");
}

#[test]
fn bench_and_a_derived_time_limit_take_no_old_times() {
    let folder = Folder::new()
        .with("problem.yaml", "name: sum")
        .with("cpjudge.toml", "reuse = true")
        .with("data/secret/1.in", "1 2\n")
        .with("data/secret/1.ans", "3\n")
        .with("submissions/accepted/a.sh", SUM_SH);
    for line in ["", "", "bench -t 5", "-t 5", "bench -t 5"] {
        assert_eq!(reused(judge(&folder, line).exits(0)), "-", "{line}");
    }
    assert_eq!(reused(&judge(&folder, "-t 5")), "R");
}
