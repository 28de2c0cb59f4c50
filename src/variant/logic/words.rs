//! Why a step of a constraint holds, as a teacher would say it.

use super::clue::{Clue, Demand, Source};
use super::combinations::{Combinations, Marks};
use super::innies::{cages, unit_sum};
use super::sheet::{Deduction, Reason, Sheet};
use crate::board::{list_with, ones};
use crate::logic::{Technique, words};
use crate::text::words::joined;
use crate::variant::board::Board;
use crate::variant::constraint::{CellSet, Filling, Part, Relation};
use crate::variant::path::Pattern;

/// More combinations than this are no help to read.
const MOST_LISTED: usize = 6;

/// A step's reason, and where to look for it.
pub struct Account {
    pub reason: String,
    /// A bit for each.
    pub units: u64,
    pub cells: CellSet,
    /// Those of the cells' digits that matter.
    pub digits: u16,
}

pub enum Told {
    /// A step of units has its usual words, and then these: `, given the anti-knight rule`.
    Units {
        pattern: Pattern,
        given: String,
    },
    Account(Account),
}

/// `board` has the digits so far.
pub fn account(board: &Board, sheet: &Sheet, technique: Technique, deduction: &Deduction) -> Told {
    let (teller, names) = (Teller { board, sheet }, &sheet.path.layout.names);
    let (nth, confining, required) = match deduction.reason {
        Reason::Units(pattern) => return Told::Units { pattern, given: given(silent_rules(board, sheet, pattern)) },
        Reason::CommonPeer { unit, digit } => {
            let (cells, losers) = (sheet.units[unit] & sheet.places[digit], deduction.removals[digit]);
            let claim = words::intersection(names[unit], teller.symbol(digit), list_with("or", teller.names(cells)));
            let (verb, losers) =
                (if losers.len() == 1 { "sees" } else { "see" }, list_with("and", teller.names(losers)));
            let reason = format!("{claim}, and {losers} {verb} each of those");
            return Told::Account(Account { reason, units: 1 << unit, cells, digits: 1 << digit });
        }
        Reason::Narrows { clue } => (clue, None, None),
        Reason::Requires { clue, cells, digits } => (clue, None, Some((cells, digits))),
        Reason::Confined { clue, unit, digits } => (clue, Some((unit, digits)), None),
    };
    let (clue, held) = (sheet.clue(nth), confining.map_or(0, |(_, digits)| digits));
    let known = teller.premises(clue, technique, |marks| {
        let (kept, groups) = teller.fit(clue, marks, held);
        match (required, deduction.placement) {
            (Some((cells, digits)), _) => {
                groups.iter().any(|group| group.0 == cells && digits & !group.1.common() == 0)
            }
            (_, Some((cell, digit))) => kept[cell] == 1 << digit,
            _ => clue.cells.iter().all(|cell| ones(kept[cell]).all(|digit| !deduction.removals[digit].contains(cell))),
        }
    });
    let mut reason = teller.claim(clue, &known, held);
    reason += &given(teller.facts(clue, &known));
    let mut units = if let Source::Units(units) = clue.source { units } else { 0 };
    if let Some((unit, digits)) = confining {
        let places = list_with("and", teller.places(digits, sheet.units[unit]));
        reason = format!("{} has room for {} only in {places}; thus {reason}", names[unit], teller.listed(digits));
        units |= 1 << unit;
    }
    if let Some((cells, digits)) = required {
        reason += &format!(": {} must be in {}", teller.listed(digits), list_with("or", teller.places(digits, cells)));
    }
    // The equation of a single innie has said it all.
    if let Some((cell, digit)) = deduction.placement.filter(|_| units == 0 || clue.cells.len() > 1) {
        reason += &format!(": {} is {}", board.cell_name(cell), teller.symbol(digit));
    }
    let (cells, digits) = required.unwrap_or((clue.cells, teller.any_digit()));
    Told::Account(Account { reason, units, cells, digits })
}

fn given(facts: Vec<String>) -> String {
    if facts.is_empty() { String::new() } else { format!(", given {}", list_with("and", facts)) }
}

