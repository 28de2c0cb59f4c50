//! Inputs with a record to a line. Their framer only finds the lines, and leaves the parsing to workers.

use super::chunk::Span;
use super::grid::{self, Judged};
use super::repeats::{self, Repeats, Sifted};
use super::scan::{Line, Scan};
use super::table::{Table, ends_in_quotes};
use super::text::{is_comment, is_empty_row, tidy};
use super::{Damage, line, qqwing};
use crate::board::{Grid, Puzzle, are_plain_cells};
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
    /// After a label such as `Puzzle 1:`. A line labelled `Solution:` may follow.
    Labelled,
    /// In a table's column.
    Table(Table),
}

impl Layout {
    pub(super) fn table(&self) -> Option<&Table> {
        match self {
            Self::Free { table, .. } => table.as_ref(),
            Self::Labelled => None,
            Self::Table(table) => Some(table),
        }
    }

    /// Marks the records among the lines that have arrived.
    pub(super) fn frame(&self, repeats: &mut Repeats, scan: &mut Scan) -> io::Result<()> {
        let (first_line, is_labelled) = (scan.line, matches!(self, Self::Labelled));
        scan.spans.reserve(scan.target.min(scan.bytes.len()) / 82 + 1);
        // Only a table's row with a quote in it can go on in the next line.
        let mut next_quote = if matches!(self, Self::Table(_)) { 0 } else { usize::MAX };
        while !scan.is_full() {
            let Some(mut line) = scan.line_at(0)? else { break };
            let mut lines = 1;
            if (is_usual(line.text) || self.is_unusual_record(line.text, scan))
                && !(is_labelled && is_repeat(line.text, repeats, scan))
            {
                if let Self::Table(table) = self
                    && next_quote < scan.at + line.text.len()
                {
                    let Some(row) = whole_row(scan, line, table.delimiter)? else { break };
                    (line, lines) = row;
                    next_quote = find_quote(scan, scan.at + line.raw.len());
                }
                scan.spans.push(Span::new(scan.at, line.text.len(), scan.line - first_line));
            }
            scan.at += line.raw.len();
            scan.line += lines;
            if !is_labelled {
                frame_alike(scan, line, next_quote, first_line);
            }
        }
        Ok(())
    }

    fn is_unusual_record(&self, line: &[u8], scan: &mut Scan) -> bool {
        let text = tidy(line);
        if is_comment(&text) {
            return match self {
                Self::Free { .. } | Self::Labelled => line::is_numbered(&text),
                Self::Table(table) => table.is_numbered_row(line),
            };
        }
        if qqwing::is_remark(&text) && line::find(&text, false).is_none() {
            scan.skipped += 1;
            return false;
        }
        !is_empty_row(&text) && !self.table().is_some_and(|table| table.is_header(&text))
    }

    /// The usual record's digits and dots, quickly. `None` leaves it to [`Self::parse`].
    #[inline]
    pub(super) fn find_plain<'a>(&self, record: &'a [u8]) -> Option<&'a [u8; 81]> {
        match self {
            Self::Free { paired, .. } => line::find_plain(record, *paired),
            Self::Labelled => line::find_plain(record, false).filter(|cells| line::is_open(cells)),
            Self::Table(table) => table.find_plain(record),
        }
    }

    pub(super) fn parse(&self, record: &[u8]) -> Result<Puzzle, Damage> {
        match self {
            Self::Free { paired, .. } => {
                let text = tidy(record);
                line::find(&text, *paired).map_or_else(|| Err(diagnose(&text)), |found| found.puzzle)
            }
            // The framer has passed over the right solutions.
            Self::Labelled => {
                let text = tidy(record);
                let puzzle = line::parse(&text, false).puzzle?;
                let is_wrong = puzzle.givens().clues() == 81 && line::label(&text).is_some_and(repeats::names_solution);
                if is_wrong { Err(repeats::wrong_solution()) } else { Ok(puzzle) }
            }
            Self::Table(table) => table.parse(record),
        }
    }

    pub(super) fn solution(&self, record: &[u8]) -> Option<Result<Grid, Damage>> {
        match self {
            Self::Free { paired, .. } => line::solution(record, *paired),
            Self::Labelled => line::solution(record, false),
            Self::Table(table) => table.solution(record),
        }
    }
}

/// Whether a labelled line holds the solution of an earlier one. If so, it counts as skipped.
fn is_repeat(line: &[u8], repeats: &mut Repeats, scan: &mut Scan) -> bool {
    let (text, plain) = (tidy(line), line::find_plain(line, false));
    let board =
        plain.map_or_else(|| line::parse(&text, false).puzzle, |cells| Ok(Grid::from_plain_cells(cells).into()));
    let is_open = plain.is_some_and(line::is_open);
    repeats.see_prose(if is_open { "" } else { line::label(&text).unwrap_or_default() });
    let is_repeat = matches!(repeats.sift(&board), Sifted::Repeat);
    scan.skipped += u64::from(is_repeat);
    is_repeat
}

/// Why a line among puzzles is none.
#[cold]
fn diagnose(text: &str) -> Damage {
    match grid::judge(text) {
        Judged::Other(piece) if piece.is_whole_row() && !piece.is_empty() => {
            Damage::cells(9).hint("if it is a row of a grid, --from grid reads both grids and lines")
        }
        _ => line::diagnose(text),
    }
}

/// Whether a line is surely a record. Those that begin with their puzzle, or have a short name before it, have cells
/// in a place where no remark or header has.
#[inline(always)]
fn is_usual(line: &[u8]) -> bool {
    let Some(cells) = line.get(64..).and_then(<[u8]>::first_chunk::<16>) else { return false };
    let start = line[usize::from(line[0] == b'"')];
    are_plain_cells(cells) && start >= b'.' && start != b'/' && start.is_ascii()
}

/// Where the next quote is, or else where the search for it stopped.
fn find_quote(scan: &Scan, from: usize) -> usize {
    let ahead = &scan.bytes[from..scan.target.clamp(from, scan.bytes.len())];
    from + memchr::memchr(b'"', ahead).unwrap_or(ahead.len())
}

/// Marks the usual records that are as long as `last`, up to `limit`. Testing a guess is quicker than a search.
#[inline]
fn frame_alike(scan: &mut Scan, last: Line, limit: usize, first_line: u64) {
    let (length, stride) = (last.text.len(), last.raw.len());
    if length < 81 || !last.raw.ends_with(b"\n") {
        return;
    }
    let ahead = scan.bytes.get(scan.at..limit.min(scan.target).min(scan.bytes.len())).unwrap_or_default();
    let is_alike = |raw: &&[u8]| {
        let text = &raw[..length];
        raw[length] == last.raw[length] && raw[stride - 1] == b'\n' && is_usual(text) && !may_break(text)
    };
    let count = ahead.chunks_exact(stride).take_while(is_alike).count();
    let (start, line) = (scan.at, scan.line - first_line);
    scan.spans.extend((0..count).map(|nth| Span::new(start + nth * stride, length, line + nth as u64)));
    scan.at += count * stride;
    scan.line += count as u64;
}

/// Whether the text has a byte from LF to CR. It is written in blocks so as to compile to vector code.
#[inline]
fn may_break(text: &[u8]) -> bool {
    let mut least = [u8::MAX; 16];
    let mut take =
        |block: &[u8; 16]| least = std::array::from_fn(|lane| least[lane].min(block[lane].wrapping_sub(b'\n')));
    text.as_chunks().0.iter().for_each(&mut take);
    text.last_chunk().map(take).is_none() || least.iter().fold(false, |any, &lane| any | (lane <= b'\r' - b'\n'))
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
