//! Forcing chains: one chain leads from an assumption to its opposite. They compete with the cycles.

use super::memory::Chains;
use super::method::Method;
use super::node::Node;
use super::proof::{Argument, Kind, Proof, Rank};
use super::reach::Rows;
use super::sieve;
use crate::board::{Digit, DigitSet};
use crate::logic::position::Position;
use crate::logic::sets::{CandidateSet, CellSet};

impl Chains {
    pub(super) fn simple_chains(&mut self, position: &Position) {
        // When every step is wanted, the mixed pass goes first, to show where the others need not look.
        let (candidates, mixed_first) = (position.undecided(), self.best.keeps_all());
        let mut suspects = CandidateSet::from_fn(|digit| position.doubtful(digit));
        if mixed_first {
            suspects = self.pass(position, Method::Mixed, &candidates).unwrap_or(suspects);
        }
        for digit in Digit::all().filter(|&digit| !suspects[digit].is_empty()) {
            let places = candidates[digit];
            if places != self.chainless[digit] && self.x_pass(position, places, digit) {
                self.chainless[digit] = places;
            }
        }
        self.y_pass(position, &suspects);
        if !mixed_first {
            self.pass(position, Method::Mixed, &candidates);
        }
    }

    /// Offers the steps among `candidates`, as deep as `best` wants. If that is to the end, gives all that is refuted.
    fn pass(&mut self, position: &Position, method: Method, candidates: &CandidateSet) -> Option<CandidateSet> {
        if !self.best.wants_length(method, 4) {
            return None;
        }
        let is_exhausted = self.explore(method, candidates);
        // Whatever a cycle removes, a forcing chain removes too, over no more strong links.
        let mut refuted = CandidateSet::EMPTY;
        self.reach.each_refuted(|id| refuted.insert(self.reach.graph.candidate(id)));
        self.cycles(position, method, &refuted);
        is_exhausted.then_some(refuted)
    }

    /// Offers the steps on the places of one digit. True if it is sure that there are none.
    fn x_pass(&mut self, position: &Position, places: CellSet, digit: Digit) -> bool {
        if position.solution.as_ref().is_some_and(|solution| !sieve::has_x_chain(places, solution[digit])) {
            return true;
        }
        let refuted = self.pass(position, Method::X, &CandidateSet::product(places, digit.into()));
        refuted.is_some_and(|refuted| refuted.is_empty())
    }

    /// Offers the cycles of cells with two candidates that remove any of `suspects`.
    fn y_pass(&mut self, position: &Position, suspects: &CandidateSet) {
        if suspects.is_empty() || !self.best.wants_length(Method::Y, 4) {
            return;
        }
        let candidates = position.among(sieve::cells_of_y_cycles(position), DigitSet::ALL);
        let suspects = CandidateSet::from_fn(|digit| suspects[digit] & candidates[digit].seen_by_several());
        let [searched, searched_for] = &self.cycleless;
        if suspects.is_empty() || (candidates == *searched && (suspects - *searched_for).is_empty()) {
            return;
        }
        self.explore(Method::Y, &candidates);
        self.cycles(position, Method::Y, &suspects);
        // With no step to beat, none was passed over.
        if self.best.is_empty() {
            self.cycleless = [candidates, suspects];
        }
    }

    /// Takes `reach` as deep as `best` wants, offering the forcing chains on the way. True if it got to the end.
    fn explore(&mut self, method: Method, candidates: &CandidateSet) -> bool {
        self.reach.start(candidates, method.links(), Rows::Linked);
        while self.best.wants_length(method, 2 * self.reach.depth() + 4) {
            if method != Method::Y {
                self.forcing_chains(method);
            }
            if !self.reach.deepen() {
                return true;
            }
        }
        false
    }

    /// Offers the chains that have one strong link more than the depth reached.
    fn forcing_chains(&mut self, method: Method) {
        let (reach, depth) = (&self.reach, self.reach.depth());
        let complexity = 2 * depth + 4;
        let (rating, kind) = (method.chain_rating(complexity), Kind::of_pass(method));
        let mut offer = |conclusion: Node| {
            if self.best.wants(Some(conclusion), rating, complexity) {
                // From each candidate the scale seeks cycles, then a chain from on, then one from off.
                let rank =
                    Rank { rating, complexity, kind, order: (conclusion.candidate, 1 + usize::from(conclusion.is_on)) };
                self.best.offer(Proof { method, rank, argument: Argument::Refutation { conclusion } });
            }
        };
        reach.each_refuted(|refuted| {
            offer(Node::off(reach.graph.candidate(refuted)));
            // The same loop of links, entered one node earlier, leads from a partner being off to its being on.
            for partner in reach.graph.partners(refuted) {
                if reach.turns_on(depth, refuted, partner) {
                    offer(Node::on(reach.graph.candidate(partner)));
                }
            }
        });
    }
}
