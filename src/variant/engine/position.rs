//! What is still possible, and all that singles and locked candidates make of it.

use super::lanes::Lanes;
use crate::board::ones;
use crate::variant::layout::{Cells, Layout, MAX_SIDE};
use fearless_simd::Simd;

/// A demand that exactly one of some candidates is true. Digits count from 0 here.
#[derive(Clone, Copy)]
pub enum Demand {
    /// The cell needs a digit.
    Cell(usize),
    /// The digit needs a place in the unit.
    Place { digit: usize, unit: usize },
    /// Or the demand of a constraint's filter, by its number.
    Filter(usize),
}

#[derive(Clone)]
pub struct Position {
    /// For each digit, where it may go. Cells that were filled drop out in the next round of singles.
    pub places: [Cells; MAX_SIDE],
    pub empty: Cells,
    /// For each digit, a bit for each unit that lacks it.
    pub lacking: [u64; MAX_SIDE],
    /// For each digit, a bit for each unit where it was found locked.
    locked: [u64; MAX_SIDE],
}

/// The rules, and the vector level to apply them with.
#[derive(Clone, Copy)]
pub struct Kernel<'a, S, const N: usize> {
    pub simd: S,
    pub layout: &'a Layout,
}

impl Position {
    pub const BLANK: Self =
        Self { places: [Cells::NONE; MAX_SIDE], empty: Cells::NONE, lacking: [0; MAX_SIDE], locked: [0; MAX_SIDE] };
}

