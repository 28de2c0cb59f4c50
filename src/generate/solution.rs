//! Random full grids.

use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::canonical::Transformation;
use crate::random::Random;

/// A full grid, filled cell by cell with random digits. Any grid can come out, though not with exactly equal chance.
pub(super) fn random_solution(random: &mut Random) -> Grid {
    let (mut grid, mut used) = (Grid::EMPTY, [DigitSet::EMPTY; 27]);
    // For each cell up to the one in hand, the digits not yet tried there.
    let mut untried = [DigitSet::ALL; 81];
    let mut index = 0;
    while let Some(cell) = Cell::new(index) {
        let units = cell.units().map(|unit| unit.index());
        if let Some(failed) = grid.get(cell) {
            units.into_iter().for_each(|unit| used[unit] = used[unit] - failed.into());
        }
        let digit = pick(units.into_iter().fold(untried[index], |digits, unit| digits - used[unit]), random);
        grid.set(cell, digit);
        if let Some(digit) = digit {
            units.into_iter().for_each(|unit| used[unit] = used[unit] | digit.into());
            untried[index] = untried[index] - digit.into();
            index += 1;
        } else {
            // The first cell never runs out: each of its digits starts some grid.
            untried[index] = DigitSet::ALL;
            index -= 1;
        }
    }
    // Filling in reading order treats the first rows unlike the last; a random equivalent favours no place.
    Transformation::random(random).grid(&grid)
}

fn pick(digits: DigitSet, random: &mut Random) -> Option<Digit> {
    digits.iter().nth(random.below(digits.len()))
}
