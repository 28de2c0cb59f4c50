//! Remembering which puzzles have been seen, in any disguise.

use super::index::Index;
use crate::board::{Candidates, Conflict, Puzzle};
use foldhash::quality::RandomState;
use std::collections::HashMap;
use std::hash::BuildHasher;

/// A minlex form, each row as a decimal number.
type Rows = [u32; 9];

/// Names a class of equivalent puzzles. Finding it is the costly part, and can be done on any thread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    Givens(Rows),
    Pencilmarks(Box<Candidates>),
    /// A board of another size or other rules, as the bytes of its form and its rules.
    Other(Box<[u8]>),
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
/// `T`, and 5 to 11 bytes of index.
#[derive(Debug)]
pub(crate) struct Classes<T> {
    /// In order of arrival. A hash map of these would leave up to half of its large slots empty.
    forms: Vec<Rows>,
    firsts: Vec<T>,
    index: Index,
    hasher: RandomState,
    /// What the index cannot hold: pencilmarks, other sizes, and forms past its greatest length.
    others: HashMap<Class, T>,
}

impl<T: Copy> Classes<T> {
    pub(crate) fn new() -> Self {
        let (index, hasher, others) = Default::default();
        Self { forms: Vec::new(), firsts: Vec::new(), index, hasher, others }
    }

    /// Says which classes will be inserted next. In a large set, that makes inserting them several times quicker.
    pub(crate) fn expect<'a>(&self, classes: impl Iterator<Item = &'a Class>) {
        let hashes = classes.filter_map(|class| match class {
            Class::Givens(rows) => Some(self.hasher.hash_one(rows)),
            Class::Pencilmarks(_) | Class::Other(_) => None,
        });
        self.index.prefetch(&hashes.collect::<Vec<_>>());
    }

    pub(crate) fn contains(&self, class: &Class) -> bool {
        let is_indexed =
            |rows: &Rows| self.index.places(self.hasher.hash_one(rows)).any(|place| self.forms[place] == *rows);
        matches!(class, Class::Givens(rows) if is_indexed(rows)) || self.others.contains_key(class)
    }

    /// Returns where `class` was first seen; or, if it is new, remembers `here` for it.
    pub(crate) fn insert(&mut self, class: Class, here: T) -> Option<T> {
        if let Class::Givens(rows) = &class {
            let hash = self.hasher.hash_one(rows);
            if let Some(place) = self.index.places(hash).find(|&place| self.forms[place] == *rows) {
                return Some(self.firsts[place]);
            }
            if self.forms.len() < Index::MAX_LEN {
                if self.forms.len() == self.index.room() {
                    self.grow_index();
                }
                self.index.insert(hash, self.forms.len());
                self.forms.push(*rows);
                self.firsts.push(here);
                return None;
            }
        }
        let first = self.others.get(&class).copied();
        self.others.entry(class).or_insert(here);
        first
    }

    /// The old index goes before the new one is filled, so memory never holds both.
    fn grow_index(&mut self) {
        const AT_ONCE: usize = 256;
        self.index = Index::with_room(self.forms.len() + 1);
        for (forms, first) in self.forms.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
            let hashes: Vec<_> = forms.iter().map(|rows| self.hasher.hash_one(rows)).collect();
            self.index.prefetch(&hashes);
            hashes.into_iter().zip(first..).for_each(|(hash, place)| self.index.insert(hash, place));
        }
    }
}
