//! What every framer works with: the bytes that have arrived, and the records found in them.
//!
//! A framer consumes only what it can judge whatever comes next, and is called again when more has arrived. That is
//! why no result depends on how the input was cut into reads.

use super::chunk::Span;
use super::{Damage, refusal};
use crate::board::{Grid, Puzzle};
use std::io;

/// The most bytes in a line, a row, a JSON string or an XML tag.
pub(super) const MAX_RECORD: usize = 1 << 20;
/// How deep JSON and XML may nest.
pub(super) const MAX_DEPTH: usize = 64;

/// A record that its framer had to parse to find its end.
#[derive(Debug)]
pub(super) struct Parsed {
    pub(super) line: u64,
    pub(super) puzzle: Result<Puzzle, Damage>,
    pub(super) solution: Option<Result<Grid, Damage>>,
}

/// One line of the input.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a [u8],
    /// With its line end.
    pub(super) raw: &'a [u8],
}

pub(super) struct Scan<'a> {
    pub(super) bytes: &'a [u8],
    /// Whether the input ends with `bytes`.
    pub(super) ended: bool,
    /// The bytes that the caller would like in a chunk.
    pub(super) target: usize,
    /// How much of `bytes` is consumed.
    pub(super) at: usize,
    /// The line that `at` is in.
    pub(super) line: u64,
    pub(super) skipped: u64,
    /// A framer fills either this or `parsed`.
    pub(super) spans: Vec<Span>,
    pub(super) parsed: Vec<Parsed>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(bytes: &'a [u8], ended: bool, line: u64, target: usize) -> Self {
        Self { bytes, ended, target, at: 0, line, skipped: 0, spans: Vec::new(), parsed: Vec::new() }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// Whether the whole input is consumed.
    pub(super) fn is_over(&self) -> bool {
        self.ended && self.at == self.bytes.len()
    }

    /// Whether there is enough for a chunk.
    pub(super) fn is_full(&self) -> bool {
        self.at >= self.target && !(self.spans.is_empty() && self.parsed.is_empty())
    }

    pub(super) fn push(&mut self, line: u64, puzzle: Result<Puzzle, Damage>) {
        self.parsed.push(Parsed { line, puzzle, solution: None });
    }

    /// The line that starts `offset` bytes on, if all of it has arrived. It may end in LF, CRLF or CR.
    #[inline]
    pub(super) fn line_at(&self, offset: usize) -> io::Result<Option<Line<'a>>> {
        let rest = &self.rest()[offset..];
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.check_size(offset + length)?;
        let end = match rest[length..] {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            [b'\r', _, ..] => 1,
            _ if self.ended && !rest.is_empty() => rest.len() - length,
            _ => return Ok(None),
        };
        Ok(Some(Line { text: &rest[..length], raw: &rest[..length + end] }))
    }

    pub(super) fn consume_line(&mut self, line: Line) {
        self.at += line.raw.len();
        self.line += 1;
    }

    /// Consumes bytes that may hold any number of line ends.
    pub(super) fn consume(&mut self, length: usize) {
        let text = &self.rest()[..length];
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
        self.line += ends.count() as u64;
        self.at += length;
    }

    #[inline]
    pub(super) fn check_size(&self, length: usize) -> io::Result<()> {
        if length > MAX_RECORD { Err(self.refuse("a record is longer than the limit of 1 MiB")) } else { Ok(()) }
    }

    pub(super) fn check_depth(&self, depth: usize) -> io::Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.refuse(format_args!("nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        Ok(())
    }

    #[cold]
    pub(super) fn refuse(&self, cause: impl std::fmt::Display) -> io::Error {
        refusal(format_args!("line {}: {cause}", self.line))
    }
}
