//! Cutting a document. Its boards are paired here, in order, since a solution may stand far from its puzzle.
//!
//! Grids are scanned on the workers, each stretch as if no grid were open before it. Where one was, the stretch is
//! scanned again in its turn. Other documents are parsed whole.

use super::cells::{scan::Entry, scanner::Scanner};
use super::chunk::{After, Chunk, Cutter, Parsed, RECORD_BYTES};
use super::options::{InputFormat, ReadOptions};
use super::pairing::Pairing;
use super::preview::{Carrier, Preview};
use super::roles::unnamed;
use super::source::Source;
use super::text::{is_void, refusal, tidy, too_long, whole_lines};
use super::{code, document, xml};
use crate::pipeline::{Chore, workers};
use crate::record::{BoardBuf, Details, Field, RecordError, Records, Role};
use bytes::Bytes;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::io;

/// The most bytes in a document that is parsed whole.
const MAX_WHOLE: usize = 512 << 20;
const TOO_LARGE: &str =
    "it passes the limit of 512 MiB for a document; JSON Lines, an array of records, CSV and Parquet may be any size";
/// How many records of a stream of grids may come between a puzzle and its solution.
const MAX_APART: usize = 10_000;
/// The bytes of grids that are scanned at a time, and how many records show their keys and their rules.
const STRETCH: usize = 1 << 17;
const PREVIEWED: usize = 3200;
/// What a board may have in a document that names no field.
const ROLES: [Role; 3] = [Role::Puzzle, Role::Solution, Role::Rules];

pub struct DocumentCutter {
    source: Source,
    ahead: VecDeque<(Bytes, Chore<Scanner>)>,
    /// The last one, and how many lines came before it.
    scanner: Scanner,
    lines_before: u64,
    pairing: Pairing,
    end: Option<After>,
}

impl DocumentCutter {
    /// What is parsed whole begins after so many bytes of `titles`.
    pub fn new(mut source: Source, format: InputFormat, titles: usize, options: &ReadOptions) -> io::Result<Self> {
        let (mut scanner, mut pairing) = (Scanner::new(options.notation), Pairing::new(options, MAX_APART));
        if format != InputFormat::Grid {
            let all = |text: &[u8], ended| if ended || text.len() > MAX_WHOLE { text.len() } else { 0 };
            let text = source.cut(0, all)?.filter(|text| text.len() <= MAX_WHOLE).ok_or_else(|| refusal(TOO_LARGE))?;
            let (titles, body) = text.split_at(titles);
            if format == InputFormat::Code || (format == InputFormat::Json && code::is_no_json(body, options)) {
                code::read(&text, options, &mut scanner)?;
            } else {
                scanner.take_last(titles);
                match format {
                    InputFormat::Json => document::read(body, options, &mut scanner.scan)?,
                    _ => xml::read(body, options.notation, &mut scanner.scan)?,
                }
            }
            pairing = Pairing::new(options, usize::MAX);
            pairing.take(&mut scanner.scan, 0)?;
        }
        Ok(Self { source, ahead: VecDeque::new(), scanner, lines_before: 0, pairing, end: None })
    }

    /// Pairs the boards of one more stretch. Returns how the input has ended, if it has.
    fn scan(&mut self) -> io::Result<Option<After>> {
        let (notation, has_answers) = (self.pairing.options.notation, self.pairing.options.are_answers);
        // One for each worker, and one to hand on. A pipe may keep its next lines back until these are answered.
        let wanted = if self.source.is_file { workers() + 1 } else { 1 };
        while self.ahead.len() < wanted
            && let Some(text) = self.source.cut(STRETCH, whole_grids)?
        {
            let (copy, mut scanner) = (text.clone(), Scanner { has_answers, ..Scanner::new(notation) });
            let scan = move || {
                scanner.take(&copy);
                scanner
            };
            self.ahead.push_back((text, Chore::offer(scan)));
        }
        let has_ended = self.ahead.is_empty();
        match self.ahead.pop_front() {
            Some((_, later)) if self.scanner.grouping.is_idle() => {
                self.lines_before += std::mem::replace(&mut self.scanner, later.result()).scan.lines;
            }
            Some((text, _)) => self.scanner.take(&text),
            None => self.scanner.take_last(&[]),
        }
        self.pairing.take(&mut self.scanner.scan, self.lines_before)?;
        if self.scanner.is_stuck {
            return Err(too_long(self.lines_before + self.scanner.scan.lines + 1));
        }
        Ok(has_ended.then_some(After::End(self.pairing.skipped)))
    }
}

