//! The verdict on a record of any kind.

use crate::record::{Board, Kind, Record, RecordError, Row, Status, Values};
use crate::solve::Verdict;
use crate::text::{Message, Setting};
use crate::variant;

pub enum Solved {
    Classic(Verdict),
    /// Boxed, so that a list of classic verdicts becomes a list of these where it lies.
    Variant(Box<variant::Verdict>),
    Malformed,
}

impl Solved {
    #[inline]
    pub fn status(&self) -> Status {
        match self {
            Self::Classic(Verdict::Unique(_)) => Status::Unique,
            other => other.any_status(),
        }
    }

    /// Apart, so that the usual verdict takes one comparison and no jump.
    #[inline(never)]
    fn any_status(&self) -> Status {
        use variant::Verdict as Other;
        match self {
            Self::Classic(verdict) => match verdict {
                Verdict::Unique(_) => Status::Unique,
                Verdict::Solved(_) => Status::Solved,
                Verdict::Multiple(_) => Status::Multiple,
                Verdict::Unsolvable => Status::Unsolvable,
                Verdict::Conflict(_) => Status::Conflict,
                Verdict::GaveUp => Status::GaveUp,
            },
            Self::Variant(verdict) => match **verdict {
                Other::Unique(_) => Status::Unique,
                Other::Solved(_) => Status::Solved,
                Other::Multiple(_) => Status::Multiple,
                Other::Unsolvable => Status::Unsolvable,
                Other::Conflict(_) => Status::Conflict,
                Other::GaveUp => Status::GaveUp,
            },
            Self::Malformed => Status::Malformed,
        }
    }

    /// A solution, if one was found.
    #[inline]
    pub fn solution(&self) -> Option<Board<'_>> {
        match self {
            Self::Classic(verdict) => verdict.solution().map(Board::Givens),
            Self::Variant(verdict) => verdict.solution().map(Board::Variant),
            Self::Malformed => None,
        }
    }

    /// The solution, if it is known to be the only one.
    #[inline]
    pub fn only_solution(&self) -> Option<Board<'_>> {
        self.solution().filter(|_| self.status() == Status::Unique)
    }

    /// What a note says of a record with this verdict, after its status.
    pub(super) fn detail(&self, record: Record) -> Message {
        let variant = if let Self::Variant(verdict) = self { Some(&**verdict) } else { None };
        match (self, variant, self.status()) {
            (Self::Malformed, ..) => record.error().map_or_else(|| "".into(), RecordError::message),
            (Self::Classic(Verdict::Multiple(two)), ..) => ambiguity(two.each_ref().map(Board::Givens)),
            (_, Some(variant::Verdict::Multiple(two)), _) => ambiguity(two.each_ref().map(Board::Variant)),
            (Self::Classic(Verdict::Conflict(conflict)), ..) => conflict.into(),
            (_, Some(variant::Verdict::Conflict(conflict)), _) => conflict.into(),
            (.., Status::Unsolvable) => {
                "no solution, though no given repeats; `ninefold repair` looks for a mistyped one".into()
            }
            (.., Status::GaveUp) => Message::from("no verdict within ").then(Setting::MaxNodes),
            _ => "it has a solution".into(),
        }
    }
}

impl From<variant::Verdict> for Solved {
    fn from(verdict: variant::Verdict) -> Self {
        Self::Variant(Box::new(verdict))
    }
}

/// The first cell in which two solutions differ.
fn ambiguity([one, other]: [Board; 2]) -> Message {
    let (ones, others) = (one.values(), other.values());
    let cell = (0..ones.len()).find(|&cell| ones[cell] != others[cell]).unwrap_or(0);
    let (low, high) = (ones[cell].min(others[cell]), ones[cell].max(others[cell]));
    format_args!("{} can be {} or {}", one.cell_name(cell), one.symbol(low), one.symbol(high)).into()
}

impl Row for Solved {
    const COLUMNS: &'static [(&'static str, Kind)] = &[("solution", Kind::Board), ("status", Kind::Text)];

    #[inline]
    fn values(&self) -> impl Values<'_> {
        [self.solution().into(), self.status().name().into()]
    }
}
