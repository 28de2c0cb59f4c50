//! The families of techniques, in the order in which they are tried, and the two paths that climb them.

use super::chains::{Chains, Family::*};
use super::families::*;
use super::finding::Finding;
use super::pattern::Pattern;
use super::position::{Changes, Position};
use super::rating::Rating;
use super::technique::Technique::{Skyscraper, TurbotFish, TwoStringKite};
use super::technique::TechniqueSet;
use crate::board::{UnknownName, look_up};
use std::str::FromStr;

/// Whose steps to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SolvePath {
    /// Those of Sudoku Explainer, from which the ratings come.
    #[default]
    Rated,
    /// Those that a player would take: any single first, and then the patterns that apps and tutorials teach.
    Player,
}

impl SolvePath {
    pub(crate) const ALL: [Self; 2] = [Self::Player, Self::Rated];

    /// `rated` or `player`.
    pub const fn name(self) -> &'static str {
        ["rated", "player"][self as usize]
    }

    /// The path on which these techniques are judged: the rated one, unless only the player's knows one of them.
    pub(crate) const fn knowing(techniques: TechniqueSet) -> Self {
        if techniques.intersects(TechniqueSet::ONLY_PLAYER) { Self::Player } else { Self::Rated }
    }

    /// `the rated path` or `the player's path`.
    pub(crate) const fn in_words(self) -> &'static str {
        ["the rated path", "the player's path"][self as usize]
    }

    pub(super) const fn alone(self) -> Paths {
        1 << self as u8
    }
}

impl FromStr for SolvePath {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        look_up("path", text, Self::ALL.map(|path| (path.name(), path)).into_iter(), Self::ALL.len())
    }
}

/// A bit for each [`SolvePath`].
pub(super) type Paths = u8;
const RATED: Paths = SolvePath::Rated.alone();
const PLAYER: Paths = SolvePath::Player.alone();
pub(super) const BOTH: Paths = RATED | PLAYER;

/// What a family is given to search.
pub(super) struct Search<'a> {
    pub position: &'a Position,
    /// What has changed since this family last found nothing.
    pub changes: Changes,
    /// A step that rates higher is of no use.
    pub ceiling: Rating,
    pub chains: &'a mut Chains,
}

pub(super) struct Family {
    /// The paths that try it.
    pub paths: Paths,
    /// No step of this family, or of any later one, rates lower.
    pub lowest: Rating,
    pub find: fn(Search) -> Option<Finding<Pattern>>,
}

const fn family(paths: Paths, tenths: u8, find: fn(Search) -> Option<Finding<Pattern>>) -> Family {
    Family { paths, lowest: Rating::from_tenths(tenths), find }
}

fn any<Own>(found: Option<Finding<Own>>) -> Option<Finding<Pattern>>
where
    Pattern: From<Own>,
{
    found.map(Finding::widen)
}

/// Every family but the first, the hidden singles, which need no [`Position`] and are tried before one is made.
///
/// A family may rely on those above it that both paths try having found nothing.
pub(super) const LADDER: [Family; 42] = [
    family(RATED, 17, |s| any(intersections::find_direct(s.position, s.changes))),
    family(RATED, 20, |s| any(subsets::find_direct(s.position, s.changes, 2))),
    family(BOTH, 23, |s| any(singles::find_naked(s.position))),
    family(RATED, 25, |s| any(subsets::find_direct(s.position, s.changes, 3))),
    family(BOTH, 26, |s| any(intersections::find(s.position, s.changes))),
    family(BOTH, 30, |s| any(subsets::find_naked(s.position, s.changes, 2))),
    family(BOTH, 32, |s| any(fish::find(s.position, s.changes, 2))),
    family(BOTH, 34, |s| any(subsets::find_hidden(s.position, s.changes, 2))),
    family(BOTH, 36, |s| any(subsets::find_naked(s.position, s.changes, 3))),
    family(BOTH, 38, |s| any(fish::find(s.position, s.changes, 3))),
    family(PLAYER, 39, |s| any(xy_chains::find_remote_pair(s.position))),
    family(BOTH, 40, |s| any(subsets::find_hidden(s.position, s.changes, 3))),
    family(PLAYER, 40, |s| any(turbots::find(s.position, s.changes, Skyscraper))),
    family(PLAYER, 41, |s| any(turbots::find(s.position, s.changes, TwoStringKite))),
    family(BOTH, 42, |s| any(wings::find_xy(s.position, s.changes))),
    family(PLAYER, 42, |s| any(turbots::find(s.position, s.changes, TurbotFish))),
    family(PLAYER, 43, |s| any(empty_rectangle::find(s.position, s.changes))),
    family(BOTH, 44, |s| any(wings::find_xyz(s.position, s.changes))),
    family(PLAYER, 44, |s| any(xy_chains::find_w_wing(s.position))),
    family(PLAYER, 44, |s| any(finned::find(s.position, s.changes, 2))),
    family(BOTH, 45, |s| any(loops::find(s.position, s.ceiling))),
    family(PLAYER, 47, |s| any(hidden_rectangle::find(s.position))),
    family(PLAYER, 48, |s| any(colouring::find(s.position, s.changes))),
    family(PLAYER, 49, |s| any(finned::find(s.position, s.changes, 3))),
    family(BOTH, 50, |s| any(subsets::find_naked(s.position, s.changes, 4))),
    family(BOTH, 52, |s| any(fish::find(s.position, s.changes, 4))),
    family(BOTH, 54, |s| any(subsets::find_hidden(s.position, s.changes, 4))),
    family(BOTH, 56, |s| any(bug::find(s.position))),
    family(PLAYER, 60, |s| any(xy_chains::find(s.position))),
    family(PLAYER, 62, |s| any(almost_locked::find(s.position))),
    family(RATED, 62, |s| any(exclusion::find_pair(s.position))),
    family(BOTH, 65, |s| any(s.chains.find(s.position, s.changes, Simple))),
    family(RATED, 75, |s| any(exclusion::find_triplet(s.position, s.changes))),
    family(BOTH, 75, |s| any(s.chains.find(s.position, s.changes, Nishio))),
    family(BOTH, 80, |s| any(s.chains.find(s.position, s.changes, Multiple))),
    family(BOTH, 85, |s| any(s.chains.find(s.position, s.changes, Dynamic(0)))),
    family(BOTH, 90, |s| any(s.chains.find(s.position, s.changes, Dynamic(1)))),
    family(BOTH, 95, |s| any(s.chains.find(s.position, s.changes, Dynamic(2)))),
    family(BOTH, 100, |s| any(s.chains.find(s.position, s.changes, Dynamic(3)))),
    family(BOTH, 105, |s| any(s.chains.find(s.position, s.changes, Dynamic(4)))),
    family(BOTH, 110, |s| any(s.chains.find(s.position, s.changes, Dynamic(5)))),
    family(BOTH, 200, |s| any(singles::find_by_force(s.position))),
];
