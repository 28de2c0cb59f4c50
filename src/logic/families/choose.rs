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
    pub fn find<T>(self, masks: &[u16; 9], mut accept: impl FnMut(u16, u16) -> Option<T>) -> Option<T> {
        let fits = |index: usize| u16::from((2..=self.size).contains(&count(masks[index]))) << index;
        self.extend(masks, (0..9).map(fits).sum(), 0, &mut accept)
    }

    fn extend<T>(
        self,
        masks: &[u16; 9],
        mut pool: u16,
        chosen: u16,
        accept: &mut impl FnMut(u16, u16) -> Option<T>,
    ) -> Option<T> {
        if self.picks == 0 {
            return if count(self.seed) == self.size { accept(chosen, self.seed) } else { None };
        }
        if count(pool) < self.picks {
            return None;
        }
        // The highest pick is made first, so it must leave enough below it.
        let below = pool;
        (1..self.picks).for_each(|_| pool &= pool - 1);
        ones(pool).find_map(|highest| {
            let seed = self.seed | masks[highest];
            if count(seed) > self.size {
                return None;
            }
            let rest = Self { picks: self.picks - 1, seed, ..self };
            rest.extend(masks, below & ((1 << highest) - 1), chosen | 1 << highest, accept)
        })
    }
}
