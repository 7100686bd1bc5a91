//! Drives the HTML report in headless Chromium. Each test makes a page with the real binary, and
//! the scenario of the same name in `scenarios.js` uses it.

mod chromium;

use serde_json::{Value, json};
use std::{fs, path::Path, process::Command};
use tempfile::TempDir;

const DOUBLES: &str = "print('twice', 2 * int(input()))";
const SQUARES: &str = "print('twice', int(input()) ** 2)";
const CRASHES_ON_3: &str = "n = int(input())\nassert n != 3, 'no threes'\nprint('twice', 2 * n)";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Doubling and squaring agree on the cases n0 and n2, and not on n3.
    fn doubling() -> Self {
        [0, 2, 3].iter().fold(Self::new(), |folder, n| {
            folder
                .with(&format!("cases/n{n}.in"), &format!("{n}\n"))
                .with(&format!("cases/n{n}.out"), &format!("twice {}\n", 2 * n))
        })
    }

    fn with(self, name: &str, text: &str) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    fn without(self, name: &str) -> Self {
        fs::remove_file(self.0.path().join(name)).unwrap();
        self
    }

    /// Runs cpjudge, and returns its page.
    fn page(&self, arguments: &[&str]) -> String {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser-cache");
        let output = Command::new(env!("CARGO_BIN_EXE_cpjudge"))
            .args(arguments)
            .args(["--html", "page.html"])
            .current_dir(&self.0)
            .env("CPJUDGE_CACHE_DIR", cache)
            .env_remove("GITHUB_ACTIONS")
            .env_remove("GITHUB_STEP_SUMMARY")
            .output()
            .unwrap();
        fs::read_to_string(self.0.path().join("page.html"))
            .unwrap_or_else(|_| panic!("no page: {}", String::from_utf8_lossy(&output.stderr)))
    }
}

fn mixed_run() -> String {
    Folder::doubling()
        .with("solutions/crashes.py", CRASHES_ON_3)
        .with("solutions/doubles.py", DOUBLES)
        .with("solutions/squares.py", SQUARES)
        .page(&["--time-limit", "5"])
}

fn saved_report(solutions: Value) -> String {
    let report = json!({"version": 1, "solutions": solutions});
    let folder = Folder::new().with("saved.json", &report.to_string());
    folder.page(&["report", "saved.json"])
}

#[test]
fn a_click_opens_the_evidence() {
    chromium::play("aClickOpensTheEvidence", &mixed_run());
}

#[test]
fn filters_hide_rows() {
    chromium::play("filtersHideRows", &mixed_run());
}

#[test]
fn the_keyboard_walks_the_matrix() {
    chromium::play("theKeyboardWalksTheMatrix", &mixed_run());
}

#[test]
fn any_two_solutions_go_side_by_side() {
    chromium::play("anyTwoSolutionsGoSideBySide", &mixed_run());
}

#[test]
fn charts_are_logarithmic_and_draw_the_limit() {
    chromium::play("chartsAreLogarithmicAndDrawTheLimit", &mixed_run());
}

#[test]
fn an_expected_failure_is_fine_and_a_compile_error_is_not() {
    let folder = Folder::doubling()
        .with("solutions/broken.c", "int main() { return missing; }")
        .with("solutions/wrong_answer/squares.py", SQUARES);
    let scenario = "anExpectedFailureIsFineAndACompileErrorIsNot";
    chromium::play(scenario, &folder.page(&[]));
}

#[test]
fn markup_stays_text() {
    let solution = "print('</script><script>document.body.remove()</script><!--{script}')";
    let folder = Folder::new()
        .with("cases/<script>it's\x1b.in", "<img src=x>\n")
        .with("cases/<script>it's\x1b.out", "<b>\n")
        .with("solutions/<script>.py", solution);
    chromium::play("markupStaysText", &folder.page(&[]));
}

#[test]
fn compare_groups_solutions_without_answers() {
    let folder = Folder::doubling()
        .without("cases/n2.out")
        .without("cases/n3.out")
        .with("solutions/copy.py", DOUBLES)
        .with("solutions/doubles.py", DOUBLES)
        .with("solutions/squares.py", SQUARES);
    let page = folder.page(&["compare"]);
    chromium::play("compareGroupsSolutionsWithoutAnswers", &page);
}

#[test]
fn bench_ranks_right_answers() {
    let folder = Folder::doubling()
        .with("solutions/copy.py", DOUBLES)
        .with("solutions/doubles.py", DOUBLES)
        .with("solutions/squares.py", SQUARES);
    let page = folder.page(&["bench", "--rounds", "3"]);
    chromium::play("benchRanksRightAnswers", &page);
}

#[test]
fn a_regression_links_to_its_case() {
    let folder = Folder::doubling().with("solutions/mine.py", DOUBLES);
    folder.page(&["--json", "before.json"]);
    let folder = folder.with("solutions/mine.py", SQUARES);
    let page = folder.page(&["--baseline", "before.json"]);
    chromium::play("aRegressionLinksToItsCase", &page);
}

#[test]
fn a_group_s_score_leads_to_its_failure() {
    let groups = "[[groups]]\nname = '<b>few'\npoints = 30\ncases = ['n0', 'n2']
        [[groups]]\nname = 'all'\npoints = 70\ncases = ['*']";
    let folder = Folder::doubling().with("cpjudge.toml", groups).with("solutions/mine.py", DOUBLES);
    folder.page(&["--json", "before.json"]);
    let page = folder.with("solutions/mine.py", SQUARES).page(&["--baseline", "before.json"]);
    chromium::play("aGroupsScoreLeadsToItsFailure", &page);
}

#[test]
fn heuristics_are_ranked_by_score() {
    let folder = Folder::doubling()
        .with("vis.sh", "echo Score = $(cat $2)")
        .with("solutions/high.sh", "echo 8")
        .with("solutions/low.sh", "read n; echo $((4 - n))");
    let page = folder.page(&["compare", "--protocol", "atcoder", "--checker", "vis.sh"]);
    chromium::play("heuristicsAreRankedByScore", &page);
}

#[test]
fn a_large_minimal_report_works() {
    let solution = |column: usize| {
        let verdict = |row| {
            if (column, row) == (19, 999) { "WA" } else { "AC" }
        };
        let case = |row: usize| {
            json!({"name": format!("c{row}"), "verdict": verdict(row), "message": null,
                "cpu_ms": 1 + row, "wall_ms": 2 + row, "memory_kib": 2048 + column})
        };
        json!({"name": format!("s{column}"), "verdict": verdict(999), "as_expected": column < 19,
            "message": null, "cases": (0..1000).map(case).collect::<Value>()})
    };
    let page = saved_report((0..20).map(solution).collect());
    chromium::play("aLargeMinimalReportWorks", &page);
}

#[test]
fn growth_is_plotted_with_its_failure() {
    let folder = Folder::doubling()
        .with("input.format", "n: 0..5")
        .with("solutions/doubles.py", DOUBLES)
        .with("solutions/short.py", &CRASHES_ON_3.replace('3', "5"));
    let page = folder.page(&["bench", "--sizes", "--input-format", "input.format"]);
    chromium::play("growthIsPlottedWithItsFailure", &page);
}

#[test]
fn the_failing_test_is_shown() {
    let doubles = "for _ in range(int(input())): print(min(2 * int(input()), 7))";
    let folder = Folder::new().with("1.in", "3\n1\n4\n2\n").with("1.out", "2\n8\n4\n");
    chromium::play("theFailingTestIsShown", &folder.with("a.py", doubles).page(&[]));
}
