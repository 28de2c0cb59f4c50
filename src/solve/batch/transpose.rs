//! Between boards, a byte to a cell, and planes, a bit to a board.
//!
//! In between, the same memory holds *packed* boards. Lanes `n` and `n + 4` share each byte, a nibble each, and a word
//! has eight cells in a row. Trading bits between words turns packed boards into planes, and planes into packed boards.

use super::plane::Plane;
use crate::board::Grid;
use crate::solve::vectors::Vectors;
use fearless_simd::{Bytes as _, prelude::*, u8x16, u64x2};

/// `[bit][cell]`: four bits for each cell of each lane.
pub(crate) type Nibbles<V> = [[Plane<V>; 81]; 4];

/// The one cell that runs of eight leave over. Packed, its word has a byte for each pair of lanes.
const LAST: usize = 80;

/// The lanes where the four bits of a cell spell `value`, given that they spell at most 9.
#[inline(always)]
pub(crate) fn spells<V: Vectors>(nibbles: &Nibbles<V>, cell: usize, value: usize) -> Plane<V> {
    let mut lanes = nibbles[value.ilog2() as usize][cell];
    for (bit, planes) in nibbles.iter().enumerate() {
        lanes &= if value >> bit & 1 == 1 { planes[cell] } else { !planes[cell] };
    }
    lanes
}

/// Spreads one board of values below 16 to each lane.
#[inline(never)]
pub(crate) fn to_planes<'a, V: Vectors>(vectors: V, board: impl Fn(usize) -> &'a [u8; 81], nibbles: &mut Nibbles<V>) {
    vectors.vectorize(
        #[inline(always)]
        || {
            let simd = vectors.simd();
            for word in 0..V::WORDS {
                for (first, planes) in nibbles.iter_mut().enumerate() {
                    let mut last = 0;
                    for byte in 0..8 {
                        let lane = word * 64 + byte * 8 + first;
                        let (low, high) = (board(lane), board(lane + 4));
                        for start in [0, 16, 32, 48, 64] {
                            let low = u64x2::from_bytes(u8x16::from_slice(simd, &low[start..start + 16]));
                            let high = u64x2::from_bytes(u8x16::from_slice(simd, &high[start..start + 16]));
                            let both = low | high << 4;
                            (planes[start + byte][word], planes[start + 8 + byte][word]) = (both[0], both[1]);
                        }
                        last |= u64::from(low[LAST] | high[LAST] << 4) << (byte * 8);
                    }
                    planes[LAST][word] = last;
                }
            }
        },
    );
    transpose(vectors, nibbles);
}

/// Copies out one lane's board, once the planes are transposed.
#[inline(always)]
pub(crate) fn to_board<V: Vectors>(vectors: V, packed: &Nibbles<V>, lane: usize) -> Grid {
    let (planes, word, mut board) = (&packed[lane % 4], lane / 64 % V::WORDS, Grid::EMPTY);
    let values = board.values_mut();
    let runs = &planes[lane / 8 % 8..];
    for start in [0, 16, 32, 48, 64] {
        let both = u64x2::from_slice(vectors.simd(), &[runs[start][word], runs[start + 8][word]]);
        ((both >> (lane as u32 & 4)).to_bytes() & 0x0f).store_slice(&mut values[start..start + 16]);
    }
    values[LAST] = (planes[LAST][word] >> (lane % 64 / 4 * 4)) as u8 & 0x0f;
    board
}

/// Turns planes into packed boards, or back.
#[inline(never)]
pub(crate) fn transpose<V: Vectors>(vectors: V, nibbles: &mut Nibbles<V>) {
    vectors.vectorize(
        #[inline(always)]
        || {
            // The 4×4 bits that a cell's four planes have in each nibble.
            for cell in 0..81 {
                let mut square = [nibbles[0][cell], nibbles[1][cell], nibbles[2][cell], nibbles[3][cell]];
                trade(vectors, &mut square, 1, 1);
                trade(vectors, &mut square, 2, 1);
                [nibbles[0][cell], nibbles[1][cell], nibbles[2][cell], nibbles[3][cell]] = square;
            }
            // The 8×8 bytes that eight cells have in each word.
            for planes in nibbles {
                for square in planes.as_chunks_mut::<8>().0 {
                    trade(vectors, square, 1, 8);
                    trade(vectors, square, 2, 8);
                    trade(vectors, square, 4, 8);
                }
            }
        },
    );
}

/// One round of a transpose, for members of `width` bits: rows that are `distance` apart trade those that are as far
/// apart in a word.
#[inline(always)]
fn trade<V: Vectors, const N: usize>(vectors: V, rows: &mut [Plane<V>; N], distance: usize, width: u32) {
    let bits = distance as u32 * width;
    // So many ones and so many zeros, in turn.
    let staying = Plane::splat(vectors, u64::MAX / ((1 << bits) + 1));
    for pair in 0..N / 2 {
        let upper = pair + (pair & !(distance - 1));
        let (a, b) = (rows[upper], rows[upper + distance]);
        (rows[upper], rows[upper + distance]) = (staying.select(a, b << bits), staying.select(a >> bits, b));
    }
}
