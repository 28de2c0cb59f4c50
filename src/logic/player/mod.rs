//! A simulated player, who takes the player's path and counts the work.
//!
//! In whatever order singles are taken, they run out on the same board. So a solve is stretches of singles, which `runs`
//! plays in many orders at once, with the same harder steps between them in every run.
//!
//! The sums take only the four basic operations, in a fixed order, and so are the same on every processor.

mod runs;
mod trial;

use super::assessment::Assessment;
use super::finding::Finding;
use super::path::Path;
use super::playtime::{Playtime, Work};
use super::rating::Rating;
use super::sheet::Sheet;
use super::technique::Technique;
use crate::solve::Solver;
use runs::Runs;

/// The path is followed this far. Beyond that a `trial` stands in for it, at a fraction of the work.
const CEILING: Rating = Technique::XyChain.base();
/// What a trial counts as.
const TRIAL: Technique = Technique::CellChains;

/// Plays a path from its start.
pub(super) fn play(path: &mut Path, solver: &Solver) -> Playtime {
    let mut work = Work { cells: path.sheet.empty.len() as f64, ..Work::default() };
    let (mut runs, mut singles) = (Runs::new(&path.solution), Assessment::default());
    let (mut hard_steps, mut hardest) = (0, Rating::MIN);
    let (mut last, mut in_a_row) = (None, 0.0);
    loop {
        let before = path.sheet;
        while path.advance(&mut singles, Technique::NakedSingle.base()) {}
        if before.empty != path.sheet.empty {
            work.search += runs.fill(&before, before.empty - path.sheet.empty);
            last = None;
        }
        if path.is_solved() {
            return Playtime::new(work, hard_steps, hardest.max(singles.er));
        }
        let (technique, rating, effect, scarcity) = match path.find(CEILING) {
            Some(Finding { technique, rating, effect, .. }) => {
                // Where several steps of one kind come in a row, they were plentiful: the second takes half as long.
                in_a_row = if last == Some(technique) { in_a_row + 1.0 } else { 1.0 };
                (technique, rating, effect, 1.0 / in_a_row)
            }
            None => {
                let (effect, scarcity) = trial::step(&path.sheet, &path.solution, solver);
                (TRIAL, TRIAL.base(), effect, scarcity)
            }
        };
        work.patterns += pattern_work(rating, &path.sheet) * scarcity;
        (last, hard_steps, hardest) = (Some(technique), hard_steps + 1, hardest.max(technique.base()));
        path.sheet.apply(&effect);
    }
}

/// A step is the harder to find the higher it rates, and the more candidates it hides among.
fn pattern_work(rating: Rating, sheet: &Sheet) -> f64 {
    let above_singles = f64::from(rating) - 1.0;
    let candidates: usize = sheet.candidates.0.iter().map(|places| places.len()).sum();
    above_singles * above_singles * candidates as f64 / 100.0
}
