//! Seeded positions that no puzzle need lead to, in which to hold a shortcut to the plain way.

use crate::board::{Cell, Digit, Grid};
use crate::logic::position::Position;
use crate::logic::sets::{CandidateSet, CellSet};
use crate::logic::sheet::Sheet;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// The cells of so many digits are empty. Each has its own, and each of the others by a chance of `percent`.
pub fn sketch(seed: u64, digits: usize, percent: u64) -> Position {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let solution = CandidateSet::from(&SOLUTION.parse::<Grid>().unwrap());
    let is_open = |digit: Digit| (digit.index() + seed as usize) % 9 < digits;
    let truths = CandidateSet::from_fn(|digit| solution[digit].only_if(is_open(digit)));
    let candidates = CandidateSet::from_fn(|digit| {
        let extras: CellSet = Cell::all().filter(|_| random.next_u64() % 100 < percent).collect();
        truths[digit] | (extras & truths.cells()).only_if(is_open(digit))
    });
    let mut position = Position { solution: Some(solution), ..Position::default() };
    position.follow(&Sheet { candidates, empty: truths.cells() });
    position
}
