//! Decides whether an input is valid, by asking the validators or else its declared format.

use super::CaseRunner;
use super::prepared::PreparedCase;
use crate::files::{Decoding, Scratch, TextFile, copy_file, files_below};
use crate::judge::helper::group_options::group_options;
use crate::judge::helper::{Helper, message};
use crate::problem::{Case, Validation};
use anyhow::Result;
use std::path::Path;

impl CaseRunner<'_> {
    /// Makes a case ready to be run, and validates its input unless it is generated, and so already
    /// validated. A refusal becomes the case's `fault`.
    pub fn prepare(&self, case: &Case) -> Result<PreparedCase> {
        let mut prepared = self.prepare_unvalidated(case)?;
        // A generated case was validated when it was made.
        if prepared.fault.is_none() && case.recipe.is_none() {
            prepared.fault = self.why_invalid(case, prepared.input())?;
        }
        Ok(prepared)
    }

    pub fn has_validator(&self) -> bool {
        self.helpers().is_ok_and(|helpers| !helpers.validators.is_empty())
    }

    /// Validates an input, whose text is already normalised, with the validators or, if there are
    /// none, with the problem's declared input format. Returns why the input is refused, or `None`
    /// if it is valid.
    pub fn why_invalid(&self, case: &Case, input: &Path) -> Result<Option<String>> {
        let _shared = self.machine.read();
        if let Some(declared) = self.problem.input_format.as_ref().filter(|_| !self.has_validator())
        {
            return Ok(declared.why_invalid(input));
        }
        for validator in &self.helpers()?.validators {
            for call in calls(validator, case) {
                if let Some(why) = self.ask_validator(validator, &call, case, input)? {
                    return Ok(Some(why));
                }
            }
        }
        Ok(None)
    }

    /// Runs one validator on an input. Returns why the input is refused, or `None` if it is valid.
    fn ask_validator(
        &self,
        validator: &Helper,
        call: &Validation,
        case: &Case,
        input: &Path,
    ) -> Result<Option<String>> {
        let folder = Scratch::folder()?;
        let mut job = validator.job(&[], &call.arguments, folder.path())?;
        job.environment
            .extend(call.environment.iter().map(|(key, value)| (key.into(), value.into())));
        if !case.rules.validations.is_empty() {
            copy_file(input, &folder.path().join(Validation::INPUT))?;
        }
        if let Some(attached) = &case.rules.files {
            for file in files_below(attached)? {
                let copy = folder.path().join(&file);
                if copy.exists() {
                    let fault = format!("{validator} and the case both have {}", file.display());
                    return Ok(Some(fault));
                }
                copy_file(&attached.join(&file), &copy)?;
            }
        }
        let (run, stdout) = self.executor.run(&job, Some(input))?;
        Ok(match validator.exit_code(&run) {
            Some(code) if self.problem.protocol.means_valid(code) => None,
            Some(code) => {
                let printed = TextFile::new(stdout.path(), Decoding::LineEnds).excerpt()?.text;
                let said = message(&run, &[]).unwrap_or(format!("exit code {code} {printed}"));
                Some(format!("{validator} refuses the input: {}", said.trim()))
            }
            None if run.broken_limits.any() => Some(validator.failure(&run)),
            // Many validators refuse by a failed assertion.
            None => Some(format!("the input is refused: {}", validator.failure(&run))),
        })
    }
}

/// Lists the runs of a validator that a case needs, each with its arguments and environment.
fn calls(validator: &Helper, case: &Case) -> Vec<Validation> {
    let (name, listed) = (&validator.name, &case.rules.validations);
    if !listed.is_empty() {
        return listed.iter().filter(|call| call.validator == *name).cloned().collect();
    }
    let call = |options| Validation {
        validator: name.clone(),
        arguments: [arguments(validator, case), options].concat(),
        environment: Vec::new(),
    };
    group_options(validator, &case.rules).into_iter().map(call).collect()
}

/// Returns the arguments to run a validator with on a case: those set for the validator, and then
/// those that a solution gets. For `check.py`, it uses the arguments set for `check.py`, or else
/// for `check`, or else for all validators.
fn arguments(validator: &Helper, case: &Case) -> Vec<String> {
    let stem = validator.name.split('.').next().unwrap_or_default();
    let names = [&validator.name, stem, ""];
    let own = names.into_iter().find_map(|name| case.rules.validator_arguments.get(name));
    own.into_iter().flatten().chain(&case.rules.solution_arguments).cloned().collect()
}
