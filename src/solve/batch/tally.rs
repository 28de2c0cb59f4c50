//! What the search knows of each puzzle.

use super::pool::Owner;
use crate::board::Grid;
use crate::solve::Count;

/// Splits that a puzzle may use without finding a solution. The hardest known puzzles need about a quarter of it.
const SHARE: u64 = 2048;
/// A count with a high limit fills every lane on its way down to the first solution, and gets that much more.
const DESCENT: u64 = 1 << 16;
/// Splits that each solution earns back.
const REWARD: u32 = 64;

/// Takes a puzzle's number and one of its solutions.
pub(in crate::solve) type Sink<'a> = &'a mut dyn FnMut(usize, &Grid);

#[derive(Clone, Copy)]
struct Tally {
    found: u64,
    /// Once this is zero it stays so, because some of the puzzle's nodes have been dropped.
    credit: u32,
}

pub(super) struct Tallies<'a> {
    tallies: Vec<Tally>,
    limit: u64,
    share: u32,
    sink: Option<Sink<'a>>,
}

impl<'a> Tallies<'a> {
    pub(super) fn new(puzzles: usize, limit: u64, sink: Option<Sink<'a>>) -> Self {
        let share = (SHARE + limit.min(DESCENT)) as u32;
        Self { tallies: vec![Tally { found: 0, credit: share }; puzzles], limit, share, sink }
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    pub(super) fn wants_grids(&self) -> bool {
        self.sink.is_some()
    }

    /// How many more solutions of this puzzle are worth finding.
    #[inline(always)]
    pub(super) fn missing(&self, owner: Owner) -> u64 {
        let tally = self.tallies[owner as usize];
        if tally.credit == 0 { 0 } else { self.limit.saturating_sub(tally.found) }
    }

    /// Charges each owner `splits`, and returns a bit for each whose node is still wanted.
    #[inline(always)]
    pub(super) fn admit(&mut self, owners: &[Owner], splits: u32) -> u64 {
        let mut wanted = 0;
        for &owner in owners.iter().rev() {
            let tally = &mut self.tallies[owner as usize];
            tally.credit = tally.credit.saturating_sub(splits);
            wanted = wanted << 1 | u64::from((tally.credit != 0) & (tally.found < self.limit));
        }
        wanted
    }

    /// Counts a solution. It need only be given if grids are wanted.
    #[inline(always)]
    pub(super) fn record(&mut self, owner: Owner, solution: Option<&Grid>) {
        let tally = &mut self.tallies[owner as usize];
        tally.found += 1;
        if tally.credit != 0 {
            tally.credit = self.share.min(tally.credit + REWARD);
        }
        if let (Some(sink), Some(solution)) = (&mut self.sink, solution) {
            sink(owner as usize, solution);
        }
    }

    /// Each puzzle's count, or `None` if it used up its share first.
    pub(super) fn into_counts(self) -> Vec<Option<Count>> {
        let count = |tally: Tally| match tally {
            Tally { found, .. } if found >= self.limit => Some(Count::AtLeast(self.limit)),
            Tally { credit: 0, .. } => None,
            Tally { found, .. } => Some(Count::Exactly(found)),
        };
        self.tallies.into_iter().map(count).collect()
    }
}
