//! A value as it is written in an input.

use std::fmt::{self, Write};

/// Of a decimal, after its point.
pub const MOST_PLACES: usize = 15;

/// Every value is held as an integer; this says how it is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Spelling {
    Integer,
    /// In units of its last place.
    Decimal {
        places: u32,
    },
    /// By its place in the alphabet.
    Letter(Vec<char>),
    Word(Vec<String>),
}

impl Spelling {
    pub fn write(&self, value: i64, text: &mut String) {
        match self {
            Self::Integer => _ = write!(text, "{value}"),
            Self::Decimal { places } => {
                let (unit, width) = (10_u64.pow(*places), *places as usize);
                let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
                _ = write!(text, "{sign}{}.{:0width$}", size / unit, size % unit);
            }
            Self::Letter(alphabet) => text.push(alphabet[value as usize]),
            Self::Word(words) => text.push_str(&words[value as usize]),
        }
    }

    pub fn written(&self, value: i64) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    pub fn read(&self, token: &str) -> Option<i64> {
        match self {
            Self::Integer => integer(token),
            Self::Decimal { places } => decimal(token, *places),
            Self::Letter(alphabet) => {
                let letter: char = token.parse().ok()?;
                Some(alphabet.iter().position(|known| *known == letter)? as i64)
            }
            Self::Word(words) => Some(words.iter().position(|word| word == token)? as i64),
        }
    }
}

/// Of any length. `007`, `+7` and `-0` are not.
pub fn is_usual_integer(token: &str) -> bool {
    match token.strip_prefix('-').unwrap_or(token).as_bytes() {
        [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
        _ => token == "0",
    }
}

pub fn integer(token: &str) -> Option<i64> {
    token.parse().ok().filter(|_| is_usual_integer(token))
}

/// In units of the last of `places`. It may be written with fewer.
pub fn decimal(token: &str, places: u32) -> Option<i64> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, "0"));
    let (sign, whole) = whole.strip_prefix('-').map_or((1, whole), |digits| (-1, digits));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) || whole.starts_with('-') {
        return None;
    }
    let missing_places = places.checked_sub(fraction.len().try_into().ok()?)?;
    let whole = integer(whole)?.checked_mul(10_i64.checked_pow(places)?)?;
    let fraction = fraction.parse::<i64>().ok()? * 10_i64.pow(missing_places);
    Some(sign * whole.checked_add(fraction)?)
}

impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer => f.write_str("an integer"),
            Self::Decimal { places } => write!(f, "a number with at most {places} decimals"),
            Self::Letter(alphabet) => write!(f, "one of \"{:.80}\"", String::from_iter(alphabet)),
            Self::Word(words) => write!(f, "one of {:.80}", words.join("|")),
        }
    }
}
