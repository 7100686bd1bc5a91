//! CMS and task-maker tasks.

use super::{ECHO_PY, edit, listing, scores};
use crate::support::{Folder, PRODUCT_SH, Ran, SUM_PY, SUM_SH, c, wait_until};

const TASK: &str = "name: sum\ntime_limit: 1.5\nmemory_limit: 128\ninfile: ''\noutfile:\n";
const GEN: &str = "# A B
#ST: 30
#STNAME: small
#COPY: statement/input0.txt
0 0  # zeros

#ST: 70
#STNAME: big
#STDEP: small
30 40
";
/// Subtask 1 has numbers below its limit, which comes from a module beside it.
const VALIDATOR: &str = "import sys\nfrom limits import MOST\n\
    assert all(int(word) < MOST[sys.argv[2]] for word in open(sys.argv[1]).read().split())";

fn task() -> Folder {
    Folder::new()
        .with("task.yaml", TASK)
        .with("gen/GEN", GEN.replace('\n', "\r\n"))
        .with("gen/generator.py", ECHO_PY)
        .with("gen/validator.py", VALIDATOR)
        .with("gen/limits.py", "MOST = {'1': 10, '2': 100}")
        .with("statement/input0.txt", "2 2\n")
        .with("sol/solution.sh", SUM_SH)
        .with("sol/product.sh", PRODUCT_SH)
}

#[test]
fn subtasks_are_generated_validated_and_scored() {
    let folder = task();
    let ran = folder.judge("");
    ran.exits(0).gets("AC AC AC | AC AC WA");
    assert_eq!(ran.case_names(), ["small/0", "small/1", "big/2"]);
    assert_eq!(scores(&ran), [100.0, 30.0]);
    folder.run("generate --out .out --case big/2").exits(0);
    assert_eq!(listing(&folder, ".out"), ["input/input2.txt=30 40", "output/output2.txt=70"]);
    // Asked about by itself, it is not excused.
    folder.run("sol/product.sh").exits(1).says("1.5 s, 128 MiB");

    folder.write("sol/product.sh", "echo 70");
    assert_eq!(scores(&folder.judge("")), [100.0, 0.0]);
    edit(&folder, "gen/limits.py", "'2': 100", "'2': 1");
    folder.run("").exits(2).says("cannot make small/0").says("validator.py");
}

#[test]
fn a_comment_that_is_nearly_a_directive_is_named() {
    let slips = ["#st: 5", "# St : 5", "#ST 5", "#TS: 5", "#CPOY: a", "# COPY: a", "#STDEPS: a b"];
    let prose = ["#10 20", "#set 5 10", "# ST 2", "# ST: n is small", "# copy: as the one above"];
    let folder = task().with("gen/GEN", [GEN, &slips.join("\n"), &prose.join("\n")].join("\n"));
    let ran = Ran::of(folder.command("").env("CI", "true"));
    ran.exits(2).says("`#st: 5` in gen/GEN is a comment; did you mean `#ST:`?");
    slips.iter().for_each(|line| _ = ran.says(&format!("`{line}`")));
    prose.iter().for_each(|line| _ = ran.omits(line));
}

#[test]
fn checks_in_a_solution_must_hold() {
    for (checks, code) in [
        ("# @check-accepted: s*\n# @check-wrong-answer: big", 0),
        ("# @check-zero: big", 0),
        ("# @check-accepted: *", 1),
        ("# @check-wrong-answer: small big", 1),
        ("# @check-time-limit-exceeded: big", 1),
        ("# @check-partial-score: big", 1),
        ("# @check-accepted: medium", 2),
        ("# @check-luck: big", 2),
    ] {
        task().with("sol/product.sh", format!("{checks}\n{PRODUCT_SH}")).run("").exits(code);
    }
}

#[test]
fn an_input_before_the_first_subtask_does_not_widen_a_check() {
    let folder = task().with("gen/GEN", "1 2\n#ST: 70\n#STNAME: twos\n2 2");
    folder.write("sol/product.sh", format!("# @check-wrong-answer: twos\n{PRODUCT_SH}"));
    folder.judge("").exits(1).gets("AC AC | WA AC");
}

#[test]
fn a_checker_gives_outcomes_and_a_grader_has_main() {
    let checker = "import sys\nright, got = (open(name).read().split() for name in sys.argv[2:4])\nprint(1.0 if got == right else 0.5 if got else 0.0)";
    let main = "int add(int, int), a, b;\n#ifdef EVAL\nfreopen(\"input.txt\", \"r\", stdin); freopen(\"output.txt\", \"w\", stdout);\n#endif\n\
        scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b));";
    let folder = task()
        .with("task.yaml", "nome_breve: sum\ntimeout: 1\nmemlimit: 64")
        .with("cor/correttore.py", checker)
        .with("sol/grader.c", c(main))
        .with("sol/soluzione.c", "int add(int a, int b) { return a + b; }")
        .with("sol/product.sh", "# @check-partial-score: big\necho 4 > output.txt");
    folder.run("").exits(2).says("have the same role");
    folder.shell("rm sol/solution.sh").exits(0);
    let ran = folder.judge("");
    assert_eq!(scores(ran.exits(0).gets("AC AC AC | AC WA WA")), [100.0, 50.0]);
}

