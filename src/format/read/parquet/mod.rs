//! Parquet files, a batch of rows at a time. Only the columns that are wanted are decoded.

mod fault;
mod page;
mod schema;
mod stream;
mod values;

pub use fault::is_panic_expected;

use super::board_text::{parse_board_in, refuse_regions};
use super::columns;
use super::described::push_answer;
use super::options::ReadOptions;
use super::text::{MAX_RECORD, Role as Hint, refusal};
use crate::board::{Grid, are_plain_cells};
use crate::format::parquet::own_leaf;
use crate::record::{
    BoardBuf, Boards, Column, Details, Field, Kind, Leaf, LeafAt, RecordError, Records, Role, Stored, Value,
};
use crate::variant::Size;
use fault::{Fault, guarded};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::sync::Arc;
use stream::{Run, Stream};

/// What a row is taken to weigh, since chunks are asked for in bytes: a plain line.
const ROW_BYTES: usize = 82;
/// So many rows show what the columns hold, or as many as fit in a batch.
const SAMPLE_ROWS: usize = 1000;
/// What a block of each leaf should weigh, all together.
const BLOCKS_BYTES: usize = 2 << 20;

pub struct Table {
    file: Arc<File>,
    size: u64,
    metadata: Arc<ParquetMetaData>,
    plan: Arc<Plan>,
    /// For each leaf of the file, if it is wanted.
    streams: Vec<Option<Stream>>,
    rows_read: u64,
}

/// The columns, each with its leaves, and which of them hold what.
#[derive(Clone)]
struct Plan {
    columns: Vec<(Column, Range<usize>)>,
    /// The last columns have these values in every row.
    folders: Vec<(String, Kind, Value<'static>)>,
    puzzle: usize,
    solution: Option<usize>,
    regions: Option<usize>,
    options: ReadOptions,
}

/// Some rows, as parts of the blocks of each leaf.
pub struct Batch {
    plan: Arc<Plan>,
    runs: Vec<Vec<Run>>,
    rows: Range<u64>,
}

/// The same rows with each leaf in one piece. A leaf that is not wanted is empty.
struct Rows {
    plan: Arc<Plan>,
    leaves: Vec<LeafAt>,
    rows: Range<u64>,
}

impl Table {
    /// `None` if the file is no Parquet.
    pub fn open(mut file: &File, options: &ReadOptions) -> io::Result<Option<Self>> {
        let mut start = [0; 4];
        let is_parquet = file.read_exact(&mut start).is_ok() && start == *b"PAR1";
        file.rewind()?;
        if !is_parquet {
            return Ok(None);
        }
        let (size, file) = (file.metadata()?.len(), Arc::new(file.try_clone()?));
        let metadata = guarded(|| Ok(ParquetMetaDataReader::new().parse_and_finish(&*file)?));
        let metadata = Arc::new(metadata.map_err(|fault| fault.at(1))?);
        let fields = metadata.file_metadata().schema().get_fields();
        let mut folders = options.folders.clone();
        folders.retain(|(name, ..)| fields.iter().all(|field| field.name() != name));
        let columns = guarded(|| schema::columns(&file, &metadata, &folders)).map_err(|fault| fault.at(1))?;
        let everything = ReadOptions { wants_fields: true, ..options.clone() };
        let plan = Arc::new(Plan { columns, folders, puzzle: 0, solution: None, regions: None, options: everything });
        let mut table = Self { file, size, metadata, plan, streams: Vec::new(), rows_read: 0 };
        table.rewind();
        if let Some(sample) = table.next_batch(SAMPLE_ROWS * ROW_BYTES)? {
            table.plan = Plan::clone(&table.plan).chosen(options, Some(&sample.joined())).map_err(refusal)?.into();
            table.rewind();
        }
        Ok(Some(table))
    }

    fn rewind(&mut self) {
        let schema = self.metadata.file_metadata().schema_descr();
        let is_wanted = |leaf: &usize| self.plan.wants(schema.get_column_root_idx(*leaf));
        let wanted = (0..schema.num_columns()).filter(is_wanted).count();
        let block_size = (BLOCKS_BYTES / wanted.max(2)).max(1 << 10);
        let stream = |leaf| Stream::new(Arc::clone(&self.file), Arc::clone(&self.metadata), leaf, block_size);
        self.streams = (0..schema.num_columns()).map(|leaf| is_wanted(&leaf).then(|| stream(leaf))).collect();
        self.rows_read = 0;
    }

