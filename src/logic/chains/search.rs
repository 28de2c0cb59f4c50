//! The way in: the search of one family.

use super::memory::Chains;
use super::method::{Family, Method};
use super::proof::Proof;
use crate::board::DigitSet;
use crate::logic::finding::Finding;
use crate::logic::position::{Changes, Position};

impl Chains {
    /// The family's best step.
    pub fn find(&mut self, position: &Position, changes: Changes, family: Family) -> Option<Finding<Proof>> {
        self.best.start_best();
        self.search(position, changes.digits, family);
        self.best.take().pop().map(Finding::from)
    }

    /// The family's best step for each conclusion, best first.
    pub fn find_all(&mut self, position: &Position, family: Family) -> Vec<Proof> {
        self.best.start_all();
        self.search(position, DigitSet::ALL, family);
        self.best.take()
    }

    fn search(&mut self, position: &Position, changed: DigitSet, family: Family) {
        self.trails.forget();
        match family {
            Family::Simple => self.simple_chains(position),
            Family::Nishio => self.nishio(position, changed),
            Family::Multiple => self.multiple_chains(position),
            Family::Dynamic(0) => self.dynamic_chains(position),
            Family::Dynamic(level) => self.chains_with_lemmas(position, Method::Dynamic(level)),
        }
    }
}
