//! A stack of nodes that wait their turn, kept bit-sliced and without gaps.
//!
//! It is cut into *slabs* of 64 nodes, one word for each plane, so a slab is one word of a block.

use super::block::{Block, LAYOUT_PLANES, Plane, ones};
use crate::board::{Candidates, Cell, DigitSet};
use crate::solve::band::LAYOUTS;
use fearless_simd::prelude::*;

/// The puzzle that a node belongs to.
pub(super) type Owner = u32;

pub(super) struct Pool {
    planes: usize,
    /// Slab after slab. Only the last in use may have room.
    words: Vec<u64>,
    owners: Vec<Owner>,
    spare: Vec<u64>,
}

/// The six steps that move the `kept` bits of a word down to its bottom, in order: step `i` moves the bits of its
/// mask by `2^i`. `pext` would do it in one, but ARM lacks it, it is very slow before Zen 3, and it takes no vectors.
#[inline(always)]
fn compaction_steps(mut kept: u64) -> [u64; 6] {
    let mut steps = [0; 6];
    let mut gaps = !kept << 1;
    for (step, moved) in steps.iter_mut().enumerate() {
        // Where the number of gaps below, halved `step` times, is odd.
        let odd = (0..6).fold(gaps, |parity, shift| parity ^ (parity << (1 << shift)));
        *moved = odd & kept;
        kept = (kept ^ *moved) | (*moved >> (1 << step));
        gaps &= !odd;
    }
    steps
}

impl Pool {
    pub(super) fn new(planes: usize) -> Self {
        Self { planes, words: Vec::new(), owners: Vec::new(), spare: vec![0; planes] }
    }

    pub(super) fn planes(&self) -> usize {
        self.planes
    }

    pub(super) fn len(&self) -> usize {
        self.owners.len()
    }

    /// Adds the lanes of a block that are `kept`.
    pub(super) fn push_block<S: Simd>(&mut self, block: &Block<S>, owners: &[Owner], kept: Plane<S>) {
        block.simd.vectorize(
            #[inline(always)]
            || {
                let mut slab = std::mem::take(&mut self.spare);
                for word in 0..Block::<S>::WORDS {
                    if kept[word] != 0 {
                        block.get_slab(word, &mut slab);
                        self.push(&slab, &owners[word * 64..], kept[word]);
                    }
                }
                self.spare = slab;
            },
        );
    }

    /// Adds the nodes of a slab that are `kept`.
    #[inline(always)]
    pub(super) fn push(&mut self, slab: &[u64], owners: &[Owner], kept: u64) {
        if kept == 0 {
            return;
        }
        let (start, used) = (self.len() / 64 * self.planes, self.len() % 64);
        if self.words.len() < start + 2 * self.planes {
            self.words.resize(start + 2 * self.planes, 0);
        }
        self.owners.extend(ones(kept).map(|lane| owners[lane]));
        let steps = compaction_steps(kept);
        let below = !(u64::MAX << used);
        let (last, next) = self.words[start..].split_at_mut(self.planes);
        for ((&word, last), next) in slab.iter().zip(last).zip(next) {
            let mut word = word & kept;
            for (step, mask) in steps.into_iter().enumerate() {
                let moved = word & mask;
                word = (word ^ moved) | (moved >> (1 << step));
            }
            *last = (*last & below) | (word << used);
            *next = (word >> 1) >> (63 - used);
        }
    }

    /// Takes out the newest full slab, or the part of one that is all there is. `take` gets its words and owners.
    #[inline(always)]
    pub(super) fn pop(&mut self, take: impl FnOnce(&[u64], &[Owner])) {
        let slab = (self.len() / 64).saturating_sub(1);
        let (start, nodes) = (slab * self.planes, slab * 64..self.len().min(slab * 64 + 64));
        take(&self.words[start..start + self.planes], &self.owners[nodes.clone()]);
        self.owners.drain(nodes);
        if !self.len().is_multiple_of(64) {
            self.words.copy_within(start + self.planes..start + 2 * self.planes, start);
        }
    }
}

/// The candidates that one node of a slab allows, by its layouts alone.
pub(super) fn candidates(slab: &[u64], lane: usize) -> Candidates {
    // [band][box of the band][line]
    let mut triads = [[[0; 3]; 3]; 6];
    for (index, words) in slab[..LAYOUT_PLANES].as_chunks::<9>().0.iter().enumerate() {
        let digits = words.iter().rev().fold(0, |digits, word| digits << 1 | (word >> lane & 1) as u16);
        for (place, line) in LAYOUTS[index % 6].into_iter().enumerate() {
            triads[index / 6][place][line] |= digits;
        }
    }
    Candidates::from_fn(|cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        DigitSet::from_bits(triads[row / 3][column / 3][row % 3] & triads[3 + column / 3][row / 3][column % 3])
    })
}
