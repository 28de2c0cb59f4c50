//! The changes that leave a puzzle the same puzzle.

use crate::board::{Cell, Grid};
#[cfg(any(feature = "bulk", test))]
use crate::board::{Digit, Puzzle};
use crate::random::Random;
use std::array;

/// The orders of three things.
pub(super) const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// One of the 1,218,998,108,160 ways to disguise a board: transposed or not, 1,296 orders of its rows, as many of its
/// columns, and 362,880 renamings of its digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transformation {
    /// Where each cell of the result comes from.
    sources: [Cell; 81],
    /// What each value becomes. Empty stays empty.
    values: [u8; 10],
}

impl Transformation {
    /// Any of them, each as likely as the next. The order of the draws fixes what a seed means.
    pub(crate) fn random(random: &mut Random) -> Self {
        let transposed = random.below(2) == 1;
        let (rows, columns) = (line_order(random), line_order(random));
        let mut values = array::from_fn(|value| value as u8);
        random.shuffle(&mut values[1..]);
        let sources = array::from_fn(|cell| {
            let (row, column) = (rows[cell / 9], columns[cell % 9]);
            if transposed { Cell::at(column, row) } else { Cell::at(row, column) }
        });
        Self { sources, values }
    }

    pub(crate) fn grid(&self, grid: &Grid) -> Grid {
        Grid::from_values(array::from_fn(|cell| self.values[usize::from(grid.values()[self.sources[cell].index()])]))
    }

    /// Pencilmarks keep every candidate.
    #[cfg(any(feature = "bulk", test))]
    pub(crate) fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        let before = match puzzle {
            Puzzle::Givens(grid) => return self.grid(grid).into(),
            Puzzle::Pencilmarks(candidates) => candidates,
        };
        let rename = |digit: Digit| Digit::new(self.values[usize::from(digit.get())]);
        let mut after = **before;
        for (cell, source) in Cell::all().zip(self.sources) {
            after[cell] = before[source].iter().filter_map(rename).collect();
        }
        after.into()
    }
}

/// An order of nine rows or columns that keeps each three together.
fn line_order(random: &mut Random) -> [usize; 9] {
    let [chutes, within @ ..]: [_; 4] = array::from_fn(|_| ORDERS[random.below(ORDERS.len())]);
    array::from_fn(|line| usize::from(chutes[line / 3] * 3 + within[line / 3][line % 3]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;
    use std::hash::Hash;

    /// Demands that `part` takes `kinds` values, evenly: a chi-squared statistic within five deviations of its mean.
    fn assert_uniform<K: Eq + Hash>(kinds: usize, part: impl Fn(&Transformation) -> K) {
        let draws = 100_000;
        let mut counts = HashMap::new();
        for draw in 0..draws {
            *counts.entry(part(&Transformation::random(&mut Random::new(1, &[draw])))).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), kinds);
        let (expected, freedom) = (draws as f64 / kinds as f64, kinds as f64 - 1.0);
        let statistic: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
        assert!((statistic - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(), "chi-squared is {statistic}");
    }

    #[test]
    fn every_part_is_uniform() {
        let across = |t: &Transformation| t.sources[0].row() == t.sources[1].row();
        let line = |t: &Transformation, cell: usize, row: bool| {
            if across(t) == row { t.sources[cell].row() } else { t.sources[cell].column() }
        };
        assert_uniform(2 * 1296, |t| (across(t), array::from_fn::<_, 9, _>(|row| line(t, row * 9, true))));
        assert_uniform(2 * 1296, |t| (across(t), array::from_fn::<_, 9, _>(|column| line(t, column, false))));
        assert_uniform(9 * 8 * 7 * 6, |t| [t.values[1], t.values[2], t.values[5], t.values[9]]);
        assert_uniform(81 * 9, |t| (t.sources[40], t.values[9]));
    }
}
