//! This module searches for the simplest shapes that all the example inputs have.
//!
//! A sequence of shapes that fits the inputs is called a reading. Each shape has a cost, and
//! cheaper readings are tried first, so a number that equals a length by chance loses to a plainer
//! explanation.

use super::lines::InputLine;
use super::shape::{InputCursor, MOST_KINDS, MatchObserver, Shape, Size, Slot};
use crate::input::graph::{Edge, GraphKind};
use crate::input::spelling::integer;

/// A penalty for how unusual a guess at the structure of an input is. Each row, array and repeated
/// block adds to it, and the search prefers the guess with the lowest total.
type Cost = u32;

/// The cost that a guessed structure gets for the first word of a row, unless that word is in an
/// array. The guess with the lowest total cost wins.
const ROW: Cost = 100;
/// The cost that a guessed structure gets for each word of a row after the first, not counting an
/// array. The guess with the lowest total cost wins.
const FURTHER_SINGLE: Cost = 30;
/// The extra cost of a row of four or more single words, which is more often an array.
const MANY_SINGLES: Cost = 10;
/// The cost that a guessed structure gets for each array. The guess with the lowest total cost
/// wins.
const ARRAY: Cost = 125;
/// The cost that a guessed structure gets for each repeated block, on top of the cost of the
/// block's lines. The guess with the lowest total cost wins.
const REPEAT: Cost = 150;
/// The cost that a guessed structure gets for a row whose first word, such as a query's type,
/// decides how many words follow. The guess with the lowest total cost wins.
const TAGGED: Cost = 330;
/// The extra cost of guessing that a length is one less or one more than a number in the input,
/// such as n - 1. It makes the search prefer a plain n.
const OFF_BY_ONE: Cost = 70;
/// The extra cost of a block that is repeated n + 1, 2 n or 2 n - 1 times. Arrays of such lengths
/// are common, but blocks are not.
const MORE_ROWS: Cost = 250;
/// The extra cost of guessing that a length is twice a number in the input, such as 2 n. It makes
/// the search prefer a plain n.
const MULTIPLE: Cost = 120;
/// The extra cost of guessing that one number gives both a block's count and a length inside the
/// block, as in an n by n grid. Three rows of three words are more often a list of triples than a
/// square grid.
const SQUARE: Cost = 50;
/// The extra cost of guessing that a grid's width comes before its height. After `3 4`, four rows
/// of three words are more often weighted edges.
const WIDTH_FIRST: Cost = 40;
/// The extra cost of guessing that a row has fields of its own when it has as many words as the row
/// before it. Such rows are more often the items of one list.
const SAME_AGAIN: Cost = 60;
/// The extra cost of guessing that a number gives a length when it already gives another. If n and
/// m both fit, the search thus prefers the one that is still unused.
const SECOND_USE: Cost = 2;
/// The extra cost of a length that no number gives, but that is the same in every input.
const CONSTANT: Cost = 300;
/// The extra cost of a length that is neither given by a number nor constant.
const OPEN: Cost = 400;
/// The total cost at which the search gives up.
const MOST_COST: Cost = 3000;

/// The most words that an inferred row may have as separate fields. A wider row must be an array.
const MOST_SINGLES: usize = 8;
/// The most lines in succession, without an array, that are inferred to have fields of their own. A
/// longer stretch of such lines must be explained another way, usually as a repeated block.
const MOST_PLAIN_ROWS: usize = 6;
/// How many earlier numbers, at most, are considered as the length of a later shape.
const MOST_SIZES: usize = 8;
/// How deeply repeated blocks may be nested.
const DEEPEST: usize = 3;
/// The greatest length that may be inferred as a constant. A longer list whose length no number
/// gives is taken to vary in length, even if it is equally long in every example input.
const LONGEST_CONSTANT: usize = 100;
/// How many lines one search for the inputs' structure may look at before it gives up. Twenty times
/// the number of lines in the inputs is added to this.
const EFFORT: usize = 4_000_000;
/// The most guesses at the inputs' structure that are kept after they fit the short inputs, to be
/// tried on all the inputs. The cheapest are kept. A limit is needed because an input whose lines
/// are all `1` fits nearly any nesting of lists.
const MOST_READINGS: usize = 1000;

/// Where a search for the inputs' structure may assume that a list simply goes on to the end of its
/// line or of the input. Such a length, which is neither constant nor given by a number, is called
/// open.
#[derive(Clone, Copy, PartialEq)]
pub enum Assumptions {
    /// No length is open: each is constant, or given by a number.
    None,
    /// The input may be one block that repeats to its end, with nothing before it.
    OpenList,
    /// A top-level block may repeat to the end of the input, and an array may go on to the end of
    /// its line.
    OpenListsAndRows,
}

