//! Choosing a few masks that have few bits between them: the search behind subsets, fish and their kin.

use crate::logic::sets::{count, ones};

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
        let fits = |index: usize| u16::from((2..=self.size).contains(&count(masks[index]))) << index;
        let pool = (0..9).map(fits).sum();
        if count(pool) < self.picks { None } else { self.extend(masks, pool, 0, &mut accept) }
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
            let fits = |index: usize| u16::from(count(seed | masks[index]) <= self.size) << index;
            let (rest, pool) =
                (Self { picks: self.picks - 1, seed, ..self }, ones(pool & ((1 << highest) - 1)).map(fits).sum());
            if count(pool) < rest.picks { None } else { rest.extend(masks, pool, chosen, accept) }
        })
    }
}
