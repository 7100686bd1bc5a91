//! Pairs input files with their answers, by the patterns with which various tools name them.

use crate::comparison::Comparison;
use crate::files::{
    Decoding, TextFile, extension, is_native_program, name_of, stem_of, without_dots,
};
use crate::problem::case_set::Case;
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The known ways to name a case's files. Each entry is a pattern for the input, with the patterns
/// for its answer. More specific entries come first. In a pattern, `*` is any text and `#` is zero
/// or more digits. A pattern is matched against the end of a path, ignoring letter case.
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
    ("in_#.txt", &["out_#.txt", "ans_#.txt"]),
    ("input*.txt", &["output*.txt", "expected*.txt", "answer*.txt"]),
    ("*_input#.txt", &["*_output#.txt", "*_expected#.txt"]), // CSES, CompetiTest
    ("i.#", &["o.#"]),                                       // USACO
    ("#", &["#.a"]),                                         // Polygon
];

/// The names, without `.in`, of build tools' files such as `Makefile.in`. Such a file is not taken
/// for a case's input unless it has an answer.
const TOOL_FILES: &[&str] = &["makefile", "manifest", "configure", "config.h", "requirements"];

/// Returns the names of the folders that occur in the patterns of [`LAYOUTS`], such as `in` and
/// `out`.
pub fn folders() -> Vec<&'static str> {
    let patterns = LAYOUTS.iter().flat_map(|(input, answers)| answers.iter().chain([input]));
    patterns.filter_map(|pattern| Some(pattern.split_once('/')?.0)).collect()
}

/// The parts of a path that has matched a pattern of [`LAYOUTS`].
struct Captured<'a> {
    /// What comes before the pattern in the path.
    folder: &'a str,
    /// The text that `*` matched.
    text: &'a str,
    /// The digits that `#` matched.
    number: &'a str,
}

/// Matches a pattern of [`LAYOUTS`] against the end of a path, and returns the path's parts.
fn capture<'a>(pattern: &str, path: &'a str) -> Option<Captured<'a>> {
    let (mut pattern, mut path, mut number) = (pattern, path, "");
    if let Some((before, after)) = pattern.split_once('#') {
        let numbered = without_suffix(path, after)?;
        (pattern, path) = (before, numbered.trim_end_matches(|c: char| c.is_ascii_digit()));
        number = &numbered[path.len()..];
    }
    let (prefix, suffix) = pattern.split_once('*').unwrap_or((pattern, ""));
    let body = without_suffix(path, suffix)?;
    let name_starts = body.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
    for start in name_starts {
        let Some((head, text)) = body[start..].split_at_checked(prefix.len()) else { continue };
        let fits = if pattern.contains('*') {
            prefix.ends_with('/') || !text.contains('/')
        } else {
            text.is_empty()
        };
        if fits && head.eq_ignore_ascii_case(prefix) {
            return Some(Captured { folder: &path[..start], text, number });
        }
    }
    None
}

/// Strips `suffix` from `text`, ignoring letter case. Returns `None` if `text` does not end in it.
fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (body, tail) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(body)
}

/// Returns the paths at which an input's answer could be, the usual one first. The list is empty if
/// `path` is not named like an input.
fn answer_names(path: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (input, answers) in LAYOUTS {
        let Some(Captured { folder, text, number }) = capture(input, path) else { continue };
        for answer in *answers {
            names.push(format!(
                "{folder}{}",
                answer.replacen('#', number, 1).replacen('*', text, 1)
            ));
        }
    }
    names
}

fn is_answer(path: &str) -> bool {
    LAYOUTS.iter().flat_map(|layout| layout.1).any(|answer| capture(answer, path).is_some())
}

pub fn is_input(path: &str) -> bool {
    !answer_names(path).is_empty()
}

/// Whether two answer files fit the same naming pattern, as `1.out` and `2.out` both fit `*.out`.
pub fn have_one_layout(first: &Path, second: &Path) -> bool {
    let names = [first, second].map(Path::to_string_lossy);
    let mut patterns = LAYOUTS.iter().flat_map(|layout| layout.1);
    patterns.any(|pattern| names.iter().all(|name| capture(pattern, name).is_some()))
}

