//! New puzzles as bytes.

use crate::board::Puzzle;
use crate::cli::stats::{self, Measured};
use crate::format::{Blank, Document, PuzzleFormat, PuzzleWriter, Row, RowWriter};
use crate::generate::Generated;
use crate::logic::{Rater, Rating, Technique};
use crate::solve::{Engine, Solver};

const COLUMNS: &[&str] = &["index", "puzzle", "solution", "clues", "difficulty", "er", "ep", "ed", "technique"];

/// The output for a run of puzzles.
#[derive(Default)]
pub struct Piece {
    pub puzzles: u64,
    pub text: Vec<u8>,
    pub stats: Vec<u8>,
}

pub struct Writer {
    boards: PuzzleWriter,
    /// Tables have columns of their own.
    rows: Option<RowWriter>,
    stats: Option<RowWriter>,
}

impl Writer {
    pub fn new(format: PuzzleFormat, blank: Option<Blank>, with_stats: bool) -> Self {
        let with_blank = |rows: RowWriter| rows.with_blank(blank.unwrap_or_default());
        Self {
            boards: PuzzleWriter::new(format, blank),
            rows: format.rows().map(|format| with_blank(RowWriter::new(format, COLUMNS))),
            stats: with_stats.then(|| with_blank(stats::table())),
        }
    }

    pub fn document(&self) -> Document {
        self.rows.as_ref().map_or_else(|| self.boards.document(), RowWriter::document)
    }

    pub fn stats_document(&self) -> Option<Document> {
        self.stats.as_ref().map(RowWriter::document)
    }

    /// The output for the puzzles from place `first` on, and its size.
    pub fn piece(&self, first: u64, puzzles: &[Generated], rater: &mut Rater) -> (Piece, usize) {
        let mut piece = Piece { puzzles: puzzles.len() as u64, ..Piece::default() };
        let mut solver = Solver::new(Engine::Single);
        for (made, place) in puzzles.iter().zip(first..) {
            let (puzzle, index) = (Puzzle::from(made.puzzle), place + 1);
            match &self.rows {
                Some(rows) => write_row(rows.row(&mut piece.text).integer(index), made, rater),
                None => {
                    self.boards.write(&mut piece.text, (&puzzle).into()).expect("givens have no candidates to lose")
                }
            }
            if let Some(rows) = &self.stats {
                // A new puzzle has no source or line.
                let row = rows.row(&mut piece.stats).integer(index).empty().empty().puzzle(&puzzle);
                stats::fill(row, Engine::Single, Some(&Measured::solve(&mut solver, &puzzle))).end();
            }
        }
        let bytes = piece.text.len() + piece.stats.len();
        (piece, bytes)
    }
}

fn write_row(row: Row, made: &Generated, rater: &mut Rater) {
    let puzzle = Puzzle::from(made.puzzle);
    let rated = rater.assess(&puzzle, &made.solution, Rating::MAX);
    row.puzzle(&puzzle)
        .grid(&made.solution)
        .integer(made.puzzle.clues())
        .text(rated.grade().name())
        .literal(rated.er)
        .optional(rated.ep, Row::literal)
        .optional(rated.ed, Row::literal)
        .optional(rated.technique.map(Technique::name), Row::text)
        .end();
}
