//! The macros that a C or C++ file defines itself, read without a compiler.

use regex::{Captures, regex};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compiler {
    Gcc,
    Clang,
}

impl Compiler {
    pub const ALL: [Self; 2] = [Self::Gcc, Self::Clang];
}

/// Whether the compiler gets to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reached {
    Never,
    Perhaps,
    Always,
}

impl Reached {
    fn opposite(self) -> Self {
        match self {
            Self::Never => Self::Always,
            Self::Perhaps => Self::Perhaps,
            Self::Always => Self::Never,
        }
    }
}

pub struct Define {
    pub name: String,
    /// Without quotes and spaces.
    pub value: String,
    pub reached: Reached,
}

/// An `#if` that has not ended yet.
struct Choice {
    branch: Reached,
    earlier_branch: Reached,
}

/// Those that the compiler may get to.
pub fn defines(source: &str, compiler: Compiler) -> Vec<Define> {
    let (mut found, mut open) = (Vec::new(), Vec::<Choice>::new());
    for line in without_comments(&source.replace("\\\n", "")).lines() {
        let Some(line) = line.trim_start().strip_prefix('#') else { continue };
        let (directive, rest) = split_name(line);
        match (directive, open.last_mut()) {
            ("if" | "ifdef" | "ifndef", _) => {
                let branch = condition(directive, rest, compiler);
                open.push(Choice { branch, earlier_branch: Reached::Never });
            }
            ("elif" | "elifdef" | "elifndef" | "else", Some(choice)) => {
                choice.earlier_branch = choice.earlier_branch.max(choice.branch);
                choice.branch =
                    condition(directive, rest, compiler).min(choice.earlier_branch.opposite());
            }
            ("endif", _) => _ = open.pop(),
            ("define" | "undef", _) => {
                let reached = open.iter().map(|choice| choice.branch).min();
                let reached = reached.unwrap_or(Reached::Always);
                let (name, value) = split_name(rest);
                if reached == Reached::Never || value.starts_with('(') {
                    continue;
                }
                if directive == "undef" {
                    found.retain(|define: &Define| define.name != name);
                } else {
                    let value = value.replace(|c: char| c == '"' || c.is_whitespace(), "");
                    found.push(Define { name: name.into(), value, reached });
                }
            }
            _ => {}
        }
    }
    found
}

fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()))
}

/// Only constants and the tests for a compiler are known.
fn condition(directive: &str, text: &str, compiler: Compiler) -> Reached {
    let text = text.replace(|c: char| c.is_whitespace() || "()".contains(c), "");
    let is_negated = directive.ends_with("ndef") != text.starts_with('!');
    let holds = match text.trim_start_matches('!').trim_start_matches("defined") {
        _ if directive == "else" => Reached::Always,
        "0" | "false" | "_MSC_VER" => Reached::Never,
        "1" | "true" | "__GNUC__" => Reached::Always,
        "__clang__" if compiler == Compiler::Clang => Reached::Always,
        "__clang__" => Reached::Never,
        _ => Reached::Perhaps,
    };
    if is_negated { holds.opposite() } else { holds }
}

fn without_comments(source: &str) -> String {
    // Literals match too, so that the slashes of a URL start no comment.
    let pattern =
        regex!(r#"(?s)(?<literal>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')|//[^\n]*|/\*.*?\*/"#);
    let kept =
        |piece: &Captures| piece.name("literal").map_or(" ", |text| text.as_str()).to_owned();
    pattern.replace_all(source, kept).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `?` after a name that is not certain.
    fn names(source: &str, compiler: Compiler) -> String {
        let shown = |define: &Define| {
            let doubt = if define.reached == Reached::Always { "" } else { "?" };
            format!("{}{doubt}{}", define.name, define.value)
        };
        defines(source, compiler).iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_continued_lines_are_read_as_a_compiler_does() {
        let source = "# define A \\\n  \"x://y\" \"z\" // w\n// #define B\n/*\n#define C\n*/\n\
            #define D(x) x\n#define E\n#undef E\n";
        assert_eq!(names(source, Compiler::Gcc), "Ax://yz");
    }

    #[test]
    fn branches_follow_the_compiler() {
        let source = "#ifdef __clang__\n#define A\n#elif X > 1\n#define B\n#else\n#define C\n#endif\n\
            #if 0\n#if 1\n#define D\n#endif\n#else\n#define E\n#endif\n\
            #if !defined(__clang__)\n#define F\n#endif\n#if !__clang__ && X\n#define G\n#endif\n";
        assert_eq!(names(source, Compiler::Gcc), "B? C? E F G?");
        assert_eq!(names(source, Compiler::Clang), "A E G?");
    }
}
