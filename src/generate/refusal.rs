//! Criteria that no puzzle meets, told apart before any work is done.

use super::target::{FEWEST_CLUES, Target};
use crate::board::Symmetry;
use crate::logic::{GradeBand, Level, Rating, Technique, TechniqueSet};
use std::fmt;

/// The records, after two decades of search by the Sudoku forums.
const HIGHEST_KNOWN_RATING: Rating = Rating::from_tenths(119);
const MOST_KNOWN_MINIMAL_CLUES: usize = 40;
/// Each last value completes a unit, and there are only 27.
const FEWEST_CLUES_FOR_LAST_VALUES: usize = 81 - 27;

/// No puzzle meets the criteria, or none that anyone has ever found. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impossible(pub(super) String);

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Impossible {}

impl Target {
    pub(super) fn check(&self) -> Result<(), Impossible> {
        let mut needs = self.criteria.techniques.iter().chain(&self.criteria.patterns);
        let reason = self.wrong_clues().or_else(|| needs.find_map(|&need| self.wrong_technique(need)));
        let reason = reason.or_else(|| self.wrong_ratings()).or_else(|| self.wrong_time());
        reason.map(Impossible).map_or(Ok(()), Err)
    }

    fn wrong_clues(&self) -> Option<String> {
        let (least, most) = self.criteria.clues.clone()?.into_inner();
        let turns_with_itself = |clues: usize| clues % 4 <= 1;
        Some(if least > most {
            "the range of clues is empty".into()
        } else if most < FEWEST_CLUES {
            format!("no puzzle with fewer than {FEWEST_CLUES} clues has exactly one solution")
        } else if self.criteria.minimal && least > MOST_KNOWN_MINIMAL_CLUES {
            format!("no minimal puzzle with more than {MOST_KNOWN_MINIMAL_CLUES} clues is known")
        } else if self.criteria.symmetry == Symmetry::Rotate90 && !(least..=most).any(turns_with_itself) {
            let (fewer, more) = (least / 4 * 4 + 1, most.next_multiple_of(4));
            format!(
                "rotate90 places clues in fours, and one at the centre, so it makes {fewer} or {more} but nothing between"
            )
        } else {
            return None;
        })
    }

    /// The most that a puzzle with these clues can rate, and why.
    fn highest_rating(&self) -> (Rating, String) {
        match self.criteria.clues.as_ref().map_or(0, |clues| *clues.start()) {
            81 => (Rating::MIN, format!("a full grid rates {}", Rating::MIN)),
            // Of three empty cells or fewer, one is always alone in a row or column.
            least @ 78.. => (Technique::LastValue.base(), format!("{least} clues or more leave only last values")),
            _ => (HIGHEST_KNOWN_RATING, format!("no known puzzle rates above {HIGHEST_KNOWN_RATING}")),
        }
    }

    fn wrong_ratings(&self) -> Option<String> {
        let (floor, ceiling) = self.ratings.clone().into_inner();
        let (highest, why) = self.highest_rating();
        let most_clues =
            self.criteria.clues.as_ref().filter(|_| !self.criteria.minimal).map_or(0, |clues| *clues.end());
        let fits = |technique: Technique| {
            !TechniqueSet::ONLY_PLAYER.contains(technique)
                && technique.base() <= ceiling
                && floor <= *technique.ratings().end()
        };
        let may_be_full = floor == Rating::MIN && most_clues == 81;
        let easiest = Technique::HiddenSingleBox.base();
        Some(if floor > ceiling {
            self.grade.as_ref().map_or("the range of ratings is empty".into(), |grade| {
                format!("no {grade} puzzle has such a rating: {}", band(grade))
            })
        } else if floor > highest {
            format!("the rating asked for is at least {floor}, and {why}")
        } else if !may_be_full && !Technique::all().filter(can_occur).any(fits) {
            "no step has such a rating, so no puzzle does".into()
        } else if ceiling < easiest && most_clues < FEWEST_CLUES_FOR_LAST_VALUES {
            format!("a puzzle that rates below {easiest} needs at least {FEWEST_CLUES_FOR_LAST_VALUES} clues")
        } else {
            return None;
        })
    }

    fn wrong_time(&self) -> Option<String> {
        let criteria = &self.criteria;
        if criteria.without.contains(Technique::LastValue) {
            return Some("every path ends with a last value".into());
        }
        if criteria.minutes.as_ref().is_some_and(|minutes| minutes.is_empty()) {
            return Some("the range of minutes is empty".into());
        }
        let level = self.level?;
        // A player may get round a harder step of the rated path with the easiest named pattern.
        let needs = criteria.techniques.iter().map(|need| need.lowest_rating());
        let rated = needs.fold(*self.ratings.start(), Rating::max).min(Technique::RemotePair.base());
        let lowest =
            Level::lowest_with(criteria.patterns.iter().map(|need| need.lowest_rating()).fold(rated, Rating::max));
        Some(if lowest > level {
            format!("a puzzle that needs such steps has at least level {lowest}, so none has level {level}")
        } else if criteria.usual_minutes().start() > level.minutes().end() {
            format!("a puzzle of level {level} takes at most {} minutes", level.minutes().end())
        } else {
            return None;
        })
    }

    fn wrong_technique(&self, need: TechniqueSet) -> Option<String> {
        let Some(easiest) = need.iter().filter(can_occur).min_by_key(|technique| technique.base()) else {
            return Some(need.iter().next().map_or("a set of techniques is empty".into(), |technique| {
                if technique.needs_constraints() {
                    format!("only a puzzle with constraints, such as a killer, uses {technique}")
                } else {
                    format!("no path uses {technique}, because an easier step always comes first")
                }
            }));
        };
        if need.iter().all(|technique| self.criteria.without.contains(technique)) {
            return Some(format!("no puzzle both uses {} and does without it", need.name()));
        }
        let (ceiling, (highest, why)) = (*self.ratings.end(), self.highest_rating());
        let limit = match &self.grade {
            _ if easiest.base() > highest => why,
            _ if easiest.base() <= ceiling => return None,
            Some(grade) if ceiling == *grade.ratings.end() => band(grade),
            _ => format!("the rating asked for is at most {ceiling}"),
        };
        Some(format!("a puzzle that uses {easiest} rates at least {}, and {limit}", easiest.base()))
    }
}

/// Wherever direct claiming applies, so does direct pointing, which is tried before it.
fn can_occur(technique: &Technique) -> bool {
    *technique != Technique::DirectClaiming && !technique.needs_constraints()
}

fn band(grade: &GradeBand) -> String {
    match grade.ratings.clone().into_inner() {
        (Rating::MIN, highest) => format!("{grade} ends at {highest}"),
        (lowest, Rating::MAX) => format!("{grade} starts at {lowest}"),
        (lowest, highest) => format!("{grade} runs from {lowest} to {highest}"),
    }
}
