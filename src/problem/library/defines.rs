//! Finds the macros that a C or C++ file defines itself, without running a compiler.

use crate::language::c_lexer::{Branching, Directive, directives};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CompilerFamily {
    Gcc,
    Clang,
}

impl CompilerFamily {
    pub const ALL: [Self; 2] = [Self::Gcc, Self::Clang];
}

/// Whether a line of C or C++ is compiled, given the `#if` conditions around it: never, perhaps or
/// always.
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

/// The `#define` of a macro without parameters.
pub struct Define {
    pub name: String,
    /// The macro's value, with double quotes and white space removed.
    pub value: String,
    pub reached: Reached,
}

/// The state of an `#if` whose `#endif` has not been read yet.
struct OpenConditional {
    /// Whether the current branch is taken.
    branch: Reached,
    /// Whether any earlier branch is taken.
    earlier_branch: Reached,
}

/// Returns the macros without parameters that a source may define when `compiler` reads it.
pub fn defines(source: &str, compiler: CompilerFamily) -> Vec<Define> {
    let (mut found, mut open) = (Vec::<Define>::new(), Vec::<OpenConditional>::new());
    for line in directives(source.as_bytes()) {
        match (line.branching(), open.last_mut(), &line.tokens[..]) {
            (Some(Branching::Opens), ..) => {
                let branch = condition(&line, compiler);
                open.push(OpenConditional { branch, earlier_branch: Reached::Never });
            }
            (Some(Branching::Switches), Some(choice), _) => {
                choice.earlier_branch = choice.earlier_branch.max(choice.branch);
                choice.branch = condition(&line, compiler).min(choice.earlier_branch.opposite());
            }
            (Some(Branching::Closes), ..) => _ = open.pop(),
            (None, _, [_, name, value @ ..]) => {
                let reached = open.iter().map(|choice| choice.branch).min();
                let reached = reached.unwrap_or(Reached::Always);
                let has_parameters = value.first().is_some_and(|t| t.text == "(" && !t.is_spaced);
                match line.name() {
                    _ if reached == Reached::Never || has_parameters => {}
                    "undef" => {
                        for define in found.iter_mut().filter(|define| define.name == name.text) {
                            define.reached = define.reached.min(reached.opposite());
                        }
                    }
                    "define" => {
                        let value = value.iter().flat_map(|token| token.text.chars());
                        let value = value.filter(|c| *c != '"' && !c.is_whitespace()).collect();
                        found.push(Define { name: name.text.clone(), value, reached });
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    found.retain(|define| define.reached != Reached::Never);
    found
}

/// Returns whether the condition of an `#if`, `#else` or the like holds for `compiler`. Only
/// constants such as `0` and compiler macros such as `__clang__` are understood. Anything else
/// gives [`Reached::Perhaps`].
fn condition(line: &Directive, compiler: CompilerFamily) -> Reached {
    let (directive, text) = (line.name(), line.operand().replace([' ', '(', ')'], ""));
    let is_negated = directive.ends_with("ndef") != text.starts_with('!');
    let holds = match text.trim_start_matches('!').trim_start_matches("defined") {
        _ if directive == "else" => Reached::Always,
        "0" | "false" | "_MSC_VER" => Reached::Never,
        "1" | "true" | "__GNUC__" => Reached::Always,
        "__clang__" if compiler == CompilerFamily::Clang => Reached::Always,
        "__clang__" => Reached::Never,
        _ => Reached::Perhaps,
    };
    if is_negated { holds.opposite() } else { holds }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `?` after a name that is not certain.
    fn names(source: &str, compiler: CompilerFamily) -> String {
        let shown = |define: &Define| {
            let doubt = if define.reached == Reached::Always { "" } else { "?" };
            format!("{}{doubt}{}", define.name, define.value)
        };
        defines(source, compiler).iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn comments_and_continued_lines_are_read_as_a_compiler_does() {
        let source = "# define A \\\n  \"x://y\" \"z\" // w\n// #define B\n/*\n#define C\n*/\n\
            #define D(x) x\n#define E\n#undef E\nauto s = R\"(\n#define IGNORE\n)\";\n";
        assert_eq!(names(source, CompilerFamily::Gcc), "Ax://yz");
    }

    #[test]
    fn a_macro_that_may_be_undefined_is_uncertain() {
        let source = "#define A\n#define B\n#if X\n#undef A\n#endif\n#if 0\n#undef B\n#endif\n";
        assert_eq!(names(source, CompilerFamily::Gcc), "A? B");
    }

    #[test]
    fn branches_follow_the_compiler() {
        let source = "#ifdef __clang__\n#define A\n#elif X > 1\n#define B\n#else\n#define C\n#endif\n\
            #if 0\n#if 1\n#define D\n#endif\n#else\n#define E\n#endif\n\
            #if !defined(__clang__)\n#define F\n#endif\n#if !__clang__ && X\n#define G\n#endif\n";
        assert_eq!(names(source, CompilerFamily::Gcc), "B? C? E F G?");
        assert_eq!(names(source, CompilerFamily::Clang), "A E G?");
    }
}
