//! Every static chain at once, as a matrix of bits.
//!
//! At depth `k`, row `s` has bit `t` if "`s` is on" leads to "`t` is off" over at most `k` strong links, which is a
//! chain of at most `2k + 2` nodes. A row at the next depth gathers, for each rival of `s`, the rows of the
//! candidates that the rival's going off turns on. Only a candidate with a strong link can lie inside a chain, so
//! the others need no row.

use super::bits::{Bits, MAX_STRIPS, vectorised};
use super::graph::{GROUPS, Graph, Id};
use super::node::Links;
use crate::logic::sets::CandidateSet;

/// Which candidates get a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    Linked,
    All,
}

#[derive(Default)]
pub struct Reach {
    pub graph: Graph,
    /// The candidates that have a row.
    owners: Vec<u16>,
    /// For each of those, and each of its groups: the nearest owner before it, and after it; or no one.
    neighbours: Vec<[[u16; 4]; 2]>,
    /// For each depth and each strip, a place for each candidate's row, and an empty row for no one.
    rows: Vec<Bits>,
    /// For each strip and each owner, what is off if it is off, one strong link deeper than the rows.
    sequels: Vec<Bits>,
    /// During a sweep, for each owner and each of its groups: the sequels of the members up to itself.
    passed: Vec<[Bits; 4]>,
    /// The candidates that turn themselves off, one strong link deeper than the rows.
    refuted: [Bits; MAX_STRIPS],
    depth: usize,
    /// The depths at which nothing was refuted yet, not counting the one reached.
    barren_depths: usize,
}

impl Reach {
    /// Starts at depth 0, among `candidates` alone. No strong link may lead out of them.
    pub fn start(&mut self, candidates: &CandidateSet, links: Links, rows: Rows) {
        (self.depth, self.barren_depths, self.refuted) = (0, 0, Default::default());
        vectorised!({
            self.graph.number(candidates, links);
            self.choose_owners(rows);
            for strip in 0..self.graph.strips() {
                self.first_rows(strip);
                self.look_ahead(strip);
            }
        })
    }

    /// Goes one strong link deeper, and says whether that reached anything new.
    pub fn deepen(&mut self) -> bool {
        self.depth += 1;
        self.barren_depths += usize::from(self.refuted.iter().all(|refuted| refuted.is_empty()));
        vectorised!({
            let mut has_grown = false;
            for strip in 0..self.graph.strips() {
                has_grown |= self.next_rows(strip);
                self.look_ahead(strip);
            }
            has_grown
        })
    }

    #[inline(always)]
    fn choose_owners(&mut self, rows: Rows) {
        let (no_one, mut count) = (self.graph.len(), 0);
        self.owners.resize(no_one, 0);
        for id in 0..no_one {
            self.owners[count] = id as u16;
            count += usize::from((rows == Rows::All) | self.graph.has_partner(id));
        }
        self.owners.truncate(count);
        grow(&mut self.neighbours, no_one + 1);
        grow(&mut self.passed, no_one + 1);
        grow(&mut self.sequels, no_one * self.graph.strips());
        self.passed[no_one] = Default::default();
        let (mut latest, neighbours) = ([no_one as u16; GROUPS], &mut self.neighbours[..]);
        for &id in &self.owners {
            for (nth, &group) in self.graph.entries[Id::from(id)].groups.iter().enumerate() {
                let before = std::mem::replace(&mut latest[usize::from(group)], id);
                let [to_earlier, to_later] = &mut neighbours[Id::from(id)];
                (to_earlier[nth], to_later[nth]) = (before, no_one as u16);
                neighbours[Id::from(before)][1][nth] = id;
            }
        }
    }

    /// Where in `rows` a strip starts.
    #[inline(always)]
    fn offset(&self, depth: usize, strip: usize) -> usize {
        (depth * self.graph.strips() + strip) * (self.graph.len() + 1)
    }

    /// Makes room for a strip at the depth reached, and says where.
    #[inline(always)]
    fn add_strip(&mut self, strip: usize) -> usize {
        let (start, no_one) = (self.offset(self.depth, strip), self.graph.len());
        grow(&mut self.rows, start + no_one + 1);
        self.rows[start + no_one] = Bits::EMPTY;
        start
    }

    #[inline(always)]
    fn first_rows(&mut self, strip: usize) {
        let (start, mut members) = (self.add_strip(strip), [Bits::EMPTY; GROUPS]);
        let (entries, rows) = (&self.graph.entries[..], &mut self.rows[start..]);
        for id in self.graph.in_strip(strip) {
            entries[id].groups.iter().for_each(|&group| members[usize::from(group)].insert(id));
        }
        for id in self.owners.iter().map(|&id| Id::from(id)) {
            rows[id] = union(&members, entries[id].groups);
            if id / Bits::LEN == strip {
                rows[id].remove(id);
            }
        }
    }

