//! Cycles: a chain that returns to its start, so that either its on nodes are all true or its off nodes are.

use super::best::BestProofs;
use super::graph::Id;
use super::memory::Chains;
use super::method::Method;
use super::node::{Group, Node};
use super::proof::{Argument, Kind, Proof, Rank};
use crate::board::Digit;
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet, ones};

/// A candidate to seek cycles from, and bounds on the strong links of those that could be of use.
struct Start {
    id: Id,
    fewest: usize,
    most: usize,
}

fn cycle_rank(method: Method, start: Candidate, complexity: usize) -> Rank {
    Rank { rating: method.cycle_rating(complexity), complexity, kind: Kind::of_pass(method), order: (start, 0) }
}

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
    /// Offers the cycles of a pass that remove any of `suspects`. Most cycles remove nothing, so `reach` first picks
    /// the starts of those that may.
    pub(super) fn cycles(&mut self, position: &Position, method: Method, suspects: &CandidateSet) {
        let (graph, mut starts) = (&self.reach.graph, Vec::new());
        for digit in Digit::all().filter(|&digit| !suspects[digit].is_empty()) {
            let linked = graph.with_digit(digit).map(|id| (graph.candidate(id).cell, graph.has_partner(id)));
            let linked = linked.fold(CellSet::EMPTY, |cells, (cell, is_linked)| {
                cells | CellSet(CellSet::from(cell).0 * u128::from(is_linked))
            });
            // A cycle removes what sees two of its candidates, one on and one off. One of them is true.
            let maybe_true = linked & position.solution.as_ref().map_or(CellSet::ALL, |solution| solution[digit]);
            for one in maybe_true & suspects[digit].seen_by_any() {
                let near = suspects[digit] & CellSet::peers(one);
                for other in (linked & near.seen_by_any()) - (maybe_true - CellSet::before(one)) {
                    let pair = [one, other].map(|cell| Candidate { cell, digit });
                    self.add_starts(&mut starts, method, pair, near & CellSet::peers(other));
                }
            }
        }
        starts.sort_unstable_by_key(|start| (start.fewest, self.reach.graph.candidate(start.id)));
        for start in starts {
            if self.best.could_keep(cycle_rank(method, self.reach.graph.candidate(start.id), 2 * start.fewest)) {
                self.cycles_from(position, method, start);
            }
        }
    }

    /// If two candidates of a digit lie on a loop that would be wanted for removing it from `victims`, adds the
    /// candidates that may lie on that loop too.
    fn add_starts(&self, starts: &mut Vec<Start>, method: Method, pair: [Candidate; 2], victims: CellSet) {
        let (reach, graph, digit) = (&self.reach, &self.reach.graph, pair[0].digit);
        let [Some(one), Some(other)] = pair.map(|candidate| graph.id(candidate)) else { return };
        let Some(out) = reach.distance(one, other) else { return };
        let Some(back) = reach.distance_to_on(other, one) else { return };
        let is_wanted = |&links: &usize| {
            let (rating, victim) = (method.cycle_rating(2 * links), |cell| Node::off(Candidate { cell, digit }));
            victims.into_iter().any(|cell| self.best.wants(Some(victim(cell)), rating, 2 * links))
        };
        let most =
            if is_wanted(&graph.len()) { Some(graph.len()) } else { (out + back..).take_while(is_wanted).last() };
        let Some(most) = most else { return };
        for [on, off] in [[one, other], [other, one]] {
            reach.each_between(off, on, |id| {
                let round_trip = || Some(reach.distance_to_forced(on, id)? + reach.distance_to_forced(id, on)?);
                let links = if id == on { Some(0) } else { round_trip() };
                let Some(fewest) = links.map(|links| links.max(out + back)).filter(|&links| links <= most) else {
                    return;
                };
                match starts.iter_mut().find(|known| known.id == id) {
                    Some(known) => (known.fewest, known.most) = (known.fewest.min(fewest), known.most.max(most)),
                    None => starts.push(Start { id, fewest, most }),
                }
            });
        }
    }

    /// The scale's own search: breadth first, visiting an on node once but an off node from every on node.
    /// Leaving out the nodes that cannot get back within `most` strong links changes nothing for the others.
    fn cycles_from(&mut self, position: &Position, method: Method, Start { id: start, most, .. }: Start) {
        let (reach, graph, links) = (&self.reach, &self.reach.graph, method.links());
        let leads_back = |on, links: usize| links > 0 && reach.turns_on((links - 1).min(reach.depth()), on, start);
        let first = graph.candidate(start);
        let mut hops = Vec::with_capacity(32);
        hops.push(Hop { from: 0, off: first, group: Group::Cell, on: first, length: 0 });
        // A true candidate turns on no false one. So from a false start, only true ones go off on the way back to it.
        let truths = position.solution.as_ref().filter(|solution| !solution.contains(first));
        let (mut visited, mut from) = (CandidateSet::from_iter([first]), 0);
        while let Some(&Hop { on, length, .. }) =
            hops.get(from).filter(|hop| self.best.wants_length(method, hop.length + 2))
        {
            let rivals = links.rivals(&position.masks, on);
            for off in rivals.filter(|&off| truths.is_none_or(|truths| truths.contains(off))) {
                let Some(partners) = graph.id(off).map(|id| graph.entries[id].partners) else { continue };
                let strong =
                    (0..4).fold(0, |strong, nth| strong | u8::from(Id::from(partners[nth]) < graph.len()) << nth);
                for (nth, id) in ones(strong).map(|nth| (nth, Id::from(partners[nth]))) {
                    let hop =
                        Hop { from, off, group: Group::nth_of(off, nth), on: graph.candidate(id), length: length + 2 };
                    if id == start && hop.length >= 4 {
                        close(&mut self.best, position, method, &hops, hop);
                    } else if leads_back(id, most - hop.length / 2) && !visited.contains(hop.on) {
                        visited.insert(hop.on);
                        hops.push(hop);
                    }
                }
            }
            from += 1;
        }
    }
}

/// Offers the cycle that `last` closes. On this scale it removes nothing from its own cells.
fn close(best: &mut BestProofs, position: &Position, method: Method, hops: &[Hop], last: Hop) {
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
    let rank = cycle_rank(method, last.on, last.length);
    if !removals.iter().any(|victim| best.wants(Some(Node::off(victim)), rank.rating, rank.complexity)) {
        return;
    }
    let both =
        |hop: &Hop| [(Node::on(hop.on), hop.group), (Node::off(hop.off), Group::between(hops[hop.from].on, hop.off))];
    let mut nodes: Vec<_> = backwards.flat_map(both).collect();
    nodes.reverse();
    best.offer(Proof { method, rank, argument: Argument::Cycle { nodes, removals: Box::new(removals) } });
}
