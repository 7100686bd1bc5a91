//! Every kind of damage to every kind of file, in every kind of run. The run must still judge all
//! that it did before, or else fail and name the file. And no damage may hide a bug.

use crate::support::*;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Damage {
    Delete,
    Empty,
    Truncate,
    Rename,
    Unreadable,
    Dangling,
    Capitalise,
    SwapLetters,
    /// As Notepad does.
    AddEnding,
}
use Damage::*;

pub const DAMAGES: [Damage; 6] = [Delete, Empty, Truncate, Rename, Unreadable, Dangling];

const REUSING: &str = "RUN -j1 --recursive --reuse --json -";

/// In each, `RUN` stands for cpjudge. On so few cases, parallel jobs cost more than they save, so
/// all the lines but one have `-j1`.
const RUNS: [&str; 5] = [
    "RUN -j1 -C p --json -",
    "RUN --recursive --json -",
    REUSING,
    "RUN -j1 --recursive --base HEAD~1 --json -",
    "RUN -j1 -C p --shard 1/2 --json ../.1.json >&2 || :; RUN -j1 -C p --shard 2/2 --json ../.2.json >&2 || :; \
     RUN report .1.json .2.json --json -",
];

const CHECKER: &str =
    "# Compares one number.\nread got < \"$2\"\nread want < \"$3\"\n[ \"$got\" = \"$want\" ]\n";
const CONFIG: &str = "checker = \"tools/judge.sh\"\n[languages.c]\nflags = \"-I lib\"\n";

/// With `bug`, the main solution is wrong on the case `secret/2` alone.
fn source(bug: bool) -> String {
    let error = if bug { "a > 9" } else { "0" };
    format!(
        "#include <stdio.h>\n#include \"add.h\"\n\
         int main() {{ int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", add(a, b) + ({error})); }}\n"
    )
}

fn repository() -> Folder {
    let mut folder = Folder::new()
        .with(".gitignore", ".*.json\n.cache\n")
        .with("p/cpjudge.toml", CONFIG)
        .with("p/tools/judge.sh", CHECKER)
        .with("p/lib/add.h", "static int add(int a, int b) { return a + b; }\n")
        .with("p/solutions/main.c", source(false))
        .with("p/solutions/other.sh", "read a b\necho $((a + b))\n")
        .with("p/solutions/wrong_answer/product.sh", "read a b\necho $((a * b))\n")
        .with("q/solutions/main.sh", "cat\n");
    for (name, input, answer) in [
        ("p/cases/1", "2 3\n", "5\n"),
        ("p/cases/secret/2", "100 200\n", "300\n"),
        ("q/1", "7\n", "7\n"),
    ] {
        folder = folder.with(&format!("{name}.in"), input).with(&format!("{name}.out"), answer);
    }
    folder.commit();
    folder
}

/// False if this kind of damage cannot be done to it.
pub fn inflict(damage: Damage, path: &Path) -> bool {
    let remove = || if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    let name = path.file_name().unwrap().to_str().unwrap();
    let mut letters: Vec<_> = name.chars().collect();
    match damage {
        Capitalise => letters[0].make_ascii_uppercase(),
        SwapLetters if letters.len() > 2 => letters.swap(1, 2),
        AddEnding if path.is_file() => letters.extend(".txt".chars()),
        _ => {}
    }
    let slip = String::from_iter(letters);
    match damage {
        Capitalise | SwapLetters | AddEnding if slip == name => return false,
        Capitalise | SwapLetters | AddEnding => fs::rename(path, path.with_file_name(slip)),
        Truncate if path.is_dir() => return false,
        Delete => remove(),
        Empty if path.is_dir() => remove().and_then(|()| fs::create_dir(path)),
        Empty => fs::write(path, ""),
        Truncate => fs::read(path).and_then(|bytes| fs::write(path, &bytes[..bytes.len() / 2])),
        Rename => fs::rename(path, format!("{}.old", path.display())),
        Unreadable => fs::set_permissions(path, fs::Permissions::from_mode(0o000)),
        Dangling => remove().and_then(|()| symlink("nowhere", path)),
    }
    .unwrap();
    true
}

/// Runs a shell line as CI would. Root can read anything, unless it gives that up.
pub fn run(folder: &Folder, line: &str) -> Ran {
    let is_root = folder.path("").metadata().unwrap().uid() == 0;
    let prefix = if is_root { "setpriv --bounding-set=-dac_override,-dac_read_search" } else { "" };
    let cache = if folder.has(".cache") { "export CPJUDGE_CACHE_DIR=$PWD/.cache" } else { ":" };
    folder.shell(&format!(
        "export CI=1; {cache}; {}",
        line.replace("RUN", &format!("{prefix} cpjudge"))
    ))
}

fn commit_whatever_can_be(folder: &Folder) {
    folder.shell(&format!("git add -A || :; {GIT} commit -qm damage --allow-empty")).exits(0);
}

fn judges_everything(ran: &Ran) -> bool {
    ran.verdicts().starts_with("AC AC | AC AC | WA WA")
}

