//! The four engines behind one interface.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod avx512;
mod band;
mod batch;
mod interrupt;
pub(crate) mod lanes;
mod level;
mod request;
mod single;
#[cfg(test)]
mod tests;
mod textbook;
mod vectors;
mod verdict;

pub(crate) use interrupt::Interrupt;
pub use level::VectorLevel;
#[cfg(feature = "bulk")]
pub(crate) use level::Vectorized;
pub(crate) use request::Ban;
pub(crate) use textbook::{Move, Strategy, Walk};
pub use verdict::{Count, Counters, Verdict};

use crate::board::{Candidates, Grid, Puzzle, UnknownName, look_up};
use batch::{FEW_SOLUTIONS, MOST_PUZZLES};
use rayon::prelude::*;
use request::Visit;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fmt, slice};

/// A way to search. All four give the same verdict on every board. It parses from, and displays as, the name that
/// `--engine` takes.
///
/// ```
/// use ninefold::Engine;
///
/// assert_eq!("single".parse(), Ok(Engine::Single));
/// let error = "bach".parse::<Engine>().unwrap_err();
/// assert!(error.to_string().starts_with(r#"no engine is called "bach"; did you mean batch, "#));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Hundreds of boards at once, one to a bit lane. Asked about one board, it is `Single`.
    #[default]
    Batch,
    /// One board at a time, tuned.
    Single,
    /// Textbook forward checking: the cell with the fewest candidates first.
    Forward,
    /// Textbook backtracking: the first empty cell, digits 1 to 9.
    Naive,
}

impl Engine {
    pub(crate) const ALL: [Self; 4] = [Self::Batch, Self::Single, Self::Forward, Self::Naive];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Single => "single",
            Self::Forward => "forward",
            Self::Naive => "naive",
        }
    }
}

impl FromStr for Engine {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        look_up("engine", text, Self::ALL.into_iter().map(|one| (one.name(), one)), Self::ALL.len())
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Fewer puzzles than this would leave a block mostly empty, and `single` is quicker.
const FEW_PUZZLES: usize = 32;
/// The same for searches under a ban, which are shorter.
const FEW_BANS: usize = 96;
/// After so many puzzles with several solutions, a stretch of so many is expected to be like them.
const PROBED: usize = 4;
const STRETCH: usize = 512;

/// An engine and its settings. It works on the calling thread.
///
/// ```
/// use ninefold::{Engine, Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut naive = Solver::new(Engine::Naive).max_nodes(100);
/// assert_eq!(naive.solve(&puzzle), Verdict::GaveUp);
///
/// let (verdict, counters) = Solver::new(Engine::Single).solve_counted(&puzzle);
/// assert!(matches!(verdict, Verdict::Unique(_)));
/// assert_eq!(counters.guesses, 0);
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    engine: Engine,
    level: VectorLevel,
    assume_unique: bool,
    max_nodes: u64,
    interrupt: Interrupt,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Engine::default())
    }
}

impl Solver {
    pub(crate) const DEFAULT_MAX_NODES: u64 = 100_000_000;

    /// A solver that proves uniqueness, on the widest vectors that the processor has.
    pub fn new(engine: Engine) -> Self {
        let (level, interrupt) = Default::default();
        Self { engine, level, assume_unique: false, max_nodes: Self::DEFAULT_MAX_NODES, interrupt }
    }

    /// Runs on these vector instructions.
    #[must_use]
    pub fn vector_level(self, level: VectorLevel) -> Self {
        Self { level, ..self }
    }

    /// Stops at the first solution, which is then [`Verdict::Solved`].
    #[must_use]
    pub fn assume_unique(self, assume_unique: bool) -> Self {
        Self { assume_unique, ..self }
    }

    /// The recursions that `Forward` and `Naive` may spend on a board before they give up: 100,000,000 unless set.
    #[must_use]
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Gives up at once when `flag` is set. Whatever the solver returns from then on is to be thrown away.
    #[must_use]
    pub(crate) fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Interrupt(Some(flag)), ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Verdict {
        self.solve_counted(puzzle).0
    }

