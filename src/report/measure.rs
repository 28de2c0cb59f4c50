//! The measures of a profile.

use super::scale;
use super::stopwatch::Sample;

/// Something that is measured for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Nanos,
    Recursions,
    Guesses,
    Backtracks,
    MaxDepth,
}

impl Measure {
    pub(super) const ALL: [Self; 5] = [Self::Nanos, Self::Recursions, Self::Guesses, Self::Backtracks, Self::MaxDepth];
    /// In the order of the JSON report.
    pub(super) const BY_NAME: [Self; 5] =
        [Self::Backtracks, Self::Guesses, Self::MaxDepth, Self::Nanos, Self::Recursions];

    /// As in the columns of `solve --stats`.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Nanos => "nanos",
            Self::Recursions => "recursions",
            Self::Guesses => "guesses",
            Self::Backtracks => "backtracks",
            Self::MaxDepth => "max_depth",
        }
    }

    pub(super) const fn heading(self) -> &'static str {
        match self {
            Self::Nanos => "Time",
            Self::Recursions => "Recursions",
            Self::Guesses => "Guesses",
            Self::Backtracks => "Backtracks",
            Self::MaxDepth => "Deepest level",
        }
    }

    pub(super) const fn of(self, sample: &Sample) -> u64 {
        match self {
            Self::Nanos => sample.nanos,
            Self::Recursions => sample.counters.recursions,
            Self::Guesses => sample.counters.guesses,
            Self::Backtracks => sample.counters.backtracks,
            Self::MaxDepth => sample.counters.max_depth,
        }
    }

    /// A value as people read it.
    pub(super) fn show(self, value: f64) -> String {
        if self == Self::Nanos { scale::time(value) } else { scale::number(value) }
    }

    /// A round value, in little room.
    pub(super) fn tick(self, value: f64) -> String {
        if self == Self::Nanos { scale::round_time(value) } else { scale::round_number(value) }
    }
}
