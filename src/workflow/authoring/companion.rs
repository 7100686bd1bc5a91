//! Saves a problem that the Competitive Companion browser extension has sent as a config, the
//! samples and a copy of the user's template: in a new folder, or beside the round's other problems.

use super::init::write_new_files;
use super::placement::{FolderPattern, Labels};
use super::starter::Starter;
use crate::files::{entries, extension, name_of, read_text};
use crate::model::visible;
use crate::problem::{CONFIG_FILE, FileName, begins_with, config_of_problem, is_case_file};
use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use serde::Deserialize;
use std::path::{Path, PathBuf};

const MOST_SAMPLES: usize = 1000;

/// A problem as Competitive Companion sends it, in JSON.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionTask {
    name: String,
    /// The site and the contest, as `SITE - CONTEST`, or just the site.
    #[serde(default)]
    group: String,
    #[serde(default)]
    url: String,
    #[serde(default)]
    interactive: bool,
    /// The time limit in milliseconds.
    time_limit: Option<f64>,
    /// The memory limit in MiB.
    memory_limit: Option<f64>,
    tests: Vec<CompanionSample>,
    #[serde(default)]
    batch: Batch,
    #[serde(default)]
    input: IoChannel,
    #[serde(default)]
    output: IoChannel,
}

/// A sample from the problem's statement: an input and its answer.
#[derive(Deserialize)]
struct CompanionSample {
    input: String,
    output: String,
}

/// The set of problems that the extension sends together, such as those of one contest.
#[derive(Default, Deserialize)]
pub struct Batch {
    /// An id that all the problems of the batch share.
    pub id: String,
    /// How many problems the batch has.
    pub size: usize,
}

/// Where the site wants the input read from or the output written to: a standard stream or a file.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct IoChannel {
    r#type: String,
    file_name: Option<String>,
}

