//! A board's units, as the tables that the engine and the techniques look things up in.

use super::board::Board;
use super::rules::{Size, Variant};
use super::unit::{MAX_UNITS, Unit};
use crate::board::ones;
use std::array::from_fn;
use std::borrow::Cow;
use std::ops::{BitAnd, BitOr, Range, Sub};
use std::sync::OnceLock;

/// The side of the largest board.
pub const MAX_SIDE: usize = 16;

/// A set of cells as every unit sees it: a lane for each unit, and in it a bit for each of the unit's cells. A cell
/// stands in several lanes, so that one vector instruction can ask the same question of all units.
///
/// ```text
/// r1c3 and r2c3 of a 4x4 board:   rows 1-4              columns 1-4           boxes 1-4
///                                 ..#. ..#. .... ....   .... .... ##.. ....   .... #.#. .... ....
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Cells(pub [u16; MAX_UNITS]);

impl Cells {
    pub const NONE: Self = Self([0; MAX_UNITS]);
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|unit| self.0[unit] | other.0[unit]))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|unit| self.0[unit] & other.0[unit]))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|unit| self.0[unit] & !other.0[unit]))
    }
}

/// For each unit, one of the units that share two cells or more with it. Where a unit has no more, it shares nothing.
#[derive(Clone)]
pub struct Crossing {
    /// The shared cells, in the unit's own lane only.
    pub shared: Cells,
    pub other: [u8; MAX_UNITS],
}

/// Units are numbered as [`Board::units_at`] has them, so the first `side` lanes are the rows.
#[derive(Clone)]
pub struct Layout {
    pub size: Size,
    pub names: Vec<Unit>,
    /// For each unit, the cell that each of its bits stands for.
    pub cell_at: [[u8; MAX_SIDE]; MAX_UNITS],
    /// For each unit, its cells.
    pub members: Vec<Cells>,
    /// For each cell, itself alone.
    pub alone: Vec<Cells>,
    /// For each cell, itself and all that share a unit with it.
    pub reach: Vec<Cells>,
    /// For each cell, a bit for each unit that holds it.
    pub units_of: Vec<u64>,
    pub crossings: Vec<Crossing>,
    pub all: Cells,
    pub is_jigsaw: bool,
    pub has_windows: bool,
}

