//! Inputs with a row for each record. A batch keeps its text, and all but the boards is worked out on request.

use super::cells::{self, qqwing, quick};
use super::csv::Table;
use super::file::{Text, fetch_ahead};
use super::json::{self, Template};
use super::lines::{LineKind, Lines};
use super::node::Node;
use super::preview::Carrier;
use super::roles::Roles;
use super::text::{count_line_ends, first_line, is_comment, is_empty_row, is_void, tidy};
use crate::board::{Grid, are_plain_cells};
use crate::record::{BoardBuf, Boards, Details, Field, RecordError, Role};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

/// How an input's rows are written, and where they have their boards.
#[derive(Debug)]
pub enum RowFormat {
    Lines(Lines),
    /// Each line is someone's answer, even an empty one.
    Answers,
    Csv(Table, Roles),
    Json {
        roles: Roles,
        template: Option<Template>,
        is_array: bool,
    },
}

/// Where a row stands in its chunk, which is far smaller than 4 GiB. Its line counts from 0 at the chunk's start.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    line: u32,
}

/// The rows of a chunk, less their boards.
pub struct Batch {
    text: Arc<Text>,
    format: Arc<RowFormat>,
    spans: Vec<Span>,
    /// Where its rows end. What follows is the start of a row whose quote is still open.
    end: usize,
    pub first_line: u64,
    /// How many lines it has, and how many of them were prose.
    pub lines: u64,
    pub prose: u64,
}

/// The start of a table's row that goes on in the next chunk.
pub struct Unfinished(Arc<RowFormat>, Vec<u8>);

impl Unfinished {
    /// Reads it with the text of the `next` batch, which began in the middle of it. With none, the input has ended.
    pub fn parse(self, next: Option<&Batch>) -> (Boards, Batch) {
        let Self(format, mut text) = self;
        text.extend_from_slice(next.map_or(&[], |next| &next.text));
        Batch::parse(format, Arc::new(Text::Copied(text)), &[], next.is_none())
    }
}

impl Batch {
    /// Reads whole lines, or a JSON array's `members`. Unless the input has `ended`, a row may stay [`Unfinished`].
    pub fn parse(format: Arc<RowFormat>, text: Arc<Text>, members: &[Range<usize>], ended: bool) -> (Boards, Self) {
        let room = if members.is_empty() { text.len() / 82 + 1 } else { members.len() };
        let (mut boards, spans, end) = (Boards::with_capacity(room), Vec::with_capacity(room), text.len());
        let mut batch = Self { text, format, spans, end, first_line: 1, lines: 0, prose: 0 };
        match *batch.format {
            RowFormat::Json { is_array: true, .. } => batch.parse_members(members, &mut boards),
            _ => batch.parse_lines(ended, &mut boards),
        }
        (boards, batch)
    }

    pub fn unfinished(&self) -> Option<Unfinished> {
        (self.end < self.text.len()).then(|| Unfinished(Arc::clone(&self.format), self.text[self.end..].to_vec()))
    }

