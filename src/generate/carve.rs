//! Taking clues away, from hundreds of puzzles in lockstep.
//!
//! Each puzzle tries its clues in its own random order. Unless the other clues show at once whether one was needed, it
//! gives the batch engine a board with a digit that contradicts that clue, and asks if the board has a solution. The
//! answers are yes or no, so what a puzzle becomes depends neither on how they were found nor on the rest of the batch.

use super::Generated;
use super::cells::{Cells, orbit, pop};
use super::clues::Clues;
use crate::board::{Cell, Grid, Puzzle, Symmetry};
use crate::random::Random;
use crate::solve::Solver;
use crate::solve::lanes::{LaneWork, Nibbles, Plane, Vectors, to_board};
use std::ops::Range;

/// A block is searched once no more than one of its puzzles in this many has nothing to ask.
const IDLE: usize = 3;

/// A puzzle with exactly one solution, on its way to fewer clues.
pub(crate) struct Carving {
    start: Generated,
    /// The clues in the order of their turns, group after group. The first `untried` are left, and the last of those
    /// comes next.
    turns: [Turn; 81],
    untried: u8,
    /// Where the group in hand lies in `turns`. It is taken out one clue after another.
    in_hand: Range<u8>,
    /// How many more clues may go.
    surplus: u8,
}

#[derive(Clone, Copy)]
struct Turn {
    clue: Cell,
    group_size: u8,
}

impl Carving {
    /// `start` may be a full grid, or any puzzle that has one solution.
    pub(crate) fn new(start: Generated, fewest_clues: usize, symmetry: Symmetry, random: &mut Random) -> Self {
        let mut firsts = groups(&start.puzzle, symmetry);
        random.shuffle(&mut firsts);
        let mut turns = [Turn { clue: Cell::from_index(0), group_size: 1 }; 81];
        if symmetry == Symmetry::None {
            turns.iter_mut().zip(firsts).for_each(|(turn, first)| turn.clue = first);
        } else {
            let (given, mut free) = (given(&start.puzzle), turns.iter_mut());
            for first in firsts {
                let mut group = orbit(symmetry, first) & given;
                let group_size = group.count_ones() as u8;
                while let Some(clue) = pop(&mut group)
                    && let Some(turn) = free.next()
                {
                    *turn = Turn { clue, group_size };
                }
            }
        }
        let (clues, surplus) = (start.puzzle.clues() as u8, start.puzzle.clues().saturating_sub(fewest_clues) as u8);
        Self { start, turns, untried: clues, in_hand: clues..clues, surplus }
    }

    /// Takes out the next clue. The one before it was spare, unless its group has been kept.
    #[inline(always)]
    fn take_clue(&mut self) -> Option<Cell> {
        while self.untried == self.in_hand.start {
            let size = self.turns.get(usize::from(self.untried).wrapping_sub(1))?.group_size;
            self.in_hand = self.untried - size..self.untried;
            if size > self.surplus {
                self.untried = if self.surplus == 0 { return None } else { self.in_hand.start };
            }
        }
        (self.untried, self.surplus) = (self.untried - 1, self.surplus - 1);
        Some(self.turns[usize::from(self.untried)].clue)
    }

    /// Puts back the group in hand, one of whose clues is needed, and returns those that had gone.
    #[inline(always)]
    fn keep_group(&mut self) -> &[Turn] {
        let gone = &self.turns[self.untried.into()..self.in_hand.end.into()];
        (self.untried, self.surplus) = (self.in_hand.start, self.surplus + gone.len() as u8);
        gone
    }
}

fn given(puzzle: &Grid) -> Cells {
    if puzzle.clues() == 81 { (1 << 81) - 1 } else { puzzle.filled().map(|(cell, _)| 1 << cell.index()).sum() }
}

/// The first clue of each symmetric group.
pub(super) fn groups(puzzle: &Grid, symmetry: Symmetry) -> Vec<Cell> {
    let mut firsts: Vec<_> = Cell::all().collect();
    if symmetry != Symmetry::None || puzzle.clues() < 81 {
        let given = given(puzzle);
        firsts.retain(|&cell| (orbit(symmetry, cell) & given).trailing_zeros() as usize == cell.index());
    }
    firsts
}

