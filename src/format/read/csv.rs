//! Tables with commas, semicolons or tabs: their rows, and the fields of a row.

use super::cells::{quick, words};
use super::quoting::{self, split};
use super::text::{DELIMITERS, Line, LineKind, MAX_RECORD, is_comment, is_empty_row, is_remark, tidy, whole_lines};
use crate::board::{Grid, are_plain_cells};
use crate::record::{Field, Role, Value};
use crate::variant::Notation;
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Table {
    pub delimiter: u8,
    /// As written, with its line end. Empty if there is none.
    pub header: Vec<u8>,
    /// One for each column, all different.
    pub names: Vec<String>,
    notation: Notation,
    /// Whether any thread has met a row of several lines. It changes where chunks are cut, and no result.
    has_tall_rows: AtomicBool,
}

/// The delimiter that parts a line into the most fields.
pub fn delimiter_of(line: &[u8]) -> u8 {
    DELIMITERS.into_iter().max_by_key(|&delimiter| split(line, delimiter).len()).unwrap_or(b',')
}

pub fn names_in(line: &[u8], delimiter: u8) -> Vec<String> {
    split(line, delimiter).iter().map(|name| String::from_utf8_lossy(name).trim().to_owned()).collect()
}

impl Table {
    /// A column that has no name, or repeats one, gets its number. A delimiter at the end makes no column.
    pub fn new(header: &[u8], mut names: Vec<String>, delimiter: u8, notation: Notation) -> Self {
        while !header.is_empty() && names.pop_if(|name| name.is_empty()).is_some() {}
        let mut taken = HashSet::new();
        for (name, number) in names.iter_mut().zip(1..) {
            if name.is_empty() {
                *name = format!("column{number}");
            }
            while !taken.insert(name.clone()) {
                *name = format!("{name}_{number}");
            }
        }
        Self { delimiter, header: header.to_vec(), names, notation, has_tall_rows: AtomicBool::new(false) }
    }

