//! A scratch problem folder, and the result of running cpjudge in it.

use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_cpjudge");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// A folder whose files are kept in memory. On Linux it lies among the devices, but its files are the
/// user's own.
pub const DISK_IN_MEMORY: &str = if cfg!(target_os = "linux") { "/dev/shm" } else { "/tmp" };

/// The start of a git command that has an author, and starts no upkeep after a commit.
pub const GIT: &str = "git -c user.name=t -c user.email=t@example.com -c maintenance.auto=false";

/// A + B and A × B. A shell starts in a tenth of Python's time, so prefer these. But cpjudge takes a shell script
/// for a solution only if it is named, or lies in a folder of solutions.
pub const SUM_SH: &str = "read a b; echo $((a + b))\n";
pub const PRODUCT_SH: &str = "read a b; echo $((a * b))\n";
pub const SUM_PY: &str = "print(sum(map(int, input().split())))\n";
pub const PRODUCT_PY: &str = "a, b = map(int, input().split())\nprint(a * b)\n";

/// A C program with this body for `main`.
pub fn c(body: &str) -> String {
    let headers = [
        "signal", "stdio", "stdlib", "string", "time", "unistd", "fcntl", "pthread", "sys/mman",
        "sys/wait", "sys/stat",
    ];
    let includes: String = headers.iter().map(|name| format!("#include <{name}.h>\n")).collect();
    let burn = "void *burn(void *ms) { struct timespec t; do { for (volatile int i = 0; i < 99999; i++); \
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); } while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)ms); return 0; }\n";
    let fill = "char *fill(long mib) { volatile char *p = malloc(mib << 20); for (long i = 0; i < mib << 20; i += 4096) p[i] = 1; return (char *)p; }\n";
    format!(
        "{includes}{burn}{fill}#define BURN(ms) burn((void *)(long)(ms))\nint main(int argc, char **argv) {{\n{body}\n}}\n"
    )
}

