//! A scratch folder, and ways to time shell commands in it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Copies each `NAME.c` in, and builds it as `NAME`.
    pub fn c_programs(&self, names: &[&str]) {
        for name in names {
            self.output(&format!(
                "cp $REPOSITORY/tests/benchmark/programs/{name}.c . && gcc -O2 {name}.c -o {name}"
            ));
        }
    }

    /// A + B cases in a folder named after their number.
    pub fn sums(&self, count: usize) {
        for index in 0..count {
            self.write(&format!("sums{count}/{index}.in"), &format!("{index} 7\n"));
            self.write(&format!("sums{count}/{index}.out"), &format!("{}\n", index + 7));
        }
    }

    fn shell(&self, line: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_cpjudge")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).stderr(Stdio::null());
        command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        command
            .env("CPJUDGE_CACHE_DIR", self.0.path().join(".cache"))
            .env("REPOSITORY", REPOSITORY);
        // Cargo sets it, and it would slow the start of every program.
        command.env_remove("LD_LIBRARY_PATH");
        // No header would be precompiled.
        command.env_remove("CI");
        command
    }

    pub fn output(&self, line: &str) -> String {
        let output = self.shell(line).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "`{line}` failed:\n{text}");
        text.trim().into()
    }

    /// The seconds of one run.
    pub fn once(&self, line: &str) -> f64 {
        let started = Instant::now();
        self.output(line);
        started.elapsed().as_secs_f64()
    }

    /// The seconds of each command's runs: one warm-up, then `rounds` runs taken in turn.
    pub fn laps<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [Vec<f64>; N] {
        let mut times = [(); N].map(|()| Vec::new());
        for _ in 0..=rounds {
            for (line, times) in lines.iter().zip(&mut times) {
                times.push(self.once(line));
            }
        }
        times.map(|times| times[1..].to_vec())
    }

    /// The median of each command's laps.
    pub fn race<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        self.laps(rounds, lines).map(|times| quantile(&times, 0.5))
    }

    /// The peak memory in MiB of a command's largest process, by GNU time.
    pub fn memory(&self, line: &str) -> f64 {
        let kib =
            self.output(&format!("/usr/bin/time -f %M -o peak {line} >/dev/null && cat peak"));
        kib.parse::<f64>().unwrap() / 1024.0
    }
}
