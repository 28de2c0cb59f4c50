//! What a player looks at in one go: a cage, a whole line, a dot, or the sum that some units imply.

use super::combinations::{Combinations, Marks, sum_of};
use crate::board::ones;
use crate::variant::constraint::{CellSet, DIGITS, Filling, Relation};
use std::array::from_fn;

/// For each cell, the others that may not hold the same digit.
pub type Peers = [CellSet; DIGITS * DIGITS];

pub struct Clue {
    pub source: Source,
    pub cells: CellSet,
    pub demand: Demand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// The board's constraint of this number.
    Constraint(usize),
    /// A bit for each of the units whose sum implies it.
    Units(u64),
}

pub enum Demand {
    Pairs(Vec<[usize; 2]>, Partners),
    Set(Filling),
    /// The other cells, less those of `minus`, come to `total`.
    Sum {
        minus: CellSet,
        total: i32,
    },
}

/// A relation as a table.
#[derive(Clone, Copy)]
pub struct Partners {
    pub relation: Relation,
    /// For each first digit, the second ones.
    seconds: [u16; DIGITS],
}

impl Partners {
    pub fn new(relation: Relation) -> Self {
        let seconds =
            |first: usize| (0..9).map(|second| u16::from(relation.holds(first as u8 + 1, second + 1)) << second).sum();
        Self { relation, seconds: from_fn(seconds) }
    }

    /// Each digit of the first cell, with those of the second that go with it.
    fn of(&self, [first, second]: [usize; 2], marks: &Marks, peers: &Peers) -> impl Iterator<Item = (usize, u16)> {
        let (seconds, must_differ) = (marks[second], u16::from(peers[first].contains(second)));
        ones(marks[first]).map(move |digit| (digit, self.seconds[digit] & seconds & !(must_differ << digit)))
    }
}

impl Clue {
    /// Takes from `marks` the digits that have no part in filling it.
    pub fn narrow(&self, marks: &mut Marks, peers: &Peers) {
        match &self.demand {
            Demand::Pairs(pairs, partners) => narrow_pairs(pairs, partners, marks, peers),
            _ => self.for_each_group(marks, peers, &mut |_, _| {}),
        }
    }

    /// Narrows `marks`, and shows `visit` some groups of its cells, each with the sets of digits that it can hold.
    pub fn for_each_group(&self, marks: &mut Marks, peers: &Peers, visit: &mut dyn FnMut(CellSet, Combinations)) {
        match self.demand {
            Demand::Pairs(ref pairs, ref partners) => {
                narrow_pairs(pairs, partners, marks, peers);
                for &pair in pairs {
                    let mut held = Combinations::NONE;
                    for (first, seconds) in partners.of(pair, marks, peers) {
                        for second in ones(seconds) {
                            held.insert(1 << first | 1 << second);
                        }
                    }
                    visit(pair.into_iter().collect(), held);
                }
            }
            Demand::Set(filling) => {
                visit(self.cells, Combinations::allowed(filling, self.cells, marks).narrow(self.cells, marks));
            }
            Demand::Sum { minus, total } => {
                let goal =
                    u32::try_from(total + (DIGITS * minus.len()) as i32).ok().and_then(|goal| 1u128.checked_shl(goal));
                Addition { marks, peers, visit, minus, goal: goal.unwrap_or(0) }.add(self.cells, 1);
            }
        }
    }
}

fn narrow_pairs(pairs: &[[usize; 2]], partners: &Partners, marks: &mut Marks, peers: &Peers) {
    loop {
        let mut is_settled = true;
        for &pair in pairs {
            let mut kept = [0; 2];
            for (first, seconds) in partners.of(pair, marks, peers) {
                kept = [kept[0] | u16::from(seconds != 0) << first, kept[1] | seconds];
            }
            is_settled &= kept == pair.map(|cell| marks[cell]);
            [marks[pair[0]], marks[pair[1]]] = kept;
        }
        if is_settled || pairs.len() == 1 {
            return;
        }
    }
}

/// Adds up a sum in groups of cells that see each other, so that three cells of one box come to at least 6. Sets of
/// subtotals are bits. To keep them positive, a digit that is subtracted counts as 9 less itself; no goal is above 81.
struct Addition<'a> {
    marks: &'a mut Marks,
    peers: &'a Peers,
    visit: &'a mut dyn FnMut(CellSet, Combinations),
    minus: CellSet,
    goal: u128,
}

impl Addition<'_> {
    /// Narrows the `rest` of the cells, and returns those of the subtotals so far that they can bring to the goal.
    fn add(&mut self, rest: CellSet, before: u128) -> u128 {
        let Some(first) = rest.first() else { return before & self.goal };
        let is_minus = self.minus.contains(first);
        let (mut group, mut open) = (CellSet::NONE, if is_minus { rest & self.minus } else { rest - self.minus });
        while let Some(cell) = open.first() {
            (group, open) = (group | CellSet::of(cell), open & self.peers[cell]);
        }
        // More than nine cells that all see each other have no filling.
        let (all, most) = (Combinations::of(group, self.marks), DIGITS * group.len());
        if all == Combinations::NONE {
            self.marks[first] = 0;
            return 0;
        }
        let worth = |digits| if is_minus { most - sum_of(digits) } else { sum_of(digits) };
        let worths = ones(all.iter().fold(0u64, |worths, digits| worths | 1 << worth(digits)));
        let after = self.add(rest - group, worths.clone().fold(0, |after, worth| after | before << worth));
        let fitting = worths.filter(|&worth| before << worth & after != 0).fold(0u64, |all, worth| all | 1 << worth);
        let held = all.filter(|digits| fitting >> worth(digits) & 1 == 1).narrow(group, self.marks);
        (self.visit)(group, held);
        ones(fitting).fold(0, |useful, worth| useful | after >> worth) & before
    }
}
