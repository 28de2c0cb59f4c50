//! Chains inside chains.

use super::lemmas::{self, Nested};
use super::memory::Chains;
use super::method::Family;
use super::proof::{Argument, Cases, Proof};
use super::trail::{Cause, Lemma, Trail};
use crate::board::DigitSet;
use crate::logic::finding::Effect;
use crate::logic::position::Position;
use crate::logic::sets::CandidateSet;
use crate::solve::Interrupt;
use std::sync::{Mutex, PoisonError};

/// The memory of the searches that are nested in others: as much as there have been threads at work at once.
struct NestedSearches {
    idle: Mutex<Vec<Chains>>,
    interrupt: Interrupt,
}

impl Nested for NestedSearches {
    fn extend(&self, trail: &mut Trail, family: Family, copy: &Position, gone: CandidateSet) {
        if self.interrupt.is_raised() {
            return;
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut inner = idle().pop().unwrap_or_else(|| Chains::new(self.interrupt.clone()));
        for proof in inner.find_all(copy, family) {
            let removals = match proof.effect() {
                Effect::Place(on) => copy.among(on.cell.into(), DigitSet::ALL - on.digit.into()),
                Effect::Remove(removals) => removals,
            };
            lemmas::add(trail, removals, || {
                let (gaps, fingerprint) = inner.footprint(copy, &proof);
                let (technique, complexity) = (proof.technique(), proof.rank.complexity);
                Lemma { technique, parents: gaps & gone, complexity, fingerprint }
            });
        }
        idle().push(inner);
    }
}

impl Default for Chains {
    fn default() -> Self {
        Self::new(Interrupt::default())
    }
}

impl Chains {
    /// No nested search starts once `interrupt` is raised.
    pub fn new(interrupt: Interrupt) -> Self {
        Self::nesting(Box::new(NestedSearches { idle: Mutex::default(), interrupt }))
    }

    /// The groups that force the on nodes of a proof, and a hash of the nodes of each of its chains.
    fn footprint(&mut self, position: &Position, proof: &Proof) -> (CandidateSet, u64) {
        let (mut groups, mut fingerprint) = (CandidateSet::EMPTY, 0);
        match &proof.argument {
            // A cycle holds in both directions, so each of its links forces a node.
            Argument::Cycle { nodes, .. } => nodes.iter().for_each(|&(node, group)| {
                group.add_to(&mut groups, node.candidate);
                fingerprint = scramble(fingerprint ^ node.index() as u64);
            }),
            Argument::Cases { cases: Cases::Group(first, group), .. } => group.add_to(&mut groups, *first),
            _ => {}
        }
        for end in self.trails.ends(position, proof) {
            let trail = &self.trails[end.trail];
            trail.each_ancestor(end.place, |place| {
                let fact = trail.facts[place];
                if let Cause::Last(group) = fact.cause {
                    group.add_to(&mut groups, fact.node.candidate);
                }
                fingerprint = fingerprint.wrapping_add(scramble(fact.node.index() as u64));
            });
            fingerprint = scramble(fingerprint);
        }
        (groups, fingerprint)
    }
}

fn scramble(value: u64) -> u64 {
    let product = u128::from(value ^ 0xa076_1d64_78bd_642f).pow(2);
    product as u64 ^ (product >> 64) as u64
}
