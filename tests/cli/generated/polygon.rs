//! Polygon packages.

use super::{ECHO_SH, edit, listing, runs, scores, tally};
use crate::support::{Folder, PRODUCT_SH, SUM_PY, SUM_SH};

const XML: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
  <judging input-file="" output-file="" run-count="1">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="a" points="10"/>
        <test method="generated" cmd="echo 1 5" group="a" points="20"/>
        <test method="generated" cmd="many" from-file="3" group="b"/>
        <test method="generated" cmd="many" from-file="4" group="b"/>
      </tests>
      <groups>
        <group name="a" points-policy="each-test"/>
        <group name="b" points="70" points-policy="complete-group">
          <dependencies><dependency group="a"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources/>
    <executables>
      <executable><source path="files/echo.sh"/></executable>
      <executable><source path="files/many.py" type="python.3"/></executable>
    </executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.sh"/></checker>
    <validators><validator><source path="files/val.sh"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/sum.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/product.sh"/></solution>
      <solution tag="do-not-run"><source path="solutions/gone.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
"#;

/// A generator that writes two inputs to files.
const MANY: &str =
    "print('noise')\nopen('3', 'w').write('0 0\\n')\nopen('04', 'w').write('2 2\\n')";

/// The start of a testlib checker: it reads the output's and the answer's first line.
const READ_BOTH: &str = "read out < $2; read ans < $3\n";

/// A testlib checker that runs `otherwise` if the output is not the answer.
fn checker(otherwise: &str) -> String {
    format!("{READ_BOTH}[ \"$out\" = \"$ans\" ] || {{ {otherwise}; }}\n")
}

fn package() -> Folder {
    Folder::new()
        .with("problem.xml", format!("\u{feff}{}", XML.replace('\n', "\r\n")))
        .with("tests/01", "2 2\r\n")
        .with("files/echo.sh", ECHO_SH)
        .with("files/check.sh", checker("exit 1"))
        .with("files/val.sh", "IFS= read -rd '' text; [[ $text != *$'\\r'* ]]")
        .with("solutions/sum.py", SUM_PY)
        .with("solutions/product.sh", PRODUCT_SH)
        .with("files/many.py", MANY)
}

#[test]
fn tests_are_generated_scored_and_held_against_the_tags() {
    let folder = package();
    folder.write("files/many.py", tally(&folder, "many") + MANY);
    let ran = folder.judge("");
    ran.exits(0).gets("AC AC AC AC | AC WA AC AC");
    assert_eq!(ran.case_names(), ["01", "02", "03", "04"]);
    assert_eq!(scores(&ran), [100.0, 10.0]);
    assert_eq!(runs(&folder), "many");
    folder.run("--case b product.sh").says("sum · 1 solution × 2 cases · 1.5 s, 128 MiB");
    folder.run("generate --out .out --case b").exits(0);
    assert_eq!(listing(&folder, ".out/tests"), ["03.a=0", "03=0 0", "04.a=4", "04=2 2"]);
    assert_eq!(runs(&folder), "");
}

#[test]
fn a_tag_that_does_not_hold_fails_the_run() {
    for tag in [
        "accepted",
        "time-limit-exceeded",
        "time-limit-exceeded-or-accepted",
        "memory-limit-exceeded",
    ] {
        let folder = package();
        edit(&folder, "problem.xml", "wrong-answer", tag);
        folder.run("").exits(1);
    }
    package().with("solutions/product.sh", SUM_SH).run("").exits(1).says("expected WA");
    for (group, code) in [("b", 0), ("a", 1)] {
        let folder = package();
        let tag = format!(
            r#""rejected"><extra-tags><extra-tag group="{group}" tag="accepted"/></extra-tags>"#
        );
        edit(&folder, "problem.xml", "\"wrong-answer\">", &tag);
        folder.run("").exits(code);
    }
}

#[test]
fn a_full_package_in_a_zip_is_judged_on_what_it_stores() {
    let folder = package();
    folder.run("generate --out .").exits(0);
    folder.write("tests/02.a", "5\n");
    folder
        .shell("rm files/many.py; touch files/many.py; python3 -m zipfile -c .full.zip *")
        .exits(0);
    folder.judge("-C .full.zip").exits(1).gets("AC WA AC AC | AC AC AC AC");
}

#[test]
fn the_validator_is_told_the_group() {
    let check = r#"read line; [ "$#: $*: $line" != '4: --testset tests --group b: 0 0' ]"#;
    package().with("files/val.sh", check).run("").exits(2).says("cannot make 03 with `many`");
}