    /// Solves one puzzle, and measures the search.
    pub fn solve_counted(&mut self, puzzle: &Puzzle) -> (Verdict, Counters) {
        let mut verdict = Verdict::GaveUp;
        let counters = self.solve_into(puzzle, &mut verdict);
        (verdict, counters)
    }

    /// The same, with the verdict written where it will lie.
    pub(crate) fn solve_into(&mut self, puzzle: &Puzzle, verdict: &mut Verdict) -> Counters {
        *verdict = Verdict::GaveUp;
        let mut keep = |solution: &Grid| {
            match verdict {
                Verdict::Unique(first) => *verdict = Verdict::Multiple(Box::new([*first, *solution])),
                _ => verdict.set_unique(solution),
            }
            ControlFlow::Continue(())
        };
        let (count, counters) = self.search(puzzle, self.solutions_needed(), Some(&mut keep));
        match (count, &verdict) {
            (Count::GaveUp(_), _) => *verdict = Verdict::GaveUp,
            (Count::Exactly(0), _) => *verdict = Verdict::without_solution(puzzle),
            (Count::AtLeast(1), Verdict::Unique(solution)) => *verdict = Verdict::Solved(*solution),
            _ => {}
        }
        counters
    }

    /// Solves each puzzle. The verdicts come in the same order, and none depends on the other puzzles, unless
    /// [`Solver::assume_unique`] is set. Of several solutions, `Batch` may give others than [`Solver::solve`] does.
    pub fn solve_many(&mut self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        if self.engine != Engine::Batch {
            return puzzles.iter().map(|puzzle| self.solve(puzzle)).collect();
        }
        let mut verdicts = self.solve_while_ambiguous(puzzles);
        let done = verdicts.len();
        verdicts.resize_with(puzzles.len(), || Verdict::GaveUp);
        for (puzzles, verdicts) in puzzles[done..].chunks(MOST_PUZZLES).zip(verdicts[done..].chunks_mut(MOST_PUZZLES)) {
            let unsettled = self.search_together(puzzles, verdicts);
            self.settle(puzzles, &unsettled, verdicts);
        }
        verdicts
    }

