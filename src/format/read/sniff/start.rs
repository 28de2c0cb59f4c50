//! As much of an input's start as is looked at, of which more may be yet to arrive.

use crate::format::read::options::{InputFormat, ReadOptions};
use crate::format::read::rows::RowFormat;
use crate::format::read::text::{Line, first_line, is_void, tidy};
use std::cell::Cell;

/// The most bytes and rows that are looked at.
const MAX_BYTES: usize = 4 << 20;
pub const MAX_ROWS: usize = 1000;

pub enum Format {
    Rows(Box<RowFormat>),
    Document(InputFormat),
}

pub struct Start<'a> {
    pub text: &'a [u8],
    /// Whether the input ends with the text, and whether no more would be looked at anyway.
    pub ended: bool,
    is_all: bool,
    /// Whether more text was asked for than has arrived. Whatever was concluded is then void.
    pub has_run_out: Cell<bool>,
    /// How far the lines have been looked at as some table's rows. None of those is a header.
    pub surveyed: Cell<usize>,
    pub options: &'a ReadOptions,
}

impl<'a> Start<'a> {
    pub fn new(text: &'a [u8], ended: bool, options: &'a ReadOptions) -> Self {
        let (is_cut, text) = (text.len() > MAX_BYTES, &text[..text.len().min(MAX_BYTES)]);
        let (has_run_out, surveyed) = Default::default();
        Self { text, ended: ended && !is_cut, is_all: ended || is_cut, has_run_out, surveyed, options }
    }

    /// Notes if there is no `next` item.
    pub fn expect<T>(&self, next: Option<T>) -> Option<T> {
        self.has_run_out.set(self.has_run_out.get() || (next.is_none() && !self.is_all));
        next
    }

    /// The rows from `at` on, as `first` cuts them.
    pub fn rows(
        &self,
        at: usize,
        first: impl Fn(&'a [u8], bool) -> Option<Line<'a>> + Clone,
    ) -> impl Iterator<Item = &'a [u8]> + Clone {
        let mut rest = &self.text[at..];
        std::iter::from_fn(move || {
            let row = self.expect(first(rest, self.ended))?;
            rest = &rest[row.raw.len()..];
            Some(row.text)
        })
    }

    /// The lines from `at` on, less the empty ones and the comments after the first.
    pub fn lines(&self, at: usize) -> impl Iterator<Item = &'a [u8]> + Clone {
        let lines = self.rows(at, first_line).enumerate();
        lines.filter(|(place, line)| *place == 0 || !is_void(&tidy(line))).map(|(_, line)| line).take(MAX_ROWS)
    }
}
