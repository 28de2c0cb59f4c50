//! Finding the easiest step on a board with constraints.

use super::clue::{Clue, Demand};
use super::combinations::{Combinations, Marks};
use super::sheet::{Deduction, NOWHERE, Places, Reason, Sheet};
use crate::board::ones;
use crate::logic::Technique::{self, *};
use crate::variant::board::Board;
use crate::variant::constraint::CellSet;
use crate::variant::layout::Layout;
use crate::variant::path::{Graded, LADDER, Path, Pattern};

/// The most empty cells in innies or outies, and in large ones.
const FEW_INNIES: usize = 2;
const MANY_INNIES: usize = 4;

/// Grades a puzzle. One with several solutions is `expert`, and so is one with constraints and none.
pub fn grade(board: &Board) -> Graded {
    let layout = Layout::of(board);
    if board.constraints().is_empty() {
        return Path::new(&layout, board.values()).finish();
    }
    let (mut sheet, mut finder) = (Sheet::new(&layout, board), Finder::default());
    while let Some((technique, deduction)) = finder.find(&sheet) {
        finder.take(&mut sheet, technique, &deduction);
    }
    sheet.path.graded(sheet.is_solved())
}

/// Remembers where each technique has looked in vain.
#[derive(Default)]
pub struct Finder {
    allowed: Watch,
    combinations: Watch,
    required: Watch,
    innies: Watch,
    large_innies: Watch,
}

impl Finder {
    pub fn find(&mut self, sheet: &Sheet) -> Option<(Technique, Deduction)> {
        if sheet.empty.is_empty() {
            return None;
        }
        LADDER.iter().find_map(|&(technique, _)| Some((technique, self.find_by(sheet, technique)?)))
    }

    pub fn take(&mut self, sheet: &mut Sheet, technique: Technique, deduction: &Deduction) {
        let changed = sheet.take(technique, deduction);
        if let Some((cell, _)) = deduction.placement {
            self.allowed.changed |= CellSet::of(cell);
        }
        for watch in [&mut self.combinations, &mut self.required, &mut self.innies, &mut self.large_innies] {
            watch.changed |= changed;
        }
    }

    fn find_by(&mut self, sheet: &Sheet, technique: Technique) -> Option<Deduction> {
        let (stated, empties) = (sheet.clues.len(), |clue: &Clue| (clue.cells & sheet.empty).len());
        match technique {
            AllowedDigits => self.allowed.first(&sheet.clues, |clue| sheet.narrowed(clue, &sheet.bare, true)),
            Technique::Combinations => {
                self.combinations.first(&sheet.clues, |clue| sheet.narrowed(clue, &sheet.marks, false))
            }
            RequiredDigit => self.required.first(&sheet.clues, |clue| sheet.required(clue)),
            InniesOuties => self.innies.first(sheet.implied(), |nth| {
                let clue = sheet.clue(stated + nth);
                let is_plain = matches!(clue.demand, Demand::Sum { minus: CellSet::NONE, .. });
                let count = is_plain.then(|| empties(clue)).filter(|&count| count <= FEW_INNIES)?;
                sheet.narrowed(stated + nth, &sheet.marks, count == 1)
            }),
            LargeInniesOuties => self.large_innies.first(sheet.implied(), |nth| {
                let (clue, count) = (stated + nth, empties(sheet.clue(stated + nth)));
                if count > MANY_INNIES {
                    return None;
                }
                sheet.narrowed(clue, &sheet.marks, count == 1).or_else(|| sheet.required(clue))
            }),
            CommonPeer => sheet.common_peer(),
            ConfinedDigit => (0..stated).find_map(|clue| sheet.confined(clue)),
            _ => sheet.path.find_by(technique).map(|pattern| sheet.by_units(pattern)),
        }
    }
}

/// The clues that a technique has yet to look at, or that have changed since.
#[derive(Default)]
struct Watch {
    changed: CellSet,
    is_due: Vec<bool>,
}

impl Watch {
    fn first(&mut self, clues: &[Clue], look: impl Fn(usize) -> Option<Deduction>) -> Option<Deduction> {
        self.is_due.resize(clues.len(), true);
        let changed = std::mem::take(&mut self.changed);
        if !changed.is_empty() {
            for (is_due, clue) in self.is_due.iter_mut().zip(clues) {
                *is_due |= !(clue.cells & changed).is_empty();
            }
        }
        self.is_due.iter_mut().enumerate().filter(|(_, is_due)| **is_due).find_map(|(clue, is_due)| {
            let found = look(clue);
            *is_due = found.is_some();
            found
        })
    }
}

