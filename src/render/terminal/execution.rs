//! Renders what `exec` reports once the program has ended.

use super::case::{hint, source_line};
use super::failure::compiler_text;
use super::view::View;
use crate::model::{Execution, Verdict};
use crate::render::text::{Line, Style};

/// Renders how the program of `exec` ended, with its time and memory, and any message and hints.
/// Compiler warnings follow if it failed or the view is verbose.
pub fn execution(execution: &Execution, view: View) -> Vec<Line> {
    let Execution { name, verdict, .. } = execution;
    let heading =
        |style, what: &str| Line::new(Style::Bold, name).add(Style::Plain, " · ").add(style, what);
    let is_clean = *verdict == Verdict::Na;
    let mut title = match is_clean {
        true => heading(Style::Plain, "ran to its end, output not checked"),
        false => heading(Style::Bad, &format!("{verdict} {}", verdict.meaning())),
    };
    if let Some((cpu, memory)) = execution.usage {
        title = title.add(Style::Plain, format!(" · {cpu}, {memory}"));
    }
    let mut lines = compiler_text(title, execution.message.as_deref().unwrap_or_default(), view);
    lines.extend(execution.source_line.iter().map(|place| source_line(place, *verdict)));
    lines.extend(execution.hints.iter().map(|text| hint(text)));
    if let Some(text) = &execution.compiler_warnings
        && (view.verbose || !is_clean)
    {
        lines.extend(compiler_text(heading(Style::Warning, "compiler warnings"), text, view));
    }
    lines
}
