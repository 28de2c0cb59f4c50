//! Tables with named columns. A [`RowWriter`] is a plan, made once, that every row then follows:
//!
//! ```text
//! the command's own columns │ the board's rules  │ the input's columns     or any choice of these, in any order
//! ```

use super::blank::Blank;
use super::cells::{Cells, Heading, RowFormat};
use super::document::Document;
use super::kept::{Keep, Kept, Sorted};
use super::piece::Piece;
use super::refusal::Unwritable;
use super::rules::RuleColumn;
use crate::record::{Board, Column, Field, Kind, Record, Role, Value, Values};
use std::collections::HashMap;

/// The columns that say which record a row is about.
const RECORD_COLUMNS: [(&str, Kind); 4] =
    [("index", Kind::Integer), ("source", Kind::Text), ("line", Kind::Integer), ("puzzle", Kind::Board)];

/// Writes the rows of one table. Workers share it.
#[derive(Clone, Debug)]
pub struct RowWriter {
    cells: Cells,
    headings: Vec<Heading>,
    /// How many of them are the command's own.
    own: usize,
    rules: Vec<RuleColumn>,
    /// Those that end a table of fields whose input lacks them.
    added_rules: Vec<RuleColumn>,
    /// Whether a blank has been asked for, which a puzzle among the fields then gets too.
    respells_puzzles: bool,
    kept: Option<Kept>,
    /// The places of the headings that are written, if not all in their order.
    chosen: Option<Vec<usize>>,
    /// For each heading, whether it is among those.
    is_chosen: Vec<bool>,
}

impl RowWriter {
    pub fn new(format: RowFormat, columns: &[(&str, Kind)]) -> Self {
        Self {
            cells: Cells { format, blank: Blank::Dot, is_exact: false },
            headings: columns.iter().map(|&(name, kind)| Heading::new(Column::new(name, kind, Role::Other))).collect(),
            own: columns.len(),
            rules: Vec::new(),
            added_rules: Vec::new(),
            respells_puzzles: false,
            kept: None,
            chosen: None,
            is_chosen: Vec::new(),
        }
    }

    /// A table of `index,source,line,puzzle`, and then these columns.
    pub fn about_records(format: RowFormat, columns: &[(&str, Kind)]) -> Self {
        let mut writer = Self::new(format, &[&RECORD_COLUMNS, columns].concat());
        writer.headings[RECORD_COLUMNS.len() - 1].column.role = Role::Puzzle;
        writer
    }

    /// The same with `solution`, for the one that is stored with the puzzle.
    pub fn of_puzzles(format: RowFormat) -> Self {
        let mut writer = Self::about_records(format, &[("solution", Kind::Board)]);
        writer.headings[RECORD_COLUMNS.len()].column.role = Role::Solution;
        writer
    }

    /// A table of all an input's columns. It gains those of `rules` whose names they leave free, and no other.
    pub fn of_fields(format: RowFormat, columns: &[Column], mut rules: Vec<RuleColumn>) -> Self {
        rules.retain(|rule| !columns.iter().any(|column| column.name.eq_ignore_ascii_case(rule.name())));
        let columns: Vec<_> = columns.iter().cloned().chain(rules.iter().map(|rule| rule.column())).collect();
        Self { added_rules: rules, ..Self::new(format, &[]).with_kept(Keep::All, &columns) }
    }

    pub fn with_blank(mut self, blank: Blank) -> Self {
        self.cells.blank = blank;
        Self { respells_puzzles: true, ..self }
    }

    /// Refuses text that CSV would have to change to make it safe, such as a formula.
    pub fn exact(mut self, is_exact: bool) -> Self {
        self.cells.is_exact = is_exact;
        self
    }

    /// Appends columns that say each board's rules.
    pub fn with_rules(mut self, rules: Vec<RuleColumn>) -> Self {
        self.headings.extend(rules.iter().map(|rule| Heading::new(rule.column())));
        Self { rules, ..self }
    }

