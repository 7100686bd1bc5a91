//! Tells whether two runs were given the same things, in whichever folders.

use crate::files::{Stream, files_below};
use crate::problem::{Case, CaseRules, Problem};
use blake3::Hasher;
use std::io::Read;

/// What decides a verdict besides the programs, the cases and the time limit.
pub fn settings(problem: &Problem) -> String {
    let Problem { limits, reading, protocol, sandbox, terms, files, .. } = problem;
    let limits = (limits.memory, limits.output, limits.helper_time);
    let scale = problem.scores.as_ref().map(|scores| scores.scale);
    let format = problem.input_format.as_ref().map_or("", |declared| &declared.description);
    format!(
        "{limits:?} {} {:?} {protocol:?} {sandbox} {terms:?} {files:?} {scale:?}{format}",
        reading.raw, reading.ignore
    )
}

/// How a case is judged.
pub fn rules(case: &Case) -> String {
    format!("{:?}", CaseRules { files: None, ..(*case.rules).clone() })
}

/// Of all that a solution is given and must give back. `None` if a file cannot be read.
pub fn case_digest(problem: &Problem, case: &Case) -> Option<String> {
    if let Some(sums) = problem.sums_standing_for(case) {
        return digest(sums.join(" ").as_bytes());
    }
    let mut parts = vec![format!("{:?}", case.rules.solution_arguments)];
    for file in case.files() {
        // As clean text, so that other line ends do not make another case.
        parts.push(digest(problem.reading.input(file).open().ok()?)?);
    }
    if let Some(folder) = &case.rules.files {
        for file in files_below(folder).ok()? {
            parts.push(digest(std::fs::File::open(folder.join(&file)).ok()?)?);
            parts.push(file.display().to_string());
        }
    }
    digest(parts.join("\0").as_bytes())
}

/// Each is a case of a problem. False if one cannot be read.
pub fn is_same_case(old: (&Problem, &Case), new: (&Problem, &Case)) -> bool {
    // Downloaded cases are large, and both sides have the very same files.
    let files = |(problem, case): (&Problem, &Case)| {
        let is_plain = problem.extent.is_of_library() && case.recipe.is_none();
        is_plain.then(|| {
            case.files().map(|file| file.canonicalize().ok()).collect::<Option<Vec<_>>>()
        })?
    };
    let digest = |(problem, case)| case_digest(problem, case);
    files(old).is_some_and(|old| Some(old) == files(new))
        || digest(old).is_some_and(|old| Some(old) == digest(new))
}

pub fn digest(content: impl Read) -> Option<String> {
    Some(Hasher::new().update_reader(content).ok()?.finalize().to_string())
}
