use super::Global;
use crate::build::{Cache, Toolchains};
use crate::exec::check_sandbox;
use crate::language::{Language, Languages};
use crate::model::Outcome;
use crate::problem::{CONFIG_FILE, Settings, user_config};
use crate::render::{Line, Style};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge doctor
  cpjudge -C two-sum doctor        with that problem's own flags")]
pub struct Arguments {}

pub fn execute(global: &Global) -> Result<Outcome> {
    let files: Vec<PathBuf> = user_config().into_iter().chain([CONFIG_FILE.into()]).collect();
    let layers =
        files.iter().map(|file| Ok(Settings::read(file)?.languages)).collect::<Result<Vec<_>>>()?;
    let (languages, toolchains) = (Languages::with(&layers)?, Toolchains { cache: Cache::open()? });
    let mut lines = Vec::new();
    for language in languages.all().iter().filter(|language| !language.extensions.is_empty()) {
        lines.extend(describe(language, &toolchains, global.verbose)?);
    }
    lines.push(Line::default());
    for file in files {
        lines.push(
            labelled("config")
                .add(Style::Plain, file.display())
                .add(Style::Dim, if file.exists() { "" } else { " (none)" }),
        );
    }
    let cache = &toolchains.cache;
    lines.push(labelled("cache").add(
        Style::Plain,
        format!("{}: {} of at most {}", cache.folder.display(), cache.size(), cache.limit),
    ));
    lines.push(match check_sandbox() {
        Ok(()) => labelled("sandbox").add(Style::Good, "supported"),
        Err(why) => labelled("sandbox").add(Style::Warning, format!("not supported: {why}")),
    });
    global.stdout().print(&lines);
    Ok(Outcome::Passed)
}

fn labelled(label: &str) -> Line {
    Line::new(Style::Bold, format!("{label:<11} "))
}

fn describe(language: &Language, toolchains: &Toolchains, verbose: bool) -> Result<Vec<Line>> {
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for tool in language.tools() {
        match toolchains.find(&tool)? {
            Some(path) => found.push(path.display().to_string()),
            None => missing.push(tool),
        }
    }
    if !missing.is_empty() {
        return Ok(vec![
            labelled(&language.name)
                .add(Style::Warning, "missing")
                .add(Style::Plain, format!("  {}", missing.join(", "))),
        ]);
    }
    let mut lines = vec![
        labelled(&language.name)
            .add(Style::Good, "found")
            .add(Style::Plain, format!("    {}", found.join(", "))),
    ];
    let mut commands = vec![("compile", &language.compile), ("run", &language.run)];
    commands.extend(verbose.then_some(("--debug", &language.debug_flags)));
    for (label, template) in commands {
        let words =
            template.fill(&[("compiler", &language.compiler.0), ("flags", &language.flags.0)]);
        if !words.is_empty() && words != ["{exe}"] {
            lines.push(
                Line::new(Style::Dim, format!("  {label:<10}")).add(Style::Plain, words.join(" ")),
            );
        }
    }
    Ok(lines)
}
