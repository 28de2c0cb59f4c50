//! What following one assumption found, and how.

use super::method::Method;
use super::node::{Group, Node, NodeSet};
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet};
use crate::logic::technique::Technique;

/// How a node was first derived. A shorter way, found later, never replaces it.
#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// It is off because this rival is on.
    Rival(Candidate),
    /// It is on because the rest of this group is off.
    Last(Group),
    /// It is off by this one of the trail's lemmas.
    Lemma(u16),
}

#[derive(Clone, Copy)]
pub struct Fact {
    pub node: Node,
    pub cause: Cause,
}

/// A pattern, or a whole chain step, that appeared once an assumption had turned some candidates off.
pub struct Lemma {
    pub technique: Technique,
    /// The candidates whose going off it depends on.
    pub parents: CandidateSet,
    /// What it adds to the complexity of a step that uses it: nothing, for a pattern.
    pub complexity: usize,
    /// Equal for lemmas whose chains have the same nodes, which count only once.
    pub fingerprint: u64,
}

pub struct Trail {
    pub method: Method,
    /// In the order found, from the assumption on. A node that ended the search in a clash is the last.
    pub facts: Vec<Fact>,
    pub ends_in_clash: bool,
    /// The nodes of `facts`, but for that of a clash.
    pub known: NodeSet,
    pub lemmas: Vec<Lemma>,
    /// Where in `facts` each known node is.
    places: Box<[u16; Node::COUNT]>,
    /// The size of each fact, or 0 until it is asked for.
    sizes: Vec<u16>,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            method: Method::default(),
            facts: Vec::new(),
            ends_in_clash: false,
            known: NodeSet::default(),
            lemmas: Vec::new(),
            places: Box::new([0; Node::COUNT]),
            sizes: Vec::new(),
        }
    }
}

impl Trail {
    pub fn restart(&mut self, method: Method, assumption: Node) {
        (self.method, self.ends_in_clash, self.known) = (method, false, NodeSet::default());
        self.facts.clear();
        self.lemmas.clear();
        self.sizes.clear();
        self.record(assumption, Cause::Assumed);
    }

    #[inline(always)]
    pub fn record(&mut self, node: Node, cause: Cause) {
        self.known.insert(node);
        self.places[node.index()] = self.facts.len() as u16;
        self.facts.push(Fact { node, cause });
    }

    /// Where in `facts` a known node is.
    pub fn place(&self, node: Node) -> usize {
        usize::from(self.places[node.index()])
    }

    /// The places of the two nodes that clash, if the search ended so.
    pub fn clash(&self) -> Option<[usize; 2]> {
        let last = self.facts.len() - 1;
        self.ends_in_clash.then(|| [self.place(self.facts[last].node.opposite()), last])
    }

    /// Visits the places of the facts that the one at `place` follows from. `position` is where the search began.
    #[inline(always)]
    pub fn each_parent(&self, position: &Position, place: usize, mut visit: impl FnMut(usize)) {
        let Fact { node, cause } = self.facts[place];
        match cause {
            Cause::Assumed => {}
            Cause::Rival(rival) => visit(self.place(Node::on(rival))),
            Cause::Last(group) => group.for_each(node.candidate, &position.masks, |other| {
                if other != node.candidate {
                    visit(self.place(Node::off(other)));
                }
            }),
            Cause::Lemma(lemma) => {
                self.lemmas[usize::from(lemma)].parents.for_each(|parent| visit(self.place(Node::off(parent))));
            }
        }
    }

    /// Visits the places of the fact at `end` and of all its ancestors, latest first.
    pub fn each_ancestor(&self, position: &Position, end: usize, mut visit: impl FnMut(usize)) {
        let mut waiting = [0u64; Node::COUNT.div_ceil(64)];
        waiting[end / 64] = 1 << (end % 64);
        for word in (0..=end / 64).rev() {
            while let Some(bit) = waiting[word].checked_ilog2() {
                let place = 64 * word + bit as usize;
                waiting[word] ^= 1 << bit;
                self.each_parent(position, place, |parent| waiting[parent / 64] |= 1 << (parent % 64));
                visit(place);
            }
        }
    }

    /// How many facts lead to the one at `place`, itself included.
    pub fn size(&mut self, position: &Position, place: usize) -> usize {
        if let Cause::Rival(rival) = self.facts[place].cause {
            return 1 + self.size(position, self.place(Node::on(rival)));
        }
        self.sizes.resize(self.facts.len(), 0);
        if self.sizes[place] == 0 {
            let mut size = 0;
            self.each_ancestor(position, place, |_| size += 1);
            self.sizes[place] = size;
        }
        usize::from(self.sizes[place])
    }
}
