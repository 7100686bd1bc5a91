//! Declared and inferred formats, through `stress`, `shrink`, `infer` and plain runs.

use crate::support::*;

const TREE: &str = "n: 2..1000\ntree n\n";
const TREE_SAMPLE: &str = "6\n1 2\n3 2\n3 4\n5 3\n1 6\n";

/// Prints the largest degree in a tree, but no more than `most`.
fn degree_c(most: usize) -> String {
    c(&format!(
        r#"static int degree[200001]; int n, v, best = 0; scanf("%d", &n);
        while (scanf("%d", &v) == 1) if (++degree[v] > best) best = degree[v];
        printf("%d\n", best > {most} ? {most} : best);"#
    ))
}

fn degrees() -> Folder {
    Folder::new()
        .case("1", TREE_SAMPLE, "3\n")
        .with("a.c", degree_c(3))
        .with("brute.c", degree_c(999_999))
}

fn found(folder: &Folder) -> String {
    folder.shell("cat cases/stress/*[0-9].in").stdout
}

#[test]
fn a_sample_and_a_brute_force_are_enough_to_find_the_smallest_star() {
    let folder = degrees();
    let ran = folder.run("stress --runs 2000");
    ran.exits(1)
        .says("using the reference brute.c")
        .says("  tree n\n")
        .says("may break the problem's constraints");
    assert_eq!((found(&folder).lines().next(), found(&folder).lines().count()), (Some("5"), 5));
    folder.judge("a.c brute.c").gets("AC WA | AC AC");
}

#[test]
fn a_declared_format_needs_no_case_and_raises_no_doubt() {
    let folder =
        Folder::new().with("a.c", degree_c(3)).with("slow.c", degree_c(999_999)).with("f", TREE);
    folder
        .run("stress a.c --reference slow.c --input-format f --runs 2000")
        .exits(1)
        .omits("may break");
    assert!(found(&folder).starts_with("5\n"));
    folder
        .with("right.c", degree_c(999_998))
        .run("stress right.c --reference slow.c --input-format f --runs 50")
        .exits(0)
        .omits("warning");
}

#[test]
fn a_format_checks_the_cases_unless_there_is_a_validator() {
    let folder = degrees().case("loop", "3\n1 2\n2 1\n", "2\n").with("ok.sh", "true");
    for saved in [
        TREE.to_owned(),
        TREE.replace('\n', "\r"),
        format!("\u{feff}\r\n{}", TREE.replace('\n', " \r\n\r\n")),
    ] {
        folder.write("f", saved);
        folder
            .judge("a.c --input-format f")
            .exits(2)
            .gets("AC JE")
            .says("does not fit f: line 2: the tree is not connected");
    }
    folder.judge("a.c --input-format f --validator ok.sh").exits(0).gets("AC AC");
}

#[test]
fn a_mistake_in_a_format_stops_the_run_with_its_line() {
    let folder = degrees().with("f", "n: 2..9\ntre n\n").with("big", "#".repeat(70_000));
    folder
        .run("a.c --input-format f")
        .exits(2)
        .says("f:2: `tre` is not known; did you mean `tree`?\n  tre n");
    folder.run("a.c --input-format gone").exits(2).says("cannot read the input format gone");
    folder.run("a.c --input-format big").exits(2).says("too long");
}

#[test]
fn what_infer_prints_can_be_written_over_the_configured_format() {
    let folder = degrees().with("cpjudge.toml", "input-format = 'f'");
    folder.shell("cpjudge infer > f").exits(0);
    assert!(folder.read("f").ends_with("guesses.\nn: 2..10\ntree n\n"), "{}", folder.read("f"));
    folder.run("a.c").exits(0);
}

#[test]
fn infer_reads_a_generator_or_one_problem_of_a_round() {
    let folder = Folder::new().with("g.sh", "echo $1; shuf -i 1-$1 | xargs");
    folder
        .run("infer --generator 'g.sh 7'")
        .exits(0)
        .says("a[n]: permutation\n")
        .says("generated inputs");
    folder.run("infer").exits(2).says("no cases");
    let round = degrees().with("b.c", "").case("a1", TREE_SAMPLE, "3").case("b1", "ab\n", "1");
    round.shell("rm cases/1.*").exits(0);
    round.run("infer").exits(2).says("cpjudge infer a");
    round.run("infer --case 'a*'").exits(0).says("tree n");
}

#[test]
fn a_generator_is_found_by_name_takes_arguments_and_need_not_be_shrunk() {
    let star = "echo $1; for v in $(seq 2 $1); do echo $v 1; done; : $2";
    let folder = degrees().with("gen.sh", star);
    folder
        .run("stress a.c --seed 30 --no-shrink")
        .exits(1)
        .says("using the generator gen.sh")
        .omits("shrunk");
    assert!(found(&folder).starts_with("30\n"));
    let folder = degrees().with("my gen.sh", star).with("g.sh", star);
    for generator in ["'g.sh 9'", "'g.sh {seed} 1' --seed 9", "'my gen.sh' --seed 9"] {
        folder.run(&format!("stress a.c --generator {generator} --no-shrink")).exits(1);
        assert!(found(&folder).starts_with("9\n"));
        folder.shell("rm -r cases/stress").exits(0);
    }
}

#[test]
fn a_brute_force_of_another_problem_is_not_believed() {
    let ran = degrees().with("brute.c", sum_c()).run("stress a.c --runs 5");
    ran.exits(0)
        .says("brute.c is not used as the reference, as it gets 1 wrong")
        .says("answers are not checked");
}

#[test]
fn a_validator_has_the_last_word_on_made_and_shrunk_inputs() {
    let folder = degrees().with("v.sh", "read n; [ $n -ge 7 ]");
    folder.run("stress a.c --validator v.sh --runs 2000").exits(1).omits("may break");
    assert!(found(&folder).starts_with("7\n"));
}

