//! This module writes the part of an inferred format that describes a repeated block. It decides
//! whether the block is a grid, a graph, queries of several kinds, or a plain `repeat`.

use super::column::ColumnRole;
use super::describe::{Writer, tests_in};
use super::evidence::{chance_of_all, is_sure};
use super::fields::ColumnPosition;
use super::graphs::Pairs;
use super::matched_lines::{self, ColumnValue, MatchedLine, groups, integers};
use super::properties::chance_of_distinct;
use super::shape::{MOST_KINDS, Shape, Size, Slot};
use super::text;
use crate::input::graph::GraphKind;
use crate::input::rules::is_symmetric;
use crate::input::spelling::integer;
use std::collections::BTreeMap;

impl<'a> Writer<'a> {
    /// Writes the description of a block `body` that is repeated `size` times: as a grid, a graph
    /// or a `repeat`. `before` holds the shapes that precede it at the same level.
    pub fn repeat(&mut self, size: Size, body: &[Shape], before: &[Shape]) {
        let first_rows = self.matched_lines.at(first_slot(body));
        let count =
            self.context.size(size, first_rows.chunk_by(|a, b| a.list == b.list).map(<[_]>::len));
        let is_test = self.is_test(body);
        if let [row @ Shape::Row { .. }] = body
            && !is_test
            && let Some(line) =
                self.grid(row, &count, size).or_else(|| self.graph(row, &count, size, before))
        {
            return self.line(&line);
        }
        let kinds = if let [row] = body { self.kinds(row) } else { None };
        let is_distinct = matches!(body, [Shape::Row { singles: 2.., array: None, .. }])
            && kinds.is_none()
            && !is_test
            && self.has_distinct_rows(first_rows);
        self.line(&format!("repeat {count}{}", if is_distinct { " distinct" } else { "" }));
        // The number of tests does not bound the values inside a test.
        if is_test {
            self.context.known.clear();
            self.context.lines_are_tests = body.len() == 1;
        }
        self.depth += 1;
        match kinds {
            Some(kinds) => kinds
                .into_iter()
                .for_each(|(tag, rows)| self.kind(first_slot(body), tag, &rows, size)),
            // Iterations that have lists of their own are tests, whose first numbers are headers.
            None => self.block(
                body,
                Some(size).filter(|_| {
                    body.iter().all(|shape| matches!(shape, Shape::Row { array: None, .. }))
                        && (!is_test || body.len() == 1)
                }),
            ),
        }
        self.depth -= 1;
    }

    /// Whether the repeated block `body` is one whole test, in an input that is a count of tests
    /// followed by the tests. If `body` is a single shape, it must be a row with no array and no
    /// tag, and the answers must have a line for each such row.
    pub fn is_test(&self, body: &[Shape]) -> bool {
        let is_answered = |row: &Shape| {
            self.context.weak_properties.evidence.answers_each_line
                && matches!(row, Shape::Row { array: None, .. })
                && self.kinds(row).is_none()
        };
        tests_in(self.all) == Some(body) && (body.len() > 1 || body.iter().all(is_answered))
    }

    /// Whether to declare a `repeat` as `distinct`. In the examples, `rows`, no list may have the
    /// same row twice. If that may be chance and a permissive format was asked for, the answer is
    /// false.
    fn has_distinct_rows(&mut self, rows: &[MatchedLine]) -> bool {
        let whole: Vec<_> = rows
            .iter()
            .map(|row| ColumnValue {
                value: &row.line.words,
                place: row.place,
                group: row.list,
                index: row.iteration.into(),
            })
            .collect();
        let largest = rows
            .iter()
            .flat_map(|row| &row.line.words)
            .filter_map(|word| integer(word))
            .max()
            .unwrap_or(1)
            .max(2);
        let chance =
            chance_of_distinct(&whole, (largest as f64).powi(rows[0].line.words.len() as i32));
        chance.is_some_and(|chance| {
            self.context.weak_properties.keeps_habit(chance, "rows distinct".into())
        })
    }