    /// The first row and how many lines it has, if all of it has arrived.
    pub fn first_row<'a>(&self, bytes: &'a [u8], ended: bool) -> Option<(Line<'a>, u32)> {
        let row = quoting::first_row(bytes, ended, self.delimiter, |line| self.looks_like_row(line));
        if row.is_some_and(|(_, lines)| lines > 1) && !self.has_tall_rows.load(Relaxed) {
            self.has_tall_rows.store(true, Relaxed);
        }
        row
    }

    /// Whether a line has as many fields as the table, and a puzzle is one of them.
    fn looks_like_row(&self, line: &[u8]) -> bool {
        let is_puzzle = |field: &[u8]| words::is_puzzle(tidy(field).trim_matches([' ', '"']), self.notation);
        let width = memchr::memchr_iter(self.delimiter, line).count() + 1;
        let has_cell_columns = width > self.notation.cells() && width == self.names.len() && !line.contains(&b'[');
        has_cell_columns
            || (width > 1 && width >= self.names.len() && line.split(|&it| it == self.delimiter).any(is_puzzle))
    }

    /// Where a row likely ends near `target`. The quotes are looked at only once a row has had several lines.
    pub fn cut(&self, bytes: &[u8], ended: bool, target: usize) -> usize {
        let (end, mut at) = (whole_lines(bytes, ended, target), 0);
        while self.has_tall_rows.load(Relaxed)
            && let Some(quote) = bytes.get(at..end).and_then(|ahead| memchr::memchr(b'"', ahead))
        {
            at += memchr::memrchr2(b'\n', b'\r', &bytes[at..at + quote]).map_or(0, |before| before + 1);
            let Some((row, _)) = self.first_row(&bytes[at..], ended || bytes.len() - at > MAX_RECORD + 1) else {
                return at;
            };
            at += row.raw.len();
        }
        at.max(end)
    }

    /// What a tidied row is. Its first field may be `#1` or `//host/path`, unless that is where the puzzle stands.
    pub fn kind_of(&self, row: &str, begins_with_puzzle: bool) -> LineKind {
        let width = self.names.len();
        let has_all_fields = || width > 1 && row.matches(char::from(self.delimiter)).count() + 1 >= width;
        let is_no_field =
            || begins_with_puzzle || row.trim_start_matches(['#', '/']).starts_with(' ') || !has_all_fields();
        // Files that were joined end to end repeat their header.
        let is_header =
            row.len() <= self.header.len() + 8 && tidy(&self.header).trim().eq_ignore_ascii_case(row.trim());
        if is_empty_row(row) || is_header || (is_comment(row) && is_no_field()) {
            LineKind::Void
        } else if !has_all_fields() && is_remark(row) {
            LineKind::Prose
        } else {
            LineKind::Record
        }
    }

    pub fn empty_row(&self) -> Vec<Field<'_>> {
        self.names.iter().map(|name| Field::new(name, "".into(), Role::Other)).collect()
    }

    /// A field beyond the last column is named by its number, unless it is empty.
    pub fn fields<'a>(&'a self, row: &'a [u8]) -> Vec<Field<'a>> {
        let field = |(place, bytes): (usize, Cow<'a, [u8]>)| {
            let name = match self.names.get(place) {
                Some(name) => Cow::from(name),
                None if bytes.trim_ascii().is_empty() => return None,
                None => format!("column{}", place + 1).into(),
            };
            Some(Field::new(name, Value::of_bytes(bytes), Role::Other))
        };
        split(row, self.delimiter).into_iter().enumerate().filter_map(field).collect()
    }

    /// The 81 digits and dots in a column of the usual row, and the rest of that, quickly.
    #[inline(always)]
    pub fn plain_cells<'a>(&self, row: &'a [u8], column: usize) -> Option<(&'a [u8; 81], &'a [u8])> {
        let field = self.skip_to(row, column)?;
        let quote = &field[..usize::from(field.starts_with(b"\""))];
        let (cells, after) = field[quote.len()..].split_first_chunk()?;
        let after = if quote.is_empty() { after } else { after.strip_prefix(b"\"")? };
        (after.first().is_none_or(|&next| next == self.delimiter) && are_plain_cells(cells)).then_some((cells, after))
    }

    /// The same for a puzzle. A row that has lost a field has its solution there, and one that has lost its line end
    /// holds the next too.
    #[inline]
    pub fn plain_puzzle<'a>(&self, row: &'a [u8], column: usize, has_solutions: bool) -> Option<&'a [u8; 81]> {
        let (cells, after) = self.plain_cells(row, column)?;
        let is_short = after.len() < if has_solutions { 2 * 81 } else { 81 };
        let is_one_row = is_short || memchr::memchr_iter(self.delimiter, after).count() + column < self.names.len();
        let is_last = column + 1 == self.names.len();
        ((is_last || quick::is_open(cells)) && is_one_row).then_some(cells)
    }

    /// The same where each cell has a column.
    #[inline]
    pub fn plain_spread(&self, row: &[u8], columns: &Range<usize>) -> Option<Grid> {
        let (grid, after) = quick::in_fields(self.skip_to(row, columns.start)?, self.delimiter)?;
        let later = after.iter().filter(|&&byte| byte == self.delimiter).count();
        (columns.end + later == self.names.len() && !after.contains(&b'"')).then_some(grid)
    }

    #[inline(always)]
    fn skip_to<'a>(&self, mut row: &'a [u8], column: usize) -> Option<&'a [u8]> {
        // A comment begins with one of these.
        if matches!(row, [b'#' | b'/' | b'`' | b' ', ..] | [b'"', b'#' | b'/', ..]) {
            return None;
        }
        for _ in 0..column {
            let field = match row {
                [b'"', inside @ ..] => quoting::closing_quote(inside)? + 2,
                [b' ', ..] => return None,
                _ => memchr::memchr(self.delimiter, row)?,
            };
            row = row[field..].strip_prefix(&[self.delimiter])?;
        }
        Some(row)
    }
}
