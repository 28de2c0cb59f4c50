//! Unique rectangles and loops.
//!
//! If a loop of cells held only the same two digits, twice in every unit it touches, the two could be swapped for a
//! second solution. So one of its *roof* cells, those with further candidates, holds one of these *extras*.

use super::choose::Choice;
use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::finding::{Effect, Finding, Pattern};
use crate::logic::position::Position;
use crate::logic::rating::Rating;
use crate::logic::sets::{CandidateSet, CellSet, count};
use crate::logic::step::Evidence;
use crate::logic::technique::Technique::*;
use crate::logic::units::{Kind, members, picked, seats, shared_units};
use crate::logic::words::{either, list};

#[derive(Clone, Copy, PartialEq)]
pub struct Loop {
    pair: DigitSet,
    cells: CellSet,
    roof: CellSet,
}

/// How a loop leads to removals: the types 1 to 4 of the literature.
#[derive(Clone, Copy)]
pub enum Escape {
    OneRoof,
    OneExtra,
    /// The roof counts as one cell of extras, in a naked subset with `cells`.
    NakedSubset {
        unit: Unit,
        cells: CellSet,
        digits: DigitSet,
    },
    /// The roof counts as one place for the pair, in a hidden subset with `cells`.
    HiddenSubset {
        unit: Unit,
        cells: CellSet,
        digits: DigitSet,
    },
    /// `digit` has no place in `unit` outside the roof.
    Locked {
        unit: Unit,
        digit: Digit,
    },
}

