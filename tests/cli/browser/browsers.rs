//! Plays scenarios in a headless browser. Starting one takes longer than all the scenarios, so one
//! host page loads each report in turn into a frame, and logs what came of it.

use serde_json::json;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::{fs::MetadataExt, process::CommandExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, sync::mpsc, thread};

/// It only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(180);

pub struct Scene {
    /// A function in `scenarios.js`.
    pub scenario: &'static str,
    pub page: String,
    /// What follows the file's name in the address.
    pub fragment: &'static str,
    pub size: (u32, u32),
}

pub fn chromium(folder: &Path) -> Command {
    let mut command = Command::new("chromium");
    command.args(["--headless", "--disable-gpu", "--no-first-run", "--enable-logging=stderr"]);
    command.args(["--disable-quic", "--disable-background-networking", "--disable-sync"]);
    command.args(["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]);
    command
        .arg("--window-size=1400,1100")
        .arg(format!("--user-data-dir={}/user", folder.display()));
    let is_root = fs::metadata(folder).unwrap().uid() == 0;
    command.args(is_root.then_some("--no-sandbox"));
    command
}

pub fn firefox(folder: &Path) -> Command {
    fs::write(folder.join("user.js"), include_str!("firefox.prefs")).unwrap();
    let name = if which::which("firefox-esr").is_ok() { "firefox-esr" } else { "firefox" };
    let mut command = Command::new(name);
    command.args(["--headless", "--offline", "--no-remote", "--width=1400", "--height=1100"]);
    command.arg("--profile").arg(folder).env("HOME", folder);
    command
}

pub fn play(browser: fn(&Path) -> Command, scenes: &[Scene]) {
    let folder = tempfile::tempdir().unwrap();
    let mut frames = Vec::new();
    for Scene { scenario, page, fragment, size: (width, height) } in scenes {
        let file = format!("{scenario}.html");
        fs::write(folder.path().join(&file), with_driver(page, scenario)).unwrap();
        frames.push(json!({"src": format!("{file}{fragment}"), "width": width, "height": height}));
    }
    let host = folder.path().join("host.html");
    let script = format!("const frames = {};{}", json!(frames), include_str!("host.js"));
    fs::write(&host, format!("<!doctype html><body><script type=module>{script}</script>"))
        .unwrap();
    let Some(log) = log_of(browser(folder.path()).arg(host)) else { return };
    let results: Vec<_> = log.lines().filter(|line| line.contains("result of ")).collect();
    assert_eq!(results.len(), scenes.len(), "{log}");
    let failed: Vec<_> = results.into_iter().filter(|line| !line.contains(": passed")).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// All that it prints until the host page is done. `None` if it is not installed.
fn log_of(command: &mut Command) -> Option<String> {
    let (reader, writer) = io::pipe().unwrap();
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut browser = match command.process_group(0).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound && env::var_os("CI").is_none() => {
            // The test runner would swallow `eprintln!` from a test that passes.
            _ = writeln!(io::stderr(), "skipped: {:?} is not on PATH", command.get_program());
            return None;
        }
        started => started.expect("the browser should be on PATH; run .ci/install"),
    };
    let (sender, receiver) = mpsc::channel();
    let lines = BufReader::new(reader).lines().map_while(Result::ok);
    thread::spawn(move || {
        lines.take_while(|line| !line.contains("all played")).try_for_each(|line| sender.send(line))
    });
    let mut log = String::new();
    while let Ok(line) = receiver.recv_timeout(DEADLINE) {
        log += &(line + "\n");
    }
    let group = rustix::process::Pid::from_child(&browser);
    _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    browser.wait().unwrap();
    Some(log)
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