    fn parse_lines(&mut self, ended: bool, boards: &mut Boards) {
        let (bytes, format, mut at, mut line) = (&**self.text, &*self.format, 0, 0);
        let takes_bare = matches!(format, RowFormat::Lines(lines) if lines.notation.is_classic());
        let find_quote = |from: usize| memchr::memchr(b'"', &bytes[from..]).map_or(usize::MAX, |quote| from + quote);
        let (columns, pair_delimiter, mut next_quote) = (format.plain_columns(), format.pair_delimiter(), None);
        loop {
            // The two commonest rows need no search for their end.
            while let Some(delimiter) = pair_delimiter
                && let Some(cells) = bytes[at..].first_chunk().and_then(|row| quick::in_pair(row, delimiter))
            {
                fetch_ahead(&bytes[at..], 164);
                boards.push_plain(cells);
                self.spans.push(Span { start: at as u32, end: at as u32 + 164, line });
                (at, line) = (at + 164, line + 1);
            }
            while let Some((cells, [b'\n', ..])) =
                bytes[at..].split_first_chunk().filter(|(cells, _)| takes_bare && are_plain_cells(cells))
            {
                fetch_ahead(&bytes[at..], 82);
                boards.push_plain(cells);
                self.spans.push(Span { start: at as u32, end: at as u32 + 82, line });
                (at, line) = (at + 82, line + 1);
            }
            let Some(mut row) = first_line(&bytes[at..], true) else { break };
            let mut height = 1;
            if let RowFormat::Csv(table, _) = format
                && *next_quote.get_or_insert_with(|| find_quote(at)) < at + row.text.len()
            {
                let Some(whole) = table.first_row(&bytes[at..], ended) else { break };
                ((row, height), next_quote) = (whole, None);
            }
            let is_plain = columns.as_ref().is_some_and(|columns| format.push_plain(row.text, columns, boards));
            match if is_plain { LineKind::Record } else { format.push(row.text, boards) } {
                LineKind::Record => self.spans.push(Span { start: at as u32, end: (at + row.raw.len()) as u32, line }),
                LineKind::Prose => self.prose += 1,
                LineKind::Void => {}
            }
            (at, line) = (at + row.raw.len(), line + height);
        }
        (self.lines, self.end) = (line.into(), at);
    }

    fn parse_members(&mut self, members: &[Range<usize>], boards: &mut Boards) {
        let (bytes, format, mut counted, mut line) = (&**self.text, &*self.format, 0, 0);
        let columns = format.plain_columns();
        for member in members {
            let row = bytes[member.clone()].trim_ascii_start();
            let start = member.end - row.len();
            line += count_line_ends(&bytes[counted..start]) as u32;
            counted = start;
            if row.is_empty() {
                boards.push(Err::<Grid, _>(RecordError::new("the input ends before the array's ']'")));
            } else if !columns.as_ref().is_some_and(|columns| format.push_plain(row, columns, boards)) {
                boards.push(format.puzzle(row));
            }
            self.spans.push(Span { start: member.start as u32, end: member.end as u32, line });
        }
        self.lines = count_line_ends(bytes).max(line.into());
    }

    /// A row's text, without its line end.
    fn row(&self, place: usize) -> &[u8] {
        let Span { start, end, .. } = self.spans[place];
        let raw = &self.text[start as usize..end as usize];
        let row = raw.strip_suffix(b"\n").unwrap_or(raw);
        row.strip_suffix(b"\r").unwrap_or(row)
    }
}

impl RowFormat {
    pub fn carrier(&self) -> Carrier {
        match self {
            Self::Lines(Lines { delimiter: Some(delimiter), .. }) => {
                Carrier::Csv { delimiter: *delimiter, header: Vec::new() }
            }
            Self::Lines(_) | Self::Answers => Carrier::Lines,
            Self::Csv(table, _) => Carrier::Csv { delimiter: table.delimiter, header: table.header.clone() },
            Self::Json { is_array: true, .. } => Carrier::JsonArray,
            Self::Json { .. } => Carrier::JsonLines,
        }
    }

