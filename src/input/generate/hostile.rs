//! This module lists the plans for a format's largest inputs. Each is a shape that is known to make
//! some programs slow, deep or overflow, such as a sorted array or a path.

use super::edges::GraphShape;
use super::numbers::{largest_prime, with_many_divisors};
use super::plan::{InputPlan, PartRole};
use super::style::ValueStyle::{self, *};
use crate::input::expr::PartId;
use crate::input::format::{Format, ListRule, Part};
use crate::input::spelling::Spelling;

/// About the most values that a plan spreads over several tests. A format with no `sum` may allow
/// far more, which would take seconds to make.
const MOST_CELLS_OF_TESTS: i64 = 2_000_000;
/// Keys are made to collide only in a field whose values reach this, as smaller ones cannot make a
/// long chain.
const LEAST_COLLIDING: i64 = 200_000;
/// The most letters of an alphabet, or kinds of line, for which each gets plans of its own.
const MOST_ALTERNATIVES: usize = 4;

/// A list of plans that is being made for one format.
struct HostilePlans<'a> {
    format: &'a Format,
    /// The largest value of each part.
    peaks: Vec<i64>,
    /// The plan of a random input of the largest size, from which the others differ.
    random: InputPlan,
    plans: Vec<InputPlan>,
}

impl Format {
    /// Returns the plans for the largest inputs, with those that expose the most mistakes first.
    /// A shape that means nothing for this format is left out.
    pub fn hostile_plans(&self) -> Vec<InputPlan> {
        let random = self.largest_random_plan();
        let plans = vec![random.clone()];
        let mut list = HostilePlans { format: self, peaks: self.peaks(), random, plans };
        list.add_all("all maximal", Highest);
        list.add_graph("path", GraphShape::Path, false);
        list.add_elements("sorted", Rising);
        list.add_ranges("widest ranges", Lowest, Highest);
        list.add_alternatives("only", Nearest);
        list.add_most_tests();
        list.add_graph("star", GraphShape::Star, true);
        list.add_all("all minimal", Lowest);
        list.add_elements("reversed", Falling);
        list.add_elements("all equal", ValueStyle::MIDDLE);
        list.add_keys("C++ hash collisions", CollidingInCpp);
        list.add_keys("Python hash collisions", CollidingInPython);
        list.add_elements("few distinct", Few(2));
        list.add_each(&[PartRole::Size, PartRole::Single], "least", Lowest);
        list.add_elements("alternating", Alternating);
        list.add_graph("shuffled path", GraphShape::Path, true);
        list.add_numbers("primes", largest_prime);
        list.add_alternatives("mostly", Mostly);
        list.add_graph("caterpillar", GraphShape::Caterpillar, true);
        list.add_elements("counting up", Counting(u64::MAX));
        list.add_elements("up and down", RisingThenFalling);
        list.add_each(&[PartRole::Single], "middle", ValueStyle::MIDDLE);
        list.add_square();
        list.add_ranges("narrowest ranges", Uniform, Lowest);
        list.add_graph("broom", GraphShape::Broom, false);
        list.add_graph("binary tree", GraphShape::Binary, false);
        list.add_elements("only the last differs", LowestButLast);
        list.add_keys("multiples of 65536", MultiplesOf(1 << 16));
        list.add_numbers("many divisors", with_many_divisors);
        list.plans
    }

    /// Returns the plan of an input with random values, the largest sizes, and as many such tests
    /// as there is room for.
    fn largest_random_plan(&self) -> InputPlan {
        let style = |id| match self.role(id) {
            PartRole::Size => Highest,
            // A position such as `k: 1..n` often makes a problem trivial when it is at its limit.
            PartRole::Single if self.is_integer(id) && self.names_in(id).is_empty() => NearHighest,
            _ => Uniform,
        };
        let by_cells = MOST_CELLS_OF_TESTS / self.cells_of_one_test(i64::MAX);
        InputPlan {
            name: "random".into(),
            size: i64::MAX,
            tests: self.room_for_largest_tests().unwrap_or(i64::MAX).min(by_cells),
            styles: (0..self.parts.len()).map(style).collect(),
            graph: GraphShape::Random,
            is_shuffled: true,
        }
    }

