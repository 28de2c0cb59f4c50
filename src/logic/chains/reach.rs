//! Every static chain at once, as a matrix of bits.
//!
//! The live candidates are numbered. At depth `k`, row `s` has bit `t` if "`s` is on" leads to "`t` is off" over at
//! most `k` strong links, which is a chain of at most `2k + 2` nodes. A row at the next depth is the union of the
//! rows of the candidates that `s` forces over one weak and one strong link.

use super::node::Links;
use crate::board::Digit;
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, ones};
use crate::logic::units::seats;
use std::ops::ControlFlow;

/// A candidate's number.
pub type Id = usize;

#[derive(Default)]
pub struct Reach {
    candidates: Vec<Candidate>,
    /// The number of each of the 729 candidates that has one.
    ids: Vec<u16>,
    /// For each candidate, those that are on if it is off.
    partners: Vec<Partners>,
    /// Pairs of candidates where the first being on turns the second on, over two links.
    hops: Vec<[u16; 2]>,
    /// The words in a row.
    width: usize,
    /// The matrices of all depths so far, one after another.
    words: Vec<u64>,
    depth: usize,
}

#[derive(Clone, Copy, Default)]
struct Partners {
    ids: [u16; 4],
    count: u8,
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
        self.candidates.clear();
        self.ids.resize(729, 0);
        candidates.for_each(|candidate| {
            self.ids[candidate.index()] = self.candidates.len() as u16;
            self.candidates.push(candidate);
        });
        self.partners.clear();
        for &candidate in &self.candidates {
            let mut partners = Partners::default();
            _ = links.each_forced(&position.masks, candidate, |on, _| {
                let id = self.ids[on.index()];
                // Two cells in a box and a line are linked twice.
                let is_new = partners.count == 0 || partners.ids[usize::from(partners.count) - 1] != id;
                partners.ids[usize::from(partners.count)] = id;
                partners.count += u8::from(is_new);
                ControlFlow::Continue(())
            });
            self.partners.push(partners);
        }
        self.width = [1, 2, 4].into_iter().find(|width| self.len() <= 64 * width).unwrap_or(12);
        self.depth = 0;
        at_width!(self.link_rivals());
    }

    fn link_rivals<const WIDTH: usize>(&mut self) {
        self.words.clear();
        self.words.resize(self.len() * WIDTH, 0);
        let (rows, _) = self.words.as_chunks_mut::<WIDTH>();
        let mut in_cell = [[0; WIDTH]; 81];
        let mut first = 0;
        for same_digit in self.candidates.chunk_by(|a, b| a.digit == b.digit) {
            let mut in_unit = [[0; WIDTH]; 27];
            for (id, candidate) in (first..).zip(same_digit) {
                in_cell[candidate.cell.index()][id / 64] |= 1 << (id % 64);
                seats(candidate.cell).iter().for_each(|seat| in_unit[seat.unit.index()][id / 64] |= 1 << (id % 64));
            }
            for (row, candidate) in rows[first..].iter_mut().zip(same_digit) {
                seats(candidate.cell).iter().for_each(|seat| unite(row, &in_unit[seat.unit.index()]));
            }
            first += same_digit.len();
        }
        self.hops.clear();
        for (id, (row, candidate)) in rows.iter_mut().zip(&self.candidates).enumerate() {
            unite(row, &in_cell[candidate.cell.index()]);
            row[id / 64] ^= 1 << (id % 64);
            let partners = &self.partners[id];
            for &partner in &partners.ids[..usize::from(partners.count)] {
                each_bit(row, |rival| self.hops.push([rival as u16, partner]));
            }
        }
    }

    /// Goes one strong link deeper, and says whether that reached anything new.
    pub fn deepen(&mut self) -> bool {
        self.depth += 1;
        at_width!(self.hop())
    }

    fn hop<const WIDTH: usize>(&mut self) -> bool {
        let (size, end) = (self.len() * WIDTH, self.words.len());
        self.words.extend_from_within(end - size..);
        let (before, after) = self.words[end - size..].as_chunks_mut::<WIDTH>().0.split_at_mut(self.candidates.len());
        for &[from, to] in &self.hops {
            unite(&mut after[usize::from(from)], &before[usize::from(to)]);
        }
        before != after
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn candidate(&self, id: Id) -> Candidate {
        self.candidates[id]
    }

    /// The numbers of the candidates of `digit`.
    pub fn with_digit(&self, digit: Digit) -> std::ops::Range<Id> {
        let first = self.candidates.partition_point(|candidate| candidate.digit < digit);
        first..self.candidates.partition_point(|candidate| candidate.digit <= digit)
    }

    /// The candidates that are on if this one is off, and the other way round.
    pub fn partners(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let partners = &self.partners[id];
        partners.ids[..usize::from(partners.count)].iter().map(|&id| Id::from(id))
    }

    fn row(&self, depth: usize, on: Id) -> &[u64] {
        &self.words[(depth * self.len() + on) * self.width..][..self.width]
    }

    /// Whether `on` turns `off` off, over at most `depth` strong links.
    pub fn turns_off(&self, depth: usize, on: Id, off: Id) -> bool {
        self.words[(depth * self.len() + on) * self.width + off / 64] >> (off % 64) & 1 == 1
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

#[inline(always)]
fn unite<const WIDTH: usize>(row: &mut [u64; WIDTH], other: &[u64; WIDTH]) {
    *row = std::array::from_fn(|word| row[word] | other[word]);
}

#[inline(always)]
fn each_bit(row: &[u64], mut visit: impl FnMut(Id)) {
    for (word, &bits) in row.iter().enumerate() {
        ones(bits).for_each(|bit| visit(64 * word + bit));
    }
}
