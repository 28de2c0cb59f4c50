//! Cycles: a chain that returns to its start, so that either its on nodes are all true or its off nodes are.

use super::best::BestProofs;
use super::circuits::{Hop, Turn};
use super::graph::Id;
use super::memory::Chains;
use super::method::Method;
use super::node::{Group, Node};
use super::proof::{Argument, Kind, Proof, Rank};
use crate::board::Digit;
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet};

/// A candidate to seek cycles from, and bounds on the strong links of those that could be of use.
struct Start {
    id: Id,
    fewest: usize,
    most: usize,
}

fn cycle_rank(method: Method, start: Candidate, complexity: usize) -> Rank {
    Rank { rating: method.cycle_rating(complexity), complexity, kind: Kind::of_pass(method), order: (start, 0) }
}

impl Chains {
    /// Offers the cycles of a pass that remove any of `suspects`. Most cycles remove nothing, so `reach` first picks
    /// the starts of those that may.
    pub(super) fn cycles(&mut self, position: &Position, method: Method, suspects: &CandidateSet) {
        let mut starts = Vec::new();
        self.circuits.forget();
        for digit in Digit::all().filter(|&digit| !suspects[digit].is_empty()) {
            let graph = &self.reach.graph;
            let if_linked = |id| CellSet::from(graph.candidate(id).cell).only_if(graph.has_partner(id));
            let linked = graph.with_digit(digit).fold(CellSet::EMPTY, |cells, id| cells | if_linked(id));
            // A cycle removes what sees two of its candidates, one on and one off. One of them is true.
            let maybe_true = linked & position.maybe_true(digit);
            for one in maybe_true & suspects[digit].seen_by_any() {
                let near = suspects[digit] & CellSet::peers(one);
                for other in (linked & near.seen_by_any()) - (maybe_true - CellSet::before(one)) {
                    let pair = [one, other].map(|cell| Candidate { cell, digit });
                    self.add_starts(position, &mut starts, method, pair, near & CellSet::peers(other));
                }
            }
        }
        starts.sort_unstable_by_key(|start| (start.fewest, self.reach.graph.candidate(start.id)));
        for start in starts {
            if self.best.could_keep(cycle_rank(method, self.reach.graph.candidate(start.id), 2 * start.fewest)) {
                self.circuits.search(position, &self.reach, method.links(), start.id, start.most);
                for &last in &self.circuits.returns {
                    close(&mut self.best, position, method, &self.circuits.hops, last);
                }
            }
        }
    }

    /// If two candidates of a digit lie on a loop that would be wanted for removing it from `victims`, adds the
    /// candidates that may lie on that loop too.
    fn add_starts(
        &mut self,
        position: &Position,
        starts: &mut Vec<Start>,
        method: Method,
        pair: [Candidate; 2],
        victims: CellSet,
    ) {
        let (reach, graph, digit) = (&self.reach, &self.reach.graph, pair[0].digit);
        let [Some(one), Some(other)] = pair.map(|candidate| graph.id(candidate)) else { return };
        let Some(out) = reach.distance(one, other) else { return };
        let is_wanted = |&links: &usize| {
            let (rating, victim) = (method.cycle_rating(2 * links), |cell| Node::off(Candidate { cell, digit }));
            victims.into_iter().any(|cell| self.best.wants(Some(victim(cell)), rating, 2 * links))
        };
        // The way back refutes the victims. Only in the pass on cells may they lie outside the graph.
        if method != Method::Y && !is_wanted(&(out + reach.shortest_refutation())) {
            return;
        }
        let Some(back) = reach.distance_to_on(other, one) else { return };
        let most =
            if is_wanted(&graph.len()) { Some(graph.len()) } else { (out + back..).take_while(is_wanted).last() };
        let Some(most) = most else { return };
        for [on, off] in [[one, other], [other, one]] {
            self.circuits.search(position, reach, method.links(), on, most);
            for (id, links) in self.circuits.hops.iter().map(|hop| (Id::from(hop.turn.id), hop.links)) {
                if reach.turns_off(reach.depth(), off, id) {
                    let fewest = (out + back).max(links + 1);
                    match starts.iter_mut().find(|known| known.id == id) {
                        Some(known) => (known.fewest, known.most) = (known.fewest.min(fewest), known.most.max(most)),
                        None => starts.push(Start { id, fewest, most }),
                    }
                }
            }
        }
    }
}

/// Offers the cycle that `last` closes. On this scale it removes nothing from its own cells.
fn close(best: &mut BestProofs, position: &Position, method: Method, hops: &[Hop], last: Hop) {
    let backwards = std::iter::successors(Some(&last), |hop| (hop.from != 0).then(|| &hops[hop.from]));
    if backwards.clone().skip(1).any(|hop| hop.turn.off == last.turn.off) {
        return;
    }
    let (mut seen_by_on, mut seen_by_off, mut cells) = (CandidateSet::EMPTY, CandidateSet::EMPTY, CellSet::EMPTY);
    for Turn { on, off, .. } in backwards.clone().map(|hop| hop.turn) {
        seen_by_on[on.digit] |= CellSet::peers(on.cell);
        seen_by_off[off.digit] |= CellSet::peers(off.cell);
        cells |= CellSet::from(on.cell) | off.cell.into();
    }
    let removals = CandidateSet::from_fn(|digit| position.candidates[digit] - cells) & seen_by_on & seen_by_off;
    let rank = cycle_rank(method, last.turn.on, 2 * last.links);
    if !removals.iter().any(|victim| best.wants(Some(Node::off(victim)), rank.rating, rank.complexity)) {
        return;
    }
    let both = |&Hop { from, turn: Turn { off, group, on, .. }, .. }: &Hop| {
        [(Node::on(on), group), (Node::off(off), Group::between(hops[from].turn.on, off))]
    };
    let mut nodes: Vec<_> = backwards.flat_map(both).collect();
    nodes.reverse();
    best.offer(Proof { method, rank, argument: Argument::Cycle { nodes, removals: Box::new(removals) } });
}
