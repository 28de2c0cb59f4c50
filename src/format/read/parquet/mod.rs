//! Parquet files, a few thousand rows at a time. Only the columns that are wanted are decoded.

mod values;

use super::board_text::{parse_board_in, refuse_regions, variant};
use super::columns;
use super::described::push_answer;
use super::options::ReadOptions;
use super::text::{Role, decode, refusal};
use crate::board::{Grid, are_plain_cells};
use crate::format::leaf::Leaf;
use crate::record::{BoardBuf, Boards, Column, Details, Field, Kind, RecordError, Records};
use crate::variant::Size;
use parquet::basic::Type as Physical;
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::TypePtr;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

/// What a row is taken to weigh, since chunks are asked for in bytes: a plain line.
const ROW_BYTES: usize = 82;
/// How many rows show what the columns hold.
const SAMPLE: usize = 16;
const MAX_ROWS: usize = 1 << 14;

pub struct Table {
    file: SerializedFileReader<File>,
    size: u64,
    plan: Arc<Plan>,
    /// The next row group, the rows left in the present one, and a reader for each of its leaves that is decoded.
    next_group: usize,
    left: usize,
    readers: Vec<Option<ColumnReader>>,
    rows_read: u64,
}

/// The top-level columns, each with its leaves, and which of them hold what.
#[derive(Clone)]
struct Plan {
    columns: Vec<(TypePtr, Range<usize>)>,
    puzzle: usize,
    solution: Option<usize>,
    regions: Option<usize>,
    options: ReadOptions,
}

/// Some rows. A leaf that is not wanted has none.
pub struct Batch {
    plan: Arc<Plan>,
    leaves: Vec<Option<Leaf>>,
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
        let (size, copy) = (file.metadata()?.len(), file.try_clone()?);
        let file = guarded(|| SerializedFileReader::new(copy))?;
        let schema = file.metadata().file_metadata().schema_descr();
        let leaves_before =
            |column: usize| (0..schema.num_columns()).filter(|&leaf| schema.get_column_root_idx(leaf) < column).count();
        let fields = schema.root_schema().get_fields().iter().enumerate();
        let columns =
            fields.map(|(place, field)| (field.clone(), leaves_before(place)..leaves_before(place + 1))).collect();
        let everything = ReadOptions { wants_fields: true, ..options.clone() };
        let plan = Arc::new(Plan { columns, puzzle: 0, solution: None, regions: None, options: everything });
        let mut table = Self { file, size, plan, next_group: 0, left: 0, readers: Vec::new(), rows_read: 0 };
        let sample = table.next_batch(SAMPLE * ROW_BYTES)?;
        let plan = Plan::clone(&table.plan).chosen(options, sample.as_ref()).map_err(refusal)?;
        Ok(Some(Self { plan: Arc::new(plan), next_group: 0, left: 0, rows_read: 0, ..table }))
    }

    /// Every column but the puzzle's.
    pub fn columns(&self) -> Vec<Column> {
        let column = |place: usize| {
            let field = &self.plan.columns[place].0;
            let column = Column::new(
                field.name(),
                values::kind(field),
                if Some(place) == self.plan.solution {
                    crate::record::Role::Solution
                } else {
                    crate::record::Role::Other
                },
            );
            Column { stored_as: Some(field.clone()), ..column }
        };
        self.plan.others().map(column).collect()
    }

    /// The share of the file's bytes that the rows so far stand for.
    pub fn consumed(&self) -> u64 {
        let rows = self.file.metadata().file_metadata().num_rows().max(1);
        (self.size as f64 * (self.rows_read as f64 / rows as f64).min(1.0)) as u64
    }

    /// About as many rows as plain lines of `target` bytes would be.
    pub fn next_batch(&mut self, target: usize) -> io::Result<Option<Batch>> {
        guarded(|| {
            let schema = self.file.metadata().file_metadata().schema_descr_ptr();
            while self.left == 0 {
                if self.next_group == self.file.num_row_groups() {
                    return Ok(None);
                }
                let group = self.file.get_row_group(self.next_group)?;
                let reader = |leaf| {
                    self.plan.wants(schema.get_column_root_idx(leaf)).then(|| group.get_column_reader(leaf)).transpose()
                };
                self.readers = (0..schema.num_columns()).map(reader).collect::<Result<_, _>>()?;
                (self.next_group, self.left) = (self.next_group + 1, group.metadata().num_rows().try_into()?);
            }
            let count = (target / ROW_BYTES).clamp(1, MAX_ROWS).min(self.left);
            let read = |(leaf, reader): (usize, &mut Option<_>)| {
                reader.as_mut().map(|reader| Leaf::read(schema.column(leaf), reader, count)).transpose()
            };
            let leaves = self.readers.iter_mut().enumerate().map(read).collect::<Result<_, _>>()?;
            let rows = self.rows_read..self.rows_read + count as u64;
            (self.left, self.rows_read) = (self.left - count, rows.end);
            Ok(Some(Batch { plan: Arc::clone(&self.plan), leaves, rows }))
        })
    }
}

