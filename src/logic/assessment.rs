//! What rating a puzzle found.

use super::finding::{Effect, Finding};
use super::grade::Grade;
use super::rating::Rating;
use super::technique::{Technique, TechniqueSet};
use std::fmt;
use std::ops::RangeInclusive;

/// The ratings of a puzzle's solve path. It displays as `ER/EP/ED`: `7.2/1.2/1.2`, or `5.0+/1.2/1.2` if capped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// ER, the puzzle's rating: that of its hardest step. If `capped` it is the ceiling, and the true ER is higher.
    pub er: Rating,
    /// EP: the hardest step up to and including the first placement. `None` if the ceiling was passed by then.
    pub ep: Option<Rating>,
    /// ED: the rating of the first step. `None` if that is above the ceiling.
    pub ed: Option<Rating>,
    /// The technique of the first of the hardest steps. `None` if `capped`, or if the grid was already full.
    pub technique: Option<Technique>,
    /// The techniques on the path. If `capped`, only some of them.
    pub techniques: TechniqueSet,
    /// How many steps were taken.
    pub steps: usize,
    /// Whether the path was left unfinished, because its next step rates above the ceiling.
    pub capped: bool,
    /// Whether the rater was interrupted. This is then no result, and the other fields are blank and `capped`.
    pub(crate) interrupted: bool,
}

impl Assessment {
    /// The puzzle's grade. If `capped`, the lowest that it can have.
    pub fn grade(&self) -> Grade {
        Grade::of(*self.possible_ers().start())
    }

    /// What the true ER may be.
    pub(crate) fn possible_ers(&self) -> RangeInclusive<Rating> {
        if self.capped { self.er.plus(1)..=Rating::MAX } else { self.er..=self.er }
    }

    pub(super) fn record<Pattern>(&mut self, finding: &Finding<Pattern>) {
        if finding.rating > self.er {
            (self.er, self.technique) = (finding.rating, Some(finding.technique));
        }
        self.ed.get_or_insert(finding.rating);
        if let Effect::Place(_) = finding.effect {
            self.ep.get_or_insert(self.er);
        }
        self.techniques.insert(finding.technique);
        self.steps += 1;
    }

    /// The record of a path that has no next step up to `ceiling`, or was interrupted in the search for one.
    pub(super) fn cut_short(self, ceiling: Rating, interrupted: bool) -> Self {
        if interrupted {
            return Self { capped: true, interrupted, ..Self::default() };
        }
        Self { er: ceiling, technique: None, capped: true, ..self }
    }

    pub(super) fn finished(self) -> Self {
        Self { ep: self.ep.or(Some(Rating::MIN)), ed: self.ed.or(Some(Rating::MIN)), ..self }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.interrupted {
            return f.write_str("interrupted");
        }
        for (separator, rating) in [("", Some(self.er).filter(|_| !self.capped)), ("/", self.ep), ("/", self.ed)] {
            match rating {
                Some(rating) => write!(f, "{separator}{rating}")?,
                None => write!(f, "{separator}{}+", self.er)?,
            }
        }
        Ok(())
    }
}
