//! Some rows of a Parquet file, and the records that they are.

use super::values;
use crate::board::{Grid, are_plain_cells};
use crate::format::read::node::Node;
use crate::format::read::roles::Roles;
use crate::record::{BoardBuf, Boards, Column, Details, Field, Kind, LeafAt, RecordError, Records, Stored, Value};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// What the batches of a file share.
pub struct Plan {
    /// Each with its leaves, and whether the boards are read from it.
    pub columns: Vec<(Column, Range<usize>, bool)>,
    pub roles: Roles,
}

/// A leaf that is not decoded is empty.
pub struct Batch {
    pub plan: Arc<Plan>,
    pub leaves: Vec<LeafAt>,
    pub rows: Range<usize>,
}

impl Batch {
    pub fn into_records(self) -> Records {
        let (roles, mut boards) = (&self.plan.roles, Boards::with_capacity(self.rows.len()));
        for place in 0..self.rows.len() {
            if let Some(cells) = self.plain_text(&roles.plain_columns[0], place) {
                boards.push_plain(cells);
                continue;
            }
            match self
                .plain_integers(&roles.plain_columns[0], place)
                .or(roles.options.are_answers.then_some(Grid::EMPTY))
            {
                Some(grid) => boards.push(Ok(grid)),
                None => boards.push(roles.puzzle(Node::Fields(&self.row(place, false))).board()),
            }
        }
        Records::new(boards, self)
    }

    /// The quick way to a string of 81 digits and dots.
    #[inline]
    fn plain_text(&self, columns: &Range<usize>, place: usize) -> Option<&[u8; 81]> {
        let [(Column { kind: Kind::Text, .. }, leaves, true)] = &self.plan.columns[columns.clone()] else {
            return None;
        };
        let (leaf, first) = &self.leaves[leaves.start];
        leaf.row(first + place).next()??.as_array().filter(|cells| are_plain_cells(cells))
    }

    /// The quick way to 81 integers, in one list or in a column each.
    fn plain_integers(&self, columns: &Range<usize>, place: usize) -> Option<Grid> {
        let (mut cells, mut count) = ([0; 81], 0);
        for (_, leaves, _) in &self.plan.columns[columns.clone()] {
            let [(leaf, first)] = &self.leaves[leaves.clone()] else { return None };
            // A short row and a long one would add up to a board.
            let [_, levels] = leaf.levels(leaf.part(first + place..first + place + 1));
            if (1..levels.len()).any(|slot| levels[slot] != levels[if slot % 9 == 0 { 9 } else { 1 }]) {
                return None;
            }
            for value in leaf.row(first + place) {
                *cells.get_mut(count)? = values::integer(value?)?.try_into().ok()?;
                count += 1;
            }
        }
        if count == cells.len() { Grid::new(cells) } else { None }
    }

    /// The columns that the boards are read from, or `all`.
    pub fn row(&self, place: usize, all: bool) -> Vec<Field<'_>> {
        let mut fields = Vec::new();
        for (Column { name, role, stored_as, .. }, leaves, _) in self.plan.columns.iter().filter(|it| all || it.2) {
            let stored = Stored { leaves: &self.leaves[leaves.clone()], place };
            let value = stored_as.as_ref().map_or(Value::Null, |it| values::value(&it.field, stored));
            fields.push(Field { stored: Some(stored), ..Field::new(name, value, *role) });
        }
        fields
    }
}

impl Details for Batch {
    fn line(&self, place: usize) -> u64 {
        (self.rows.start + place + 1) as u64
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        let columns = &self.plan.roles.plain_columns[1];
        let plain = self.plain_text(columns, place).map(Grid::from_plain_cells);
        match plain.or_else(|| self.plain_integers(columns, place)).map(BoardBuf::from) {
            Some(board) if board.view().is_full() => Some(Ok(board)),
            _ => self.plan.roles.stored_solution(Node::Fields(&self.row(place, false))),
        }
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        Some(self.plan.roles.answer(Node::Fields(&self.row(place, false))).into())
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        self.row(place, self.plan.roles.options.wants_fields)
    }

    fn stored(&self, place: usize) -> Option<Stored<'_>> {
        self.plan.roles.options.wants_fields.then_some(Stored { leaves: &self.leaves, place })
    }
}
