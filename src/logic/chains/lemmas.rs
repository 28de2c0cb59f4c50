//! What the higher levels try when an assumption's links run dry: patterns, and then whole families of chains.

use super::method::Family;
use super::node::Node;
use super::trail::{Cause, Fact, Lemma, Trail};
use crate::logic::families::subsets::Subset;
use crate::logic::families::{fish, intersections, subsets};
use crate::logic::position::{Changes, Masks, Position};
use crate::logic::sets::CandidateSet;
use crate::logic::technique::Technique;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Looks for one kind of pattern in a working copy, and offers each that removes something, in scan order.
type Rule = fn(&Position, Changes, Offer);
/// Takes a pattern's technique, its removals, and the candidates whose absence makes it.
type Offer<'a> = &'a mut dyn FnMut(Technique, CandidateSet, CandidateSet);

const RULES: [Rule; 4] = [
    |copy, changes, offer| {
        let mut found = Vec::new();
        intersections::for_each(copy, changes.digits, |intersection| found.push(intersection));
        found.sort_unstable();
        found.iter().for_each(|found| offer(found.technique(), found.removals(copy), found.gaps()));
    },
    |copy, changes, offer| _ = subsets::scan_hidden(copy, changes, 2, 4, |pair| offer_pair(copy, pair, offer)),
    |copy, changes, offer| _ = subsets::scan_naked(copy, changes, 2, |pair| offer_pair(copy, pair, offer)),
    |copy, changes, offer| {
        let mut found = Vec::new();
        fish::for_each(copy, changes.digits, 2, |fish| found.push(fish));
        found.sort_unstable();
        found.iter().for_each(|found| offer(found.technique(), found.removals(copy), found.gaps()));
    },
];

fn offer_pair(copy: &Position, pair: Subset, offer: Offer) -> Option<()> {
    if pair.is_useful(copy) {
        offer(pair.technique(), pair.removals(copy), pair.gaps());
    }
    None
}

/// Runs a family of chains inside an assumption. Such a search makes assumptions of its own, which may run others.
pub trait Nested: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Adds to `trail` all that `family` removes from `copy`, which has lost the candidates `gone` to the assumption.
    fn extend(&self, trail: &mut Trail, family: Family, copy: &Position, gone: CandidateSet);
}

/// The search for lemmas under one assumption.
pub struct Lemmas<'a> {
    position: &'a Position,
    /// The position, less what the assumption has turned off.
    copy: Position,
    /// For each rule, what has changed since it last looked. The position itself holds none of the patterns.
    unseen: [Changes; RULES.len()],
}

impl<'a> Lemmas<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self { position, copy: position.clone(), unseen: Default::default() }
    }

    /// Adds to `trail` all that the first fruitful rule or family removes from the working copy, if any does.
    pub fn extend(&mut self, trail: &mut Trail, masks: &Masks, nested: &dyn Nested) -> bool {
        let changes = Changes::from(&(self.copy.candidates & trail.known.off));
        self.unseen.iter_mut().for_each(|unseen| unseen.add(changes));
        (self.copy.candidates, self.copy.masks) = (self.copy.candidates - trail.known.off, *masks);
        let (gone, facts) = (self.position.candidates - self.copy.candidates, trail.facts.len());
        for (rule, unseen) in RULES.iter().zip(&mut self.unseen) {
            rule(&self.copy, std::mem::take(unseen), &mut |technique, removals, gaps| {
                add(trail, removals, || Lemma { technique, parents: gaps & gone, complexity: 0, fingerprint: 0 });
            });
            if trail.facts.len() > facts {
                return true;
            }
        }
        self.copy.count_candidates();
        self.copy.solution = self.copy.solution.filter(|&solution| (solution & gone).is_empty());
        trail.method.nested().iter().any(|&family| {
            nested.extend(trail, family, &self.copy, gone);
            trail.facts.len() > facts
        })
    }
}

/// Turns off those of `removals` that are not yet, unless the lemma owes nothing to the assumption.
pub fn add(trail: &mut Trail, removals: CandidateSet, lemma: impl FnOnce() -> Lemma) {
    let fresh = removals - trail.known.off;
    if let Some(lemma) = (!fresh.is_empty()).then(lemma).filter(|lemma| !lemma.parents.is_empty()) {
        let cause = Cause::Lemma(trail.lemmas.len() as u16);
        trail.lemmas.push(lemma);
        fresh.iter().for_each(|candidate| trail.record(Fact { node: Node::off(candidate), cause, depth: 1 }));
    }
}
