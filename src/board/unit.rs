//! Rows, columns and boxes, and the cells that share one.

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

impl Cell {
    /// The cell's row, column and box.
    pub(crate) const fn units(self) -> [Unit; 3] {
        [Unit::row(self.row()), Unit::column(self.column()), Unit::boxed(self.box_index())]
    }

    /// The 20 cells that this one sees: its box mates, the rest of its row, the rest of its column.
    pub(crate) const fn peers(self) -> &'static [Cell; 20] {
        &PEERS[self.index()]
    }
}

static PEERS: [[Cell; 20]; 81] = {
    let mut table = [[Cell::from_index(0); 20]; 81];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::from_index(index);
        let [row, column, boxed] = cell.units();
        let (mut found, mut step) = (0, 0);
        while step < 27 {
            let peer = [boxed, row, column][step / 9].cell(step % 9);
            if cell.sees(peer) && (step < 9 || peer.box_index() != cell.box_index()) {
                table[index][found] = peer;
                found += 1;
            }
            step += 1;
        }
        index += 1;
    }
    table
};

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn peers_are_the_cells_that_share_a_unit() {
        for cell in Cell::all() {
            let mut peers = cell.peers().to_vec();
            peers.sort();
            let shares = |other: &Cell| *other != cell && cell.units().iter().any(|unit| other.units().contains(unit));
            assert_eq!(peers, Cell::all().filter(shares).collect::<Vec<_>>());
        }
    }
}
