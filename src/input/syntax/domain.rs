//! Reads what stands after a field's colon: the values that it may have.

use super::expression::Names;
use super::tokens::{Parsed, Token, Tokens, letters};
use crate::input::expr::Bounds;
use crate::input::spelling::{MOST_PLACES, Spelling, decimal};

const MOST_LETTERS: usize = 1000;

pub fn domain(tokens: &mut Tokens, names: &Names) -> Parsed<(Spelling, Bounds)> {
    let all_of = |count: usize| Bounds::between(0, count as i64 - 1);
    if let Some(words) = alternatives(tokens)? {
        let range = all_of(words.len());
        return Ok((Spelling::Word(words), range));
    }
    if let Some(&Token::Quoted(text)) = tokens.peek(0) {
        tokens.take();
        let alphabet = alphabet(text)?;
        let range = all_of(alphabet.len());
        return Ok((Spelling::Letter(alphabet), range));
    }
    if let Some(decimals) = decimals(tokens)? {
        return Ok(decimals);
    }
    let range = names.bounds(tokens)?;
    if tokens.has_sign(0, "|") {
        return Err("`|` joins single words; for a range with a gap, write `x: -1..n != 0`".into());
    }
    Ok((Spelling::Integer, range))
}

/// A number, or text in quotes.
pub fn fixed_word(tokens: &mut Tokens) -> Parsed<Option<String>> {
    let Some(&Token::Quoted(text)) = tokens.peek(0) else { return Ok(signed_number(tokens)) };
    tokens.take();
    let word: String = letters(text).iter().map(|(letter, _)| letter).collect();
    if word.is_empty() || word.contains(|c: char| c.is_ascii_whitespace()) {
        return Err(format!("\"{text}\" is not one word; put each word in quotes of its own"));
    }
    Ok(Some(word))
}

fn signed_number(tokens: &mut Tokens) -> Option<String> {
    let is_negative = tokens.has_sign(0, "-");
    let &Token::Number(digits) = tokens.peek(is_negative.into())? else { return None };
    tokens.take_sign("-");
    tokens.take();
    Some(if is_negative { format!("-{digits}") } else { digits.into() })
}

/// `add|remove`
fn alternatives(tokens: &mut Tokens) -> Parsed<Option<Vec<String>>> {
    if !tokens.has_sign(1 + usize::from(tokens.has_sign(0, "-")), "|") {
        return Ok(None);
    }
    let mut words = Vec::new();
    loop {
        let word = match tokens.peek(0) {
            Some(&Token::Name(name)) => tokens.take().map(|_| name.to_owned()),
            _ => fixed_word(tokens)?,
        };
        let word = word.ok_or_else(|| tokens.expected("a word", "op: add|remove"))?;
        if !words.contains(&word) {
            words.push(word);
        }
        if !tokens.take_sign("|") {
            return Ok(Some(words));
        }
    }
}

/// `a-z` stands for all between, where both ends are letters or digits.
pub fn alphabet(quoted: &str) -> Parsed<Vec<char>> {
    let (written, mut alphabet) = (letters(quoted), Vec::new());
    let mut rest = &written[..];
    while let [(first, _), after @ ..] = rest {
        let last;
        (last, rest) = match after {
            [('-', false), (last, _), after @ ..]
                if first.is_alphanumeric() && last.is_alphanumeric() =>
            {
                (last, after)
            }
            _ => (first, after),
        };
        if last < first {
            return Err(format!(
                "\"{first}-{last}\" holds nothing; write \"{last}-{first}\", or `\\-` for a hyphen"
            ));
        }
        for letter in *first..=*last {
            alphabet.extend((!alphabet.contains(&letter)).then_some(letter));
            if alphabet.len() > MOST_LETTERS {
                return Err(format!("an alphabet may have at most {MOST_LETTERS} letters"));
            }
        }
    }
    if alphabet.is_empty() {
        return Err("the alphabet is empty; write it as in \"a-z\"".into());
    }
    Ok(alphabet)
}

/// `0.00..9.99`, where the bound with more places says how many the values have.
fn decimals(tokens: &mut Tokens) -> Parsed<Option<(Spelling, Bounds)>> {
    let mut ahead = tokens.clone();
    let (Some(low), true, Some(high)) =
        (signed_number(&mut ahead), ahead.take_sign(".."), signed_number(&mut ahead))
    else {
        return Ok(None);
    };
    let places_of = |text: &str| {
        text.split_once('.')
            .filter(|_| !text.contains(['e', 'E']))
            .map_or(0, |(_, digits)| digits.len())
    };
    let places = places_of(&low).max(places_of(&high));
    if places == 0 {
        return Ok(None);
    }
    *tokens = ahead;
    // The shortest digits that stand for a float are those of `1e9` written out.
    let scaled = |text: &str| {
        let plain = if text.contains(['e', 'E']) {
            text.parse::<f64>().ok()?.to_string()
        } else {
            text.into()
        };
        decimal(&plain, places as u32).filter(|_| places <= MOST_PLACES)
    };
    match (scaled(&low), scaled(&high)) {
        (Some(least), Some(most)) if least <= most => {
            Ok(Some((Spelling::Decimal { places: places as u32 }, Bounds::between(least, most))))
        }
        (Some(_), Some(_)) => {
            Err(format!("{low}..{high} holds nothing; write the lower bound first"))
        }
        _ => Err(format!(
            "{low}..{high} has too many digits; 18 fit, of which {MOST_PLACES} may be decimals"
        )),
    }
}
