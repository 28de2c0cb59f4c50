//! Where every dynamic assumption ends, found for all at once.
//!
//! The order in which nodes are found decides a step's complexity, but not which nodes there are, nor whether they
//! clash. So each bit of a row follows one candidate's being on, and only the few that lead to a step need a trail.

use super::bits::{Bits, MAX_STRIPS, vectorised};
use super::graph::{Graph, Id};
use super::method::Method;
use super::node::Node;
use super::trail::Trail;
use crate::logic::sets::CandidateSet;

#[derive(Default)]
pub struct Closure {
    pub graph: Graph,
    /// The members of the groups of each size, one group after another, so that loops run alike for long.
    by_size: [Vec<u16>; 10],
    /// For each candidate, the assumptions of one strip under which it is off, and on.
    states: [Vec<Bits>; 2],
    /// The assumptions that end in a clash.
    clashing: [Bits; MAX_STRIPS],
    /// For each assumption and each strip, the candidates that it turns off, and on.
    known: Vec<[Bits; 2]>,
}

impl Closure {
    /// Follows each of `candidates`, which are all those that have a rival.
    pub fn follow_all(&mut self, candidates: &CandidateSet) {
        vectorised!({
            self.graph.number(candidates, Method::Dynamic(0).links());
            self.by_size.iter_mut().for_each(Vec::clear);
            for members in self.graph.groups().map(|group| self.graph.members(group)) {
                self.by_size[members.len()].extend_from_slice(members);
            }
            self.known.resize(self.graph.len() * self.graph.strips(), Default::default());
            for strip in 0..self.graph.strips() {
                self.propagate(strip);
                self.store(strip);
            }
        })
    }

    #[inline(always)]
    fn propagate(&mut self, strip: usize) {
        for state in &mut self.states {
            state.clear();
            state.resize(self.graph.strips() * Bits::LEN, Bits::EMPTY);
        }
        let [off, on] = &mut self.states;
        let (off, on) = (&mut off[..self.graph.len()], &mut on[..self.graph.len()]);
        self.graph.in_strip(strip).for_each(|id| on[id].insert(id));
        let (mut clashing, mut changed) = (Bits::EMPTY, Bits::ALL);
        while !(changed - clashing).is_empty() {
            changed = Bits::EMPTY;
            for size in 2..=9 {
                for group in self.by_size[size].chunks_exact(size) {
                    let [mut any_left, mut several_left, mut any_on] = [Bits::EMPTY; 3];
                    for id in group.iter().map(|&id| Id::from(id)) {
                        several_left |= any_left - off[id];
                        any_left |= Bits::ALL - off[id];
                        clashing |= any_on & on[id];
                        any_on |= on[id];
                    }
                    clashing |= Bits::ALL - any_left;
                    // A group changes if it has an on node and more left, or just one left that is not on yet.
                    changed |= (any_on & several_left) | (Bits::ALL - any_on - several_left);
                    for id in group.iter().map(|&id| Id::from(id)) {
                        (off[id], on[id]) =
                            (off[id] | (any_on - on[id]), on[id] | (Bits::ALL - off[id] - several_left));
                    }
                }
            }
        }
        self.clashing[strip] = clashing;
    }

    /// Turns the states of the candidates into the sets of the assumptions.
    #[inline(always)]
    fn store(&mut self, strip: usize) {
        let strips = self.graph.strips();
        for (is_on, state) in self.states.iter_mut().enumerate() {
            for (nth, square) in state.as_chunks_mut().0.iter_mut().enumerate() {
                Bits::transpose(square);
                for (id, &row) in self.graph.in_strip(strip).zip(&*square) {
                    self.known[id * strips + nth][is_on] = row;
                }
            }
        }
    }

    /// The candidate whose being on comes to the same as `assumption`. With none, nothing follows from that.
    fn equivalent(&self, assumption: Node) -> Option<Id> {
        let id = self.graph.id(assumption.candidate)?;
        if assumption.is_on { Some(id) } else { self.graph.partners(id).next() }
    }

    fn is_clashing(&self, id: Id) -> bool {
        self.clashing[id / Bits::LEN].contains(id)
    }

    pub fn clashes(&self, assumption: Node) -> bool {
        self.equivalent(assumption).is_some_and(|id| self.is_clashing(id))
    }

    /// Takes over what a trail knew when it stopped at its clash, which does depend on the order.
    pub fn cut_short(&mut self, trail: &Trail) {
        let (graph, assumption) = (&self.graph, trail.facts[0].node);
        let Some(id) = graph.id(assumption.candidate).filter(|_| assumption.is_on) else { return };
        let known = &mut self.known[id * graph.strips()..][..graph.strips()];
        known.fill(Default::default());
        for fact in &trail.facts {
            if let Some(id) = graph.id(fact.node.candidate) {
                known[id / Bits::LEN][usize::from(fact.node.is_on)].insert(id);
            }
        }
    }

    /// Whether some node may follow from each of `assumed` being on. Those that clash must have been cut short.
    pub fn may_agree(&self, assumed: &[u16]) -> bool {
        let strips = self.graph.strips();
        (0..strips).any(|strip| {
            let sets = assumed.iter().map(|&id| self.known[Id::from(id) * strips + strip]);
            let [off, on] = sets.fold([Bits::ALL; 2], |[off, on], known| [off & known[0], on & known[1]]);
            !(off | on).is_empty()
        })
    }

    /// Whether some node may follow both from `on` and from its opposite.
    pub fn may_agree_with_opposite(&self, on: Node) -> bool {
        let Some((id, partner)) = self.equivalent(on).zip(self.equivalent(on.opposite())) else { return false };
        self.is_clashing(partner) || self.may_agree(&[id as u16, partner as u16])
    }
}