impl Sheet<'_> {
    fn by_units(&self, pattern: Pattern) -> Deduction {
        let mut deduction = Deduction { reason: Reason::Units(pattern), placement: None, removals: NOWHERE };
        if let Pattern::Single { cell, digit, .. } = pattern {
            deduction.placement = Some((cell, digit));
        } else {
            let (digits, cells) = self.path.removals(pattern);
            let cells: CellSet = self.path.layout.list(cells).collect();
            for digit in ones(digits) {
                deduction.removals[digit] = cells & self.places[digit];
            }
        }
        deduction
    }

    /// What a clue rules out, going by `known`. If that leaves a cell one digit, the step `may_place` it.
    fn narrowed(&self, nth: usize, known: &Marks, may_place: bool) -> Option<Deduction> {
        let (clue, reason) = (self.clue(nth), Reason::Narrows { clue: nth });
        let open = Some(clue.cells & self.empty).filter(|open| !open.is_empty())?;
        let mut kept = *known;
        clue.narrow(&mut kept, &self.peers);
        let is_forced = |&cell: &usize| may_place && kept[cell].is_power_of_two() && kept[cell] & self.marks[cell] != 0;
        match open.iter().find(is_forced) {
            Some(cell) => {
                let placement = Some((cell, kept[cell].trailing_zeros() as usize));
                Some(Deduction { reason, placement, removals: NOWHERE })
            }
            None => self.keeping(reason, open, &kept),
        }
    }

    /// The step that leaves these empty cells only the digits of `kept`, if they have others.
    fn keeping(&self, reason: Reason, cells: CellSet, kept: &Marks) -> Option<Deduction> {
        let mut removals = None;
        for cell in cells.iter() {
            for digit in ones(self.marks[cell] & !kept[cell]) {
                removals.get_or_insert(NOWHERE)[digit] |= CellSet::of(cell);
            }
        }
        Some(Deduction { reason, placement: None, removals: removals? })
    }

    fn required(&self, nth: usize) -> Option<Deduction> {
        let (clue, mut kept, mut found) = (self.clue(nth), self.marks, None);
        if (clue.cells & self.empty).is_empty() {
            return None;
        }
        clue.for_each_group(&mut kept, &self.peers, &mut |cells, held| {
            let (mut removals, mut digits): (Places, u16) = (NOWHERE, 0);
            for digit in ones(held.common()) {
                removals[digit] = self.seeing(cells.iter().filter(|&cell| self.marks[cell] >> digit & 1 == 1), digit);
                digits |= u16::from(!removals[digit].is_empty()) << digit;
            }
            if digits != 0 && found.is_none() {
                found = Some(Deduction {
                    reason: Reason::Requires { clue: nth, cells, digits },
                    placement: None,
                    removals,
                });
            }
        });
        found
    }

    /// The places of `digit` that see all of these cells.
    fn seeing(&self, cells: impl Iterator<Item = usize>, digit: usize) -> CellSet {
        cells.fold(self.places[digit], |seeing, cell| seeing & self.peers[cell])
    }

    /// Where constraints add only units, a board is graded as the variant with those units is.
    fn common_peer(&self) -> Option<Deduction> {
        if !self.has_far_peers {
            return None;
        }
        self.units.iter().enumerate().find_map(|(unit, &cells)| {
            self.places.iter().enumerate().find_map(|(digit, &places)| {
                let places = Some(places & cells).filter(|places| !places.is_empty())?;
                let losers = Some(self.seeing(places.iter(), digit)).filter(|losers| !losers.is_empty())?;
                let mut removals = NOWHERE;
                removals[digit] = losers;
                Some(Deduction { reason: Reason::CommonPeer { unit, digit }, placement: None, removals })
            })
        })
    }

    fn confined(&self, nth: usize) -> Option<Deduction> {
        let &Clue { cells, demand: Demand::Set(filling), .. } = self.clue(nth) else { return None };
        let open = cells & self.empty;
        let units = open.iter().fold(0, |units, cell| units | self.path.layout.units_of[cell]);
        ones(units).find_map(|unit| {
            let digits_in = |cells: CellSet| cells.iter().fold(0, |digits, cell| digits | self.marks[cell]);
            let digits = digits_in(self.units[unit] & open) & !digits_in(self.units[unit] - open);
            if digits == 0 {
                return None;
            }
            let mut kept = self.marks;
            Combinations::allowed(filling, cells, &kept).having(digits).narrow(cells, &mut kept);
            self.keeping(Reason::Confined { clue: nth, unit, digits }, open, &kept)
        })
    }
}
