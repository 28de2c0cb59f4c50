//! Tells an input's format from its first lines.
//!
//! Titles and comments are passed over, and the first line that fits one of these decides:
//!
//! | line | format |
//! |---|---|
//! | opens a tag, an object or an array | XML, JSON or source code |
//! | holds a puzzle, under a header | a table |
//! | holds a puzzle | a puzzle a line |
//! | is the ninth row of a grid | grids |

use super::grid::{self, Grids, Judged, Piece};
use super::header::Header;
use super::json::{Dialect, Json};
use super::layout::{Layout, whole_row};
use super::scan::{Line, Scan};
use super::text::{is_binary, is_comment, is_empty_row, tidy};
use super::xml::Xml;
use super::{Framer, InputFormat, ReadOptions, line, qqwing, refusal, xml};
use std::io;
use std::sync::Arc;

/// How much of a line shows whether it opens XML or JSON, whose lines may be of any length.
const HEAD: usize = 4096;

pub(super) fn first_framer(options: &ReadOptions) -> Framer {
    let (from, column) = (options.from.unwrap_or(InputFormat::Auto), options.column.clone());
    Framer::Undecided(Box::new(Detector { from, column, grids: Grids::default(), header: None, has_text: false }))
}

pub(super) struct Detector {
    from: InputFormat,
    column: Option<String>,
    /// Until the format is known, every line may be a row of a grid.
    grids: Grids,
    /// The last line of prose, unless a row has come since.
    header: Option<Header>,
    /// Whether there has been anything but comments and empty lines.
    has_text: bool,
}

enum Step {
    Wait,
    Pass,
    Decide(Framer),
}

impl Detector {
    /// Consumes the lines before the one that decides, and returns the framer for the rest.
    pub(super) fn frame(&mut self, scan: &mut Scan) -> io::Result<Option<Framer>> {
        while !scan.is_full() {
            match self.step(scan)? {
                Step::Pass => {}
                Step::Decide(framer) => return Ok(Some(framer)),
                Step::Wait if scan.is_over() => return self.finish(scan),
                Step::Wait => break,
            }
        }
        Ok(None)
    }

    fn step(&mut self, scan: &mut Scan) -> io::Result<Step> {
        let start = &scan.rest()[..scan.rest().len().min(HEAD)];
        let head = match memchr::memchr2(b'\n', b'\r', start) {
            Some(end) => &start[..end],
            None if start.len() == HEAD || (scan.ended && !start.is_empty()) => start,
            None => return Ok(Step::Wait),
        };
        if is_binary(head) {
            return Err(refusal("a binary file, not plain text"));
        }
        if let Some(framer) = self.opened_by(&tidy(head)) {
            self.release_header(scan);
            self.grids.close(scan);
            return Ok(Step::Decide(framer));
        }
        let Some(first) = scan.line_at(0)? else { return Ok(Step::Wait) };
        let row = match self.header.as_ref().filter(|header| header.is_certain()) {
            Some(header) => whole_row(scan, first, header.delimiter())?.map(|(row, _)| row),
            None => Some(first),
        };
        row.map_or(Ok(Step::Wait), |row| self.take(first, row.text, scan))
    }

    /// The format that the user named, or that a line opens.
    fn opened_by(&self, head: &str) -> Option<Framer> {
        let json = |dialect| Framer::Json(Json::new(dialect, self.column.clone()));
        // A table may have an array in a quoted field.
        let is_row = self
            .header
            .as_ref()
            .is_some_and(|header| header.is_certain() && head.contains('"') && !head.starts_with(['{', '[']));
        match self.from {
            InputFormat::Grid => Some(Framer::Grids(Box::default())),
            InputFormat::Qqwing => Some(Framer::Grids(Grids::of_qqwing().into())),
            InputFormat::Json => Some(json(Dialect::Json)),
            InputFormat::Code => Some(json(Dialect::Code)),
            InputFormat::Opensudoku => Some(Framer::Xml(Xml::default())),
            InputFormat::Auto if is_row || is_comment(head) || self.grids.is_open() => None,
            InputFormat::Auto if xml::opens(head) => Some(Framer::Xml(Xml::default())),
            InputFormat::Auto => Dialect::opened_by(head).map(json),
            InputFormat::Line | InputFormat::Csv => None,
        }
    }

