//! This module parses the text of an input and checks it against a format. It alone decides what is
//! valid: whatever is generated or shrunk is read back before it is used.

use super::expr::PartId;
use super::format::{Field, Format, Layout, List, Part};
use super::reached_limits::ReachedLimits;
use super::value::{Cell, Input, MOST_CELLS, ParallelArrays, ValidInput};
use std::fmt;

/// An error at one line of a text: either an input breaks its format, or the description of a
/// format has a mistake.
#[derive(Debug, PartialEq)]
pub struct FormatMismatch {
    /// The number of the line, from 1.
    pub line: usize,
    /// The message that says what is wrong.
    pub why: String,
}

impl Format {
    /// Parses `text` as an input of this format, and checks every bound and rule. Lines must break
    /// where the format's do, but extra spaces between words do not matter. An empty line is
    /// skipped, unless it can stand for an empty array or string.
    pub fn read(&self, text: &str) -> Result<Input, FormatMismatch> {
        self.read_noting(text, None)
    }

    /// Reads `text` like [`Self::read`], and records in `reached` which limits its values reach.
    pub fn read_noting(
        &self,
        text: &str,
        reached: Option<&mut ReachedLimits>,
    ) -> Result<Input, FormatMismatch> {
        let mut reader = Reader {
            reached,
            format: self,
            rest: text,
            line: None,
            lines_read: 0,
            scope: self.new_scope(),
            cells: Vec::new(),
        };
        reader.parts(&self.top)?;
        match reader.token() {
            Some(token) => {
                Err(reader.mismatch(format!("the input should end before `{token:.40}`")))
            }
            None => Ok(Input(reader.cells)),
        }
    }

    /// Reads `text` like [`Self::read`], and keeps it with its values.
    pub fn validated(&self, text: String) -> Result<ValidInput, FormatMismatch> {
        Ok(ValidInput { values: self.read(&text)?, text })
    }
}

/// The state of parsing one input: the position in its text, and the cells read so far.
struct Reader<'a> {
    format: &'a Format,
    /// The text of the lines that have not been begun.
    rest: &'a str,
    /// The unread rest of the current line, or `None` between lines.
    line: Option<&'a str>,
    lines_read: usize,
    /// The latest value of each part, from which bounds are worked out.
    scope: Vec<i64>,
    cells: Vec<Cell>,
    reached: Option<&'a mut ReachedLimits>,
}

impl<'a> Reader<'a> {
    /// Makes an error with the message `why` at the current line.
    fn mismatch(&self, why: String) -> FormatMismatch {
        FormatMismatch { line: self.lines_read.max(1), why }
    }

    /// Makes the error that the line, or the whole input, ends before `what`.
    fn missing(&self, what: &str) -> FormatMismatch {
        let whole = if self.line.is_some() { "line" } else { "input" };
        self.mismatch(format!("the {whole} ends before {what}"))
    }

    /// Consumes the next line, even an empty one, and returns it trimmed.
    fn next_line(&mut self) -> &'a str {
        let line;
        (line, self.rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.lines_read += 1;
        line.trim_ascii()
    }

    /// Whether the reader is between lines and the next line is empty.
    fn is_on_empty_line(&self) -> bool {
        self.line.is_none()
            && self.rest.lines().next().is_some_and(|line| line.trim_ascii().is_empty())
    }

