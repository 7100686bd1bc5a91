//! The ways in which tools name inputs and answers, and the pairing of files by them.

use super::{Case, Found};
use crate::comparison::Comparison;
use crate::files::{Decoding, Stream, TextFile, extension, name_of, relative_to};
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// An input's pattern with its answers' patterns, the most particular first. `*` is any text and
/// `#` is digits. They match the end of a path, in any letter case.
const LAYOUTS: &[(&str, &[&str])] = &[
    ("in/*.in", &["out/*.out", "out/*.ans"]), // Library Checker, AtCoder
    ("input/*.in", &["output/*.out", "output/*.ans"]),
    ("*.in.txt", &["*.out.txt", "*.ans.txt"]), // as Notepad saves them
    ("*.in", &["*.out", "*.ans"]),             // ours, oj, Kattis, USACO, CSES
    ("input/input*", &["output/output*"]),     // HackerRank
    ("in/*", &["out/*"]),                      // AtCoder
    ("input/*", &["output/*"]),
    ("test_in/*", &["test_out/*"]),         // yukicoder
    ("in#.txt", &["ans#.txt", "out#.txt"]), // cf-tool
    ("input*.txt", &["output*.txt", "expected*.txt", "answer*.txt"]),
    ("*_input.txt", &["*_output.txt", "*_expected.txt"]), // CSES
    ("i.#", &["o.#"]),                                    // USACO
    ("#", &["#.a"]),                                      // Polygon
];

/// The folders that the patterns name.
pub fn folders() -> Vec<&'static str> {
    let patterns = LAYOUTS.iter().flat_map(|(input, answers)| answers.iter().chain([input]));
    patterns.filter_map(|pattern| Some(pattern.split_once('/')?.0)).collect()
}

/// What comes before the pattern in the path, and what its wildcard stands for.
fn capture<'a>(pattern: &str, path: &'a str) -> Option<(&'a str, &'a str)> {
    let (prefix, suffix) = pattern.split_once(['*', '#'])?;
    let (body, tail) = path.split_at_checked(path.len().checked_sub(suffix.len())?)?;
    let starts = body.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
    starts.filter(|_| tail.eq_ignore_ascii_case(suffix)).find_map(|start| {
        let (head, middle) = body[start..].split_at_checked(prefix.len())?;
        let fits = match pattern.contains('#') {
            true => middle.bytes().all(|byte| byte.is_ascii_digit()),
            false => prefix.ends_with('/') || !middle.contains('/'),
        };
        (fits && head.eq_ignore_ascii_case(prefix)).then_some((&path[..start], middle))
    })
}

/// The paths at which an input's answer could be; none if it is not an input.
fn answer_names(path: &str) -> Vec<String> {
    let layouts =
        LAYOUTS.iter().filter_map(|(input, answers)| Some((capture(input, path)?, answers)));
    let named = |((folder, middle), answers): ((&str, &str), &&[&str])| {
        answers
            .iter()
            .map(|answer| format!("{folder}{}", answer.replacen(['*', '#'], middle, 1)))
            .collect::<Vec<_>>()
    };
    layouts.flat_map(named).collect()
}

fn is_answer(path: &str) -> bool {
    LAYOUTS.iter().flat_map(|layout| layout.1).any(|answer| capture(answer, path).is_some())
}

pub fn is_case_file(path: &Path) -> bool {
    let name = path.to_string_lossy();
    (is_answer(&name) || !answer_names(&name).is_empty()) && !is_binary(path)
}

/// A compiler's `a.out`, or a program named after its problem's number.
fn is_binary(path: &Path) -> bool {
    let magic = || TextFile::new(path, Decoding::Raw).head(4).unwrap_or_default();
    (name_of(path) == "a.out" || extension(path).is_empty())
        && [b"\x7fELF", b"\xcf\xfa\xed\xfe"].iter().any(|m| **m == *magic())
}

/// `files` are relative to `folder`.
pub fn pair_up(folder: &Path, files: &[PathBuf]) -> Result<Found> {
    let files = files.iter().filter(|file| !is_binary(&folder.join(file)));
    let files: Vec<_> = files.map(|file| (file.to_string_lossy(), file)).collect();
    let mut by_folded_name: HashMap<String, Vec<&PathBuf>> = HashMap::new();
    for (name, file) in &files {
        by_folded_name.entry(name.to_lowercase()).or_default().push(file);
    }
    let shown = |file: &Path| relative_to(&folder.join(file), Path::new(""));
    let (mut pairs, mut used) = (Vec::new(), HashSet::new());
    for (name, file) in &files {
        let wanted = answer_names(name);
        let mut answers = Vec::new();
        for name in &wanted {
            let alike = by_folded_name.get(&name.to_lowercase()).map_or(&[][..], Vec::as_slice);
            let exact = alike.iter().find(|file| **file == Path::new(name));
            answers.extend(exact.map_or(alike, std::slice::from_ref));
        }
        used.extend(answers.iter().copied());
        pairs.extend(wanted.into_iter().next().map(|usual| (*file, answers, usual)));
    }
    let mut found = Found {
        origin: folder.display().to_string(),
        home: Some(folder.into()),
        ..Found::default()
    };
    for (input, answers, usual) in pairs.iter().filter(|pair| !used.contains(pair.0)) {
        let answers: Vec<PathBuf> = answers.iter().map(|answer: &&PathBuf| shown(answer)).collect();
        require_one_reading(&shown(input), &answers)?;
        let is_numbered = extension(input).parse::<u64>().is_ok();
        let name = if is_numbered { input.to_path_buf() } else { input.with_extension("") };
        let answer = answers.first().map(PathBuf::as_path);
        let case = Case::new(&name.to_string_lossy(), &shown(input), answer, &found.rules);
        let answer_home = case.answer.clone().or(Some(shown(Path::new(usual))));
        found.cases.push(Case { answer_home, ..case });
    }
    for (_, file) in files.iter().filter(|(name, file)| !used.contains(file) && is_answer(name)) {
        found
            .warnings
            .push(format!("{} looks like an answer, but has no input", shown(file).display()));
    }
    Ok(found)
}

/// One of two answers is often a solution's own output, and choosing it would pass anything.
fn require_one_reading(input: &Path, answers: &[PathBuf]) -> Result<()> {
    let text = |path| TextFile::new(path, Decoding::Full);
    for [first, second] in answers.array_windows() {
        if first != second && !Comparison::default().accepts(&text(first), &text(second))? {
            bail!(
                "{} and {} differ, and either could be the answer to {}; remove one, or copy the right pair to a folder and pass it as --cases",
                first.display(),
                second.display(),
                input.display()
            );
        }
    }
    Ok(())
}
