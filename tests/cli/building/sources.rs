use crate::support::*;

/// A C compiler that counts its runs, but for those that only try the toolchain.
fn counting(folder: Folder) -> Folder {
    let count = format!("case $* in *trivial*) ;; *) echo >> {:?};; esac", folder.path(".builds"));
    folder.write("cc", format!("#!/bin/sh\n{count}\nexec gcc \"$@\"\n"));
    folder.shell("chmod +x cc; touch .builds").exits(0);
    folder.with("cpjudge.toml", "[languages.c]\ncompiler = './cc'\n")
}

fn builds(folder: &Folder) -> usize {
    folder.read(".builds").len()
}

#[test]
fn every_language_s_template_passes_with_and_without_the_sandbox() {
    for (language, tool) in [
        ("c", "gcc"),
        ("cpp", "g++"),
        ("rust", "rustc"),
        ("java", "javac"),
        ("python", "python3"),
        ("javascript", "node"),
        ("go", "go"),
        ("pypy", "pypy3"),
    ] {
        if has(tool) {
            let folder = Folder::new();
            folder.run(&format!("init --language {language}")).exits(0);
            for mode in ["", "--sandbox", "--debug"] {
                folder.judge(&format!("-t 10 {mode}")).exits(0).gets("AC");
            }
        }
    }
}

