//! Tables with a puzzle in each row: in one field, or in 81.

use super::board_text::{field_cell, line, parse_board, plain_fields};
use super::qqwing;
use super::quoting::split;
use super::text::{decode, tidy};
use crate::board::{Grid, Puzzle, are_plain_cells};
use crate::record::{Column, Field, Kind, RecordError, Value};
use std::borrow::Cow;
use std::ops::Range;

pub const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// A table's columns, and which of them hold the boards.
#[derive(Debug)]
pub struct Table {
    pub delimiter: u8,
    /// As written, with its line end. Empty if there is none.
    pub header: Vec<u8>,
    pub names: Vec<String>,
    /// How many fields a row should have.
    pub headed: usize,
    pub puzzle: Range<usize>,
    pub solution: Option<Range<usize>>,
}

impl Table {
    /// The usual row, quickly. `None` leaves the row to [`Self::parse`].
    #[inline]
    pub fn find_plain<'a>(&self, row: &'a [u8]) -> Option<&'a [u8; 81]> {
        let row = self.skip_to_puzzle(row)?;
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

    /// The same where each cell has a column.
    #[inline]
    pub fn find_spread(&self, row: &[u8]) -> Option<Grid> {
        let (grid, after) = plain_fields(self.skip_to_puzzle(row)?, self.delimiter)?;
        let later = after.iter().filter(|&&byte| byte == self.delimiter).count();
        (self.puzzle.end + later == self.headed && !after.contains(&b'"')).then_some(grid)
    }

    #[inline]
    fn skip_to_puzzle<'a>(&self, mut row: &'a [u8]) -> Option<&'a [u8]> {
        for _ in 0..self.puzzle.start {
            let (field, rest) = row.split_at(memchr::memchr(self.delimiter, row)?);
            let is_whole = match field {
                [b'"', inside @ .., b'"'] => !inside.contains(&b'"'),
                _ => field.first().is_none_or(|first| !b"\" ".contains(first)),
            };
            row = is_whole.then(|| &rest[1..])?;
        }
        Some(row)
    }

    fn solution_follows(&self) -> Option<&Range<usize>> {
        self.solution.as_ref().filter(|solution| solution.start > self.puzzle.start)
    }

    pub fn parse(&self, row: &[u8]) -> Result<Puzzle, RecordError> {
        let fields = split(row, self.delimiter);
        let too_few = || RecordError::count(fields.len(), "field", self.headed);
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

    pub fn solution(&self, row: &[u8]) -> Option<Result<Grid, RecordError>> {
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

    pub fn columns(&self) -> Vec<Column> {
        let column = |(_, name, is_solution): (_, &str, _)| {
            Column::new(
                name,
                Kind::Text,
                if is_solution { crate::record::Role::Solution } else { crate::record::Role::Other },
            )
        };
        self.others().map(column).collect()
    }

    pub fn fields<'a>(&'a self, row: &'a [u8]) -> Vec<Field<'a>> {
        let fields = split(row, self.delimiter);
        let field = |(place, name, is_solution): (usize, &'a str, bool)| {
            let text = match fields.get(place)? {
                Cow::Borrowed(field) => decode(field),
                Cow::Owned(field) => Cow::Owned(decode(field).into_owned()),
            };
            Some(Field::new(
                name,
                Value::Text(text),
                if is_solution { crate::record::Role::Solution } else { crate::record::Role::Other },
            ))
        };
        self.others().filter_map(field).collect()
    }

    /// Every column but the puzzle's: its place, its name, and whether it holds the solution.
    fn others(&self) -> impl Iterator<Item = (usize, &str, bool)> {
        let is_solution = |place| self.solution.as_ref().is_some_and(|columns| columns.contains(&place));
        let others = self.names.iter().enumerate().filter(|(place, _)| !self.puzzle.contains(place));
        others.map(move |(place, name)| (place, name.as_str(), is_solution(place)))
    }

    /// Files that were joined end to end repeat their header.
    pub fn is_header(&self, line: &str) -> bool {
        !self.header.is_empty() && tidy(&self.header).trim().eq_ignore_ascii_case(line.trim())
    }

    /// Whether a line that begins with `#` is a row all the same, such as one whose first field is `#12`.
    pub fn is_numbered_row(&self, line: &[u8]) -> bool {
        let start = line.strip_prefix(b"\"").unwrap_or(line);
        let is_number = start.get(1).is_some_and(u8::is_ascii_digit) && line.contains(&self.delimiter);
        let is_name = || !start.starts_with(b"# ") && line::find(&tidy(line), false).is_some();
        self.puzzle.start > 0 && start.starts_with(b"#") && (is_number || is_name())
    }
}

fn ends_in_puzzle(field: &[u8]) -> bool {
    field.last_chunk().is_some_and(|cells| are_plain_cells(cells) && line::is_open(cells))
}

fn board(fields: &[Cow<[u8]>]) -> Result<Puzzle, RecordError> {
    if let [field] = fields {
        return match field.as_ref().try_into().ok().and_then(Grid::from_ascii) {
            Some(grid) => Ok(grid.into()),
            None if field.trim_ascii().is_empty() => Err(RecordError::new("the puzzle's field is empty")),
            None => parse_board(&decode(field)),
        };
    }
    let mut values = [0; 81];
    for (value, field) in values.iter_mut().zip(fields) {
        *value = field_cell(&tidy(field)).ok_or_else(|| RecordError::not_a_cell(&decode(field)))?;
    }
    Ok(Grid::from_values(values).into())
}