    /// Adds to each row the sequels of its rivals: of those before it in one sweep, and after it in another.
    #[inline(always)]
    fn next_rows(&mut self, strip: usize) -> bool {
        let (start, previous, len) = (self.add_strip(strip), self.offset(self.depth - 1, strip), self.graph.len());
        let (before, after) = self.rows.split_at_mut(start);
        let (before, after, sequels) =
            (&before[previous..][..len], &mut after[..len], &self.sequels[strip * len..][..len]);
        let (neighbours, passed) = (&self.neighbours[..len], &mut self.passed[..=len]);
        for id in self.owners.iter().map(|&id| Id::from(id)) {
            after[id] = before[id] | pass_on(passed, id, neighbours[id][0], sequels[id]);
        }
        let mut fresh = Bits::EMPTY;
        for id in self.owners.iter().rev().map(|&id| Id::from(id)) {
            after[id] |= pass_on(passed, id, neighbours[id][1], sequels[id]);
            fresh |= after[id] - before[id];
        }
        !fresh.is_empty()
    }

    /// Finds the sequels. A candidate refutes itself if it is in the sequel of one of its rivals.
    #[inline(always)]
    fn look_ahead(&mut self, strip: usize) {
        let (len, entries, mut refuted) = (self.graph.len(), &self.graph.entries[..], Bits::EMPTY);
        let (rivals, rows) =
            (&self.rows[self.offset(0, strip)..][..len], &self.rows[self.offset(self.depth, strip)..][..=len]);
        let sequels = &mut self.sequels[strip * len..][..len];
        for id in self.owners.iter().map(|&id| Id::from(id)) {
            sequels[id] = union(rows, entries[id].partners);
            refuted |= sequels[id] & rivals[id];
        }
        self.refuted[strip] = refuted;
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// No candidate turns itself off over fewer strong links.
    pub fn shortest_refutation(&self) -> usize {
        self.barren_depths + 1
    }

    /// Visits the candidates that turn themselves off over at most `depth + 1` strong links.
    pub fn each_refuted(&self, mut visit: impl FnMut(Id)) {
        (0..self.graph.strips()).for_each(|strip| self.refuted[strip].for_each(strip, &mut visit));
    }

    /// Whether `on`, which has a row, turns `off` off over at most `depth` strong links.
    pub fn turns_off(&self, depth: usize, on: Id, off: Id) -> bool {
        self.rows[self.offset(depth, off / Bits::LEN) + on].contains(off)
    }

    /// Whether `on` turns `forced` on, over at most `depth + 1` strong links. It works both ways: whatever turns a
    /// candidate off is turned off by it.
    pub fn turns_on(&self, depth: usize, on: Id, forced: Id) -> bool {
        let partners = self.graph.entries[forced].partners;
        partners.into_iter().fold(false, |any, partner| any | self.turns_off(depth, partner.into(), on))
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
                Some(2 + self.graph.partners(on).filter_map(|last| self.distance(first, last)).min()?)
            }
        };
        self.graph.partners(off).filter_map(via).min()
    }

    /// A lower bound on the complexity of anything that each of `assumed`, being on, leads to; if anything does.
    pub fn least_complexity(&self, assumed: &[u16]) -> Option<usize> {
        let mut least = None;
        for strip in 0..self.graph.strips() {
            let rows = &self.rows[self.offset(self.depth, strip)..];
            assumed.iter().fold(Bits::ALL, |common, &on| common & rows[Id::from(on)]).for_each(strip, |off| {
                // A shared on node would turn its rivals off, one node later.
                let nodes =
                    assumed.iter().filter_map(|&on| self.distance(on.into(), off)).map(|links| 2 * links + 1).sum();
                least = Some(least.map_or(nodes, |least: usize| least.min(nodes)));
            });
        }
        least
    }
}

/// One step of a sweep: the sequels of the rivals of `id` that have been passed.
#[inline(always)]
fn pass_on(passed: &mut [[Bits; 4]], id: Id, neighbours: [u16; 4], sequel: Bits) -> Bits {
    let from = |nth: usize| passed[Id::from(neighbours[nth])][nth];
    let [cell, boxed, row, column] = [from(0), from(1), from(2), from(3)];
    passed[id] = [cell | sequel, boxed | sequel, row | sequel, column | sequel];
    cell | boxed | row | column
}

#[inline(always)]
fn union(rows: &[Bits], [a, b, c, d]: [u16; 4]) -> Bits {
    rows[usize::from(a)] | rows[usize::from(b)] | rows[usize::from(c)] | rows[usize::from(d)]
}

/// Lengthens a buffer whose old content does not matter.
fn grow<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
}
