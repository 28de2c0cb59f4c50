//! What became of a record.

use super::Item;
use super::console::{BAD, DOUBTFUL, GOOD};
use crate::solve::Verdict;
use clap::ValueEnum;
use clap::builder::styling::Style;
use std::fmt;

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Status {
    Unique,
    Solved,
    Multiple,
    Unsolvable,
    Conflict,
    Malformed,
    GaveUp,
}

impl Status {
    pub const ALL: [Self; 7] =
        [Self::Unique, Self::Solved, Self::Multiple, Self::Unsolvable, Self::Conflict, Self::Malformed, Self::GaveUp];

    #[inline]
    pub fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Unique,
            Verdict::Solved(_) => Self::Solved,
            Verdict::Multiple(_) => Self::Multiple,
            Verdict::Unsolvable => Self::Unsolvable,
            Verdict::Conflict(_) => Self::Conflict,
            Verdict::GaveUp => Self::GaveUp,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Conflict => "conflict",
            Self::Malformed => "malformed",
            Self::GaveUp => "gave-up",
        }
    }

    pub const fn style(self) -> Style {
        match self {
            Self::Unique | Self::Solved => GOOD,
            Self::Multiple | Self::GaveUp => DOUBTFUL,
            Self::Unsolvable | Self::Conflict | Self::Malformed => BAD,
        }
    }
}

/// `max_nodes` is the budget that the solver had.
pub(super) fn detail<'a>(
    item: &'a Item<'a>,
    verdict: Option<&'a Verdict>,
    max_nodes: u64,
) -> impl fmt::Display + use<'a> {
    fmt::from_fn(move |f| match verdict {
        None => item.record.puzzle().err().map_or(Ok(()), |damage| write!(f, "{damage}")),
        Some(verdict @ Verdict::Multiple(solutions)) => verdict.ambiguous_cell().map_or(Ok(()), |cell| {
            let [one, other] = solutions.map(|solution| solution.values()[cell.index()]);
            write!(f, "{cell} can be {} or {}", one.min(other), one.max(other))
        }),
        Some(Verdict::Conflict(conflict)) => write!(f, "{conflict}"),
        Some(Verdict::Unsolvable) => f.write_str("no solution, though no given repeats"),
        Some(Verdict::GaveUp) => write!(f, "no verdict within --max-nodes {max_nodes}"),
        Some(Verdict::Unique(_) | Verdict::Solved(_)) => f.write_str("it has a solution"),
    })
}

/// A set of statuses, such as those that a command accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statuses(u8);

impl Statuses {
    /// Proper puzzles, as far as anyone looked.
    pub const PROPER: Self = Self(1 << Status::Unique as u8 | 1 << Status::Solved as u8);
    /// Anything that could be read.
    pub const READABLE: Self = Self(!(1 << Status::Malformed as u8));
    /// Any board in which no given repeats.
    pub const CONSISTENT: Self = Self(Self::READABLE.0 & !(1 << Status::Conflict as u8));

    #[inline]
    pub const fn contains(self, status: Status) -> bool {
        self.0 >> status as u8 & 1 == 1
    }

    pub fn with(self, more: &[Status]) -> Self {
        Self(more.iter().fold(self.0, |set, &status| set | 1 << status as u8))
    }
}
