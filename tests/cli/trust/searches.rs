//! Passes that `check`, `audit` and `--base` must not give, or must not give in silence.

use crate::support::*;

/// A problem whose answer is its input, with these cases and a solution that goes on with `code`.
fn echo(cases: &[u32], code: &str) -> Folder {
    let folder = Folder::new().with("solutions/a.py", format!("n = int(input())\n{code}\n"));
    cases.iter().fold(folder, |it, n| it.case(&n.to_string(), format!("{n}\n"), format!("{n}\n")))
}

#[test]
fn a_checker_that_fails_on_a_valid_input_forbids_a_pass() {
    let checker = "import sys\nown, answer = (open(f).read() for f in sys.argv[2:4])\nsys.exit(3 if 'oops' in own else own != answer)";
    let folder = echo(&[10], "print('oops' if 200 < n < 991 else n)").with("checker.py", checker);
    folder.write("input.format", "n: 1..1000");
    folder.write("brute.py", "print(input())");
    folder
        .run("check solutions/a.py --checker checker.py --for 60s")
        .exits(2)
        .omits("no failure found");
}

#[test]
fn a_property_that_may_be_chance_is_named() {
    let folder = Folder::new()
        .case("1", "5\n9 2 7 4 1\n", "5\n")
        .with("a.py", "input()\nprint(len(set(input().split())))");
    let inferred = folder.run("infer").exits(0).stdout.clone();
    folder.write("a.format", inferred.replace("are guesses", "are right"));
    folder
        .shell("CI=1 cpjudge check a.py --for 1s")
        .exits(2)
        .says("may have only by chance: a distinct");
}

#[test]
fn audit_says_that_it_searched_only_guessed_limits() {
    let folder = echo(&[1, 10], "if n > 100000:\n    n = 0\nprint(n)");
    folder.write("validator.py", "assert 1 <= int(input()) <= 10**9");
    folder.shell("CI=1 cpjudge audit --validator validator.py --for 8s").exits(2);
}

#[test]
fn audit_says_that_it_could_not_judge_a_valid_input() {
    let folder =
        echo(&[4, 8], "if n > 8:\n    exit('no')\nprint(n)").with("input.format", "n: 1..9");
    folder.shell("CI=1 cpjudge audit").exits(2).says("1 of 9 inputs could not be judged");
}

#[test]
fn a_generator_with_one_input_shows_nothing_to_be_valid() {
    let folder = echo(&[10], "print(max(n, 5))").with("gen.py", "print(10)");
    folder.shell("CI=1 cpjudge audit --for 8s").exits(2).says("no gap can be proved");
}

#[test]
fn a_changed_answer_is_found_under_another_name_and_beside_any_solution() {
    let config = "reference = 'solutions/a.py'\n[[groups]]\nname = 'old'\ngenerate = ['gen.py']";
    let folder = echo(&[1], "print(n)").with("gen.py", "print(5)").with("cpjudge.toml", config);
    folder.commit();
    folder.write("solutions/a.py", "n = int(input())\nprint(n + (n > 1))");
    folder.write("cpjudge.toml", config.replace("old", "new"));
    for arguments in ["--case new", "-c 'python3 solutions/a.py'"] {
        folder.run(&format!("--base HEAD {arguments}")).exits(1).says("the answer changed");
    }
    let shards = "for k in 1 2; do cpjudge --base HEAD --shard $k/2 --json .$k.json || :; done";
    folder.shell(&format!("{shards}; cpjudge report .1.json .2.json")).exits(1);
}

#[test]
fn a_solution_that_fails_a_case_which_was_weakened_is_named() {
    let folder = echo(&[1, 500], "print(n)");
    folder.commit();
    folder.write("solutions/a.py", "print(int(input()) % 100)");
    let folder = folder.case("500", "50\n", "50\n");
    folder.run("--base HEAD").exits(0).says("a.py now gets WA on the base's case 500");
}
