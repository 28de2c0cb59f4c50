//! Reading: bytes → chunks of whole records → puzzles.

mod damage;

pub(crate) use damage::Damage;

use crate::board::{Grid, Puzzle};
use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

/// The formats that `--from` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum InputFormat {
    /// A puzzle a line
    Line,
}

/// What the user said about an input, in place of detection.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub(crate) from: Option<InputFormat>,
    /// The puzzle's column, by name or by number from 1.
    pub(crate) column: Option<String>,
}

/// What a table holds besides its puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns {
    /// The names of all columns but the puzzle's.
    pub(crate) names: Vec<String>,
    /// Which of them holds solutions.
    pub(crate) solution: Option<String>,
}

/// Cuts one input into chunks of whole records.
pub(crate) struct Reader {
    input: Box<dyn Read + Send>,
    pending: Vec<u8>,
    ended: bool,
    line: u64,
    consumed: u64,
    total: Option<u64>,
}

impl Reader {
    /// Reads a file, or a named pipe.
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> io::Result<Self> {
        let file = std::fs::File::open(path)?;
        let total = Some(file.metadata()?).filter(|about| about.is_file()).map(|about| about.len());
        Ok(Self { total, ..Self::new(file, options) })
    }

    /// Reads a stream, such as standard input, or a `Cursor` over bytes in memory.
    pub(crate) fn new(input: impl Read + Send + 'static, _options: &ReadOptions) -> Self {
        Self { input: Box::new(input), pending: Vec::new(), ended: false, line: 0, consumed: 0, total: None }
    }

    /// Reads text that was given as a puzzle, so it has at least one record, if only a malformed one.
    pub(crate) fn of_puzzle(text: &str, options: &ReadOptions) -> Self {
        Self::new(io::Cursor::new(text.to_owned()), options)
    }

    /// The bytes taken from the input so far.
    pub(crate) fn consumed(&self) -> u64 {
        self.consumed
    }

    /// The input's size, if it is a regular file.
    pub(crate) fn total(&self) -> Option<u64> {
        self.total
    }

    /// The lines of prose passed over so far.
    pub(crate) fn skipped(&self) -> u64 {
        0
    }

    /// The table's other columns. Waits for the input's start.
    pub(crate) fn columns(&mut self) -> io::Result<Columns> {
        Ok(Columns::default())
    }

    /// If the records can be passed on as written, the header to put above them, which may be empty.
    pub(crate) fn header(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(Some(Vec::new()))
    }

    /// At least one record, and about `target` bytes of them if that many have arrived.
    pub(crate) fn next_chunk(&mut self, target: usize) -> io::Result<Option<Chunk>> {
        loop {
            let (mut spans, mut start) = (Vec::new(), 0);
            while let Some(length) = memchr::memchr(b'\n', &self.pending[start..]).filter(|_| start < target.max(1)) {
                let text = self.pending[start..start + length].trim_ascii();
                self.line += 1;
                let is_count = self.line == 1 && text.len() < 9 && text.iter().all(u8::is_ascii_digit);
                if !(text.is_empty() || text[0] == b'#' || is_count) {
                    spans.push((self.line, start..start + length + 1));
                }
                start += length + 1;
            }
            let bytes = self.pending.drain(..start).collect();
            if !spans.is_empty() {
                return Ok(Some(Chunk { bytes, spans }));
            } else if start == 0 && self.ended {
                return Ok(None);
            } else if start == 0 {
                let mut block = vec![0; target.clamp(4096, 1 << 20)];
                let length = self.input.read(&mut block)?;
                self.consumed += length as u64;
                self.ended = length == 0;
                self.pending.extend_from_slice(if self.ended { b"\n" } else { &block[..length] });
            }
        }
    }
}

/// Whole records, not yet parsed.
pub(crate) struct Chunk {
    bytes: Vec<u8>,
    spans: Vec<(u64, Range<usize>)>,
}

impl Chunk {
    /// How many records it holds, malformed ones included.
    pub(crate) fn len(&self) -> usize {
        self.spans.len()
    }

    /// Its size in bytes, on the scale of [`Reader::next_chunk`]'s target.
    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Parses the records; this is a worker's job.
    pub(crate) fn parse(self) -> Records {
        let (mut puzzles, mut places) = (Vec::new(), Vec::new());
        for (_, span) in &self.spans {
            let text = String::from_utf8_lossy(&self.bytes[span.clone()]);
            let parsed = text.split([' ', ',', ';', ':', '\t']).next().unwrap_or_default().parse::<Puzzle>();
            places.push(parsed.as_ref().map(|_| puzzles.len()).map_err(Damage::new));
            puzzles.extend(parsed);
        }
        Records { chunk: self, puzzles, places }
    }
}

/// A chunk's records, parsed.
pub(crate) struct Records {
    chunk: Chunk,
    puzzles: Vec<Puzzle>,
    places: Vec<Result<usize, Damage>>,
}

impl Records {
    /// The puzzles of the records that are not malformed, in order.
    pub(crate) fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// How many records there are, malformed ones included.
    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn get(&self, place: usize) -> Record<'_> {
        Record { records: self, place }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.len()).map(|place| self.get(place))
    }
}

/// One record. All but its line and its puzzle is worked out on request.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    records: &'a Records,
    place: usize,
}

impl<'a> Record<'a> {
    /// The line where it begins, from 1.
    pub(crate) fn line(&self) -> u64 {
        self.records.chunk.spans[self.place].0
    }

    pub(crate) fn puzzle(&self) -> Result<&'a Puzzle, &'a Damage> {
        self.records.places[self.place].as_ref().map(|&place| &self.records.puzzles[place])
    }

    /// The solution stored beside the puzzle, or why what stands there is no grid.
    pub(crate) fn solution(&self) -> Option<Result<Grid, Damage>> {
        None
    }

    /// The name and the text of each of the table's other columns.
    pub(crate) fn other_columns(&self) -> Vec<(&'a str, Cow<'a, str>)> {
        Vec::new()
    }

    /// The line or row as written, with its line end, if the input has [such records](Reader::header).
    pub(crate) fn raw(&self) -> Option<&'a [u8]> {
        Some(&self.records.chunk.bytes[self.records.chunk.spans[self.place].1.clone()])
    }
}
