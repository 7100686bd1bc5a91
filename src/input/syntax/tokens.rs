//! The words and signs of one line of a format.

use crate::model::nearest;
use std::fmt;

/// Longer ones first.
const SIGNS: [&str; 20] = [
    "..", "<=", "!=", ":", ",", "|", "[", "]", "{", "}", "(", ")", "+", "-", "*", "/", "^", "<",
    "=", "≤",
];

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

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// What stands between the quotes, with its backslashes.
    Quoted(&'a str),
    Sign(&'a str),
}

/// What is wrong with a line, and how to mend it.
pub type Parsed<T> = Result<T, String>;

#[derive(Clone)]
pub struct Tokens<'a> {
    all: Vec<Token<'a>>,
    next: usize,
}

impl<'a> Tokens<'a> {
    pub fn of(line: &'a str) -> Parsed<Self> {
        let (mut all, mut rest) = (Vec::new(), line.trim_start());
        while !rest.is_empty() && !rest.starts_with('#') {
            let (token, length) = first_token(rest)?;
            all.push(token);
            rest = rest[length..].trim_start();
        }
        Ok(Self { all, next: 0 })
    }

    pub fn peek(&self, ahead: usize) -> Option<&Token<'a>> {
        self.all.get(self.next + ahead)
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        self.next += 1;
        self.all.get(self.next - 1).cloned()
    }

    pub fn has_sign(&self, ahead: usize, sign: &str) -> bool {
        self.peek(ahead) == Some(&Token::Sign(sign))
    }

    pub fn take_sign(&mut self, sign: &str) -> bool {
        let is_next = self.has_sign(0, sign);
        self.next += usize::from(is_next);
        is_next
    }

    /// Whether a new field starts here.
    pub fn is_at_field(&self) -> bool {
        let Some(Token::Name(name)) = self.peek(0) else { return false };
        self.has_sign(1, ":")
            || self.has_sign(1, "[")
            || (self.has_sign(1, ",") && !PROPERTIES.contains(name))
    }

    /// A name that does not start a field, in lower case.
    pub fn keyword(&self) -> Option<String> {
        match self.peek(0) {
            Some(Token::Name(name)) if !self.is_at_field() => Some(name.to_lowercase()),
            _ => None,
        }
    }

    pub fn take_keyword(&mut self, word: &str) -> bool {
        let is_next = self.keyword().is_some_and(|found| found == word);
        self.next += usize::from(is_next);
        is_next
    }

    pub fn require(&mut self, sign: &str, example: &str) -> Parsed<()> {
        if self.take_sign(sign) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{sign}`"), example))
        }
    }

    pub fn require_end(&self, example: &str) -> Parsed<()> {
        self.peek(0).map_or(Ok(()), |_| Err(self.expected("the end of the line", example)))
    }

    pub fn expected(&self, what: &str, example: &str) -> String {
        let found = self.peek(0).map(|token| format!(", found {token}")).unwrap_or_default();
        format!("expected {what}{found}; write it as in `{example}`")
    }
}

/// With its length.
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

/// Each letter of a quoted text, and whether it had a backslash before it.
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

pub fn unknown_word(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("`{word}` is not known; did you mean `{meant}`?"),
        None => format!(
            "`{word}` is not known here; use one of {}, or for a field write `{word}: 1..100`",
            known.join(", ")
        ),
    }
}
