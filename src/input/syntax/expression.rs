//! Reads arithmetic: `2*10^5`, `n*(n-1)/2`, `min(n, 100)`.

use super::tokens::{Parsed, Token, Tokens};
use crate::input::expr::{Bounds, Expr, Operator, PartId};
use bigdecimal::{BigDecimal, ToPrimitive};

const MOST_OPERANDS: usize = 50;
/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 3] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
    &[("^", Operator::Power)],
];

/// What may be named at some point of a format. Later ones hide earlier ones.
#[derive(Clone, Default)]
pub struct Names(pub Vec<(String, Meaning)>);

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Integer(PartId),
    /// An array or a string, of which `len` can be asked.
    List(PartId),
    NoInteger,
}

impl Names {
    pub fn find(&self, name: &str) -> Option<Meaning> {
        self.0.iter().rfind(|(known, _)| known == name).map(|(_, meaning)| *meaning)
    }

    /// Lets `i` count the rounds of a list, unless a field has that name.
    pub fn add_counter(&mut self, list: PartId, is_field: impl Fn(PartId) -> bool) {
        if !matches!(self.find("i"), Some(Meaning::Integer(id)) if is_field(id)) {
            self.0.push(("i".into(), Meaning::Integer(list)));
        }
    }

    pub fn expression(&self, tokens: &mut Tokens) -> Parsed<Expr> {
        Parser { names: self, tokens, operands: 0 }.level(0)
    }

    /// `low..high`, or one value.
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

    fn unknown(&self, name: &str) -> String {
        let likeness =
            |known: &&str| strsim::levenshtein(&known.to_lowercase(), &name.to_lowercase());
        let known = self.0.iter().map(|(known, _)| known.as_str());
        match known.min_by_key(likeness).filter(|known| likeness(known) < name.len().min(3)) {
            Some(known) => format!("`{name}` is not known here; did you mean `{known}`?"),
            None => format!(
                "`{name}` is not known here; declare it earlier, as in `{name}: 1..100`, or put letters in quotes"
            ),
        }
    }
}

struct Parser<'p, 'a> {
    names: &'p Names,
    tokens: &'p mut Tokens<'a>,
    operands: usize,
}

impl Parser<'_, '_> {
    fn level(&mut self, level: usize) -> Parsed<Expr> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some((_, operator)) =
            operators.iter().find(|(sign, _)| self.tokens.take_sign(sign))
        {
            left = combined(left, *operator, self.level(level + 1)?)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return Err(format!("an expression may have at most {MOST_OPERANDS} operands"));
        }
        let missing = self.tokens.expected("a number or a name", "n: 1..2e5");
        match self.tokens.take() {
            Some(Token::Sign("-")) => {
                combined(Expr::Number(0), Operator::Subtract, self.level(LEVELS.len() - 1)?)
            }
            Some(Token::Sign("(")) => {
                let inner = self.level(0)?;
                self.tokens.require(")", "n*(n-1)/2").map(|()| inner)
            }
            Some(Token::Number(text)) => whole_number(text).map(Expr::Number),
            Some(Token::Name(name)) if self.tokens.take_sign("(") => self.call(name),
            Some(Token::Name(name)) => match self.names.find(name) {
                Some(Meaning::Integer(id)) => Ok(Expr::Name(id)),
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

    fn call(&mut self, function: &str) -> Parsed<Expr> {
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

    fn length(&mut self) -> Parsed<Expr> {
        let missing = self.tokens.expected("the name of an earlier array or string", "len(s)");
        let Some(Token::Name(name)) = self.tokens.take() else { return Err(missing) };
        let Some(Meaning::List(id)) = self.names.find(name) else { return Err(missing) };
        self.tokens.require(")", "len(s)").map(|()| Expr::Name(id))
    }
}

fn combined(left: Expr, operator: Operator, right: Expr) -> Parsed<Expr> {
    match (&left, &right) {
        (_, Expr::Number(0)) if operator == Operator::Divide => {
            Err("this divides by zero; give it another divisor".into())
        }
        (Expr::Number(a), Expr::Number(b)) if operator.checked(*a, *b).is_none() => {
            Err("this has no value within 64 bits; keep it below 9e18".into())
        }
        _ => Ok(left.with(operator, right)),
    }
}

/// Such as `200000`, `200_000`, `2e5` or `1.5e3`.
fn whole_number(text: &str) -> Parsed<i64> {
    let Ok(number) = text.parse::<BigDecimal>() else {
        return Err(format!("`{text}` is not a number; write it as in `2e5` or `2*n`"));
    };
    let too_large = || {
        format!(
            "{text} does not fit in 64 bits; a longer number is a string, as in `x[1..30]: \"0-9\" unpadded`"
        )
    };
    if number.fractional_digit_count() < -18 {
        return Err(too_large());
    }
    if !number.is_integer() {
        return Err(format!(
            "{text} is not whole; a decimal's bounds are plain numbers, as in `0.00..1.50`"
        ));
    }
    number.to_i64().ok_or_else(too_large)
}
