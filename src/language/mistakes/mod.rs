//! Lists the small mistakes that a programmer could have made in a source, for `audit`. They are
//! found from tokens alone, so a few will not compile, and some will make no difference.
//!
//! `tokens` splits the source, `expressions` and `statements` propose the mistakes, and `unused`
//! finds the code that nothing calls, where a mistake would show nothing.

mod expressions;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod unused;

use super::Language;
use crate::model::MistakeKind;
use fastrand::Rng;
use regex::regex;
use std::collections::HashMap;
use std::ops::Range;

/// The languages in which mistakes can be made, for messages.
pub const LANGUAGES_WITH_MISTAKES: &str = "C, C++, Python, Java or Rust";

/// The syntax of a language in which mistakes can be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// The syntax of C and C++.
    C,
    Java,
    Python,
    Rust,
}

/// One small change to a source.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// The ranges of bytes that are replaced, in order. All but a few mistakes have one.
    pub spans: Vec<Range<usize>>,
    /// The text that takes the place of each range.
    pub replacement: String,
}

impl Syntax {
    /// Returns a language's syntax, going by its extensions so that a user's own `cpp17` has one.
    pub fn of(language: &Language) -> Option<Self> {
        let known = [
            ("c", Self::C),
            ("cpp", Self::C),
            ("java", Self::Java),
            ("py", Self::Python),
            ("rs", Self::Rust),
        ];
        known.into_iter().find(|(extension, _)| language.has_extension(extension)).map(|it| it.1)
    }

    /// Lists the mistakes that can be made in `text`: one for each line, then a second for each, and so
    /// on. The start of the list therefore covers the whole source.
    pub fn mistakes_in(self, text: &str, seed: u64) -> Vec<Mistake> {
        let source = tokens::split(self, text);
        let mut mistakes = statements::dropped(&source.code, text);
        for tokens in [&source.code].into_iter().chain(source.macros.iter().map(|it| &it.body)) {
            mistakes.extend(expressions::changed(tokens, text));
        }
        let (unused, lines) = (unused::ranges(&source, text), LineStarts::of(text));
        mistakes.retain(|mistake| {
            let start = mistake.spans[0].start;
            let is_unused =
                mistake.spans.iter().all(|span| unused.iter().any(|it| it.contains(&span.start)));
            !is_unused && !is_beside_the_answer(&text[lines.line_around(start, text)])
        });
        Rng::with_seed(seed).shuffle(&mut mistakes);
        let mut turns = HashMap::<usize, usize>::new();
        let mut numbered = Vec::new();
        for mistake in mistakes {
            let turn = turns.entry(lines.number_at(mistake.spans[0].start)).or_default();
            *turn += 1;
            numbered.push((*turn, mistake));
        }
        numbered.sort_by_key(|(turn, _)| *turn);
        numbered.into_iter().map(|(_, mistake)| mistake).collect()
    }
}

impl Mistake {
    fn new(kind: MistakeKind, span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { kind, spans: vec![span], replacement: replacement.into() }
    }

    /// Returns `text`, the source that the mistake was found for, with the mistake made.
    pub fn made_in(&self, text: &str) -> String {
        let mut changed = text.to_owned();
        for span in self.spans.iter().rev() {
            changed.replace_range(span.clone(), &self.replacement);
        }
        changed
    }
}

/// Whether a line has a word that asserts, logs or tunes something, such as `assert` or `cerr`.
/// Such a line is taken to have no part in the answer.
fn is_beside_the_answer(line: &str) -> bool {
    let words = regex!(
        r"(?-u)\b(sync_with_stdio|c(in|out)(\.|->)tie|(static_|debug_)?assert\w*|cerr|stderr|eprintln|System\.err|reserve|with_capacity|__name__)\b"
    );
    words.is_match(line)
}

/// The offset at which each line of a text starts.
pub struct LineStarts(Vec<usize>);

impl LineStarts {
    pub fn of(text: &str) -> Self {
        Self([0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// Returns the number, from 1, of the line that holds the byte at `offset`.
    pub fn number_at(&self, offset: usize) -> usize {
        self.0.partition_point(|start| *start <= offset)
    }

    /// Returns the range of the line of `text` that holds the byte at `offset`, without its end.
    pub fn line_around(&self, offset: usize, text: &str) -> Range<usize> {
        let number = self.number_at(offset);
        self.0[number - 1]..self.0.get(number).map_or(text.len(), |next| next - 1)
    }
}
