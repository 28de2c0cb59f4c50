//! Files of puzzles, in every format that `convert` writes.

use super::blank::Blank;
use super::cells::RowFormat;
use super::document::{BETWEEN_GRIDS, Document};
use super::piece::Piece;
use super::refusal::Unwritable;
use super::rows::RowWriter;
use super::{grid, link, opensudoku, walls};
use crate::board::{Candidates, Puzzle};
use crate::picture::svg;
use crate::record::{Board, BoardBuf, Field, Record, Value};
use crate::text::{Choice, Named};

/// The formats that puzzles can be written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PuzzleFormat {
    #[default]
    Line,
    Grid,
    Compact,
    Rows(RowFormat),
    Sdm,
    Sdk,
    Ss,
    Opensudoku,
    Pencilmarks,
    Link,
    Svg,
}

impl Named for PuzzleFormat {
    fn choices() -> Vec<Choice<Self>> {
        let mut choices = vec![
            Choice::new(Self::Line, "line", "81 characters a line; 729 for pencilmarks"),
            Choice::new(Self::Grid, "grid", "Boards drawn with borders"),
            Choice::new(Self::Compact, "compact", "Nine rows of nine characters"),
        ];
        choices.extend(RowFormat::choices().into_iter().map(|choice| choice.map(Self::Rows)));
        choices.extend([
            Choice::new(Self::Sdm, "sdm", "A SudoCue collection: lines with 0 for empty"),
            Choice::new(Self::Sdk, "sdk", "SadMan Sudoku"),
            Choice::new(Self::Ss, "ss", "Simple Sudoku"),
            Choice::new(Self::Opensudoku, "opensudoku", "An OpenSudoku collection"),
            Choice::new(Self::Pencilmarks, "pencilmarks", "729 characters a line"),
            Choice::new(Self::Link, "link", "A link that opens the puzzle in SudokuPad"),
            Choice::new(Self::Svg, "svg", "A picture of the boards"),
        ]);
        choices
    }
}

impl PuzzleFormat {
    /// The same format as that of a table, if it is one. Only those have room for solutions and fields.
    pub fn rows(self) -> Option<RowFormat> {
        if let Self::Rows(format) = self { Some(format) } else { None }
    }

    /// Whether a file and its [continuations](Document::continued) make a whole: end to end, or as Parquet in one folder.
    pub fn concatenates(self) -> bool {
        !matches!(self, Self::Rows(RowFormat::Json) | Self::Opensudoku | Self::Svg)
    }
}

/// A board to write, and what a table says about it.
pub struct Entry<'a> {
    pub board: Board<'a>,
    pub index: u64,
    pub solution: Option<BoardBuf>,
    /// The record that the board comes from.
    pub record: Option<Record<'a>>,
    pub fields: Vec<Field<'a>>,
}

impl<'a> From<Board<'a>> for Entry<'a> {
    fn from(board: Board<'a>) -> Self {
        Self { board, index: 1, solution: None, record: None, fields: Vec::new() }
    }
}

impl<'a> From<&'a Puzzle> for Entry<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        Board::from(puzzle).into()
    }
}

/// Writes puzzles in one format. Workers share it.
#[derive(Clone, Debug)]
pub struct PuzzleWriter {
    format: PuzzleFormat,
    blank: Blank,
    rows: Option<RowWriter>,
}

impl PuzzleWriter {
    /// Without `blank`, the format's usual one.
    pub fn new(format: PuzzleFormat, blank: Option<Blank>) -> Self {
        let blank = blank.unwrap_or(if format == PuzzleFormat::Sdm { Blank::Zero } else { Blank::Dot });
        let rows = |format| RowWriter::of_puzzles(format).with_blank(blank);
        Self { format, blank, rows: format.rows().map(rows) }
    }

    /// Writes a table [of puzzles](RowWriter::of_puzzles), which may have gained or lost columns.
    pub fn table(rows: RowWriter) -> Self {
        Self { format: PuzzleFormat::Rows(rows.format()), blank: Blank::Dot, rows: Some(rows) }
    }

    /// Whether [`Entry::solution`] is written, and so worth finding.
    pub fn shows_solutions(&self) -> bool {
        self.rows.is_some() || self.format == PuzzleFormat::Link
    }

    /// The entry that writes `board` in the name of `record`, with the fields that are carried over.
    #[inline]
    pub fn entry<'a>(&self, record: Record<'a>, board: impl Into<Board<'a>>, solution: Option<BoardBuf>) -> Entry<'a> {
        let fields = self.rows.as_ref().map(|rows| rows.fields_of(record)).unwrap_or_default();
        Entry { board: board.into(), index: record.index(), solution, record: Some(record), fields }
    }

    /// The file that the puzzles go into.
    pub fn document(&self) -> Document {
        use PuzzleFormat as F;
        match self.format {
            F::Grid | F::Compact | F::Sdk | F::Ss => Document::new("", BETWEEN_GRIDS, ""),
            F::Opensudoku => opensudoku::document(),
            F::Svg => Document::picture(),
            _ => self.rows.as_ref().map(RowWriter::document).unwrap_or_default(),
        }
    }

    /// Appends only the digits of a board, as a grid: a solution, or a step on the way.
    pub fn show(&self, out: &mut Piece, board: Board) {
        grid::bordered(out, board, self.blank);
    }

    /// Appends one puzzle to a piece of the [document](Self::document).
    #[inline]
    pub fn write(&self, out: &mut Piece, entry: Entry) -> Result<(), Unwritable> {
        use PuzzleFormat as F;
        if let Some(rows) = &self.rows {
            return write_row(rows, out, entry);
        }
        match (self.format, entry.board) {
            (F::Line | F::Sdm, Board::Givens(grid)) => self.blank.write_grid(out, grid, b'\n'),
            (F::Link, _) => link::write(out, entry.board, entry.solution, entry.record)?,
            (format, board) if board.constrained().is_some() && ![F::Line, F::Svg].contains(&format) => {
                return Err(Unwritable::Constraints(format.name_of()));
            }
            (F::Pencilmarks, Board::Givens(grid)) => {
                self.blank.write_line(out, Board::Pencilmarks(&Candidates::from(*grid)));
            }
            (F::Line, board) | (F::Pencilmarks, board @ Board::Pencilmarks(_)) => self.blank.write_line(out, board),
            (F::Grid, board) => grid::bordered(out, board, self.blank),
            (F::Svg, board) => svg::board(out, &board.into()),
            (F::Compact | F::Sdk, Board::Givens(grid)) => grid::compact(out, grid, self.blank),
            (F::Ss, Board::Givens(grid)) => grid::simple_sudoku(out, grid, self.blank),
            (F::Opensudoku, Board::Givens(grid)) => opensudoku::game(out, grid),
            (F::Compact, Board::Variant(board)) => walls::compact(out, board, self.blank),
            (format, Board::Variant(_)) => return Err(Unwritable::Variant(format.name_of())),
            (format, _) => return Err(Unwritable::Candidates(format.name_of())),
        }
        Ok(())
    }
}

#[inline]
fn write_row(rows: &RowWriter, out: &mut Piece, entry: Entry) -> Result<(), Unwritable> {
    let Entry { board, index, solution, record, fields } = entry;
    let solution = Value::from(solution.as_ref());
    match record {
        Some(record) => rows.write_in_name_of(out, record, Some(board), &[solution], &fields),
        None => {
            let values = [index.into(), Value::Null, Value::Null, board.into(), solution];
            rows.write_keeping(out, Some(board), &values, &fields)
        }
    }
}
