//! When a search had better start again.

/// The nodes of a first try under constraints. Most such boards take fewer, and never pay for what their rules imply.
const FIRST_TRY: u64 = 40;
/// The nodes between two looks at a search, to begin with. The generator's own searches are no longer than this, so
/// that its banks do not depend on what happens here.
const INTERVAL: u64 = 1000;
/// A search that has not come back to fewer guesses than this for a while is probably under a poor one.
const DEEP: usize = 8;

pub struct Pace {
    /// Whether the next start would have more to go on.
    is_first_try: bool,
    interval: u64,
    left: u64,
    shallowest: usize,
}

impl Pace {
    pub fn new(has_constraints: bool, has_implications: bool) -> Self {
        let left = if has_constraints { FIRST_TRY } else { INTERVAL };
        Self { is_first_try: has_implications, interval: INTERVAL, left, shallowest: usize::MAX }
    }

    /// Counts a node that is under `depth` guesses. The intervals grow, so that some start has time to finish.
    #[inline(always)]
    pub fn is_stuck(&mut self, depth: usize) -> bool {
        if self.left > 0 {
            self.left -= 1;
            if self.left < self.interval / 2 {
                self.shallowest = self.shallowest.min(depth);
            }
            return false;
        }
        let is_stuck = std::mem::take(&mut self.is_first_try) || self.shallowest >= DEEP;
        self.interval = self.interval.saturating_add(if is_stuck { self.interval / 4 } else { self.interval });
        (self.left, self.shallowest) = (self.interval, usize::MAX);
        is_stuck
    }
}
