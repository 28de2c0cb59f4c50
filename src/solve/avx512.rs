//! Vectors of 512 bits on every processor with AVX-512 F, BW, DQ and VL.
//!
//! `fearless_simd` has such a level only from Ice Lake on, which leaves out Skylake and Cascade Lake.

use super::vectors::Vectors;
use fearless_simd::{Avx2, Level};
#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

/// Proof of AVX-512 F, BW, DQ and VL, and of all that [`Avx2`] proves.
#[derive(Clone, Copy)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let is_there = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Level::new().as_avx2().filter(|_| is_there).map(Self)
    }
}

/// Methods that are each a few intrinsics of AVX-512 F.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty { $body:expr })*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: these touch no memory, and `self` is proof that the processor has them.
            unsafe { $body }
        }
    )*};
}

impl Vectors for Avx512 {
    type Vector = __m512i;
    type Simd = Avx2;

    #[inline(always)]
    fn vectorize<R>(self, body: impl FnOnce() -> R) -> R {
        // The second list is that of `Avx2`, whose functions are inlined only where all of it is enabled.
        #[inline]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
        fn vectorize_avx512<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` is proof of both lists.
        unsafe { vectorize_avx512(body) }
    }

    #[inline(always)]
    fn simd(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn words(vector: &__m512i) -> &[u64] {
        // SAFETY: a vector is 64 plain bytes, and aligned to 64.
        unsafe { &*std::ptr::from_ref(vector).cast::<[u64; 8]>() }
    }

    #[inline(always)]
    fn words_mut(vector: &mut __m512i) -> &mut [u64] {
        // SAFETY: the same, and any bits make a vector.
        unsafe { &mut *std::ptr::from_mut(vector).cast::<[u64; 8]>() }
    }

    intrinsics! {
        fn splat(word: u64) -> __m512i { _mm512_set1_epi64(word.cast_signed()) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_epi64(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_epi64(a, b) }
        fn xor(a: __m512i, b: __m512i) -> __m512i { _mm512_xor_epi64(a, b) }
        fn shift_left(a: __m512i, bits: u32) -> __m512i { _mm512_sllv_epi64(a, _mm512_set1_epi64(bits.into())) }
        fn shift_right(a: __m512i, bits: u32) -> __m512i { _mm512_srlv_epi64(a, _mm512_set1_epi64(bits.into())) }
        // Truth tables: the second is set at 011, 101, 110 and 111. The compiler does not always find these two.
        fn any(a: __m512i, b: __m512i, c: __m512i) -> __m512i { _mm512_ternarylogic_epi64::<0b1111_1110>(a, b, c) }
        fn majority(a: __m512i, b: __m512i, c: __m512i) -> __m512i { _mm512_ternarylogic_epi64::<0b1110_1000>(a, b, c) }
        // Indices from 8 up are words of `b`.
        fn interleave(a: __m512i, b: __m512i) -> (__m512i, __m512i) {
            (
                _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), b),
                _mm512_permutex2var_epi64(a, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), b),
            )
        }
    }
}
