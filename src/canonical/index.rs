//! A hash index into a list that is kept elsewhere.
//!
//! With millions of entries, nearly all of a look-up's time is spent waiting for memory. So unlike a general hash
//! table, this one reads a single cache line for a look-up, and can be told to fetch many such lines at once.

use std::hint::black_box;

/// Open addressing with linear probing. A slot is 0 when vacant. Otherwise its low bits hold a place in the list, plus
/// one, and the bits that are left over hold part of that entry's hash, which saves most comparisons.
#[derive(Debug, Default)]
pub(super) struct Index {
    slots: Vec<u32>,
}

impl Index {
    /// The longest list whose places fit in a slot.
    pub(super) const MAX_LEN: usize = 3 << 30;

    /// An index with room for `len` entries.
    pub(super) fn with_room(len: usize) -> Self {
        Self { slots: vec![0; (len.div_ceil(3) * 4).next_power_of_two().max(1024)] }
    }

    pub(super) fn room(&self) -> usize {
        self.slots.len() / 4 * 3
    }

    /// Brings the slots of these hashes into the cache. No load depends on another, so their waits overlap.
    pub(super) fn prefetch(&self, hashes: &[u64]) {
        black_box(hashes.iter().filter_map(|&hash| self.slots.get(self.home(hash))).fold(0, |all, slot| all ^ slot));
    }

    /// The places that may have this hash.
    pub(super) fn places(&self, hash: u64) -> impl Iterator<Item = usize> {
        let slots = self.probes(hash).map_while(|at| self.slots.get(at).filter(|&&slot| slot != 0));
        slots
            .map(move |slot| (slot ^ self.tag(hash)) as usize)
            .filter(|&place| place <= self.mask())
            .map(|place| place - 1)
    }

    /// `place` must be below the index's [room](Self::room).
    pub(super) fn insert(&mut self, hash: u64, place: usize) {
        if let Some(vacant) = self.probes(hash).find(|&at| self.slots[at] == 0) {
            self.slots[vacant] = self.tag(hash) | (place as u32 + 1);
        }
    }

    fn probes(&self, hash: u64) -> impl Iterator<Item = usize> + use<> {
        let mask = self.mask();
        (self.home(hash)..).map(move |at| at & mask)
    }

    fn home(&self, hash: u64) -> usize {
        hash as usize & self.mask()
    }

    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !(self.mask() as u32)
    }

    fn mask(&self) -> usize {
        self.slots.len().saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colliding_hashes_lose_no_place() {
        let mut index = Index::with_room(1);
        let hashes = [u64::MAX, 0, u64::MAX >> 1];
        (0..index.room()).for_each(|place| index.insert(hashes[place % 3], place));
        for (first, hash) in hashes.into_iter().enumerate() {
            assert!(index.places(hash).eq((first..index.room()).step_by(3)));
        }
    }
}
