//! New puzzles of any size and rules. They come from no records, so a [`Bank`] runs itself.

use super::engines::Difficulty;
use crate::criteria::Criteria;
use crate::generate::variant::{ATTEMPTS, Admitted, Distinct, Fingerprint};
use crate::generate::{self, Generated, Generator, Pattern};
use crate::logic::{Grades, Rater, Rating};
use crate::pipeline::{Cancel, Outlet, Pipeline, StopFlag};
use crate::record::{BoardBuf, Kind, Row, Value};
use crate::solve::VectorLevel;
use crate::text::Message;
use crate::text::words::{counted, grouped};
use crate::variant::{self, Notation};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

/// An endless bank of puzzles. With several grades, they take turns.
pub struct Bank {
    maker: Maker,
    grades: Grades,
    turns: u64,
    /// The first place that has had to repeat a puzzle.
    first_repeat: OnceLock<u64>,
    fewest_clues: usize,
}

enum Maker {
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
    pub labels: bool,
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
}

/// Turns some puzzles into a piece of output and its size in bytes, on any thread.
pub type Prepare<'a, Piece> = &'a (dyn Fn(&mut dyn Iterator<Item = Made>) -> (Piece, usize) + Sync);

impl Bank {
    /// Fails with the reason why no puzzle is like that.
    pub fn new(
        criteria: &Criteria,
        notation: Option<Notation>,
        pattern: Option<Pattern>,
        seed: u64,
    ) -> Result<Self, Message> {
        let maker = match (notation, pattern) {
            (Some(notation), None) => Maker::Variant(generate::variant::Generator::new(notation, criteria, seed)?),
            (Some(notation), Some(_)) => {
                return Err(format!("a pattern is for classic 9x9 in its usual digits, not {}", notation.rules).into());
            }
            (None, pattern) => Maker::Classic(Generator::of_pattern(criteria, pattern, seed)?),
        };
        let (grades, turns) = (criteria.scale.clone(), criteria.grades.len().max(1) as u64);
        let fewest_clues = criteria.clues.as_ref().map_or(0, |clues| *clues.start());
        Ok(Self { maker, grades, turns, first_repeat: OnceLock::new(), fewest_clues })
    }

