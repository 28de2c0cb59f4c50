//! A simulated player, who takes the player's path and counts the work.
//!
//! In whatever order singles are taken, they run out on the same board. So a solve is stretches of singles, which `runs`
//! plays in many orders at once, with the same harder steps between them in every run.
//!
//! The sums are of products and quotients alone, in a fixed order, and so are the same on every processor.

mod runs;
mod trial;

use super::assessment::Assessment;
use super::path::Path;
use super::playtime::{Playtime, Work};
use super::rating::Rating;
use super::technique::Technique;
use crate::solve::Solver;
use runs::Runs;

/// The path is followed as far as single chains go. Beyond that a `trial` stands in for it, at a fraction of the work.
const CEILING: Rating = Rating::from_tenths(74);

/// Plays a path from its start.
pub(super) fn play(path: &mut Path, solver: &Solver) -> Playtime {
    let mut work = Work { cells: path.sheet.empty.len() as f64, ..Work::default() };
    let (mut runs, mut singles) = (Runs::new(&path.solution), Assessment::default());
    let (mut hard_steps, mut hardest) = (0, Rating::MIN);
    // The last technique, and how many of its steps have come in a row.
    let mut streak = (None, 0);
    loop {
        let before = path.sheet;
        while path.advance(&mut singles, Technique::NakedSingle.base()) {}
        if before.empty != path.sheet.empty {
            work.search += runs.fill(&before, before.empty - path.sheet.empty);
            streak = (None, 0);
        }
        if path.is_solved() {
            return Playtime::new(work, hard_steps, hardest.max(singles.er));
        }
        let (technique, rating, effect) = match path.find(CEILING) {
            Some(found) => (Some(found.technique), found.rating, found.effect),
            None => {
                let (rating, effect) = trial::step(&path.sheet, &path.solution, solver);
                (None, rating, effect)
            }
        };
        streak = (technique, if technique.is_some() && technique == streak.0 { streak.1 + 1 } else { 1 });
        let candidates: usize = path.sheet.candidates.0.iter().map(|places| places.len()).sum();
        work.patterns += pattern_work(rating, candidates, streak.1);
        (hard_steps, hardest) = (hard_steps + 1, hardest.max(technique.map_or(rating, Technique::base)));
        path.sheet.apply(&effect);
    }
}

/// A step is the harder to find the higher it rates, and the more candidates it hides among. Where several of one kind
/// come in a row, they were plentiful: the second takes half as long, the third a third.
fn pattern_work(rating: Rating, candidates: usize, in_a_row: u32) -> f64 {
    let above_singles = f64::from(rating) - 1.0;
    above_singles * above_singles * candidates as f64 / 100.0 / f64::from(in_a_row)
}
