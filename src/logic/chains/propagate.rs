//! Following one assumption, breadth first, in the order that the scale prescribes.

use super::lemmas::{Lemmas, Nested};
use super::method::Method;
use super::node::{Group, Links, Node, first_in_group};
use super::proof::{Argument, Proof};
use super::trail::{Cause, Fact, Trail};
use crate::logic::position::{Masks, Position, slots};
use crate::logic::sets::count;
use rayon::prelude::*;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::{Index, IndexMut};

/// The trails of the assumptions made in one position. Each is followed once, when it is first asked for.
pub struct Trails {
    trails: Vec<Trail>,
    /// How many of `trails` belong to this position; the rest only lend their memory.
    in_use: usize,
    /// Where in `trails` each assumption's trail is.
    places: Vec<Option<u16>>,
    nested: Box<dyn Nested>,
}

/// One end of an argument: a trail, and the place of a fact on it.
#[derive(Clone, Copy)]
pub struct End {
    pub trail: usize,
    pub place: usize,
}

impl Trails {
    pub fn new(nested: Box<dyn Nested>) -> Self {
        Self { trails: Vec::new(), in_use: 0, places: Vec::new(), nested }
    }

    /// To be called when the position changes.
    pub fn forget(&mut self) {
        self.places.resize(Node::COUNT, None);
        self.trails[..self.in_use].iter().for_each(|trail| self.places[trail.facts[0].node.index()] = None);
        self.in_use = 0;
    }

    /// The index of the trail from `assumption`, if it has been followed.
    pub fn existing(&self, assumption: Node) -> Option<usize> {
        self.places[assumption.index()].map(usize::from)
    }

    /// The index of the trail from `assumption`.
    pub fn follow(&mut self, position: &Position, method: Method, assumption: Node) -> usize {
        let index = match self.existing(assumption) {
            Some(index) if self.trails[index].method == method => return index,
            Some(index) => index,
            None => self.add(assumption),
        };
        self.trails[index].restart(method, assumption);
        Propagation::run(position, &mut self.trails[index], &*self.nested);
        index
    }

    /// Follows those of `assumptions` that have no trail yet: if `in_parallel`, on the current rayon pool.
    pub fn follow_all(&mut self, position: &Position, method: Method, assumptions: &[Node], in_parallel: bool) {
        let first = self.in_use;
        for &assumption in assumptions {
            if self.existing(assumption).is_none() {
                let index = self.add(assumption);
                self.trails[index].restart(method, assumption);
            }
        }
        let (trails, run) = (&mut self.trails[first..self.in_use], |trail: &mut Trail| {
            Propagation::run(position, trail, &*self.nested)
        });
        if in_parallel {
            trails.par_iter_mut().with_max_len(1).for_each(run);
        } else {
            trails.iter_mut().for_each(run);
        }
    }

    fn add(&mut self, assumption: Node) -> usize {
        if self.in_use == self.trails.len() {
            self.trails.push(Trail::default());
        }
        self.places[assumption.index()] = Some(self.in_use as u16);
        self.in_use += 1;
        self.in_use - 1
    }

    /// The ends of the chains of a proof that was found in `position`, measured. A cycle has none.
    pub fn ends(&mut self, position: &Position, proof: &Proof) -> Vec<End> {
        let ends = match proof.argument {
            Argument::Refutation { conclusion } => {
                let trail = self.follow(position, proof.method, conclusion.opposite());
                // A simple chain clashes with its own start, which is no second end.
                let places = self[trail].clash().into_iter().flatten().skip(usize::from(proof.method.is_simple()));
                places.map(|place| End { trail, place }).collect()
            }
            Argument::Cases { cases, conclusion } => {
                let end = |assumption| {
                    let trail = self.follow(position, proof.method, assumption);
                    End { trail, place: self[trail].place(conclusion) }
                };
                cases.assumptions(position).map(end).collect()
            }
            Argument::Cycle { .. } => Vec::new(),
        };
        ends.iter().for_each(|end| self.trails[end.trail].measure(position, end.place));
        ends
    }
}

impl Index<usize> for Trails {
    type Output = Trail;
    fn index(&self, index: usize) -> &Trail {
        &self.trails[index]
    }
}

