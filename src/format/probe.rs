//! Reads an input to its end, and checks what must hold of any input. It serves the tests and the fuzzer.

use crate::format::{
    After, Carrier, Entry, InputFormat, Joiner, Piece, PuzzleFormat, PuzzleWriter, ReadOptions, Reader, RowWriter,
    RuleColumn,
};
use crate::record::{BoardBuf, Field};
use crate::text::Named;
use crate::variant::{Notation, Size, Variant};
use std::io::{self, Cursor, Read};

/// All that a reader tells of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub line: u64,
    pub puzzle: Result<BoardBuf, String>,
    pub solution: Option<Result<BoardBuf, String>>,
    pub columns: Vec<(String, String)>,
    pub raw: Option<Vec<u8>>,
}

/// All that a reader tells of an input.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub records: Vec<Seen>,
    pub carrier: Carrier,
    /// The rows as written, with all that stands between them.
    pub carried: Vec<u8>,
    pub skipped: u64,
    pub error: Option<String>,
}

impl Outcome {
    pub fn puzzles(&self) -> Vec<Result<BoardBuf, String>> {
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

/// The rules that every check is made for: classic 9×9, 6×6, and a jigsaw.
pub fn notations() -> [Notation; 3] {
    [(9, Variant::Classic), (6, Variant::Classic), (9, Variant::Jigsaw)].map(|(side, variant)| {
        let size = Size::ALL.into_iter().find(|size| size.side() == side).unwrap();
        Notation::new(size, variant, None).unwrap().unwrap_or_default()
    })
}

/// Reads to the end, in chunks of about `target` bytes.
pub fn drain(mut reader: Reader, target: usize) -> Outcome {
    let carrier = match reader.preview() {
        Ok(preview) => preview.carrier.clone(),
        Err(error) => return Outcome { error: Some(error.to_string()), ..Outcome::default() },
    };
    let (mut outcome, mut joiner) = (Outcome { carrier, ..Outcome::default() }, Joiner::default());
    loop {
        let (records, after) = joiner.join(reader.next_chunk(target).expect("the last chunk says that it is").parse());
        let column = |field: Field| (field.name.into(), field.value.into_text().unwrap_or_default().into());
        for record in records.iter() {
            outcome.carried.extend(records.details().text_before(record.place()));
            outcome.carried.extend(record.as_written().unwrap_or_default());
            outcome.records.push(Seen {
                line: record.line(),
                puzzle: record.board().map(|board| board.into_buf()).ok_or_else(|| record.error().unwrap().to_string()),
                solution: record.solution().map(|solution| solution.map_err(|error| error.to_string())),
                columns: record.fields().into_iter().map(column).collect(),
                raw: record.as_written().map(Vec::from),
            });
        }
        outcome.carried.extend(records.details().text_before(records.len()));
        match after {
            After::More => {}
            After::End(skipped) => return Outcome { skipped, ..outcome },
            After::Failed(error) => return Outcome { error: Some(error.to_string()), ..outcome },
        }
    }
}

/// Reads `bytes` whole, and again `step` bytes at a time into the smallest chunks. The two must agree.
pub fn read_both_ways(bytes: &[u8], options: &ReadOptions, step: usize) -> Outcome {
    let options = &ReadOptions { wants_solutions: true, ..options.clone() };
    let whole = drain(Reader::new(Cursor::new(bytes.to_vec()), options), 1 << 16);
    let cut = drain(Reader::new(Trickle { bytes: Cursor::new(bytes.to_vec()), step }, options), 1);
    assert_eq!(whole, cut, "the result depends on how this is cut: {}", String::from_utf8_lossy(bytes));
    whole
}

/// The puzzles as a file, unless the format refuses one, or would state its regions as a constraint.
pub fn write(format: PuzzleFormat, puzzles: &[BoardBuf]) -> Option<Vec<u8>> {
    if format == PuzzleFormat::Link && puzzles.iter().any(|puzzle| puzzle.view().regions().is_some()) {
        return None;
    }
    let is_needed = |rule: &RuleColumn| puzzles.iter().any(|puzzle| rule.is_needed_for(puzzle.view()));
    let rules = RuleColumn::ALL.into_iter().filter(is_needed).collect();
    let writer = match format.rows() {
        Some(rows) => PuzzleWriter::table(RowWriter::of_puzzles(rows).with_rules(rules)),
        None => PuzzleWriter::new(format, None),
    };
    let (mut document, mut file) = (writer.document(), Vec::new());
    for puzzle in puzzles {
        let mut piece = Piece::default();
        writer.write(&mut piece, Entry::from(puzzle.view())).ok()?;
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
pub fn assert_round_trips(puzzles: &[BoardBuf], notation: Notation) {
    let expected: Vec<_> = puzzles.iter().cloned().map(Ok).collect();
    for (format, file) in readable_formats().filter_map(|format| Some((format, write(format, puzzles)?))) {
        let options = ReadOptions { notation, ..ReadOptions::default() };
        let outcome = drain(Reader::new(Cursor::new(file.clone()), &options), 1 << 16);
        let found = (outcome.puzzles(), outcome.skipped, outcome.error);
        assert_eq!(found, (expected.clone(), 0, None), "{format:?}:\n{}", String::from_utf8_lossy(&file));
    }
}

/// Asserts, for each of the [`notations`], that `input` makes no reader panic, reads the same however it is cut, has its
/// rows carried byte for byte, and can be written and read back.
pub fn assert_sound(input: &[u8]) {
    // The length picks the options, so that any sample file is a seed as it is.
    let choice = input.len();
    for notation in notations() {
        let options = ReadOptions {
            from: InputFormat::choices().get(choice % 31).map(|choice| choice.value),
            column: ["2", "board"].get(choice % 13).map(|&name| name.to_owned()),
            notation,
            ..ReadOptions::default()
        };
        let whole = drain(Reader::new(Cursor::new(input.to_vec()), &options), 1 << 16);
        // A decompressor drops what it has unpacked in the read that meets the damage, so there the cuts do matter.
        let is_damaged = whole.error.as_ref().is_some_and(|error| error.contains(" data is "));
        let outcome = if is_damaged { whole } else { read_both_ways(input, &options, 1 + choice % 97) };
        for text in outcome.records.iter().filter_map(|record| record.puzzle.as_ref().err()).chain(&outcome.error) {
            assert!(!text.contains(char::is_control), "{text:?}");
        }
        let has_rows = matches!(outcome.carrier, Carrier::Lines | Carrier::Csv { .. } | Carrier::JsonLines);
        if has_rows
            && outcome.error.is_none()
            && input.first().is_some_and(u8::is_ascii_alphanumeric)
            && input.is_ascii()
        {
            assert!(outcome.carried == input, "not carried whole: {}", String::from_utf8_lossy(input));
        }
        let has_these_rules = |board: &BoardBuf| match board {
            BoardBuf::Classic(_) => notation.is_classic(),
            BoardBuf::Variant(board) => board.rules() == notation.rules,
        };
        let first = outcome.puzzles().into_iter().flatten().take(1).filter(has_these_rules);
        assert_round_trips(&first.collect::<Vec<_>>(), notation);
    }
}
