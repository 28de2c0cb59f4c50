//! Inference on every lane of a block at once: straight-line AND, OR and NOT.

use super::block::{Block, BoxMarks, Digits, Layouts, Plane, Seat};
use crate::solve::band::{MoreThan, any, several, triads};
use fearless_simd::prelude::*;

/// Each box follows one that shares a band with it, and so works on fresh news.
const ORDER: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];

/// Where each lane stands after a sweep.
pub(super) struct Survey<S: Simd> {
    /// Some cell has no digit left, or some digit no layout.
    pub dead: Plane<S>,
    /// Some digit has two layouts in a band.
    pub open: Plane<S>,
    /// Changes, more often than not, when a layout goes.
    pub digest: Digits<S>,
}

impl<S: Simd> Block<S> {
    /// Visits each box once. Locked candidates need no rule: a layout that one box drops is gone for its neighbours.
    #[inline(never)]
    pub(super) fn sweep(&mut self) -> Survey<S> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let zero = self.zero();
                let (layouts, marks) = self.parts();
                let mut dead = zero;
                for box_index in ORDER {
                    dead |= match marks.get(box_index) {
                        None => visit::<S>(layouts, box_index, None, zero),
                        Some(marks) => visit::<S>(layouts, box_index, Some(marks), zero),
                    };
                }
                survey(layouts, dead, zero)
            },
        )
    }
}

#[inline(always)]
fn visit<S: Simd>(layouts: &mut Layouts<S>, box_index: usize, marks: Option<&BoxMarks<S>>, zero: Plane<S>) -> Plane<S> {
    let seats = Seat::both(box_index);
    let mut dead = zero;
    // lines[side][line][digit]
    let mut lines = [[[zero; 9]; 3]; 2];
    let mut movable = [[zero; 9]; 2];
    let mut fixed = [zero; 9];
    let mut taken = [zero; 9];
    for d in 0..9 {
        let rows = seats[0].lines::<S>(layouts, d);
        let columns = seats[1].lines::<S>(layouts, d);
        movable[0][d] = several(rows);
        movable[1][d] = several(columns);
        fixed[d] = !(movable[0][d] | movable[1][d]);
        for i in 0..3 {
            lines[0][i][d] = rows[i];
            lines[1][i][d] = columns[i];
        }
        for k in 0..9 {
            taken[k] |= rows[k / 3] & fixed[d] & columns[k % 3];
        }
    }
    for side in 0..2 {
        for i in 0..3 {
            dead |= fill_triad::<S>(&mut lines[side][i], &movable[side]);
        }
    }
    let (mut lone, mut shared) = ([zero; 9], [zero; 9]);
    for i in 0..3 {
        let mut digits = [MoreThan([zero; 2]); 3];
        for d in 0..9 {
            let row = lines[0][i][d] & !fixed[d];
            for j in 0..3 {
                let mut c = row & lines[1][j][d];
                if let Some(marks) = marks {
                    c &= marks[d][i * 3 + j];
                }
                digits[j].add(c);
            }
        }
        for j in 0..3 {
            let k = i * 3 + j;
            let [one, two] = digits[j].0;
            dead |= !(one | taken[k]);
            lone[k] = !(two | taken[k]);
            shared[k] = two & !taken[k];
        }
    }
    for d in 0..9 {
        let mut c = [zero; 9];
        let mut naked = zero;
        for k in 0..9 {
            c[k] = lines[0][k / 3][d] & lines[1][k % 3][d];
            if let Some(marks) = marks {
                c[k] &= marks[d][k];
            }
            naked |= c[k] & lone[k];
        }
        for k in 0..9 {
            c[k] &= fixed[d] | lone[k] | (shared[k] & !naked);
        }
        let [rows, columns] = triads(&c);
        seats[0].restrict::<S>(layouts, d, rows);
        seats[1].restrict::<S>(layouts, d, columns);
    }
    dead
}

#[inline(always)]
pub(super) fn full_add<S: Simd>(a: Plane<S>, b: Plane<S>, c: Plane<S>) -> (Plane<S>, Plane<S>) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// A triad has three cells: three digits confined to it shut the others out, and four do not fit.
#[inline(always)]
fn fill_triad<S: Simd>(triad: &mut Digits<S>, movable: &Digits<S>) -> Plane<S> {
    let mut c = *triad;
    for d in 0..9 {
        c[d] &= !movable[d];
    }
    let (a, b, c) = (full_add::<S>(c[0], c[1], c[2]), full_add::<S>(c[3], c[4], c[5]), full_add::<S>(c[6], c[7], c[8]));
    let (odd, pair) = full_add::<S>(a.0, b.0, c.0);
    let pairs = [a.1, b.1, c.1];
    let full = odd & (pair | any(pairs));
    for d in 0..9 {
        triad[d] &= !(full & movable[d]);
    }
    several(pairs) | (pair & any(pairs))
}

#[inline(always)]
fn survey<S: Simd>(layouts: &Layouts<S>, dead: Plane<S>, zero: Plane<S>) -> Survey<S> {
    let mut survey = Survey::<S> { dead, open: zero, digest: [zero; 9] };
    for band in layouts.as_chunks::<6>().0 {
        for digit in 0..9 {
            let mut left = MoreThan([zero; 2]);
            for layout in band {
                left.add(layout[digit]);
                survey.digest[digit] ^= layout[digit];
            }
            survey.dead |= !left.0[0];
            survey.open |= left.0[1];
        }
    }
    survey
}
