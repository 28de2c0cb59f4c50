//! Mending boards that do not have exactly one solution.

use super::engines::{Engines, Search};
use super::operation::{Answers, Cost, Operation};
use crate::board::Symmetry;
use crate::pipeline::StopFlag;
use crate::record::{Board, BoardBuf, Boards, Kind, Record, Records, Row, Status, Statuses, Values};
use crate::solve::Count;
use crate::text::words::joined;
use std::ops::ControlFlow;

/// How many solutions are looked at to choose a clue.
const SAMPLE: u64 = 256;
/// How many records have their givens tried together: enough to fill the batch engine's lanes.
const TOGETHER: usize = 64;

/// A cell, and a value for it.
type Change = (usize, u8);

/// Gives each record a puzzle with exactly one solution, where one change of a given or a few more clues make one.
#[derive(Default)]
pub struct Repair {
    pub search: Search,
    /// New clues come with their images.
    pub symmetry: Symmetry,
}

pub struct Repaired {
    /// That of the board as it came.
    pub status: Status,
    pub puzzle: Option<BoardBuf>,
    /// Every given whose change or removal alone leaves exactly one solution, unless the board had just one already.
    pub suspects: Vec<usize>,
    /// Those changes, the likeliest first.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub mends: Vec<Change>,
    /// Whether another mend would have done too, and no stored solution says which is meant.
    pub is_ambiguous: bool,
    /// `r1c3=4 r5c5=9`.
    changes_text: String,
    /// `r1c1 r3c2`.
    suspects_text: String,
}

