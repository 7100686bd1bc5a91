//! Guesses the structure of an input: which numbers announce how many of what.
//!
//! It is read once, from the original, where a count rarely matches a length by chance.

use std::ops::Range;

/// A stretch of the input's bytes.
pub type Span = Range<usize>;

/// A header holds at most this many numbers. A longer line is data.
const HEADER_WIDTH: usize = 4;

pub struct Line {
    /// With its line feed.
    pub span: Span,
    pub tokens: Vec<Span>,
}

/// Things that can be dropped one by one: tests, lines, tokens, columns or characters.
pub struct List {
    /// The token that goes down by one for each dropped item.
    pub count: Option<Span>,
    pub items: Vec<Vec<Span>>,
}

/// A header's number, and later ones that never exceed it and so may be indices or vertices.
pub type Bound = (Span, Vec<Span>);

pub fn lines(text: &[u8]) -> Vec<Line> {
    let mut start = 0;
    let line = |bytes: &[u8]| {
        let span = start..start + bytes.len();
        let mut tokens = Vec::new();
        for run in bytes.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
            tokens.extend((!run[0].is_ascii_whitespace()).then_some(start..start + run.len()));
            start += run.len();
        }
        Line { span, tokens }
    };
    text.split_inclusive(|byte| *byte == b'\n').map(line).collect()
}

/// Only in its usual spelling: `007` is a string.
pub fn integer(token: &[u8]) -> Option<i64> {
    str::from_utf8(token)
        .ok()?
        .parse::<i64>()
        .ok()
        .filter(|number| number.to_string().as_bytes() == token)
}

/// Outer lists come before those inside them.
pub fn read(text: &[u8], lines: &[Line]) -> (Vec<List>, Vec<Bound>) {
    let lines: Vec<_> = lines.iter().filter(|line| !line.tokens.is_empty()).collect();
    let mut reader = Reader { text, lists: Vec::new(), headers: Vec::new(), bounds: Vec::new() };
    match reader.tests(&lines) {
        Some(tests) => {
            let items =
                tests.iter().map(|test| test.iter().map(|line| line.span.clone()).collect());
            reader.add(Some(&lines[0].tokens[0]), items);
            tests.iter().for_each(|test| reader.block(test));
        }
        None => reader.block(&lines),
    }
    if reader.lists.iter().all(|list| list.count.is_none()) && lines.len() > HEADER_WIDTH {
        reader.lists.insert(
            0,
            List { count: None, items: lines.iter().map(|line| vec![line.span.clone()]).collect() },
        );
    }
    (reader.lists, reader.bounds)
}

struct Reader<'a> {
    text: &'a [u8],
    lists: Vec<List>,
    /// The first numbers of the current test.
    headers: Vec<(Span, usize)>,
    bounds: Vec<Bound>,
}

