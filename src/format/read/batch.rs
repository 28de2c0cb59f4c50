//! The rows of a chunk. A batch keeps its text, and all but the boards is worked out on request.

use super::cells::quick;
use super::file::fetch_ahead;
use super::json;
use super::rows::RowFormat;
use super::text::{LineKind, MAX_RECORD, count_line_ends, first_line, place_in};
use crate::board::Grid;
use crate::record::{BoardBuf, Boards, Details, Field, RecordError, Records};
use bytes::Bytes;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub struct Batch {
    format: Arc<RowFormat>,
    pub text: Bytes,
    boards: Boards,
    /// Where each row stands in the text, which is far smaller than 4 GiB, and on which line from 0.
    spans: Vec<(Range<u32>, u32)>,
    /// Where its rows end. What follows is the start of a row that goes on in the next chunk.
    end: usize,
    is_header: bool,
    pub lines_before: u64,
    /// How many lines it has, and how many of them were prose.
    pub lines: u64,
    pub prose: u64,
}

impl Batch {
    /// Titles and comments, or a table's header.
    pub fn above(format: Arc<RowFormat>, text: Bytes, is_header: bool) -> Self {
        Self { format, end: text.len(), lines: count_line_ends(&text), text, is_header, ..Self::default() }
    }

    /// Unless the input has `ended`, the last row may stay unread. So does one that is too long.
    pub fn parse(format: Arc<RowFormat>, text: Bytes, ended: bool) -> Self {
        let format = format.fitted_to(&text).map_or(format, Arc::new);
        let (boards, spans) = (Boards::with_capacity(text.len() / 82 + 1), Vec::with_capacity(text.len() / 82 + 1));
        let batch = Self { format, text, boards, spans, ..Self::default() };
        match &*Arc::clone(&batch.format) {
            RowFormat::Json(_, roles, Some(opening)) => batch.with_members(ended, opening, roles.is_bare()),
            _ => batch.with_lines(ended),
        }
    }

    pub fn split_off_unread(&mut self) -> Self {
        Self { format: Arc::clone(&self.format), text: self.text.split_off(self.end), ..Self::default() }
    }

    /// Whether the input must not end with what was left unread.
    pub fn is_unfinished(&self) -> bool {
        !self.text.is_empty() || self.format.is_array()
    }

    /// Reads what was left unread with the text of the `next` batch. With none, the input has ended.
    pub fn parse_with(self, next: Option<Self>) -> Self {
        let text = [&*self.text, next.as_ref().map_or(&[][..], |next| &next.text)].concat();
        Self::parse(self.format, text.into(), next.is_none())
    }

    pub fn into_records(mut self) -> Records {
        Records::new(std::mem::take(&mut self.boards), self)
    }

    fn with_lines(mut self, ended: bool) -> Self {
        let (bytes, format, bare_end, mut at, mut line) = (&*self.text, &*self.format, self.format.bare_end(), 0, 0);
        let find_quote = |from: usize| memchr::memchr(b'"', &bytes[from..]).map_or(usize::MAX, |quote| from + quote);
        let mut next_quote = None;
        loop {
            while let Some((cells, length)) = bare_end.and_then(|end| quick::in_bare_row(&bytes[at..], end)) {
                fetch_ahead(&bytes[at..], length);
                self.boards.push_plain(cells);
                self.spans.push((at as u32..(at + length) as u32, line));
                (at, line) = (at + length, line + 1);
            }
            let Some(mut row) = first_line(&bytes[at..], true).filter(|row| row.text.len() <= MAX_RECORD) else {
                break;
            };
            let mut height = 1;
            if let RowFormat::Csv(table, _) = format
                && *next_quote.get_or_insert_with(|| find_quote(at)) < at + row.text.len()
            {
                let Some(whole) = table.first_row(&bytes[at..], ended) else { break };
                ((row, height), next_quote) = (whole, None);
            }
            fetch_ahead(&bytes[at..], row.raw.len().min(256));
            match format.push(row.text, &mut self.boards) {
                LineKind::Record => self.spans.push((at as u32..(at + row.raw.len()) as u32, line)),
                kind => self.prose += u64::from(kind == LineKind::Prose),
            }
            (at, line) = (at + row.raw.len(), line + height);
        }
        Self { lines: line.into(), end: at, ..self }
    }

    fn with_members(mut self, ended: bool, opening: &[u8], are_boards: bool) -> Self {
        let (mut members, mut counted, mut line) = (json::Members::new(&self.text, ended, opening, are_boards), 0, 0);
        for member in &mut members {
            let (at, row) = (place_in(&self.text, member), member.trim_ascii_start());
            let start = if row.is_empty() { at.start } else { at.end - row.len() };
            (line, counted) = (line + count_line_ends(&self.text[counted..start]) as u32, start);
            match row {
                [] => self.boards.push(Err::<Grid, _>(RecordError::new("the input ends before the array's ']'"))),
                _ => _ = self.format.push(row, &mut self.boards),
            }
            self.spans.push((at.start as u32..at.end as u32, line));
        }
        let end = self.text.len() - members.rest.len();
        Self { lines: u64::from(line) + count_line_ends(&self.text[counted..end]), end, ..self }
    }

    /// A row's text, without its line end.
    fn row(&self, place: usize) -> &[u8] {
        let raw = self.as_written(place).unwrap_or_default();
        [b"\n", b"\r"].into_iter().fold(raw, |row, end| row.strip_suffix(end).unwrap_or(row))
    }
}

impl Details for Batch {
    fn line(&self, place: usize) -> u64 {
        self.lines_before + 1 + u64::from(self.spans[place].1)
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
        Some(&self.text[self.spans[place].0.start as usize..self.spans[place].0.end as usize])
    }

    fn text_before(&self, place: usize) -> &[u8] {
        let start = place.checked_sub(1).map_or(0, |before| self.spans[before].0.end as usize);
        let end = self.spans.get(place).map_or(self.end, |(at, _)| at.start as usize);
        if self.format.is_array() { &[] } else { &self.text[start..end] }
    }

    fn is_header(&self) -> bool {
        self.is_header
    }

    fn is_free_text(&self, _: usize) -> bool {
        matches!(*self.format, RowFormat::Lines(_))
    }
}
