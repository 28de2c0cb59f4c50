//! Tables with a puzzle in each row: in one field, or in 81.

use super::text::{decode, field_cell, tidy};
use super::{Columns, Damage, line, qqwing};
use crate::board::{Grid, Puzzle, are_plain_cells};
use std::borrow::Cow;
use std::ops::Range;

pub(super) const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// A table's columns, and which of them hold the boards.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) delimiter: u8,
    /// As written, with its line end. Empty if there is none.
    pub(super) header: Vec<u8>,
    pub(super) names: Vec<String>,
    /// How many fields a row should have.
    pub(super) headed: usize,
    pub(super) puzzle: Range<usize>,
    pub(super) solution: Option<Range<usize>>,
}

impl Table {
    /// The usual row, quickly. `None` leaves the row to [`Self::parse`].
    #[inline]
    pub(super) fn find_plain<'a>(&self, mut row: &'a [u8]) -> Option<&'a [u8; 81]> {
        for _ in 0..self.puzzle.start {
            let end = memchr::memchr2(self.delimiter, b'"', row).filter(|&end| row[end] == self.delimiter)?;
            row = &row[end + 1..];
        }
        let (cells, after) = match row {
            [b'"', quoted @ ..] => {
                quoted.split_first_chunk().and_then(|(cells, after)| Some((cells, after.strip_prefix(b"\"")?)))?
            }
            _ => row.split_first_chunk()?,
        };
        let is_whole = after.first().map_or(self.solution_follows().is_none(), |&next| next == self.delimiter);
        // A row that has lost its line end holds the next one too.
        let is_one_row = after.len() < 81 * (1 + usize::from(self.solution_follows().is_some()))
            || memchr::memchr_iter(self.delimiter, after).count() + self.puzzle.start < self.headed;
        (is_whole && is_one_row && are_plain_cells(cells) && (self.puzzle.start == 0 || line::is_open(cells)))
            .then_some(cells)
    }

    fn solution_follows(&self) -> Option<&Range<usize>> {
        self.solution.as_ref().filter(|solution| solution.start > self.puzzle.start)
    }

    pub(super) fn parse(&self, row: &[u8]) -> Result<Puzzle, Damage> {
        let fields = split(row, self.delimiter);
        let too_few = || Damage::count(fields.len(), "field", self.headed);
        let puzzle = board(fields.get(self.puzzle.clone()).ok_or_else(too_few)?)?;
        // With a field missing, the solution slips into the puzzle's column. With one too many, cells are shifted.
        let has_slipped = self.solution_follows().is_some_and(|solution| solution.end > fields.len());
        let has_surplus = fields.iter().skip(self.headed).any(|field| !field.trim_ascii().is_empty());
        let is_shifted = self.puzzle.len() > 1 && (has_surplus || fields.len() < self.headed);
        if (has_slipped && puzzle.givens().clues() == 81) || is_shifted {
            return Err(too_few());
        }
        if has_surplus && fields[self.puzzle.end.max(self.headed - 1)..].iter().any(|field| ends_in_puzzle(field)) {
            return Err(line::joined());
        }
        Ok(puzzle)
    }

    pub(super) fn solution(&self, row: &[u8]) -> Option<Result<Grid, Damage>> {
        if self.solution.is_none() && row.len() < 2 * 81 {
            return None;
        }
        let fields = split(row, self.delimiter);
        // With no column named for them, the first row may have lacked its solution.
        let is_full = |field: &[u8]| field.len() == 81 && field.iter().all(|byte| matches!(byte, b'1'..=b'9'));
        let unnamed = || (0..fields.len()).find(|column| !self.puzzle.contains(column) && is_full(&fields[*column]));
        let fields = fields.get(self.solution.clone().or_else(|| unnamed().map(|column| column..column + 1))?)?;
        // QQWing says in this column why there is none.
        let is_remark =
            |field: &[u8]| field.first().is_some_and(u8::is_ascii_alphabetic) && qqwing::is_remark(&tidy(field));
        let is_absent = fields.iter().all(|field| field.trim_ascii().is_empty() || is_remark(field));
        (!is_absent).then(|| board(fields).map(|solution| solution.givens()))
    }

    pub(super) fn columns(&self) -> Columns {
        let solution = self.solution.as_ref().filter(|columns| columns.len() == 1);
        Columns {
            names: self.others().map(|(_, name)| name.to_owned()).collect(),
            solution: solution.and_then(|columns| self.names.get(columns.start).cloned()),
        }
    }

    pub(super) fn other_columns<'a>(&'a self, row: &'a [u8]) -> Vec<(&'a str, Cow<'a, str>)> {
        let fields = split(row, self.delimiter);
        let text = |field: &Cow<'a, [u8]>| match field {
            Cow::Borrowed(field) => decode(field),
            Cow::Owned(field) => Cow::Owned(decode(field).into_owned()),
        };
        self.others().filter_map(|(place, name)| Some((name, text(fields.get(place)?)))).collect()
    }

    fn others(&self) -> impl Iterator<Item = (usize, &str)> {
        self.names.iter().map(String::as_str).enumerate().filter(|(place, _)| !self.puzzle.contains(place))
    }

    /// Files that were joined end to end repeat their header.
    pub(super) fn is_header(&self, line: &str) -> bool {
        !self.header.is_empty() && tidy(&self.header).trim().eq_ignore_ascii_case(line.trim())
    }

    /// Whether a line that begins with `#` is a row all the same, such as one whose first field is `#12`.
    pub(super) fn is_numbered_row(&self, line: &[u8]) -> bool {
        let start = line.strip_prefix(b"\"").unwrap_or(line);
        self.puzzle.start > 0 && start.starts_with(b"#") && !start.starts_with(b"# ") && self.parse(line).is_ok()
    }
}

