//! A chain step, in the least form from which it can be ranked, applied and traced again.

use super::method::Method;
use super::node::{Group, Node};
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::rating::Rating;
use crate::logic::sets::{Candidate, CandidateSet};
use crate::logic::technique::Technique::{self, *};

#[derive(Clone)]
pub struct Proof {
    pub(super) method: Method,
    pub(super) rank: Rank,
    pub(super) argument: Argument,
}

/// The lower the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub rating: Rating,
    /// The nodes that lead to each end of the argument, counted for each end anew, plus those of nested steps.
    pub complexity: usize,
    pub kind: Kind,
    /// When the scale's own scan would meet the step: the candidate it starts from, then its turn there.
    pub order: (Candidate, usize),
}

/// Breaks ties between steps of one complexity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Double,
    XPass,
    YPass,
    MixedPass,
    Cell,
    Region,
    Contradiction,
}

impl Kind {
    pub fn of_pass(method: Method) -> Self {
        match method {
            Method::X => Self::XPass,
            Method::Y => Self::YPass,
            _ => Self::MixedPass,
        }
    }
}

#[derive(Clone)]
pub enum Argument {
    /// Assuming the opposite of `conclusion` ends in a clash.
    Refutation { conclusion: Node },
    /// Every case leads to `conclusion`.
    Cases { cases: Cases, conclusion: Node },
    /// Candidates that are on and off by turns, or else off and on, round a loop. Each has the group that forces it.
    Cycle { nodes: Vec<(Node, Group)>, removals: Box<CandidateSet> },
}

/// Assumptions of which one is true.
#[derive(Clone, Copy)]
pub enum Cases {
    /// A candidate is on, or it is off.
    Double(Candidate),
    /// One candidate of a group is on. The group is named from its first candidate.
    Group(Candidate, Group),
}

impl Cases {
    pub fn first(self) -> Candidate {
        let (Self::Double(first) | Self::Group(first, _)) = self;
        first
    }

    pub fn assumptions(self, position: &Position) -> impl Iterator<Item = Node> + Clone + use<> {
        let first = self.first();
        let (mut nodes, mut count) = ([Node::on(first); 9], 0);
        let mut push = |node| {
            nodes[count] = node;
            count += 1;
        };
        match self {
            Self::Double(_) => [Node::on(first), Node::off(first)].into_iter().for_each(push),
            Self::Group(_, group) => group.for_each(first, &position.masks, |candidate| push(Node::on(candidate))),
        }
        nodes.into_iter().take(count)
    }
}

impl From<Proof> for Finding<Proof> {
    fn from(proof: Proof) -> Self {
        let (technique, rating, effect) = (proof.technique(), proof.rank.rating, proof.effect());
        Self { technique, rating, effect, pattern: proof }
    }
}

impl Proof {
    pub(super) fn effect(&self) -> Effect {
        match &self.argument {
            Argument::Cycle { removals, .. } => Effect::Remove(**removals),
            Argument::Refutation { conclusion } | Argument::Cases { conclusion, .. } => match *conclusion {
                Node { candidate, is_on: true } => Effect::Place(candidate),
                Node { candidate, is_on: false } => Effect::Remove([candidate].into_iter().collect()),
            },
        }
    }

    pub(super) fn technique(&self) -> Technique {
        let is_cycle = matches!(self.argument, Argument::Cycle { .. });
        let [contradiction, double, cell, region] = match self.method {
            Method::X => return if is_cycle { XCycle } else { ForcingXChain },
            Method::Y => return YCycle,
            Method::Mixed => return if is_cycle { MixedCycle } else { ForcingChain },
            Method::Nishio => return Nishio,
            Method::Multiple => return if self.rank.kind == Kind::Cell { CellChains } else { RegionChains },
            Method::Dynamic(0) => {
                [DynamicContradictionChains, DynamicDoubleChains, DynamicCellChains, DynamicRegionChains]
            }
            Method::Dynamic(1) => [
                DynamicContradictionChainsPlus,
                DynamicDoubleChainsPlus,
                DynamicCellChainsPlus,
                DynamicRegionChainsPlus,
            ],
            Method::Dynamic(_) => [NestedContradictionChains, NestedDoubleChains, NestedCellChains, NestedRegionChains],
        };
        match self.rank.kind {
            Kind::Double => double,
            Kind::Cell => cell,
            Kind::Region => region,
            _ => contradiction,
        }
    }
}
