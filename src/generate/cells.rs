//! Sets of cells as bits, and the tables that say which cells belong together.

use crate::board::{Cell, Symmetry};

/// A set of cells: bit `9 * row + column`.
pub(super) type Cells = u128;

/// Takes the first cell out of a set.
#[inline(always)]
pub(super) fn pop(cells: &mut Cells) -> Option<Cell> {
    let first = (*cells != 0).then(|| Cell::from_index(cells.trailing_zeros() as usize))?;
    *cells &= *cells - 1;
    Some(first)
}

/// The indices of each cell's row, column and box.
pub(super) static UNITS: [[u8; 3]; 81] = {
    let (mut table, mut index) = ([[0; 3]; 81], 0);
    while index < 81 * 3 {
        table[index / 3][index % 3] = Cell::from_index(index / 3).units()[index % 3].index() as u8;
        index += 1;
    }
    table
};

/// The cells that stand or go together with `cell`.
#[inline(always)]
pub(super) fn orbit(symmetry: Symmetry, cell: Cell) -> Cells {
    static ORBITS: [[Cells; 81]; Symmetry::ALL.len()] = {
        let (mut table, mut index) = ([[0; 81]; _], 0);
        while index < 81 * Symmetry::ALL.len() {
            let (symmetry, mut cell) = (Symmetry::ALL[index / 81], Cell::from_index(index % 81));
            let orbit = &mut table[symmetry as usize][index % 81];
            while *orbit >> cell.index() & 1 == 0 {
                *orbit |= 1 << cell.index();
                cell = symmetry.image(cell);
            }
            index += 1;
        }
        table
    };
    ORBITS[symmetry as usize][cell.index()]
}
