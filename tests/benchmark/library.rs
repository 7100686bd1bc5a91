//! A library of test files: with `--reuse`, as it grows, and beside verification-helper.

use crate::bench::Bench;
use crate::row;

const CASES: usize = 10;

/// Each test has a header and a problem of its own, with cases where verification-helper keeps them.
fn write_library(bench: &Bench, name: &str, files: usize, extension: &str) {
    let header = if extension == "cpp" { "bits/stdc++.h" } else { "stdio.h" };
    let config = "[[languages.cpp.environments]]\nCXX = 'g++'\nCXXFLAGS = ['-std=c++17', '-O2']\n";
    bench.write(&format!("{name}/.verify-helper/config.toml"), config);
    for file in 0..files {
        let url = format!("https://onlinejudge.u-aizu.ac.jp/problems/{file}");
        bench.write(
            &format!("{name}/lib/{file}.h"),
            &format!("#include <{header}>\nint add(int a, int b) {{ return a + b + {file}; }}\n"),
        );
        let main = r#"int main() { int a, b; if (scanf("%d %d", &a, &b) == 2) printf("%d\n", add(a, b)); }"#;
        bench.write(
            &format!("{name}/test/{file}.test.{extension}"),
            &format!("#define PROBLEM \"{url}\"\n#include \"lib/{file}.h\"\n{main}\n"),
        );
        let cases = format!("{name}/.verify-helper/cache/{:x}/test", md5::compute(url));
        for case in 0..CASES {
            bench.write(&format!("{cases}/{case}.in"), &format!("{case} 7\n"));
            bench.write(&format!("{cases}/{case}.out"), &format!("{}\n", case + 7 + file));
        }
    }
}

fn judge(name: &str) -> String {
    format!("cpjudge -C {name} -r --reuse -j 2")
}

pub fn measure(bench: &Bench) {
    write_library(bench, "cpp", 20, "cpp");
    let cold = bench.once(&judge("cpp"));
    let edit = format!("echo >> cpp/lib/0.h && {}", judge("cpp"));
    let [warm, edited] = bench.race(5, [&judge("cpp"), &edit]);
    row(
        "20 C++ files unchanged, over the cold run",
        warm / cold * 100.0,
        "%",
        ..=5.0,
        &[warm, cold],
    );
    row("with one header changed", edited / cold * 100.0, "%", .., &[edited, cold]);
    beside_verification_helper(bench, cold, warm);

    let [small, large] = [200, 2000].map(|files| {
        write_library(bench, &files.to_string(), files, "c");
        bench.output("rm -rf .cache");
        let line = judge(&files.to_string());
        (bench.once(&line), bench.race(5, [&line])[0])
    });
    row("2,000 C files over 200, cold", large.0 / small.0, "×", ..=12.0, &[large.0, small.0]);
    row("unchanged", large.1 / small.1, "×", ..=12.0, &[large.1, small.1]);
    row(
        "2,000 unchanged, over the cold run",
        large.1 / large.0 * 100.0,
        "%",
        ..=5.0,
        &[large.1, large.0],
    );
}

fn beside_verification_helper(bench: &Bench, cold: f64, warm: f64) {
    if which::which("oj-verify").is_err() {
        return println!("  oj-verify is not installed, so there is no comparison with it");
    }
    // With a fresh answer at hand, oj does not ask PyPI for its latest version.
    let fresh = r#"{"time": 9999999999, "version": "0.0.0"}"#;
    bench.write(
        "user/online-judge-tools/pypi.json",
        &format!(r#"{{"online-judge-tools": {fresh}, "online-judge-api-client": {fresh}}}"#),
    );
    let line = "export XDG_CACHE_HOME=$PWD/user; cd cpp && env -u GITHUB_ACTION oj-verify run -j 2";
    let their_cold = bench.once(line);
    let [their_warm] = bench.race(3, [line]);
    row("cold, over verification-helper", cold / their_cold, "×", ..=1.0, &[cold, their_cold]);
    row("unchanged, over verification-helper", warm / their_warm, "×", ..=1.0, &[warm, their_warm]);
}
