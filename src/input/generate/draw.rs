//! This module makes one attempt at a random input, by walking through a format and picking each
//! value in turn.

use super::arrange::{arrange, is_free_standing};
use super::numbers::Position;
use super::sizes::Scale;
use super::style::ValueStyle;
use crate::input::expr::{Expr, PartId};
use crate::input::format::{Field, Format, List, ListRule, Part, ValueRange};
use crate::input::spelling::Spelling;
use crate::input::value::{Cell, Input, ParallelArrays};
use fastrand::Rng;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// The most times that the generator tries to pick valid values for one iteration of a list. If all
/// the tries fail, making the list fails.
const ITERATION_ATTEMPTS: usize = 40;
/// How many iterations of a list are generated before the size of the whole list is estimated from
/// them. If the estimate is far too large, the attempt at the input stops early.
const ITERATIONS_BEFORE_ESTIMATE: i64 = 4;
/// The most tests that a random input usually has. One input in eight may have more.
const USUAL_TESTS: i64 = 4;

/// The reason why one attempt at drawing an input failed.
pub enum DrawError {
    /// No value of this part meets its constraints.
    NoValue(PartId),
    /// The input would have more cells than its scale allows.
    TooLarge,
}

/// The state of one attempt at drawing a random input.
pub struct Draw<'a> {
    format: &'a Format,
    rng: &'a mut Rng,
    scale: Scale<'a>,
    /// For each part, whether its value is set by the scale rather than by a style.
    is_size: Vec<bool>,
    /// The field that counts the tests, if the format has one.
    test_count: Option<PartId>,
    /// For each part, how its values are currently picked.
    styles: Vec<ValueStyle>,
    /// For each part, by what factor its small values may exceed the size of a random input.
    spreads: Vec<i64>,
    scope: Vec<i64>,
    cells: Vec<Cell>,
    /// The lists that are being filled, outermost first, each with its length.
    open: Vec<(PartId, i64)>,
    /// The bounds on sums that belong to the lists being filled.
    budgets: Vec<Budget<'a>>,
    /// Whether an iteration is being drawn again. Values are then picked uniformly, since their
    /// style may have caused the failure.
    is_retry: bool,
    /// How many cells were drawn for iterations that were then thrown away.
    wasted_cells: usize,
}

/// A bound on the sum of `term` over a list that is being filled, with how much of it is unused.
#[derive(Clone, Copy)]
struct Budget<'a> {
    list: PartId,
    /// The part at each occurrence of which `term` is added to the sum.
    field: PartId,
    term: &'a Expr,
    /// How much may still be added to the sum.
    left: i64,
}

impl<'a> Draw<'a> {
    /// Makes one attempt at a random input of `format`, as large as `scale` asks. The caller must
    /// still check that the input is valid. Adds to `drawn` the number of values that were
    /// generated, including those that were thrown away.
    pub fn input(
        format: &'a Format,
        rng: &'a mut Rng,
        scale: Scale<'a>,
        drawn: &mut usize,
    ) -> Result<Input, DrawError> {
        let growing = format.growing();
        let is_size = |id| match scale {
            Scale::Random { .. } | Scale::Planned(_) => format.is_size(id),
            Scale::Exactly(_) | Scale::MostTests => growing.contains(&id),
        };
        let styles = match scale {
            Scale::Planned(plan) => plan.styles.clone(),
            _ => vec![ValueStyle::Uniform; format.parts.len()],
        };
        let mut draw = Self {
            format,
            rng,
            scale,
            is_size: (0..format.parts.len()).map(is_size).collect(),
            test_count: format.test_count(),
            styles,
            spreads: vec![1; format.parts.len()],
            scope: format.new_scope(),
            cells: Vec::new(),
            open: Vec::new(),
            budgets: Vec::new(),
            is_retry: false,
            wasted_cells: 0,
        };
        draw.restyle(0..format.parts.len());
        let result = draw.parts(&format.top);
        *drawn += draw.cells.len() + draw.wasted_cells;
        result.map(|()| Input(draw.cells))
    }

    /// Chooses at random how the values of each of `parts` will be picked from now on, such as
    /// uniformly or always the highest. It does nothing unless the scale is `Scale::Random`.
    fn restyle(&mut self, parts: std::ops::Range<PartId>) {
        if self.scale.is_random() {
            self.styles[parts.clone()].fill_with(|| ValueStyle::any(self.rng));
            // A budget or a target is interesting when it is about the sum of several other values.
            self.spreads[parts].fill_with(|| self.rng.choice([1, 1, 1, 3, 8]).unwrap_or(1));
        }
    }

    /// Appends `value` to the input as the next value of `part`, and stores it for later bounds to
    /// use. Fails if the input gets too large.
    fn push(&mut self, part: PartId, value: i64) -> Result<(), DrawError> {
        self.scope[part] = value;
        self.cells.push(Cell { part, value });
        if self.cells.len() > self.scale.most_cells() { Err(DrawError::TooLarge) } else { Ok(()) }
    }

