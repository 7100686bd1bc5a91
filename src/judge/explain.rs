//! Gathers what helps to understand a failure. None of it can change the verdict.

use super::{Judge, Judged, Prepared};
use crate::build::Program;
use crate::comparison;
use crate::model::{CaseResult, Evidence, Verdict, visible};
use anyhow::Result;

pub const BROKEN_CHECKER: &str =
    "the checker rejects the answer file too, so the checker or the answer may be broken";

impl Judge<'_> {
    pub fn explain(
        &self,
        program: &Program,
        case: &Prepared,
        judged: &Judged,
    ) -> Result<CaseResult> {
        let mut evidence = Evidence::default();
        let mut hint = |text: &str| evidence.hints.push(text.into());
        let is_idle =
            judged.result.message.as_ref().is_some_and(|message| message.starts_with("idle"));
        match (judged.result.verdict, &case.case.answer, &judged.output) {
            (Verdict::Wa, Some(answer), Some(output)) => {
                let (answer, output) = (self.answer_text(answer), self.output_text(output.path()));
                let comparison = &case.case.rules.comparison;
                if self.rejects_answer(case)? {
                    hint(BROKEN_CHECKER);
                }
                let (title, cause) = match self.has_checker() {
                    true => ("one right answer", comparison::stray_text_hint(&answer, &output)?),
                    false => ("expected", comparison::hint(comparison, &answer, &output)?),
                };
                evidence.hints.extend(cause);
                evidence.diff = comparison.diff(&[(title, &answer), ("got", &output)])?;
            }
            (Verdict::Re, ..) => {
                let stderr = program.tidy(&judged.stderr);
                if let Some(finding) = failed_check(&String::from_utf8_lossy(&stderr)) {
                    hint(&finding);
                } else if program.has_debug_build {
                    hint("--debug builds it with run-time checks, which may show the faulty line");
                }
                evidence.source_line = program.blamed_line(&stderr);
            }
            (Verdict::Tle, ..) if is_idle && self.is_interactive() => {
                hint(
                    "both sides were waiting; flush the output after each query, and read every reply",
                );
            }
            (Verdict::Je, ..) if self.is_interactive() && case.fault.is_none() => {
                hint(
                    "if bad or missing output from the solution led to this, the interactor should catch that and reject it",
                );
            }
            (Verdict::Na, ..) => hint(
                "`cpjudge accept SOLUTION` writes the missing answers from a solution that you trust",
            ),
            _ => return Ok(judged.result.clone()),
        }
        Ok(CaseResult { evidence: Some(Box::new(evidence)), ..judged.result.clone() })
    }
}

/// What a sanitizer or an assertion found, which it buries in a long report.
fn failed_check(stderr: &str) -> Option<String> {
    let start = ["runtime error: ", "AddressSanitizer: ", "Assertion "]
        .iter()
        .find_map(|words| stderr.find(words))?;
    let finding = stderr[start..].lines().next()?.split(" on address").next()?;
    Some(visible(finding.chars().take(200).collect::<String>()))
}
