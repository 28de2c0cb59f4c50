//! Whether one solver is slower than another by more than a limit, beyond the noise.
//!
//! Each turn gives a ratio of two times that were taken side by side. The sign test bounds the median of those ratios
//! and assumes nothing of the noise, which on a busy machine is far from normal: a run that is held up for a minute
//! counts no more than one that is held up for a moment.

use super::times::Times;
use serde::Serialize;

/// The chance that the true ratio lies beyond one of its bounds. Fewer than seven turns give no bounds.
const RISK: f64 = 0.01;
/// A run that uses the processor for less than this share of its time mostly waits, so its processor time says nothing.
const BUSY_SHARE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Within,
    Slower,
    Unsure,
}

/// The median of some ratios.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Ratio {
    pub(super) median: f64,
    pub(super) bounds: Option<[f64; 2]>,
}

impl Ratio {
    fn of(ratios: impl Iterator<Item = f64>) -> Self {
        let mut ratios: Vec<_> = ratios.collect();
        ratios.sort_unstable_by(f64::total_cmp);
        let bounds = outliers(ratios.len()).map(|outliers| [ratios[outliers], ratios[ratios.len() - 1 - outliers]]);
        Self { median: median(&ratios), bounds }
    }

    fn is_above(self, limit: f64) -> bool {
        self.bounds.is_some_and(|[low, _]| low > limit)
    }
}

/// Zero if there is nothing.
pub(super) fn median(sorted: &[f64]) -> f64 {
    if sorted.is_empty() { 0.0 } else { sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]) }
}

/// The greatest `k` such that `k` heads or fewer in `count` tosses of a coin are no likelier than [`RISK`].
fn outliers(count: usize) -> Option<usize> {
    let (mut log_chance, mut so_far) = (count as f64 * 0.5f64.ln(), 0.0);
    for heads in 0..count {
        so_far += log_chance.exp();
        if so_far > RISK {
            return heads.checked_sub(1);
        }
        log_chance += ((count - heads) as f64 / (heads + 1) as f64).ln();
    }
    None
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Gate {
    pub(super) outcome: Outcome,
    pub(super) limit: f64,
    pub(super) turns: usize,
    /// Of the time that passed.
    pub(super) slowdown: Ratio,
    pub(super) processor_slowdown: Option<Ratio>,
}

impl Gate {
    /// Each pair is a turn: the solver's times, and the baseline's.
    pub(super) fn judge(pairs: &[[Times; 2]], limit: f64) -> Self {
        let slowdown = Ratio::of(pairs.iter().map(|[own, base]| own.wall.div_duration_f64(base.wall)));
        let is_busy = |times: &Times| times.processor > times.wall.mul_f64(BUSY_SHARE);
        let busy_pairs = pairs.iter().filter(|pair| pair.iter().all(is_busy)).count();
        let processor_slowdown = (busy_pairs * 2 > pairs.len())
            .then(|| Ratio::of(pairs.iter().map(|[own, base]| own.processor.div_duration_f64(base.processor))));
        // Processor time settles what the noise leaves open. Alone it would fail a solver for using more threads.
        let is_confirmed = slowdown.median > limit && processor_slowdown.is_some_and(|ratio| ratio.is_above(limit));
        let outcome = match slowdown.bounds {
            _ if slowdown.is_above(limit) || is_confirmed => Outcome::Slower,
            Some([_, high]) if high <= limit => Outcome::Within,
            _ => Outcome::Unsure,
        };
        Self { outcome, limit, turns: pairs.len(), slowdown, processor_slowdown }
    }

    pub(crate) fn is_unsure(&self) -> bool {
        self.outcome == Outcome::Unsure
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};
    use std::time::Duration;

    fn times(wall: f64, processor: f64) -> Times {
        Times { wall: Duration::from_secs_f64(wall), processor: Duration::from_secs_f64(processor) }
    }

    /// Against a baseline that takes a second by both clocks.
    fn outcome(walls: &[f64], processor: f64) -> Outcome {
        let pairs: Vec<_> = walls.iter().map(|&wall| [times(wall, processor), times(1.0, 1.0)]).collect();
        Gate::judge(&pairs, 1.2).outcome
    }

    #[test]
    fn the_bounds_are_those_of_the_sign_test() {
        // Sums of binomial coefficients: 1/128, 12/2048, 106/16384 and 6196/2^20 are under 1%, and the next are over.
        let expected = [None, None, Some(0), Some(0), Some(1), Some(2), Some(4)];
        assert_eq!([0, 6, 7, 10, 11, 14, 20].map(outliers), expected);
    }

    #[test]
    fn only_a_steady_slowdown_fails() {
        assert_eq!(outcome(&[1.5; 7], 1.5), Outcome::Slower);
        assert_eq!(outcome(&[1.5; 6], 1.5), Outcome::Unsure);
        assert_eq!(outcome(&[1.1; 7], 1.1), Outcome::Within);
        assert_eq!(outcome(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 90.0], 1.0), Outcome::Within);
    }

    #[test]
    fn processor_time_only_settles_a_doubt() {
        let noisy = [0.7, 1.1, 1.4, 1.5, 1.6, 2.0, 3.0];
        assert_eq!((outcome(&noisy, 1.5), outcome(&noisy, 1.0)), (Outcome::Slower, Outcome::Unsure));
        assert_eq!(outcome(&[0.6; 7], 2.0), Outcome::Within, "more threads");
        assert_eq!(outcome(&[1.5; 7], 0.0), Outcome::Slower, "waiting");
    }

    #[test]
    fn noise_neither_fails_an_equal_nor_hides_a_slowdown() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        // Each run has from a third of a core to a whole one, and the core's own speed varies too.
        let mut run = |work: f64| {
            let processor = work * random.random_range(1.0..1.2);
            times(processor * random.random_range(1.0..3.0), processor)
        };
        for (work, should_fail) in [(1.0, false), (1.5, true)] {
            let mut is_mistaken = || {
                let mut pairs = Vec::new();
                while pairs.len() < 40 && Gate::judge(&pairs, 1.2).is_unsure() {
                    pairs.push([run(work), run(1.0)]);
                }
                (Gate::judge(&pairs, 1.2).outcome == Outcome::Slower) != should_fail
            };
            let mistakes = (0..1000).filter(|_| is_mistaken()).count();
            assert!(mistakes <= 5, "{mistakes} in 1,000 at {work}");
        }
    }
}
