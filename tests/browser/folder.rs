//! A scratch problem folder, and the page that cpjudge makes of it.

use std::{fs, path::Path, process::Command};
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Doubling and squaring agree on the cases n0 and n2, and not on n3.
    pub fn doubling() -> Self {
        [0, 2, 3].iter().fold(Self::new(), |folder, n| {
            folder
                .with(&format!("cases/n{n}.in"), &format!("{n}\n"))
                .with(&format!("cases/n{n}.out"), &format!("twice {}\n", 2 * n))
        })
    }

    pub fn with(self, name: &str, text: &str) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn without(self, name: &str) -> Self {
        fs::remove_file(self.0.path().join(name)).unwrap();
        self
    }

    /// Runs cpjudge, and returns its page.
    pub fn page(&self, arguments: &str) -> String {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser-cache");
        let output = Command::new(env!("CARGO_BIN_EXE_cpjudge"))
            .args(arguments.split_whitespace())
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
