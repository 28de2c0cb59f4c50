use super::{End, Engine, Model, Query};
use crate::random::Random;
use crate::solve::VectorLevel;
use crate::variant::board::Board;
use crate::variant::constraint::{Constraint, Kind, Part};
use crate::variant::layout::Layout;
use crate::variant::samples::{cages, empty, filled, mixture, with_givens};
use std::ops::ControlFlow;

/// Tries every digit in every cell, in reading order, and infers nothing.
struct Enumeration<'a> {
    board: &'a Board,
    /// For each cell, the others of its units, and its parts.
    rules: Vec<(Vec<usize>, Vec<Part>)>,
    values: Vec<u8>,
    found: Vec<Vec<u8>>,
}

impl Enumeration<'_> {
    fn of(board: &Board) -> Vec<Vec<u8>> {
        let (layout, cells) = (Layout::of(board), 0..board.values().len());
        let see = |one: usize, other: usize| one != other && layout.units_of[one] & layout.units_of[other] != 0;
        let peers = |cell| cells.clone().filter(|&other| see(cell, other)).collect();
        let mut rules: Vec<_> = cells.clone().map(|cell| (peers(cell), Vec::new())).collect();
        board.for_each_part(|_, part| part.cells().iter().for_each(|cell| rules[cell].1.push(part)));
        let mut enumeration = Enumeration { board, rules, values: board.values().to_vec(), found: Vec::new() };
        enumeration.go_on(0);
        enumeration.found
    }

    fn go_on(&mut self, cell: usize) {
        let Some(&given) = self.board.values().get(cell) else { return self.found.push(self.values.clone()) };
        for value in (1..=self.board.side() as u8).filter(|&value| given == 0 || given == value) {
            self.values[cell] = value;
            let (peers, parts) = &self.rules[cell];
            if peers.iter().all(|&peer| self.values[peer] != value)
                && parts.iter().all(|part| part.broken_by(&self.values).is_none())
            {
                self.go_on(cell + 1);
            }
        }
        self.values[cell] = given;
    }
}

/// Returns the number of solutions.
fn assert_same_solutions(engine: &mut Engine, board: &Board) -> usize {
    let (expected, layout) = (Enumeration::of(board), Layout::of(board));
    for model in [Model::of(board, &layout), Model::of(board, &layout).eager()] {
        let (mut found, mut nodes) = (Vec::new(), u64::MAX);
        engine.search(Query::new(&model, board.values()), &mut nodes, &mut |values| {
            found.push(values.to_vec());
            ControlFlow::Continue(())
        });
        found.sort();
        assert!(found == expected, "{} solutions, not {}, for {board:?}", found.len(), expected.len());
    }
    expected.len()
}

#[test]
fn the_engine_finds_what_plain_enumeration_does() {
    let (mut random, mut engine, mut verdicts) = (Random::new(1, &[]), Engine::default(), [0; 3]);
    let boards = [(4, 0), (4, 2), (4, 0), (6, 9), (6, 12), (8, 45), (9, 65)].repeat(30);
    for ((side, givens), level) in boards.into_iter().zip(VectorLevel::available().collect::<Vec<_>>().iter().cycle()) {
        let [full, other] = [(); 2].map(|()| filled(&empty(side), &mut random));
        let mut constraints = mixture(&full, &mut random);
        match random.below(4) {
            0 => constraints.extend(cages(&full, side.min(6), &mut random)),
            1 => constraints.extend(mixture(&other, &mut random).pop()),
            _ => {}
        }
        let board = with_givens(&full, givens, &mut random).with_constraints(constraints).unwrap();
        engine.level = *level;
        verdicts[assert_same_solutions(&mut engine, &board).min(2)] += 1;
    }
    assert!(verdicts.iter().all(|&boards| boards >= 10), "{verdicts:?}");
}

#[test]
fn what_cages_imply_loses_no_solution() {
    let (mut random, mut engine) = (Random::new(2, &[]), Engine::default());
    for (side, givens) in [(4, 0), (6, 0), (6, 4), (9, 45)].repeat(8) {
        let full = filled(&empty(side), &mut random);
        let mut constraints = cages(&full, side.min(7), &mut random);
        constraints.remove(random.below(constraints.len()));
        let board = with_givens(&full, givens, &mut random).with_constraints(constraints).unwrap();
        assert_ne!(assert_same_solutions(&mut engine, &board), 0);
    }
}

#[test]
fn a_search_takes_no_more_nodes_than_it_is_given() {
    let board = empty(9).with_constraints(vec![Constraint::bare(Kind::AntiConsecutive)]).unwrap();
    let (layout, mut engine) = (Layout::of(&board), Engine::default());
    let model = Model::of(&board, &layout);
    for allowed in [0, 1, 50, 2000] {
        let (mut nodes, mut found) = (allowed, 0);
        let end = engine.search(Query::new(&model, board.values()), &mut nodes, &mut |_| {
            found += 1;
            ControlFlow::Continue(())
        });
        assert_eq!((end, nodes), (End::GaveUp, 0));
        assert!(found <= allowed);
    }
}
