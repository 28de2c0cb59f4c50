//! Two solutions of a board that has several, and the same two whatever shares its block.
//!
//! A search lets its nodes meet as they may, so what it finds first depends on the neighbours. In a dive each board keeps
//! its lane, and every round is alike: so many sweeps, and then a split. The other sides of its last few splits are kept,
//! to go on from after a solution or a dead end. That is enough for most boards with several solutions, and the rest get
//! no answer.

use super::block::{Block, LAYOUT_PLANES};
use super::plane::Plane;
use super::pool::Owner;
use super::transpose::{Nibbles, to_board, transpose};
use crate::board::{Grid, Puzzle};
use crate::solve::level::{Level, at_level};
use crate::solve::vectors::Vectors;

/// These four decide which solutions are printed.
const FIRST_SWEEPS: usize = 3;
const SWEEPS: usize = 2;
const ROUNDS: usize = 20;
const KEPT_SIDES: usize = 3;

/// Hands `found` the place of each `chosen` puzzle for which two solutions turn up, and those. They are all givens.
pub(in crate::solve) fn dive(
    level: Level,
    puzzles: &[Puzzle],
    chosen: &[Owner],
    found: &mut dyn FnMut(usize, Box<[Grid; 2]>),
) {
    if !chosen.is_empty() {
        at_level!(level, vectors => dive_all(vectors, puzzles, chosen, found));
    }
}

#[inline(always)]
fn dive_all<V: Vectors>(
    vectors: V,
    puzzles: &[Puzzle],
    chosen: &[Owner],
    found: &mut dyn FnMut(usize, Box<[Grid; 2]>),
) {
    let mut dive = Dive::new(vectors);
    for owners in chosen.chunks(V::LANES) {
        dive.block.load(puzzles, owners, &mut dive.digits);
        let has_two = dive.run(Plane::first(vectors, owners.len()));
        for digits in &mut dive.solutions {
            transpose(vectors, digits);
        }
        for word in 0..V::WORDS {
            for lane in has_two.lanes_in(word) {
                let [one, other] = &dive.solutions;
                found(owners[lane] as usize, Box::new([to_board(vectors, one, lane), to_board(vectors, other, lane)]));
            }
        }
    }
}

struct Dive<V: Vectors> {
    block: Block<V>,
    /// The other side of this round's split, and of the earlier ones, newest first.
    other: Block<V>,
    kept: [Block<V>; KEPT_SIDES],
    digits: Box<Nibbles<V>>,
    solutions: [Box<Nibbles<V>>; 2],
}

impl<V: Vectors> Dive<V> {
    fn new(vectors: V) -> Self {
        let (block, digits) = (|| Block::new(vectors, LAYOUT_PLANES), || Box::new([[Plane::splat(vectors, 0); 81]; 4]));
        let kept = std::array::from_fn(|_| block());
        Self { block: block(), other: block(), kept, digits: digits(), solutions: [digits(), digits()] }
    }

    /// Returns the lanes that got two solutions.
    #[inline(always)]
    fn run(&mut self, mut live: Plane<V>) -> Plane<V> {
        let zero = self.block.zero();
        let (mut has_one, mut has_two, mut has_kept) = (zero, zero, [zero; KEPT_SIDES]);
        for round in 0..ROUNDS {
            let (open, closed) = self.block.sweep_times(live, if round == 0 { FIRST_SWEEPS } else { SWEEPS });
            if closed.count() > 0 {
                let solved = closed & self.block.read_digits(&mut self.digits);
                for (solution, lanes) in self.solutions.iter_mut().zip([solved & !has_one, solved & has_one]) {
                    for (plane, &digit) in solution.as_flattened_mut().iter_mut().zip(self.digits.as_flattened()) {
                        *plane = lanes.select(digit, *plane);
                    }
                }
                (has_one, has_two) = (has_one | solved, has_two | (solved & has_one));
            }
            live = open | (live & !has_two & has_kept[0]);
            if live.count() == 0 {
                break;
            }
            self.block.branch(&mut self.other);
            self.go_on(open);
            has_kept = push_or_pop(open, !zero, has_kept, zero);
        }
        has_two
    }

    /// The lanes that were `split` keep their other side. The rest go back to the last that they kept.
    #[inline(always)]
    fn go_on(&mut self, split: Plane<V>) {
        let [newest, middle, oldest] = self.kept.each_mut().map(Block::planes_mut);
        let (block, other) = (self.block.planes_mut(), self.other.planes());
        for plane in 0..LAYOUT_PLANES {
            let kept = [newest[plane], middle[plane], oldest[plane]];
            block[plane] = split.select(block[plane], kept[0]);
            [newest[plane], middle[plane], oldest[plane]] = push_or_pop(split, other[plane], kept, kept[2]);
        }
    }
}

/// A short stack in each lane, whose oldest member is lost when the lane is among those `pushed`.
#[inline(always)]
fn push_or_pop<V: Vectors>(
    pushed: Plane<V>,
    new: Plane<V>,
    [newest, middle, oldest]: [Plane<V>; KEPT_SIDES],
    filler: Plane<V>,
) -> [Plane<V>; KEPT_SIDES] {
    [pushed.select(new, middle), pushed.select(newest, oldest), pushed.select(middle, filler)]
}
