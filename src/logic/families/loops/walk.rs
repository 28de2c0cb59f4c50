//! The search for loops.

use super::escapes::{Escape, Loop, Rank, least_rating};
use crate::board::{Cell, DigitSet, Unit};
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::rating::Rating;
use crate::logic::sets::CellSet;
use crate::logic::units::{Kind, seats};

/// Of all the steps from all the loops: the lowest rating, then the lowest type, then the first found. Loops too long
/// for `ceiling` are not looked for.
pub fn find(position: &Position, ceiling: Rating) -> Option<Finding<(Loop, Escape)>> {
    let (mut best, mut seen) = (None, Vec::new());
    let mut starts = position.bivalue;
    while let Some(start) = starts.first() {
        let pair = position.digits(start);
        let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & position.candidates[digit]);
        let viable = viable(position, pair, holders, start);
        if viable.contains(start) {
            let mut walk = Walk { position, ceiling, pair, start, holders, viable, seen: &mut seen, best: &mut best };
            walk.extend(Trail::default().through(start, false), start, None, DigitSet::EMPTY);
        }
        starts -= (holders - viable) | start.into();
    }
    best.map(|(_, finding)| finding)
}

/// Those of the cells that hold both digits that a loop could use, if it was not found from a cell before `start`.
fn viable(position: &Position, pair: DigitSet, holders: CellSet, start: Cell) -> CellSet {
    let holders = with_company(holders);
    let (floor, with_one_extra) = (holders & position.bivalue, holders & position.trivalue);
    if floor.is_empty() {
        return CellSet::EMPTY;
    }
    // Either at most two cells have extras, and then each sees a cell without, and any start finds the loop...
    let (done, left) = (floor & CellSet::before(start), floor - CellSet::before(start));
    let low =
        if left.has_several() { with_company((holders - done) & left.seen_by_any() | left) } else { CellSet::EMPTY };
    // ...or they all have the same extra.
    let roofs = (DigitSet::ALL - pair).iter().map(|extra| with_one_extra & position.candidates[extra]);
    roofs.filter(|roof| roof.len() > 2).fold(low, |cells, roof| cells | with_company(floor | roof))
}

/// The largest part of `cells` in which every cell shares its box, its row and its column with another.
fn with_company(mut cells: CellSet) -> CellSet {
    while cells.len() >= 4 {
        let lonely = Kind::alone_in_any(cells);
        if lonely.is_empty() {
            return cells;
        }
        cells -= lonely;
    }
    CellSet::EMPTY
}

/// A path that may close into a loop.
#[derive(Clone, Copy, Default)]
struct Trail {
    cells: CellSet,
    roof: CellSet,
    length: usize,
    /// The units that hold a cell from an even place on the path, and from an odd place.
    units: [u32; 2],
}

fn unit_bits(cell: Cell) -> u32 {
    seats(cell).iter().map(|seat| 1 << seat.unit.index()).sum()
}

impl Trail {
    fn admits(&self, cell: Cell) -> bool {
        self.units[self.length % 2] & unit_bits(cell) == 0
    }

    fn through(mut self, cell: Cell, is_roof: bool) -> Self {
        self.units[self.length % 2] |= unit_bits(cell);
        self.length += 1;
        self.cells |= cell.into();
        self.roof |= if is_roof { cell.into() } else { CellSet::EMPTY };
        self
    }
}

/// The depth-first search for the loops through one cell.
struct Walk<'a> {
    position: &'a Position,
    ceiling: Rating,
    pair: DigitSet,
    start: Cell,
    /// The cells that have both digits, and those of them that a loop could use.
    holders: CellSet,
    viable: CellSet,
    /// The loops that have been weighed: each is met in both directions, and more.
    seen: &'a mut Vec<Loop>,
    best: &'a mut Option<(Rank, Finding<(Loop, Escape)>)>,
}

impl Walk<'_> {
    /// On this scale `extras` also gathers the digits of cells that were tried and left.
    fn extend(&mut self, trail: Trail, last: Cell, came_by: Option<Unit>, mut extras: DigitSet) {
        let may_grow = least_rating(trail.length + 1) <= self.ceiling;
        for unit in seats(last).map(|seat| seat.unit).into_iter().filter(|&unit| Some(unit) != came_by) {
            for cell in self.holders & CellSet::of(unit) {
                if cell == self.start && trail.length >= 4 && trail.units[0] == trail.units[1] {
                    self.close(Loop { pair: self.pair, cells: trail.cells, roof: trail.roof });
                } else if may_grow && !trail.cells.contains(cell) {
                    let own = self.position.digits(cell) - self.pair;
                    extras = extras | own;
                    let may_enter = own.is_empty() || extras.single().is_some() || !trail.roof.has_several();
                    if may_enter && self.viable.contains(cell) && trail.admits(cell) {
                        self.extend(trail.through(cell, !own.is_empty()), cell, Some(unit), extras);
                    }
                }
            }
        }
    }

    fn close(&mut self, found: Loop) {
        if self.seen.contains(&found) {
            return;
        }
        self.seen.push(found);
        found.escapes(self.position, &mut |escape, removals| {
            let Some(effect) = Effect::removing(removals) else { return };
            let (rank, finding) = found.weigh(escape, effect);
            if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
                *self.best = Some((rank, finding));
            }
        });
    }
}
