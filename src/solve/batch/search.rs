//! Which nodes meet in a block.
//!
//! A block of nodes is split in two, and both halves are settled. Of each pair, one open child joins the *leaders*,
//! and a second joins the *siblings*. Leaders go first, then fresh puzzles, and siblings last. So each puzzle is
//! searched depth first in one lane, and one with many solutions meets them before it can spread over the others.
//! Both pools are stacks, and fresh puzzles wait while the siblings are many, which bounds the memory.

use super::block::Block;
use super::plane::Plane;
use super::pool::{self, Owner, Pool};
use super::sweep::Patience;
use super::tally::Tallies;
use super::transpose::{Nibbles, to_board, transpose};
use crate::board::{Candidates, Grid, Puzzle};
use crate::solve::level::Level;
use crate::solve::vectors::Vectors;
use crate::solve::{Ban, Interrupt, single};
use std::ops::ControlFlow;

/// Siblings beyond which no fresh puzzle is loaded.
const MANY_SIBLINGS: usize = 4096;
/// The last few nodes are quicker done one by one than in a block that is mostly empty.
const FEW_NODES: usize = 16;
/// If only one fresh puzzle in this many stays open, loading those once more is quicker than packing them.
const FEW_OPEN: usize = 16;
/// Under a higher limit, a few nodes may hold enough solutions to fill many blocks.
pub(in crate::solve) const FEW_SOLUTIONS: u64 = 1000;

pub(super) struct Search<'a, 'b, V: Vectors> {
    level: Level,
    vectors: V,
    puzzles: &'a [Puzzle],
    bans: &'a [Ban],
    patience: Patience,
    tallies: &'a mut Tallies<'b>,
    interrupt: &'a Interrupt,
    leaders: Pool<V>,
    siblings: Pool<V>,
    /// The puzzle in each lane.
    owners: Vec<Owner>,
    nibbles: Box<Nibbles<V>>,
    slabs: Vec<Plane<V>>,
}