/// Searches for the simplest structure of rows and repeated blocks that matches all of `inputs`.
/// Returns `None` if none is found within the search's limits. `assumptions` says where a list may
/// just go on to the end of a line or of the input. `inputs` must be sorted with the shortest
/// first.
pub fn shapes(inputs: &[&[InputLine]], assumptions: Assumptions) -> Option<Vec<Shape>> {
    // Only a reading that fits the short inputs is tried on the long ones.
    let short = inputs.iter().take(30).take_while(|lines| lines.len() <= 2000).count().max(1);
    let lines: usize = inputs.iter().map(|lines| lines.len()).sum();
    let mut search = ShapeSearch {
        assumptions,
        effort_left: EFFORT + 20 * lines,
        tags: Vec::new(),
        most_cost: 0,
    };
    let start = PartialMatch {
        cursors: inputs[..short].iter().map(|lines| InputCursor::new(lines)).collect(),
        ..PartialMatch::default()
    };
    while search.most_cost < MOST_COST && search.effort_left > 0 {
        search.most_cost += 2 * ROW;
        let mut complete = Vec::new();
        search.extend(&start, 0, &mut |_, reading| {
            if reading.is_complete() {
                let rank = (reading.cost, reading.shapes.len());
                let place = complete.partition_point(|(_, other)| *other <= rank);
                complete.insert(place, (reading.shapes.clone(), rank));
                complete.truncate(MOST_READINGS);
            }
        });
        if let Some((shapes, _)) =
            complete.into_iter().find(|(shapes, _)| search.fits_all(shapes, inputs))
        {
            return Some(shapes);
        }
    }
    None
}

/// An unfinished guess at the inputs' structure: the rows and blocks that match the start of each
/// input. The search extends it step by step. While the body of a repeated block is guessed, it
/// covers only the start of that block's first iteration.
#[derive(Clone, Default)]
struct PartialMatch<'a> {
    shapes: Vec<Shape>,
    /// The position in each input after the shapes.
    cursors: Vec<InputCursor<'a>>,
    cost: Cost,
    /// The first slot that no shape has yet.
    next_slot: Slot,
    /// The slots whose numbers may give the length of a later shape, each with whether it already
    /// gives one.
    sizes: Vec<(Slot, bool)>,
    /// The count of the repeated block that the shapes are inside, if any.
    around: Option<Size>,
}

impl PartialMatch<'_> {
    /// Whether the shapes match every input to its end.
    fn is_complete(&self) -> bool {
        self.cursors.iter().all(|cursor| cursor.rest.is_empty())
    }
}

/// The state and the limits of one search for shapes.
struct ShapeSearch<'a> {
    assumptions: Assumptions,
    /// How many more lines the search may look at.
    effort_left: usize,
    /// The tags seen in tagged rows: the row's slot, its first word, and the number of words that a
    /// line with that tag must have.
    tags: Vec<(Slot, &'a str, usize)>,
    /// The greatest cost that a reading may have now. It is raised in steps until a reading fits.
    most_cost: Cost,
}

impl<'a> MatchObserver<'a> for ShapeSearch<'a> {
    /// Returns whether `line` may be matched against `shape`, and counts the line against the
    /// search's limit on work. A tagged row is one whose first word gives its type. That word must
    /// look like a tag, and the line must have as many words as the earlier lines with the same
    /// tag.
    fn row(&mut self, shape: &Shape, line: &'a InputLine<'a>) -> bool {
        self.effort_left = self.effort_left.saturating_sub(1);
        let &Shape::Tagged { slot } = shape else { return self.effort_left > 0 };
        let (tag, width) = (line.words[0], line.words.len());
        if let Some(known) = self.tags.iter().find(|known| (known.0, known.1) == (slot, tag)) {
            return known.2 == width;
        }
        self.tags.push((slot, tag, width));
        let is_tag = tag.len() == 1 || !tag.contains(|c: char| c.is_ascii_digit());
        is_tag
            && width <= MOST_SINGLES
            && self.tags.iter().filter(|known| known.0 == slot).count() <= MOST_KINDS
    }
}

