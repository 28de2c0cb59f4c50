//! What holds for every puzzle, tried on random ones.

use super::{SolvePath, assert_same_without_shortcuts, checked_path, only_solution};
use crate::board::{Candidates, Cell, Digit, Grid, Puzzle};
use crate::logic::chains::Chains;

use crate::logic::ladder::{LADDER, Search};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::CandidateSet;
use crate::logic::sheet::Sheet;
use crate::logic::{Grade, Rater, Rating, Step, Technique, TechniqueSet};
use crate::random::Random;
use crate::solve::{Solver, Verdict};

fn shuffled_cells(random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<_> = Cell::all().collect();
    random.shuffle(&mut cells);
    cells
}

/// A minimal puzzle, and its solution.
pub(super) fn random_puzzle(seed: u64) -> (Puzzle, Grid) {
    let (mut random, mut grid) = (Random::new(seed, &[]), Grid::EMPTY);
    Digit::all().zip(shuffled_cells(&mut random)).for_each(|(digit, cell)| grid.set(cell, Some(digit)));
    let solution = *Solver::default().solve(&grid.into()).solution().unwrap();
    grid = solution;
    for cell in shuffled_cells(&mut random) {
        grid.set(cell, None);
        if only_solution(&grid.into()).is_none() {
            grid.set(cell, solution.get(cell));
        }
    }
    (grid.into(), solution)
}

/// Pencilmarks that no givens would leave: the solution, with false candidates added while it stays the only one.
pub(super) fn random_pencilmarks(seed: u64, tries: usize) -> Puzzle {
    let (mut random, mut marks) = (Random::new(seed, &[1]), Candidates::from(random_puzzle(seed).1));
    for _ in 0..tries {
        let (cell, mut wider) = (Cell::from_index(random.below(81)), marks);
        wider[cell] = wider[cell] | Digit::from_index(random.below(9)).into();
        if only_solution(&wider.into()).is_some() {
            marks = wider;
        }
    }
    marks.into()
}

pub(super) fn random_boards() -> impl Iterator<Item = Puzzle> {
    (0..300)
        .map(|seed| random_puzzle(seed).0)
        .chain((0..60).map(|seed| random_pencilmarks(seed, 200 + 4 * seed as usize)))
}

fn bounded_rater() -> Rater {
    Rater::new().ceiling(Rating::from_tenths(94))
}

#[test]
fn no_step_contradicts_the_solution_and_the_steps_add_up_to_the_rating() {
    let (mut rater, mut grades) = (bounded_rater(), Vec::new());
    for puzzle in random_boards() {
        let (steps, told) = checked_path(&mut rater, &puzzle);
        assert_eq!(steps.len(), told.steps);
        assert!(told.capped || rater.rate(&puzzle) == Ok(told), "{puzzle}");
        grades.push(told.grade());
    }
    assert!(Grade::ALL.iter().all(|grade| grades.contains(grade)));
}

#[test]
fn knowing_the_solution_and_the_steps_before_changes_no_step() {
    let mut rater = bounded_rater();
    for puzzle in random_boards() {
        assert_same_without_shortcuts(SolvePath::Rated, &puzzle, &rater.steps(&puzzle).unwrap().collect::<Vec<_>>());
    }
}

#[test]
fn a_question_gets_the_answer_that_the_whole_path_gives() {
    let mut rater = Rater::new();
    let bounds = [0, 12, 14, 15, 23, 26, 45, 49, 66, 71, 72, 80, 200].map(Rating::from_tenths);
    let needs = ["last-value", "hidden-single-line", "pointing", "forcing-chain"].map(|name| name.parse().unwrap());
    for (puzzle, solution) in (0..40).map(random_puzzle) {
        let whole = rater.rate(&puzzle).unwrap();
        for bound in bounds {
            let capped = rater.assess(&puzzle, &solution, bound);
            assert_eq!((capped.capped, capped.er), (whole.er > bound, whole.er.min(bound)));
            assert_eq!(capped.ep, whole.ep.filter(|&ep| ep <= bound));
            assert_eq!(capped.ed, whole.ed.filter(|&ed| ed <= bound));
            for ratings in [bound..=Rating::MAX, bound..=bound.plus(10)] {
                let is_inside = ratings.contains(&whole.er);
                assert_eq!(rater.meets(&puzzle, &solution, ratings.clone(), &[]), is_inside);
                for need in needs {
                    let expected = is_inside && TechniqueSet::intersects(need, whole.techniques);
                    assert_eq!(rater.meets(&puzzle, &solution, ratings.clone(), &[need]), expected, "{puzzle}");
                }
            }
        }
    }
}

#[test]
fn a_path_goes_on_alike_from_any_point_on_it() {
    let (mut rater, mut other) = (Rater::new(), Rater::new());
    for (puzzle, solution) in (0..10).map(random_puzzle) {
        let mut steps = rater.steps(&puzzle).unwrap();
        while let (grid, marks, Some(step)) = (steps.grid(), steps.candidates(), steps.next()) {
            assert_eq!(other.steps_in_game(&grid, &marks, &solution).next(), Some(step));
        }
    }
}

#[test]
fn only_a_unique_board_is_rated() {
    let verdict = |start: &str| {
        let puzzle = format!("{start:.<81}").parse().unwrap();
        assert!(Rater::new().steps(&puzzle).is_err());
        Rater::new().rate(&puzzle).unwrap_err().verdict
    };
    assert!(matches!(verdict(""), Verdict::Multiple(_)));
    assert!(matches!(verdict("11"), Verdict::Conflict(_)));
    assert_eq!(verdict("12345678.........9"), Verdict::Unsolvable);
}

#[test]
fn a_full_grid_takes_no_step() {
    let rated = Rater::new().rate(&random_puzzle(0).1.into()).unwrap();
    assert_eq!((rated.to_string().as_str(), rated.steps, rated.technique), ("0.0/0.0/0.0", 0, None));
}

#[test]
fn the_last_family_always_has_a_step() {
    let (puzzle, solution) = random_puzzle(0);
    let mut position = Position { solution: Some(CandidateSet::from(&solution)), ..Position::default() };
    position.follow(&Sheet::new(&puzzle));
    let (mut chains, [.., last]) = (Chains::default(), &LADDER);
    let finding = (last.find)(Search {
        position: &position,
        changes: Changes::default(),
        ceiling: Rating::MAX,
        chains: &mut chains,
    });
    let step = Step::new(&finding.unwrap(), &position, &mut chains);
    let cell = Cell::all().find(|&cell| puzzle.givens().get(cell).is_none()).unwrap();
    assert_eq!((step.technique, step.rating), (Technique::BruteForce, Rating::MAX));
    assert_eq!(step.placement, Some((cell, solution.get(cell).unwrap())));
}