    /// Draws one occurrence of each of the parts `ids`, in order.
    fn parts(&mut self, ids: &[PartId]) -> Result<(), DrawError> {
        for &id in ids {
            match &self.format.parts[id] {
                Part::Value(field) => {
                    let value = self.value(id, field).ok_or(DrawError::NoValue(id))?;
                    self.push(id, value)?;
                    self.spend(id);
                }
                Part::List(list) => self.list(id, list)?,
                Part::Choice(kinds) => {
                    let all = ValueRange { low: 0, high: kinds.len() as i64 - 1, step: 1 };
                    let kind = match self.scale {
                        Scale::Planned(_) => self.pick(id, all),
                        _ => self.rng.i64(all.low..=all.high),
                    };
                    self.push(id, kind)?;
                    self.parts(&kinds[kind as usize])?;
                }
                Part::LineEnd | Part::Join => self.push(id, 0)?,
            }
        }
        Ok(())
    }

    /// Picks a value for `field`, or returns `None` if its constraints leave none.
    fn value(&mut self, id: PartId, field: &Field) -> Option<i64> {
        let span = self.affordable(id, field.span(&self.scope)?);
        let value = if self.is_size[id] || self.test_count == Some(id) {
            self.size(id, span)
        } else {
            self.pick(id, self.narrowed(id, field, span))
        };
        field.nearest(value, span, &self.scope)
    }

    /// Picks a value from `span` in the style of the part `id`.
    fn pick(&mut self, id: PartId, span: ValueRange) -> i64 {
        let (iteration, length) =
            self.open.last().map_or((1, 1), |(list, length)| (self.scope[*list], *length));
        let position = Position { index: iteration as u64 - 1, length: length as u64 };
        let style = if self.is_retry { ValueStyle::Uniform } else { self.styles[id] };
        style.pick(span, position, self.rng)
    }

    /// Narrows `span`, the values that `field` may take, to those near zero. Small numbers are more
    /// often equal, and are easier to read. The span stays whole unless the scale is
    /// `Scale::Random` with `is_wide` off. It also stays whole for an index that has a short range,
    /// and for any letter or word.
    fn narrowed(&self, id: PartId, field: &Field, span: ValueRange) -> ValueRange {
        let Scale::Random { size, is_wide: false } = self.scale else { return span };
        let is_index = !matches!(field.range.high, Expr::Number(_));
        match field.spelling {
            Spelling::Integer if !is_index || span.last() > 4 * size.unsigned_abs() => {
                span.near_zero(size.saturating_add(2).saturating_mul(self.spreads[id]))
            }
            Spelling::Decimal { places } => span.near_zero(size.saturating_mul(10_i64.pow(places))),
            _ => span,
        }
    }

    /// Picks a value from `span` for the part `id`, which is a size (such as an array's length) or
    /// the count of tests. The scale decides whether the value is random, near a given number, or
    /// the largest allowed.
    fn size(&mut self, id: PartId, span: ValueRange) -> i64 {
        let counts_tests = self.test_count == Some(id);
        match self.scale {
            Scale::Exactly(_) if counts_tests => {
                span.clamp(self.format.room_for_largest_tests().unwrap_or(span.high))
            }
            Scale::Exactly(size) => span.clamp(size),
            Scale::MostTests => span.high,
            Scale::Planned(plan) if counts_tests => span.clamp(plan.tests),
            Scale::Planned(plan) => {
                self.pick(id, ValueRange { high: span.clamp(plan.size), ..span })
            }
            Scale::Random { mut size, .. } => {
                if counts_tests && self.rng.u8(..8) > 0 {
                    size = size.min(USUAL_TESTS);
                }
                let span = span.near_zero(size - i64::from(span.low > 0));
                if self.rng.bool() { span.high } else { span.nth(self.rng.u64(..=span.last())) }
            }
        }
    }