    /// Returns the unread rest of the current line. Between lines, it first moves to the next line
    /// that is not empty. Returns an empty string at the end of the input.
    fn open_line(&mut self) -> &'a str {
        while self.line.is_none() && !self.rest.is_empty() {
            self.line = Some(self.next_line()).filter(|line| !line.is_empty());
        }
        self.line.unwrap_or_default()
    }

    /// Consumes and returns the next word of the current line or, between lines, of the next line
    /// that is not empty.
    fn token(&mut self) -> Option<&'a str> {
        let line = self.open_line();
        let token = line.split_ascii_whitespace().next()?;
        self.line = Some(line[token.len()..].trim_ascii_start());
        Some(token)
    }

    /// Consumes and returns the first `length` bytes of the rest of the line, where `length` is
    /// worked out from the next word. The rest of that word is left to be read.
    fn start_of_word(&mut self, length: impl FnOnce(&str) -> usize) -> Option<&'a str> {
        let line = self.open_line();
        let (start, rest) = line.split_at(length(line.split_ascii_whitespace().next()?));
        self.line = Some(rest);
        Some(start)
    }

    /// Appends `value` to the parsed input as the next value of `part`, and stores it for later
    /// bounds to use. Fails if the input has too many values.
    fn push(&mut self, part: PartId, value: i64) -> Result<(), FormatMismatch> {
        if self.cells.len() >= MOST_CELLS {
            return Err(
                self.mismatch(format!("it has more than {MOST_CELLS} values, too many to check"))
            );
        }
        self.scope[part] = value;
        self.cells.push(Cell { part, value });
        Ok(())
    }

    /// Reads one occurrence of each of the parts `ids`, in order.
    fn parts(&mut self, ids: &[PartId]) -> Result<(), FormatMismatch> {
        for (index, &id) in ids.iter().enumerate() {
            let parts = &self.format.parts;
            let is_joined = ids.get(index + 1).is_some_and(|id| matches!(parts[*id], Part::Join));
            match &parts[id] {
                Part::Value(field) => {
                    let token = match is_joined {
                        true => self.start_of_word(|word| field.spelling.length_at_start(word)),
                        false => self.token(),
                    };
                    let token = token.ok_or_else(|| self.missing(&self.next_value(id, field)))?;
                    self.value(id, field, token)?;
                }
                Part::List(list) => self.list(id, list, is_joined)?,
                Part::Choice(kinds) => self.choice(id, kinds)?,
                Part::LineEnd => self.line_end(id)?,
                Part::Join => self.join(id)?,
            }
        }
        Ok(())
    }

    /// Reads the place between two values of one word, and fails if there is a space.
    fn join(&mut self, id: PartId) -> Result<(), FormatMismatch> {
        if self.line.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_whitespace())) {
            return Err(self.mismatch("there is a space in what should be one word".into()));
        }
        self.push(id, 0)
    }

    /// Reads the end of a line, and fails if words are left on the line.
    fn line_end(&mut self, id: PartId) -> Result<(), FormatMismatch> {
        // An empty line stands for one empty line of the format, and not for the next one too.
        if self.is_on_empty_line() {
            self.next_line();
        }
        if let Some(extra) = self.line.take().filter(|line| !line.is_empty()) {
            return Err(self.mismatch(format!("the line should end before `{extra:.40}`")));
        }
        self.push(id, 0)
    }

    /// Parses `token` as a value of `field`, checks the field's constraints, and records the value.
    fn value(&mut self, id: PartId, field: &Field, token: &str) -> Result<(), FormatMismatch> {
        let (low, high) = field.range.values(&self.scope);
        let fault = match field.spelling.read(token) {
            None if field.as_fixed_word().is_some() => {
                return Err(self.mismatch(format!("expected {field}, found `{token:.40}`")));
            }
            None => format!("`{token:.40}`, which is not {}", field.spelling),
            Some(value) if value < low || value > high => {
                let [low, high] = [low, high].map(|bound| field.spelling.written(bound));
                format!("{token}, outside {low}..{high}")
            }
            Some(value) if field.parity.is_some_and(|parity| value & 1 != parity) => {
                format!("{token}, which is {}", if value & 1 == 0 { "even" } else { "odd" })
            }
            Some(value) if field.forbids(value, &self.scope) => {
                format!("{token}, which it must differ from")
            }
            Some(value) => {
                if let Some(reached) = &mut self.reached
                    && let Some(span) = field.span(&self.scope)
                {
                    reached.note(id, value, (span.low, span.high));
                }
                return self.push(id, value);
            }
        };
        Err(self.mismatch(format!(
            "{field} {} {fault}",
            if self.is_in_array(id) { "has" } else { "is" }
        )))
    }

    /// Names the value that is about to be read, for an error message: `n`, or `value 3 of a`.
    fn next_value(&self, id: PartId, field: &Field) -> String {
        if self.is_in_array(id) {
            format!("value {} of {field}", self.scope[id - 1])
        } else {
            field.to_string()
        }
    }

    /// Whether `field` is the element of an array or the letter of a string.
    fn is_in_array(&self, field: PartId) -> bool {
        field > 0
            && self
                .format
                .list(field - 1)
                .is_some_and(|list| !matches!(list.layout, Layout::Lines { .. }))
    }

    /// Reads a line that may be of several kinds. The line's first word selects one of `kinds`.
    fn choice(&mut self, id: PartId, kinds: &[Vec<PartId>]) -> Result<(), FormatMismatch> {
        let format = self.format;
        let tags = kinds.iter().filter_map(|kind| format.field(kind[0])?.as_fixed_word());
        let found = self.open_line().split_ascii_whitespace().next();
        let Some(kind) = tags.clone().position(|tag| Some(tag) == found) else {
            let wanted =
                format!("a line that starts with {}", tags.collect::<Vec<_>>().join(" or "));
            let Some(found) = found else { return Err(self.missing(&wanted)) };
            return Err(self.mismatch(format!("expected {wanted}, found `{found:.40}`")));
        };
        self.push(id, kind as i64)?;
        self.parts(&kinds[kind])
    }

    /// Reads all the iterations of a list, and then checks its length and its rules. `is_joined`
    /// says that the list is a string whose word goes on with another value.
    fn list(&mut self, id: PartId, list: &List, is_joined: bool) -> Result<(), FormatMismatch> {
        let (low, high) = list.count.values(&self.scope);
        let (at, first_line) =
            (self.cells.len(), self.lines_read + usize::from(self.line.is_none()));
        let parallel = ParallelArrays::of(list, &self.cells);
        self.push(id, 0)?;
        match &list.layout {
            _ if high <= 0 => {}
            // Empty lines are passed over, so a list that may be empty must not take the next line.
            Layout::Letters | Layout::Words if low <= 0 && self.is_on_empty_line() => {}
            Layout::Letters => self.letters(id, list, is_joined.then_some(high as usize))?,
            Layout::Words if list.separator.is_some() => self.separated(id, list, &parallel)?,
            layout => {
                while self.scope[id] < high && (self.scope[id] < low || self.goes_on(layout)) {
                    self.scope[id] += 1;
                    parallel.load(self.scope[id], &self.cells, &mut self.scope);
                    self.parts(&list.body)?;
                }
            }
        }
        let length = self.scope[id];
        self.cells[at].value = length;
        if length < low || length > high {
            let wanted = if low == high { low.to_string() } else { format!("{low}..{high}") };
            return Err(
                self.mismatch(format!("the length of {} is {length}, and not {wanted}", list.name))
            );
        }
        self.reached.iter_mut().for_each(|reached| reached.note(id, length, (low, high)));
        let contents = &self.cells[at + 1..];
        match list.rules.iter().find_map(|rule| self.format.fault(id, rule, contents, &self.scope))
        {
            Some(why) => Err(FormatMismatch { line: first_line, why }),
            None => Ok(()),
        }
    }

    /// Whether a list whose length is not fixed has another iteration. It has none at the end of
    /// the line or of the input, nor at the fixed line that ends the list.
    fn goes_on(&mut self, layout: &Layout) -> bool {
        let line = self.open_line();
        let is_the_last =
            matches!(layout, Layout::Lines { until } if line.split_ascii_whitespace().eq(until));
        !line.is_empty() && !is_the_last
    }

    /// Reads an array that is one word with a separator between its values, such as `1+2+3`.
    fn separated(
        &mut self,
        id: PartId,
        list: &List,
        parallel: &ParallelArrays,
    ) -> Result<(), FormatMismatch> {
        let Some(field) = self.format.field(list.body[0]) else { return Ok(()) };
        for token in self.token().iter().flat_map(|word| word.split(list.separator.as_slice())) {
            self.scope[id] += 1;
            parallel.load(self.scope[id], &self.cells, &mut self.scope);
            self.value(list.body[0], field, token)?;
        }
        Ok(())
    }

    /// Reads a string, and records each letter as one iteration of `list`. The string is the next
    /// word or, if its alphabet has a space, the rest of the line. If the word goes on with another
    /// value, `longest` is the most letters that the string may take of it.
    fn letters(
        &mut self,
        id: PartId,
        list: &List,
        longest: Option<usize>,
    ) -> Result<(), FormatMismatch> {
        let Some(field) = self.format.field(list.body[0]) else { return Ok(()) };
        let word = if let Some(longest) = longest {
            let length = |word: &str| {
                let letters = word.split_inclusive(|_| true).take(longest);
                letters.take_while(|it| field.spelling.read(it).is_some()).map(str::len).sum()
            };
            self.start_of_word(length).unwrap_or_default()
        } else if field.spelling.read(" ").is_some() {
            let line = self.open_line();
            self.line = Some("");
            line
        } else {
            self.token().unwrap_or_default()
        };
        for letter in word.split_inclusive(|_| true) {
            self.scope[id] += 1;
            self.value(list.body[0], field, letter)?;
        }
        Ok(())
    }
}

impl fmt::Display for FormatMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.why)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_fixed_word() {
            Some(word) => write!(f, "`{word}`"),
            None => f.write_str(&self.name),
        }
    }
}
