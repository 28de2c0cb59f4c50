//! OpenSudoku's XML, and any other that has a puzzle in an attribute or between tags.

use super::grid::{self, Judged};
use super::repeats::Repeats;
use super::scan::Scan;
use super::text::{Role, tidy};
use super::{Damage, line};
use crate::board::{Grid, Puzzle};
use quick_xml::events::{BytesStart, Event};
use std::io;

/// Whether a tidied line begins such XML.
pub(super) fn opens(line: &str) -> bool {
    ["<?xml", "<opensudoku", "<game", "<puzzle", "<sudoku"].iter().any(|tag| line.trim_start().starts_with(tag))
}

#[derive(Default)]
pub(super) struct Xml {
    /// The names of the open elements.
    open: Vec<String>,
    /// Whether it has shown itself to be a collection of puzzles, if only an empty one.
    is_collection: bool,
    repeats: Box<Repeats>,
}

impl Xml {
    pub(super) fn frame(&mut self, scan: &mut Scan) -> io::Result<()> {
        while !scan.is_full() && !scan.rest().is_empty() {
            let length = piece_length(scan.rest());
            scan.check_size(length.unwrap_or(scan.rest().len()))?;
            let Some(length) = length.or(scan.ended.then_some(scan.rest().len())) else { break };
            let found = scan.parsed.len();
            self.take(&tidy(&scan.rest()[..length]), scan)?;
            self.is_collection |= scan.parsed.len() > found;
            if self.open.last().is_none_or(|name| Role::of(name, None) != Role::Solution) {
                scan.parsed[found..].iter().for_each(|record| _ = self.repeats.sift(&record.puzzle));
            }
            scan.consume(length);
        }
        if scan.is_over() {
            if let Some(name) = std::mem::take(&mut self.open).first() {
                scan.push(scan.line, Err(Damage::new(format_args!("the file ends before </{name:.40}>"))));
            }
            scan.skipped += u64::from(!std::mem::replace(&mut self.is_collection, true));
        }
        Ok(())
    }

    fn take(&mut self, piece: &str, scan: &mut Scan) -> io::Result<()> {
        if !piece.starts_with('<') {
            self.text(piece, scan);
            return Ok(());
        }
        let mut reader = quick_xml::Reader::from_str(piece);
        reader.config_mut().allow_unmatched_ends = true;
        match reader.read_event() {
            Ok(Event::Empty(tag)) => element(&tag, piece, scan),
            Ok(Event::Start(tag)) => {
                element(&tag, piece, scan);
                self.is_collection |= tag.name().0 == "opensudoku";
                // A game holds nothing, so one that lost its slash opens no level.
                self.open.extend(Some(tag.name().0.to_owned()).filter(|name| name != "game"));
                scan.check_depth(self.open.len())?;
            }
            Ok(Event::End(tag)) => {
                let level = self.open.iter().rposition(|name| name == tag.name().0);
                self.open.truncate(level.unwrap_or(self.open.len()));
            }
            Ok(Event::CData(_)) => self.text(piece, scan),
            Ok(_) => {}
            Err(_) => scan.push(scan.line, Err(Damage::new("a tag that is not closed"))),
        }
        Ok(())
    }

    fn text(&mut self, text: &str, scan: &mut Scan) {
        let name = self.open.last().map_or("", String::as_str);
        let is_about = ["name", "description", "comment", "sourceURL"].contains(&name);
        let line = scan.line + text[..text.len() - text.trim_start().len()].matches('\n').count() as u64;
        match Role::of(name, None) {
            _ if is_about || text.trim().is_empty() => {}
            Role::Solution => {
                if let Some(found) = line::find(text.trim(), false) {
                    self.repeats.verify(found.puzzle, line, scan);
                }
            }
            Role::Puzzle => scan.push(line, line::parse(text.trim(), false).puzzle),
            Role::Other => stray_text(text.trim(), line, scan),
        }
    }
}

/// Text in no element that is known: one puzzle, a puzzle a line, or what is left of a tag.
fn stray_text(text: &str, first_line: u64, scan: &mut Scan) {
    let has_whole_lines = text.lines().any(|line| line::find(line, false).is_some());
    let pieces: Vec<&str> = if has_whole_lines { text.lines().collect() } else { vec![text] };
    let is_row = |line: &str| matches!(grid::judge(line), Judged::Other(piece) if piece.is_whole_row());
    for (piece, line) in pieces.into_iter().zip(first_line..) {
        match line::find(piece, false) {
            Some(found) => scan.push(line, found.puzzle),
            None if piece.contains("/>") => scan.push(line, Err(Damage::new("a tag that is not opened"))),
            None if piece.lines().filter(|line| is_row(line)).count() >= 6 => {
                scan.push(line, Err(Damage::new("a grid amid XML; put it in a file of its own")));
            }
            None => {}
        }
    }
}

/// The length of the first tag, comment or text, if its end has arrived.
///
/// No tag holds a `<`, so one with a quote missing ends at the next and does not swallow it.
fn piece_length(bytes: &[u8]) -> Option<usize> {
    for (start, end) in [("<!--", "-->"), ("<![CDATA[", "]]>")] {
        if let Some(rest) = bytes.strip_prefix(start.as_bytes()) {
            return memchr::memmem::find(rest, end.as_bytes()).map(|at| start.len() + at + end.len());
        }
    }
    if bytes[0] != b'<' {
        return memchr::memchr(b'<', bytes);
    }
    let mut quote = None;
    bytes.iter().enumerate().skip(1).find_map(|(at, &byte)| {
        match (byte, quote) {
            (b'<', _) => return Some(at),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        None
    })
}

fn element(tag: &BytesStart, piece: &str, scan: &mut Scan) {
    let attribute = |is_wanted: fn(&str) -> bool| tag.attributes().flatten().find(|found| is_wanted(found.key.0));
    let data = attribute(|key| key == "data" || Role::of(key, None) == Role::Puzzle).map(|found| found.value);
    let is_game = tag.name().0 == "game";
    let puzzle = match data.as_deref() {
        Some(data) if data.starts_with("version:") => saved_game(data),
        Some(data) if is_game || line::find(data, false).is_some() => line::parse(data, false).puzzle,
        _ if is_game => Err(Damage::new("a game with no data")),
        _ => match line::find(piece, false) {
            Some(found) if Role::of(tag.name().0, None) != Role::Solution => found.puzzle,
            _ => return,
        },
    };
    scan.push(scan.line, puzzle);
}

/// A game as the app exports it: `version: 1`, then for each cell its digit, its notes and whether it is editable.
fn saved_game(data: &str) -> Result<Puzzle, Damage> {
    let fields: Vec<&str> = data.trim_end().trim_end_matches('|').split('|').collect();
    if !matches!(fields.len(), 243 | 324) {
        return Err(Damage::new("a saved game that does not have 81 cells"));
    }
    let mut values = [0; 81];
    for (value, cell) in values.iter_mut().zip(fields.chunks(fields.len() / 81)) {
        // The first field has the version before its digit.
        let digit = cell[0].chars().next_back().and_then(|found| found.to_digit(10));
        let digit = digit.ok_or_else(|| Damage::not_a_cell(cell[0]))? as u8;
        *value = if cell.last() == Some(&"0") { digit } else { 0 };
    }
    Ok(Grid::from_values(values).into())
}
