//! Inputs whose boards the user has described: puzzles of another size or variant, or someone's answers.
//!
//! The cells of a classic puzzle show where it is, in almost any text. These need no such search, and are read in fewer
//! layouts: lines and grids, tables with a header, and JSON with an object or a board for each record.

mod group;
mod json;
mod lines;

pub use group::Grouping;

use super::board_text::{last_full_board, parse_board_in, refuse_regions};
use super::columns;
use super::item::Title;
use super::json::{Values, split};
use super::lines::LineFormat;
use super::options::{InputFormat, ReadOptions};
use super::quoting::{self, first_row};
use super::table::{DELIMITERS, Table};
use super::text::{MAX_RECORD, Role, first_line, is_binary, is_comment, is_empty_row, tidy, whole_lines};
use crate::board::{Grid, are_plain_cells};
use crate::record::{BoardBuf, Boards, Details, Field, RecordError, Value};

/// How far a header is looked for below titles.
const MAX_TITLES: usize = 1 << 12;
/// The cause of an answer that is no text at all.
pub const NO_TEXT: &str = "it is empty";

pub struct Described {
    options: ReadOptions,
    shape: Shape,
}

enum Shape {
    Lines,
    /// Of answers, an object a line.
    Objects,
    /// Always a [`LineFormat::Table`].
    Table(LineFormat),
    Json,
}

/// A record, with all that is known of it.
pub struct Row {
    /// Counts from 0 at the chunk's start, until it is joined.
    pub line: u64,
    pub solution: Option<Result<BoardBuf, RecordError>>,
    pub fields: Vec<Field<'static>>,
    pub written: Option<Vec<u8>>,
    pub is_free_text: bool,
    /// See [`Layout::has_outer_keys`](super::Layout::has_outer_keys).
    pub has_outer_keys: bool,
}

/// The values of a grid's row, and a jigsaw's letters for them.
pub type GridRow = Result<(Vec<u8>, String), RecordError>;

/// What a worker makes of a line or a value.
pub enum Piece {
    Record(Result<BoardBuf, RecordError>, Row),
    GridRow(u64, GridRow),
    Empty,
    /// With why it is no puzzle.
    Prose(u64, Title, RecordError),
}

impl Row {
    fn at(line: u64) -> Self {
        Self { line, solution: None, fields: Vec::new(), written: None, is_free_text: false, has_outer_keys: false }
    }
}

impl Details for Vec<Row> {
    fn line(&self, place: usize) -> u64 {
        self[place].line
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self[place].solution.clone()
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        self[place].fields.clone()
    }

    fn as_written(&self, place: usize) -> Option<&[u8]> {
        self[place].written.as_deref()
    }

    fn is_free_text(&self, place: usize) -> bool {
        self[place].is_free_text
    }
}

impl Described {
    pub fn lines(options: &ReadOptions) -> Self {
        Self { options: options.clone(), shape: Shape::Lines }
    }

    /// The format, the length of the titles before it and that of its header; or `None` while more has to arrive.
    pub fn sniff(text: &[u8], ended: bool, options: &ReadOptions) -> Result<Option<(Self, usize, usize)>, String> {
        let (mut at, mut described) = (0, Self::lines(options));
        while at < text.len().min(MAX_TITLES) || !(ended || at >= MAX_TITLES) {
            let near = &text[at..text.len().min(at + MAX_RECORD)];
            let Some(line) = first_line(near, ended || near.len() == MAX_RECORD) else { return Ok(None) };
            if is_binary(line.text) {
                return Err("a binary file, not plain text".into());
            }
            let tidied = tidy(line.text);
            if let Some(shape) = described.opened_by(tidied.trim()) {
                return Ok(Some((Self { shape, ..described }, at, 0)));
            }
            if let Some(table) = described.table(line.raw)?.filter(|_| !is_comment(&tidied)) {
                described.shape = Shape::Table(LineFormat::Table(table));
                return Ok(Some((described, at, line.raw.len())));
            }
            let is_title =
                |notation| !matches!(lines::judge(&tidied, 0, notation), Some(Piece::Record(..) | Piece::GridRow(..)));
            if options.are_answers || !options.notation.is_some_and(is_title) {
                break;
            }
            at += line.raw.len();
        }
        match &options.column {
            Some(name) if !text.is_empty() => Err(format!("no column is called '{name}'")),
            _ => Ok(Some((described, 0, 0))),
        }
    }

