//! Plays a scenario inside a copy of the page, and reads the result from the dumped DOM.

use std::io::{self, ErrorKind, Write};
use std::{env, fs, os::unix::fs::MetadataExt, process::Command};

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1280,900",
    "--dump-dom",
];

pub fn play(scenario: &str, page: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    fs::write(&file, with_driver(page, scenario)).unwrap();
    let is_root = fs::metadata(&file).unwrap().uid() == 0;
    let run = Command::new("chromium")
        .args(FLAGS)
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}/user", folder.path().display()))
        .arg(&file)
        .output();
    let output = match run {
        Err(error) if error.kind() == ErrorKind::NotFound && env::var_os("CI").is_none() => {
            // The test runner would swallow `eprintln!` from a test that passes.
            _ = writeln!(io::stderr(), "skipped {scenario}: chromium is not on PATH");
            return;
        }
        run => run.expect("chromium should be on PATH"),
    };
    let dom = String::from_utf8_lossy(&output.stdout);
    let Some((_, result)) = dom.split_once("<samp>") else {
        panic!("no result: {}", String::from_utf8_lossy(&output.stderr));
    };
    let (result, _) = result.split_once("</samp>").unwrap();
    assert!(result == "passed", "{result}");
}

/// The page's own policy stays in force, so the driver borrows its nonce.
fn with_driver(page: &str, scenario: &str) -> String {
    let (_, rest) = page.split_once("'nonce-").unwrap();
    let (nonce, _) = rest.split_once('\'').unwrap();
    let driver = include_str!("driver.js");
    let scenarios = include_str!("scenarios.js");
    let script = format!("<script nonce={nonce}>{driver}{scenarios}play({scenario})</script>");
    page.replacen("</head>", &format!("{script}</head>"), 1)
}
