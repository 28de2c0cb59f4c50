//! Taking clues away while one solution remains.

use super::board::Board;
use super::engine::{End, Engine, Model, Query};
use super::layout::Layout;
use super::logic::grade;
use super::path::{Graded, Path, Pattern};
use super::solver::Solver;
use crate::board::Symmetry;
use crate::logic::Grade;
use crate::random::Random;
use rand::seq::SliceRandom;
use std::ops::ControlFlow;

/// The work that was allowed ran out, or it was interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;

impl Solver {
    /// Takes clues from a puzzle with exactly one solution, each with its images, until no more can go. `random` gives
    /// the order. All the proofs together have the solver's nodes.
    pub fn minimize(&mut self, board: &Board, symmetry: Symmetry, random: &mut Random) -> Result<Board, GaveUp> {
        let (layout, mut values) = (Layout::of(board), board.values().to_vec());
        let mut carver = self.carver(Model::of(board, &layout), self.max_nodes);
        carver.carve(&mut values, symmetry, 0, Proof::Search(u64::MAX), random)?;
        Ok(board.with_values(&values))
    }

    /// The first clue that a puzzle with exactly one solution does not need.
    pub fn spare_clue(&mut self, board: &Board) -> Result<Option<usize>, GaveUp> {
        self.carver(Model::of(board, &Layout::of(board)), self.max_nodes).spare_clue(board.values())
    }

    /// Lends the solver's memory and interrupt for so much work under one set of rules.
    pub fn carver<'e, 'm>(&'e mut self, model: Model<'m>, work: u64) -> Carver<'e, 'm> {
        Carver { engine: &mut self.engine, model, work }
    }
}

/// What it costs to grade a board with constraints, for each of its cells.
const GRADING_WORK: u64 = 8;
/// What the techniques solve seldom takes a search more nodes.
const GRADED_NODES: u64 = 100;

/// How to show that clues can go. Where it fails, they stay.
#[derive(Clone, Copy)]
pub enum Proof {
    /// The techniques of this grade find them again.
    Techniques(Grade),
    /// A search of at most this many nodes finds no other solution.
    Search(u64),
}

pub struct Carver<'e, 'm> {
    engine: &'e mut Engine,
    model: Model<'m>,
    /// The nodes and steps that are left. Counting these, and not seconds, gives the same result on every machine.
    pub work: u64,
}

impl Carver<'_, '_> {
    /// Tries each clue once, in random order and together with its images, and keeps at least `fewest`.
    pub fn carve(
        &mut self,
        values: &mut [u8],
        symmetry: Symmetry,
        fewest: usize,
        proof: Proof,
        random: &mut Random,
    ) -> Result<(), GaveUp> {
        let size = self.model.layout.size;
        let mut order: Vec<_> =
            (0..size.cells()).filter(|&cell| size.orbit(symmetry, cell).min() == Some(cell)).collect();
        order.shuffle(random.rng());
        let (mut clues, mut taken) = (values.iter().filter(|&&value| value != 0).count(), Vec::new());
        for first in order {
            taken.clear();
            taken.extend(size.orbit(symmetry, first).map(|cell| (cell, values[cell])).filter(|&(_, value)| value != 0));
            if clues >= fewest + taken.len() && self.can_spare(values, &taken, proof)? {
                taken.iter().for_each(|&(cell, _)| values[cell] = 0);
                clues -= taken.len();
            }
        }
        Ok(())
    }

    /// A random solution of `givens`, if one turns up within `most` nodes.
    pub fn fill(&mut self, givens: &[u8], most: u64, random: &mut Random) -> Result<Option<Vec<u8>>, GaveUp> {
        let mut full = None;
        self.search(givens, None, Some(random), most, |grid| {
            full = Some(grid.to_vec());
            ControlFlow::Break(())
        })
        .map(|_| full)
    }

    /// Grades a puzzle that has exactly one solution.
    pub fn grade(&mut self, values: &[u8]) -> Result<Graded, GaveUp> {
        if self.model.board.constraints().is_empty() {
            return Ok(Path::new(self.model.layout, values).finish());
        }
        self.work = self.work.checked_sub(GRADING_WORK * values.len() as u64).ok_or(GaveUp)?;
        if self.engine.interrupt.is_raised() { Err(GaveUp) } else { Ok(grade(&self.model.board.with_values(values))) }
    }

    /// Whether a search of at most `most` nodes shows that `givens`, which have a solution, have no other.
    pub fn is_proper(&mut self, givens: &[u8], most: u64) -> Result<bool, GaveUp> {
        let mut found = 0;
        let end = self.search(givens, None, None, most, |_| {
            found += 1;
            if found > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(end == End::Exhausted)
    }

    pub fn spare_clue(&mut self, values: &[u8]) -> Result<Option<usize>, GaveUp> {
        for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            if self.can_spare(values, &[(cell, value)], Proof::Search(u64::MAX))? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// The puzzle was sound with these clues, so it is enough to show that they follow from the others.
    fn can_spare(&mut self, values: &[u8], clues: &[(usize, u8)], proof: Proof) -> Result<bool, GaveUp> {
        let mut values = values.to_vec();
        clues.iter().for_each(|&(cell, _)| values[cell] = 0);
        match proof {
            // A search is quicker than the techniques to tell that a clue is needed at all.
            Proof::Techniques(ceiling) if !self.model.board.constraints().is_empty() => {
                return Ok(self.is_proper(&values, GRADED_NODES)? && self.grade(&values)?.grade <= ceiling);
            }
            Proof::Techniques(ceiling) => {
                let (mut path, mut missing) = (Path::new(self.model.layout, &values), clues.len());
                while missing > 0 && !self.engine.interrupt.is_raised() {
                    self.work = self.work.checked_sub(1).ok_or(GaveUp)?;
                    let Some((technique, pattern)) = path.find(ceiling) else { return Ok(false) };
                    path.take(technique, pattern);
                    if let Pattern::Single { cell, .. } = pattern {
                        missing -= usize::from(clues.iter().any(|clue| clue.0 == cell));
                    }
                }
            }
            Proof::Search(most) => {
                for &(cell, value) in clues {
                    if self.search(&values, Some((cell, value)), None, most, |_| ControlFlow::Break(()))?
                        != End::Exhausted
                    {
                        return Ok(false);
                    }
                    values[cell] = value;
                }
            }
        }
        Ok(true)
    }

    /// Shows `visit` the solutions, with at most `most` nodes.
    fn search(
        &mut self,
        givens: &[u8],
        ban: Option<(usize, u8)>,
        random: Option<&mut Random>,
        most: u64,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<End, GaveUp> {
        let allowed = most.min(self.work);
        let mut left = allowed;
        let end = self.engine.search(Query { model: &self.model, givens, ban, random }, &mut left, &mut visit);
        self.work -= allowed - left;
        if end == End::GaveUp && (self.work == 0 || self.engine.interrupt.is_raised()) { Err(GaveUp) } else { Ok(end) }
    }
}