    /// Appends the input's columns, but for those that the table has already.
    pub fn keeping(self, columns: &[Column]) -> Self {
        // A solution with a column for each cell is more than a repeat of ours.
        let is_repeat = self.own_place(Role::Solution).is_some()
            && columns.iter().filter(|column| column.role == Role::Solution).count() <= 1;
        self.with_kept(if is_repeat { Keep::BesideSolution } else { Keep::BesidePuzzle }, columns)
    }

    fn with_kept(mut self, keep: Keep, columns: &[Column]) -> Self {
        let (kept, columns) = Kept::new(keep, columns, self.names().map(str::to_owned).collect());
        self.headings.extend(columns.into_iter().map(Heading::new));
        Self { kept: Some(kept), ..self }
    }

    /// Writes only these columns, in this order.
    pub fn choosing(self, names: &[String]) -> Result<Self, Unwritable> {
        let (mut chosen, mut is_chosen) = (Vec::new(), vec![false; self.headings.len()]);
        let places: HashMap<&str, usize> = self.names().zip(0..).collect();
        for name in names {
            let Some(place) = places.get(name.as_str()).copied().or_else(|| self.place_of(name)) else {
                return Err(Unwritable::NoColumn(name.clone(), self.names().map(str::to_owned).collect()));
            };
            if std::mem::replace(&mut is_chosen[place], true) {
                return Err(Unwritable::ChosenTwice(name.clone()));
            }
            chosen.push(place);
        }
        Ok(Self { chosen: Some(chosen), is_chosen, ..self })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.headings.iter().map(|heading| heading.column.name.as_str())
    }

