//! What lies in a plain folder, looks like part of the problem, and is not used.

use super::solutions::loose_sources;
use crate::files::{entries, name_of, without_dots};
use crate::language::Languages;
use crate::problem::cases;
use crate::problem::notices::{Notices, Weight};
use crate::problem::settings::CONFIG_FILE;
use crate::problem::solution::solutions_folder;
use anyhow::Result;
use std::path::Path;

/// Files that would change how the problem is judged if they had the right name.
pub fn misnamed_settings(root: &Path) -> Result<Notices> {
    let mut notices = Notices::default();
    let has_config = root.join(CONFIG_FILE).exists();
    for path in entries(root)? {
        let name = name_of(&path).to_lowercase();
        let shown = without_dots(&path);
        let advice = match &*name {
            _ if name.starts_with(CONFIG_FILE) && !has_config => "call it cpjudge.toml",
            "problem.yml" | "problem.yaml" | "problem.yaml.txt" => {
                "a package calls it problem.yaml"
            }
            "output_validator" | "output_validators" => "a package needs a problem.yaml",
            _ => continue,
        };
        notices.add(Weight::Gap, format!("{} is not read; {advice}", shown.display()));
    }
    Ok(notices)
}

/// Folders of cases under names that are not looked into. One with its own sources is a problem.
pub fn unused_cases(root: &Path, languages: &Languages) -> Result<Notices> {
    let mut notices = Notices::default();
    for folder in entries(root)? {
        if !folder.is_dir() || cases::may_hold_cases(&folder) {
            continue;
        }
        // A folder that cannot be listed may be anything, so it says nothing about this problem.
        let Ok(Some(input)) = cases::answered_input_in(&folder) else { continue };
        if loose_sources(&folder, languages)?.is_empty() && solutions_folder(&folder).is_none() {
            let advice = "move its folder in among the other cases, or choose with --cases";
            notices.add(Weight::Gap, format!("{} is left out; {advice}", input.display()));
        }
    }
    Ok(notices)
}
