//! [`Cells`] in vector registers.

use crate::variant::layout::Cells;
use fearless_simd::prelude::*;
use fearless_simd::u16x32;
use std::ops::{BitAnd, BitOr, Sub};

/// The units that one vector has lanes for.
pub const LANES: usize = 32;

/// The first `N` vectors of a set: one is enough up to size 9.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd, const N: usize>([u16x32<S>; N]);

/// `$body` for each vector. A closure would not be compiled for the vector level.
macro_rules! each {
    ($lanes:expr, |$vector:ident, $nth:pat_param| $body:expr) => {{
        let mut lanes = $lanes;
        for nth in 0..N {
            let ($vector, $nth) = (lanes.0[nth], nth);
            lanes.0[nth] = $body;
        }
        lanes
    }};
}

impl<S: Simd, const N: usize> Lanes<S, N> {
    #[inline(always)]
    pub fn splat(simd: S, lane: u16) -> Self {
        Self([u16x32::splat(simd, lane); N])
    }

    #[inline(always)]
    pub fn load(simd: S, cells: &Cells) -> Self {
        each!(Self::splat(simd, 0), |_zero, nth| u16x32::load_array_ref(simd, &cells.0.as_chunks().0[nth]))
    }

    #[inline(always)]
    pub fn store(self, cells: &mut Cells) {
        for nth in 0..N {
            self.0[nth].store_array(&mut cells.0.as_chunks_mut().0[nth]);
        }
    }

    /// A bit for each lane that is the same in both.
    #[inline(always)]
    pub fn same(self, other: Self) -> u64 {
        let mut bits = 0;
        for nth in 0..N {
            bits |= self.0[nth].simd_eq(other.0[nth]).to_bitmask() << (nth * LANES);
        }
        bits
    }

    /// A bit for each lane that holds nothing.
    #[inline(always)]
    pub fn vacant(self) -> u64 {
        self.same(each!(self, |vector, _| u16x32::splat(vector.simd, 0)))
    }

    #[inline(always)]
    pub fn is_vacant(self) -> bool {
        self.vacant() == u64::MAX >> (64 - N * LANES)
    }

    /// Each lane without its lowest bit.
    #[inline(always)]
    pub fn rest(self) -> Self {
        each!(self, |vector, _| vector & (vector - 1))
    }

    /// `then` in the lanes that hold nothing, and `otherwise` in the others.
    #[inline(always)]
    pub fn if_vacant(self, then: Self, otherwise: Self) -> Self {
        each!(self, |vector, nth| vector.simd_eq(0).select(then.0[nth], otherwise.0[nth]))
    }
}

impl<S: Simd, const N: usize> BitAnd for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        each!(self, |vector, nth| vector & other.0[nth])
    }
}

impl<S: Simd, const N: usize> BitOr for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        each!(self, |vector, nth| vector | other.0[nth])
    }
}

impl<S: Simd, const N: usize> Sub for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        each!(self, |vector, nth| vector & !other.0[nth])
    }
}
