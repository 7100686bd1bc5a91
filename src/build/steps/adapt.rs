//! Adapts the built-in command for C or C++ to a compiler that has refused it: an old GCC that lacks
//! the standard, or a Clang that lacks `bits/stdc++.h`. Both refuse at once, so this costs less than
//! asking each compiler what it is.

use crate::build::plan::BuildPlan;
use crate::exec::Job;
use crate::files::replace;
use anyhow::Result;
use regex::regex;

/// Each flag for a standard, with the one to try if the compiler does not know it.
const OLDER_STANDARDS: &[(&str, &str)] = &[
    ("-std=gnu++20", "-std=gnu++2a"),
    ("-std=gnu++2a", "-std=gnu++17"),
    ("-std=gnu++17", "-std=gnu++14"),
    ("-std=gnu++14", "-std=gnu++11"),
    ("-std=gnu17", "-std=gnu11"),
];
/// A header that includes the whole standard library, as GCC's `bits/stdc++.h` does.
const ALL_HEADERS: &str = include_str!("stdc++.h");

/// Changes a compiler's job so that the error in `message` goes away. Returns whether it did.
pub fn adapt(job: &mut Job, plan: &BuildPlan, message: &str) -> Result<bool> {
    if !plan.language.is_c_family() {
        return Ok(false);
    }
    Ok(lower_standard(job, plan, message) || supply_header(job, plan, message)?)
}

/// Returns a warning line if [`adapt`] has given `job` an older standard than `command` had.
/// Otherwise the result is empty.
pub fn note_on_standard(command: &[String], job: &Job) -> String {
    let changed = command.iter().zip(&job.command).find(|(asked, used)| used != &asked.as_str());
    changed.map_or(String::new(), |(asked, used)| {
        format!("warning: the compiler does not know {asked}, so it got {}\n", used.display())
    })
}

/// Changes the command to an older standard if the compiler's `message` says that it does not know
/// the `-std=` flag. Returns whether it did. The command stays as it is if a config sets the
/// language's `flags`, or if the extra flags have `-std=`.
fn lower_standard(job: &mut Job, plan: &BuildPlan, message: &str) -> bool {
    let language = &plan.language;
    let is_chosen = language.config_folders.contains_key("flags")
        || language.extra_flags.0.iter().any(|flag| flag.starts_with("-std="));
    let unknown = regex!(r"unrecognized command.line option .(-std=[\w+]+)").captures(message);
    let step =
        unknown.and_then(|flag| OLDER_STANDARDS.iter().find(|(newer, _)| *newer == &flag[1]));
    let Some((newer, older)) = step.filter(|_| !is_chosen) else { return false };
    let word = job.command.iter_mut().find(|word| word == newer);
    word.map(|word| *word = older.into()).is_some()
}

/// Makes the job use a `bits/stdc++.h` from the cache if the compiler's `message` says that the
/// header is missing. Returns whether the job was changed.
fn supply_header(job: &mut Job, plan: &BuildPlan, message: &str) -> Result<bool> {
    let folder = plan.cache.folder.join("include");
    if !message.contains("'bits/stdc++.h' file not found")
        || job.command.contains(&(&folder).into())
    {
        return Ok(false);
    }
    let header = folder.join("bits/stdc++.h");
    if !std::fs::read(&header).is_ok_and(|text| text == ALL_HEADERS.as_bytes()) {
        replace(&header, ALL_HEADERS.as_bytes())?;
    }
    job.command.extend(["-idirafter".into(), (&folder).into()]);
    job.allow_reading(folder);
    Ok(true)
}
