//! Taking clues away, from hundreds of puzzles in lockstep.
//!
//! Each puzzle tries its clues in its own random order. Unless the other clues show at once whether one was needed, it
//! gives the batch engine a board with a digit that contradicts that clue, and asks if the board has a solution. The
//! answers are yes or no, so what a puzzle becomes depends neither on how they were found nor on the rest of the batch.

use super::Generated;
use super::cells::{Cells, orbit, pop};
use super::clues::{Clues, Need};
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use crate::random::Random;
use crate::solve::{Count, Solver};
use fearless_simd::{Level, dispatch};

/// A puzzle with exactly one solution, on its way to fewer clues.
pub(crate) struct Carving {
    clues: Clues,
    fewest_clues: usize,
    symmetry: Symmetry,
    /// The first cell of each symmetric group, and how many are still to be tried. The last of those comes next.
    groups: [Cell; 81],
    untried: usize,
    /// The group that is being taken out, one clue after another.
    in_hand: Cells,
    /// The digits still to try in a cell, before the last clue that went is known to be spare.
    trials: (Cell, DigitSet),
}

impl Carving {
    /// `start` may be a full grid, or any puzzle that has one solution.
    pub(crate) fn new(start: Generated, fewest_clues: usize, symmetry: Symmetry, random: &mut Random) -> Self {
        let (firsts, mut shuffled) = (groups(&start.puzzle, symmetry), [Cell::from_index(0); 81]);
        shuffled[..firsts.len()].copy_from_slice(&firsts);
        random.shuffle(&mut shuffled[..firsts.len()]);
        Self {
            clues: Clues::new(&start),
            fewest_clues,
            symmetry,
            groups: shuffled,
            untried: firsts.len(),
            in_hand: 0,
            trials: (Cell::from_index(0), DigitSet::EMPTY),
        }
    }

    /// Takes out clues until it takes a search to tell whether one could go, and returns a digit to try in a cell.
    #[inline(always)]
    fn next_trial(&mut self) -> Option<(Cell, Digit)> {
        loop {
            let (cell, digits) = &mut self.trials;
            if let Some(digit) = digits.iter().next() {
                *digits = *digits - digit.into();
                return Some((*cell, digit));
            }
            let clue = pop(&mut (self.in_hand & self.clues.given())).or_else(|| self.take_up_group())?;
            self.clues.remove(clue);
            match self.clues.need(clue) {
                Need::Spare => {}
                Need::Needed => self.keep_group(),
                Need::Depends(cell, digits) => self.trials = (cell, digits),
            }
        }
    }

    /// Takes in hand the next group whose loss would leave enough clues, and returns its first cell.
    #[inline(always)]
    fn take_up_group(&mut self) -> Option<Cell> {
        let surplus = self.clues.count().checked_sub(self.fewest_clues).filter(|&surplus| surplus > 0)?;
        loop {
            self.untried = self.untried.checked_sub(1)?;
            let first = self.groups[self.untried];
            let group = orbit(self.symmetry, first) & self.clues.given();
            if group.count_ones() as usize <= surplus {
                self.in_hand = group;
                return Some(first);
            }
        }
    }

    /// Puts back the group in hand, one of whose clues is needed.
    #[inline(always)]
    fn keep_group(&mut self) {
        self.trials.1 = DigitSet::EMPTY;
        self.in_hand &= !self.clues.given();
        while let Some(cell) = pop(&mut self.in_hand) {
            self.clues.restore(cell);
        }
    }
}

/// The first clue of each symmetric group.
pub(super) fn groups(puzzle: &Grid, symmetry: Symmetry) -> Vec<Cell> {
    let mut firsts: Vec<_> = Cell::all().collect();
    if symmetry != Symmetry::None || puzzle.clues() < 81 {
        let given: Cells = puzzle.filled().map(|(cell, _)| 1 << cell.index()).sum();
        firsts.retain(|&cell| (orbit(symmetry, cell) & given).trailing_zeros() as usize == cell.index());
    }
    firsts
}

/// Carves each puzzle until it is down to its fewest clues, or no group of them can go.
pub(crate) fn carve(solver: &mut Solver, mut carvings: Vec<Carving>) -> Vec<Generated> {
    let (mut boards, mut counts) = (Vec::with_capacity(carvings.len()), Vec::<Count>::new());
    let mut asking: Vec<_> = carvings.iter_mut().collect();
    while !asking.is_empty() {
        boards.clear();
        // Newer processors count and find bits in one instruction.
        dispatch!(Level::new(), _simd => ask(&mut asking, &counts, &mut boards));
        counts = solver.count_many(&boards, 1);
    }
    carvings.iter().map(|carving| *carving.clues.made()).collect()
}

/// Gives each carving the answer to its last question, if it has asked one, and keeps those that have another.
#[inline(always)]
fn ask(asking: &mut Vec<&mut Carving>, answers: &[Count], boards: &mut Vec<Puzzle>) {
    for place in 0..asking.len() {
        let carving = &mut *asking[place];
        if answers.get(place).is_some_and(|count| count.found() > 0) {
            carving.keep_group();
        }
        let Some((cell, digit)) = carving.next_trial() else { continue };
        // Copied where it will lie. By way of the stack, the processor would stall.
        boards.extend(std::iter::once_with(|| Puzzle::Givens(Grid::EMPTY)));
        if let Some(Puzzle::Givens(board)) = boards.last_mut() {
            *board = carving.clues.made().puzzle;
            board.set(cell, Some(digit));
        }
        asking.swap(place, boards.len() - 1);
    }
    asking.truncate(boards.len());
}
