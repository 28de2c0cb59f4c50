//! The way out of a search that goes round in circles.
//!
//! A sparse board can hide a small contradiction in one corner, and the usual choice then tries every filling of
//! the other corners first: billions of them. So when dead ends pile up with no solution between them, the digits
//! that lately led to one are tried first, and the contradiction is met at once under each irrelevant guess. SAT
//! solvers choose their variables the same way. It only reorders the search, so no solution is lost.

/// A digit of a band.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub band: usize,
    /// From 0.
    pub digit: usize,
}

/// Dead ends in a row that are no cause for alarm. The hardest puzzles average about 60.
const PATIENCE: u32 = 400;
/// What is left of each suspicion after one more dead end.
const FADE: f32 = 2.0 / 3.0;
/// Above zero, so that among the blameless the most constrained still wins.
const BLAMELESS: f32 = 1e-25;

#[derive(Default)]
pub(super) struct Suspects {
    dead_ends: u32,
    /// `[band][digit]`, once patience has run out. Products and quotients of floats are the same on every processor.
    suspicion: Option<[[f32; 9]; 6]>,
}

impl Suspects {
    /// Notes that a split on `choice` led straight to a dead end.
    #[inline(always)]
    pub(super) fn blame(&mut self, choice: Choice) {
        if self.dead_ends < PATIENCE {
            self.dead_ends += 1;
            return;
        }
        let suspicion = self.suspicion.get_or_insert([[BLAMELESS; 9]; 6]);
        suspicion.as_flattened_mut().iter_mut().for_each(|weight| *weight = BLAMELESS.max(*weight * FADE));
        suspicion[choice.band][choice.digit] += 1.0;
    }

    /// A solution shows that the search is getting somewhere.
    #[inline(always)]
    pub(super) fn acquit(&mut self) {
        *self = Self::default();
    }

    #[inline(always)]
    pub(super) fn are_named(&self) -> bool {
        self.suspicion.is_some()
    }

    /// The most suspect choice, weighed against its `freedom`, which is zero for a digit that is not open.
    #[cold]
    pub(super) fn worst(&self, freedom: impl Fn(Choice) -> u16) -> Choice {
        let (mut worst, mut most) = (Choice::default(), 0.0);
        for (band, digits) in self.suspicion.iter().flatten().enumerate() {
            for (digit, suspicion) in digits.iter().enumerate() {
                let freedom = f32::from(freedom(Choice { band, digit }));
                if freedom > 0.0 && suspicion / (freedom * freedom) > most {
                    (worst, most) = (Choice { band, digit }, suspicion / (freedom * freedom));
                }
            }
        }
        worst
    }
}
