//! The classic engines and the general one behind one door, so that an operation need not know which its boards take.

use super::demands::only_classic;
use super::operation::Cost;
use super::solved::Solved;
use super::tally::Tally;
use crate::board::Puzzle;
use crate::logic::{Assessment, Grade, Graded, Grades, Playtime, Rater, Rating, Technique};
use crate::pipeline::StopFlag;
use crate::record::{Board, Boards, Record, Records, Status, Value};
use crate::solve::{Count, Engine, Solver, VectorLevel};
use crate::text::{Message, SetTo, Setting};
use crate::variant::{self, Notation};
use std::ops::ControlFlow;

/// An engine and its settings.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub engine: Engine,
    pub level: VectorLevel,
    pub max_nodes: u64,
    pub assume_unique: bool,
}

impl Default for Search {
    fn default() -> Self {
        let (engine, level) = Default::default();
        Self { engine, level, max_nodes: Solver::DEFAULT_MAX_NODES, assume_unique: false }
    }
}

impl Search {
    /// One thread's engines. They give up once `stop` is set.
    pub fn engines(self, stop: &StopFlag) -> Engines {
        let Self { engine, level, max_nodes, assume_unique } = self;
        let classic = Solver::new(engine).vector_level(level).max_nodes(max_nodes).assume_unique(assume_unique);
        let variant = variant::Solver::default().vector_level(level).max_nodes(max_nodes).assume_unique(assume_unique);
        Engines {
            classic: classic.interrupted_by(stop.clone()),
            variant: variant.interrupted_by(stop.clone()),
            rater: None,
            stop: stop.clone(),
        }
    }

    /// Other sizes and rules have one engine, which keeps no time for each puzzle.
    pub fn check_applies_to(self, notation: Notation) -> Result<(), Message> {
        let what =
            Message::from("a choice of ").then(Setting::Engine).then(", as ").then(Setting::Stats).then(" makes too,");
        only_classic(Some(notation), self.engine != Engine::default(), what)
    }

    pub(super) fn cost(self) -> Cost {
        match self.engine {
            Engine::Batch => Cost::Microseconds,
            Engine::Single => Cost::Milliseconds,
            Engine::Forward | Engine::Naive => Cost::Seconds,
        }
    }

    /// As [`Tally::judge`], but a note on giving up names the budget.
    #[inline(always)]
    pub(super) fn judge(&self, tally: &mut Tally, record: Record, solved: &Solved) {
        if solved.status() == Status::GaveUp {
            self.give_up(tally, record);
        } else {
            tally.judge(record, solved);
        }
    }

    pub(super) fn give_up(&self, tally: &mut Tally, record: Record) {
        let budget = Setting::MaxNodes.set_to(SetTo::Number(self.max_nodes));
        tally.record(record, Status::GaveUp, Message::from("no verdict within ").then(budget));
    }
}

pub struct Engines {
    pub classic: Solver,
    pub variant: variant::Solver,
    /// Made when it is first needed.
    rater: Option<Rater>,
    pub stop: StopFlag,
}

/// How hard a puzzle is.
#[derive(Clone, Debug)]
pub struct Difficulty {
    pub grade: Graded,
    /// That of the hardest step, if it is known.
    pub technique: Option<Technique>,
    pub steps: usize,
    /// Only classic puzzles have them.
    pub ratings: Option<Assessment>,
    /// Only classic puzzles have it, and only where it is asked for.
    pub playtime: Option<Playtime>,
}

