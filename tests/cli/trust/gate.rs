//! Every command ends in one gate, which does not let a pass rest on a guess, on a helper that
//! rejects nothing, or on a result that is out of date.

use crate::support::*;

fn two_cases() -> Folder {
    Folder::sum().case("2", "5 7\n", "12\n")
}

#[test]
fn a_guessed_round_shows_and_an_unattended_run_tests_it() {
    let folder = Folder::new().case("dp/1", "1 2\n", "3\n").case("greedy/1", "2 2\n", "4\n");
    let folder = folder.with("dp.py", SUM_PY).with("greedy.py", PRODUCT_PY);
    folder.run("").exits(0).says("round by names: 1 of 2 cases").omits("warning");
    for line in [
        "cpjudge -r",
        "CI=1 cpjudge",
        "CI=1 cpjudge greedy.py",
        "CI=1 cpjudge bench greedy.py --rounds 2",
    ] {
        folder.shell(line).exits(2).says("dp.py passes every case").says("greedy.py fails dp/1");
    }
    // Nothing that is asked about fails anywhere.
    folder.shell("CI=1 cpjudge dp.py").exits(0);
    // In a true round, neither passes the other's cases.
    folder.case("greedy/1", "2 3\n", "6\n").shell("CI=1 cpjudge -r").exits(0).omits("warning");
}

#[test]
fn cases_of_problems_that_nobody_solves_may_be_the_solution_s_own() {
    let mut folder = Folder::new().with("a.py", PRODUCT_PY);
    for (name, input, answer) in [("a", "2 2", "4"), ("b", "1 2", "3"), ("c", "2 3", "5")] {
        folder = folder.with(&format!("{name}.in"), input).with(&format!("{name}.out"), answer);
    }
    folder.run("a.py").exits(0).says("warning: a: the cases of b, c are left out");
    for line in ["CI=1 cpjudge a.py", "CI=1 cpjudge", "cpjudge -r"] {
        folder.shell(line).exits(2);
    }
}

#[test]
fn a_source_that_is_taken_for_a_helper_is_named_in_the_heading() {
    let folder = Folder::sum().with("a.py", SUM_PY).with("gen.py", "");
    folder.shell("CI=1 cpjudge").exits(0).says(" · not judged: gen.py").omits("warning");
    folder.run("a.py").exits(0).omits("gen.py");
}

#[test]
fn every_command_doubts_a_checker_that_accepts_anything() {
    let folder = Folder::new()
        .with("1.in", "1 2")
        .with("k.sh", "exit 0")
        .with("g.sh", "echo 1 $1")
        .with("r.sh", SUM_SH);
    for answer in ["3", "", "\n"] {
        folder.write("1.out", answer);
        for command in [
            "run",
            "compare -c true",
            "bench --rounds 2",
            "stress --runs 3 --generator g.sh --reference r.sh",
        ] {
            let line = format!("CI=1 cpjudge {command} -c 'echo 2' --checker k.sh");
            folder.shell(&line).exits(2).says("so a pass means nothing");
        }
    }
}

#[test]
fn a_checker_that_rejects_something_is_still_tried_on_an_empty_output() {
    let folder = Folder::sum().with("k.sh", "[ ! -s $2 ] || cmp $2 $3");
    let folder =
        folder.with("solutions/silent.sh", ":").with("solutions/wrong_answer/a.sh", "echo 4");
    folder.shell("CI=1 cpjudge --checker k.sh").exits(2).says("so a pass means nothing");
}

#[test]
fn a_multi_pass_checker_is_tried_through_all_its_passes() {
    let next = "read a b < $1; [ $a = second ] || echo second 1 > $3/nextpass.in";
    let folder = Folder::new()
        .with(
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 1}",
        )
        .with("data/secret/1.in", "1 2\n")
        .with("data/secret/1.ans", "")
        .with("submissions/accepted/a.sh", "echo 3")
        .with("output_validator/v.sh", format!("{next}; exit 42"));
    folder.shell("CI=1 cpjudge").exits(2).says("so a pass means nothing");
    let careful = format!("{next}; [ $a != second ] || grep -q 3 || exit 43; exit 42");
    folder.with("output_validator/v.sh", careful).shell("CI=1 cpjudge").exits(0);
}