/// The `parquet` crate meets some damage with a panic. That is caught, kept off the terminal, and reported like the rest.
fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |about| {
            if !IS_GUARDED.get() {
                usual(about)
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    let cause = match outcome {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string().replace("Parquet error: ", ""),
        Err(_) => "its pages contradict their headers".to_owned(),
    };
    Err(refusal(match cause.contains("Disabled feature") {
        true => "its Parquet codec is not read; write it with snappy, zstd, gzip or none".to_owned(),
        false => format!("the Parquet file is cut short or damaged: {cause}"),
    }))
}

impl Plan {
    /// Finds the columns of the boards by their names, and by what the first rows hold.
    fn chosen(self, options: &ReadOptions, sample: Option<&Batch>) -> Result<Self, String> {
        let names: Vec<_> = self.columns.iter().map(|(field, _)| field.name()).collect();
        let (chosen, all) = (options.column.as_deref(), 0..names.len());
        let mut regions = columns::regions(&names);
        let ignored = regions.take_if(|_| !options.notation.is_some_and(|notation| notation.has_regions()));
        let first = ignored.zip(sample.filter(|batch| batch.len() > 0 && !options.are_answers));
        if let Some(text) = first.and_then(|(place, batch)| batch.field(place, 0)?.value.into_text()) {
            let size = options.notation.map_or(Size::NINE, |notation| notation.rules.size);
            refuse_regions(text.as_bytes(), size).map_err(|error| error.to_string())?;
        }
        let may_be_board = |&place: &usize| {
            Some(place) != regions
                && !options.is_answer_column(names[place])
                && matches!(values::kind(&self.columns[place].0), Kind::Text | Kind::Json)
        };
        let holds = |place: usize, is_full: bool| {
            let boards = sample
                .into_iter()
                .flat_map(|batch| (0..batch.len()).filter_map(move |row| batch.board(place, regions, row)?.ok()));
            boards.take(1).any(|board| board.view().is_full() == is_full)
        };
        let role = |place: usize| Role::of(names[place], None);
        let signs: [&dyn Fn(usize) -> bool; 4] = [
            &|place| role(place) == Role::Puzzle && holds(place, false),
            &|place| role(place) == Role::Puzzle,
            &|place| role(place) == Role::Other && holds(place, false),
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
            role(place) == Role::Solution && (holds(place, true) || !names[place].eq_ignore_ascii_case("solved"))
        };
        let solution = others().find(is_named).or_else(|| others().find(|&place| holds(place, true)));
        Ok(Self { puzzle, solution, regions, options: options.clone(), columns: self.columns.clone() })
    }

    fn others(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|&place| place != self.puzzle && Some(place) != self.regions)
    }

    fn wants(&self, column: usize) -> bool {
        let is_solution = self.options.wants_solutions && Some(column) == self.solution;
        self.options.wants_fields || is_solution || column == self.puzzle || Some(column) == self.regions
    }
}

impl Batch {
    fn len(&self) -> usize {
        (self.rows.end - self.rows.start) as usize
    }

    pub fn size(&self) -> usize {
        self.len() * ROW_BYTES
    }

