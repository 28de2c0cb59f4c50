//! How an input's rows are written, joined to where they have their boards.

use super::cells::{field, quick, words};
use super::csv::Table;
use super::json;
use super::json_layout::Layout;
use super::lines::Lines;
use super::node::Node;
use super::preview::Carrier;
use super::roles::Roles;
use super::text::{LineKind, is_void, tidy, whole_lines};
use crate::board::Grid;
use crate::record::{BoardBuf, Boards, Field, RecordError, Role};
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Default)]
pub enum RowFormat {
    Lines(Lines),
    /// Each line is someone's answer, even an empty one.
    #[default]
    Answers,
    Csv(Table, Arc<Roles>),
    /// If the rows are an array's members, with the opening of the first.
    Json(Layout, Arc<Roles>, Option<Arc<[u8]>>),
}

impl RowFormat {
    pub fn carrier(&self) -> Carrier {
        match self {
            &Self::Lines(Lines { delimiter: Some(delimiter), .. }) => Carrier::Csv { delimiter, header: Vec::new() },
            Self::Lines(_) | Self::Answers => Carrier::Lines,
            Self::Csv(table, _) => Carrier::Csv { delimiter: table.delimiter, header: table.header.clone() },
            Self::Json(..) if self.is_array() => Carrier::JsonArray,
            Self::Json(..) => Carrier::JsonLines,
        }
    }

    pub fn is_array(&self) -> bool {
        matches!(self, Self::Json(.., Some(_)))
    }

    /// The length of the whole rows in about `target` bytes, most likely: a cut inside a row only costs time.
    pub fn cut(&self, bytes: &[u8], ended: bool, target: usize) -> usize {
        match self {
            Self::Csv(table, _) => table.cut(bytes, ended, target),
            Self::Json(.., Some(opening)) => json::cut_array(bytes, ended, target, opening),
            _ => whole_lines(bytes, ended, target),
        }
    }

    /// Files that were joined end to end may lay out their JSON differently, so each chunk's first row may be a model.
    pub fn fitted_to(&self, text: &[u8]) -> Option<Self> {
        let Self::Json(layout, roles, opening) = self else { return None };
        let row = text.trim_ascii_start();
        let row = &row[..json::first_value(row).ok()?];
        let fits = |layout: &Layout| layout.plain_boards(row).is_some();
        let own = (!fits(layout)).then(|| Layout::new(Node::Json(row), roles)).filter(fits)?;
        Some(Self::Json(own, Arc::clone(roles), opening.clone()))
    }

    /// If a row may be just a classic puzzle, alone or before its solution, the byte that then follows the puzzle.
    pub fn bare_end(&self) -> Option<u8> {
        match self {
            Self::Lines(Lines { notation, paired: false, .. }) if notation.is_classic() => Some(b'\n'),
            Self::Lines(lines) if lines.notation.is_classic() => lines.delimiter.or(Some(b' ')),
            Self::Csv(table, roles) if roles.plain_columns == [0..1, 1..2] => Some(table.delimiter),
            _ => None,
        }
    }

    /// Adds the board of a line or a row, if that is a record.
    #[inline]
    pub fn push(&self, row: &[u8], boards: &mut Boards) -> LineKind {
        let (cells, grid) = match self {
            Self::Lines(lines) if lines.notation.is_classic() => (quick::on_line(row, lines.paired), None),
            Self::Csv(table, roles) => match &roles.plain_columns[0] {
                column if column.len() == 1 => (table.plain_puzzle(row, column.start, roles.has_solutions()), None),
                columns if columns.len() == 81 => (None, table.plain_spread(row, columns)),
                _ => (None, None),
            },
            Self::Json(layout, _, _) => (None, layout.plain_boards(row).map(|(puzzle, _)| puzzle)),
            _ => (None, None),
        };
        match (cells, grid) {
            (Some(cells), _) => boards.push_plain(cells),
            (_, Some(grid)) => boards.push(Ok(grid)),
            _ => match self.kind_of(row) {
                LineKind::Record => boards.push(self.puzzle(row)),
                other => return other,
            },
        }
        LineKind::Record
    }

