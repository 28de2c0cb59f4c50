//! Puzzles whose clues stand on given cells.
//!
//! Hardly any full grid leaves one solution through a mask of two dozen cells. So a search starts from some masked
//! grids, and changes one clue at a time, always going on from the boards with the fewest solutions.

use super::Generated;
use super::refusal::Impossible;
use super::solution::random_solution;
use super::target::{FEWEST_CLUES, Target};
use super::worker::WorkerState;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use crate::criteria::{Criteria, Distance};
use crate::random::Random;
use crate::solve::Count;
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;
use std::str::FromStr;

/// The masked grids that a search starts from.
const STARTS: usize = 32;
/// The boards whose neighbours are tried together, to fill the batch engine's lanes.
const TOGETHER: usize = 8;
/// The rounds after which a search starts afresh.
const ROUNDS: usize = 150;
/// Solutions are counted this far at first. After that, a neighbour may have a few times as many as its parent.
const FIRST_LIMIT: u64 = 2000;
const SLACK: u64 = 3;

/// The cells that hold clues. It parses from 81 characters or nine rows, with `.` or `0` for a cell that stays empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(Grid);

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_border = |line: &str| line.contains("--") && line.chars().all(|found| "-+|= ".contains(found));
        let cells = |line: &str| -> Vec<bool> {
            let marks = line.chars().filter(|found| !found.is_whitespace() && !"|,;\"".contains(*found));
            marks.map(|found| !".0_-·".contains(found)).collect()
        };
        let rows: Vec<_> = text.split(['\n', '\r']).map(|line| (is_border(line), cells(line))).collect();
        let all = |keep: fn(bool, usize) -> bool| {
            rows.iter().filter(|row| keep(row.0, row.1.len())).flat_map(|row| row.1.clone()).collect::<Vec<_>>()
        };
        // A row of dashes may be empty cells or a border, and a title is neither.
        let readings = [
            all(|_, _| true),
            all(|is_border, _| !is_border),
            all(|is_border, cells| !is_border && [9, 81].contains(&cells)),
        ];
        Self::new(readings.iter().find(|cells| cells.len() == 81).unwrap_or(&readings[1]))
    }
}

impl Pattern {
    /// From whether each cell holds a clue, row by row. Fails with the reason.
    pub fn new(has_clue: &[bool]) -> Result<Self, String> {
        let marks = <[bool; 81]>::try_from(has_clue).map_err(|_| format!("{} cells, expected 81", has_clue.len()))?;
        Ok(Self(Grid::from_values(marks.map(u8::from))))
    }

    /// The criteria for puzzles of this pattern, unless it has none that meet them.
    pub(super) fn narrow(self, criteria: &Criteria) -> Result<Criteria, Impossible> {
        let (marks, clues) = (self.0, self.0.clues());
        let empty_pair = |(name, line_of): (&str, fn(Cell) -> usize)| {
            let is_empty = |line: &usize| marks.filled().all(|(cell, _)| line_of(cell) != *line);
            let empty: Vec<_> = (0..9).filter(is_empty).collect();
            let pair = empty.windows(2).find(|pair| pair[0] / 3 == pair[1] / 3)?;
            Some(format!(
                "{name} {} and {} are both empty, and could change places in any solution",
                pair[0] + 1,
                pair[1] + 1
            ))
        };
        let lines = [("rows", Cell::row as fn(Cell) -> usize), ("columns", Cell::column)];
        Err(Impossible(if clues < FEWEST_CLUES {
            format!(
                "the pattern has {clues} cells, and no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution"
            )
        } else if let Some(reason) = lines.into_iter().find_map(empty_pair) {
            format!("in the pattern, {reason}")
        } else if criteria.clue_gap(clues) > 0 {
            format!("the pattern has {clues} cells, which is not the number of clues that was asked for")
        } else if let Some(cell) = criteria.symmetry.broken_at(&marks) {
            format!("the pattern does not have the symmetry {}: it marks {cell}, but not its image", criteria.symmetry)
        } else {
            return Ok(criteria.clone().clues(clues..=clues).symmetry(Symmetry::None));
        }))
    }

    /// Searches until a puzzle suits, or until it is told to stop.
    pub(super) fn search(
        self,
        target: &Target,
        random: &mut Random,
        worker: &mut WorkerState,
    ) -> ControlFlow<(), Generated> {
        loop {
            let (mut queue, mut met, mut limit) = (BTreeMap::new(), HashSet::new(), FIRST_LIMIT);
            let mut boards: Vec<_> = (0..STARTS).map(|_| self.mask(random_solution(random))).collect();
            for round in 0..ROUNDS {
                worker.carry_on()?;
                let puzzles: Vec<_> = boards.iter().map(Puzzle::from).collect();
                for (puzzle, count) in boards.drain(..).zip(worker.solver.count_many(&puzzles, limit)) {
                    let distance = match count {
                        Count::Exactly(1) => match self.judge(puzzle, target, worker) {
                            Some((Distance::HIT, made)) => return ControlFlow::Continue(made),
                            judged => judged.map(|(distance, _)| distance),
                        },
                        Count::Exactly(2..) => None,
                        Count::AtLeast(_) if round == 0 || limit == FIRST_LIMIT => None,
                        _ => continue,
                    };
                    queue.insert((count.found(), distance, random.below(1 << 31)), puzzle);
                }
                for ((solutions, ..), parent) in std::iter::from_fn(|| queue.pop_first()).take(TOGETHER) {
                    limit = if boards.is_empty() { (solutions * SLACK + 8).min(FIRST_LIMIT) } else { limit };
                    boards.extend(neighbours(parent).filter(|board| met.insert(renamed(board))));
                    // Counting hundreds of solutions fills the lanes by itself.
                    if solutions > 100 {
                        limit = limit.min(solutions + 1);
                        break;
                    }
                }
                if boards.is_empty() {
                    break;
                }
            }
        }
    }

    fn mask(self, grid: Grid) -> Grid {
        Grid::from_values(std::array::from_fn(|cell| grid.values()[cell] * self.0.values()[cell]))
    }

    fn judge(self, puzzle: Grid, target: &Target, worker: &mut WorkerState) -> Option<(Distance, Generated)> {
        let made = Generated { puzzle, solution: *worker.solver.solve(&puzzle.into()).solution()? };
        // No carving has seen to it that every clue is needed.
        let spare = target.criteria.spare_clues(&worker.solver, &puzzle);
        Some((
            if spare > 0 {
                Distance::unrated(spare)
            } else {
                target.distance(&worker.solver, worker.rater, &made, &puzzle)
            },
            made,
        ))
    }
}

/// The boards in which one clue has another digit, and still none repeats.
fn neighbours(board: Grid) -> impl Iterator<Item = Grid> {
    Cell::all().filter_map(move |cell| Some((cell, board.get(cell)?))).flat_map(move |(cell, given)| {
        let seen: DigitSet = cell.peers().iter().filter_map(|&peer| board.get(peer)).chain([given]).collect();
        Digit::all().filter(move |&digit| !seen.contains(digit)).map(move |digit| {
            let mut changed = board;
            changed.set(cell, Some(digit));
            changed
        })
    })
}

/// With the digits numbered in order of first appearance.
fn renamed(board: &Grid) -> [u8; 81] {
    let (mut names, mut last) = ([0; 10], 0);
    board.values().map(|value| {
        let name = &mut names[usize::from(value)];
        if value != 0 && *name == 0 {
            last += 1;
            *name = last;
        }
        *name
    })
}
