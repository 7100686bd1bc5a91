//! An input as lines of words.

pub struct Line<'a> {
    pub words: Vec<&'a str>,
    /// Where it starts in the text.
    pub offset: usize,
    pub follows_blank: bool,
}

/// Those that are not empty.
pub fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut offset, mut follows_blank) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        let is_blank = words.is_empty();
        if !is_blank {
            lines.push(Line { words, offset, follows_blank });
        }
        (offset, follows_blank) = (offset + line.len(), is_blank);
    }
    lines
}
