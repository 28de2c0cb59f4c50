//! Cutting a document. Its boards are found here, in order, since a solution may stand far from its puzzle.

use super::cells::Entry;
use super::chunk::{Chunk, Cutter, End, Parsed, RECORD_BYTES};
use super::grids::Grids;
use super::options::ReadOptions;
use super::preview::{Carrier, Preview};
use super::roles::unnamed;
use super::scan_ahead::ScanAhead;
use super::source::Source;
use super::text::{is_void, lines, refusal, refused, tidy, whole_lines};
use super::whole::{self, WholeFormat};
use crate::record::{BoardBuf, Details, Field, RecordError, Records, Role, Value};
use crate::variant::Notation;
use std::borrow::Cow;
use std::io;

/// The most bytes in a document that is parsed whole.
const MAX_WHOLE: usize = 512 << 20;
const TOO_LARGE: &str =
    "it passes the limit of 512 MiB for a document; JSON Lines, an array of records, CSV and Parquet may be any size";
/// How many records of a stream of grids may come between a puzzle and its solution.
const MAX_APART: usize = 10_000;
const TOO_FAR: &str = "this solution stands further from its puzzle than the limit of 10,000 records";
/// How many records show their keys and their rules.
const PREVIEWED: usize = 3200;

pub struct DocumentCutter {
    source: Source,
    grids: Grids,
    ahead: ScanAhead,
    options: ReadOptions,
}

impl DocumentCutter {
    pub fn of_grids(source: Source, options: &ReadOptions) -> Self {
        Self { source, grids: Grids::new(options, MAX_APART), ahead: ScanAhead::default(), options: options.clone() }
    }

    /// Reads to the end. The value begins after so many bytes of `titles`.
    pub fn of_whole(mut source: Source, format: WholeFormat, titles: usize, options: &ReadOptions) -> io::Result<Self> {
        while !source.ended {
            source.fill(0)?;
            if source.bytes().len() > MAX_WHOLE {
                return Err(refusal(TOO_LARGE));
            }
        }
        let mut grids = Grids::new(options, usize::MAX);
        grids.take(&source.take(titles));
        whole::read(format, &source.take(source.bytes().len()), options, &mut grids).map_err(refused)?;
        Ok(Self { source, grids, ahead: ScanAhead::default(), options: options.clone() })
    }

    /// The next stretch that was rightly scanned ahead. A puzzle that may wait for its solution needs the scan in order.
    fn next_ahead(&mut self, target: usize) -> io::Result<Option<Chunk>> {
        while !self.options.wants_solutions
            && self.grids.scanner.pairing.held.is_empty()
            && let Some((text, later)) = self.ahead.next(&mut self.source, target, &self.options)?
        {
            let (scanner, lines_before) = (&mut self.grids.scanner, self.grids.lines);
            let are_apart = scanner.grouping.is_idle() && later.scanner.grouping.is_idle();
            if !(are_apart && scanner.pairing.leads_to(&later.scanner.pairing)) {
                self.ahead.wasted += 1;
                self.grids.take(&text);
                continue;
            }
            self.ahead.wasted -= 1;
            self.grids.lines += later.lines;
            let (entries, expired) = scanner.pairing.go_on_as(later.scanner.pairing);
            return Ok(Some(self.chunk(entries, lines_before, expired)));
        }
        Ok(None)
    }

    /// The lines of the entries count from `lines_before`. The worker drops the `waste`, which takes time.
    fn chunk(&self, entries: Vec<Entry>, lines_before: u64, waste: impl Send + 'static) -> Chunk {
        let (notation, lines) = (self.options.notation, self.grids.lines);
        Chunk::new(entries.len() * RECORD_BYTES, move || {
            drop(waste);
            Parsed::Numbered(Entries { entries, notation, lines_before }.into_records(), lines)
        })
    }

