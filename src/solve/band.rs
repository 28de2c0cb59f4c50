//! Bands, triads and layouts: the terms in which the two fast engines reason.
//!
//! A *band* is three boxes side by side, or one above the other. A *triad* is the three cells that a box shares with
//! one of the band's three lines. Within a band a digit takes one triad in each box and one on each line, so it has
//! one of six *layouts*:
//!
//! ```text
//!   x . .     . x .     . . x     x . .     . x .     . . x      columns: boxes
//!   . x .     . . x     x . .     . . x     x . .     . x .      rows: lines
//!   . . x     x . .     . x .     . x .     . . x     x . .
//! ```
//!
//! The helpers here work bit by bit, so they serve whether a bit stands for a digit or for a board.

use std::ops::{BitAnd, BitOr};

/// The line that each layout takes in the band's first, second and third box.
pub(super) const LAYOUTS: [[usize; 3]; 6] = [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0]];

pub(super) trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {}
impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T>> Bits for T {}

/// The three rows and the three columns of a box, from its nine cells.
#[inline(always)]
pub(super) fn triads<T: Bits>(c: &[T; 9]) -> [[T; 3]; 2] {
    [
        [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]],
        [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]],
    ]
}

#[inline(always)]
pub(super) fn any<T: Bits>([a, b, c]: [T; 3]) -> T {
    a | b | c
}

/// Two or three of the three.
#[inline(always)]
pub(super) fn several<T: Bits>([a, b, c]: [T; 3]) -> T {
    (a & b) | (c & (a | b))
}

/// A count that stops at `N`: entry `n` is set where more than `n` have been added.
#[derive(Clone, Copy)]
pub(super) struct MoreThan<T, const N: usize>(pub [T; N]);

impl<T: Bits, const N: usize> MoreThan<T, N> {
    #[inline(always)]
    pub(super) fn add(&mut self, bits: T) {
        for n in (1..N).rev() {
            self.0[n] = self.0[n] | (self.0[n - 1] & bits);
        }
        self.0[0] = self.0[0] | bits;
    }
}
