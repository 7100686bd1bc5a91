//! Reads, without a compiler, which names a source defines and which it expects other files to
//! define. This shows how a solution and a grader fit together.

use super::Language;
use super::c_lexer::{code_tokens, directives};
use super::imports::words;
use crate::files::{RealPath, read_text};
use regex::regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The names found in some source files: those that they define, those that they need some file to
/// define, and all that they mention. In C and C++, the first two sets hold only functions, each
/// with its innermost class or namespace, as in `Tree::add`.
#[derive(Default)]
pub struct Symbols {
    /// The functions and classes that the files define. A static function's name starts with
    /// `static `, so that it matches no name in another file.
    pub defined: BTreeSet<String>,
    /// The names that the files expect some file to define: in C and C++, those with a prototype.
    pub expected: BTreeSet<String>,
    /// All the words of the code.
    pub mentioned: BTreeSet<String>,
    /// The files that are included in quotes, directly or not.
    pub included: BTreeSet<PathBuf>,
}

impl Symbols {
    /// Reads the symbols of `files` and, in C and C++, of all that they include in quotes. An
    /// included file is looked for beside the file that includes it, and then in `folders`.
    pub fn of(
        files: impl IntoIterator<Item = PathBuf>,
        language: &Language,
        folders: &[&Path],
    ) -> Self {
        let (mut symbols, mut unread) = (Self::default(), Vec::from_iter(files));
        while let Some(file) = unread.pop() {
            // A file that cannot be read is reported when it is copied.
            let text = read_text(&file).unwrap_or_default();
            if !language.is_c_family() {
                symbols.add_by_keywords(&text, language);
                continue;
            }
            symbols.add_functions(code_tokens(text.as_bytes()));
            for line in directives(text.as_bytes()) {
                let ["include", name] = line.words()[..] else { continue };
                let places = file.parent().into_iter().chain(folders.iter().copied());
                let mut places = places.flat_map(|it| it.join(name.trim_matches('"')).real_path());
                let found = places.find(|place| place.is_file());
                unread.extend(found.filter(|found| symbols.included.insert(found.clone())));
            }
        }
        symbols
    }

    pub fn has_main(&self) -> bool {
        self.defined.contains("main")
    }

    /// Adds the symbols of a source that is not C or C++. Definitions are found by keywords such as
    /// `class` and `def`.
    fn add_by_keywords(&mut self, text: &str, language: &Language) {
        // Only a class may be indented, since an indented function is a method.
        let definition = regex!(
            r"(?mx) (?:^[\ \t]*|[;}]\ *) (?:(?:public|final|abstract|export)\s+)* (?:class|interface|enum|record|object)\s+(\w+)
            | (?:^|;\ *) (?:(?:pub|export|async)\ +)* (?:def|fn|fun|func|function)\ +(\w+)"
        );
        let names = definition.captures_iter(text).map(|found| found.extract::<1>().1[0]);
        self.defined.extend(names.map(String::from));
        let has_main = regex!(r"\b(void|int)\s+[mM]ain\s*\(").is_match(text);
        self.defined.extend(has_main.then(|| "main".into()));
        self.mentioned.extend(words(text).map(String::from));
        if !language.uses("{main}") {
            // A member, a variable and Java's own `Scanner` are no classes of another file.
            let tokens = code_tokens(text.as_bytes());
            let others = tokens.windows(2).filter_map(|pair| match [&*pair[0], &*pair[1]] {
                [".", name] | [name, "="] => Some(name),
                _ => None,
            });
            let others: BTreeSet<_> = others.chain(["main", "Scanner"]).collect();
            self.expected.extend(tokens.iter().filter(|name| !others.contains(&***name)).cloned());
        }
    }

    /// Records the names in a C or C++ source, given its tokens. Outside function bodies, a name
    /// before `(` is taken for a function. It is recorded as defined if a body follows, and as
    /// expected if a semicolon does.
    fn add_functions(&mut self, tokens: Vec<String>) {
        let (mut scopes, mut statement) = (Vec::<&str>::new(), Vec::<&str>::new());
        let (mut names, mut rest) = (Vec::new(), tokens.iter().map(String::as_str));
        while let Some(token) = rest.next() {
            match token {
                "(" => {
                    let name = match statement[..] {
                        [.., scope, ":", ":", name] => Some((scope, name)),
                        [.., name] => Some((scopes.last().copied().unwrap_or(""), name)),
                        [] => None,
                    };
                    let is_function = |(_, name): &(_, &str)| {
                        name.starts_with(char::is_alphabetic) && !statement.contains(&"=")
                    };
                    names.extend(name.filter(is_function).map(|(scope, name)| match scope {
                        "" => name.to_owned(),
                        _ => format!("{scope}::{name}"),
                    }));
                    skip_group(&mut rest, "(", ")");
                    statement.push(")");
                    continue;
                }
                "{" if names.is_empty() => {
                    let is_keyword = |word: &&str| ["class", "struct", "namespace"].contains(word);
                    let keyword = statement.iter().rposition(is_keyword);
                    scopes.push(keyword.map_or("", |at| statement.get(at + 1).unwrap_or(&"{")));
                }
                "{" => {
                    let mark = if statement.contains(&"static") { "static " } else { "" };
                    self.defined.extend(names.iter().map(|name| format!("{mark}{name}")));
                    skip_group(&mut rest, "{", "}");
                }
                ";" => self.expected.extend(names.drain(..)),
                "}" => _ = scopes.pop(),
                _ => {
                    statement.push(token);
                    continue;
                }
            }
            statement.clear();
            names.clear();
        }
        self.mentioned.extend(tokens.iter().cloned());
    }
}

/// Consumes `tokens` up to and including the `closer`, such as `)`, that matches an `opener` which
/// has just been consumed. Nested pairs are skipped whole.
fn skip_group<'a>(tokens: &mut impl Iterator<Item = &'a str>, opener: &str, closer: &str) {
    let mut depth = 1;
    tokens.find(|token| {
        depth += i32::from(*token == opener) - i32::from(*token == closer);
        depth == 0
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_told_from_a_prototype_a_call_and_a_method() {
        let mut symbols = Symbols::default();
        symbols.add_functions(code_tokens(
            br#"extern "C" { int a(int (*f)(int)); } int n = call(1); static int hidden() {}
            struct S : Base { int b(); int c() const { if (x) { call(); } } }; int S::b() {}
            namespace { void d() {} } /* int e() {} */ std::vector<int> f(int) { "}"; }"#,
        ));
        assert_eq!(Vec::from_iter(symbols.defined), ["S::b", "S::c", "f", "static hidden", "{::d"]);
        assert_eq!(Vec::from_iter(symbols.expected), ["S::b", "a"]);
    }
}
