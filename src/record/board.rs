//! A board of any kind, for the work that is the same for all: classic givens, pencilmarks, or another size or variant.
//!
//! Cells count row by row from 0, and values run from 1, with 0 for an empty cell.

use crate::board::{Candidates, Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use crate::variant::{self, CellName, Notation, Size};
use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Board<'a> {
    Givens(&'a Grid),
    Pencilmarks(&'a Candidates),
    Variant(&'a variant::Board),
}

/// A [`Board`] that is owned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardBuf {
    Classic(Puzzle),
    Variant(variant::Board),
}

impl<'a> Board<'a> {
    /// In pencilmarks, a cell is given if it has one candidate.
    #[inline]
    pub fn values(self) -> Cow<'a, [u8]> {
        match self {
            Self::Givens(grid) => grid.values().into(),
            Self::Pencilmarks(candidates) => candidates.givens().values().to_vec().into(),
            Self::Variant(board) => board.values().into(),
        }
    }

    #[inline]
    pub fn clues(self) -> usize {
        self.values().iter().map(|&value| u16::from(value != 0)).sum::<u16>().into()
    }

    #[inline]
    pub fn is_full(self) -> bool {
        self.values().iter().fold(true, |is_full, &value| is_full & (value != 0))
    }

    pub fn size(self) -> Size {
        if let Self::Variant(board) = self { board.rules().size } else { Size::NINE }
    }

    pub fn notation(self) -> Notation {
        match self {
            Self::Variant(board) => Notation { rules: board.rules(), symbols: board.symbols() },
            _ => Notation::CLASSIC,
        }
    }

    /// The character for a value.
    pub fn symbol(self, value: u8) -> char {
        self.notation().symbols.symbol(value)
    }

    /// A jigsaw's letter for each cell.
    #[inline]
    pub fn regions(self) -> Option<&'a str> {
        if let Self::Variant(board) = self { std::str::from_utf8(board.regions()?).ok() } else { None }
    }

    /// The board itself, if it has constraints.
    #[inline]
    pub fn constrained(self) -> Option<&'a variant::Board> {
        if let Self::Variant(board) = self { Some(board).filter(|board| !board.constraints().is_empty()) } else { None }
    }

    pub fn cell_name(self, cell: usize) -> CellName {
        self.size().cell_name(cell)
    }

    /// Whether the cell itself, whatever its peers hold, leaves room for the value.
    pub fn allows(self, cell: usize, value: u8) -> bool {
        match self {
            Self::Pencilmarks(marks) => Digit::new(value).is_some_and(|it| marks[Cell::from_index(cell)].contains(it)),
            _ => [0, value].contains(&self.values()[cell]),
        }
    }

    /// The first given that repeats, in words.
    pub fn conflict(self) -> Option<String> {
        match self {
            Self::Givens(grid) => grid.conflict().map(|conflict| conflict.to_string()),
            Self::Pencilmarks(candidates) => Board::Givens(&candidates.givens()).conflict(),
            Self::Variant(board) => board.conflict().map(|conflict| conflict.to_string()),
        }
    }

    /// Whether these values fill it, keep its givens and obey its rules.
    pub fn is_solved_by(self, values: &[u8]) -> bool {
        let is_kept = |(cell, &value): (usize, &u8)| value != 0 && self.allows(cell, value);
        values.iter().enumerate().all(is_kept) && self.with_values(values).view().conflict().is_none()
    }

    /// Whether the positions of its givens, and its cages, have the symmetry.
    pub fn has(self, symmetry: Symmetry) -> bool {
        let (values, size) = (self.values(), self.size());
        (0..values.len()).all(|cell| values[cell] == 0 || values[size.image(symmetry, cell)] != 0)
            && self.constrained().is_none_or(|board| board.asymmetric_cage(symmetry).is_none())
    }

    /// A board of the same rules, with these givens.
    pub fn with_values(self, values: &[u8]) -> BoardBuf {
        match self {
            Self::Variant(board) => board.with_values(values).into(),
            _ => Grid::from_values(std::array::from_fn(|cell| values[cell])).into(),
        }
    }

    /// The same board, with other values in some cells. In pencilmarks, an emptied cell gets every candidate.
    pub fn changed(self, changes: impl IntoIterator<Item = (usize, u8)>) -> BoardBuf {
        if let Self::Pencilmarks(&(mut marks)) = self {
            for (cell, value) in changes {
                marks[Cell::from_index(cell)] = Digit::new(value).map_or(DigitSet::ALL, DigitSet::from);
            }
            return BoardBuf::Classic(marks.into());
        }
        let mut values = self.values().into_owned();
        changes.into_iter().for_each(|(cell, value)| values[cell] = value);
        self.with_values(&values)
    }

    pub fn into_buf(self) -> BoardBuf {
        self.changed([])
    }
}

impl BoardBuf {
    #[inline]
    pub fn view(&self) -> Board<'_> {
        match self {
            Self::Classic(puzzle) => puzzle.into(),
            Self::Variant(board) => Board::Variant(board),
        }
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Givens(grid) => grid.fmt(f),
            Self::Pencilmarks(candidates) => candidates.fmt(f),
            Self::Variant(board) => board.fmt(f),
        }
    }
}

impl<'a> From<&'a Puzzle> for Board<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        match puzzle {
            Puzzle::Givens(grid) => Self::Givens(grid),
            Puzzle::Pencilmarks(candidates) => Self::Pencilmarks(candidates),
        }
    }
}

impl<'a> From<&'a Grid> for Board<'a> {
    #[inline]
    fn from(grid: &'a Grid) -> Self {
        Self::Givens(grid)
    }
}

impl<'a> From<&'a BoardBuf> for Board<'a> {
    #[inline]
    fn from(board: &'a BoardBuf) -> Self {
        board.view()
    }
}

impl From<Grid> for BoardBuf {
    #[inline]
    fn from(grid: Grid) -> Self {
        Self::Classic(grid.into())
    }
}

impl From<Puzzle> for BoardBuf {
    #[inline]
    fn from(puzzle: Puzzle) -> Self {
        Self::Classic(puzzle)
    }
}

impl From<variant::Board> for BoardBuf {
    fn from(board: variant::Board) -> Self {
        Self::Variant(board)
    }
}
