//! The sums that units imply: a row adds up to 45, so the cells that its cages leave over add up to the rest.

use super::clue::{Clue, Demand, Source};
use crate::board::ones;
use crate::variant::constraint::{CellSet, DIGITS, Filling, Relation};
use crate::variant::layout::Layout;

/// A player adds up no more rows or columns at once.
const MOST_LINES: usize = 4;

/// The clues that give the sum of their cells, each with that sum. One that overlaps an earlier one is left out.
pub fn cages(clues: &[Clue]) -> impl Iterator<Item = (&Clue, i32)> {
    let mut covered = CellSet::NONE;
    clues.iter().filter_map(move |clue| {
        let sum = match &clue.demand {
            &Demand::Set(Filling::AddsTo(sum)) => sum.into(),
            &Demand::Sum { minus: CellSet::NONE, total } => total,
            Demand::Pairs(pairs, partners) => match partners.relation {
                Relation::AddsTo(sum) if pairs.len() == 1 => sum.into(),
                _ => return None,
            },
            _ => return None,
        };
        (clue.cells & covered).is_empty().then(|| {
            covered |= clue.cells;
            (clue, sum)
        })
    })
}

pub fn unit_sum(side: usize) -> i32 {
    (side * (side + 1) / 2) as i32
}

/// `units` has the cells of each of the layout's.
pub fn implied(layout: &Layout, units: &[CellSet], clues: &[Clue]) -> Vec<Clue> {
    let cages: Vec<_> = cages(clues).map(|(clue, sum)| (clue.cells, sum)).collect();
    if cages.is_empty() {
        return Vec::new();
    }
    let mut implied = Vec::new();
    for members in areas(layout, units) {
        let area = ones(members).fold(CellSet::NONE, |area, unit| area | units[unit]);
        // The cages that lie inside the area, those that touch it, and those that lie mostly inside.
        let mut choices = [(CellSet::NONE, 0); 3];
        for &(cells, sum) in cages.iter().filter(|cage| !(cage.0 & area).is_empty()) {
            let is_inside = cells.is_within(area);
            let is_chosen = [is_inside, true, is_inside || (cells & area).len() > (cells - area).len()];
            for (choice, _) in choices.iter_mut().zip(is_chosen).filter(|&(_, is_chosen)| is_chosen) {
                *choice = (choice.0 | cells, choice.1 + sum);
            }
        }
        for (nth, &(covered, sum)) in choices.iter().enumerate() {
            let (innies, outies) = (area - covered, covered - area);
            let (cells, total) = (innies | outies, unit_sum(layout.side()) * members.count_ones() as i32 - sum);
            if !covered.is_empty() && (1..=DIGITS).contains(&cells.len()) && !choices[..nth].contains(&(covered, sum)) {
                let (minus, total) = if innies.is_empty() { (CellSet::NONE, -total) } else { (outies, total) };
                implied.push(Clue { source: Source::Units(members), cells, demand: Demand::Sum { minus, total } });
            }
        }
    }
    implied
}

/// What is worth adding up, as a bit for each unit: any one, two boxes side by side, and lines side by side.
fn areas(layout: &Layout, units: &[CellSet]) -> Vec<u64> {
    let side = layout.side();
    let mut areas: Vec<u64> = (0..units.len()).map(|unit| 1 << unit).collect();
    for first in layout.regions() {
        let last_column = units[2 * side - 1];
        let right_or_below = CellSet((units[first] - last_column).0 << 1 | units[first].0 << side);
        let beside = layout.regions().filter(|&other| other != first && !(units[other] & right_or_below).is_empty());
        areas.extend(beside.map(|other| 1 << first | 1 << other));
    }
    for count in 2..=MOST_LINES.min(side / 2) {
        let runs = (0..=side - count).map(|first| ((1 << count) - 1) << first);
        areas.extend(runs.flat_map(|rows: u64| [rows, rows << side]));
    }
    areas
}
