//! Choosing what to guess.

use super::position::{Demand, Kernel, Position};
use crate::board::ones;
use crate::random::Random;
use crate::variant::layout::{Layout, MAX_SIDE};
use crate::variant::unit::MAX_UNITS;
use fearless_simd::Simd;
use rand::seq::IteratorRandom;

/// How often each demand could not be met.
pub struct Failures {
    pub total: u64,
    cells: [u32; MAX_SIDE * MAX_SIDE],
    places: [[u32; MAX_UNITS]; MAX_SIDE],
    /// Those that have failed at all: for each row a bit for each cell, and for each digit a bit for each unit.
    failed_cells: [u16; MAX_SIDE],
    failed_places: [u64; MAX_SIDE],
}

impl Failures {
    pub const NONE: Self =
        Self { total: 0, cells: [0; _], places: [[0; _]; _], failed_cells: [0; _], failed_places: [0; _] };

    pub fn note(&mut self, demand: Demand, side: usize) {
        self.total += 1;
        let count = match demand {
            Demand::Cell(cell) => {
                self.failed_cells[cell / side] |= 1 << (cell % side);
                &mut self.cells[cell]
            }
            Demand::Place { digit, unit } => {
                self.failed_places[digit] |= 1 << unit;
                &mut self.places[digit][unit]
            }
            Demand::Filter(_) => return,
        };
        *count = count.saturating_add(1);
    }
}

/// The demand with the most weight for each option so far.
struct Best {
    demand: Demand,
    /// One more than its failures.
    weight: u64,
    options: u64,
}

impl Best {
    /// No open demand has fewer than two candidates, so most need not have theirs counted.
    #[inline(always)]
    fn offer(&mut self, demand: Demand, failures: u32, options: impl FnOnce() -> u32) {
        let weight = u64::from(failures) + 1;
        if weight * self.options > self.weight * 2
            && let options = u64::from(options())
            && weight * self.options > self.weight * options
        {
            *self = Self { demand, weight, options };
        }
    }

    /// All bits for as long as a demand that has never failed could still be better, and then none.
    #[inline(always)]
    fn unfailed(&self) -> u64 {
        if self.options > self.weight * 2 { u64::MAX } else { 0 }
    }
}

impl<S: Simd, const N: usize> Kernel<'_, S, N> {
    /// The demand with the most failures for each candidate that it has left.
    #[inline(always)]
    pub fn tightest(self, position: &Position, failures: &Failures) -> Demand {
        let (side, mut best) = (self.layout.side(), Best { demand: Demand::Cell(0), weight: 0, options: 1 });
        for row in 0..side {
            for column in ones(position.empty.0[row] & (failures.failed_cells[row] | best.unfailed() as u16)) {
                let options =
                    || position.places[..side].iter().map(|places| u32::from(places.0[row] >> column & 1)).sum();
                best.offer(Demand::Cell(row * side + column), failures.cells[row * side + column], options);
            }
        }
        for digit in 0..side {
            for unit in ones(position.lacking[digit] & (failures.failed_places[digit] | best.unfailed())) {
                let options = || position.places[digit].0[unit].count_ones();
                best.offer(Demand::Place { digit, unit }, failures.places[digit][unit], options);
            }
        }
        best.demand
    }
}

/// A digit and a cell that would meet `demand`: the first, or a random one.
pub fn guess(layout: &Layout, position: &Position, demand: Demand, random: Option<&mut Random>) -> (usize, usize) {
    let mut candidates = candidates(layout, position, demand);
    match random {
        Some(random) => candidates.choose(random.rng()),
        None => candidates.next(),
    }
    .unwrap_or_default()
}

fn candidates(layout: &Layout, position: &Position, demand: Demand) -> impl Iterator<Item = (usize, usize)> {
    let options = match demand {
        Demand::Cell(cell) => {
            let (row, column) = (cell / layout.side(), cell % layout.side());
            let digits = position.places[..layout.side()].iter().rev();
            digits.fold(0, |digits, places| digits << 1 | places.0[row] >> column & 1)
        }
        Demand::Place { digit, unit } => position.places[digit].0[unit],
        Demand::Filter(_) => 0,
    };
    ones(options).map(move |option| match demand {
        Demand::Cell(cell) => (option, cell),
        Demand::Place { digit, unit } => (digit, layout.cell_at[unit][option].into()),
        Demand::Filter(_) => (0, 0),
    })
}
