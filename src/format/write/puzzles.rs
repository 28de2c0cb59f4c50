//! Files of puzzles, in every format that `convert` writes.

use super::{Blank, Document, Row, RowFormat, RowWriter, grid, opensudoku, svg};
use crate::board::{Grid, Puzzle};
use crate::format::{Columns, Record};
use clap::ValueEnum;
use std::fmt;

/// The formats that puzzles can be written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum PuzzleFormat {
    /// 81 characters a line; 729 for pencilmarks
    #[default]
    Line,
    /// Boards drawn with borders
    Grid,
    /// Nine rows of nine characters
    Compact,
    /// A table with a header
    Csv,
    /// One array of objects
    Json,
    /// An object a line
    Jsonl,
    /// A SudoCue collection: lines with 0 for empty
    Sdm,
    /// SadMan Sudoku
    Sdk,
    /// Simple Sudoku
    Ss,
    /// An OpenSudoku collection
    Opensudoku,
    /// 729 characters a line
    Pencilmarks,
    /// A picture of the boards
    Svg,
}

impl PuzzleFormat {
    /// The same format as that of a table, if it is one.
    pub(crate) fn rows(self) -> Option<RowFormat> {
        match self {
            Self::Csv => Some(RowFormat::Csv),
            Self::Json => Some(RowFormat::Json),
            Self::Jsonl => Some(RowFormat::Jsonl),
            _ => None,
        }
    }

    /// Whether a file and its [continuations](Document::continued), end to end, are one file.
    pub(crate) fn concatenates(self) -> bool {
        !matches!(self, Self::Json | Self::Opensudoku | Self::Svg)
    }

    fn holds_candidates(self) -> bool {
        !matches!(self, Self::Compact | Self::Sdm | Self::Sdk | Self::Ss | Self::Opensudoku)
    }
}

impl fmt::Display for PuzzleFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}

/// The refusal to write pencilmarks in a format that has no room for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LosesCandidates(PuzzleFormat);

impl fmt::Display for LosesCandidates {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} would lose this puzzle's candidates; use pencilmarks, line, grid, csv, json or jsonl", self.0)
    }
}

impl std::error::Error for LosesCandidates {}

/// A puzzle to write, and what CSV and JSON say about it.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) index: u64,
    pub(crate) solution: Option<Grid>,
    /// The input's name, and the record there that the puzzle comes from.
    pub(crate) origin: Option<(&'a str, &'a Record<'a>)>,
}

impl<'a> From<&'a Puzzle> for Entry<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, index: 1, solution: None, origin: None }
    }
}

/// Writes puzzles in one format. Workers share it.
#[derive(Clone, Debug)]
pub(crate) struct PuzzleWriter {
    format: PuzzleFormat,
    blank: Blank,
    rows: Option<RowWriter>,
}

impl PuzzleWriter {
    /// Without `blank`, the format's usual one.
    pub(crate) fn new(format: PuzzleFormat, blank: Option<Blank>) -> Self {
        let blank = blank.unwrap_or(if format == PuzzleFormat::Sdm { Blank::Zero } else { Blank::Dot });
        let columns = ["index", "source", "line", "puzzle", "solution"];
        Self { format, blank, rows: format.rows().map(|format| RowWriter::new(format, &columns).with_blank(blank)) }
    }

    /// Appends the input's other columns to CSV and JSON. Its solutions have their column already.
    pub(crate) fn keeping(self, columns: &Columns) -> Self {
        let mut names = columns.names.clone();
        names.retain(|name| Some(name) != columns.solution.as_ref());
        Self { rows: self.rows.map(|rows| rows.keeping(&names)), ..self }
    }

    /// Whether [`Entry::solution`] is written, and so worth finding.
    pub(crate) fn shows_solutions(&self) -> bool {
        self.rows.is_some()
    }

    /// The file that the puzzles go into.
    pub(crate) fn document(&self) -> Document {
        use PuzzleFormat as F;
        match self.format {
            F::Grid | F::Compact | F::Sdk | F::Ss => Document::new("", grid::SEPARATOR, ""),
            F::Opensudoku => opensudoku::document(),
            F::Svg => Document::picture(),
            _ => self.rows.as_ref().map(RowWriter::document).unwrap_or_default(),
        }
    }

    /// Appends one puzzle to a piece of the [document](Self::document).
    pub(crate) fn write(&self, out: &mut Vec<u8>, entry: Entry) -> Result<(), LosesCandidates> {
        use PuzzleFormat as F;
        let puzzle = entry.puzzle;
        if matches!(puzzle, Puzzle::Pencilmarks(_)) && !self.format.holds_candidates() {
            return Err(LosesCandidates(self.format));
        }
        match self.format {
            F::Line | F::Sdm => self.line(out, puzzle),
            F::Pencilmarks => self.line(out, &puzzle.candidates().into()),
            F::Grid => grid::bordered(out, puzzle, self.blank),
            F::Compact | F::Sdk => grid::compact(out, &puzzle.givens(), self.blank),
            F::Ss => grid::simple_sudoku(out, &puzzle.givens(), self.blank),
            F::Opensudoku => opensudoku::game(out, &puzzle.givens()),
            F::Svg => svg::board(out, puzzle),
            F::Csv | F::Json | F::Jsonl => self.rows.iter().for_each(|rows| row(rows.row(out), entry)),
        }
        Ok(())
    }

    fn line(&self, out: &mut Vec<u8>, puzzle: &Puzzle) {
        self.blank.write(out, puzzle);
        out.push(b'\n');
    }
}

fn row(row: Row, Entry { puzzle, index, solution, origin }: Entry) {
    let row = row
        .integer(index)
        .optional(origin, |row, (source, _)| row.text(source))
        .optional(origin, |row, (_, record)| row.integer(record.line()))
        .puzzle(puzzle)
        .optional(solution.as_ref(), Row::grid);
    match origin {
        Some((_, record)) => row.end_with(record),
        None => row.end(),
    }
}
