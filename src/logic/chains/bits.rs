//! Rows of bits that fill a vector register.

use crate::board::ones;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of numbers below [`Bits::LEN`]. A wider matrix is cut into *strips* of this many columns.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Bits([u64; 4]);

/// The strips that 729 candidates need.
pub const MAX_STRIPS: usize = 729usize.div_ceil(Bits::LEN);

/// Compiles a call, which must be inlined, for each kind of vector, and runs the best that the processor has.
macro_rules! vectorised {
    ($call:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => $call)
    };
}
pub(super) use vectorised;

impl Bits {
    pub const LEN: usize = 256;
    pub const EMPTY: Self = Self([0; 4]);
    pub const ALL: Self = Self([u64::MAX; 4]);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the column is set, given that this is its strip.
    #[inline(always)]
    pub fn contains(&self, column: usize) -> bool {
        self.0[column / 64 % 4] >> (column % 64) & 1 == 1
    }

    /// Sets the column, given that this is its strip.
    #[inline(always)]
    pub fn insert(&mut self, column: usize) {
        self.0[column / 64 % 4] |= 1 << (column % 64);
    }

    /// Clears the column, given that this is its strip.
    #[inline(always)]
    pub fn remove(&mut self, column: usize) {
        self.0[column / 64 % 4] &= !(1 << (column % 64));
    }

    /// Visits the columns that are set, given the number of this strip.
    #[inline(always)]
    pub fn for_each(self, strip: usize, mut visit: impl FnMut(usize)) {
        for (nth, word) in self.0.into_iter().enumerate() {
            ones(word).for_each(|bit| visit(strip * Self::LEN + 64 * nth + bit));
        }
    }

    /// Exchanges the rows and columns of a square, by swapping ever smaller corners.
    #[inline(always)]
    pub fn transpose(square: &mut [Self; Self::LEN]) {
        for (block, word) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            for row in 0..64 {
                let (upper, lower) = (64 * block + row, 64 * word + row);
                (square[upper].0[word], square[lower].0[block]) = (square[lower].0[block], square[upper].0[word]);
            }
        }
        for size in [32, 16, 8, 4, 2, 1] {
            let low_halves = u64::MAX / ((1 << size) + 1);
            for rows in square.chunks_exact_mut(2 * size) {
                let (upper, lower) = rows.split_at_mut(size);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let moved = upper.zip(*lower, |upper, lower| (upper >> size ^ lower) & low_halves);
                    *upper = upper.zip(moved, |upper, moved| upper ^ moved << size);
                    *lower = lower.zip(moved, |lower, moved| lower ^ moved);
                }
            }
        }
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([join(a, e), join(b, f), join(c, g), join(d, h)])
    }
}

impl BitOr for Bits {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitOrAssign for Bits {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Bits {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for Bits {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transposing_moves_every_bit_across_the_diagonal() {
        let is_set = |row: usize, column: usize| (row * row + 3 * column * row + 7 * column) % 11 < 5;
        let cells = || (0..Bits::LEN).flat_map(|row| (0..Bits::LEN).map(move |column| (row, column)));
        let mut square = [Bits::EMPTY; Bits::LEN];
        cells().filter(|&(row, column)| is_set(row, column)).for_each(|(row, column)| square[row].insert(column));
        Bits::transpose(&mut square);
        assert!(cells().all(|(row, column)| square[column].contains(row) == is_set(row, column)));
    }
}