pub fn sum_c() -> String {
    c(r#"long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld\n", a + b);"#)
}

/// Whether a test that needs this program can run. Under CI it must.
pub fn has(program: &str) -> bool {
    let found = which::which(program).is_ok();
    assert!(found || std::env::var_os("CI").is_none(), "{program} is missing; run .ci/install");
    if !found {
        _ = writeln!(std::io::stderr(), "skipped a test that needs {program}");
    }
    found
}

/// The deadline only turns a hang into a failure.
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// The tests' PATH, with the binary under test and a bare virtual environment of the system's Python if there
/// is one. The tests start Python thousands of times, and a version manager or the start-up code of
/// installed packages makes each start slower.
static PATH: LazyLock<String> = LazyLock::new(|| {
    let python = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    if !python.exists() {
        _ = Command::new("/usr/bin/python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(&python)
            .output();
    }
    let binaries = Path::new(BINARY).parent().unwrap();
    format!("{}:{}/bin:{}", binaries.display(), python.display(), std::env::var("PATH").unwrap())
});

/// The name of every test's folder. Reports show it as the problem's name, and a random one would
/// now and then contain a word that a test searches for.
const FOLDER_NAME: &str = "test-files";

/// A temporary folder that a test fills with a problem.
pub struct Folder {
    parent: tempfile::TempDir,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self { parent: tempfile::tempdir().unwrap() };
        fs::create_dir(folder.path("")).unwrap();
        folder
    }

    /// With one case, `1`: 1 + 2 = 3.
    pub fn sum() -> Self {
        Self::new().case("1", "1 2\n", "3\n")
    }

    pub fn case(self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Self {
        self.with(&format!("cases/{name}.in"), input).with(&format!("cases/{name}.out"), answer)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(name, content);
        self
    }

    pub fn without(self, name: &str) -> Self {
        fs::remove_file(self.path(name)).unwrap();
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.parent.path().join(FOLDER_NAME).join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Every file below it, with its content.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let files = walkdir::WalkDir::new(self.path(""))
            .sort_by_file_name()
            .into_iter()
            .map(Result::unwrap);
        files.map(|file| (file.path().into(), fs::read(file.path()).unwrap_or_default())).collect()
    }

    /// Any program, in this folder, in an environment that is the same under CI.
    pub fn program(&self, program: &str) -> Command {
        // Given a bare name and a changed PATH, `Command` forks this whole process, which is slow.
        let mut command =
            Command::new(which::which_in(program, Some(&*PATH), self.path("")).unwrap());
        let outside = |name: &String| {
            name.starts_with("GITHUB_")
                || ["CI", "NO_COLOR", "COLUMNS", "LD_LIBRARY_PATH"].contains(&&**name)
        };
        std::env::vars()
            .map(|(name, _)| name)
            .filter(outside)
            .for_each(|name| _ = command.env_remove(name));
        command.env("PATH", &*PATH);
        command.env("CPJUDGE_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("XDG_CONFIG_HOME", self.path(".config")).env("REPOSITORY", REPOSITORY);
        command.current_dir(self.path("")).stdin(Stdio::null());
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// With the JSON report on standard output.
    pub fn judge(&self, arguments: &str) -> Ran {
        self.run(&format!("{arguments} --json -"))
    }

    /// A shell line, in which `cpjudge` is the binary under test.
    pub fn shell(&self, line: &str) -> Ran {
        Ran::of(self.program("bash").args(["-ec", line]))
    }

    /// Leaves it running, with all that it prints going to `.log`.
    pub fn start(&self, arguments: &str) -> Background {
        let log = fs::File::create(self.path(".log")).unwrap();
        Background(
            self.command(arguments).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap(),
        )
    }

    pub fn commit(&self) {
        self.shell(&format!("git init -qb main; git add -A; {GIT} commit -qm change")).exits(0);
    }
}

pub struct Background(Child);

impl Background {
    /// Gives the exit code.
    pub fn signal(&mut self, signal: &str) -> Option<i32> {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", self.0.id())])
                .status()
                .unwrap()
                .success()
        );
        self.wait()
    }

    pub fn wait(&mut self) -> Option<i32> {
        wait_until("it has ended", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    /// Standard output and standard error together.
    pub text: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: status.code(), text: format!("{stdout}{stderr}"), stdout }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{:.6000}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.text.contains(text), "no `{text}` in:\n{:.6000}", self.text);
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        assert!(!self.text.contains(text), "`{text}` in:\n{:.6000}", self.text);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON in:\n{:.6000}", self.text))
    }

    /// The first solution's first case.
    #[track_caller]
    pub fn result(&self) -> Value {
        self.json()["solutions"][0]["cases"][0].clone()
    }

    /// Each solution's verdicts by case, as `AC WA | CE`.
    #[track_caller]
    pub fn verdicts(&self) -> String {
        let row = |solution: &Value| match solution["verdict"] == "CE" {
            true => "CE".into(),
            false => strings(&solution["cases"], "verdict").join(" "),
        };
        self.json()["solutions"].as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(" | ")
    }

    #[track_caller]
    pub fn gets(&self, verdicts: &str) -> &Self {
        assert_eq!(self.verdicts(), verdicts, "{:.6000}", self.text);
        self
    }

    #[track_caller]
    pub fn case_names(&self) -> Vec<String> {
        strings(&self.json()["solutions"][0]["cases"], "name")
    }
}

/// One field of each object in a list.
pub fn strings(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap_or("-").into()).collect()
}

/// A terminal of 80 columns and usually 24 rows, in a tmux server of its own that ends with it.
pub struct Terminal<'a> {
    folder: &'a Folder,
    /// The server's socket. It is never used twice, as a server that is still ending would take a
    /// new session with it.
    socket: String,
}

impl<'a> Terminal<'a> {
    /// Runs a shell line, after which the screen says `status` and its exit code.
    pub fn start(folder: &'a Folder, line: &str) -> Self {
        Self::of_height(24, folder, line)
    }

    pub fn of_height(rows: usize, folder: &'a Folder, line: &str) -> Self {
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let terminal = Self { folder, socket: format!(".tmux{}", STARTED.fetch_add(1, Relaxed)) };
        let line = format!("trap : INT; {line}; echo status $?; sleep 60");
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            "80",
            "-y",
            &rows.to_string(),
            "bash",
            "-c",
            &line,
        ]);
        terminal
    }

    pub fn tmux(&self, words: &[&str]) -> String {
        let options = ["-u", "-f", "/dev/null", "-S", &self.socket];
        Ran::of(self.folder.program("tmux").args(options).args(words)).stdout
    }

    pub fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// Waits until the visible screen has each of `texts`, and returns it.
    pub fn shows(&self, texts: &[&str]) -> String {
        let mut screen = String::new();
        let deadline = Instant::now() + Duration::from_secs(90);
        while !texts.iter().all(|text| screen.contains(text)) {
            assert!(Instant::now() < deadline, "not all of {texts:?} in:\n{screen}");
            std::thread::sleep(Duration::from_millis(30));
            screen = self.tmux(&["capture-pane", "-p"]);
        }
        screen
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}
