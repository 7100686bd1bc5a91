//! Finds the paths in a language's commands, and rewrites each to point at the file that is meant.
//! `flags` knows which flags take a path, and `relocation` moves paths into a copy of a tree.

pub mod flags;
pub mod relocation;

use crate::files::{LIST_SEPARATOR, read_text, split_words, with_home, without_dots};
use crate::language::{Language, SourceFiles, Words};
use flags::{PathRole, looks_like_path, split_flag};
use relocation::Relocation;
use std::path::{Path, PathBuf};

/// The characters that join several values into one word, as in `-Wl,-T,x.ld` and
/// `-cp a.jar:b.jar`.
const LIST_SEPARATORS: [char; 3] = [',', '=', LIST_SEPARATOR];
/// The characters that show a word to be a piece of shell script.
const SHELL_SEPARATORS: &str = " \t\n\"';&|()<>";
/// The most response files (`@file`) that are read. They may name each other, even in a circle.
const MOST_RESPONSE_FILES: usize = 100;

/// A path in a command. It need not exist, and a relative one starts from the source's folder.
#[derive(Clone)]
pub struct NamedPath {
    pub path: PathBuf,
    pub role: PathRole,
}

/// The result of [`resolve`]: a language's commands with their paths resolved, and those paths.
pub struct Resolved {
    /// The language, with response files read into its commands and with their paths resolved.
    pub language: Language,
    /// The paths of the inputs that the commands name.
    pub named: Vec<NamedPath>,
    pub response_files: Vec<PathBuf>,
    /// All the words of the commands with their paths left out, which is the same wherever the
    /// project is.
    pub portable: String,
}

/// Rewrites the paths in the commands, flags and environment of a source's language, so that each
/// points at the file that is meant. `relocation` may move them into a copy of the project. The
/// flags and variables for `--debug` are kept only if `debug` is set.
pub fn resolve(files: &SourceFiles, relocation: &Relocation, debug: bool) -> Resolved {
    let mut language = files.language.clone();
    if !debug {
        language.debug_flags = Words::default();
        language.debug_environment.clear();
    }
    language.environment.append(&mut language.debug_environment);
    let mut resolver = Resolver::new(files, relocation);
    for (key, words) in [
        ("compiler", &mut language.compiler),
        ("flags", &mut language.flags),
        ("debug-flags", &mut language.debug_flags),
        ("extra-flags", &mut language.extra_flags),
        ("compile", &mut language.compile),
        ("run", &mut language.run),
    ] {
        resolver.start(key);
        words.0 = resolver.words(&words.0);
    }
    for (name, value) in &mut language.environment {
        resolver.start(name);
        *value = resolver.word(value);
    }
    for list in language.compile_environment.values_mut() {
        let place = |path: PathBuf| if path.is_absolute() { relocation.apply(&path) } else { path };
        let paths = list.split(LIST_SEPARATOR).map(|path| place(with_home(Path::new(path))));
        *list = paths
            .map(|path| path.display().to_string())
            .collect::<Vec<_>>()
            .join(&LIST_SEPARATOR.to_string());
    }
    let Resolver { named, response_files, portable, .. } = resolver;
    Resolved { language, named, response_files, portable }
}

/// The state of a walk over a language's commands, which rewrites their paths and collects them.
struct Resolver<'a> {
    files: &'a SourceFiles<'a>,
    relocation: &'a Relocation,
    /// The folder of the config that the current words are from. Built-in ones have none.
    config_folder: Option<&'a Path>,
    /// The role of the next value, if the last flag is still waiting for its value.
    awaited: Option<PathRole>,
    named: Vec<NamedPath>,
    response_files: Vec<PathBuf>,
    portable: String,
}

impl<'a> Resolver<'a> {
    fn new(files: &'a SourceFiles, relocation: &'a Relocation) -> Self {
        let (named, response_files, portable) = Default::default();
        Self {
            files,
            relocation,
            config_folder: None,
            awaited: None,
            named,
            response_files,
            portable,
        }
    }

    /// Prepares to resolve the words of the config key or environment variable `key`. Their
    /// relative paths will start from the folder of the config file that set it.
    fn start(&mut self, key: &str) {
        self.config_folder = self.files.language.config_folders.get(key).map(PathBuf::as_path);
        self.awaited = None;
        self.portable += &format!("\0\0{key}");
    }

