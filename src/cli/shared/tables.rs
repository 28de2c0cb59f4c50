//! Planning what a task writes, minding `--blank`, `--keep-columns` and `--columns`.

use super::replace::Holds;
use super::task::Task;
use crate::format::{Piece, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter, RuleColumn};
use crate::ops::Operation;
use crate::record::{Column, Kind, Role, Row, Value};
use crate::run::{Error, Result};

/// The table with only the columns that `--columns` names, if it does.
pub fn choose_columns(rows: RowWriter, names: Option<&[String]>) -> Result<RowWriter> {
    let Some(names) = names else { return Ok(rows) };
    rows.choosing(names).map_err(|refusal| Error::new(format_args!("--columns: {refusal}")))
}

/// `--columns` goes to the first table that is planned, so a command plans its main output before any other.
impl Task<'_> {
    /// A table that is just these columns.
    pub fn plain_rows(&mut self, rows: RowWriter) -> Result<RowWriter> {
        choose_columns(rows.with_blank(self.args.run.blank.unwrap_or_default()), self.unused_columns.take())
    }

    /// A table with a row for each answer.
    pub fn rows<Answer: Row>(&mut self, format: RowFormat) -> Result<RowWriter> {
        self.beside_inputs(RowWriter::about_records(format, Answer::COLUMNS))
    }

    /// The columns that a table needs for the rules that the options or the inputs state.
    pub fn rule_columns(&mut self) -> Result<Vec<RuleColumn>> {
        let stated = self.inputs.rule_columns()?;
        Ok(RuleColumn::needed_for(self.inputs.options.notation, &stated))
    }

    fn beside_inputs(&mut self, rows: RowWriter) -> Result<RowWriter> {
        let (rows_format, mut rows) = (rows.format(), rows.with_rules(self.rule_columns()?));
        // To name one of the input's columns is to keep it.
        let names_others = self.unused_columns.unwrap_or_default().iter().any(|name| rows.place_of(name).is_none());
        if self.args.keep_columns || names_others {
            rows = rows.keeping(&self.input_columns(rows_format)?);
        }
        self.plain_rows(rows)
    }

    /// For a table in this format.
    #[cfg_attr(not(feature = "parquet"), allow(unused_variables))]
    fn input_columns(&mut self, format: RowFormat) -> Result<Vec<Column>> {
        self.has_kept_columns = true;
        #[cfg(feature = "parquet")]
        if format == RowFormat::Parquet && self.replaced.is_none() {
            self.tell_of_lost_footers()?;
        }
        let mut columns = self.inputs.columns()?;
        for column in columns.iter_mut().filter(|column| (self.may_change)(&column.name)) {
            column.stored_as = None;
        }
        Ok(columns)
    }

    /// A footer describes just its own columns. The parts of a table lose the same, so that is said once.
    #[cfg(feature = "parquet")]
    fn tell_of_lost_footers(&mut self) -> Result<()> {
        let mut told = std::collections::HashSet::new();
        for (name, preview) in self.inputs.previews()? {
            if let Some(loss) = crate::format::footer_loss(&preview.columns).filter(|loss| told.insert(loss.clone())) {
                let name = crate::text::escape::terminal(&name);
                self.outputs
                    .console
                    .insist(format_args!("note: the output has other columns than {name}, and so lacks {loss}"));
            }
        }
        Ok(())
    }

    /// Makes the main output a table with a row for each answer, of which a record may have any number.
    pub fn table<Answer: Row>(&mut self, format: RowFormat) -> Result<RowWriter> {
        let rows = self.rows::<Answer>(format)?;
        self.outputs.main.set_document(rows.document());
        Ok(rows)
    }

    /// The same where each record has one.
    pub fn table_of_records<Answer: Row>(&mut self, format: RowFormat) -> Result<RowWriter> {
        let rows = self.rows::<Answer>(format)?;
        Ok(self.hold_records(rows))
    }

    /// Makes the main output a table of the inputs' own columns. If they `are_tables` already, it gains none.
    pub(super) fn table_of_fields(&mut self, format: RowFormat, are_tables: bool) -> Result<RowWriter> {
        let mut columns = self.input_columns(format)?;
        // Other programs cannot read a table that has no column.
        if columns.is_empty() {
            columns.push(Column::new("puzzle", Kind::Text, Role::Puzzle));
        }
        // Rows bring the rules that they state, so only those that options give can be missing.
        let rules = if are_tables { Vec::new() } else { RuleColumn::needed_for(self.inputs.options.notation, &[]) };
        let mut rows = RowWriter::of_fields(format, &columns, rules);
        if let Some(blank) = self.args.run.blank {
            rows = rows.with_blank(blank);
        }
        let rows = choose_columns(rows, self.unused_columns.take())?;
        Ok(self.hold_records(rows))
    }

    fn hold_records(&mut self, rows: RowWriter) -> RowWriter {
        let rows = rows.exact(self.replaced.is_some());
        self.outputs.main.set_document(rows.document());
        self.holds = Holds::Table(Box::new(rows.clone()));
        rows
    }

    /// Makes the main output a file of the records' puzzles.
    pub fn puzzle_writer(&mut self, format: PuzzleFormat) -> Result<PuzzleWriter> {
        self.drops_rules = format.rows().is_none() && ![PuzzleFormat::Svg, PuzzleFormat::Link].contains(&format);
        if let Some(format) = format.rows() {
            self.inputs.options.wants_solutions = true;
            let rows = self.beside_inputs(RowWriter::of_puzzles(format))?;
            return Ok(PuzzleWriter::table(self.hold_records(rows)));
        }
        let writer = PuzzleWriter::new(format, self.args.run.blank);
        self.outputs.main.set_document(writer.document());
        // A picture cannot be read back.
        self.holds = if format == PuzzleFormat::Svg { Holds::Answers } else { Holds::Boards };
        Ok(writer)
    }

    /// The same for the records' solutions.
    pub fn board_writer(&mut self, format: PuzzleFormat) -> Result<PuzzleWriter> {
        let writer = self.puzzle_writer(format)?;
        (self.holds, self.drops_rules) = (Holds::Answers, false);
        Ok(writer)
    }

    /// Writes the one answer of each record as a table.
    pub fn tabulate<O: Operation<Answer: Row>>(&mut self, operation: &O, format: RowFormat) -> Result<()> {
        let rows = self.table_of_records::<O::Answer>(format)?;
        self.render_rows(operation, &rows)
    }

    /// Writes the answers to a table that is planned.
    pub fn render_rows<O: Operation<Answer: Row>>(&mut self, operation: &O, rows: &RowWriter) -> Result<()> {
        self.render(operation, |record, answer, out| {
            rows.write_about(&mut out.main, record, answer.values()).map_err(|refusal| Error::at(record, refusal))
        })
    }

    /// Plans a report's table of these columns, if it is in such a format.
    pub fn report_table(&mut self, format: Option<RowFormat>, columns: &[(&str, Kind)]) -> Result<Option<RowWriter>> {
        format.map(|format| self.plain_rows(RowWriter::new(format, columns))).transpose()
    }

    /// Makes the main output that table, with these rows.
    pub fn write_table<'v, Values: IntoIterator<Item = Value<'v>>>(
        &mut self,
        table: &RowWriter,
        rows: impl IntoIterator<Item = Values>,
    ) -> Result<()> {
        let mut piece = Piece::default();
        for values in rows {
            table.write(&mut piece, values);
        }
        self.outputs.main.set_document(table.document());
        self.append(piece, Piece::default())
    }
}