/// The constraints that a single counts on without a step of their own: those that keep a digit on the board from
/// repeating where no unit does, and a cell's stated candidates.
fn silent_rules(board: &Board, sheet: &Sheet, pattern: Pattern) -> Vec<String> {
    let Pattern::Single { unit, digit, cell } = pattern else { return Vec::new() };
    let (values, units_of) = (board.values(), &sheet.path.layout.units_of);
    let holds = |cells: CellSet, digit: usize| cells.iter().any(|cell| usize::from(values[cell]) == digit + 1);
    let mut rivals: Vec<(usize, usize)> = match unit {
        Some(unit) => (sheet.units[unit] & sheet.empty).iter().map(|other| (other, digit)).collect(),
        None => (0..board.side()).map(|other| (cell, other)).collect(),
    };
    rivals.retain(|&(cell, digit)| !ones(units_of[cell]).any(|unit| holds(sheet.units[unit], digit)));
    let mut rules = Vec::new();
    board.for_each_part(|nth, part| {
        let before = rivals.len();
        rivals.retain(|&(cell, digit)| match part {
            _ if !part.cells().contains(cell) => true,
            Part::Digits { digits, .. } => digits >> digit & 1 == 1,
            Part::Set { .. } | Part::Pair { relation: Relation::Unequal, .. } => !holds(part.cells(), digit),
            _ => true,
        });
        if rivals.len() < before {
            rules.push(board.constraints()[nth].describe(board.rules().size));
        }
    });
    rules.dedup();
    rules
}

struct Teller<'a> {
    board: &'a Board,
    sheet: &'a Sheet<'a>,
}

