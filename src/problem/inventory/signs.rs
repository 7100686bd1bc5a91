//! Lists the names of files and folders by which each package format is recognised. A format's
//! loader reads the files; this table lets the inventory notice those that a loader would miss.

/// A format of packages that cpjudge can open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PackageFormat {
    Kattis,
    Polygon,
    LibraryChecker,
    Cms,
}

/// The names of files and folders that mean something in one package format. All paths are relative
/// to the package.
pub struct Signs {
    /// The files of which any one marks a folder as a package, subject to `beside`.
    pub markers: &'static [&'static str],
    /// The folders of which one must be there for a marker to count. This is empty unless other
    /// programs use the markers' names too.
    pub beside: &'static [&'static str],
    /// A file and a folder of cases that mark a package only if both are there.
    pub lesser_marker: Option<(&'static str, &'static str)>,
    /// Entries that only such a package has, and that change its verdicts.
    pub distinctive_entries: &'static [&'static str],
    /// Other entries that a package may lack, and that change its verdicts if it has them.
    pub optional: &'static [&'static str],
    /// The folder of solutions. Every source below it must be judged, or be named in a doubt.
    pub solutions: &'static str,
    /// The folders of cases. Every input and answer below them must be used, or be named in a
    /// doubt.
    pub cases: &'static [&'static str],
    /// The reason to give for a source or an input that is not judged, as the end of a sentence.
    pub unlisted: &'static str,
}

impl PackageFormat {
    /// All formats, in the order in which they are tried on a folder.
    pub const ALL: [Self; 4] = [Self::Kattis, Self::Polygon, Self::LibraryChecker, Self::Cms];

    /// Returns the names of files and folders by which this format is recognised.
    pub fn signs(self) -> Signs {
        match self {
            Self::Kattis => Signs {
                markers: &["problem.yaml", "generators/generators.yaml", "generators.yaml"],
                beside: &[],
                lesser_marker: Some(("domjudge-problem.ini", "data/secret")),
                distinctive_entries: &[
                    "output_validator",
                    "output_validators",
                    "domjudge-problem.ini",
                    ".timelimit",
                ],
                optional: &[
                    "input_validators",
                    "input_format_validators",
                    "include",
                    "submissions",
                    "submissions/submissions.yaml",
                ],
                solutions: "submissions",
                cases: &["data"],
                unlisted: "the format has no place for it",
            },
            Self::Polygon => Signs {
                markers: &["problem.xml"],
                beside: &[],
                lesser_marker: None,
                distinctive_entries: &[],
                optional: &[],
                solutions: "solutions",
                cases: &["tests"],
                unlisted: "problem.xml does not list it",
            },
            Self::LibraryChecker => Signs {
                markers: &["info.toml"],
                beside: &["gen", "sol"],
                lesser_marker: None,
                distinctive_entries: &["hash.json"],
                optional: &[],
                solutions: "sol",
                cases: &["gen"],
                unlisted: "info.toml does not list it",
            },
            Self::Cms => Signs {
                // The last two are known only to be refused.
                markers: &["task.yaml", "task.yaml.orig", "task.toml", "task.yml"],
                beside: &["gen", "sol", "input", "managers"],
                lesser_marker: None,
                distinctive_entries: &["gen/GEN", "gen/cases.gen"],
                optional: &["check", "cor", "sol"],
                solutions: "sol",
                cases: &["input", "output"],
                unlisted: "the task does not list it",
            },
        }
    }
}

impl Signs {
    /// Returns the names that matter when a package of this format is loaded: its `markers`, its
    /// `distinctive_entries` and its `optional` entries.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.markers, self.distinctive_entries, self.optional].into_iter().flatten().copied()
    }
}

/// Names that are never taken for misspellings, as they have a meaning of their own.
pub const NEVER_MISSPELLINGS: [&str; 4] =
    ["problems.yaml", "problems.yml", "generators", "checker"];