    /// Returns the words of a command with their paths resolved. A word such as `@flags.txt` is
    /// replaced by the words in that file.
    fn words(&mut self, words: &[String]) -> Vec<String> {
        let mut resolved = Vec::new();
        for word in words {
            match self.read_response_file(word) {
                Some(inner) => resolved.extend(self.words(&inner)),
                None => resolved.push(self.word(word)),
            }
        }
        resolved
    }

    /// Returns the words in the file that a word such as `@flags.txt` names, if it can be read.
    fn read_response_file(&mut self, word: &str) -> Option<Vec<String>> {
        if !word.starts_with('@') || self.response_files.len() >= MOST_RESPONSE_FILES {
            return None;
        }
        let path = self.files.folder.join(self.locate(&word[1..])?);
        let text = path.is_file().then(|| read_text(&path).ok()).flatten()?;
        // rustc takes each line as one word.
        let words = match self.files.language.has_extension("rs") {
            true => text.lines().map(String::from).collect(),
            false => split_words(&text)?,
        };
        self.response_files.push(path);
        Some(words)
    }

    /// Resolves the paths in one word, which may be a list of values or a piece of shell script.
    fn word(&mut self, word: &str) -> String {
        self.portable.push('\0');
        if word == "-Xlinker" {
            self.portable += word;
            return word.into();
        }
        let mut role = self.awaited.take();
        // A path may have separators in it, so a word that names a file is not split.
        let value = split_flag(word).map_or(word, |(_, value)| value);
        if self.locate(value).is_some_and(|path| self.files.folder.join(path).exists()) {
            return self.piece(word, &mut role, false);
        }
        let is_script = word.contains(|c| SHELL_SEPARATORS.contains(c));
        let is_separator = |c| LIST_SEPARATORS.contains(&c) || SHELL_SEPARATORS.contains(c);
        let mut resolved = String::new();
        for part in word.split_inclusive(is_separator) {
            let piece = part.strip_suffix(is_separator).unwrap_or(part);
            let separator = &part[piece.len()..];
            role = self.awaited.take().or(role);
            // What comes before `=` is a name, as in `--extern lib=lib.rlib`.
            if piece.is_empty() || (separator == "=" && !piece.starts_with('-')) {
                self.portable += piece;
                resolved += piece;
            } else {
                resolved += &self.piece(piece, &mut role, is_script);
            }
            self.portable += separator;
            resolved += separator;
            if !piece.is_empty() && matches!(separator, "," | " ") {
                role = None;
            }
            if separator == ">" {
                self.awaited = Some(PathRole::NoInput);
            }
        }
        resolved
    }

    /// Returns one piece of a word with its path resolved. The piece is a flag, a value, or the two
    /// joined, as in `-Ilib`. `role` holds what the last flag uses its value for, and a flag in
    /// this piece updates it. `in_script` says that the word is shell script.
    fn piece(&mut self, piece: &str, role: &mut Option<PathRole>, in_script: bool) -> String {
        let mut value = piece;
        if let Some((flag_role, joined)) = split_flag(piece) {
            (*role, value) = (Some(flag_role), joined);
            self.awaited = value.is_empty().then_some(flag_role);
        } else if piece.starts_with('-') {
            *role = None;
        } else if let Some(response_file) = piece.strip_prefix('@') {
            (*role, value) = (Some(PathRole::Input), response_file);
        }
        let flag = &piece[..piece.len() - value.len()];
        let Some(path) = self.input(value, *role, in_script) else {
            self.portable += piece;
            return match value.starts_with('/') {
                true => format!("{flag}{}", self.relocation.apply(Path::new(value)).display()),
                false => piece.into(),
            };
        };
        self.portable += if self.files.folder.join(&path).exists() { flag } else { piece };
        let slash =
            if value.ends_with('/') && !path.to_string_lossy().ends_with('/') { "/" } else { "" };
        let resolved = format!("{flag}{}{slash}", path.display());
        self.named.push(NamedPath { path, role: role.unwrap_or(PathRole::Input) });
        resolved
    }

    /// Returns the path that a value in a command names, if that could be an input of the build.
    /// `role` is what the flag before the value uses it for. If the value is part of a shell script
    /// (`in_script`), only an absolute path counts.
    fn input(&self, value: &str, role: Option<PathRole>, in_script: bool) -> Option<PathBuf> {
        let path = Path::new(value);
        let is_input = match role {
            Some(PathRole::NoInput) => false,
            // An absolute path could not be put into a script without knowing its quoting.
            _ if in_script => path.is_absolute() && (role.is_some() || !path.is_dir()),
            Some(_) => true,
            None => {
                let below = without_dots(path);
                let is_own = below.as_os_str().is_empty() || self.files.all.contains(&below);
                looks_like_path(value) && !is_own
            }
        };
        if is_input { self.locate(value) } else { None }
    }

