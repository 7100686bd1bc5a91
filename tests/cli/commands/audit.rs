//! `audit`: which mistakes it proves that the cases miss, what it must not call a gap, its advice,
//! and the time limits that it finds fair.

use crate::support::*;
use serde_json::Value;

/// An audit ends when it has tried every mistake, so this time only sets that of each search.
const AUDIT: &str = "audit --for 30s";
const SIGN: &str = "x = int(input())\nprint('yes' if x >= 5 else 'no')\n";

/// A problem whose cases would not notice if the threshold of 5 were 6.
fn weak() -> Folder {
    let folder = Folder::new().case("low", "4\n", "no\n").case("high", "9\n", "yes\n");
    folder.with("solutions/main.py", SIGN)
}

fn audit_of(ran: &Ran) -> Value {
    ran.json()["problems"][0]["audit"].clone()
}

/// Each proved gap as `line: before→after on input`.
fn gaps(ran: &Ran) -> Vec<String> {
    let survivors = audit_of(ran)["mistakes"]["survivors"].as_array().unwrap().clone();
    let text = |value: &Value| value.as_str().unwrap().trim().to_owned();
    let word = |it: &Value| {
        let (before, after) = (text(&it["before"]), text(&it["after"]));
        format!(
            "{}: {before}→{after} on {}",
            it["place"]["line"],
            text(&it["failure"]["input"]["text"])
        )
    };
    survivors.iter().filter(|it| it["failure"]["is_valid"] == true).map(word).collect()
}

#[test]
fn a_gap_is_shown_with_its_line_and_input_and_save_closes_it() {
    let folder = weak().with("input.format", "x: 1..9\n");
    let before = folder.snapshot();
    let ran = folder.judge(AUDIT);
    ran.exits(1).says("main.py:2  `>=` to `>` passes every case, but fails on: 5");
    ran.says("the cases catch 2 of 4 small changes to main.py").says("no case has x = 1");
    assert_eq!(gaps(&ran), ["2: >=→> on 5", "2: 5→6 on 5"]);
    assert_eq!(folder.snapshot(), before);

    folder.run(&format!("{AUDIT} --save")).exits(1).says("saved as stress/main-line-2");
    assert_eq!(folder.read("cases/stress/main-line-2.out"), "yes\n");
    folder.run(AUDIT).exits(0).says("no gap found among 4 small changes to main.py");
    assert_eq!(folder.read("solutions/main.py"), SIGN);
}

#[test]
fn gaps_are_found_in_every_language_with_what_the_source_includes() {
    let sources = [
        (
            "a.c",
            "#include \"../lib/io.h\"\nint main() {\n  puts(next() >= FIVE ? \"yes\" : \"no\");\n}\n",
        ),
        (
            "a.cpp",
            "#include \"../lib/io.h\"\nint main() {\n  puts(next() >= FIVE ? \"yes\" : \"no\");\n}\n",
        ),
        ("a.py", "FIVE = len('fives')\nx = int(input())\nprint('yes' if x >= FIVE else 'no')\n"),
        (
            "A.java",
            "public class A { public static void main(String[] a) {\n  int x = new java.util.Scanner(System.in).nextInt();\n  \
                    System.out.println(x >= \"fives\".length() ? \"yes\" : \"no\"); } }\n",
        ),
        (
            "a.rs",
            "mod five; fn main() {\n  let x: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n  \
                  println!(\"{}\", if x >= five::FIVE { \"yes\" } else { \"no\" })\n}\n",
        ),
    ];
    let header = "#include <stdio.h>\n#define FIVE 5\nint next() { int x; return scanf(\"%d\", &x) ? x : 0; }\n";
    for (name, source) in sources {
        let folder = Folder::new()
            .case("low", "4\n", "no\n")
            .case("high", "9\n", "yes\n")
            .with("input.format", "x: 1..9\n");
        let folder =
            folder.with("lib/io.h", header).with("src/five.rs", "pub const FIVE: usize = 5;");
        // Java starts slowly, so each search gets time for all nine inputs.
        let ran = folder
            .with(&format!("src/{name}"), source)
            .judge(&format!("audit --for 30m src/{name} --cases cases"));
        assert_eq!(gaps(ran.exits(1)), ["3: >=→> on 5"], "{name}");
    }
}

