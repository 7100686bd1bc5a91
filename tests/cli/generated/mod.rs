//! Generated cases: in our own config, and in the formats that publish generators.

mod bapctools;
mod cms;
mod config;
mod library_checker;
mod polygon;

use crate::support::{Folder, Ran};

/// Prints its arguments as the input.
const ECHO_SH: &str = "echo \"$@\"\n";
const ECHO_PY: &str = "import sys\nprint(*sys.argv[1:])\n";

/// A line of Python that leaves a word in `.runs` each time that it runs.
fn tally(folder: &Folder, word: &str) -> String {
    format!("open({:?}, 'a').write('{word} ')\n", folder.path(".runs"))
}

/// The words since it was last asked, sorted.
fn runs(folder: &Folder) -> String {
    let text = if folder.has(".runs") { folder.read(".runs") } else { String::new() };
    folder.write(".runs", "");
    let mut words: Vec<_> = text.split_whitespace().collect();
    words.sort_unstable();
    words.join(" ")
}

fn scores(ran: &Ran) -> Vec<f64> {
    let solutions = ran.json()["solutions"].as_array().unwrap().clone();
    solutions.iter().map(|solution| solution["score"].as_f64().unwrap()).collect()
}

/// Replaces a text that must be there.
fn edit(folder: &Folder, file: &str, old: &str, new: &str) {
    let text = folder.read(file);
    assert!(text.contains(old), "{file} has no {old}");
    folder.write(file, text.replace(old, new));
}

/// The files in a folder with their contents, as `name=content`.
fn listing(folder: &Folder, below: &str) -> Vec<String> {
    let top = folder.path(below);
    let describe = |(path, content): (std::path::PathBuf, Vec<u8>)| {
        let file = Some(folder.path("").join(path)).filter(|path| path.is_file())?;
        let name = file.strip_prefix(&top).ok()?.display().to_string();
        Some(format!("{name}={}", String::from_utf8_lossy(&content).trim_end()))
    };
    let mut files: Vec<_> = folder.snapshot().into_iter().filter_map(describe).collect();
    files.sort();
    files
}
