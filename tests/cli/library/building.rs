//! How test files are built: with the other tools' flags, and with the library's modules.

use super::*;

fn asserting(condition: &str) -> String {
    marked("//", "STANDALONE", &format!("#if !({condition})\n#error\n#endif\nint main() {{}}\n"))
}

#[test]
fn cpp_gets_those_tools_flags_unless_a_config_has_others() {
    let usual = "__cplusplus == 201703 && !defined ONLINE_JUDGE";
    let folder = library().with("a.cpp", asserting(usual)).with("ext/b.h", "");
    judge(&folder, "-r").exits(0);
    let config = |value| {
        format!(
            "[[languages.cpp.environments]]\nCXX = 'g++'\nCXXFLAGS = ['-DA={value}', '-Iext']\n"
        )
    };
    let has = |value: u32| {
        asserting(&format!("A == {value} && __has_include(<b.h>) && __has_include(<math/add.h>)"))
    };
    folder.write("test/deep/b.cpp", has(1));
    std::fs::remove_file(folder.path("a.cpp")).unwrap();
    folder.write(".verify-helper/config.toml", config(1));
    judge(&folder, "-r").exits(0).omits("are not used");
    let own_command = format!("[languages.cpp]\ncompile = 'false'\n{}", config(1));
    folder.write(".verify-helper/config.toml", own_command);
    judge(&folder, "-r").exits(0).says("the commands for .cpp in .verify-helper/config.toml");
    folder.write(".github/workflows/a.yml", "- uses: competitive-verifier/actions/oj-resolve@v2\n  with:\n    # config: no.toml\n    config: ci/own.toml\n");
    folder.write("ci/own.toml", config(2));
    judge(&folder, "-r").exits(1).gets("CE");
    folder.write("cpjudge.toml", "[languages.cpp]\nflags = '-DA=1 -Iext'");
    judge(&folder, "-r").exits(0);
    folder.write("ci/own.toml", "[[languages.cpp.environments]]\nCXXFLAGS = 1");
    judge(&folder, "-r").exits(2).says("own.toml");
}

#[test]
fn each_environment_judges_the_files_that_do_not_ignore_it() {
    let environment = |compiler, flag| {
        format!("[[languages.cpp.environments]]\nCXX = '{compiler}'\nCXXFLAGS = ['{flag}']\n")
    };
    let config = [
        environment("g++", "-DA"),
        environment("g++", "-DB"),
        environment("absent-clang++", "-DA"),
    ];
    let folder = library()
        .with(".verify-helper/config.toml", config.concat())
        .with("a.test.cpp", "#ifdef __clang__\n#define IGNORE\n#endif\n#define STANDALONE\n#ifdef A\nint main() {}\n#endif\n")
        .with("b.cpp", marked("//", "STANDALONE; IGNORE_IF_GCC", "int main() {}"))
        .with("c.py", marked("#", "STANDALONE", ""));
    let expected = [
        "standalone (absent-clang++ #3): b.cpp SKIP",
        "standalone (g++ #2): a.test.cpp CE",
        "standalone: a.test.cpp AC",
        "standalone: c.py AC",
    ];
    assert_eq!(results(judge(&folder, "-r").exits(1)), expected);
    judge_with(&folder, "b.cpp c.py", &[("CI", "1")])
        .exits(2)
        .says("absent-clang++ is not installed");
}

/// In each, `files` has `a + b` in a module. A mistake there must show, and only there.
fn imports_from_the_root(files: &[(&str, &str)]) {
    let folder = library();
    for (name, text) in files {
        folder.write(name, text.replace("MARK", "competitive-verifier: LOCALCASE //data"));
    }
    let line = "-r --reuse --sandbox";
    judge(&folder, line).exits(0).gets("AC");
    let unrelated = std::path::Path::new("other/unrelated")
        .with_extension(files[0].0.rsplit('.').next().unwrap());
    folder.write(unrelated.to_str().unwrap(), "( broken");
    assert_eq!(judge(&folder, line).exits(0).result()["reused"], true);
    for (name, text) in files.iter().filter(|(_, text)| text.contains("a + b")) {
        folder.write(name, text.replace("a + b", "a - b"));
    }
    judge(&folder, line).exits(1).gets("WA");
}

#[test]
fn python_imports_packages_and_neighbours() {
    imports_from_the_root(&[
        (
            "test/a.test.py",
            "# MARK\nfrom lib.algebra import (\n  add,\n)\nimport reading\nprint(add.add(*reading.pair()))",
        ),
        ("test/reading.py", "def pair(): return map(int, input().split())"),
        ("lib/algebra/__init__.py", ""),
        ("lib/algebra/add.py", "from ..core import plus as add"),
        ("lib/core.py", "def plus(a, b): return a + b"),
    ]);
}

#[test]
fn java_imports_classes() {
    if has("javac") {
        imports_from_the_root(&[
            (
                "test/Sum_test.java",
                "// MARK\npackage test;\nimport lib.*;\npublic class Sum_test { public static void main(String[] w) { var in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }",
            ),
            (
                "lib/Adder.java",
                "package lib;\npublic class Adder { public static void main(String[] w) {} public static int add(int x, int y) { return Core.plus(x, y); } }",
            ),
            (
                "lib/Core.java",
                "package lib;\nclass Core { static int plus(int a, int b) { return a + b; } }",
            ),
        ]);
    }
}

#[test]
fn go_imports_packages_of_its_module() {
    if has("go") {
        imports_from_the_root(&[
            (
                "go/test/a.go",
                "// MARK\npackage main\nimport (\n\"fmt\"\n\"example.com/lib/algebra\"\n)\nfunc main() { var x, y int; fmt.Scan(&x, &y); fmt.Println(algebra.Add(x, y)) }",
            ),
            ("go/go.mod", "module example.com/lib\n\ngo 1.18\n"),
            ("go/algebra/any.go", "package algebra\nfunc Add(a, b int) int { return a + b }"),
        ]);
    }
}

#[test]
fn a_language_of_those_tools_config_is_run_by_its_commands() {
    imports_from_the_root(&[
        ("test/a.dash", "# MARK\n. \"$1/lib/add.dash\" # import lib/add"),
        ("lib/add.dash", "read a b; echo $((a + b))"),
        (
            ".verify-helper/config.toml",
            "[languages.dash]\nexecute = 'sh {basedir}/{path} {basedir}'",
        ),
    ]);
}