fn ends_in_puzzle(field: &[u8]) -> bool {
    field.last_chunk().is_some_and(|cells| are_plain_cells(cells) && line::is_open(cells))
}

fn board(fields: &[Cow<[u8]>]) -> Result<Puzzle, Damage> {
    if let [field] = fields {
        return match field.as_ref().try_into().ok().and_then(Grid::from_ascii) {
            Some(grid) => Ok(grid.into()),
            None if field.trim_ascii().is_empty() => Err(Damage::new("the puzzle's field is empty")),
            None => line::parse(&tidy(field), false).puzzle,
        };
    }
    let mut values = [0; 81];
    for (value, field) in values.iter_mut().zip(fields) {
        *value = field_cell(&tidy(field)).ok_or_else(|| Damage::not_a_cell(&decode(field)))?;
    }
    Ok(Grid::from_values(values).into())
}

/// The fields of a row, without their quotes. Rows may be ragged, and a stray quote is text.
pub(super) fn split(row: &[u8], delimiter: u8) -> Vec<Cow<'_, [u8]>> {
    let (mut fields, mut rest) = (Vec::new(), Some(row));
    while let Some(text) = rest {
        let (field, after) = match quoted(text, delimiter) {
            Quoting::Closed(field, after) => (unquote(field), after),
            Quoting::Plain | Quoting::Open => {
                let (field, after) = text.split_at(memchr::memchr(delimiter, text).unwrap_or(text.len()));
                (Cow::Borrowed(field), after)
            }
        };
        fields.push(field);
        rest = after.get(1..);
    }
    fields
}

/// Whether the row ends inside a quoted field, which may then go on in the next line.
pub(super) fn ends_in_quotes(mut row: &[u8], delimiter: u8) -> bool {
    loop {
        let end = match quoted(row, delimiter) {
            Quoting::Open => return true,
            Quoting::Closed(_, after) => row.len() - after.len(),
            Quoting::Plain => memchr::memchr(delimiter, row).unwrap_or(row.len()),
        };
        let Some(rest) = row.get(end + 1..) else { return false };
        row = rest;
    }
}

enum Quoting<'a> {
    Plain,
    Open,
    /// The text in the quotes, and the row from the next delimiter on.
    Closed(&'a [u8], &'a [u8]),
}

/// How the first field of `row` is quoted.
fn quoted(row: &[u8], delimiter: u8) -> Quoting<'_> {
    let trim = |text| -> &[u8] {
        let text: &[u8] = text;
        &text[text.iter().take_while(|&&byte| byte == b' ').count()..]
    };
    let Some(inside) = trim(row).strip_prefix(b"\"") else { return Quoting::Plain };
    let mut from = 0;
    while let Some(quote) = memchr::memchr(b'"', &inside[from..]).map(|offset| from + offset) {
        if inside.get(quote + 1) != Some(&b'"') {
            let after = trim(&inside[quote + 1..]);
            let ends_field = after.first().is_none_or(|&next| next == delimiter);
            return if ends_field { Quoting::Closed(&inside[..quote], after) } else { Quoting::Plain };
        }
        from = quote + 2;
    }
    Quoting::Open
}

fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
    if !field.contains(&b'"') {
        return Cow::Borrowed(field);
    }
    let mut quotes = 0;
    let is_kept = |byte: &u8| {
        quotes += usize::from(*byte == b'"');
        *byte != b'"' || quotes % 2 == 0
    };
    Cow::Owned(field.iter().copied().filter(is_kept).collect())
}
