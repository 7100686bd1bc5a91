//! Finds the user's own line in a compiler's error or a crash's trace.

use super::stage::Staged;
use crate::files::{name_of, read_text};
use crate::model::{SourceLine, visible};
use std::path::Path;

pub fn find(text: &str, folder: &Path, sources: &[Staged]) -> Option<SourceLine> {
    let mentions = |separator: &str| {
        let mut found = Vec::new();
        for source in sources {
            let name = name_of(&source.copy) + separator;
            for (start, _) in text.match_indices(&name) {
                let is_whole_name =
                    !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
                let digits = text[start + name.len()..].split(|c: char| !c.is_ascii_digit()).next();
                let line = digits.and_then(|digits| digits.parse::<usize>().ok());
                found.extend(line.filter(|_| is_whole_name).map(|line| (start, source, line)));
            }
        }
        found.sort_by_key(|mention| mention.0);
        found
    };
    // Python ends its trace with the innermost call. Others start with it, but after any warnings.
    let (python, others) = (mentions("\", line "), mentions(":"));
    let error = ["error:", "error["].iter().filter_map(|word| text.find(word)).min();
    let from = error.and_then(|error| text[..error].rfind('\n')).unwrap_or(0);
    let &(_, source, line) =
        python.last().or(others.iter().find(|m| m.0 >= from)).or(others.last())?;
    let code = read_text(&folder.join(&source.copy)).ok()?;
    let text = code.lines().nth(line.checked_sub(1)?).unwrap_or_default().trim();
    let text = visible(text.chars().take(200).collect::<String>());
    Some(SourceLine { file: source.original.to_string_lossy().into(), line, text })
}
