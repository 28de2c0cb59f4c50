//! Chunks of an input. Any worker parses one by itself, and then the [`Joiner`] numbers them in order.

use super::batch::Batch;
use super::preview::Preview;
use super::text::{MAX_RECORD, too_long};
use crate::record::{BoardBuf, Boards, RecordError, Records};
use std::io;

/// What a record that is not text is taken to weigh, since chunks are asked for in bytes: a plain line.
pub const RECORD_BYTES: usize = 82;

/// Cuts an input of one format.
pub trait Cutter: Send {
    /// About `target` bytes, or less if no more has arrived. Failing that, how the input has ended.
    fn next(&mut self, target: usize) -> Result<Chunk, After>;

    /// Takes nothing away from the chunks.
    fn preview(&mut self) -> io::Result<Preview>;

    /// The bytes of the input that the chunks so far stand for.
    fn consumed(&self) -> u64;
}

/// Some of an input, cut where a worker can begin.
pub struct Chunk {
    /// In bytes.
    pub size: usize,
    parse: Box<dyn FnOnce() -> Parsed + Send>,
}

/// A chunk, as far as it can be understood by itself.
pub enum Parsed {
    Rows(Batch),
    /// Records that know their lines.
    Numbered(Records),
    /// With the record to give if the input has had none.
    End(After, Option<RecordError>),
}

/// What comes after a batch of records.
pub enum After {
    More,
    /// The input has ended, and had so many lines of prose.
    End(u64),
    Failed(io::Error),
}

impl Chunk {
    pub(super) fn new(size: usize, parse: impl FnOnce() -> Parsed + Send + 'static) -> Self {
        Self { size, parse: Box::new(parse) }
    }

    pub fn parse(self) -> Parsed {
        (self.parse)()
    }
}

/// Does what needs the chunks of an input in order: it numbers the lines, and mends a row that was cut in two.
#[derive(Default)]
pub struct Joiner {
    /// How many lines of rows it has taken.
    pub lines: u64,
    skipped: u64,
    has_records: bool,
    /// What the last batch left unread.
    unread: Option<Batch>,
}

impl Joiner {
    /// After the end or a failure, there are no more records.
    pub fn join(&mut self, parsed: Parsed) -> (Records, After) {
        let (records, after) = match (parsed, self.unread.take()) {
            // The chunk began inside a row, so it is read again from that row's start.
            (Parsed::Rows(next), Some(row)) if !row.text.is_empty() => {
                (self.number(row.parse_with(Some(next))), After::More)
            }
            (Parsed::Rows(batch), _) => (self.number(batch), After::More),
            (Parsed::Numbered(records), _) => (records, After::More),
            (Parsed::End(end @ After::End(_), _), Some(row)) if row.is_unfinished() => {
                (self.number(row.parse_with(None)), end)
            }
            // Text that was given as a puzzle is the record, and so no prose.
            (Parsed::End(After::End(_), Some(cause)), _) if !self.has_records => {
                (Records::of_boards(Boards::from_iter([Err::<BoardBuf, _>(cause)]), 0), After::End(0))
            }
            (Parsed::End(end, _), _) => (Records::of_boards(Boards::default(), 0), end),
        };
        self.has_records |= !records.is_empty();
        match after {
            _ if self.unread.as_ref().is_some_and(|row| row.text.len() > MAX_RECORD) => {
                (records, After::Failed(too_long(self.lines + 1)))
            }
            After::End(prose) => (records, After::End(self.skipped + prose)),
            after => (records, after),
        }
    }

    fn number(&mut self, mut batch: Batch) -> Records {
        (self.unread, batch.lines_before) = (Some(batch.split_off_unread()), self.lines);
        (self.lines, self.skipped) = (self.lines + batch.lines, self.skipped + batch.prose);
        batch.into_records()
    }
}
