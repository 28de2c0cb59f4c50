//! From the parts of constraints to filters.

use super::filter::{ALL_DIGITS, Agenda, Filter, Network, SLOTS, Table, Term, Test, slot};
use super::implied::{Groups, Implied, leftovers};
use crate::board::ones;
use crate::variant::constraint::{CellSet, DIGITS, Filling, Part, Relation, digit_sum};
use crate::variant::layout::{Cells, Layout};
use std::array::from_fn;
use std::sync::LazyLock;

/// Every set of digits, by its size and then by its sum.
static SETS: LazyLock<[[Vec<u16>; 46]; DIGITS + 1]> = LazyLock::new(|| {
    let mut sets: [[Vec<u16>; _]; _] = from_fn(|_| from_fn(|_| Vec::new()));
    for digits in 0..=ALL_DIGITS {
        sets[digits.count_ones() as usize][usize::from(digit_sum(digits))].push(digits);
    }
    sets
});

impl Network {
    /// The filters for `parts`, and with `implies` also for what follows from them and the units.
    pub fn new(layout: &Layout, parts: &[Part], implies: bool) -> Self {
        let side = layout.side();
        let unit_cells = |cells: &[u8; _]| cells[..side].iter().map(|&cell| usize::from(cell)).collect();
        let units: Vec<CellSet> = layout.cell_at[..layout.names.len()].iter().map(unit_cells).collect();
        let in_units: Vec<_> =
            layout.units_of.iter().map(|&own| ones(own).fold(CellSet::NONE, |all, unit| all | units[unit])).collect();
        let peers = peers(in_units.clone(), parts);
        let mut network = Self {
            side,
            filters: Vec::with_capacity(parts.len()),
            tables: Vec::new(),
            batch: 1,
            watchers: vec![Agenda::default(); SLOTS],
            peers: vec![CellSet::NONE; SLOTS],
            sight: vec![Cells::NONE; SLOTS],
            allowed: [0; SLOTS],
        };
        for (cell, &own) in peers.iter().enumerate() {
            let (slot, further) = (slot(cell, side), (own - in_units[cell]).iter());
            network.allowed[slot] = (1 << side) - 1;
            network.peers[slot] = own;
            network.sight[slot] =
                further.fold(layout.reach[cell] - layout.alone[cell], |sight, peer| sight | layout.alone[peer]);
        }
        let groups = Groups { units: &units, peers: &peers };
        for &part in parts {
            network.add(part, groups);
        }
        if implies {
            for part in (Implied { layout, groups }).sums(parts) {
                network.add(part, groups);
            }
            for [inside, outside] in leftovers(layout, &units) {
                network.push(inside.iter().chain(outside.iter()), Test::Same);
            }
        }
        network.batch = network.filters.len().div_ceil(8 * size_of::<Agenda>()).max(1);
        for (nth, filter) in network.filters.iter().enumerate() {
            let bit = nth / network.batch;
            for &slot in &filter.slots {
                network.watchers[usize::from(slot)][bit / 64] |= 1 << (bit % 64);
            }
        }
        network
    }

    fn add(&mut self, part: Part, groups: Groups) {
        match part {
            Part::Digits { cell, digits } => self.allowed[slot(cell, self.side)] &= digits,
            Part::Pair { relation: Relation::Unequal, .. } => {}
            Part::Pair { cells, relation } => self.add_pair(cells, relation, groups.peers[cells[0]].contains(cells[1])),
            Part::Set { cells, filling } => {
                let by_sum = SETS.get(cells.len()).map_or(&[][..], |by_sum| by_sum);
                let sets = match filling {
                    Filling::AddsTo(sum) => by_sum.get(usize::from(sum)).map_or(&[][..], std::slice::from_ref),
                    _ => by_sum,
                };
                // Only a set with no further demand has more fillings, and its cells are peers already.
                if let Some(fillings) = self.fillings(sets, |digits| filling.allows(digits)) {
                    self.push(cells.iter(), Test::Set(fillings));
                }
            }
            Part::Sum { plus, minus, total } => {
                let signed = |cells, is_negative| groups.of(cells).map(move |group| (group, is_negative));
                let signed: Vec<_> = signed(plus, false).chain(signed(minus, true)).collect();
                if let ([(cells, false)], Ok(sum)) = (&signed[..], u8::try_from(total)) {
                    return self.add(Part::Set { cells: *cells, filling: Filling::AddsTo(sum) }, groups);
                }
                let terms = (0..).zip(&signed).flat_map(|(group, &(cells, is_negative))| {
                    (0..cells.len()).map(move |nth| Term { group, is_first: nth == 0, is_negative })
                });
                let test = Test::Sum { terms: terms.collect(), total: total + 10 * minus.len() as i32 };
                self.push(signed.iter().flat_map(|(cells, _)| cells.iter()), test);
            }
        }
    }