impl Engines {
    /// Each record with its verdict.
    #[inline]
    pub fn solve<'a>(&mut self, records: &'a Records) -> impl Iterator<Item = (Record<'a>, Solved)> + use<'a> {
        records.iter().zip(self.verdicts(records))
    }

    pub(super) fn verdicts(&mut self, records: &Records) -> Vec<Solved> {
        let mut classic = self.classic.solve_many(records.boards().puzzles()).into_iter().map(Solved::Classic);
        // The usual batch stays where it is.
        if classic.len() == records.len() {
            return classic.collect();
        }
        let verdict = |record: Record| match record.board()? {
            Board::Variant(board) => Some(Solved::from(self.variant.solve(board))),
            _ => classic.next(),
        };
        records.iter().map(verdict).map(|solved| solved.unwrap_or(Solved::Malformed)).collect()
    }

    /// The number of each board's solutions, up to `limit`.
    pub fn count(&mut self, boards: &Boards, limit: u64) -> Vec<Count> {
        let mut counts = self.classic.count_many(boards.puzzles(), limit);
        counts.extend(boards.variants().iter().map(|board| self.variant.count(board, limit)));
        counts
    }

    /// Shows `visit` the values of each solution, until it breaks or has seen `limit` of them.
    pub fn list(&mut self, board: Board, limit: u64, visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> Count {
        let puzzle: Puzzle = match board {
            Board::Givens(grid) => grid.into(),
            Board::Pencilmarks(&candidates) => candidates.into(),
            Board::Variant(board) => return self.variant.for_each_solution(board, limit, visit),
        };
        self.classic.list(&puzzle, limit, |solution| visit(solution.values()))
    }

    pub fn rater(&mut self) -> &mut Rater {
        self.rater.get_or_insert_with(|| Rater::new().interrupted_by(self.stop.clone()).sharing_work())
    }

    /// How long a player takes over a record, if it is a classic puzzle with exactly one solution.
    pub fn playtime(&mut self, record: Record, solved: &Solved) -> Option<Playtime> {
        solved.only_solution()?;
        self.rater().playtime(record.puzzle()?).ok()
    }

    /// Rates a record as far as `ceiling`, if it has exactly one solution.
    pub fn rate(&mut self, record: Record, solved: &Solved, ceiling: Rating, grades: &Grades) -> Option<Difficulty> {
        match (record.board()?, solved.only_solution()?) {
            // The user's own grades are bands of a rating, which it lacks.
            (Board::Variant(board), _) if *grades != Grades::default() => {
                Some(Difficulty { grade: Graded::Outside, ..variant::grade(board).into() })
            }
            (Board::Variant(board), _) => Some(variant::grade(board).into()),
            (_, Board::Givens(solution)) => {
                Some(Difficulty::classic(self.rater().assess(record.puzzle()?, solution, ceiling), grades))
            }
            _ => None,
        }
    }
}

impl Difficulty {
    pub(super) fn classic(rated: Assessment, grades: &Grades) -> Self {
        Self {
            grade: grades.of(&rated),
            technique: rated.technique,
            steps: rated.steps,
            ratings: Some(rated),
            playtime: None,
        }
    }

    /// Whether a ceiling cut its rating short.
    pub fn is_capped(&self) -> bool {
        self.ratings.is_some_and(|rated| rated.capped)
    }

    /// Whether its steps fill the grid. Those of other sizes and variants stop short of an `expert` puzzle.
    pub fn is_solved(&self) -> bool {
        let is_graded = || self.technique.is_some() || self.grade == Graded::In(Grade::Easy.into());
        self.ratings.map_or_else(is_graded, |rated| !rated.capped)
    }

    /// Whether a table that has only these columns, if any are named, needs the rating.
    pub fn shows_rating(columns: Option<&[String]>) -> bool {
        shows_any(columns, &["difficulty", "er", "ep", "ed", "technique", "steps", "capped"])
    }

    /// Whether it needs the playtime.
    pub fn shows_playtime(columns: Option<&[String]>) -> bool {
        shows_any(columns, &["minutes", "level"])
    }

    /// `minutes,level`.
    pub(super) fn playtime_labels<'a>(playtime: Option<Playtime>) -> [Value<'a>; 2] {
        [playtime.map(|it| f64::from(it.minutes)).into(), playtime.map(|it| u64::from(it.level.get())).into()]
    }

    /// `difficulty,er,ep,ed,technique`.
    pub(super) fn labels(difficulty: Option<&Self>) -> [Value<'_>; 5] {
        let rated = difficulty.and_then(|known| known.ratings);
        [
            difficulty.map_or(Value::Null, |known| match &known.grade {
                Graded::AtLeast(_) => known.grade.to_string().into(),
                grade => grade.name().into(),
            }),
            rated.map(|rated| rated.er).into(),
            rated.and_then(|rated| rated.ep).into(),
            rated.and_then(|rated| rated.ed).into(),
            difficulty.and_then(|known| known.technique).map(Technique::name).into(),
        ]
    }
}

fn shows_any(columns: Option<&[String]>, own: &[&str]) -> bool {
    columns.is_none_or(|names| names.iter().any(|name| own.iter().any(|own| name.trim().eq_ignore_ascii_case(own))))
}

impl From<variant::Graded> for Difficulty {
    fn from(variant::Graded { grade, technique, steps, .. }: variant::Graded) -> Self {
        Self { grade: Graded::In(grade.into()), technique, steps, ratings: None, playtime: None }
    }
}
