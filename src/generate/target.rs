//! What the puzzles of one grade and level must be like, and how far a puzzle is from that.

use super::Generated;
use super::carve::Carving;
use super::singles::Singles;
use crate::board::Grid;
use crate::criteria::{Criteria, Distance};
use crate::logic::{Grade, GradeBand, Level, Minutes, Rater, Rating, SolvePath, Technique, TechniqueSet};
use crate::random::Random;
use crate::solve::Solver;
use std::ops::RangeInclusive;

/// No puzzle with fewer clues has only one solution (McGuire, Tugemann and Civario, 2012).
pub(super) const FEWEST_CLUES: usize = 17;
/// How far above its start a range of clues with an open end is used.
const OPEN_SPREAD: usize = 9;
/// The hardest technique that the batch engine's sweeps stand for.
const SWEEP_RATING: Rating = Technique::HiddenTriplet.base();
/// A path costs less to follow this far than its puzzle did to make.
const CHEAP_RATING: Rating = *Grade::Hard.ratings().end();
/// Only a unique loop with a large subset rates this. Rectangles come as near as 4.8 and lead nowhere, so the search
/// steers by the loops alone.
const LOOP_RATING: Rating = Rating::from_tenths(49);
/// The ratings that only the largest graves have. Usually a puzzle that is too hard counts as a near miss, but here
/// those are so many that they would hide the smaller graves that lead the way.
const GRAVE_RATINGS: RangeInclusive<Rating> = Rating::from_tenths(60)..=Rating::from_tenths(61);
/// Techniques from here on are met only on the way to the highest ratings, so the search for them heads that way.
const RARE_TECHNIQUES: Rating = Technique::DynamicContradictionChainsPlus.base();
/// The clues of a puzzle that needs nothing but last values.
const LAST_VALUE_CLUES: RangeInclusive<usize> = 62..=70;

/// The most that a puzzle can be from the demands on the player's path.
pub(super) const WIDEST_GAP: u8 = 50;

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub grade: Option<GradeBand>,
    pub level: Option<Level>,
    /// With no other limit on difficulty, the hardest technique that is asked for has to be the hardest on the path.
    pub lesson: Option<TechniqueSet>,
    /// The request for this grade and level alone, with its usual clues. Without any, a puzzle loses all that it can.
    pub criteria: Criteria,
    /// What both the grade and the request allow.
    pub ratings: RangeInclusive<Rating>,
}

impl Target {
    /// One for each grade and level, in the order in which they take turns.
    pub(super) fn all(criteria: &Criteria) -> Vec<Self> {
        fn each<T>(items: &[T]) -> Vec<Option<&T>> {
            if items.is_empty() { vec![None] } else { items.iter().map(Some).collect() }
        }
        let of_grade =
            |grade| each(&criteria.levels).into_iter().map(move |level| Self::new(criteria, grade, level.copied()));
        each(&criteria.grades).into_iter().flat_map(of_grade).collect()
    }

    fn new(request: &Criteria, grade: Option<&GradeBand>, level: Option<Level>) -> Self {
        let mut criteria = request.clone().in_bands(grade.cloned()).level(level);
        let has_limit = grade.is_some() || criteria.ratings.is_some() || criteria.needs_playtime();
        let needs = criteria.techniques.iter().chain(&criteria.patterns).copied();
        let lesson = needs.max_by_key(|need| need.iter().next()).filter(|_| !has_limit);
        if let Some(lesson) = lesson.filter(|&lesson| SolvePath::knowing(lesson) == SolvePath::Rated) {
            criteria.ratings = Some(lesson.lowest_rating()..=reach(lesson));
        }
        criteria.clues = criteria.clues.clone().or_else(|| usual_clues(&criteria, grade));
        let (floor, ceiling) = criteria.ratings_in(grade).into_inner();
        let needed = criteria.techniques.iter().map(|need| need.lowest_rating()).max().unwrap_or(Rating::MIN);
        if (RARE_TECHNIQUES..=ceiling.min(Rating::from_tenths(119))).contains(&needed)
            && floor < *Grade::Extreme.ratings().start()
        {
            criteria.ratings = Some(needed..=ceiling);
        }
        Self { grade: grade.cloned(), level, lesson, ratings: criteria.ratings_in(grade), criteria }
    }

    /// Keeps its random streams apart from those of other grades and levels.
    pub(super) fn stream(&self) -> u64 {
        let grade = self.grade.as_ref().map_or(0, |grade| grade.rank as u64 + 1);
        grade | self.level.map_or(0, |level| u64::from(level.get()) << 32)
    }

    /// The draws for one place, after which the search climbs from the nearest. A lesson on a pattern gets more, since
    /// a puzzle without the pattern shows no way to one with it.
    pub(super) fn draws(&self) -> u64 {
        let is_pattern = |lesson: TechniqueSet| lesson.lowest_rating() <= Technique::AlsXz.base();
        if self.lesson.is_some_and(is_pattern) { 16_384 } else { 256 }
    }

    /// Starts to take clues from a puzzle, down to a number drawn from the range.
    pub(super) fn carving(&self, start: Generated, random: &mut Random) -> Carving {
        let fewest =
            match self.criteria.clues.clone().filter(|_| !self.criteria.minimal).map(RangeInclusive::into_inner) {
                Some((least, most)) => {
                    let least = least.max(FEWEST_CLUES);
                    let most = if most == 81 { most.min(least + OPEN_SPREAD) } else { most };
                    least + random.below(most - least + 1)
                }
                None => 0,
            };
        Carving::new(start, fewest, self.criteria.symmetry, random)
    }

