//! New puzzles of any size and rules. They come from no records, so a [`Bank`] runs itself.

use super::dedupe::Seen;
use super::engines::Difficulty;
use crate::criteria::Criteria;
use crate::generate::variant::Theme;
use crate::generate::{self, Generated, Generator, Maker, Pace, Pattern, Prepare, Run};
use crate::logic::{Grades, Playtime, Rating};
use crate::pipeline::Cancel;
use crate::record::{Board, BoardBuf, Kind, Row, Values};
use crate::solve::VectorLevel;
use crate::text::Message;
use crate::text::words::{counted, grouped};
use crate::variant::{self, Notation};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::time::Duration;

/// An endless bank of puzzles. With several grades or levels, they take turns.
pub struct Bank {
    source: Source,
    /// The puzzles that it leaves out.
    against: Option<Seen>,
    grades: Grades,
    turns: u64,
    /// The first place that has had to repeat a puzzle.
    first_repeat: OnceLock<u64>,
    fewest_clues: usize,
}

enum Source {
    Classic(Generator),
    Variant(generate::variant::Generator),
}

/// How to make them, which has no bearing on what they are.
#[derive(Clone, Default)]
pub struct Effort {
    pub threads: Option<NonZeroUsize>,
    pub level: VectorLevel,
    pub time_limit: Option<Duration>,
    pub cancel: Cancel,
    /// Whether each puzzle is rated in full.
    pub ratings: bool,
    /// Whether each gets its minutes and its level.
    pub playtimes: bool,
}

impl Effort {
    /// What to tell someone who got fewer puzzles than they wanted.
    pub fn shortage(&self, made: u64, wanted: u64, elapsed: Duration) -> Option<String> {
        let is_late = self.time_limit.is_some_and(|limit| elapsed >= limit);
        let why = if is_late { "time limit reached" } else { "such puzzles are too rare to find, or do not exist" };
        (made < wanted).then(|| format!("{why}: {} of {} missing", grouped(wanted - made), counted(wanted, "puzzle")))
    }
}

/// A new puzzle.
pub struct Made {
    /// Its place in the bank, from 1.
    pub index: u64,
    pub puzzle: BoardBuf,
    solution: BoardBuf,
    difficulty: Option<Difficulty>,
    playtime: Option<Playtime>,
}

impl Bank {
    /// Fails with the reason why no puzzle is like that.
    pub fn new(
        criteria: &Criteria,
        notation: Option<Notation>,
        theme: Option<Theme>,
        pattern: Option<Pattern>,
        seed: u64,
    ) -> Result<Self, Message> {
        let source = match (notation, pattern) {
            (Some(notation), None) => {
                Source::Variant(generate::variant::Generator::new(notation, theme, criteria, seed)?)
            }
            (Some(_), Some(_)) if theme.is_some() => {
                return Err("a pattern is for puzzles with no constraints".to_owned().into());
            }
            (Some(notation), Some(_)) => {
                return Err(format!("a pattern is for classic 9x9 in its usual digits, not {}", notation.rules).into());
            }
            (None, pattern) => Source::Classic(Generator::of_pattern(criteria, pattern, seed)?),
        };
        let (grades, turns) = (criteria.scale.clone(), criteria.turns() as u64);
        let fewest_clues = criteria.clues.as_ref().map_or(0, |clues| *clues.start());
        Ok(Self { source, against: None, grades, turns, first_repeat: OnceLock::new(), fewest_clues })
    }

    /// Draws again for any place whose puzzle is equivalent to one of these.
    #[must_use]
    pub fn against(self, against: Option<Seen>) -> Self {
        Self { against, ..self }
    }

