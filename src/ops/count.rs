//! Counting and listing solutions.

use super::engines::{Engines, Search};
use super::operation::{Answers, Cost, Operation};
use super::solved::Solved;
use super::tally::Tally;
use crate::pipeline::StopFlag;
use crate::record::{BoardBuf, Kind, Record, Records, Row, Status, Statuses, Values};
use crate::solve::Count;
use crate::text::Message;
use crate::variant::Notation;
use std::ops::ControlFlow;

/// Counts each record's solutions, up to `limit`.
pub struct CountSolutions {
    pub search: Search,
    pub limit: u64,
}

pub struct Counted {
    pub status: Status,
    /// A malformed record has none.
    pub count: Option<Count>,
}

impl Operation for CountSolutions {
    type Answer = Counted;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::READABLE;

    fn cost(&self) -> Cost {
        self.search.cost().max(if self.limit <= 100 { Cost::Microseconds } else { Cost::Milliseconds })
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.search.check_applies_to(notation)
    }

    fn state(&self, stop: &StopFlag) -> Engines {
        self.search.engines(stop)
    }

    fn apply(&self, engines: &mut Engines, records: &Records, answers: &mut impl Answers<Counted>) -> ControlFlow<()> {
        for (record, count) in records.beside(engines.count(records.boards(), self.limit)) {
            let status = judge(answers.tally(), record, count);
            answers.push(record, Counted { status, count })?;
        }
        ControlFlow::Continue(())
    }
}

impl Row for Counted {
    const COLUMNS: &'static [(&'static str, Kind)] =
        &[("status", Kind::Text), ("solutions", Kind::Integer), ("capped", Kind::Bool)];

    fn values(&self) -> impl Values<'_> {
        let capped = self.count.map(|count| !matches!(count, Count::Exactly(_)));
        [self.status.name().into(), self.count.map(Count::found).into(), capped.into()]
    }
}

/// Gives each record's solutions, up to the limit. A record whose list may lack some is counted as [`Tally::lost`].
pub struct ListSolutions(pub CountSolutions);

pub struct Listed(pub BoardBuf);

impl Operation for ListSolutions {
    type Answer = Listed;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::READABLE;

    fn cost(&self) -> Cost {
        self.0.cost().max(Cost::Milliseconds)
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.0.check_applies_to(notation)
    }

    fn state(&self, stop: &StopFlag) -> Engines {
        self.0.state(stop)
    }

    fn apply(&self, engines: &mut Engines, records: &Records, answers: &mut impl Answers<Listed>) -> ControlFlow<()> {
        for record in records.iter() {
            let mut flow = ControlFlow::Continue(());
            let count = record.board().map(|board| {
                engines.list(board, self.0.limit, &mut |values| {
                    flow = answers.push(record, Listed(board.with_values(values)));
                    flow
                })
            });
            flow?;
            judge(answers.tally(), record, count);
            answers.tally().lost += u64::from(matches!(count, Some(Count::AtLeast(_) | Count::GaveUp(_))));
        }
        ControlFlow::Continue(())
    }
}

impl Row for Listed {
    const COLUMNS: &'static [(&'static str, Kind)] = &[("solution", Kind::Board)];

    fn values(&self) -> impl Values<'_> {
        [(&self.0).into()]
    }
}

/// Counts the status that a count shows.
#[inline]
fn judge(tally: &mut Tally, record: Record, count: Option<Count>) -> Status {
    let (Some(board), Some(count)) = (record.board(), count) else { return tally.judge(record, &Solved::Malformed) };
    let status = match count {
        Count::GaveUp(_) => Status::GaveUp,
        Count::Exactly(0) if board.conflict().is_some() => Status::Conflict,
        Count::Exactly(0) => Status::Unsolvable,
        Count::Exactly(1) => Status::Unique,
        Count::AtLeast(1) => Status::Solved,
        Count::Exactly(_) | Count::AtLeast(_) => Status::Multiple,
    };
    tally.count(status);
    status
}
