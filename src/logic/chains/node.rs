//! The statements that chains are made of, and the links between them.

use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::position::{Masks, Position};
use crate::logic::sets::{Candidate, CandidateSet, CellSet, count, ones};
use crate::logic::units::{members, picked, seats};
use std::fmt;
use std::hint::select_unpredictable;
use std::ops::ControlFlow;

/// A candidate is true (on), or false (off).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub candidate: Candidate,
    pub is_on: bool,
}

impl Node {
    pub const COUNT: usize = 2 * 729;

    pub fn on(candidate: Candidate) -> Self {
        Self { candidate, is_on: true }
    }

    pub fn off(candidate: Candidate) -> Self {
        Self { candidate, is_on: false }
    }

    pub fn opposite(self) -> Self {
        Self { is_on: !self.is_on, ..self }
    }

    pub fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.is_on)
    }

    /// Whether the position's known solution bears the node out.
    pub fn is_known_true(self, position: &Position) -> bool {
        position.solution.as_ref().is_some_and(|solution| solution.contains(self.candidate) == self.is_on)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is {}{}", self.candidate.cell, if self.is_on { "" } else { "not " }, self.candidate.digit)
    }
}

/// Candidates of which exactly one is true, named from one of them: those of its cell, or its digit in a unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Cell,
    Unit(Unit),
}

impl Group {
    /// The first group that two rivals share.
    pub fn between(one: Candidate, other: Candidate) -> Self {
        let shared = seats(one.cell).iter().find(|seat| CellSet::of(seat.unit).contains(other.cell));
        shared.filter(|_| one.cell != other.cell).map_or(Self::Cell, |seat| Self::Unit(seat.unit))
    }

    /// Visits the group's candidates in order.
    pub fn for_each(self, of: Candidate, masks: &Masks, mut visit: impl FnMut(Candidate)) {
        match self {
            Self::Cell => masks.digits(of.cell).iter().for_each(|digit| visit(Candidate { digit, ..of })),
            Self::Unit(unit) => {
                picked(unit, masks.places(unit, of.digit)).for_each(|cell| visit(Candidate { cell, ..of }));
            }
        }
    }

    /// Adds to `set` everything that the group held on an empty board.
    pub fn add_to(self, set: &mut CandidateSet, of: Candidate) {
        match self {
            Self::Cell => set.0.iter_mut().for_each(|cells| *cells |= of.cell.into()),
            Self::Unit(unit) => set[of.digit] |= CellSet::of(unit),
        }
    }
}

/// Which links a search may use. Weak links between peers are always allowed.
#[derive(Clone, Copy)]
pub struct Links {
    pub in_cells: bool,
    pub strong_in_units: bool,
}

impl Links {
    /// Another candidate from each of the groups of `off`: its cell, box, row and column. The mask says which of them
    /// is the only other, and so is forced. Nothing here branches, as no processor could predict it.
    #[inline(always)]
    pub fn forced(self, masks: &Masks, off: Candidate) -> ([Candidate; 4], u8) {
        let first = |rest: u16| (rest | 1 << 8).trailing_zeros() as usize;
        let is_alone = |rest: u16| u8::from(count(rest) == 1);
        let digits = (masks.digits(off.cell) - off.digit.into()).bits();
        let mut others = [Candidate { digit: Digit::from_index(first(digits)), ..off }; 4];
        let mut forced = is_alone(digits) & u8::from(self.in_cells);
        if self.strong_in_units {
            for (nth, seat) in (1..).zip(seats(off.cell)) {
                let places = masks.places(seat.unit, off.digit) & !seat.bit;
                others[nth] = Candidate { cell: members(seat.unit)[first(places)], ..off };
                forced |= is_alone(places) << nth;
            }
        }
        (others, forced)
    }

    /// Visits, in order, the candidates that `off` being false leaves alone in a group.
    #[inline(always)]
    pub fn each_forced(
        self,
        masks: &Masks,
        off: Candidate,
        mut visit: impl FnMut(Candidate, Group) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (others, forced) = self.forced(masks, off);
        for nth in ones(forced) {
            visit(others[nth], if nth == 0 { Group::Cell } else { Group::Unit(seats(off.cell)[nth - 1].unit) })?;
        }
        ControlFlow::Continue(())
    }

    /// Visits the rivals of `on`: those in its cell, then those in its peers, in peer order.
    #[inline(always)]
    pub fn each_rival(
        self,
        masks: &Masks,
        on: Candidate,
        mut visit: impl FnMut(Candidate) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (around, fresh) = &AROUND[on.cell.index()];
        let digits = if self.in_cells { masks.digits(on.cell) - on.digit.into() } else { DigitSet::EMPTY };
        let [boxed, row, column] = seats(on.cell).map(|seat| u64::from(masks.places(seat.unit, on.digit)));
        for nth in ones((u64::from(digits.bits()) | boxed << 9 | row << 18 | column << 27) & fresh) {
            let digit = select_unpredictable(nth < 9, Digit::from_index(nth.min(8)), on.digit);
            visit(Candidate { cell: around[nth], digit })?;
        }
        ControlFlow::Continue(())
    }
}

/// For each cell, where its rivals can be: itself nine times, then the cells of its box, its row and its column.
/// The mask drops the cell from its units, and its box mates from its lines.
static AROUND: [([Cell; 36], u64); 81] = {
    let (mut table, mut index) = ([([Cell::from_index(0); 36], 0); 81], 0);
    while index < 81 * 36 {
        let (cell, nth) = (Cell::from_index(index / 36), index % 36);
        let [row, column, boxed] = cell.units();
        let other = if nth < 9 { cell } else { [boxed, row, column][nth / 9 - 1].cell(nth % 9) };
        let is_fresh = if nth < 18 { nth < 9 || cell.sees(other) } else { other.box_index() != cell.box_index() };
        table[cell.index()].0[nth] = other;
        table[cell.index()].1 |= (is_fresh as u64) << nth;
        index += 1;
    }
    table
};
