//! Keeping the best of the steps that a search meets, in whatever order it meets them.

use super::method::Method;
use super::node::Node;
use super::proof::{Argument, Proof, Rank};
use crate::logic::rating::Rating;

/// The best step so far; or, for a search nested in another, the best for each conclusion.
#[derive(Default)]
pub struct BestProofs {
    proofs: Vec<Proof>,
    /// Where in `proofs` each conclusion has its step. Empty when only the best step of all is kept.
    by_conclusion: Vec<Option<u16>>,
}

impl BestProofs {
    pub fn start_best(&mut self) {
        self.by_conclusion.clear();
    }

    pub fn start_all(&mut self) {
        self.by_conclusion.clear();
        self.by_conclusion.resize(Node::COUNT, None);
    }

    pub fn keeps_all(&self) -> bool {
        !self.by_conclusion.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.proofs.is_empty()
    }

    /// The place of the step that a new one must beat.
    fn holder(&self, conclusion: Option<Node>) -> Option<usize> {
        if self.keeps_all() {
            self.by_conclusion[conclusion?.index()].map(usize::from)
        } else {
            (!self.proofs.is_empty()).then_some(0)
        }
    }

    /// Whether a step of this rating and complexity could be kept: for one conclusion, or with `None` for any.
    pub fn wants(&self, conclusion: Option<Node>, rating: Rating, complexity: usize) -> bool {
        self.holder(conclusion).is_none_or(|holder| {
            let rank = self.proofs[holder].rank;
            (rating, complexity) <= (rank.rating, rank.complexity)
        })
    }

    /// The most complexity that could be kept for a conclusion, where all steps are rated alike.
    pub fn most_complexity(&self, conclusion: Node) -> usize {
        self.holder(Some(conclusion)).map_or(usize::MAX, |holder| self.proofs[holder].rank.complexity)
    }

    /// Whether a cycle or a forcing chain of so many nodes could be kept. A cycle never rates above such a chain.
    pub fn wants_length(&self, method: Method, nodes: usize) -> bool {
        self.wants(None, method.cycle_rating(nodes), nodes)
    }

    /// Whether a step of this rank could be kept for any conclusion.
    pub fn could_keep(&self, rank: Rank) -> bool {
        self.holder(None).is_none_or(|holder| rank < self.proofs[holder].rank)
    }

    pub fn offer(&mut self, proof: Proof) {
        let conclusion = match proof.argument {
            Argument::Refutation { conclusion } | Argument::Cases { conclusion, .. } => Some(conclusion),
            Argument::Cycle { .. } => None,
        };
        match self.holder(conclusion) {
            Some(holder) if proof.rank < self.proofs[holder].rank => self.proofs[holder] = proof,
            Some(_) => {}
            None => {
                if let Some(entry) = conclusion.and_then(|node| self.by_conclusion.get_mut(node.index())) {
                    *entry = u16::try_from(self.proofs.len()).ok();
                }
                self.proofs.push(proof);
            }
        }
    }

    /// The steps that were kept, best first.
    pub fn take(&mut self) -> Vec<Proof> {
        self.proofs.sort_by_key(|proof| proof.rank);
        std::mem::take(&mut self.proofs)
    }
}
