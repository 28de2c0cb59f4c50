//! The bivalue universal grave, or BUG.
//!
//! A board where every empty cell has two candidates, and every digit two places in a unit, cannot have exactly one
//! solution. So when a few *extras* are all that keeps the board from being one, one of them is true.

use super::choose::Choice;
use crate::board::{Cell, Digit, DigitSet, Unit, ones};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet, count};
use crate::logic::technique::Technique;
use crate::logic::units::{seats, shared_units};
use crate::logic::words::{either, list};

/// How the extras lead to removals.
#[derive(Clone, Copy)]
pub enum Escape {
    /// They are all in one cell, or all of one digit: types 1 and 2.
    Direct,
    /// They count as one cell, in a naked subset with `cells`: type 3.
    Subset { unit: Unit, cells: CellSet, digits: DigitSet },
    /// `digit` has no place in `unit` outside their two cells: type 4.
    Locked { unit: Unit, digit: Digit },
}

pub fn find(position: &Position) -> Option<Finding<Escape>> {
    let grave = Grave::new(position)?;
    let (cells, digits) = (position.polyvalue, grave.extra_digits());
    if cells.single().is_some() {
        return finding(Technique::BugType1, position.among(cells, DigitSet::ALL - digits), Escape::Direct);
    }
    if digits.single().is_some() {
        let removals = position.among(cells.seen_by_all(), digits);
        return finding(Technique::BugType2, removals, Escape::Direct).or_else(|| grave.locked());
    }
    grave.locked().or_else(|| shared_units(cells).find_map(|unit| grave.subset(unit)))
}

fn finding(technique: Technique, removals: CandidateSet, escape: Escape) -> Option<Finding<Escape>> {
    Some(Finding::new(technique, Effect::removing(removals)?, escape))
}

struct Grave<'a> {
    position: &'a Position,
    extras: CandidateSet,
    /// The first cell with extras that a scan of boxes, rows and columns meets.
    first: Cell,
}

impl<'a> Grave<'a> {
    /// An extra is the only place of its digit, in a unit where that has other than two, with candidates to spare.
    fn new(position: &'a Position) -> Option<Self> {
        let (mut extras, mut first) = (CandidateSet::EMPTY, None);
        for cell in position.polyvalue {
            let mut kept = position.digits(cell);
            for (kind, unit) in seats(cell).map(|seat| seat.unit).into_iter().enumerate() {
                for digit in position.digits(cell).iter() {
                    let is_alone = !(position.cells_for(unit, digit) & position.polyvalue).has_several();
                    if is_alone && count(position.masks.places(unit, digit)) != 2 {
                        extras.insert(Candidate { cell, digit });
                        kept = kept - digit.into();
                        let met = (kind, unit, digit, cell);
                        first = Some(met.min(first.unwrap_or(met)));
                    }
                }
            }
            if kept.len() != 2 {
                return None;
            }
        }
        let is_paired = |unit, digit| matches!((position.cells_for(unit, digit) - extras[digit]).len(), 0 | 2);
        let (.., first) = first?;
        let is_grave = Unit::all().all(|unit| Digit::all().all(|digit| is_paired(unit, digit)));
        is_grave.then_some(Self { position, extras, first })
    }

    fn extra_digits(&self) -> DigitSet {
        Digit::all().filter(|&digit| !self.extras[digit].is_empty()).collect()
    }

    fn locked(&self) -> Option<Finding<Escape>> {
        let (position, cells) = (self.position, self.position.polyvalue);
        let unit = shared_units(cells).next().filter(|_| cells.len() == 2)?;
        let common = cells.into_iter().fold(DigitSet::ALL, |digits, cell| digits & position.digits(cell));
        let digit = (common - self.extra_digits()).single()?;
        let removals = position.among(cells, DigitSet::ALL - digit.into()) - self.extras;
        finding(Technique::BugType4, removals, Escape::Locked { unit, digit })
    }

    fn subset(&self, unit: Unit) -> Option<Finding<Escape>> {
        let (position, extras) = (self.position, self.extra_digits());
        let rest = position.polyvalue.seen_by_all() & CellSet::of(unit);
        let order: Vec<Cell> = rest.in_peer_order(self.first).collect();
        let masks = std::array::from_fn(|nth| order.get(nth).map_or(0, |&cell| position.digits(cell).bits()));
        (2..=order.len().min(6)).find_map(|size| {
            Choice { picks: size - 1, size, seed: 0 }.find(&masks, |chosen, digits| {
                let digits = Some(DigitSet::from_bits(digits)).filter(|&digits| (extras - digits).is_empty())?;
                let cells = ones(chosen).map(|nth| order[nth]).collect();
                let escape = Escape::Subset { unit, cells, digits };
                let found = finding(Technique::BugType3, position.among(rest - cells, digits), escape)?;
                Some(Finding { rating: found.rating.plus(size as u8 - 2), ..found })
            })
        })
    }
}

pub fn evidence(position: &Position, escape: Escape) -> Evidence {
    let mut candidates = Grave::new(position).map(|grave| grave.extras).unwrap_or_default();
    let extras = either(candidates.iter().map(|Candidate { cell, digit }| format!("{cell} is {digit}")));
    let (sequel, unit) = match escape {
        Escape::Direct => (String::new(), None),
        Escape::Subset { unit, cells, digits } => {
            candidates = candidates | position.among(cells, digits);
            (format!(". With {} that uses up {} in {unit}", list(cells), list(digits.iter())), Some(unit))
        }
        Escape::Locked { unit, digit } => (format!(". The other cell must be the {digit} of {unit}"), Some(unit)),
    };
    let reason = format!(
        "with two candidates in every cell and two places for every digit, a board cannot have just one solution. \
         To avoid that, {extras}{sequel}"
    );
    Evidence::new(reason, unit, candidates)
}
