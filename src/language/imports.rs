//! The names that a source may import, read from its text in any language.

use regex::regex;
use std::collections::HashSet;

/// Every word of a statement that imports. `mod` and `source` are common names for variables, so
/// they count only as Rust and shells write them.
pub fn imported_names(text: &str) -> HashSet<&str> {
    let importing = regex!(
        r#"\b(import|require|require_relative|require_once)\b|\bmod +\w+ *$|^\s*source +[\w"'$./]"#
    );
    words_of_statements(text, |statement| importing.is_match(statement))
}

/// A statement that is wanted goes on while a bracket is open, or after a backslash.
pub fn words_of_statements(text: &str, is_wanted: impl Fn(&str) -> bool) -> HashSet<&str> {
    let (mut named, mut open_brackets, mut goes_on) = (HashSet::new(), 0, false);
    for piece in text.lines().flat_map(|line| line.split_terminator(';')) {
        if goes_on || is_wanted(piece) {
            named.extend(words(piece));
            open_brackets += piece.matches(['(', '{']).count();
            open_brackets = open_brackets.saturating_sub(piece.matches([')', '}']).count());
            goes_on = open_brackets > 0 || piece.ends_with('\\');
        }
    }
    named
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_statement_that_imports_counts() {
        for text in [
            "import os, a",
            "from . import (\n  b,\n  a,\n)",
            "const x = require('./a');",
            "#[allow(unused)] pub mod a;",
            "  source \"$HERE/a.sh\"",
        ] {
            assert!(imported_names(text).contains("a"), "{text}");
        }
        for text in
            ["assert 0 <= a < mod", "print(a % mod)", "source = a", "import sys; a = 1", "mod = a"]
        {
            assert!(!imported_names(text).contains("a"), "{text}");
        }
    }
}
