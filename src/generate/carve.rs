//! Taking clues away, from hundreds of puzzles in lockstep.
//!
//! Each puzzle tries its clues in its own random order, and asks the batch engine whether it stays unique without the
//! next. The answers are yes or no, so what a puzzle becomes does not depend on the others in the batch.

use super::Generated;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use crate::random::Random;
use crate::solve::{Count, Solver};

/// A puzzle with exactly one solution, on its way to fewer clues.
pub(super) struct Carving {
    puzzle: Grid,
    solution: Grid,
    /// The digits given in each unit.
    used: [DigitSet; 27],
    clues: usize,
    fewest_clues: usize,
    symmetry: Symmetry,
    /// The first cell of each symmetric group that is still to be tried; the last is in hand.
    untried: Vec<Cell>,
}

impl Carving {
    pub(super) fn new(start: Generated, fewest_clues: usize, symmetry: Symmetry, random: &mut Random) -> Self {
        let Generated { puzzle, solution } = start;
        let mut untried: Vec<_> = groups(&puzzle, symmetry).collect();
        random.shuffle(&mut untried);
        let mut used = [DigitSet::EMPTY; 27];
        for (cell, digit) in puzzle.filled() {
            cell.units().into_iter().for_each(|unit| used[unit.index()] = used[unit.index()] | digit.into());
        }
        Self { puzzle, solution, used, clues: puzzle.clues(), fewest_clues, symmetry, untried }
    }

    /// Takes out groups of clues until one needs a search to tell, and returns the puzzle without that one.
    fn next_question(&mut self) -> Option<Puzzle> {
        while let Some(&cell) = self.untried.last().filter(|_| self.clues > self.fewest_clues) {
            if self.clues >= self.fewest_clues + self.symmetry.orbit(cell).count() {
                self.toggle(cell);
                if !self.symmetry.orbit(cell).all(|cell| self.is_single(cell)) {
                    return Some(self.puzzle.into());
                }
            }
            self.untried.pop();
        }
        None
    }

    fn answer(&mut self, is_unique: bool) {
        if let Some(cell) = self.untried.pop().filter(|_| !is_unique) {
            self.toggle(cell);
        }
    }

    /// Takes out the group of `cell`, or puts it back.
    fn toggle(&mut self, cell: Cell) {
        let is_given = self.puzzle.get(cell).is_some();
        for cell in self.symmetry.orbit(cell) {
            let digit = self.digit(cell);
            self.puzzle.set(cell, (!is_given).then_some(digit));
            self.clues = if is_given { self.clues - 1 } else { self.clues + 1 };
            for unit in cell.units() {
                let used = &mut self.used[unit.index()];
                *used = if is_given { *used - digit.into() } else { *used | digit.into() };
            }
        }
    }

    fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.solution.values()[cell.index()]) - 1)
    }

    /// Whether the other clues at once put the digit back in an empty cell. That spares nearly half the searches.
    fn is_single(&self, cell: Cell) -> bool {
        let seen = |cell: Cell| cell.units().iter().fold(DigitSet::EMPTY, |seen, unit| seen | self.used[unit.index()]);
        let [.., own_box] = cell.units();
        let is_place = |other: &Cell| self.puzzle.get(*other).is_none() & !seen(*other).contains(self.digit(cell));
        (DigitSet::ALL - seen(cell)).single().is_some() || own_box.cells().filter(is_place).count() == 1
    }
}

/// The first cell of each symmetric group of clues.
pub(super) fn groups(puzzle: &Grid, symmetry: Symmetry) -> impl Iterator<Item = Cell> {
    puzzle.filled().map(|(cell, _)| cell).filter(move |&cell| symmetry.orbit(cell).all(|other| cell <= other))
}

/// Carves each puzzle until it is down to its fewest clues, or no group of them can go.
pub(super) fn carve(mut carvings: Vec<Carving>) -> Vec<Generated> {
    let (mut solver, mut questions) = (Solver::default(), Vec::new());
    let mut asking: Vec<_> = carvings.iter_mut().collect();
    while !asking.is_empty() {
        questions.clear();
        asking.retain_mut(|carving| carving.next_question().map(|question| questions.push(question)).is_some());
        for (carving, count) in asking.iter_mut().zip(solver.count_many(&questions, 2)) {
            carving.answer(count == Count::Exactly(1));
        }
    }
    carvings.into_iter().map(|Carving { puzzle, solution, .. }| Generated { puzzle, solution }).collect()
}