type Lines<'a> = &'a [&'a Line];

impl Reader<'_> {
    fn count(&self, token: &Span) -> Option<usize> {
        integer(&self.text[token.clone()])?.try_into().ok()
    }

    fn add(&mut self, count: Option<&Span>, items: impl Iterator<Item = Vec<Span>>) {
        self.lists.push(List { count: count.cloned(), items: items.collect() });
    }

    /// T, and then T tests: each has a fixed number of lines, plus those that its header announces.
    fn tests<'l>(&self, lines: Lines<'l>) -> Option<Vec<Lines<'l>>> {
        let (first, body) = lines.split_first()?;
        let count =
            self.count(&first.tokens[0]).filter(|count| first.tokens.len() == 1 && *count > 0)?;
        if body.len() <= count {
            return None;
        }
        let split = |(announcers, fixed): (usize, usize)| {
            let (mut rest, mut tests) = (body, Vec::new());
            while let Some(header) =
                rest.first().filter(|header| header.tokens.len() == body[0].tokens.len())
            {
                let mut announced = (0..3).filter(|bit| announcers >> bit & 1 == 1);
                let length = announced.try_fold(fixed, |sum, bit| {
                    sum.checked_add(self.count(header.tokens.get(bit)?)?)
                })?;
                tests.push(rest.split_off(..length).filter(|test| !test.is_empty())?);
            }
            (rest.is_empty() && tests.len() == count).then_some(tests)
        };
        let templates = (1..8).flat_map(|announcers| (0..5).map(move |fixed| (announcers, fixed)));
        templates.chain([(0, body.len() / count)]).find_map(split)
    }

    /// Header lines, and the arrays, rows and grids that their numbers announce.
    fn block(&mut self, mut lines: Lines) {
        let mut counts: Vec<(Span, usize)> = Vec::new();
        self.headers.clear();
        while let Some(line) = lines.first() {
            let is_first_array = counts
                .first()
                .is_some_and(|(_, n)| *n != lines.len() && self.cells(line, *n).is_some());
            let used = if is_first_array { None } else { self.rows(lines, &mut counts) };
            let used = used.or_else(|| self.arrays(lines, &mut counts)).unwrap_or_else(|| {
                let header = self
                    .lone_line(line)
                    .iter()
                    .filter_map(|token| Some((token.clone(), self.count(token)?)));
                counts.extend(header);
                if self.headers.is_empty() {
                    self.headers.clone_from(&counts);
                }
                counts.drain(..counts.len().saturating_sub(2 * HEADER_WIDTH));
                1
            });
            lines = &lines[used..];
        }
    }

    /// Takes what a line holds by itself, and gives the tokens that may announce later lines.
    fn lone_line<'l>(&mut self, line: &'l Line) -> &'l [Span] {
        let tokens = &line.tokens[..];
        let announces_rest = |place: &usize| {
            tokens.len() > place + 3
                && self.count(&tokens[*place]) == Some(tokens.len() - place - 1)
        };
        if let Some(place) = (0..2).find(announces_rest) {
            self.add(
                Some(&tokens[place]),
                tokens[place + 1..].iter().map(|token| vec![token.clone()]),
            );
            return &tokens[..place];
        }
        if tokens.len() > HEADER_WIDTH {
            self.add(None, tokens.iter().map(|token| vec![token.clone()]));
            return &[];
        }
        for word in tokens.iter().filter(|token| token.len() > HEADER_WIDTH) {
            if !str::from_utf8(&self.text[word.clone()])
                .is_ok_and(|word| word.len() < 20 && word.parse::<f64>().is_ok())
            {
                self.add(None, word.clone().map(|byte| std::iter::once(byte..byte + 1).collect()));
            }
        }
        tokens
    }

    /// A line as `width` tokens, or as a string of that many characters.
    fn cells(&self, line: &Line, width: usize) -> Option<Vec<Span>> {
        match &line.tokens[..] {
            _ if width < 2 => None,
            tokens if tokens.len() == width => Some(tokens.to_vec()),
            [word] if word.len() == width => {
                let text = &self.text[word.clone()];
                let is_string = integer(text).is_none()
                    || width > 18
                    || (width > 2 && text.iter().all(|b| b"01".contains(b)));
                is_string.then(|| word.clone().map(|byte| byte..byte + 1).collect())
            }
            _ => None,
        }
    }

    fn columns(&self, lines: Lines, width: usize) -> Option<Vec<Vec<Span>>> {
        let rows = lines.iter().map(|line| self.cells(line, width)).collect::<Option<Vec<_>>>()?;
        Some(
            (0..width).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect(),
        )
    }

    /// Lines of n values each, whose columns go together; or n − 1, as for a tree's parents.
    fn arrays(&mut self, lines: Lines, counts: &mut Vec<(Span, usize)>) -> Option<usize> {
        let candidates = [0, 1].into_iter().flat_map(|less| {
            counts.iter().enumerate().map(move |(i, c)| (i, c.1.saturating_sub(less)))
        });
        let (index, width) =
            candidates.into_iter().find(|(_, width)| self.cells(lines[0], *width).is_some())?;
        let (count, value) = counts.remove(index);
        let run = lines.iter().take_while(|line| self.cells(line, width).is_some()).count();
        let is_shared = counts.iter().any(|other| {
            other.1 == value || (1..=run).contains(&other.1) && other.1 + 1 == lines.len()
        });
        let used = if is_shared { 1 } else { run };
        self.add(Some(&count), self.columns(&lines[..used], width)?.into_iter());
        Some(used)
    }

    fn find_bounds(&mut self, rows: Lines, own_count: &Span) {
        for column in 0..HEADER_WIDTH {
            let tokens: Vec<_> =
                rows.iter().filter_map(|row| row.tokens.get(column).cloned()).collect();
            let largest =
                tokens.iter().try_fold(0, |largest, token| Some(self.count(token)?.max(largest)));
            // A count of n − 1 edges bounds their ends; any other count has no say in its own rows.
            let bounds = |(token, value): &&(Span, usize)| {
                largest.is_some_and(|n| n <= *value) && (token != own_count || *value > rows.len())
            };
            self.bounds
                .extend(self.headers.iter().find(bounds).map(|(token, _)| (token.clone(), tokens)));
        }
    }

    /// n lines that reach the end, or as far as their width stays the same; or n − 1, as for a tree.
    fn rows(&mut self, lines: Lines, counts: &mut Vec<(Span, usize)>) -> Option<usize> {
        if counts.is_empty() {
            return None;
        }
        let limit = counts.iter().map(|count| count.1).max()?.saturating_add(1);
        let run = lines
            .iter()
            .take(limit)
            .take_while(|line| line.tokens.len() == lines[0].tokens.len())
            .count();
        let is_grid = |index: usize, length| {
            counts[index + 1..].iter().position(|c| self.columns(&lines[..length], c.1).is_some())
        };
        let with_value = |value: usize, length: usize| {
            let fitting = || (0..counts.len()).filter(|index| counts[*index].1 == value);
            let index = fitting()
                .find(|index| is_grid(*index, length).is_some())
                .or(fitting().next_back())?;
            Some((index, length))
        };
        let leaves_another = || {
            let mut lengths = counts
                .iter()
                .map(|count| count.1)
                .filter(|n| (1..=run).contains(n) && *n < lines.len());
            let length = lengths.find(|n| {
                counts.iter().filter(|other| other.1 == lines.len() - n).count()
                    > usize::from(2 * n == lines.len())
            })?;
            Some((counts.iter().position(|count| count.1 == length)?, length))
        };
        let (index, length) = with_value(lines.len(), lines.len())
            .or_else(|| with_value(lines.len() + 1, lines.len()).filter(|_| lines.len() > 1))
            .or_else(|| with_value(run, run).filter(|_| run > 1))
            .or_else(leaves_another)
            .or_else(|| with_value(run + 1, run).filter(|_| run > 1))?;
        let (rows, width) =
            (&lines[..length], is_grid(index, length).map(|offset| index + 1 + offset));
        let width = width.map(|width| counts.remove(width));
        let (count, value) = counts.remove(index);
        if width.is_none() {
            self.find_bounds(rows, &count);
        }
        let mut items: Vec<_> = rows.iter().map(|row| vec![row.span.clone()]).collect();
        let is_square = width.is_none()
            && value == length
            && (length >= HEADER_WIDTH || rows[0].tokens.len() == 1);
        let square = self.columns(rows, length).filter(|_| is_square);
        items
            .iter_mut()
            .zip(square.iter().flatten())
            .for_each(|(row, column)| row.extend_from_slice(column));
        self.add(Some(&count), items.into_iter());
        if let Some((count, width)) = width {
            self.add(Some(&count), self.columns(rows, width)?.into_iter());
        } else if square.is_none()
            && rows.iter().all(|row| self.count(&row.tokens[0]) == Some(row.tokens.len() - 1))
            && run < length
        {
            rows.iter().for_each(|row| {
                self.add(
                    Some(&row.tokens[0]),
                    row.tokens[1..].iter().map(|token| vec![token.clone()]),
                )
            });
        }
        Some(length)
    }
}
