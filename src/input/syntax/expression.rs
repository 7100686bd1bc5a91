//! This module parses the arithmetic in a format, such as `2*10^5`, `n*(n-1)/2` and `min(n, 100)`,
//! and resolves the names in it.

use super::tokens::{Parsed, Token, Tokens};
use crate::input::expr::{Bounds, Expr, Operator, PartId};
use crate::model::nearest;
use bigdecimal::{BigDecimal, ToPrimitive};

const MOST_OPERANDS: usize = 50;
/// The binary operators by level of precedence, from the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 3] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
    &[("^", Operator::Power)],
];

/// The names that an expression may use at some point of a format, each with what it refers to. A
/// later entry hides an earlier one of the same name.
#[derive(Clone, Default)]
pub struct Names(pub Vec<(String, Meaning)>);

/// What a name in a format refers to.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// An integer field, or the counter `i` of a list. An expression may use its value.
    Integer(PartId),
    /// An array, a string or a grid. An expression may use its length, as `len(name)`, or an
    /// element of an array, as `name[i]`.
    List(PartId),
    /// A decimal, a letter or a word, which no expression may use.
    NoInteger,
}

impl Names {
    /// Returns what the latest declaration of `name` refers to.
    pub fn find(&self, name: &str) -> Option<Meaning> {
        self.0.iter().rfind(|(known, _)| known == name).map(|(_, meaning)| *meaning)
    }

    /// Returns the latest list called `name`, even if a later field has the same name. That happens
    /// on a `sum` line, where `a` stands both for an array and for its elements.
    fn find_list(&self, name: &str) -> Option<PartId> {
        self.0.iter().rev().find_map(|(known, meaning)| match meaning {
            Meaning::List(id) if known == name => Some(*id),
            _ => None,
        })
    }

    /// Declares `i` as the number of the current iteration of `list`, unless an integer field is
    /// already called `i`. `is_field` tells such a field from the counter of an outer list.
    pub fn add_counter(&mut self, list: PartId, is_field: impl Fn(PartId) -> bool) {
        if !matches!(self.find("i"), Some(Meaning::Integer(id)) if is_field(id)) {
            self.0.push(("i".into(), Meaning::Integer(list)));
        }
    }

    /// Parses one expression from `tokens`. The names that it may use are those in `self`.
    pub fn expression(&self, tokens: &mut Tokens) -> Parsed<Expr> {
        Parser { names: self, tokens, operands: 0 }.level(0)?.narrowed()
    }

    /// Parses a range `low..high`, or a single expression that is then both ends.
    pub fn bounds(&self, tokens: &mut Tokens) -> Parsed<Bounds> {
        let low = self.expression(tokens)?;
        if !tokens.take_sign("..") {
            return Ok(Bounds::exactly(low));
        }
        match (low, self.expression(tokens)?) {
            (Expr::Number(low), Expr::Number(high)) if low > high => {
                Err(format!("{low}..{high} holds nothing; write the lower bound first"))
            }
            (low, high) => Ok(Bounds { low, high }),
        }
    }

    /// Returns the error message for an undeclared name, with a similar name if there is one.
    fn unknown(&self, name: &str) -> String {
        match nearest(name, self.0.iter().map(|(known, _)| known.as_str())) {
            Some(known) => format!("`{name}` is not known here; did you mean `{known}`?"),
            None => format!(
                "`{name}` is not known here; declare it earlier, as in `{name}: 1..100`, or put letters in quotes"
            ),
        }
    }
}

/// An expression that is being parsed. Constants are worked out in 128 bits, so that `2^63-1` is a
/// valid bound although `2^63` is not.
enum Term {
    Number(i128),
    /// An expression that names a part, and so is not constant.
    Named(Expr),
}

impl Term {
    /// Converts the term to an `Expr`. Fails if it is a constant that does not fit in 64 bits.
    fn narrowed(self) -> Parsed<Expr> {
        match self {
            Self::Number(number) => number.try_into().map(Expr::Number).map_err(|_| too_large()),
            Self::Named(expr) => Ok(expr),
        }
    }
}

/// Returns the error message for a number that does not fit in 64 bits.
fn too_large() -> String {
    "this does not fit in 64 bits; a longer number is a string, as in `x[1..30]: \"0-9\" unpadded`"
        .into()
}

/// A recursive-descent parser of one expression.
struct Parser<'p, 'a> {
    names: &'p Names,
    tokens: &'p mut Tokens<'a>,
    /// How many operands have been parsed. Limiting this also limits the depth of recursion.
    operands: usize,
}

