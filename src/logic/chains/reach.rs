//! Every static chain at once, as a matrix of bits.
//!
//! The live candidates are numbered. At depth `k`, row `s` has bit `t` if "`s` is on" leads to "`t` is off" over at
//! most `k` strong links, which is a chain of at most `2k + 2` nodes. A row at the next depth gathers, for each
//! rival of `s`, the rows of the candidates that the rival's going off turns on.

use super::node::{Links, first_of_rest};
use crate::board::Digit;
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, ones};
use crate::logic::units::seats;
use std::hint::select_unpredictable;
use std::ops::Range;

/// The 81 cells, and the 27 units for each digit.
const GROUPS: usize = 81 + 9 * 27;

/// A candidate's number.
pub type Id = usize;

#[derive(Default)]
pub struct Reach {
    /// The candidates, digit by digit.
    entries: Vec<Entry>,
    /// Where in `entries` each digit starts, and where the last one ends.
    digit_starts: [Id; 10],
    /// The number of each of the 729 candidates that has one.
    ids: Vec<u16>,
    /// The words in a row.
    width: usize,
    /// The matrices of all depths so far, one after another. Each ends with an empty row, which stands for no one.
    words: Vec<u64>,
    /// For each candidate, what is off if it is off.
    sequels: Vec<u64>,
    depth: usize,
}

struct Entry {
    candidate: Candidate,
    /// Its cell, box, row and column, as indices below [`GROUPS`].
    groups: [u16; 4],
    /// In each group, the only other candidate; or no one.
    partners: [u16; 4],
}

/// Runs a method that is generic over the width of a row, so that its loops over words unroll.
macro_rules! at_width {
    ($reach:ident.$method:ident($($argument:expr),*)) => {
        match $reach.width {
            1 => $reach.$method::<1>($($argument),*),
            2 => $reach.$method::<2>($($argument),*),
            4 => $reach.$method::<4>($($argument),*),
            _ => $reach.$method::<12>($($argument),*),
        }
    };
}

impl Reach {
    /// Starts at depth 0, among `candidates` alone. No strong link may lead out of them.
    pub fn start(&mut self, position: &Position, candidates: &CandidateSet, links: Links) {
        self.entries.clear();
        self.ids.resize(729, 0);
        for digit in Digit::all() {
            for cell in candidates[digit] {
                let candidate = Candidate { cell, digit };
                let [boxed, row, column] = seats(cell).map(|seat| 81 + 27 * digit.index() + seat.unit.index());
                let groups = [cell.index(), boxed, row, column].map(|group| group as u16);
                self.ids[candidate.index()] = self.entries.len() as u16;
                self.entries.push(Entry { candidate, groups, partners: [0; 4] });
            }
            self.digit_starts[digit.index() + 1] = self.entries.len();
        }
        let no_one = self.len() as u16;
        for entry in &mut self.entries {
            let (rests, alone) = links.rests(&position.masks, entry.candidate);
            let other = |nth: usize| self.ids[first_of_rest(entry.candidate, nth, rests[nth]).index()];
            let partner = |nth: usize| select_unpredictable(alone >> nth & 1 == 1, other(nth), no_one);
            entry.partners = std::array::from_fn(partner);
        }
        self.width = [1, 2, 4].into_iter().find(|width| self.len() <= 64 * width).unwrap_or(12);
        self.depth = 0;
        at_width!(self.first_matrix());
    }

    /// Goes one strong link deeper, and says whether that reached anything new.
    pub fn deepen(&mut self) -> bool {
        self.depth += 1;
        at_width!(self.next_matrix())
    }

    fn first_matrix<const WIDTH: usize>(&mut self) {
        for words in [&mut self.words, &mut self.sequels] {
            words.clear();
            words.resize((self.entries.len() + 1) * WIDTH, 0);
        }
        let (sequels, _) = self.sequels.as_chunks_mut::<WIDTH>();
        (0..self.entries.len()).for_each(|id| sequels[id][id / 64] = 1 << (id % 64));
        gather_from_rivals(&self.entries, sequels, self.words.as_chunks_mut().0);
    }

