//! Makes one case from its recipe: generates the input, validates it, writes the answer, and links
//! the case's paths to both files.

use super::runs::{self, ANSWER, FAILED_TRIES, HelperFault, PRINTED, written};
use crate::build::{Cache, CachedFiles, DigestedFile};
use crate::files::{self, files_below, hash_of};
use crate::judge::helper::{Helper, HelperRole};
use crate::judge::runner::CaseRunner;
use crate::judge::runner::prepared::CleanFile;
use crate::language::Source;
use crate::problem::{AnswerSource, Case, Generation, GeneratorOutput, Recipe};
use anyhow::{Context, Result, bail, ensure};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each generator and reference by its role and path, or why it could not be built.
pub type BuiltHelpers = BTreeMap<(HelperRole, PathBuf), Result<Helper, HelperFault>>;

/// Makes cases from their recipes, through the cache. Several threads can share one.
pub struct CaseMaker<'a> {
    runner: &'a CaseRunner<'a>,
    cache: &'a Cache,
    helpers: BuiltHelpers,
    /// The faults of the helpers that have run out of time, by their names. Such a helper is not
    /// started again, as it could take that long on each of its cases.
    too_slow: Mutex<HashMap<String, HelperFault>>,
    /// The problem's settings that validators and references depend on, as part of cache keys.
    settings: String,
    /// One lock for each cache key. Cases that need the same run wait for each other, so that the
    /// run is made only once.
    locks: Mutex<HashMap<blake3::Hash, Arc<Mutex<()>>>>,
}

impl<'a> CaseMaker<'a> {
    pub fn new(runner: &'a CaseRunner<'a>, cache: &'a Cache, helpers: BuiltHelpers) -> Self {
        Self {
            runner,
            cache,
            helpers,
            too_slow: Mutex::default(),
            settings: runner.problem.identity_parts().making,
            locks: Mutex::default(),
        }
    }

    /// Generates a case's input unless it is stored, validates it, and gives the case its answer.
    pub fn make(&self, case: &Case, recipe: &Recipe) -> Result<()> {
        let name = &case.name;
        let Some(generation) = &recipe.generation else {
            let made = (self.cache.digest_of(&case.input))
                .map(|digest| DigestedFile { path: case.input.clone(), digest })
                .and_then(|input| self.complete(case, recipe, &input, None));
            return made.with_context(|| format!("cannot make {name}"));
        };
        let failure =
            |arguments| format!("cannot make {name} with `{}`", generation.line(arguments));
        let run = self.generate(generation, &case.input);
        let run =
            run.with_context(|| failure(generation.tries.last().map_or(&[], Vec::as_slice)))?;
        let made = input_of(generation, &run).and_then(|input| {
            let answer = generation.answer.as_ref().and_then(|name| run.file(&written(name)));
            let is_stored = |[stored, _]: &[PathBuf; 2]| {
                self.cache.digest_of(stored).is_ok_and(|it| it == input.digest)
            };
            self.complete(case, recipe, &input, answer).map_err(|error| {
                match error.downcast_ref() {
                    // The stored case must not stand in for another input, on which the reference fails.
                    Some(HelperFault { has_run: true, .. })
                        if recipe.stored.as_ref().is_some_and(|it| !is_stored(it)) =>
                    {
                        anyhow::anyhow!("{error:#}")
                    }
                    _ => error,
                }
            })?;
            link(&input.path, &case.input)
        });
        made.with_context(|| {
            let failed = run.folder.join(FAILED_TRIES).metadata().map_or(0, |tally| tally.len());
            failure(generation.tries.get(failed as usize).map_or(&[], Vec::as_slice))
        })
    }

    /// Gives a case the `stored` input and answer in place of generated ones, if the input is valid.
    pub fn take_stored(&self, case: &Case, recipe: &Recipe, stored: &[PathBuf; 2]) -> Result<()> {
        let [input, answer] = [&stored[0], &stored[1]].map(std::path::absolute);
        let input = if recipe.generation.is_some() { input? } else { case.input.clone() };
        if recipe.generation.is_none() {
            let [own, stored] = [&input, &stored[0]].map(|file| self.cache.digest_of(file));
            ensure!(own? == stored?, "the stored answer is for another input");
        }
        let digest = self.cache.digest_of(&input)?;
        self.validate(case, &DigestedFile { path: input.clone(), digest })?;
        if let Some(place) = case.answer.as_ref().filter(|_| !recipe.keeps_stored_answer()) {
            link(&answer?, place)?;
        }
        if recipe.generation.is_some() { link(&input, &case.input) } else { Ok(()) }
    }