    /// Lowers the top of `span`, the values that the part `id` may take, to respect bounds such as
    /// `sum n <= 100`. What is left of such a sum is shared equally between this iteration and
    /// those to come. If 60 is left for three tests, `n` may be at most 20.
    fn affordable(&mut self, id: PartId, mut span: ValueRange) -> ValueRange {
        for budget in self.budgets.iter().filter(|budget| budget.field == id) {
            let lists = self.open.iter().filter(|(list, _)| *list >= budget.list);
            let iterations_left = lists.fold(1_i64, |product, (list, length)| {
                product.saturating_mul(length - self.scope[*list] + 1)
            });
            let (mut low, mut high) = (0, span.last());
            while low < high {
                let middle = high - (high - low) / 2;
                self.scope[id] = span.nth(middle);
                if budget.term.value(&self.scope) <= budget.left / iterations_left.max(1) {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            span.high = span.nth(low);
        }
        span
    }

    /// Counts the latest value of the part `id` against each bound on a sum over that part. With
    /// `sum n <= 100`, a first `n` of 30 leaves 70 for the later tests.
    fn spend(&mut self, id: PartId) {
        for budget in self.budgets.iter_mut().filter(|budget| budget.field == id) {
            budget.left = budget.left.saturating_sub(budget.term.value(&self.scope));
        }
    }

    /// Picks the length of the list `id`, and counts it against any bound such as
    /// `sum len(s) <= 100`. Returns `None` if the list's bounds allow no length.
    fn length(&mut self, id: PartId, list: &List) -> Option<i64> {
        let (low, high) = list.count.values(&self.scope);
        let span = ValueRange { low: low.max(0), high, step: 1 };
        if span.low > high {
            return None;
        }
        let span = self.affordable(id, span);
        self.scope[id] = if low == high { low } else { self.size(id, span) };
        self.spend(id);
        Some(self.scope[id])
    }

    /// Draws a whole list: picks its length, draws each iteration, and edits the result to keep the
    /// list's rules.
    fn list(&mut self, id: PartId, list: &'a List) -> Result<(), DrawError> {
        let length = self.length(id, list).ok_or(DrawError::NoValue(id))?;
        if length as usize > self.scale.most_cells() {
            return Err(DrawError::TooLarge);
        }
        let parallel = ParallelArrays::of(list, &self.cells);
        self.push(id, length)?;
        let (start, outer_budgets) = (self.cells.len(), self.budgets.len());
        let mut distinct = Vec::new();
        for rule in &list.rules {
            match rule {
                ListRule::Sum { field, term, most } => {
                    self.budgets.push(Budget {
                        list: id,
                        field: *field,
                        term,
                        left: most.value(&self.scope),
                    });
                }
                ListRule::Distinct(part) if !is_free_standing(self.format, id, *part) => {
                    distinct.push(*part)
                }
                _ => {}
            }
        }
        self.restyle(list.inside.clone());
        self.open.push((id, length));
        let mut seen = HashSet::new();
        for iteration in 1..=length {
            self.scope[id] = iteration;
            parallel.load(iteration, &self.cells, &mut self.scope);
            self.iteration(id, list, &distinct, &mut seen)?;
            // Gives up early if iterations of this size would add up to far too many values.
            let foreseen = (self.cells.len() - start) / iteration as usize * length as usize;
            if iteration >= ITERATIONS_BEFORE_ESTIMATE && foreseen > 2 * self.scale.most_cells() {
                return Err(DrawError::TooLarge);
            }
        }
        self.open.pop();
        self.budgets.truncate(outer_budgets);
        arrange(self.format, id, &mut self.cells[start..], &self.scope, self.rng, self.scale)
            .map_err(DrawError::NoValue)
    }

    /// Generates one iteration of the list `id`. It tries again, a limited number of times, if no
    /// valid values were found or if one of the parts in `distinct` repeats an earlier value.
    /// `seen` holds the hashes of the earlier values of the parts in `distinct`.
    fn iteration(
        &mut self,
        id: PartId,
        list: &'a List,
        distinct: &[PartId],
        seen: &mut HashSet<u64>,
    ) -> Result<(), DrawError> {
        let (start, depth, budgets, was_retry) =
            (self.cells.len(), self.open.len(), self.budgets.clone(), self.is_retry);
        let mut attempts = 0;
        loop {
            let stuck = match self.parts(&list.body) {
                Ok(()) if self.is_new(id, distinct, start, seen) => {
                    self.is_retry = was_retry;
                    return Ok(());
                }
                Ok(()) => DrawError::NoValue(distinct[0]),
                Err(stuck) => stuck,
            };
            attempts += 1;
            let is_hopeless =
                attempts == ITERATION_ATTEMPTS || self.wasted_cells > 10_000 + 8 * start;
            if is_hopeless || matches!(stuck, DrawError::TooLarge) {
                return Err(stuck);
            }
            self.wasted_cells += self.cells.len() - start + 1;
            self.cells.truncate(start);
            self.open.truncate(depth);
            (self.budgets, self.is_retry) = (budgets.clone(), true);
        }
    }

    /// Whether the newest iteration of `list`, which begins at index `start` of the input, gives
    /// each part in `distinct` a value that the part has not had before. `seen` holds the hashes of
    /// the earlier values, and the new ones are added to it.
    fn is_new(
        &self,
        list: PartId,
        distinct: &[PartId],
        start: usize,
        seen: &mut HashSet<u64>,
    ) -> bool {
        let items =
            distinct.iter().flat_map(|part| self.format.items(list, *part, &self.cells[start..]));
        items
            .map(|item| BuildHasherDefault::<DefaultHasher>::new().hash_one(item))
            .all(|hash| seen.insert(hash))
    }
}