#[test]
fn lines_count_without_a_checker() {
    let folder =
        task().with("sol/solution.sh", "echo 1 2").with("sol/product.sh", "echo 1; echo 2");
    folder
        .with("sol/spaced.sh", "echo ' 1  2 '; echo")
        .judge("")
        .gets("AC AC AC | WA WA WA | AC AC AC");
}

#[test]
fn cases_gen_has_several_generators_and_validators() {
    let folder = task().with("gen/twice.py", ECHO_PY.replace("[1:]", "[1:] * 2")).with(
        "gen/cases.gen",
        ": GEN default gen/generator.py A B
: GEN twice gen/twice.py A
: VAL default gen/validator.py $INPUT 1
: VAL wide gen/validator.py $INPUT 2
: CONSTRAINT 0 <= $A<=$B
: SUBTASK 40 small
: CONSTRAINT $A < 10
0 0
: RUN twice 2
: SUBTASK 60 big
: GEN twice
: VAL wide
50
",
    );
    let ran = folder.judge("");
    assert_eq!(scores(ran.exits(0).gets("AC AC AC | AC AC WA")), [100.0, 40.0]);
    edit(&folder, "gen/cases.gen", ": VAL wide\n", "");
    folder.run("").exits(2).says("cannot make big/2 with `gen/twice.py 50`");
    edit(&folder, "gen/cases.gen", "0 0", "1 0");
    folder.run("").exits(2).says("line 8: the arguments break the constraint 0 <= $A <= $B");
}

#[test]
fn stored_cases_are_divided_as_the_task_says() {
    let folder = Folder::new().with("sol/product.sh", PRODUCT_SH);
    for (place, (input, answer)) in
        [("2 2", "4"), ("0 0", "0"), ("1 2", "3"), ("2 2", "4")].iter().enumerate()
    {
        folder.write(&format!("input/input{place}.txt"), input);
        folder.write(&format!("output/output{place}.txt"), answer);
    }
    for (scoring, score) in [
        ("", 75.0),
        ("total_value: 8", 6.0),
        ("score_type: Sum\nscore_type_parameters: 5", 15.0),
        ("score_type: GroupMin\nscore_type_parameters: [[20, 2], [80, 2]]", 20.0),
        ("score_type: GroupMin\nscore_type_parameters: [[20, '00[0-2]'], [80, '003']]", 80.0),
    ] {
        folder.write("task.yaml", format!("{TASK}{scoring}"));
        assert_eq!(scores(folder.judge("").exits(1)), [score], "{scoring}");
    }
    folder.write("sol/zero.sh", "echo 0");
    folder.run("--recursive").exits(2).says("no solution in sol/ can fail");
    folder.shell("mv task.yaml task.yml").exits(0);
    folder.run("--recursive").exits(2).says("a CMS task calls it task.yaml");
    folder.write("task.yaml", format!("{TASK}n_input: 5"));
    folder.run("").exits(2).says("n_input: 5, but input/ has 4");
}

#[test]
fn what_is_unsupported_or_broken_is_named() {
    for (file, text, message) in [
        ("check/manager.cpp", "", "a communication task (./check/manager.cpp) is not supported"),
        ("managers/generator.py", "", "a Terry task (./managers) is not supported"),
        ("cor/checker.py", "", "cor/checker.py is not used"),
        ("task.toml", "", "task.toml and gen/gen.toml is not supported"),
        ("task.yaml", "score_type: GroupThreshold", "GroupThreshold is not supported"),
        ("task.yaml", "time_limit: long", "time_limit is not a number"),
        ("gen/GEN", "#ST: many", "gen/GEN, line 1: `many` is not a number"),
        ("gen/GEN", "#ST: 1\n#STDEP: other\n1 2", "depends on other"),
        ("gen/GEN", "#COPY: nowhere", "nowhere does not exist"),
    ] {
        task().with(file, text).run("--recursive").exits(2).says(message);
    }
}

#[test]
fn a_generator_or_a_validator_may_be_a_link_to_a_built_program() {
    let folder = task();
    let links = "rm gen/*.py; ln -s /bin/echo gen/generatore.sh; ln -s /bin/true gen/valida.sh";
    folder.shell(links).exits(0);
    folder.judge("").exits(0).gets("AC AC AC | AC AC WA");
    folder.shell("ln -sf /bin/false gen/valida.sh").exits(0);
    folder.run("").exits(2).says("valida.sh refuses the input");
}