impl Teller<'_> {
    /// What is known of a clue's cells, less all that `still_follows` can do without. Pencilmarks are forgotten first.
    fn premises(&self, clue: &Clue, technique: Technique, still_follows: impl Fn(&Marks) -> bool) -> Marks {
        let Sheet { bare, marks, empty, .. } = *self.sheet;
        let mut known = if technique == Technique::AllowedDigits { bare } else { marks };
        // The digits in a set cut down its list of combinations, whether they are needed or not.
        let filled = if let Demand::Set(_) = clue.demand { CellSet::NONE } else { clue.cells - empty };
        let mut admit = |cell: usize, digits: u16| {
            let before = known[cell];
            known[cell] |= digits;
            if known[cell] != before && !still_follows(&known) {
                known[cell] = before;
            }
        };
        for cell in (clue.cells & empty).iter().chain(filled.iter()) {
            admit(cell, self.any_digit());
        }
        for cell in (clue.cells & empty).iter() {
            for digit in 0..self.board.side() {
                admit(cell, 1 << digit);
            }
        }
        known
    }

    /// `5 in r1c1`, `1/2 in r1c2`, or `no 7/8/9 in r1c3 or r1c4`.
    fn facts(&self, clue: &Clue, known: &Marks) -> Vec<String> {
        let (mut rest, mut facts): (CellSet, _) =
            (clue.cells.iter().filter(|&cell| known[cell] != self.any_digit()).collect(), Vec::new());
        while let Some(first) = rest.first() {
            let alike: CellSet = rest.iter().filter(|&cell| known[cell] == known[first]).collect();
            let (present, absent) = (known[first], self.any_digit() & !known[first]);
            facts.push(if present.count_ones() <= absent.count_ones() {
                format!("{} in {}", self.joined(present, "/"), list_with("and", self.names(alike)))
            } else {
                format!("no {} in {}", self.joined(absent, "/"), list_with("or", self.names(alike)))
            });
            rest = rest - alike;
        }
        facts
    }

    /// The digits that a clue leaves, and its groups. A set must have the `held` digits.
    fn fit(&self, clue: &Clue, known: &Marks, held: u16) -> (Marks, Vec<(CellSet, Combinations)>) {
        let (mut kept, mut groups) = (*known, Vec::new());
        if let Demand::Set(filling) = clue.demand {
            let allowed = Combinations::allowed(filling, clue.cells, known).having(held);
            groups.push((clue.cells, allowed.narrow(clue.cells, &mut kept)));
        } else {
            clue.for_each_group(&mut kept, &self.sheet.peers, &mut |cells, sets| groups.push((cells, sets)));
        }
        (kept, groups)
    }

    /// `the cage of 17 at r1c1 can only be 8+9`, or `the arrow at r1c1 needs r1c2 + r1c3 = r1c1`.
    fn claim(&self, clue: &Clue, known: &Marks, held: u16) -> String {
        let subject = match clue.source {
            Source::Constraint(nth) => self.board.constraints()[nth].describe(self.board.rules().size),
            Source::Units(units) => self.implication(clue, units),
        };
        match clue.demand {
            Demand::Pairs(ref pairs, partners) => format!("{subject} needs {}", self.related(pairs, partners.relation)),
            Demand::Sum { minus, total } => {
                let verb = if let Source::Units(_) = clue.source { "leaves" } else { "needs" };
                format!("{subject} {verb} {}", self.equation(clue.cells - minus, minus, total))
            }
            Demand::Set(filling) => {
                let sign = if let Filling::AddsTo(_) = filling { "+" } else { "-" };
                let sets = self.fit(clue, known, held).1[0].1;
                let mut sets: Vec<_> = sets.iter().map(|digits| self.joined(digits, sign)).collect();
                sets.sort_unstable();
                match sets.len() {
                    ..=MOST_LISTED => format!("{subject} can only be {}", list_with("or", sets)),
                    count => format!("{subject} can only be one of {count} combinations"),
                }
            }
        }
    }

    /// `box 1 adds up to 45 and the cages in it to 17+12+9 = 38, which`.
    fn implication(&self, clue: &Clue, units: u64) -> String {
        let area = ones(units).fold(CellSet::NONE, |area, unit| area | self.sheet.units[unit]);
        let (innies, outies) = (clue.cells & area, clue.cells - area);
        let chosen = cages(&self.sheet.clues).filter(|cage| cage.0.cells.is_within((area - innies) | outies));
        let (chosen, sums): (Vec<_>, Vec<_>) = chosen.unzip();
        let are_cages = chosen.iter().all(|clue| matches!(clue.demand, Demand::Set(_)));
        let (noun, plural) = (if are_cages { "cage" } else { "sum" }, if sums.len() == 1 { "" } else { "s" });
        let place = match (innies.is_empty(), outies.is_empty()) {
            (_, true) => "within",
            (true, _) => "over",
            _ => "in or partly in",
        };
        let mut working = joined("+", &sums);
        if sums.len() > 1 {
            working += &format!(" = {}", sums.iter().sum::<i32>());
        }
        let names = list_with("and", ones(units).map(|unit| self.sheet.path.layout.names[unit]));
        let (verb, pronoun) = if units.is_power_of_two() { ("adds", "it") } else { ("add", "them") };
        let total = unit_sum(self.board.side()) * units.count_ones() as i32;
        format!("{names} {verb} up to {total} and the {noun}{plural} {place} {pronoun} to {working}, which")
    }

    fn equation(&self, plus: CellSet, minus: CellSet, total: i32) -> String {
        let [left, right] = [plus, minus].map(|cells| joined(" + ", self.names(cells)));
        match total {
            _ if minus.is_empty() => format!("{left} = {total}"),
            0 => format!("{left} = {right}"),
            _ => format!("{left} = {right} {} {}", if total < 0 { '-' } else { '+' }, total.abs()),
        }
    }

    /// `r1c1 < r1c2 < r1c3`, or `r1c1 and r1c2 to differ by 1`.
    fn related(&self, pairs: &[[usize; 2]], relation: Relation) -> String {
        let chains = |sign: &str| {
            let chain = |links: &[[usize; 2]]| {
                let cells = std::iter::once(links[0][0]).chain(links.iter().map(|link| link[1]));
                joined(sign, cells.map(|cell| self.board.cell_name(cell)))
            };
            list_with("and", pairs.chunk_by(|last, next| last[1] == next[0]).map(chain))
        };
        let demand = match relation {
            Relation::Equal => return chains(" = "),
            Relation::Less => return chains(" < "),
            Relation::Unequal => "to differ".into(),
            Relation::Apart(least) => format!("to differ by {least} or more"),
            Relation::Consecutive => "to differ by 1".into(),
            Relation::NotConsecutive => "not to differ by 1".into(),
            Relation::Double => "to be a digit and its double".into(),
            Relation::NoDot => "neither to differ by 1 nor to be a digit and its double".into(),
            Relation::AddsTo(sum) => format!("to add up to {sum}"),
            Relation::NoXv => "to add up to neither 5 nor 10".into(),
        };
        match pairs {
            [pair] => format!("{} {demand}", list_with("and", pair.map(|cell| self.board.cell_name(cell)))),
            _ => format!("neighbours along {} {demand}", chains("-")),
        }
    }

    fn any_digit(&self) -> u16 {
        (1 << self.board.side()) - 1
    }

    fn symbol(&self, digit: usize) -> char {
        self.board.symbols().symbol(digit as u8 + 1)
    }

    fn listed(&self, digits: u16) -> String {
        list_with("and", ones(digits).map(|digit| self.symbol(digit)))
    }

    fn joined(&self, digits: u16, sign: &str) -> String {
        joined(sign, ones(digits).map(|digit| self.symbol(digit)))
    }

    /// Those of the cells that may hold any of the digits.
    fn places(&self, digits: u16, cells: CellSet) -> impl Iterator<Item = String> {
        self.names(cells.iter().filter(|&cell| self.sheet.marks[cell] & digits != 0).collect())
    }

    fn names(&self, cells: CellSet) -> impl Iterator<Item = String> {
        cells.iter().map(|cell| self.board.cell_name(cell).to_string())
    }
}