    /// Returns the declaration of a grid, such as `g[n][m]: ".#"`, if the repeated `row` is an
    /// array or a string of known width. `size` is the number of rows, and `count` is that number
    /// as text, such as `n`.
    fn grid(&mut self, row: &Shape, count: &str, size: Size) -> Option<String> {
        let &Shape::Row { slot, singles, array } = row else { return None };
        let rows = self.matched_lines.at(slot);
        let (name, width, description, cells): (_, _, _, Vec<Vec<&str>>) = match (singles, array) {
            (0, Some(width @ (Size::Announced { .. } | Size::Constant(_)))) => {
                let words = matched_lines::array(rows, 0);
                // Rows of distinct small integers are better described by a `repeat`, which can
                // give each row its own properties.
                if rows.len() > 3
                    && chance_of_distinct(&words, 1.0).is_some()
                    && integers(&words).is_some_and(|all| {
                        all.iter().all(|seen| seen.value <= 2 * words.len() as i64)
                    })
                {
                    return None;
                }
                let name = self.context.new_name("abcde");
                let setting = ColumnPosition {
                    slot,
                    role: ColumnRole::InArray,
                    count: Some(width),
                    is_alone: false,
                };
                let description = self.context.elements(&name, &words, setting);
                let cells = rows.chunk_by(|a, b| a.list == b.list).map(|grid| {
                    grid.iter().flat_map(|row| row.line.words.iter().copied()).collect()
                });
                (name, self.context.size(width, 0..0), description, cells.collect())
            }
            (1, None) => {
                let words = matched_lines::single(rows, 0);
                let taken = if let Size::Announced { slot, .. } = size { Some(slot) } else { None };
                let width =
                    text::announced_length(&text::lengths(&words), &self.context.known, taken)?
                        .name
                        .clone();
                self.context.numbers(&words, ColumnRole::InRow).is_none().then_some(())?;
                let cells = groups(&words).map(|grid| {
                    grid.iter().flat_map(|row| row.value.split_inclusive(|_| true)).collect()
                });
                (
                    self.context.new_name("gh"),
                    width,
                    text::alphabet(&words) + &text::once(&words),
                    cells.collect(),
                )
            }
            _ => return None,
        };
        let mirrored_pairs = cells.iter().map(|grid| grid.len() / 3).sum();
        let is_mirrored = width == count
            && !description.contains('{')
            && is_sure(chance_of_all(0.5, mirrored_pairs))
            && cells.iter().all(|grid| is_symmetric(grid));
        Some(format!(
            "{name}[{count}][{width}]: {description}{}",
            if is_mirrored { " symmetric" } else { "" }
        ))
    }

    /// Returns a `tree` or `graph` line, if the first two numbers of the repeated `row` look like
    /// the ends of edges. `size` is the number of rows, and `count` is that number as text, such as
    /// `n-1`. `before` describes the lines before the rows, which helps to tell edges from queries.
    fn graph(&mut self, row: &Shape, count: &str, size: Size, before: &[Shape]) -> Option<String> {
        let &Shape::Row { slot, singles: 2.., array: None } = row else { return None };
        let rows = self.matched_lines.at(slot);
        let (from, to) = (
            integers(&matched_lines::single(rows, 0))?,
            integers(&matched_lines::single(rows, 1))?,
        );
        let headers =
            self.context.known.iter().filter(|known| known.is_header && known.name != "t");
        let mut candidates: Vec<_> =
            headers.filter_map(|vertices| Pairs::within(vertices, &from, &to)).collect();
        candidates.sort_by_key(|pairs| pairs.vertices.name == count);
        let tree = candidates
            .iter()
            .find(|pairs| count == format!("{}-1", pairs.vertices.name) && pairs.are_trees());
        // In `0 u v` and `1 u v`, the first number is no vertex.
        let starts_with_code = rows[0].line.words.len() > 2
            && rows.len() >= 6
            && from.iter().all(|seen| seen.value <= 2);
        let pairs = tree.or(candidates.first().filter(|pairs| {
            size != Size::Open && !starts_with_code && is_graph(pairs, count, before)
        }))?;
        let kind = pairs.kind(tree.is_some(), &mut self.context.weak_properties);
        let vertices = &pairs.vertices.name;
        let edges = if tree.is_some() {
            format!("tree {vertices}{kind}")
        } else {
            format!("graph {vertices} {count}{kind}")
        };
        self.context.counts_from_zero |= pairs.first == 0;
        Some(format!("{edges}  {}", self.row(row, rows, 2, Some(size))).trim_end().into())
    }

