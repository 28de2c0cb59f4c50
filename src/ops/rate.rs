//! Rating.

use super::demands::only_classic;
use super::engines::{Difficulty, Engines, Search};
use super::operation::{Answers, Cost, Operation};
use crate::logic::{Grades, Rating};
use crate::pipeline::StopFlag;
use crate::record::{Board, Kind, Records, Row, Status, Statuses, Values};
use crate::text::{Message, Setting};
use crate::variant::Notation;
use std::ops::ControlFlow;

/// Rates each record that has exactly one solution, as far as `ceiling`.
pub struct Rate {
    pub search: Search,
    pub ceiling: Rating,
    pub grades: Grades,
    /// Whether the user chose the ceiling or the grades, which only classic puzzles can heed.
    pub is_chosen: bool,
    /// Whether each also gets its minutes and its level.
    pub is_timed: bool,
}

impl Rate {
    /// Fails if a ceiling or grades are given for rules that have no ratings.
    pub fn new(
        search: Search,
        notation: Option<Notation>,
        ceiling: Rating,
        grades: Option<Grades>,
    ) -> Result<Self, Message> {
        let is_chosen = grades.is_some() || ceiling < Rating::MAX;
        let rate = Self { search, ceiling, grades: grades.unwrap_or_default(), is_chosen, is_timed: false };
        notation.map_or(Ok(()), |notation| rate.check_applies_to(notation))?;
        Ok(rate)
    }
}

pub struct Rated {
    pub status: Status,
    pub clues: Option<usize>,
    pub difficulty: Option<Difficulty>,
}

impl Operation for Rate {
    type Answer = Rated;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        Cost::of_rating(self.ceiling)
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        let what = Message::from("a rating, as ").then(Setting::Grades).then(" and ").then(Setting::MaxRating);
        only_classic(Some(notation), self.is_chosen, what.then(" need,"))
    }

    fn state(&self, stop: &StopFlag) -> Engines {
        self.search.engines(stop)
    }

    fn apply(&self, engines: &mut Engines, records: &Records, answers: &mut impl Answers<Rated>) -> ControlFlow<()> {
        for (record, solved) in engines.solve(records) {
            let status = answers.tally().judge(record, &solved);
            let mut difficulty = engines.rate(record, &solved, self.ceiling, &self.grades);
            if let Some(known) = difficulty.as_mut().filter(|_| self.is_timed) {
                known.playtime = engines.playtime(record, &solved);
            }
            answers.push(record, Rated { status, clues: record.board().map(Board::clues), difficulty })?;
        }
        ControlFlow::Continue(())
    }
}

impl Row for Rated {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("status", Kind::Text),
        ("clues", Kind::Integer),
        ("difficulty", Kind::Text),
        ("er", Kind::Number),
        ("ep", Kind::Number),
        ("ed", Kind::Number),
        ("technique", Kind::Text),
        ("steps", Kind::Integer),
        ("capped", Kind::Bool),
        ("minutes", Kind::Number),
        ("level", Kind::Integer),
    ];

    fn values(&self) -> impl Values<'_> {
        let known = self.difficulty.as_ref();
        let [difficulty, er, ep, ed, technique] = Difficulty::labels(known);
        let (steps, capped) = (known.map(|known| known.steps).into(), known.map(Difficulty::is_capped).into());
        let [minutes, level] = Difficulty::playtime_labels(known.and_then(|known| known.playtime));
        [self.status.name().into(), self.clues.into(), difficulty, er, ep, ed, technique, steps, capped, minutes, level]
    }
}