#[test]
fn solutions_use_the_named_files() {
    let folder = package().with(
        "solutions/sum.py",
        "print(sum(map(int, open('in').read().split())), file=open('out', 'w'))",
    );
    edit(
        &folder,
        "problem.xml",
        r#"input-file="" output-file="""#,
        r#"input-file="in" output-file="out""#,
    );
    folder.write("solutions/product.sh", format!("set -e; {PRODUCT_SH}"));
    folder.judge("").exits(1).gets("AC AC AC AC | RE RE RE RE");
}

#[test]
fn an_interactors_notes_on_the_main_solution_are_the_answer() {
    let interactor = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nopen(sys.argv[2], 'w').write('got ' + input())";
    let folder = package().with("files/talk.py", interactor);
    edit(
        &folder,
        "problem.xml",
        "<validators>",
        r#"<interactor><source path="files/talk.py"/></interactor><validators>"#,
    );
    folder.judge("").exits(0).gets("AC AC AC AC | AC WA AC AC");
    folder.run("generate --out .out --case 02").exits(0);
    assert_eq!(folder.read(".out/tests/02.a"), "got 6");
}

#[test]
fn a_checkers_points_are_a_part_of_the_tests() {
    let ran = package().with("files/check.sh", checker("echo points 5 >&2; exit 7")).judge("");
    assert_eq!(scores(ran.exits(0).gets("AC AC AC AC | AC WA AC AC")), [100.0, 15.0]);
}

