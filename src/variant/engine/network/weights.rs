//! Choosing what to guess under constraints: where the search has lately failed most, for the options that are left.

use super::filter::{COLUMN, DIGITS, Marks, Network, SLOTS, Test, cell_at, slot};
use crate::variant::engine::position::{Demand, Position};
use crate::variant::layout::{Layout, ones};
use crate::variant::unit::MAX_UNITS;

/// How much more each failure counts than the one before.
const GROWTH: f32 = 1.001;
/// What it counts that a digit has no place in a unit. Sums are better cornered cell by cell, and lines digit by digit.
const PLACE_AMONG_SUMS: f32 = 0.3;
const PLACE_AMONG_LINES: f32 = 3.0;
/// The weight of a cell that no filter knows.
const UNCONSTRAINED: f32 = 0.1;
/// Far below the largest float.
const HEAVIEST: f32 = 1e20;

pub struct Weights {
    slots: [f32; SLOTS],
    places: [[f32; MAX_UNITS]; DIGITS],
    place_share: f32,
    /// What the next failure adds.
    step: f32,
}

impl Weights {
    /// Before any failure, a cell weighs more the more filters it has, and the smaller they are.
    pub fn new(network: &Network) -> Self {
        let has_sums = network.filters.iter().any(|filter| matches!(filter.test, Test::Sum { .. }));
        let place_share = if has_sums { PLACE_AMONG_SUMS } else { PLACE_AMONG_LINES };
        let mut weights = Self { slots: [UNCONSTRAINED; _], places: [[0.0; _]; _], place_share, step: 1.0 };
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

    pub fn note(&mut self, network: &Network, failed: Demand) {
        match failed {
            Demand::Cell(cell) => self.slots[slot(cell, network.side)] += self.step,
            Demand::Place { digit, unit } => self.places[digit][unit] += self.step * self.place_share,
            Demand::Filter(nth) => self.spread(&network.filters[nth].slots),
        }
        self.step *= GROWTH;
        if self.step > HEAVIEST {
            for weight in self.slots.iter_mut().chain(self.places.as_flattened_mut()) {
                *weight = (*weight / self.step).max(1.0 / HEAVIEST);
            }
            self.step = 1.0;
        }
    }

    /// A digit and a cell that would meet the heaviest demand.
    #[inline(always)]
    pub fn guess(&self, layout: &Layout, position: &Position, marks: &Marks) -> (usize, usize) {
        let side = layout.side();
        let score = |weight: f32, options: u16| weight / (options.count_ones() as f32 - 1.0);
        let (mut best, mut heaviest, mut place) = (0.0, 0, None);
        for row in 0..side {
            for slot in ones(marks.empty[row]).map(|column| column * COLUMN + row) {
                let score = score(self.slots[slot], marks.digits[slot]);
                (best, heaviest) = if score > best { (score, slot) } else { (best, heaviest) };
            }
        }
        for digit in 0..side {
            for unit in ones(position.lacking[digit]) {
                let weight = self.places[digit][unit];
                if weight > best && score(weight, position.places[digit].0[unit]) > best {
                    (best, place) = (score(weight, position.places[digit].0[unit]), Some((digit, unit)));
                }
            }
        }
        let Some((digit, unit)) = place else {
            return (marks.digits[heaviest].trailing_zeros() as usize, cell_at(heaviest, side));
        };
        let by_weight =
            |&one: &usize, &other: &usize| self.slots[slot(one, side)].total_cmp(&self.slots[slot(other, side)]);
        (digit, layout.cells_in(unit, position.places[digit].0[unit]).max_by(by_weight).unwrap_or_default())
    }
}
