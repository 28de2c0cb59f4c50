//! What the search knows of each puzzle.

use super::pool::Owner;
use crate::board::Grid;
use crate::solve::{Count, Verdict};

/// Splits that a puzzle may use without finding a solution. The hardest known puzzles average under a hundred.
const SHARE: u64 = 2048;
/// A count with a high limit fills every lane on its way down to the first solution, and gets that much more.
const DESCENT: u64 = 1 << 16;
/// Splits that each solution earns back.
const REWARD: u32 = 64;

pub(super) struct Tallies<'a> {
    found: Vec<u64>,
    /// Splits left to each puzzle: none once it has reached the limit. Zero stays zero, since nodes have been dropped.
    credit: Vec<u32>,
    limit: u64,
    share: u32,
    verdicts: Option<&'a mut [Verdict]>,
}

impl<'a> Tallies<'a> {
    pub(super) fn new(puzzles: usize, limit: u64, verdicts: Option<&'a mut [Verdict]>) -> Self {
        let share = (SHARE + limit.min(DESCENT)) as u32;
        Self { found: vec![0; puzzles], credit: vec![share; puzzles], limit, share, verdicts }
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    pub(super) fn wants_grids(&self) -> bool {
        self.verdicts.is_some()
    }

    /// How many more solutions of this puzzle are worth finding.
    pub(super) fn missing(&self, owner: Owner) -> u64 {
        if self.credit[owner as usize] == 0 { 0 } else { self.limit.saturating_sub(self.found[owner as usize]) }
    }

    /// Charges each owner `splits`, and returns a bit for each whose node is still wanted.
    #[inline(always)]
    pub(super) fn admit(&mut self, owners: &[Owner], splits: u32) -> u64 {
        let (credits, mut wanted) = (self.credit.as_mut_slice(), 0);
        for &owner in owners.iter().rev() {
            let credit = &mut credits[owner as usize];
            *credit = credit.saturating_sub(splits);
            wanted = wanted * 2 + u64::from(*credit != 0);
        }
        wanted
    }

    /// Counts a solution. It is fetched only if grids are wanted.
    #[inline(always)]
    pub(super) fn record(&mut self, owner: Owner, solution: impl FnOnce() -> Grid) {
        let (found, credit) = (&mut self.found[owner as usize], &mut self.credit[owner as usize]);
        *found += 1;
        *credit = if *credit == 0 || *found >= self.limit { 0 } else { self.share.min(*credit + REWARD) };
        if let Some(verdicts) = &mut self.verdicts {
            verdicts[owner as usize].set_unique(&solution());
        }
    }

    /// Notes that nodes of any puzzle may have been dropped.
    pub(super) fn abandon(&mut self) {
        self.credit.fill(0);
    }

    pub(super) fn into_counts(self) -> Counts {
        Counts { found: self.found, credit: self.credit, limit: self.limit }
    }
}

/// Each puzzle's count, or `None` if it used up its share first.
pub(in crate::solve) struct Counts {
    found: Vec<u64>,
    credit: Vec<u32>,
    limit: u64,
}

impl Counts {
    pub(in crate::solve) fn all(self) -> impl Iterator<Item = Option<Count>> {
        self.found.into_iter().zip(self.credit).map(move |(found, credit)| count(found, credit, self.limit))
    }

    /// Those that are not `Exactly(1)`, each with its place. In most batches there are none.
    pub(in crate::solve) fn improper(&self) -> impl Iterator<Item = (usize, Option<Count>)> {
        let tallies = self.found.iter().zip(&self.credit).enumerate();
        let improper = tallies.filter(|&(_, (&found, &credit))| found != 1 || credit == 0);
        improper.map(|(place, (&found, &credit))| (place, count(found, credit, self.limit)))
    }
}

#[inline(always)]
fn count(found: u64, credit: u32, limit: u64) -> Option<Count> {
    match credit {
        _ if found >= limit => Some(Count::AtLeast(limit)),
        0 => None,
        _ => Some(Count::Exactly(found)),
    }
}
