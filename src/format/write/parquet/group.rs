//! The rows of a row group, left in the leaves that the workers wrote them into.

use crate::record::{Leaf, Mark};
use std::ops::Range;
use std::sync::Arc;

/// Some rows of a piece. The rest of them may be in another group.
pub struct Span {
    pub leaves: Arc<Vec<Leaf>>,
    pub rows: Range<usize>,
}

/// One leaf of a group, which has at least one row.
#[derive(Clone, Copy)]
pub struct GroupLeaf<'a> {
    pub spans: &'a [Span],
    pub place: usize,
}

impl<'a> GroupLeaf<'a> {
    pub fn rows(self) -> usize {
        self.spans.iter().map(|span| span.rows.len()).sum()
    }

    /// An empty leaf of its type.
    pub fn emptied(self) -> Leaf {
        self.spans[0].leaves[self.place].emptied()
    }

    /// Where these of the group's rows lie, in order.
    pub fn parts(self, rows: Range<usize>) -> impl Iterator<Item = (&'a Leaf, Range<Mark>)> {
        let mut passed = 0;
        self.spans.iter().filter_map(move |span| {
            let within = |row: usize| span.rows.start + row.saturating_sub(passed).min(span.rows.len());
            let (leaf, own) = (&span.leaves[self.place], within(rows.start)..within(rows.end));
            passed += span.rows.len();
            (!own.is_empty()).then(|| (leaf, leaf.part(own)))
        })
    }

    /// Cuts the rows into equal runs of about this weight, wherever the spans end.
    pub fn runs(self, weight: usize) -> impl Iterator<Item = Range<usize>> {
        let rows = self.rows();
        let total: usize = self.parts(0..rows).map(|(leaf, part)| leaf.weight(part)).sum();
        let step = rows.div_ceil(1 + total / weight);
        (0..rows).step_by(step).map(move |start| start..rows.min(start + step))
    }
}