impl<S: Simd, const N: usize> Kernel<'_, S, N> {
    #[inline(always)]
    pub fn load(self, cells: &Cells) -> Lanes<S, N> {
        Lanes::load(self.simd, cells)
    }

    #[inline(always)]
    pub fn splat(self, lane: u16) -> Lanes<S, N> {
        Lanes::splat(self.simd, lane)
    }

    /// Sets `position` to these givens, and tells whether none of them repeats.
    #[inline(always)]
    pub fn start(self, position: &mut Position, values: &[u8]) -> bool {
        let all = self.load(&self.layout.all);
        all.store(&mut position.empty);
        for places in &mut position.places[..self.layout.side()] {
            all.store(places);
        }
        (position.lacking, position.locked) = ([self.layout.units(); MAX_SIDE], [0; MAX_SIDE]);
        let mut repeats = 0;
        for (nth, values) in values.chunks(64).enumerate() {
            let given = values.iter().rev().fold(0, |given, &value| given << 1 | u64::from(value != 0));
            for offset in ones(given) {
                let (digit, cell) = (usize::from(values[offset] - 1), nth * 64 + offset);
                repeats |= self.layout.units_of[cell] & !position.lacking[digit];
                self.place(position, digit, cell);
            }
        }
        repeats == 0
    }

    /// Only as much as this board uses.
    #[inline(always)]
    pub fn copy(self, from: &Position, to: &mut Position) {
        for digit in 0..self.layout.side() {
            self.load(&from.places[digit]).store(&mut to.places[digit]);
        }
        self.load(&from.empty).store(&mut to.empty);
        (to.lacking, to.locked) = (from.lacking, from.locked);
    }

    #[inline(always)]
    pub fn place(self, position: &mut Position, digit: usize, cell: usize) {
        self.subtract(&mut position.places[digit], &self.layout.reach[cell]);
        self.subtract(&mut position.empty, &self.layout.alone[cell]);
        position.lacking[digit] &= !self.layout.units_of[cell];
    }

    #[inline(always)]
    pub fn remove(self, position: &mut Position, digit: usize, cell: usize) {
        self.subtract(&mut position.places[digit], &self.layout.alone[cell]);
    }

    /// After `digit` led to no solution in `cell` and was removed, removes the digits that could trade places with it.
    /// That spares a nearly empty board the same failure under every naming of its digits.
    #[inline(always)]
    pub fn remove_alike(self, position: &mut Position, digit: usize, cell: usize) {
        let places = self.load(&position.places[digit]) | self.load(&self.layout.alone[cell]);
        for other in 0..self.layout.side() {
            let differs = self.layout.units() & !self.load(&position.places[other]).same(places) != 0;
            if !differs && position.lacking[other] == position.lacking[digit] {
                self.remove(position, other, cell);
            }
        }
    }

    #[inline(always)]
    fn subtract(self, cells: &mut Cells, others: &Cells) {
        (self.load(cells) - self.load(others)).store(cells);
    }

    /// Draws every conclusion, writes the digits that it places to `values`, and tells whether the board is full.
    /// Fails with a demand that can no longer be met.
    #[inline(always)]
    pub fn settle(self, position: &mut Position, values: &mut [u8]) -> Result<bool, Demand> {
        loop {
            self.take_singles(position, values)?;
            if self.load(&position.empty).is_vacant() {
                return Ok(true);
            }
            if !self.remove_locked(position) {
                return Ok(false);
            }
        }
    }

    #[inline(always)]
    pub fn take_singles(self, position: &mut Position, values: &mut [u8]) -> Result<(), Demand> {
        let layout = self.layout;
        let (mut empty, mut naked) = (self.load(&position.empty), self.splat(0));
        let mut forced_lanes = Cells::NONE;
        loop {
            let (mut once, mut twice, mut has_placed) = (self.splat(0), self.splat(0), false);
            for digit in 0..layout.side() {
                let mut places = self.load(&position.places[digit]) & empty;
                let lacking = &mut position.lacking[digit];
                // A unit's only place for the digit, or else its cells that have no other candidate.
                let forced = places.rest().if_vacant(places, places & naked);
                let mut due = *lacking & (!forced.vacant() | places.vacant());
                if due != 0 {
                    forced.store(&mut forced_lanes);
                    has_placed = true;
                }
                while due != 0 {
                    let unit = due.trailing_zeros() as usize;
                    let cell = layout.first_cell(unit, forced_lanes.0[unit]);
                    if forced_lanes.0[unit] == 0 || layout.units_of[cell] & !*lacking != 0 {
                        return Err(Demand::Place { digit, unit });
                    }
                    places = places - self.load(&layout.reach[cell]);
                    empty = empty - self.load(&layout.alone[cell]);
                    *lacking &= !layout.units_of[cell];
                    values[cell] = digit as u8 + 1;
                    due &= *lacking;
                }
                places.store(&mut position.places[digit]);
                (once, twice) = (once | places, twice | once & places);
            }
            let starved = layout.units() & !(empty - once).vacant();
            if starved != 0 {
                (empty - once).store(&mut forced_lanes);
                let unit = starved.trailing_zeros() as usize;
                return Err(Demand::Cell(layout.first_cell(unit, forced_lanes.0[unit])));
            }
            naked = empty - twice;
            if !has_placed && layout.units() & !naked.vacant() == 0 {
                empty.store(&mut position.empty);
                return Ok(());
            }
        }
    }

    /// Where all of a unit's places for a digit lie in another unit, the rest of that loses the digit. Tells whether
    /// anything was removed.
    #[inline(always)]
    pub fn remove_locked(self, position: &mut Position) -> bool {
        let layout = self.layout;
        let (mut unchanged, mut crossing_lanes) = (layout.units(), Cells::NONE);
        for digit in 0..layout.side() {
            let before = self.load(&position.places[digit]);
            // For each unit, the number from 1 of a crossing that holds all its places.
            let mut holder = self.splat(0);
            for (nth, crossing) in layout.crossings.iter().enumerate() {
                holder = (before - self.load(&crossing.shared)).if_vacant(self.splat(nth as u16 + 1), holder);
            }
            let found = position.lacking[digit] & !position.locked[digit] & !holder.vacant();
            position.locked[digit] |= found;
            holder.store(&mut crossing_lanes);
            let mut places = before;
            for unit in ones(found) {
                let other = layout.crossings[usize::from(crossing_lanes.0[unit]) - 1].other[unit];
                places = places - (self.load(&layout.members[usize::from(other)]) - self.load(&layout.members[unit]));
            }
            places.store(&mut position.places[digit]);
            unchanged &= places.same(before);
        }
        unchanged != layout.units()
    }
}