#[test]
fn warnings_are_kept_in_the_cache() {
    let folder = counting(Folder::sum().with("a.c", c(r#"int spare; puts("3");"#)));
    for _ in 0..2 {
        folder.run("a.c -v").exits(0).says("unused variable");
    }
    folder.run("a.c").says("1 warning").omits("unused variable");
    assert_eq!(builds(&folder), 1);
}

#[test]
fn a_compile_error_does_not_stop_the_others() {
    let folder = Folder::sum()
        .with("a.cpp", "int main() {\n  return nope;\n}")
        .with("b.py", "\nprint(")
        .with("c.py", SUM_PY);
    let ran = folder.judge("");
    let solutions =
        &ran.exits(1).gets("CE | CE | AC").says("nope").says("SyntaxError").json()["solutions"];
    assert!(solutions[0]["message"].as_str().unwrap().contains("a.cpp:2:"));
    assert_eq!(
        [&solutions[0]["source_line"]["line"], &solutions[1]["source_line"]["line"]],
        [2, 2]
    );
    assert!(solutions[0]["cases"][0]["cpu_ms"].is_null());
}

#[test]
fn only_real_changes_rebuild() {
    let source =
        "#include <stdio.h>\n#include \"../my lib/n.h\"\nint main() { printf(\"%d\", N + EXTRA); }";
    let folder = counting(Folder::sum().with("solutions/a.c", source));
    let configure = |extra| {
        folder.write(
            "cpjudge.toml",
            format!("[languages.c]\ncompiler = './cc'\nflags = '-DEXTRA={extra}'"),
        )
    };
    let expect = |verdict, count| {
        assert_eq!((folder.judge("").verdicts(), builds(&folder)), (String::from(verdict), count))
    };
    configure(0);
    folder.write("my lib/n.h", "#define N 3");
    expect("AC", 1);
    folder.shell("touch solutions/a.c 'my lib/n.h'").exits(0);
    expect("AC", 1);
    folder.write("my lib/n.h", "#define N 2");
    expect("WA", 2);
    configure(1);
    expect("AC", 3);
    folder.shell("echo >> cc");
    expect("AC", 4);
    folder.write("my lib/n.h", "#define N 3");
    expect("WA", 5);
}

#[test]
fn a_rust_module_and_a_header_that_appears_are_noticed() {
    let optional = "#include <stdio.h>\nint main() {\n#if __has_include(\"local.h\")\nputs(\"4\");\n#else\nputs(\"3\");\n#endif\n}";
    let folder = Folder::sum()
        .with("a.rs", "mod n; fn main() { print!(\"{}\", n::N) }")
        .with("b.c", optional);
    folder.write("n.rs", "pub const N: u8 = 3;");
    folder.judge("a.rs b.c").gets("AC | AC");
    folder
        .with("n.rs", "pub const N: u8 = 4;")
        .with("local.h", "")
        .judge("a.rs b.c")
        .gets("WA | WA");
}

#[test]
fn a_source_saved_during_its_build_is_built_again() {
    let folder = counting(
        Folder::sum().with("a.c", c(r#"puts("3");"#)).with("next.txt", c(r#"puts("4");"#)),
    );
    folder.write("cc", "#!/bin/sh\ngcc \"$@\"\n[ ! -e next.txt ] || mv next.txt a.c\n");
    folder.judge("a.c").gets("WA");
}

#[test]
fn a_file_of_flags_that_is_saved_during_a_build_is_still_followed() {
    for name in ["flags.txt", "flags"] {
        let folder = counting(Folder::sum().with("a.c", c(r#"printf("%d\n", N);"#)))
            .with(name, "-DN=3")
            .with(".next", "-DN=4");
        let saving = format!("[ ! -e .next ] || mv .next {name}");
        let flags = folder.path(name);
        folder.write("cc", format!("#!/bin/sh -e\ngcc @{flags:?} \"$@\"\n{saving}\n"));
        folder.judge("a.c").gets("AC");
        folder.judge("a.c").gets("WA");
    }
}

#[test]
fn java_classes_may_have_any_name() {
    let main = "public static void main(String[] a) { System.out.println(3); }";
    let folder = Folder::sum()
        .with("a.java", format!("\u{feff}public class Main {{ {main} }}"))
        .with("b-1.java", format!("// public class No {{\nclass Io {{ Object o = Io.class; String s = \"}} class X {{\"; }}\nclass Solver {{ {main} }}"))
        .with("c.java", format!("package x.y;\npublic final class Outer {{ static class Inner {{ {main} }} }}"));
    if has("javac") {
        folder.judge("-t 10").gets("AC | AC | AC");
    }
}

#[test]
fn odd_file_names_build() {
    let folder = Folder::sum().with("solutions/1-a.rs", "fn main() { println!(\"3\") }");
    for name in ["it's A.cpp", "-o.c", "@x.c", "{exe} $x#.c", "UPPER.CPP", "задача.c"] {
        folder
            .write(&format!("solutions/{name}"), "#include <stdio.h>\nint main() { puts(\"3\"); }");
    }
    folder.write("my dir/it's A.py", SUM_PY);
    folder.judge("").exits(0).gets(&["AC"; 7].join(" | "));
    folder.judge("\"my dir/it's A.py\"").gets("AC");
}

#[test]
fn online_judge_is_defined() {
    let cpp =
        "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\nputs(\"3\"); }";
    Folder::sum()
        .with("a.cpp", cpp)
        .with("b.rs", "#[cfg(ONLINE_JUDGE)] fn main() { print!(\"3\") }")
        .judge("")
        .gets("AC | AC");
}

#[test]
fn a_folder_is_one_solution() {
    let folder = Folder::sum()
        .with(
            "solutions/c/main.c",
            "#include <stdio.h>\nint n(void);\nint main() { printf(\"%d\", n()); }",
        )
        .with("solutions/c/n.c", "#include \"n.h\"\nint n(void) { return N; }")
        .with("solutions/c/n.h", "#define N 3")
        .with("solutions/py/solve.py", "import table\nprint(table.N)")
        .with("solutions/py/table.py", "N = open('n.txt').read()")
        .with("solutions/py/n.txt", "3");
    assert_eq!(strings(&folder.judge("").gets("AC | AC").json()["solutions"], "name"), ["c", "py"]);
    folder
        .with("solutions/c/n.h", "#define N 4")
        .with("solutions/py/other.py", "")
        .judge("")
        .gets("WA | CE")
        .says("none is called main");
}

#[test]
fn any_command_can_be_judged() {
    let folder = Folder::sum().with("my sum.py", SUM_PY);
    folder.judge(r#"-c "python3 'my sum.py'" -c 'echo $((1+2))'"#).gets("AC | WA");
    folder.run("-c no-such-program").exits(2).says("no-such-program is not found");
    folder
        .with("text", "echo 3")
        .shell("chmod +x text; cpjudge -c ./text")
        .exits(2)
        .says("cannot start");
}

#[test]
fn harnesses_share_a_cold_cache() {
    let folder = Folder::sum().with("a.c", sum_c());
    let script = "export CPJUDGE_CACHE_DIR=.cache; for i in 1 2 3 4; do cpjudge a.c & jobs+=($!); done; for job in ${jobs[@]}; do wait $job; done";
    assert_eq!(folder.shell(script).exits(0).text.matches("1 solution passed").count(), 4);
}

#[test]
fn a_missing_compiler_is_not_a_compile_error() {
    let folder = Folder::sum()
        .with("a.c", sum_c())
        .with("cpjudge.toml", "[languages.c]\ncompiler = 'no-such-cc'");
    folder.judge("").exits(2).gets("SKIP");
    folder.write("b.py", SUM_PY);
    folder
        .judge("")
        .exits(0)
        .gets("SKIP | AC")
        .says("warning: a.c is skipped: no-such-cc is not installed")
        .says("[languages.c]");
    folder.run("a.c b.py").exits(2);
    Ran::of(folder.command("").env("CI", "true")).exits(2);
}

#[test]
fn the_problem_s_languages_override_the_user_s_key_by_key() {
    let folder = Folder::sum().with("a.c", c(r#"printf("%d", N);"#)).with("b.three", "");
    folder.write(
        ".config/cpjudge/cpjudge.toml",
        "[languages.c]\nflags = '-DN=3'\n[languages.three]\nextensions = ['three']\nrun = 'echo 3'",
    );
    folder.judge("").gets("AC | AC");
    folder.with("cpjudge.toml", "[languages.c]\nflags = ['-DN=4']").judge("").gets("WA | AC");
}

#[test]
fn the_cache_drops_old_builds_when_it_is_over_its_limit() {
    let folder = Folder::sum().with("a.c", sum_c()).with("b.c", c(r#"puts("3");"#));
    let script = "export CPJUDGE_CACHE_DIR=.cache CPJUDGE_CACHE_LIMIT=25KiB
        cpjudge a.c >&2; touch -d '2 hours ago' .cache/builds/*/*; cpjudge b.c >&2; ls .cache/builds/*/*/*.c | xargs -n1 basename";
    assert_eq!(folder.shell(script).exits(0).stdout, "b.c\n");
}

#[test]
fn debug_builds_show_the_faulty_line() {
    let folder = Folder::sum()
        .with("a.cpp", "#include <vector>\n#include <cstdio>\nint main(int n, char **) {\n  std::vector<int> v(3);\n  v[n + 2] = 1;\n  puts(\"3\");\n}")
        .with("b.c", "#include <stdio.h>\nint main(int n, char **v) {\n  volatile int x = 2147483647 + n;\n  puts(x ? \"3\" : \"3\");\n}")
        .with("c.rs", "fn main() {\n    let x = 255 + std::env::args().count() as u8;\n    println!(\"{}\", x + 3);\n}");
    folder.judge("").gets("AC | AC | AC");
    folder
        .judge("--debug")
        .gets("RE | RE | RE")
        .says("a.cpp:5:3: error: fails at: v[n + 2] = 1;")
        .says("error: fails at: volatile")
        .says("  b.c:3:")
        .says("error: fails at: let x")
        .says("  c.rs:2:")
        .says("10 s");
    let crashing =
        Folder::sum().with("a.c", c("abort();")).with("b.py", "def f():\n    return 1 // 0\nf()");
    crashing.run("").says("hint: --debug").says("b.py:2:5: error: fails at: return 1 // 0");
}

#[test]
fn include_folders_in_the_config_are_relative_to_it() {
    let folder = Folder::sum()
        .with("lib/acl/three", "#define N 3")
        .with("cpjudge.toml", "[languages.c]\nflags = '-I lib'");
    folder.write(
        "solutions/a.c",
        "#include <acl/three>\n#include <stdio.h>\nint main() { printf(\"%d\", N); }",
    );
    folder.judge("").gets("AC");
    folder.judge("--sandbox").gets("AC");
}