impl IndexMut<usize> for Trails {
    fn index_mut(&mut self, index: usize) -> &mut Trail {
        &mut self.trails[index]
    }
}

const FULL: u16 = 0o777;

/// A search under way. Its methods break at a clash.
struct Propagation<'a> {
    position: &'a Position,
    trail: &'a mut Trail,
    /// The working copy. A dynamic search deletes a candidate from it when its off node is served, not before.
    masks: Masks,
    /// The candidates that are not known to be off.
    open: Masks,
    /// Full for the groups that can force nothing: they have an on node already, or their links are not allowed.
    closed: Masks,
    links: Links,
    /// The off nodes among the facts before this place have been served.
    served: usize,
}

impl<'a> Propagation<'a> {
    /// Takes a trail that holds only its assumption to its end.
    fn run(position: &'a Position, trail: &'a mut Trail, nested: &dyn Nested) {
        let (masks, links) = (position.masks, trail.method.links());
        let unless = |is_allowed| if is_allowed { 0 } else { FULL };
        let closed = Masks::uniform(unless(links.in_cells), unless(links.strong_in_units));
        let mut propagation = Self { position, trail, masks, open: masks, closed, links, served: 0 };
        propagation.trail.ends_in_clash = propagation.follow(nested).is_break();
    }

    fn follow(&mut self, nested: &dyn Nested) -> ControlFlow<()> {
        match self.trail.facts[0].node {
            Node { is_on: true, .. } => self.serve_on(self.trail.facts[0])?,
            Node { candidate, is_on: false } => self.open.toggle(candidate),
        }
        self.serve_all()?;
        if let Method::Dynamic(1..) = self.trail.method {
            let mut lemmas = Lemmas::new(self.position);
            while lemmas.extend(self.trail, &self.masks, nested) {
                self.trail.facts[self.served..].iter().for_each(|fact| self.open.toggle(fact.node.candidate));
                self.serve_all()?;
            }
        }
        Continue(())
    }

    /// Serves the off nodes in turn, each followed at once by the on nodes that it forces.
    fn serve_all(&mut self) -> ControlFlow<()> {
        let is_dynamic = self.trail.method.is_dynamic();
        while let Some(&fact) = self.trail.facts.get(self.served) {
            self.served += 1;
            if fact.node.is_on {
                continue;
            }
            let (off, first_forced) = (fact.node.candidate, self.trail.facts.len());
            for (nth, &slot) in slots(off).iter().enumerate() {
                let rest = self.masks[slot] & !slot.bit;
                if is_dynamic {
                    self.masks[slot] = rest;
                }
                if count(rest | self.closed[slot]) == 1 {
                    let on = Node::on(first_in_group(off, nth, rest));
                    imply(self.trail, fact.then(on, Cause::Last(Group::nth_of(off, nth))))?;
                }
            }
            for place in first_forced..self.trail.facts.len() {
                self.serve_on(self.trail.facts[place])?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn serve_on(&mut self, fact: Fact) -> ControlFlow<()> {
        let on = fact.node.candidate;
        // In a simple chain, a node that is on may yet go off.
        if !self.trail.method.is_simple() {
            slots(on).iter().for_each(|&slot| self.closed[slot] = FULL);
        }
        for off in self.links.rivals(&self.open, on) {
            let fact = fact.then(Node::off(off), Cause::Rival(on));
            check(self.trail, fact)?;
            self.trail.record(fact);
            self.open.toggle(off);
        }
        Continue(())
    }
}

#[inline(always)]
fn imply(trail: &mut Trail, fact: Fact) -> ControlFlow<()> {
    check(trail, fact)?;
    if !trail.known.contains(fact.node) {
        trail.record(fact);
    }
    Continue(())
}

/// Ends the trail with `fact` if that clashes.
#[inline(always)]
fn check(trail: &mut Trail, fact: Fact) -> ControlFlow<()> {
    let opposite = fact.node.opposite();
    if trail.known.contains(opposite) && (!trail.method.is_simple() || trail.place(opposite) == 0) {
        trail.facts.push(fact);
        return Break(());
    }
    Continue(())
}
