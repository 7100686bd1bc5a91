//! Reads the fields on a line: `n, m: 1..100`, `a[n]: 1..9 distinct`, `g[n][m]: ".#"`.

use super::builder::Builder;
use super::domain::{alphabet, domain, fixed_word};
use super::expression::{Meaning, Names};
use super::tokens::{PROPERTIES, Parsed, Token, Tokens};
use crate::input::expr::{Bounds, Expr, PartId};
use crate::input::format::{Field, Layout, Part, Rule, Spelling};
use crate::model::nearest;

/// The parts that one name stands for.
struct Placed {
    field: PartId,
    /// What `distinct` compares: the field, or the string that it is a letter of.
    item: PartId,
    /// The list that its properties range over.
    over: Option<PartId>,
    /// The innermost list, if it is a string's.
    string: Option<PartId>,
    is_grid: bool,
    /// What its bounds and properties can name.
    names: Names,
}

impl Builder {
    /// Up to the end of the line, which is added too.
    pub fn fields(&mut self, tokens: &mut Tokens, mut is_first: bool) -> Parsed<()> {
        let mut follows_field = false;
        while tokens.peek(0).is_some() {
            if tokens.is_at_field() {
                follows_field = true;
                if self.field_group(tokens, is_first)? {
                    return tokens.require_end("g[n][m]: \".#\"");
                }
            } else if follows_field
                && matches!(tokens.peek(0), Some(Token::Number(digits)) if digits.len() == 3)
            {
                return Err("a number has no spaces or commas in it; write it as in `200000` or `2e5`, or put a fixed word in quotes".into());
            } else if let Some(word) = fixed_word(tokens)? {
                self.add(Part::Value(Field::fixed_word(&word)));
            } else {
                return Err(tokens.expected("a field", "n: 1..100"));
            }
            tokens.take_sign(",");
            is_first = false;
        }
        self.add(Part::LineEnd);
        Ok(())
    }

    /// Names that share what follows their colon. Says whether they were grids, which end their own lines.
    fn field_group(&mut self, tokens: &mut Tokens, is_first: bool) -> Parsed<bool> {
        let mut heads = Vec::new();
        loop {
            let missing = tokens.expected("a name", "n, m: 1..100");
            let Some(Token::Name(name)) = tokens.take() else { return Err(missing) };
            heads.push((name, self.lengths(tokens)?));
            if !tokens.take_sign(",") {
                break;
            }
        }
        tokens.require(":", "a[n]: 1..100")?;
        let has_grid = heads.iter().any(|(_, lengths)| lengths.len() == 2);
        if has_grid && (!is_first || heads.len() > 1) {
            return Err("a grid takes several lines; give it a line of its own".into());
        }
        let start = tokens.clone();
        for (name, lengths) in heads {
            *tokens = start.clone();
            let placed = self.field(name, &lengths, tokens)?;
            self.properties(&placed, tokens)?;
            self.name_field(name, &placed, lengths.is_empty());
        }
        Ok(has_grid)
    }

    fn lengths(&self, tokens: &mut Tokens) -> Parsed<Vec<Bounds>> {
        let mut lengths = Vec::new();
        while tokens.take_sign("[") {
            // A grid's rows will be the next part, and their length may name their number.
            let names = if lengths.is_empty() {
                self.names.clone()
            } else {
                self.names_within(self.format.parts.len())
            };
            lengths.push(names.bounds(tokens)?);
            tokens.require("]", "g[n][m]: 0..9")?;
        }
        if lengths.len() > 2 {
            return Err("a grid has two lengths; for more, put it in a `repeat`".into());
        }
        Ok(lengths)
    }

    fn field(&mut self, name: &str, lengths: &[Bounds], tokens: &mut Tokens) -> Parsed<Placed> {
        let (outermost, depth) = (self.format.parts.len(), self.open.len());
        let over = if lengths.is_empty() { self.open.last().copied() } else { Some(outermost) };
        let mut names = self.names.clone();
        for (index, length) in lengths.iter().enumerate() {
            let layout = if index + 1 < lengths.len() {
                Layout::Lines { until: Vec::new() }
            } else {
                Layout::Words
            };
            let list = self.open_list(name, length.clone(), layout);
            names.add_counter(list, |id| id < outermost && self.format.field(id).is_some());
        }
        let is_permutation = tokens.take_keyword("permutation");
        let (spelling, range) =
            if is_permutation { permutation(lengths, tokens)? } else { domain(tokens, &names)? };
        let item = self.format.parts.len();
        let string = self.make_string(name, &spelling, !lengths.is_empty(), tokens, &names)?;
        let field = self.add(Part::Value(Field::new(name, spelling, range)));
        if lengths.len() == 2 {
            self.open.truncate(depth + 1);
            self.add(Part::LineEnd);
        }
        self.open.truncate(depth);
        if is_permutation {
            self.add_rule(outermost, Rule::Distinct(field));
        }
        Ok(Placed { field, item, over, string, is_grid: lengths.len() == 2, names })
    }

    /// Letters are written together: as many as braces say, or else as the last length does.
    fn make_string(
        &mut self,
        name: &str,
        spelling: &Spelling,
        has_length: bool,
        tokens: &mut Tokens,
        names: &Names,
    ) -> Parsed<Option<PartId>> {
        if !matches!(spelling, Spelling::Letter(_)) {
            return Ok(None);
        }
        if tokens.take_sign("{") {
            let length = names.bounds(tokens)?;
            tokens.require("}", "w: \"a-z\"{1..10}")?;
            return Ok(Some(self.open_list(name, length, Layout::Letters)));
        }
        let string = self.open.last().copied().filter(|_| has_length);
        string
            .into_iter()
            .for_each(|list| self.change_list(list, |list| list.layout = Layout::Letters));
        Ok(string)
    }

