//! Units in the orders that the scale scans them, and tests on all nine of a kind at once.

use super::sets::CellSet;
use crate::board::{Cell, Unit, ones};

/// A kind of unit. Scans of the whole board take the kinds in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Box,
    Column,
    Row,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Box, Self::Column, Self::Row];

    pub const fn unit(self, nth: usize) -> Unit {
        match self {
            Self::Box => Unit::boxed(nth),
            Self::Column => Unit::column(nth),
            Self::Row => Unit::row(nth),
        }
    }

    /// The kind of line that crosses lines of this kind.
    pub fn crossing(self) -> Self {
        if self == Self::Row { Self::Column } else { Self::Row }
    }

    /// The unit of this kind that holds `cell`.
    pub fn around(self, cell: Cell) -> Unit {
        seats(cell)[[0, 2, 1][self as usize]].unit
    }

    /// Those of `cells` that have their unit of this kind to themselves.
    ///
    /// A unit is three runs of three cells. Shifts count "one" and "several" along each run, then across the runs,
    /// into the unit's first cell; a multiplication spreads the answer back over the unit.
    #[inline(always)]
    pub fn alone(self, cells: CellSet) -> CellSet {
        const BOX_CORNERS: u128 = 0o111 | 0o111 << 27 | 0o111 << 54;
        let (along, across, first_cells, shape) = match self {
            Self::Box => (1, 9, BOX_CORNERS, const { CellSet::of(Unit::boxed(0)).0 }),
            Self::Column => (9, 27, const { CellSet::of(Unit::row(0)).0 }, const { CellSet::of(Unit::column(0)).0 }),
            Self::Row => (1, 3, const { CellSet::of(Unit::column(0)).0 }, const { CellSet::of(Unit::row(0)).0 }),
        };
        let any = |bits: u128, step: u32| bits | bits >> step | bits >> (2 * step);
        let several = |bits: u128, step: u32| bits & bits >> step | (bits | bits >> step) & bits >> (2 * step);
        let crowded = any(several(cells.0, along), across) | several(any(cells.0, along), across);
        cells - CellSet((crowded & first_cells) * shape)
    }

    /// Those of `cells` that see none of the others.
    #[inline(always)]
    pub fn alone_in_all(cells: CellSet) -> CellSet {
        Self::Box.alone(cells) & Self::Column.alone(cells) & Self::Row.alone(cells)
    }

    /// Those of `cells` that are alone in their box, their column or their row.
    #[inline(always)]
    pub fn alone_in_any(cells: CellSet) -> CellSet {
        Self::Box.alone(cells) | Self::Column.alone(cells) | Self::Row.alone(cells)
    }
}

/// Where a cell sits in one of its units.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub unit: Unit,
    /// The cell's bit in a mask of the unit's nine cells.
    pub bit: u16,
}

/// A cell's seats in its box, its row and its column: the order in which scans from one cell take its units.
pub(super) const fn seats(cell: Cell) -> &'static [Seat; 3] {
    static SEATS: [[Seat; 3]; 81] = {
        let (mut table, mut index) = ([[Seat { unit: Unit::row(0), bit: 0 }; 3]; 81], 0);
        while index < 81 {
            let cell = Cell::from_index(index);
            let [row, column, boxed] = cell.units();
            table[index] = [
                Seat { unit: boxed, bit: 1 << (cell.row() % 3 * 3 + cell.column() % 3) },
                Seat { unit: row, bit: 1 << cell.column() },
                Seat { unit: column, bit: 1 << cell.row() },
            ];
            index += 1;
        }
        table
    };
    &SEATS[cell.index()]
}

/// The cells of a unit, in reading order.
pub(super) fn members(unit: Unit) -> &'static [Cell; 9] {
    static MEMBERS: [[Cell; 9]; 27] = {
        let (mut table, mut index) = ([[Cell::from_index(0); 9]; 27], 0);
        while index < 27 * 9 {
            let unit = Kind::ALL[index / 81].unit(index / 9 % 9);
            table[unit.index()][index % 9] = unit.cell(index % 9);
            index += 1;
        }
        table
    };
    &MEMBERS[unit.index()]
}

/// The cells of a unit that a mask of nine bits picks.
pub(super) fn picked(unit: Unit, mask: u16) -> impl Iterator<Item = Cell> + Clone {
    ones(mask).map(move |position| members(unit)[position])
}

/// The units that hold all of `cells`: box, row, column.
pub(super) fn shared_units(cells: CellSet) -> impl Iterator<Item = Unit> {
    let units = cells.first().into_iter().flat_map(|cell| seats(cell).map(|seat| seat.unit));
    units.filter(move |&unit| (cells - CellSet::of(unit)).is_empty())
}

/// The units that hold any of `cells`: boxes, then columns, then rows.
pub(super) fn units_touching(cells: CellSet) -> impl Iterator<Item = Unit> {
    static IN_ORDER: [Unit; 27] = {
        let (mut table, mut index) = ([Unit::row(0); 27], 0);
        while index < 27 {
            table[index] = Kind::ALL[index / 9].unit(index % 9);
            index += 1;
        }
        table
    };
    let bit = |index: usize| u32::from(cells.intersects(CellSet::of(IN_ORDER[index]))) << index;
    ones((0..27).map(bit).sum::<u32>()).map(|index| IN_ORDER[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alone_agrees_with_counting() {
        let mut random = 1u128;
        let mut next = || {
            random = random.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
            CellSet(random >> 47)
        };
        for _ in 0..1000 {
            let cells = next() & next();
            for kind in Kind::ALL {
                let alone = cells.into_iter().filter(|&cell| (cells & CellSet::of(kind.around(cell))).len() == 1);
                assert_eq!(kind.alone(cells), alone.collect());
            }
        }
    }
}
