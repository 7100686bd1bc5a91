//! What `--base` and `--baseline` tell of the edits to each problem.

use crate::support::*;

const GENERATED: &str = "reference = 'solutions/main.sh'\n[[groups]]\nname = 'random'\ngenerate = ['gen.sh 1', 'gen.sh 2']\n";
const BASE: &str = "-r --base main";

/// Three committed problems, with a saved run in `.old.json`. The cases of `digits` are generated.
fn repository() -> Folder {
    let mut folder = Folder::new().with(".gitignore", ".*.json\n.*.md\n");
    for problem in ["pairs", "other"] {
        for (name, input, answer) in [("1", "2 2\n", "4\n"), ("2", "1 2\n", "3\n")] {
            folder.write(&format!("{problem}/cases/{name}.in"), input);
            folder.write(&format!("{problem}/cases/{name}.out"), answer);
        }
    }
    for problem in ["pairs", "other", "digits"] {
        folder = folder.with(&format!("{problem}/solutions/main.sh"), SUM_SH);
    }
    folder.write("pairs/solutions/wrong_answer/same.sh", SUM_SH.replace('+', "*"));
    folder.write("pairs/cpjudge.toml", "checker = 'check.sh'\n");
    folder.write("pairs/check.sh", "cmp -s $2 $3\n");
    folder.write("digits/cpjudge.toml", GENERATED);
    folder.write("digits/gen.sh", "echo $1 100000000000000");
    folder.commit();
    folder.run("-r --json .old.json").exits(0);
    folder
}

#[test]
fn untouched_problems_get_one_line() {
    let folder = repository();
    for options in [BASE, "-r --baseline .old.json"] {
        let ran = folder.run(options);
        ran.exits(0).says("no changes since").says("\n3 problems are unchanged, and pass\n");
        assert!(ran.stdout.lines().count() <= 5, "{}", ran.stdout);
    }
}

#[test]
fn every_edit_is_told_and_leaves_the_exit_code_alone() {
    let folder = repository();
    let groups =
        "printf '[[groups]]\\nname = \"a\"\\ncases = [\"*\"]\\npoints = 9\\n' > other/cpjudge.toml";
    for (edit, told) in [
        ("echo 'time-limit = 20' >> pairs/cpjudge.toml", "pairs  time limit 2 s → 20 s\n"),
        (
            "echo 'memory-limit = \"1GiB\"' >> pairs/cpjudge.toml",
            "pairs  memory limit 256 MiB → 1 GiB\n",
        ),
        ("echo 'tolerance = 100' > other/cpjudge.toml", "other  comparison tokens → tokens ±"),
        (
            "echo 'extra-flags = \"-DX\"' >> pairs/cpjudge.toml",
            "pairs  the way of building changed\n",
        ),
        ("echo '# new' >> pairs/check.sh", "pairs  the checker changed\n"),
        (
            "echo true > pairs/v.sh; echo 'validator = \"v.sh\"' >> pairs/cpjudge.toml",
            "pairs  1 validator added (v.sh)\n",
        ),
        (groups, "other  1 group added (a)\n"),
        ("rm pairs/cases/1.*", "pairs  1 case removed (1)\n"),
        ("echo 0 0 > other/cases/3.in; echo 0 > other/cases/3.out", "other  1 case added (3)\n"),
        ("cd other/cases; git mv 1.in x.in; git mv 1.out x.out", "other  1 case renamed (1 → x)\n"),
        ("echo 3 1 > other/cases/1.in", "other  1 case changed (1)\n"),
        ("echo '4 ' > other/cases/1.out", "other  1 answer changed (1)\n"),
        ("echo 'echo $1 1' > digits/gen.sh", "2 cases changed (the largest: 18 B → 4 B)\n"),
        ("echo '# new' >> other/solutions/main.sh", "other  main.sh changed\n"),
        (
            "git mv other/solutions/main.sh other/solutions/sum.sh",
            "other  renamed main.sh → sum.sh\n",
        ),
        ("git rm -qr other", "other  the problem was removed\n"),
        ("cp -r other new", "new  the problem was added\n"),
    ] {
        folder.shell(&format!("git reset -q --hard; git clean -qfd; {edit}; git add -A")).exits(0);
        for options in [BASE, "-r --baseline .old.json"] {
            let ran = folder.run(options);
            ran.exits(0).says(told).omits("no changes").says("unchanged, and pass");
            assert!(
                ran.stdout.starts_with("changes since") && ran.stdout.lines().count() < 12,
                "{}",
                ran.stdout
            );
        }
    }
}

#[test]
fn other_line_ends_are_no_edit_of_a_case() {
    let folder =
        repository().with("other/cases/1.in", "2 2\r\n").with("other/cases/1.out", "\u{feff}4\r\n");
    folder.run(BASE).exits(0).says("no changes");
}