    fn opened_by(&self, line: &str) -> Option<Shape> {
        let size = self.options.notation.map_or(9, |notation| notation.rules.size.side());
        // A line of answers may be one board as an array, which has only short members.
        let is_list = || match split(line.as_bytes(), 0..line.len()) {
            Some(members) => members.is_empty() || members.iter().any(|member| member.at.len() >= size * size),
            None => line.len() >= MAX_RECORD - 4 || line.starts_with("[{") || line.ends_with([',', '[']),
        };
        match (self.options.from, line.bytes().next()?) {
            (Some(InputFormat::Line | InputFormat::Grid | InputFormat::Csv), _) => None,
            (_, b'{') if self.options.are_answers && line.len() > 1 => Some(Shape::Objects),
            (_, b'[') if self.options.are_answers => is_list().then_some(Shape::Json),
            (Some(InputFormat::Json), _) | (_, b'{') => Some(Shape::Json),
            (_, b'[') => (line.len() == 1
                || line[1..].trim_start().starts_with(['[', '{', '"', ']'])
                || line.matches(',').count() > size)
                .then_some(Shape::Json),
            _ => None,
        }
    }

    /// The table that a line is the header of, if it is one.
    fn table(&self, raw: &[u8]) -> Result<Option<Table>, String> {
        let names_at = |delimiter| {
            quoting::split(raw.trim_ascii_end(), delimiter)
                .iter()
                .map(|name| tidy(name).trim().to_owned())
                .collect::<Vec<_>>()
        };
        let delimiter = DELIMITERS.into_iter().max_by_key(|&delimiter| names_at(delimiter).len()).unwrap_or(b',');
        let (owned, chosen) = (names_at(delimiter), self.options.column.as_deref());
        let names: Vec<_> = owned.iter().map(String::as_str).collect();
        let is_name =
            |name: &&str| name.len() < 60 && !name.starts_with(|found: char| found.is_ascii_digit() || found == '.');
        let is_plain = |name: &&str| name.chars().all(|found| found.is_alphanumeric() || found == '_');
        let place = match () {
            _ if !names.iter().all(is_name)
                || matches!(self.options.from, Some(InputFormat::Line | InputFormat::Grid)) =>
            {
                None
            }
            _ if !self.options.are_answers => columns::puzzle(&names, chosen).filter(|_| names.len() > 1),
            _ if chosen.is_some()
                || names.iter().any(|name| columns::is_answer(name))
                || (names.len() > 1 && names.iter().all(is_plain)) =>
            {
                columns::answer(&names, chosen)?
            }
            _ => None,
        };
        let solution =
            names.iter().position(|name| Role::of(name, chosen) == Role::Solution).map(|place| place..place + 1);
        Ok(place.map(|place| Table {
            delimiter,
            header: raw.to_vec(),
            headed: names.len(),
            names: owned.clone(),
            puzzle: place..place + 1,
            solution,
        }))
    }

    pub fn is_json(&self) -> bool {
        matches!(self.shape, Shape::Json)
    }

    pub fn header(&self) -> Option<&Table> {
        if let Shape::Table(format) = &self.shape { format.table() } else { None }
    }