impl<'a> ShapeSearch<'a> {
    /// Whether `shapes` match each of `inputs` from its start to its end.
    fn fits_all(&mut self, shapes: &[Shape], inputs: &[&'a [InputLine<'a>]]) -> bool {
        self.tags.clear();
        let mut cursors = inputs.iter().map(|lines| InputCursor::new(lines));
        cursors.all(|mut cursor| cursor.pass(shapes, self).is_some() && cursor.rest.is_empty())
    }

    /// Calls `found` with every longer guess that can be made by adding rows or blocks to
    /// `reading`, an unfinished guess at the inputs' structure. Guesses over the cost limit are
    /// skipped. There may be millions, so they are never collected. `depth` is the number of
    /// repeated blocks around `reading`.
    fn extend(
        &mut self,
        reading: &PartialMatch<'a>,
        depth: usize,
        found: &mut dyn FnMut(&mut Self, &PartialMatch<'a>),
    ) {
        if reading.is_complete() || self.effort_left == 0 {
            return;
        }
        let mut go_on = |search: &mut Self, shape, cost| {
            if let Some(longer) = search.extended(reading, shape, cost) {
                found(search, &longer);
                search.extend(&longer, depth, found);
            }
        };
        for (shape, cost) in self.rows(reading) {
            go_on(self, shape, cost);
        }
        self.repeats(reading, depth, &mut go_on);
    }

    /// Returns the unfinished guess `reading` with `shape` appended, and with `cost` added to its
    /// cost. Returns `None` unless `shape` matches the next lines of every input, and consumes a
    /// line in at least one. The result is also `None` if the guess would cost too much, or if the
    /// search has reached its limit on work.
    fn extended(
        &mut self,
        reading: &PartialMatch<'a>,
        shape: Shape,
        cost: Cost,
    ) -> Option<PartialMatch<'a>> {
        if reading.cost + cost > self.most_cost || self.effort_left == 0 {
            return None;
        }
        self.tags.clear();
        let mut cursors = Vec::new();
        for mut cursor in reading.cursors.iter().cloned() {
            self.effort_left = self.effort_left.saturating_sub(5);
            cursor.pass(std::slice::from_ref(&shape), self)?;
            cursors.push(cursor);
        }
        cursors.iter().zip(&reading.cursors).find(|(new, old)| new.rest.len() < old.rest.len())?;
        let mut sizes = reading.sizes.clone();
        if let Shape::Row { slot, singles, .. } = shape {
            let is_count =
                |slot: &Slot| cursors.iter().all(|cursor| cursor.numbers[*slot] >= Some(0));
            sizes.extend((slot..slot + singles).filter(is_count).map(|slot| (slot, false)));
        }
        sizes.iter_mut().for_each(|(slot, is_used)| *is_used |= shape.uses(*slot));
        sizes.truncate(MOST_SIZES);
        let (next_slot, shapes) = (shape.end_slot(), [&reading.shapes[..], &[shape]].concat());
        Some(PartialMatch {
            shapes,
            cursors,
            cost: reading.cost + cost,
            next_slot,
            sizes,
            around: reading.around,
        })
    }

    /// Returns the kinds of row that might come next after `reading`, an unfinished guess at the
    /// inputs' structure. Each comes with its cost, which is higher for a more unusual row.
    fn rows(&self, reading: &PartialMatch) -> Vec<(Shape, Cost)> {
        let slot = reading.next_slot;
        let width = reading
            .cursors
            .iter()
            .find_map(|cursor| cursor.rest.first())
            .map_or(0, |line| line.words.len());
        let singles_cost = |singles: usize| {
            let many = if singles >= 4 { MANY_SINGLES } else { 0 };
            if singles == 0 { 0 } else { ROW + FURTHER_SINGLE * (singles as Cost - 1) + many }
        };
        let mut rows = Vec::new();
        let plain_rows = reading
            .shapes
            .iter()
            .rev()
            .take_while(|shape| matches!(shape, Shape::Row { array: None, .. }));
        if width <= MOST_SINGLES && plain_rows.count() < MOST_PLAIN_ROWS {
            let is_same_again = matches!(reading.shapes[..], [_, .., Shape::Row { singles, array: None, .. }] if singles == width);
            let cost = singles_cost(width) + if is_same_again { SAME_AGAIN } else { 0 };
            rows.push((Shape::Row { slot, singles: width, array: None }, cost));
        } else if (MOST_SINGLES + 1..=LONGEST_CONSTANT).contains(&width) {
            rows.push((
                Shape::Row { slot, singles: 0, array: Some(Size::Constant(width)) },
                ARRAY + CONSTANT,
            ));
        }
        for singles in 0..=width.min(3) {
            // An array that follows single words must take its length from one of those words.
            let own: Vec<_> = (slot..slot + singles).map(|slot| (slot, false)).collect();
            let mut sizes = announced(if singles == 0 { &reading.sizes } else { &own }, reading);
            sizes.extend(
                (self.assumptions == Assumptions::OpenListsAndRows && singles < 2)
                    .then_some((Size::Open, OPEN)),
            );
            for (size, cost) in sizes {
                rows.push((
                    Shape::Row { slot, singles, array: Some(size) },
                    singles_cost(singles) + ARRAY + cost,
                ));
            }
        }
        rows
    }

    /// Calls `found` with each repeated block that might come next after `reading`, an unfinished
    /// guess at the inputs' structure, and with the block's cost. `depth` is the number of blocks
    /// around `reading`, and limits further nesting.
    fn repeats(
        &mut self,
        reading: &PartialMatch<'a>,
        depth: usize,
        found: &mut dyn FnMut(&mut Self, Shape, Cost),
    ) {
        let mut counts =
            if depth < DEEPEST { announced(&reading.sizes, reading) } else { Vec::new() };
        if depth == 0 {
            let left = reading.cursors[0].rest.len();
            counts.extend(
                (3..=LONGEST_CONSTANT)
                    .contains(&left)
                    .then_some((Size::Constant(left), CONSTANT + ROW)),
            );
            counts.extend((self.assumptions != Assumptions::None).then_some((Size::Open, OPEN)));
            if self.assumptions == Assumptions::OpenList {
                counts.retain(|(count, _)| *count == Size::Open && reading.shapes.is_empty());
            }
        }
        for (count, count_cost) in counts {
            let has_more = matches!(
                count,
                Size::Announced { offset: 1, .. } | Size::Announced { factor: 2, .. }
            );
            let own_cost = REPEAT + count_cost + if has_more { MORE_ROWS } else { 0 };
            let discount = if are_trees(count, &reading.cursors) { own_cost } else { 0 };
            let cost = reading.cost + own_cost - discount;
            let iterations = |cursor: &InputCursor| {
                if count == Size::Open { Some(cursor.rest.len()) } else { cursor.count(count) }
            };
            let is_possible = |cursor: &InputCursor| {
                iterations(cursor).is_some_and(|iterations| iterations <= cursor.rest.len())
            };
            if cost + ROW > self.most_cost || !reading.cursors.iter().all(is_possible) {
                continue;
            }
            let cursors: Vec<_> = reading
                .cursors
                .iter()
                .filter(|cursor| iterations(cursor) > Some(0))
                .cloned()
                .collect();
            let first_iteration = PartialMatch {
                shapes: Vec::new(),
                cursors,
                cost,
                around: Some(count),
                ..reading.clone()
            };
            self.extend(&first_iteration, depth + 1, &mut |search, body| {
                let are_edges = matches!(body.shapes[..], [Shape::Row { array: None, .. }]);
                let cost = body.cost - reading.cost + if are_edges { 0 } else { discount };
                found(search, Shape::Repeat { count, body: body.shapes.clone() }, cost);
            });
            let body = vec![Shape::Tagged { slot: reading.next_slot }];
            found(self, Shape::Repeat { count, body }, own_cost + TAGGED);
        }
    }
}

