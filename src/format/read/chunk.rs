//! Chunks of an input. Any worker parses one by itself, and then the [`Joiner`] numbers them in order.

use super::cells::Entry;
use super::file::Text;
use super::roles::unnamed;
use super::rows::{Batch, RowFormat, Unfinished};
use super::text::{count_line_ends, refusal};
use crate::record::{BoardBuf, Boards, Details, Field, RecordError, Records, Role, Value};
use crate::variant::Notation;
use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::Arc;

/// What a record that has been found already is taken to weigh, since chunks are asked for in bytes: a plain line.
pub const ENTRY_BYTES: usize = 82;

/// Some of an input, cut where a worker can begin.
pub struct Chunk {
    pub(super) content: Content,
    pub(super) end: End,
}

pub enum Content {
    /// What stands above the rows, with how many of its lines are prose.
    Above(Above, u64),
    /// With the members, if they are those of a JSON array.
    Rows(Arc<RowFormat>, Arc<Text>, Vec<Range<usize>>),
    /// The records of a document, and how many lines it has had so far.
    Entries(Vec<Entry>, Notation, u64),
    #[cfg(feature = "parquet")]
    Parquet(super::parquet::Batch),
}

/// Titles and comments, or a table's header.
#[derive(Default)]
pub struct Above {
    pub text: Vec<u8>,
    pub is_header: bool,
}

/// What comes after a chunk.
pub enum End {
    More,
    /// The input ends, and had so many more lines of prose. If it has had no record, it has this one.
    Input(u64, Option<RecordError>),
    /// The next line passes a limit.
    Limit(&'static str),
    Failed(io::Error),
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

/// A chunk, as far as it can be understood by itself.
pub struct Parsed {
    records: Unnumbered,
    end: End,
}

enum Unnumbered {
    Above(Above, u64),
    Rows(Boards, Batch),
    /// They know their lines. With how many the input has had so far.
    Numbered(Records, u64),
}

impl Chunk {
    /// Its size in bytes.
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Above(above, _) => above.text.len(),
            Content::Rows(_, text, _) => text.len(),
            Content::Entries(entries, ..) => entries.len() * ENTRY_BYTES,
            #[cfg(feature = "parquet")]
            Content::Parquet(batch) => batch.size(),
        }
    }

    pub fn parse(self) -> Parsed {
        let records = match self.content {
            Content::Above(above, prose) => Unnumbered::Above(above, prose),
            Content::Rows(format, text, members) => {
                let (boards, batch) = Batch::parse(format, text, &members, false);
                Unnumbered::Rows(boards, batch)
            }
            Content::Entries(entries, notation, lines) => Unnumbered::Numbered(records_of(entries, notation), lines),
            #[cfg(feature = "parquet")]
            Content::Parquet(batch) => Unnumbered::Numbered(batch.into_records(), 0),
        };
        Parsed { records, end: self.end }
    }
}

/// Does what needs the chunks of an input in order: it numbers the lines, and mends a row that was cut in two.
#[derive(Default)]
pub struct Joiner {
    lines: u64,
    skipped: u64,
    has_records: bool,
    unfinished: Option<Unfinished>,
}

impl Joiner {
    /// After the end or a failure, there are no more records.
    pub fn join(&mut self, Parsed { records, end }: Parsed) -> (Records, After) {
        let records = match self.mended(records, &end) {
            Unnumbered::Above(above, prose) => {
                (self.lines, self.skipped) = (self.lines + count_line_ends(&above.text), self.skipped + prose);
                Records::new(Boards::default(), above)
            }
            Unnumbered::Rows(boards, mut batch) => {
                (batch.first_line, self.unfinished) = (self.lines + 1, batch.unfinished());
                (self.lines, self.skipped) = (self.lines + batch.lines, self.skipped + batch.prose);
                Records::new(boards, batch)
            }
            Unnumbered::Numbered(records, lines) => {
                self.lines = lines;
                records
            }
        };
        self.has_records |= !records.is_empty();
        let after = match end {
            End::More => After::More,
            // Text that was given as a puzzle is the record, and so no prose.
            End::Input(_, Some(cause)) if !self.has_records => {
                return (
                    Records::of_boards(Boards::from_iter([Err::<BoardBuf, _>(cause)]), 0),
                    After::End { skipped: 0 },
                );
            }
            End::Input(prose, _) => After::End { skipped: self.skipped + prose },
            End::Limit(cause) => After::Failed(refusal(format_args!("line {}: {cause}", self.lines + 1))),
            End::Failed(error) => After::Failed(error),
        };
        (records, after)
    }

    /// A chunk that began inside a row is read again, from that row's start.
    fn mended(&mut self, records: Unnumbered, end: &End) -> Unnumbered {
        let (boards, batch) = match (self.unfinished.take(), &records, end) {
            (None, ..) | (_, _, End::Failed(_)) => return records,
            (Some(row), Unnumbered::Rows(_, next), _) => row.parse(Some(next)),
            (Some(row), ..) => row.parse(None),
        };
        Unnumbered::Rows(boards, batch)
    }

    /// How many lines it has taken.
    #[cfg(feature = "web")]
    pub fn lines(&self) -> u64 {
        self.lines
    }
}

impl Details for Above {
    fn line(&self, _: usize) -> u64 {
        1
    }

    fn text_before(&self, _: usize) -> &[u8] {
        &self.text
    }

    fn is_header(&self) -> bool {
        self.is_header
    }
}

pub fn records_of(entries: Vec<Entry>, notation: Notation) -> Records {
    let boards = entries.iter().map(|entry| entry.found.board(notation)).collect();
    Records::new(boards, Entries { entries, notation })
}

/// The records of a document, less their boards.
struct Entries {
    entries: Vec<Entry>,
    notation: Notation,
}

impl Details for Entries {
    fn line(&self, place: usize) -> u64 {
        self.entries[place].line
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.entries[place].found.stored_solution(self.notation)
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        let cells = self.entries[place].found.puzzle.as_ref().ok()?;
        Some(cells.values.iter().map(|&value| self.notation.symbols.symbol(value) as u8).collect())
    }

    /// Its keys, and a field for each of its boards that stood in none of them.
    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        let Entry { found, fields, .. } = &self.entries[place];
        let text = |board: Result<BoardBuf, _>| board.ok().map(|board| board.view().to_string());
        let regions = found.extras.regions.as_deref().filter(|_| self.notation.has_regions()).map(str::to_owned);
        let own = [
            (Role::Puzzle, text(found.board(self.notation))),
            (Role::Solution, self.solution(place).and_then(text)),
            (Role::Rules, regions),
        ];
        let mut all: Vec<Field> = fields.clone();
        for (role, text) in own {
            let name = unnamed(0, role);
            if text.is_some() && !fields.iter().any(|field| field.role == role || field.name == name) {
                all.push(Field::new(name, Value::from(text), role));
            }
        }
        all
    }
}
