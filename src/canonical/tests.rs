use super::transformation::{ORDERS, Transformation};
use crate::board::{Candidates, Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use crate::random::Random;
use crate::solve::{Engine, Solver, Verdict};
use std::array;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// The definition, taken literally: all 3,359,232 arrangements, each labelled in order of appearance.
fn brute_force(grid: &Grid) -> Grid {
    let order = |code: usize| -> [usize; 9] {
        let [chutes, within @ ..] = [1, 6, 36, 216].map(|unit| ORDERS[code / unit % 6]);
        array::from_fn(|line| usize::from(chutes[line / 3] * 3 + within[line / 3][line % 3]))
    };
    let orders: Vec<_> = (0..1296).map(order).collect();
    let mut best = [9; 81];
    for values in [*grid.values(), array::from_fn(|cell| grid.values()[cell % 9 * 9 + cell / 9])] {
        for rows in &orders {
            for columns in &orders {
                let (mut labels, mut used, mut smaller) = ([0; 10], 0, false);
                for (cell, least) in best.iter_mut().enumerate() {
                    let value = usize::from(values[rows[cell / 9] * 9 + columns[cell % 9]]);
                    if value != 0 && labels[value] == 0 {
                        used += 1;
                        labels[value] = used;
                    }
                    if !smaller && labels[value] > *least {
                        break;
                    }
                    smaller |= labels[value] < *least;
                    *least = labels[value];
                }
            }
        }
    }
    Grid::from_values(best)
}

/// The grid with the most symmetries, 648: each row is the one above, shifted.
fn shifted_grid() -> Grid {
    Grid::from_values(array::from_fn(|cell| ((cell / 9 % 3 * 3 + cell / 27 + cell % 9) % 9 + 1) as u8))
}

fn random_grid(random: &mut Random) -> Grid {
    let mut start = Grid::EMPTY;
    for diagonal_box in [0, 4, 8] {
        let mut digits: Vec<_> = Digit::all().collect();
        random.shuffle(&mut digits);
        (0..9).for_each(|position| start.set(Cell::in_box(diagonal_box, position), Some(digits[position])));
    }
    *Solver::new(Engine::Forward).solve(&start.into()).solution().unwrap()
}

fn keep(grid: &Grid, mut kept: impl FnMut(Cell) -> bool) -> Grid {
    let mut board = Grid::EMPTY;
    grid.filled().filter(|&(cell, _)| kept(cell)).for_each(|(cell, digit)| board.set(cell, Some(digit)));
    board
}

/// Boards full of ties: complete, nearly empty, symmetric, and with whole units filled or empty.
fn patterned(grid: &Grid, random: &mut Random) -> Vec<Grid> {
    let patterns: [fn(Cell) -> bool; 10] = [
        |_| true,
        |cell| cell.index() > 0,
        |cell| cell.row() < 2,
        |cell| cell.row() < 3,
        |cell| cell.row() % 3 == 0,
        |cell| cell.row() == cell.column(),
        |cell| cell.box_index() % 4 == 0,
        |cell| cell.box_index() % 4 != 0,
        |cell| cell.row() == 0 || cell.column() == 0,
        |cell| cell.index() % 2 == 0,
    ];
    let mut boards: Vec<_> = patterns.iter().map(|pattern| keep(grid, pattern)).collect();
    boards.push(keep(grid, |cell| grid.values()[cell.index()] <= 2));
    for symmetry in [Symmetry::Rotate90, Symmetry::Diagonal] {
        let chosen: [bool; 81] = array::from_fn(|_| random.below(7) == 0);
        boards.push(keep(grid, |cell| symmetry.orbit(cell).any(|image| chosen[image.index()])));
    }
    boards
}

#[test]
fn the_form_is_the_brute_force_minimum() {
    let mut random = Random::new(1, &[]);
    let mut boards = vec![Grid::EMPTY, PUZZLE.parse().unwrap()];
    for grid in [shifted_grid(), random_grid(&mut random)] {
        boards.extend(patterned(&grid, &mut random));
    }
    for clues in [2, 4, 7, 12, 17, 22, 26, 30, 36, 45, 60, 81, 81, 81] {
        boards.push(keep(&random_grid(&mut random), |_| random.below(81) < clues));
    }
    for board in boards {
        assert_eq!(board.canonical(), Ok(brute_force(&board)), "{board}");
    }
}

#[test]
fn no_transformation_changes_the_form() {
    let mut random = Random::new(2, &[]);
    for round in 0..100 {
        let grid = if round == 0 { shifted_grid() } else { random_grid(&mut random) };
        let mut boards = patterned(&grid, &mut random);
        boards.extend((0..=81).map(|clues| keep(&grid, |_| random.below(81) < clues)));
        for board in boards {
            let form = board.canonical().unwrap();
            let disguised = Transformation::random(&mut random).grid(&board);
            assert_eq!(disguised.canonical(), Ok(form), "{board} and {disguised}");
            assert_eq!(form.canonical(), Ok(form));
            assert!(form <= disguised && form.clues() == board.clues());
        }
    }
}

#[test]
fn a_conflict_has_no_form() {
    let grid: Grid = format!("{:.<81}", "4.....4").parse().unwrap();
    assert_eq!(grid.canonical().err(), grid.conflict());
    assert_eq!(Puzzle::from(Candidates::from(grid)).canonical().err(), grid.conflict());
}

#[test]
fn a_transformed_puzzle_has_the_transformed_solution() {
    let givens: Grid = PUZZLE.parse().unwrap();
    let mut solver = Solver::new(Engine::Forward);
    let solution = *solver.solve(&givens.into()).solution().unwrap();
    // No givens at all, so only the candidates can lead to the solution.
    let mut marks = Candidates::from(Grid::EMPTY);
    solution.filled().for_each(|(cell, digit)| marks[cell] = DigitSet::from(digit) | Digit::from_index(0).into());
    for draw in 0..50 {
        let transformation = Transformation::random(&mut Random::new(3, &[draw]));
        for puzzle in [Puzzle::from(givens), Puzzle::from(marks)] {
            assert_eq!(solver.solve(&transformation.puzzle(&puzzle)), Verdict::Unique(transformation.grid(&solution)));
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn classes_remember_the_first_of_each() {
    use super::classes::{Class, Classes};
    use std::collections::HashMap;

    let mut random = Random::new(4, &[]);
    let (mut classes, mut model) = (Classes::new(), HashMap::new());
    let grid = random_grid(&mut random);
    for line in 0..20_000 {
        let board = keep(&grid, |_| random.below(81) < 5);
        let first = *model.entry(board.canonical().unwrap()).or_insert(line);
        assert_eq!(classes.insert(Class::of(&board.into()).unwrap(), line), (first != line).then_some(first));
    }
    assert!((1_000..19_000).contains(&model.len()));
}

/// The grid's digits, and each other candidate that `kept` lets stay.
fn pencilled(grid: &Grid, mut kept: impl FnMut(Cell, Digit) -> bool) -> Puzzle {
    let mut marks = Candidates::from(*grid);
    for (cell, answer) in grid.filled() {
        marks[cell] = Digit::all().filter(|&digit| digit == answer || kept(cell, digit)).collect();
    }
    marks.into()
}

#[test]
fn the_form_of_pencilmarks_is_the_smallest_and_stays_the_same() {
    let mut random = Random::new(5, &[]);
    let profile = |puzzle: &Puzzle| {
        let mut sizes: Vec<_> = Cell::all().map(|cell| puzzle.candidates()[cell].len()).collect();
        sizes.sort_unstable();
        sizes
    };
    for grid in [shifted_grid(), random_grid(&mut random), random_grid(&mut random)] {
        let mut puzzles = Vec::from([20, 50, 80, 97].map(|share| pencilled(&grid, |_, _| random.below(100) < share)));
        for board in patterned(&grid, &mut random) {
            puzzles.push(pencilled(&grid, |cell, digit| board.get(cell).is_none() || digit.get() > 1));
        }
        for puzzle in puzzles {
            let form = puzzle.canonical().unwrap();
            assert_eq!(profile(&form), profile(&puzzle));
            assert_eq!(form.canonical().as_ref(), Ok(&form));
            for _ in 0..3 {
                let disguised = Transformation::random(&mut random).puzzle(&puzzle);
                assert_eq!(disguised.canonical().as_ref(), Ok(&form), "{puzzle}");
                assert!(form.to_string() <= disguised.to_string());
            }
        }
    }
}

#[test]
fn pencilmarks_are_told_apart_by_their_candidates() {
    let without = |removals: &[(usize, usize)]| {
        let mut marks = Candidates::from(Grid::EMPTY);
        for &(cell, digit) in removals {
            marks[Cell::from_index(cell)] = marks[Cell::from_index(cell)] - Digit::from_index(digit).into();
        }
        Puzzle::from(marks)
    };
    let expected = format!(".234567891.3456789{}", "123456789".repeat(79));
    assert_eq!(without(&[(40, 4), (49, 8)]).canonical().unwrap().to_string(), expected);

    let puzzles = [
        Grid::EMPTY.into(),
        without(&[]),
        without(&[(0, 0), (1, 0)]),
        without(&[(0, 0), (1, 1)]),
        without(&[(0, 0), (3, 0)]),
        without(&[(80, 6), (71, 6)]),
    ];
    let forms = puzzles.map(|puzzle| puzzle.canonical().unwrap());
    let firsts = forms.each_ref().map(|form| forms.iter().position(|other| other == form).unwrap());
    assert_eq!(firsts, [0, 0, 2, 3, 4, 2]);
}
