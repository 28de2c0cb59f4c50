//! Which nodes meet in a block.
//!
//! A block of nodes is split in two, and both halves are settled. Of each pair, one open child joins the *leaders*,
//! and a second joins the *siblings*. Leaders go first, then fresh puzzles, and siblings last. So each puzzle is
//! searched depth first in one lane, and one with many solutions meets them before it can spread over the others.
//! Both pools are stacks, and fresh puzzles wait while the siblings are many, which bounds the memory.

use super::block::{Block, ones};
use super::plane::Plane;
use super::pool::{self, Owner, Pool};
use super::tally::Tallies;
use super::transpose::{Nibbles, to_board, to_boards, trade_bits};
use crate::board::{Candidates, Grid, Puzzle};
use crate::solve::level::Level;
use crate::solve::vectors::Vectors;
use crate::solve::{Ban, Interrupt, single};
use std::ops::ControlFlow;

/// Siblings beyond which no fresh puzzle is loaded.
const MANY_SIBLINGS: usize = 4096;
/// The last few nodes are quicker done one by one than in a block that is mostly empty.
const FEW_NODES: usize = 32;
/// Under a higher limit, a few nodes may hold enough solutions to fill many blocks.
pub(in crate::solve) const FEW_SOLUTIONS: u64 = 1000;
/// Once one lane in this many holds a solution, one transpose is quicker than picking out each.
const MANY_SOLVED: usize = 6;

pub(super) struct Search<'a, 'b, V: Vectors> {
    level: Level,
    vectors: V,
    puzzles: &'a [Puzzle],
    bans: &'a [Ban],
    tallies: &'a mut Tallies<'b>,
    interrupt: &'a Interrupt,
    leaders: Pool<V>,
    siblings: Pool<V>,
    /// The puzzle in each lane.
    owners: Vec<Owner>,
    nibbles: Box<Nibbles<V>>,
    boards: Vec<Grid>,
    slabs: Vec<Plane<V>>,
}

impl<'a, 'b, V: Vectors> Search<'a, 'b, V> {
    pub(super) fn new(
        level: Level,
        block: &Block<V>,
        puzzles: &'a [Puzzle],
        bans: &'a [Ban],
        tallies: &'a mut Tallies<'b>,
        interrupt: &'a Interrupt,
    ) -> Self {
        Self {
            level,
            vectors: block.vectors,
            puzzles,
            bans,
            tallies,
            interrupt,
            leaders: Pool::new(block),
            siblings: Pool::new(block),
            owners: vec![0; V::LANES],
            nibbles: Box::new([[block.zero(); 81]; 4]),
            boards: vec![Grid::EMPTY; V::LANES],
            slabs: block.planes().to_vec(),
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, mut left: Block<V>, fresh: &[Owner]) {
        let mut right = Block::new(self.vectors, left.planes().len());
        let mut fresh = fresh.chunks(V::LANES);
        let few = if self.tallies.limit() <= FEW_SOLUTIONS { FEW_NODES } else { 0 };
        while !self.interrupt.is_raised() {
            let has_room = self.leaders.len() < V::LANES;
            let live = if has_room
                && self.siblings.len() < MANY_SIBLINGS
                && let Some(owners) = fresh.next()
            {
                let live = self.load(&mut left, owners);
                if self.bans.is_empty() {
                    let (open, closed) = left.settle(live);
                    self.record(&mut left, closed);
                    self.leaders.push_block(&left, &mut self.slabs, &self.owners, open);
                    continue;
                }
                left.branch_around(&mut right, owners.iter().map(|&owner| self.bans[owner as usize]));
                live
            } else if has_room && self.siblings.len() > 0 {
                self.siblings.pop(1, |slab, owners| self.leaders.push(slab, owners, self.tallies.admit(owners, 0)));
                continue;
            } else if self.leaders.len() > few {
                let live = self.pop_leaders(&mut left);
                left.branch(&mut right);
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

    #[inline(always)]
    fn settle_children(&mut self, left: &mut Block<V>, right: &mut Block<V>, live: Plane<V>) {
        let ((left_open, left_closed), (right_open, right_closed)) = (left.settle(live), right.settle(live));
        // Reading a block costs the same for one lane as for all, so closed lanes gather on the right if they can.
        let both_closed = left_closed & right_closed;
        self.record(left, both_closed);
        let swapped = (left_closed & !right_closed) | (right_open & !left_open);
        for (left, right) in left.planes_mut().iter_mut().zip(right.planes_mut()) {
            let difference = (*left ^ *right) & swapped;
            (*left, *right) = (*left ^ difference, *right ^ difference);
        }
        self.record(right, left_closed | right_closed);
        self.leaders.push_block(left, &mut self.slabs, &self.owners, left_open | right_open);
        self.siblings.push_block(right, &mut self.slabs, &self.owners, left_open & right_open);
    }

    /// Records the solutions among the `closed` lanes of a block.
    #[inline(never)]
    fn record(&mut self, block: &mut Block<V>, closed: Plane<V>) {
        self.vectors.vectorize(
            #[inline(always)]
            || {
                if closed.count() == 0 {
                    return;
                }
                let solved = closed & block.read_digits(&mut self.nibbles);
                if self.tallies.wants_grids() {
                    self.gather(solved);
                }
                for word in 0..V::WORDS {
                    for lane in ones(solved[word]).map(|bit| word * 64 + bit) {
                        self.tallies.record(self.owners[lane], &self.boards[lane]);
                    }
                }
            },
        );
    }

    /// Makes boards of the digits that were read, at least in the `solved` lanes.
    #[inline(always)]
    fn gather(&mut self, solved: Plane<V>) {
        trade_bits(self.vectors, &mut self.nibbles);
        if solved.count() * MANY_SOLVED >= V::LANES {
            return to_boards(self.vectors, &self.nibbles, &mut self.boards);
        }
        for word in 0..V::WORDS {
            for lane in ones(solved[word]).map(|bit| word * 64 + bit) {
                to_board(&self.nibbles, lane, &mut self.boards[lane]);
            }
        }
    }

    fn finish_singly(&mut self) {
        if self.leaders.len() == 0 {
            return;
        }
        self.leaders.pop(1, |slab, owners| {
            for (lane, &owner) in owners.iter().enumerate() {
                let (node, start) = (pool::candidates(slab, lane), self.puzzles[owner as usize].candidates());
                let (node, missing) =
                    (Candidates::from_fn(|cell| node[cell] & start[cell]), self.tallies.missing(owner));
                let mut record = |solution: &Grid| {
                    self.tallies.record(owner, solution);
                    ControlFlow::Continue(())
                };
                single::search(self.level, self.interrupt, &node, missing, Some(&mut record));
            }
        });
    }
}
