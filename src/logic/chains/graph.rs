//! The live candidates, numbered so that a set of them is a short row of bits, and the groups that link them.

use super::bits::Bits;
use super::node::{Group, Links};
use super::proof::Cases;
use crate::board::{Digit, ones};
use crate::logic::sets::{Candidate, CandidateSet};
use crate::logic::units::seats;
use std::hint::select_unpredictable;
use std::ops::Range;

/// The 81 cells, and the 27 units for each digit.
pub const GROUPS: usize = 81 + 9 * 27;

/// A candidate's number. [`Graph::len`] stands for no one.
pub type Id = usize;

#[derive(Default)]
pub struct Graph {
    /// The candidates, digit by digit.
    pub entries: Vec<Entry>,
    /// Where in `entries` each digit starts, and where the last one ends.
    digit_starts: [Id; 10],
    /// The number of each of the 729 candidates that has one.
    ids: Vec<u16>,
    sizes: Vec<u8>,
    members: Vec<[u16; 9]>,
}

pub struct Entry {
    pub candidate: Candidate,
    /// Its cell, box, row and column, as indices below [`GROUPS`].
    pub groups: [u16; 4],
    /// In each group, the other end of its strong link; or no one.
    pub partners: [u16; 4],
}

impl Graph {
    /// Numbers `candidates`. They must hold the whole of each group that they touch and `links` allows as strong.
    #[inline(always)]
    pub fn number(&mut self, candidates: &CandidateSet, links: Links) {
        self.entries.clear();
        self.sizes.clear();
        self.sizes.resize(GROUPS, 0);
        self.members.resize(GROUPS, [0; 9]);
        self.ids.resize(729, 0);
        let (sizes, members) = (&mut self.sizes[..GROUPS], &mut self.members[..GROUPS]);
        for digit in Digit::all() {
            for cell in candidates[digit] {
                let (candidate, id) = (Candidate { cell, digit }, self.entries.len() as u16);
                let in_unit = |nth: usize| (81 + 27 * digit.index() + seats(cell)[nth].unit.index()) as u16;
                let groups = [cell.index() as u16, in_unit(0), in_unit(1), in_unit(2)];
                for group in groups.iter().map(|&group| usize::from(group)) {
                    let size = sizes[group];
                    (members[group][usize::from(size)], sizes[group]) = (id, size + 1);
                }
                self.ids[candidate.index()] = id;
                self.entries.push(Entry { candidate, groups, partners: [0; 4] });
            }
            self.digit_starts[digit.index() + 1] = self.entries.len();
        }
        let no_one = self.entries.len() as u16;
        for (id, entry) in (0..).zip(&mut self.entries) {
            for nth in 0..4 {
                let group = usize::from(entry.groups[nth]);
                let is_strong = (sizes[group] == 2) & if nth == 0 { links.in_cells } else { links.strong_in_units };
                entry.partners[nth] =
                    select_unpredictable(is_strong, members[group][0] ^ members[group][1] ^ id, no_one);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// How many [`Bits`] hold a bit for each candidate.
    pub fn strips(&self) -> usize {
        self.len().div_ceil(Bits::LEN)
    }

    /// The numbers that fall in a strip.
    pub fn in_strip(&self, strip: usize) -> Range<Id> {
        strip * Bits::LEN..self.len().min((strip + 1) * Bits::LEN)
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

    #[inline(always)]
    pub fn members(&self, group: usize) -> &[u16] {
        &self.members[group][..usize::from(self.sizes[group])]
    }

    /// The groups of several candidates.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = usize> {
        self.sizes.chunks(64).enumerate().flat_map(|(nth, sizes)| {
            let several = sizes.iter().enumerate().fold(0, |bits, (bit, &size)| bits | u64::from(size >= 2) << bit);
            ones(several).map(move |bit| 64 * nth + bit)
        })
    }

    pub fn cases(&self, group: usize) -> Cases {
        let Entry { candidate, groups, .. } = self.entries[Id::from(self.members[group][0])];
        let nth = groups.iter().position(|&other| usize::from(other) == group).unwrap_or(0);
        Cases::Group(candidate, Group::nth_of(candidate, nth))
    }

    /// The candidates that are on if this one is off. One may come twice.
    pub fn partners(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        self.entries[id].partners.iter().map(|&id| Id::from(id)).filter(|&id| id < self.len())
    }

    #[inline(always)]
    pub fn has_partner(&self, id: Id) -> bool {
        self.entries[id].partners != [self.len() as u16; 4]
    }
}
