//! Remembering which puzzles have been seen, in any disguise.

use crate::board::{Candidates, Conflict, Puzzle};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::collections::HashMap;
use std::hash::BuildHasher;

/// A minlex form, each row as a decimal number.
type Rows = [u32; 9];

/// Names a class of equivalent puzzles. Finding it is the costly part, and can be done on any thread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Givens(Rows),
    Pencilmarks(Box<Candidates>),
}

impl Class {
    pub(crate) fn of(puzzle: &Puzzle) -> Result<Self, Conflict> {
        Ok(match puzzle.canonical()? {
            Puzzle::Givens(form) => {
                let (rows, _) = form.values().as_chunks::<9>();
                let number = |row: &[u8; 9]| row.iter().fold(0, |number, &value| number * 10 + u32::from(value));
                Self::Givens(std::array::from_fn(|row| number(&rows[row])))
            }
            Puzzle::Pencilmarks(form) => Self::Pencilmarks(form),
        })
    }
}

/// The classes seen so far, each with a `T` that says where it was first seen.
///
/// Whole forms are compared, so a hash collision costs time and never merges two classes. A class takes 36 bytes, its
/// `T`, and 6 to 12 bytes of index.
#[derive(Debug)]
pub(crate) struct Classes<T> {
    /// In order of arrival. A hash map of these would leave up to half of its large slots empty.
    forms: Vec<Rows>,
    firsts: Vec<T>,
    /// Places in `forms`.
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// What the index cannot hold: pencilmarks, and forms past the 2^32nd.
    others: HashMap<Class, T>,
}

impl<T: Copy> Classes<T> {
    pub(crate) fn new() -> Self {
        let (index, hasher, others) = Default::default();
        Self { forms: Vec::new(), firsts: Vec::new(), index, hasher, others }
    }

    /// Returns where `class` was first seen; or, if it is new, remembers `here` for it.
    pub(crate) fn insert(&mut self, class: Class, here: T) -> Option<T> {
        if let Class::Givens(rows) = class {
            let hash = self.hasher.hash_one(rows);
            if let Some(&place) = self.index.find(hash, |&place| self.forms[place as usize] == rows) {
                return Some(self.firsts[place as usize]);
            }
            if let Ok(place) = u32::try_from(self.forms.len()) {
                self.forms.push(rows);
                self.firsts.push(here);
                self.add_to_index(place);
                return None;
            }
        }
        let first = self.others.get(&class).copied();
        self.others.entry(class).or_insert(here);
        first
    }

    /// A full index is built anew. Left to grow by itself, it would hold both sizes at once, and visit the forms in
    /// an order that misses the cache every time.
    fn add_to_index(&mut self, newest: u32) {
        let hash = |&place: &u32| self.hasher.hash_one(self.forms[place as usize]);
        let mut oldest = newest;
        if self.index.len() == self.index.capacity() {
            self.index = HashTable::new();
            self.index.reserve(self.forms.len(), hash);
            oldest = 0;
        }
        for place in oldest..=newest {
            self.index.insert_unique(hash(&place), place, hash);
        }
    }
}