/// Returns the lengths that each earlier number `n` in `slots` could give: `n`, `n-1`, `n+1`, `2*n`
/// and `2*n-1`. Each comes with its cost. The cost is higher if the slot's flag says that the
/// number already gives a length, or if the number counts the block that the guess `reading` is
/// inside.
fn announced(slots: &[(Slot, bool)], reading: &PartialMatch) -> Vec<(Size, Cost)> {
    let mut sizes = Vec::new();
    for &(slot, is_used) in slots {
        let reuse = match reading.around {
            Some(Size::Announced { slot: outer, .. }) if outer == slot => SQUARE,
            Some(Size::Announced { slot: outer, .. }) if outer == slot + 1 && !is_used => {
                WIDTH_FIRST
            }
            _ if is_used => SECOND_USE,
            _ => 0,
        };
        for (factor, offset, cost) in [
            (1, 0, 0),
            (1, -1, OFF_BY_ONE),
            (1, 1, OFF_BY_ONE + 20),
            (2, 0, MULTIPLE),
            (2, -1, MULTIPLE + OFF_BY_ONE),
        ] {
            sizes.push((Size::Announced { slot, factor, offset }, cost + reuse));
        }
    }
    sizes
}

/// Whether `count` is of the form n - 1, and the next n - 1 lines of every input are the edges of a
/// tree. `cursors` hold the position in each input. At least one tree must have three edges or
/// more, so that this is unlikely to be chance.
fn are_trees(count: Size, cursors: &[InputCursor]) -> bool {
    let edge = |line: &InputLine| Some([integer(line.words[0])?, integer(line.words.get(1)?)?]);
    let is_tree = |cursor: &InputCursor| {
        let lines = cursor.rest.get(..cursor.count(count)?)?;
        let edges: Vec<Edge> = lines.iter().map(edge).collect::<Option<_>>()?;
        let (first, vertices) =
            (i64::from(edges.iter().flatten().all(|end| *end > 0)), edges.len() as i64 + 1);
        edges.iter().flatten().all(|end| (first..first + vertices).contains(end)).then_some(())?;
        let edges: Vec<_> = edges.iter().map(|edge| edge.map(|end| end - first)).collect();
        Some(GraphKind::connected().fault(&edges, vertices).is_none())
    };
    matches!(count, Size::Announced { factor: 1, offset: -1, .. })
        && cursors.iter().any(|cursor| cursor.count(count) > Some(2))
        && cursors.iter().all(|cursor| is_tree(cursor) == Some(true))
}
