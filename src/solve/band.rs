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

use std::ops::{BitAnd, BitOr, BitXor};

/// The line that each layout takes in the band's first, second and third box.
pub(super) const LAYOUTS: [[usize; 3]; 6] = [[0, 1, 2], [2, 0, 1], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 1, 0]];

/// Bits side by side. A processor may have one instruction for each of these methods.
pub(crate) trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    #[inline(always)]
    fn any(a: Self, b: Self, c: Self) -> Self {
        a | b | c
    }

    #[inline(always)]
    fn several(a: Self, b: Self, c: Self) -> Self {
        (a & b) | (c & (a | b))
    }
}

/// The three rows and the three columns of a box, from its nine cells.
#[inline(always)]
pub(super) fn triads<T: Bits>(c: &[T; 9]) -> [[T; 3]; 2] {
    [
        [any([c[0], c[1], c[2]]), any([c[3], c[4], c[5]]), any([c[6], c[7], c[8]])],
        [any([c[0], c[3], c[6]]), any([c[1], c[4], c[7]]), any([c[2], c[5], c[8]])],
    ]
}

#[inline(always)]
pub(crate) fn any<T: Bits>([a, b, c]: [T; 3]) -> T {
    T::any(a, b, c)
}

/// Two or three of the three.
#[inline(always)]
pub(crate) fn several<T: Bits>([a, b, c]: [T; 3]) -> T {
    T::several(a, b, c)
}

/// The sum and the carry of three bits.
#[inline(always)]
pub(super) fn full_add<T: Bits>(a: T, b: T, c: T) -> (T, T) {
    (a ^ b ^ c, several([a, b, c]))
}

/// How many of the six layouts are set: the ones, twos and fours of that number.
#[inline(always)]
pub(super) fn count_layouts<T: Bits>([a, b, c, d, e, f]: [T; 6]) -> [T; 3] {
    let (first, last) = (full_add(a, b, c), full_add(d, e, f));
    let (twos, fours) = full_add(first.1, last.1, first.0 & last.0);
    [first.0 ^ last.0, twos, fours]
}
