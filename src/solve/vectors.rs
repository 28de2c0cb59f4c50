//! The little that the kernels ask of a processor's vectors.

use fearless_simd::prelude::*;
use std::marker::PhantomData;

/// Vectors of 64-bit words. A value of the type is proof that the processor has them.
pub(crate) trait Vectors: Copy {
    type Vector: Copy;
    /// The instructions for bytes and 16-bit words.
    type Simd: Simd;
    /// 2, 4 or 8.
    const WORDS: usize = size_of::<Self::Vector>() / 8;
    const LANES: usize = Self::WORDS * 64;

    /// Runs `body`, compiled for these vectors as far as it is inlined.
    fn vectorize<R>(self, body: impl FnOnce() -> R) -> R;
    fn simd(self) -> Self::Simd;
    fn splat(self, word: u64) -> Self::Vector;
    fn words(vector: &Self::Vector) -> &[u64];
    fn words_mut(vector: &mut Self::Vector) -> &mut [u64];
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each word by less than 64.
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// `a0 b0 a1 b1 ...`: the first half, and the second.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> (Self::Vector, Self::Vector);

    #[inline(always)]
    fn any(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.or(self.or(a, b), c)
    }

    /// The bits that are set in two or three of the three.
    #[inline(always)]
    fn majority(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.or(self.and(a, b), self.and(c, self.xor(a, b)))
    }
}

/// The vectors `T` of `fearless_simd`, on its level `S`.
#[derive(Clone, Copy)]
pub(super) struct Portable<S: Simd, T = <S as Simd>::u64s>(S, PhantomData<T>);

impl<S: Simd, T> Portable<S, T> {
    pub(super) fn new(simd: S) -> Self {
        Self(simd, PhantomData)
    }
}

impl<S: Simd, T: SimdInt<S, Element = u64>> Vectors for Portable<S, T> {
    type Vector = T;
    type Simd = S;

    #[inline(always)]
    fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.vectorize(body)
    }
    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }
    #[inline(always)]
    fn splat(self, word: u64) -> T {
        T::splat(self.0, word)
    }
    #[inline(always)]
    fn words(vector: &T) -> &[u64] {
        vector.as_slice()
    }
    #[inline(always)]
    fn words_mut(vector: &mut T) -> &mut [u64] {
        vector.as_mut_slice()
    }
    #[inline(always)]
    fn and(self, a: T, b: T) -> T {
        a & b
    }
    #[inline(always)]
    fn or(self, a: T, b: T) -> T {
        a | b
    }
    #[inline(always)]
    fn xor(self, a: T, b: T) -> T {
        a ^ b
    }
    #[inline(always)]
    fn shift_left(self, a: T, bits: u32) -> T {
        a << bits
    }
    #[inline(always)]
    fn shift_right(self, a: T, bits: u32) -> T {
        a >> bits
    }
    #[inline(always)]
    fn interleave(self, a: T, b: T) -> (T, T) {
        a.interleave(b)
    }
}
