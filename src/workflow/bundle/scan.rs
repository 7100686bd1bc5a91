//! Finds the directives in C or C++, past comments, literals and continued lines.

use std::ops::Range;

const RAW_PREFIXES: &[&[u8]] = &[b"R", b"LR", b"uR", b"UR", b"u8R"];
const LONGEST_RAW_DELIMITER: usize = 16;
/// After these, `<` starts the name of a header.
const TAKE_HEADER_NAMES: &[&str] = &["include", "include_next", "__has_include"];

pub struct Token {
    /// Without line continuations.
    pub text: String,
    pub span: Range<usize>,
}

pub struct Directive {
    /// From the `#` to the end of its line, without the newline.
    pub span: Range<usize>,
    /// Those after the `#`.
    pub tokens: Vec<Token>,
}

pub struct Scanned {
    pub directives: Vec<Directive>,
    /// From the first token of the file to the last.
    pub content: Range<usize>,
}

impl Directive {
    pub fn words(&self) -> Vec<&str> {
        self.tokens.iter().map(|token| &*token.text).collect()
    }
}

/// Fails with the offset of a comment or a raw string that never ends.
pub fn scan(text: &[u8]) -> Result<Scanned, usize> {
    let mut lexer = Lexer { text, at: 0 };
    let (mut directives, mut content) = (Vec::new(), None::<Range<usize>>);
    while lexer.peek().is_some() {
        let mut tokens = lexer.line()?;
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            content = Some(content.map_or(first.span.start, |seen| seen.start)..last.span.end);
        }
        if starts_directive(&tokens) {
            let span = tokens.remove(0).span.start..lexer.at;
            directives.push(Directive { span, tokens });
        }
        lexer.eat(b'\n');
    }
    Ok(Scanned { directives, content: content.unwrap_or_default() })
}

fn starts_directive(line: &[Token]) -> bool {
    line.first().is_some_and(|first| first.text == "#" || first.text == "%:")
}

fn awaits_header_name(line: &[Token]) -> bool {
    let mut before = line.iter().rev().filter(|token| token.text != "(");
    starts_directive(line) && before.next().is_some_and(|t| TAKE_HEADER_NAMES.contains(&&*t.text))
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

#[derive(Clone, Copy)]
struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
}

impl Lexer<'_> {
    /// Steps over line continuations. Compilers allow blanks after the backslash.
    fn peek(&mut self) -> Option<u8> {
        while let [b'\\', rest @ ..] = &self.text[self.at..] {
            let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            if rest.get(blanks) != Some(&b'\n') {
                break;
            }
            self.at += blanks + 2;
        }
        self.text.get(self.at).copied()
    }

    fn next_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.peek().filter(|byte| is_wanted(*byte)).inspect(|_| self.at += 1)
    }

    fn next_on_line(&mut self) -> Option<u8> {
        self.next_if(|byte| byte != b'\n')
    }

    fn eat(&mut self, wanted: u8) -> bool {
        self.next_if(|byte| byte == wanted).is_some()
    }

    /// Stops before the newline that ends it.
    fn line(&mut self) -> Result<Vec<Token>, usize> {
        let mut tokens = Vec::new();
        while let Some(first) = self.next_on_line() {
            let start = self.at - 1;
            match first {
                b' ' | b'\t' | b'\r' | b'\x0b' | b'\x0c' => {}
                b'/' if self.eat(b'/') => while self.next_on_line().is_some() {},
                b'/' if self.eat(b'*') => self.skip_comment().ok_or(start)?,
                _ => {
                    let text = self.token(first, &tokens).ok_or(start)?;
                    let text = String::from_utf8_lossy(&text).into();
                    tokens.push(Token { text, span: start..self.at });
                }
            }
        }
        Ok(tokens)
    }

    fn skip_comment(&mut self) -> Option<()> {
        while !(self.next_if(|_| true)? == b'*' && self.eat(b'/')) {}
        Some(())
    }

    fn token(&mut self, first: u8, before: &[Token]) -> Option<Vec<u8>> {
        let mut text = vec![first];
        match first {
            b'<' if awaits_header_name(before) => self.read_quoted(&mut text, b'>', false),
            b'"' if awaits_header_name(before) => self.read_quoted(&mut text, first, false),
            b'"' | b'\'' => self.read_quoted(&mut text, first, true),
            b'%' if self.eat(b':') => text.push(b':'),
            _ if is_in_word(first) => self.read_word(&mut text),
            _ => {}
        }
        if RAW_PREFIXES.contains(&&text[..]) && self.peek() == Some(b'"') {
            self.skip_raw_string()?;
        }
        Some(text)
    }

    /// An open quote, as in `#error don't`, ends with its line.
    fn read_quoted(&mut self, text: &mut Vec<u8>, closer: u8, has_escapes: bool) {
        while let Some(byte) = self.next_on_line() {
            text.push(byte);
            if byte == closer {
                return;
            }
            if has_escapes && byte == b'\\' {
                text.extend(self.next_on_line());
            }
        }
    }

    /// A name or a number. The quotes in `1'000'000` open nothing.
    fn read_word(&mut self, text: &mut Vec<u8>) {
        let is_number = text[0].is_ascii_digit();
        loop {
            let mut ahead = *self;
            _ = is_number && (ahead.eat(b'\'') || ahead.eat(b'.'));
            let Some(byte) = ahead.next_if(is_in_word) else { return };
            text.push(byte);
            *self = ahead;
        }
    }

    /// Lines are not continued inside one.
    fn skip_raw_string(&mut self) -> Option<()> {
        let rest = &self.text[self.at + 1..];
        let mut start = rest.iter().take(LONGEST_RAW_DELIMITER + 1);
        let Some(length) = start.position(|byte| *byte == b'(') else { return Some(()) };
        let closer = [b")", &rest[..length], b"\""].concat();
        self.at += 1 + memchr::memmem::find(rest, &closer)? + closer.len();
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn directives(text: &str) -> String {
        let found = scan(text.as_bytes()).unwrap().directives;
        found.iter().map(|directive| directive.words().join(" ")).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn a_directive_is_found_however_it_is_written() {
        for text in [
            "  #  include<a//b>// c",
            "/* a\nb */ # /* c */ include /* d\n*/ <a//b>",
            "#inc\\\nlude \\ \n<a//b>",
            "%:include <a//b>",
            "int n = 1'000; auto s = \"'/*\";\n#include <a//b>",
            "char c = '\"', d = '\\''; auto s = \"\\\"/*\";\n#include <a//b>",
            "it's /* no comment\n#include <a//b>",
            "auto s = FOUR\"(\";\n#include <a//b>",
        ] {
            assert_eq!(directives(text), "include <a//b>", "{text}");
        }
    }

    #[test]
    fn comments_and_literals_hold_none() {
        for text in [
            "/*\n#include <a>\n*/",
            "/\\\n*/\n#include <a>\n**/",
            "// continued \\\n#include <a>",
            "auto s = \"\\\n#include <a>\";",
            "auto s = u8R\"x()\"\n#include <a>\n)x\";",
            "int n = 1'0; /*\n#include <a>\n*/",
            "int n; /*\n*/ #include <a>",
        ] {
            assert_eq!(directives(text), "", "{text}");
        }
    }

    proptest::proptest! {
        #[test]
        fn no_text_makes_it_panic(text in r#"([#/*\\\n "'<>()R1é]|include){0,24}"#) {
            _ = scan(text.as_bytes());
        }
    }
}