#[test]
fn a_change_that_failed_only_once_is_not_said_to_make_no_difference() {
    let folder = Folder::new().case("1", "1\n", "1\n").with("a.format", "x: 1..3\n");
    let crash_once = format!(
        r#"struct stat own; stat("/proc/self/exe", &own); char mark[999];
        sprintf(mark, "%s%ld", {:?}, (long)own.st_ino); if (!mkdir(mark, 0700)) abort();"#,
        folder.path(".crashed")
    );
    let header = c(&crash_once).replace("int main(int argc, char **argv)", "void crash_once(void)");
    // `sizeof "ab"` is a 3 that `audit` cannot change. Headers get no mistakes either.
    let source = "#include \"once.h\"\nint main() {\n  int x;\n  scanf(\"%d\", &x);\n  \
        if (x > sizeof \"ab\") crash_once();\n  puts(\"1\");\n}\n";
    let ran = folder.with("once.h", header).with("a.c", source).run(AUDIT);
    ran.exits(0).says("could not be proved wrong or harmless").says("`>` to `>=`");
}

#[test]
fn a_change_that_makes_no_difference_or_only_on_invalid_inputs_is_no_gap() {
    let larger = "a, b = map(int, input().split())\nprint(a if a > b else b)\n";
    let folder = Folder::sum()
        .case("1", "1 2\n", "2\n")
        .with("a.py", larger)
        .with("a.format", "a, b: 1..3\n");
    folder.run("audit -v").exits(0).says("1 made no difference on ").says("`>` to `>=`");

    let no_five = "import sys\nsys.exit(sys.stdin.read().strip() == '5')";
    let folder = weak().with("input.format", "x: 1..9\n").with("valid.py", no_five);
    assert_eq!(gaps(folder.judge(&format!("{AUDIT} --validator valid.py")).exits(0)), [""; 0]);
}

#[test]
fn with_nothing_to_vouch_for_an_input_nothing_is_proved_or_saved() {
    let folder = weak();
    let before = folder.snapshot();
    let ran = folder.judge(&format!("{AUDIT} --save"));
    ran.exits(0)
        .says("fails on a guessed input: 5")
        .says("no gap can be proved")
        .omits("no gap found");
    assert!(gaps(&ran).is_empty() && folder.snapshot() == before);
    folder.shell(&format!("CI=1 cpjudge {AUDIT}")).exits(2).says("no gap can be proved");
}

#[test]
fn a_generator_vouches_and_so_does_a_generate_line_with_a_seed() {
    let generator = "import sys\nprint(int(sys.argv[-1]) % 9 + 1)";
    assert_eq!(gaps(weak().with("gen.py", generator).judge(AUDIT).exits(1)).len(), 2);
    let config =
        "reference = 'solutions/main.py'\n[[groups]]\nname = 'g'\ngenerate = ['g.py 7 {seed}']\n";
    let rarely_five = "import sys\nprint(5 if int(sys.argv[2]) == 20 else int(sys.argv[1]) + int(sys.argv[2]) % 2)";
    let folder = weak().with("cpjudge.toml", config).with("g.py", rarely_five);
    assert_eq!(gaps(folder.judge("audit --for 5m").exits(1)).len(), 2);
}

#[test]
fn mistakes_that_loop_flood_or_crash_are_caught_under_the_limits() {
    let source = "n = int(input())\nwhile n:\n    n -= 1\n    print('x' * 999)\n";
    let line = "x".repeat(999) + "\n";
    let folder = Folder::new()
        .case("1", "2\n", line.repeat(2))
        .with("a.py", source)
        .with("a.format", "n: 1..3\n");
    let ran = folder.judge("audit -t 0.3 --output-limit 1MiB");
    let mistakes = &audit_of(ran.exits(0))["mistakes"];
    assert!(mistakes["caught"].as_u64() >= Some(8) && mistakes["untried"] == 0, "{mistakes}");
}

