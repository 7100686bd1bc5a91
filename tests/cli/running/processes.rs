//! Badly behaved programs. Each is bounded, in case the harness fails to stop it.

use crate::support::*;
use std::path::Path;

fn judge_c(body: &str) -> Ran {
    Folder::sum().with("a.c", c(body)).judge("a.c -t 10")
}

fn figure(ran: &Ran, field: &str) -> f64 {
    ran.result()[field].as_f64().unwrap()
}

fn is_alive(process: &str) -> bool {
    std::fs::read_to_string(Path::new("/proc").join(process).join("stat"))
        .is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn spinning_is_stopped_even_if_sigterm_is_ignored() {
    let body = r#"signal(SIGTERM, SIG_IGN); BURN(20000); puts("3");"#;
    let ran = Folder::sum().with("a.c", c(body)).judge("a.c -t 0.3");
    ran.exits(1).gets("TLE");
    assert!(figure(&ran, "cpu_ms") < 1300.0);
}

#[test]
fn sleeping_meets_the_wall_clock_cap() {
    Folder::sum()
        .with("a.c", c("sleep(60);"))
        .judge("a.c -t 0.2")
        .gets("TLE")
        .says("idle")
        .says("cap of 1.4 s");
}

#[test]
fn the_whole_tree_s_time_counts() {
    for body in [
        "pthread_t t; pthread_create(&t, 0, burn, (void *)160); BURN(160); pthread_join(t, 0);",
        "for (int i = 0; i < 2; i++) if (!fork()) { BURN(160); _exit(0); } wait(0); wait(0);",
        // Nobody waits for these, so the kernel adds their time to no one.
        "signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 4; i++) { if (!fork()) { BURN(100); _exit(0); } wait(0); }",
    ] {
        // The wall-clock cap is seven times this limit, so load does not reach the cap first.
        let folder = Folder::sum().with("a.c", c(&format!(r#"{body} puts("3");"#)));
        folder.judge("a.c -t 0.2").gets("TLE").says("CPU time");
    }
}

#[test]
fn children_left_behind_are_killed_at_once() {
    let ran = judge_c(
        r#"int ready[2]; pipe(ready);
        for (int i = 0; i < 3; i++) if (!fork()) {
            if (i) setsid();
            if (i == 2 && fork()) _exit(0);
            fprintf(stderr, "%d ", getpid()); write(ready[1], "x", 1); sleep(60); _exit(0);
        }
        for (int i = 0; i < 3; i++) read(ready[0], argv[0], 1);
        puts("3");"#,
    );
    let result = ran.exits(0).result();
    let children: Vec<_> = result["stderr"].as_str().unwrap().split(' ').collect();
    assert_eq!(children.len(), 3);
    assert!(!children.into_iter().any(is_alive));
}

#[test]
fn a_killed_harness_leaves_nothing() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let folder = Folder::sum();
        let body = r#"fork(); setsid(); char text[4096]; FILE *f = fopen(LOG, "a");
            fprintf(f, "%d %d %s\n", getpid(), getppid(), getcwd(text, 4096)); fclose(f); sleep(60);"#;
        folder.write("a.c", c(&body.replace("LOG", &format!("{:?}", folder.path(".started")))));
        let mut harness = folder.start("a.c -t 30 --json report.json");
        wait_until("both run", || {
            folder.has(".started") && folder.read(".started").lines().count() == 2
        });
        assert_eq!(harness.signal(signal), code);
        for line in folder.read(".started").lines() {
            let [process, parent, place] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                panic!()
            };
            wait_until("all is gone", || {
                !is_alive(process)
                    && !is_alive(parent)
                    && !Path::new(place).parent().unwrap().exists()
            });
        }
        assert!(!folder.has("report.json"));
    }
}

#[test]
fn a_build_that_was_killed_is_not_reused() {
    let compiler =
        "printf 'echo 4' > $1; [ -e $2/.go ] || { touch $2/.go; sleep 60; }; printf 'echo 3' > $1";
    let folder = Folder::sum().with("compile.txt", compiler).with("a.slow", "");
    let root = folder.path("");
    let language = format!(
        "extensions = ['slow']\ncompile = 'sh {0}compile.txt {{exe}} {0}'\nrun = 'sh {{exe}}'",
        root.display()
    );
    folder.write("cpjudge.toml", format!("[languages.slow]\n{language}"));
    let mut harness = folder.start("a.slow");
    wait_until("it compiles", || folder.has(".go"));
    harness.signal("KILL");
    folder.judge("a.slow").gets("AC");
}

#[test]
fn endless_output_is_cut_short() {
    let flood = "static char b[65536]; memset(b, 10, sizeof b); for (int i = 0; i < 4096; i++) write(1, b, sizeof b);";
    for setup in ["", "signal(SIGXFSZ, SIG_IGN);"] {
        let ran = judge_c(&format!("{setup} {flood}"));
        assert!(ran.gets("OLE").result()["output"]["bytes"].as_u64().unwrap() <= (64 << 20) + 1);
    }
    let folder = Folder::sum().with("a.py", "print(3, end='\\n' * 1023)");
    folder.judge("a.py --output-limit 1KiB").gets("AC");
    folder.judge("a.py --output-limit 1023B").gets("OLE");
}

#[test]
fn both_ends_of_a_huge_stderr_are_kept() {
    let body = r#"static char b[50000]; memset(b, 'x', sizeof b); fputs("FIRST\n", stderr);
        for (int i = 0; i < 1000; i++) write(2, b, sizeof b); fputs("\nLAST\n", stderr); puts("3");"#;
    let ran = Folder::sum().with("a.c", c(body)).run("a.c -v");
    ran.exits(0).says("FIRST").says("LAST").says("47.7 MiB left out");
    assert!(ran.text.len() < 5000);
}

#[test]
fn standard_input_is_a_read_only_file_that_need_not_be_read() {
    let mapped = r#"struct stat s; fstat(0, &s); char *p = mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
        if (S_ISREG(s.st_mode) && write(0, "x", 1) < 0) printf("%c\n", p[s.st_size - 1]);"#;
    let folder = Folder::new().case("1", "3".repeat(10 << 20), "3\n");
    folder
        .with("maps.c", c(mapped))
        .with("never_reads.c", c(r#"puts("3");"#))
        .judge("")
        .gets("AC | AC");
}

#[test]
fn crashes_are_named() {
    for (body, words) in [
        (r#"puts("3"); return 3;"#, "exit code 3"),
        ("*(volatile int *)(long)(argc - 1) = 1;", "SIGSEGV (an invalid memory access"),
        ("abort();", "SIGABRT (abort: a failed assertion"),
        ("raise(SIGFPE);", "SIGFPE (an arithmetic error"),
        (r#"puts("3"); fflush(stdout); raise(SIGKILL);"#, "SIGKILL"),
    ] {
        judge_c(body).exits(1).gets("RE").says(words);
    }
}

#[test]
fn too_much_memory_is_mle_and_stopped_near_the_limit() {
    // They slow down well past the limit, as a busy machine may be late in measuring them.
    for body in [
        "static volatile char all[600 << 20]; for (long i = 0; i < sizeof all; i += 4096) {
            all[i] = 1; if (i > 300 << 20 && i % (8 << 20) == 0) usleep(40000); }",
        "for (int i = 0; i < 256; i++) { fill(8); if (i > 37) usleep(40000); }",
        "fork(); fill(170); sleep(10); wait(0);",
    ] {
        let ran = Folder::sum().with("a.c", c(&format!(r#"{body} puts("3");"#))).judge("a.c -t 10");
        assert!(figure(ran.gets("MLE"), "memory_kib") < 500.0 * 1024.0);
    }
}

#[test]
fn a_refused_allocation_is_mle_too() {
    let java = "class A { public static void main(String[] a) { System.out.println(new long[80_000_000].length); } }";
    let cpp = "#include <vector>\nint main(int n, char **) { return std::vector<char>((long)n << 55)[n]; }";
    Folder::sum().with("a.cpp", cpp).with("b.py", "[0] * 2**55").judge("").gets("MLE | MLE");
    if has("javac") {
        Folder::sum().with("a.java", java).judge("").gets("MLE");
    }
}

#[test]
fn only_memory_in_use_counts() {
    for body in [
        "memset(mmap(0, 4L << 30, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0), 1, 1 << 20);",
        "volatile char deep[100 << 20]; for (long i = sizeof deep - 1; i >= 0; i -= 4096) deep[i] = 1;",
        // Pages that a fork shares count once.
        "fill(150); if (!fork()) { usleep(200000); _exit(0); } wait(0);",
    ] {
        Folder::sum().with("a.c", c(&format!(r#"{body} puts("3");"#))).judge("a.c -t 5").gets("AC");
    }
}

#[test]
fn deep_recursion_works_in_managed_runtimes() {
    let java = "class A { static int f(int n) { return n == 0 ? 3 : f(n - 1); }
        public static void main(String[] a) { System.out.println(f(500000)); } }";
    let js = "const f = n => n ? f(n - 1) + 0 : 3; console.log(f(500000));";
    if has("javac") {
        Folder::sum().with("a.java", java).judge("-t 10").gets("AC");
    }
    if has("node") {
        Folder::sum().with("a.js", js).judge("-t 10").gets("AC");
    }
}

#[test]
fn large_files_are_not_the_solution_s_memory() {
    let body = r#"static char b[65536]; long n, all = 0; while ((n = read(0, b, sizeof b)) > 0) all += n;
        if (all > 9) { memset(b, '3', sizeof b); for (int i = 0; i < 1600; i++) write(1, b, sizeof b); } else puts("3");"#;
    let folder =
        Folder::new().case("1", "", "3".repeat(100 << 20)).case("2", "", "3").with("a.c", c(body));
    std::fs::File::create(folder.path("cases/1.in")).unwrap().set_len(200 << 20).unwrap();
    let ran = folder.judge("a.c -m 32 -t 10 -j 1");
    assert!(
        ran.gets("AC AC").json()["solutions"][0]["cases"][1]["memory_kib"].as_u64().unwrap()
            < 6 << 10
    );
}

#[test]
fn time_and_memory_agree_with_gnu_time() {
    if !has("/usr/bin/time") {
        return;
    }
    for (ms, mib) in [(0, 0), (400, 150)] {
        let folder =
            Folder::sum().with("a.c", c(&format!(r#"fill({mib}); BURN({ms}); puts("3");"#)));
        // Around one and the same run for time, and apart for memory, which GNU time would inherit.
        let ran = folder.shell(
            "gcc -O2 a.c -o a -pthread; cpjudge -c \"/usr/bin/time -f '%U %S' ./a\" --json -",
        );
        let theirs: f64 = ran.result()["stderr"]
            .as_str()
            .unwrap()
            .split(' ')
            .map(|s| 1e3 * s.parse::<f64>().unwrap())
            .sum();
        // It cuts each of its two figures down to 10 ms.
        assert!(
            (-5.0..25.0 + 0.05 * theirs).contains(&(figure(&ran, "cpu_ms") - theirs)),
            "{}",
            ran.text
        );
        let theirs: f64 =
            folder.shell("/usr/bin/time -f %M ./a 2>&1 >/dev/null").stdout.trim().parse().unwrap();
        let ours = figure(&folder.judge("-c ./a"), "memory_kib");
        assert!((ours - theirs).abs() <= 3072.0, "{ours} KiB against {theirs}");
    }
}

#[test]
fn each_run_gets_a_fresh_folder_and_few_variables() {
    let solution = "import os\nprint(3 + len(os.listdir()) + sum('secret' in v for v in os.environ.values()))\nopen('out.txt', 'w')";
    let folder = Folder::sum().case("2", "", "3").with("a.py", solution);
    let before = folder.snapshot();
    Ran::of(
        folder
            .command("-j 1")
            .env("GITHUB_TOKEN", "secret")
            .env("API_KEY", "secret")
            .env("GITHUB_ENV", "secret"),
    )
    .exits(0);
    assert_eq!(folder.snapshot(), before);
}

#[test]
fn a_run_starved_by_load_is_repeated_alone() {
    let folder = Folder::sum().case("2", "2", "3").case("3", "3", "3").with(".lock", "");
    // A case's first run queues for its one core behind its own children, and then waits for the
    // wall-clock cap. Its second run is right only if no other run holds the lock.
    let body = r#"int n = getchar(); chdir(FOLDER); int lock = open(".lock", O_RDONLY);
        if (!mkdir((char[]){'.', n, 0}, 0700)) {
            flock(lock, LOCK_SH);
            for (int i = 0; i < 7 && fork(); i++);
            BURN(25); sleep(60);
        }
        if (!flock(lock, LOCK_EX | LOCK_NB)) { usleep(50000); puts("3"); }"#;
    let source = c(&body.replace("FOLDER", &format!("{:?}", folder.path(""))));
    let core = "$(sed -n 's/^Cpus_allowed_list:\\s*\\([0-9]*\\).*/\\1/p' /proc/self/status)";
    let ran = folder
        .with("a.c", format!("#include <sys/file.h>\n{source}"))
        .shell(&format!("taskset -c {core} cpjudge -t 0.5 -j 3"));
    ran.exits(0).says("AC*").says("run again alone");
}

#[test]
fn a_near_miss_is_repeated_alone_and_a_clear_one_is_not() {
    // The wall-clock cap is six times this limit, so load does not reach the cap first.
    let near = Folder::sum().with("a.c", c(r#"BURN(255); puts("3");"#)).judge("a.c -t 0.25");
    assert_eq!(near.gets("TLE").says("run again alone").result()["rerun_alone"], true);
    Folder::sum()
        .with("a.c", c("BURN(5000);"))
        .judge("a.c -t 0.1")
        .gets("TLE")
        .omits("run again alone");
}

#[test]
fn a_named_pipe_in_the_folder_is_passed_over() {
    Folder::sum()
        .with("a.py", SUM_PY)
        .shell("mkfifo fifo cases/2.in b.py; timeout 60 cpjudge --json -")
        .gets("AC");
}

#[test]
fn an_ordinary_user_gets_the_same_verdicts() {
    let folder = Folder::sum()
        .with("1.c", sum_c())
        .with("2.c", c("BURN(20000);"))
        .with("3.c", c("fill(600);"));
    folder.write("4.c", c(r#"mkdir("d", 0700); creat("d/f", 0); chmod("d", 0); chmod(".", 0); puts(geteuid() ? "3" : "root");"#));
    let script = r#"cp "$(which cpjudge)" judge; mkdir tmp; chmod -R a+rwX .
        [ "$(id -u)" != 0 ] || drop="setpriv --reuid 65534 --regid 65534 --clear-groups"
        $drop env -i PATH=/usr/bin:/bin HOME="$PWD" TMPDIR="$PWD/tmp" ./judge -t 0.5 -m 32 --json - "$@" || rmdir tmp"#;
    folder.shell(script).exits(0).gets("AC | TLE | MLE | AC");
}

#[test]
fn a_garbage_collector_gets_to_work_before_the_limit() {
    let churn = "class A { public static void main(String[] a) { int[][] live = new int[400][];
        for (int i = 0; i < 3000; i++) live[i % 400] = new int[65536]; System.out.println(3); } }";
    let large = "class B { public static void main(String[] a) { System.out.println((new int[44_000_000])[9] + 3); } }";
    let js = "const live = []; for (let i = 0; i < 6000; i++) live[i % 800] = new Array(15000).fill(i); console.log(3);";
    if has("javac") {
        Folder::sum().with("a.java", churn).with("b.java", large).judge("-t 20").gets("AC | AC");
    }
    if has("node") {
        Folder::sum().with("a.js", js).judge("-t 20").gets("AC");
    }
}
