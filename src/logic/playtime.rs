//! How long a puzzle takes a player, and the ten levels that follow from that.

use super::rating::Rating;
use super::technique::Technique;
use crate::board::parse_range;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The seconds that each unit of [`Work`] takes, as `scripts/fit_minutes.rs` fits them to players' times.
const SECONDS: Work = Work { cells: 2.69, search: 25.0, patterns: 3.73 };

/// What a puzzle asks of a typical player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playtime {
    /// How long it takes.
    pub minutes: Minutes,
    /// The level of those minutes, or the lowest of a technique that it needs, if that is higher.
    pub level: Level,
    /// How many of its steps are not singles.
    pub hard_steps: usize,
    /// What the minutes are made of.
    pub work: Work,
}

/// The three kinds of work in a solve. The time is a weighted sum of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Work {
    /// The cells to fill.
    pub cells: f64,
    /// The search for singles. Finding the only one on the board, a hidden single in a box, is 1 while all nine digits
    /// are in play.
    pub search: f64,
    /// The search for harder steps. Each counts by its rating, and by how many candidates it hides among.
    pub patterns: f64,
}

impl Playtime {
    pub(super) fn new(work: Work, hard_steps: usize, hardest: Rating) -> Self {
        let seconds = work.cells * SECONDS.cells + work.search * SECONDS.search + work.patterns * SECONDS.patterns;
        let minutes = Minutes((seconds / 6.0).round() as u16);
        Self { minutes, level: Level::of(minutes).max(Level::lowest_with(hardest)), hard_steps, work }
    }
}

/// A time, in whole tenths of a minute. It parses from, and displays as, a number such as `7.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Minutes(u16);

impl Minutes {
    /// No time, as for a grid that is already full.
    pub const MIN: Self = Self(0);
    /// Longer than any puzzle takes.
    pub const MAX: Self = Self(u16::MAX);

    /// The time of this many tenths of a minute.
    pub const fn from_tenths(tenths: u16) -> Self {
        Self(tenths)
    }

    /// Ten times the minutes.
    pub const fn tenths(self) -> u16 {
        self.0
    }

    /// The time that a number stands for, if it is a whole number of tenths but for the rounding of a float.
    pub(crate) fn from_number(minutes: f64) -> Option<Self> {
        let nearest = Self((minutes * 10.0).round() as u16);
        ((f64::from(nearest) - minutes).abs() < 1e-3).then_some(nearest)
    }

    /// Reads `5..7.5`, `20..` or `..4`.
    pub(crate) fn parse_range(text: &str) -> Result<RangeInclusive<Self>, String> {
        parse_range(text, Self::MIN..=Self::MAX, str::parse)
    }
}

impl From<Minutes> for f64 {
    fn from(minutes: Minutes) -> Self {
        Self::from(minutes.0) / 10.0
    }
}

impl fmt::Display for Minutes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Minutes {
    type Err = ParsePlaytimeError;

    fn from_str(text: &str) -> Result<Self, ParsePlaytimeError> {
        let minutes = text.trim().parse().ok().and_then(Self::from_number);
        minutes.ok_or(ParsePlaytimeError("minutes are a number from 0 to 6553 with at most one decimal, such as 7.5"))
    }
}

/// One of ten steps of difficulty, from 1 for the quickest puzzles.
///
/// ```
/// use ninefold::{Level, Technique};
///
/// assert_eq!(Level::of("8.0".parse()?).get(), 5);
/// assert!(Technique::XWing.lowest_level() > Technique::Pointing.lowest_level());
/// # Ok::<(), ninefold::ParsePlaytimeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// The highest levels are reached by time alone.
const NO_STEP: u8 = u8::MAX;

/// For each level: the tenths of a minute at which it starts, each a third more than the last, and the rating of the
/// easiest step that lifts a puzzle to it.
const LEVELS: [(u16, u8); 10] =
    [(0, 0), (30, 15), (40, 17), (53, 26), (71, 30), (95, 39), (126, 60), (169, 62), (225, NO_STEP), (300, NO_STEP)];

impl Level {
    /// The level with this number, from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=10) { Some(Self(number)) } else { None }
    }

    /// Its number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The level whose band holds this time.
    pub fn of(minutes: Minutes) -> Self {
        Self(LEVELS.partition_point(|&(start, _)| start <= minutes.0) as u8)
    }

    /// Its band. A puzzle that a technique has lifted to the level is quicker.
    pub fn minutes(self) -> RangeInclusive<Minutes> {
        let end = LEVELS.get(usize::from(self.0)).map_or(Minutes::MAX, |&(next, _)| Minutes(next - 1));
        Minutes(LEVELS[usize::from(self.0) - 1].0)..=end
    }

    /// The lowest level of a puzzle in which a player needs a technique with this lowest rating.
    pub(crate) fn lowest_with(rating: Rating) -> Self {
        Self(LEVELS.partition_point(|&(_, easiest)| easiest <= rating.tenths()) as u8)
    }
}

impl Technique {
    /// The lowest level of a puzzle in which a player needs this technique.
    pub fn lowest_level(self) -> Level {
        Level::lowest_with(self.base())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = ParsePlaytimeError;

    fn from_str(text: &str) -> Result<Self, ParsePlaytimeError> {
        text.trim().parse().ok().and_then(Self::new).ok_or(ParsePlaytimeError("a level is a whole number from 1 to 10"))
    }
}

/// A text is not a number of [`Minutes`], or not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsePlaytimeError(&'static str);

impl fmt::Display for ParsePlaytimeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for ParsePlaytimeError {}