/// The length of a stretch. A grid likely ends at a line that is empty or begins with a letter, below one that is
/// neither.
fn whole_grids(text: &[u8], ended: bool) -> usize {
    let length = whole_lines(text, ended, STRETCH);
    let starts = memchr::memrchr_iter(b'\n', &text[..length]).skip(1).map(|end| end + 1);
    let is_between = |start: usize| text[start].is_ascii_alphabetic() || b"\r\n#".contains(&text[start]);
    let mut pairs = starts.clone().zip(starts.skip(1)).take(if length < STRETCH { 0 } else { 64 });
    pairs.find(|&(start, above)| is_between(start) && !is_between(above)).map_or(length, |(start, _)| start)
}

impl Cutter for DocumentCutter {
    fn next(&mut self, target: usize) -> Result<Chunk, After> {
        loop {
            let entries = self.pairing.hand_on(target / RECORD_BYTES + 1, self.end.is_none());
            if !entries.is_empty() {
                return Ok(Chunk::new(entries.len() * RECORD_BYTES, || Parsed::Numbered(records(entries))));
            }
            match self.end.take() {
                Some(end) => return Err(end),
                None => self.end = self.scan().unwrap_or_else(|error| Some(After::Failed(error))),
            }
        }
    }

    fn preview(&mut self) -> io::Result<Preview> {
        let Self { source, pairing, .. } = self;
        let has_grids =
            !source.ended || source.text.split(|byte| b"\r\n".contains(byte)).any(|line| !is_void(&tidy(line)));
        let is_blank = !has_grids && pairing.held.is_empty() && pairing.skipped == 0;
        // Any grid may turn out to have a solution.
        let roles = ROLES.into_iter().filter(|&it| it != Role::Rules || pairing.options.notation.has_regions());
        let fields = roles.filter(|_| has_grids).map(|role| Field::new(unnamed(0, role), "".into(), role)).collect();
        let sample = records(pairing.held.iter().take(PREVIEWED).cloned().collect());
        let carrier = if is_blank { Carrier::Blank } else { Carrier::Document };
        Ok(Preview { carrier, has_bom: source.has_bom, ..Preview::of(&sample, fields) })
    }

    fn consumed(&self) -> u64 {
        self.source.consumed()
    }
}

fn records(entries: Vec<Entry>) -> Records {
    Records::new(entries.iter().map(|entry| entry.found.board()).collect(), entries)
}

impl Details for Vec<Entry> {
    fn line(&self, place: usize) -> u64 {
        self[place].line
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self[place].found.stored_solution()
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        let cells = self[place].found.puzzle.as_ref().ok()?;
        Some(cells.values.iter().map(|&value| cells.notation.symbols.symbol(value) as u8).collect())
    }

    /// Its keys, and a field for each of its boards that stood in none of them.
    fn fields(&self, place: usize) -> Vec<Field<'_>> {
        let (puzzle, solution) = (self[place].found.board().ok(), self.solution(place).and_then(Result::ok));
        let regions = puzzle.as_ref().and_then(|board| board.view().regions()).map(String::from);
        let [puzzle, solution] = [puzzle, solution].map(|board| Some(board?.view().to_string()));
        let mut fields = self[place].fields.as_ref().map_or(Vec::new(), |fields| fields());
        for (text, role) in [puzzle, solution, regions].into_iter().zip(ROLES) {
            let name = unnamed(0, role);
            if text.is_some() && !fields.iter().any(|field| field.role == role || field.name == name) {
                fields.push(Field::new(name, text.into(), role));
            }
        }
        fields
    }
}
