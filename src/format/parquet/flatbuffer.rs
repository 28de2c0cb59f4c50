//! Just enough of FlatBuffers for Arrow's schema. A table's slots are numbered, and a link always points forwards.

/// A table in a buffer. Damage reads as a slot that is absent.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    buffer: &'a [u8],
    pub at: usize,
}

impl<'a> Table<'a> {
    pub fn root(buffer: &'a [u8]) -> Option<Self> {
        let start = Self { buffer, at: 0 };
        Some(Self { buffer, at: start.follow(0)? })
    }

    fn bytes<const N: usize>(self, at: usize) -> Option<[u8; N]> {
        self.buffer.get(at..)?.first_chunk().copied()
    }

    fn follow(self, at: usize) -> Option<usize> {
        at.checked_add(u32::from_le_bytes(self.bytes(at)?) as usize).filter(|&to| to > at && to < self.buffer.len())
    }

    fn slot(self, number: usize) -> Option<usize> {
        let index = self.at.checked_add_signed((i32::from_le_bytes(self.bytes(self.at)?) as isize).checked_neg()?)?;
        let word = |at| self.bytes(index + at).map(u16::from_le_bytes).map(usize::from);
        let entry = 4 + 2 * number;
        let offset = if entry < word(0)? { word(entry)? } else { 0 };
        (offset > 0).then_some(self.at + offset)
    }

    pub fn number<const N: usize>(self, slot: usize) -> Option<[u8; N]> {
        self.bytes(self.slot(slot)?)
    }

    /// Where a slot's link points.
    pub fn target(self, slot: usize) -> Option<usize> {
        self.follow(self.slot(slot)?)
    }

    pub fn table(self, slot: usize) -> Option<Self> {
        Some(Self { at: self.target(slot)?, ..self })
    }

    pub fn text(self, slot: usize) -> Option<&'a str> {
        let at = self.target(slot)?;
        let length = u32::from_le_bytes(self.bytes(at)?) as usize;
        std::str::from_utf8(self.buffer.get(at + 4..)?.get(..length)?).ok()
    }

    pub fn tables(self, slot: usize) -> impl Iterator<Item = Self> {
        let list = self.target(slot).and_then(|at| Some((at, u32::from_le_bytes(self.bytes(at)?) as usize)));
        let (at, length) = list.unwrap_or_default();
        (1..=length).map_while(move |place| Some(Self { at: self.follow(at + 4 * place)?, ..self }))
    }
}

/// A buffer that is written from its start. Each thing is given the place of the link that is to point at it.
pub struct Builder(pub Vec<u8>);

impl Builder {
    /// The place of the link to the first table.
    pub const ROOT: usize = 0;

    pub fn new() -> Self {
        Self(vec![0; 4])
    }

    pub fn link(&mut self, from: usize, to: usize) {
        self.0[from..from + 4].copy_from_slice(&((to - from) as u32).to_le_bytes());
    }

    /// Pads to a multiple of eight, and returns the length.
    pub fn align(&mut self) -> usize {
        self.0.resize(self.0.len().next_multiple_of(8), 0);
        self.0.len()
    }

    /// Gives each slot that is there eight bytes, and returns their places. A link is `Some(0)` until it is made.
    pub fn table<const N: usize>(&mut self, from: usize, slots: [Option<u64>; N]) -> [usize; N] {
        let index = self.align();
        let offsets = (0..N).map(|slot| if slots[slot].is_some() { 8 + 8 * slot } else { 0 });
        self.0.extend([4 + 2 * N, 8 + 8 * N].into_iter().chain(offsets).flat_map(|word| (word as u16).to_le_bytes()));
        let at = self.align();
        self.link(from, at);
        self.0.extend(((at - index) as u64).to_le_bytes());
        self.0.extend(slots.iter().flat_map(|slot| slot.unwrap_or(0).to_le_bytes()));
        std::array::from_fn(|slot| at + 8 + 8 * slot)
    }

    /// Returns the places of its links.
    pub fn list(&mut self, from: usize, length: usize) -> Vec<usize> {
        let at = self.counted(from, length);
        self.0.resize(at + 4 * length, 0);
        (0..length).map(|place| at + 4 * place).collect()
    }

    pub fn text(&mut self, from: usize, text: &str) {
        self.counted(from, text.len());
        self.0.extend(text.bytes().chain([0]));
    }

    fn counted(&mut self, from: usize, length: usize) -> usize {
        let at = self.align();
        self.link(from, at);
        self.0.extend((length as u32).to_le_bytes());
        at + 4
    }
}
