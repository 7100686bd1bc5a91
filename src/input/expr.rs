//! Bounds and counts, which may name earlier values.

/// A part's place in its format. Parts are numbered in the order in which they are written.
pub type PartId = usize;

/// For each part, its latest value; for a list, how many rounds it has begun.
pub type Scope = [i64];

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i64),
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

/// `factor * name + offset`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub name: PartId,
    pub factor: i64,
    pub offset: i64,
}

impl Operator {
    /// `None` if the result does not fit, or for a division by zero.
    pub fn checked(self, a: i64, b: i64) -> Option<i64> {
        self.exact(a.into(), b.into())?.try_into().ok()
    }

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
    pub fn with(self, operator: Operator, other: Self) -> Self {
        if let (Self::Number(a), Self::Number(b)) = (&self, &other) {
            return Self::Number(operator.saturating(*a, *b));
        }
        Self::Binary(operator, Box::new(self), Box::new(other))
    }

    pub fn plus(self, offset: i64) -> Self {
        self.with(Operator::Add, Self::Number(offset))
    }

    pub fn value(&self, scope: &Scope) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(part) => scope[*part],
            Self::Binary(operator, a, b) => operator.saturating(a.value(scope), b.value(scope)),
        }
    }

    pub fn names(&self) -> Vec<PartId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(part) => vec![*part],
            Self::Binary(_, a, b) => [a.names(), b.names()].concat(),
        }
    }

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

    /// What it is the least of: `n` and `100` for `min(n, 100)`, and otherwise just itself.
    pub fn ceilings(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::Min, a, b) => [a.ceilings(), b.ceilings()].concat(),
            _ => vec![self],
        }
    }
}

/// Both ends are included.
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

    pub fn fixed(&self) -> Option<&Expr> {
        (self.low == self.high).then_some(&self.low)
    }

    pub fn values(&self, scope: &Scope) -> (i64, i64) {
        (self.low.value(scope), self.high.value(scope))
    }

    pub fn names(&self) -> Vec<PartId> {
        [self.low.names(), self.high.names()].concat()
    }
}