#[test]
fn a_case_that_is_worth_nothing_catches_nothing() {
    let groups = "[[groups]]\nname = 'sample'\ncases = ['five']\npoints = 0\n\
                  [[groups]]\nname = 'all'\ncases = ['low', 'high']\npoints = 100\n";
    let folder = weak().case("five", "5\n", "yes\n").with("input.format", "x: 1..9\n");
    folder.run(AUDIT).exits(0);
    assert_eq!(gaps(folder.with("cpjudge.toml", groups).judge(AUDIT).exits(1)).len(), 2);
}

#[test]
fn an_answer_that_another_accepted_solution_disputes_is_not_saved() {
    let folder = weak()
        .with("input.format", "x: 1..9\n")
        .with("solutions/other.sh", "read x\n[ $x -gt 5 ] && echo yes || echo no");
    folder
        .run(&format!("{AUDIT} main.py --save"))
        .exits(1)
        .says("other.sh answers that differently too");
    assert!(!folder.has("cases/stress"));
}

#[test]
fn a_package_is_not_written_to_and_is_told_where_the_inputs_are() {
    let validator = "read x; exit $((1 <= x && x <= 9 ? 42 : 43))";
    let folder =
        Folder::new().with("problem.yaml", "name: Five\n").with("submissions/accepted/a.py", SIGN);
    let mut folder = folder.with("input_validators/v.sh", validator);
    for (name, input, answer) in [("sample/1", "4\n", "no\n"), ("secret/2", "9\n", "yes\n")] {
        folder = folder
            .with(&format!("data/{name}.in"), input)
            .with(&format!("data/{name}.ans"), answer);
    }
    let before = folder.snapshot();
    let ran = folder.judge("audit --for 5m --save");
    let place = audit_of(ran.exits(1))["mistakes"]["survivors"][0]["failure"]["saved_as"].clone();
    let place = std::path::Path::new(place.as_str().unwrap());
    ran.says(&format!("saved as {}", place.display()));
    assert_eq!(std::fs::read_to_string(place.with_extension("out")).unwrap(), "yes\n");
    assert_eq!(folder.snapshot(), before);
    std::fs::remove_dir_all(place.parent().unwrap()).unwrap();
}

#[test]
fn an_audit_that_could_try_no_mistake_does_not_pass() {
    let folder = Folder::sum().with("solutions/a.sh", SUM_SH);
    folder
        .run("audit")
        .exits(2)
        .says("no mistake was tried, as a.sh is not in C, C++, Python, Java or Rust");
    Folder::sum()
        .with("a.py", PRODUCT_PY)
        .run("audit")
        .exits(2)
        .says("wrong answer")
        .says("no solution passes every case");
    Folder::sum()
        .with("a.py", "print('3')\nexit")
        .with("check.sh", "exit 0")
        .run("audit --checker check.sh -t 1")
        .says("accepts even");
    let folder =
        Folder::sum().with("solutions/a.py", SUM_PY).with("solutions/wrong_answer/b.py", SUM_PY);
    assert_ne!(folder.run("audit").says("expected WA, but no case gets it").code, Some(0));
}

#[test]
fn it_keeps_to_its_time_and_says_how_much_is_left() {
    let slow = format!(
        "import time\ntime.sleep(float('0.2'))\nx = 0\n{}print(x)\n",
        "x += 3 + 3\n".repeat(200)
    );
    let ran = Folder::new().case("1", "1\n", "1200\n").with("a.py", slow).judge("audit --for 2s");
    ran.says("more did not fit in the time");
    assert!(audit_of(&ran)["mistakes"]["untried"].as_u64() > Some(1000));
}

#[test]
fn advice_names_what_is_thin_and_fails_nothing() {
    let config = "reference = 'solutions/main.py'\n[[groups]]\nname = 'same'\ngenerate = ['same.sh {seed}']\ncount = 3\n\
                  [[groups]]\nname = 'free'\ngenerate = ['free.sh']\n";
    let folder = weak()
        .case("five", "5\n", "yes\n")
        .with("input.format", "x: -9..1e18\n")
        .with("cpjudge.toml", config);
    let folder = folder.with("same.sh", "echo 7").with("free.sh", "date +%s%N | cut -c2-");
    let folder = folder.with("solutions/wrong_answer/strict.py", SIGN.replace(">=", ">"));
    let ran = folder.run(AUDIT);
    ran.exits(0).says("no case has a negative x, or x = 1000000000000000000");
    ran.says("same/1, same/2 and 1 more have the same input")
        .says("only five catches wrong_answer/strict.py");
    ran.says("same.sh ignores its seed: different seeds")
        .says("free.sh ignores its seed: the same seed");
}

