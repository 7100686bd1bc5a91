//! The directives at the top of a C++ source, up to its last include that can be precompiled.

use bstr::ByteSlice;
use std::path::{Path, PathBuf};

/// Stands in for an include that only the source's own folder can answer.
const UNREACHABLE: &str = "#error";
/// A precompiled header would freeze these, or give its own value for them.
pub const UNSTEADY: &[&str] =
    &["__BASE_FILE__", "__INCLUDE_LEVEL__", "__DATE__", "__TIME__", "__TIMESTAMP__", "_Pragma"];
/// A macro may hold these, but a condition must not depend on them.
const POSITIONAL: &[&str] = &["__LINE__", "__COUNTER__", "__FILE"];
/// GCC ignores all but the first two.
const HARMLESS_PRAGMAS: &[&str] =
    &["GCC optimize", "GCC target", "comment", "warning", "region", "endregion", "optimiz"];

#[derive(Debug)]
pub struct Preamble(pub Vec<Directive>);

#[derive(Debug)]
pub struct Directive {
    /// In the source, from 1. `None` if it is from the user's header.
    pub line: Option<usize>,
    pub text: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Include,
    IncludeOfNeighbour,
    Pragma,
    If,
    Else,
    EndIf,
    Other,
}

impl Preamble {
    /// It ends before the first line that is in any doubt. `None` if that leaves no include.
    /// `read` gives a file by its path from the source's folder.
    pub fn of(source: &[u8], read: impl Fn(&Path) -> Option<Vec<u8>>) -> Option<Self> {
        let (mut directives, mut guard) = (Vec::new(), None);
        let (mut depth, mut length) = (0_usize, 0);
        let (mut has_new_include, mut has_positional_macro) = (false, false);
        let own_lines = directive_lines(source).into_iter().map(|(line, text)| (Some(line), text));
        let (mut lines, mut folder) = (own_lines.collect::<Vec<_>>().into_iter(), PathBuf::new());
        while let Some((line, text)) = lines.next() {
            let Some(kind) = kind_of(&text, |file| read(&folder.join(file)).is_some()) else {
                break;
            };
            // A source that starts from the user's own header takes that header's preamble.
            if kind == Kind::IncludeOfNeighbour && (depth, length) == (0, 0) && line.is_some() {
                let header = quoted_file(name_and_rest(&text).1)?;
                let mut inner = directive_lines(&read(header)?);
                guard = open_guard(&mut inner);
                lines =
                    inner.into_iter().map(|(_, text)| (None, text)).collect::<Vec<_>>().into_iter();
                folder = header.with_file_name("");
                continue;
            }
            let is_positional = POSITIONAL.iter().any(|name| text.contains(name));
            has_positional_macro |= is_positional;
            match kind {
                Kind::If | Kind::Else if has_positional_macro && is_expression(&text) => break,
                Kind::Else | Kind::EndIf if depth == 0 => break,
                // In a branch it may be passed over, which is worth a try if nothing is won yet.
                Kind::IncludeOfNeighbour if depth == 0 || length > 0 => break,
                Kind::If => depth += 1,
                Kind::EndIf => depth -= 1,
                Kind::Include => has_new_include = true,
                _ => {}
            }
            let text = if kind == Kind::IncludeOfNeighbour { UNREACHABLE.into() } else { text };
            directives.push(Directive { line, text, kind });
            if depth == 0 && has_new_include {
                (length, has_new_include) = (directives.len(), false);
            }
        }
        directives.truncate(length);
        // The source has yet to pass the guard.
        let unset = guard.map(|guard| format!("#undef {guard}"));
        directives.extend(unset.map(|text| Directive { line: None, text, kind: Kind::Other }));
        (length > 0).then_some(Self(directives))
    }

    /// One directive to a line. Comments between them are left out, so they may change freely.
    pub fn text(&self) -> String {
        self.0.iter().map(|directive| format!("{}\n", directive.text)).collect()
    }
}

/// The leading directives with their line numbers, each joined into one line.
fn directive_lines(source: &[u8]) -> Vec<(usize, String)> {
    let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let mut lines = (1..).zip(source.lines());
    let (mut found, mut in_comment) = (Vec::new(), false);
    while let Some((number, first)) = lines.next() {
        let mut line = first.to_vec();
        while let Some(start) = line.trim_ascii_end().strip_suffix(b"\\") {
            line = [start, lines.next().map_or(&[], |(_, next)| next)].concat();
        }
        // A lone carriage return ends a line, and the trigraph may join two.
        if line.contains(&b'\r') || line.contains_str("??/") {
            break;
        }
        let code = after_comments(&line, &mut in_comment);
        if code.is_empty() {
            continue;
        }
        let text = String::from_utf8_lossy(code).into_owned();
        let opens_comment = text.rsplit_once("/*").is_some_and(|(_, rest)| !rest.contains("*/"));
        let is_split_include = line != first && text.contains("include");
        let before_comment = code.split_str("//").next().unwrap_or_default();
        let is_plain = before_comment.is_utf8() && !text.contains("R\"");
        if !text.starts_with('#') || opens_comment || is_split_include || !is_plain {
            break;
        }
        found.push((number, text));
    }
    found
}

/// Makes what a header's guard encloses unconditional, and gives the guard's macro.
fn open_guard(lines: &mut Vec<(usize, String)>) -> Option<String> {
    lines.retain(|(_, text)| name_and_rest(text) != ("pragma", "once"));
    let [(number, first), (_, second), (_, third), ..] = &lines[..] else { return None };
    let ("ifndef", guard) = name_and_rest(first) else { return None };
    if name_and_rest(second) != ("define", guard) || name_and_rest(third).0 == "endif" {
        return None;
    }
    let (number, guard) = (*number, guard.to_owned());
    let unless_set = [format!("#ifdef {guard}"), UNREACHABLE.into(), "#endif".into()];
    lines.splice(..1, unless_set.map(|text| (number, text)));
    Some(guard)
}

