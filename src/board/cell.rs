//! The 81 cells.

use std::fmt;

/// One of the 81 cells, ordered row by row. It displays as `r3c7`, counting from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell at `index`, counted row by row from 0, if that is below 81.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 81 { Some(Self(index as u8)) } else { None }
    }

    /// The cell in this row and column, counted from 0, if both are below 9.
    ///
    /// ```
    /// use ninefold::Cell;
    ///
    /// assert_eq!(Cell::from_row_column(2, 6).unwrap().to_string(), "r3c7");
    /// assert_eq!(Cell::from_row_column(0, 9), None);
    /// ```
    pub const fn from_row_column(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self::at(row, column)) } else { None }
    }

    /// The cell's place, counted row by row from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The cell's column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// All the cells, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self::from_index(row * 9 + column)
    }

    /// The cell at `position` of a box. Boxes and their cells both count in reading order.
    pub(crate) const fn in_box(box_index: usize, position: usize) -> Self {
        Self::at(box_index / 3 * 3 + position / 3, box_index % 3 * 3 + position % 3)
    }

    pub(crate) const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// Whether two different cells share a unit.
    pub(crate) const fn sees(self, other: Self) -> bool {
        self.0 != other.0
            && (self.row() == other.row() || self.column() == other.column() || self.box_index() == other.box_index())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