    /// Reads on until some records are settled, and says how many.
    fn settle(&mut self, target: usize) -> Result<usize, End> {
        let (source, grids, waits) = (&mut self.source, &mut self.grids, self.options.wants_solutions);
        loop {
            if let Some(line) = grids.scanner.pairing.too_late.filter(|_| waits) {
                return Err(End::Failed(refusal(format_args!("line {line}: {TOO_FAR}"))));
            }
            if let count @ 1.. = grids.scanner.pairing.settled(waits) {
                return Ok(count);
            }
            match whole_lines(source.bytes(), source.ended, target) {
                Some(0) if !source.ended => source.fill(target).map_err(End::Failed)?,
                Some(length @ 1..) => grids.take(&source.take(length)),
                stuck => {
                    grids.scanner.close();
                    let end = if stuck.is_none() { End::TooLong } else { End::Input(grids.scanner.pairing.skipped) };
                    return Some(grids.scanner.pairing.settled(false)).filter(|&count| count > 0).ok_or(end);
                }
            }
        }
    }
}

impl Cutter for DocumentCutter {
    fn next(&mut self, target: usize) -> Result<Chunk, End> {
        if let Some(chunk) = self.next_ahead(target).map_err(End::Failed)? {
            return Ok(chunk);
        }
        let count = self.settle(target)?.min(target / RECORD_BYTES + 1);
        let entries = self.grids.scanner.pairing.hand_on(count);
        Ok(self.chunk(entries, 0, ()))
    }

    fn preview(&mut self) -> io::Result<Preview> {
        let (scanner, notation) = (&self.grids.scanner, self.options.notation);
        let has_grids = !self.source.ended || lines(self.source.bytes(), true).any(|line| !is_void(&tidy(line.text)));
        let is_blank = !has_grids && scanner.pairing.held.is_empty() && scanner.pairing.skipped == 0;
        // Any grid may turn out to have a solution.
        let mut roles = if has_grids { vec![Role::Puzzle, Role::Solution] } else { Vec::new() };
        roles.extend((has_grids && notation.has_regions()).then_some(Role::Rules));
        let fields = roles.into_iter().map(|role| Field::new(unnamed(0, role), "".into(), role)).collect();
        let entries = scanner.pairing.held.iter().take(PREVIEWED).cloned().collect();
        let sample = Entries { entries, notation, lines_before: 0 }.into_records();
        let carrier = if is_blank { Carrier::Blank } else { Carrier::Document };
        Ok(Preview { carrier, has_bom: self.source.has_bom, ..Preview::of(&sample, fields) })
    }

    fn consumed(&self) -> u64 {
        self.source.consumed()
    }
}

struct Entries {
    entries: Vec<Entry>,
    notation: Notation,
    lines_before: u64,
}

impl Entries {
    fn into_records(self) -> Records {
        Records::new(self.entries.iter().map(|entry| entry.found.board(self.notation)).collect(), self)
    }
}

impl Details for Entries {
    fn line(&self, place: usize) -> u64 {
        self.lines_before + self.entries[place].line
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.entries[place].found.stored_solution(self.notation)
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        let cells = self.entries[place].found.puzzle.as_ref().ok()?;
        Some(cells.values.iter().map(|&value| self.notation.symbols.symbol(value) as u8).collect())
    }

    /// Its keys, and a field for each of its boards that stood in none of them.
    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        let Entry { found, fields, .. } = &self.entries[place];
        let text = |board: Result<BoardBuf, _>| board.ok().map(|board| board.view().to_string());
        let own = [
            (Role::Puzzle, text(found.board(self.notation))),
            (Role::Solution, self.solution(place).and_then(text)),
            (Role::Rules, found.extras.regions.clone().filter(|_| self.notation.has_regions())),
        ];
        let mut all: Vec<Field> = fields.clone();
        for (role, text) in own {
            let name = unnamed(0, role);
            if text.is_some() && !fields.iter().any(|field| field.role == role || field.name == name) {
                all.push(Field::new(name, Value::from(text), role));
            }
        }
        all
    }
}