    /// Counts a puzzle's solutions, stopping at `limit`.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Count {
        if self.engine == Engine::Batch && limit > FEW_SOLUTIONS {
            // With many solutions, one puzzle has enough nodes to fill the lanes.
            if let count @ Count::Exactly(_) = self.search(puzzle, FEW_SOLUTIONS, None).0 {
                return count;
            }
            if let Some(Some(count)) =
                batch::search(self.level.level, &self.interrupt, slice::from_ref(puzzle), limit, None).all().next()
            {
                return count;
            }
        }
        self.search(puzzle, limit, None).0
    }

    /// Counts the solutions of each puzzle, stopping at `limit` for each.
    pub fn count_many(&mut self, puzzles: &[Puzzle], limit: u64) -> Vec<Count> {
        if !self.batches(puzzles) {
            return puzzles.iter().map(|puzzle| self.count(puzzle, limit)).collect();
        }
        let mut counts = Vec::with_capacity(puzzles.len());
        for part in puzzles.chunks(MOST_PUZZLES) {
            let found = batch::search(self.level.level, &self.interrupt, part, limit, None).all();
            let alone = |puzzle| self.search(puzzle, limit, None).0;
            counts.extend(part.iter().zip(found).map(|(puzzle, count)| count.unwrap_or_else(|| alone(puzzle))));
        }
        counts
    }

    /// Hands each solution to `visit`, until `limit` is reached or `visit` breaks. The order depends only on the puzzle
    /// and the engine.
    pub fn list(&mut self, puzzle: &Puzzle, limit: u64, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) -> Count {
        self.search(puzzle, limit, Some(&mut visit)).0
    }

    /// Whether each puzzle has a solution. It is quickest where those that have one have several.
    pub(crate) fn solvable(&self, puzzles: &[Puzzle]) -> Vec<bool> {
        let alone = |puzzle| self.search(puzzle, 1, None).0.found() > 0;
        if !self.batches(puzzles) {
            return puzzles.iter().map(alone).collect();
        }
        let mut answers = Vec::with_capacity(puzzles.len());
        for part in puzzles.chunks(MOST_PUZZLES) {
            let found = batch::solvable(self.level.level, &self.interrupt, part, &[]);
            answers.extend(part.iter().zip(found).map(|(puzzle, answer)| answer.unwrap_or_else(|| alone(puzzle))));
        }
        answers
    }

    /// Whether each puzzle has a solution that obeys its ban. Take a clue from a proper puzzle and ban it, and this tells
    /// whether the clue was needed, for about half the work of counting to two.
    pub(crate) fn solvable_despite(&self, puzzles: &[Puzzle], bans: &[Ban]) -> Vec<bool> {
        let parts = puzzles.chunks(MOST_PUZZLES).zip(bans.chunks(MOST_PUZZLES)).filter(|_| bans.len() >= FEW_BANS);
        let mut answers =
            parts.flat_map(|(puzzles, bans)| batch::solvable(self.level.level, &self.interrupt, puzzles, bans));
        let alone = |puzzle: &Puzzle, (cell, digit): Ban| {
            let mut start = puzzle.candidates();
            start[cell] = start[cell] - digit.into();
            single::search(self.level.level, &self.interrupt, &start, 1, None).0.found() > 0
        };
        let answer = |(puzzle, &ban)| answers.next().flatten().unwrap_or_else(|| alone(puzzle, ban));
        puzzles.iter().zip(bans).map(answer).collect()
    }

    /// For each puzzle, whether the batch engine's rules fill it with no guess: singles, locked candidates and full
    /// triads. The answer is the same at every vector level.
    pub(crate) fn sweeps_solve(&self, grids: &[Puzzle]) -> Vec<bool> {
        batch::sweeps_solve(self.level.level, grids)
    }

    /// The candidates that those same rules leave of one board, or `None` if they refute it.
    pub(crate) fn narrow(&self, candidates: &Candidates) -> Option<Candidates> {
        single::narrow(self.level.level, candidates)
    }

    /// Fills in the verdicts that a search gives for sure, and returns the places of the others. Which of several
    /// solutions it meets first depends on the other puzzles.
    fn search_together(&mut self, puzzles: &[Puzzle], verdicts: &mut [Verdict]) -> Vec<u32> {
        let mut unsettled = Vec::new();
        if !self.batches(puzzles) {
            for (place, (puzzle, verdict)) in (0..).zip(puzzles.iter().zip(verdicts)) {
                *verdict = self.solve(puzzle);
                unsettled.extend(matches!(verdict, Verdict::Multiple(_)).then_some(place));
            }
            return unsettled;
        }
        let counts = batch::search(self.level.level, &self.interrupt, puzzles, self.solutions_needed(), Some(verdicts));
        for (place, count) in counts.improper() {
            let verdict = &mut verdicts[place];
            match (count, &verdict) {
                (Some(Count::Exactly(0)), _) => *verdict = Verdict::without_solution(&puzzles[place]),
                (Some(Count::AtLeast(1)), Verdict::Unique(solution)) => *verdict = Verdict::Solved(*solution),
                _ => {
                    *verdict = Verdict::GaveUp;
                    unsettled.push(place as u32);
                }
            }
        }
        unsettled
    }

    /// Gives the puzzles at these places verdicts that depend on nothing else: by a dive, or failing that by `single`.
    /// They are `GaveUp` so far, unless `single` has given them already.
    fn settle(&mut self, puzzles: &[Puzzle], places: &[u32], verdicts: &mut [Verdict]) {
        let may_dive = |place: &u32| !self.assume_unique && matches!(puzzles[*place as usize], Puzzle::Givens(_));
        let divers: Vec<u32> = places.iter().copied().filter(may_dive).collect();
        batch::dive(self.level.level, puzzles, &divers, &mut |place, two| verdicts[place] = Verdict::Multiple(two));
        for place in places.iter().map(|&place| place as usize) {
            if verdicts[place] == Verdict::GaveUp {
                verdicts[place] = self.solve(&puzzles[place]);
            }
        }
    }

    /// Settles the first puzzles at once, for as long as most have several solutions. A search would only find that out.
    fn solve_while_ambiguous(&mut self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(puzzles.len());
        let is_ambiguous = |puzzle| self.search(puzzle, 2, None).0 == Count::AtLeast(2);
        if self.assume_unique || puzzles.len() < STRETCH || !puzzles[..PROBED].iter().all(is_ambiguous) {
            return verdicts;
        }
        for stretch in puzzles.chunks(STRETCH) {
            let done = verdicts.len();
            verdicts.resize(done + stretch.len(), Verdict::GaveUp);
            self.settle(stretch, &Vec::from_iter(0..stretch.len() as u32), &mut verdicts[done..]);
            if verdicts[done..].iter().filter(|it| matches!(it, Verdict::Multiple(_))).count() * 3 < stretch.len() * 2 {
                break;
            }
        }
        verdicts
    }

    fn batches(&self, puzzles: &[Puzzle]) -> bool {
        self.engine == Engine::Batch && puzzles.len() >= FEW_PUZZLES
    }

    fn solutions_needed(&self) -> u64 {
        if self.assume_unique { 1 } else { 2 }
    }

    /// Searches one board on its own.
    fn search(&self, puzzle: &Puzzle, limit: u64, visit: Option<Visit>) -> (Count, Counters) {
        let strategy = match self.engine {
            Engine::Batch | Engine::Single => {
                return single::search(self.level.level, &self.interrupt, &puzzle.candidates(), limit, visit);
            }
            Engine::Forward => Strategy::Forward,
            Engine::Naive => Strategy::Naive,
        };
        textbook::search(strategy, puzzle, limit, self.max_nodes, &self.interrupt, visit)
    }
}

