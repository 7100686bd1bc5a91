//! Recognises a round, which is several problems in one folder, and narrows it to one problem. For
//! example, `a.cpp` goes with `a1.in`, and `b.cpp` with `b1.in`.

use super::case_set::{CaseSet, SAVED_FOLDERS};
use super::sources::solution::Solution;
use crate::files::stem_of;
use crate::model::Doubt;
use std::collections::BTreeSet;
use std::path::Path;

const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];
/// The words that may stand between a problem's name and a case's number in the name of a case, as
/// `input` does in `a_input0`.
const CASE_WORDS: [&str; 5] = ["input", "in", "sample", "example", "test"];

/// Words that are never taken for a problem's name when guessing whether a folder holds several
/// problems. For example, `small.cpp` and `small1.in` more likely belong to a subtask.
const GROUP_WORDS: &[&str] = &[
    "small", "medium", "large", "big", "easy", "hard", "sample", "secret", "sub", "subtask",
    "group", "random", "brute", "naive", "slow", "fast",
];

/// Says whether a loaded problem is all that its folder holds, one or several of the problems that
/// share the folder, or a group of a library's tests.
#[derive(Clone, Debug, Default)]
pub enum Extent {
    /// The folder holds just this problem.
    #[default]
    Whole,
    /// The problem of this name in a round.
    Part(String),
    /// Several problems of a round, each of which has to be loaded by itself.
    Parts(Vec<String>),
    /// The tests of a library that share a problem, which has this path in reports.
    OfLibrary(String),
}

impl Extent {
    /// Whether this is several problems that would all get a case of this name, because it starts
    /// with none of their names.
    pub fn would_share(&self, case: &str) -> bool {
        matches!(self, Self::Parts(names) if !names.iter().any(|it| begins_with(&label(case), it)))
    }

    /// Returns the problem's name, such as `a`, if it is one of several problems that share a
    /// folder.
    pub fn part(&self) -> Option<&str> {
        match self {
            Self::Part(name) => Some(name),
            Self::Whole | Self::Parts(_) | Self::OfLibrary(_) => None,
        }
    }
}

/// The problems that share one folder. Cases and solutions are matched to them by name.
pub struct Round {
    /// The names of the problems, in lower case.
    names: BTreeSet<String>,
    /// Whether only the names of the files suggest that the folder is a round.
    is_guessed: bool,
}

impl Round {
    /// Returns a round of the problems `names`, for a folder whose files say which source each case
    /// is for. Unlike a round that is guessed from file names, it gets no doubt about being a
    /// guess.
    pub fn stated(names: BTreeSet<String>) -> Self {
        Self { names, is_guessed: false }
    }

    /// Returns the round of the `stated` problems and those of a `guess`, or `None` if there are none.
    pub fn joining(stated: BTreeSet<String>, guess: Option<Self>) -> Option<Self> {
        match guess.filter(|guess| !guess.names.is_subset(&stated)) {
            Some(guess) => Some(Self { names: &guess.names | &stated, is_guessed: true }),
            None => (!stated.is_empty()).then(|| Self::stated(stated)),
        }
    }