    fn kind_of(&self, row: &[u8]) -> LineKind {
        match self {
            Self::Lines(lines) => lines.kind_of(&tidy(row)),
            Self::Csv(table, roles) if !roles.options.are_answers => {
                table.kind_of(&tidy(row), roles.role_of(&table.names[0]) == Role::Puzzle)
            }
            Self::Csv(table, _) if row.is_empty() && table.names.len() > 1 => LineKind::Void,
            Self::Json(_, roles, _) if !roles.options.are_answers && !self.is_array() && is_void(&tidy(row)) => {
                LineKind::Void
            }
            _ => LineKind::Record,
        }
    }

    fn puzzle(&self, row: &[u8]) -> Result<BoardBuf, RecordError> {
        match self {
            Self::Lines(lines) => lines.find(&tidy(row)).board(),
            Self::Csv(table, roles) if !roles.options.are_answers => puzzle_in_table(table, roles, row),
            Self::Json(_, roles, _) if !roles.options.are_answers => roles.puzzle(json::parse(row)?).board(),
            _ => Ok(Grid::EMPTY.into()),
        }
    }

    pub fn solution(&self, row: &[u8]) -> Option<Result<BoardBuf, RecordError>> {
        match self {
            Self::Lines(lines) => lines.solution(row),
            Self::Csv(_, roles) if roles.has_no_room(row) => None,
            Self::Csv(table, roles) => {
                let column = Some(&roles.plain_columns[1]).filter(|columns| columns.len() == 1);
                match column.and_then(|column| table.plain_cells(row, column.start)) {
                    Some((cells, _)) => Some(Ok(Grid::from_plain_cells(cells).into())),
                    None => solution_in_table(table, roles, row),
                }
            }
            Self::Json(layout, roles, _) => match layout.plain_boards(row.trim_ascii()) {
                Some((_, Some(solution))) => Some(Ok(solution.into())),
                Some(_) if !layout.may_have_solution(row.trim_ascii(), roles) => None,
                _ => roles.stored_solution(json::parse(row).ok()?),
            },
            Self::Answers => None,
        }
    }

    pub fn answer<'a>(&self, row: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        Some(match self {
            Self::Csv(table, roles) if !row.is_empty() => roles.answer(Node::Fields(&table.fields(row))).into(),
            Self::Json(_, roles, _) if !row.trim_ascii().is_empty() => roles.answer(json::parse(row).ok()?).into(),
            _ => row.into(),
        })
    }

    pub fn fields<'a>(&'a self, row: &'a [u8]) -> Vec<Field<'a>> {
        match self {
            Self::Lines(lines) => lines.fields(row),
            Self::Answers => Vec::new(),
            Self::Csv(table, roles) => roles.assign(table.fields(row)),
            Self::Json(_, roles, _) => json::parse(row).map(|row| roles.fields(row)).unwrap_or_default(),
        }
    }
}

fn puzzle_in_table(table: &Table, roles: &Roles, row: &[u8]) -> Result<BoardBuf, RecordError> {
    let (fields, width, notation) = (table.fields(row), table.names.len(), roles.options.notation);
    let found = roles.puzzle(Node::Fields(&fields));
    let ends_in_puzzle = |field: &&Field| {
        let text = Node::of_value(&field.value).text();
        let mut ends = text.split(' ').filter_map(|word| word.get(word.len().checked_sub(notation.cells())?..));
        ends.any(|end| words::is_puzzle(end, notation))
    };
    match fields.len() {
        // With a field missing, the solution slips into the puzzle's column. With one too many, cells are shifted.
        count if (count < width && found.is_full) || (count != width && roles.is_spread()) => {
            Err(RecordError::count(count, "field", width))
        }
        // A lost line end leaves the next row's puzzle among the last fields, or stuck to one.
        count if count > width && fields.iter().filter(ends_in_puzzle).count() > 1 => Err(RecordError::joined()),
        _ => found.board(),
    }
}

fn solution_in_table(table: &Table, roles: &Roles, row: &[u8]) -> Option<Result<BoardBuf, RecordError>> {
    let (fields, width) = (table.fields(row), table.names.len());
    // A delimiter too many pushes it out of the table.
    let is_board = |it: &Field| field::find(Node::of_value(&it.value), roles.options.notation).is_some();
    let is_shifted = || roles.has_solutions() && fields.iter().skip(width).any(is_board);
    let shifted = || is_shifted().then(|| Err(RecordError::count(fields.len(), "field", width)));
    roles.stored_solution(Node::Fields(&fields)).or_else(shifted)
}
