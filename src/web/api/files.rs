//! Puzzles from and to files, in the formats of the command line.

use super::app::Shared;
use super::values::parse_puzzle;
use crate::format::{After, Entry, Joiner, Piece, PuzzleFormat, PuzzleWriter, ReadOptions, Reader};
use crate::record::{Advice, Board, Record, RecordError};
use crate::text::Named;
use crate::web::failure::{Failure, for_page};
use axum::Json;
use axum::body::Bytes;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const MAX_RECORDS: usize = 500;
const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// Lines of any kind take time, so a file of millions of short ones is refused early.
const MAX_LINES: u64 = 200_000;
const CHUNK_BYTES: usize = 16 << 10;
const ONLY_CLASSIC: &str = "only classic 9×9 puzzles open here";

#[derive(Serialize)]
pub(super) struct Contents {
    records: Vec<Found>,
    /// Whether the file goes on.
    more: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Puzzle { line: u64, puzzle: String },
    Refused { line: u64, error: String },
}

impl From<Record<'_>> for Found {
    fn from(record: Record) -> Self {
        let line = record.line();
        match (record.board(), record.error()) {
            (Some(board @ (Board::Givens(_) | Board::Pencilmarks(_))), _) => {
                Self::Puzzle { line, puzzle: board.to_string() }
            }
            (_, Some(error)) => Self::Refused { line, error: cause_of(error) },
            (board, None) => {
                let has_constraints = board.and_then(Board::constrained).is_some();
                let oddity =
                    if has_constraints { "cages, lines or other constraints" } else { "another size or other rules" };
                Self::Refused { line, error: format!("it has {oddity}, and {ONLY_CLASSIC}") }
            }
        }
    }
}

/// Where the command would advise other rules, the page has none to offer.
fn cause_of(error: &RecordError) -> String {
    let cause = for_page(&error.message());
    match error.advice() {
        Some(Advice::Size(_) | Advice::Jigsaw) => format!("{cause}; {ONLY_CLASSIC}"),
        _ => cause,
    }
}

pub(super) async fn read(app: Shared, file: Bytes) -> Result<Json<Contents>, Failure> {
    let refusal = |error| Failure::invalid(RecordError::message_in(&error));
    let contents = app.open_ended.run(move |_| contents_of(file).map_err(refusal)).await?;
    if contents.records.is_empty() { Err(Failure::invalid("no puzzle found")) } else { Ok(Json(contents)) }
}

fn contents_of(file: Bytes) -> io::Result<Contents> {
    let options = ReadOptions { max_unpacked: Some(MAX_UNPACKED_BYTES), ..ReadOptions::default() };
    if !file.starts_with(b"PAR1") {
        return first_records(Reader::new(io::Cursor::new(file), &options));
    }
    // Parquet is read only from a file. This one is private, and goes when it is dropped.
    let mut copy = tempfile::NamedTempFile::new()?;
    copy.write_all(&file)?;
    first_records(Reader::open(copy.path(), &options)?)
}

fn first_records(mut reader: Reader) -> io::Result<Contents> {
    let (mut joiner, mut records) = (Joiner::default(), Vec::new());
    while records.len() <= MAX_RECORDS
        && let Some(chunk) = reader.next_chunk(CHUNK_BYTES)
    {
        let (batch, after) = joiner.join(chunk.parse());
        records.extend(batch.iter().take(MAX_RECORDS + 1).map(Found::from));
        if let After::Failed(error) = after {
            return Err(error);
        }
        if joiner.lines > MAX_LINES {
            return Err(io::Error::other(format!("it unpacks to more than the limit of {MAX_LINES} lines")));
        }
    }
    let more = records.len() > MAX_RECORDS;
    records.truncate(MAX_RECORDS);
    Ok(Contents { records, more })
}

#[derive(Deserialize)]
pub(super) struct Order {
    puzzle: String,
    format: String,
}

pub(super) async fn write(Json(order): Json<Order>) -> Result<Vec<u8>, Failure> {
    let puzzle = parse_puzzle(&order.puzzle)?;
    let format = PuzzleFormat::named(&order.format)
        .ok_or_else(|| Failure::invalid("format: expected one that `ninefold convert` writes"))?;
    let (writer, mut piece) = (PuzzleWriter::new(format, None), Piece::default());
    writer.write(&mut piece, Entry::from(&puzzle)).map_err(Failure::invalid)?;
    Ok(writer.document().whole(&piece))
}
