//! What following one assumption found, and how.

use super::method::Method;
use super::node::{Group, Node, NodeSet};
use crate::board::ones;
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
    /// The facts on one line from the assumption to it, both included: no more than its size.
    pub depth: u8,
}

impl Fact {
    /// One that follows from this.
    #[inline(always)]
    pub fn then(self, node: Node, cause: Cause) -> Self {
        Self { node, cause, depth: self.depth.saturating_add(1) }
    }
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
    /// The size of each fact that has been measured.
    sizes: Vec<u16>,
    /// For each of those, a row of bits for its own place and those of its ancestors.
    ancestors: Vec<u64>,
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
            ancestors: Vec::new(),
        }
    }
}

impl Trail {
    pub fn restart(&mut self, method: Method, assumption: Node) {
        (self.method, self.ends_in_clash, self.known) = (method, false, NodeSet::default());
        self.facts.clear();
        self.lemmas.clear();
        self.sizes.clear();
        self.ancestors.clear();
        self.record(Fact { node: assumption, cause: Cause::Assumed, depth: 1 });
    }

    #[inline(always)]
    pub fn record(&mut self, fact: Fact) {
        self.known.insert(fact.node);
        self.places[fact.node.index()] = self.facts.len() as u16;
        self.facts.push(fact);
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
        let Fact { node, cause, .. } = self.facts[place];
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

    /// The [size](Self::size) of one fact, unless it is above `most`. To walk back from it is quicker than to measure
    /// all the facts before it.
    pub fn size_up_to(&self, position: &Position, place: usize, most: usize) -> Option<usize> {
        let (mut pending, mut size) = ([0u64; Node::COUNT.div_ceil(64)], 0);
        pending[place / 64] = 1 << (place % 64);
        for word in (0..=place / 64).rev() {
            while let Some(bit) = pending[word].checked_ilog2() {
                size += 1;
                if size > most {
                    return None;
                }
                pending[word] ^= 1 << bit;
                self.each_parent(position, 64 * word + bit as usize, |parent| {
                    pending[parent / 64] |= 1 << (parent % 64)
                });
            }
        }
        Some(size)
    }

    /// Finds the ancestors of the facts up to `end`. The trail must be complete.
    pub fn measure(&mut self, position: &Position, end: usize) {
        let (words, mut ancestors) = (self.words(), std::mem::take(&mut self.ancestors));
        ancestors.resize(ancestors.len().max((end + 1) * words), 0);
        for place in self.sizes.len()..=end {
            let (earlier, own) = ancestors[..(place + 1) * words].split_at_mut(place * words);
            let size = if let Cause::Rival(rival) = self.facts[place].cause {
                1 + self.sizes[self.place(Node::on(rival))]
            } else {
                own[place / 64] = 1 << (place % 64);
                self.each_parent(position, place, |parent| {
                    own[parent / 64] |= 1 << (parent % 64);
                    own.iter_mut().zip(&earlier[self.keeper(parent) * words..]).for_each(|(own, word)| *own |= word);
                });
                own.iter().map(|word| word.count_ones() as u16).sum()
            };
            self.sizes.push(size);
        }
        self.ancestors = ancestors;
    }

    fn words(&self) -> usize {
        self.facts.len().div_ceil(64)
    }

    /// The fact that keeps the ancestors of the one at `place`. One that is off by a rival leaves that to the rival.
    #[inline(always)]
    fn keeper(&self, place: usize) -> usize {
        match self.facts[place].cause {
            Cause::Rival(rival) => self.place(Node::on(rival)),
            _ => place,
        }
    }

    /// Visits the places of the fact at `end`, which has been measured, and of all its ancestors.
    pub fn each_ancestor(&self, end: usize, mut visit: impl FnMut(usize)) {
        for (nth, &word) in self.ancestors[self.keeper(end) * self.words()..][..self.words()].iter().enumerate() {
            let own = u64::from(nth == end / 64) << (end % 64);
            ones(word | own).for_each(|bit| visit(64 * nth + bit));
        }
    }

    /// How many facts lead to the one at `place`, itself included.
    #[inline(always)]
    pub fn size(&mut self, position: &Position, place: usize) -> usize {
        if place >= self.sizes.len() {
            self.measure(position, place);
        }
        usize::from(self.sizes[place])
    }
}
