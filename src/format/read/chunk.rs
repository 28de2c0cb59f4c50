//! Chunks of whole records, and the records that a worker makes of them.

use super::Damage;
use super::file::Text;
use super::layout::Layout;
use super::scan::Parsed;
use crate::board::{Grid, Puzzle};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// Where a record lies in its chunk, without its line end.
#[derive(Clone, Copy)]
pub(super) struct Span {
    start: u32,
    end: u32,
    /// Counted from the chunk's first line.
    line: u32,
}

impl Span {
    /// A chunk is far smaller than 4 GiB.
    pub(super) fn new(start: usize, length: usize, line: u64) -> Self {
        Self { start: start as u32, end: (start + length) as u32, line: line as u32 }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Whole records, on their way to a worker.
pub(crate) struct Chunk {
    pub(super) size: usize,
    pub(super) content: Content,
}

pub(super) enum Content {
    Lines(Lines),
    Parsed(Vec<Parsed>),
}

/// Records that are each a line, or a table's row.
pub(super) struct Lines {
    /// Every record here has a line end.
    pub(super) bytes: Text,
    pub(super) spans: Vec<Span>,
    pub(super) first_line: u64,
    pub(super) layout: Arc<Layout>,
}

impl Lines {
    fn text(&self, span: Span) -> &[u8] {
        &self.bytes[span.range()]
    }
}

impl Chunk {
    /// How many records it holds, malformed ones included.
    pub(crate) fn len(&self) -> usize {
        match &self.content {
            Content::Lines(lines) => lines.spans.len(),
            Content::Parsed(records) => records.len(),
        }
    }

    /// Its size in bytes, on the scale of [`Reader::next_chunk`](super::Reader::next_chunk)'s target.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// Parses the records; this is a worker's job.
    pub(crate) fn parse(self) -> Records {
        let (mut puzzles, mut damages) = (Vec::with_capacity(self.len()), Vec::new());
        let mut sort = |puzzles: &mut Vec<Puzzle>, parsed| match parsed {
            Ok(puzzle) => puzzles.push(puzzle),
            Err(damage) => damages.push((puzzles.len() + damages.len(), damage)),
        };
        match &self.content {
            Content::Lines(lines) => {
                let bytes = &*lines.bytes;
                for text in lines.spans.iter().map(|span| &bytes[span.range()]) {
                    match lines.layout.find_plain(text) {
                        Some(cells) => push_plain(&mut puzzles, cells),
                        None => sort(&mut puzzles, lines.layout.parse(text)),
                    }
                }
            }
            Content::Parsed(records) => records.iter().for_each(|record| sort(&mut puzzles, record.puzzle.clone())),
        }
        Records { content: self.content, puzzles, damages }
    }
}

/// Adds the puzzle of 81 digits and dots. Making room first lets it be built in place, which saves a slow copy.
#[inline]
fn push_plain(puzzles: &mut Vec<Puzzle>, cells: &[u8; 81]) {
    puzzles.extend(std::iter::once_with(|| Puzzle::Givens(Grid::from_plain_cells(cells))));
}

/// A chunk's records, parsed.
pub(crate) struct Records {
    content: Content,
    puzzles: Vec<Puzzle>,
    /// The malformed records, by their place among all.
    damages: Vec<(usize, Damage)>,
}

impl Records {
    /// The puzzles of the records that are not malformed, in order.
    pub(crate) fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// How many records there are, malformed ones included.
    pub(crate) fn len(&self) -> usize {
        self.puzzles.len() + self.damages.len()
    }

    pub(crate) fn get(&self, place: usize) -> Record<'_> {
        Record { records: self, place }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.len()).map(|place| self.get(place))
    }
}

/// One record. All but its puzzle is worked out on request.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    place: usize,
}

impl<'a> Record<'a> {
    /// The line where it begins, from 1.
    pub(crate) fn line(&self) -> u64 {
        match &self.records.content {
            Content::Lines(lines) => lines.first_line + u64::from(lines.spans[self.place].line),
            Content::Parsed(records) => records[self.place].line,
        }
    }

    #[inline]
    pub(crate) fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        let Records { puzzles, damages, .. } = self.records;
        match damages.binary_search_by_key(&self.place, |&(place, _)| place) {
            Ok(nth) => Err(&damages[nth].1),
            Err(damaged_before) => Ok(&puzzles[self.place - damaged_before]),
        }
    }

    /// The solution stored beside the puzzle, or why what stands there is no grid.
    pub(crate) fn solution(&self) -> Option<Result<Grid, Damage>> {
        match &self.records.content {
            Content::Lines(lines) => lines.layout.solution(lines.text(lines.spans[self.place])),
            Content::Parsed(records) => records[self.place].solution.clone(),
        }
    }

    /// The name and the text of each of the table's other columns.
    pub(crate) fn other_columns(&self) -> Vec<(&'a str, Cow<'a, str>)> {
        let Content::Lines(lines) = &self.records.content else { return Vec::new() };
        lines.layout.table().map(|table| table.other_columns(lines.text(lines.spans[self.place]))).unwrap_or_default()
    }

    /// The line or row as written, with its line end, if the input has [such records](super::Reader::header).
    pub(crate) fn raw(&self) -> Option<&'a [u8]> {
        let Content::Lines(lines) = &self.records.content else { return None };
        let Range { start, end } = lines.spans[self.place].range();
        let line_end = if lines.bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(&lines.bytes[start..end + line_end])
    }
}
