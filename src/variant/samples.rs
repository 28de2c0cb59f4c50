//! Random boards with constraints, for tests.

use super::board::Board;
use super::constraint::{Arguments, Constraint, Kind};
use super::engine::Model;
use super::layout::Layout;
use super::rules::{Rules, Size, Variant};
use super::solver::Solver;
use crate::random::Random;

pub fn empty(side: usize) -> Board {
    Board::new(Rules::new(Size::new(side).unwrap(), Variant::Classic).unwrap(), &vec![0; side * side], None).unwrap()
}

/// A random solution of a board without constraints.
pub fn filled(board: &Board, random: &mut Random) -> Board {
    let (layout, mut solver) = (Layout::of(board), Solver::default());
    board.with_values(
        &solver.carver(Model::of(board, &layout), u64::MAX).fill(board.values(), u64::MAX, random).unwrap().unwrap(),
    )
}

/// Up to `length` cells that follow each other and pass `is_free`.
fn walk(
    size: Size,
    start: usize,
    length: usize,
    random: &mut Random,
    is_free: impl Fn(&[usize], usize) -> bool,
) -> Vec<usize> {
    let mut cells = vec![start];
    for _ in 0..4 * length {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][random.below(4)];
        let next = size.step(cells[cells.len() - 1], down, right);
        cells.extend(next.filter(|&next| cells.len() < length && !cells.contains(&next) && is_free(&cells, next)));
    }
    cells
}

pub fn sum(full: &Board, cells: &[usize]) -> i32 {
    cells.iter().map(|&cell| i32::from(full.values()[cell])).sum()
}

/// Cages that cover a full grid.
pub fn cages(full: &Board, longest: usize, random: &mut Random) -> Vec<Constraint> {
    let (values, mut cages) = (full.values(), Vec::<Constraint>::new());
    for start in 0..values.len() {
        let is_caged = |cell| cages.iter().any(|cage| cage.cells.contains(&cell));
        if !is_caged(start) {
            let is_free =
                |cells: &[usize], next| !is_caged(next) && cells.iter().all(|&cell| values[cell] != values[next]);
            let cells = walk(full.rules().size, start, 2 + random.below(longest - 1), random, is_free);
            cages.push(Constraint::new(Kind::Cage, sum(full, &cells), cells));
        }
    }
    cages
}

/// Random constraints of every kind that a full grid happens to keep.
pub fn mixture(full: &Board, random: &mut Random) -> Vec<Constraint> {
    let (size, mut kept) = (full.rules().size, Vec::new());
    for kind in Kind::all().filter(|&kind| kind != Kind::Jigsaw && random.below(3) == 0).collect::<Vec<_>>() {
        let mut propose = || {
            let mut cells = walk(size, random.below(size.cells()), 2 + random.below(3), random, |_, _| true);
            let number = match kind.arguments() {
                Arguments::SumAndCells => sum(full, &cells) * random.below(4).min(1) as i32,
                Arguments::SumAndCell => sum(full, &Constraint::new(kind, 0, [cells[0]]).diagonal(size)),
                Arguments::NumberAndLine(_) => size.side() as i32 / 2,
                Arguments::CellAndDigits => random.below(1 << size.side()) as i32,
                Arguments::Sign => 1,
                _ => 0,
            };
            match kind.arguments() {
                Arguments::None | Arguments::Sign => cells.clear(),
                Arguments::SumAndCell | Arguments::CellAndDigits => cells.truncate(1),
                _ => {}
            }
            Constraint::new(kind, number, cells)
        };
        let holds = |constraint: &Constraint| {
            let stated = full.clone().with_constraints(vec![constraint.clone()]);
            stated.is_ok_and(|stated| stated.conflict().is_none())
        };
        let tries = if kind.arguments() == Arguments::None { 1 } else { 20 };
        kept.extend((0..tries).map(|_| propose()).filter(holds).take(3));
    }
    kept
}

pub fn with_givens(full: &Board, count: usize, random: &mut Random) -> Board {
    let mut values = vec![0; full.values().len()];
    for _ in 0..count {
        let cell = random.below(values.len());
        values[cell] = full.values()[cell];
    }
    full.with_values(&values)
}