impl Operation for Repair {
    type Answer = Repaired;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        Cost::Milliseconds
    }

    fn state(&self, stop: &StopFlag) -> Engines {
        self.search.engines(stop)
    }

    fn apply(&self, engines: &mut Engines, records: &Records, answers: &mut impl Answers<Repaired>) -> ControlFlow<()> {
        let solved: Vec<_> = engines.solve(records).collect();
        for part in solved.chunks(TOGETHER) {
            let is_spoiled = |status| matches!(status, Status::Multiple | Status::Unsolvable | Status::Conflict);
            let spoiled: Vec<_> =
                part.iter().map(|(record, solved)| record.board().filter(|_| is_spoiled(solved.status()))).collect();
            for ((record, solved), mends) in part.iter().zip(single_mends(engines, &spoiled)) {
                let (status, mends) = mends.map_or((Status::GaveUp, Vec::new()), |mends| (solved.status(), mends));
                let (puzzle, is_ambiguous) = self.mend(engines, *record, status, &mends).unzip();
                match status {
                    _ if puzzle.is_some() => _ = answers.tally().count(status),
                    Status::Unsolvable => answers.tally().record(*record, status, "no change of one given mends it"),
                    Status::GaveUp => self.search.give_up(answers.tally(), *record),
                    _ => self.search.judge(answers.tally(), *record, solved),
                }
                answers.tally().passed += u64::from(puzzle.is_some() && status != Status::Unique);
                answers
                    .push(*record, Repaired::new(status, record.board(), puzzle, &mends, is_ambiguous == Some(true)))?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// For each board, every change of one given that leaves exactly one solution. Those come first where the other givens
/// alone say what the cell holds, which is the surest sign of a slip. `None` if the node budget leaves some open.
fn single_mends(engines: &mut Engines, boards: &[Option<Board>]) -> Vec<Option<Vec<Change>>> {
    let boards_with = || boards.iter().enumerate().filter_map(|(place, board)| Some((place, (*board)?)));
    let mut count = |changes: &[(usize, Board, Change)]| {
        engines.count(&changes.iter().map(|&(_, board, change)| Ok(board.changed([change]))).collect(), 2)
    };
    let mut removals = Vec::new();
    for (place, board) in boards_with() {
        let givens = board.values();
        removals.extend((0..givens.len()).filter(|&cell| givens[cell] != 0).map(|cell| (place, board, (cell, 0))));
    }
    // Where a board has no solution without a given, no other digit there gives it one.
    let mut hopeful: Vec<_> =
        count(&removals).into_iter().zip(removals).filter(|(count, _)| *count != Count::Exactly(0)).collect();
    hopeful.sort_by_key(|(count, _)| count.found());
    let mut changes = Vec::new();
    for (_, (place, board, (cell, _))) in hopeful {
        let (given, side) = (board.values()[cell], board.size().side() as u8);
        changes.extend((1..=side).filter(|&value| value != given).map(|value| (place, board, (cell, value))));
    }
    let mut mends = vec![Some(Vec::new()); boards.len()];
    for (count, (place, _, change)) in count(&changes).into_iter().zip(changes) {
        match (count, &mut mends[place]) {
            (Count::Exactly(1), Some(mends)) => mends.push(change),
            (Count::GaveUp(_), mends) => *mends = None,
            _ => {}
        }
    }
    mends
}

impl Repair {
    /// The mended puzzle, and whether it is one of several. A stored solution says which the setter meant.
    fn mend(
        &self,
        engines: &mut Engines,
        record: Record,
        status: Status,
        mends: &[Change],
    ) -> Option<(BoardBuf, bool)> {
        let board = record.board()?;
        if status == Status::Unique {
            return Some((board.into_buf(), false));
        }
        let stored = record.solution().and_then(Result::ok).map(|stored| stored.view().values().into_owned());
        let is_meant = |board: Board| stored.as_ref().is_some_and(|stored| board.is_solved_by(stored));
        let mut mended = mends.iter().map(|&change| board.changed([change]));
        if let Some(meant) = mended.clone().find(|mended| is_meant(mended.view())) {
            Some((meant, false))
        } else if status == Status::Multiple {
            let meant = stored.as_deref().filter(|_| is_meant(board));
            Some((self.with_more_clues(engines, board, meant)?, meant.is_none()))
        } else {
            Some((mended.next()?, mends.len() > 1))
        }
    }

    /// Again and again, adds the group of clues that leaves the fewest of a sample of the solutions. Then any that the
    /// later ones have made spare go again. They all come from the solution that is `meant`, if that is known.
    fn with_more_clues(&self, engines: &mut Engines, start: Board, meant: Option<&[u8]>) -> Option<BoardBuf> {
        let (mut board, mut added) = (start.into_buf(), Vec::new());
        loop {
            let mut sample = Vec::from_iter(meant.map(<[u8]>::to_vec));
            let count = engines.list(board.view(), SAMPLE, &mut |values| {
                sample.push(values.to_vec());
                ControlFlow::Continue(())
            });
            let group = match count {
                Count::Exactly(1) => return Some(without_spare(engines, board, &added)),
                Count::AtLeast(_) if added.is_empty() && self.symmetry == Symmetry::None => lone_clues(engines, start)
                    .into_iter()
                    .find(|&(cell, value)| meant.is_none_or(|meant| meant[cell] == value))
                    .map(|clue| vec![clue])
                    .or_else(|| self.rarest_group(board.view(), &sample, meant.is_some()))?,
                _ => self.rarest_group(board.view(), &sample, meant.is_some())?,
            };
            board = board.view().changed(group.iter().copied());
            added.push(group.into_iter().map(|(cell, _)| cell).collect());
        }
    }

    /// The symmetric group of empty cells, with the digits of one solution, that the fewest solutions share. That is
    /// the first solution, if it `is_meant`.
    fn rarest_group(&self, board: Board, solutions: &[Vec<u8>], is_meant: bool) -> Option<Vec<Change>> {
        let (givens, size) = (board.values(), board.size());
        let rarest = |first: usize| {
            let cells: Vec<_> = size.orbit(self.symmetry, first).filter(|&cell| givens[cell] == 0).collect();
            let digits =
                |solution: &Vec<u8>| cells.iter().fold(0, |digits, &cell| digits << 8 | u32::from(solution[cell]));
            let mut all: Vec<_> = solutions.iter().map(digits).zip(0..).collect();
            all.sort_unstable();
            let sets = all.chunk_by(|one, other| one.0 == other.0);
            let alike = sets.filter(|alike| !is_meant || alike[0].1 == 0).min_by_key(|alike| alike.len())?;
            let solution: &Vec<u8> = solutions.get::<usize>(alike[0].1)?;
            Some((alike.len(), cells.iter().map(|&cell| (cell, solution[cell])).collect::<Vec<_>>()))
        };
        let open = (0..givens.len()).filter(|&cell| solutions.iter().any(|other| other[cell] != solutions[0][cell]));
        open.filter_map(rarest).min_by_key(|(left, group)| (*left, group.len())).map(|(_, group)| group)
    }
}

/// Every clue that is enough by itself. A sample of many solutions is likely to miss them.
pub fn lone_clues(engines: &mut Engines, board: Board) -> Vec<Change> {
    let (givens, side) = (board.values(), board.size().side() as u8);
    let empty = (0..givens.len()).filter(|&cell| givens[cell] == 0);
    let clues: Vec<_> = empty
        .flat_map(|cell| (1..=side).map(move |value| (cell, value)))
        .filter(|&(cell, value)| board.allows(cell, value))
        .collect();
    let counts = engines.count(&clues.iter().map(|&clue| Ok(board.changed([clue]))).collect(), 2);
    clues.into_iter().zip(counts).filter(|&(_, count)| count == Count::Exactly(1)).map(|(clue, _)| clue).collect()
}

/// Empties each group of cells in turn, if the puzzle keeps its one solution without it.
pub(super) fn without_spare(engines: &mut Engines, puzzle: BoardBuf, groups: &[Vec<usize>]) -> BoardBuf {
    groups.iter().filter(|group| !group.is_empty()).fold(puzzle, |puzzle, group| {
        let fewer = puzzle.view().changed(group.iter().map(|&cell| (cell, 0)));
        let is_unique = engines.count(&Boards::from_iter([Ok(fewer.clone())]), 2) == [Count::Exactly(1)];
        if is_unique { fewer } else { puzzle }
    })
}

impl Repaired {
    fn new(
        status: Status,
        board: Option<Board>,
        puzzle: Option<BoardBuf>,
        mends: &[Change],
        is_ambiguous: bool,
    ) -> Self {
        let mut suspects: Vec<_> = mends.iter().map(|&(cell, _)| cell).collect();
        suspects.sort_unstable();
        suspects.dedup();
        let texts = board.zip(puzzle.as_ref()).map(|(board, puzzle)| {
            let (before, after) = (board.values(), puzzle.view().values());
            let changed = (0..before.len()).filter(|&cell| before[cell] != after[cell]);
            let changes = changed.map(|cell| format!("{}={}", board.cell_name(cell), board.symbol(after[cell])));
            (joined(" ", changes), joined(" ", suspects.iter().map(|&cell| board.cell_name(cell))))
        });
        let (changes_text, suspects_text) = texts.unwrap_or_default();
        Self { status, puzzle, suspects, mends: mends.to_vec(), is_ambiguous, changes_text, suspects_text }
    }
}

impl Row for Repaired {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("status", Kind::Text),
        ("repaired", Kind::Board),
        ("changes", Kind::Text),
        ("suspects", Kind::Text),
        ("ambiguous", Kind::Bool),
    ];

    fn values(&self) -> impl Values<'_> {
        [
            self.status.name().into(),
            self.puzzle.as_ref().into(),
            self.changes_text.as_str().into(),
            self.suspects_text.as_str().into(),
            self.is_ambiguous.into(),
        ]
    }
}
