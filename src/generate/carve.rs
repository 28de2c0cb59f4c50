//! Taking clues away, from hundreds of puzzles in lockstep.
//!
//! Each puzzle tries its clues in its own random order, and asks the batch engine whether another digit could take the
//! place of the next. The answers are yes or no, so what a puzzle becomes does not depend on the others in the batch.

use super::Generated;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use crate::random::Random;
use crate::solve::{Ban, Solver};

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

    /// Takes out clues until one needs a search to tell whether it could go, and returns that one.
    fn next_question(&mut self) -> Option<Ban> {
        while let Some(&first) = self.untried.last() {
            let group = self.symmetry.orbit(first);
            let is_affordable = |&cell: &Cell| cell != first || self.clues >= self.fewest_clues + group.clone().count();
            let Some(cell) = group.clone().find(|&cell| self.puzzle.get(cell).is_some()).filter(is_affordable) else {
                self.untried.pop();
                continue;
            };
            self.toggle(cell);
            if !self.is_single(cell) {
                return Some((cell, self.digit(cell)));
            }
        }
        None
    }

    /// Puts back the group in hand, one of whose clues is needed.
    fn keep_group(&mut self) {
        let symmetry = self.symmetry;
        for cell in self.untried.pop().into_iter().flat_map(|first| symmetry.orbit(first)) {
            if self.puzzle.get(cell).is_none() {
                self.toggle(cell);
            }
        }
    }

    /// Takes a clue out, or puts it back.
    fn toggle(&mut self, cell: Cell) {
        let (digit, is_given) = (self.digit(cell), self.puzzle.get(cell).is_some());
        self.puzzle.set(cell, (!is_given).then_some(digit));
        self.clues = if is_given { self.clues - 1 } else { self.clues + 1 };
        for unit in cell.units() {
            let used = &mut self.used[unit.index()];
            *used = if is_given { *used - digit.into() } else { *used | digit.into() };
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
pub(super) fn carve(solver: &Solver, mut carvings: Vec<Carving>) -> Vec<Generated> {
    let (mut puzzles, mut bans) = (Vec::new(), Vec::new());
    let mut asking: Vec<_> = carvings.iter_mut().collect();
    while !asking.is_empty() {
        bans.clear();
        asking.retain_mut(|carving| carving.next_question().map(|ban| bans.push(ban)).is_some());
        puzzles.clear();
        puzzles.extend(asking.iter().map(|carving| Puzzle::from(carving.puzzle)));
        for (carving, is_needed) in asking.iter_mut().zip(solver.solvable_despite(&puzzles, &bans)) {
            if is_needed {
                carving.keep_group();
            }
        }
    }
    carvings.into_iter().map(|Carving { puzzle, solution, .. }| Generated { puzzle, solution }).collect()
}