    /// Judges `line`. As a table's row it would be `row`, which may go on below.
    fn take(&mut self, line: Line, row: &[u8], scan: &mut Scan) -> io::Result<Step> {
        let text = tidy(line.text);
        let is_void = (is_comment(&text) && !line::is_numbered(&text)) || is_empty_row(&text);
        let is_count = !self.has_text && is_count(text.trim());
        self.has_text |= !is_void;
        if self.from == InputFormat::Line && !is_void && !is_count {
            return Ok(Step::Decide(lines(Layout::Free { paired: false, table: None })));
        }
        let judged = grid::judge(&text);
        let may_be_row = match &judged {
            Judged::Puzzle(_) => true,
            Judged::Other(_) if row.len() > line.text.len() => true,
            Judged::Other(piece) if !is_void => !piece.is_whole_row() && !self.as_header(line).is_certain(),
            // A row's first field may be `#1`.
            Judged::Other(_) => !text.starts_with("# ") && line::find(&text, false).is_some(),
        };
        if let Some(header) = self.header.take_if(|header| may_be_row && header.claims(row)) {
            return self.table(header, row, scan);
        }
        match judged {
            Judged::Puzzle(_) => return self.first_puzzle(row, scan),
            Judged::Other(piece)
                if !is_void && !piece.is_whole_row() && !self.grids.is_open() && line::is_cut_short(&text) =>
            {
                return self.first_puzzle(row, scan);
            }
            Judged::Other(_) if is_count => {}
            Judged::Other(piece) => self.pass(line, &text, piece, scan),
        }
        scan.consume_line(line);
        if self.grids.has_grid {
            self.refuse_column()?;
            self.release_header(scan);
            return Ok(Step::Decide(Framer::Grids(std::mem::take(&mut self.grids).into())));
        }
        Ok(Step::Pass)
    }

    /// Takes a line that holds no whole puzzle: a header, a title, or a part of a grid.
    fn pass(&mut self, line: Line, text: &str, piece: Piece, scan: &mut Scan) {
        // A first column may be called `#`.
        let names_numbers = text.strip_prefix('#').is_some_and(|rest| rest.starts_with([',', ';', '\t']));
        if qqwing::is_remark(text) && self.header.as_ref().is_some_and(Header::is_certain) {
            scan.skipped += 1;
        } else if names_numbers || (piece.is_prose() && !is_empty_row(text)) {
            self.grids.interrupt(text, scan);
            self.hold(self.as_header(line), scan);
        } else {
            if !piece.is_empty() {
                self.release_header(scan);
            }
            self.grids.take(text, piece, scan);
        }
    }

    fn as_header(&self, line: Line) -> Header {
        Header::new(line.raw, self.column.as_deref())
    }

    /// Keeps a line of prose back until the next shows whether it is a header.
    fn hold(&mut self, header: Header, scan: &mut Scan) {
        self.release_header(scan);
        self.header = Some(header);
    }

    fn release_header(&mut self, scan: &mut Scan) {
        scan.skipped += u64::from(self.header.take().is_some());
    }

    fn first_puzzle(&mut self, row: &[u8], scan: &mut Scan) -> io::Result<Step> {
        self.grids.close(scan);
        if let Some(header) = self.header.take_if(|header| header.fits(row)) {
            return self.table(header, row, scan);
        }
        if self.column_number().is_some() {
            return self.table(Header::absent(row), row, scan);
        }
        self.refuse_column()?;
        self.release_header(scan);
        let table = Header::absent(row).table(row, None).ok().filter(|table| table.names.len() > 1);
        let text = tidy(row);
        let paired = line::is_pair(&text);
        let is_labelled = !paired && table.is_none() && line::is_labelled_puzzle(&text);
        Ok(Step::Decide(lines(if is_labelled { Layout::Labelled } else { Layout::Free { paired, table } })))
    }

    fn table(&mut self, header: Header, row: &[u8], scan: &mut Scan) -> io::Result<Step> {
        self.grids.close(scan);
        let number = self.column_number().filter(|_| !header.names_puzzle());
        if let Some(name) = self.column.as_ref().filter(|_| number.is_none() && !header.names_puzzle()) {
            return Err(refusal(format_args!("no column is called '{name}'; there are {}", header.list())));
        }
        self.release_header(scan);
        let table = header.table(row, number).map_err(|cause| scan.refuse(cause))?;
        Ok(Step::Decide(lines(Layout::Table(table))))
    }

    /// From 0.
    fn column_number(&self) -> Option<usize> {
        self.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }

    fn refuse_column(&self) -> io::Result<()> {
        match &self.column {
            Some(name) => Err(refusal(format_args!("no column is called '{name}': this is no table with a header"))),
            None => Ok(()),
        }
    }

    /// At the end of an input that showed no format. A header alone is an empty table.
    fn finish(&mut self, scan: &mut Scan) -> io::Result<Option<Framer>> {
        self.grids.close(scan);
        let table = self.header.take_if(|header| header.is_certain()).and_then(|header| header.table(b"", None).ok());
        self.release_header(scan);
        Ok(table.map(|table| lines(Layout::Table(table))))
    }
}

/// Some files begin with the number of their puzzles.
fn is_count(line: &str) -> bool {
    (1..9).contains(&line.len()) && line.bytes().all(|byte| byte.is_ascii_digit())
}

fn lines(layout: Layout) -> Framer {
    Framer::Lines(Arc::new(layout), Box::default())
}
