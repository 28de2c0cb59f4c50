//! A stack of nodes that wait their turn, kept bit-sliced and without gaps.
//!
//! It is cut into *slabs* of 64 nodes: one word of each of a block's planes, side by side.

use super::block::{Block, LAYOUT_PLANES};
use super::plane::{Plane, ones};
use crate::board::{Candidates, Cell, DigitSet};
use crate::solve::band::LAYOUTS;
use crate::solve::vectors::Vectors;

/// The puzzle that a node belongs to.
pub(super) type Owner = u32;

pub(super) struct Pool<V: Vectors> {
    vectors: V,
    slab_len: usize,
    /// Slab after slab. Only the last in use may have room.
    slabs: Vec<Plane<V>>,
    owners: Vec<Owner>,
}

/// The six steps that move the `kept` bits of a word down to its bottom, in order: step `i` fills the bits of
/// its mask from `2^i` higher up. What ends up above the kept bits means nothing.
///
/// `pext` would do it in one, but ARM lacks it, it is very slow before Zen 3, and it takes no vectors.
#[inline(always)]
fn compaction_steps(mut kept: u64) -> [u64; 6] {
    let mut steps = [0; 6];
    let mut gaps = !kept << 1;
    for step in 0..6 {
        // Where the number of gaps below, halved `step` times, is odd.
        let odd = (0..6).fold(gaps, |parity, shift| parity ^ (parity << (1 << shift)));
        steps[step] = (odd & kept) >> (1 << step);
        kept = (kept & !odd) | steps[step];
        gaps &= !odd;
    }
    steps
}

impl<V: Vectors> Pool<V> {
    pub(super) fn new(block: &Block<V>) -> Self {
        Self { vectors: block.vectors, slab_len: block.slab_len(), slabs: block.planes().to_vec(), owners: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.owners.len()
    }

    /// Adds the lanes of a block that are `kept`. `slabs` is room for the whole block.
    #[inline(never)]
    pub(super) fn push_block(&mut self, block: &Block<V>, slabs: &mut [Plane<V>], owners: &[Owner], kept: Plane<V>) {
        if kept.count() == 0 {
            return;
        }
        self.vectors.vectorize(
            #[inline(always)]
            || block.to_slabs(slabs),
        );
        for (word, slab) in slabs.chunks_exact(self.slab_len).enumerate() {
            self.push(slab, &owners[word * 64..], kept[word]);
        }
    }

    /// Adds the nodes of a slab that are `kept`.
    pub(super) fn push(&mut self, slab: &[Plane<V>], owners: &[Owner], kept: u64) {
        if kept == 0 {
            return;
        }
        let (start, used) = (self.len() / 64 * self.slab_len, self.len() as u32 % 64);
        if self.slabs.len() < start + 2 * self.slab_len {
            self.slabs.resize(start + 2 * self.slab_len, slab[0]);
        }
        self.vectors.vectorize(
            #[inline(always)]
            || {
                self.owners.extend(ones(kept).map(|lane| owners[lane]));
                let (last, next) = self.slabs[start..].split_at_mut(self.slab_len);
                // Order does not matter, so a whole slab goes in below the one that has room.
                if kept == u64::MAX {
                    next[..slab.len()].copy_from_slice(last);
                    last.copy_from_slice(slab);
                    let end = self.owners.len();
                    return self.owners[end - 64 - used as usize..].rotate_right(64);
                }
                let steps = compaction_steps(kept).map(|mask| Plane::splat(self.vectors, mask));
                let gaps = kept.count_zeros() - kept.leading_zeros();
                let room = Plane::splat(self.vectors, u64::MAX << used);
                for ((&(mut words), last), next) in slab.iter().zip(last).zip(next) {
                    for step in 0..6 {
                        // No bit moves further than there are gaps, which are seldom fewer than eight.
                        if step < 4 || gaps >> step != 0 {
                            words = steps[step].select(words >> (1 << step), words);
                        }
                    }
                    *last = room.select(words << used, *last);
                    // What does not fit starts the next slab. If none was used, all fits, and this is never read.
                    *next = words >> (used.wrapping_neg() % 64);
                }
            },
        );
    }

    /// Takes out the newest full slabs, up to `most`, or else all there is, and hands them over with their owners.
    /// There are always `most` slabs to read, though only nodes with an owner mean anything.
    #[inline(always)]
    pub(super) fn pop(&mut self, most: usize, take: impl FnOnce(&[Plane<V>], &[Owner])) {
        let first = (self.len() / 64).saturating_sub(most);
        let nodes = first * 64..self.len().min((first + most) * 64);
        let slabs = first * self.slab_len..(first + most) * self.slab_len;
        take(&self.slabs[slabs.clone()], &self.owners[nodes.clone()]);
        self.owners.drain(nodes);
        if !self.len().is_multiple_of(64) {
            self.slabs.copy_within(slabs.end..slabs.end + self.slab_len, slabs.start);
        }
    }
}

/// The words of a slab that hold its nodes' layouts.
pub(super) fn layouts<V: Vectors>(slab: &[Plane<V>]) -> [u64; LAYOUT_PLANES] {
    std::array::from_fn(|plane| slab[plane / V::WORDS][plane % V::WORDS])
}

/// The candidates that one node of a slab allows, by its `layouts` alone.
pub(super) fn candidates(layouts: &[u64; LAYOUT_PLANES], lane: usize) -> Candidates {
    // `[band][box of the band][line]`
    let mut triads = [[[0; 3]; 3]; 6];
    for (triads, band) in triads.iter_mut().zip(layouts.as_chunks::<54>().0) {
        for (lines, words) in LAYOUTS.iter().zip(band.as_chunks::<9>().0) {
            let digits = words.iter().rfold(0, |digits, word| digits * 2 + u16::from(word & 1 << lane != 0));
            for (triads, &line) in triads.iter_mut().zip(lines) {
                triads[line] |= digits;
            }
        }
    }
    Candidates::from_fn(|cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        DigitSet::from_bits(triads[row / 3][column / 3][row % 3] & triads[3 + column / 3][row / 3][column % 3])
    })
}
