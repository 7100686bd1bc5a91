//! `gen/GEN`: a line of arguments for each case, and directives in comments.

use super::plan::{Input, Plan, by_lines, points, without_comment};
use anyhow::Result;

pub const FILE: &str = "gen/GEN";

pub fn read(text: &str) -> Result<Plan> {
    let mut plan = Plan::default();
    by_lines(text, FILE, |line| {
        let words =
            |text: &str| without_comment(text).split_whitespace().map(String::from).collect();
        let Some(comment) = line.strip_prefix('#') else {
            if !line.is_empty() {
                plan.add_input(Input::Run(None, words(line)));
            }
            return Ok(());
        };
        match comment.split_once(':') {
            Some(("ST", rest)) => plan.add_subtask(points(without_comment(rest))?),
            Some(("STNAME", rest)) => plan.current()?.name = Some(without_comment(rest).into()),
            Some(("STDEP", rest)) => plan.current()?.includes.extend::<Vec<_>>(words(rest)),
            Some(("COPY", rest)) => plan.add_input(Input::Copy(without_comment(rest).into())),
            // CMS allows spaces here, where task-maker sees a comment.
            Some((word, rest)) if word.trim() == "ST" => {
                points(without_comment(rest))
                    .into_iter()
                    .for_each(|points| plan.add_subtask(points));
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(plan)
}