impl Parser<'_, '_> {
    /// Parses an expression whose operators bind at least as tightly as those of `LEVELS[level]`.
    fn level(&mut self, level: usize) -> Parsed<Term> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some((_, operator)) =
            operators.iter().find(|(sign, _)| self.tokens.take_sign(sign))
        {
            // Powers group from the right.
            let right = self.level(if *operator == Operator::Power { level } else { level + 1 })?;
            left = combined(left, *operator, right)?;
        }
        Ok(left)
    }

    /// Parses a number, a name, a call, a negation or an expression in parentheses.
    fn operand(&mut self) -> Parsed<Term> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return Err(format!("an expression may have at most {MOST_OPERANDS} operands"));
        }
        let missing = self.tokens.expected("a number or a name", "n: 1..2e5");
        match self.tokens.take() {
            Some(Token::Sign("-")) => {
                combined(Term::Number(0), Operator::Subtract, self.level(LEVELS.len() - 1)?)
            }
            Some(Token::Sign("(")) => {
                let inner = self.level(0)?;
                self.tokens.require(")", "n*(n-1)/2").map(|()| inner)
            }
            Some(Token::Number(text)) => whole_number(text).map(Term::Number),
            Some(Token::Name(name)) if self.tokens.take_sign("(") => self.call(name),
            Some(Token::Name(name)) => match self.names.find(name) {
                Some(Meaning::Integer(id)) => Ok(Term::Named(Expr::Name(id))),
                Some(Meaning::List(id)) if self.tokens.take_sign("[") => self.element(name, id),
                Some(Meaning::List(_)) => {
                    Err(format!("`{name}` is a list; its length is `len({name})`"))
                }
                Some(Meaning::NoInteger) => {
                    Err(format!("`{name}` is not an integer, so no bound can name it"))
                }
                None => Err(self.names.unknown(name)),
            },
            _ => Err(missing),
        }
    }

    /// Parses the arguments and the closing parenthesis of a call to `min`, `max` or `len`.
    fn call(&mut self, function: &str) -> Parsed<Term> {
        let operator = match &*function.to_lowercase() {
            "min" => Operator::Min,
            "max" => Operator::Max,
            "len" => return self.length(),
            _ => {
                return Err(format!(
                    "`{function}(` is not known; there are min, max and len, and `*` multiplies"
                ));
            }
        };
        let mut result = self.level(0)?;
        while self.tokens.take_sign(",") {
            result = combined(result, operator, self.level(0)?)?;
        }
        self.tokens.require(")", "min(n, 100)").map(|()| result)
    }

    /// Parses the `i]` of `a[i]`, where `name` is the array `list`. The element is the part that
    /// follows the list. The builder checks later that it may be named here.
    fn element(&mut self, name: &str, list: PartId) -> Parsed<Term> {
        let example = format!("{name}[i]");
        if self.tokens.peek(0) != Some(&Token::Name("i")) || !self.tokens.has_sign(1, "]") {
            return Err(self.tokens.expected("`i]`", &example));
        }
        self.tokens.take();
        self.tokens.require("]", &example).map(|()| Term::Named(Expr::Name(list + 1)))
    }

    /// Parses what follows `len(`: the name of a list and the closing parenthesis.
    fn length(&mut self) -> Parsed<Term> {
        let missing = self.tokens.expected("the name of an earlier array or string", "len(s)");
        let Some(Token::Name(name)) = self.tokens.take() else { return Err(missing) };
        let Some(id) = self.names.find_list(name) else { return Err(missing) };
        self.tokens.require(")", "len(s)").map(|()| Term::Named(Expr::Name(id)))
    }
}

/// Builds the term `left operator right`, and folds two constants into one. Fails if that
/// overflows, or if the divisor is the constant 0.
fn combined(left: Term, operator: Operator, right: Term) -> Parsed<Term> {
    match (left, right) {
        (_, Term::Number(0)) if operator == Operator::Divide => {
            Err("this divides by zero; give it another divisor".into())
        }
        (Term::Number(a), Term::Number(b)) => {
            operator.exact(a, b).map(Term::Number).ok_or_else(too_large)
        }
        (left, right) => Ok(Term::Named(left.narrowed()?.with(operator, right.narrowed()?))),
    }
}

/// Parses an integer literal such as `200000`, `200_000`, `2e5` or `1.5e3`.
fn whole_number(text: &str) -> Parsed<i128> {
    let Ok(number) = text.parse::<BigDecimal>() else {
        return Err(format!("`{text}` is not a number; write it as in `2e5` or `2*n`"));
    };
    if number.fractional_digit_count() < -38 {
        return Err(too_large());
    }
    if !number.is_integer() {
        return Err(format!(
            "{text} is not whole; a decimal's bounds are plain numbers, as in `0.00..1.50`"
        ));
    }
    number.to_i128().ok_or_else(too_large)
}