/// Carves each puzzle until it is down to its fewest clues, or no group of them can go.
pub(crate) fn carve(solver: &mut Solver, carvings: Vec<Carving>) -> Vec<Generated> {
    solver.in_lanes(Lockstep(carvings))
}

struct Lockstep(Vec<Carving>);

impl LaneWork for Lockstep {
    type Output = Vec<Generated>;

    #[inline(always)]
    fn run<V: Vectors>(mut self, vectors: V, solver: &Solver) -> Vec<Generated> {
        let mut blocks: Vec<_> = self.0.chunks_mut(V::LANES).map(|carvings| Block::new(vectors, carvings)).collect();
        let mut packed = Box::new([[Plane::splat(vectors, 0); 81]; 4]);
        let mut boards = Vec::new();
        loop {
            boards.clear();
            for block in &mut blocks {
                block.ask(&mut packed, &mut boards);
            }
            if boards.is_empty() {
                break;
            }
            let answers = solver.solvable(&boards);
            let mut answers = answers.iter();
            for block in &mut blocks {
                let mut needed = Plane::splat(vectors, 0);
                for word in 0..V::WORDS {
                    for (lane, &is_solvable) in block.asking.lanes_in(word).zip(&mut answers) {
                        needed[word] |= u64::from(is_solvable) << (lane % 64);
                    }
                }
                block.keep_groups(needed);
            }
        }
        let mut carved = Vec::new();
        for block in &mut blocks {
            block.clues.pack(&mut packed);
            let first = carved.len();
            carved.extend(block.carvings.iter().map(|carving| carving.start));
            for (lane, made) in carved[first..].iter_mut().enumerate() {
                made.puzzle = to_board(vectors, &packed, lane);
            }
        }
        carved
    }
}

/// As many carvings as a plane has lanes.
struct Block<'a, V: Vectors> {
    vectors: V,
    carvings: &'a mut [Carving],
    clues: Box<Clues<V>>,
    unfinished: Plane<V>,
    /// The lanes whose trials are being searched.
    asking: Plane<V>,
}

impl<'a, V: Vectors> Block<'a, V> {
    fn new(vectors: V, carvings: &'a mut [Carving]) -> Self {
        let clues = Clues::new(vectors, carvings.iter().map(|carving| &carving.start));
        let (unfinished, asking) = (Plane::first(vectors, carvings.len()), Plane::splat(vectors, 0));
        Self { vectors, carvings, clues, unfinished, asking }
    }

    /// Takes out clues until most puzzles have a trial, and adds a board for each of those.
    #[inline(always)]
    fn ask(&mut self, packed: &mut Nibbles<V>, boards: &mut Vec<Puzzle>) {
        loop {
            self.asking = self.clues.on_trial();
            let idle = self.unfinished & !self.asking;
            if idle.count() * IDLE <= self.unfinished.count() {
                break;
            }
            self.take_clues(idle);
            let needed = self.clues.judge();
            self.keep_groups(needed);
        }
        if self.asking.count() == 0 {
            return;
        }
        self.clues.pack(packed);
        for word in 0..V::WORDS {
            for lane in self.asking.lanes_in(word) {
                let trial = to_board(self.vectors, packed, lane);
                // Written where it will lie. By way of the stack, the processor would stall.
                boards.extend(std::iter::once_with(|| Puzzle::Givens(Grid::EMPTY)));
                if let Some(Puzzle::Givens(board)) = boards.last_mut() {
                    *board = trial;
                }
            }
        }
    }

    #[inline(always)]
    fn take_clues(&mut self, lanes: Plane<V>) {
        let (clues, carvings) = (&mut *self.clues, &mut *self.carvings);
        for word in 0..V::WORDS {
            for lane in lanes.lanes_in(word) {
                match carvings[lane].take_clue() {
                    Some(clue) => clues.remove(lane, clue),
                    None => self.unfinished[word] ^= 1 << (lane % 64),
                }
            }
        }
    }

    #[inline(always)]
    fn keep_groups(&mut self, lanes: Plane<V>) {
        self.clues.drop_trials(lanes);
        for word in 0..V::WORDS {
            for lane in lanes.lanes_in(word) {
                for turn in self.carvings[lane].keep_group() {
                    self.clues.restore(lane, turn.clue);
                }
            }
        }
    }
}
