//! The way out of a search that goes round in circles.
//!
//! A sparse board can hide a small contradiction in one corner, and the usual choice then tries every filling of
//! the other corners first: billions of them. So when dead ends pile up with no solution between them, the digits
//! that last led to one are tried first, and the contradiction is met at once under each irrelevant guess. This is
//! conflict ordering search (Gay, Hartert, Lecoutre and Schaus, 2015). It only reorders, so no solution is lost.

use super::branch::Choice;

/// Dead ends in a row that are no cause for alarm. The hardest puzzles average about 60.
const PATIENCE: u32 = 400;

pub(super) struct Suspects {
    dead_ends: u32,
    /// Each digit of each band at most once, the latest to fail first.
    choices: [Choice; 6 * 9],
    len: usize,
}

impl Suspects {
    pub(super) const NONE: Self = Self { dead_ends: 0, choices: [Choice::NONE; 6 * 9], len: 0 };

    #[inline(always)]
    pub(super) fn latest_first(&self) -> &[Choice] {
        &self.choices[..self.len]
    }

    /// Notes that a split on `choice` led straight to a dead end.
    #[inline(always)]
    pub(super) fn blame(&mut self, choice: Choice) {
        if self.dead_ends < PATIENCE {
            self.dead_ends += 1;
            return;
        }
        let place = self.latest_first().iter().position(|&known| known == choice).unwrap_or(self.len);
        self.len = self.len.max(place + 1);
        self.choices.copy_within(..place, 1);
        self.choices[0] = choice;
    }

    /// A solution shows that the search is getting somewhere.
    #[inline(always)]
    pub(super) fn acquit(&mut self) {
        (self.dead_ends, self.len) = (0, 0);
    }
}
