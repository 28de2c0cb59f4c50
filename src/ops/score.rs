//! Marking the answers of a solver or a model.

use super::engines::{Engines, Search};
use super::operation::{Answers, Cost, Operation};
use super::rate::Rate;
use super::reply::last_answer;
use super::solved::Solved;
use crate::format::text_at;
use crate::logic::{Grade, Graded};
use crate::pipeline::StopFlag;
use crate::record::{Board, BoardBuf, Kind, Record, Records, Row, Status, Statuses, Value, Values};
use crate::variant::Notation;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

/// Where the answers come from.
pub enum Attempts<'a> {
    /// The text of this field of each record.
    Column(String),
    /// Records of their own.
    Apart(&'a (dyn Fn(&Records) -> Vec<Stretch> + Sync)),
}

/// Some neighbours in a batch. End to end, the stretches for a batch of puzzles hold an answer for each, or end early.
pub type Stretch = (Arc<Records>, Range<usize>);

/// Marks an attempt at each record. One that fills no empty cell, as an echo of the puzzle does, counts as none.
pub struct Score<'a> {
    pub search: Search,
    pub attempts: Attempts<'a>,
    pub by: Option<Grouping>,
    /// Whether each [`Miss`] is wanted.
    pub keeps_misses: bool,
}

/// What divides the records into groups.
pub enum Grouping {
    Difficulty(Rate),
    Clues,
    Column(String),
}

pub struct Scored {
    pub is_answered: bool,
    /// Only a record that has a solution can be marked.
    pub marks: Option<Marks>,
    /// Its group's place in their order, and its name.
    pub group: Option<Box<(usize, String)>>,
    pub miss: Option<Box<Miss>>,
}

/// How many of a board's cells are right, and how many of those that were empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    pub cells: u16,
    pub right_cells: u16,
    pub blanks: u16,
    pub right_blanks: u16,
}

/// An answer that is not correct.
pub struct Miss {
    answer: Option<BoardBuf>,
    solution: BoardBuf,
    wrong_cells: u16,
}

impl Operation for Score<'_> {
    type Answer = Scored;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::SOLVABLE;

    fn cost(&self) -> Cost {
        if let Some(Grouping::Difficulty(rate)) = &self.by { rate.cost() } else { Cost::Microseconds }
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        self.search.engines(stop)
    }

    fn apply(&self, engines: &mut Engines, records: &Records, answers: &mut impl Answers<Scored>) -> ControlFlow<()> {
        let stretches = if let Attempts::Apart(find) = self.attempts { find(records) } else { Vec::new() };
        let mut apart = stretches.iter().flat_map(|(batch, places)| places.clone().map(|place| batch.get(place)));
        for (record, solved) in engines.solve(records) {
            let status = answers.tally().judge(record, &solved);
            let answer = apart.next();
            let attempt = record.board().and_then(|puzzle| self.attempt(record, puzzle, answer));
            let mut scored = Scored { is_answered: attempt.is_some(), marks: None, group: None, miss: None };
            if let (Some(board), Some(found)) = (record.board(), solved.solution()) {
                let attempt = attempt.as_deref();
                let other =
                    (status == Status::Multiple).then(|| one_of_many(record, board, attempt, engines)).flatten();
                let solution = other.as_ref().map_or(found, BoardBuf::view);
                let marks = Marks::new(&board.values(), &solution.values(), attempt);
                if self.keeps_misses && !marks.is_correct() {
                    let (answer, wrong_cells) =
                        (attempt.map(|values| board.with_values(values)), marks.cells - marks.right_cells);
                    scored.miss = Some(Box::new(Miss { answer, solution: solution.into_buf(), wrong_cells }));
                }
                scored.group = self.by.as_ref().map(|by| Box::new(by.group(record, &solved, engines)));
                scored.marks = Some(marks);
            }
            answers.push(record, scored)?;
        }
        ControlFlow::Continue(())
    }
}

impl Score<'_> {
    /// The values of the attempt at a record's puzzle, with 0 for an empty cell. `apart` is its record among the answers.
    #[inline]
    fn attempt<'a>(&self, record: Record, puzzle: Board, apart: Option<Record<'a>>) -> Option<Cow<'a, [u8]>> {
        let (notation, givens) = (puzzle.notation(), puzzle.values());
        let counts = |values: &[u8]| {
            let is_filled = |(&given, &value): (&u8, &u8)| value != 0 && given == 0;
            values.len() == givens.len() && (givens.iter().zip(values).any(is_filled) || !values.contains(&0))
        };
        let read = |reply: &[u8]| last_answer(reply, notation, counts).map(Cow::Owned);
        match &self.attempts {
            Attempts::Column(name) => read(text_at(&record.fields(), name, notation)?.as_bytes()),
            Attempts::Apart(_) => match apart?.answer() {
                Some(reply) => read(&reply),
                None => apart?.board().map(Board::values).filter(|values| counts(values)),
            },
        }
    }
}

/// What an attempt at a puzzle with several solutions is held against: one that agrees with it, else the stored one.
#[cold]
fn one_of_many(record: Record, puzzle: Board, attempt: Option<&[u8]>, engines: &mut Engines) -> Option<BoardBuf> {
    let filled = attempt.unwrap_or_default().iter().copied().enumerate().filter(|&(_, value)| value != 0);
    let mut agreeing = None;
    if attempt.is_some() && filled.clone().all(|(cell, value)| puzzle.allows(cell, value)) {
        engines.list(puzzle.changed(filled).view(), 1, &mut |values| {
            agreeing = Some(puzzle.with_values(values));
            ControlFlow::Break(())
        });
    }
    agreeing.or_else(|| record.solution()?.ok().filter(|stored| puzzle.is_solved_by(&stored.view().values())))
}