    fn is_integer(&self, id: PartId) -> bool {
        self.field(id).is_some_and(|field| field.spelling == Spelling::Integer)
    }

    /// Estimates the most values that one test has if no size is above `size`. It is at least 1.
    fn cells_of_one_test(&self, size: i64) -> i64 {
        let (peaks, tests) = (self.peaks(), self.test_count().and(self.tests()));
        let occurrences = |id: PartId| {
            let around = self.lists().filter(|(_, list)| list.inside.contains(&id));
            let in_test = around.filter(|(list, _)| Some(*list) != tests.map(|(_, list)| list));
            in_test.map(|(list, _)| peaks[list].clamp(1, size)).fold(1, i64::saturating_mul)
        };
        self.fields().map(|(id, _)| occurrences(id)).fold(1, i64::saturating_add)
    }
}

impl HostilePlans<'_> {
    /// Adds `plan` under `name`, unless an earlier plan makes the same choices.
    fn add(&mut self, name: &str, plan: InputPlan) {
        let is_same =
            |known: &InputPlan| InputPlan { name: plan.name.clone(), ..known.clone() } == plan;
        if !self.plans.iter().any(is_same) {
            self.plans.push(InputPlan { name: name.into(), ..plan });
        }
    }

    /// Adds the plan that differs from the random one in the styles of these parts. The ends of a
    /// graph's edges keep their styles. A distinct field takes no style that repeats values, other
    /// than `Lowest` and `Highest`.
    fn add_styled(&mut self, name: &str, styles: impl IntoIterator<Item = (PartId, ValueStyle)>) {
        let format = self.format;
        let is_distinct = |id: PartId| {
            let mut rules = format.lists().flat_map(|(_, list)| &list.rules);
            rules.any(|rule| matches!(rule, ListRule::Distinct(field) if *field == id))
        };
        let mut plan = self.random.clone();
        for (id, style) in styles {
            // Among distinct values, `Lowest` and `Highest` still give those near the limit.
            let is_lost =
                is_distinct(id) && style.repeats_values() && !matches!(style, Lowest | Highest);
            if !is_lost && !format.is_end_of_edge(id) {
                plan.styles[id] = style;
            }
        }
        self.add(name, plan);
    }

    /// Returns the fields that are the elements of lists.
    fn elements(&self) -> Vec<PartId> {
        let mut elements = self.format.parts_in(PartRole::Element);
        elements.retain(|id| self.format.field(*id).is_some());
        elements
    }

    /// Adds the plan in which the elements of all lists have this style.
    fn add_elements(&mut self, name: &str, style: ValueStyle) {
        self.add_styled(name, self.elements().into_iter().map(|id| (id, style)));
    }

    /// Adds the plan in which all values but the sizes have this style.
    fn add_all(&mut self, name: &str, style: ValueStyle) {
        let fields = [self.elements(), self.format.parts_in(PartRole::Single)].concat();
        self.add_styled(name, fields.into_iter().map(|id| (id, style)));
    }

    /// Adds a plan for each part in one of `roles`, in which that part alone has this style. An
    /// input's only size is left out, since the input would then be small.
    fn add_each(&mut self, roles: &[PartRole], adjective: &str, style: ValueStyle) {
        for role in roles {
            let parts = self.format.parts_in(*role);
            for id in parts.iter().filter(|_| *role != PartRole::Size || parts.len() > 1) {
                self.add_styled(&format!("{adjective} {}", self.format.name(*id)), [(*id, style)]);
            }
        }
    }

    /// Adds the plan in which the first size is the square root of its limit, if there are several
    /// sizes. Where they limit each other, as in `sum n*m <= 1e6`, that gives a square grid or a
    /// dense graph.
    fn add_square(&mut self) {
        if let [first, _, ..] = self.format.parts_in(PartRole::Size)[..] {
            self.add_styled(&format!("smaller {}", self.format.name(first)), [(first, SquareRoot)]);
        }
    }

    /// Adds the plan that gives this style to the integers in lists whose bounds are constant and
    /// reach [`LEAST_COLLIDING`].
    fn add_keys(&mut self, name: &str, style: ValueStyle) {
        let mut keys = self.elements();
        keys.retain(|id| self.format.is_integer(*id) && self.peaks[*id] >= LEAST_COLLIDING);
        keys.retain(|id| self.format.names_in(*id).is_empty());
        self.add_styled(name, keys.into_iter().map(|id| (id, style)));
    }

    /// Adds the plan in which each integer with a constant limit of at least 100 is what `number`
    /// makes of that limit. Sizes are left as they are.
    fn add_numbers(&mut self, name: &str, number: fn(i64) -> i64) {
        let mut fields = [self.elements(), self.format.parts_in(PartRole::Single)].concat();
        fields.retain(|id| self.format.is_integer(*id) && self.format.names_in(*id).is_empty());
        fields.retain(|id| self.peaks[*id] >= 100);
        let styles: Vec<_> =
            fields.iter().map(|id| (*id, Nearest(number(self.peaks[*id])))).collect();
        self.add_styled(name, styles);
    }

    /// Adds the plan in which the two ends of every range, such as `l: 1..n  r: l..n`, have these
    /// styles. Two neighbouring fields with the same bounds count as a range too.
    fn add_ranges(&mut self, name: &str, start: ValueStyle, end: ValueStyle) {
        let (format, mut styles) = (self.format, Vec::new());
        for &[left, right] in self.elements().array_windows() {
            let (Some(first), Some(second)) = (format.field(left), format.field(right)) else {
                continue;
            };
            let is_range = second.range.low.names().contains(&left)
                || (right == left + 1 && first.range == second.range);
            if is_range && !styles.contains(&(left, end)) {
                styles.extend([(left, start), (right, end)]);
            }
        }
        self.add_styled(name, styles);
    }

    /// Adds a plan for each letter of a small alphabet, each of a few words, and each kind of line.
    /// `style` gives the style that favours the alternative with a given index.
    fn add_alternatives(&mut self, adverb: &str, style: fn(i64) -> ValueStyle) {
        let format = self.format;
        for id in format.parts_in(PartRole::Element) {
            let names: Vec<String> = match &format.parts[id] {
                Part::Choice(kinds) => {
                    let tags =
                        kinds.iter().filter_map(|kind| format.field(kind[0])?.as_fixed_word());
                    tags.map(|tag| format!("{tag} lines")).collect()
                }
                Part::Value(field) => match &field.spelling {
                    Spelling::Letter(letters) => {
                        letters.iter().map(|it| format!("'{it}'")).collect()
                    }
                    Spelling::Word(words) => words.clone(),
                    Spelling::Integer | Spelling::Decimal { .. } => continue,
                },
                _ => continue,
            };
            for (index, name) in (0..).zip(&names).filter(|_| names.len() <= MOST_ALTERNATIVES) {
                self.add_styled(&format!("{adverb} {name}"), [(id, style(index))]);
            }
        }
    }

    /// Adds the plan in which every graph has this shape, if the format has a graph.
    fn add_graph(&mut self, name: &str, graph: GraphShape, is_shuffled: bool) {
        if self.format.lists().any(|(_, list)| list.graph().is_some()) {
            self.add(name, InputPlan { graph, is_shuffled, ..self.random.clone() });
        }
    }

    /// Adds the plan with the most tests, if the random plan has fewer.
    fn add_most_tests(&mut self) {
        let format = self.format;
        let most = format.test_count().map(|count| self.peaks[count]);
        let Some(tests) = most.filter(|most| *most > self.random.tests) else { return };
        let fits = |size: &i64| {
            format.room_for_largest_tests().is_some()
                || format.cells_of_one_test(*size).saturating_mul(tests) <= MOST_CELLS_OF_TESTS
        };
        let size = (0..63).map(|halvings| i64::MAX >> halvings).find(fits).unwrap_or(1);
        self.add("most tests", InputPlan { tests, size, ..self.random.clone() });
    }
}