    fn name_field(&mut self, name: &str, placed: &Placed, is_single: bool) {
        let is_integer = self
            .format
            .field(placed.field)
            .is_some_and(|field| field.spelling == Spelling::Integer);
        let meaning = match if is_single { placed.string } else { placed.over } {
            Some(list) => Meaning::List(list),
            None if is_integer => Meaning::Integer(placed.field),
            None => Meaning::NoInteger,
        };
        self.declare(name, meaning);
    }

    fn properties(&mut self, placed: &Placed, tokens: &mut Tokens) -> Parsed<()> {
        loop {
            if tokens.take_sign("!=") {
                let other = placed.names.expression(tokens)?;
                self.require_spelling(placed, "!=", "integers", |spelling| {
                    *spelling == Spelling::Integer
                })?;
                self.change_field(placed.field, |field| field.unlike = Some(other));
            } else if let Some(word) = tokens.keyword() {
                tokens.take();
                self.property(&word, placed, tokens)?;
            } else {
                return Ok(());
            }
        }
    }

    fn property(&mut self, word: &str, placed: &Placed, tokens: &mut Tokens) -> Parsed<()> {
        let Placed { field, item, .. } = *placed;
        let over = placed.over.ok_or(format!(
            "`{word}` needs several values; use it on an array, or inside a `repeat`"
        ));
        let string =
            placed.string.ok_or(format!("`{word}` is for strings, as in `s[n]: \"01\" {word}`"));
        match word {
            "even" | "odd" => {
                self.require_spelling(placed, word, "integers", |spelling| {
                    *spelling == Spelling::Integer
                })?;
                self.change_field(field, |field| field.parity = Some((word == "odd").into()));
            }
            "distinct" => self.add_rule(over?, Rule::Distinct(item)),
            "sorted" | "increasing" | "descending" | "decreasing" if item == field => {
                let over = over?;
                if word.ends_with("creasing") {
                    self.add_rule(over, Rule::Distinct(field));
                }
                self.add_rule(over, Rule::Sorted { field, descending: word.starts_with('d') });
            }
            "sorted" | "increasing" | "descending" | "decreasing" => {
                return Err(format!("whole strings cannot be `{word}`; leave it out"));
            }
            "once" => {
                let letters = self.letters_of(field, tokens)?;
                self.add_rule(
                    if item == field { over? } else { string? },
                    Rule::Once { field, letters },
                );
            }
            "balanced" => {
                self.require_spelling(
                    placed,
                    word,
                    "two letters, such as \"()\"",
                    |spelling| matches!(spelling, Spelling::Letter(letters) if letters.len() == 2),
                )?;
                self.add_rule(string?, Rule::Balanced(field));
            }
            "unpadded" => self.add_rule(string?, Rule::Unpadded(field)),
            "symmetric" if placed.is_grid && item == field => {
                self.add_rule(over?, Rule::Symmetric(field))
            }
            "symmetric" => {
                return Err("`symmetric` is for grids, as in `d[n][n]: 0..9 symmetric`".into());
            }
            _ => return Err(unknown_word(word, &PROPERTIES)),
        }
        Ok(())
    }

    fn require_spelling(
        &self,
        placed: &Placed,
        property: &str,
        wanted: &str,
        fits: impl Fn(&Spelling) -> bool,
    ) -> Parsed<()> {
        match self.format.field(placed.field) {
            Some(field) if fits(&field.spelling) => Ok(()),
            _ => Err(format!("`{property}` is only for {wanted}; leave it out")),
        }
    }

    fn letters_of(&self, field: PartId, tokens: &mut Tokens) -> Parsed<Vec<i64>> {
        let missing = tokens.expected("letters in quotes", "g[n][m]: \".#ST\" once \"ST\"");
        let Some(Token::Quoted(text)) = tokens.take() else { return Err(missing) };
        let value = |letter: char| {
            let value =
                self.format.field(field).and_then(|field| field.spelling.read(&letter.to_string()));
            value.ok_or(format!("`{letter}` is not among the field's letters; add it to them"))
        };
        alphabet(text)?.into_iter().map(value).collect()
    }
}

fn permutation(lengths: &[Bounds], tokens: &mut Tokens) -> Parsed<(Spelling, Bounds)> {
    let length = if let [length] = lengths { length.fixed() } else { None };
    let length = length.ok_or("a permutation needs one length, as in `p[n]: permutation`")?;
    let first = first_number(tokens)?.unwrap_or(1);
    Ok((
        Spelling::Integer,
        Bounds { low: Expr::Number(first), high: length.clone().plus(first - 1) },
    ))
}

/// `from 0`
pub fn first_number(tokens: &mut Tokens) -> Parsed<Option<i64>> {
    if !tokens.take_keyword("from") {
        return Ok(None);
    }
    let missing = tokens.expected("0 or 1", "from 0");
    match tokens.take() {
        Some(Token::Number("0")) => Ok(Some(0)),
        Some(Token::Number("1")) => Ok(Some(1)),
        _ => Err(missing),
    }
}

pub fn unknown_word(word: &str, known: &[&str]) -> String {
    match nearest(word, known.iter().copied()) {
        Some(meant) => format!("`{word}` is not known; did you mean `{meant}`?"),
        None => format!(
            "`{word}` is not known here; use one of {}, or for a field write `{word}: 1..100`",
            known.join(", ")
        ),
    }
}