    pub fn into_records(self) -> Records {
        let (plan, mut boards) = (&*self.plan, Boards::with_capacity(self.len()));
        let strings = self
            .only_leaf(plan.puzzle)
            .filter(|leaf| leaf.about.max_rep_level() == 0 && plan.options.notation.is_none());
        for row in 0..self.len() {
            match strings
                .and_then(|leaf| leaf.row(row).next()?.2?.as_array::<81>())
                .filter(|cells| are_plain_cells(cells))
            {
                Some(cells) => boards.push_plain(cells),
                None if plan.options.are_answers => {
                    let text = self.field(plan.puzzle, row).and_then(|field| field.value.into_text());
                    push_answer(text.unwrap_or("null".into()).as_bytes(), &plan.options, &mut boards);
                }
                None => boards.push(
                    self.board(plan.puzzle, plan.regions, row)
                        .unwrap_or_else(|| Err(RecordError::new("the puzzle is null"))),
                ),
            }
        }
        Records::new(boards, self)
    }

    fn only_leaf(&self, column: usize) -> Option<&Leaf> {
        if let [leaf] = &self.leaves[self.plan.columns[column].1.clone()] { leaf.as_ref() } else { None }
    }

    /// The board in a column of strings or of lists, unless it is null or empty there.
    fn board(&self, column: usize, regions: Option<usize>, row: usize) -> Option<Result<BoardBuf, RecordError>> {
        let (notation, leaf) = (self.plan.options.notation, self.only_leaf(column));
        let regions = regions.and_then(|column| self.field(column, row)?.value.into_text());
        let is_of = |leaf: &&Leaf, is_list: bool, types: &[Physical]| {
            (leaf.about.max_rep_level() > 0) == is_list && types.contains(&leaf.about.physical_type())
        };
        if let Some(leaf) =
            leaf.filter(|leaf| is_of(leaf, false, &[Physical::BYTE_ARRAY, Physical::FIXED_LEN_BYTE_ARRAY]))
        {
            return Some(parse_board_in(
                &decode(leaf.row(row).next()?.2.filter(|text| !text.is_empty())?),
                notation,
                regions.as_deref(),
            ));
        }
        if let Some(leaf) = leaf.filter(|leaf| is_of(leaf, true, &[Physical::INT32, Physical::INT64])) {
            let cells: Option<Vec<u8>> =
                leaf.row(row).map(|(.., bytes)| values::integer(bytes?)?.try_into().ok()).collect();
            match (cells, notation) {
                (Some(cells), Some(notation)) => return Some(variant::board(&cells, notation, regions.as_deref())),
                (Some(cells), None) if let Some(grid) = cells[..].try_into().ok().and_then(Grid::new) => {
                    return Some(Ok(grid.into()));
                }
                // Its text will show what is wrong with it.
                _ => {}
            }
        }
        let text = self.field(column, row)?.value.into_text()?;
        let json = Some(&*text).filter(|text| notation.is_none() && text.starts_with('[')).and_then(super::json::board);
        Some(json.map_or_else(|| parse_board_in(&text, notation, regions.as_deref()), |board| board.map(Into::into)))
    }

    fn field(&self, column: usize, row: usize) -> Option<Field<'_>> {
        let (field, leaves) = &self.plan.columns[column];
        let cursors = || self.leaves[leaves.clone()].iter().map(|leaf| Some(leaf.as_ref()?.row(row)));
        let value = values::value(field, &mut cursors().collect::<Option<Vec<_>>>()?);
        let mut field = Field::new(
            field.name(),
            value,
            if Some(column) == self.plan.solution { crate::record::Role::Solution } else { crate::record::Role::Other },
        );
        cursors().flatten().for_each(|cursor| Leaf::pack(&mut field.stored, cursor));
        Some(field)
    }
}

impl Details for Batch {
    fn line(&self, place: usize) -> u64 {
        self.rows.start + place as u64 + 1
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.board(self.plan.solution?, self.plan.regions, place)
    }

    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        self.plan.others().filter_map(|column| self.field(column, place)).collect()
    }
}
