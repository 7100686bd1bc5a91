//! Which files the compiler is sure to have read. Conditions are not evaluated, since the judge's
//! macros are unknown: a file counts as read only inside the branches in which it was included.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct History {
    /// The open branches, outermost first.
    branches: Vec<Branch>,
    branches_seen: usize,
    /// For each file, the innermost branch of each place where it was included.
    readings: HashMap<PathBuf, Vec<Option<usize>>>,
    /// The files that define or undefine each macro. `None` stands for an `#undef`.
    setters: HashMap<String, Vec<Option<PathBuf>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Taken {
    /// An include guard's: if it is not taken now, it was before.
    Always,
    Maybe,
    Never,
}

struct Branch {
    number: usize,
    taken: Taken,
}

impl History {
    pub fn open(&mut self, taken: Taken) {
        self.branches_seen += 1;
        self.branches.push(Branch { number: self.branches_seen, taken });
    }

    pub fn close(&mut self) {
        self.branches.pop();
    }

    pub fn is_dead(&self) -> bool {
        self.branches.iter().any(|branch| branch.taken == Taken::Never)
    }

    pub fn is_conditional(&self) -> bool {
        self.innermost_condition().is_some()
    }

    fn innermost_condition(&self) -> Option<usize> {
        let mut conditions = self.branches.iter().filter(|branch| branch.taken != Taken::Always);
        conditions.next_back().map(|branch| branch.number)
    }

    pub fn note_reading(&mut self, file: &Path) {
        let condition = self.innermost_condition();
        self.readings.entry(file.into()).or_default().push(condition);
    }

    pub fn may_have_read(&self, file: &Path) -> bool {
        self.readings.contains_key(file)
    }

    pub fn has_surely_read(&self, file: &Path) -> bool {
        let is_open = |number| self.branches.iter().any(|branch| branch.number == number);
        self.readings.get(file).into_iter().flatten().any(|condition| condition.is_none_or(is_open))
    }

    pub fn note_definition(&mut self, name: &str, file: &Path) {
        self.setters.entry(name.into()).or_default().push(Some(file.into()));
    }

    pub fn note_removal(&mut self, name: &str) {
        self.setters.entry(name.into()).or_default().push(None);
    }

    pub fn may_be_removed(&self, name: &str) -> bool {
        self.setters.get(name).is_some_and(|setters| setters.contains(&None))
    }

    /// Otherwise a guard with this macro may keep out a file that was never read.
    pub fn is_set_only_by(&self, name: &str, file: &Path) -> bool {
        self.setters.get(name).into_iter().flatten().all(|setter| setter.as_deref() == Some(file))
    }
}