    /// Runs a generator and returns what it printed and wrote, or takes those files from the cache.
    /// If another generator is piped into this one, that one runs first. `place` is the path of the
    /// case's input: files that cannot be cached are kept beside it.
    fn generate(&self, generation: &Generation, place: &Path) -> Result<CachedFiles> {
        let generator = self.helper(HelperRole::Generator, &generation.generator)?;
        let output_of = |first: &Generation| input_of(first, &self.generate(first, place)?);
        let piped = generation.piped_from.as_deref().map(output_of).transpose()?;
        let (stdin, digest) = piped.as_ref().map(|file| (&*file.path, &file.digest)).unzip();
        let facts = ("input", &generation.tries, &generation.started_from, digest);
        self.product(&[generator], facts, place, |folder| {
            self.unless_too_slow(generator, || {
                runs::generate(self.runner, generator, generation, stdin, folder)
            })
        })
    }

    /// Finishes a case whose input exists: validates the input, and makes the answer as the recipe
    /// says. The input, and an answer that a program wrote, are checked against any checksums.
    fn complete(
        &self,
        case: &Case,
        recipe: &Recipe,
        input: &DigestedFile,
        generated_answer: Option<DigestedFile>,
    ) -> Result<()> {
        self.validate(case, input)?;
        self.verify("input", input, recipe.checksums.input.as_deref())?;
        let Some(place) = &case.answer else { return Ok(()) };
        let answer = match (&recipe.answering, generated_answer) {
            (AnswerSource::StoredOrNone, _) => return Ok(()),
            (_, Some(answer)) => answer,
            (AnswerSource::Reference(source), None) => self.solve(case, source, input, place)?,
            (AnswerSource::Empty, None) => return Ok(fs::write(place, "")?),
            (AnswerSource::Generator, None) => bail!("no solution is set to write its answer"),
        };
        self.verify("answer", &answer, recipe.checksums.answer.as_deref())?;
        link(&answer.path, place)
    }

    /// Validates an input with the validators or, if there are none, with the problem's declared
    /// input format. If the problem has neither, the only input that fails is a generator's empty
    /// standard output. A success is cached where possible.
    fn validate(&self, case: &Case, input: &DigestedFile) -> Result<()> {
        let (problem, validators) = (self.runner.problem, &self.runner.helpers()?.validators);
        if validators.is_empty() && problem.input_format.is_none() {
            let is_printed_empty =
                input.path.ends_with(PRINTED) && input.path.metadata()?.len() == 0;
            ensure!(!is_printed_empty, "it prints nothing");
            return Ok(());
        }
        let check = || {
            let clean = CleanFile::of(problem.text_rules.input(&input.path))?;
            self.runner.why_invalid(case, &clean.path)?.map_or(Ok(()), |why| bail!(why))
        };
        let Some(validators) = lasting_identities(validators) else { return check() };
        let rules = case.rules.identity_parts();
        let facts = (
            validators,
            &self.settings,
            rules.solution,
            rules.validators,
            self.attached_to(case)?,
            &input.digest,
        );
        self.check_once(("valid", facts), check)
    }

    /// Runs the reference solution `source` on `input` and returns its answer, or takes that answer
    /// from the cache. `place` is the path of the case's answer: a file that cannot be cached is
    /// kept beside it.
    fn solve(
        &self,
        case: &Case,
        source: &Source,
        input: &DigestedFile,
        place: &Path,
    ) -> Result<DigestedFile> {
        let (rules, reference) =
            (case.rules.identity_parts(), self.helper(HelperRole::Reference, source)?);
        let interactor = self.runner.helpers()?.method.interactor();
        let programs: Vec<_> = [reference].into_iter().chain(interactor).collect();
        let run_rules = (&self.settings, rules.solution, self.attached_to(case)?);
        let talk = interactor.map(|_| rules.checkers);
        let product =
            self.product(&programs, ("answer", run_rules, talk, &input.digest), place, |folder| {
                let unanswered = Case { input: input.path.clone(), answer: None, ..case.clone() };
                self.unless_too_slow(reference, || {
                    runs::solve(self.runner, reference, &unanswered, folder)
                })
            })?;
        product.file(ANSWER).context("its answer has vanished from the cache")
    }

    /// Checks that a file has the SHA-256 sum that `hash.json` promises, if it promises one. `what`
    /// names the file in the error.
    fn verify(&self, what: &str, file: &DigestedFile, promised: Option<&str>) -> Result<()> {
        let Some(promised) = promised else { return Ok(()) };
        self.check_once(("sum", &file.digest, promised), || {
            ensure!(
                sha256(&file.path)?.eq_ignore_ascii_case(promised),
                "the {what} is not the one that hash.json promises; if you meant to change it, renew or delete hash.json"
            );
            Ok(())
        })
    }

