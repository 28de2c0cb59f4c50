//! Nishio, multiple, dynamic and nested chains: an assumption ends in a clash, or all cases share a conclusion.

use super::memory::Chains;
use super::method::Method;
use super::node::{Group, Node, NodeSet};
use super::proof::{Argument, Cases, Kind, Proof, Rank};
use super::propagate::End;
use super::reach::Rows;
use super::trail::Cause;
use crate::board::{Cell, DigitSet, Unit};
use crate::logic::position::Position;
use crate::logic::sets::CellSet;
use crate::logic::units::seats;

/// The most groups whose true cases are followed at once.
const MAX_BATCH: usize = 16;

impl Chains {
    /// Offers the assumptions on `digits` that leave no way to place the rest of their digit.
    pub(super) fn nishio(&mut self, position: &Position, digits: DigitSet) {
        let mut harmless = NodeSet::truths(position).unwrap_or_default();
        for digit in digits.iter() {
            // No assumption fails that holds in some way to place the digit, and such ways are quick to find.
            let places = position.candidates[digit];
            let needed = (0..9).filter(|&row| position.masks.places(Unit::row(row), digit) != 0).count();
            for cell in places {
                if !harmless.on[digit].contains(cell)
                    && let Some(way) = way_through(cell, places, needed)
                {
                    harmless.on[digit] |= way;
                    harmless.off[digit] |= places - way;
                }
            }
        }
        NodeSet::both_ways(position.among(position.bivalue | position.polyvalue, digits)).for_each(|assumption| {
            if !harmless.contains(assumption) {
                let trail = self.refute(position, Method::Nishio, assumption);
                if !self.trails[trail].ends_in_clash {
                    // What follows from a harmless assumption is harmless.
                    self.trails[trail].facts.iter().for_each(|fact| harmless.insert(fact.node));
                }
            }
        });
    }

    /// Follows an assumption, offers its clash if it has one, and gives its trail.
    fn refute(&mut self, position: &Position, method: Method, assumption: Node) -> usize {
        let (trail, conclusion) = (self.trails.follow(position, method, assumption), assumption.opposite());
        let Some(places) = self.trails[trail].clash() else { return trail };
        let clash = places.map(|place| End { trail, place });
        if let Some(complexity) = self.complexity(position, method, conclusion, &clash) {
            let order = (conclusion.candidate, usize::from(conclusion.is_on));
            let rank = Rank { rating: method.chain_rating(complexity), complexity, kind: Kind::Contradiction, order };
            self.best.offer(Proof { method, rank, argument: Argument::Refutation { conclusion } });
        }
        trail
    }

    /// Static chains from every case. `reach` finds how far each gets, so only the promising are traced.
    ///
    /// The scale never tries a unit whose first place for the digit is a cell with two candidates.
    pub(super) fn multiple_chains(&mut self, position: &Position) {
        self.reach.start(&position.undecided(), Method::Multiple.links(), Rows::All);
        while self.reach.deepen() {}
        let mut promising = Vec::new();
        for group in self.reach.graph.groups() {
            if let Some(least) = self.reach.least_complexity(self.reach.graph.members(group)) {
                let cases = self.reach.graph.cases(group);
                promising.extend(position.polyvalue.contains(cases.first().cell).then_some((least, cases)));
            }
        }
        promising.sort_unstable_by_key(|&(least, _)| least);
        for (least, cases) in promising {
            if self.best.wants(None, Method::Multiple.chain_rating(least), least) {
                self.conclusions(position, Method::Multiple, cases);
            }
        }
    }

    /// Plain dynamic chains. `closure` finds where each assumption ends, so only the fruitful are traced.
    pub(super) fn dynamic_chains(&mut self, position: &Position) {
        let (method, candidates) = (Method::Dynamic(0), position.undecided());
        self.closure.follow_all(&candidates);
        NodeSet::both_ways(candidates).for_each(|assumption| {
            if self.closure.clashes(assumption) {
                let trail = self.refute(position, method, assumption);
                self.closure.cut_short(&self.trails[trail]);
            }
        });
        let (closure, graph) = (&self.closure, &self.closure.graph);
        let groups = graph.groups().filter(|&group| closure.may_agree(graph.members(group)));
        let mut promising: Vec<_> = groups.map(|group| graph.cases(group)).collect();
        position.among(position.polyvalue, DigitSet::ALL).for_each(|candidate| {
            promising.extend(closure.may_agree_with_opposite(Node::on(candidate)).then_some(Cases::Double(candidate)));
        });
        promising.into_iter().for_each(|cases| self.conclusions(position, method, cases));
    }

    /// Dynamic chains with patterns or other chains inside them. Following an assumption is then nearly all the work,
    /// and other threads may share it.
    pub(super) fn chains_with_lemmas(&mut self, position: &Position, method: Method) {
        // Outside a pool, asking rayon for its threads would start the global one.
        let may_share = self.shares_work && !method.nested().is_empty() && rayon::current_thread_index().is_some();
        let threads = if may_share { rayon::current_num_threads() } else { 1 };
        let (candidates, truths) = (position.undecided(), NodeSet::truths(position).unwrap_or_default());
        let mut doubtful = Vec::new();
        NodeSet { on: candidates - truths.on, off: candidates - truths.off }.for_each(|node| doubtful.push(node));
        self.trails.follow_all(position, method, &doubtful, threads > 1);
        doubtful.into_iter().for_each(|assumption| _ = self.refute(position, method, assumption));

        let graph = &mut self.closure.graph;
        graph.number(&candidates, method.links());
        let mut all: Vec<_> = graph.groups().map(|group| graph.cases(group)).collect();
        position.among(position.polyvalue, DigitSet::ALL).for_each(|candidate| all.push(Cases::Double(candidate)));
        // A true case never clashes, and so costs the most. It is followed only if the false ones leave any hope, and
        // for a few groups at a time, as each step that is found leaves less.
        while !all.is_empty() {
            let hopeful = std::iter::from_fn(|| all.pop()).filter(|&cases| self.is_hopeful(position, method, cases));
            let batch: Vec<_> = hopeful.take(threads.min(MAX_BATCH)).collect();
            let assumptions: Vec<_> = batch.iter().flat_map(|cases| cases.assumptions(position)).collect();
            self.trails.follow_all(position, method, &assumptions, threads > 1);
            batch.into_iter().for_each(|cases| self.conclusions(position, method, cases));
        }
    }

