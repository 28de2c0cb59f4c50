//! How an input's rows are written, joined to where they have their boards.

use super::cells::{self, quick};
use super::csv::Table;
use super::json::{self, Layout};
use super::lines::Lines;
use super::node::Node;
use super::preview::Carrier;
use super::roles::Roles;
use super::text::{LineKind, is_void, tidy, whole_lines};
use crate::board::Grid;
use crate::record::{BoardBuf, Boards, Field, RecordError, Role};
use std::borrow::Cow;

#[derive(Debug)]
pub enum RowFormat {
    Lines(Lines),
    /// Each line is someone's answer, even an empty one.
    Answers,
    Csv(Table, Roles),
    Json(Layout, Roles),
}

impl RowFormat {
    pub fn carrier(&self) -> Carrier {
        match self {
            &Self::Lines(Lines { delimiter: Some(delimiter), .. }) => Carrier::Csv { delimiter, header: Vec::new() },
            Self::Lines(_) | Self::Answers => Carrier::Lines,
            Self::Csv(table, _) => Carrier::Csv { delimiter: table.delimiter, header: table.header.clone() },
            Self::Json(layout, _) if layout.is_array() => Carrier::JsonArray,
            Self::Json(..) => Carrier::JsonLines,
        }
    }

    pub fn header_length(&self) -> usize {
        if let Self::Csv(table, _) = self { table.header.len() } else { 0 }
    }