    /// Guesses from file names that a folder holds several problems, as when `a.cpp` goes with
    /// `a1.in` and `b.cpp` with `b1.in`. Returns `None` unless the names clearly say so, because a
    /// wrong guess would judge a solution on only some of its cases.
    pub fn of<'a>(case_set: &CaseSet, sources: impl Iterator<Item = &'a Path>) -> Option<Self> {
        let stems: BTreeSet<_> = sources.map(stem).collect();
        let is_claimed = |name: &str| stems.iter().any(|stem| begins_with(stem, name));
        let mut names = BTreeSet::new();
        for case in case_set.cases() {
            let name = problem_name(&label(&case.name), &stems);
            let is_small_number = name.len() < 3 && !name.contains(char::is_alphabetic);
            // Later letters, as in n4.in or t1.in, more often stand for something else.
            let is_unsolved = (is_letter(&name) && name.starts_with(|c| c <= 'm'))
                || (label(&case.name).ends_with('/') && is_number_and_letter(&name));
            let is_group =
                GROUP_WORDS.contains(&name.trim_end_matches(|c: char| !c.is_alphabetic()));
            if (is_claimed(&name) && !is_small_number && !is_group) || is_unsolved {
                names.insert(name);
            }
        }
        // `a_big` is a case of `a`, even if there is an a_big.cpp.
        let all = names.clone();
        names.retain(|name| {
            is_letter(name) || !all.iter().any(|other| other != name && begins_with(name, other))
        });
        let round = Self { names, is_guessed: true };
        let is_clear = round.names.iter().all(|name| is_letter(name))
            || case_set.cases().iter().all(|case| round.owner(&label(&case.name)).is_some());
        (is_clear && round.names.len() > 1 && round.names.iter().any(|name| is_claimed(name)))
            .then_some(round)
    }

    /// Returns a doubt if the round is guessed and `sources` solve only one of its problems. The
    /// folder may then really hold a single problem, and the cases of the supposed others would
    /// wrongly be left out.
    pub fn doubt<'a>(&self, sources: impl Iterator<Item = &'a Path>) -> Option<Doubt> {
        let solved: BTreeSet<_> = sources.filter_map(|source| self.owner(&stem(source))).collect();
        let others: Vec<_> =
            self.names.iter().filter(|name| !solved.contains(name)).cloned().collect();
        (self.is_guessed && solved.len() == 1 && !others.is_empty())
            .then(|| Doubt::CasesOfUnsolvedProblems(others.join(", ")))
    }

    /// Returns the name of the problem that a case or a source belongs to, given its lower-case
    /// name as `label`. That is the longest problem name that `label` begins with. Failing that, in
    /// a stated round, it is the only problem whose letter is the first word of `label`.
    pub fn owner(&self, label: &str) -> Option<&String> {
        let named = self.names.iter().filter(|name| begins_with(label, name));
        named.max_by_key(|name| name.len()).or_else(|| {
            let has_letter =
                |name: &&String| letter_of(name).is_some_and(|it| begins_with_word(label, it));
            let mut by_letter = self.names.iter().filter(has_letter).filter(|_| !self.is_guessed);
            by_letter.next().filter(|_| by_letter.next().is_none())
        })
    }

    pub fn names(&self) -> &BTreeSet<String> {
        &self.names
    }

    fn problem_of(&self, solution: &Solution) -> Option<&String> {
        self.owner(&stem(solution.path()?))
    }

    /// Removes the cases and solutions of all problems but one: `wanted`, or else the only one that
    /// has solutions. Shared cases are kept. If no single problem is meant, nothing is removed, and
    /// the result lists the problems that have solutions, or is [`Extent::Whole`] if none has.
    pub fn narrow(
        &self,
        wanted: Option<&str>,
        case_set: &mut CaseSet,
        solutions: &mut Vec<Solution>,
        doubts: &mut Vec<Doubt>,
    ) -> Extent {
        let solved: BTreeSet<_> =
            solutions.iter().filter_map(|solution| self.problem_of(solution)).collect();
        let first = solved.first().map(|name| name.as_str());
        let name = match (wanted, first) {
            (Some(name), _) => name,
            (None, None) => return Extent::Whole,
            (None, Some(name)) if solved.len() == 1 => name,
            (None, Some(_)) => return Extent::Parts(solved.into_iter().cloned().collect()),
        };
        if first == Some(name) && !solutions.iter().any(|solution| solution.named) {
            self.note_the_unmatched(&solved, solutions, doubts);
        }
        // A case that belongs to no problem is every problem's, and so is such a named solution.
        let all = case_set.cases().len();
        case_set.retain(|case| self.owner(&label(&case.name)).is_none_or(|owner| owner == name));
        doubts.retain(|doubt| match doubt {
            Doubt::SampleConversation(file) | Doubt::UnusedHelper(_, file) => {
                self.owner(&stem(file)).is_none_or(|it| it == name)
            }
            _ => true,
        });
        doubts.extend(self.is_guessed.then_some(Doubt::RoundByNames(case_set.cases().len(), all)));
        solutions
            .retain(|solution| self.problem_of(solution).map_or(solution.named, |own| own == name));
        Extent::Part(name.into())
    }

    /// Adds doubts about the solutions that belong to no problem, and the problems with no
    /// solution.
    fn note_the_unmatched(
        &self,
        solved: &BTreeSet<&String>,
        solutions: &[Solution],
        doubts: &mut Vec<Doubt>,
    ) {
        for solution in solutions.iter().filter(|solution| self.problem_of(solution).is_none()) {
            doubts.push(Doubt::SourceWithoutCases(solution.name.clone()));
        }
        let unsolved: Vec<_> =
            self.names.iter().filter(|name| !solved.contains(name)).cloned().collect();
        if !unsolved.is_empty() {
            doubts.push(Doubt::CasesWithoutSource(unsolved.join(", ")));
        }
    }
}