/// `names` has the file's name, and then those by which a report may point to it.
/// `traceless` is the damage after which nothing shows that the file was ever there.
fn damage_to(file: &str, names: &[&str], traceless: &[Damage]) {
    // The passes of the undamaged repository are there to be reused.
    let folder = repository();
    assert!(judges_everything(run(&folder, REUSING).exits(0)));
    let intact = folder.shell("git rev-parse HEAD").exits(0).stdout.clone();
    for (damage, bug) in DAMAGES.into_iter().flat_map(|damage| [(damage, false), (damage, true)]) {
        // A build's key holds the path of `lib`, so a new folder would compile everything again.
        folder.shell(&format!("rm -rf p .*.json; git reset -q --hard {intact}")).exits(0);
        folder.write("p/solutions/main.c", source(bug));
        if !inflict(damage, &folder.path(file)) {
            continue;
        }
        commit_whatever_can_be(&folder);
        for line in RUNS {
            let ran = run(&folder, line);
            let story = format!("{damage:?} {file}, bug: {bug}, {line}\n{:.5000}", ran.text);
            let told = ran.text.strip_prefix(&ran.stdout).unwrap();
            match ran.code {
                Some(0) if traceless.contains(&damage) => {}
                Some(0) => assert!(!bug && judges_everything(&ran), "a false pass: {story}"),
                Some(1 | 2) if bug => {}
                Some(1 | 2) => {
                    let is_named = names.iter().any(|name| told.contains(name));
                    assert!(is_named, "the file is not named: {story}");
                }
                _ => panic!("a crash: {story}"),
            }
        }
        _ = fs::set_permissions(folder.path(file), fs::Permissions::from_mode(0o755));
    }
}

#[test]
fn undamaged_it_passes_and_its_bug_is_found() {
    for (bug, code) in [(false, 0), (true, 1)] {
        let folder = repository().with("p/solutions/main.c", source(bug));
        commit_whatever_can_be(&folder);
        for line in RUNS {
            assert_eq!(judges_everything(run(&folder, line).exits(code)), !bug);
        }
    }
}

#[test]
fn a_source() {
    damage_to("p/solutions/main.c", &["main.c"], &[Delete]);
}

#[test]
fn a_source_that_is_meant_to_fail() {
    damage_to("p/solutions/wrong_answer/product.sh", &["product.sh"], &[Delete]);
}

#[test]
fn the_folder_of_solutions() {
    damage_to("p/solutions", &["solutions"], &[]);
}

#[test]
fn a_header() {
    // An empty header is sound by itself. What breaks is the source that needs it.
    damage_to("p/lib/add.h", &["add.h", "main.c · compile error"], &[]);
}

#[test]
fn an_input() {
    damage_to("p/cases/secret/2.in", &["secret/2.", " · secret/2 · "], &[]);
}

#[test]
fn an_answer() {
    damage_to("p/cases/secret/2.out", &["secret/2.out", " · secret/2 · "], &[]);
}

#[test]
fn a_folder_among_the_cases() {
    damage_to("p/cases/secret", &["cases/secret"], &[Delete]);
}

#[test]
fn the_folder_of_cases() {
    damage_to("p/cases", &["cases"], &[]);
}

#[test]
fn the_checker() {
    damage_to("p/tools/judge.sh", &["judge.sh"], &[]);
}

#[test]
fn the_config() {
    // Without its flags, the source cannot find its header.
    damage_to("p/cpjudge.toml", &["cpjudge.toml", "main.c · compile error"], &[]);
}

#[test]
fn a_cache_entry_is_rebuilt() {
    let folder = repository().with(".cache/.keep", "");
    commit_whatever_can_be(&folder);
    let cached = |name: &str| -> Vec<PathBuf> {
        let files = walkdir::WalkDir::new(folder.path(".cache")).into_iter().flatten();
        files.filter(|file| file.file_name() == name).map(|file| file.into_path()).collect()
    };
    for name in ["cpjudge-program", ".cpjudge-record", "judge.sh", "other.sh"] {
        for (damage, line) in DAMAGES.into_iter().zip(RUNS.into_iter().cycle()) {
            folder.shell("rm -rf .cache/*").exits(0);
            run(&folder, RUNS[0]).exits(0);
            let files = cached(name);
            assert!(!files.is_empty(), "the cache has no {name}");
            assert!(files.iter().all(|file| inflict(damage, file)));
            let ran = run(&folder, line);
            assert!(judges_everything(ran.exits(0)), "{damage:?} {name}\n{}", ran.text);
        }
    }
}

#[test]
fn damaged_passes_are_run_again() {
    let folder = repository().with(".cache/.keep", "").with("p/solutions/main.c", source(true));
    let notes = || -> Vec<PathBuf> {
        let notes = fs::read_dir(folder.path(".cache/notes")).unwrap();
        notes.map(|note| note.unwrap().path()).collect()
    };
    let rerun = |story: &str| {
        let ran = run(&folder, REUSING);
        assert!(ran.exits(1).verdicts().starts_with("AC WA | AC AC | WA WA"), "{story}");
        assert!(!ran.stdout.contains("\"reused\""), "{story}");
    };
    rerun("at first");
    for damage in DAMAGES {
        assert!(notes().iter().all(|note| inflict(damage, note)));
        rerun(&format!("{damage:?}"));
    }
    // One program's passes must not count for another.
    folder.shell("cd .cache/notes; rm *.old; set -- $(grep -L cpjudge *); mv $1 .1; mv $2 $1; mv $3 $2; mv .1 $3; [ $# = 3 ]").exits(0);
    rerun("swapped");
    for damage in [Delete, Empty, Dangling, Unreadable] {
        assert!(inflict(damage, &folder.path(".cache/notes")));
        rerun(&format!("{damage:?} of the folder"));
    }
    fs::set_permissions(folder.path(".cache/notes"), fs::Permissions::from_mode(0o755)).unwrap();
}
