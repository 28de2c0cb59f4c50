//! A board with constraints, with a player's pencilmarks.

use super::clue::{Clue, Demand, Partners, Peers, Source};
use super::combinations::Marks;
use super::innies::implied;
use crate::board::ones;
use crate::logic::Technique;
use crate::variant::board::Board;
use crate::variant::constraint::{CellSet, DIGITS, Part, Relation};
use crate::variant::layout::Layout;
use crate::variant::path::{Path, Pattern};
use std::cell::OnceCell;

/// For each digit, some cells.
pub type Places = [CellSet; DIGITS];

pub const NOWHERE: Places = [CellSet::NONE; DIGITS];

/// Why a step holds. A clue's number is that of [`Sheet::clue`].
#[derive(Clone, Copy)]
pub enum Reason {
    /// A step that a board without constraints could have.
    Units(Pattern),
    /// No way of filling the clue has the candidates that go.
    Narrows { clue: usize },
    /// Every way of filling the clue has `digits` in these cells.
    Requires { clue: usize, cells: CellSet, digits: u16 },
    /// The unit has `digits` only in the clue's cells.
    Confined { clue: usize, unit: usize, digits: u16 },
    /// The cells that lose `digit` see all its places in the unit.
    CommonPeer { unit: usize, digit: usize },
}

/// It either places a digit, or removes candidates. Digits count from 0.
pub struct Deduction {
    pub reason: Reason,
    /// A cell, and its digit.
    pub placement: Option<(usize, usize)>,
    pub removals: Places,
}

pub struct Sheet<'a> {
    /// The same candidates, for the techniques of units.
    pub path: Path<'a>,
    pub(super) units: Vec<CellSet>,
    pub(super) peers: Peers,
    /// Whether some peers share no unit.
    pub(super) has_far_peers: bool,
    pub(super) clues: Vec<Clue>,
    implied: OnceCell<Vec<Clue>>,
    /// The candidates of an empty cell, and the digit of a filled one.
    pub(super) marks: Marks,
    /// The same to a player who pencils nothing in: an empty cell may hold any digit.
    pub(super) bare: Marks,
    /// The empty cells where each digit may go.
    pub(super) places: Places,
    pub(super) empty: CellSet,
    /// Whether a given stands where it is no candidate.
    has_clash: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(layout: &'a Layout, board: &Board) -> Self {
        let (side, values) = (layout.side(), board.values());
        let (digits, everywhere) = ((1 << side) - 1, CellSet((1 << values.len()) - 1));
        let mut sheet = Self {
            path: Path::new(layout, &[]),
            units: (0..layout.names.len()).map(|unit| layout.cells_in(unit, digits).collect()).collect(),
            peers: [CellSet::NONE; _],
            has_far_peers: false,
            clues: Vec::with_capacity(board.constraints().len()),
            implied: OnceCell::new(),
            marks: [digits; _],
            bare: [digits; _],
            places: std::array::from_fn(|digit| if digit < side { everywhere } else { CellSet::NONE }),
            empty: everywhere,
            has_clash: false,
        };
        for unit in 0..sheet.units.len() {
            sheet.keep_apart(sheet.units[unit]);
        }
        let near_peers = sheet.peers;
        board.for_each_part(|nth, part| sheet.add(nth, !board.constraints()[nth].cells.is_empty(), part));
        sheet.has_far_peers = sheet.peers != near_peers;
        for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            sheet.has_clash |= sheet.marks[cell] >> (value - 1) & 1 == 0;
            sheet.place(cell, usize::from(value) - 1);
        }
        sheet
    }

    /// The pairs of a constraint that `is_drawn` on the board make one clue, as a thermometer's do.
    fn add(&mut self, nth: usize, is_drawn: bool, part: Part) {
        let (source, cells) = (Source::Constraint(nth), part.cells());
        let demand = match part {
            Part::Digits { cell, digits } => {
                self.bare[cell] &= digits;
                for digit in ones(self.marks[cell] & !digits) {
                    self.remove(digit, cells);
                }
                return;
            }
            Part::Pair { relation: Relation::Unequal, .. } => return self.keep_apart(cells),
            Part::Pair { cells: pair, relation } => match self.clues.last_mut() {
                Some(Clue { source: last, cells: line, demand: Demand::Pairs(pairs, partners) })
                    if partners.relation == relation =>
                {
                    if is_drawn && *last == source {
                        *line |= cells;
                        return pairs.push(pair);
                    }
                    Demand::Pairs(vec![pair], *partners)
                }
                _ => Demand::Pairs(vec![pair], Partners::new(relation)),
            },
            Part::Set { filling, .. } => {
                self.keep_apart(cells);
                Demand::Set(filling)
            }
            Part::Sum { minus, total, .. } => Demand::Sum { minus, total },
        };
        self.clues.push(Clue { source, cells, demand });
    }

    fn keep_apart(&mut self, cells: CellSet) {
        for cell in cells.iter() {
            self.peers[cell] |= cells - CellSet::of(cell);
        }
    }

    /// The innies and outies. An easy puzzle never asks for them.
    pub(super) fn implied(&self) -> &[Clue] {
        self.implied.get_or_init(|| implied(self.path.layout, &self.units, &self.clues))
    }

    /// The implied clues are counted after the stated ones.
    pub(super) fn clue(&self, nth: usize) -> &Clue {
        self.clues.get(nth).unwrap_or_else(|| &self.implied()[nth - self.clues.len()])
    }

    /// Whether it is full, and breaks no rule. Singles can fill a board that has no solution before a clue is asked.
    pub(super) fn is_solved(&self) -> bool {
        let mut kept = self.marks;
        let holds = |clue: &Clue| {
            clue.narrow(&mut kept, &self.peers);
            clue.cells.iter().all(|cell| kept[cell] != 0)
        };
        self.empty.is_empty() && !self.has_clash && self.clues.iter().all(holds)
    }

    /// Returns the cells that it changes.
    pub(super) fn take(&mut self, technique: Technique, deduction: &Deduction) -> CellSet {
        self.path.count(technique);
        match deduction.placement {
            Some((cell, digit)) => self.place(cell, digit),
            None => (0..DIGITS).fold(CellSet::NONE, |all, digit| all | self.remove(digit, deduction.removals[digit])),
        }
    }

    fn place(&mut self, cell: usize, digit: usize) -> CellSet {
        let alone = CellSet::of(cell);
        for candidate in ones(self.marks[cell]) {
            self.remove(candidate, alone);
        }
        (self.marks[cell], self.bare[cell], self.empty) = (1 << digit, 1 << digit, self.empty - alone);
        self.path.empty = self.path.empty - self.path.layout.alone[cell];
        self.remove(digit, self.peers[cell]) | alone
    }

    /// Returns those of the cells that had the digit.
    fn remove(&mut self, digit: usize, cells: CellSet) -> CellSet {
        let losers = cells & self.places[digit];
        self.places[digit] = self.places[digit] - losers;
        for cell in losers.iter() {
            self.marks[cell] &= !(1 << digit);
            self.path.places[digit] = self.path.places[digit] - self.path.layout.alone[cell];
        }
        losers
    }
}