    fn add_pair(&mut self, cells: [usize; 2], relation: Relation, are_peers: bool) {
        let holds = |first: usize, second: usize| {
            relation.holds(first as u8 + 1, second as u8 + 1) && !(are_peers && first == second)
        };
        let partners = |holds: &dyn Fn(usize) -> bool| (0..DIGITS).map(|digit| u16::from(holds(digit)) << digit).sum();
        let forward: [u16; DIGITS] = from_fn(|first| partners(&|second| holds(first, second)));
        let backward: [u16; DIGITS] = from_fn(|second| partners(&|first| holds(first, second)));
        // As a set it also knows the digits that it cannot do without.
        let is_set = forward == backward && (0..DIGITS).all(|digit| !holds(digit, digit));
        let fillings = self.fillings(&SETS[2], |digits| forward[digits.trailing_zeros() as usize] & digits != 0);
        let test = match fillings.filter(|_| is_set) {
            Some(fillings) => Test::Set(fillings),
            None => Test::Pair([self.table(forward), self.table(backward)]),
        };
        self.push(cells.into_iter(), test);
    }

    /// Those of `sets` that are allowed, unless they are too many for a vector.
    fn fillings(&self, sets: &[Vec<u16>], allows: impl Fn(u16) -> bool) -> Option<[u16; 16]> {
        let (mut fillings, sets) = ([0; 16], sets.iter().flatten());
        for (nth, &digits) in sets.filter(|&&digits| digits >> self.side == 0 && allows(digits)).enumerate() {
            *fillings.get_mut(nth)? = digits;
        }
        Some(fillings)
    }

    /// The number of the table that unites the `partners` of a set's digits.
    fn table(&mut self, partners: [u16; DIGITS]) -> usize {
        let is_same = |table: &Table| (0..DIGITS).all(|digit| table[1 << digit] == partners[digit]);
        self.tables.iter().position(is_same).unwrap_or_else(|| {
            let mut table = [0; _];
            for digits in 1..table.len() {
                table[digits] = table[digits & (digits - 1)] | partners[digits.trailing_zeros() as usize];
            }
            self.tables.push(table);
            self.tables.len() - 1
        })
    }

    fn push(&mut self, cells: impl Iterator<Item = usize>, test: Test) {
        self.filters.push(Filter { slots: cells.map(|cell| slot(cell, self.side) as u8).collect(), test });
    }
}

/// For each cell, the others that cannot hold the same digit: those of its units, and those that `parts` add.
fn peers(mut peers: Vec<CellSet>, parts: &[Part]) -> Vec<CellSet> {
    for &part in parts {
        let differ = match part {
            Part::Pair { relation, .. } => (1..=DIGITS as u8).all(|digit| !relation.holds(digit, digit)),
            _ => matches!(part, Part::Set { .. }),
        };
        if differ {
            for cell in part.cells().iter() {
                peers[cell] |= part.cells();
            }
        }
    }
    for (cell, own) in peers.iter_mut().enumerate() {
        *own = *own - CellSet::of(cell);
    }
    for &part in parts {
        if let Part::Pair { cells: [first, second], relation: Relation::Equal } = part {
            for peer in ((peers[first] | peers[second]) - part.cells()).iter() {
                peers[peer] |= part.cells();
                peers[first] |= CellSet::of(peer);
                peers[second] |= CellSet::of(peer);
            }
        }
    }
    peers
}
