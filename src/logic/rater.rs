//! The way in: rate a puzzle, ask a question of it, or walk through its steps.

use super::assessment::Assessment;
use super::ladder::{BOTH, SolvePath};
use super::path::Path;
use super::player;
use super::playtime::Playtime;
use super::rating::Rating;
use super::sheet::Sheet;
use super::step::Step;
use super::technique::{Technique, TechniqueSet};
use crate::board::{Candidates, Cell, Grid, Puzzle};
use crate::solve::Interrupt;
use crate::solve::{Solver, Verdict};
use std::fmt;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Rates puzzles and explains them. It works on the calling thread, and keeps its memory from one call to the next.
///
/// ```
/// use ninefold::{Grade, Rater};
///
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut rater = Rater::new();
/// let assessment = rater.rate(&puzzle)?;
/// assert_eq!(assessment.to_string(), "1.2/1.2/1.2");
/// assert_eq!(assessment.grade(), Grade::Easy);
///
/// let first = rater.steps(&puzzle)?.next().unwrap();
/// assert_eq!(first.to_string(), "Box 2 has one place left for 8: r1c6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rater {
    ceiling: Rating,
    /// The path that [`Steps`] follow.
    shown: SolvePath,
    /// Made when a puzzle first comes without its solution.
    solver: Option<Solver>,
    path: Box<Path>,
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}

impl Rater {
    /// A rater that follows every path to its end.
    pub fn new() -> Self {
        Self {
            ceiling: Rating::MAX,
            shown: SolvePath::Rated,
            solver: None,
            path: Box::new(Path::new(Interrupt::default())),
        }
    }

    /// Stops before the first step that rates above `ceiling`, which bounds the work on a hard puzzle.
    #[must_use]
    pub fn ceiling(self, ceiling: Rating) -> Self {
        Self { ceiling, ..self }
    }

    /// Has [`Rater::steps`] follow this path. Ratings are always those of the rated one.
    #[must_use]
    pub fn path(self, path: SolvePath) -> Self {
        Self { shown: path, ..self }
    }

