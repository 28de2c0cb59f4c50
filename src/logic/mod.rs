//! Solving as a person would, and rating the effort on the scale of Nicolas Juillerat's Sudoku Explainer.
//!
//! A rating is the outcome of one fixed, greedy procedure: take one step from the first family on the `ladder` that
//! has any, and start again from the top. Which step a family picks decides everything after it, so the scan orders,
//! tie-breaks and blind spots in `families` and `chains` belong to the scale, however arbitrary they look.
//!
//! The player's path climbs the same ladder with other rungs, and `player` says how long it takes.

mod assessment;
mod chains;
mod evidence;
mod families;
mod finding;
mod grade;
mod grades;
mod ladder;
mod names;
mod path;
mod pattern;
mod player;
mod playtime;
mod position;
mod rater;
mod rating;
mod sets;
mod sheet;
mod step;
mod technique;
#[cfg(test)]
mod tests;
mod units;
pub(crate) mod words;

pub use assessment::Assessment;
pub use evidence::Link;
pub use grade::Grade;
pub use grades::{GradeBand, Graded, Grades};
pub use ladder::SolvePath;
pub use playtime::{Level, Minutes, ParsePlaytimeError, Playtime, Work};
pub use rater::{NotUnique, Rater, Steps};
pub use rating::{ParseRatingError, Rating};
pub use step::Step;
pub use technique::{Technique, TechniqueSet};