/// A problem whose accepted and too slow solutions take so many milliseconds.
fn timed(accepted: u32, too_slow: u32) -> Folder {
    let burning = |ms| c(&format!("BURN({ms}); puts(\"3\");"));
    let folder = Folder::sum()
        .with("solutions/slow.c", burning(accepted))
        .with("solutions/quick.py", "print(1 + 2)");
    folder.with("solutions/time_limit_exceeded/a.c", burning(too_slow))
}

#[test]
fn no_fair_time_limit_is_a_failure() {
    let ran = timed(330, 420).judge("audit quick.py -t 0.37");
    ran.exits(1).says(": too close").says("no time limit is fair").says("slow.c takes 3");
    let too_slow = &audit_of(&ran)["time"]["too_slow"];
    assert!((420.0..480.0).contains(&too_slow["time_ms"].as_f64().unwrap()), "{too_slow}");
    timed(20, 60000)
        .run("audit quick.py -t 0.3")
        .exits(0)
        .says("must fail at least 600 ms")
        .says("400 ms or more");
}

#[test]
fn a_package_s_own_factors_decide_and_its_untimed_solutions_do_not_count() {
    let folder = timed(100, 60000);
    folder.shell("mkdir -p data/secret submissions/accepted; mv cases/1.in data/secret; mv cases/1.out data/secret/1.ans
        mv solutions/*.* submissions/accepted; mv solutions/* submissions; rmdir solutions cases").exits(0);
    folder.write("submissions/time_limit_exceeded/a.c", c("BURN(400); puts(\"3\");"));
    let limits = "limits:\n  time_limit: 0.2\n  time_multipliers: {ac_to_time_limit: 3, time_limit_to_tle: 4}\n";
    folder.write("problem.yaml", format!("problem_format_version: 2025-09\n{limits}"));
    let ran = folder.judge("audit accepted/quick.py");
    ran.exits(1).says("no time limit is fair");
    assert_eq!(audit_of(&ran)["time"]["factor_below"], 4.0);
    folder.write(
        "submissions/submissions.yaml",
        "time_limit_exceeded/a.c:\n  use_for_time_limit: false\n",
    );
    folder.run("audit accepted/quick.py").exits(0).says("no solution must time out");
}

#[test]
fn times_that_are_close_decide_nothing_on_a_busy_machine() {
    let folder = timed(100, 300).with("spin.c", c("BURN(20000);"));
    let on_one_core = "gcc spin.c -o spin; core=$(taskset -cp $$ | grep -o '[0-9]*$'); taskset -c $core ./spin & trap \"kill $!\" EXIT
        taskset -c $core cpjudge audit quick.py -t 0.2";
    if cfg!(target_os = "linux") {
        folder.shell(on_one_core).exits(2).says("the machine is too busy to tell");
    }
}

#[test]
fn findings_are_in_every_report() {
    let folder = weak().with("input.format", "x: 1..9\n");
    let reports = "--json r.json --junit r.xml --markdown r.md --html r.html";
    let ran = folder.shell(&format!("GITHUB_ACTIONS=true cpjudge {AUDIT} {reports}"));
    ran.exits(1).says("::error file=solutions/main.py,line=2,title=main.py%3A the cases miss a mistake::`>=` to `>`");
    assert!(folder.read("r.xml").contains("failures=\"2\""));
    assert!(
        folder.read("r.md").starts_with("## ❌") && folder.read("r.md").contains("but fails on: 5")
    );
    assert!(folder.read("r.html").contains("but fails on: 5"));
    folder.run("report r.json").exits(1).says("main.py:2  `>=` to `>`");
}

#[test]
fn a_solution_that_is_called_audit_keeps_its_name() {
    Folder::sum().with("solutions/audit/main.py", SUM_PY).judge("audit").exits(0).gets("AC");
}