    /// The column of this name, in any letter case if none has it exactly.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let exact = self.names().position(|known| known == name);
        exact.or_else(|| self.names().position(|known| known.eq_ignore_ascii_case(name)))
    }

    fn first_kept(&self) -> usize {
        self.own + self.rules.len()
    }

    fn own_place(&self, role: Role) -> Option<usize> {
        self.headings[..self.first_kept()].iter().position(|heading| heading.column.role == role)
    }

    pub fn format(&self) -> RowFormat {
        self.cells.format
    }

    /// Whether an input's field of this name and role is in the table, or else makes its row fail.
    pub fn carries(&self, name: &str, role: Role) -> bool {
        let is_written = |place: usize| self.chosen.is_none() || self.is_chosen[place];
        match self.kept.as_ref().filter(|kept| kept.keep.takes(role)) {
            Some(kept) if self.chosen.is_some() => {
                let places = kept.places_of(name);
                !places.is_empty() && places.iter().all(|place| is_written(self.first_kept() + place))
            }
            Some(_) => true,
            None if role == Role::Rules => {
                let place = self.rules.iter().position(|&rule| Some(rule) == RuleColumn::of_field(name, role));
                place.is_some_and(|place| is_written(self.own + place))
            }
            None => role != Role::Other && self.own_place(role).is_some_and(is_written),
        }
    }

    /// Whether a column of the input keeps its stored type.
    pub fn stores(&self, column: &Column) -> bool {
        let places = self.kept.as_ref().map_or(&[][..], |kept| kept.places_of(&column.name));
        places.iter().any(|place| self.headings[self.first_kept() + place].column.stored_as == column.stored_as)
    }

    /// Whether a column of the input can have this name just as it is.
    pub fn spells(&self, name: &str) -> bool {
        self.cells.spells(name)
    }

    /// The fields of `record`, if any are carried over.
    #[inline]
    pub fn fields_of<'a>(&self, record: Record<'a>) -> Vec<Field<'a>> {
        if self.kept.is_some() { record.fields() } else { Vec::new() }
    }

    /// The file that the rows go into.
    pub fn document(&self) -> Document {
        match &self.chosen {
            Some(chosen) => self.cells.document(chosen.iter().map(|&place| &self.headings[place])),
            None => self.cells.document(self.headings.iter()),
        }
    }

    /// Appends a row, whose values are of their columns' kinds. Columns that are given no value are empty.
    pub fn write<'v>(&self, out: &mut Piece, values: impl IntoIterator<Item = Value<'v>>) {
        self.write_keeping(out, None, &Vec::from_iter(values), &[]).expect("only a field or a board can be refused");
    }

    /// The same for a row about a board, with its rules, and with `fields` in the [kept](Self::keeping) columns.
    pub fn write_keeping(
        &self,
        out: &mut Piece,
        board: Option<Board>,
        values: &[Value],
        fields: &[Field],
    ) -> Result<(), Unwritable> {
        self.cells.row(out, |out| match &self.chosen {
            Some(chosen) => self.chosen_cells(out, chosen, board, [&[], values], fields),
            None => self.cells_from(out, 0, board, values, fields),
        })
    }

    /// Appends a row to a table [of fields](Self::of_fields), unless the record is too damaged to have any.
    pub fn write_fields(&self, out: &mut Piece, record: Record) -> Result<(), Unwritable> {
        let mut fields = record.fields();
        if self.respells_puzzles
            && let Some(board) = record.board().filter(|board| board.constrained().is_none())
            && let [puzzle] = &mut fields.iter_mut().filter(|field| field.role == Role::Puzzle).collect::<Vec<_>>()[..]
            && matches!(&puzzle.value, Value::Text(text) if !text.is_empty())
        {
            puzzle.value = board.into();
        }
        if fields.is_empty() {
            return Ok(());
        }
        for rule in &self.added_rules {
            if !fields.iter().any(|field| field.name == rule.name()) {
                fields.push(Field::new(rule.name(), rule.value(record.board()), Role::Rules));
            }
        }
        self.write_keeping(out, None, &[], &fields)
    }

    /// Appends a row to a table [about records](Self::about_records).
    #[inline(always)]
    pub fn write_about<'v>(&self, out: &mut Piece, record: Record, values: impl Values<'v>) -> Result<(), Unwritable> {
        self.write_in_name_of(out, record, record.board(), values.as_ref(), &self.fields_of(record))
    }

    /// The same, with another board and other fields than the record's own.
    #[inline(always)]
    pub fn write_in_name_of(
        &self,
        out: &mut Piece,
        record: Record,
        board: Option<Board>,
        values: &[Value],
        fields: &[Field],
    ) -> Result<(), Unwritable> {
        if let Some(Board::Givens(puzzle)) = board
            && self.has_only(values)
            && self.cells.plain_row(out, &record, puzzle, values)
        {
            return Ok(());
        }
        self.any_row_about(out, &record, board, values, fields)
    }

    /// Whether this is CSV or TSV whose columns are just a record's and those of `values`, in their order.
    #[inline(always)]
    fn has_only(&self, values: &[Value]) -> bool {
        let are_all = self.headings.len() == self.own && self.own == RECORD_COLUMNS.len() + values.len();
        self.cells.format.is_delimited() && are_all && self.kept.is_none() && self.chosen.is_none()
    }

    fn any_row_about(
        &self,
        out: &mut Piece,
        record: &Record,
        board: Option<Board>,
        values: &[Value],
        fields: &[Field],
    ) -> Result<(), Unwritable> {
        self.cells.row(out, |out| {
            if let Some(chosen) = &self.chosen {
                let about = [record.index().into(), record.source().into(), record.line().into(), board.into()];
                return self.chosen_cells(out, chosen, board, [&about, values], fields);
            }
            let [index, source, line, puzzle] = self.headings.first_chunk().expect("the table is about records");
            self.cells.value(out, index, &record.index().into())?;
            self.cells.source(out, source, record.source())?;
            self.cells.value(out, line, &record.line().into())?;
            self.cells.value(out, puzzle, &board.into())?;
            self.cells_from(out, RECORD_COLUMNS.len(), board, values, fields)
        })
    }

    /// The cells of every column from the one at `first`.
    #[inline(always)]
    fn cells_from(
        &self,
        out: &mut Piece,
        first: usize,
        board: Option<Board>,
        values: &[Value],
        fields: &[Field],
    ) -> Result<(), Unwritable> {
        for (place, heading) in self.headings[first..self.own].iter().enumerate() {
            self.cells.value(out, heading, values.get(place).unwrap_or(&Value::Null))?;
        }
        for (heading, rule) in self.headings[self.own..].iter().zip(&self.rules) {
            self.cells.value(out, heading, &rule.value(board))?;
        }
        if let Some(board @ Board::Variant(_)) = board {
            self.late_rules(out, board)?;
        }
        if let Some(kept) = &self.kept {
            self.kept_cells(out, kept, fields)?;
        }
        Ok(())
    }

    /// The rules that the start of the input did not show. Only JSON can still make room for them.
    fn late_rules(&self, out: &mut Piece, board: Board) -> Result<(), Unwritable> {
        for rule in RuleColumn::ALL.into_iter().filter(|rule| !self.rules.contains(rule) && rule.is_needed_for(board)) {
            if !self.cells.format.is_json() || self.place_of(rule.name()).is_some() {
                return Err(Unwritable::LateRules(rule.name()));
            }
            self.cells.value(out, &Heading::new(rule.column()), &rule.value(Some(board)))?;
        }
        Ok(())
    }

    fn kept_cells(&self, out: &mut Piece, kept: &Kept, fields: &[Field]) -> Result<(), Unwritable> {
        let Sorted { by_column, late } = kept.sort(fields);
        // The objects of JSON need not all have the same keys.
        let is_json = self.cells.format.is_json();
        for (heading, field) in self.headings[self.first_kept()..].iter().zip(by_column) {
            if field.is_some() || !(is_json && kept.keep == Keep::All) {
                self.cells.field(out, heading, field)?;
            }
        }
        for field in late {
            if is_json {
                let heading = Heading::new(Column::new(kept.free_name(&field.name), Kind::Json, field.role));
                self.cells.field(out, &heading, Some(field))?;
            } else if field.value != Value::Null {
                return Err(Unwritable::LateField(field.name.to_string()));
            }
        }
        Ok(())
    }

    fn chosen_cells(
        &self,
        out: &mut Piece,
        chosen: &[usize],
        board: Option<Board>,
        [first, rest]: [&[Value]; 2],
        fields: &[Field],
    ) -> Result<(), Unwritable> {
        let own = |place: usize| first.iter().chain(rest).nth(place).unwrap_or(&Value::Null);
        let sorted = self.kept.as_ref().map(|kept| kept.sort(fields)).unwrap_or_default();
        for &place in chosen {
            match place.checked_sub(self.first_kept()) {
                Some(nth) => self.cells.field(out, &self.headings[place], sorted.by_column[nth])?,
                None if place < self.own => self.cells.value(out, &self.headings[place], own(place))?,
                None => self.cells.value(out, &self.headings[place], &self.rules[place - self.own].value(board))?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Grid;
    use crate::record::Records;

    #[test]
    fn a_plain_row_is_what_any_row_would_be() {
        let grid: Grid = format!("{:.<81}", "1.2").parse().unwrap();
        let values = [Value::Null, 0i64.into(), (-7i64).into(), (&grid).into(), "gave-up".into(), "a,b".into()];
        for (format, source) in [(RowFormat::Csv, "in/a.txt"), (RowFormat::Tsv, "a"), (RowFormat::Csv, "=a b")] {
            let rows = RowWriter::about_records(format, &[("one", Kind::Json), ("other", Kind::Json)]);
            let records = Records::of_boards([Ok(grid)].into_iter().collect(), 9).placed(source.into(), 99_999);
            let (record, [mut quick, mut slow]) = (records.get(0), [Piece::default(), Piece::default()]);
            for pair in values.iter().flat_map(|one| values.iter().map(|other| [one.clone(), other.clone()])) {
                rows.any_row_about(&mut slow, &record, record.board(), &pair, &[]).unwrap();
                rows.write_about(&mut quick, record, pair).unwrap();
            }
            assert_eq!(String::from_utf8_lossy(&quick), String::from_utf8_lossy(&slow));
        }
    }
}
