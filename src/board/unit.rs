//! Rows, columns and boxes.

use super::Cell;
use std::fmt;

/// A row, column or box: nine cells that hold each digit once. It displays as `row 3`, counting from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

impl Unit {
    /// The unit's cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..9).map(move |position| self.cell(position))
    }

    /// The rows, then the columns, then the boxes.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    pub(crate) const fn row(row: usize) -> Self {
        Self(row as u8)
    }

    pub(crate) const fn column(column: usize) -> Self {
        Self(9 + column as u8)
    }

    pub(crate) const fn boxed(box_index: usize) -> Self {
        Self(18 + box_index as u8)
    }

    /// The unit's place in [`Unit::all`].
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn cell(self, position: usize) -> Cell {
        let nth = self.index() % 9;
        match self.index() / 9 {
            0 => Cell::at(nth, position),
            1 => Cell::at(position, nth),
            _ => Cell::in_box(nth, position),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", ["row", "column", "box"][self.index() / 9], self.index() % 9 + 1)
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