#[test]
fn a_scorer_must_tell_the_solution_from_nonsense() {
    let folder = Folder::new().with("cases/1.in", "1\n");
    let line = "CI=1 cpjudge -c 'echo 9' --protocol atcoder --checker vis.sh";
    folder.write("vis.sh", "echo Score = 5");
    folder.shell(line).exits(2).says("so a pass means nothing");
    // This one gives an invalid output the lowest score that there is.
    folder.write("vis.sh", "grep -qx 9 $2 && echo Score = 5 || echo Score = 1");
    folder.shell(line).exits(0);
}

#[test]
fn settings_that_are_lost_fail_every_unattended_command() {
    let folder = Folder::sum().with("a.sh", SUM_SH).with("g.sh", "echo 1 $1");
    let commands = [
        "a.sh",
        "exec a.sh < cases/1.in",
        "accept a.sh",
        "generate",
        "stress a.sh --generator g.sh --runs 1",
    ];
    for (file, said) in [
        ("cpjudge.tom", "did you mean cpjudge.toml?"),
        ("domjudge-problem.ini", "as there is no data/secret"),
    ] {
        for command in commands {
            folder.shell(&format!("touch {file}; cpjudge {command}")).exits(0).says(said);
            folder
                .shell(&format!("trap 'rm {file}' EXIT; CI=1 cpjudge {command}"))
                .exits(2)
                .says(said);
        }
    }
}

