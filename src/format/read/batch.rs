//! The rows of a chunk. A batch keeps its text, and all but the boards is worked out on request.

use super::cells::quick;
use super::json;
use super::mapping::fetch_ahead;
use super::rows::RowFormat;
use super::text::{LineKind, count_line_ends, first_line, place_in};
use crate::board::{Grid, are_plain_cells};
use crate::record::{BoardBuf, Boards, Details, Field, RecordError};
use bytes::Bytes;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// Where a row stands in its chunk, which is far smaller than 4 GiB. Its line counts from 0 at the chunk's start.
struct Span {
    at: Range<u32>,
    line: u32,
}

pub struct Batch {
    format: Arc<RowFormat>,
    pub text: Bytes,
    spans: Vec<Span>,
    /// Where its rows end. What follows is the start of a row that goes on in the next chunk.
    end: usize,
    pub first_line: u64,
    /// How many lines it has, and how many of them were prose.
    pub lines: u64,
    pub prose: u64,
}

impl Batch {
    fn unread(format: Arc<RowFormat>, text: Bytes) -> Self {
        Self { format, text, spans: Vec::new(), end: 0, first_line: 1, lines: 0, prose: 0 }
    }

    /// Unless the input has `ended`, the last row may stay unread.
    pub fn parse(format: Arc<RowFormat>, text: Bytes, ended: bool) -> (Boards, Self) {
        let room = text.len() / 82 + 1;
        let mut boards = Boards::with_capacity(room);
        let mut batch = Self { spans: Vec::with_capacity(room), ..Self::unread(format, text) };
        match batch.is_in_array() {
            true => batch.parse_members(ended, &mut boards),
            false => batch.parse_lines(ended, &mut boards),
        }
        (boards, batch)
    }

    pub fn split_off_unread(&mut self) -> Self {
        Self::unread(Arc::clone(&self.format), self.text.split_off(self.end))
    }

    /// Reads what was left unread with the text of the `next` batch. With none, the input has ended.
    pub fn parse_with(self, next: Option<&Self>) -> (Boards, Self) {
        let text = [&*self.text, next.map_or(&[][..], |next| &next.text)].concat();
        Self::parse(self.format, text.into(), next.is_none())
    }

    pub fn is_in_array(&self) -> bool {
        matches!(&*self.format, RowFormat::Json(layout, _) if layout.is_array())
    }

    fn parse_lines(&mut self, ended: bool, boards: &mut Boards) {
        let (bytes, format, mut at, mut line) = (&*self.text, &*self.format, 0, 0);
        let takes_bare = matches!(format, RowFormat::Lines(lines) if lines.notation.is_classic());
        let find_quote = |from: usize| memchr::memchr(b'"', &bytes[from..]).map_or(usize::MAX, |quote| from + quote);
        let (pair_delimiter, mut next_quote) = (format.pair_delimiter(), None);
        loop {
            // The two commonest rows need no search for their end.
            while let Some(delimiter) = pair_delimiter
                && let Some(cells) = bytes[at..].first_chunk().and_then(|row| quick::in_pair(row, delimiter))
            {
                fetch_ahead(&bytes[at..], 164);
                boards.push_plain(cells);
                self.spans.push(Span { at: at as u32..at as u32 + 164, line });
                (at, line) = (at + 164, line + 1);
            }
            while let Some((cells, [b'\n', ..])) =
                bytes[at..].split_first_chunk().filter(|(cells, _)| takes_bare && are_plain_cells(cells))
            {
                fetch_ahead(&bytes[at..], 82);
                boards.push_plain(cells);
                self.spans.push(Span { at: at as u32..at as u32 + 82, line });
                (at, line) = (at + 82, line + 1);
            }
            let Some(mut row) = first_line(&bytes[at..], true) else { break };
            let mut height = 1;
            if let RowFormat::Csv(table, _) = format
                && *next_quote.get_or_insert_with(|| find_quote(at)) < at + row.text.len()
            {
                let Some(whole) = table.first_row(&bytes[at..], ended) else { break };
                ((row, height), next_quote) = (whole, None);
            }
            fetch_ahead(&bytes[at..], row.raw.len().min(256));
            match format.push(row.text, boards) {
                LineKind::Record => self.spans.push(Span { at: at as u32..(at + row.raw.len()) as u32, line }),
                LineKind::Prose => self.prose += 1,
                LineKind::Void => {}
            }
            (at, line) = (at + row.raw.len(), line + height);
        }
        (self.lines, self.end) = (line.into(), at);
    }

    fn parse_members(&mut self, ended: bool, boards: &mut Boards) {
        let (mut members, mut counted, mut line) = (json::Members::new(&self.text, ended), 0, 0);
        for member in &mut members {
            let (at, row) = (place_in(&self.text, member), member.trim_ascii_start());
            let start = if row.is_empty() { at.start } else { at.end - row.len() };
            (line, counted) = (line + count_line_ends(&self.text[counted..start]) as u32, start);
            match row {
                [] => boards.push(Err::<Grid, _>(RecordError::new("the input ends before the array's ']'"))),
                _ if self.format.push_plain(row, boards) => {}
                _ => boards.push(self.format.puzzle(row)),
            }
            self.spans.push(Span { at: at.start as u32..at.end as u32, line });
        }
        self.end = self.text.len() - members.rest.len();
        self.lines = u64::from(line) + count_line_ends(&self.text[counted..self.end]);
    }

    fn raw(&self, place: usize) -> &[u8] {
        &self.text[self.spans[place].at.start as usize..self.spans[place].at.end as usize]
    }

    /// A row's text, without its line end.
    fn row(&self, place: usize) -> &[u8] {
        let row = self.raw(place).strip_suffix(b"\n").unwrap_or(self.raw(place));
        row.strip_suffix(b"\r").unwrap_or(row)
    }
}

impl Details for Batch {
    fn line(&self, place: usize) -> u64 {
        self.first_line + u64::from(self.spans[place].line)
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.format.solution(self.row(place))
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        self.format.answer(self.row(place))
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        self.format.fields(self.row(place))
    }

    fn as_written(&self, place: usize) -> Option<&[u8]> {
        Some(self.raw(place))
    }

    fn text_before(&self, place: usize) -> &[u8] {
        let start = place.checked_sub(1).map_or(0, |before| self.spans[before].at.end as usize);
        let end = self.spans.get(place).map_or(self.end, |span| span.at.start as usize);
        if self.is_in_array() { &[] } else { &self.text[start..end] }
    }

    fn is_free_text(&self, _: usize) -> bool {
        matches!(*self.format, RowFormat::Lines(_))
    }
}