    pub fn columns(&self) -> Vec<Column> {
        self.plan.columns.iter().map(|(column, _)| column.clone()).collect()
    }

    /// The share of the file's bytes that the rows so far stand for.
    pub fn consumed(&self) -> u64 {
        let rows = self.metadata.file_metadata().num_rows().max(1);
        (self.size as f64 * (self.rows_read as f64 / rows as f64).min(1.0)) as u64
    }

    /// About as many rows as plain lines of `target` bytes would be, or fewer if they are heavy.
    pub fn next_batch(&mut self, target: usize) -> io::Result<Option<Batch>> {
        let count = self.count_rows((target / ROW_BYTES).max(1)).map_err(|fault| fault.at(self.rows_read + 1))?;
        if count == 0 {
            return Ok(None);
        }
        let runs =
            self.streams.iter_mut().map(|stream| stream.as_mut().map_or(Vec::new(), |it| it.take(count))).collect();
        let rows = self.rows_read..self.rows_read + count as u64;
        self.rows_read = rows.end;
        Ok(Some(Batch { plan: Arc::clone(&self.plan), runs, rows }))
    }

    /// A whole batch stays within the limit of one record, so no row can be past it.
    fn count_rows(&mut self, wanted: usize) -> Result<usize, Fault> {
        let (mut fewest, mut first_weight) = (None, 0);
        for stream in self.streams.iter_mut().flatten() {
            let rows = stream.fill(wanted)?.min(wanted);
            fewest = Some(rows.min(fewest.unwrap_or(rows)));
            first_weight += stream.weigh(rows.min(1));
            if first_weight > MAX_RECORD {
                return Err(Fault::LongRow);
            }
        }
        let mut count = fewest.unwrap_or(0);
        while self.streams.iter().flatten().map(|stream| stream.weigh(count)).sum::<usize>() > MAX_RECORD {
            count /= 2;
        }
        Ok(count)
    }
}

impl Plan {
    /// Finds the columns of the boards by their names, and by what the first rows hold.
    fn chosen(self, options: &ReadOptions, sample: Option<&Rows>) -> Result<Self, String> {
        let names: Vec<_> = self.columns.iter().map(|(column, _)| column.name.as_str()).collect();
        let (chosen, all) = (options.column.as_deref(), 0..names.len());
        let mut regions = columns::regions(&names);
        let ignored = regions.take_if(|_| !options.notation.is_some_and(|notation| notation.has_regions()));
        let first = ignored.zip(sample.filter(|batch| batch.len() > 0 && !options.are_answers));
        if let Some(text) = first.and_then(|(place, batch)| batch.value(place, 0).into_text()) {
            let size = options.notation.map_or(Size::NINE, |notation| notation.rules.size);
            refuse_regions(text.as_bytes(), size).map_err(|error| error.to_string())?;
        }
        let may_be_board = |&place: &usize| {
            Some(place) != regions
                && !options.is_answer_column(names[place])
                && matches!(self.columns[place].0.kind, Kind::Text | Kind::Json)
        };
        let holds = |place: usize, is_full: bool| {
            let boards = sample
                .into_iter()
                .flat_map(|batch| (0..batch.len()).filter_map(move |row| batch.board(place, regions, row)?.ok()));
            boards.take(1).any(|board| board.view().is_full() == is_full)
        };
        let role = |place: usize| Hint::of(names[place], None);
        let signs: [&dyn Fn(usize) -> bool; 4] = [
            &|place| role(place) == Hint::Puzzle && holds(place, false),
            &|place| role(place) == Hint::Puzzle,
            &|place| role(place) == Hint::Other && holds(place, false),
            &|place| holds(place, true),
        ];
        let mut matches =
            signs.iter().map(|sign| all.clone().filter(may_be_board).filter(|&place| sign(place)).collect::<Vec<_>>());
        let puzzle = match matches.find(|found| !found.is_empty()).as_deref() {
            _ if options.are_answers => columns::answer(&names, chosen)?,
            _ if chosen.is_some() => columns::puzzle(&names, chosen),
            Some(&[first, second, ..]) if holds(first, false) => {
                return Err(format!(
                    "two columns could each be the puzzle, '{}' and '{}'; choose one with --column",
                    names[first], names[second]
                ));
            }
            found => found.map(|found| found[0]),
        };
        let wanted = chosen.map_or("holds a board".to_owned(), |name| format!("is called '{name}'"));
        let puzzle =
            puzzle.ok_or_else(|| format!("no column {wanted}; there are {}", columns::list(names.iter().copied())))?;
        let others = || all.clone().filter(may_be_board).filter(|&place| place != puzzle);
        let is_named = |&place: &usize| {
            role(place) == Hint::Solution && (holds(place, true) || !names[place].eq_ignore_ascii_case("solved"))
        };
        let solution = others().find(is_named).or_else(|| others().find(|&place| holds(place, true)));
        let mut columns = self.columns.clone();
        for (place, role) in [(Some(puzzle), Role::Puzzle), (solution, Role::Solution), (regions, Role::Rules)] {
            if let Some(place) = place {
                columns[place].0.role = role;
            }
        }
        Ok(Self { puzzle, solution, regions, options: options.clone(), columns, folders: self.folders.clone() })
    }
    fn wants(&self, column: usize) -> bool {
        let is_solution = self.options.wants_solutions && Some(column) == self.solution;
        self.options.wants_fields || is_solution || column == self.puzzle || Some(column) == self.regions
    }
}

impl Batch {
    pub fn size(&self) -> usize {
        (self.rows.end - self.rows.start) as usize * ROW_BYTES
    }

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