/// Whether all the cases that cpjudge has not saved itself lie in folders that are named like a
/// site's problems, such as `1850A/`. Only that makes a round of a folder that has `solutions/`,
/// whose sources are otherwise variants of one solution.
pub fn has_folder_for_each_problem(case_set: &CaseSet) -> bool {
    let mut labels = given_labels(case_set).peekable();
    labels.peek().is_some()
        && labels.all(|it| it.strip_suffix('/').is_some_and(is_number_and_letter))
}

/// Returns the letter with which a problem's name starts, such as `a` for `a_two_sums`.
pub fn letter_of(name: &str) -> Option<&str> {
    name.split(SEPARATORS).next().filter(|word| is_letter(word))
}

/// Returns the problem's name that all the cases' names suggest, such as `a` for `a1` and `a2`.
/// Cases that cpjudge has saved itself do not count.
pub fn shared_problem_name(case_set: &CaseSet) -> Option<String> {
    let names = given_labels(case_set).map(|label| problem_name(&label, &BTreeSet::new()));
    let mut names: BTreeSet<_> = names.collect();
    names.pop_first().filter(|name| names.is_empty() && !name.is_empty())
}

/// Returns the [`label`] of each case that cpjudge has not saved itself.
fn given_labels(case_set: &CaseSet) -> impl Iterator<Item = String> {
    let given = case_set.cases().iter().filter(|case| saved_name(&case.name).is_none());
    given.map(|case| label(&case.name))
}

/// Returns the rest of a case's name, if it lies in one of the [`SAVED_FOLDERS`].
pub fn saved_name(case: &str) -> Option<&str> {
    case.split_once('/').filter(|(folder, _)| SAVED_FOLDERS.contains(folder)).map(|(_, rest)| rest)
}

/// Returns a source's file stem in lower case.
fn stem(source: &Path) -> String {
    stem_of(source).to_lowercase()
}

/// Returns the part of a case's name that may show its problem, in lower case: the first folder
/// with its slash, or else the whole name. A leading `stress/` or `added/` is skipped.
pub fn label(case: &str) -> String {
    let name = saved_name(case).unwrap_or(case);
    name.split_inclusive('/').next().unwrap_or_default().to_lowercase()
}

/// Returns the problem's name that a case's name (`label`) suggests: `a` for `a1`, `a_1`,
/// `a_input0` and `a/`. `stems` are the sources' file names without extensions. If they include
/// `c1` but not `c`, the case `c1` gives `c1`.
fn problem_name(label: &str, stems: &BTreeSet<String>) -> String {
    if let Some(folder) = label.strip_suffix('/') {
        return folder.into();
    }
    let mut name =
        label.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(SEPARATORS);
    if let Some((start, word)) = name.rsplit_once(SEPARATORS)
        && CASE_WORDS.contains(&word)
    {
        name = start;
    }
    // With c1.cpp and no c.cpp, c1.in is not the first case of c.
    if stems.contains(label) && !stems.contains(name) { label } else { name }.into()
}