#[test]
fn cpp_is_built_to_its_standard_and_with_the_graders_files() {
    let grader = "#include <cstdio>\nint add(int, int);\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }";
    let folder = package().with("files/grader.cpp", grader).with(
        "solutions/sum.cpp",
        "int add(int concept, int requires) { return concept + requires; }",
    );
    edit(&folder, "problem.xml", r#"sum.py" type="python.3""#, r#"sum.cpp" type="cpp.g++17""#);
    let resource = r#"<resources><file path="files/grader.cpp"><assets><asset name="solution"/></assets></file></resources>"#;
    edit(&folder, "problem.xml", "<resources/>", resource);
    folder.judge("").exits(0).gets("AC AC AC AC | AC WA AC AC");
}

#[test]
fn what_is_unsupported_or_broken_is_named() {
    for (old, new, message) in [
        ("run-count=\"1\"", "run-count=\"2\"", "(run-count 2) is not supported"),
        ("<validators>", "<scorer><source/></scorer><validators>", "<scorer> is not supported"),
        ("\"testlib\"", "\"pcms\"", "`pcms` is not supported"),
        ("wrong-answer", "lucky", "the tag `lucky` is not supported"),
        ("complete-group", "best-of", "`best-of` is not supported"),
        ("<test-count>4", "<test-count>5", "test-count of 5, but lists 4"),
        ("tests/%02d<", "elsewhere/%02d<", "elsewhere/01 does not exist"),
        ("echo 1 5", "other 1", "no executable is called other"),
        ("echo 1 5", "echo 1 5 > 2", "the redirection in `echo 1 5 > 2` is not supported"),
        ("echo 1 5", "echo 1 5 |", "is not a command"),
        ("1500", "soon", "`soon` in <time-limit> on line 5"),
        ("tag=\"main\"", "tag=\"accepted\"", "no solution is tagged `main`"),
        ("dependency group=\"a\"", "dependency group=\"z\"", "requires z"),
        ("</problem>", "", "not valid XML"),
    ] {
        let folder = package();
        edit(&folder, "problem.xml", old, new);
        folder.run("").exits(2).says(message);
    }
    package()
        .with("files/many.py", "print(1, 2)")
        .run("")
        .exits(2)
        .says("it writes no file called 3");
    let folder = package();
    edit(&folder, "problem.xml", "tests/%02d.a", "../%02d.a");
    folder.run("generate --out .out").exits(2).says("../01.a would lie outside .out");
}

#[test]
fn a_silent_main_solution_earns_nobody_a_pass() {
    let folder = package().with("solutions/sum.py", "pass");
    folder.run("sum.py").exits(2).says("the reference prints nothing on any case");
}

#[test]
fn a_commands_signs_reach_the_generator() {
    let folder = package().with("solutions/sum.py", "print(0)");
    folder.write("files/echo.sh", r#"IFS='|'; echo "$*""#);
    edit(&folder, "problem.xml", "echo 1 5", r"echo #.# a\b it's &quot;c d&quot;");
    folder.run("generate --out out --case 02").exits(0).says("out lies in the problem");
    assert_eq!(folder.read("out/tests/02"), "#.#|a\\b|it's|c d\n");
}

#[test]
fn each_command_of_a_pipeline_reads_what_the_one_before_prints() {
    let folder = package().with("files/more.py", "import sys\nprint(input(), len(sys.argv[1]))");
    let more = r#"<executable><source path="files/more.py" type="python.3"/></executable>"#;
    edit(&folder, "problem.xml", "<executables>", &format!("<executables>{more}"));
    edit(&folder, "problem.xml", "echo 1 5", "echo 5 | more &quot;|>&quot;|more abc");
    folder.write("solutions/sum.py", "print(0)");
    folder.run("generate --out .out --case 02").exits(0);
    assert_eq!(folder.read(".out/tests/02"), "5 2 3\n");
    folder.write("files/echo.sh", "echo 6");
    folder.run("generate --out .out --case 02 --force").exits(0);
    assert_eq!(folder.read(".out/tests/02"), "6 2 3\n");
    folder.write("files/echo.sh", "exit 1");
    folder.run("").exits(2).says("cannot make 02 with `echo 5 | more").says("echo.sh fails");
}

#[test]
fn files_that_it_does_not_list_are_named() {
    for file in ["solutions/extra.py", "tests/05"] {
        package()
            .with(file, SUM_PY)
            .run("--recursive")
            .exits(2)
            .says(&format!("{file} is left out"));
    }
}

#[test]
fn stress_takes_the_main_solution_as_its_reference() {
    let folder = package().with("g.sh", "echo 3 4");
    folder
        .run("stress product.sh --generator g.sh --no-shrink")
        .exits(1)
        .says("using the reference sum.py");
    folder
        .run("stress sum.py --generator g.sh --runs 2")
        .exits(0)
        .says("sum.py writes the answers itself");
}

/// A checker that gives `full` points for the answer, and a fifth of them if `half` follows it.
fn scoring_checker(full: u32) -> String {
    let fifth = full / 5;
    format!(
        r#"{READ_BOTH}case $out in "$ans") points={full};; "$ans half") points={fifth};; *) exit 1;; esac
        echo points $points >&2; exit 7"#
    )
}

const HALF_SH: &str = "read a b; echo $((a + b)) half";

#[test]
fn a_complete_group_gets_its_lowest_percent() {
    let folder = package().with("files/check.sh", scoring_checker(100));
    folder
        .write("solutions/product.sh", "read a b; ((a == 0)) && more=half; echo $((a + b)) $more");
    edit(
        &folder,
        "problem.xml",
        "run-count",
        "treat-points-from-checker-as-percent='true' run-count",
    );
    assert_eq!(scores(folder.judge("").exits(0)), [100.0, 44.0]);
}

#[test]
fn for_a_tag_a_test_with_any_points_is_passed() {
    let folder =
        package().with("files/check.sh", scoring_checker(20)).with("solutions/product.sh", HALF_SH);
    edit(&folder, "problem.xml", "points=\"10\"", "points=\"20\"");
    edit(&folder, "problem.xml", "wrong-answer", "accepted");
    // The tests of the group b have no points of their own.
    let ran = folder.judge("");
    ran.exits(0)
        .gets("AC AC AC AC | WA WA WA WA")
        .says("product.sh earns only a part of the points on 01");
    assert_eq!(scores(&ran), [110.0, 8.0]);
    folder.write("mine.sh", HALF_SH);
    folder.run("mine.sh").exits(1);
    folder.write("solutions/product.sh", PRODUCT_SH);
    folder.run("").exits(1);
}

#[test]
fn without_points_on_tests_only_code_that_gives_points_makes_a_scored_problem() {
    let folder = package()
        .with("files/check.sh", format!("# It never calls quitp(1).\n{}", checker("exit 1")));
    for points in [" points=\"10\"", " points=\"20\"", " points=\"70\""] {
        edit(&folder, "problem.xml", points, "");
    }
    assert!(folder.judge("").exits(0).json()["solutions"][0]["score"].is_null());
    // The call `exit(7)` is what shows that a checker gives points.
    let scoring = "import sys\nout, ans = (open(name).read() for name in sys.argv[2:4])\n\
                   if out == '0\\n': exit(0)\nif out != ans: exit(1)\n\
                   print('points 5', file=sys.stderr)\nsys.exit(7)\n";
    folder.write("files/check.py", scoring);
    edit(&folder, "problem.xml", "check.sh", "check.py");
    assert_eq!(scores(folder.judge("sum.py").exits(0).gets("AC AC AC AC")), [15.0]);
}

#[test]
fn a_generator_finds_the_resource_files_that_it_names() {
    let reader = "echo $(< 'first.txt') $(< $1)";
    let folder = package()
        .with("files/echo.sh", reader)
        .with("files/first.txt", "1")
        .with("files/b.txt", "5");
    edit(&folder, "problem.xml", "echo 1 5", "echo b.txt");
    folder.judge("").exits(0).gets("AC AC AC AC | AC WA AC AC");
    folder.write("files/first.txt", "7");
    folder.run("generate --out .out --case 02").exits(0);
    assert_eq!(listing(&folder, ".out/tests"), ["02.a=12", "02=7 5"]);
}
