//! Scored problems. Most programs here are shell scripts, which need no build.

mod checkers;
mod graders;
mod heuristic;
mod kattis;
mod passes;
mod reports;
mod subtasks;

use crate::support::*;
use serde_json::Value;

const GROUPS: &str = r#"
[[groups]]
name = "small"
points = 30
cases = ["sample/*", "small/*"]

[[groups]]
name = "big"
points = 70
cases = ["sample/*", "big/*"]
"#;

/// The task is to repeat a number. The cases are big/1, big/2, sample/1, small/1 and small/2.
fn echo_task(config: &str) -> Folder {
    let cases = [("sample/1", 1), ("small/1", 2), ("small/2", 3), ("big/1", 100), ("big/2", 200)];
    let add = |folder: Folder, (name, n): &(&str, i32)| {
        folder.case(name, format!("{n}\n"), format!("{n}\n"))
    };
    cases.iter().fold(Folder::new().with("cpjudge.toml", config), add)
}

/// Repeats the numbers for which the shell's test holds.
fn right_if(test: &str) -> String {
    format!("read n; if [ $n {test} ]; then echo $n; else echo 0; fi")
}

fn figure(score: &Value) -> String {
    score.as_f64().map_or("-".into(), |score| score.to_string())
}

impl Ran {
    /// Each solution's total, as `100 30 -`.
    #[track_caller]
    fn scores(&self, totals: &str) -> &Self {
        let solutions = self.json()["solutions"].as_array().unwrap().clone();
        let found: Vec<_> = solutions.iter().map(|solution| figure(&solution["score"])).collect();
        assert_eq!(found.join(" "), totals, "{:.6000}", self.text);
        self
    }

    /// The first solution's groups, as `small=30 big=0`.
    #[track_caller]
    fn groups(&self, scores: &str) -> &Self {
        let group = |g: &Value| format!("{}={}", g["name"].as_str().unwrap(), figure(&g["score"]));
        let json = self.json();
        let found: Vec<_> =
            json["solutions"][0]["groups"].as_array().unwrap().iter().map(group).collect();
        assert_eq!(found.join(" "), scores, "{:.6000}", self.text);
        self
    }
}
