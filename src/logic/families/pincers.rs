//! Short chains with names: if one end is not a digit the other end is, so a cell that sees both ends loses it.

use crate::board::{Cell, DigitSet, Unit};
use crate::logic::evidence::{Evidence, Link};
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::technique::Technique;
use crate::logic::units::shared_units;
use crate::logic::words::{either, list};

/// Candidates that are false and true by turns, if the first is false. They come in pairs, of which one is true: the
/// two candidates of a cell, or the two places of a digit in a unit.
pub struct Pincers(pub Vec<Candidate>);

impl Pincers {
    fn ends(&self) -> [Candidate; 2] {
        [self.0[0], self.0[self.0.len() - 1]]
    }

    /// The step, unless it removes nothing.
    pub fn finding(self, position: &Position, technique: Technique) -> Option<Finding<Self>> {
        let [first, last] = self.ends();
        let removals = if technique == Technique::RemotePair {
            // Whichever digit the odd cells hold, the even ones hold the other.
            let every_other = |start: usize| self.0.iter().skip(start).step_by(4).map(|node| node.cell);
            let [odd, even] = [0, 2].map(|start| every_other(start).collect::<CellSet>());
            position.among((odd.seen_by_any() & even.seen_by_any()) - odd - even, position.digits(first.cell))
        } else {
            position.among(CellSet::peers(first.cell) & CellSet::peers(last.cell), first.digit.into())
        };
        Some(Finding::new(technique, Effect::removing(removals)?, self))
    }

    pub fn evidence(&self, position: &Position, technique: Technique) -> Evidence {
        let [Candidate { cell: first, digit }, Candidate { cell: last, .. }] = self.ends();
        let pairs = self.0.as_chunks::<2>().0;
        let units: Vec<_> = pairs.iter().filter_map(|&pair| unit_of(position, pair)).collect();
        let cells = || list(pairs.iter().map(|pair| pair[0].cell));
        let reason = match (technique, &self.0[..], &units[..]) {
            (Technique::RemotePair, ..) => format!(
                "{} are each {}, and each sees the next, so they take the two in turns. A cell that sees one of each is neither",
                cells(),
                either(position.digits(first).iter()),
            ),
            (_, [_, one, other, _], [unit, other_unit]) => format!(
                "{unit} has its {digit} in {first} or {one}, and {other_unit} in {last} or {other}. \
                 {one} and {other} cannot both be {digit}. Hence {first} or {last} is {digit}",
                one = one.cell,
                other = other.cell,
            ),
            (_, [_, _, one, other, _, _], [unit]) => format!(
                "{first} and {last} are each {digit} or {link}. They cannot both be {link}, as {unit} needs it in {} or {}. \
                 Hence one of them is {digit}",
                one.cell,
                other.cell,
                link = one.digit,
            ),
            _ => {
                format!("{} have two candidates each, and form a chain: if {first} is not {digit}, {last} is", cells())
            }
        };
        let candidates: CandidateSet = self.0.iter().copied().collect();
        Evidence { chains: vec![self.links(position)], ..Evidence::new(reason, units, candidates) }
    }

    fn links(&self, position: &Position) -> Vec<Link> {
        let link = |(index, &node): (usize, &Candidate)| {
            let (Candidate { cell, digit }, holds) = (node, index % 2 == 1);
            let premise = index.checked_sub(1);
            let words = match premise.map(|premise| self.0[premise]) {
                None => format!("Suppose {cell} is not {digit}"),
                Some(before) if holds => match unit_of(position, [before, node]) {
                    Some(unit) => format!("{cell} is {digit}, the last place for it in {unit}"),
                    None => format!("{cell} is {digit}, its last candidate"),
                },
                Some(before) => {
                    let unit = shared_units(both(cell, before.cell)).next().expect("a cell of a chain sees the next");
                    format!("{cell} is not {digit}, as {unit} has it in {}", before.cell)
                }
            };
            Link { cell, digit, holds, premises: premise.into_iter().collect(), words }
        };
        self.0.iter().enumerate().map(link).collect()
    }
}

/// The unit in which two candidates are the only places of their digit: a line, if one will do.
fn unit_of(position: &Position, [one, other]: [Candidate; 2]) -> Option<Unit> {
    let cells = both(one.cell, other.cell);
    shared_units(cells).filter(|&unit| one.digit == other.digit && position.cells_for(unit, one.digit) == cells).last()
}

fn both(one: Cell, other: Cell) -> CellSet {
    CellSet::from(one) | other.into()
}

/// The cells whose candidates are just these two.
pub(super) fn cells_with_pair(position: &Position, pair: DigitSet) -> CellSet {
    pair.iter().fold(position.bivalue, |cells, digit| cells & position.candidates[digit])
}
