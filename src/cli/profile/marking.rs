//! Pairing another solver's answers with their puzzles.
//!
//! An answer is a line with a full board. Any other line may be a banner, or say that a puzzle has no solution, so
//! lines cannot be paired by their numbers. A board shows which puzzle it belongs to by solving it.

use crate::board::Puzzle;
use crate::format::last_full_board;
use crate::record::Board;
use crate::solve::Solver;
use std::io::{self, BufRead, Read};

/// How many of the wrong answers are kept.
const EXAMPLES: usize = 6;
/// How many puzzles in a row a solver may pass over, and still have its next answer found.
const LOOK_AHEAD: usize = 32;
/// The rest of a longer line is not read.
const LINE_BYTES: u64 = 1 << 20;

#[derive(Debug, Default, PartialEq)]
pub struct Marks {
    pub right: u64,
    /// Missing and surplus answers too.
    pub wrong: u64,
    /// The first wrong ones: the puzzle's index, and the board that was given, if any.
    pub examples: Vec<(usize, Option<Vec<u8>>)>,
}

impl Marks {
    fn add_wrong(&mut self, index: usize, board: Option<Vec<u8>>) {
        self.wrong += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push((index, board));
        }
    }
}

/// Marks the `output` of a solver that was given `puzzles`, which are not empty, that many times over.
pub fn mark(puzzles: &[Puzzle], copies: usize, mut output: impl BufRead) -> io::Result<Marks> {
    let total = puzzles.len() * copies;
    let solves = |board: &Option<Answer>, place: usize| {
        let puzzle = Board::from(&puzzles[place % puzzles.len()]);
        place < total && board.as_ref().is_some_and(|answer| puzzle.is_solved_by(&answer.values))
    };
    let (mut marks, mut solver) = (Marks::default(), Solver::default());
    let is_silent = output.fill_buf()?.is_empty();
    let (mut current, mut next) = (Answer::read(&mut output)?, Answer::read(&mut output)?);
    let mut place = 0;
    while place < total || current.is_some() {
        let index = place.min(total - 1) % puzzles.len();
        if solves(&current, place) {
            marks.right += 1;
            place += 1;
        } else if place == total || (solves(&next, place) && !solves(&next, place + 1)) {
            // A board too many.
            marks.add_wrong(index, current.map(|answer| answer.values));
        } else {
            let mut has_no_solution = || solver.count(&puzzles[index], 1).found() == 0;
            let is_for_later = (1..=LOOK_AHEAD).any(|ahead| solves(&current, place + ahead));
            place += 1;
            match &mut current {
                Some(answer) if answer.words_before > 0 && has_no_solution() => {
                    answer.words_before -= 1;
                    marks.right += 1;
                    continue;
                }
                Some(answer) if !is_for_later && answer.words_before < LOOK_AHEAD => {
                    marks.add_wrong(index, Some(std::mem::take(&mut answer.values)));
                }
                unused => {
                    if let Some(answer) = unused {
                        answer.words_before = answer.words_before.saturating_sub(1);
                    }
                    match !is_silent && has_no_solution() {
                        true => marks.right += 1,
                        false => marks.add_wrong(index, None),
                    }
                    continue;
                }
            }
        }
        (current, next) = (next, Answer::read(&mut output)?);
    }
    Ok(marks)
}

struct Answer {
    values: Vec<u8>,
    /// The lines without a board since the last answer, less those that have been taken for a puzzle's.
    words_before: usize,
}

impl Answer {
    fn read(output: &mut impl BufRead) -> io::Result<Option<Self>> {
        let (mut line, mut words_before) = (Vec::new(), 0);
        while output.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
            if !line.ends_with(b"\n") {
                output.skip_until(b'\n')?;
            }
            if let Some(values) = last_full_board(line.trim_ascii(), Default::default()) {
                return Ok(Some(Self { values, words_before }));
            }
            words_before += usize::from(!line.trim_ascii().is_empty());
            line.clear();
        }
        Ok(None)
    }
}
