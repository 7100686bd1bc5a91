//! Makes an input smaller for as long as it keeps failing.

use super::shape::{self, Bound, Line, List, Span, integer};
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::time::Instant;

/// Failures are rarely monotonic among small numbers, so these are tried one by one.
const SMALL: u64 = 12;

#[derive(Clone)]
struct Edits {
    dropped: Vec<bool>,
    /// By the offset of the token that they replace.
    numbers: BTreeMap<usize, i64>,
}

struct Shrinker<'a> {
    text: &'a [u8],
    lines: &'a [Line],
    bounds: Vec<Bound>,
    /// With no validator to refuse it, a bold guess would make a false case.
    is_validated: bool,
    edits: Edits,
    tried: HashSet<blake3::Hash>,
    deadline: Instant,
    still_fails: &'a mut dyn FnMut(&[u8]) -> Result<bool>,
    successes: usize,
}

/// The last candidate that `still_fails` accepted is the result. Says whether it ended in time.
pub fn shrink(
    text: &[u8],
    is_validated: bool,
    deadline: Instant,
    still_fails: &mut dyn FnMut(&[u8]) -> Result<bool>,
) -> Result<bool> {
    let lines = shape::lines(text);
    let (mut lists, bounds) = shape::read(text, &lines);
    // Counts follow their lists, and the digits of a string are not a number.
    let counts = lists.iter().flat_map(|list| &list.count).map(|count| count.start);
    let cells = lists.iter().flat_map(|list| &list.items).flatten().filter(|span| span.len() == 1);
    let fixed: HashSet<_> = counts
        .chain(
            cells
                .filter(|cell| text.get(cell.end).is_some_and(u8::is_ascii_digit))
                .map(|cell| cell.start),
        )
        .collect();
    let edits = Edits { dropped: vec![false; text.len()], numbers: BTreeMap::new() };
    let mut shrinker = Shrinker {
        text,
        lines: &lines,
        bounds,
        is_validated,
        edits,
        tried: HashSet::new(),
        deadline,
        still_fails,
        successes: 0,
    };
    loop {
        let before = shrinker.successes;
        lists.iter_mut().try_for_each(|list| shrinker.thin_out(list))?;
        let tokens = lines.iter().flat_map(|line| &line.tokens);
        tokens
            .filter(|token| !fixed.contains(&token.start))
            .try_for_each(|token| shrinker.lower(token))?;
        if shrinker.successes == before || !shrinker.has_time() {
            return Ok(shrinker.has_time());
        }
    }
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn number(&self, token: &Span) -> Option<i64> {
        self.edits.numbers.get(&token.start).copied().or_else(|| integer(&self.text[token.clone()]))
    }

    /// Drops halves, then quarters, and so on down to single items. One item always stays.
    fn thin_out(&mut self, list: &mut List) -> Result<()> {
        list.items.retain(|item| item.iter().any(|span| !self.edits.dropped[span.end - 1]));
        let mut size = list.items.len();
        while size > 1 && self.has_time() {
            size = size.min(list.items.len()).div_ceil(2);
            // From the back, since later items tend to refer to earlier ones.
            let mut end = list.items.len();
            while end > 0 && self.has_time() {
                let chunk = end.saturating_sub(size)..end;
                end = chunk.start;
                let mut edits = self.edits.clone();
                list.items[chunk.clone()]
                    .iter()
                    .flatten()
                    .for_each(|span| edits.dropped[span.clone()].fill(true));
                edits.numbers.extend(list.count.iter().filter_map(|count| {
                    Some((count.start, self.number(count)? - chunk.len() as i64))
                }));
                if chunk.len() < list.items.len() && self.keep_if_failing(edits)? {
                    list.items.drain(chunk);
                }
            }
        }
        Ok(())
    }

    /// Moves a number towards zero; unvalidated, only as far as one.
    fn lower(&mut self, token: &Span) -> Result<()> {
        let Some(value) = self.number(token).filter(|_| !self.edits.dropped[token.start]) else {
            return Ok(());
        };
        let (mut low, mut high) = (u64::from(!self.is_validated), value.unsigned_abs());
        while low < high && self.has_time() {
            let guess = if low <= SMALL { low } else { low.midpoint(high) };
            let mut edits = self.edits.clone();
            edits.numbers.insert(token.start, guess as i64 * value.signum());
            if self.keep_if_failing(edits)? {
                high = guess;
            } else {
                low = guess + 1;
            }
        }
        Ok(())
    }

    /// Indices come down with the size that bounds them. A validator may show that they need not.
    fn keep_if_failing(&mut self, edits: Edits) -> Result<bool> {
        let value = |token: &Span| {
            edits.numbers.get(&token.start).copied().or_else(|| integer(&self.text[token.clone()]))
        };
        let mut clamped = edits.clone();
        for (bound, indices) in
            self.bounds.iter().filter_map(|(bound, indices)| Some((value(bound)?, indices)))
        {
            clamped.numbers.extend(
                indices
                    .iter()
                    .filter(|index| value(index) > Some(bound))
                    .map(|index| (index.start, bound)),
            );
        }
        Ok(self.try_edits(clamped)? || (self.is_validated && self.try_edits(edits)?))
    }

    fn try_edits(&mut self, edits: Edits) -> Result<bool> {
        let candidate = self.render(&edits);
        let fails = self.tried.insert(blake3::hash(&candidate)) && (self.still_fails)(&candidate)?;
        if fails {
            (self.edits, self.successes) = (edits, self.successes + 1);
        }
        Ok(fails)
    }

    fn render(&self, edits: &Edits) -> Vec<u8> {
        let mut text = Vec::new();
        for line in self.lines {
            let start = text.len();
            for token in &line.tokens {
                let before = text.len();
                match edits.numbers.get(&token.start).filter(|_| !edits.dropped[token.start]) {
                    Some(number) => text.extend(number.to_string().bytes()),
                    None => text.extend(
                        token
                            .clone()
                            .filter(|byte| !edits.dropped[*byte])
                            .map(|byte| self.text[byte]),
                    ),
                }
                text.extend((text.len() > before).then_some(b' '));
            }
            if text.len() > start {
                text.pop();
                text.push(b'\n');
            } else if line.tokens.is_empty() && !edits.dropped[line.span.start.saturating_sub(1)] {
                // An empty line goes with the line above it.
                text.push(b'\n');
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    /// Shrinks an input that fails for as long as it holds `needle`.
    fn shrunk(input: &str, needle: &str, is_validated: bool) -> String {
        let mut best = input.to_owned();
        let deadline = Instant::now() + Duration::from_secs(600);
        super::shrink(input.as_bytes(), is_validated, deadline, &mut |candidate| {
            let candidate = str::from_utf8(candidate)?;
            Ok(candidate.contains(needle).then(|| best = candidate.into()).is_some())
        })
        .unwrap();
        best
    }

    #[test]
    fn without_a_validator_indices_stay_in_range_and_above_zero() {
        assert_eq!(
            shrunk("5 3\n30 10 777 40 90\n2 4\n3 5\n4 4\n", "777", false),
            "1 1\n777\n1 1\n"
        );
        assert_eq!(shrunk("9 3\n7 8 50\n2 9 777\n3 4 60\n", "777", false), "1 1\n1 1 777\n");
    }

    #[test]
    fn counts_stay_right_in_the_usual_shapes() {
        for (input, needle, smallest) in [
            ("5\n3 1 777 4 9\n", "777", "1\n777\n"),
            ("5 1\n3 1 777 4 9\n", "777", "1 0\n777\n"),
            ("5 3 1 777 4 9\n", "777", "1 777\n"),
            ("3\n10 777 30\n40 50 60\n", "777", "1\n777\n0\n"),
            ("3 3\n10 777 30\n40 50 60\n", "777", "1 1\n777\n0\n"),
            ("3\n8 9\n777 5\n6 7\n", "777", "1\n777 0\n"),
            ("2\n8 9\n777 5\n", "777", "1\n777 0\n"),
            ("3\n2\n5 6\n3\n7 777 9\n1\n4\n", "777", "1\n1\n777\n"),
            ("2\n2\n5 6\n7 8\n3\n1 2\n777 3\n4 5\n", "777", "1\n1\n777 0\n"),
            ("1\n3\n7 777 9\n", "777", "1\n1\n777\n"),
            ("2 3\n...\n.#.\n", "#", "1 1\n#\n"),
            ("3\n...\n.#.\n...\n", "#", "1\n#\n"),
            ("6\nabcxef\n", "x", "1\nx\n"),
            ("5\n10100\n", "\n1", "1\n1\n"),
            ("9 4\n1 2\n2 777\n3 4\n5 6\n", "777", "0 1\n0 777\n"),
            ("5\n1 2\n2 777\n3 4\n4 5\n", "777", "2\n0 777\n"),
            ("4\n5 6 7 8\n3\n1 2\n2 777\n3 4\n", "777", "1\n0\n1\n0 777\n"),
            ("3\n2 5 6\n3 7 777 9\n1 4\n", "777", "1\n1 777\n"),
            ("20 30\n40 50\n60 777\n80 90\n11 12\n13 14\n", "777", "0 777\n"),
            ("-500 777\n", "777", "0 777\n"),
        ] {
            assert_eq!(shrunk(input, needle, true), smallest, "{input:?}");
        }
    }
}
