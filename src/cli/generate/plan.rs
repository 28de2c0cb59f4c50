//! Planning what becomes of a new puzzle: a board, a row or a picture, and a row of statistics.

use crate::cli::shared::{Console, NO_TABLE, Output, Outputs, RulesArgs, RunArgs, choose_columns, side_format};
use crate::format::{Document, Piece, PuzzleFormat, PuzzleWriter, RowWriter, RuleColumn};
use crate::ops::Search;
use crate::ops::generate::Made;
use crate::ops::measure::{Measure, Measured};
use crate::record::{Board, BoardBuf, Row, Value};
use crate::run::{ChunkOutput, Error, Result};
use crate::solve::{Engine, Solver};
use crate::text::Named;
use crate::variant::{Constraint, Kind, Notation};
use std::path::Path;

type Renderer = Box<dyn Fn(&Made, &mut ChunkOutput) + Sync>;

/// The outputs of a run, and what writes to them.
pub struct Plan {
    pub outputs: Outputs,
    pub render: Renderer,
    /// Whether the puzzles go into a table, which has room for their labels.
    pub is_table: bool,
}

impl Plan {
    /// `format` is the one that the user named. A run that `continues` another has no header.
    pub fn new(
        run: &RunArgs,
        rules: &RulesArgs,
        format: Option<PuzzleFormat>,
        stats: Option<&Path>,
        continues: bool,
        console: Console,
    ) -> Result<Self> {
        let (format, named) = (run.format(format), format.map(Named::name_of));
        let (notation, has_constraints) = (rules.notation()?, rules.theme().is_some());
        let boards = PuzzleWriter::new(format, run.blank);
        if let Some(notation) = notation.filter(|_| format.rows().is_none()) {
            check_room(&boards, notation, has_constraints)?;
        }
        // `--columns` goes to the first table.
        let mut columns = run.columns.as_deref();
        let mut table =
            |rows: RowWriter| choose_columns(rows.with_blank(run.blank.unwrap_or_default()), columns.take());
        let stated = has_constraints.then_some(RuleColumn::Constraints);
        let rule_columns = RuleColumn::needed_for(notation.unwrap_or_default(), stated.as_slice());
        let rows = format.rows().map(|format| table(RowWriter::new(format, Made::COLUMNS).with_rules(rule_columns)));
        let measures = stats.map(|path| table(RowWriter::about_records(side_format(path), Measured::COLUMNS)));
        let (rows, measures) = (rows.transpose()?, measures.transpose()?);
        if columns.is_some() {
            return Err(Error::new(NO_TABLE));
        }

        let begin = |mut output: Output, document: Document| {
            output.set_document(if continues { document.continued() } else { document });
            output
        };
        let main = Output::create_for_boards(run.output.as_deref(), &[], named)?;
        let (pictures, document) = (main.pictures(), rows.as_ref().map_or(boards.document(), RowWriter::document));
        let (mut outputs, is_table) = (Outputs::new(console, begin(main, document)), rows.is_some());
        let render: Renderer = match (pictures, rows) {
            (Some(pictures), _) => {
                Box::new(move |made, out| pictures.draw(&mut out.main, made.index, &made.puzzle.view().into()))
            }
            (None, Some(rows)) => Box::new(move |made, out| {
                let written = rows.write_keeping(&mut out.main, Some(made.puzzle.view()), made.values().as_ref(), &[]);
                written.expect("the table has the columns of its rules");
            }),
            (None, None) => Box::new(move |made, out| {
                boards.write(&mut out.main, made.puzzle.view().into()).expect("the format has been tried");
            }),
        };
        let Some(measures) = measures else { return Ok(Self { outputs, render, is_table }) };

        let side = begin(Output::create(stats, &[])?, measures.document());
        if side.is_stdout() && outputs.main.is_stdout() {
            outputs.main = side;
            let render: Renderer = Box::new(move |made, out| write_stats(&measures, made, &mut out.main));
            return Ok(Self { outputs, render, is_table: false });
        }
        side.check_apart_from(&outputs.main)?;
        outputs.side = Some(side);
        let render: Renderer = Box::new(move |made, out| {
            render(made, out);
            write_stats(&measures, made, &mut out.side);
        });
        Ok(Self { outputs, render, is_table })
    }
}

/// Refuses a format that has no room for such boards, by trying it on an empty one.
fn check_room(boards: &PuzzleWriter, notation: Notation, has_constraints: bool) -> Result<()> {
    let plain = if notation.has_regions() { notation.without_regions() } else { notation };
    let empty = plain.board(&vec![0; plain.rules.size.cells()], None).map_err(Error::new)?;
    let rule = has_constraints.then(|| Constraint::bare(Kind::AntiKing));
    let empty = empty.with_constraints(rule.into_iter().collect()).map_err(Error::new)?;
    boards.write(&mut Piece::default(), Board::Variant(&empty).into()).map_err(Error::new)
}

fn write_stats(rows: &RowWriter, made: &Made, out: &mut Piece) {
    let BoardBuf::Classic(puzzle) = &made.puzzle else { return };
    let measure = Measure(Search { engine: Engine::Single, ..Search::default() });
    let measured = measure.one(&mut Solver::new(Engine::Single), Some(puzzle));
    // A new puzzle has no source or line.
    let about = [made.index.into(), Value::Null, Value::Null, made.puzzle.view().into()];
    rows.write(out, about.into_iter().chain(measured.values()));
}
