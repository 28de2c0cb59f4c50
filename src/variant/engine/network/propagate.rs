//! Running the filters in turn with the singles, until neither finds more.

use super::filter::{ALL_DIGITS, COLUMN, Filter, Marks, Network, Test, UNUSED_SLOT, cell_at, slot};
use super::{set, sum};
use crate::board::ones;
use crate::variant::constraint::{CellSet, DIGITS};
use crate::variant::engine::lanes::Lanes;
use crate::variant::engine::position::{Demand, Kernel, Position};
use crate::variant::layout::Cells;
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

impl Network {
    /// Takes from a new position the digits that its cells are never allowed.
    #[inline(always)]
    pub fn restrict<S: Simd, const N: usize>(&self, kernel: Kernel<S, N>, position: &mut Position) {
        for cell in 0..self.side * self.side {
            for digit in ones(!self.allowed[slot(cell, self.side)] & ((1 << self.side) - 1)) {
                kernel.remove(position, digit, cell);
            }
        }
    }

    /// As [`Kernel::settle`]. A board is full only once every filter has seen, or left, one digit in each of its cells.
    #[inline(always)]
    pub fn settle<S: Simd, const N: usize>(
        &self,
        kernel: Kernel<S, N>,
        position: &mut Position,
        marks: &mut Marks,
        values: &mut [u8],
    ) -> Result<bool, Demand> {
        let mut round =
            Round { network: self, kernel, position, marks, has_removed: true, digits: [0; _], ends: [[0; _]; _] };
        loop {
            if std::mem::take(&mut round.has_removed) {
                kernel.take_singles(round.position, values)?;
                round.note_filled(values)?;
                round.note_narrowed();
            }
            if round.marks.agenda != [0; _] {
                round.run_filters()?;
            } else if !round.has_removed {
                if round.marks.empty == [0; _] {
                    return Ok(true);
                }
                round.has_removed = kernel.remove_locked(round.position);
                if !round.has_removed {
                    return Ok(false);
                }
            }
        }
    }
}

/// A position's candidates are kept twice: digit by digit for the singles, and as marks for the filters.
struct Round<'a, S, const N: usize> {
    network: &'a Network,
    kernel: Kernel<'a, S, N>,
    position: &'a mut Position,
    marks: &'a mut Marks,
    /// Whether the singles have yet to see a change.
    has_removed: bool,
    /// The candidates of the cells that a filter is working on.
    digits: [u16; DIGITS * DIGITS],
    /// Room for [`sum::narrow`].
    ends: [[u16; 2]; DIGITS * DIGITS],
}

