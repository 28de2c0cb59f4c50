//! Some rows of a Parquet file, and the records that they are.

use super::stream::Run;
use super::values;
use crate::board::{Grid, are_plain_cells};
use crate::format::parquet::own_leaf;
use crate::format::read::node::Node;
use crate::format::read::roles::{Roles, Survey};
use crate::record::{
    BoardBuf, Boards, Column, Details, Field, Kind, Leaf, LeafAt, RecordError, Records, Stored, Value,
};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// What the batches of a file share.
pub struct Plan {
    /// Each with its leaves.
    pub columns: Vec<(Column, Range<usize>)>,
    /// The last columns have these values in every row.
    folders: Vec<(String, Kind, Value<'static>)>,
    /// `None` until the first rows have shown them.
    roles: Option<Roles>,
    /// For each column, whether the boards are read from it.
    has_boards: Vec<bool>,
    wants_fields: bool,
}

impl Plan {
    pub fn new(columns: Vec<(Column, Range<usize>)>, folders: Vec<(String, Kind, Value<'static>)>) -> Self {
        Self { has_boards: vec![true; columns.len()], columns, folders, roles: None, wants_fields: true }
    }

    pub fn with_roles(&self, roles: Roles) -> Self {
        let (mut columns, mut has_boards, options) = (self.columns.clone(), Vec::new(), &roles.options);
        for (place, (column, _)) in columns.iter_mut().enumerate() {
            column.role = roles.role_of(place, &column.name);
            has_boards.push(roles.needs(place, &column.name, options.wants_solutions || options.wants_fields));
        }
        let (folders, wants_fields) = (self.folders.clone(), options.wants_fields);
        Self { columns, folders, roles: Some(roles), has_boards, wants_fields }
    }

    pub fn is_decoded(&self, column: usize) -> bool {
        self.wants_fields || self.has_boards[column]
    }
}

/// Some rows, as parts of the blocks of each leaf.
pub struct Batch {
    pub plan: Arc<Plan>,
    pub runs: Vec<Vec<Run>>,
    pub rows: Range<u64>,
}

/// The same rows with each leaf in one piece. A leaf that is not decoded is empty.
struct Rows {
    plan: Arc<Plan>,
    leaves: Vec<LeafAt>,
    rows: Range<u64>,
}

impl Batch {
    fn joined(self) -> Rows {
        let nothing = Arc::new(Leaf::new(0, None));
        let join = |runs: &Vec<Run>| match &runs[..] {
            [] => (Arc::clone(&nothing), 0),
            [(block, part)] => (Arc::clone(block), part.start.row),
            [(first, _), ..] => {
                let mut leaf = first.emptied();
                for (block, part) in runs {
                    leaf.extend(block, part.clone());
                }
                (leaf.into(), 0)
            }
        };
        let repeat = |(_, kind, value): &(String, Kind, Value)| {
            let mut leaf = own_leaf(*kind);
            for _ in self.rows.clone() {
                match value {
                    Value::Integer(number) => leaf.push(|bytes| bytes.extend(number.to_ne_bytes())),
                    Value::Text(text) => leaf.push(|bytes| bytes.extend_from_slice(text.as_bytes())),
                    _ => leaf.push_null(),
                }
            }
            (leaf.into(), 0)
        };
        let leaves = self.runs.iter().map(join).chain(self.plan.folders.iter().map(repeat)).collect();
        Rows { plan: self.plan, leaves, rows: self.rows }
    }

    pub fn show_to(self, survey: &mut Survey) {
        let rows = self.joined();
        for place in 0..rows.len() {
            survey.add(Node::Fields(&rows.fields(place)));
        }
    }

    pub fn into_records(self) -> Records {
        let rows = self.joined();
        let roles = rows.plan.roles.as_ref().expect("a table that has rows has roles");
        let (plain, mut boards) = (&roles.plain_columns[0], Boards::with_capacity(rows.len()));
        for place in 0..rows.len() {
            if plain.len() == 1
                && let Some(cells) = rows.plain_text(plain.start, place)
            {
                boards.push_plain(cells);
            } else if let Some(grid) = rows.plain_integers(plain.clone(), place) {
                boards.push(Ok(grid));
            } else {
                boards.push(roles.puzzle(Node::Fields(&rows.board_fields(place))));
            }
        }
        Records::new(boards, rows)
    }
}

impl Rows {
    fn len(&self) -> usize {
        (self.rows.end - self.rows.start) as usize
    }

    fn stored_in(&self, column: usize, place: usize) -> Stored<'_> {
        Stored { leaves: &self.leaves[self.plan.columns[column].1.clone()], place }
    }

    /// The quick way to a string of 81 digits and dots.
    #[inline]
    fn plain_text(&self, column: usize, place: usize) -> Option<&[u8; 81]> {
        let (Column { kind: Kind::Text, .. }, leaves) = &self.plan.columns[column] else { return None };
        let (leaf, first) = &self.leaves[leaves.start];
        leaf.row(first + place).next()??.as_array().filter(|cells| are_plain_cells(cells))
    }

    /// The quick way to 81 integers, in one list or in a column each.
    fn plain_integers(&self, columns: Range<usize>, place: usize) -> Option<Grid> {
        let (mut cells, mut count) = ([0; 81], 0);
        for column in columns {
            let [(leaf, first)] = self.stored_in(column, place).leaves else { return None };
            for value in leaf.row(first + place) {
                *cells.get_mut(count)? = values::integer(value?)?.try_into().ok()?;
                count += 1;
            }
        }
        if count == cells.len() { Grid::new(cells) } else { None }
    }

    fn field(&self, column: usize, place: usize) -> Field<'_> {
        let (Column { name, role, stored_as, .. }, stored) =
            (&self.plan.columns[column].0, self.stored_in(column, place));
        let value = stored_as.as_ref().map_or(Value::Null, |it| values::value(&it.field, stored));
        Field { stored: Some(stored), ..Field::new(name, value, *role) }
    }

    /// The row with a null in each column that has nothing of the boards.
    fn board_fields(&self, place: usize) -> Vec<Field<'_>> {
        let field = |column: usize| {
            let Column { name, role, .. } = &self.plan.columns[column].0;
            if self.plan.has_boards[column] { self.field(column, place) } else { Field::new(name, Value::Null, *role) }
        };
        (0..self.plan.columns.len()).map(field).collect()
    }
}

impl Details for Rows {
    fn line(&self, place: usize) -> u64 {
        self.rows.start + place as u64 + 1
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        let roles = self.plan.roles.as_ref()?;
        let columns = Some(&roles.plain_columns[1]).filter(|it| !it.is_empty() && self.plan.has_boards[it.start]);
        let plain = columns.and_then(|columns| match self.plain_text(columns.start, place) {
            Some(cells) => Some(Grid::from_plain_cells(cells)),
            None => self.plain_integers(columns.clone(), place),
        });
        match plain.map(BoardBuf::from) {
            Some(board) if board.view().is_full() => Some(Ok(board)),
            _ => roles.solution(Node::Fields(&self.board_fields(place))),
        }
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        Some(self.plan.roles.as_ref()?.answer(Node::Fields(&self.board_fields(place))).into())
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        let decoded = (0..self.plan.columns.len()).filter(|&column| self.plan.is_decoded(column));
        decoded.map(|column| self.field(column, place)).collect()
    }

    fn stored(&self, place: usize) -> Option<Stored<'_>> {
        self.plan.wants_fields.then_some(Stored { leaves: &self.leaves, place })
    }
}
