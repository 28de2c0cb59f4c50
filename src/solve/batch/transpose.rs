//! Between boards, a byte to a cell, and planes, a bit to a board.
//!
//! Eight boards at a time trade bits until each of four vectors holds one bit of all eight for each cell. A transpose
//! of bytes then brings each cell's bytes together into a plane. Both steps undo themselves.

use super::block::{Plane, transpose};
use crate::board::Grid;
use fearless_simd::{Bytes as _, prelude::*};

/// `[bit][cell]`: four bits for each cell of each lane.
pub(super) type Nibbles<S> = [[Plane<S>; 81]; 4];

type Bytes<S> = <S as Simd>::u8s;
/// Room for the widest vector, of 64 bytes.
const WIDEST: usize = 64;
/// `[bit][group of eight lanes]`: a byte for each cell in a run as long as a vector.
type Tiles<S> = [[Bytes<S>; WIDEST]; 4];

/// The starts of runs of cells, each a vector long, that cover a board. The last overlaps the one before.
#[inline(always)]
fn runs(width: usize) -> impl Iterator<Item = usize> {
    (0..81).step_by(width).map(move |start| start.min(81 - width))
}

/// Transposes the 4×4 bits that the four vectors have in each nibble.
#[inline(always)]
fn trade_bits<S: Simd>(v: &mut [Plane<S>; 4]) {
    const ODD: u64 = 0x5555_5555_5555_5555;
    const PAIRS: u64 = 0x3333_3333_3333_3333;
    for (low, high, distance, mask) in [(0, 1, 1, ODD), (2, 3, 1, ODD), (0, 2, 2, PAIRS), (1, 3, 2, PAIRS)] {
        let difference = ((v[low] >> distance) ^ v[high]) & mask;
        v[high] ^= difference;
        v[low] ^= difference << distance;
    }
}

/// Spreads one board of values below 16 to each lane.
#[inline(always)]
pub(super) fn to_planes<S: Simd>(simd: S, boards: &[&[u8; 81]], planes: &mut Nibbles<S>) {
    let width = Bytes::<S>::LEN;
    let mut tiles: Tiles<S> = [[Bytes::<S>::splat(simd, 0); WIDEST]; 4];
    for start in runs(width) {
        for (group, boards) in boards.as_chunks::<8>().0[..width].iter().enumerate() {
            let mut v = [Plane::<S>::splat(simd, 0); 4];
            for (lane, board) in boards.iter().enumerate() {
                let cells = Plane::<S>::from_bytes(Bytes::<S>::from_slice(simd, &board[start..start + width]));
                v[lane % 4] |= cells << (lane as u32 & 4);
            }
            trade_bits::<S>(&mut v);
            for (tile, bits) in tiles.iter_mut().zip(v) {
                tile[group] = bits.to_bytes();
            }
        }
        for (tile, planes) in tiles.iter_mut().zip(planes.iter_mut()) {
            transpose::<S, _>(tile);
            for (plane, bytes) in planes[start..start + width].iter_mut().zip(tile) {
                *plane = Plane::<S>::from_bytes(*bytes);
            }
        }
    }
}

/// Gathers every lane's board. Only those of solved lanes are sure to hold digits.
#[inline(always)]
pub(super) fn to_boards<S: Simd>(simd: S, planes: &Nibbles<S>, boards: &mut [Grid]) {
    let width = Bytes::<S>::LEN;
    let mut tiles: Tiles<S> = [[Bytes::<S>::splat(simd, 0); WIDEST]; 4];
    for start in runs(width) {
        for (tile, planes) in tiles.iter_mut().zip(planes) {
            for (plane, bytes) in planes[start..start + width].iter().zip(tile.iter_mut()) {
                *bytes = plane.to_bytes();
            }
            transpose::<S, _>(tile);
        }
        for (group, boards) in boards.as_chunks_mut::<8>().0[..width].iter_mut().enumerate() {
            let mut v = [Plane::<S>::splat(simd, 0); 4];
            for (tile, bits) in tiles.iter().zip(&mut v) {
                *bits = Plane::<S>::from_bytes(tile[group]);
            }
            trade_bits::<S>(&mut v);
            for (lane, board) in boards.iter_mut().enumerate() {
                let cells = (v[lane % 4] >> (lane as u32 & 4)).to_bytes() & 0x0f;
                cells.store_slice(&mut board.values_mut()[start..start + width]);
            }
        }
    }
}

/// Gathers one lane's board.
#[inline(always)]
pub(super) fn to_board<S: Simd>(planes: &Nibbles<S>, lane: usize) -> Grid {
    let mut board = [0; 81];
    for (bit, planes) in planes.iter().enumerate() {
        for (value, plane) in board.iter_mut().zip(planes) {
            *value |= ((plane[lane / 64] >> (lane % 64) & 1) as u8) << bit;
        }
    }
    Grid::from_values(board)
}
