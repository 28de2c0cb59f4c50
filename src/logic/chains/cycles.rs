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
use std::cmp::Reverse;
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
        let (reach, mut starts) = (&self.reach, Vec::new());
        for digit in Digit::all() {
            let ids = reach.with_digit(digit);
            for one in ids.clone().filter(|&id| reach.partners(id).next().is_some()) {
                // Of two such candidates one is true, so a known solution leaves only that one to start from.
                let others = match position.solution {
                    Some(solution) if solution.contains(reach.candidate(one)) => ids.clone(),
                    Some(_) => continue,
                    None => ids.start..one,
                };
                for other in reach.turned_off(one, others) {
                    if let Some(links) = self.wanted_links(position, method, one, other) {
                        self.add_starts(&mut starts, links, one, other);
                        self.add_starts(&mut starts, links, other, one);
                    }
                }
            }
        }
        starts.sort_unstable_by_key(|&(start, links)| (start, Reverse(links)));
        starts.dedup_by_key(|&mut (start, _)| start);
        starts.into_iter().for_each(|(start, links)| self.cycles_from(position, method, start, links));
    }

    /// If two candidates of a digit see a third, and lie on a loop that would be wanted for removing it: the most
    /// strong links that such a loop may have.
    fn wanted_links(&self, position: &Position, method: Method, on: Id, off: Id) -> Option<usize> {
        let (Candidate { cell, digit }, other) = (self.reach.candidate(on), self.reach.candidate(off).cell);
        let victims = position.doubtful(digit) & CellSet::peers(cell) & CellSet::peers(other);
        if victims.is_empty() {
            return None;
        }
        let fewest = self.reach.distance_to_on(off, on)? + self.reach.distance(on, off)?;
        let is_wanted = |&links: &usize| {
            let (rating, victim) = (method.cycle_rating(2 * links), |cell| Node::off(Candidate { cell, digit }));
            victims.into_iter().any(|cell| self.harvest.wants(Some(victim(cell)), rating, 2 * links))
        };
        (fewest..=self.reach.len()).take_while(is_wanted).last()
    }

    /// Adds the candidates that `on` turns on and that turn `off` off, within a loop of so many strong links.
    fn add_starts(&self, starts: &mut Vec<(Candidate, usize)>, links: usize, on: Id, off: Id) {
        let reach = &self.reach;
        for id in reach.turned_off(off, 0..reach.len()) {
            let spare = reach.distance(id, off).and_then(|onward| (links - 1).checked_sub(onward));
            if spare.is_some_and(|spare| reach.turns_on(spare.min(reach.depth()), on, id)) {
                starts.push((reach.candidate(id), links));
            }
        }
    }

    /// The scale's own search: breadth first, visiting an on node once but an off node from every on node.
    /// Leaving out the nodes that cannot get back within `most` strong links changes nothing for the others.
    fn cycles_from(&mut self, position: &Position, method: Method, start: Candidate, most: usize) {
        let (links, masks) = (method.links(), &position.masks);
        let mut hops = vec![Hop { from: 0, off: start, group: Group::Cell, on: start, length: 0 }];
        let mut visited = CandidateSet::from_iter([start]);
        let mut from = 0;
        while let Some(&Hop { on, length, .. }) = hops.get(from).filter(|hop| self.wants_length(method, hop.length + 2)) {
            _ = links.each_rival(masks, on, |off| {
                links.each_forced(masks, off, |on, group| {
                    let hop = Hop { from, off, group, on, length: length + 2 };
                    if on == start && hop.length >= 4 {
                        self.close(position, method, &hops, hop);
                    } else if !visited.contains(on) {
                        visited.insert(on);
                        hops.extend(self.leads_back(on, start, most - hop.length / 2).then_some(hop));
                    }
                    Continue(())
                })
            });
            from += 1;
        }
    }

    fn leads_back(&self, on: Candidate, start: Candidate, links: usize) -> bool {
        let (reach, ids) = (&self.reach, self.reach.id(on).zip(self.reach.id(start)));
        links > 0 && ids.is_some_and(|(on, start)| reach.turns_on((links - 1).min(reach.depth()), on, start))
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
