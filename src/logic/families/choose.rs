//! Choosing a few masks that have few bits between them: the search behind subsets, fish and their kin.

use crate::board::ones;
use crate::logic::sets::count;

/// For each size and each mask, 1 if the mask has at least two bits, and no more than that size.
static FITS: [[u8; 512]; 10] = {
    let (mut table, mut index) = ([[0; 512]; 10], 0usize);
    while index < 10 * 512 {
        let (size, bits) = (index / 512, (index % 512).count_ones() as usize);
        table[size][index % 512] = (2 <= bits && bits <= size) as u8;
        index += 1;
    }
    table
};

/// A search for `picks` of nine masks, each of two bits or more, that with `seed` have exactly `size` bits in all.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub picks: usize,
    pub size: usize,
    pub seed: u16,
}

impl Choice {
    /// `size` masks that have `size` bits in all.
    pub fn tight(size: usize) -> Self {
        Self { picks: size, size, seed: 0 }
    }

    /// Offers `accept` each choice, as a mask of the masks chosen and their union, until it gives something.
    /// Choices come in rising order of that first mask: 12, 13, 23, 14, 24, 34 and so on.
    #[inline(always)]
    pub fn find<T>(self, masks: &[u16; 9], mut accept: impl FnMut(u16, u16) -> Option<T>) -> Option<T> {
        if self.picks == 0 {
            return if count(self.seed) == self.size { accept(0, self.seed) } else { None };
        }
        let pool = self.fitting(masks, 0);
        if count(pool) < self.picks { None } else { self.extend(masks, pool, 0, &mut accept) }
    }

    /// A bit for each of the masks that fits, together with `seed`.
    #[inline(always)]
    fn fitting(self, masks: &[u16; 9], seed: u16) -> u16 {
        let fits = &FITS[self.size];
        masks.iter().rfold(0, |pool, mask| 2 * pool + u16::from(fits[usize::from(seed | mask) % 512]))
    }

    /// Picks the highest of the masks still to be chosen from `pool`, which holds enough.
    fn extend<T>(
        self,
        masks: &[u16; 9],
        pool: u16,
        chosen: u16,
        accept: &mut impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        ones(pool).skip(self.picks - 1).find_map(|highest| {
            let (seed, chosen) = (self.seed | masks[highest], chosen | 1 << highest);
            if self.picks == 1 {
                return if count(seed) == self.size { accept(chosen, seed) } else { None };
            }
            let rest = Self { picks: self.picks - 1, seed, ..self };
            let pool = pool & ((1 << highest) - 1) & self.fitting(masks, seed);
            if count(pool) < rest.picks { None } else { rest.extend(masks, pool, chosen, accept) }
        })
    }
}