#[test]
fn the_points_of_a_group_are_told() {
    let config = |points| format!("[[groups]]\nname = 'a'\ncases = ['*']\npoints = {points}\n");
    let folder = Folder::sum().with("a.py", SUM_PY).with("cpjudge.toml", config(30));
    folder.commit();
    folder
        .with("cpjudge.toml", config(40))
        .run("--base main")
        .exits(0)
        .says("group a 30 → 40 points");
}

#[test]
fn a_deleted_wrong_solution_is_named_if_it_would_now_pass() {
    let folder = repository();
    folder.shell("rm -r pairs/solutions/wrong_answer").exits(0);
    folder.run(BASE).exits(0).says("wrong_answer/same.sh removed").omits("now pass");
    folder.run("-r --baseline .old.json").exits(0).omits("now pass");
    folder.shell("rm pairs/cases/2.*").exits(0);
    folder.run(BASE).exits(0).says("the deleted wrong_answer/same.sh would now pass");
    folder
        .run("-r --baseline .old.json")
        .exits(0)
        .says("the deleted wrong_answer/same.sh may now pass");
}

#[test]
fn a_generated_answer_that_changes_on_the_same_input_is_a_regression() {
    let folder = repository().with("digits/solutions/main.sh", "echo 42");
    let reports = "--junit .r.xml --json .new.json --html .r.html";
    let ran = folder
        .shell(&format!("GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=.s.md cpjudge {BASE} {reports}"));
    let told = "random/1, random/2: the answer changed, and the input did not";
    ran.exits(1)
        .says(&format!("digits  {told}"))
        .says(&format!("::error title=digits/answers changed::{told}"));
    assert!(ran.stdout.lines().count() <= 24, "{}", ran.stdout);
    assert!(
        folder.read(".s.md").contains(told)
            && folder.read(".s.md").split("<details>").next().unwrap().lines().count() <= 24
    );
    assert!(
        folder.read(".r.xml").contains("failures=\"2\"") && folder.read(".r.html").contains(told)
    );
    folder.run("report .new.json").exits(1).says(told);

    folder
        .run(&format!("{BASE} --allow-changed-answers"))
        .exits(0)
        .says("2 answers changed")
        .says("the reference changed");
    folder.run("-r --baseline .old.json").exits(0).says("2 answers changed");
    folder.shell("sed -i s/random/renamed/ digits/cpjudge.toml").exits(0);
    folder.run(BASE).exits(1).says("renamed/1, renamed/2: the answer changed");
    folder.write("digits/cpjudge.toml", GENERATED);
    folder.write("digits/solutions/main.sh", "read a b\necho \" $((a + b))\"\n");
    folder.run(BASE).exits(0).says("2 answers changed");
}

#[test]
fn merged_shards_tell_the_edits_of_a_whole_run() {
    let folder = repository().with("digits/solutions/main.sh", "echo 42");
    folder.shell("rm -r pairs/solutions/wrong_answer pairs/cases/2.*; cd other/cases; git mv 1.in x.in; git mv 1.out x.out").exits(0);
    let edits = |ran: &Ran| ran.exits(1).json()["baseline"]["edits"].clone();
    for shard in 1..=2 {
        folder.run(&format!("{BASE} --shard {shard}/2 --json .{shard}.json"));
    }
    assert_eq!(edits(&folder.judge("report .1.json .2.json")), edits(&folder.judge(BASE)));
}

#[test]
fn what_was_not_compared_is_not_called_unchanged() {
    let folder = repository().with("other/cases/2.in", "2 1\n");
    folder
        .run("-C other --base main --case 1")
        .exits(0)
        .says("1 case not compared")
        .omits("no changes");

    folder.write("other/cpjudge.toml", "tolerance = 100");
    folder
        .run(BASE)
        .exits(0)
        .says("other/cpjudge.toml added, and on both sides until you `git add` it");
    folder.shell("rm other/cpjudge.toml").exits(0);

    let mut old: serde_json::Value = serde_json::from_str(&folder.read(".old.json")).unwrap();
    for problem in old["problems"].as_array_mut().unwrap() {
        problem.as_object_mut().unwrap().remove("definition").unwrap();
    }
    folder.write(".old.json", old.to_string());
    let ran = folder.run("-r --baseline .old.json -t 3");
    ran.exits(0)
        .says("time limit 2 s → 3 s")
        .says("1 case changed (2)")
        .says("programs are not compared")
        .omits("unchanged");
}

#[test]
fn a_failure_in_several_solutions_fits_one_screen() {
    let folder = repository();
    (0..4).for_each(|copy| folder.write(&format!("other/solutions/{copy}.sh"), SUM_SH));
    folder.commit();
    folder.write("other/cases/1.out", "5\n");
    let ran = folder.run(BASE);
    ran.exits(1).says("1 answer changed (1)").says("… 4 more failing solutions");
    assert!(ran.stdout.lines().count() <= 30, "{}", ran.stdout);
}