impl<S: Simd, const N: usize> Round<'_, S, N> {
    /// The singles know only the units, so two of them may have put one digit a knight's move apart.
    #[inline(always)]
    fn note_filled(&mut self, values: &[u8]) -> Result<(), Demand> {
        let (simd, side) = (self.kernel.simd, self.network.side);
        let filled = u16x16::load_array_ref(simd, &self.marks.empty) & !rows(simd, &self.position.empty);
        for row in ones(!filled.simd_eq(0).to_bitmask() as u16) {
            for column in ones(filled[row]) {
                let (cell, slot) = (row * side + column, column * COLUMN + row);
                let digit = usize::from(values[cell] - 1);
                let is_taken = !(self.marks.holders[digit] & self.network.peers[slot]).is_empty();
                if is_taken || self.marks.digits[slot] >> digit & 1 == 0 {
                    return Err(Demand::Cell(cell));
                }
                self.marks.holders[digit] |= CellSet::of(cell);
                // If a filter left it this digit, the others have been woken.
                let is_news = self.marks.digits[slot] != 1 << digit;
                self.marks.digits[slot] = 1 << digit;
                self.wake(std::hint::select_unpredictable(is_news, slot, UNUSED_SLOT));
                self.remove_from(digit, self.kernel.load(&self.network.sight[slot]));
            }
        }
        (u16x16::load_array_ref(simd, &self.marks.empty) ^ filled).store_array(&mut self.marks.empty);
        Ok(())
    }

    /// Turns the rows' lanes from a vector for each digit into one for each column.
    #[inline(always)]
    fn note_narrowed(&mut self) {
        let simd = self.kernel.simd;
        let (empty, mut changed) = (u16x16::load_array_ref(simd, &self.marks.empty), [0; 3]);
        for (column, marks) in self.marks.digits.as_chunks_mut().0.iter_mut().enumerate() {
            let (before, mut left) = (u16x16::load_array_ref(simd, marks), u16x16::splat(simd, 0));
            for digit in 0..DIGITS {
                left |= (rows(simd, &self.position.places[digit]) >> column as u32 & 1) << digit as u32;
            }
            let after = (empty & (1 << column)).simd_eq(0).select(before, before & left);
            after.store_array(marks);
            changed[column / 4] |= (!after.simd_eq(before)).to_bitmask() << (column % 4 * COLUMN);
        }
        for (nth, slots) in changed.into_iter().enumerate() {
            for slot in ones(slots) {
                self.wake(nth * 64 + slot);
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, slot: usize) {
        for (due, watchers) in self.marks.agenda.iter_mut().zip(self.network.watchers[slot]) {
            *due |= watchers;
        }
    }

    /// Runs each filter that is due once. Those that wake one before them leave it for the next round.
    #[inline(always)]
    fn run_filters(&mut self) -> Result<(), Demand> {
        let Network { filters, batch, .. } = self.network;
        for word in 0..self.marks.agenda.len() {
            let mut ahead = u64::MAX;
            while self.marks.agenda[word] & ahead != 0 {
                let bit = (self.marks.agenda[word] & ahead).trailing_zeros() as usize;
                let first = (word * 64 + bit) * batch;
                let others = !(1 << bit);
                self.marks.agenda[word] &= others;
                for (nth, filter) in filters.iter().enumerate().skip(first).take(*batch) {
                    self.run(filter).ok_or(Demand::Filter(nth))?;
                }
                // A filter need not see its own changes, but those that share its bit must.
                if *batch == 1 {
                    self.marks.agenda[word] &= others;
                }
                ahead = !1 << bit;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, Filter { slots, test }: &Filter) -> Option<()> {
        let digits_at = |marks: &Marks, nth: usize| marks.digits[usize::from(slots[nth])];
        match test {
            Test::Pair(tables) => {
                for (from, to) in [(0, 1), (1, 0)] {
                    let digits = usize::from(digits_at(self.marks, from) & ALL_DIGITS);
                    self.keep(slots[to], self.network.tables[tables[from]][digits])?;
                }
            }
            Test::Set(fillings) => self.run_set(slots, fillings)?,
            Test::Sum { terms, total } => {
                for nth in 0..slots.len() {
                    self.digits[nth] = digits_at(self.marks, nth);
                }
                if sum::narrow(terms, *total, &mut self.digits[..slots.len()], &mut self.ends)? {
                    for (nth, (&slot, term)) in slots.iter().zip(terms).enumerate() {
                        self.keep(slot, sum::signed(term, self.digits[nth]))?;
                    }
                }
            }
            Test::Same => self.run_same(slots)?,
        }
        Some(())
    }

    #[inline(always)]
    fn run_set(&mut self, slots: &[u8], fillings: &[u16; 16]) -> Option<()> {
        let (mut open, mut count, mut taken) = ([0; 16], 0, 0);
        for &slot in slots {
            let digits = self.marks.digits[usize::from(slot)];
            let is_open = digits & digits.wrapping_sub(1) != 0;
            (open[count % 16], self.digits[count % 16]) = (slot, digits);
            count += usize::from(is_open);
            taken |= if is_open { 0 } else { digits };
        }
        if taken.count_ones() as usize + count != slots.len() {
            return None;
        }
        let needed = set::narrow(self.kernel.simd, fillings, taken, &mut self.digits[..count])?;
        for (nth, &slot) in open[..count].iter().enumerate() {
            self.keep(slot, self.digits[nth])?;
        }
        self.claim(if count > 1 { needed } else { 0 }, &open[..count]);
        Some(())
    }

    #[inline(always)]
    fn run_same(&mut self, slots: &[u8]) -> Option<()> {
        let (first, second) = slots.split_at(slots.len() / 2);
        for (from, to) in [(first, second), (second, first)] {
            let (mut possible, mut needed) = (0, 0);
            for &slot in from {
                let digits = self.marks.digits[usize::from(slot)];
                possible |= digits;
                needed |= if digits.is_power_of_two() { digits } else { 0 };
            }
            let (mut once, mut twice) = (0, 0);
            for &slot in to {
                let digits = self.marks.digits[usize::from(slot)];
                (once, twice) = (once | digits, twice | once & digits);
            }
            for &slot in to {
                let hidden = self.marks.digits[usize::from(slot)] & needed & !twice;
                self.keep(slot, if hidden == 0 { possible } else { hidden })?;
            }
            self.claim(needed & twice, to);
        }
        Some(())
    }

    /// Each of the `needed` digits is in one of these cells, and so in none that sees all its places there.
    #[inline(always)]
    fn claim(&mut self, needed: u16, slots: &[u8]) {
        for digit in ones(needed) {
            let mut seen = self.kernel.load(&self.position.places[digit]);
            for &slot in slots {
                let is_place = self.marks.digits[usize::from(slot)] >> digit & 1 == 1;
                let sight = &self.network.sight[usize::from(slot)];
                seen =
                    seen & self.kernel.load(std::hint::select_unpredictable(is_place, sight, &self.kernel.layout.all));
            }
            self.remove_from(digit, seen);
        }
    }

    #[inline(always)]
    fn remove_from(&mut self, digit: usize, cells: Lanes<S, N>) {
        let places = self.kernel.load(&self.position.places[digit]);
        self.has_removed |= !(places & cells & self.kernel.load(&self.position.empty)).is_vacant();
        (places - cells).store(&mut self.position.places[digit]);
    }

    /// Narrows a cell to these digits. Fails if it has none of them.
    #[inline(always)]
    fn keep(&mut self, slot: u8, kept: u16) -> Option<()> {
        let slot = usize::from(slot);
        let digits = self.marks.digits[slot];
        if digits & !kept != 0 {
            if digits & kept == 0 {
                return None;
            }
            self.marks.digits[slot] = digits & kept;
            for digit in ones(digits & !kept) {
                self.kernel.remove(self.position, digit, cell_at(slot, self.network.side));
            }
            self.wake(slot);
            self.has_removed = true;
        }
        Some(())
    }
}

/// The lanes of the rows, and some that follow them.
#[inline(always)]
fn rows<S: Simd>(simd: S, cells: &Cells) -> u16x16<S> {
    u16x16::load_array_ref(simd, &cells.0.as_chunks().0[0])
}
