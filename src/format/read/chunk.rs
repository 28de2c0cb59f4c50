//! Chunks of an input. Any worker parses one by itself, and then the [`Joiner`] numbers them in order.

use super::batch::Batch;
use super::preview::Preview;
use super::text::{MAX_RECORD, TOO_LONG, refusal};
use crate::record::{BoardBuf, Boards, RecordError, Records};
use std::io;

/// What a record that is not text is taken to weigh, since chunks are asked for in bytes: a plain line.
pub const RECORD_BYTES: usize = 82;

/// Cuts an input of one format.
pub trait Cutter: Send {
    /// About `target` bytes, or less if no more has arrived.
    fn next(&mut self, target: usize) -> Result<Chunk, End>;

    /// Takes nothing away from the chunks.
    fn preview(&mut self) -> io::Result<Preview>;

    /// The bytes of the input that the chunks so far stand for.
    fn consumed(&self) -> u64;
}

/// Why there are no more chunks.
pub enum End {
    /// The input ends, and had so many lines of prose outside its rows.
    Input(u64),
    /// The next line passes the limit of a record.
    TooLong,
    Failed(io::Error),
}

/// Some of an input, cut where a worker can begin.
pub struct Chunk {
    size: usize,
    parse: Box<dyn FnOnce() -> Parsed + Send>,
}

/// A chunk, as far as it can be understood by itself.
pub enum Parsed {
    Rows(Boards, Batch),
    /// Records that know their lines, and how many the input has had so far.
    Numbered(Records, u64),
    /// With the record to give if the input has had none.
    End(End, Option<RecordError>),
}

/// What comes after a batch of records.
pub enum After {
    More,
    /// The input has ended, and had so many lines of prose.
    End {
        skipped: u64,
    },
    Failed(io::Error),
}

impl Chunk {
    pub(super) fn new(size: usize, parse: impl FnOnce() -> Parsed + Send + 'static) -> Self {
        Self { size, parse: Box::new(parse) }
    }

    pub(super) fn last(end: End, fallback: Option<RecordError>) -> Self {
        Self::new(0, || Parsed::End(end, fallback))
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn parse(self) -> Parsed {
        (self.parse)()
    }
}

/// Does what needs the chunks of an input in order: it numbers the lines, and mends a row that was cut in two.
#[derive(Default)]
pub struct Joiner {
    /// How many lines it has taken.
    pub lines: u64,
    skipped: u64,
    has_records: bool,
    /// What the last batch left unread.
    unfinished: Option<Batch>,
}

impl Joiner {
    /// After the end or a failure, there are no more records.
    pub fn join(&mut self, parsed: Parsed) -> (Records, After) {
        let (records, end) = match (parsed, self.unfinished.take()) {
            // The chunk began inside a row, so it is read again from that row's start.
            (Parsed::Rows(_, next), Some(row)) if !row.text.is_empty() => self.number(row.parse_with(Some(&next))),
            (Parsed::Rows(boards, batch), _) => self.number((boards, batch)),
            (Parsed::Numbered(records, lines), _) => {
                self.lines = lines;
                (records, None)
            }
            (Parsed::End(end @ End::Failed(_), _), _) => (Records::of_boards(Boards::default(), 0), Some(end)),
            (Parsed::End(end, _), Some(row)) if !row.text.is_empty() || row.is_in_array() => {
                (self.number(row.parse_with(None)).0, Some(end))
            }
            // Text that was given as a puzzle is the record, and so no prose.
            (Parsed::End(End::Input(_), Some(cause)), _) if !self.has_records => {
                (Records::of_boards(Boards::from_iter([Err::<BoardBuf, _>(cause)]), 0), Some(End::Input(0)))
            }
            (Parsed::End(end, _), _) => (Records::of_boards(Boards::default(), 0), Some(end)),
        };
        self.has_records |= !records.is_empty();
        let after = match end {
            None => After::More,
            Some(End::Input(prose)) => After::End { skipped: self.skipped + prose },
            Some(End::TooLong) => After::Failed(refusal(format_args!("line {}: {TOO_LONG}", self.lines + 1))),
            Some(End::Failed(error)) => After::Failed(error),
        };
        (records, after)
    }

    fn number(&mut self, (boards, mut batch): (Boards, Batch)) -> (Records, Option<End>) {
        let rest = self.unfinished.insert(batch.split_off_unread());
        batch.first_line = self.lines + 1;
        self.lines += batch.lines;
        self.skipped += batch.prose;
        (Records::new(boards, batch), (rest.text.len() > MAX_RECORD).then_some(End::TooLong))
    }
}
