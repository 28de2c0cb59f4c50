//! The conformance suite: every engine, at every vector level that the processor has, against independent answers.

use super::*;
use crate::board::DigitSet;
use crate::board::{Cell, Digit};
use crate::random::Random;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The example of Wikipedia's article on Sudoku, with the solution printed there.
const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn grid(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

fn fast_solvers() -> impl Iterator<Item = Solver> {
    let at = |level| [Engine::Batch, Engine::Single].map(|engine| Solver::new(engine).vector_level(level));
    VectorLevel::available().chain([VectorLevel::wide()]).flat_map(at)
}

fn all_solvers() -> impl Iterator<Item = Solver> {
    fast_solvers().chain([Engine::Forward, Engine::Naive].map(Solver::new))
}

fn solves(puzzle: &Puzzle, solution: &Grid) -> bool {
    let allowed = puzzle.candidates();
    solution.clues() == 81
        && solution.conflict().is_none()
        && solution.filled().all(|(cell, digit)| allowed[cell].contains(digit))
}

fn random_cell(random: &mut Random) -> Cell {
    Cell::from_index(random.below(81))
}

/// Givens that do not conflict, and may well have no solution.
fn sparse(random: &mut Random, clues: usize) -> Grid {
    let mut grid = Grid::EMPTY;
    while grid.clues() < clues {
        let (cell, digit) = (random_cell(random), Digit::from_index(random.below(9)));
        if cell.peers().iter().all(|&peer| grid.get(peer) != Some(digit)) {
            grid.set(cell, Some(digit));
        }
    }
    grid
}

/// Part of a full grid, now and then with a digit mistyped, as givens or as pencilmarks with a few struck out.
fn mutated(random: &mut Random) -> Puzzle {
    let mut grid = std::iter::repeat_with(|| solve(sparse(random, 12))).find_map(|v| v.solution().copied()).unwrap();
    let clues = 27 + random.below(20);
    while grid.clues() > clues {
        grid.set(random_cell(random), None);
    }
    if random.below(3) == 0 {
        grid.set(random_cell(random), Some(Digit::from_index(random.below(9))));
    }
    if random.below(3) > 0 {
        return grid.into();
    }
    let mut marks = Candidates::from(grid);
    for _ in 0..random.below(12) {
        let cell = random_cell(random);
        marks[cell] = marks[cell] - Digit::from_index(random.below(9)).into();
    }
    marks.into()
}

fn assert_sound(puzzle: &Puzzle, verdict: &Verdict, solutions: u64) {
    let sound = match verdict {
        Verdict::Unique(solution) => solutions == 1 && solves(puzzle, solution),
        Verdict::Multiple(two) => solutions > 1 && two[0] != two[1] && two.iter().all(|one| solves(puzzle, one)),
        Verdict::Solved(solution) => solves(puzzle, solution),
        Verdict::Unsolvable => solutions == 0 && puzzle.givens().conflict().is_none(),
        Verdict::Conflict(conflict) => puzzle.givens().conflict() == Some(*conflict),
        Verdict::GaveUp => false,
    };
    assert!(sound, "{puzzle} has {solutions} solutions, but got {verdict:?}");
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_engine_agrees_with_naive_on_mutated_boards(seed: u64, boards in 33..700usize, limit in 2..40u64) {
        let mut random = Random::new(seed, &[]);
        let puzzles: Vec<_> = (0..boards).map(|_| mutated(&mut random)).collect();
        let counts = Solver::new(Engine::Naive).count_many(&puzzles, limit);
        for mut solver in fast_solvers().chain([Solver::new(Engine::Forward)]) {
            prop_assert_eq!(&solver.count_many(&puzzles, limit), &counts, "{:?}", solver);
            for assume_unique in [false, true] {
                let verdicts = solver.clone().assume_unique(assume_unique).solve_many(&puzzles);
                for ((puzzle, verdict), count) in puzzles.iter().zip(&verdicts).zip(&counts) {
                    assert_sound(puzzle, verdict, count.found());
                    prop_assert_eq!(matches!(verdict, Verdict::Solved(_)), assume_unique && count.found() > 0);
                }
            }
        }
    }

    #[test]
    fn a_ban_is_a_struck_pencilmark(seed: u64) {
        let mut random = Random::new(seed, &[]);
        let puzzles: Vec<_> = (0..300).map(|_| mutated(&mut random)).collect();
        let ban = |puzzle: &Puzzle| {
            let cell = random_cell(&mut random);
            (cell, solve(puzzle.clone()).solution().and_then(|grid| grid.get(cell)).unwrap_or(Digit::from_index(0)))
        };
        let bans: Vec<Ban> = puzzles.iter().map(ban).collect();
        let solvable = |(puzzle, &(cell, digit)): (&Puzzle, &Ban)| {
            let mut marks = puzzle.candidates();
            marks[cell] = marks[cell] - digit.into();
            Solver::new(Engine::Forward).count(&marks.into(), 1).found() == 1
        };
        let expected: Vec<_> = puzzles.iter().zip(&bans).map(solvable).collect();
        for solver in fast_solvers() {
            prop_assert_eq!(&solver.solvable_despite(&puzzles, &bans), &expected, "{:?}", solver);
        }
    }

    #[test]
    fn the_solutions_depend_on_neither_the_level_nor_the_neighbours(seed: u64) {
        let mut random = Random::new(seed, &[]);
        let puzzles: Vec<Puzzle> = (0..300).map(|index| sparse(&mut random, index % 45).into()).collect();
        for mut solver in fast_solvers() {
            let mut plain = Solver::new(solver.engine);
            let expected: Vec<_> = puzzles.chunks(23).flat_map(|few| plain.solve_many(few)).collect();
            prop_assert!(solver.solve_many(&puzzles) == expected, "{:?}", solver);
        }
    }
}

#[test]
fn known_boards_get_their_known_verdicts() {
    let mut swapped = *grid(SOLUTION).values();
    swapped.swap(0, 1);
    let mut hollow = Candidates::from(Grid::EMPTY);
    hollow[Cell::at(0, 0)] = DigitSet::EMPTY;
    let mut forbidden = Candidates::from(grid(PUZZLE));
    forbidden[Cell::at(0, 2)] = DigitSet::ALL - Digit::new(4).unwrap().into();
    let cases: [(Puzzle, u64); 8] = [
        (grid(PUZZLE).into(), 1),
        (grid(SOLUTION).into(), 1),
        (Grid::EMPTY.into(), 2),
        (grid("11").into(), 0),
        (grid(".23456789.........1").into(), 0),
        (Grid::new(swapped).unwrap().into(), 0),
        (hollow.into(), 0),
        (forbidden.into(), 0),
    ];
    // Repeated, so that the batch engine takes them on.
    let puzzles: Vec<_> = cases.iter().cycle().take(320).map(|case| case.0.clone()).collect();
    for mut solver in all_solvers() {
        let verdicts = solver.solve_many(&puzzles);
        assert_eq!(verdicts[0], Verdict::Unique(grid(SOLUTION)), "{solver:?}");
        for ((puzzle, solutions), verdict) in cases.iter().cycle().zip(&verdicts) {
            assert_sound(puzzle, verdict, *solutions);
        }
    }
}

/// A run of ambiguous boards bypasses the batch, which takes over at some point among the unique ones.
#[test]
fn verdicts_stay_in_place_after_a_run_of_ambiguous_boards() {
    let mut random = Random::new(3, &[]);
    for ambiguous in [1, 50, STRETCH + 50] {
        let mut hollow = || grid(&SOLUTION[..36 + random.below(18)]);
        let board = |index| if index < ambiguous { hollow() } else { grid(PUZZLE) };
        let (puzzles, mut solver): (Vec<_>, _) =
            ((0..3 * STRETCH).map(board).map(Puzzle::from).collect(), Solver::default());
        let verdicts = solver.solve_many(&puzzles);
        for (index, (puzzle, verdict)) in puzzles.iter().zip(&verdicts).enumerate() {
            assert_sound(puzzle, verdict, if index < ambiguous { 2 } else { 1 });
        }
        assert!(verdicts == puzzles.chunks(100).flat_map(|few| solver.solve_many(few)).collect::<Vec<_>>());
    }
}

#[test]
fn the_few_puzzles_that_stay_open_among_easy_ones_are_searched_in_full() {
    let (mut random, easy) = (Random::new(5, &[]), Puzzle::from(grid(&SOLUTION[..75])));
    let board = |index| if index % 19 == 7 { mutated(&mut random) } else { easy.clone() };
    let puzzles: Vec<_> = (0..1500).map(board).collect();
    let counts = Solver::new(Engine::Naive).count_many(&puzzles, 20);
    let solvable: Vec<_> = counts.iter().map(|count| count.found() > 0).collect();
    for mut solver in fast_solvers() {
        assert!(solver.count_many(&puzzles, 20) == counts, "{solver:?}");
        assert!(solver.solvable(&puzzles) == solvable, "{solver:?}");
        for ((puzzle, verdict), count) in puzzles.iter().zip(solver.solve_many(&puzzles)).zip(&counts) {
            assert_sound(puzzle, &verdict, count.found());
        }
    }
}

#[test]
fn large_counts_are_exact_and_stop_at_the_limit() {
    let puzzle = Puzzle::from(grid(&SOLUTION[..42]));
    let total = Solver::new(Engine::Naive).count(&puzzle, u64::MAX).found();
    assert!(total > 2 * FEW_SOLUTIONS, "{total} is too few to reach the batch engine");
    let crowd = [vec![puzzle.clone()], vec![grid(PUZZLE).into(); 40]].concat();
    for mut solver in fast_solvers() {
        assert_eq!(solver.count(&puzzle, u64::MAX), Count::Exactly(total));
        assert_eq!(solver.count(&puzzle, total), Count::AtLeast(total));
        assert_eq!(solver.count_many(&crowd, total + 1)[..2], [Count::Exactly(total), Count::Exactly(1)]);
        assert_eq!(solver.count_many(&crowd, 0), [Count::AtLeast(0); 41]);
    }
}

#[test]
fn listing_gives_each_solution_once() {
    let puzzle = Puzzle::from(grid(&SOLUTION[..54]));
    let list = |mut solver: Solver| {
        let mut solutions = Vec::new();
        solver.list(&puzzle, u64::MAX, |solution| {
            solutions.push(*solution);
            ControlFlow::Continue(())
        });
        solutions.sort();
        solutions
    };
    let expected = list(Solver::new(Engine::Naive));
    assert!(expected.len() > 50 && expected.is_sorted_by(|a, b| a < b));
    all_solvers().for_each(|solver| assert_eq!(list(solver), expected));
}

/// Unsolvable boards found by climbing towards long searches. Without the checks for crowding and the
/// suspects, they take up to millions of nodes.
#[test]
fn a_hidden_contradiction_is_found_in_few_nodes() {
    let boards = [
        "9.......5....74....5.....9..7................1.......9...........5...............",
        "..................2.........2.3...........98...3.2.....8.........4.3.............",
        "....89..7..............3..47.2.......8......31.46............9....9.781.......2..",
        "...1..........9.....3...8.6.6........24.8...........1.9.......8....3......7.6....",
        ".....5........9.849......6....2...7..6......9....1..2......6.4.........5......2..",
    ];
    let puzzles: Vec<Puzzle> = boards.iter().cycle().take(40).map(|board| grid(board).into()).collect();
    for puzzle in &puzzles[..boards.len()] {
        assert!(Solver::new(Engine::Single).solve_counted(puzzle).1.recursions < 5_000, "{puzzle}");
    }
    assert_eq!(Solver::new(Engine::Batch).solve_many(&puzzles), vec![Verdict::Unsolvable; 40]);
}

#[test]
fn narrowing_loses_no_solution_and_solves_what_needs_no_guess() {
    let mut random = Random::new(2, &[]);
    for puzzle in (0..200).map(|_| mutated(&mut random)) {
        let (mut naive, narrowed) = (Solver::new(Engine::Naive), Solver::default().narrow(&puzzle.candidates()));
        let count = narrowed.map_or(Count::Exactly(0), |marks| naive.count(&marks.into(), 50));
        assert_eq!(count, naive.count(&puzzle, 50));
    }
    assert_eq!(Solver::default().narrow(&grid(PUZZLE).into()), Some(grid(SOLUTION).into()));
    for solver in fast_solvers() {
        assert_eq!(solver.sweeps_solve(&[grid(PUZZLE).into(), Grid::EMPTY.into()]), [true, false]);
    }
}

#[test]
fn counters_describe_one_tree() {
    let mut random = Random::new(1, &[]);
    for puzzle in (0..100).map(|_| mutated(&mut random)) {
        let single = Solver::new(Engine::Single).solve_counted(&puzzle).1;
        for mut solver in all_solvers() {
            let (verdict, counters) = solver.solve_counted(&puzzle);
            let placements = counters.recursions - 1;
            assert!(counters.guesses <= placements && counters.max_depth <= placements);
            // A search that ran to its end has taken everything back; one that stopped has not.
            assert_eq!(counters.backtracks == placements, !matches!(verdict, Verdict::Multiple(_)));
            assert!(counters == single || matches!(solver.engine, Engine::Forward | Engine::Naive));
        }
    }
}

/// A rectangle of 1 and 3 is open, and nothing else: one guess, and four placements for each of its two fillings.
#[test]
fn textbook_counters_are_as_defined() {
    let mut open = grid(SOLUTION);
    for (row, column) in [(3, 5), (3, 8), (4, 5), (4, 8)] {
        open.set(Cell::at(row, column), None);
    }
    for engine in [Engine::Forward, Engine::Naive] {
        let counters = Solver::new(engine).solve_counted(&open.into()).1;
        assert_eq!(counters, Counters { recursions: 9, guesses: 1, backtracks: 4, max_depth: 4 });
        let (verdict, counters) = Solver::new(engine).max_nodes(8).solve_counted(&open.into());
        assert_eq!((verdict, counters.recursions), (Verdict::GaveUp, 8));
    }
}

#[test]
fn a_walk_resumes_where_another_stood() {
    for strategy in [super::Strategy::Naive, super::Strategy::Forward] {
        let start = Walk::new(strategy, &grid(&PUZZLE[..70]).into()).unwrap();
        let moves: Vec<_> = start.clone().take(400).collect();
        let mut trail = Vec::new();
        for (index, &last) in moves.iter().enumerate() {
            let undone = match last {
                Move::Place(cell, digit) => {
                    trail.push((cell, digit));
                    None
                }
                Move::Retreat(..) => trail.pop().map(|(_, digit)| digit),
            };
            let rest = &moves[index + 1..];
            assert_eq!(start.clone().resume(&trail, undone).unwrap().take(rest.len()).collect::<Vec<_>>(), rest);
        }
        assert!(start.resume(&[(Cell::at(0, 0), Digit::from_index(0))], None).is_none());
    }
}

/// The empty board has about 6.7e21 solutions, so only the interrupt can end these counts.
#[test]
fn an_interrupt_ends_an_endless_count() {
    for engine in Engine::ALL {
        for boards in [1, FEW_PUZZLES] {
            let flag = Arc::new(AtomicBool::new(false));
            let mut solver = Solver::new(engine).max_nodes(u64::MAX).interrupted_by(flag.clone());
            let counting = std::thread::spawn(move || solver.count_many(&vec![Grid::EMPTY.into(); boards], u64::MAX));
            std::thread::sleep(std::time::Duration::from_millis(10));
            flag.store(true, std::sync::atomic::Ordering::Relaxed);
            assert!(counting.join().unwrap().iter().all(|count| matches!(count, Count::GaveUp(_))), "{engine}");
        }
    }
}
