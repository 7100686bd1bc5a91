//! This module defines the arithmetic expressions that a format uses for bounds and counts. An
//! expression may name earlier values of the input, as `n-1` does.

/// The index of a part (a field, list, choice or line end) in its format. Parts are numbered in the
/// order in which they are written.
pub type PartId = usize;

/// A table of the current value of each part of a format, indexed by `PartId`. It is updated while
/// an input is read or made. A field's entry is its latest value, and a list's entry is the number
/// of iterations begun so far.
pub type Scope = [i64];

/// An integer expression in a format, such as `2*n-1`.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i64),
    /// The current value of an earlier part. For a list, that is the number of the current
    /// iteration or, once the list has ended, its length.
    Name(PartId),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

/// An expression of the form `factor * name + offset`, where `name` is a part of the format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub name: PartId,
    pub factor: i64,
    pub offset: i64,
}

impl Operator {
    /// Applies the operator to `a` and `b`. Returns `None` if the result is undefined or does not
    /// fit in 64 bits.
    pub fn checked(self, a: i64, b: i64) -> Option<i64> {
        self.exact(a.into(), b.into())?.try_into().ok()
    }

    /// Applies the operator in 128 bits. Returns `None` if the result is undefined or overflows.
    pub fn exact(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide => a.checked_div(b),
            Self::Power => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
        }
    }

    /// Applies the operator, and clamps a result that overflows. A division by zero gives
    /// `i64::MAX`.
    fn saturating(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Power => a.saturating_pow(b.clamp(0, 64) as u32),
            Self::Divide | Self::Min | Self::Max => self.checked(a, b).unwrap_or(i64::MAX),
        }
    }
}

impl Expr {
    /// Builds the expression `self operator other`. Two constants are folded into one.
    pub fn with(self, operator: Operator, other: Self) -> Self {
        if let (Self::Number(a), Self::Number(b)) = (&self, &other) {
            return Self::Number(operator.saturating(*a, *b));
        }
        Self::Binary(operator, Box::new(self), Box::new(other))
    }

    pub fn plus(self, offset: i64) -> Self {
        self.with(Operator::Add, Self::Number(offset))
    }

    /// Evaluates the expression with the values in `scope`. Arithmetic saturates on overflow.
    pub fn value(&self, scope: &Scope) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(part) => scope[*part],
            Self::Binary(operator, a, b) => operator.saturating(a.value(scope), b.value(scope)),
        }
    }

    /// Returns the parts that the expression refers to.
    pub fn names(&self) -> Vec<PartId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(part) => vec![*part],
            Self::Binary(_, a, b) => [a.names(), b.names()].concat(),
        }
    }

    /// Rewrites the expression as `factor * name + offset`: `2*(n-1)` becomes `2*n-2`. Returns
    /// `None` unless the expression is one name with constants added to it, subtracted from it or
    /// multiplied by it. So `5-n` gives `None`.
    pub fn linear(&self) -> Option<Linear> {
        let (operator, mut inner, number) = match self {
            Self::Number(_) => return None,
            Self::Name(name) => return Some(Linear { name: *name, factor: 1, offset: 0 }),
            Self::Binary(operator, a, b) => match (&**a, &**b) {
                (inner, Self::Number(number)) => (operator, inner.linear()?, *number),
                (Self::Number(number), inner) if *operator != Operator::Subtract => {
                    (operator, inner.linear()?, *number)
                }
                _ => return None,
            },
        };
        match operator {
            Operator::Add | Operator::Subtract => {}
            Operator::Multiply => inner.factor = inner.factor.checked_mul(number)?,
            _ => return None,
        }
        inner.offset = operator.checked(inner.offset, number)?;
        Some(inner)
    }

    /// Returns the expressions that this one is the minimum of: `n` and `100` for `min(n, 100)`. An
    /// expression that is not a `min` gives just itself.
    pub fn ceilings(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::Min, a, b) => [a.ceilings(), b.ceilings()].concat(),
            _ => vec![self],
        }
    }
}

/// A range whose two ends are expressions, such as `1..n`. Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

impl Bounds {
    pub fn exactly(value: Expr) -> Self {
        Self { low: value.clone(), high: value }
    }

    pub fn between(low: i64, high: i64) -> Self {
        Self { low: Expr::Number(low), high: Expr::Number(high) }
    }

    /// Returns the range's only expression if both ends are the same, as in `n..n`. Returns `None`
    /// if the ends differ.
    pub fn fixed(&self) -> Option<&Expr> {
        (self.low == self.high).then_some(&self.low)
    }

    /// Evaluates the two ends with the values in `scope`, and returns `(low, high)`.
    pub fn values(&self, scope: &Scope) -> (i64, i64) {
        (self.low.value(scope), self.high.value(scope))
    }

    /// Returns the parts that either end refers to.
    pub fn names(&self) -> Vec<PartId> {
        [self.low.names(), self.high.names()].concat()
    }
}
