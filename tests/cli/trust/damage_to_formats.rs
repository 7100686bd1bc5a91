//! Every kind of damage to every file and folder of a problem that has one bug, in each format and
//! each way of judging. Unless the damage leaves no trace, an unattended run must not pass.

use super::damage::{DAMAGES, Damage, Damage::*, inflict, run};
use crate::support::*;
use std::collections::BTreeSet;
use std::path::Path;

const SLIPS: [Damage; 3] = [Capitalise, SwapLetters, AddEnding];
/// It is right on 1 + 2 only.
const BUG: &str = "echo 3\n";
const SEARCH: &str = "RUN -j1 --recursive";

/// The problem lies in `p`, beside one that passes. `traceless` gives, by the file, the damage after
/// which nothing shows that the problem was ever another.
fn no_damage_hides_the_bug(line: &str, files: &[(&str, &str)], traceless: &[(&str, &[Damage])]) {
    let good = || {
        Folder::new()
            .with("good/solutions/a.sh", SUM_SH)
            .with("good/1.in", "1 2\n")
            .with("good/1.out", "3\n")
    };
    let intact = || {
        files.iter().fold(good(), |folder, (name, text)| folder.with(&format!("p/{name}"), text))
    };
    run(&good(), SEARCH).exits(0);
    run(&intact(), line).exits(1);
    let paths = files.iter().flat_map(|(name, _)| Path::new(name).ancestors());
    let mut false_passes = Vec::new();
    for path in
        paths.filter_map(Path::to_str).filter(|path| !path.is_empty()).collect::<BTreeSet<_>>()
    {
        for damage in DAMAGES.into_iter().chain(SLIPS) {
            if traceless.iter().any(|(name, kinds)| *name == path && kinds.contains(&damage)) {
                continue;
            }
            let folder = intact();
            if !inflict(damage, &folder.path(&format!("p/{path}"))) {
                continue;
            }
            let ran = run(&folder, &format!("trap 'chmod -R u+rwX p' EXIT; {line}"));
            assert!(matches!(ran.code, Some(0..=2)), "{damage:?} {path} crashes it:\n{}", ran.text);
            false_passes.extend((ran.code == Some(0)).then(|| format!("{damage:?} {path}")));
        }
    }
    assert!(false_passes.is_empty(), "false passes after: {false_passes:#?}");
}

#[test]
fn a_grader() {
    let files = [
        ("cpjudge.toml", "grader = 'grader'\n"),
        ("grader/grader.py", "import solution\nprint(solution.add(*map(int, input().split())))\n"),
        ("grader/solution.py", "def add(a, b): return a + b\n"),
        ("solutions/mine.py", "def add(a, b): return 3\n"),
        ("cases/2.in", "5 7\n"),
        ("cases/2.out", "12\n"),
    ];
    no_damage_hides_the_bug(SEARCH, &files, &[]);
}

const GENERATED: [(&str, &str); 6] = [
    (
        "cpjudge.toml",
        "reference = 'tools/right.sh'\n[[groups]]\nname = 'big'\ngenerate = ['tools/gen.sh 5']\n",
    ),
    ("tools/right.sh", SUM_SH),
    ("tools/gen.sh", "echo $1 7\n"),
    ("solutions/mine.sh", BUG),
    ("cases/1.in", "1 2\n"),
    ("cases/1.out", "3\n"),
];

#[test]
fn generated_cases() {
    no_damage_hides_the_bug(SEARCH, &GENERATED, &[("cpjudge.toml", &[Delete, Empty])]);
}

#[test]
fn shards_that_are_merged() {
    let line = "for k in 1 2; do RUN -j1 -r --shard $k/2 --json .$k.json || :; done; RUN report .1.json .2.json";
    no_damage_hides_the_bug(line, &GENERATED, &[("cpjudge.toml", &[Delete, Empty])]);
}

