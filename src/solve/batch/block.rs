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

use super::plane::Plane;
use crate::solve::vectors::Vectors;

/// One plane for each digit.
pub(super) type Digits<V> = [Plane<V>; 9];
pub(super) type Band<V> = [Digits<V>; 6];
pub(super) type Bands<V> = [Band<V>; 6];
pub(super) type BoxMarks<V> = [[Plane<V>; 9]; 9];

pub(super) const LAYOUT_PLANES: usize = 6 * 6 * 9;
pub(super) const MARK_PLANES: usize = 9 * 9 * 9;

/// A box's view of one of its two bands: for each of its three triads, the two layouts that use it.
pub(super) struct Seat<'a, V: Vectors>([[&'a mut Digits<V>; 2]; 3]);

impl<'a, V: Vectors> Seat<'a, V> {
    /// The seat of the band's first, second or third box. The pairs are read off the picture in `band`.
    #[inline(always)]
    pub(super) fn new(band: &'a mut Band<V>, place: usize) -> Self {
        let [a, b, c, d, e, f] = band;
        Self(match place {
            0 => [[a, d], [c, e], [b, f]],
            1 => [[b, e], [a, f], [c, d]],
            _ => [[c, f], [b, d], [a, e]],
        })
    }

    /// The box's seat in the band across, and in the band down.
    #[inline(always)]
    pub(super) fn both(bands: &'a mut Bands<V>, box_index: usize) -> [Self; 2] {
        let (across, down) = bands.split_at_mut(3);
        let (row, column) = (box_index / 3, box_index % 3);
        [Self::new(&mut across[row], column), Self::new(&mut down[column], row)]
    }

    /// For each triad, the lanes where the digit may still go there.
    #[inline(always)]
    pub(super) fn triads(&self, digit: usize) -> [Plane<V>; 3] {
        let [a, b, c] = &self.0;
        [a[0][digit] | a[1][digit], b[0][digit] | b[1][digit], c[0][digit] | c[1][digit]]
    }

    /// Drops the digit's layouts that need a triad in the lanes where it is not `allowed`.
    #[inline(always)]
    pub(super) fn keep(&mut self, digit: usize, allowed: [Plane<V>; 3]) {
        for line in 0..3 {
            self.0[line][0][digit] &= allowed[line];
            self.0[line][1][digit] &= allowed[line];
        }
    }

    /// Drops the digit's layouts that need one triad, in one lane.
    #[inline(always)]
    pub(super) fn bar_in_lane(&mut self, digit: usize, line: usize, lane: usize) {
        for layout in &mut self.0[line] {
            layout[digit][lane / 64] &= !(1 << (lane % 64));
        }
    }
}

/// The triads left to a digit that is known, in some lanes, to be in one of these.
#[inline(always)]
pub(super) fn confined_to<V: Vectors>([a, b, c]: [Plane<V>; 3]) -> [Plane<V>; 3] {
    [!(b | c), !(a | c), !(a | b)]
}

pub(super) struct Block<V: Vectors> {
    pub vectors: V,
    planes: Vec<Plane<V>>,
}

impl<V: Vectors> Block<V> {
    pub(super) fn new(vectors: V, planes: usize) -> Self {
        Self { vectors, planes: vec![Plane::splat(vectors, 0); planes.next_multiple_of(V::WORDS)] }
    }

    #[inline(always)]
    pub(super) fn zero(&self) -> Plane<V> {
        Plane::splat(self.vectors, 0)
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> &[Plane<V>] {
        &self.planes
    }

    #[inline(always)]
    pub(super) fn planes_mut(&mut self) -> &mut [Plane<V>] {
        &mut self.planes
    }

    /// The vectors that one word of each plane fills.
    pub(super) fn slab_len(&self) -> usize {
        self.planes.len() / V::WORDS
    }

    /// Writes the first word of each plane, then the second of each, and so on.
    #[inline(always)]
    pub(super) fn to_slabs(&self, slabs: &mut [Plane<V>]) {
        let mut square = [self.zero(); 8];
        for (index, planes) in self.planes.chunks_exact(V::WORDS).enumerate() {
            square[..V::WORDS].copy_from_slice(planes);
            transpose(&mut square);
            for word in 0..V::WORDS {
                slabs[word * self.slab_len() + index] = square[word];
            }
        }
    }

    #[inline(always)]
    pub(super) fn read_slabs(&mut self, slabs: &[Plane<V>]) {
        let (mut square, slab_len) = ([self.zero(); 8], self.slab_len());
        for (index, planes) in self.planes.chunks_exact_mut(V::WORDS).enumerate() {
            for word in 0..V::WORDS {
                square[word] = slabs[word * slab_len + index];
            }
            transpose(&mut square);
            planes.copy_from_slice(&square[..V::WORDS]);
        }
    }

    /// The layouts, and each box's pencilmarks if the block has any.
    #[inline(always)]
    pub(super) fn parts(&mut self) -> (&mut Bands<V>, &mut [BoxMarks<V>]) {
        let (layouts, marks) = self.planes.as_chunks_mut().0.split_at_mut(6 * 6);
        (layouts.as_chunks_mut().0.try_into().expect("36 layouts make 6 bands"), marks.as_chunks_mut().0)
    }
}

/// Transposes the square of words that the first planes make. Each round of interleaving moves one bit of a
/// word's row number into its column number.
#[inline(always)]
fn transpose<V: Vectors>(rows: &mut [Plane<V>; 8]) {
    #[inline(always)]
    fn round<V: Vectors>(rows: &mut [Plane<V>; 8], distance: usize) {
        for pair in 0..if distance < V::WORDS { V::WORDS / 2 } else { 0 } {
            let low = pair + (pair & !(distance - 1));
            (rows[low], rows[low + distance]) = rows[low].interleave(rows[low + distance]);
        }
    }
    // Written out, so that each round's indices are constants.
    round(rows, 4);
    round(rows, 2);
    round(rows, 1);
}