    fn next_matrix<const WIDTH: usize>(&mut self) -> bool {
        let rows = self.len() + 1;
        let start = self.words.len() - rows * WIDTH;
        self.words.extend_from_within(start..);
        let (before, after) = self.words[start..].as_chunks_mut::<WIDTH>().0.split_at_mut(rows);
        let (sequels, _) = self.sequels.as_chunks_mut::<WIDTH>();
        for (sequel, entry) in sequels.iter_mut().zip(&self.entries) {
            *sequel = entry.partners.iter().fold([0; WIDTH], |all, &partner| union(all, before[usize::from(partner)]));
        }
        gather_from_rivals(&self.entries, sequels, after);
        before != after
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn candidate(&self, id: Id) -> Candidate {
        self.entries[id].candidate
    }

    pub fn id(&self, candidate: Candidate) -> Option<Id> {
        let id = Id::from(self.ids[candidate.index()]);
        self.entries.get(id).is_some_and(|entry| entry.candidate == candidate).then_some(id)
    }

    /// The numbers of the candidates of `digit`.
    pub fn with_digit(&self, digit: Digit) -> Range<Id> {
        self.digit_starts[digit.index()]..self.digit_starts[digit.index() + 1]
    }

    /// The candidates that are on if this one is off. One may come twice.
    pub fn partners(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        self.entries[id].partners.iter().map(|&id| Id::from(id)).filter(|&id| id < self.len())
    }

    fn row(&self, depth: usize, on: Id) -> &[u64] {
        &self.words[(depth * (self.len() + 1) + on) * self.width..][..self.width]
    }

    /// Whether `on` turns `off` off, over at most `depth` strong links.
    pub fn turns_off(&self, depth: usize, on: Id, off: Id) -> bool {
        self.words[(depth * (self.len() + 1) + on) * self.width + off / 64] >> (off % 64) & 1 == 1
    }

    /// Whether `on` turns `forced` on, over at most `depth + 1` strong links. It works both ways: whatever turns a
    /// candidate off is turned off by it.
    pub fn turns_on(&self, depth: usize, on: Id, forced: Id) -> bool {
        let partners = self.entries[forced].partners;
        partners.into_iter().fold(false, |any, partner| any | self.turns_off(depth, partner.into(), on))
    }

    /// Those of `among` that `on` turns off at the depth reached.
    pub fn turned_off(&self, on: Id, among: Range<Id>) -> impl Iterator<Item = Id> {
        let row = self.row(self.depth, on);
        (among.start / 64..among.end.div_ceil(64)).flat_map(move |word| {
            let from = |id: Id| u64::MAX.unbounded_shl(id.saturating_sub(64 * word) as u32);
            ones(row[word] & from(among.start) & !from(among.end)).map(move |bit| 64 * word + bit)
        })
    }

    /// The fewest strong links over which `on` turns `off` off, if it does at the depth reached.
    pub fn distance(&self, on: Id, off: Id) -> Option<usize> {
        self.turns_off(self.depth, on, off).then(|| (0..self.depth).filter(|&k| !self.turns_off(k, on, off)).count())
    }

    /// The fewest strong links over which `off` being off turns `on` on.
    pub fn distance_to_on(&self, off: Id, on: Id) -> Option<usize> {
        let via = |first| {
            if first == on {
                Some(1)
            } else {
                Some(2 + self.partners(on).filter_map(|last| self.distance(first, last)).min()?)
            }
        };
        self.partners(off).filter_map(via).min()
    }

    /// A lower bound on the complexity of anything that each of `assumed`, being on, leads to; if anything does.
    pub fn least_complexity(&self, assumed: impl Iterator<Item = Candidate> + Clone) -> Option<usize> {
        let assumed = assumed.map(|candidate| Id::from(self.ids[candidate.index()]));
        let common = |word| assumed.clone().fold(u64::MAX, |common, on| common & self.row(self.depth, on)[word]);
        // A shared on node would turn its rivals off, one node later.
        let nodes = |off| assumed.clone().filter_map(|on| self.distance(on, off)).map(|links| 2 * links + 1).sum();
        (0..self.width).flat_map(|word| ones(common(word)).map(move |bit| 64 * word + bit)).map(nodes).min()
    }
}

/// Adds to each candidate's row the sequels of its rivals: of those before it in one sweep, and after it in another.
#[inline(always)]
fn gather_from_rivals<const WIDTH: usize>(entries: &[Entry], sequels: &[[u64; WIDTH]], rows: &mut [[u64; WIDTH]]) {
    let (sequels, rows) = (&sequels[..entries.len()], &mut rows[..entries.len()]);
    for backwards in [false, true] {
        let mut passed = [[0; WIDTH]; GROUPS];
        for step in 0..entries.len() {
            let id = if backwards { entries.len() - 1 - step } else { step };
            let (mut row, sequel) = (rows[id], sequels[id]);
            for group in entries[id].groups {
                let rivals = &mut passed[usize::from(group)];
                (row, *rivals) = (union(row, *rivals), union(*rivals, sequel));
            }
            rows[id] = row;
        }
    }
}

#[inline(always)]
fn union<const WIDTH: usize>(one: [u64; WIDTH], other: [u64; WIDTH]) -> [u64; WIDTH] {
    std::array::from_fn(|word| one[word] | other[word])
}