impl Layout {
    /// Made once for each size and variant, except where a jigsaw or a constraint changes the units.
    pub fn of(board: &Board) -> Cow<'static, Self> {
        static KNOWN: [[OnceLock<Box<Layout>>; 3]; MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; 3] }; MAX_SIDE + 1];
        match board.rules().variant {
            Variant::Jigsaw => Cow::Owned(Self::new(board)),
            _ if board.has_own_units() => Cow::Owned(Self::new(board)),
            variant => Cow::Borrowed(KNOWN[board.side()][variant as usize].get_or_init(|| Self::new(board).into())),
        }
    }

    fn new(board: &Board) -> Self {
        Self::with_units(board.rules().size, |cell| board.units_at(cell))
    }

    /// Windows leave some rows and columns out. If it has windows, this adds the units that they imply there: the cells
    /// of one window's rows in the columns that are left out, the same with rows and columns swapped, and the rest.
    pub fn with_implied_windows(&self) -> Option<Self> {
        let (side, (width, _), before) = (self.side(), self.size.box_shape(), self.names.len());
        let band = |line: usize| if line.is_multiple_of(width + 1) { 0 } else { 1 + line / (width + 1) };
        let implied = |cell: usize| match (band(cell / side), band(cell % side)) {
            (0, across) => Some(across),
            (down, 0) => Some(width - 1 + down),
            _ => None,
        };
        let units_at = |cell: usize| {
            let further = implied(cell).map(|nth| (before + nth, Unit::Window(((width - 1).pow(2) + nth) as u8)));
            ones(self.units_of[cell]).map(|unit| (unit, self.names[unit])).chain(further)
        };
        self.has_windows.then(|| Self::with_units(self.size, units_at))
    }

    fn with_units<Units: Iterator<Item = (usize, Unit)>>(size: Size, units_at: impl Fn(usize) -> Units) -> Self {
        let (mut names, mut cell_at) = (vec![Unit::Row(0); MAX_UNITS], [[0; MAX_SIDE]; MAX_UNITS]);
        let (mut alone, mut units_of) = (vec![Cells::NONE; size.cells()], vec![0; size.cells()]);
        let mut all = Cells::NONE;
        for cell in 0..size.cells() {
            units_at(cell).for_each(|(unit, name)| {
                let position = all.0[unit].trailing_ones();
                (names[unit], cell_at[unit][position as usize]) = (name, cell as u8);
                all.0[unit] |= 1 << position;
                alone[cell].0[unit] = 1 << position;
                units_of[cell] |= 1 << unit;
            });
        }
        names.truncate(all.0.iter().filter(|&&lane| lane != 0).count());
        let union = |cells: &[u8]| cells.iter().fold(Cells::NONE, |union, &cell| union | alone[usize::from(cell)]);
        let members: Vec<_> = cell_at[..names.len()].iter().map(|cells| union(&cells[..size.side()])).collect();
        let reach = |&units: &u64| ones(units).fold(Cells::NONE, |union, unit| union | members[unit]);
        let (reach, crossings) = (units_of.iter().map(reach).collect(), crossings(&members));
        let is_jigsaw = names.iter().any(|name| matches!(name, Unit::Region(_)));
        Self {
            has_windows: names.contains(&Unit::Window(0)),
            size,
            names,
            cell_at,
            members,
            alone,
            reach,
            units_of,
            crossings,
            all,
            is_jigsaw,
        }
    }

    pub fn side(&self) -> usize {
        self.size.side()
    }

    /// The units that are boxes, or a jigsaw's regions in their place. There may be none.
    pub fn regions(&self) -> Range<usize> {
        let side = self.side();
        2 * side..if let Some(Unit::Box(_) | Unit::Region(_)) = self.names.get(2 * side) { 3 * side } else { 2 * side }
    }

    /// A bit for each unit.
    pub fn units(&self) -> u64 {
        u64::MAX >> (MAX_UNITS - self.names.len())
    }

    /// Whether there is a cell whose digit could not then stand once in every unit. Regions can be drawn so, and a
    /// search would find that out again for each digit, under millions of guesses about the others.
    #[cold]
    pub fn has_dead_cell(&self) -> bool {
        let mut doubtful = if self.is_jigsaw { self.all } else { Cells::NONE };
        while let Some(cell) = self.list(doubtful).next() {
            let Some(places) = self.places_with(cell, self.all, self.units()) else { return true };
            doubtful = doubtful - places;
        }
        false
    }

    /// `cell`, and enough of the `open` ones to give a digit one place in each of the units that lack it.
    fn places_with(&self, cell: usize, open: Cells, lacking: u64) -> Option<Cells> {
        let (open, lacking) = (open - self.reach[cell], lacking & !self.units_of[cell]);
        let others = match ones(lacking).min_by_key(|&unit| open.0[unit].count_ones()) {
            Some(unit) => self.cells_in(unit, open.0[unit]).find_map(|next| self.places_with(next, open, lacking))?,
            None => Cells::NONE,
        };
        Some(others | self.alone[cell])
    }

    /// The cell that the lowest of `places` stands for in `unit`.
    pub fn first_cell(&self, unit: usize, places: u16) -> usize {
        self.cell_at[unit][places.trailing_zeros() as usize % MAX_SIDE].into()
    }

    /// The cells that `places` stand for in `unit`.
    pub fn cells_in(&self, unit: usize, places: u16) -> impl Iterator<Item = usize> + Clone {
        ones(places).map(move |position| self.cell_at[unit][position].into())
    }

    /// The cells of a set, in reading order.
    pub fn list(&self, cells: Cells) -> impl Iterator<Item = usize> + Clone {
        (0..self.side()).flat_map(move |row| self.cells_in(row, cells.0[row]))
    }
}

fn crossings(members: &[Cells]) -> Vec<Crossing> {
    let mut crossings = Vec::new();
    for (unit, own) in members.iter().enumerate() {
        let crosses = |&other: &usize| other != unit && own.0[other] & own.0[other].wrapping_sub(1) != 0;
        for (nth, other) in (0..members.len()).filter(crosses).enumerate() {
            if nth == crossings.len() {
                crossings.push(Crossing { shared: Cells::NONE, other: [0; MAX_UNITS] });
            }
            (crossings[nth].shared.0[unit], crossings[nth].other[unit]) = (members[other].0[unit], other as u8);
        }
    }
    crossings
}
