//! Puzzles from and to files, in the formats of the command line.

use super::failure::for_page;
use super::{Failure, Shared, parse_puzzle};
use crate::format::{After, Entry, Joiner, Piece, PuzzleFormat, PuzzleWriter, ReadOptions, Reader};
use crate::record::{Record, RecordError};
use crate::text::Named;
use axum::Json;
use axum::body::Bytes;
use serde::{Deserialize, Serialize};
use std::io;

const MAX_RECORDS: usize = 500;
const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// Lines of any kind take time, so a file of millions of short ones is refused early.
const MAX_LINES: u64 = 200_000;
const CHUNK_BYTES: usize = 16 << 10;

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
    Malformed { line: u64, error: String },
}

impl From<Record<'_>> for Found {
    fn from(record: Record) -> Self {
        let line = record.line();
        match record.parsed() {
            Ok(puzzle) => Self::Puzzle { line, puzzle: puzzle.to_string() },
            Err(error) => Self::Malformed { line, error: for_page(&error.message()) },
        }
    }
}

pub(super) async fn read(app: Shared, file: Bytes) -> Result<Json<Contents>, Failure> {
    let refusal = |error| Failure::invalid(RecordError::message_in(&error));
    let contents = app.open_ended.run(move |_| first_records(file).map_err(refusal)).await?;
    if contents.records.is_empty() { Err(Failure::invalid("no puzzle found")) } else { Ok(Json(contents)) }
}

fn first_records(file: Bytes) -> io::Result<Contents> {
    let mut reader = Reader::new(io::Cursor::new(file), &ReadOptions::default()).limited(MAX_UNPACKED_BYTES);
    let (mut joiner, mut records) = (Joiner::default(), Vec::new());
    while records.len() <= MAX_RECORDS
        && let Some(chunk) = reader.next_chunk(CHUNK_BYTES)
    {
        let (batch, after) = joiner.join(chunk.parse());
        records.extend(batch.iter().take(MAX_RECORDS + 1).map(Found::from));
        if let After::Failed(error) = after {
            return Err(error);
        }
        if joiner.lines() > MAX_LINES {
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
