//! The search for loops.

use super::escapes::{Escape, Loop, Rank, least_rating};
use crate::board::{Cell, DigitSet, Unit, ones};
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::rating::Rating;
use crate::logic::sets::{CellSet, count};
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
    /// The cells of those units.
    covered: [CellSet; 2],
}

fn unit_bits(cell: Cell) -> u32 {
    seats(cell).iter().map(|seat| 1 << seat.unit.index()).sum()
}

impl Trail {
    fn through(mut self, cell: Cell, is_roof: bool) -> Self {
        self.units[self.length % 2] |= unit_bits(cell);
        self.covered[self.length % 2] |= CellSet::peers(cell) | cell.into();
        self.length += 1;
        self.cells |= cell.into();
        self.roof |= if is_roof { cell.into() } else { CellSet::EMPTY };
        self
    }

    /// Whether each unit that has one cell of the path could get its second from `cells`.
    fn may_close(&self, cells: CellSet) -> bool {
        (0..2).all(|parity| {
            let free = cells - self.cells - self.covered[parity];
            ones(self.units[1 - parity] & !self.units[parity]).all(|unit| free.intersects(CellSet::of_index(unit)))
        })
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
        let usable = self.usable(&trail, extras);
        if !trail.may_close(usable) {
            return;
        }
        let ceiling = self.best.as_ref().map_or(self.ceiling, |(_, best)| best.rating.min(self.ceiling));
        let next =
            (usable - trail.covered[trail.length % 2] - trail.cells).only_if(least_rating(trail.length + 1) <= ceiling);
        let closing = CellSet::from(self.start).only_if(trail.length >= 4 && trail.units[0] == trail.units[1]);
        for unit in seats(last).map(|seat| seat.unit).into_iter().filter(|&unit| Some(unit) != came_by) {
            // Once there are several extras, more make no difference.
            let noticed = (self.holders - trail.cells).only_if(count(extras.bits()) < 2);
            for cell in (noticed | next | closing) & CellSet::of(unit) {
                if cell == self.start {
                    self.close(Loop { pair: self.pair, cells: trail.cells, roof: trail.roof });
                    continue;
                }
                let own = self.position.digits(cell) - self.pair;
                extras = extras | own;
                if next.contains(cell) && (own.is_empty() || extras.single().is_some() || !trail.roof.has_several()) {
                    self.extend(trail.through(cell, !own.is_empty()), cell, Some(unit), extras);
                }
            }
        }
    }

    /// The cells that could still join a trail. A third with extras must have the same one as all the others.
    fn usable(&self, trail: &Trail, extras: DigitSet) -> CellSet {
        if !trail.roof.has_several() {
            return self.viable;
        }
        let Position { bivalue, trivalue, candidates, .. } = self.position;
        self.viable & extras.single().map_or(*bivalue, |extra| *bivalue | *trivalue & candidates[extra])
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::tests::sketches::sketch;

    /// Tries every cell that the scale does.
    fn extend_plainly(walk: &mut Walk, trail: Trail, last: Cell, came_by: Option<Unit>, mut extras: DigitSet) {
        for unit in seats(last).map(|seat| seat.unit).into_iter().filter(|&unit| Some(unit) != came_by) {
            for cell in walk.holders & CellSet::of(unit) {
                if cell == walk.start && trail.length >= 4 && trail.units[0] == trail.units[1] {
                    walk.close(Loop { pair: walk.pair, cells: trail.cells, roof: trail.roof });
                } else if !trail.cells.contains(cell) {
                    let own = walk.position.digits(cell) - walk.pair;
                    extras = extras | own;
                    let may_enter = own.is_empty() || extras.single().is_some() || !trail.roof.has_several();
                    if may_enter && trail.units[trail.length % 2] & unit_bits(cell) == 0 {
                        extend_plainly(walk, trail.through(cell, !own.is_empty()), cell, Some(unit), extras);
                    }
                }
            }
        }
    }

    #[test]
    fn leaving_out_hopeless_trails_loses_no_step() {
        let mut with_step = 0;
        for position in (0..1500).map(|seed| sketch(seed, 3 + usize::from(seed % 4 == 0), 40 + seed % 35)) {
            let (position, mut best, mut seen) = (&position, None, Vec::new());
            for start in position.bivalue {
                let (pair, ceiling, seen, best) = (position.digits(start), Rating::MAX, &mut seen, &mut best);
                let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & position.candidates[digit]);
                let mut walk = Walk { position, ceiling, pair, start, holders, viable: holders, seen, best };
                extend_plainly(&mut walk, Trail::default().through(start, false), start, None, DigitSet::EMPTY);
            }
            with_step += usize::from(best.is_some());
            let step = |finding: Finding<_>| (finding.technique, finding.rating, finding.effect);
            assert_eq!(find(position, Rating::MAX).map(step), best.map(|(_, finding)| step(finding)));
        }
        assert!(with_step > 20, "{with_step}");
    }
}
