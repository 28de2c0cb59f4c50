//! Planes: vectors that hold one bit for each lane.

use crate::solve::band::Bits;
use crate::solve::vectors::Vectors;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Deref, DerefMut, Not, Shl, Shr};

/// One bit for each lane of a block. It derefs to its words, of 64 lanes each.
#[derive(Clone, Copy)]
pub(crate) struct Plane<V: Vectors>(V::Vector, V);

impl<V: Vectors> Plane<V> {
    #[inline(always)]
    pub(crate) fn splat(vectors: V, word: u64) -> Self {
        Self(vectors.splat(word), vectors)
    }

    /// The first `count` lanes.
    #[inline(always)]
    pub(crate) fn first(vectors: V, count: usize) -> Self {
        let mut lanes = Self::splat(vectors, 0);
        for word in 0..V::WORDS {
            lanes[word] = !u64::MAX.unbounded_shl(count.saturating_sub(word * 64) as u32);
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        self.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, lane: usize) {
        self[lane / 64 % V::WORDS] |= 1 << (lane % 64);
    }

    /// The lanes that are set in one word, rising.
    #[inline(always)]
    pub(crate) fn lanes_in(self, word: usize) -> impl Iterator<Item = usize> {
        ones(self[word]).map(move |bit| word * 64 + bit)
    }

    /// `set` in the lanes of `self`, and `clear` in the others.
    #[inline(always)]
    pub(crate) fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }

    #[inline(always)]
    pub(crate) fn interleave(self, other: Self) -> (Self, Self) {
        let (low, high) = self.1.interleave(self.0, other.0);
        (Self(low, self.1), Self(high, self.1))
    }
}

/// The places of the set bits, rising.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let lowest = word.trailing_zeros() as usize;
        word &= word - 1;
        lowest
    })
}

impl<V: Vectors> Bits for Plane<V> {
    #[inline(always)]
    fn any(a: Self, b: Self, c: Self) -> Self {
        Self(a.1.any(a.0, b.0, c.0), a.1)
    }

    #[inline(always)]
    fn several(a: Self, b: Self, c: Self) -> Self {
        Self(a.1.majority(a.0, b.0, c.0), a.1)
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident, $Assign:ident $assign:ident => $method:ident;)*) => {$(
        impl<V: Vectors> $Op for Plane<V> {
            type Output = Self;
            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                Self(self.1.$method(self.0, other.0), self.1)
            }
        }

        impl<V: Vectors> $Assign for Plane<V> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0 = self.1.$method(self.0, other.0);
            }
        }
    )*};
}

operators! {
    BitAnd bitand, BitAndAssign bitand_assign => and;
    BitOr bitor, BitOrAssign bitor_assign => or;
    BitXor bitxor, BitXorAssign bitxor_assign => xor;
}

impl<V: Vectors> Not for Plane<V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(self.1, u64::MAX)
    }
}

impl<V: Vectors> Shl<u32> for Plane<V> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.1.shift_left(self.0, bits), self.1)
    }
}

impl<V: Vectors> Shr<u32> for Plane<V> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.1.shift_right(self.0, bits), self.1)
    }
}

impl<V: Vectors> Deref for Plane<V> {
    type Target = [u64];
    #[inline(always)]
    fn deref(&self) -> &[u64] {
        V::words(&self.0)
    }
}

impl<V: Vectors> DerefMut for Plane<V> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        V::words_mut(&mut self.0)
    }
}