    /// The fields of a row with nothing in it, if a header names them.
    pub fn header_fields(&self) -> Vec<Field<'_>> {
        if let Self::Csv(table, roles) = self { roles.assign(table.empty_row()) } else { Vec::new() }
    }

    /// Whether it takes rows to show the columns, or the rules that they state.
    pub fn needs_sample(&self) -> bool {
        !matches!(self, Self::Csv(_, roles) if roles.is_plain || roles.are_answers())
    }

    /// The length of the whole rows in about `target` bytes, most likely: a cut inside a row only costs time. It is 0
    /// if none has arrived, and `None` if the first is too long.
    pub fn cut(&self, bytes: &[u8], ended: bool, target: usize) -> Option<usize> {
        match self {
            Self::Csv(table, _) => table.cut(bytes, ended, target),
            Self::Json(layout, _) if layout.is_array() => Some(layout.cut_array(bytes, ended, target)),
            _ => whole_lines(bytes, ended, target),
        }
    }

    /// What parts the two boards, if a row may be just a classic puzzle and its solution.
    pub fn pair_delimiter(&self) -> Option<u8> {
        match self {
            Self::Lines(lines) if lines.paired && lines.notation.is_classic() => lines.delimiter.or(Some(b' ')),
            Self::Csv(table, roles) if roles.plain_columns == [0..1, 1..2] => Some(table.delimiter),
            _ => None,
        }
    }

    /// Adds the board of a line or a row, if that is a record.
    #[inline]
    pub fn push(&self, row: &[u8], boards: &mut Boards) -> LineKind {
        let kind = match self {
            _ if self.push_plain(row, boards) => return LineKind::Record,
            Self::Lines(lines) => lines.kind_of(&tidy(row)),
            Self::Csv(table, roles) if !roles.are_answers() => {
                table.kind_of(&tidy(row), roles.role_of(0, &table.names[0]) == Role::Puzzle)
            }
            Self::Csv(table, _) if row.is_empty() && table.names.len() > 1 => LineKind::Void,
            Self::Json(_, roles) if !roles.are_answers() && !row.starts_with(b"{") && is_void(&tidy(row)) => {
                LineKind::Void
            }
            _ => LineKind::Record,
        };
        if kind == LineKind::Record {
            boards.push(self.puzzle(row));
        }
        kind
    }

    /// The usual classic row, quickly. Returns whether it was one.
    #[inline]
    pub fn push_plain(&self, row: &[u8], boards: &mut Boards) -> bool {
        let cells = match self {
            Self::Lines(lines) if lines.notation.is_classic() => quick::on_line(row, lines.paired),
            Self::Csv(table, roles) if roles.plain_columns[0].len() == 1 => {
                table.plain_puzzle(row, roles.plain_columns[0].start, roles.has_solutions())
            }
            _ => None,
        };
        if let Some(cells) = cells {
            boards.push_plain(cells);
            return true;
        }
        let grid = match self {
            Self::Lines(lines) if lines.notation.is_classic() => {
                lines.delimiter.and_then(|it| quick::in_fields(row, it)).filter(|it| it.1.is_empty()).map(|it| it.0)
            }
            Self::Csv(table, roles) if roles.plain_columns[0].len() > 1 => {
                table.plain_spread(row, roles.plain_columns[0].start)
            }
            Self::Json(layout, _) => layout.plain_board(row, Role::Puzzle),
            _ => None,
        };
        grid.map(|grid| boards.push(Ok(grid))).is_some()
    }

    pub fn puzzle(&self, row: &[u8]) -> Result<BoardBuf, RecordError> {
        match self {
            Self::Lines(lines) => lines.find(&tidy(row)).board(lines.notation),
            Self::Csv(table, roles) if !roles.are_answers() => puzzle_in_table(table, roles, row),
            Self::Json(_, roles) if !roles.are_answers() => roles.puzzle(json::parse(row)?),
            _ => Ok(Grid::EMPTY.into()),
        }
    }

    pub fn solution(&self, row: &[u8]) -> Option<Result<BoardBuf, RecordError>> {
        // With no column for solutions, only a row that has room for two boards may have one.
        let has_none = |roles: &Roles| !roles.has_solutions() && (row.len() < 2 * 81 || roles.is_bare());
        match self {
            Self::Lines(lines) => lines.solution(row),
            Self::Answers => None,
            Self::Csv(_, roles) if roles.is_plain && has_none(roles) => None,
            Self::Csv(table, roles) => match &roles.plain_columns[1] {
                column if let (1, Some((cells, _))) = (column.len(), table.plain_cells(row, column.start)) => {
                    Some(Ok(Grid::from_plain_cells(cells).into()))
                }
                _ => roles.solution(Node::Fields(&table.fields(row))),
            },
            Self::Json(layout, roles)
                if has_none(roles) && layout.plain_board(row.trim_ascii(), Role::Puzzle).is_some() =>
            {
                None
            }
            Self::Json(layout, roles) => match layout.plain_board(row.trim_ascii(), Role::Solution) {
                Some(grid) => Some(Ok(grid.into())),
                None => roles.solution(json::parse(row).ok()?),
            },
        }
    }

    pub fn answer<'a>(&self, row: &'a [u8]) -> Option<Cow<'a, [u8]>> {
        Some(match self {
            Self::Csv(table, roles) if !row.is_empty() => roles.answer(Node::Fields(&table.fields(row))).into(),
            Self::Json(_, roles) if !row.trim_ascii().is_empty() => roles.answer(json::parse(row).ok()?).into(),
            _ => row.into(),
        })
    }

    pub fn fields<'a>(&'a self, row: &'a [u8]) -> Vec<Field<'a>> {
        match self {
            Self::Lines(lines) => lines.fields(row),
            Self::Answers => Vec::new(),
            Self::Csv(table, roles) => roles.assign(table.fields(row)),
            Self::Json(_, roles) => json::parse(row).map(|row| roles.fields(row)).unwrap_or_default(),
        }
    }
}

fn puzzle_in_table(table: &Table, roles: &Roles, row: &[u8]) -> Result<BoardBuf, RecordError> {
    let (fields, width, notation) = (table.fields(row), table.names.len(), roles.options.notation);
    let board = roles.puzzle(Node::Fields(&fields));
    if fields.len() == width {
        return board;
    }
    // With a field missing, the solution slips into the puzzle's column. With one too many, cells are shifted.
    let is_reached = (0..fields.len().min(width)).any(|place| roles.needs(place, &table.names[place], false));
    let has_slipped = fields.len() < width && board.as_ref().is_ok_and(|board| board.view().is_full());
    if !is_reached || has_slipped || roles.is_spread() {
        return Err(RecordError::count(fields.len(), "field", width));
    }
    // A lost line end leaves the next row's puzzle among the last fields, or stuck to one.
    let ends_in_puzzle = |field: &&Field| {
        let text = Node::of_value(&field.value).text();
        let mut ends = text.split(' ').filter_map(|word| word.get(word.len().checked_sub(notation.cells())?..));
        ends.any(|end| cells::is_puzzle(end, notation))
    };
    if fields.len() > width && fields.iter().filter(ends_in_puzzle).count() > 1 {
        return Err(RecordError::joined());
    }
    board
}
