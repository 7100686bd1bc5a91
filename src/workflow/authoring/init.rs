//! A new problem folder that passes as it is.

use crate::files::{create_new, relative_to};
use crate::problem::CONFIG_FILE;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// Each language's name, file and A + B solution.
pub const TEMPLATES: &[(&str, &str, &str)] = &[
    ("c", "main.c", include_str!("templates/main.c")),
    ("cpp", "main.cpp", include_str!("templates/main.cpp")),
    ("go", "main.go", include_str!("templates/main.go")),
    ("java", "Main.java", include_str!("templates/Main.java")),
    ("javascript", "main.js", include_str!("templates/main.js")),
    ("kotlin", "main.kt", include_str!("templates/main.kt")),
    ("pypy", "main.py", concat!("#!/usr/bin/env pypy3\n", include_str!("templates/main.py"))),
    ("python", "main.py", include_str!("templates/main.py")),
    ("rust", "main.rs", include_str!("templates/main.rs")),
];

/// Gives the files that it wrote. If any of them exists, it writes none.
pub fn init(folder: &Path, language: &str) -> Result<Vec<PathBuf>> {
    let (_, name, solution) =
        TEMPLATES.iter().find(|template| template.0 == language).context("no such template")?;
    let files = [
        (CONFIG_FILE, include_str!("templates/config.toml")),
        (&format!("solutions/{name}"), solution),
        ("cases/example.out", "3\n"),
        ("cases/example.in", "1 2\n"),
    ];
    let mut files =
        files.map(|(name, text)| (relative_to(&folder.join(name), Path::new("")), text)).to_vec();
    // A problem that `listen` made lacks only a solution.
    if files[0].0.exists() {
        files = vec![files.remove(1)];
    }
    for (path, _) in &files {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, so nothing was written",
            path.display()
        );
    }
    files
        .into_iter()
        .map(|(path, text)| create_new(&path, text.as_bytes()).map(|()| path))
        .collect()
}