#[test]
fn a_package_that_cannot_be_loaded_is_replaced_only_by_conditions_in_full() {
    let folder =
        Folder::sum().with("problem.xml", r#"<problem><judging run-count="2"/></problem>"#);
    let line = "CI=1 cpjudge -c 'echo 3' --cases cases";
    folder.shell(line).exits(2).says("the package is not used");
    folder.shell(&format!("{line} -t 1 -m 64 --compare tokens")).exits(0);
}

#[test]
fn a_search_doubts_the_problems_of_other_tools_and_misspelt_marks() {
    let marked = |mark: &str| format!("echo '# {mark}' > q/a.py");
    for (change, said) in [
        (
            "mkdir q/prog; touch q/config.yml q/prog/b.cpp".into(),
            "q/config.yml belongs to sinol-make",
        ),
        ("touch q/solution.cpp q/spec.cpp".into(), "q/spec.cpp belongs to tcframe"),
        ("mkdir q/sol; touch q/Info.toml".into(), "did you mean info.toml?"),
        (marked("competitive-verifier: standalone"), "`competitive-verifier: STANDALONE`?"),
        (marked("competitive-verifier: PROBLEM: https://example.com/1"), "q/a.py"),
        (marked("competitive-verifier: LOCALCASES ./d"), "q/a.py"),
        (marked("competitive_verifer: STANDALONE"), "q/a.py"),
        (marked("verification-helper : STANDALONE"), "q/a.py"),
    ] {
        let folder =
            Folder::new().with("p/a.py", SUM_PY).with("p/1.in", "1 2").with("p/1.out", "3");
        folder.shell(&format!("mkdir q; {change}; cpjudge -r")).exits(2).says(said);
    }
}

#[test]
fn a_failure_that_any_command_sees_takes_away_the_kept_pass() {
    let folder = two_cases().with("solutions/b.sh", SUM_SH);
    let unlucky = folder.path(".unlucky");
    folder.write("solutions/a.sh", format!("[ ! -e {} ] || exit 1\n{SUM_SH}", unlucky.display()));
    for command in ["bench --rounds 2", "compare", "shrink a.sh --case 1", "accept a.sh --force"] {
        folder
            .shell("rm -rf .unlucky cases/stress; cpjudge --reuse; touch .unlucky; cpjudge --reuse")
            .exits(0);
        folder.run(command).exits(1);
        folder.shell("rm -rf cases/stress; cpjudge --reuse").exits(1);
    }
}

#[test]
fn a_run_that_is_killed_leaves_no_earlier_report() {
    let folder = Folder::sum().with("a.sh", "echo 3");
    folder.run("a.sh --json r.json --junit r.xml").exits(0);
    folder.write("a.sh", format!("touch {}; sleep 20", folder.path(".started").display()));
    let mut run = folder.start("a.sh -t 20 --json r.json --junit r.xml");
    wait_until("the solution runs", || folder.has(".started"));
    run.signal("KILL");
    folder.run("report r.json").exits(2).says("the run did not finish");
    assert!(folder.read("r.xml").contains("the run did not finish"));
}

#[test]
fn a_run_with_regressions_does_not_become_its_own_baseline() {
    let folder = two_cases().with("a.py", SUM_PY);
    folder.run("--json b.json").exits(0);
    folder.write("a.py", "print(3)");
    folder.run("--json new.json").exits(1);
    for command in ["run", "run", "report new.json", "report new.json"] {
        folder
            .run(&format!("{command} --baseline b.json --json ./b.json"))
            .exits(1)
            .says("is not replaced");
    }
    let folder = folder.with("a.py", SUM_PY).case("3", "1 1", "2");
    folder.run("--baseline b.json --json b.json").exits(0);
    assert_eq!(folder.judge("report b.json").case_names().len(), 3);
}

#[test]
fn reports_that_have_every_case_between_them_are_held_to_all_that_is_expected() {
    let groups = "[[groups]]\nname = 'x'\npoints = 30\ncases = ['1']\n[[groups]]\nname = 'y'\npoints = 70\ncases = ['2']";
    let in_parts = "cpjudge --case 1 --json .1.json; cpjudge --case 2 --json .2.json; cpjudge report .[12].json";
    let scored = two_cases()
        .with("cpjudge.toml", groups)
        .with("solutions/partially_accepted/a.sh", "echo 0");
    scored.shell(in_parts).exits(1).says("expected a partial score");
    let plain = two_cases().with("solutions/wrong_answer/a.sh", SUM_SH);
    plain.shell(in_parts).exits(1).says("no case gets");
    plain.case("3", "1 1", "2").shell(in_parts).exits(0);
}

#[test]
fn two_versions_of_a_solution_do_not_add_up_to_a_pass() {
    let versions = "echo 'echo 3' > a.sh; cpjudge a.sh --case 1 --json 1.json; echo 'echo 12' > a.sh; cpjudge a.sh --case 2 --json 2.json";
    two_cases()
        .shell(&format!("{versions}; cpjudge report 1.json 2.json"))
        .exits(2)
        .says("different versions of a.sh");
}

#[test]
fn shards_whose_generators_made_other_cases_are_foreign() {
    let with_header = format!("#include \"k\"\n{}", c(r#"printf("%d\n", atoi(argv[1]) + K);"#));
    for (name, source, line) in [
        ("gen.c", &*with_header, "echo \"#define K $k\" > k"),
        (
            "gen",
            "#!/bin/sh\necho $(($1 + $(cat $(dirname $(realpath $0))/k)))",
            "chmod +x gen; echo $k > k",
        ),
    ] {
        let config = format!(
            "reference = 'ref.sh'\n[[groups]]\nname = 'g'\ngenerate = ['{name} 1', '{name} 2']"
        );
        let folder =
            Folder::new().with(name, source).with("cpjudge.toml", config).with("ref.sh", "echo 1");
        let folder = folder.with("solutions/a.sh", "echo 1");
        let shard =
            |index, k| format!("k={k}; {line}; cpjudge --shard {index}/2 --json .{index}.json");
        folder
            .shell(&format!("{}; {}; cpjudge report .[12].json", shard(1, 0), shard(2, 0)))
            .exits(0);
        folder
            .shell(&format!("{}; cpjudge report .[12].json", shard(2, 1)))
            .exits(2)
            .says("foreign shard");
    }
}

#[test]
fn a_shard_without_a_case_accepts_nothing() {
    let ran = Folder::sum().with("a.py", SUM_PY).judge("--shard 2/2");
    assert_eq!(
        ran.exits(0).says("0 solutions passed, 1 skipped").json()["solutions"][0]["verdict"],
        "SKIP"
    );
}

#[test]
fn accept_believes_an_empty_answer_only_beside_one_that_is_not() {
    let folder = two_cases().with("silent.sh", "echo").with("cases/3.in", "0 0\n");
    let before = folder.snapshot();
    for cases in ["", "--case 1"] {
        folder.run(&format!("accept silent.sh --force {cases}")).exits(2).says("prints nothing");
    }
    assert_eq!(folder.snapshot(), before);
    folder.run("accept silent.sh").exits(0).says("wrote cases/3.out: (empty)");
    folder.shell("rm cases/*.out; cpjudge accept silent.sh").exits(2).says("prints nothing");
}

#[test]
fn a_task_whose_own_code_runs_in_the_solution_s_place_passes_nothing() {
    let (model, driver) = ("def add(a, b): return a + b\n", "print(add(1, 2))\n");
    let folder = Folder::sum()
        .with("g/model.py", model)
        .with(
            "g/grader.py",
            format!("import solution\nfrom model import *\nfrom solution import *\n{driver}"),
        )
        .with("a.py", "def Add(a, b): return a * b\n");
    folder.run("a.py --grader g").exits(2).says("even an empty python solution passes");

    let package = Folder::new()
        .with(
            "problem.yaml",
            "name: sum\nlimits: {time_limit: 2}\nproblem_format_version: 2025-09\n",
        )
        .with("data/secret/1.in", "1 2\n")
        .with("data/secret/1.ans", "3\n")
        .with("include/python3/main.py", format!("from task import add\n{driver}"))
        .with("submissions/accepted/task.py", model);
    package.run("").exits(0);
    package.with("include/python3/task.py", model).run("").exits(2).says("even an empty");
}

#[test]
fn an_ignore_that_leaves_nothing_to_compare_is_doubted() {
    let folder = two_cases().with("a.sh", "echo 0");
    folder.shell("CI=1 cpjudge a.sh --ignore '[0-9]+'").exits(2).says("so a pass means nothing");
    folder.with("a.sh", SUM_SH).shell("CI=1 cpjudge a.sh --ignore debug").exits(0);
}

#[test]
fn the_hard_version_in_a_round_may_pass_the_easy_one_s_cases() {
    let folder = Folder::new().case("c1_1", "1 2\n", "3\n").case("c2_1", "5 7\n", "12\n");
    let folder = folder.with("c1.py", "print(3)").with("c2.py", SUM_PY);
    folder.shell("CI=1 cpjudge -r").exits(0).omits("warning");
    // That excuses no third solution.
    let folder = folder.case("d_1", "2 2\n", "4\n").with("d.py", PRODUCT_PY);
    folder.shell("CI=1 cpjudge -r").exits(2).says("c2.py passes every case").says("d.py fails");
}

#[test]
fn a_case_without_an_answer_does_not_end_the_test_of_a_round() {
    let folder = Folder::new().case("dp/1", "1 2\n", "3\n").case("greedy/1", "2 2\n", "4\n");
    let folder = folder.with("cases/dp/2.in", "1 1").with("dp.py", SUM_PY);
    folder.with("greedy.py", PRODUCT_PY).shell("CI=1 cpjudge greedy.py").exits(2);
}

/// A right problem in `p`, and these files beside it.
fn beside_a_problem(files: &[(&str, &str)]) -> Folder {
    let problem = [("p/solutions/a.sh", SUM_SH), ("p/1.in", "1 2"), ("p/1.out", "3")];
    problem.iter().chain(files).fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

#[test]
fn a_search_names_what_may_be_a_problem_or_a_part_of_one() {
    let generated = "[[groups]]\nname = 'g'\ngenerate = ['gen.py']\n";
    let cms = [
        ("q/task.yaml", "infile: ''\noutfile: ''\n"),
        ("q/sol/solution.sh", SUM_SH),
        ("q/input/input0.txt", "1 2"),
        ("q/output/output0.txt", "3"),
    ];
    let kattis = [
        ("q/problem.yaml", "name: q"),
        ("q/.timelimit", "2"),
        ("q/submissions/accepted/a.sh", SUM_SH),
        ("q/data/secret/1.in", "1 2"),
        ("q/data/secret/1.ans", "3"),
        ("q/data/secret/1.png", ""),
    ];
    for package in [&cms[..], &kattis] {
        beside_a_problem(package).run("-r").exits(0);
    }
    for (package, file, text, message) in [
        (&[][..], "q/cpjudge.toml", generated, "q has cases but no solutions"),
        (&[], "q.kpp", "", "q.kpp is not judged"),
        (&[], "p/cpjudge.yaml", "", "did you mean cpjudge.toml?"),
        (&[], "p/solutions/cpjudge.toml", "raw = true", "belongs in the problem's own folder"),
        (&[], "t.cpp", "#define STANDALON\n", "did you mean `STANDALONE`?"),
        (&[], "t.cpp", "#define PROBELM \"https://a/b\"\n", "did you mean `PROBLEM`?"),
        (&[], "t.py", "# competitive-verifier STANDALONE\n", "is not a mark"),
        (
            &cms,
            "q/task.yaml",
            "infile: ''\noutfile: ''\ntime_limt: 1\n",
            "did you mean `time_limit`?",
        ),
        (&cms, "q/sol/b.sh", "# @chek-accepted: *\n", "did you mean `@check-accepted`?"),
        (&cms, "q/checker/checker.py", "print(0)", "checker.py is not used"),
        (&cms, "q/output/output1.txt", "4", "output/output1.txt is left out"),
        (&kattis, "q/domjudge-problem.ini", "time_limit = 1", "did you mean `timelimit`?"),
        (&kattis, "q/data/secret/2.in.gz", "", "2.in.gz is left out"),
        (&kattis, "q/data/secret/2.asn", "", "2.asn is left out"),
        (&kattis, "q/solutions/b.py", "", "solutions is left out"),
    ] {
        beside_a_problem(package).with(file, text).run("-r").exits(2).says(message);
    }
}

#[test]
fn files_that_only_resemble_a_package_s_are_no_doubt() {
    let names = [
        "ansible/init.yml",
        "tools/generator.yaml",
        "docs/problems.xml",
        "p/timelimit.txt",
        "p/gen/gen",
    ];
    beside_a_problem(&names.map(|name| (name, ""))).run("-r").exits(0).omits("warning");
}

#[test]
fn a_script_that_names_an_outside_path_keeps_no_pass() {
    for disk in [std::env::temp_dir(), DISK_IN_MEMORY.into()] {
        let outside = tempfile::tempdir_in(disk).unwrap();
        let library = outside.path().join("sum.sh");
        std::fs::write(&library, SUM_SH).unwrap();
        let folder = Folder::sum().with("a.sh", format!(". {}\n", library.display()));
        folder.run("a.sh --reuse").exits(0).says("no pass is reused for a.sh");
        std::fs::write(&library, "echo 0").unwrap();
        folder.run("a.sh --reuse").exits(1);
    }
}

#[test]
fn reports_that_were_checked_differently_are_not_merged_and_none_is_lost() {
    let folder = two_cases().with("a.sh", SUM_SH);
    folder.run("a.sh --case 1 --tolerance 100 --json 1.json").exits(0);
    folder.run("a.sh --case 2 --json 2.json").exits(0);
    folder.run("report 2.json 1.json").exits(2).says("check it differently");
    let saved = folder.read("2.json");
    for line in ["report 2.json --html 2.json", "a.sh --baseline 2.json --markdown 2.json"] {
        folder.run(line).exits(2).says("would overwrite 2.json");
    }
    assert_eq!(folder.read("2.json"), saved);
}