#[test]
fn a_hunt_that_could_judge_nothing_does_not_pass() {
    let folder = degrees().with("no.sh", "exit 3").with("f", TREE);
    folder
        .run("stress a.c --validator no.sh --runs 30")
        .exits(2)
        .says("30 of 30 inputs could not be judged");
    folder
        .run("stress a.c --reference no.sh --runs 30")
        .exits(2)
        .says("30 of 30 inputs could not be judged");
    folder
        .run("stress a.c --reference no.sh --input-format f")
        .exits(2)
        .says("the reference no.sh fails");
}

#[test]
fn a_slow_reference_gets_smaller_inputs() {
    // Load raises what counts as slow, but never as far as the wall-clock cap that this meets.
    let slow = c(r#"int n; scanf("%d", &n); if (n > 12) sleep(60); puts("1");"#);
    let folder = Folder::new().with("a.c", c(r#"puts("1");"#)).with("slow.c", slow).with("f", TREE);
    let ran =
        folder.run("stress a.c --reference slow.c --input-format f --seed 900 --runs 150 -t 0.05");
    ran.exits(0)
        .says("no failure in 150 runs")
        .says("slow.c is too slow or fails for sizes above ");
    let answered = regex::Regex::new(r"small +(\d+) inputs .*checked by slow.c").unwrap();
    assert!(answered.is_match(&ran.text), "{}", ran.text);
}

#[test]
fn one_pause_does_not_keep_the_inputs_small() {
    let folder = Folder::new().with("f", "n: 1..10\na[n]: 1..9");
    let paused = folder.path("paused");
    // A run is slow if it takes far longer than the fastest. The pause comes on a small input, and
    // the solution is wrong only on a larger one.
    let reference = format!(
        r#"int n; scanf("%d", &n); if (n == 3 && !mkdir({paused:?}, 0700)) usleep(900000); puts("1");"#
    );
    let solution =
        format!(r#"int n; scanf("%d", &n); printf("%d\n", n < 7 || access({paused:?}, F_OK));"#);
    let folder = folder.with("a.c", c(&solution)).with("brute.c", c(&reference));
    // A real pause of the machine may follow the reference's own, but not in every attempt.
    let finds_it = || {
        _ = std::fs::remove_dir(&paused);
        let ran = folder.run("stress a.c --input-format f --runs 2000 -j 1 --no-shrink");
        assert!(matches!(ran.code, Some(0 | 1)), "{}", ran.text);
        ran.code == Some(1)
    };
    assert!((0..3).any(|_| finds_it()), "three searches in a row kept to small inputs");
}

#[test]
fn a_solution_that_is_its_own_reference_is_pointed_out() {
    degrees().run("stress a.c --reference a.c --runs 3").exits(0).says("cannot show it wrong");
}

#[test]
fn where_no_format_fits_it_says_so() {
    let ragged =
        Folder::new().case("1", "7 8 9\n100\n55 56\n", "1").case("2", "70\n80 90 100 110\n", "1");
    let folder = ragged
        .with("a.sh", "! grep -q 55 && echo 1")
        .with("g.sh", "printf '70 80 90\n55\n%s 60\n' $1; seq 30 $((31 + $1 % 5)) | xargs");
    folder.run("stress a.sh").exits(2).says("no format fits the 2 cases");
    folder
        .run("stress a.sh --generator g.sh")
        .exits(1)
        .says("may be invalid; the original is kept too");
    assert!(folder.has("cases/stress/seed-1-original.in"));
    Folder::new().run("stress -c true").exits(2).says("no case to learn");
}

#[test]
fn shrink_makes_a_stored_case_small_and_keeps_it() {
    let edges: String = (2..=100).map(|v| format!("{} {v}\n", v / 7 + 1)).collect();
    let big = format!("100\n{edges}");
    let folder = degrees().case("secret/big", &big, "8\n");
    folder
        .run("shrink a.c --case secret/big")
        .exits(1)
        .says("saved cases/stress/secret-big-shrunk.in and its answer");
    assert!(folder.read("cases/stress/secret-big-shrunk.in").starts_with("5\n"));
    assert_eq!(folder.read("cases/secret/big.in"), big);

    folder.write("no.sh", "exit 3");
    let ran = folder.run("shrink a.c --case secret/big --reference no.sh");
    ran.says("could not be judged: the reference no.sh fails").says("its answers may be wrong too");
    folder.run("shrink a.c --case 1").exits(2).says("1 gets AC, so there is no failure to shrink");
    folder.run("shrink a.c --case '*'").exits(2).says("takes one case");
    folder
        .shell("rm brute.c; cpjudge shrink a.c --case secret/big")
        .exits(2)
        .says("pass --reference");
}

#[test]
fn a_crash_shrinks_without_a_reference() {
    let crash = c(r#"int n; scanf("%d", &n); if (n > 3) abort();"#);
    let folder = Folder::new().case("1", TREE_SAMPLE, "3\n").with("a.c", crash);
    folder.run("shrink --case 1").exits(1).says("SIGABRT");
    assert!(folder.read("cases/stress/1-shrunk.in").starts_with("4\n"));
}

#[test]
fn lines_that_fit_every_nesting_of_lists_take_little_memory() {
    if !has("/usr/bin/time") {
        return;
    }
    let peak_kib = |lines| {
        let folder = Folder::new().with("cases/1.in", "1\n".repeat(lines));
        folder.shell("/usr/bin/time -f %M -o peak cpjudge infer").exits(0);
        folder.read("peak").trim().parse::<u64>().unwrap()
    };
    assert!(peak_kib(20_000) < peak_kib(1) + 15_000);
}
