//! Where each puzzle was first seen, among the lines of several inputs.

use super::classes::{Class, Classes};

/// The first record of each class. A place takes eight bytes, because the lines of all inputs are numbered as one.
#[derive(Debug)]
pub(crate) struct Originals {
    classes: Classes<u64>,
    /// Each input's name, after the number that its line 0 has.
    sources: Vec<(u64, String)>,
    /// One more than the highest number so far.
    end: u64,
}

impl Originals {
    pub(crate) fn new() -> Self {
        Self { classes: Classes::new(), sources: Vec::new(), end: 0 }
    }

    /// See [`Classes::expect`].
    pub(crate) fn expect<'a>(&self, classes: impl Iterator<Item = &'a Class>) {
        self.classes.expect(classes);
    }

    pub(crate) fn contains(&self, class: &Class) -> bool {
        self.classes.contains(class)
    }

    /// The source and line of the first record of `class`; or `None`, if this record is the first.
    pub(crate) fn twin(&mut self, class: Class, source: &str, line: u64) -> Option<(&str, u64)> {
        if self.sources.last().is_none_or(|(_, last)| last != source) {
            self.sources.push((self.end, source.to_owned()));
        }
        let here = self.sources.last()?.0 + line;
        self.end = self.end.max(here + 1);
        let first = self.classes.insert(class, here)?;
        let (start, name) = &self.sources[self.sources.partition_point(|&(start, _)| start <= first) - 1];
        Some((name, first - start))
    }
}
