//! Packages that cpjudge recognises and cannot read. As plain folders they would be judged on a
//! part of their cases and without their checkers, so they are refused.

use std::path::Path;

/// The file that marks each, folders of which it has at least one, and its name.
const FOREIGN: &[(&str, &[&str], &str)] = &[
    ("problem.xml", &[""], "Polygon"),
    ("generators/generators.yaml", &[""], "BAPCtools generator"),
    ("generators.yaml", &[""], "BAPCtools generator"),
    ("info.toml", &["gen", "sol"], "Library Checker"),
    ("task.yaml", &["gen", "sol", "input"], "CMS"),
    ("task.yaml.orig", &["gen", "sol"], "CMS"),
];

/// Why the folder cannot be judged as a whole, if it is such a package.
pub fn refusal(root: &Path) -> Option<String> {
    for (marker, folders, format) in FOREIGN {
        if root.join(marker).is_file() && folders.iter().any(|name| root.join(name).is_dir()) {
            return Some(format!(
                "{} belongs to the {format} format, which is not supported; \
                 to judge only cases that are stored, name their folder with --cases",
                root.join(marker).display()
            ));
        }
    }
    None
}