    /// The places of `count` puzzles of each grade and level, from place `start` on.
    pub fn places(&self, start: u64, count: u64) -> Result<Range<u64>, &'static str> {
        let end = count.checked_mul(self.turns).and_then(|total| total.checked_add(start));
        Ok(start..end.ok_or("that is more puzzles than can be counted")?)
    }

    /// What to tell someone who asks for these places, before they are made.
    pub fn caveat(&self, places: &Range<u64>) -> Option<String> {
        match &self.source {
            // Of 5.5 billion essentially different grids, two among so many are alike once in a hundred banks.
            Source::Classic(_) if self.fewest_clues >= 78 && places.end > 10_000 => {
                Some("among so many grids that are full or nearly so, some may be equivalent".into())
            }
            Source::Classic(_) => None,
            Source::Variant(generator) => match generator.grids().filter(|&grids| grids < places.end) {
                Some(grids) => Some(format!("these rules have only {grids} full grids, so solutions repeat")),
                None => (generator.is_crowded() && places.start > 100_000).then(|| {
                    format!(
                        "to keep the bank distinct, the {} puzzles before these are made too",
                        grouped(places.start)
                    )
                }),
            },
        }
    }

    /// What to tell them afterwards, if the bank could not be distinct.
    pub fn repeats(&self) -> Option<String> {
        let (index, attempts) = (grouped(self.first_repeat.get()? + 1), generate::variant::Generator::ATTEMPTS);
        Some(format!(
            "so many such puzzles cannot be distinct: {attempts} draws in a row brought no new one, so from puzzle {index} \
             on, some are equivalent to earlier ones"
        ))
    }

    /// Gives `deliver` the pieces for these places in order and with no gap, until it breaks with a reason. They end
    /// early on a cancel, when time is up, or where a puzzle of another size or variant takes too much work.
    pub fn make<Piece: Send, Reason: Send>(
        &self,
        places: Range<u64>,
        effort: &Effort,
        prepare: Prepare<Made, Piece>,
        deliver: &mut (dyn FnMut(Piece) -> ControlFlow<Reason> + Send),
    ) -> Option<Reason> {
        let Effort { threads, level, time_limit, ref cancel, ratings, playtimes } = *effort;
        let pace = &Pace { threads, level, time_limit, ..Pace::default() };
        cancel.connect(&pace.interrupt);
        cancel.connect(&pace.halt);
        let is_excluded = |puzzle: Board| self.against.as_ref().is_some_and(|seen| seen.has(puzzle));
        let ending = match &self.source {
            Source::Classic(maker) => Run {
                maker,
                places,
                pace,
                is_excluded: &|made| is_excluded((&made.puzzle).into()),
                label: &|place, Generated { puzzle, solution }, rater| {
                    let rated = ratings.then(|| rater.assess(&puzzle.into(), &solution, Rating::MAX));
                    let difficulty = rated.map(|rated| Difficulty::classic(rated, &self.grades));
                    let playtime = playtimes.then(|| rater.playtime(&puzzle.into()).ok()).flatten();
                    Made { index: place + 1, puzzle: puzzle.into(), solution: solution.into(), difficulty, playtime }
                },
                prepare,
            }
            .deliver_to(deliver),
            Source::Variant(maker) => Run {
                maker,
                places,
                pace,
                is_excluded: &|made| is_excluded(Board::Variant(&made.puzzle)),
                label: &|place, generate::variant::Generated { puzzle, solution }, _| {
                    let difficulty = ratings.then(|| variant::grade(&puzzle).into());
                    Made {
                        index: place + 1,
                        puzzle: puzzle.into(),
                        solution: solution.into(),
                        difficulty,
                        playtime: None,
                    }
                },
                prepare,
            }
            .deliver_to(deliver),
        };
        if let Some(place) = ending.first_repeat {
            self.first_repeat.get_or_init(|| place);
        }
        ending.reason
    }
}

impl Row for Made {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("index", Kind::Integer),
        ("puzzle", Kind::Board),
        ("solution", Kind::Board),
        ("clues", Kind::Integer),
        ("difficulty", Kind::Text),
        ("er", Kind::Number),
        ("ep", Kind::Number),
        ("ed", Kind::Number),
        ("technique", Kind::Text),
        ("minutes", Kind::Number),
        ("level", Kind::Integer),
    ];

    fn values(&self) -> impl Values<'_> {
        let (puzzle, solution, clues) = ((&self.puzzle).into(), (&self.solution).into(), self.puzzle.view().clues());
        let [difficulty, er, ep, ed, technique] = Difficulty::labels(self.difficulty.as_ref());
        let [minutes, level] = Difficulty::playtime_labels(self.playtime);
        [self.index.into(), puzzle, solution, clues.into(), difficulty, er, ep, ed, technique, minutes, level]
    }
}