    /// The fields of a row with nothing in it, if a header names them.
    pub fn header_fields(&self) -> Vec<Field<'_>> {
        let Self::Csv(table, roles) = self else { return Vec::new() };
        table
            .names
            .iter()
            .enumerate()
            .map(|(place, name)| Field::new(name, "".into(), roles.role_of(place, name)))
            .collect()
    }

    /// The columns to give [`Self::push_plain`], if it applies.
    fn plain_columns(&self) -> Option<Range<usize>> {
        match self {
            Self::Lines(lines) => lines.notation.is_classic().then_some(0..1),
            Self::Answers => None,
            Self::Csv(_, roles) | Self::Json { roles, .. } => roles.plain_columns(),
        }
    }

    /// What parts the two boards, if a row may be just a classic puzzle and its solution.
    fn pair_delimiter(&self) -> Option<u8> {
        match self {
            _ if self.plain_columns() != Some(0..1) => None,
            Self::Lines(lines) => lines.paired.then_some(lines.delimiter.unwrap_or(b' ')),
            Self::Csv(table, roles) => (roles.solution_column() == Some(1)).then_some(table.delimiter),
            Self::Json { .. } | Self::Answers => None,
        }
    }

    /// The usual classic row, quickly. Returns whether it was one.
    #[inline]
    fn push_plain(&self, row: &[u8], columns: &Range<usize>, boards: &mut Boards) -> bool {
        let grid = match self {
            Self::Lines(lines) => match quick::on_line(row, lines.paired) {
                Some(cells) => {
                    boards.push_plain(cells);
                    return true;
                }
                None => lines
                    .delimiter
                    .and_then(|it| quick::in_fields(row, it))
                    .filter(|(_, rest)| rest.is_empty())
                    .map(|it| it.0),
            },
            // A comment begins with one of these, and an empty row has no digit.
            Self::Csv(..) if matches!(row, [b'#' | b'/' | b'`' | b' ', ..] | [b'"', b'#' | b'/', ..]) => None,
            Self::Csv(table, _) if columns.len() > 1 => table.plain_spread(row, columns.start),
            Self::Csv(table, roles) => {
                // A row that has lost a field has its solution here, and one that has lost its line end holds the next too.
                let is_whole = |&(cells, after): &(&[u8; 81], &[u8])| {
                    let is_short = after.len() < if roles.has_solutions() { 2 * 81 } else { 81 };
                    let later = || memchr::memchr_iter(table.delimiter, after).count();
                    quick::is_open(cells) && (is_short || later() + columns.start < table.names.len())
                };
                let Some((cells, _)) = table.plain_cells(row, columns.start).filter(is_whole) else { return false };
                boards.push_plain(cells);
                return true;
            }
            Self::Json { template: Some(template), .. } if columns.len() == 1 => {
                template.read(row, columns.start).flatten()
            }
            Self::Json { .. } | Self::Answers => None,
        };
        let Some(grid) = grid else { return false };
        boards.push(Ok(grid));
        true
    }

    /// Any line or row.
    fn push(&self, row: &[u8], boards: &mut Boards) -> LineKind {
        let kind = self.kind_of(row);
        if kind == LineKind::Record {
            boards.push(self.puzzle(row));
        }
        kind
    }

    fn kind_of(&self, row: &[u8]) -> LineKind {
        match self {
            Self::Answers => LineKind::Record,
            Self::Json { .. } if matches!(row, [b'{' | b'[', ..]) => LineKind::Record,
            Self::Json { roles, .. } if roles.are_answers() || !is_void(&tidy(row)) => LineKind::Record,
            Self::Json { .. } => LineKind::Void,
            Self::Lines(lines) => lines.kind_of(&tidy(row)),
            Self::Csv(table, roles) if roles.are_answers() => {
                if row.is_empty() && table.names.len() > 1 {
                    LineKind::Void
                } else {
                    LineKind::Record
                }
            }
            Self::Csv(table, roles) => {
                kind_of_row(table, &tidy(row), roles.role_of(0, &table.names[0]) == Role::Puzzle)
            }
        }
    }

    fn puzzle(&self, row: &[u8]) -> Result<BoardBuf, RecordError> {
        match self {
            Self::Lines(lines) => lines.find(&tidy(row)).board(lines.notation),
            Self::Answers => Ok(Grid::EMPTY.into()),
            Self::Csv(_, roles) | Self::Json { roles, .. } if roles.are_answers() => Ok(Grid::EMPTY.into()),
            Self::Csv(table, roles) => puzzle_in_table(table, roles, row),
            Self::Json { roles, .. } => roles.puzzle(json::parse(row)?),
        }
    }

    fn solution(&self, row: &[u8]) -> Option<Result<BoardBuf, RecordError>> {
        let quick_column = |roles: &Roles| roles.solution_column().filter(|_| roles.is_classic());
        // With no column for solutions, only a row that has room for two boards, or other keys, may have one.
        let is_short = |roles: &Roles| roles.is_classic() && !roles.has_solutions() && row.len() < 2 * 81;
        match self {
            Self::Lines(lines) => lines.solution(row),
            Self::Answers => None,
            Self::Csv(_, roles) if is_short(roles) => None,
            Self::Csv(table, roles) => match quick_column(roles).and_then(|column| table.plain_cells(row, column)) {
                Some((cells, _)) => Some(Ok(Grid::from_plain_cells(cells).into())),
                None => roles.solution(Node::of_fields(&table.fields(row))),
            },
            Self::Json { roles, template, .. } => {
                let quickly = |column: usize| template.as_ref()?.read(row.trim_ascii_start(), column);
                match quick_column(roles).and_then(quickly).flatten() {
                    Some(grid) => Some(Ok(grid.into())),
                    None if (is_short(roles) || roles.is_bare())
                        && quickly(usize::MAX).is_some()
                        && roles.plain_column().is_some() =>
                    {
                        None
                    }
                    None => roles.solution(json::parse(row).ok()?),
                }
            }
        }
    }

    pub fn fields<'a>(&'a self, row: &'a [u8]) -> Vec<Field<'a>> {
        match self {
            Self::Lines(lines) => lines.fields(row),
            Self::Answers => Vec::new(),
            Self::Csv(table, roles) => {
                let with_role =
                    |(place, field): (usize, Field<'a>)| Field { role: roles.role_of(place, &field.name), ..field };
                table.fields(row).into_iter().enumerate().map(with_role).collect()
            }
            Self::Json { roles, .. } => json::parse(row).map(|row| roles.fields(row)).unwrap_or_default(),
        }
    }
}

