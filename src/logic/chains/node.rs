//! The statements that chains are made of, and the links between them.

use crate::board::Unit;
use crate::logic::position::{Masks, Position};
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::units::{members, picked, seats};
use std::fmt;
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
    /// Visits the candidates that `off` being false leaves alone in a group: its cell, box, row, then column.
    #[inline(always)]
    pub fn each_forced(
        self,
        masks: &Masks,
        off: Candidate,
        mut visit: impl FnMut(Candidate, Group) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(digit) = (masks.digits(off.cell) - off.digit.into()).single().filter(|_| self.in_cells) {
            visit(Candidate { digit, ..off }, Group::Cell)?;
        }
        if self.strong_in_units {
            for seat in seats(off.cell) {
                let rest = masks.places(seat.unit, off.digit) & !seat.bit;
                if rest.is_power_of_two() {
                    let cell = members(seat.unit)[rest.trailing_zeros() as usize];
                    visit(Candidate { cell, ..off }, Group::Unit(seat.unit))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the rivals of `on`: those in its cell, then those of its digit that are in `cells`, in peer order.
    #[inline(always)]
    pub fn each_rival(
        self,
        masks: &Masks,
        on: Candidate,
        cells: CellSet,
        mut visit: impl FnMut(Candidate) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.in_cells {
            (masks.digits(on.cell) - on.digit.into()).iter().try_for_each(|digit| visit(Candidate { digit, ..on }))?;
        }
        cells.in_peer_order(on.cell).try_for_each(|cell| visit(Candidate { cell, ..on }))
    }
}