    /// The length of the whole lines or rows in about `target` bytes.
    pub fn cut(&self, bytes: &[u8], ended: bool, target: usize) -> Result<usize, &'static str> {
        if let Shape::Table(format) = &self.shape {
            format.cut(bytes, ended, target)
        } else {
            whole_lines(bytes, ended, target)
        }
    }

    /// Each line, or each row of a table: its number from 0, its text, and that with its line end.
    fn rows<'a>(&self, mut text: &'a [u8]) -> impl Iterator<Item = (u64, &'a [u8], &'a [u8])> {
        let (mut number, table) = (0, self.header());
        std::iter::from_fn(move || {
            let (row, height) = table
                .map_or_else(|| Some((first_line(text, true)?, 1)), |table| first_row(text, true, table.delimiter))?;
            (text, number) = (&text[row.raw.len()..], number + u64::from(height));
            Some((number - u64::from(height), row.text, row.raw))
        })
    }

    /// The pieces of a chunk of puzzles.
    pub fn puzzles(&self, text: &[u8], values: Option<&Values>) -> Vec<Piece> {
        if let Some(values) = values {
            return json::puzzles(self, text, values);
        }
        let piece = |(line, row, raw): (u64, &[u8], &[u8])| {
            let tidied = tidy(row);
            // A row's first field may be `#1`.
            let is_remark =
                |table: &Table| tidied.starts_with("# ") || (is_comment(&tidied) && !row.contains(&table.delimiter));
            let mut piece = match self.header() {
                Some(table) if is_empty_row(&tidied) || is_remark(table) || table.is_header(&tidied) => return None,
                Some(table) => {
                    let cells = quoting::split(row, table.delimiter);
                    let fields = table.names.iter().zip(&cells).map(|(name, cell)| {
                        Field::new(
                            name.clone(),
                            super::text::decode(cell).into_owned().into(),
                            crate::record::Role::Other,
                        )
                    });
                    match cells.len() {
                        found if found <= table.puzzle.start => {
                            Piece::Record(Err(RecordError::count(found, "field", table.headed)), Row::at(line))
                        }
                        _ => self.record(line, fields.collect(), table.puzzle.start),
                    }
                }
                None => lines::judge(&tidied, line, self.options.notation?)?,
            };
            if let Piece::Record(board, row) = &mut piece {
                self.check_regions(board, raw);
                row.written = Some(raw.to_vec());
            }
            Some(piece)
        };
        self.rows(text).filter_map(piece).collect()
    }

    /// Spoils a board whose record has regions that the rules would ignore.
    fn check_regions(&self, board: &mut Result<BoardBuf, RecordError>, text: &[u8]) {
        let notation = self.options.notation.filter(|notation| !notation.has_regions());
        if let Some(Err(error)) = notation.map(|notation| refuse_regions(text, notation.rules.size)) {
            *board = Err(error);
        }
    }

    /// The record of some named fields, one of which is its puzzle.
    fn record(&self, line: u64, mut fields: Vec<Field<'static>>, puzzle: usize) -> Piece {
        let notation = self.options.notation;
        let text = |field: Field<'static>| field.value.into_text().unwrap_or_default();
        let puzzle = text(fields.remove(puzzle));
        let regions = columns::regions(&fields.iter().map(|field| &*field.name).collect::<Vec<_>>());
        let regions =
            regions.filter(|_| notation.is_some_and(|it| it.has_regions())).map(|place| text(fields.remove(place)));
        // A column called `solutions` may count them.
        let is_solution = |field: &&mut Field| {
            let is_long = matches!(&field.value, Value::Text(text) | Value::Json(text) if text.len() > 8);
            Role::of(&field.name, None) == Role::Solution && (is_long || field.name.eq_ignore_ascii_case("solution"))
        };
        let solution = fields.iter_mut().find(is_solution).map(|field| {
            field.role = crate::record::Role::Solution;
            text(field.clone())
        });
        let solution = solution
            .filter(|text| !text.trim().is_empty())
            .map(|text| parse_board_in(&text, notation, regions.as_deref()));
        Piece::Record(parse_board_in(&puzzle, notation, regions.as_deref()), Row { solution, fields, ..Row::at(line) })
    }

    /// The boards of a chunk of answers. Fails if it is unclear which key holds them.
    pub fn answers(&self, text: &[u8], values: Option<&Values>) -> Result<Boards, String> {
        let mut boards = Boards::with_capacity(text.len() / 82 + 1);
        if let Some(values) = values {
            return json::members(text, values)
                .into_iter()
                .try_for_each(|value| self.push_json_answer(value, &mut boards))
                .map(|()| boards);
        }
        for (_, row, _) in self.rows(text) {
            match (&self.shape, self.header()) {
                (Shape::Objects, _) => self.push_json_answer(row.trim_ascii(), &mut boards)?,
                (_, Some(table)) if row.is_empty() && table.headed > 1 => {}
                (_, Some(table)) => {
                    let cells = quoting::split(row, table.delimiter);
                    push_answer(cells.get(table.puzzle.start).map_or(&[], |cell| cell), &self.options, &mut boards);
                }
                (_, None) => push_answer(row, &self.options, &mut boards),
            }
        }
        Ok(boards)
    }

    fn push_json_answer(&self, value: &[u8], boards: &mut Boards) -> Result<(), String> {
        let text = match value.first() {
            Some(b'{') => {
                let fields = json::fields(value).unwrap_or_default();
                let place = columns::answer(
                    &fields.iter().map(|field| &*field.name).collect::<Vec<_>>(),
                    self.options.column.as_deref(),
                )?;
                place.and_then(|place| fields[place].value.clone().into_text()).unwrap_or("null".into())
            }
            _ => String::from_utf8_lossy(value),
        };
        push_answer(text.as_bytes(), &self.options, boards);
        Ok(())
    }
}

/// Adds the last full board in an answer's text.
#[inline]
pub fn push_answer(text: &[u8], options: &ReadOptions, boards: &mut Boards) {
    if let (Ok(cells), None) = (<&[u8; 81]>::try_from(text), options.notation)
        && are_plain_cells(cells)
    {
        return boards.push_plain(cells);
    }
    let Some(values) = last_full_board(text, options.notation) else {
        return boards.push(Err::<Grid, _>(RecordError::new(if text.trim_ascii().is_empty() {
            NO_TEXT
        } else {
            "no full board"
        })));
    };
    // Only its values are looked at, so a jigsaw's answer needs no regions.
    boards.push(match options.notation {
        Some(notation) => notation.without_regions().board(&values, None).map(BoardBuf::from).map_err(RecordError::new),
        None => Ok(Grid::from_values(std::array::from_fn(|cell| values[cell])).into()),
    });
}
