//! New puzzles as bytes.

use crate::cli::shared::{NO_TABLE, Pictures, choose_columns};
use crate::format::{self, Blank, Document, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter, RuleColumn};
use crate::ops::Search;
use crate::ops::generate::Made;
use crate::ops::measure::{Measure, Measured};
use crate::record::{Board, BoardBuf, Row, Value};
use crate::run::{Error, Result};
use crate::solve::{Engine, Solver};
use crate::variant::{Constraint, Kind, Notation};

/// The output for a run of puzzles.
#[derive(Default)]
pub struct Piece {
    pub puzzles: u64,
    pub main: format::Piece,
    pub side: format::Piece,
}

pub struct Writer {
    boards: PuzzleWriter,
    /// Tables have columns of their own.
    rows: Option<RowWriter>,
    stats: Option<RowWriter>,
    /// Whether the statistics take the puzzles' place.
    pub stats_only: bool,
    pub pictures: Option<Pictures>,
}

impl Writer {
    /// Refuses a format that has no room for such boards.
    pub fn new(
        format: PuzzleFormat,
        blank: Option<Blank>,
        notation: Option<Notation>,
        has_constraints: bool,
        stats: Option<RowFormat>,
    ) -> Result<Self> {
        let boards = PuzzleWriter::new(format, blank);
        if let Some(plain) = notation.map(|it| if it.has_regions() { it.without_regions() } else { it })
            && format.rows().is_none()
        {
            let empty = plain.board(&vec![0; plain.rules.size.cells()], None).map_err(Error::new)?;
            let rule = has_constraints.then(|| Constraint::bare(Kind::AntiKing));
            let empty = empty.with_constraints(rule.into_iter().collect()).map_err(Error::new)?;
            boards.write(&mut format::Piece::default(), Board::Variant(&empty).into()).map_err(Error::new)?;
        }
        let with_blank = |rows: RowWriter| rows.with_blank(blank.unwrap_or_default());
        let rules = RuleColumn::needed_for(
            notation.unwrap_or_default(),
            has_constraints.then_some(RuleColumn::Constraints).as_slice(),
        );
        Ok(Self {
            boards,
            rows: format.rows().map(|format| with_blank(RowWriter::new(format, Made::COLUMNS)).with_rules(rules)),
            stats: stats.map(|format| with_blank(RowWriter::about_records(format, Measured::COLUMNS))),
            stats_only: false,
            pictures: None,
        })
    }

    /// Gives `--columns` to the table of puzzles, or else to that of statistics.
    pub fn choose_columns(&mut self, names: Option<&[String]>) -> Result<()> {
        match self.rows.as_mut().or(self.stats.as_mut()) {
            Some(table) => *table = choose_columns(table.clone(), names)?,
            None if names.is_some() => return Err(Error::new(NO_TABLE)),
            None => {}
        }
        Ok(())
    }

    pub fn document(&self) -> Document {
        self.rows.as_ref().map_or_else(|| self.boards.document(), RowWriter::document)
    }

    pub fn stats_document(&self) -> Option<Document> {
        self.stats.as_ref().map(RowWriter::document)
    }

    pub fn shows_labels(&self) -> bool {
        self.rows.is_some() && !self.stats_only
    }

    /// The output for some puzzles, and its size.
    pub fn piece(&self, puzzles: &mut dyn Iterator<Item = Made>) -> (Piece, usize) {
        let measure = Measure(Search { engine: Engine::Single, ..Search::default() });
        let (mut piece, mut solver) = (Piece::default(), Solver::new(Engine::Single));
        for made in puzzles {
            piece.puzzles += 1;
            let board = made.puzzle.view();
            match (&self.rows, self.pictures) {
                _ if self.stats_only => {}
                (_, Some(pictures)) => pictures.draw(&mut piece.main, made.index, &board.into()),
                (Some(rows), _) => rows
                    .write_keeping(&mut piece.main, Some(board), made.values(), &[])
                    .expect("the table has the columns of its rules"),
                (None, _) => self.boards.write(&mut piece.main, board.into()).expect("the format has been tried"),
            }
            if let (Some(rows), BoardBuf::Classic(puzzle)) = (&self.stats, &made.puzzle) {
                // A new puzzle has no source or line.
                let about = [made.index.into(), Value::Null, Value::Null, board.into()];
                let out = if self.stats_only { &mut piece.main } else { &mut piece.side };
                rows.write(out, about.into_iter().chain(measure.one(&mut solver, Some(puzzle)).values()));
            }
        }
        let bytes = piece.main.size() + piece.side.size();
        (piece, bytes)
    }
}
