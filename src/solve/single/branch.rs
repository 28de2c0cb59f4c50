//! Where `single` guesses: in the band with the fewest layouts left, on the digit with the fewest.

use super::board::{Board, Boxes, lane, neighbour};
use super::suspects::{Choice, Suspects};
use crate::solve::band::{LAYOUTS, count_layouts, several, triads};
use fearless_simd::{Bytes, prelude::*};

/// A box in each band, no two alike, so that one vector can hold a figure for all six: across, then down.
const ENVOYS: [usize; 6] = [0, 4, 8, 3, 7, 2];
const ACROSS: [u16; 16] = [!0, 0, 0, 0, 0, !0, 0, 0, 0, 0, !0, 0, 0, 0, 0, 0];
/// The lanes of each band's boxes.
const BAND_LANES: [u64; 6] = [0x007, 0x070, 0x700, 0x111, 0x222, 0x444];

impl<S: Simd> Board<S> {
    /// The most constrained digit that is open, unless there are suspects. The board has been propagated, and is open.
    #[inline(always)]
    pub(super) fn choose(&self, suspects: &Suspects) -> Choice {
        let simd = self.cells[0].simd;
        let (zero, across) = (Boxes::splat(simd, 0), Boxes::simd_from(simd, ACROSS));
        let [rows, columns] = triads(&self.cells);
        let mut lines = [[zero; 3]; 3];
        for (line, (row, column)) in rows.into_iter().zip(columns).enumerate() {
            lines[0][line] = (across & row) | (!across & column);
            lines[1][line] = (across & neighbour::<S, 1>(row, 0)) | (!across & neighbour::<S, 1>(column, 1));
            lines[2][line] = (across & neighbour::<S, 2>(row, 0)) | (!across & neighbour::<S, 2>(column, 1));
        }
        let mut layouts = [zero; 6];
        for (digits, [first, second, third]) in layouts.iter_mut().zip(LAYOUTS) {
            *digits = lines[0][first] & lines[1][second] & lines[2][third];
        }
        let [ones, twos, fours] = count_layouts(layouts);
        let total = ones.count_ones() + (twos.count_ones() << 1) + (fours.count_ones() << 2);
        let (open, over_two, over_three) = (twos | fours, (twos & ones) | fours, fours);
        if suspects.are_named() {
            let [open, over_two, over_three, total] = [*open, *over_two, *over_three, *total];
            return suspects.worst(|Choice { band, digit }| {
                let has = |digits: [u16; 16]| digits[lane(ENVOYS[band])] >> digit & 1;
                // Four layouts or more count as five.
                has(open) * (2 + has(over_two) + 2 * has(over_three)) * (total[lane(ENVOYS[band])] - 8)
            });
        }
        // A finished band has nine layouts, one for each digit, and wraps round to the highest rank.
        let ranks = (total - 10) << 3;
        let mut best = u16::MAX;
        for (band, envoy) in ENVOYS.into_iter().enumerate() {
            best = best.min(ranks[lane(envoy)] | band as u16);
        }
        let band = usize::from(best & 7);
        let envoy = lane(ENVOYS[band]);
        let by_count = [open[envoy] & !over_two[envoy], open[envoy] & !over_three[envoy], open[envoy]];
        let digits = u64::from(by_count[0]) | u64::from(by_count[1]) << 16 | u64::from(by_count[2]) << 32;
        Choice { band, digit: digits.trailing_zeros() as usize % 16 }
    }

    /// Keeps the chosen digit out of the first triad that it may or may not take, and returns the board where it
    /// does take it.
    #[inline(always)]
    pub(super) fn split(&mut self, Choice { band, digit }: Choice) -> Self {
        let (simd, digit) = (self.cells[0].simd, 1u16 << digit);
        let [rows, columns] = triads(&self.cells);
        let lines = if band < 3 { rows } else { columns };
        let undecided = (several(lines) & digit).simd_eq(digit).to_bitmask() & BAND_LANES[band];
        let lanes = Boxes::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let here = lanes.simd_eq(undecided.trailing_zeros() as u16).to_vector().bitcast::<Boxes<S>>() & digit;
        let chosen = [here & lines[0], here & !lines[0], Boxes::splat(simd, 0)];
        let mut taken = *self;
        for position in 0..9 {
            let chosen = if band < 3 { chosen[position / 3] } else { chosen[position % 3] };
            taken.cells[position] &= !here | chosen;
            self.cells[position] &= !chosen;
        }
        taken
    }
}
