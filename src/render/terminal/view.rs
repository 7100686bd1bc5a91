/// Where the text will be read, and how much of it is wanted.
#[derive(Clone, Copy)]
pub struct View {
    pub width: usize,
    /// Without colour, differences are marked with carets.
    pub colour: bool,
    pub verbose: bool,
}

impl View {
    /// For text inside other formats.
    pub const EMBEDDED: Self = Self { width: 100, colour: false, verbose: false };

    /// A limit that `-v` lifts.
    pub(super) fn at_most(self, usual: usize) -> usize {
        if self.verbose { usize::MAX } else { usual }
    }
}