    pub fn into_records(self) -> Records {
        let rows = self.joined();
        let (plan, mut boards) = (&*rows.plan, Boards::with_capacity(rows.len()));
        let plain = Some(plan.puzzle).filter(|_| plan.options.notation.is_none());
        for place in 0..rows.len() {
            if let Some(cells) = plain.and_then(|column| rows.plain_text(column, place)) {
                boards.push_plain(cells);
            } else if plan.options.are_answers {
                let text = rows.value(plan.puzzle, place).into_text();
                push_answer(text.unwrap_or("null".into()).as_bytes(), &plan.options, &mut boards);
            } else if let Some(grid) = plain.and_then(|column| rows.plain_list(column, place)) {
                boards.push(Ok(grid));
            } else {
                boards.push(
                    rows.board(plan.puzzle, plan.regions, place)
                        .unwrap_or_else(|| Err(RecordError::new("the puzzle is null"))),
                );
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

    /// The quick way to a list of 81 integers.
    fn plain_list(&self, column: usize, place: usize) -> Option<Grid> {
        let [(leaf, first)] = self.stored_in(column, place).leaves else { return None };
        let (mut cells, mut slots) = ([0; 81], leaf.row(first + place));
        for cell in &mut cells {
            *cell = values::integer(slots.next()??)?.try_into().ok()?;
        }
        Grid::new(cells).filter(|_| slots.next().is_none())
    }

    fn value(&self, column: usize, place: usize) -> Value<'_> {
        let stored_as = self.plan.columns[column].0.stored_as.as_ref().filter(|_| self.plan.wants(column));
        stored_as.map_or(Value::Null, |it| values::value(&it.field, self.stored_in(column, place)))
    }

    /// The board in a column of strings or of lists, unless it is null or empty there.
    fn board(&self, column: usize, regions: Option<usize>, row: usize) -> Option<Result<BoardBuf, RecordError>> {
        let notation = self.plan.options.notation;
        let regions = regions.and_then(|column| self.value(column, row).into_text());
        let text = self.value(column, row).into_text().filter(|text| !text.is_empty())?;
        let json = Some(&*text).filter(|text| notation.is_none() && text.starts_with('[')).and_then(super::json::board);
        Some(json.map_or_else(|| parse_board_in(&text, notation, regions.as_deref()), |board| board.map(Into::into)))
    }
}

impl Details for Rows {
    fn line(&self, place: usize) -> u64 {
        self.rows.start + place as u64 + 1
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.board(self.plan.solution?, self.plan.regions, place)
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        let field = |at: usize| {
            let Column { name, role, .. } = &self.plan.columns[at].0;
            Field { stored: Some(self.stored_in(at, place)), ..Field::new(name, self.value(at, place), *role) }
        };
        (0..self.plan.columns.len()).filter(|&column| self.plan.wants(column)).map(field).collect()
    }

    fn stored(&self, place: usize) -> Option<Stored<'_>> {
        self.plan.options.wants_fields.then_some(Stored { leaves: &self.leaves, place })
    }
}
