//! The pages that the scenarios are played on.

use crate::support::Folder;
use serde_json::{Value, json};
use std::sync::LazyLock;

const DOUBLES: &str = "read n; echo twice $((2 * n))";
const SQUARES: &str = "read n; echo twice $((n * n))";
const CRASHES_ON_3: &str =
    "read n; [ $n != 3 ] || { echo no threes >&2; exit 1; }; echo twice $((2 * n))";

/// Doubling and squaring agree on the cases n0 and n2, and not on n3.
fn doubling() -> Folder {
    [0, 2, 3].iter().fold(Folder::new(), |folder, n| {
        folder.case(&format!("n{n}"), format!("{n}\n"), format!("twice {}\n", 2 * n))
    })
}

impl Folder {
    /// Runs cpjudge, and returns its page.
    fn page(&self, arguments: &str) -> String {
        let ran = self.run(&format!("{arguments} --html page.html"));
        assert!(self.has("page.html"), "no page: {}", ran.text);
        self.read("page.html")
    }
}

pub fn mixed() -> String {
    static PAGE: LazyLock<String> = LazyLock::new(|| {
        doubling()
            .with("solutions/crashes.sh", CRASHES_ON_3)
            .with("solutions/doubles.sh", DOUBLES)
            .with("solutions/squares.sh", SQUARES)
            .page("--time-limit 5")
    });
    PAGE.clone()
}

/// All have the same size and the same first kilobytes.
pub fn long_outputs() -> String {
    let answer: String = (1..=2000).map(|number| format!("{number}\n")).collect();
    Folder::new()
        .with("cases/long.in", "")
        .with("cases/long.out", &answer)
        .with("solutions/a.sh", "seq 2000")
        .with("solutions/copy.sh", "seq 1 2000")
        .with("solutions/late.sh", "seq 2000 | sed s/1500/7777/")
        .with("solutions/spaced.sh", "seq 1899; echo 1900 1901; seq 1902 2000")
        .page("")
}

/// `slow.sh` is skipped after its first case.
pub fn expected_failures() -> String {
    doubling()
        .with("solutions/doubles.sh", DOUBLES)
        .with("solutions/time_limit_exceeded/slow.sh", "while :; do :; done")
        .with("solutions/wrong_answer/squares.sh", SQUARES)
        .page("--time-limit 200ms")
}

/// Only the first case runs, as it breaks the time limit.
pub fn skipped_cases() -> String {
    doubling().with("solutions/slow.sh", "while :; do :; done").page("-t 200ms --fail-fast -j 1")
}

pub fn compile_error() -> String {
    doubling()
        .with("solutions/broken.c", "int main() { return missing; }")
        .with("solutions/wrong_answer/squares.sh", SQUARES)
        .page("")
}

pub fn failures_of_two_sizes() -> String {
    Folder::new()
        .with("cases/-large.in", "1\n".repeat(900))
        .with("cases/-large.out", "1")
        .with("cases/-neg.in", "1\n".repeat(20))
        .with("cases/-neg.out", "1")
        .with("solutions/a.sh", "echo 0")
        .page("")
}

pub fn markup() -> String {
    let solution = "echo '</script><script>document.body.remove()</script><!--{script}'";
    Folder::new()
        .with("cases/<script>it's\x1b.in", "<img src=x>\n")
        .with("cases/<script>it's\x1b.out", "<b>\n")
        .with("solutions/<script>.sh", solution)
        .page("")
}

fn two_right_and_one_wrong(folder: Folder) -> Folder {
    folder
        .with("solutions/copy.sh", DOUBLES)
        .with("solutions/doubles.sh", DOUBLES)
        .with("solutions/squares.sh", SQUARES)
}

pub fn compare() -> String {
    let unanswered = doubling().without("cases/n2.out").without("cases/n3.out");
    two_right_and_one_wrong(unanswered).page("compare")
}

pub fn bench() -> String {
    two_right_and_one_wrong(doubling()).page("bench --rounds 3")
}

pub fn regression() -> String {
    let folder = doubling()
        .with("solutions/a_old.sh", "echo 1")
        .with("solutions/gone.sh", DOUBLES)
        .with("solutions/mine.sh", DOUBLES);
    folder.page("--json before.json");
    let changed =
        folder.without("solutions/gone.sh").without("cases/n2.in").without("cases/n2.out");
    changed.with("solutions/mine.sh", SQUARES).page("--baseline before.json")
}

/// `slow.sh` has become slower, and `caught.sh` has begun to pass.
pub fn worse() -> String {
    let solution = |name, verdict, as_expected, message: Option<&str>| {
        json!({"name": name, "verdict": verdict, "as_expected": as_expected, "message": message,
            "cases": [{"name": "1", "verdict": verdict}]})
    };
    let solutions = [
        solution("slow.sh", "AC", true, None),
        solution("caught.sh", "AC", false, Some("expected WA")),
    ];
    let slower = json!({"problem": "", "solution": "slow.sh", "before_ms": 10, "after_ms": 30,
        "ratio": {"estimate": 3, "low": 2, "high": 4}});
    let earlier = [solution("slow.sh", "AC", true, None), solution("caught.sh", "WA", true, None)];
    let change = json!({"kind": "newly_failing", "problem": "", "solution": "caught.sh", "before": "WA", "after": "AC"});
    let baseline =
        json!({"label": "main", "solutions": earlier, "changes": [change], "slowdowns": [slower]});
    let report = json!({"version": 1, "solutions": solutions, "baseline": baseline});
    Folder::new().with("saved.json", report.to_string()).page("report saved.json")
}

