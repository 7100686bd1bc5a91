//! This module defines the plan of an input, which says how large it is and how each of its values
//! is picked. It also makes plans at random, and changes them a little. `hostile` has the plans
//! that are tried at the largest size.

use super::edges::GraphShape;
use super::style::ValueStyle;
use crate::input::expr::PartId;
use crate::input::format::{Format, Part};
use fastrand::Rng;

/// The largest size of each test, in an input that is packed with small tests.
const SMALL_TEST: i64 = 6;

/// The choices from which an input is made. A seed decides whatever they leave to chance.
#[derive(Clone, Debug, PartialEq)]
pub struct InputPlan {
    /// A few words that say what is special about the input, such as `sorted`.
    pub name: String,
    /// The most that a size may be, unless its lower bound is higher. It does not limit the count
    /// of tests.
    pub(super) size: i64,
    /// How many tests the input has, as far as the format allows.
    pub(super) tests: i64,
    /// For each part, how its values are picked.
    pub(super) styles: Vec<ValueStyle>,
    pub(super) graph: GraphShape,
    /// Whether the vertices of graphs get random numbers, and their edges a random order.
    pub(super) is_shuffled: bool,
}

/// What a part of a format is to a plan.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PartRole {
    /// A length, or a number of vertices.
    Size,
    /// A value that an input or a test has once, such as the `k` of `n k`.
    Single,
    /// A value, or a choice of lines, in a list.
    Element,
    /// The count of tests, or a part for which nothing is picked.
    Other,
}

impl InputPlan {
    /// Returns the same plan with no size above `size`.
    pub fn at_size(&self, size: i64) -> Self {
        Self { size: size.min(self.size), ..self.clone() }
    }
}

impl Format {
    pub(super) fn role(&self, id: PartId) -> PartRole {
        let tests = self.test_count().and(self.tests());
        let is_in_list = self.list_around(id) != tests.map(|(_, list)| list);
        match &self.parts[id] {
            _ if tests.is_some_and(|(count, _)| count == id) => PartRole::Other,
            _ if self.is_size(id) => PartRole::Size,
            Part::Value(field) if field.as_fixed_word().is_some() => PartRole::Other,
            Part::Value(_) | Part::Choice(_) if is_in_list => PartRole::Element,
            Part::Value(_) | Part::Choice(_) => PartRole::Single,
            Part::List(_) | Part::LineEnd | Part::Join => PartRole::Other,
        }
    }

    /// Returns the parts that have this role.
    pub(super) fn parts_in(&self, role: PartRole) -> Vec<PartId> {
        (0..self.parts.len()).filter(|id| self.role(*id) == role).collect()
    }

    /// Returns a plan of one test with no size above `size`, in which `style` gives each part's
    /// style from its role.
    fn plan(
        &self,
        size: i64,
        rng: &mut Rng,
        style: impl Fn(PartRole, &mut Rng) -> ValueStyle,
    ) -> InputPlan {
        InputPlan {
            name: "random".into(),
            size,
            tests: 1,
            styles: (0..self.parts.len()).map(|id| style(self.role(id), rng)).collect(),
            graph: GraphShape::any(rng),
            is_shuffled: rng.bool(),
        }
    }

    /// Returns a random plan whose sizes are mostly `size`, and whose values may use their whole
    /// range.
    pub fn random_plan(&self, size: i64, rng: &mut Rng) -> InputPlan {
        self.plan(size, rng, random_style)
    }

    /// Returns a plan with no size above `size`, in which most values are spread evenly over their
    /// whole range.
    pub fn uniform_plan(&self, size: i64, rng: &mut Rng) -> InputPlan {
        self.plan(size, rng, |_, rng| match rng.u8(..4) {
            0 => ValueStyle::NearZero(1 << rng.u8(1..24)),
            _ => ValueStyle::Uniform,
        })
    }

    /// Returns a plan with no size above `size`, in which most values are boundary values.
    pub fn boundary_plan(&self, size: i64, rng: &mut Rng) -> InputPlan {
        self.plan(size, rng, |role, rng| match (role, rng.u8(..8)) {
            (PartRole::Size, _) | (_, 0) => ValueStyle::Uniform,
            (_, 1) => ValueStyle::NearHighest,
            (_, 2) => ValueStyle::BothEnds,
            (_, 3) => ValueStyle::Highest,
            _ => ValueStyle::Boundary,
        })
    }

    /// Returns a plan of up to `tests` small tests, so that one run tries many. Returns `None` if
    /// the format has no count of tests.
    pub fn packed_plan(&self, tests: i64, rng: &mut Rng) -> Option<InputPlan> {
        self.test_count()?;
        let values = ValueStyle::NearZero(1 << rng.u8(1..6));
        let style = |role, _: &mut Rng| match role {
            PartRole::Size => ValueStyle::Uniform,
            _ => values,
        };
        Some(InputPlan { tests, ..self.plan(SMALL_TEST, rng, style) })
    }

    /// Returns `plan` with one or two of its choices made anew.
    pub fn varied_plan(&self, plan: &InputPlan, rng: &mut Rng) -> InputPlan {
        let mut varied = plan.clone();
        if !varied.name.ends_with(", varied") {
            varied.name += ", varied";
        }
        let parts = [PartRole::Size, PartRole::Single, PartRole::Element];
        let mut parts = parts.map(|role| self.parts_in(role)).concat();
        parts.retain(|id| !self.is_end_of_edge(*id));
        let has_graph = self.lists().any(|(_, list)| list.graph().is_some());
        for _ in 0..rng.u8(1..=2) {
            match rng.choice(&parts) {
                _ if has_graph && rng.u8(..3) == 0 => {
                    (varied.graph, varied.is_shuffled) = (GraphShape::any(rng), rng.bool());
                }
                Some(&id) => varied.styles[id] = random_style(self.role(id), rng),
                None => {}
            }
        }
        varied
    }
}

/// Picks a style at random for a part in this role.
fn random_style(role: PartRole, rng: &mut Rng) -> ValueStyle {
    match role {
        PartRole::Size if rng.u8(..3) > 0 => ValueStyle::Highest,
        PartRole::Size | PartRole::Single | PartRole::Other => ValueStyle::any_for_one(rng),
        PartRole::Element => ValueStyle::any_for_list(rng),
    }
}