/// Solves a puzzle, and proves that the solution is the only one.
///
/// ```
/// use ninefold::{Grid, Puzzle, Verdict};
///
/// let grid: Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let Verdict::Unique(solution) = ninefold::solve(grid) else { panic!("it has one solution") };
/// assert!(solution.to_string().starts_with("534678912"));
/// assert_eq!(ninefold::solve(&grid), ninefold::solve(&Puzzle::from(grid)));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
pub fn solve(puzzle: impl Into<Puzzle>) -> Verdict {
    Solver::default().solve(&puzzle.into())
}

/// Counts a puzzle's solutions, stopping at `limit`.
///
/// ```
/// use ninefold::{Count, Grid};
///
/// assert_eq!(ninefold::count(Grid::EMPTY, 5000), Count::AtLeast(5000));
/// ```
pub fn count(puzzle: impl Into<Puzzle>, limit: u64) -> Count {
    Solver::default().count(&puzzle.into(), limit)
}

/// Solves many puzzles on the batch engine, on every thread of the current rayon pool. The verdicts come in order.
/// For a slice of [`Grid`], there is [`solve_grids`].
///
/// ```
/// use ninefold::{Puzzle, Verdict};
///
/// let lines = [format!("{:.<81}", "11"), format!("{:.<81}", "12")];
/// let puzzles = lines.iter().map(|line| line.parse()).collect::<Result<Vec<Puzzle>, _>>()?;
/// assert!(matches!(ninefold::solve_many(&puzzles)[..], [Verdict::Conflict(_), Verdict::Multiple(_)]));
/// assert!(ninefold::solve_many(&[]).is_empty());
/// # Ok::<(), ninefold::ParseError>(())
/// ```
pub fn solve_many(puzzles: &[Puzzle]) -> Vec<Verdict> {
    puzzles.par_chunks(4096).flat_map_iter(|part| Solver::default().solve_many(part)).collect()
}

/// [`solve_many`] for grids.
///
/// ```
/// use ninefold::{Grid, Verdict};
///
/// let grids = vec![format!("{:.<81}", "11").parse()?, Grid::EMPTY];
/// assert!(matches!(ninefold::solve_grids(&grids)[..], [Verdict::Conflict(_), Verdict::Multiple(_)]));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
pub fn solve_grids(grids: &[Grid]) -> Vec<Verdict> {
    solve_many(&grids.iter().map(Puzzle::from).collect::<Vec<_>>())
}
