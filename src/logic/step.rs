//! A step as people see it: with its evidence, and in words.

use super::chains::Chains;
use super::evidence::{Evidence, Link};
use super::finding::{Effect, Finding};
use super::pattern::Pattern;
use super::position::Position;
use super::rating::Rating;
use super::sets::CandidateSet;
use super::technique::Technique;
use super::words::{notation, sentence};
use crate::board::{Cell, Digit, Unit};
use std::fmt;

/// One deduction: it either fills a cell or removes candidates.
///
/// It displays as a teacher would say it, such as `Row 3 has one place left for 7: r3c5`. The links of its chains,
/// if it has any, are not part of that sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// How hard it is to find.
    pub rating: Rating,
    /// The cell that it fills, and with what. The digit then leaves the cell's peers, which `removals` does not list.
    pub placement: Option<(Cell, Digit)>,
    /// The candidates that it removes, row by row.
    pub removals: Vec<(Cell, Digit)>,
    /// The units to look at.
    pub units: Vec<Unit>,
    /// The cells of the pattern, row by row.
    pub cells: Vec<Cell>,
    /// The candidates of the pattern, row by row.
    pub candidates: Vec<(Cell, Digit)>,
    /// The chains of reasoning, each from its assumption to its end. Only chains, and patterns that are short ones, have any.
    pub chains: Vec<Vec<Link>>,
    words: String,
}

impl Step {
    /// Works out the evidence for a step that was found in `position`.
    pub(super) fn new(finding: &Finding<Pattern>, position: &Position, chains: &mut Chains) -> Self {
        let Finding { technique, rating, effect, .. } = *finding;
        let (placed, removals) = match effect {
            Effect::Place(candidate) => (Some(candidate), CandidateSet::EMPTY),
            Effect::Remove(removals) => (None, removals),
        };
        let Evidence { reason, units, candidates, chains } = finding.evidence(position, chains);
        let words = sentence(&reason, Digit::all().map(|digit| (digit, removals[digit].into_iter().collect())));
        let pairs = |set: CandidateSet| set.iter().map(|candidate| (candidate.cell, candidate.digit)).collect();
        Self {
            technique,
            rating,
            placement: placed.map(|candidate| (candidate.cell, candidate.digit)),
            removals: pairs(removals),
            units,
            cells: candidates.cells().into_iter().collect(),
            candidates: pairs(candidates),
            chains,
            words,
        }
    }

    /// The whole of the reasoning: the sentence, and then the links of each chain, numbered from 1.
    pub fn reasoning(&self) -> String {
        let told = |chain: &Vec<Link>| {
            let link = |(index, link): (usize, &Link)| format!("({}) {link}{}.", index + 1, link.sources(index));
            chain.iter().enumerate().map(link).collect::<Vec<_>>().join(" ")
        };
        [format!("{self}.")].into_iter().chain(self.chains.iter().map(told)).collect::<Vec<_>>().join(" ")
    }

    /// The effect in the notation of Sudoku forums: `r3c5=7`, or `r4c9<>7,r6c9<>7`.
    pub fn notation(&self) -> String {
        notation(self.placement, &self.removals)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}
