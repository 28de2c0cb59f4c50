//! Writing, in two steps. Workers turn records into bytes with a [`PuzzleWriter`] or a [`RowWriter`], knowing nothing
//! of the records before theirs. A [`Document`] then joins those pieces, in order, into one well-formed file.

mod document;
mod grid;
mod opensudoku;
mod puzzles;
mod rows;
mod svg;

pub(crate) use document::Document;
pub(crate) use grid::aligned_grid;
pub(crate) use puzzles::{Entry, PuzzleFormat, PuzzleWriter};
pub(crate) use rows::{Row, RowFormat, RowWriter};

use crate::board::Puzzle;

/// How an empty cell is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Blank {
    #[default]
    #[value(name = ".", alias = "dot")]
    Dot,
    #[value(name = "0", alias = "zero")]
    Zero,
}

impl Blank {
    pub(crate) const fn byte(self) -> u8 {
        match self {
            Self::Dot => b'.',
            Self::Zero => b'0',
        }
    }

    /// Appends the puzzle's 81 or 729 characters.
    #[inline]
    pub(crate) fn write(self, out: &mut Vec<u8>, puzzle: &Puzzle) {
        match puzzle {
            Puzzle::Givens(grid) => out.extend_from_slice(&grid.to_ascii(self.byte())),
            Puzzle::Pencilmarks(candidates) => out.extend_from_slice(&candidates.to_ascii(self.byte())),
        }
    }
}