#[test]
fn watch_sees_an_edit_to_the_list_of_cases() {
    let folder = task();
    let _watch = folder.start("--watch");
    wait_until("the first run", || folder.read(".log").contains("× 3 cases"));
    folder.write("gen/GEN", format!("{GEN}1 1\n"));
    wait_until("the second run", || folder.read(".log").contains("× 4 cases"));
}

/// Returns the task with its three cases stored as CMS imports them.
fn with_stored_cases(folder: Folder) -> Folder {
    folder.run("generate --out .out").exits(0);
    folder.shell("mv .out/input .out/output .").exits(0);
    folder
}

#[test]
fn stored_cases_are_judged_without_a_reference_or_with_two() {
    let folder = with_stored_cases(task());
    folder.write("sol/solution.py", SUM_PY);
    assert_eq!(scores(folder.judge("").exits(0)), [100.0, 100.0, 30.0]);
    folder.write("sol/solution.py", "print(4)");
    folder.run("").exits(1);
    folder.shell("mv output/output2.txt .; cpjudge").exits(2).says("have the same role");
    folder
        .shell("mv output2.txt output; rm sol/solution.*; echo 'exit(1)' > gen/generator.py")
        .exits(0);
    folder.with("sol/product.sh", SUM_SH).shell("CI=1 cpjudge").exits(0).omits("warning");
}

#[test]
fn stored_cases_stand_in_for_a_generator_that_fails() {
    let folder = with_stored_cases(task()).with("gen/generator.py", "import gone");
    folder.judge("").exits(0).gets("AC AC AC | AC AC WA").says("using 2 stored cases");
    folder.shell("CI=1 cpjudge").exits(2).says("No module named 'gone'");
}

#[test]
fn a_generator_finds_the_files_of_the_task_that_it_is_given() {
    let folder = task().with("gen/generator.py", "import sys\nprint(open(sys.argv[1]).read())");
    folder.write("gen/GEN", "#ST: 100\nstatement/input0.txt");
    folder.judge("").exits(0).gets("AC | AC");
    folder.write("statement/input0.txt", "1 2");
    folder.judge("--sandbox").exits(0).gets("AC | WA");
    let outside = Folder::new().with("secret", "3 4");
    let line = format!("ln -sf {} statement/input0.txt; cpjudge", outside.path("secret").display());
    folder.shell(&line).exits(2).says("No such file");
}

#[test]
fn the_scoring_in_task_yaml_wins_if_it_has_all_three_keys() {
    let keys = "score_type: GroupMin\nscore_type_parameters: [[45, '000'], [55, '00[02]']]\n";
    let folder = task().with("task.yaml", format!("{TASK}{keys}"));
    assert_eq!(scores(&folder.judge("")), [100.0, 30.0]);
    folder.write("task.yaml", format!("{TASK}{keys}n_input: 3"));
    assert_eq!(scores(&folder.judge("")), [100.0, 45.0]);
}

#[test]
fn outputs_may_be_numbered_as_cms_has_them_handed_in() {
    let files = [("000", "4"), ("001", "0"), ("002", "70")];
    let folder =
        files.iter().fold(task(), |it, (n, text)| it.with(&format!("mine/output_{n}.txt"), text));
    folder.judge("--outputs mine").exits(0).gets("AC AC AC");
}

#[test]
fn lists_of_cases_are_read_as_their_tools_read_them() {
    let scores_with = |file: &str, text: &str| {
        let folder = task().with("gen/limits.py", "MOST = {'1': 99, '2': 99, '3': 99}");
        scores(folder.with(file, text).judge("").exits(0))
    };
    assert_eq!(scores_with("gen/GEN", "#ST: 0\n#ST: 100\n0 0"), [100.0, 100.0]);
    assert_eq!(scores_with("gen/GEN", "#ST: 60\n#STDEP: *\n0 0\n#ST: 40\n1 2"), [100.0, 0.0]);
    assert_eq!(
        scores_with("gen/GEN", "#ST: 60\n# COPY: statement/input0.txt\n#ST: 40\n1 2"),
        [100.0, 60.0]
    );
    let cases = ": GEN echo gen/generator.py A B\n: CONSTRAINT 1 <= $A\n: SUBTASK 100\n0_0 2";
    let folder = task().with("gen/generator.py", "print(0, 2)").with("gen/cases.gen", cases);
    assert_eq!(scores(folder.judge("").exits(0)), [100.0, 0.0]);

    let folder = task().with("gen/never.py", "exit(1)");
    folder.write(
        "gen/cases.gen",
        ": GEN echo gen/generator.py\n: VAL first gen/never.py\n: SUBTASK 100\n1 2",
    );
    folder.run("").exits(2).says("never.py refuses");
}