    /// Gives up within a fraction of a second once `flag` is set. An [`Assessment`] is then marked `interrupted`,
    /// [`Steps`] end with such an assessment, and the "no" of [`Rater::meets`] means nothing. The flag may be cleared
    /// between two puzzles, but not during one.
    #[must_use]
    pub(crate) fn interrupted_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { path: Box::new(Path::new(Interrupt(Some(flag)))), ..self }
    }

    /// Lets the idle threads of the rayon pool that it is called in help with nested chains. While it waits for them, its
    /// own thread may run any job of that pool, so this is only for pools of our own: a user's job might take a lock that
    /// is held around the rater. It comes after [`Rater::interrupted_by`], which starts afresh.
    #[must_use]
    pub(crate) fn sharing_work(mut self) -> Self {
        self.path.chains.shares_work = true;
        self
    }

    /// Rates a puzzle: givens, a half-solved board or pencilmarks.
    ///
    /// # Errors
    /// The puzzle does not have exactly one solution.
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Assessment, NotUnique> {
        let solution = self.solve(puzzle)?;
        Ok(self.assess(puzzle, &solution, self.ceiling))
    }

    /// How long a typical player takes over a puzzle. Equivalent puzzles take as long. The ceiling has no bearing on
    /// it: the work is small, however hard the puzzle.
    ///
    /// ```
    /// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let playtime = ninefold::Rater::new().playtime(&puzzle)?;
    /// assert!((3.0..6.0).contains(&f64::from(playtime.minutes)));
    /// assert_eq!(playtime.hard_steps, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The puzzle does not have exactly one solution.
    pub fn playtime(&mut self, puzzle: &Puzzle) -> Result<Playtime, NotUnique> {
        // The player's choices depend on where the cells lie, so all equivalents are played in one form.
        let form = puzzle.canonical().map_err(|conflict| NotUnique { verdict: Verdict::Conflict(conflict) })?;
        let solution = match self.solve(&form) {
            Ok(solution) => solution,
            // The verdict has to speak of the puzzle's own cells.
            Err(of_form) => return Err(self.solve(puzzle).err().unwrap_or(of_form)),
        };
        self.path.start(SolvePath::Player.alone(), Sheet::new(&form), &solution);
        Ok(player::play(&mut self.path, self.solver.get_or_insert_default()))
    }

    /// The steps that solve a puzzle, each found when it is asked for.
    ///
    /// # Errors
    /// The puzzle does not have exactly one solution.
    pub fn steps(&mut self, puzzle: &Puzzle) -> Result<Steps<'_>, NotUnique> {
        let solution = self.solve(puzzle)?;
        Ok(self.steps_to(puzzle, &solution))
    }

    /// As [`Rater::rate`], under the given ceiling, for a puzzle whose only solution is known to be `solution`.
    pub(crate) fn assess(&mut self, puzzle: &Puzzle, solution: &Grid, ceiling: Rating) -> Assessment {
        self.follow(SolvePath::Rated, puzzle, solution, ceiling, |_| false)
    }

    /// Whether the techniques of both paths, less the `barred` ones, solve a puzzle with no step above `ceiling`.
    /// The other families count on singles being taken, so with one of those barred the answer is no.
    pub(crate) fn solves_without(
        &mut self,
        barred: TechniqueSet,
        puzzle: &Puzzle,
        solution: &Grid,
        ceiling: Rating,
    ) -> bool {
        self.path.start(BOTH, Sheet::new(puzzle), solution);
        self.path.barred = barred;
        !barred.intersects(TechniqueSet::SINGLES) && !self.go_on(ceiling, |_| false).capped
    }

    /// The record of a path up to `ceiling`, or only until the techniques on it tell `is_enough`.
    pub(crate) fn follow(
        &mut self,
        path: SolvePath,
        puzzle: &Puzzle,
        solution: &Grid,
        ceiling: Rating,
        is_enough: impl Fn(TechniqueSet) -> bool,
    ) -> Assessment {
        self.path.start(path.alone(), Sheet::new(puzzle), solution);
        self.go_on(ceiling, is_enough)
    }

    fn go_on(&mut self, ceiling: Rating, is_enough: impl Fn(TechniqueSet) -> bool) -> Assessment {
        let mut so_far = Assessment::default();
        while !self.path.is_solved() && !is_enough(so_far.techniques) {
            if !self.path.advance(&mut so_far, ceiling) {
                return so_far.cut_short(ceiling, self.path.is_interrupted());
            }
        }
        so_far.finished()
    }

    /// The rating of the hardest unique loop on the path up to `ceiling`, and whether that path solves the puzzle.
    pub(crate) fn hardest_loop(&mut self, puzzle: &Puzzle, solution: &Grid, ceiling: Rating) -> (Rating, bool) {
        use Technique::{UniqueLoopType1, UniqueLoopType2, UniqueLoopType3, UniqueLoopType4};
        self.path.start(SolvePath::Rated.alone(), Sheet::new(puzzle), solution);
        let mut hardest = Rating::MIN;
        while !self.path.is_solved() {
            let Some(finding) = self.path.find(ceiling) else { return (hardest, false) };
            if matches!(finding.technique, UniqueLoopType1 | UniqueLoopType2 | UniqueLoopType3 | UniqueLoopType4) {
                hardest = hardest.max(finding.rating);
            }
            self.path.sheet.apply(&finding.effect);
            self.path.fill_singles(true);
        }
        (hardest, true)
    }

    /// Whether ER lies in `ratings` and the path uses a technique from each of `needs`, for a puzzle whose only
    /// solution is known to be `solution`. It follows the path no further than the answer needs.
    pub(crate) fn meets(
        &mut self,
        puzzle: &Puzzle,
        solution: &Grid,
        ratings: RangeInclusive<Rating>,
        needs: &[TechniqueSet],
    ) -> bool {
        let (floor, ceiling) = ratings.into_inner();
        let is_supplied = |so_far: &Assessment| needs.iter().all(|&need| so_far.techniques.intersects(need));
        self.path.start(SolvePath::Rated.alone(), Sheet::new(puzzle), solution);
        let mut so_far = Assessment::default();
        while !self.path.is_solved() {
            if ceiling == Rating::MAX && is_supplied(&so_far) {
                // Only the floor is in question, and a step that is not to be had below it proves it reached.
                if so_far.er >= floor || !self.path.advance(&mut so_far, Rating::from_tenths(floor.tenths() - 1)) {
                    return !self.path.is_interrupted();
                }
            } else if !self.path.advance(&mut so_far, ceiling) {
                return false;
            }
        }
        so_far.er >= floor && is_supplied(&so_far)
    }

    /// As [`Rater::steps`], for a puzzle whose only solution is known to be `solution`.
    pub(crate) fn steps_to(&mut self, puzzle: &Puzzle, solution: &Grid) -> Steps<'_> {
        self.walk(Sheet::new(puzzle), solution)
    }

    /// The steps from a game in progress, in which a cell with one mark is still empty. The digits and the marks
    /// must all allow `solution`, and no other.
    #[cfg(any(feature = "web", test))]
    pub(crate) fn steps_in_game(&mut self, filled: &Grid, marks: &Candidates, solution: &Grid) -> Steps<'_> {
        self.walk(Sheet::from_grid(filled).limited_to(marks), solution)
    }

    fn walk(&mut self, sheet: Sheet, solution: &Grid) -> Steps<'_> {
        self.path.start(self.shown.alone(), sheet, solution);
        Steps { path: &mut self.path, ceiling: self.ceiling, so_far: Assessment::default() }
    }

    fn solve(&mut self, puzzle: &Puzzle) -> Result<Grid, NotUnique> {
        match self.solver.get_or_insert_default().solve(puzzle) {
            Verdict::Unique(solution) => Ok(solution),
            verdict => Err(NotUnique { verdict }),
        }
    }
}