impl<'a, 'b, V: Vectors> Search<'a, 'b, V> {
    pub(super) fn new(
        level: Level,
        block: &Block<V>,
        puzzles: &'a [Puzzle],
        bans: &'a [Ban],
        patience: Patience,
        tallies: &'a mut Tallies<'b>,
        interrupt: &'a Interrupt,
    ) -> Self {
        Self {
            level,
            vectors: block.vectors,
            puzzles,
            bans,
            patience,
            tallies,
            interrupt,
            leaders: Pool::new(block),
            siblings: Pool::new(block),
            owners: vec![0; V::LANES],
            nibbles: Box::new([[block.zero(); 81]; 4]),
            slabs: block.planes().to_vec(),
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, mut left: Block<V>, mut fresh: Vec<Owner>) {
        let mut right = Block::new(self.vectors, left.planes().len());
        let (puzzles, mut loaded) = (fresh.len(), 0);
        let few = if self.tallies.limit() <= FEW_SOLUTIONS { FEW_NODES } else { 0 };
        while !self.interrupt.is_raised() {
            let has_room = self.leaders.len() < V::LANES;
            let live = if has_room && self.siblings.len() < MANY_SIBLINGS && loaded < fresh.len() {
                let places = loaded..fresh.len().min(loaded + V::LANES);
                loaded = places.end;
                let live = self.load(&mut left, &fresh[places.clone()]);
                if self.bans.is_empty() {
                    let open = self.settle(&mut left, live);
                    let may_postpone = places.end <= puzzles && puzzles > V::LANES;
                    if may_postpone && open.count() * FEW_OPEN <= V::LANES {
                        (0..V::WORDS).for_each(|word| fresh.extend(open.lanes_in(word).map(|lane| self.owners[lane])));
                    } else {
                        self.leaders.push_block(&left, &mut self.slabs, &self.owners, open);
                    }
                    continue;
                }
                left.branch_around(&mut right, fresh[places].iter().map(|&owner| self.bans[owner as usize]));
                live
            } else if has_room && self.siblings.len() > 0 {
                self.siblings.pop(1, |slab, owners| self.leaders.push(slab, owners, self.tallies.admit(owners, 0)));
                continue;
            } else if self.leaders.len() > few {
                let children_fit = self.leaders.len() <= V::LANES / 2;
                let live = self.pop_leaders(&mut left);
                left.branch(&mut right);
                if children_fit {
                    let live = self.join_children(&mut left, &right, live);
                    let open = self.settle(&mut left, live);
                    self.leaders.push_block(&left, &mut self.slabs, &self.owners, open);
                    continue;
                }
                live
            } else {
                return self.finish_singly();
            };
            self.settle_children(&mut left, &mut right, live);
        }
    }

    /// Fills a block with fresh puzzles, and returns their lanes.
    #[inline(always)]
    fn load(&mut self, block: &mut Block<V>, owners: &[Owner]) -> Plane<V> {
        self.owners[..owners.len()].copy_from_slice(owners);
        block.load(self.puzzles, owners, &mut self.nibbles);
        Plane::first(self.vectors, owners.len())
    }

    /// Fills a block with the newest leaders, and returns the lanes of those that are still wanted.
    #[inline(always)]
    fn pop_leaders(&mut self, block: &mut Block<V>) -> Plane<V> {
        let mut live = block.zero();
        self.leaders.pop(
            V::WORDS,
            #[inline(always)]
            |slabs, owners| {
                block.read_slabs(slabs);
                self.owners[..owners.len()].copy_from_slice(owners);
                for (word, owners) in owners.chunks(64).enumerate() {
                    live[word] = self.tallies.admit(owners, 1);
                }
            },
        );
        live
    }

    /// Moves the children in the first half of `right` in among those of `left`, and returns the lanes of both. One block
    /// takes half as long to settle as two.
    #[inline(always)]
    fn join_children(&mut self, left: &mut Block<V>, right: &Block<V>, live: Plane<V>) -> Plane<V> {
        for (left, &right) in left.planes_mut().iter_mut().zip(right.planes()) {
            *left = left.interleave(right).0;
        }
        for word in (1..V::WORDS).rev() {
            self.owners.copy_within(word / 2 * 64..(word / 2 + 1) * 64, word * 64);
        }
        live.interleave(live).0
    }

    /// Settles a block, records its solutions, and returns the lanes that are still open.
    #[inline(always)]
    fn settle(&mut self, block: &mut Block<V>, live: Plane<V>) -> Plane<V> {
        let (open, closed) = block.settle(live, self.patience);
        self.record(block, closed);
        open
    }

    #[inline(always)]
    fn settle_children(&mut self, left: &mut Block<V>, right: &mut Block<V>, live: Plane<V>) {
        let ((left_open, left_closed), (right_open, right_closed)) =
            (left.settle(live, self.patience), right.settle(live, self.patience));
        // Reading a block costs the same for one lane as for all, so closed lanes gather on the right if they can.
        let swapped = (left_closed & !right_closed) | (right_open & !left_open);
        for (left, right) in left.planes_mut().iter_mut().zip(right.planes_mut()) {
            let difference = (*left ^ *right) & swapped;
            (*left, *right) = (*left ^ difference, *right ^ difference);
        }
        let solved = self.record(right, left_closed | right_closed);
        let both_closed = left_closed & right_closed;
        self.record(left, if self.tallies.limit() == 1 { both_closed & !solved } else { both_closed });
        self.leaders.push_block(left, &mut self.slabs, &self.owners, left_open | right_open);
        self.siblings.push_block(right, &mut self.slabs, &self.owners, left_open & right_open);
    }

    /// Records the solutions among the `closed` lanes of a block, and returns their lanes.
    #[inline(never)]
    fn record(&mut self, block: &mut Block<V>, closed: Plane<V>) -> Plane<V> {
        self.vectors.vectorize(
            #[inline(always)]
            || {
                if closed.count() == 0 {
                    return closed;
                }
                let solved = closed & block.read_digits(&mut self.nibbles);
                if self.tallies.wants_grids() && solved.count() > 0 {
                    transpose(self.vectors, &mut self.nibbles);
                }
                let (vectors, packed, owners, tallies) =
                    (self.vectors, &*self.nibbles, &self.owners[..], &mut *self.tallies);
                for word in 0..V::WORDS {
                    for lane in solved.lanes_in(word) {
                        tallies.record(
                            owners[lane],
                            #[inline(always)]
                            || to_board(vectors, packed, lane),
                        );
                    }
                }
                solved
            },
        )
    }

    fn finish_singly(&mut self) {
        if self.leaders.len() == 0 {
            return;
        }
        self.leaders.pop(1, |slab, owners| {
            let layouts = pool::layouts(slab);
            for (lane, &owner) in owners.iter().enumerate() {
                let (node, start) = (pool::candidates(&layouts, lane), self.puzzles[owner as usize].candidates());
                let (node, missing) =
                    (Candidates::from_fn(|cell| node[cell] & start[cell]), self.tallies.missing(owner));
                let mut record = |solution: &Grid| {
                    self.tallies.record(owner, || *solution);
                    ControlFlow::Continue(())
                };
                single::search(self.level, self.interrupt, &node, missing, Some(&mut record));
            }
        });
    }
}
