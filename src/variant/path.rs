//! Solving as a person would: always the first step of the easiest technique that has one.
//!
//! Each of these techniques still applies, or an easier one does, when more is known. So the order of the steps has no
//! bearing on how far they get, nor on the grade.

use super::layout::{Cells, Layout, MAX_SIDE};
use super::unit::Unit;
use crate::board::ones;
use crate::logic::Technique::{self, *};
use crate::logic::{Grade, TechniqueSet};

/// The techniques in the order in which they are tried, each with the grade of a puzzle that needs it. Those that
/// need constraints are found by `logic`.
pub const LADDER: [(Technique, Grade); 17] = [
    (LastValue, Grade::Easy),
    (HiddenSingleBox, Grade::Easy),
    (AllowedDigits, Grade::Easy),
    (HiddenSingleLine, Grade::Medium),
    (NakedSingle, Grade::Medium),
    (Combinations, Grade::Medium),
    (RequiredDigit, Grade::Medium),
    (InniesOuties, Grade::Medium),
    (Pointing, Grade::Hard),
    (Claiming, Grade::Hard),
    (CommonPeer, Grade::Hard),
    (ConfinedDigit, Grade::Hard),
    (NakedPair, Grade::Hard),
    (HiddenPair, Grade::Hard),
    (NakedTriplet, Grade::Hard),
    (HiddenTriplet, Grade::Hard),
    (LargeInniesOuties, Grade::Hard),
];

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graded {
    pub grade: Grade,
    /// The hardest technique that it needs. A full grid needs none, and an `expert` puzzle one that is not tried.
    pub technique: Option<Technique>,
    /// All that its steps use.
    pub techniques: TechniqueSet,
    /// The steps to the solution, or for an `expert` puzzle as far as they go.
    pub steps: usize,
}

/// Why a step holds, and so what it does. Digits count from 0, and sets of them and of a unit's places are bits.
#[derive(Clone, Copy)]
pub enum Pattern {
    /// A naked single has no unit.
    Single { unit: Option<usize>, digit: usize, cell: usize },
    /// `base` has `digit` only where it crosses `cover`.
    Locked { base: usize, cover: usize, digit: usize },
    /// Naked: the places have no other digits. Hidden: the digits have no other places in the unit.
    Subset { is_naked: bool, unit: usize, places: u16, digits: u16 },
}

pub struct Path<'a> {
    pub layout: &'a Layout,
    /// For each digit, where it may go.
    pub places: [Cells; MAX_SIDE],
    pub empty: Cells,
    techniques: TechniqueSet,
    steps: usize,
}

impl<'a> Path<'a> {
    pub fn new(layout: &'a Layout, givens: &[u8]) -> Self {
        let (mut places, mut empty) = ([layout.all; MAX_SIDE], layout.all);
        for (cell, &value) in givens.iter().enumerate().filter(|&(_, &value)| value != 0) {
            places[usize::from(value) - 1] = places[usize::from(value) - 1] - layout.reach[cell];
            empty = empty - layout.alone[cell];
        }
        Self {
            layout,
            places: places.map(|places| places & empty),
            empty,
            techniques: TechniqueSet::default(),
            steps: 0,
        }
    }

    /// Takes every step, and grades the puzzle by them.
    pub fn finish(&mut self) -> Graded {
        while let Some((technique, pattern)) = self.find(Grade::Hard) {
            self.take(technique, pattern);
        }
        self.graded(self.empty == Cells::NONE)
    }

    /// The grade of a puzzle that has no steps but those that were taken.
    pub fn graded(&self, is_solved: bool) -> Graded {
        let Self { techniques, steps, .. } = *self;
        let hardest = LADDER.into_iter().rfind(|&(technique, _)| techniques.contains(technique));
        let (technique, grade) = match hardest {
            _ if !is_solved => (None, Grade::Expert),
            Some((technique, grade)) => (Some(technique), grade),
            None => (None, Grade::Easy),
        };
        Graded { grade, technique, techniques, steps }
    }

    /// The next step, unless it takes more than a puzzle of this grade may need.
    pub fn find(&self, ceiling: Grade) -> Option<(Technique, Pattern)> {
        let mut allowed = LADDER.into_iter().take_while(|&(_, grade)| grade <= ceiling && self.empty != Cells::NONE);
        allowed.find_map(|(technique, _)| Some((technique, self.find_by(technique)?)))
    }

    /// Notes that a step was taken.
    pub fn count(&mut self, technique: Technique) {
        self.techniques.insert(technique);
        self.steps += 1;
    }

    pub fn take(&mut self, technique: Technique, pattern: Pattern) {
        self.count(technique);
        if let Pattern::Single { digit, cell, .. } = pattern {
            self.places[digit] = self.places[digit] - self.layout.reach[cell];
            for unit in ones(self.layout.units_of[cell]) {
                let kept = !self.layout.alone[cell].0[unit];
                self.empty.0[unit] &= kept;
                self.places[..self.layout.side()].iter_mut().for_each(|places| places.0[unit] &= kept);
            }
        } else {
            let (digits, cells) = self.removals(pattern);
            ones(digits).for_each(|digit| self.places[digit] = self.places[digit] - cells);
        }
    }

