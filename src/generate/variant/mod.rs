//! Making puzzles of other sizes and rules: a random full grid loses clues, and is kept if it then meets the criteria.
//! With a theme, the grid first gets cages, lines or dots that fit it.

mod cages;
mod jigsaw;
mod marks;
mod refusal;
mod theme;

pub use theme::{Genre, Theme};

use super::driver::{Done, Maker, Repeats};
use super::worker::WorkerState;
use crate::board::Symmetry;
use crate::criteria::Criteria;
use crate::logic::{Grade, Rating};
use crate::random::Random;
use crate::solve::Count;
use crate::text::Message;
use crate::variant::{
    Board, Carver, Constraint, GaveUp, Graded, Layout, Model, Notation, Proof, Rules, Solver, Variant,
};
use cages::random_cages;
use jigsaw::random_regions;
use marks::{random_arrows, random_dots, random_thermos};
use rand::RngExt;
use rand::seq::SliceRandom;
use refusal::refusal;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::{ControlFlow, Range, RangeInclusive};

/// Keeps these draws apart from those that other operations make from the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"\0variant");
/// The nodes and steps that one puzzle may take.
const WORK: u64 = 20_000_000;
/// The same with a theme, where a node takes longer.
const THEME_WORK: u64 = 4_000_000;
/// The nodes after which a grid is started afresh.
const FILL_NODES: u64 = 1_000;
/// The nodes after which a clue stays, because the proof that it can go is too slow.
const PROOF_NODES: u64 = 200;
/// Rules with no more grids than this use each in turn.
const FEW_GRIDS: u64 = 10_000;
/// The draws from one such grid before the next is tried.
const DRAWS_FROM_A_GRID: u64 = 1_000;

/// A puzzle, and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub puzzle: Board,
    pub solution: Board,
}

/// An endless bank of puzzles that meet some criteria. With several grades, they take turns.
#[derive(Clone, Debug)]
pub struct Generator {
    notation: Notation,
    rules: Rules,
    theme: Option<Theme>,
    criteria: Criteria,
    grades: Vec<Grade>,
    seed: u64,
    /// Every full grid, shuffled, where there are few.
    grids: Vec<Board>,
}

impl Generator {
    /// Fails with the reason if no puzzle can meet the criteria.
    pub fn new(notation: Notation, theme: Option<Theme>, criteria: &Criteria, seed: u64) -> Result<Self, Message> {
        let rules = notation.rules;
        criteria.check_applies_to(Some(notation), Rating::MAX)?;
        let grades: Vec<_> = criteria.grades.iter().map(|band| Grade::ALL[band.rank]).collect();
        let mut wanted = grades.iter().copied().map(Some).chain([None]);
        if let Some(reason) = wanted.find_map(|grade| refusal(rules, theme, criteria, grade)) {
            return Err(reason.into());
        }
        let mut grids = if theme.is_some() { Vec::new() } else { few_grids(rules).unwrap_or_default() };
        grids.shuffle(Random::new(seed, &[STREAM]).rng());
        Ok(Self { notation, rules, theme, criteria: criteria.clone(), grades, seed, grids })
    }

    /// How many full grids the rules have, if that is so few that a larger bank must repeat solutions.
    pub fn grids(&self) -> Option<u64> {
        match (self.rules.variant, self.rules.size.side()) {
            // The Latin squares, which all regions share.
            (Variant::Jigsaw, 4) => Some(576),
            _ => Some(self.grids.len() as u64).filter(|&grids| grids > 0),
        }
    }

    /// Whether such puzzles are so few that a bank is likely to draw one twice. Then even a shard has to know them all.
    pub fn is_crowded(&self) -> bool {
        let (side, cells) = (self.rules.size.side(), self.rules.size.cells());
        let is_nearly_full = self.clues(None).is_some_and(|clues| clues.end() + side >= cells);
        let has_few_patterns = is_nearly_full || self.criteria.symmetry == Symmetry::Rotate90;
        let has_marks = self.theme.is_some_and(|theme| theme.rule().is_none());
        side <= 6 || (side <= 9 && self.rules.variant != Variant::Jigsaw && !has_marks && has_few_patterns)
    }

