//! One column of plain values, as Parquet stores it. A list or a struct is one such leaf for each plain value in it.
//!
//! Each *slot* of a leaf has two levels: how many of the optional or repeated things around it are there, and which
//! list it continues. Only a slot in which all are there has a value. The rows `[7, null]`, `[]` and `null` are:
//!
//! ```text
//! definition  3  2  1  0
//! repetition  0  1  0  0
//! value       7
//! ```

use std::ops::Range;

/// Consecutive slots of a leaf. Values of every type are kept as their bytes, so that one piece of code serves all.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaf {
    /// The definition level of a slot that has a value.
    full: i16,
    /// The bytes of each value, if all have the same number.
    width: Option<usize>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    bytes: Vec<u8>,
    /// With no `width`: where each value starts, and the last one ends.
    bounds: Vec<u32>,
    /// The first slot and the first value of each row that begins here.
    rows: Vec<(u32, u32)>,
    values: usize,
}

/// A place in a leaf, by what comes before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub row: usize,
    slot: usize,
    value: usize,
}

impl Leaf {
    pub fn new(full: i16, width: Option<usize>) -> Self {
        let (definitions, repetitions, bytes, rows) = Default::default();
        Self { full, width, definitions, repetitions, bytes, bounds: vec![0], rows, values: 0 }
    }

    /// An empty leaf of the same type.
    pub fn emptied(&self) -> Self {
        Self::new(self.full, self.width)
    }

    pub fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.bytes.clear();
        self.bounds.truncate(1);
        self.rows.clear();
        self.values = 0;
    }

    /// Appends a row of one slot, whose value `write` appends.
    #[inline]
    pub fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.push_slot(self.full, 0);
        write(&mut self.bytes);
        if self.width.is_none() {
            self.bounds.push(self.bytes.len() as u32);
        }
    }

    #[inline]
    pub fn push_null(&mut self) {
        self.push_slot(0, 0);
    }

    #[inline]
    fn push_slot(&mut self, definition: i16, repetition: i16) {
        if repetition == 0 {
            self.rows.push((self.definitions.len() as u32, self.values as u32));
        }
        self.definitions.push(definition);
        self.repetitions.push(repetition);
        self.values += usize::from(definition == self.full);
    }

    /// Appends slots, with a value for each that is full. Returns whether levels and values fit the leaf's type.
    pub fn push_slots<'v>(
        &mut self,
        definitions: &[i16],
        repetitions: &[i16],
        values: impl Iterator<Item = &'v [u8]>,
    ) -> bool {
        for (slot, (&definition, &repetition)) in (self.definitions.len()..).zip(definitions.iter().zip(repetitions)) {
            if repetition == 0 {
                self.rows.push((slot as u32, self.values as u32));
            }
            self.values += usize::from(definition == self.full);
        }
        self.definitions.extend_from_slice(definitions);
        self.repetitions.extend_from_slice(repetitions);
        for value in values {
            self.bytes.extend_from_slice(value);
            if self.width.is_none() {
                self.bounds.push(self.bytes.len() as u32);
            }
        }
        let is_even = self.width.is_none_or(|width| self.bytes.len() == width * self.values);
        is_even && definitions.iter().max() <= Some(&self.full)
    }

    /// Appends a part of a leaf of the same type.
    #[inline]
    pub fn extend(&mut self, other: &Self, Range { start, end }: Range<Mark>) {
        let (slots, values, bytes) = (self.definitions.len() as u32, self.values as u32, self.bytes.len() as u32);
        let moved =
            |&(slot, value): &(u32, u32)| (slot - start.slot as u32 + slots, value - start.value as u32 + values);
        self.rows.extend(other.rows[start.row..end.row].iter().map(moved));
        self.definitions.extend_from_slice(&other.definitions[start.slot..end.slot]);
        self.repetitions.extend_from_slice(&other.repetitions[start.slot..end.slot]);
        self.bytes.extend_from_slice(other.bytes(start..end));
        self.values += end.value - start.value;
        if self.width.is_none() {
            let first = other.bounds[start.value];
            self.bounds.extend(other.bounds[start.value + 1..end.value + 1].iter().map(|bound| bound - first + bytes));
        }
    }

    /// Where a row begins. Past the last row, the end.
    #[inline]
    pub fn mark(&self, row: usize) -> Mark {
        self.rows.get(row).map_or(self.end(), |&(slot, value)| Mark { row, slot: slot as usize, value: value as usize })
    }

    #[inline]
    pub fn end(&self) -> Mark {
        Mark { row: self.rows.len(), slot: self.definitions.len(), value: self.values }
    }

    #[inline]
    pub fn part(&self, rows: Range<usize>) -> Range<Mark> {
        self.mark(rows.start)..self.mark(rows.end)
    }

    pub fn all(&self) -> Range<Mark> {
        Mark::default()..self.end()
    }

    /// What a part counts for against a limit: the bytes of its values, and one for each slot.
    #[inline]
    pub fn weight(&self, part: Range<Mark>) -> usize {
        part.end.slot - part.start.slot + self.bytes(part).len()
    }

    /// A part's levels of definition and of repetition.
    pub fn levels(&self, Range { start, end }: Range<Mark>) -> [&[i16]; 2] {
        [&self.definitions[start.slot..end.slot], &self.repetitions[start.slot..end.slot]]
    }

    /// A part's values, end to end.
    #[inline]
    pub fn bytes(&self, Range { start, end }: Range<Mark>) -> &[u8] {
        &self.bytes[self.offset(start.value)..self.offset(end.value)]
    }

    pub fn values(&self, Range { start, end }: Range<Mark>) -> impl Iterator<Item = &[u8]> {
        (start.value..end.value).map(|value| self.value(value))
    }

    #[inline]
    pub fn value(&self, value: usize) -> &[u8] {
        &self.bytes[self.offset(value)..self.offset(value + 1)]
    }

    #[inline]
    fn offset(&self, value: usize) -> usize {
        self.width.map_or_else(|| self.bounds[value] as usize, |width| width * value)
    }

    #[inline]
    pub fn row(&self, row: usize) -> Cursor<'_> {
        let Range { start, end } = self.part(row..row + 1);
        Cursor { leaf: self, slots: start.slot..end.slot, value: start.value }
    }
}

/// The slots of one row, each with its value if it has one.
pub struct Cursor<'a> {
    leaf: &'a Leaf,
    slots: Range<usize>,
    value: usize,
}

impl Cursor<'_> {
    /// The next slot's levels of definition and of repetition.
    pub fn peek(&self) -> Option<(i16, i16)> {
        self.slots.clone().next().map(|slot| (self.leaf.definitions[slot], self.leaf.repetitions[slot]))
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = Option<&'a [u8]>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let is_full = self.leaf.definitions[self.slots.next()?] == self.leaf.full;
        self.value += usize::from(is_full);
        Some(is_full.then(|| self.leaf.value(self.value - 1)))
    }
}
