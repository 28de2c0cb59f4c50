//! The statements that chains are made of, and the links between them.

use crate::board::{Cell, Digit, Unit, ones};
use crate::logic::position::{Masks, Position, slots};
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::units::{picked, seats};
use std::fmt;
use std::hint::select_unpredictable;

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
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is {}{}", self.candidate.cell, if self.is_on { "" } else { "not " }, self.candidate.digit)
    }
}

/// A set of nodes.
#[derive(Clone, Copy, Default)]
pub struct NodeSet {
    pub on: CandidateSet,
    pub off: CandidateSet,
}

impl NodeSet {
    /// The nodes that the position's solution bears out, if that is known.
    pub fn truths(position: &Position) -> Option<Self> {
        position.solution.map(|solution| Self { on: solution, off: position.candidates - solution })
    }

    /// The nodes that a step could conclude: only what is true can.
    pub fn possible(position: &Position) -> Self {
        Self::truths(position).unwrap_or(Self::both_ways(position.candidates))
    }

    pub fn both_ways(candidates: CandidateSet) -> Self {
        Self { on: candidates, off: candidates }
    }

    pub fn is_empty(&self) -> bool {
        self.on.is_empty() && self.off.is_empty()
    }

    #[inline(always)]
    pub fn contains(&self, node: Node) -> bool {
        if node.is_on { &self.on } else { &self.off }.contains(node.candidate)
    }

    pub fn insert(&mut self, node: Node) {
        if node.is_on { &mut self.on } else { &mut self.off }.insert(node.candidate);
    }

    pub fn intersect(&mut self, other: &Self) {
        (self.on, self.off) = (self.on & other.on, self.off & other.off);
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Node)) {
        self.on.for_each(|candidate| visit(Node::on(candidate)));
        self.off.for_each(|candidate| visit(Node::off(candidate)));
    }
}

/// Candidates of which exactly one is true, named from one of them: those of its cell, or its digit in a unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Cell,
    Unit(Unit),
}

impl Group {
    /// A candidate's cell, box, row or column.
    #[inline(always)]
    pub fn nth_of(candidate: Candidate, nth: usize) -> Self {
        select_unpredictable(nth == 0, Self::Cell, Self::Unit(seats(candidate.cell)[nth.max(1) - 1].unit))
    }

    /// The first group that two rivals share.
    pub fn between(one: Candidate, other: Candidate) -> Self {
        let shared = seats(one.cell).iter().find(|seat| CellSet::of(seat.unit).contains(other.cell));
        shared.filter(|_| one.cell != other.cell).map_or(Self::Cell, |seat| Self::Unit(seat.unit))
    }

    /// Visits the group's candidates in order.
    #[inline(always)]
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
    /// The rivals of `on`: those in its cell, then those in its peers, in peer order.
    #[inline(always)]
    pub fn rivals(self, masks: &Masks, on: Candidate) -> impl Iterator<Item = Candidate> + use<> {
        let rest = |nth: usize| u64::from(masks[slots(on)[nth]] & !slots(on)[nth].bit);
        let rests = (rest(0) * u64::from(self.in_cells)) | rest(1) << 9 | rest(2) << 18 | rest(3) << 27;
        ones(rests & AROUND[on.cell.index()].1).map(move |slot| rival(on, slot))
    }
}

/// The first candidate in a mask of the cell, box, row or column of `of`.
#[inline(always)]
pub fn first_in_group(of: Candidate, nth: usize, mask: u16) -> Candidate {
    rival(of, 9 * nth + (mask | 1 << 8).trailing_zeros() as usize)
}

#[inline(always)]
fn rival(of: Candidate, slot: usize) -> Candidate {
    let digit = select_unpredictable(slot < 9, Digit::from_index(slot.min(8)), of.digit);
    Candidate { cell: AROUND[of.cell.index()].0[slot], digit }
}

/// For each cell, the slots where a rival can be: itself nine times, then the cells of its box, its row and its column.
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