    /// One attempt at `place`, which depends on nothing but those two, the rules, the criteria and the seed. `solver` lends
    /// its memory and its interrupt. Criteria that are met too rarely give up after a fixed amount of work.
    fn attempt(&self, solver: &mut Solver, place: u64, attempt: u64) -> Result<Generated, GaveUp> {
        let grades = &self.grades;
        let grade = place.checked_rem(grades.len() as u64).map(|turn| grades[turn as usize]);
        let path: &[u64] = if attempt == 0 { &[STREAM, place] } else { &[STREAM, place, attempt] };
        let (mut random, mut work) =
            (Random::new(self.seed, path), if self.theme.is_some() { THEME_WORK } else { WORK });
        // A listed grid keeps its turn for as long as it may have something new.
        let turn = place.wrapping_add(attempt.saturating_sub(Self::ATTEMPTS / 2));
        for draw in 0.. {
            work = work.checked_sub(self.rules.size.cells() as u64).ok_or(GaveUp)?;
            let start = self.start(turn.wrapping_add(draw / DRAWS_FROM_A_GRID), &mut random).ok_or(GaveUp)?;
            let (start, layout) = (start.clone().with_symbols(self.notation.symbols), Layout::of(&start));
            let mut carver = solver.carver(Model::of(&start, &layout), work);
            let values = carver.fill(start.values(), FILL_NODES, &mut random)?;
            work = carver.work;
            let Some(solution) = values.and_then(|values| self.marked(start.with_values(&values), grade, &mut random))
            else {
                continue;
            };
            let mut carver = solver.carver(Model::of(&solution, &layout), work);
            let puzzle = self.carve(&mut carver, &solution, grade, &mut random)?;
            work = carver.work;
            if let Some(puzzle) = puzzle
                && (self.theme.is_none() || needs_its_rule(&puzzle, &layout, solver, &mut work)?)
            {
                return Ok(Generated { puzzle, solution });
            }
        }
        Err(GaveUp)
    }

    /// The listed grid whose turn it is, or else an empty board.
    fn start(&self, turn: u64, random: &mut Random) -> Option<Board> {
        if let Some(turn) = turn.checked_rem(self.grids.len() as u64) {
            return Some(self.grids[turn as usize].clone());
        }
        let regions = (self.rules.variant == Variant::Jigsaw).then(|| random_regions(self.rules.size, random));
        let blank = Board::new(self.rules, &vec![0; self.rules.size.cells()], regions.as_deref()).ok()?.renamed();
        blank.with_constraints(self.theme.and_then(Theme::rule).map(Constraint::bare).into_iter().collect()).ok()
    }

    /// A full grid with the cages, lines or dots of the theme, if it has any.
    fn marked(&self, grid: Board, grade: Option<Grade>, random: &mut Random) -> Option<Board> {
        let constraints = match self.theme {
            Some(Theme::Killer) => random_cages(&grid, grade, self.criteria.symmetry, random)?,
            Some(Theme::Thermo) => random_thermos(&grid, random),
            Some(Theme::Arrow) => random_arrows(&grid, random),
            // With every dot shown, few puzzles are above medium.
            Some(Theme::Kropki) => random_dots(&grid, grade <= Some(Grade::Medium), random),
            Some(Theme::AntiKnight | Theme::AntiKing) | None => return Some(grid),
        };
        grid.with_constraints(constraints).ok()
    }