fn quoted_file(text: &str) -> Option<&Path> {
    Some(Path::new(text.strip_prefix('"')?.split_once('"')?.0))
}

fn after_comments<'a>(mut line: &'a [u8], in_comment: &mut bool) -> &'a [u8] {
    loop {
        if *in_comment {
            let Some((_, rest)) = line.split_once_str("*/") else { return &[] };
            line = rest;
        }
        line = line.trim_ascii();
        *in_comment = line.starts_with(b"/*");
        if !*in_comment {
            return if line.starts_with(b"//") { &[] } else { line };
        }
        line = &line[2..];
    }
}

fn name_and_rest(directive: &str) -> (&str, &str) {
    let text = directive[1..].trim_start();
    let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
    (name, rest.trim_start())
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Unlike `#ifdef`, it expands macros.
fn is_expression(directive: &str) -> bool {
    matches!(name_and_rest(directive).0, "if" | "elif")
}

fn kind_of(directive: &str, is_neighbour: impl Fn(&Path) -> bool) -> Option<Kind> {
    let (name, rest) = name_and_rest(directive);
    // The answer to `__has_include("x")` depends on the folder of the file that asks.
    let asks_for_neighbour = rest.contains("__has_include") && rest.contains('"');
    if asks_for_neighbour || UNSTEADY.iter().any(|name| rest.contains(name)) {
        return None;
    }
    match name {
        "include" if rest.starts_with('<') => Some(Kind::Include),
        "include" => {
            let file = quoted_file(rest)?;
            let is_near = file.iter().any(|part| part == "..") || is_neighbour(file);
            Some(if is_near { Kind::IncludeOfNeighbour } else { Kind::Include })
        }
        "define" | "undef" | "error" => Some(Kind::Other),
        "if" | "ifdef" | "ifndef" => Some(Kind::If),
        "elif" | "else" => Some(Kind::Else),
        "endif" => Some(Kind::EndIf),
        "pragma" => {
            let words = rest.split_whitespace().collect::<Vec<_>>().join(" ");
            HARMLESS_PRAGMAS.iter().any(|start| words.starts_with(start)).then_some(Kind::Pragma)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn preamble(source: &str) -> Option<Preamble> {
        Preamble::of(source.as_bytes(), |file| match file.to_str()? {
            "near.h" | "lib/next.h" => Some(Vec::new()),
            "lib/all.h" => {
                Some(b"#ifndef ALL\n#define ALL\n#include <a>\n#include \"next.h\"".into())
            }
            _ => None,
        })
    }

    fn lines(source: &str) -> Vec<usize> {
        preamble(source).iter().flat_map(|found| &found.0).flat_map(|found| found.line).collect()
    }

    #[test]
    fn it_ends_with_the_last_include() {
        assert_eq!(
            lines("#define A\n#include <a>\n#define int long\nint a;\n#include <b>"),
            [1, 2]
        );
        assert_eq!(
            lines("# pragma GCC  target(\"avx\")\n#include\"far.h\"\n#include<b>"),
            [1, 2, 3]
        );
        assert_eq!(lines("#if A\n#include <a>\n#else\n#endif\n#if B\n#endif"), [1, 2, 3, 4]);
        assert_eq!(lines("#include <a>\n#if A\n#include <b>\nint a;\n#endif"), [1]);
        assert!(preamble("#define A\nint a;").is_none());
    }

    #[test]
    fn comments_and_line_ends_are_read_as_a_compiler_does() {
        let source = "\u{feff}/* a\r\n#include <a>\r\n*/ /**/ #define A \\\r\n 1\r\n\
            // b \\ \r\n#include <b>\r\n/*/\n#include <c>\n*\\\n/\n#include <d> // e\r\n";
        assert_eq!(lines(source), [3, 11]);
        assert_eq!(preamble(source).unwrap().text(), "#define A  1\n#include <d> // e\n");
    }

    #[test]
    fn it_ends_before_anything_doubtful() {
        for doubtful in [
            "#include \"near.h\"",
            "#include \"../up.h\"",
            "#ifdef A\n#include \"near.h\"\n#endif",
            "#include NAME",
            "#include \\\n<c>",
            "#include_next <c>",
            "#pragma pack(1)",
            "#pragma GCC diagnostic ignored \"-Wall\"",
            "#line 7",
            "#endif",
            "#define A /*\n*/",
            "#define A __TIME__",
            "#define A R\"(",
            "#if __LINE__ > 2\n#endif",
            "#define A __COUNTER__\n#if A\n#endif",
            "#if __has_include(\"x.h\")\n#endif",
            "// a\rint a;",
            "// a??/",
        ] {
            assert_eq!(
                lines(&format!("#include <a>\n{doubtful}\n#include <b>")),
                [1],
                "{doubtful}"
            );
        }
    }

    #[test]
    fn a_header_that_comes_first_gives_its_own_preamble() {
        let found = preamble("#define A\n#include \"lib/all.h\"\n#include <b>").unwrap();
        assert_eq!(
            found.text(),
            "#define A\n#ifdef ALL\n#error\n#endif\n#define ALL\n#include <a>\n#undef ALL\n"
        );
    }

    #[test]
    fn a_neighbour_in_a_first_branch_must_not_be_reached() {
        let source = "#ifdef A\n#include \"near.h\"\n#else\n#include <a>\n#endif";
        assert_eq!(preamble(source).unwrap().text().lines().nth(1), Some(UNREACHABLE));
    }
}