    /// Returns the path that a value in a command means, or `None` for an empty value or one with a
    /// placeholder such as `{exe}`. A relative path is first looked for in the folder of the config
    /// file that gave it. One that is not there stays relative if the compiler runs in the source's
    /// folder, and gives `None` otherwise.
    fn locate(&self, value: &str) -> Option<PathBuf> {
        let path = &with_home(Path::new(value));
        if value.is_empty() || value.contains('{') {
            return None;
        }
        if path.is_absolute() {
            return Some(self.relocation.apply(path));
        }
        if let Some(folder) = self.config_folder {
            let anchored = self.relocation.join(folder, path);
            if without_wildcard(&anchored).exists() {
                return Some(anchored);
            }
        }
        // The compiler is left to look for it where it runs.
        self.files.language.lists_dependencies().then(|| path.into())
    }
}

/// Removes a final `*` from a path. Java's `lib/*` stands for the archives in `lib`.
pub fn without_wildcard(path: &Path) -> &Path {
    if path.ends_with("*") { path.parent().unwrap_or(path) } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::RealPath;

    /// Resolves flags from a config in a folder with a few files, and calls that folder `~`.
    fn resolved(flags: &str, relocated_from: Option<&str>) -> (String, String) {
        let config = tempfile::tempdir().unwrap();
        let folder = config.path().real_path().unwrap();
        std::fs::create_dir(folder.join("lib")).unwrap();
        for file in ["x.o", "build", "3.5", "own.c", "my file.a", "lib/y.jar"] {
            std::fs::write(folder.join(file), "").unwrap();
        }
        std::fs::write(folder.join("more.txt"), "-I lib\n'-DA=1 2'").unwrap();
        let language = Language {
            flags: Words(shlex::split(flags).unwrap()),
            config_folders: [("flags".into(), folder.clone())].into(),
            ..Language::default()
        };
        let all = vec!["own.c".into()];
        let files = SourceFiles { language: &language, folder: "/no".into(), sources: vec![], all };
        let relocation = relocated_from
            .map(|from| Relocation::new(Path::new(from), &folder))
            .unwrap_or_default();
        let Resolved { language, portable, .. } = resolve(&files, &relocation, false);
        (language.flags.0.join(" ").replace(folder.to_str().unwrap(), "~"), portable)
    }

    #[test]
    fn paths_start_from_the_config() {
        for (flags, expected) in [
            ("-Ilib -idirafter lib -I . -I missing", "-I~/lib -idirafter ~/lib -I ~ -I missing"),
            ("x.o ./build 'my file.a'", "~/x.o ~/build ~/my file.a"),
            ("-Wl,-L,lib,build,--script=build", "-Wl,-L,~/lib,build,--script=~/build"),
            ("-Xlinker -L -Xlinker lib", "-Xlinker -L -Xlinker ~/lib"),
            ("--extern lib=x.o -L native=lib", "--extern lib=~/x.o -L native=~/lib"),
            ("-cp {dir}:lib:lib/y.jar:lib/*", "-cp {dir}:~/lib:~/lib/y.jar:~/lib/*"),
            ("@more.txt", "-I ~/lib -DA=1 2"),
        ] {
            assert_eq!(resolved(flags, None).0, expected);
        }
    }

    #[test]
    fn other_words_stay_as_they_are() {
        let flags = "build 3.5 own.c -d . -o x.o -DNAME=x.o -D NAME=x.o";
        assert_eq!(resolved(flags, None).0, flags);
    }

    #[test]
    fn absolute_paths_are_relocated_wherever_they_are() {
        let flags = r#"-I/old/lib -Wl,/old/x.o '-DH="/old/h"' 'cc /old/x.o /older'"#;
        let expected = r#"-I~/lib -Wl,~/x.o -DH="~/h" cc ~/x.o /older"#;
        assert_eq!(resolved(flags, Some("/old")).0, expected);
    }

    #[test]
    fn the_portable_spelling_keeps_all_but_paths() {
        let portable = |flags| resolved(flags, Some("/old")).1;
        assert_eq!(portable("-I lib -O2"), portable("-I /old/lib -O2"));
        assert_ne!(portable("-I lib -O2"), portable("-I lib -O1"));
        assert_ne!(portable("-I lib"), portable("-L lib"));
    }
}
