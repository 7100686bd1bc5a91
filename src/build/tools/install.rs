//! Knows the command that installs a compiler or an interpreter on this system.

use crate::files::read_text;
use std::path::Path;

/// The systems whose packages are known, each with its command for installing a package. A name is
/// that of an operating system, or an `ID` in `/etc/os-release`.
const SYSTEMS: [(&str, &str); 5] = [
    ("debian", "sudo apt install"),
    ("fedora", "sudo dnf install"),
    ("arch", "sudo pacman -S"),
    ("macos", "brew install"),
    ("windows", "winget install"),
];
/// The winget package that has GCC.
const MINGW: &str = "BrechtSanders.WinLibs.POSIX.UCRT";
/// The package that has Java, on each of [`SYSTEMS`].
const JDK: [&str; 5] = [
    "default-jdk",
    "java-latest-openjdk-devel",
    "jdk-openjdk",
    "temurin",
    "EclipseAdoptium.Temurin.21.JDK",
];
/// Each tool's package on each of [`SYSTEMS`]. It is empty where there is none.
const PACKAGES: &[(&str, [&str; 5])] = &[
    ("g++", ["g++", "gcc-c++", "gcc", "gcc", MINGW]),
    ("gcc", ["gcc", "gcc", "gcc", "gcc", MINGW]),
    ("python3", ["python3", "python3", "python", "python", "Python.Python.3.13"]),
    ("pypy3", ["pypy3", "pypy3", "pypy3", "pypy3", ""]),
    ("javac", JDK),
    ("java", JDK),
    ("kotlinc", ["kotlin", "", "kotlin", "kotlin", ""]),
    ("rustc", ["rustc", "rust", "rust", "rust", "Rustlang.Rustup"]),
    ("cargo", ["cargo", "cargo", "rust", "rust", "Rustlang.Rustup"]),
    ("go", ["golang-go", "golang", "go", "go", "GoLang.Go"]),
    ("node", ["nodejs", "nodejs", "nodejs", "node", "OpenJS.NodeJS.LTS"]),
    ("mcs", ["mono-mcs", "mono-core", "mono", "mono", ""]),
    ("ghc", ["ghc", "ghc", "ghc", "ghc", ""]),
    ("ocamlopt", ["ocaml", "ocaml", "ocaml", "ocaml", ""]),
    ("fpc", ["fp-compiler", "fpc", "fpc", "fpc", ""]),
    ("php", ["php-cli", "php-cli", "php", "php", ""]),
    ("ruby", ["ruby", "ruby", "ruby", "ruby", "RubyInstallerTeam.Ruby.3.4"]),
];

/// Returns the command that installs `tool` here, if it is known.
pub fn command_for(tool: &str) -> Option<String> {
    let release = read_text(Path::new("/etc/os-release")).unwrap_or_default();
    command_on(std::env::consts::OS, &release, tool)
}

/// Returns the command that installs `tool` on an operating system whose `/etc/os-release` is `release`.
fn command_on(system: &str, release: &str, tool: &str) -> Option<String> {
    let values = release
        .lines()
        .filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")));
    let mut names = [system]
        .into_iter()
        .chain(values.flat_map(|value| value.trim_matches(['"', '\'']).split(' ')));
    let column = names.find_map(|name| {
        // Some of Ubuntu's descendants name only Ubuntu.
        let name = if name == "ubuntu" { "debian" } else { name };
        SYSTEMS.iter().position(|(known, _)| *known == name)
    })?;
    let package = PACKAGES.iter().find(|(known, _)| *known == tool)?.1[column];
    (!package.is_empty()).then(|| format!("{} {package}", SYSTEMS[column].1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_suits_the_system() {
        for (system, release, tool, expected) in [
            ("linux", "VERSION_ID=12\nID=debian", "g++", "sudo apt install g++"),
            ("linux", "ID=elementary\nID_LIKE=ubuntu", "go", "sudo apt install golang-go"),
            ("linux", "ID=\"rocky\"\nID_LIKE=\"rhel fedora\"", "g++", "sudo dnf install gcc-c++"),
            ("macos", "", "node", "brew install node"),
            ("windows", "ID=debian", "python3", "winget install Python.Python.3.13"),
            ("windows", "", "pypy3", ""),
            ("linux", "ID=nixos", "g++", ""),
            ("linux", "ID=debian", "my-compiler", ""),
        ] {
            assert_eq!(command_on(system, release, tool).unwrap_or_default(), expected);
        }
    }
}