/// Whether a name is a contest's problem letter with an optional digit, such as `a` or `c2`.
fn is_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'1'..=b'9'])
}

/// Whether a name is a contest's number followed by a problem's letter up to `i`, such as `1850a`.
fn is_number_and_letter(name: &str) -> bool {
    let letter = name.trim_start_matches(|c: char| c.is_ascii_digit());
    letter != name && is_letter(letter) && letter.starts_with(|c| c <= 'i')
}

/// Whether `text` is `name`, or starts with `name` and a separator, as `a_two_sums` does with `a`.
pub fn begins_with_word(text: &str, name: &str) -> bool {
    text.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
}

/// Whether `text` starts with `name` as a whole word or number. So `a` begins `a2` and `a_brute`
/// but not `add`, and `c1` does not begin `c11`.
pub fn begins_with(text: &str, name: &str) -> bool {
    let Some(rest) = text.strip_prefix(name).filter(|_| !name.is_empty()) else { return false };
    let goes_on_counting = name.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
    !rest.starts_with(char::is_alphabetic) && !goes_on_counting
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Source;
    use crate::problem::case_set::{Case, Store};

    /// The cases that the first source gets when it is named.
    fn cases_of(sources: &str, cases: &str) -> String {
        let solution = |name: &str| {
            Solution::new(name.into(), Source::at(Path::new(name)), Default::default())
        };
        let sources: Vec<_> = sources.split(' ').map(solution).collect();
        let cases = cases.split(' ').map(|name| Case::new(name, Path::new(""), None)).collect();
        let mut case_set = CaseSet::new(cases, Store::Package, String::new());
        if let Some(round) = Round::of(&case_set, sources.iter().filter_map(Solution::path)) {
            round.narrow(None, &mut case_set, &mut sources[..1].to_vec(), &mut Vec::new());
        }
        case_set.cases().iter().map(|case| &*case.name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_source_takes_the_cases_that_are_named_after_it() {
        for (sources, cases, own) in [
            ("a.c b.c", "a1 a2 b1", "a1 a2"),
            ("a.c", "A_1 A_input0 a-sample-1 B_1", "A_1 A_input0 a-sample-1"),
            (
                "B.c a.c",
                "a/1 b/1 b/big stress/a-seed-1 stress/b-seed-2",
                "b/1 b/big stress/b-seed-2",
            ),
            ("a.c a2.c a_big.c b.c", "a1 a2 a_big b1 1 edge", "a1 a2 a_big 1 edge"),
            ("a_brute.py a.c b.c", "a1 b1", "a1"),
            ("c1.c c2.c", "c1_1 c1_2 c2_1", "c1_1 c1_2"),
            ("c1.c c2.c", "c1 c2", "c1"),
            ("paint.c fence.c", "paint1 paint2 fence1", "paint1 paint2"),
            ("1A.c", "1A/1 1A/2 4A/1 stress/4a-wrong", "1A/1 1A/2"),
            ("1001.c 1002.c", "1001_1 1002_1", "1001_1"),
        ] {
            assert_eq!(cases_of(sources, cases), own, "{sources}");
        }
    }

    #[test]
    fn variants_share_all_their_cases() {
        for (sources, cases) in [
            ("a.c b.c", "1 2"),
            ("1.c 2.c", "1 2"),
            ("1.c 2.c", "1_1 2_1"),
            ("fast.c slow.c", "fast slow sample1"),
            ("fast.c slow.c", "slow 1"),
            ("small.c large.c", "small/1 large/1"),
            ("sub1.c sub2.c", "sub1_1 sub2_1"),
            ("a.c", "a1 n4 t1 big1"),
            ("main.c", "a1 b1"),
            ("a.c b.c", "big/a big/b"),
            ("brute.c a.c b.c", "a1 b1"),
        ] {
            assert_eq!(cases_of(sources, cases), cases, "{sources}");
        }
    }
}
