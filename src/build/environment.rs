//! The few variables that compilers and programs get.

use std::ffi::OsString;
use std::path::Path;

/// They tell a compiler where to look, so they are part of a build's key.
const SEARCH_PATHS: &[&str] = &[
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
    "JAVA_HOME",
    "GOROOT",
];

pub type Variables = Vec<(OsString, OsString)>;

fn inherited(names: &[&str]) -> Variables {
    names.iter().filter_map(|name| Some((name.into(), std::env::var_os(name)?))).collect()
}

pub fn search_paths() -> Variables {
    // Compilers do not run where the user stands.
    let absolute = |list: OsString| {
        let paths = std::env::split_paths(&list).filter_map(|path| std::path::absolute(path).ok());
        std::env::join_paths(paths).unwrap_or(list)
    };
    inherited(SEARCH_PATHS).into_iter().map(|(name, list)| (name, absolute(list))).collect()
}

pub fn minimal(working_folder: &Path, sandboxed: bool) -> Variables {
    let mut variables = inherited(&["PATH", "LD_LIBRARY_PATH"]);
    // Outside the sandbox, Python finds the user's packages and Go its cache through HOME.
    let home = std::env::var_os("HOME").filter(|_| !sandboxed);
    variables.extend([
        ("HOME".into(), home.unwrap_or_else(|| working_folder.into())),
        ("TMPDIR".into(), working_folder.into()),
        ("LANG".into(), "C.UTF-8".into()),
        ("ONLINE_JUDGE".into(), "1".into()),
    ]);
    variables
}