impl fmt::Debug for Rater {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Rater").field("ceiling", &self.ceiling).finish_non_exhaustive()
    }
}

/// The steps of a solve. They end when the grid is full, or before a step above the rater's ceiling.
pub struct Steps<'a> {
    path: &'a mut Path,
    ceiling: Rating,
    so_far: Assessment,
}

impl Steps<'_> {
    /// The cells that are filled before the next step.
    pub fn grid(&self) -> Grid {
        let mut grid = self.path.solution;
        self.path.sheet.empty.into_iter().for_each(|cell| grid.set(cell, None));
        grid
    }

    /// The candidates before the next step. A filled cell has only its digit.
    pub fn candidates(&self) -> Candidates {
        let (sheet, mut marks) = (&self.path.sheet, Candidates::from(self.path.solution));
        Cell::all()
            .filter(|&cell| sheet.empty.contains(cell))
            .for_each(|cell| marks[cell] = sheet.candidates.digits_in(cell));
        marks
    }

    /// The ratings of the steps so far: once those of the rated path have ended, what [`Rater::rate`] would give.
    pub fn assessment(&self) -> Assessment {
        if self.path.is_solved() { self.so_far.finished() } else { self.so_far }
    }
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.path.is_solved() || self.so_far.capped {
            return None;
        }
        let Some(finding) = self.path.find(self.ceiling) else {
            self.so_far = self.so_far.cut_short(self.ceiling, self.path.is_interrupted());
            return None;
        };
        let step = self.path.explain(&finding);
        self.so_far.record(&finding);
        self.path.sheet.apply(&finding.effect);
        Some(step)
    }
}

impl FusedIterator for Steps<'_> {}

impl fmt::Debug for Steps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Steps").field("grid", &self.grid()).finish_non_exhaustive()
    }
}

/// A puzzle does not have exactly one solution, so the techniques that count on that would mislead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotUnique {
    /// What the puzzle has instead.
    pub verdict: Verdict,
}

impl fmt::Display for NotUnique {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.verdict {
            Verdict::Conflict(conflict) => conflict.fmt(f),
            Verdict::Multiple(_) => f.write_str("the puzzle has more than one solution"),
            _ => f.write_str("the puzzle has no solution"),
        }
    }
}

impl std::error::Error for NotUnique {}
