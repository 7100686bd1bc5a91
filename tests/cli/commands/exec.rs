//! `exec`.

use crate::reports::terminal::on_screen;
use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn standard_output_is_the_program_s_alone_and_nothing_is_accepted() {
    let program = c(r#"int n; scanf("%d", &n); printf("%d\033", n * N); fputs("note", stderr);"#);
    let folder = Folder::new().with("a.c", program).with("checker.c", "no C");
    folder.write("cpjudge.toml", "extra-flags = '-DN=2'\nchecker = 'checker.c'");
    for options in ["", "--sandbox"] {
        let ran = folder.shell(&format!("echo 21 | cpjudge exec a.c {options}"));
        ran.exits(0).says("note\na.c · ran to its end, output not checked · ").says("iB\n");
        assert_eq!(ran.omits("accepted").omits("AC").stdout, "42\x1b");
    }
}

#[test]
fn a_traceback_names_the_user_s_file() {
    let folder = Folder::new().with("src/a.py", "print('start')\nint('x')\n");
    for joining in ["", "2>&1"] {
        let ran = folder.shell(&format!("cpjudge exec src/a.py {joining}"));
        ran.exits(1).says("File \"src/a.py\", line 2").says("  src/a.py:2:").omits("/builds/");
    }
}

#[test]
fn each_failure_has_its_verdict() {
    let program = c(r#"switch (getchar()) {
        case 'r': return 3;
        case 't': BURN(3000); break;
        case 's': sleep(20); break;
        case 'm': fill(100); break;
        case 'o': for (int i = 0; i < 9999; i++) puts("line");
    }"#);
    let folder = Folder::new().with("a.c", program).with("bad.c", "int main() { return x; }");
    for (input, limit, said) in [
        ("r", "", "RE run-time error"),
        ("t", "-t 0.2", "of CPU time; the limit is 200 ms"),
        ("s", "-t 0.2", "stopped at the wall-clock cap"),
        ("m", "-m 32", "MLE"),
        ("o", "--output-limit 1KiB", "OLE"),
    ] {
        let line = format!("echo {input} | cpjudge exec a.c {limit}");
        folder.shell(&line).exits(1).says(said);
    }
    assert_eq!(folder.run("exec bad.c").exits(1).says("compile error").says("bad.c:1").stdout, "");
    folder.write("huge.py", "bytearray(1 << 50)");
    folder.run("exec huge.py").exits(1).says("MemoryError").says("MLE");
    folder.write("throws.py", "\nprint(1 // 0)");
    folder.run("exec throws.py").exits(1).says("  throws.py:2:");
    folder.with("a.unknown", "").run("exec a.unknown").exits(2).says("no language is known");
}

#[test]
fn input_is_cleaned_as_a_case_s_is() {
    let folder = Folder::new().with("a.sh", "cat").with("in", "\u{feff}1\r\n2\r\n");
    for line in ["cpjudge exec a.sh < in", "cat in | cpjudge exec a.sh"] {
        assert_eq!(folder.shell(line).exits(0).stdout, "1\n2\n");
        assert_eq!(folder.shell(&format!("{line} --raw")).stdout, folder.read("in"));
    }
    folder.shell("cpjudge exec a.sh < .").exits(2).says("cannot read standard input");
}

#[test]
fn joined_outputs_keep_their_order() {
    let folder = Folder::new().with("a.sh", "for n in 1 2 3 4; do echo o$n; echo e$n >&2; done");
    folder.shell("cpjudge exec a.sh 2>&1").says("o1\ne1\no2\ne2\no3\ne3\no4\ne4\na.sh · ");
}

#[test]
fn faulty_cases_stop_only_a_sandboxed_run() {
    let folder = Folder::new().with("a.sh", "").with("cpjudge.toml", "cases = 'gone'");
    folder.run("exec a.sh").exits(0);
    folder.run("exec a.sh --sandbox").exits(2).says("gone");
}

#[test]
fn a_reader_that_leaves_changes_no_verdict() {
    let folder = Folder::new().with("a.sh", "seq 200000; exit $(cat)").with("b.sh", "seq 99999999");
    for code in [0, 1] {
        let ran =
            folder.shell(&format!("set -o pipefail; echo {code} | cpjudge exec a.sh | head -1"));
        assert_eq!(ran.exits(code).omits("pipe").stdout, "1\n");
    }
    folder.shell("cpjudge exec b.sh --output-limit 1 | head -1").says("OLE");
    folder.shell("echo 0 | cpjudge exec a.sh > /dev/full").exits(2).says("cannot write");
}

#[test]
fn lines_pass_at_once_and_a_slow_partner_is_no_timeout() {
    let folder = Folder::new().with("a.sh", "while read n; do echo $n; echo e$n >&2; done");
    let mut command = folder.command("exec a.sh -t 0.1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stderr = BufReader::new(child.stderr.take().unwrap()).lines();
    for (typed, echo) in [("1\n", "1"), ("2\r\n", "2")] {
        child.stdin.as_ref().unwrap().write_all(typed.as_bytes()).unwrap();
        assert_eq!(stdout.next().unwrap().unwrap(), echo);
        assert_eq!(stderr.next().unwrap().unwrap(), format!("e{echo}"));
        std::thread::sleep(std::time::Duration::from_millis(700));
    }
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn on_a_terminal_prompts_show_and_the_two_outputs_keep_their_order() {
    if !has("tmux") {
        return;
    }
    let program = c(r#"int n, sum = 0;
        printf("numbers? ");
        while (scanf("%d", &n) == 1) sum += n;
        for (int i = 0; i < 3; i++) printf("out\n"), fputs("err\n", stderr);
        printf("sum %d", sum);
        return !fopen("/dev/stdin", "r");"#);
    let folder = Folder::new().with("a.c", program);
    let line = "cpjudge exec a.c --sandbox --color never; echo exit $?";
    let screen = on_screen(&folder, line, &[("numbers?", "1 2")], "exit ");
    let expected = "numbers? 1 2\nout\nerr\nout\nerr\nout\nerr\nsum 3\na.c · ran to its end";
    assert!(screen.starts_with(expected) && screen.contains("exit 0"), "{screen}");
}

#[test]
fn an_interrupt_ends_the_program() {
    let folder = Folder::new().with("a.sh", "echo $$; exec sleep 30");
    let mut running = folder.start("exec a.sh -t 20");
    wait_until("it runs", || folder.read(".log").ends_with('\n'));
    assert_eq!(running.signal("INT"), Some(130));
    assert!(!std::path::Path::new("/proc").join(folder.read(".log").trim()).exists());
}