/// Whether a file is named like an input or an answer, and is not a compiled program.
pub fn is_case_file(path: &Path) -> bool {
    let name = path.to_string_lossy();
    (is_answer(&name) || is_input(&name)) && !is_binary(path)
}

/// Whether a file is a compiled program that is called `a.out` or has no extension, such as `1234`.
/// By its name alone, it could be mistaken for a case's file.
fn is_binary(path: &Path) -> bool {
    (name_of(path) == "a.out" || extension(path).is_empty()) && is_native_program(path)
}

/// The result of pairing files: the cases, and the files that are left over.
#[derive(Default)]
pub struct Paired {
    pub cases: Vec<Case>,
    /// Files that have an answer's name, and no input.
    pub orphans: Vec<PathBuf>,
    /// Files that are named neither like an input nor like an answer.
    pub others: Vec<PathBuf>,
}

/// A file that has an input's name.
struct Input<'a> {
    file: &'a Path,
    /// The files that exist and could be this input's answer.
    answers: Vec<&'a Path>,
    /// The path that the answer would usually have, whether or not it exists.
    usual_answer: PathBuf,
}

/// Pairs the inputs among `files` with their answers, and makes cases of them. `files` are relative
/// to `folder`.
pub fn pair_up(folder: &Path, files: &[PathBuf]) -> Result<Paired> {
    let files = files.iter().map(PathBuf::as_path);
    let files: Vec<_> = files.filter(|file| !is_binary(&folder.join(file))).collect();
    let inputs = inputs_among(&files);
    let answers: HashSet<_> = inputs.iter().flat_map(|input| &input.answers).copied().collect();
    let full = |file: &Path| without_dots(&folder.join(file));
    let mut paired = Paired::default();
    for input in inputs.iter().filter(|input| !answers.contains(input.file)) {
        if input.answers.is_empty() && TOOL_FILES.contains(&&*stem_of(input.file).to_lowercase()) {
            continue;
        }
        let candidates: Vec<_> = input.answers.iter().map(|answer| full(answer)).collect();
        require_answers_agree(&full(input.file), &candidates)?;
        let answer = candidates.first();
        let case = Case::new(&case_name(input.file), &full(input.file), answer.map(AsRef::as_ref));
        let answer_destination = answer.cloned().unwrap_or_else(|| full(&input.usual_answer));
        paired.cases.push(Case { answer_destination: Some(answer_destination), ..case });
    }
    let inputs: HashSet<_> = inputs.iter().map(|input| input.file).collect();
    for file in files.iter().filter(|file| !answers.contains(*file)) {
        if is_answer(&file.to_string_lossy()) {
            paired.orphans.push(full(file));
        } else if !inputs.contains(file) {
            paired.others.push(full(file));
        }
    }
    Ok(paired)
}

/// Returns each file that is named like an input, with the files that could be its answer.
fn inputs_among<'a>(files: &[&'a Path]) -> Vec<Input<'a>> {
    let mut by_folded_name: HashMap<String, Vec<&Path>> = HashMap::new();
    for file in files {
        by_folded_name.entry(file.to_string_lossy().to_lowercase()).or_default().push(file);
    }
    let mut inputs = Vec::new();
    for file in files {
        let names = answer_names(&file.to_string_lossy());
        let Some(usual_answer) = names.first().map(PathBuf::from) else { continue };
        let mut answers = Vec::new();
        for name in &names {
            let Some(alike) = by_folded_name.get(&name.to_lowercase()) else { continue };
            match alike.iter().find(|file| **file == Path::new(name)) {
                Some(exact) => answers.push(*exact),
                None => answers.extend(alike),
            }
        }
        inputs.push(Input { file, answers, usual_answer });
    }
    inputs
}

/// Returns a case's name, which is its input's path without the extension. An extension that is a
/// number is kept, as in `I.1`.
fn case_name(input: &Path) -> String {
    let is_numbered = extension(input).parse::<u64>().is_ok();
    let name = if is_numbered { input.into() } else { input.with_extension("") };
    name.to_string_lossy().into()
}

/// Fails if several files could be an input's answer, such as `1.out` and `1.ans`, and they differ
/// under the default comparison. One of them is often a solution's saved output, so a guess could
/// let a wrong solution pass.
fn require_answers_agree(input: &Path, answers: &[PathBuf]) -> Result<()> {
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
