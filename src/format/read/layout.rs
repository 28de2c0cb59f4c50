//! Inputs with a record to a line. Their framer only finds the lines, and leaves the parsing to workers.

use super::chunk::Span;
use super::scan::{Line, Scan};
use super::table::{Table, ends_in_quotes};
use super::text::{is_comment, is_empty_row, tidy};
use super::{Damage, line, qqwing};
use crate::board::{Grid, Puzzle};
use std::io;

/// The most lines that a quoted field may span. A quote that stays open longer is a stray one.
const MAX_FIELD_LINES: usize = 100;

/// Where in its line a record has its puzzle.
#[derive(Debug)]
pub(super) enum Layout {
    /// Anywhere.
    Free {
        /// Whether the first line had its puzzle and then a solution.
        paired: bool,
        /// The first line's fields, if it had any.
        table: Option<Table>,
    },
    /// In a table's column.
    Table(Table),
}

impl Layout {
    pub(super) fn table(&self) -> Option<&Table> {
        match self {
            Self::Free { table, .. } => table.as_ref(),
            Self::Table(table) => Some(table),
        }
    }

    /// Marks the records among the lines that have arrived.
    pub(super) fn frame(&self, scan: &mut Scan) -> io::Result<()> {
        let first_line = scan.line;
        // Only a table with a quote in it can have rows of several lines.
        let mut next_quote = match self {
            Self::Table(_) => 0,
            Self::Free { .. } => usize::MAX,
        };
        scan.spans.reserve(scan.target.min(scan.bytes.len()) / 82 + 1);
        while !scan.is_full() {
            let Some(mut line) = scan.line_at(0)? else { break };
            let mut lines = 1;
            if self.is_record(line.text, scan) {
                if let Self::Table(table) = self
                    && next_quote < scan.at + line.text.len()
                {
                    let Some(row) = whole_row(scan, line, table.delimiter)? else { break };
                    (line, lines) = row;
                    let ahead = &scan.bytes[..scan.bytes.len().min(scan.target.max(scan.at + line.raw.len()))];
                    let from = scan.at + line.raw.len();
                    next_quote = memchr::memchr(b'"', &ahead[from..]).map_or(ahead.len(), |offset| from + offset);
                }
                scan.spans.push(Span::new(scan.at, line.text.len(), scan.line - first_line));
            }
            scan.at += line.raw.len();
            scan.line += lines;
        }
        Ok(())
    }

    #[inline]
    fn is_record(&self, line: &[u8], scan: &mut Scan) -> bool {
        // Every line that begins with a puzzle, or has one after a short name, has cells here. No remark or header has.
        let is_cells = |cells: &[u8]| cells.iter().fold(true, |all, byte| all & matches!(byte, b'.' | b'0'..=b'9'));
        let may_be_comment = |start: u8| start != b'.' && !start.is_ascii_alphanumeric();
        let is_usual = line.get(64..80).is_some_and(is_cells) && !may_be_comment(line[usize::from(line[0] == b'"')]);
        is_usual || self.is_unusual_record(line, scan)
    }

    fn is_unusual_record(&self, line: &[u8], scan: &mut Scan) -> bool {
        let text = tidy(line);
        if is_comment(&text) {
            return matches!(self, Self::Table(table) if table.is_numbered_row(line));
        }
        if qqwing::is_remark(&text) && line::find(&text, false).is_none() {
            scan.skipped += 1;
            return false;
        }
        !is_empty_row(&text) && !self.table().is_some_and(|table| table.is_header(&text))
    }

    /// The usual record, quickly. `None` leaves it to [`Self::parse`].
    #[inline]
    pub(super) fn parse_plain(&self, record: &[u8]) -> Option<Grid> {
        match self {
            Self::Free { paired, .. } => line::parse_plain(record, *paired),
            Self::Table(table) => table.parse_plain(record),
        }
    }

    pub(super) fn parse(&self, record: &[u8]) -> Result<Puzzle, Damage> {
        match self {
            Self::Free { paired, .. } => line::parse(&tidy(record), *paired).puzzle,
            Self::Table(table) => table.parse(record),
        }
    }

    pub(super) fn solution(&self, record: &[u8]) -> Option<Result<Grid, Damage>> {
        match self {
            Self::Free { paired, .. } => line::solution(record, *paired),
            Self::Table(table) => table.solution(record),
        }
    }
}

/// The row that begins with `first`, and how many lines it has, if all of it has arrived.
///
/// A stray quote must not swallow the rows below, so a field that would take in a puzzle ends with its line.
pub(super) fn whole_row<'a>(scan: &Scan<'a>, first: Line<'a>, delimiter: u8) -> io::Result<Option<(Line<'a>, u64)>> {
    let mut row = first;
    for lines in 1..=MAX_FIELD_LINES {
        if !ends_in_quotes(row.text, delimiter) {
            return Ok(Some((row, lines as u64)));
        }
        let Some(next) = scan.line_at(row.raw.len())? else { return Ok(scan.ended.then_some((first, 1))) };
        let closes_field = next.text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let field_part = next.text.split(|&byte| byte == b'"').next().filter(|_| closes_field).unwrap_or(next.text);
        if line::find(&tidy(field_part), false).is_some() {
            break;
        }
        let through = |length: usize| &scan.rest()[..row.raw.len() + length];
        row = Line { text: through(next.text.len()), raw: through(next.raw.len()) };
    }
    Ok(Some((first, 1)))
}