    /// Whether any puzzle that the batch engine solves without a guess is too easy.
    pub(super) fn needs_search(&self) -> bool {
        *self.ratings.start() > SWEEP_RATING
            || self.criteria.techniques.iter().any(|need| need.lowest_rating() > SWEEP_RATING)
    }

    pub(super) fn needs_loop(&self) -> bool {
        self.ratings == (LOOP_RATING..=LOOP_RATING)
    }

    /// The singles that can be filled in before a puzzle is rated, without turning a hit into a miss or back.
    pub(super) fn idle_singles(&self) -> Option<Singles> {
        let (floor, ceiling) = self.ratings.clone().into_inner();
        let is_idle = |singles: &Singles| {
            singles.rating() < floor || floor == Rating::MIN && (singles.rating()..Rating::MAX).contains(&ceiling)
        };
        [Singles::All, Singles::HiddenInBoxes]
            .into_iter()
            .find(is_idle)
            .filter(|_| self.criteria.techniques.is_empty() && !self.criteria.needs_player())
    }

    /// The distance of a puzzle that has been [carved](Self::carving), with its path followed from `start`.
    pub(super) fn distance(&self, solver: &Solver, rater: &mut Rater, made: &Generated, start: &Grid) -> Distance {
        match self.rated_distance(solver, rater, made, start) {
            distance if !self.criteria.needs_player() && self.lesson.is_none() => distance,
            Distance::HIT => Distance { layout: 0, path: self.player_gap(rater, made) },
            // The player's path has not been looked at, and counts as the worst that it could be.
            Distance { layout, path } => Distance { layout, path: path.saturating_add(WIDEST_GAP) },
        }
    }

    fn rated_distance(&self, solver: &Solver, rater: &mut Rater, made: &Generated, start: &Grid) -> Distance {
        let (floor, ceiling) = self.ratings.clone().into_inner();
        if self.needs_loop() {
            let (hardest, is_solved) = rater.hardest_loop(&(*start).into(), &made.solution, ceiling);
            if hardest < floor || !is_solved {
                let path = (2 * (floor.tenths() - hardest.tenths())).max(Distance::UNFINISHED.path);
                return Distance { layout: self.criteria.clue_gap(made.puzzle.clues()), path };
            }
        }
        let (mut is_too_hard, mut hardest) = (false, None);
        let distance = self.criteria.distance(solver, &made.puzzle, || {
            let rated = rater.assess(&(*start).into(), &made.solution, self.depth());
            (is_too_hard, hardest) = (rated.capped, rated.technique);
            rated
        });
        let needs_grave = GRAVE_RATINGS.contains(&floor) && GRAVE_RATINGS.contains(&ceiling);
        let lesson = self.lesson.filter(|&lesson| SolvePath::knowing(lesson) == SolvePath::Rated);
        if needs_grave && is_too_hard {
            Distance::unrated(0)
        } else if lesson.zip(hardest).is_some_and(|(lesson, hardest)| !lesson.contains(hardest)) {
            distance.max(Distance::UNFINISHED)
        } else {
            distance
        }
    }

    /// How far a path is followed. With no ceiling, a step that is not to be had below the floor proves it reached.
    /// And a technique is looked for only until much harder ones are needed: the rest of the path would cost far more
    /// than another puzzle does.
    fn depth(&self) -> Rating {
        if *self.ratings.end() < Rating::MAX {
            return *self.ratings.end();
        }
        let below_floor = Rating::from_tenths(self.ratings.start().tenths().saturating_sub(1));
        self.criteria.techniques.iter().map(|&need| reach(need).max(CHEAP_RATING)).fold(below_floor, Rating::max)
    }
}

/// How high a step of these techniques is looked for. A chain may be long, and rate up to 1.0 more for that.
pub(super) fn reach(techniques: TechniqueSet) -> Rating {
    let reach = |technique: Technique| technique.base().plus(10).min(*technique.ratings().end());
    techniques.iter().map(reach).max().unwrap_or(Rating::MAX)
}

/// The numbers of clues at which such puzzles are common, unless that is as few as can be.
fn usual_clues(criteria: &Criteria, grade: Option<&GradeBand>) -> Option<RangeInclusive<usize>> {
    if criteria.minimal {
        return None;
    }
    if *criteria.ratings_in(grade).end() < Technique::HiddenSingleBox.base() {
        return Some(LAST_VALUE_CLUES);
    }
    let longest = *criteria.usual_minutes().end();
    match (Level::of(longest).get(), grade.map(|grade| Grade::of(*grade.ratings.end()))) {
        (1, _) => {
            // On a board as full as this, a cell takes about four seconds.
            let fewest = 81 - usize::from(longest.tenths()) * 4 / 3;
            Some(fewest..=(fewest + 6).min(if longest == Minutes::MIN { 81 } else { 80 }))
        }
        (2, _) => Some(35..=41),
        (3, _) => Some(29..=35),
        (4, _) => Some(25..=31),
        _ if criteria.needs_playtime() => None,
        (_, Some(Grade::Easy)) => Some(36..=45),
        (_, Some(Grade::Medium)) => Some(28..=35),
        _ => None,
    }
}
