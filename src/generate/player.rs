//! How far a puzzle is from a target's demands on the player's path.

use super::Generated;
use super::target::{Target, WIDEST_GAP, reach};
use crate::board::Puzzle;
use crate::logic::{Playtime, Rater, Rating, SolvePath, Technique, TechniqueSet};

/// A lesson on a technique of the scale up to this one needs it on the player's path too, so that hints teach it. The
/// rarer ones can nearly always be got round with a named pattern.
const TAUGHT: Rating = Technique::UniqueRectangleType1.base();

impl Target {
    /// 0 for a puzzle that meets them. A technique that is missing counts for ten.
    pub(super) fn player_gap(&self, rater: &mut Rater, made: &Generated) -> u8 {
        let (criteria, puzzle) = (&self.criteria, Puzzle::from(made.puzzle));
        let mut follow = |path, ceiling, is_enough: &dyn Fn(TechniqueSet) -> bool| {
            rater.follow(path, &puzzle, &made.solution, ceiling, is_enough)
        };
        let mut gap = 0;
        if let Some(lesson) = self.lesson.filter(|&lesson| is_taught(lesson)) {
            let played = follow(SolvePath::Player, reach(lesson), &|_| false);
            let is_hardest = played.techniques.hardest().is_some_and(|hardest| lesson.contains(hardest));
            gap = 10 * criteria.lacking_patterns(played.techniques) + usize::from(played.capped || !is_hardest);
        } else if let Some(depth) =
            criteria.patterns.iter().map(|&need| reach(need).max(Technique::Nishio.base())).max()
        {
            let played = follow(SolvePath::Player, depth, &|used| criteria.lacking_patterns(used) == 0);
            gap = 10 * criteria.lacking_patterns(played.techniques);
        }
        if gap == 0 && criteria.without != TechniqueSet::NONE {
            // That there is some way round would meet the criteria, but the hints should not show it either.
            let is_used = |used: TechniqueSet| used.intersects(criteria.without);
            let paths = [SolvePath::Player, SolvePath::knowing(criteria.without)];
            let paths = &paths[..if paths[1] == SolvePath::Player { 1 } else { 2 }];
            gap = usize::from(paths.iter().any(|&path| is_used(follow(path, Rating::MAX, &is_used).techniques)));
        }
        if criteria.needs_playtime() {
            gap += rater.playtime(&puzzle).map_or(usize::from(WIDEST_GAP), |playtime| self.time_gap(&playtime));
        }
        gap.min(WIDEST_GAP.into()) as u8
    }

    /// About twenty for a time that is twice, or half, of what is wanted.
    fn time_gap(&self, playtime: &Playtime) -> usize {
        if self.criteria.suits_playtime(playtime) {
            return 0;
        }
        let (least, most) = self.criteria.usual_minutes().into_inner();
        let nearest = playtime.minutes.max(least).min(most);
        let [found, nearest] = [playtime.minutes, nearest].map(|minutes| usize::from(minutes.tenths()));
        let lifted = self.level.map_or(0, |level| playtime.level.get().saturating_sub(level.get()));
        1 + 40 * found.abs_diff(nearest) / found.max(nearest).max(1) + usize::from(lifted)
    }
}

fn is_taught(lesson: TechniqueSet) -> bool {
    SolvePath::knowing(lesson) == SolvePath::Player
        || (lesson.lowest_rating() <= TAUGHT && !lesson.intersects(TechniqueSet::ONLY_RATED))
}