    /// Lists the extra files that are attached to a case, each with its digest.
    fn attached_to(&self, case: &Case) -> Result<Vec<(PathBuf, String)>> {
        let Some(folder) = &case.rules.files else { return Ok(Vec::new()) };
        let files = files_below(folder)?.into_iter();
        files.map(|file| Ok((file.clone(), self.cache.digest_of(&folder.join(file))?))).collect()
    }

    fn helper(&self, role: HelperRole, source: &Source) -> Result<&Helper> {
        let helper = self.helpers.get(&(role, source.path.clone()));
        let helper = helper.with_context(|| format!("{} was not built", source.path.display()))?;
        Ok(helper.as_ref().map_err(HelperFault::clone)?)
    }

    /// Calls `run`, which runs `helper`. If that helper has run out of time before, it returns the
    /// same error again instead.
    fn unless_too_slow(&self, helper: &Helper, run: impl FnOnce() -> Result<()>) -> Result<()> {
        if let Some(fault) = self.too_slow.lock().get(&helper.to_string()) {
            bail!(fault.clone());
        }
        run().inspect_err(|error| {
            if let Some(fault) = error.downcast_ref::<HelperFault>().filter(|it| it.is_timeout()) {
                self.too_slow.lock().insert(helper.to_string(), fault.clone());
            }
        })
    }

    /// Hashes `facts`, with cpjudge's version and the sandbox setting, into a cache key.
    fn key(&self, facts: impl Debug) -> blake3::Hash {
        hash_of(&(env!("CARGO_PKG_VERSION"), self.runner.problem.sandbox, facts))
    }

    /// Returns the files that `programs` produce, from the cache if possible. Otherwise it calls
    /// `fill` to write them into a folder. `facts` is everything else that the files depend on, and
    /// is part of the cache key.
    ///
    /// If cpjudge could not tell later whether one of the programs has changed, the shared cache is
    /// not used. The files then go in a temporary folder beside `place`, the path of the case's
    /// file.
    fn product(
        &self,
        programs: &[&Helper],
        facts: impl Debug,
        place: &Path,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<CachedFiles> {
        let temporary = self.cache.within(&place.with_file_name("made"));
        let (cache, identities) = match lasting_identities(programs.iter().copied()) {
            Some(identities) => (self.cache, identities),
            None => {
                (&temporary, programs.iter().map(|it| (&it.name, &it.program.identity)).collect())
            }
        };
        let key = self.key((identities, facts));
        let mut locks = self.locks.lock();
        let turn = locks.entry(key).or_default().clone();
        drop(locks);
        let _turn = turn.lock();
        cache.product(key, fill)
    }

    /// Runs `check`, unless the cache notes that it has already succeeded for the same `facts`.
    fn check_once(&self, facts: impl Debug, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let key = self.key(facts);
        if self.cache.note::<()>(key).is_none() {
            check()?;
            self.cache.write_note(key, &())?;
        }
        Ok(())
    }
}

/// Returns each helper's name and lasting identity, a digest of all the code that the helper runs.
/// Returns `None` if any helper lacks such a digest.
fn lasting_identities<'a>(
    helpers: impl IntoIterator<Item = &'a Helper>,
) -> Option<Vec<(&'a String, &'a String)>> {
    helpers.into_iter().map(|it| Some((&it.name, it.program.lasting_identity.as_ref()?))).collect()
}

/// Picks the case's input from among the files that a generator printed or wrote.
fn input_of(generation: &Generation, run: &CachedFiles) -> Result<DigestedFile> {
    if let Some(objection) = (generation.objection)(&run.folder.join(written(""))) {
        bail!(objection);
    }
    let found = generation.input.iter().find_map(|made| match made {
        GeneratorOutput::Printed => run.file(PRINTED),
        GeneratorOutput::File(name) => run.file(&written(name)),
    });
    found.with_context(|| match generation.input.first() {
        Some(GeneratorOutput::File(name)) => format!("it writes no file called {name}"),
        _ => "it writes no input".into(),
    })
}

/// Makes `place` a link to `target`, replacing any file that is there.
fn link(target: &Path, place: &Path) -> Result<()> {
    _ = fs::remove_file(place);
    files::link(target, place)
}

fn sha256(file: &Path) -> Result<String> {
    let (mut reader, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(file)?), Sha256::new());
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