    /// Whether those of `cases` that have been followed share a node that could still be wanted.
    fn is_hopeful(&mut self, position: &Position, method: Method, cases: Cases) -> bool {
        let (mut common, mut trails, mut count) = (NodeSet::possible(position), [0; 9], 0);
        for trail in cases.assumptions(position).filter_map(|assumption| self.trails.existing(assumption)) {
            common.intersect(&self.trails[trail].known);
            trails[count] = trail;
            count += 1;
        }
        let mut any = false;
        common.for_each(|node| any = any || self.complexity_on(position, method, node, &trails[..count]).is_some());
        any
    }

    /// Offers the nodes that every one of `cases` leads to.
    fn conclusions(&mut self, position: &Position, method: Method, cases: Cases) {
        let (mut common, mut trails, mut count) = (NodeSet::possible(position), [0; 9], 0);
        for assumption in cases.assumptions(position) {
            trails[count] = self.trails.follow(position, method, assumption);
            common.intersect(&self.trails[trails[count]].known);
            count += 1;
            if common.is_empty() {
                return;
            }
        }
        common.for_each(|conclusion| {
            if let Some(complexity) = self.complexity_on(position, method, conclusion, &trails[..count]) {
                let rank = self.rank(method, cases, conclusion, complexity);
                self.best.offer(Proof { method, rank, argument: Argument::Cases { cases, conclusion } });
            }
        });
    }

    /// From one candidate the scale tries box, row, column; on conclusions, then off, as the first case found them.
    fn rank(&self, method: Method, cases: Cases, conclusion: Node, complexity: usize) -> Rank {
        let (kind, first, unit_turn) = match cases {
            Cases::Double(first) => (Kind::Double, first, None),
            Cases::Group(first, Group::Cell) => (Kind::Cell, first, None),
            Cases::Group(first, Group::Unit(unit)) => {
                (Kind::Region, first, seats(first.cell).iter().position(|seat| seat.unit == unit))
            }
        };
        let found = self.trails.existing(Node::on(first)).map_or(0, |trail| self.trails[trail].place(conclusion));
        let turn = (2 * unit_turn.unwrap_or(0) + usize::from(!conclusion.is_on)) * Node::COUNT + found;
        Rank { rating: method.chain_rating(complexity), complexity, kind, order: (first, turn) }
    }

    fn complexity_on(
        &mut self,
        position: &Position,
        method: Method,
        conclusion: Node,
        trails: &[usize],
    ) -> Option<usize> {
        let mut ends = [End { trail: 0, place: 0 }; 9];
        for (end, &trail) in ends.iter_mut().zip(trails) {
            *end = End { trail, place: self.trails[trail].place(conclusion) };
        }
        self.complexity(position, method, conclusion, &ends[..trails.len()])
    }

    /// The complexity of an argument with these ends, unless that is more than `best` wants.
    fn complexity(&mut self, position: &Position, method: Method, conclusion: Node, ends: &[End]) -> Option<usize> {
        let most = self.best.most_complexity(conclusion);
        let depth = |end: &End| usize::from(self.trails[end.trail].facts[end.place].depth);
        // What each end has beyond its depth must come out of this.
        let spare = most.checked_sub(ends.iter().map(depth).sum())?;
        if method.nested().is_empty() {
            let spend = |spare, end: &End| {
                let allowed = spare + depth(end);
                Some(allowed - self.trails[end.trail].size_up_to(position, end.place, allowed)?)
            };
            return Some(most - ends.iter().try_fold(spare, spend)?);
        }
        let wanted = |sum| Some(sum).filter(|&sum| sum <= most);
        let mut sum =
            ends.iter().try_fold(0, |sum, end| wanted(sum + self.trails[end.trail].size(position, end.place)))?;
        let mut counted = Vec::new();
        for end in ends {
            let trail = &self.trails[end.trail];
            trail.each_ancestor(end.place, |place| {
                let Cause::Lemma(lemma) = trail.facts[place].cause else { return };
                let lemma = &trail.lemmas[usize::from(lemma)];
                if !counted.contains(&lemma.fingerprint) {
                    counted.push(lemma.fingerprint);
                    sum += lemma.complexity;
                }
            });
        }
        wanted(sum)
    }
}

/// `needed` of the `places`, with `cell` among them, of which no two see each other.
fn way_through(cell: Cell, places: CellSet, needed: usize) -> Option<CellSet> {
    if needed == 1 {
        return Some(cell.into());
    }
    let rest = places - CellSet::peers(cell) - cell.into();
    let next = rest & CellSet::of(Unit::row(rest.first()?.row()));
    Some(next.into_iter().find_map(|next| way_through(next, rest, needed - 1))? | cell.into())
}