pub fn tolerance() -> String {
    Folder::new()
        .with("cases/1.in", "")
        .with("cases/1.out", "0.5 7")
        .with("solutions/a.sh", "echo 0.5 7")
        .with("solutions/near.sh", "echo 0.5000001 7")
        .with("solutions/wrong.sh", "echo 0.5000001 8")
        .page("--tolerance 1e-4")
}

pub fn idle() -> String {
    doubling().with("solutions/a.sh", "sleep 9").page("-t 100ms --case n0")
}

pub fn bench_by_wall_time() -> String {
    let folder = doubling().with("solutions/naps.sh", format!("sleep 0.2; {DOUBLES}"));
    folder.with("solutions/quick.sh", DOUBLES).page("bench --rounds 3 --clock wall --case n2")
}

pub fn long_lines() -> String {
    let lines = "for n in 1 2 3; do seq -s ' ' 100000 100300; done";
    let folder =
        Folder::new().with("cases/1.in", "").with("solutions/a.sh", format!("{lines}; echo 1"));
    folder.with("solutions/b.sh", format!("{lines}; echo 2")).page("compare")
}

pub fn blocked_group() -> String {
    let groups = "[[groups]]\nname = 'odd'\npoints = 30\ncases = ['n3']
        [[groups]]\nname = 'even'\npoints = 70\ncases = ['n0', 'n2']\nrequires = ['odd']
        [expect]\n'squares.sh' = { score = 0 }";
    doubling().with("cpjudge.toml", groups).with("solutions/squares.sh", SQUARES).page("")
}

pub fn groups() -> String {
    let groups = "[[groups]]\nname = '<b>few'\npoints = 30\ncases = ['n0', 'n2']
        [[groups]]\nname = 'all'\npoints = 70\ncases = ['*']";
    let folder = doubling().with("cpjudge.toml", groups).with("solutions/mine.sh", DOUBLES);
    folder.page("--json before.json");
    folder.with("solutions/mine.sh", SQUARES).page("--baseline before.json")
}

pub fn heuristics() -> String {
    doubling()
        .with("vis.sh", "echo Score = $(cat $2)")
        .with("solutions/high.sh", "echo 8")
        .with("solutions/low.sh", "read n; echo $((4 - n))")
        .page("compare --protocol atcoder --checker vis.sh")
}

pub fn growth() -> String {
    doubling()
        .with("input.format", "n: 0..5")
        .with("solutions/doubles.sh", DOUBLES)
        .with("solutions/short.sh", CRASHES_ON_3.replace('3', "5"))
        .page("bench --sizes --input-format input.format")
}

pub fn several_tests() -> String {
    let doubles = "for _ in range(int(input())): print(min(2 * int(input()), 7))";
    let folder = Folder::new().with("1.in", "3\n1\n4\n2\n").with("1.out", "2\n8\n4\n");
    folder.with("a.py", doubles).page("")
}

pub fn interactive() -> String {
    let folder = (1..=4).fold(Folder::new(), |it, n| it.with(&format!("cases/{n}.in"), "ping\n"));
    folder
        .with("interactor.sh", "cat $1; read reply; [ $reply = pong ]")
        .with("solutions/right.sh", "read word; echo pong")
        .with("solutions/wrong.sh", "read word; echo pang")
        .page("--interactor interactor.sh")
}

pub fn reused() -> String {
    let result = |name, ms, reused| json!({"name": name, "verdict": "AC", "cpu_ms": ms, "wall_ms": ms, "memory_kib": 2048, "reused": reused});
    let solution =
        |name, cases| json!({"name": name, "verdict": "AC", "as_expected": true, "cases": cases});
    saved(json!([
        solution("kept", [result("old", 777, true), result("new", 5, false)]),
        solution("fresh", [result("old", 20, false), result("new", 10, false)]),
    ]))
}

/// It has only the fields that every report must.
pub fn large() -> String {
    let solution = |column: usize| {
        let verdict = |row| if (column, row) == (19, 2499) { "WA" } else { "AC" };
        let case = |row: usize| {
            json!({"name": format!("c{row}"), "verdict": verdict(row), "message": null,
                "cpu_ms": 1 + row, "wall_ms": 2 + row, "memory_kib": 2048 + column})
        };
        json!({"name": format!("s{column}"), "verdict": verdict(2499), "as_expected": column < 19,
            "message": null, "cases": (0..2500).map(case).collect::<Value>()})
    };
    saved((0..20).map(solution).collect())
}

pub fn tall() -> String {
    let cases: Value =
        (0..99).map(|row| json!({"name": row.to_string(), "verdict": "AC"})).collect();
    saved(json!([{"name": "a.cpp", "verdict": "AC", "as_expected": true, "cases": cases}]))
}

pub fn forty_problems() -> String {
    let problem = |number: usize| {
        let verdict = if number == 37 { "WA" } else { "AC" };
        let long = "a_very_long_name_that_goes_on_and_on/and_ends_in_something_that_matters";
        let cases =
            [json!({"name": "small", "verdict": "AC"}), json!({"name": long, "verdict": verdict})];
        json!({"name": format!("{long}.cpp"), "problem": format!("p{number:02}"),
            "verdict": verdict, "as_expected": number != 37, "cases": cases})
    };
    saved((1..=40).map(problem).collect())
}

fn saved(solutions: Value) -> String {
    let report = json!({"version": 1, "solutions": solutions});
    Folder::new().with("saved.json", report.to_string()).page("report saved.json")
}
