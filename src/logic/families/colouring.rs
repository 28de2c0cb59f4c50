//! Simple colouring. Where a unit has two places for a digit, they get opposite colours. Of the cells that are joined
//! in this way, all of one colour hold the digit, and none of the other.

use crate::board::{Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::CellSet;
use crate::logic::technique::Technique;
use crate::logic::units::{Kind, seats};
use crate::logic::words::list;

pub struct Colouring {
    digit: Digit,
    /// If the cells of one colour see each other, that is the first.
    colours: [CellSet; 2],
}

pub fn find(position: &Position, changes: Changes) -> Option<Finding<Colouring>> {
    scan(position, changes.digits, Some)
}

/// Offers `accept` each step, until it gives something.
pub fn scan<T>(
    position: &Position,
    digits: DigitSet,
    mut accept: impl FnMut(Finding<Colouring>) -> Option<T>,
) -> Option<T> {
    for digit in digits.iter() {
        let mut plain = position.candidates[digit];
        while let Some(start) = plain.first() {
            let (mut colours, mut newest) = ([start.into(), CellSet::EMPTY], CellSet::from(start));
            while !newest.is_empty() {
                plain -= newest;
                newest = partners(position, newest, digit) & plain;
                colours = [colours[1] | newest, colours[0]];
            }
            if !colours.iter().all(|colour| colour.has_several()) {
                continue;
            }
            colours.sort_by_key(|&colour| clashing(colour).is_empty());
            let [one, other] = colours;
            let victims =
                if clashing(one).is_empty() { (one.seen_by_any() & other.seen_by_any()) - one - other } else { one };
            let Some(effect) = Effect::removing(position.among(victims, digit.into())) else { continue };
            if let Some(taken) = accept(Finding::new(Technique::SimpleColouring, effect, Colouring { digit, colours }))
            {
                return Some(taken);
            }
        }
    }
    None
}

/// The places of `digit` in those units of `cells` where it has just two.
fn partners(position: &Position, cells: CellSet, digit: Digit) -> CellSet {
    let units = cells.into_iter().flat_map(|cell| seats(cell).map(|seat| seat.unit));
    units.filter_map(|unit| position.two_places(unit, digit)).flatten().collect()
}

/// Those of `cells` that see another.
fn clashing(cells: CellSet) -> CellSet {
    cells - Kind::alone_in_all(cells)
}

impl Colouring {
    pub fn evidence(&self, position: &Position) -> Evidence {
        let Self { digit, colours: [one, other] } = *self;
        let joins = |&unit: &Unit| position.two_places(unit, digit).is_some() && CellSet::of(unit).intersects(one);
        let units: Vec<_> = Unit::all().filter(joins).collect();
        let sequel = match Unit::all().find(|&unit| (one & CellSet::of(unit)).has_several()) {
            Some(unit) => format!("But {} share {unit}", list(one & CellSet::of(unit))),
            None => "A cell that sees one of each group is ruled out either way".to_owned(),
        };
        let reason = format!(
            "{} have two places each for {digit}. Hence either {} are all {digit}, or {} are. {sequel}",
            list(&units),
            list(one),
            list(other),
        );
        Evidence::new(reason, units, position.among(one | other, digit.into()))
    }
}