    /// The places of `count` puzzles of each grade, from place `start` on.
    pub fn places(&self, start: u64, count: u64) -> Result<Range<u64>, &'static str> {
        let end = count.checked_mul(self.turns).and_then(|total| total.checked_add(start));
        Ok(start..end.ok_or("that is more puzzles than can be counted")?)
    }

    /// What to tell someone who asks for these places, before they are made.
    pub fn caveat(&self, places: &Range<u64>) -> Option<String> {
        match &self.maker {
            // Of 5.5 billion essentially different grids, two among so many are alike once in a hundred banks.
            Maker::Classic(_) if self.fewest_clues >= 78 && places.end > 10_000 => {
                Some("among so many grids that are full or nearly so, some may be equivalent".into())
            }
            Maker::Classic(_) => None,
            Maker::Variant(generator) => match generator.grids().filter(|&grids| grids < places.end) {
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
        let index = grouped(self.first_repeat.get()? + 1);
        Some(format!(
            "so many such puzzles cannot be distinct: {ATTEMPTS} draws in a row brought no new one, so from puzzle {index} \
             on, some are equivalent to earlier ones"
        ))
    }

    /// Gives `deliver` the pieces for these places in order and with no gap, until it breaks with a reason. They end
    /// early on a cancel, when time is up, or where a puzzle of another size or variant takes too much work.
    pub fn make<Piece: Send, Reason: Send>(
        &self,
        places: Range<u64>,
        effort: &Effort,
        prepare: Prepare<Piece>,
        deliver: &mut (dyn FnMut(Piece) -> ControlFlow<Reason> + Send),
    ) -> Option<Reason> {
        let stop = StopFlag::default();
        effort.cancel.connect(&stop);
        let generator = match &self.maker {
            Maker::Classic(generator) => generator.clone().vector_level(effort.level).interrupted_by(stop),
            Maker::Variant(generator) => {
                return make_variants((generator, &self.first_repeat), places, (effort, &stop), prepare, deliver);
            }
        };
        let generator = effort.threads.into_iter().fold(generator, Generator::threads);
        let generator = effort.time_limit.into_iter().fold(generator, Generator::time_limit);
        let prepare = |first: u64, made: &[Generated], rater: &mut Rater| {
            prepare(&mut made.iter().zip(first..).map(|(&Generated { puzzle, solution }, place)| {
                let rated = effort.labels.then(|| rater.assess(&puzzle.into(), &solution, Rating::MAX));
                let difficulty = rated.map(|rated| Difficulty::classic(rated, &self.grades));
                Made { index: place + 1, puzzle: puzzle.into(), solution: solution.into(), difficulty }
            }))
        };
        generator.stream(places, prepare, deliver)
    }
}

/// Workers make the first draw for each place. Whether that is new depends on all before it, and is asked in order.
fn make_variants<Piece: Send, Reason: Send>(
    (generator, first_repeat): (&generate::variant::Generator, &OnceLock<u64>),
    wanted: Range<u64>,
    (effort, stop): (&Effort, &StopFlag),
    prepare: Prepare<Piece>,
    deliver: &mut (dyn FnMut(Piece) -> ControlFlow<Reason> + Send),
) -> Option<Reason> {
    let mut places = if generator.is_crowded() && !wanted.is_empty() { 0..wanted.end } else { wanted.clone() };
    let source = |size: usize| {
        let chunk = places.start..places.end.min(places.start.saturating_add(size as u64));
        places.start = chunk.end;
        (!chunk.is_empty()).then(|| (chunk.clone(), (chunk.end - chunk.start) as usize))
    };
    let new_solver = || variant::Solver::default().vector_level(effort.level).interrupted_by(stop.clone());
    let difficulty = |place: u64, puzzle: &variant::Board| -> Option<Difficulty> {
        (effort.labels && place >= wanted.start).then(|| variant::grade(puzzle).into())
    };
    type Draw = (generate::variant::Generated, Fingerprint, Option<Difficulty>);
    let new_worker = || {
        let mut solver = new_solver();
        move |chunk: Range<u64>, outlet: &mut Outlet<(Range<u64>, Vec<Draw>)>| {
            let draw = |place| {
                let made = generator.make(&mut solver, place).ok().filter(|_| !stop.load(Relaxed))?;
                let (fingerprint, difficulty) = (Fingerprint::of(&made.puzzle), difficulty(place, &made.puzzle));
                Some((made, fingerprint, difficulty))
            };
            let draws: Vec<_> = chunk.clone().map_while(draw).collect();
            let bytes = draws.iter().map(|draw| size_of::<Draw>() + 2 * draw.0.puzzle.values().len()).sum();
            outlet.send((chunk, draws), bytes);
        }
    };
    let (mut distinct, mut solver) = (Distinct::default(), new_solver());
    let deliver = |(chunk, draws): (Range<u64>, Vec<Draw>)| {
        let (mut made, mut end) = (Vec::new(), chunk.start);
        for (place, (mut draw, fingerprint, mut known)) in chunk.clone().zip(draws) {
            match distinct.admit(generator, &mut solver, place, fingerprint) {
                Ok(Admitted::New) => {}
                Ok(Admitted::Redrawn(other)) if !stop.load(Relaxed) => {
                    (known, draw) = (difficulty(place, &other.puzzle), other)
                }
                Ok(Admitted::Repeat) => _ = first_repeat.set(place),
                Ok(Admitted::Redrawn(_)) | Err(_) => break,
            }
            end = place + 1;
            if place >= wanted.start {
                made.push(Made {
                    index: end,
                    puzzle: draw.puzzle.into(),
                    solution: draw.solution.into(),
                    difficulty: known,
                });
            }
        }
        let (flow, is_whole) = (deliver(prepare(&mut made.into_iter()).0).map_break(Some), end == chunk.end);
        stop.fetch_or(flow.is_break() || !is_whole, Relaxed);
        if is_whole { flow } else { ControlFlow::Break(flow.break_value().flatten()) }
    };
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        if let Some(limit) = effort.time_limit {
            scope.spawn(move || stop.store(ended.recv_timeout(limit).is_err(), Relaxed));
        }
        let pipeline = Pipeline { threads: effort.threads, chunk_size: 1..=1024 };
        pipeline.run(&StopFlag::default(), source, new_worker, deliver).break_value().flatten()
    })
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
    ];

    fn values(&self) -> impl IntoIterator<Item = Value<'_>> {
        let boards =
            [self.index.into(), (&self.puzzle).into(), (&self.solution).into(), self.puzzle.view().clues().into()];
        boards.into_iter().chain(Difficulty::labels(self.difficulty.as_ref()))
    }
}
