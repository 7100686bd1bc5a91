//! This module splits one line of a format's description into tokens, and lets the parser step
//! through them.

use crate::model::nearest;
use std::fmt;

/// The operators and punctuation of the language. Longer signs come first, so that `<=` is not read
/// as `<`.
const SIGNS: [&str; 21] = [
    "..", "<=", "!=", ":", ",", "|", "[", "]", "{", "}", "(", ")", "+", "-", "*", "/", "^", "<",
    "=", "≤", "~",
];

/// The keywords, other than `joined`, that may follow a field's range.
pub const PROPERTIES: [&str; 11] = [
    "distinct",
    "sorted",
    "increasing",
    "descending",
    "decreasing",
    "even",
    "odd",
    "once",
    "balanced",
    "symmetric",
    "unpadded",
];

/// One name, number, quoted text or sign in a format's description.
#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// The text between a pair of quotes, with its backslashes still in it.
    Quoted(&'a str),
    /// An operator or a punctuation mark.
    Sign(&'a str),
}

/// The result of parsing a piece of a line. An error says what is wrong and how to mend it.
pub type Parsed<T> = Result<T, String>;

/// The tokens of one line, with the position of the next token to be consumed.
#[derive(Clone)]
pub struct Tokens<'a> {
    all: Vec<Token<'a>>,
    next: usize,
}

impl<'a> Tokens<'a> {
    /// Splits `line` into tokens, and drops a comment that starts with `#`.
    pub fn of(line: &'a str) -> Parsed<Self> {
        let (mut all, mut rest) = (Vec::new(), line.trim_start());
        while !rest.is_empty() && !rest.starts_with('#') {
            let (token, length) = first_token(rest)?;
            all.push(token);
            rest = rest[length..].trim_start();
        }
        Ok(Self { all, next: 0 })
    }

    /// Returns the token `ahead` places after the next one, without consuming anything.
    pub fn peek(&self, ahead: usize) -> Option<&Token<'a>> {
        self.all.get(self.next + ahead)
    }

    /// Consumes and returns the next token.
    pub fn take(&mut self) -> Option<Token<'a>> {
        self.next += 1;
        self.all.get(self.next - 1).cloned()
    }

    /// Whether the token `ahead` places after the next one is `sign`.
    pub fn has_sign(&self, ahead: usize, sign: &str) -> bool {
        self.peek(ahead) == Some(&Token::Sign(sign))
    }

    /// Consumes the next token if it is `sign`, and returns whether it was.
    pub fn take_sign(&mut self, sign: &str) -> bool {
        let is_next = self.has_sign(0, sign);
        self.next += usize::from(is_next);
        is_next
    }

    /// Whether the next tokens start the declaration of a field, as `n:`, `a[` and `n,` do.
    pub fn is_at_field(&self) -> bool {
        let Some(Token::Name(name)) = self.peek(0) else { return false };
        self.has_sign(1, ":")
            || self.has_sign(1, "[")
            || (self.has_sign(1, ",") && !PROPERTIES.contains(name))
    }

    /// Returns the next token in lower case, if it is a name that does not start the declaration of
    /// a field. It consumes nothing.
    pub fn keyword(&self) -> Option<String> {
        match self.peek(0) {
            Some(Token::Name(name)) if !self.is_at_field() => Some(name.to_lowercase()),
            _ => None,
        }
    }

    /// Consumes the next token if it is the keyword `word`, and returns whether it was.
    pub fn take_keyword(&mut self, word: &str) -> bool {
        let is_next = self.keyword().is_some_and(|found| found == word);
        self.next += usize::from(is_next);
        is_next
    }

    /// Consumes `sign`, or fails with a message that shows `example` as the right way to write it.
    pub fn require(&mut self, sign: &str, example: &str) -> Parsed<()> {
        if self.take_sign(sign) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{sign}`"), example))
        }
    }

    /// Fails if tokens are left on the line, with a message that shows `example`.
    pub fn require_end(&self, example: &str) -> Parsed<()> {
        self.peek(0).map_or(Ok(()), |_| Err(self.expected("the end of the line", example)))
    }

    /// Returns the error message that `what` was expected in place of the next token, with
    /// `example` as the right way to write it.
    pub fn expected(&self, what: &str, example: &str) -> String {
        let found = self.peek(0).map(|token| format!(", found {token}")).unwrap_or_default();
        format!("expected {what}{found}; write it as in `{example}`")
    }
}

/// Returns the token that `text` starts with, and its length in bytes.
fn first_token(text: &str) -> Parsed<(Token<'_>, usize)> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let word_end =
        |start: usize| text[start..].find(|c| !is_in_word(c)).map_or(text.len(), |end| start + end);
    if let Some(sign) = SIGNS.iter().find(|sign| text.starts_with(**sign)) {
        return Ok((Token::Sign(if *sign == "≤" { "<=" } else { sign }), sign.len()));
    }
    match text.chars().next().unwrap_or_default() {
        quote @ ('"' | '\'') => {
            let mut is_escaped = false;
            let closes = |c: char| {
                let closes = c == quote && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            };
            let end = text[1..]
                .find(closes)
                .ok_or(format!("a quote is not closed; add {quote} at its end"))?;
            Ok((Token::Quoted(&text[1..=end]), end + 2))
        }
        '0'..='9' => {
            let mut end = word_end(0);
            if text[end..]
                .strip_prefix('.')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            {
                end = word_end(end + 1);
            }
            Ok((Token::Number(&text[..end]), end))
        }
        first if is_in_word(first) => Ok((Token::Name(&text[..word_end(0)]), word_end(0))),
        other => {
            Err(format!("`{other}` means nothing here; letters go in quotes, as in `s[n]: \".#\"`"))
        }
    }
}

/// Resolves the backslashes in a quoted text. Returns each letter, and whether it was escaped.
pub fn letters(quoted: &str) -> Vec<(char, bool)> {
    let (mut letters, mut rest) = (Vec::new(), quoted.chars());
    while let Some(letter) = rest.next() {
        letters.extend(if letter == '\\' {
            rest.next().map(|next| (next, true))
        } else {
            Some((letter, false))
        });
    }
    letters
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Number(text) | Self::Sign(text) => write!(f, "`{text:.40}`"),
            Self::Quoted(text) => write!(f, "\"{text:.40}\""),
        }
    }
}

/// Returns the error message for an unknown keyword. It suggests the nearest of the `known` words,
/// or else lists them all.
pub fn unknown_word(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("`{word}` is not known; did you mean `{meant}`?"),
        None => format!(
            "`{word}` is not known here; use one of {}, or for a field write `{word}: 1..100`",
            known.join(", ")
        ),
    }
}
