//! Taking away every clue that a puzzle can spare.

use super::engines::{Engines, Search};
use super::operation::{Answers, Cost, Operation};
use super::repair::without_spare;
use super::solved::Solved;
use crate::board::Symmetry;
use crate::generate::{Carving, Generated, carve};
use crate::pipeline::StopFlag;
use crate::random::Random;
use crate::record::{Board, BoardBuf, Record, Records, Status, Statuses};
use std::ops::ControlFlow;

/// Keeps these draws apart from those that other operations make from the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"minimize");

/// Takes clues from each record that has exactly one solution, each with its images, in an order that depends only on
/// the seed and the record's index.
pub struct Minimize {
    pub search: Search,
    pub symmetry: Symmetry,
    pub seed: u64,
}

pub struct Minimized {
    pub solved: Solved,
    pub puzzle: Option<BoardBuf>,
}

impl Operation for Minimize {
    type Answer = Minimized;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        Cost::Microseconds
    }

    fn state(&self, stop: &StopFlag) -> Engines {
        self.search.engines(stop)
    }

    fn apply(
        &self,
        engines: &mut Engines,
        records: &Records,
        answers: &mut impl Answers<Minimized>,
    ) -> ControlFlow<()> {
        let solved: Vec<_> = engines.solve(records).collect();
        let random = |record: &Record| Random::new(self.seed, &[STREAM, record.index()]);
        let carvings = solved.iter().filter_map(|(record, solved)| match (record.board()?, solved.only_solution()?) {
            (Board::Givens(&puzzle), Board::Givens(&solution)) => {
                Some(Carving::new(Generated { puzzle, solution }, 0, self.symmetry, &mut random(record)))
            }
            _ => None,
        });
        let mut carved = carve(&mut engines.classic, carvings.collect()).into_iter();
        for (record, mut solved) in solved {
            let puzzle = match record.board().filter(|_| solved.status() == Status::Unique) {
                None => None,
                Some(Board::Givens(_)) => carved.next().map(|made| made.puzzle.into()),
                Some(Board::Variant(board)) => {
                    let minimal = engines.variant.minimize(board, self.symmetry, &mut random(&record));
                    if minimal.is_err() {
                        solved = Solved::from(crate::variant::Verdict::GaveUp);
                    }
                    minimal.ok().map(Into::into)
                }
                Some(marks @ Board::Pencilmarks(_)) => {
                    let mut groups: Vec<Vec<_>> =
                        (0..81).map(|cell| marks.size().orbit(self.symmetry, cell).collect()).collect();
                    rand::seq::SliceRandom::shuffle(&mut groups[..], random(&record).rng());
                    let values = marks.values();
                    groups.iter_mut().for_each(|group| group.retain(|&cell| values[cell] != 0));
                    Some(without_spare(engines, marks.into_buf(), &groups))
                }
            };
            self.search.judge(answers.tally(), record, &solved);
            answers.push(record, Minimized { solved, puzzle })?;
        }
        ControlFlow::Continue(())
    }
}
