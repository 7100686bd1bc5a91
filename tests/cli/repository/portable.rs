//! Runs the tests in `tests/portable`, which are in Python so that Windows and macOS can run them too.

use crate::support::*;

#[test]
fn the_portable_tests_pass() {
    let folder = Folder::new();
    let mut python = folder.program("python3");
    python.args(["-B", "-m", "unittest", "discover", "-s", "tests/portable"]);
    python.env("CPJUDGE", BINARY).current_dir(REPOSITORY);
    Ran::of(&mut python).exits(0).says("\nOK\n").omits("Ran 0 tests");
}
