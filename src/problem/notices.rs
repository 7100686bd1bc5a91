//! What was noticed while a problem was found and loaded.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Worth knowing, but everything was judged.
    Advice,
    /// Something that looks like a solution was left out. It does not matter if others are named.
    MissedSolution,
    /// Something else that looks like part of the problem was left out. That is a warning for a
    /// person, and an error for a run that guards a repository.
    Gap,
    /// The run cannot be trusted.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Notice {
    pub text: String,
    pub weight: Weight,
}

#[derive(Clone, Debug, Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn add(&mut self, weight: Weight, text: impl Into<String>) {
        self.0.push(Notice { text: text.into(), weight });
    }

    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// For a run of named solutions, in which no other solution is missed.
    pub(super) fn forgive_missed_solutions(&mut self) {
        for notice in &mut self.0 {
            if notice.weight == Weight::MissedSolution {
                notice.weight = Weight::Advice;
            }
        }
    }

    pub fn warnings_and_errors(&self, strict: bool) -> (Vec<String>, Vec<String>) {
        let (mut warnings, mut errors) = (Vec::new(), Vec::new());
        for Notice { text, weight } in &self.0 {
            let is_error = match weight {
                Weight::Advice => false,
                Weight::MissedSolution | Weight::Gap => strict,
                Weight::Error => true,
            };
            if is_error { &mut errors } else { &mut warnings }.push(text.clone());
        }
        (warnings, errors)
    }
}
