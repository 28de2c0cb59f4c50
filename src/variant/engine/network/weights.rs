//! Choosing what to guess under constraints: where the search has lately failed most, for the options that are left.

use super::filter::{COLUMN, Marks, Network, SLOTS, Test, cell_at, slot};
use crate::board::ones;
use crate::variant::constraint::DIGITS;
use crate::variant::engine::lanes::LANES;
use crate::variant::engine::position::{Demand, Position};
use crate::variant::layout::Layout;
use crate::variant::unit::MAX_UNITS;
use fearless_simd::prelude::*;
use fearless_simd::u16x16;

/// How much more each failure counts than the one before.
const GROWTH: f32 = 1.0005;
/// What the cells that were forced before a failure share, where the failed demand gets 1.
const FORCED: f32 = 0.7;
/// What it counts that a digit has no place in a unit. Sums are better cornered cell by cell, and lines digit by digit.
const PLACE_AMONG_SUMS: f32 = 0.3;
const PLACE_AMONG_LINES: f32 = 3.0;
/// The weight of a cell that no filter knows.
const UNCONSTRAINED: f32 = 0.1;
/// Far below the largest float.
const HEAVIEST: f32 = 1e20;
/// More than there are slots and places.
const NUMBERS: u32 = 1024;

pub struct Weights {
    slots: [f32; SLOTS],
    places: [[f32; MAX_UNITS]; DIGITS],
    heaviest_place: f32,
    place_share: f32,
    /// What the next failure adds.
    step: f32,
}

impl Weights {
    /// Before any failure, a cell weighs more the more filters it has, and the smaller they are.
    pub fn new(network: &Network) -> Self {
        let has_sums = network.filters.iter().any(|filter| matches!(filter.test, Test::Sum { .. }));
        let place_share = if has_sums { PLACE_AMONG_SUMS } else { PLACE_AMONG_LINES };
        let mut weights =
            Self { slots: [UNCONSTRAINED; _], places: [[0.0; _]; _], heaviest_place: 0.0, place_share, step: 1.0 };
        for filter in &network.filters {
            weights.spread(&filter.slots);
        }
        weights
    }

    fn spread(&mut self, slots: &[u8]) {
        for &slot in slots {
            self.slots[usize::from(slot)] += self.step / slots.len() as f32;
        }
    }

    /// Blames the demand that failed, and the cells that came down to one digit on the way. Those were `empty` before.
    #[inline(always)]
    pub fn note<S: Simd>(&mut self, simd: S, network: &Network, failed: Demand, empty: &[u16; COLUMN], marks: &Marks) {
        let (empty, mut forced) = (u16x16::load_array_ref(simd, empty), [0; 3]);
        for (column, digits) in marks.digits.as_chunks().0.iter().enumerate() {
            let digits = u16x16::load_array_ref(simd, digits);
            let is_forced = (digits & (digits - 1) | !empty & (1 << column)).simd_eq(0);
            forced[column / 4] |= is_forced.to_bitmask() << (column % 4 * COLUMN);
        }
        let share = self.step * FORCED / forced.iter().map(|slots| slots.count_ones()).sum::<u32>() as f32;
        for (nth, slots) in forced.into_iter().enumerate() {
            for slot in ones(slots) {
                self.slots[nth * 64 + slot] += share;
            }
        }
        self.blame(network, failed);
    }

    fn blame(&mut self, network: &Network, failed: Demand) {
        match failed {
            Demand::Cell(cell) => self.slots[slot(cell, network.side)] += self.step,
            Demand::Place { digit, unit } => {
                self.places[digit][unit] += self.step * self.place_share;
                self.heaviest_place = self.heaviest_place.max(self.places[digit][unit]);
            }
            Demand::Filter(nth) => self.spread(&network.filters[nth].slots),
        }
        self.step *= GROWTH;
        if self.step > HEAVIEST {
            let weights = self.slots.iter_mut().chain(self.places.as_flattened_mut());
            for weight in weights.chain([&mut self.heaviest_place]) {
                *weight = (*weight / self.step).max(1.0 / HEAVIEST);
            }
            self.step = 1.0;
        }
    }

    /// A digit and a cell that would meet the heaviest demand.
    #[inline(always)]
    pub fn guess(&self, layout: &Layout, position: &Position, marks: &Marks) -> (usize, usize) {
        let side = layout.side();
        let mut best = best_rank(0, &self.slots, &marks.digits);
        if self.heaviest_place.to_bits() > best {
            for digit in 0..side {
                for first in (0..layout.names.len()).step_by(LANES) {
                    let (weights, places) = (&self.places[digit][first..], &position.places[digit].0[first..]);
                    best = best.max(best_rank(SLOTS + digit * MAX_UNITS + first, &weights[..LANES], &places[..LANES]));
                }
            }
        }
        let number = (best % NUMBERS) as usize;
        let Some(place) = number.checked_sub(SLOTS) else {
            return (marks.digits[number].trailing_zeros() as usize, cell_at(number, side));
        };
        let (digit, unit) = (place / MAX_UNITS, place % MAX_UNITS);
        let by_weight =
            |&one: &usize, &other: &usize| self.slots[slot(one, side)].total_cmp(&self.slots[slot(other, side)]);
        (digit, layout.cells_in(unit, position.places[digit].0[unit]).max_by(by_weight).unwrap_or_default())
    }
}

/// The highest score of some demands, with that demand's number, counted from `first`, in its lowest bits. Positive
/// floats are in the order of their bits, so this becomes a few vector instructions.
#[inline(always)]
fn best_rank(first: usize, weights: &[f32], options: &[u16]) -> u32 {
    let mut best = 0;
    for (nth, (weight, &options)) in weights.iter().zip(options).enumerate() {
        let wrong = (options & options.wrapping_sub(1)).count_ones();
        let rank = (weight / wrong as f32).to_bits() & !(NUMBERS - 1) | (first + nth) as u32;
        best = best.max(if wrong == 0 { 0 } else { rank });
    }
    best
}