    /// One try: takes clues from `solution`, and gives the puzzle if it meets the criteria.
    fn carve(
        &self,
        carver: &mut Carver,
        solution: &Board,
        grade: Option<Grade>,
        random: &mut Random,
    ) -> Result<Option<Board>, GaveUp> {
        let (criteria, mut values) = (&self.criteria, solution.values().to_vec());
        let fewest = self.clues(grade).map_or(0, |clues| random.rng().random_range(clues));
        let proof = match grade {
            Some(grade) if grade < Grade::Expert => Proof::Techniques(grade),
            _ => Proof::Search(if criteria.minimal { u64::MAX } else { PROOF_NODES }),
        };
        if self.theme.is_some_and(|theme| theme.has_no_givens(criteria, grade)) {
            values.fill(0);
            if !carver.is_proper(&values, PROOF_NODES)? {
                return Ok(None);
            }
        } else {
            carver.carve(&mut values, criteria.symmetry, fewest, proof, random)?;
        }
        let puzzle = solution.with_values(&values);
        let has_path = |graded: Graded| {
            grade.is_none_or(|grade| grade == graded.grade) && criteria.lacking(graded.techniques).next().is_none()
        };
        let is_hit = criteria.clue_gap(puzzle.clues()) == 0
            && (!criteria.needs_rating() || has_path(carver.grade(&values)?))
            && (!criteria.minimal || carver.spare_clue(&values)?.is_none());
        Ok(is_hit.then_some(puzzle))
    }

    /// The numbers of clues at which carving may stop. Without any, it takes all that it can.
    fn clues(&self, grade: Option<Grade>) -> Option<RangeInclusive<usize>> {
        let cells = self.rules.size.cells();
        // The share of the cells that this many clues are in a classic puzzle.
        let share = |clues: usize| clues * cells / 81;
        match (self.criteria.clues.clone().map(RangeInclusive::into_inner), grade) {
            _ if self.criteria.minimal => None,
            (Some((least, most)), _) if most >= cells => Some(least..=cells.min(least + share(9))),
            (Some((least, most)), _) => Some(least..=most),
            // With more, the givens alone would often settle it.
            (None, Some(Grade::Easy)) if self.theme.is_some() => Some(share(24)..=share(30)),
            (None, _) if self.theme.is_some() => None,
            (None, Some(Grade::Easy)) => Some(share(36)..=share(45)),
            // On a 4×4 board, that many clues make any puzzle easy.
            (None, Some(Grade::Medium)) if cells > 16 => Some(share(28)..=share(35)),
            (None, _) => None,
        }
    }
}

impl Maker for Generator {
    type Made = Generated;
    /// Two puzzles that differ share one by a chance of 2^-64, which costs only a needless draw.
    type Key = u64;
    const STRETCH: usize = 1;
    const ATTEMPTS: u64 = 200;

    fn turns(&self) -> u64 {
        self.criteria.turns() as u64
    }

    fn repeats(&self) -> Repeats {
        if self.is_crowded() { Repeats::Often } else { Repeats::Seldom }
    }

    fn key(made: &Generated) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(made.puzzle.key())
    }

    fn fill(
        &self,
        places: Range<u64>,
        attempt: u64,
        worker: &mut WorkerState,
        done: Done<Generated>,
    ) -> ControlFlow<()> {
        let mut solver = Solver::default().vector_level(worker.pace.level).interrupted_by(worker.pace.halt.clone());
        let draw = |place| self.attempt(&mut solver, place, attempt).ok().filter(|_| worker.carry_on().is_continue());
        let made: Vec<_> = places.clone().map_while(draw).collect();
        let is_whole = places.start + made.len() as u64 == places.end;
        done(places.start, made, worker)?;
        if is_whole { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Whether the givens have several solutions without the constraints.
fn needs_its_rule(puzzle: &Board, layout: &Layout, solver: &mut Solver, work: &mut u64) -> Result<bool, GaveUp> {
    let Ok(plain) = puzzle.clone().with_constraints(Vec::new()) else { return Ok(false) };
    let mut carver = solver.carver(Model::of(&plain, layout), *work);
    let is_settled = carver.is_proper(plain.values(), u64::MAX)?;
    *work = carver.work;
    Ok(!is_settled)
}

fn few_grids(rules: Rules) -> Option<Vec<Board>> {
    let blank = Board::new(rules, &vec![0; rules.size.cells()], None).ok().filter(|_| rules.size.side() <= 6)?;
    let mut grids = Vec::new();
    let count = Solver::default().for_each_solution(&blank, FEW_GRIDS, |values| {
        grids.push(blank.with_values(values));
        ControlFlow::Continue(())
    });
    // The order of the search is no part of a bank.
    grids.sort_unstable_by(|one, other| one.values().cmp(other.values()));
    matches!(count, Count::Exactly(_)).then_some(grids)
}