    /// Whether an empty cell has this candidate.
    pub fn is_open(&self, cell: usize, digit: usize) -> bool {
        let side = self.layout.side();
        self.places[digit].0[cell / side] >> (cell % side) & 1 == 1
    }

    /// The digits that a pattern rules out, and in which cells. Not all of those need still be candidates.
    pub fn removals(&self, pattern: Pattern) -> (u16, Cells) {
        let Layout { members, alone, all, .. } = self.layout;
        match pattern {
            Pattern::Single { .. } => (0, Cells::NONE),
            Pattern::Locked { base, cover, digit } => (1 << digit, members[cover] - members[base]),
            Pattern::Subset { is_naked, unit, places, digits } => {
                let cells = self.layout.cells_in(unit, places).fold(Cells::NONE, |cells, cell| cells | alone[cell]);
                if is_naked { (digits, members[unit] - cells) } else { (all.0[0] & !digits, cells) }
            }
        }
    }

    #[inline]
    pub fn find_by(&self, technique: Technique) -> Option<Pattern> {
        let regions = self.layout.regions();
        let (lines, further) = (0..regions.start, regions.end..self.layout.names.len());
        match technique {
            LastValue => {
                let units = if regions.is_empty() { lines } else { regions };
                self.hidden_single(units.filter(|&unit| is_single(self.empty.0[unit])))
            }
            HiddenSingleBox => self.hidden_single(regions),
            HiddenSingleLine => self.hidden_single(lines.chain(further)),
            NakedSingle => self.naked_single(),
            Pointing => self.locked(true),
            Claiming => self.locked(false),
            NakedPair => self.subset(true, 2),
            HiddenPair => self.subset(false, 2),
            NakedTriplet => self.subset(true, 3),
            HiddenTriplet => self.subset(false, 3),
            _ => None,
        }
    }

    fn by_digit(&self) -> &[Cells] {
        &self.places[..self.layout.side()]
    }

    fn hidden_single(&self, units: impl Iterator<Item = usize>) -> Option<Pattern> {
        units.filter(|&unit| self.empty.0[unit] != 0).find_map(|unit| {
            let digit = self.by_digit().iter().position(|places| is_single(places.0[unit]))?;
            let cell = self.layout.first_cell(unit, self.places[digit].0[unit]);
            Some(Pattern::Single { unit: Some(unit), digit, cell })
        })
    }

    fn naked_single(&self) -> Option<Pattern> {
        let count = |(once, twice): (Cells, Cells), &places: &Cells| (once | places, twice | once & places);
        let (once, twice) = self.by_digit().iter().fold((Cells::NONE, Cells::NONE), count);
        let cell = self.layout.list(once - twice).next()?;
        let digit = self.by_digit().iter().position(|&places| places & self.layout.alone[cell] != Cells::NONE)?;
        Some(Pattern::Single { unit: None, digit, cell })
    }

    /// Pointing starts from a box, a region or a window, and claiming from a line.
    fn locked(&self, is_pointing: bool) -> Option<Pattern> {
        let Layout { names, members, crossings, .. } = self.layout;
        let is_area = |unit: usize| matches!(names[unit], Unit::Box(_) | Unit::Region(_) | Unit::Window(_));
        (0..names.len()).filter(|&base| is_area(base) == is_pointing).find_map(|base| {
            let mut lacking = self.by_digit().iter().enumerate().filter(|(_, places)| places.0[base] != 0);
            lacking.find_map(|(digit, places)| {
                let holders = crossings.iter().filter(|crossing| places.0[base] & !crossing.shared.0[base] == 0);
                let mut covers = holders.map(|crossing| usize::from(crossing.other[base]));
                let cover = covers.find(|&cover| places.0[cover] & !members[base].0[cover] != 0)?;
                Some(Pattern::Locked { base, cover, digit })
            })
        })
    }

    fn subset(&self, is_naked: bool, size: u32) -> Option<Pattern> {
        (0..self.layout.names.len()).filter(|&unit| self.empty.0[unit].count_ones() > size).find_map(|unit| {
            // The digits of each place, or the places of each digit.
            let mut sets = [0; MAX_SIDE];
            for (digit, places) in self.by_digit().iter().enumerate() {
                if is_naked {
                    ones(places.0[unit]).for_each(|place| sets[place] |= 1 << digit);
                } else {
                    sets[digit] = places.0[unit];
                }
            }
            let (chosen, union) = tight_choice(&sets, size, 0, 0)?;
            let (places, digits) = if is_naked { (chosen, union) } else { (union, chosen) };
            Some(Pattern::Subset { is_naked, unit, places, digits })
        })
    }
}

fn is_single(bits: u16) -> bool {
    (bits ^ bits.wrapping_sub(1)) > bits.wrapping_sub(1)
}

/// Extends `chosen` to `size` of the sets, whose union has only `size` members and meets some other set.
fn tight_choice(sets: &[u16; MAX_SIDE], size: u32, chosen: u16, union: u16) -> Option<(u16, u16)> {
    if chosen.count_ones() == size {
        return ones(!chosen).any(|other| sets[other] & union != 0).then_some((chosen, union));
    }
    (MAX_SIDE - chosen.leading_zeros() as usize..MAX_SIDE)
        .filter(|&next| sets[next] != 0 && (union | sets[next]).count_ones() <= size)
        .find_map(|next| tight_choice(sets, size, chosen | 1 << next, union | sets[next]))
}
