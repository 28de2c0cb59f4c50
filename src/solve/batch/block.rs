//! A block of search nodes, one to a bit lane.
//!
//! A *plane* is a vector with one bit for each lane. A node is the layouts that each digit still has in each band,
//! which takes 324 planes:
//!
//! ```text
//!   [band: 3 across, then 3 down][layout: 6][digit: 9]  ->  lane 0 | lane 1 | ... | lane 255
//! ```
//!
//! Candidates are not stored. A digit may go where a row and a column that its layouts allow cross, unless another
//! digit must go there. So a block fits the first-level cache, and there is little to copy at a branch.
//! Pencilmarks can say more than layouts do, and bring 729 planes of their own, `[box][digit][position]`.

use crate::solve::band::LAYOUTS;
use fearless_simd::prelude::*;

pub(super) type Plane<S> = <S as Simd>::u64s;
/// One plane for each digit.
pub(super) type Digits<S> = [Plane<S>; 9];
pub(super) type Band<S> = [Digits<S>; 6];
pub(super) type BoxMarks<S> = [[Plane<S>; 9]; 9];

pub(super) const LAYOUT_PLANES: usize = 6 * 6 * 9;
pub(super) const MARK_PLANES: usize = 9 * 9 * 9;

/// `[box of the band][line]`: the two layouts that use that triad.
const THROUGH: [[[usize; 2]; 3]; 3] = {
    let (mut table, mut layout) = ([[[0; 2]; 3]; 3], 0);
    while layout < 6 {
        let mut place = 0;
        while place < 3 {
            table[place][LAYOUTS[layout][place]][layout / 3] = layout;
            place += 1;
        }
        layout += 1;
    }
    table
};

/// Where a box lies in one of its two bands.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    /// The first plane of each of the two layouts through each line.
    through: [[usize; 2]; 3],
}

impl Seat {
    #[inline(always)]
    pub(super) const fn new(band: usize, place: usize) -> Self {
        let (mut through, mut index) = (THROUGH[place], 0);
        while index < 6 {
            through[index / 2][index % 2] += band * 6;
            index += 1;
        }
        Self { through }
    }

    /// The box's seat in the band across, and in the band down.
    #[inline(always)]
    pub(super) const fn both(box_index: usize) -> [Self; 2] {
        [Self::new(box_index / 3, box_index % 3), Self::new(3 + box_index % 3, box_index / 3)]
    }

    /// The box's three triads along this band: may the digit still go there?
    #[inline(always)]
    pub(super) fn lines<S: Simd>(self, layouts: &Layouts<S>, digit: usize) -> [Plane<S>; 3] {
        let [a, b, c] = self.through;
        [
            layouts[a[0]][digit] | layouts[a[1]][digit],
            layouts[b[0]][digit] | layouts[b[1]][digit],
            layouts[c[0]][digit] | layouts[c[1]][digit],
        ]
    }

    /// Drops the layouts that need a triad which is not `allowed`.
    #[inline(always)]
    pub(super) fn restrict<S: Simd>(self, layouts: &mut Layouts<S>, digit: usize, allowed: [Plane<S>; 3]) {
        for (pair, allowed) in self.through.into_iter().zip(allowed) {
            layouts[pair[0]][digit] &= allowed;
            layouts[pair[1]][digit] &= allowed;
        }
    }
}

/// `[band * 6 + layout][digit]`.
pub(super) type Layouts<S> = [Digits<S>; 36];

pub(super) struct Block<S: Simd> {
    pub simd: S,
    planes: Vec<Plane<S>>,
}

impl<S: Simd> Block<S> {
    pub(super) const WORDS: usize = <Plane<S>>::LEN;
    pub(super) const LANES: usize = Self::WORDS * 64;

    pub(super) fn new(simd: S, planes: usize) -> Self {
        Self { simd, planes: vec![Plane::<S>::splat(simd, 0); planes] }
    }

    #[inline(always)]
    pub(super) fn zero(&self) -> Plane<S> {
        Plane::<S>::splat(self.simd, 0)
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> &[Plane<S>] {
        &self.planes
    }

    #[inline(always)]
    pub(super) fn planes_mut(&mut self) -> &mut [Plane<S>] {
        &mut self.planes
    }

    /// Copies out one word of each plane: 64 nodes.
    #[inline(always)]
    pub(super) fn get_slab(&self, word: usize, slab: &mut [u64]) {
        for (bits, plane) in slab.iter_mut().zip(&self.planes) {
            *bits = plane[word];
        }
    }

    #[inline(always)]
    pub(super) fn set_slab(&mut self, word: usize, slab: &[u64]) {
        for (&bits, plane) in slab.iter().zip(&mut self.planes) {
            plane[word] = bits;
        }
    }

    /// The layouts, and each box's pencilmarks if the block has any.
    #[inline(always)]
    pub(super) fn parts(&mut self) -> (&mut Layouts<S>, &mut [BoxMarks<S>]) {
        let (layouts, marks) = self.planes.as_chunks_mut().0.split_first_chunk_mut().expect("a block has its layouts");
        (layouts, marks.as_chunks_mut().0)
    }
}

#[inline(always)]
pub(super) fn count<S: Simd>(lanes: Plane<S>) -> usize {
    lanes.as_slice().iter().map(|word| word.count_ones() as usize).sum()
}

/// The places of the set bits, rising.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
