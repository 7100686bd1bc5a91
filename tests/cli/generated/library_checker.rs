//! Library Checker problems.

use super::{edit, listing};
use crate::support::Folder;

const INFO: &str = r#"timelimit = 1.5
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "random.cpp"
number = 2
[[solutions]]
name = "product.cpp"
expect = "WA"
[[solutions]]
name = "function.cpp"
function = true
[params]
MAX = 40
"#;
/// The file names and sums, as that project's tool writes them.
const WRITE_HASHES: &str = "cpjudge generate -C math/sum --out ../../.out && python3 -c \"\
import glob, hashlib, json, os
sums = {os.path.basename(f): hashlib.sha256(open(f, 'rb').read()).hexdigest() for f in glob.glob('.out/*/*')}
json.dump(sums, open('math/sum/hash.json', 'w'))\"";

fn cpp(body: &str) -> String {
    format!("#include \"shared.h\"\nint main(int, char** v) {{ long long a, b; {body} }}\n")
}

fn repository() -> Folder {
    let same = "FILE *o = fopen(v[2], \"r\"), *n = fopen(v[3], \"r\");\
        return fscanf(o, \"%lld\", &a) != 1 || fscanf(n, \"%lld\", &b) != 1 || a != b;";
    Folder::new()
        .with("common/shared.h", "#include <cstdio>\n#define READ scanf(\"%lld %lld\", &a, &b)\n")
        .with("math/sum/info.toml", INFO)
        .with("math/sum/params.h", "#define MAX 1 // left by an older info.toml\n")
        .with("math/sum/gen/example_00.in", "2 2\n")
        .with(
            "math/sum/gen/random.cpp",
            "#include \"../params.h\"\n".to_owned() + &cpp("printf(\"%lld %s\\n\", MAX, v[1]);"),
        )
        .with(
            "math/sum/verifier.cpp",
            "#include \"params.h\"\n".to_owned() + &cpp("READ; return a > MAX;"),
        )
        .with("math/sum/checker.cpp", cpp(same))
        .with("math/sum/sol/correct.cpp", cpp("READ; printf(\"%lld\\n\", a + b);"))
        .with("math/sum/sol/product.cpp", cpp("READ; printf(\"%lld\\n\", a * b);"))
        .with(
            "math/sum/sol/function.cpp",
            "#include \"solve.hpp\"\nlong long solve(long long a, long long b) { return a + b; }",
        )
        .with("math/sum/grader/solve.hpp", "long long solve(long long, long long);")
        .with(
            "math/sum/grader/grader.cpp",
            "#include \"solve.hpp\"\n".to_owned() + &cpp("READ; printf(\"%lld\\n\", solve(a, b));"),
        )
}

#[test]
fn a_problem_is_generated_with_its_parameters_and_held_to_its_hashes() {
    let folder = repository();
    let before = folder.snapshot();
    let ran = folder.judge("-C math/sum");
    ran.exits(0).gets("AC AC AC | AC WA WA | AC AC AC");
    assert_eq!(ran.case_names(), ["example_00", "random_00", "random_01"]);
    folder.judge("-C math/sum --sandbox").exits(0).gets("AC AC AC | AC WA WA | AC AC AC");
    assert_eq!(folder.snapshot(), before);

    folder.shell(WRITE_HASHES).exits(0);
    assert_eq!(
        listing(&folder, ".out/in"),
        ["example_00.in=2 2", "random_00.in=40 0", "random_01.in=40 1"]
    );
    assert_eq!(
        listing(&folder, ".out/out"),
        ["example_00.out=4", "random_00.out=40", "random_01.out=41"]
    );
    folder.run("--recursive").exits(0);
    folder.judge("math/sum/sol/product.cpp").exits(0).gets("AC WA WA");

    edit(&folder, "math/sum/sol/correct.cpp", "a + b", "a * b");
    folder
        .run("-C math/sum")
        .exits(2)
        .says("`gen/random.cpp 0`: the answer is not the one that hash.json");
    edit(&folder, "math/sum/info.toml", "40", "50");
    folder.run("-C math/sum").exits(2).says("the input is not the one that hash.json");
}

#[test]
fn only_the_listed_failures_are_allowed() {
    for (expectation, code) in
        [("", 1), ("expect = 'TLE'", 1), ("allow_re = true", 1), ("allow_wa = true", 0)]
    {
        let folder = repository();
        edit(&folder, "math/sum/info.toml", "expect = \"WA\"", expectation);
        folder.run("-C math/sum product.cpp").exits(code);
    }
}

#[test]
fn what_is_left_out_or_unsupported_is_named() {
    for (old, new, message) in [
        (
            "expect = \"WA\"",
            "expect = \"PE\"",
            "`expect = \"PE\"` for product.cpp is not supported",
        ),
        ("MAX = 40", "MAX = [40]", "the array parameter MAX is not supported"),
        ("random.cpp", "random.rb", "the kind of test random.rb is not supported"),
        ("number = 1", "number = 2", "example_01.in does not exist"),
        ("number = 1", "number = 0", "gen/example_00.in is left out"),
        (
            "name = \"function.cpp\"\nfunction = true",
            "name = \"correct.cpp\"",
            "sol/function.cpp is left out",
        ),
        ("timelimit", "verifer = 'v.cpp'\ntimelimit", "did you mean `verifier`?"),
        ("1.5", "-1.0", "makes no sense"),
    ] {
        let folder = repository();
        edit(&folder, "math/sum/info.toml", old, new);
        folder.run("--recursive").exits(2).says(message);
    }
}
