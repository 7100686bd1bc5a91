/// What a workflow tells whoever is watching, while it works.
pub enum Progress<'a> {
    /// The stages from here on belong to this one of many problems.
    Problem(&'a str),
    /// A stage begins. It has so many steps, if that is known.
    Stage(&'a str, Option<usize>),
    Step,
    /// The stage is over, and something else is about to use the screen.
    Done,
    /// An unexpected failure, as soon as it is known.
    Failure(&'a str),
}