impl IoChannel {
    /// Returns the name of the file that the site wants, if it gives a usable one.
    fn file(&self) -> Option<FileName> {
        self.file_name.as_ref().filter(|_| self.r#type == "file")?.parse().ok()
    }

    /// Whether the site wants a file instead of a standard stream, but its name is unknown: the
    /// site gives only a regular expression for it, or a name that cannot be used.
    fn has_unknown_file(&self) -> bool {
        matches!(&*self.r#type, "file" | "regex") && self.file().is_none()
    }
}

/// How `listen` lays problems out.
pub struct Layout {
    pub pattern: FolderPattern,
    /// Whether the last part of the pattern starts the names of files, and is not a folder.
    pub is_flat: bool,
    pub template: Option<Starter>,
}

/// A problem that `listen` has received, and where it is saved.
pub struct Received {
    /// The problem's folder or, in a flat layout, the path with which its files start.
    pub place: String,
    /// The path of the copy of the user's template, if one was made.
    pub source: Option<PathBuf>,
    /// How many samples the problem has.
    pub samples: usize,
    /// Whether the problem was saved now. If not, it was there already and is unchanged.
    pub is_new: bool,
    pub batch: Batch,
    /// What the user must still set up by hand, such as an interactor.
    pub advice: Option<String>,
}

impl Layout {
    /// Returns the path of the config of the problem at `place`.
    fn config(&self, place: &Path) -> PathBuf {
        match self.is_flat {
            true => place.with_file_name(config_of_problem(&name_of(place))),
            false => place.join(CONFIG_FILE),
        }
    }

    /// Returns the paths of the copy of the template, and of the samples without their numbers.
    fn source_and_samples(&self, place: &Path) -> (Option<PathBuf>, String) {
        let template = self.template.as_ref();
        match self.is_flat {
            true => (
                template.map(|it| place.with_added_extension(extension(&it.file_name))),
                place.display().to_string(),
            ),
            false => (
                template.map(|it| place.join(it.place())),
                place.join("cases/sample").display().to_string(),
            ),
        }
    }

    /// Whether nothing at `place` is in a new problem's way. In a flat layout a source may be there,
    /// as people make `a.cpp` before the round starts.
    fn is_free(&self, place: &Path) -> bool {
        if !self.is_flat {
            return place.symlink_metadata().is_err();
        }
        let files = entries(&Path::new(".").join(place.with_file_name(""))).unwrap_or_default();
        let is_its_case = |file: &PathBuf| {
            is_case_file(file) && begins_with(&name_of(file).to_lowercase(), &name_of(place))
        };
        !self.config(place).exists() && !files.iter().any(is_its_case)
    }

    /// Returns the place to try for a problem, after `taken` places have been found occupied. In a flat
    /// layout `a-2` would be read as the second case of `a`, so the problem's whole name is tried.
    fn place(&self, labels: &Labels, taken: usize) -> PathBuf {
        let wanted = PathBuf::from(self.pattern.folder(labels));
        match (self.is_flat, taken) {
            (_, 0) => wanted,
            (false, _) => format!("{}-{}", wanted.display(), taken + 1).into(),
            (true, 1) => wanted.with_file_name(labels.whole_name()),
            (true, _) => wanted.with_file_name(format!("{}-v{taken}", labels.whole_name())),
        }
    }
}

impl CompanionTask {
    /// Saves the problem as `layout` says, under a longer name if something else has the usual one.
    /// If the same problem was saved before, nothing is written. A failure leaves no half-written
    /// problem.
    pub fn save(self, layout: &Layout) -> Result<Received> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        ensure!(
            self.tests.len() <= MOST_SAMPLES,
            "a problem may have {MOST_SAMPLES} samples at most"
        );
        let _turn = ONE_AT_A_TIME.lock();
        let labels = Labels { name: &self.name, group: &self.group, url: &self.url };
        let config = format!("# {}\n{}", visible(&self.url), self.settings());
        let is_same_problem = |place: &PathBuf| {
            let old = read_text(&layout.config(place)).unwrap_or_default();
            config.lines().take(2).all(|line| old.lines().any(|known| known == line))
        };
        let mut places = (0..).map(|taken| layout.place(&labels, taken));
        let place = places.find(|it| layout.is_free(it) || is_same_problem(it)).unwrap_or_default();
        let is_new = !is_same_problem(&place);
        let source = if is_new { self.write(&place, &config, layout)? } else { None };
        let has_unknown_file = self.input.has_unknown_file() || self.output.has_unknown_file();
        let advice = match (self.interactive, has_unknown_file) {
            (true, _) => Some(format!(
                "it is interactive: `cpjudge init {} --with interactor` starts an interactor",
                place.display()
            )),
            (_, true) => Some(format!(
                "the site wants named files: set `input-file` and `output-file` in {}",
                layout.config(&place).display()
            )),
            _ => None,
        };
        let (place, samples) = (place.display().to_string(), self.tests.len());
        Ok(Received { place, source, samples, is_new, batch: self.batch, advice })
    }

    /// Writes the samples, the template and the config, or none of them. Returns the path of the copy
    /// of the template, if one is made.
    fn write(&self, place: &Path, config: &str, layout: &Layout) -> Result<Option<PathBuf>> {
        let (source, samples) = layout.source_and_samples(place);
        let source = source.filter(|path| !path.exists());
        let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        for (number, CompanionSample { input, output }) in (1..).zip(&self.tests) {
            let path = |extension: &str| format!("{samples}-{number}.{extension}").into();
            if self.interactive {
                // The solution's side of it is no answer, and the other side is no case's input.
                let text = format!("The solution reads:\n{input}\nThe solution writes:\n{output}");
                files.push((path("interaction"), text.into()));
            } else {
                files.push((path("out"), output.clone().into()));
                files.push((path("in"), input.clone().into()));
            }
        }
        files.extend(source.clone().zip(layout.template.as_ref().map(|it| it.content.clone())));
        files.push((layout.config(place), config.into()));
        write_new_files(&files).with_context(|| format!("cannot make {}", place.display()))?;
        Ok(source)
    }

    /// Returns the lines of the problem's config: its name, its limits, and its input and output
    /// files.
    fn settings(&self) -> String {
        let usable = |limit: Option<f64>| limit.filter(|limit| (1.0..=1e6).contains(limit));
        let file = |key: &str, channel: &IoChannel| {
            let name = channel.file().filter(|_| !self.interactive)?.0;
            Some(format!("{key} = {}\n", toml::Value::from(name)))
        };
        let lines = [
            Some(format!("name = {}\n", toml::Value::from(visible(&self.name)))),
            usable(self.time_limit).map(|ms| format!("time-limit = \"{}ms\"\n", ms.round())),
            usable(self.memory_limit).map(|mib| format!("memory-limit = \"{mib}MiB\"\n")),
            file("input-file", &self.input),
            file("output-file", &self.output),
        ];
        lines.into_iter().flatten().collect()
    }
}