/// A row's first field may be `#1` or `//host/path`, unless that is where the puzzle stands.
pub fn kind_of_row(table: &Table, row: &str, begins_with_puzzle: bool) -> LineKind {
    let has_all_fields =
        || table.names.len() > 1 && row.matches(char::from(table.delimiter)).count() + 1 >= table.names.len();
    let is_remark = || begins_with_puzzle || row.trim_start_matches(['#', '/']).starts_with(' ') || !has_all_fields();
    if is_empty_row(row) || table.is_header(row) || (is_comment(row) && is_remark()) {
        LineKind::Void
    } else if !has_all_fields() && qqwing::is_remark(row) {
        LineKind::Prose
    } else {
        LineKind::Record
    }
}

fn puzzle_in_table(table: &Table, roles: &Roles, row: &[u8]) -> Result<BoardBuf, RecordError> {
    let (fields, width, notation) = (table.fields(row), table.names.len(), roles.notation());
    let board = roles.puzzle(Node::of_fields(&fields));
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
    let ends_in_puzzle = |field: &Field| {
        let text = Node::of_value(&field.value).text();
        let is_puzzle = |word: &str| cells::is_board(word, notation) && !cells::looks_full(word, notation);
        text.split(' ').filter_map(|word| word.get(word.len().checked_sub(notation.cells())?..)).any(is_puzzle)
    };
    if fields.len() > width && fields.iter().filter(|field| ends_in_puzzle(field)).count() > 1 {
        return Err(RecordError::joined());
    }
    board
}

impl Details for Batch {
    fn line(&self, place: usize) -> u64 {
        self.first_line + u64::from(self.spans[place].line)
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.format.solution(self.row(place))
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        let row = self.row(place);
        Some(match &*self.format {
            RowFormat::Csv(table, roles) if !row.is_empty() => roles.answer(Node::of_fields(&table.fields(row))).into(),
            RowFormat::Json { roles, .. } if !row.trim_ascii().is_empty() => {
                roles.answer(json::parse(row).ok()?).into()
            }
            _ => row.into(),
        })
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        self.format.fields(self.row(place))
    }

    fn as_written(&self, place: usize) -> Option<&[u8]> {
        Some(&self.text[self.spans[place].start as usize..self.spans[place].end as usize])
    }

    fn text_before(&self, place: usize) -> &[u8] {
        let start = place.checked_sub(1).map_or(0, |before| self.spans[before].end as usize);
        let end = self.spans.get(place).map_or(self.end, |span| span.start as usize);
        if matches!(*self.format, RowFormat::Json { is_array: true, .. }) { &[] } else { &self.text[start..end] }
    }

    fn is_free_text(&self, _: usize) -> bool {
        matches!(*self.format, RowFormat::Lines(_))
    }
}