/// Of all the steps from all the loops: the lowest rating, then the lowest type, then the first found.
pub fn find(position: &Position) -> Option<Finding> {
    let (mut best, mut seen) = (None, Vec::new());
    let mut starts = position.bivalue;
    while let Some(start) = starts.first() {
        let pair = position.digits(start);
        let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & position.candidates[digit]);
        let viable = viable(position, pair, holders, start);
        if viable.contains(start) {
            let mut walk = Walk { position, pair, start, holders, viable, seen: &mut seen, best: &mut best };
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

/// The rating, whether the step misses the scale's rounding quirk, and the type.
type Rank = (Rating, bool, usize);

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
    pair: DigitSet,
    start: Cell,
    /// The cells that have both digits, and those of them that a loop could use.
    holders: CellSet,
    viable: CellSet,
    /// The loops that have been weighed: each is met in both directions, and more.
    seen: &'a mut Vec<Loop>,
    best: &'a mut Option<(Rank, Finding)>,
}

impl Walk<'_> {
    /// On this scale `extras` also gathers the digits of cells that were tried and left.
    fn extend(&mut self, trail: Trail, last: Cell, came_by: Option<Unit>, mut extras: DigitSet) {
        for unit in seats(last).map(|seat| seat.unit).into_iter().filter(|&unit| Some(unit) != came_by) {
            for cell in self.holders & CellSet::of(unit) {
                if cell == self.start && trail.length >= 4 && trail.units[0] == trail.units[1] {
                    self.close(Loop { pair: self.pair, cells: trail.cells, roof: trail.roof });
                } else if !trail.cells.contains(cell) {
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
            let (kind, surcharge) = match escape {
                Escape::OneRoof => (0, 0),
                Escape::OneExtra => (1, 0),
                Escape::NakedSubset { digits, .. } => (2, digits.len() - 1),
                Escape::HiddenSubset { digits, .. } => (2, digits.len() - 2),
                Escape::Locked { .. } => (3, 0),
            };
            let rectangles = [UniqueRectangleType1, UniqueRectangleType2, UniqueRectangleType3, UniqueRectangleType4];
            let loops = [UniqueLoopType1, UniqueLoopType2, UniqueLoopType3, UniqueLoopType4];
            let (technique, tenths) = match found.cells.len() {
                4 => (rectangles[kind], 45),
                6 => (loops[kind], 46),
                8 => (loops[kind], 47),
                _ => (loops[kind], 50),
            };
            // The scale adds in floating point, where 4.6 + 0.1 and 4.6 + 0.3 fall just short of 4.7 and 4.9.
            let falls_short = tenths == 46 && surcharge % 2 == 1;
            let rating = Rating::from_tenths(tenths + surcharge as u8);
            let rank = (rating, !falls_short, kind);
            if self.best.as_ref().is_none_or(|(best, _)| rank < *best) {
                *self.best = Some((rank, Finding { technique, rating, effect, pattern: Pattern::Loop(found, escape) }));
            }
        });
    }
}

impl Loop {
    fn extras(&self, position: &Position) -> DigitSet {
        self.roof.into_iter().fold(DigitSet::EMPTY, |digits, cell| digits | position.digits(cell)) - self.pair
    }

    /// Offers each way to use the loop, with its removals, which may be none.
    fn escapes(&self, position: &Position, offer: &mut impl FnMut(Escape, CandidateSet)) {
        let extras = self.extras(position);
        if !self.roof.has_several() {
            return offer(Escape::OneRoof, position.among(self.roof, self.pair));
        }
        if extras.single().is_some() {
            offer(Escape::OneExtra, position.among(self.roof.seen_by_all(), extras));
        } else {
            for size in extras.len()..=4 {
                for unit in shared_units(self.roof) {
                    self.naked_subsets(position, unit, size, offer);
                    self.hidden_subsets(position, unit, size, offer);
                }
            }
        }
        let locked = self.pair.iter().find_map(|digit| {
            let unit = shared_units(self.roof).find(|&unit| position.cells_for(unit, digit) == self.roof)?;
            Some((unit, digit))
        });
        if let Some((unit, digit)) = locked {
            offer(Escape::Locked { unit, digit }, position.among(self.roof, self.pair - digit.into()));
        }
    }

    fn naked_subsets(
        &self,
        position: &Position,
        unit: Unit,
        size: usize,
        offer: &mut impl FnMut(Escape, CandidateSet),
    ) {
        if count(position.empty_places(unit)) < 2 * size {
            return;
        }
        let in_both = self.roof.into_iter().fold(DigitSet::ALL, |digits, cell| digits & position.digits(cell));
        let masks = members(unit).map(|cell| if self.roof.contains(cell) { 0 } else { position.digits(cell).bits() });
        Choice { picks: size - 1, size, seed: self.extras(position).bits() }.find(&masks, |places, digits| {
            let (cells, digits): (CellSet, _) = (picked(unit, places).collect(), DigitSet::from_bits(digits));
            let in_others = cells.into_iter().fold(DigitSet::EMPTY, |digits, cell| digits | position.digits(cell));
            if (digits - in_others - in_both).is_empty() {
                let rest = CellSet::of(unit) - cells - self.roof;
                offer(Escape::NakedSubset { unit, cells, digits }, position.among(rest, digits));
            }
            None::<()>
        });
    }

    fn hidden_subsets(
        &self,
        position: &Position,
        unit: Unit,
        size: usize,
        offer: &mut impl FnMut(Escape, CandidateSet),
    ) {
        if count(position.empty_places(unit)) <= 2 * size {
            return;
        }
        let (taken, mut masks) = (self.extras(position) | self.pair, *position.masks.all_places(unit));
        let seed = self.pair.iter().fold(0, |places, digit| places | masks[digit.index()]);
        taken.iter().for_each(|digit| masks[digit.index()] = 0);
        // The two roof cells stand for one.
        Choice { picks: size - 2, size: size + 1, seed }.find(&masks, |digits, places| {
            let cells = picked(unit, places).collect::<CellSet>() - self.roof;
            let digits = DigitSet::from_bits(digits) | self.pair;
            offer(Escape::HiddenSubset { unit, cells, digits }, position.among(cells, DigitSet::ALL - digits));
            None::<()>
        });
    }

    pub fn evidence(&self, position: &Position, escape: Escape) -> Evidence {
        let (pair, roof, extras) = (list(self.pair.iter()), either(self.roof), either(self.extras(position).iter()));
        let mut candidates = position.among(self.cells, DigitSet::ALL);
        let (sequel, unit) = match escape {
            Escape::OneRoof | Escape::OneExtra => (String::new(), None),
            Escape::NakedSubset { unit, cells, digits } => {
                candidates = candidates | position.among(cells, digits);
                (format!(". With {} that uses up {} in {unit}", list(cells), list(digits.iter())), Some(unit))
            }
            Escape::HiddenSubset { unit, cells, digits } => {
                candidates = candidates | position.among(cells, digits);
                (format!(". Then {unit} needs {} for {}", list(cells), either(digits.iter())), Some(unit))
            }
            Escape::Locked { unit, digit } => (format!(". The other must be the {digit} of {unit}"), Some(unit)),
        };
        let reason = format!(
            "if {} held only {pair}, the two could swap for a second solution. Hence {roof} is {extras}{sequel}",
            list(self.cells)
        );
        Evidence::new(reason, unit, candidates)
    }
}