impl Grouping {
    fn group(&self, record: Record, solved: &Solved, engines: &mut Engines) -> (usize, String) {
        match self {
            Self::Difficulty(Rate { ceiling, grades, .. }) => {
                let known = engines.rate(record, solved, grades.deciding_ceiling().min(*ceiling), grades);
                known.map_or(Graded::Outside, |known| known.grade).as_group()
            }
            Self::Clues => record.board().map(Board::clues).map(|clues| (clues, clues.to_string())).unwrap_or_default(),
            Self::Column(name) => {
                let text = text_at(&record.fields(), name, Notation::CLASSIC).unwrap_or_default().into_owned();
                let grade =
                    Grade::ALL.iter().position(|grade| text.trim_end_matches('+').eq_ignore_ascii_case(grade.name()));
                (grade.unwrap_or(usize::MAX), text)
            }
        }
    }
}

/// The marks of many answers together.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub puzzles: u64,
    answered: u64,
    correct: u64,
    cells: u64,
    right_cells: u64,
    blanks: u64,
    right_blanks: u64,
}

/// The totals of each group, and of all.
#[derive(Default)]
pub struct Scoreboard {
    groups: BTreeMap<(usize, String), Totals>,
    pub all: Totals,
}

impl Scoreboard {
    #[inline]
    pub fn add(&mut self, Scored { is_answered, marks, group, .. }: Scored) {
        let Some(marks) = marks else { return };
        self.all.add(is_answered, marks);
        if let Some(group) = group {
            self.groups.entry(*group).or_default().add(is_answered, marks);
        }
    }

    /// Each group in order, with numbers as numbers, and then `all`.
    pub fn rows(&self) -> Vec<(&str, Totals)> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        groups.sort_by(|(one, _), (other, _)| one.0.cmp(&other.0).then(number(&one.1).total_cmp(&number(&other.1))));
        groups.into_iter().map(|((_, name), totals)| (&**name, *totals)).chain([("all", self.all)]).collect()
    }
}

impl Totals {
    #[inline]
    fn add(&mut self, is_answered: bool, marks: Marks) {
        self.puzzles += 1;
        self.answered += u64::from(is_answered);
        self.correct += u64::from(marks.is_correct());
        self.cells += u64::from(marks.cells);
        self.right_cells += u64::from(marks.right_cells);
        self.blanks += u64::from(marks.blanks);
        self.right_blanks += u64::from(marks.right_blanks);
    }

    pub fn accuracy(&self) -> Option<f64> {
        share(self.correct, self.puzzles)
    }
}

impl Row for Totals {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("puzzles", Kind::Integer),
        ("answered", Kind::Integer),
        ("correct", Kind::Integer),
        ("accuracy", Kind::Number),
        ("cell_accuracy", Kind::Number),
        ("blank_accuracy", Kind::Number),
    ];

    fn values(&self) -> impl Values<'_> {
        let shares = [self.accuracy(), share(self.right_cells, self.cells), share(self.right_blanks, self.blanks)];
        let [boards, cells, blanks] = shares.map(Value::from);
        [self.puzzles.into(), self.answered.into(), self.correct.into(), boards, cells, blanks]
    }
}

fn share(part: impl Into<u64>, whole: impl Into<u64>) -> Option<f64> {
    let (part, whole) = (part.into(), whole.into());
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl Marks {
    /// Boards are the values of their cells, with 0 for an empty one. A missing attempt is wrong in every cell.
    #[inline]
    pub fn new(givens: &[u8], solution: &[u8], attempt: Option<&[u8]>) -> Self {
        let blanks = givens.iter().map(|&given| u16::from(given == 0)).sum();
        let (mut right_cells, mut right_blanks) = (0, 0);
        for ((&given, right), found) in givens.iter().zip(solution).zip(attempt.unwrap_or_default()) {
            right_cells += u16::from(right == found);
            right_blanks += u16::from((right == found) & (given == 0));
        }
        Self { cells: givens.len() as u16, right_cells, blanks, right_blanks }
    }

    #[inline]
    pub fn is_correct(self) -> bool {
        self.right_cells == self.cells
    }
}

impl Row for Scored {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("answered", Kind::Bool),
        ("correct", Kind::Bool),
        ("cell_accuracy", Kind::Number),
        ("blank_accuracy", Kind::Number),
    ];

    fn values(&self) -> impl Values<'_> {
        [
            self.is_answered.into(),
            self.marks.is_some_and(Marks::is_correct).into(),
            self.marks.and_then(|marks| share(marks.right_cells, marks.cells)).into(),
            self.marks.and_then(|marks| share(marks.right_blanks, marks.blanks)).into(),
        ]
    }
}

impl Row for Miss {
    const COLUMNS: &'static [(&'static str, Kind)] =
        &[("answer", Kind::Board), ("solution", Kind::Board), ("wrong_cells", Kind::Integer)];

    fn values(&self) -> impl Values<'_> {
        [self.answer.as_ref().into(), (&self.solution).into(), u64::from(self.wrong_cells).into()]
    }
}