#[test]
fn reports_that_are_merged() {
    let folder = Folder::sum().case("2", "5 7\n", "12\n").with("a.sh", BUG);
    for parts in [["--shard 1/2", "--shard 2/2"], ["--case 1", "--case 2"]] {
        let [passing, failing] = parts.map(|part| folder.judge(&format!("a.sh {part}")).stdout);
        let files = [("first.json", &*passing), ("second.json", &*failing)];
        no_damage_hides_the_bug("RUN report p/first.json p/second.json", &files, &[]);
    }
}

#[test]
fn scores() {
    let groups = "[[groups]]\nname = 'small'\npoints = 30\ncases = ['small']\n[[groups]]\nname = 'big'\npoints = 70\ncases = ['big']\n";
    let files = [
        ("cpjudge.toml", groups),
        // It should win some points, and wins none.
        ("solutions/partially_accepted/mine.sh", "echo 0\n"),
        ("cases/small/1.in", "1 2\n"),
        ("cases/small/1.out", "3\n"),
        ("cases/big/2.in", "5 7\n"),
        ("cases/big/2.out", "12\n"),
    ];
    no_damage_hides_the_bug(SEARCH, &files, &[]);
}

#[test]
fn a_multi_pass_package_with_generators() {
    let validator = "read a b < $1; read got; [ \"$got\" = $((a + b)) ] || exit 43\n[ $a = 0 ] || echo 0 $got > $3/nextpass.in\nexit 42\n";
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 1}\n",
        ),
        ("output_validator/check.sh", validator),
        ("generators/generators.yaml", "data: {secret: {data: {made: gen.sh}}}\n"),
        ("generators/gen.sh", "echo 5 7\n"),
        ("submissions/accepted/mine.sh", BUG),
        ("data/secret/1.in", "1 2\n"),
        ("data/secret/1.ans", "3\n"),
    ];
    no_damage_hides_the_bug(
        SEARCH,
        &files,
        &[("generators", &[Delete, Empty]), ("generators/generators.yaml", &[Delete, Empty])],
    );
}

#[test]
fn a_package_with_rules_and_a_time_limit_beside_it() {
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\n"),
        ("domjudge-problem.ini", "timelimit = 1\n"),
        ("submissions/submissions.yaml", "rejected: {required: [TLE]}\n"),
        ("submissions/accepted/right.sh", SUM_SH),
        ("submissions/rejected/mine.sh", BUG),
        ("data/secret/2.in", "5 7\n"),
        ("data/secret/2.ans", "12\n"),
    ];
    let lost: &[Damage] = &[Delete, Empty];
    let traceless = [
        ("submissions/submissions.yaml", lost),
        ("submissions/rejected", lost),
        ("submissions/rejected/mine.sh", &[Delete]),
    ];
    no_damage_hides_the_bug(SEARCH, &files, &traceless);
}

#[test]
fn a_cms_task() {
    let files = [
        ("task.yaml", "name: sum\ntime_limit: 1\nmemory_limit: 256\ninfile: ''\noutfile: ''\n"),
        ("gen/GEN", "#ST: 30\n1 2\n#ST: 70\n5 7\n"),
        ("gen/generator.sh", "echo $@\n"),
        ("sol/solution.sh", SUM_SH),
        ("sol/mine.sh", "# @check-accepted: *\necho 3\n"),
    ];
    no_damage_hides_the_bug(
        SEARCH,
        &files,
        &[("sol/mine.sh", &[Delete, Empty]), ("gen/GEN", &[Truncate])],
    );
}

#[test]
fn a_library() {
    let files = [
        ("lib/add.py", "def add(a, b): return 3\n"),
        (
            "verify/add.test.py",
            "# competitive-verifier: LOCALCASE ./pairs\nfrom lib.add import add\nprint(add(*map(int, input().split())))\n",
        ),
        ("verify/pairs/1.in", "1 2\n"),
        ("verify/pairs/1.out", "3\n"),
        ("verify/pairs/2.in", "5 7\n"),
        ("verify/pairs/2.out", "12\n"),
        (".verify-helper/config.toml", "\n"),
    ];
    no_damage_hides_the_bug(SEARCH, &files, &[("verify", &[Delete, Empty])]);
}
