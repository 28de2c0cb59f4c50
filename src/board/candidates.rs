//! A board of pencilmarks, and its 729-character form.

use super::{Cell, Digit, DigitSet, Grid, ParseError};
use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// The digits that each cell may hold. A cell with one candidate counts as a given.
///
/// It parses from 729 characters, nine to a cell: the digit where it is a candidate, else `.` or `0`.
///
/// ```
/// use ninefold::{Candidates, Cell, Digit, DigitSet, Grid};
///
/// let mut marks = Candidates::from(Grid::EMPTY);
/// let corner = Cell::new(0).unwrap();
/// marks[corner] = DigitSet::ALL - Digit::new(5).unwrap().into();
/// assert!(marks.to_string().starts_with("1234.6789123456789"));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Candidates([DigitSet; 81]);

impl Candidates {
    /// The cells that have exactly one candidate.
    pub fn givens(&self) -> Grid {
        Grid::from_values(self.0.map(|digits| digits.single().map_or(0, Digit::get)))
    }

    #[inline]
    pub(crate) fn from_fn(mut digits: impl FnMut(Cell) -> DigitSet) -> Self {
        Self(std::array::from_fn(|index| digits(Cell::from_index(index))))
    }

    #[inline(always)]
    pub(crate) fn masks(&self) -> [u16; 81] {
        let mut masks = [0; 81];
        for (mask, digits) in masks.iter_mut().zip(&self.0) {
            *mask = digits.bits();
        }
        masks
    }

    /// Nine characters a cell, with `blank` for a digit that is no candidate.
    pub(crate) fn to_ascii(self, blank: u8) -> [u8; 729] {
        std::array::from_fn(|place| {
            let digit = Digit::from_index(place % 9);
            if self.0[place / 9].contains(digit) { b'0' + digit.get() } else { blank }
        })
    }
}

/// A given keeps only its digit, and an empty cell has all nine: no candidate is removed for a peer's sake.
impl From<Grid> for Candidates {
    fn from(grid: Grid) -> Self {
        const BITS: [u16; 16] = [0o777, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        Self(grid.values().map(|value| DigitSet::from_bits(BITS[usize::from(value % 16)])))
    }
}

impl Index<Cell> for Candidates {
    type Output = DigitSet;
    fn index(&self, cell: Cell) -> &DigitSet {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Candidates {
    fn index_mut(&mut self, cell: Cell) -> &mut DigitSet {
        &mut self.0[cell.index()]
    }
}

impl FromStr for Candidates {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let fits = |place, found: char| matches!(found, '.' | '0') || found.to_digit(10) == Some(place as u32 % 9 + 1);
        let (cells, _) = ParseError::check::<729>(text.trim(), fits)?.as_chunks::<9>();
        Ok(Self(std::array::from_fn(|cell| Digit::all().filter(|digit| cells[cell][digit.index()] > b'0').collect())))
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii(b'.')))
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Candidates").field(&self.0).finish()
    }
}
