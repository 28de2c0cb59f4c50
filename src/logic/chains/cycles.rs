//! Cycles: a chain that returns to its start, so that either its on nodes are all true or its off nodes are.

use super::Chains;
use super::method::Method;
use super::node::{Group, Node};
use super::proof::{Argument, Proof, Rank};
use super::reach::Id;
use super::simple::pass_kind;
use crate::board::Digit;
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use std::ops::ControlFlow::Continue;

/// An on node of the search from one start, and the two links that led to it.
#[derive(Clone, Copy)]
struct Hop {
    /// The place of the on node before it.
    from: usize,
    off: Candidate,
    group: Group,
    on: Candidate,
    /// The nodes from the start to `off`.
    length: usize,
}

impl Chains {
    /// Offers the cycles of a pass. Most remove nothing, so `reach` first picks the starts of those that may.
    pub(super) fn cycles(&mut self, position: &Position, method: Method) {
        let (reach, mut starts) = (&self.reach, CandidateSet::EMPTY);
        let is_linked = |id: &Id| reach.partners(*id).next().is_some();
        for digit in Digit::all() {
            let ids = reach.with_digit(digit);
            for one in ids.clone().filter(is_linked) {
                for other in (ids.start..one).filter(|&other| reach.turns_off(reach.depth(), one, other)) {
                    if self.may_remove(position, method, one, other) {
                        self.add_starts(&mut starts, one, other);
                        self.add_starts(&mut starts, other, one);
                    }
                }
            }
        }
        starts.for_each(|start| self.cycles_from(position, method, start));
    }

    /// Whether two candidates of a digit see a third, and lie on a loop short enough to be wanted for removing it.
    fn may_remove(&self, position: &Position, method: Method, on: Id, off: Id) -> bool {
        let (Candidate { cell, digit }, other) = (self.reach.candidate(on), self.reach.candidate(off).cell);
        let victims = position.doubtful(digit) & CellSet::peers(cell) & CellSet::peers(other);
        if victims.is_empty() {
            return false;
        }
        let links = self.reach.distance_to_on(off, on).and_then(|back| Some(back + self.reach.distance(on, off)?));
        links.is_some_and(|links| {
            let rating = method.cycle_rating(2 * links);
            victims
                .into_iter()
                .any(|cell| self.harvest.wants(Some(Node::off(Candidate { cell, digit })), rating, 2 * links))
        })
    }

    /// Adds the candidates that `on` turns on, and that turn `off` off.
    fn add_starts(&self, starts: &mut CandidateSet, on: Id, off: Id) {
        let (reach, depth) = (&self.reach, self.reach.depth());
        let is_between = |&id: &Id| {
            reach.turns_off(depth, off, id) && reach.partners(id).any(|partner| reach.turns_off(depth, on, partner))
        };
        (0..reach.len()).filter(is_between).for_each(|id| starts.insert(reach.candidate(id)));
    }

    /// The scale's own search: breadth first, visiting an on node once but an off node from every on node.
    fn cycles_from(&mut self, position: &Position, method: Method, start: Candidate) {
        let (links, masks) = (method.links(), &position.masks);
        let mut hops = vec![Hop { from: 0, off: start, group: Group::Cell, on: start, length: 0 }];
        let mut visited = CandidateSet::from_iter([start]);
        let mut from = 0;
        while let Some(&Hop { on, length, .. }) = hops.get(from).filter(|hop| self.wants_length(method, hop.length + 2))
        {
            _ = links.each_rival(masks, on, position.candidates[on.digit], |off| {
                links.each_forced(masks, off, |on, group| {
                    let hop = Hop { from, off, group, on, length: length + 2 };
                    if on == start && hop.length >= 4 {
                        self.close(position, method, &hops, hop);
                    } else if !visited.contains(on) {
                        visited.insert(on);
                        hops.push(hop);
                    }
                    Continue(())
                })
            });
            from += 1;
        }
    }

    /// Offers the cycle that `last` closes. On this scale it removes nothing from its own cells.
    fn close(&mut self, position: &Position, method: Method, hops: &[Hop], last: Hop) {
        let backwards = std::iter::successors(Some(&last), |hop| (hop.from != 0).then(|| &hops[hop.from]));
        if backwards.clone().skip(1).any(|hop| hop.off == last.off) {
            return;
        }
        let (mut seen_by_on, mut seen_by_off, mut cells) = (CandidateSet::EMPTY, CandidateSet::EMPTY, CellSet::EMPTY);
        for Hop { on, off, .. } in backwards.clone() {
            seen_by_on[on.digit] |= CellSet::peers(on.cell);
            seen_by_off[off.digit] |= CellSet::peers(off.cell);
            cells |= CellSet::from(on.cell) | off.cell.into();
        }
        let removals = CandidateSet::from_fn(|digit| position.candidates[digit] - cells) & seen_by_on & seen_by_off;
        let (rating, complexity) = (method.cycle_rating(last.length), last.length);
        if !removals.iter().any(|victim| self.harvest.wants(Some(Node::off(victim)), rating, complexity)) {
            return;
        }
        let both = |hop: &Hop| {
            [(Node::on(hop.on), hop.group), (Node::off(hop.off), Group::between(hops[hop.from].on, hop.off))]
        };
        let mut nodes: Vec<_> = backwards.flat_map(both).collect();
        nodes.reverse();
        let rank = Rank { rating, complexity, kind: pass_kind(method), order: (last.on, 0) };
        self.harvest.offer(Proof { method, rank, argument: Argument::Cycle { nodes, removals: Box::new(removals) } });
    }
}
