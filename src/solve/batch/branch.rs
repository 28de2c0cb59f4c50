//! Where `batch` guesses: in the band with the fewest layouts left, on the digit with the fewest.

use super::block::{Band, Block, Digits, Plane, Seat};
use super::sweep::full_add;
use crate::solve::band::several;
use fearless_simd::prelude::*;

/// A number for each lane, lowest bit first.
type Number<S> = [Plane<S>; 6];

#[derive(Clone, Copy)]
struct Census<S: Simd> {
    total: Number<S>,
    /// The digits that have the fewest layouts among those with more than one.
    tightest: Digits<S>,
    open: Plane<S>,
}

#[inline(always)]
fn census<S: Simd>(band: &Band<S>, zero: Plane<S>) -> Census<S> {
    let mut census = Census::<S> { total: [zero; 6], tightest: [zero; 9], open: zero };
    let (mut two, mut three, mut any_two, mut any_three) = ([zero; 9], [zero; 9], zero, zero);
    for digit in 0..9 {
        let a = full_add::<S>(band[0][digit], band[1][digit], band[2][digit]);
        let b = full_add::<S>(band[3][digit], band[4][digit], band[5][digit]);
        let ones = a.0 ^ b.0;
        let (twos, fours) = full_add::<S>(a.1, b.1, a.0 & b.0);
        let mut carry = zero;
        for (total, bit) in census.total.iter_mut().zip([ones, twos, fours, zero, zero, zero]) {
            (*total, carry) = full_add::<S>(*total, bit, carry);
        }
        census.tightest[digit] = twos | fours;
        census.open |= twos | fours;
        three[digit] = twos & !fours;
        two[digit] = three[digit] & !ones;
        any_two |= two[digit];
        any_three |= three[digit];
    }
    for digit in 0..9 {
        census.tightest[digit] &= two[digit] | (!any_two & (three[digit] | !any_three));
    }
    census
}

impl<S: Simd> Block<S> {
    /// Splits each open lane in two: `self` puts a digit in one triad, and `other` keeps it out.
    #[inline(never)]
    pub(super) fn branch(&mut self, other: &mut Self) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let zero = self.zero();
                other.planes_mut().copy_from_slice(self.planes());
                let (taken, refused) = (self.parts().0, other.parts().0);
                let (mut fewest, mut leads, mut tightest) = ([!zero; 6], [zero; 6], [[zero; 9]; 6]);
                for (index, band) in taken.as_chunks::<6>().0.iter().enumerate() {
                    let census = census::<S>(band, zero);
                    let mut below = zero;
                    for (total, fewest) in census.total.into_iter().zip(fewest) {
                        below = (!total & fewest) | (below & !(total ^ fewest));
                    }
                    leads[index] = below & census.open;
                    tightest[index] = census.tightest;
                    for (total, fewest) in census.total.into_iter().zip(&mut fewest) {
                        *fewest ^= leads[index] & (*fewest ^ total);
                    }
                }
                // The last band to take the lead keeps it.
                let mut split = zero;
                for band in (0..6).rev() {
                    for digit in 0..9 {
                        let mut chosen = leads[band] & tightest[band][digit] & !split;
                        split |= chosen;
                        // Two boxes settle a layout, so one of the first two is undecided.
                        for place in 0..2 {
                            let seat = Seat::new(band, place);
                            let lines = seat.lines::<S>(taken, digit);
                            let here = chosen & several(lines);
                            chosen &= !here;
                            let (first, second) = (here & lines[0], here & !lines[0]);
                            seat.restrict::<S>(taken, digit, [!second, !first, !here]);
                            seat.restrict::<S>(refused, digit, [!first, !second, !zero]);
                        }
                    }
                }
            },
        );
    }
}
