//! Reads an input to its end, and checks what must hold of any input. It serves the tests and the fuzzer.

use crate::board::{Grid, Puzzle};
use crate::format::{
    After, Carrier, Entry, InputFormat, Joiner, Piece, PuzzleFormat, PuzzleWriter, ReadOptions, Reader,
};
use crate::record::Field;
use crate::text::Named;
use std::io::{self, Cursor, Read};

/// All that a reader tells of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub line: u64,
    pub puzzle: Result<Puzzle, String>,
    pub solution: Option<Result<Grid, String>>,
    pub columns: Vec<(String, String)>,
    pub raw: Option<Vec<u8>>,
}

/// All that a reader tells of an input.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub records: Vec<Seen>,
    pub header: Option<Vec<u8>>,
    pub skipped: u64,
    pub error: Option<String>,
}

impl Outcome {
    pub fn puzzles(&self) -> Vec<Result<Puzzle, String>> {
        self.records.iter().map(|record| record.puzzle.clone()).collect()
    }
}

/// Gives at most `step` bytes a read.
struct Trickle {
    bytes: Cursor<Vec<u8>>,
    step: usize,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.step);
        self.bytes.read(&mut buffer[..length])
    }
}

/// Reads to the end, in chunks of about `target` bytes.
pub fn drain(mut reader: Reader, target: usize) -> Outcome {
    let header = match reader.preview().map(|preview| &preview.carrier) {
        Ok(Carrier::Csv { header, .. }) => Some(header.clone()),
        Ok(_) => None,
        Err(error) => return Outcome { error: Some(error.to_string()), ..Outcome::default() },
    };
    let (mut outcome, mut joiner) = (Outcome { header, ..Outcome::default() }, Joiner::default());
    loop {
        let (records, after) = joiner.join(reader.next_chunk(target).expect("the last chunk says that it is").parse());
        let column = |field: Field| (field.name.into(), field.value.into_text().unwrap_or_default().into());
        outcome.records.extend(records.iter().map(|record| Seen {
            line: record.line(),
            puzzle: record.parsed().cloned().map_err(ToString::to_string),
            solution: record.solution().map(|solution| {
                solution
                    .map(|board| Grid::from_values(std::array::from_fn(|cell| board.view().values()[cell])))
                    .map_err(|error| error.to_string())
            }),
            columns: record.fields().into_iter().map(column).collect(),
            raw: record.as_written().map(Vec::from),
        }));
        match after {
            After::More => {}
            After::End { skipped } => return Outcome { skipped, ..outcome },
            After::Failed(error) => return Outcome { error: Some(error.to_string()), ..outcome },
        }
    }
}

/// Reads `bytes` whole, and again `step` bytes at a time into the smallest chunks. The two must agree.
pub fn read_both_ways(bytes: &[u8], options: &ReadOptions, step: usize) -> Outcome {
    let options = &ReadOptions { wants_solutions: true, ..options.clone() };
    let whole = drain(Reader::new(Cursor::new(bytes.to_vec()), options), 1 << 16);
    let cut = drain(Reader::new(Trickle { bytes: Cursor::new(bytes.to_vec()), step }, options), 1);
    assert_eq!(whole, cut, "the result depends on how the input is cut");
    whole
}

/// The puzzles as a file, unless the format refuses one.
pub fn write(format: PuzzleFormat, puzzles: &[Puzzle]) -> Option<Vec<u8>> {
    let writer = PuzzleWriter::new(format, None);
    let (mut document, mut file) = (writer.document(), Vec::new());
    for puzzle in puzzles {
        let mut piece = Piece::default();
        writer.write(&mut piece, Entry::from(puzzle)).ok()?;
        document.write(&mut file, &piece).unwrap();
    }
    document.finish(&mut file).unwrap();
    Some(file)
}

/// The formats that can be read as well as written.
pub fn readable_formats() -> impl Iterator<Item = PuzzleFormat> {
    PuzzleFormat::choices()
        .into_iter()
        .map(|choice| choice.value)
        .filter(|&format| !["svg", "parquet"].contains(&format.name_of()))
}

/// Asserts that every format that takes the puzzles gives them back.
pub fn assert_round_trips(puzzles: &[Puzzle]) {
    let expected: Vec<_> = puzzles.iter().cloned().map(Ok).collect();
    for (format, file) in readable_formats().filter_map(|format| Some((format, write(format, puzzles)?))) {
        let outcome = drain(Reader::new(Cursor::new(file.clone()), &ReadOptions::default()), 1 << 16);
        let found = (outcome.puzzles(), outcome.skipped, outcome.error);
        assert_eq!(found, (expected.clone(), 0, None), "{format:?}:\n{}", String::from_utf8_lossy(&file));
    }
}

/// Asserts that `input` makes no reader panic, reads the same however it is cut, and can be written and read back.
pub fn assert_sound(input: &[u8]) {
    // The length picks the options, so that any sample file is a seed as it is.
    let choice = input.len();
    let options = ReadOptions {
        from: InputFormat::choices().get(choice % 31).map(|choice| choice.value),
        column: ["2", "board"].get(choice % 13).map(|&name| name.to_owned()),
        ..ReadOptions::default()
    };
    let whole = drain(Reader::new(Cursor::new(input.to_vec()), &options), 1 << 16);
    // The decompressor drops what it has unpacked in the read that meets the damage, so there the cuts do matter.
    let is_damaged_gzip = whole.error.as_ref().is_some_and(|error| error.contains("gzip data is damaged"));
    let outcome = if is_damaged_gzip { whole } else { read_both_ways(input, &options, 1 + choice % 97) };
    for text in outcome.records.iter().filter_map(|record| record.puzzle.as_ref().err()).chain(&outcome.error) {
        assert!(!text.contains(char::is_control), "{text:?}");
    }
    assert_round_trips(&outcome.puzzles().into_iter().flatten().take(1).collect::<Vec<_>>());
}