    /// Groups the example lines that matched `row` by their first word, if that word looks like a
    /// tag, such as the type of a query. Returns `None` if it does not.
    fn kinds(&self, row: &Shape) -> Option<BTreeMap<&'a str, Vec<MatchedLine<'a>>>> {
        let rows = self.matched_lines.at(first_slot(std::slice::from_ref(row)));
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        for row in rows {
            kinds.entry(row.line.words[0]).or_default().push(*row);
            (kinds.len() <= MOST_KINDS).then_some(())?;
        }
        let number = |row: &MatchedLine, column: usize| integer(row.line.words[column]);
        let is_tagged = match *row {
            Shape::Tagged { .. } => true,
            Shape::Row { singles: 2.., array: None, .. }
                if kinds.keys().all(|tag| integer(tag).is_none()) =>
            {
                rows.len() > kinds.len()
                    && kinds.keys().all(|tag| !tag.contains(|c: char| c.is_ascii_digit()))
            }
            Shape::Row { singles: singles @ 2.., array: None, .. } => {
                let are_codes = kinds.len() > 1
                    && rows.iter().all(|row| (Some(0)..=Some(3)).contains(&number(row, 0)));
                let may_start_ranges = rows.iter().all(|row| number(row, 0) <= number(row, 1));
                let largest_code = kinds.keys().map(|tag| integer(tag)).max().flatten();
                let has_larger = rows
                    .iter()
                    .any(|row| (1..singles).any(|column| number(row, column) > largest_code));
                let are_flags = kinds.keys().eq(&["0", "1"]);
                let are_telling =
                    singles > 2 && rows.len() > kinds.len() + 1 && (are_flags || !may_start_ranges);
                are_codes && has_larger && (rows.len() >= 30 || are_telling)
            }
            _ => false,
        };
        is_tagged.then_some(kinds)
    }

    /// Writes the line of a format that describes one type of query, such as `| 1  x: 1..n`. It is
    /// inferred from `rows`, the example lines that start with the word `tag`. `slot` is the
    /// position of the queries in the input's structure, and `size` is how many there are of all
    /// types.
    fn kind(&mut self, slot: Slot, tag: &str, rows: &[MatchedLine], size: Size) {
        let (known, names) = (self.context.known.len(), self.context.used_names.clone());
        // The slot is moved past all real ones, so that no field here is taken for a size.
        let slot = slot + self.all.last().map_or(0, Shape::end_slot);
        let fields = self.row(
            &Shape::Row { slot, singles: rows[0].line.words.len(), array: None },
            rows,
            1,
            Some(size),
        );
        let tag = if integer(tag).is_some() { tag.into() } else { text::quoted(tag) };
        self.line(format!("| {tag}  {fields}").trim_end());
        self.context.known.truncate(known);
        self.context.used_names = names;
    }
}

/// Returns the id of the first word in `shapes`, looking inside a repeated block if one comes
/// first. Returns 0 if there are no shapes.
fn first_slot(shapes: &[Shape]) -> Slot {
    match shapes.first() {
        Some(Shape::Row { slot, .. } | Shape::Tagged { slot }) => *slot,
        Some(Shape::Repeat { body, .. }) => first_slot(body),
        None => 0,
    }
}

/// Guesses whether rows of two numbers, `pairs`, are the edges of a graph rather than ranges or
/// other queries. `count` is the number of rows as text, such as `m`. `before` describes the lines
/// before the rows: pairs that follow other data are more likely to be queries about it.
fn is_graph(pairs: &Pairs, count: &str, before: &[Shape]) -> bool {
    let none = GraphKind::default();
    let is_connected = pairs.are(GraphKind::connected());
    let is_loopless = pairs.are(GraphKind { loopless: true, ..none });
    let follows_rows = before.iter().any(|shape| matches!(shape, Shape::Repeat { .. }));
    let follows_data = follows_rows || before.len() > 1;
    match (pairs.are_ranges(), is_loopless) {
        (true, false) => false,
        _ if pairs.vertices.name == count || follows_rows => {
            is_connected && is_loopless && pairs.vertices.name == count
        }
        (true, true) => is_connected || !follows_data,
        (false, _) => is_connected || is_loopless || !follows_data,
    }
}
